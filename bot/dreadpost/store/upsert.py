"""An upsert that works on both SQLite and PostgreSQL."""

from functools import cache

from sqlalchemy import Executable, Table
from sqlalchemy.dialects import sqlite


@cache
def upsert(table: Table, dialect: str) -> Executable:
    """An insert that replaces any row with the same key."""
    if dialect == "postgresql":
        from sqlalchemy.dialects import postgresql

        statement: sqlite.Insert | postgresql.Insert = postgresql.insert(table)
    else:
        statement = sqlite.insert(table)
    rest = {column.name: statement.excluded[column.name] for column in table.columns if not column.primary_key}
    return (
        statement.on_conflict_do_update(index_elements=table.primary_key, set_=rest)
        if rest
        else statement.on_conflict_do_nothing()
    )
