import json

import discord
import pytest
from click.testing import CliRunner
from sqlalchemy import text

from dreadpost.cli import main
from dreadpost.engine.privacy import PERSONAL
from dreadpost.store.schema import metadata
from dreadpost.store.urls import async_url, file_of
from dreadpost_rules.game import Event
from dreadpost_rules.model import KINDS
from dreadpost_rules.personal import unmarked
from dreadpost_rules.table.state import Table
from tests.bot.export.exporting import data_in, exported
from tests.bot.games.slasher import cast
from tests.bot.games.zombie import party
from tests.bot.store.contents import everything


async def traces(server):
    """All the rows, and on SQLite every byte of the files as well."""
    rows = repr(await server.bot.database.read(everything))
    if not (file := file_of(async_url(server.database_url))):
        return rows
    # The -shm file holds only page numbers, and closing it here would drop SQLite's locks.
    return rows + "".join(
        part.read_bytes().decode("latin-1") for part in file.parent.glob(f"{file.name}*") if "shm" not in part.name
    )


async def erase(person):
    said = await person.click("Confirm", await person.slash("privacy", action="erase"))
    assert said.private and "Erased" in said, said


async def data_of(person):
    said = await person.click("Export", await person.slash("privacy"))
    (file,) = said.message.attachments
    return json.loads(await file.read())


async def check_dice(person, folder):
    (file := folder / "game.json").write_text(json.dumps(data_in(await exported(person))))
    result = CliRunner().invoke(main, ["verify", str(file)])
    assert result.exit_code == 0, result.output


async def test_a_stranger_is_told_that_nothing_is_stored(server):
    said = await server.person("Zed").slash("privacy")
    assert said.private and "I store nothing about you" in said and not said.labels


async def test_an_export_has_my_words_and_whispers_and_nobody_elses(server):
    gm, (ann, bob) = await party.open_game(server, "Ann Bob", [("physical", "Horde", 60)], title="Harbour")
    await party.act(ann, "Horde", narration="I bar the door.")
    await ann.slash("notify", zone="Europe/Oslo")
    await bob.slash("order", what="Strong", against="Horde", narration="Bob will swing.")
    await gm.slash("gm whisper", player=ann, text="A rattle for Ann.")
    await gm.slash("gm whisper", player=bob, text="A rattle for Bob.")
    assert "**Harbour**: 3 moves, 1 post" in await ann.slash("privacy")
    mine, his = str(await data_of(ann)), str(await data_of(bob))
    assert all(words in mine for words in ("I bar the door.", "A rattle for Ann.", "Europe/Oslo", "Axe, Rope"))
    assert "Bob" not in mine and str(bob.id) not in mine
    assert "Bob will swing." in his


async def test_an_erased_player_leaves_no_trace_and_the_game_goes_on_with_dice_that_check(server, tmp_path):
    gm, (quill, bob) = await party.open_game(server, "Quillon Bob", threats=[("physical", "Horde", 60)])
    await quill.slash("notify", zone="Antarctica/Troll")
    await party.act(quill, "Horde", narration="xyzzy rolls " * 300)
    await quill.slash("say", text="xyzzy speaks")
    await quill.slash("roll", dice="1d6 xyzzy comment", secret="me and the GM")
    await bob.slash("say", text=f"Hello <@{quill.id}>")
    await gm.slash("gm whisper", player=quill, text="Look up.")
    await party.end_day(gm)
    await quill.slash("fix", name="Quillonia")
    await quill.slash("order", what="Quick", against="Horde", narration="xyzzy orders")
    await quill.slash("game leave")
    secrets = ["xyzzy", "Quillon", "Antarctica", str(quill.id), str(quill.dm.id)]
    before = await traces(server)
    assert all(secret in before for secret in secrets)

    await erase(quill)

    after = await traces(server)
    assert not [secret for secret in secrets if secret in after]
    assert "Hello someone" in after and "Look up." in after
    assert "nothing about you" in await quill.slash("privacy")
    assert "nothing to undo" in await gm.slash("game undo")
    assert not (await party.act(bob, "Horde", "Quick")).private
    await party.end_day(gm)
    await gm.confirmed("game end")
    await check_dice(bob, tmp_path)
    assert "<@0>" not in server.story()


