"""Runs one statement for many rows."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, Executable
from sqlalchemy.sql.compiler import SQLCompiler

Row = dict[str, Any]


def execute_many(connection: Connection, statement: Executable, rows: list[Row]) -> None:
    """Passes the rows straight to the driver, skipping SQLAlchemy's conversion of each value."""
    sql, values = _compiled(statement, connection.dialect, tuple(rows[0]))
    connection.exec_driver_sql(sql, list(map(values, rows)))


@lru_cache(maxsize=64)
def _compiled(statement: ClauseElement, dialect: Dialect, keys: tuple[str, ...]) -> tuple[str, Callable[[Row], Any]]:
    compiled = statement.compile(dialect=dialect, column_keys=keys)
    assert isinstance(compiled, SQLCompiler) and compiled.positiontup
    constants = {name: value for name, value in compiled.params.items() if name not in keys}
    names, ordered = compiled.positiontup, itemgetter(*compiled.positiontup)
    return str(compiled), lambda row: ordered(constants | row) if len(names) > 1 else (row[names[0]],)
