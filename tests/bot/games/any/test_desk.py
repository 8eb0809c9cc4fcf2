"""The shared desk through Discord, by buttons and forms alone."""

import re

import pytest

from dreadpost.export.verify import verify
from tests.bot.commands.test_privacy import data_of, erase
from tests.bot.posts.table import stored, story, write
from tests.bot.server import parts_of


@pytest.fixture
async def table(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    for player in (ann, bob):
        await player.slash("game join", name=player.name, entries=f"Spot: 1d20, {player.name}s rope: long")
    await gm.slash("game start")
    return gm, ann, bob


async def tool(gm, label):
    return await gm.select(await gm.click("GM's page"), "Do something else", label)


async def test_whispers_go_both_ways_by_reply_and_are_in_one_players_story(server, table):
    gm, ann, bob = table
    await ann.submit(await ann.click("Whisper to the GM", await ann.slash("sheet")), text="Zz I take the key.")
    assert "Reply to Ann" in (await gm.slash("gm secrets")).labels and "Answer Ann" in await gm.slash("next")
    await gm.submit(await gm.click("Reply", where=gm.dm), text="Zz It is warm.")
    assert "Reply to Ann" not in (await gm.slash("gm secrets")).labels
    await ann.submit(await ann.click("Reply", where=ann.dm), text="Zz I drop it.")
    thread = await gm.select(await gm.slash("gm secrets"), "Read all", "Ann")
    assert thread.text.count("Zz") == (await story(ann)).count("Zz") == 3
    assert "whispers" not in await gm.click("Needs no reply", thread)
    assert "Zz" not in await story(bob) + server.story()


async def test_a_prepared_picture_waits_in_the_gms_dms_and_a_scene_is_told_as_it_was_mended(server, table):
    gm, ann, _ = table
    assert (await gm.slash("gm prep", text="A mpa.", image=("map.png", b"\x89PNG"))).private
    url = gm.dm.history()[0].attachments[0].url.partition("?")[0]
    await gm.slash("fix", text="A map.")
    await gm.submit(await gm.select(await gm.slash("gm secrets"), "drop a scene", "For the next round"), when="Round 3")
    await gm.submit(await tool(gm, "Prepare"), text="Dropped.")
    assert url not in repr([parts_of(message) for message in ann.sees()]) + await story(ann)
    await gm.submit(await gm.select(await gm.slash("gm secrets"), "drop a scene", "For the next round"), text="")
    await gm.submit(await tool(gm, "End the round"), text="Night falls.")
    assert "Night falls." in server.story() and "A map." not in server.story()
    await gm.submit(await gm.slash("gm dawn"))
    assert "A map." in server.story() and "Dropped." not in server.story()
    galleries = [part for message in ann.sees() for part in parts_of(message) if "items" in part]
    assert [part["items"][0]["media"]["url"] for part in galleries] == [url]


async def test_with_closed_dms_a_picture_is_refused_and_the_text_handed_back(table):
    gm, *_ = table
    gm.close_dms()
    refusal = await gm.slash("gm prep", text="A long scene.", image=("map.png", b"\x89PNG"))
    assert refusal.private and "give its address" in refusal and "A long scene." in refusal


async def test_a_note_hangs_on_a_sheet_for_the_gm_alone_even_after_the_end(table):
    gm, ann, bob = table
    await gm.submit(await gm.click("Add a note", await gm.slash("sheet", player=ann)), text="Zz lies.")
    await gm.submit(await gm.select(await gm.slash("gm secrets"), "take down a note", "Ann"), text="Zz lies well.")
    assert (await gm.slash("sheet", player=ann)).text.count("Zz") == 1
    assert "Zz" not in (await gm.slash("sheet", player=bob)).text + (await bob.slash("sheet", player=ann)).text
    assert await ann.suggestions("gm note", "about") == await ann.suggestions("gm prep", "when") == {}
    await gm.slash("gm prep", text="Zz never told.")
    await gm.confirmed("game end")
    export = await ann.slash("game export")
    files = [await file.read() for message in export.messages for file in message.attachments]
    assert files and not any(b"Zz " in file for file in files)


async def test_status_giving_and_acting_for_a_player_by_buttons(server, table):
    gm, ann, bob = table
    await gm.submit(await tool(gm, "Set or lift"), character="Ann", status="*Soaked*")
    assert r"**Status:** \*Soaked\*" in await ann.slash("sheet")
    await ann.submit(await ann.click("Give", await ann.slash("sheet")), what="rope", to="Bob")
    assert "rope" not in await ann.slash("sheet") and "Anns rope" in await bob.slash("sheet")
    await write(ann, "I wait.")
    form = await gm.click("Act for Bob", await gm.slash("next"))
    page = await gm.submit(form, what="Spot", narration="He peers about.")
    assert "The GM made this move for Bob" in server.story() and "Write the last word" in page.labels


@pytest.mark.parametrize(("topic", "words"), [("gm", "/gm prep"), ("npc", "/say npc"), ("whisper", "Reply")])
async def test_help_has_a_gms_pages(table, topic, words):
    assert words in await table[0].slash("help", topic=topic)


async def test_a_book_with_the_gms_moves_verifies_and_erasure_takes_the_desks_words(server, table):
    gm, ann, bob = table
    await ann.slash("whisper", text="Zzann")
    await gm.slash("gm note", text="Zznote", about="Ann")
    await gm.slash("gm status", character="Ann", status="Zzstatus")
    await gm.slash("gm act", character="Ann", what="Spot", narration="Zzact")
    await gm.slash("gm prep", text="Zzscene", url="https://example.com/Zzpicture.png")
    await gm.slash("gm dawn", text="Zzdawn")
    await gm.slash("gm prep", text="Zzuntold")
    await gm.confirmed("game end")
    export = await bob.slash("game export")
    files = {file.filename[-4:]: await file.read() for message in export.messages for file in message.attachments}
    assert verify([files["json"]]).faults == []
    assert set(re.findall("Zz[a-z]+", files["html"].decode())) == {"Zzact", "Zzscene", "Zzpicture", "Zzdawn"}
    for person, left in ((gm, {"Zzann"}), (ann, set())):
        await person.click("Confirm", await person.click("Erase", await person.slash("privacy")))
        assert set(re.findall("Zz[a-z]+", await stored(server))) == left


async def test_what_a_player_put_on_other_sheets_is_exported_and_erased(server, table):
    gm, ann, bob = table
    await gm.slash("table npc", name="Owl", entries="HP: 4, Talons: 1d20+3, Perch: Zzgm", player=ann)
    await ann.slash("table set", character="Owl", entries="Zzname: Zzvalue, HP -1")
    await write(ann, "Go. [[Owl +Zzhooded, 3 rounds]] [[Bob +Zzblessed and bold]] [[Owl: Talons # Zzremark]]")
    await write(bob, "Thanks. [[accept]]")
    data = str(await data_of(ann))
    assert all(f"Zz{word}" in data for word in ("name", "value", "hooded", "blessed"))
    await erase(ann)
    assert set(re.findall("Zz[a-z]+", await stored(server))) == {"Zzgm"}
    assert (await server.record()).state.npcs[-1].entries["HP"] == "3/4"


async def test_a_post_holds_ten_moves(server, table):
    gm, _, _ = table
    await gm.slash("table npc", name="Rat", entries="Bite: 1d20", count=11)
    for number in (11, 10):
        await write(gm, " ".join(f"[[Rat {n + 1}: Bite]]" for n in range(number)))
        assert server.story().count("rolls **Bite**") == (number if number == 10 else 0)


async def test_the_sheets_roll_button_throws_plain_dice(server, table):
    _, ann, _ = table
    await ann.submit(await ann.click("Roll", await ann.slash("sheet")), what="2d6+1", narration="I lean on the door.")
    assert "**Ann** rolls **2d6+1**" in server.story() and "I lean on the door." in server.story()


async def test_tag_gives_the_odds_against_an_open_calls_target_and_never_a_hidden_one(table):
    gm, ann, bob = table
    await gm.slash("table call", who="Ann", what="Spot", target=14)
    await gm.slash("table call", who="Bob", what="Spot", target=14, hidden=True)
    assert "35%" in await ann.slash("tag", what="Spot")
    assert "35%" not in await bob.slash("tag", what="Spot")


async def test_a_hidden_entry_is_changed_and_then_revealed_from_the_gms_page(server, table):
    gm, ann, _ = table
    await gm.slash("table set", character="Ann", entries="Curse: 1", hidden=True)
    await gm.submit(await gm.select(await gm.slash("gm secrets"), "Change or reveal", "Ann"), entries="Curse: 2")
    assert "Curse" not in (await ann.slash("sheet")).text + server.story()
    await gm.submit(await gm.select(await gm.slash("gm secrets"), "Change or reveal", "Ann"), hiding="Open")
    assert "Curse **2**" in await ann.slash("sheet")


async def test_the_host_of_an_empty_lobby_is_not_told_to_wait_for_the_start(server):
    gm = server.person("Gil")
    await gm.slash("game new", game="any")
    assert "You start the game" in await gm.slash("next")


async def test_a_substitute_gets_the_sheet_its_secret_and_its_open_call(server, table):
    gm, ann, _ = table
    await gm.slash("table set", character="Ann", entries="Curse: Zz", rounds=1, tells="player")
    await gm.submit(await gm.slash("gm dawn"))
    await gm.slash("table call", who="Ann", what="Spot", target=10)
    sub = server.person("Sub")
    await gm.click("Confirm", await gm.slash("game replace", substitute=sub, player=ann))
    assert "Zz" in await sub.slash("sheet") and "Zz" not in await ann.slash("sheet", player=sub)
    await sub.submit(await sub.click("Do it", await sub.slash("next")), text="I look.")
    assert "**Ann** rolls **Spot**" in server.story()


async def test_the_table_is_shown_how_a_sheet_an_order_and_a_roll_were_read(server, table):
    gm, ann, bob = table
    await gm.slash("game settings", joining="open")
    await server.person("Cy").slash("game join", name="Cy", entries="Hide 45%, Speed 30 ft.")
    await gm.slash("table turns", how="fixed", order=f"<@{bob.id}> <@{ann.id}> then Ogre, Cy")
    await gm.slash("table call", who="Ann", what="Spot")
    await write(ann, "[[2d6]]")
    for words in ("Numbers: Hide", "Text: Speed", "2. **Ann**", "**Ogre** (NPC)", "not the roll called for"):
        assert words in server.story()