async def test_erasing_in_the_middle_of_a_conflict_leaves_a_slasher_game_playable(server, tmp_path):
    cy, quill, bob, di = await cast.in_the_gym(server, "Cy Quillon Bob Di")
    await quill.slash("conflict start", arena="Fighting", against="Bob", stakes="xyzzy  hangs\nin the balance")
    await quill.slash("roll", narration="xyzzy narrates")
    await bob.slash("roll", narration="Bob narrates")
    assert "xyzzy narrates" in server.story()
    await erase(quill)
    after = await traces(server)
    assert "xyzzy" not in after and "Quillon" not in after and "Bob narrates" in after
    await bob.confirmed("game end")
    await cy.slash("vote", answer="agree")
    assert await cast.phase(server) == "closed"
    await check_dice(di, tmp_path)


async def test_a_replaced_player_takes_their_own_words_and_not_the_substitutes(server):
    gm, (ann, _) = await party.open_game(server, "Ann Bob")
    sub = server.person("Sub")
    await ann.slash("say", text="xyzzy before")
    await gm.confirmed("game replace", player=ann, substitute=sub)
    await sub.slash("say", text="plugh after")
    assert "plugh" not in str(await data_of(ann)) and "xyzzy" not in str(await data_of(sub))
    await erase(ann)
    after = await traces(server)
    assert "xyzzy" not in after and "plugh after" in after
    assert "Ann" in await sub.slash("sheet")


@pytest.mark.parametrize("deputy", [True, False])
async def test_an_erased_gms_game_passes_to_a_deputy_or_else_to_the_bot(server, deputy):
    gm, (ann,) = await party.open_game(server, "Ann")
    heir = server.person("Dee") if deputy else ann
    if deputy:
        await gm.slash("gm deputy", member=heir)
    await gm.slash("gm threat add", stack="science", name="Fever", level=9, description="xyzzy describes")
    await erase(gm)
    record = await server.record()
    assert (record.state.table.host, record.state.table.has_gm) == (record.seat_of(heir.id), deputy)
    assert "xyzzy" not in await traces(server)
    assert not (await party.act(ann, "Horde")).private


async def test_an_erased_player_is_struck_off_their_teams_room(server):
    gm, (ann, _) = await party.open_game(server, "Ann Bob")
    await gm.slash("gm team add", name="Red")
    await gm.slash("gm team assign", player=ann, team="Red")
    assert str(ann.id) in (await server.record()).board
    await erase(ann)
    assert str(ann.id) not in repr(await server.bot.database.read(everything))


async def test_a_game_with_nobody_left_is_closed(server):
    gm, _ = await party.open_game(server, "", start=False)
    await erase(gm)
    assert await cast.phase(server) == "closed"


@pytest.mark.parametrize("name", ["alive", "name", "2", "day1", "Bob Junior"])
async def test_no_character_name_can_spoil_a_game_by_being_erased(server, name):
    gm, (bob,) = await party.open_game(server, "Bob", start=False, pace="24h")
    odd = server.person("Odd")
    await odd.slash("game join", name=name, traits=party.TRAITS)
    await gm.slash("game start")
    before = (await server.record()).state
    await erase(odd)
    after = (await server.record()).state
    assert (after.survivors[2], after.table.deadlines) == (before.survivors[2], before.table.deadlines)
    assert not (await party.act(bob, "Horde")).private


async def test_the_gm_deletes_a_game_after_confirming_and_nothing_of_it_is_left(server):
    gm, (ann,) = await party.open_game(server, "Ann", title="Harbour")
    await party.act(ann, "Horde", narration="xyzzy")
    assert "Only this game's GM" in await ann.slash("game delete")
    asked = await gm.slash("game delete")
    assert asked.private and await server.record()
    await gm.click("Confirm", asked)
    assert "**Harbour** is deleted" in server.story() and not server.channel.pinned_messages()
    after = await traces(server)
    assert not [word for word in ("xyzzy", "Harbour", str(ann.id)) if word in after]
    await gm.slash("game new", game="slasher")
    assert await cast.phase(server) == "lobby"


async def test_with_no_gm_deleting_takes_a_vote(server):
    ann, bob, _ = await cast.in_the_gym(server)
    await ann.confirmed("game delete")
    assert await cast.phase(server) == "playing"
    await bob.slash("vote", answer="agree")
    assert await server.record() is None and "is deleted" in server.story()


