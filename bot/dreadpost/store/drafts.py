"""Stores what waits for a button, such as a command for its Confirm, so that it outlives a restart."""

from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, delete, select, update

from dreadpost.store.games import dumps
from dreadpost.store.schema import draft
from dreadpost.store.upsert import upsert
from dreadpost_rules.model import DAY, Instant

KEPT_FOR = 7 * DAY
# Once a command is made, its words must be only where their writer can delete them.
MARK_DONE = update(draft).where(draft.c.id == bindparam("draft")).values(body='{"done":true}')


def keep(
    connection: Connection, id_: int, game_id: int | None, user_id: int, now: Instant, body: dict[str, Any]
) -> None:
    connection.execute(delete(draft).where(draft.c.at < now - KEPT_FOR))
    row = {"id": id_, "game_id": game_id, "user_id": user_id, "at": now, "body": dumps(body)}
    connection.execute(upsert(draft, connection.dialect.name), row)


def fetch(connection: Connection, id_: int, user_id: int) -> dict[str, Any] | None:
    body = connection.scalar(select(draft.c.body).where(draft.c.id == id_, draft.c.user_id == user_id))
    return from_json(body) if body else None
