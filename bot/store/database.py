"""Connections: one that writes, and others that read beside it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

P = ParamSpec("P")
T = TypeVar("T")

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}


def async_url(url: str) -> URL:
    parsed = make_url(url)
    return parsed.set(drivername=DRIVERS.get(parsed.get_backend_name(), parsed.drivername))


def writing_engine(url: URL, *, foreign_keys: bool = True) -> AsyncEngine:
    # Parameters hold secrets and narration, and errors reach the log.
    engine = create_async_engine(url, hide_parameters=True)
    if engine.dialect.name == "sqlite":
        Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
        event.listen(engine.sync_engine, "connect", partial(_prepare_sqlite, foreign_keys))
        # The driver would begin nothing until the first write, and two moves could then read the same state.
        event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


def _prepare_sqlite(foreign_keys: bool, driver: Any, _record: object) -> None:
    driver.isolation_level = None
    cursor = driver.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={int(foreign_keys)}"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


class Database:
    """Queries are plain functions of a connection, which SQLAlchemy runs without blocking the event loop."""

    def __init__(self, url: str) -> None:
        self.url = async_url(url)
        self._writer = writing_engine(self.url)
        self._readers = create_async_engine(
            self.url, hide_parameters=True, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True
        )

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._readers.connect() as connection:
            return await connection.run_sync(query, *args, **kwargs)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """One durable transaction. While the bot runs, only the referee calls this."""
        async with self._writer.begin() as connection:
            return await connection.run_sync(work)

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()
