import json
import sqlite3
from contextlib import closing

import dreadpost.app  # noqa: F401
from dreadpost.plugin.interface import PLUGINS
from dreadpost.store import games, journal, schema, writings
from dreadpost.store.database import Database
from dreadpost.store.migrate import migrate
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.talk import HearPost
from tests.saves.formats import FOLDER


async def test_a_game_from_before_posts_is_indexed_as_a_new_one_would_be_and_has_chat_off(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((FOLDER / "0001-slasher1-zombie1.sql").read_text(encoding="utf-8"))
        game_id, move = old.execute(
            "SELECT game_id, move FROM journal WHERE events LIKE '%hold the *gate*%'"
        ).fetchone()
        parts = "UPDATE outbox SET messages = '[[7,501],[7,502],[7,503]]' WHERE game_id = ? AND move = ?"
        old.execute(parts, (game_id, move))
        old.execute("UPDATE journal SET events = 'damaged' WHERE move = 2")
        old.commit()
    database = Database(f"sqlite:///{tmp_path / 'old.db'}")
    await migrate(database.url)

    def check(db):
        for message in (501, 502, 503):
            assert writings.moves_of(db, [message]) == {(game_id, move)}
        assert not writings.moves_of(db, [504])
        assert (game_id, 7, 0) in db.execute(schema.read_mark.select()).all()
        record = games.by_id(db, {name: plugin.rules for name, plugin in PLUGINS.items()}, [game_id])[game_id]
        assert not record.state.table.chat
        shown, rows = 0, schema.journal.select().filter_by(game_id=game_id).order_by("move")
        for row in db.execute(rows):
            now = journal.columns(Start(), journal.parse_events(row.events) or [])
            shown += now["public"]
            author = journal.UNTOLD if "LeaveOrder" in row.command else now["author"]
            assert (row.author, row.reader, row.shown) == (author, now["reader"], shown)
        assert shown > 5

    try:
        await database.read(check)
    finally:
        await database.close()


async def test_a_post_that_was_stored_twice_keeps_only_its_newest_words(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((FOLDER / "0002-any1-slasher1-zombie1.sql").read_text(encoding="utf-8"))
        old.executescript(
            """CREATE TEMP TABLE copy AS SELECT * FROM journal WHERE events LIKE '%I lift the lamp.%';
            UPDATE journal SET undone = 1 WHERE events LIKE '%I lift the lamp.%';
            UPDATE copy SET move = 999, request = NULL, events = replace(events, 'lift the lamp', 'drop the lamp');
            INSERT INTO journal SELECT * FROM copy;"""
        )
    await migrate(Database(f"sqlite:///{tmp_path / 'old.db'}").url)
    with closing(sqlite3.connect(tmp_path / "old.db")) as new:
        stored = [events for (events,) in new.execute("SELECT events FROM journal")]
    assert [sum(words in events for events in stored) for words in ("lift the lamp", "drop the lamp")] == [0, 1]
    assert all(journal.parse_events(events) is not None for events in stored)


async def test_a_post_of_the_second_format_still_loads(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((FOLDER / "0002-any1-slasher1-zombie1.sql").read_text(encoding="utf-8"))
    await migrate(Database(f"sqlite:///{tmp_path / 'old.db'}").url)
    with closing(sqlite3.connect(tmp_path / "old.db")) as new:
        posts = new.execute("SELECT command, message FROM journal WHERE command LIKE '%HearPost%'").fetchall()
    assert posts and all(HearPost.unpack(json.loads(command)).message == message for command, message in posts)
