"""Erasure follows the marks on today's types, in games that were stored before there were any."""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from dreadpost.engine import privacy
from dreadpost.engine.moves import Submission
from dreadpost.engine.writer import Writer
from dreadpost.messages.telling import story
from dreadpost.plugin.interface import PLUGINS
from dreadpost.store import games, journal
from dreadpost.store.database import Database
from dreadpost.store.migrate import migrate
from dreadpost_rules.dice.ledger import ledger_of
from dreadpost_rules.table.withdrawal import Withdraw

SAVE = Path(__file__).parents[2] / "saves" / "0001-slasher1-zombie1.sql"


@pytest.mark.parametrize("kind", ["zombie", "slasher"])
async def test_each_player_in_turn_is_erased_and_the_ledger_never_changes(kind, tmp_path):
    with closing(sqlite3.connect(tmp_path / "saved.db")) as connection:
        connection.executescript(SAVE.read_text(encoding="utf-8"))
        ((id_,),) = connection.execute("SELECT id FROM game WHERE kind = ?", [kind])
    database, books = Database(f"sqlite:///{tmp_path / 'saved.db'}"), {kind: PLUGINS[kind].rules}
    await migrate(database.url)

    async def ledger(record):
        return ledger_of(row.played() for row in await database.read(journal.rows, record))

    try:
        saved = (await database.read(games.by_id, books, [id_]))[id_]
        writer, before = Writer(database, books, lambda: saved.state.table.last_move), await ledger(saved)
        for seat, name in saved.rules.players(saved.state).items():
            await writer.play(Submission(id_, Withdraw(), guest=saved.seats[seat]))
            await writer.write(partial(privacy.erase_from, books=books, game_id=id_, user_id=saved.seats[seat]))
            entries = await database.read(journal.entries, id_)
            told = " ".join(post.text for entry in entries for post in story(entry.events))
            assert f"Stranger {seat}" in " ".join(told.split())
            assert name not in told + (await database.read(games.by_id, books, [id_]))[id_].stored.state
            assert await ledger(saved) == before
    finally:
        await database.close()
