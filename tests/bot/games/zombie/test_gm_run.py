"""A GM who looks in once a day runs ten days, with two teams and a player who is away."""

import pytest

from dreadpost_rules.model import HOUR
from tests.bot.games.zombie.party import open_game, split_into_teams

THREATS = [("physical", f"Horde {name}", 3) for name in "ABCDEFGHIJKLMN"]


async def follow_advice(server, player, teams):
    """As somebody who has not read the rules."""
    for _ in range(4):
        record = await server.record()
        room = record.rules.plays_in(record.state, record.seat_of(player.id))
        page = await player.slash("next", where=teams[room - 1] if room else None)
        if "Do it" not in page.labels:
            return
        if (pressed := await player.click("Do it", page)).form:
            await player.submit(pressed, text=f"{player.name} does what can be done.")


async def book(reader):
    export = await reader.slash("game export")
    return b"".join([await file.read() for message in export.messages for file in message.attachments]).decode()


@pytest.mark.long
async def test_ten_days_at_one_visit_a_day(server, daily_poll):
    gm, players = await open_game(server, "Ann Bob Cy Di", THREATS, start=False, pace="24h")
    ann, bob, _, di = players
    server.dice |= {"action": 6, "infection": 6}
    teams = await split_into_teams(server, gm, players, "Red Blue")
    await gm.slash("gm prep", text="Zz The pumps stop.", when="Day 8", image=("pumps.png", b"\x89PNG"))
    await gm.slash("gm prep", text="Zz They come by the river.", when="Horde C surfaces")
    await gm.slash("gm prep", text="Zz The gate is quiet.", when="Horde B falls")
    await gm.slash("gm note", text="Zz led by the old mayor", about="Horde C")
    await gm.slash("game start")
    assert "Zz" not in server.story()

    async def day_now():
        return (await server.record()).state.day

    for day in range(1, 11):
        await server.wait(2 * HOUR)
        if day == 2:
            await ann.slash("whisper", text="Zz I hide the last tin.")
            await bob.slash("give", what="rope", to="Ann")
        if day == 3:
            await ann.submit(await ann.click("Reply", where=ann.dm), text="Zz Then I share it.")
            await di.slash("away", until="2 weeks")
        for player in players:
            await follow_advice(server, player, teams)
        assert await day_now() == day and "you have the last word" in gm.dms[-1]

        # The GM's one visit.
        await server.wait(18 * HOUR)
        if day == 9:
            await server.wait(4 * HOUR)
            assert await day_now() == 10, "the deadline ends a day whose GM never came"
            continue
        page = await gm.slash("gm secrets")
        assert len(page.messages) == 1 and page.text.startswith("### Needs you now")
        if "Reply to Ann" in page.labels:
            await gm.submit(await gm.click("Reply to Ann", page), text=f"Zz Somebody saw that, on day {day}.")
        if day == 4:
            form = await gm.click("Act for Di", await gm.slash("gm secrets"))
            await gm.submit(form, what="Strong vs scavenge", narration="Di slips out to the shops.")
            await gm.slash("gm status", character="Di", status="Homesick")
        if day == 5:
            form = await gm.select(page, "Do something else", "Veto")
            (name, *_) = form.choices("survivor")
            await gm.submit(form, survivor=name, reason="That tells the result")
            await server.wait(HOUR)
            await follow_advice(server, next(player for player in players if player.name == name), teams)
            await gm.slash("gm prep", text="Morning 6 is grey.")
            assert await day_now() == 5
            await server.wait(3 * HOUR)
            continue
        if day == 6:
            await gm.confirmed("gm mission", name="The depot", stack="material", level=5)
        await gm.slash("gm prep", text=f"Morning {day + 1} is grey.")
        await gm.submit(
            await gm.click("Write the last word", await gm.slash("gm secrets")), text=f"Night {day} is long."
        )

    assert await day_now() == 11
    told = server.story()
    beats = ["Dusk falls on Day 2", "The gate is quiet", "Night 2 is", "Dawn of Day 3", "by the river", "Morning 3 is"]
    beats += ["made this move for Di", "That tells the result", "Morning 6 is", "Mission: The depot", "The pumps stop"]
    assert sorted(beats, key=told.index) == beats
    assert "Homesick" in await bob.slash("sheet", player=di) and "hands **Rope** to **Ann**" in told
    secrets = await gm.slash("gm secrets")
    assert all(words in secrets for words in ("last tin", "I share it", "on day 3", "old mayor"))
    assert "last tin" in await book(ann)
    for words in ("last tin", "Somebody saw", "old mayor"):
        assert words not in "".join([told, *map(server.story, teams), *bob.dms, await book(bob)])


async def test_a_gm_whose_dms_are_closed_is_called_in_the_channel(server):
    gm, (ann,) = await open_game(server, "Ann", THREATS[:1], pace="24h")
    gm.close_dms()
    await ann.slash("ready")
    assert f"<@{gm.id}> has the last word" in server.story() and "Nobody faced" not in server.story()
    assert (await ann.click("GM's page")).private
    page = await gm.click("GM's page")
    await gm.submit(await gm.click("Write the last word", page), text="The night is long.")
    assert "Dawn of Day 2" in server.story()
