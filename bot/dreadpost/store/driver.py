"""Passes the statements of every move straight to the driver, each compiled once.

SQLAlchemy's own execution takes longer than these statements do, and with aiosqlite it makes four trips to the
connection's thread for each. Here a query is one trip, and a write none: it goes with whatever is sent next.
"""

import sqlite3
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, Engine, Executable, Select, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.util import await_

Row = dict[str, Any]
Writes = list[tuple[str, list[Sequence[Any]]]]
_PENDING = "pending writes"


def fetch(connection: Connection, query: Select[*tuple[Any, ...]], keys: Collection[int]) -> Sequence[Sequence[Any]]:
    """The rows of a query whose one parameter is the list `keys`, with their values as the driver gives them."""
    # Filled up to a power of two, so that a few compiled forms serve for every number of keys.
    size = 1 << (len(keys) - 1).bit_length()
    sql, before, after = _compiled_query(query, connection.dialect, size)
    values = (*before, *keys, *[None] * (size - len(keys)), *after)
    if connection.dialect.driver != "aiosqlite":
        return connection.exec_driver_sql(sql, values).all()
    driver: Any = connection.connection.driver_connection
    try:
        rows: Sequence[Sequence[Any]] = await_(driver.execute_fetchall(sql, values))
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
    return rows


def execute_many(connection: Connection, statement: Executable, rows: list[Row]) -> None:
    """If it fails, the error may come from the transaction's next statement, or from its commit."""
    sql, values = _compiled_write(statement, connection.dialect, tuple(rows[0]))
    if (pending := connection.info.get(_PENDING)) is None:
        connection.exec_driver_sql(sql, list(map(values, rows)))
    else:
        pending.append((sql, list(map(values, rows))))


def pipeline_writes(engine: Engine) -> None:
    """Makes a SQLite engine's connections put off `execute_many`, and the beginning of a transaction."""

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Dialect, entry: ConnectionPoolEntry, _args: object, options: dict[str, Any]) -> None:
        options["factory"] = partial(_Pipelined, entry.info.setdefault(_PENDING, []))

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # The driver would begin nothing until the first write, and two moves could then read the same state.
        connection.info[_PENDING].append(("BEGIN IMMEDIATE", []))


class _Pipelined(sqlite3.Connection):
    """Makes the pending writes before anything else. Its methods run on aiosqlite's thread."""

    def __init__(self, pending: Writes, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._pending = pending

    def _catch_up(self) -> None:
        writes, self._pending[:] = self._pending[:], []
        for sql, rows in writes:
            if rows:
                super().cursor().executemany(sql, rows)
            else:
                super().cursor().execute(sql)

    def cursor(self, *args: Any) -> Any:
        self._catch_up()
        return super().cursor(*args)

    def execute(self, sql: str, parameters: Any = (), /) -> Any:
        return self.cursor().execute(sql, parameters)

    def commit(self) -> None:
        try:
            self._catch_up()
            super().commit()
        except sqlite3.Error:
            # SQLAlchemy takes a transaction to have ended once its commit has failed.
            self.rollback()
            raise

    def rollback(self) -> None:
        self._pending.clear()
        super().rollback()


@lru_cache(maxsize=64)
def _compiled_query(query: Select[*tuple[Any, ...]], dialect: Dialect, size: int) -> tuple[str, list[Any], list[Any]]:
    """Its text, and the constants that come before and after the keys."""
    compiled = query.compile(dialect=dialect)
    assert isinstance(compiled, SQLCompiler)
    expanded = compiled.construct_expanded_state({"keys": [None] * size})
    values = list(expanded.positional_parameters)
    first = values.index(None)
    return expanded.statement, values[:first], values[first + size :]


@lru_cache(maxsize=64)
def _compiled_write(
    statement: ClauseElement, dialect: Dialect, keys: tuple[str, ...]
) -> tuple[str, Callable[[Row], Sequence[Any]]]:
    compiled = statement.compile(dialect=dialect, column_keys=keys)
    assert isinstance(compiled, SQLCompiler) and compiled.positiontup
    constants = {name: value for name, value in compiled.params.items() if name not in keys}
    names, ordered = compiled.positiontup, itemgetter(*compiled.positiontup)
    return str(compiled), lambda row: ordered(constants | row) if len(names) > 1 else (row[names[0]],)
