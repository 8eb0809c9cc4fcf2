"""The names under which proxy bots have sent each player's posts, and the tags that asked for them."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from dreadpost.store.games import Record
from dreadpost.store.schema import game, proxy_name
from dreadpost.store.shards import Shards
from dreadpost.store.upsert import upsert

_ROW = proxy_name.c


class Tag(NamedTuple):
    prefix: str
    suffix: str


def tags(connection: Connection, shards: Shards) -> dict[tuple[int, int], set[Tag]]:
    """By game and user."""
    found: dict[tuple[int, int], set[Tag]] = {}
    query = select(*_ROW["game_id", "user_id", "prefix", "suffix"]).join(game).where(shards.owning(game.c.guild_id))
    for game_id, user_id, *tag in connection.execute(query.where(_ROW.prefix.is_not(None))):
        found.setdefault((game_id, user_id), set()).add(Tag(*tag))
    return found


def users(connection: Connection, record: Record, name: str, *, seen: bool) -> set[int]:
    """Those at this table who have been `seen` to post under this name on its server, or else have claimed it."""
    theirs = _ROW.user_id.in_(record.seats.values()), _ROW.name == name, _ROW.seen == seen
    return set(connection.scalars(select(_ROW.user_id).join(game).where(game.c.guild_id == record.guild_id, *theirs)))


def note(connection: Connection, record: Record, user_id: int, name: str, tag: Tag | None, *, seen: bool) -> None:
    """It takes the place of anybody's mere claim to the name."""
    key = {"game_id": record.id, "name": name}
    connection.execute(delete(proxy_name).filter_by(**key, seen=False))
    if tag or user_id not in users(connection, record, name, seen=True):
        prefix, suffix = tag or (None, None)
        row = key | {"user_id": user_id, "prefix": prefix, "suffix": suffix, "seen": seen}
        connection.execute(upsert(proxy_name, connection.dialect.name), row)
