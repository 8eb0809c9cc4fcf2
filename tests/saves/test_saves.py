import json
import sqlite3
from contextlib import closing

import pytest

import dreadpost.app  # noqa: F401
from dreadpost.engine.moves import Move
from dreadpost.engine.writer import Writer
from dreadpost.games.registry import PLUGINS
from dreadpost.messages.telling import story
from dreadpost.store import games, journal
from dreadpost.store.database import Database
from dreadpost.store.migrate import migrate
from dreadpost_rules.table.undo import Undo, last_step
from dreadpost_rules.zombie.dusk import EndDay
from tests.saves.formats import BOOKS, FOLDER, NAME, PINNED, schema


def test_no_stored_shape_changes_unnoticed():
    pinned = json.loads(PINNED.read_text(encoding="utf-8"))
    assert json.loads(schema()) == pinned, "see 'Changing a stored format' in docs/architecture.md"
    assert (FOLDER / f"{NAME}.sql").exists()


@pytest.mark.parametrize("save", sorted(FOLDER.glob("*.sql")), ids=lambda save: save.stem)
async def test_a_saved_database_opens_whole_and_plays_on(save, tmp_path):
    with closing(sqlite3.connect(tmp_path / "saved.db")) as connection:
        connection.executescript(save.read_text(encoding="utf-8"))
        ids = [id_ for (id_,) in connection.execute("SELECT id FROM game")]
    database = Database(f"sqlite:///{tmp_path / 'saved.db'}")
    await migrate(database.url)
    try:
        saved = {record.rules.name: record for record in (await database.read(games.by_id, BOOKS, ids)).values()}
        told = {}
        for name, record in saved.items():
            entries = await database.read(journal.entries, record.id)
            told[name] = "\n".join(post.text for entry in entries for post in story(entry.events))
        zombie, slasher = saved["zombie"], saved["slasher"]
        assert "> I hold the *gate*." in told["zombie"]
        assert "Stay back!" in told["slasher"]
        assert [case.name for case in zombie.view(1).desk.cases] == ["Ann"]
        assert "Flo is cornered" in PLUGINS["slasher"].board(slasher.view(None)).text

        writer = Writer(database, BOOKS, lambda: zombie.state.table.last_move + 60)
        undo = Undo(move=last_step(zombie.state.table).move)
        assert not (await writer.play(Move(zombie.id, undo, zombie.seats[1], confirmed=True))).record.state.attacks
        assert (await writer.play(Move(zombie.id, EndDay(), zombie.seats[1], confirmed=True))).record.state.day == 3
    finally:
        await database.close()
