"""Stores the portraits that users give their characters, and the NPCs that have spoken through /say."""

from sqlalchemy import Connection, delete, select

from dreadpost.store import schema
from dreadpost.store.schema import portrait
from dreadpost.store.upsert import upsert
from dreadpost_rules.model import Instant
from dreadpost_rules.names import fold


def fetch(connection: Connection, game_id: int, user_id: int, npc: str) -> str | None:
    """A character's portrait. An NPC keeps its own whoever speaks for it."""
    query = select(portrait.c.url).where(portrait.c.game_id == game_id, portrait.c.npc == fold(npc))
    url: str | None = connection.scalar(query if npc else query.where(portrait.c.user_id == user_id))
    return url


def keep(connection: Connection, game_id: int, user_id: int, npc: str, url: str | None) -> None:
    old = delete(portrait).where(portrait.c.game_id == game_id, portrait.c.npc == fold(npc))
    connection.execute(old if npc else old.where(portrait.c.user_id == user_id))
    if url:
        row = {"game_id": game_id, "user_id": user_id, "npc": fold(npc), "url": url}
        connection.execute(upsert(portrait, connection.dialect.name), row)


def npcs(connection: Connection, game_id: int) -> list[str]:
    """The NPCs who have spoken, the most recent first."""
    row = schema.npc.c
    return list(connection.scalars(select(row.name).where(row.game_id == game_id).order_by(row.spoke_at.desc())))


def note_npc(connection: Connection, game_id: int, name: str, now: Instant) -> None:
    connection.execute(upsert(schema.npc, connection.dialect.name), {"game_id": game_id, "name": name, "spoke_at": now})
