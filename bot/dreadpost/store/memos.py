"""A key-value store for the bot's own state between runs."""

from sqlalchemy import Connection, select

from dreadpost.store.schema import memo
from dreadpost.store.upsert import upsert


def recall(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(memo.c.value).where(memo.c.name == name))
    return value


def remember(connection: Connection, name: str, value: str) -> None:
    connection.execute(upsert(memo, connection.dialect.name), {"name": name, "value": value})
