import json
import re
import sqlite3
from contextlib import closing

import pytest

import dreadpost.app  # noqa: F401
from dreadpost.cogs import shared_verbs
from dreadpost.engine.moves import Submission
from dreadpost.engine.writer import Writer
from dreadpost.messages.telling import story
from dreadpost.plugin.interface import PLUGINS
from dreadpost.store import directory, games, journal
from dreadpost.store.database import Database
from dreadpost.store.migrate import migrate
from dreadpost_rules.model import KINDS
from dreadpost_rules.table.clock import Tick
from dreadpost_rules.table.desk import Dawn
from dreadpost_rules.table.undo import Undo, last_step
from dreadpost_rules.zombie.dusk import EndDay
from tests.saves.formats import BOOKS, FOLDER, NAME, PINNED, schema

# The first format listed these too, though nothing is stored as one.
BASE_CLASSES = {"game.Command", "game.Event", "game.Writing", "table.Decision", "table.Timekeeping"}
BASE_CLASSES |= {"zombie.Rewording", "slasher.Public", "slasher.Deed"}


async def opened(save, folder):
    with closing(sqlite3.connect(folder / "saved.db")) as connection:
        connection.executescript(save.read_text(encoding="utf-8"))
        ids = [id_ for (id_,) in connection.execute("SELECT id FROM game")]
    database = Database(f"sqlite:///{folder / 'saved.db'}")
    await migrate(database.url)
    return database, {record.rules.name: record for record in (await database.read(games.by_id, BOOKS, ids)).values()}


def test_no_stored_shape_changes_unnoticed():
    pinned = json.loads(PINNED.read_text(encoding="utf-8"))
    assert json.loads(schema()) == pinned, "see 'Changing a stored format' in docs/architecture.md"
    assert (FOLDER / f"{NAME}.sql").exists()


@pytest.mark.parametrize("save", sorted(FOLDER.glob("*.sql")), ids=lambda save: save.stem)
async def test_a_saved_database_opens_whole_and_plays_on(save, tmp_path):
    database, saved = await opened(save, tmp_path)
    try:
        told = {}
        for name, record in saved.items():
            entries = await database.read(journal.entries, record.id)
            told[name] = "\n".join(post.text for entry in entries for post in story(entry.events))
            stalls = directory.columns(record.state.table)["stalls_at"]
            for by in (stalls - 1, stalls):
                listed = await database.read(directory.after, record.guild_id, directory.FIRST, 9, by)
                assert (record.rooms[0] in listed.values()) == (by == stalls)
        zombie, slasher = saved["zombie"], saved["slasher"]
        assert "> I hold the *gate*." in told["zombie"]
        assert "Stay back!" in told["slasher"]
        assert [case.name for case in zombie.view(1).desk.cases] == ["Ann"]
        assert "Flo is cornered" in PLUGINS["slasher"].board(slasher.view(None)).text
        if "any" in save.stem:
            assert "I lift the lamp." in told["any"] and "I pocket the key." in told["any"]
            assert "Jo: Blood **7/9**" in PLUGINS["any"].board(saved["any"].view(None)).text

        writer = Writer(database, BOOKS, lambda: zombie.state.table.last_move + 60)
        undo = Undo(move=last_step(zombie.state.table).move)
        assert not (
            await writer.play(Submission(zombie.id, undo, zombie.seats[1], confirmed=True))
        ).record.state.attacks
        assert (
            await writer.play(Submission(zombie.id, EndDay(), zombie.seats[1], confirmed=True))
        ).record.state.day == 3
    finally:
        await database.close()


def test_every_kind_and_field_of_the_first_format_is_still_read():
    """A field that has been added since must have a default, unless it is in a state, whose upgrade gives it one."""
    first, present = json.loads((FOLDER / "schema.json").read_text(encoding="utf-8")), json.loads(schema())
    stored = set(first.pop("kinds")) - BASE_CLASSES
    assert stored <= set(present["kinds"])
    for kind in stored:
        family, name = kind.split(".")
        (old,) = [first[key] for key in first if re.fullmatch(f"(rules__{family}__.*__)?{name}", key)]
        fields = KINDS[kind].model_fields
        assert old.get("properties", {}).keys() <= fields.keys(), kind
        assert {name for name, field in fields.items() if field.is_required()} <= set(old.get("required", ())), kind


def test_every_button_of_the_first_release_is_still_answered():
    for family, verbs in json.loads((FOLDER / "verbs-1.json").read_text(encoding="utf-8")).items():
        assert set(verbs) <= {*shared_verbs(), *(PLUGINS[family].verbs if family in PLUGINS else ())}


@pytest.mark.parametrize("game", ["zombie", "slasher"])
@pytest.mark.parametrize("save", ["0001-slasher1-zombie1.sql", "0002-any1-slasher1-zombie1.sql"])
async def test_a_game_of_an_earlier_release_goes_on_to_its_end(game, save, tmp_path):
    database, saved = await opened(FOLDER / save, tmp_path)
    record = saved[game]
    now = record.state.table.last_move
    writer = Writer(database, BOOKS, lambda: now)
    try:
        for _ in range(400):
            if record.state.table.phase != "playing":
                break
            advised = ((seat, record.rules.advise(record.view(seat))) for seat in record.seats)
            seat, advice = next((pair for pair in advised if pair[1]), (None, None))
            if advice:
                place = record.rooms[record.rules.plays_in(record.state, seat)]
                move = Submission(record.id, advice.filled(), record.seats[seat], channel_id=place, confirmed=True)
            else:
                now, move = max(now, record.due_at), Submission(record.id, Tick())
            record = (await writer.play(move)).record
        assert record.state.table.phase in ("over", "closed")
    finally:
        await database.close()


async def test_a_table_of_the_second_release_plays_more_rounds(tmp_path):
    database, saved = await opened(FOLDER / "0002-any1-slasher1-zombie1.sql", tmp_path)
    record = saved["any"]
    writer = Writer(database, BOOKS, lambda: record.state.table.last_move + 60)
    try:
        for _ in range(2):
            for seat in record.state.characters:
                hurt = record.rules.read_move(record.state, seat, "Blood -1", "Ow.")
                await writer.play(Submission(record.id, hurt, record.seats[seat], channel_id=record.rooms[0]))
            record = (await writer.play(Submission(record.id, Dawn(), record.seats[1], confirmed=True))).record
        assert [each.entries["Blood"] for each in record.state.characters.values()] == ["7/9", "5/9"]
        assert record.state.round == saved["any"].state.round + 2
    finally:
        await database.close()
