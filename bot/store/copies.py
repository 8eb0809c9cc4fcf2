"""Whole copies of a database. Whichever kind it is, a copy is a SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, NullPool, create_engine, delete, insert, select

from bot.store import revisions
from bot.store.files import whole_file
from bot.store.urls import file_of

ROWS_AT_ONCE = 500


def dated(folder: Path, url: URL, occasion: str) -> Path:
    """A name that no other copy has."""
    return folder / f"{family(url)}-{occasion}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"


def family(url: URL) -> str:
    """How the names of this database's copies begin, since two may share a folder."""
    return Path(url.database or "dreadpost").stem


@contextmanager
def opened(file: Path) -> Iterator[Connection]:
    url = URL.create("sqlite", database=str(file))
    with create_engine(url, hide_parameters=True, poolclass=NullPool).begin() as connection:
        yield connection


def copy_file(source: Path, empty: Path) -> None:
    """As of one moment, with what is still in the write-ahead log, and with nothing that was deleted."""
    with closing(sqlite3.connect(source)) as connection:
        connection.execute("VACUUM INTO ?", [str(empty)])


def save(connection: Connection, target: Path) -> None:
    """On PostgreSQL, the caller's transaction must see one moment, or be the only one."""
    with whole_file(target) as empty:
        if source := file_of(connection.engine.url):
            copy_file(source, empty)
        else:
            with opened(empty) as copy:
                revisions.upgrade(copy, revisions.of(connection) or revisions.HEAD)
                copy_rows(connection, copy)


def copy_rows(source: Connection, target: Connection) -> None:
    """Replaces the target's rows. The tables are those of the copy, so a neighbour's in PostgreSQL are left alone."""
    theirs, ours = MetaData(), MetaData()
    file, server = (theirs, ours) if source.dialect.name == "sqlite" else (ours, theirs)
    file.reflect(source if file is theirs else target)
    server.reflect(target if file is theirs else source, only=list(file.tables))
    for table in reversed(ours.sorted_tables):
        target.execute(delete(table))
    for table in ours.sorted_tables:
        query = select(theirs.tables[table.name]).execution_options(yield_per=ROWS_AT_ONCE)
        with source.execute(query) as found:
            for rows in found.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in rows])
