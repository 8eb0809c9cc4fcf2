"""Copies a whole database. Whichever kind it is, the copy is a SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    MetaData,
    NullPool,
    Table,
    create_engine,
    delete,
    insert,
    inspect,
    select,
    tuple_,
)

from dreadpost.store import revisions
from dreadpost.store.files import whole_file
from dreadpost.store.urls import file_of

ROWS_AT_ONCE = 500


def name_prefix(url: URL) -> str:
    """The prefix of the file names of this database's copies, since two databases may share a folder."""
    return Path(url.database or "dreadpost").stem


@contextmanager
def opened(file: Path) -> Iterator[Connection]:
    url = URL.create("sqlite", database=str(file))
    with create_engine(url, hide_parameters=True, poolclass=NullPool).begin() as connection:
        yield connection


def copy_file(source: Path, empty: Path) -> None:
    """Copies a SQLite file as of one moment, with its write-ahead log and without deleted data."""
    with closing(sqlite3.connect(source)) as connection:
        connection.execute("VACUUM INTO ?", [str(empty)])


def save(connection: Connection, target: Path) -> None:
    """Copies a database to a file. On PostgreSQL, the transaction must see one moment, or be the only one."""
    with whole_file(target) as empty:
        if source := file_of(connection.engine.url):
            copy_file(source, empty)
        else:
            with opened(empty) as copy:
                revisions.upgrade(copy, revisions.of(connection) or revisions.HEAD)
                copy_rows(connection, copy)


def copy_rows(source: Connection, target: Connection) -> None:
    """Replaces the target's rows. Only the file's tables count, so a neighbour's in PostgreSQL are left alone."""
    names = inspect(source if source.dialect.name == "sqlite" else target).get_table_names()
    theirs, ours = MetaData(), MetaData()
    theirs.reflect(source, only=names)
    ours.reflect(target, only=names)
    for table in reversed(ours.sorted_tables):
        target.execute(delete(table))
    for table in ours.sorted_tables:
        for rows in _pages(source, theirs.tables[table.name]):
            target.execute(insert(table), rows)


def _pages(connection: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    """By key, since asyncpg leaves a cursor open to the end of the transaction, where it would block a migration."""
    query = first = select(table).order_by(*table.primary_key).limit(ROWS_AT_ONCE)
    while rows := [dict(row) for row in connection.execute(query).mappings()]:
        yield rows
        query = first.where(tuple_(*table.primary_key) > tuple(rows[-1][key.name] for key in table.primary_key))
