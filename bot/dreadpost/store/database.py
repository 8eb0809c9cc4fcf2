"""Connections: one that writes, and others that read beside it.

The drivers are asynchronous, so every use of an engine goes through `greenlet_spawn`, which lets the event loop run
while a query waits. `sqlalchemy.ext.asyncio` wraps the same call, but imports the ORM, which takes 6 MB.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.util import greenlet_spawn

from dreadpost.store import driver, postgres
from dreadpost.store.files import make_private
from dreadpost.store.shards import EVERY_SHARD, Shards
from dreadpost.store.urls import async_url, file_of

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# Rebuilding a file holds up every move, for about a second at this size.
LARGEST_REBUILT = 100 * 2**20
READERS = 8


def open_engine(url: URL, **options: Any) -> Engine:
    if not file_of(url):
        options["connect_args"] = {"timeout": 10, "server_settings": postgres.SESSION}
    # Parameters hold secrets and narration, and errors reach the log.
    # Every use of a connection ends its own transaction, so the pool need not roll back.
    return create_engine(url, hide_parameters=True, pool_reset_on_return=None, **options)


def writing_engine(url: URL, *, foreign_keys: bool = True) -> Engine:
    engine = open_engine(url)
    if file := file_of(url):
        make_private(file)
        event.listen(engine, "connect", partial(_prepare_sqlite, foreign_keys))
        driver.pipeline_writes(engine)
    return engine


def _prepare_sqlite(foreign_keys: bool, connection: Any, _record: object) -> None:
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", f"foreign_keys={int(foreign_keys)}"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


async def run_once(engine: Engine, work: Callable[[Connection], T]) -> T:
    """Runs one transaction, and then disposes of the engine."""

    def run() -> T:
        try:
            with engine.begin() as connection:
                return work(connection)
        finally:
            engine.dispose()

    return await greenlet_spawn(run)


def scrub(file: Path, *, rebuilding: bool = True) -> None:
    """Removes what lingers of deleted rows in the write-ahead log, and in pages that were split before."""
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        if rebuilding and file.stat().st_size <= LARGEST_REBUILT:
            try:
                connection.execute("VACUUM")
            except sqlite3.OperationalError as error:
                log.warning("The database could not be rebuilt after a deletion: %s", error)
        # Moves wait while this does, so it gives up on a long reader. The daily backup, which is one, scrubs again.
        connection.execute("PRAGMA busy_timeout=1000")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Database:
    """Queries are plain functions of a connection, which SQLAlchemy runs without blocking the event loop."""

    def __init__(self, url: str, shards: Shards = EVERY_SHARD) -> None:
        self.url, self.shards = async_url(url), shards
        self._writer = writing_engine(self.url)
        # With an overflow, a busy sender would open and close a connection for every few reads.
        self._readers = open_engine(
            self.url, pool_size=READERS, max_overflow=0, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True
        )

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await greenlet_spawn(_run, self._readers, lambda connection: query(connection, *args, **kwargs))

    async def write(self, work: Callable[[Connection], T]) -> T:
        """One durable transaction. While the bot runs, only the writer calls this."""
        return await greenlet_spawn(_run, self._writer, partial(_transact, work), commit=True)

    async def scrub(self) -> None:
        """Clears the file of what has been deleted. PostgreSQL's own vacuum does that in its time."""
        if file := file_of(self.url):
            await asyncio.to_thread(scrub, file)

    async def close(self) -> None:
        """Drops every connection. Any later query opens a new one."""
        await greenlet_spawn(self._readers.dispose)
        await greenlet_spawn(self._writer.dispose)


def _transact(work: Callable[[Connection], T], connection: Connection) -> T:
    # The driver's own statements would begin none.
    connection.begin()
    return work(connection)


def _run(engine: Engine, work: Callable[[Connection], T], *, commit: bool = False) -> T:
    try:
        with engine.connect() as connection:
            try:
                result = work(connection)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                # The server had dropped it, so nothing was written. A ping would cost every move a round trip.
                connection.rollback()
                result = work(connection)
            if commit:
                connection.commit()
            return result
    except OSError as error:
        # asyncpg's network errors come bare, and would pass for trouble with Discord.
        raise OperationalError(None, None, error) from error