async def test_once_it_is_over_the_host_deletes_it_alone_and_nobody_else_can(server):
    ann, bob, _ = await cast.open_game(server)
    await ann.confirmed("game end")
    await bob.slash("vote", answer="agree")
    assert "Only the host" in await bob.slash("game delete")
    await ann.confirmed("game delete")
    assert await server.record() is None


async def test_a_moderator_needs_no_vote(server):
    await cast.open_game(server)
    role = server.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    await server.person("Mod", roles=[role]).confirmed("game delete")
    assert await server.record() is None


def test_every_column_has_been_thought_about():
    """Fails on a new one. If it can hold a user's id or words, engine/privacy.py must export and erase it."""
    by_user = {"member", "draft", "preference", "portrait", "notice", "proxy_name"}
    assert {table.name for table in PERSONAL} == by_user
    assert {name: " ".join(table.c.keys()) for name, table in metadata.tables.items() if name not in by_user} == {
        # These five are rewritten or emptied by erase_from.
        "game": "id kind guild_id seed salt moves due_at board_dirty board seats rooms version state edition "
        "stage stalls_at",
        "journal": "game_id move request at seat undone command events throws filed author reader shown "
        "message channel room",
        "snapshot": "game_id slot version state edition",
        "script": "game_id edition body",
        "outbox": "game_id move scope number status not_before attempts messages message last_message",
        # These hold nothing about a person.
        "channel": "id game_id",
        "npc": "game_id name spoke_at",
        "read_mark": "game_id channel_id read_to",
        "departure": "guild_id at removed_at",
        "memo": "name value",
    }


def test_all_the_text_that_the_table_stores_is_marked():
    events = [kind for kind in KINDS.values() if kind.family == "table" and issubclass(kind, Event)]
    assert [field for model in (Table, *events) for field in unmarked(model)] == []


async def test_erasing_somebody_of_whom_nothing_is_stored_rebuilds_nothing(server, monkeypatch):
    rebuilt = []
    monkeypatch.setattr("dreadpost.store.database.scrub", rebuilt.append)
    await erase(server.person("Zed"))
    assert rebuilt == []


async def test_erasure_takes_my_labels_and_amended_name_and_leaves_others_things_of_the_same_name(server):
    gm, _ = await party.open_game(server, "", [("physical", "Hunter", 60)], start=False)
    mine, bob = server.people("Mine Bob")
    await mine.slash("game join", name="Hunter", traits="Xyzzy, Quick, Clever, Calm", tools="Plugh")
    await bob.slash("game join", name="Bob", traits="Hunter, Quick, Clever, Calm")
    await gm.slash("game start")
    await party.act(mine, "Hunter", "Xyzzy, Plugh")
    await gm.confirmed("game amend", subject="Bob", field="tools", value="Hunter's rifle", reason="found")
    await gm.confirmed("game amend", subject="Hunter", field="name", value="Quillon", reason="a typo")
    await party.end_day(gm)
    await erase(mine)
    after, state = await traces(server), (await server.record()).state
    assert not [word for word in ("Xyzzy", "Plugh", "Quillon") if word in after]
    (survivor,) = (each for each in state.living.values() if each.name == "Bob")
    assert [trait.name for trait in survivor.traits][:2] == ["Hunter", "Quick"]
    assert state.top("physical").name == "Hunter" and "Hunter's rifle" in await bob.slash("recap", whole=True)


async def test_erasure_takes_a_teenagers_amended_name_and_sheet(server):
    cy, quill, bob, _ = await cast.in_the_gym(server, "Cy Quillon Bob Di")
    for subject, field, value in (("Quillon", "new trait", "Xyzzy 1d6"), ("Quillon", "name", "Plugh")):
        await cy.confirmed("game amend", subject=subject, field=field, value=value, reason="a slip")
        for voter in (quill, bob):
            await voter.slash("vote", answer="agree")
    await quill.slash("say", text="Hello.")
    assert "Plugh" in (await server.record()).stored.state
    await erase(quill)
    after = await traces(server)
    assert not [word for word in ("Quillon", "Xyzzy", "Plugh") if word in after]


