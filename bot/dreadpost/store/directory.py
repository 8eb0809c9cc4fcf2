"""Finds a server's live games a few at a time, by columns that spare reading the rest."""

from contextlib import suppress
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection, select, tuple_

from dreadpost.store.schema import game
from dreadpost_rules.model import MAIN_ROOM, Instant
from dreadpost_rules.table.presence import stalls_at
from dreadpost_rules.table.state import Table

# The highest is listed first. A game that is over has none.
STAGES = {"lobby": 2, "playing": 1}


class Position(NamedTuple):
    stage: int
    game_id: int


FIRST = Position(max(STAGES.values()) + 1, 0)


def columns(table: Table) -> dict[str, int | None]:
    return {"stage": STAGES.get(table.phase), "stalls_at": stalls_at(table)}


def after(
    connection: Connection, guild_id: int, position: Position, most: int, stalled_by: Instant | None
) -> dict[Position, int]:
    """The next games, lobbies and then the newest first, each with its main channel."""
    query = select(game.c.stage, game.c.id, game.c.rooms).where(game.c.guild_id == guild_id)
    query = query.where(game.c.stage <= position.stage, tuple_(game.c.stage, game.c.id) < tuple(position))
    if stalled_by is not None:
        query = query.where(game.c.stalls_at <= stalled_by)
    rows = connection.execute(query.order_by(game.c.stage.desc(), game.c.id.desc()).limit(most))
    return {Position(stage, id_): _main_channel(rooms) for stage, id_, rooms in rows}


def _main_channel(rooms: str) -> int:
    with suppress(ValueError, TypeError, LookupError):
        return int(dict(from_json(rooms))[MAIN_ROOM])
    return 0
