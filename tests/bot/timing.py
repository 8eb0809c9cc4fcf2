"""For tests in virtual time, which begins on Thursday 1 January 2026 at midnight UTC."""

import contextlib
import re
from datetime import datetime
from unittest.mock import patch

import aiosqlite
from sqlalchemy import Engine, event

from tests.bot.server import text_of


def utc(text):
    return int(datetime.fromisoformat(f"{text}Z").timestamp())


def now(server):
    return int(server.env.now().timestamp())


async def wait_until(server, instant):
    await server.wait((utc(instant) if isinstance(instant, str) else instant) - now(server))


async def deadline(server):
    return min(deadline.due for deadline in (await server.record()).state.table.deadlines.values())


def stamps(text):
    return [int(found) for found in re.findall(r"<t:(\d+):f>", text)]


def pings(server, person):
    """The time of day and the words of each post that notified them."""
    heard = [message for message in server.channel.history() if person.id in server.pinged(message)]
    return [(f"{message.created_at:%d %H:%M}", text_of(message)) for message in heard]


@contextlib.contextmanager
def queries():
    """Each statement that SQLAlchemy makes, or that goes straight to aiosqlite as a query."""
    made, fetch = [], aiosqlite.Connection.execute_fetchall

    def note(connection, cursor, statement, *_):
        made.append(statement)

    def noting(connection, statement, values):
        made.append(statement)
        return fetch(connection, statement, values)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        with patch.object(aiosqlite.Connection, "execute_fetchall", noting):
            yield made
    finally:
        event.remove(Engine, "before_cursor_execute", note)
