"""A cursor that makes one trip to aiosqlite's thread for a statement, and one for its rows.

aiosqlite's own makes two more, to open and to close, and those were a sixth of the time of a move.
"""

from collections.abc import Iterable
from typing import Any, Self

import aiosqlite


class LeanCursor:
    """As much of `aiosqlite.Cursor` as SQLAlchemy uses."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._unread: aiosqlite.Cursor | None = None
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        self._note(await self._connection.execute(sql, parameters))

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> None:
        self._note(await self._connection.executemany(sql, parameters))

    async def fetchall(self) -> Iterable[Any]:
        assert self._unread
        rows, self._unread = await self._unread.fetchall(), None
        return rows

    async def close(self) -> None:
        """Only a statement with rows left to read holds anything open."""
        if self._unread:
            await self._unread.close()

    def _note(self, cursor: aiosqlite.Cursor) -> None:
        self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
        self._unread = cursor if cursor.description else None