async def test_a_name_that_somebody_else_took_after_me_stays_theirs(server):
    _, (ann, bob) = await party.open_game(server, "Ann Bob")
    await ann.slash("say", text="First.")
    await ann.slash("fix", name="Quillon")
    await bob.slash("fix", name="Ann")
    await bob.slash("say", text="Second.")
    await erase(ann)
    story = data_in(await exported(bob))["story"]
    said = [(entry["data"]["name"], entry["data"]["text"]) for entry in story if entry["kind"] == "table.Said"]
    assert said == [("Stranger\xa02.1", "(erased)"), ("Ann", "Second.")]


async def test_erasure_after_the_end_leaves_the_seal_as_it_was_posted(server, tmp_path):
    gm, (ann, bob) = await party.open_game(server, "Ann Bob", [("material", "Hunger", 60)])
    await gm.confirmed("game amend", subject="Bob", field="shortages", value="2", reason="greed")
    await party.end_day(gm)
    await gm.confirmed("game end")
    before = data_in(await exported(bob))
    assert "zombie.ShortagesGained" in str(before)
    await erase(ann)
    after = data_in(await exported(bob))
    assert after["ledger"] == before["ledger"] and after["dice"]["seal"] in server.story()
    await check_dice(bob, tmp_path)


async def test_an_export_does_not_show_me_the_roll_that_i_made_for_the_gm_alone(server):
    _, (ann, _) = await party.open_game(server, "Ann Bob", [("physical", "Horde", 60)])
    await ann.slash("roll", dice="1d1+7000", secret="the GM alone")
    await ann.slash("roll", dice="1d1+8000", secret="me and the GM")
    data = json.dumps(await data_of(ann))
    assert "**8001**" in data and "**7001**" not in data


async def run_sql(server, statement):
    await server.bot.database.write(lambda db: db.execute(text(statement)))


@pytest.mark.parametrize(
    ("damage", "mend"),
    [
        ("UPDATE game SET kind = 'vampire'", "UPDATE game SET kind = 'zombie'"),
        (
            "UPDATE journal SET events = '!' || events WHERE events LIKE '%Hello%'",
            "UPDATE journal SET events = substr(events, 2) WHERE events LIKE '!%'",
        ),
    ],
    ids=["no plug-in", "one move"],
)
async def test_a_damaged_game_gives_up_what_can_be_read_and_the_rest_once_mended(
    server, caplog, monkeypatch, damage, mend
):
    _, (quill, bob) = await party.open_game(server, "Quillon Bob")
    await quill.slash("notify", zone="Antarctica/Troll")
    await party.act(quill, "Horde", narration="xyzzy rolls")
    await bob.slash("say", text="Hello.")
    await bob.slash("say", text="Bob stays.")
    await run_sql(server, damage)
    with monkeypatch.context() as patch:
        for kind in [kind for kind in KINDS if kind.startswith("zombie.") and "vampire" in damage]:
            patch.delitem(KINDS, kind)
        assert "1 post, and perhaps more" in await quill.slash("privacy")
        (part,) = (await data_of(quill))["games"]
        assert not part["complete"] and "xyzzy rolls" in str(part) and "Bob stays" not in str(part)
        said = await quill.confirmed("privacy", action="erase")
    left = await traces(server)
    assert "1 game that I cannot read whole" in said and "Bob stays" in left
    assert "xyzzy" not in left and "Antarctica" not in left

    await run_sql(server, mend)
    await erase(quill)
    left = await traces(server)
    assert "Quillon" not in left and str(quill.id) not in left
    caplog.clear()


async def test_nobody_is_given_or_told_more_than_a_damaged_game_can_show_to_be_theirs(server, caplog):
    gm, (ann,) = await party.open_game(server, "Ann")
    sub = server.person("Sub")
    await gm.slash("gm whisper", player=ann, text="xyzzy for Ann")
    await gm.confirmed("game replace", player=ann, substitute=sub)
    await run_sql(server, "UPDATE journal SET events = '[1]' WHERE events LIKE '%SeatGiven%'")
    assert "xyzzy" not in str(await data_of(sub))
    await run_sql(server, "UPDATE game SET seats = ''")
    assert "1 game from which I could erase nothing" in await ann.confirmed("privacy", action="erase")
    assert "A game that I cannot open" in await ann.slash("privacy")
    caplog.clear()
