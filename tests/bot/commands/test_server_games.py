"""/games server:True."""

import re

from sqlalchemy import text

from dreadpost.engine.moves import Opening, Submission
from dreadpost.pages import server_games
from dreadpost.plugin.interface import PLUGINS, Setup
from dreadpost_rules.model import DAY
from tests.bot.commands.test_joining import moderator, started
from tests.bot.interactions.test_access import overwrite
from tests.bot.server import controls


async def test_a_member_sees_lobbies_first_and_only_the_games_whose_channel_they_can_see(server):
    gm, *_ = await started(server, "any", title="Running")
    sam = server.person("Sam")
    places = {title: server.guild.create_text_channel(title) for title in ("Waiting", "Hidden", "Ended")}
    for title, place in places.items():
        await gm.slash("game new", place, game="zombie", title=title, pace="Mon/Wed/Fri 8pm Berlin")
    await gm.slash("game settings", places["Waiting"], seats=4)
    await server.person("Tom").slash("game join", places["Waiting"], quick=True)
    await gm.confirmed("game end", where=places["Ended"])
    await overwrite(server, sam, places["Hidden"], view_channel=False)
    page = await sam.slash("games", server=True)
    assert page.private and re.findall(r"\*\*(\w+)\*\* in", page.text) == ["Waiting", "Running"]
    for words in (f"<#{places['Waiting'].id}>", "3 seats free", "Friday at 20:00", "21 seats free, by request"):
        assert words in page
    assert not controls(page.message)
    assert "Hidden" in await gm.click("This server's games", await gm.slash("games"))
    assert "A DM" in await sam.slash_in_dm("games", server=True)


async def test_a_moderator_sees_on_whom_a_game_has_stalled_and_pauses_exports_and_ends_it_from_elsewhere(server):
    gm, ann, bob, cy = await started(server, "any", title="Slow", pace="manual")
    await gm.slash("gm whisper", player=ann, text="Zzwhisper")
    await gm.slash("table clock", name="Zzalarm", value="1/6", hidden=True)
    for player in (bob, cy):
        await player.slash("say", text="Onward.")
    mo, office = moderator(server), server.guild.create_text_channel("office")
    assert "Stalled" not in await mo.slash("games", office, server=True)
    await server.restart(down_for=3 * DAY + 60)
    await gm.slash("game new", office, game="any", title="Fresh")
    assert "Stalled" not in await bob.slash("games", server=True)
    page = await mo.click("Only the stalled", await mo.slash("games", office, server=True))
    assert page.text.endswith(f"**Stalled** for 3 days, on Annka (<@{ann.id}>)") and "Fresh" not in page

    async def press(label):
        return await mo.click(label, await mo.select(await mo.slash("games", office, server=True), "Pause", "Slow"))

    book = await press("Export")
    files = [(await file.read()).decode() for message in book.messages for file in message.attachments]
    assert "Onward." in files[0] and not re.search("Zzwhisper|Zzalarm", "".join(files))
    await press("Pause")
    assert (await server.record()).state.table.paused
    await press("Resume")
    assert not (await server.record()).state.table.paused
    await mo.click("Confirm", await press("End the game"))
    assert "Slow" not in await mo.slash("games", office, server=True)
    assert (await server.record(office)).state.table.phase == "lobby"


async def test_pages_miss_no_game_and_repeat_none_among_hidden_and_damaged_ones(server, monkeypatch):
    monkeypatch.setattr(server_games, "PAGE", 2)
    gm, sam = server.people("Gil Sam")
    for number in range(1, 19):
        place, plugin = server.guild.create_text_channel(f"c{number}"), PLUGINS["any"]
        opening = plugin.opening(Setup(f"Game{number}"))
        await server.play(
            Submission(number, opening, gm.id, None, place.id, opens=Opening(plugin.rules, server.guild.id))
        )
        if 4 < number < 17:
            await overwrite(server, sam, place, view_channel=False)
    await server.bot.writer.write(lambda db: db.execute(text("UPDATE game SET state = '{' WHERE id = 3")))
    pages = [await sam.slash("games", server=True)]
    while "More" in pages[-1].labels:
        pages.append(await sam.click("More", pages[-1]))
    assert [re.findall(r"Game(\d+)", page.text) for page in pages] == [["18", "17"], ["4", "2"], ["1"]]
