"""The record of every move. It is read for telling, and never replayed."""

from collections.abc import Collection
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, or_, select

from bot.store.games import Damaged, Record, dumps
from bot.store.schema import journal
from rules.dice.keyed import Throw
from rules.dice.ledger import Played
from rules.game import Event
from rules.model import Instant, Seat


class Entry(NamedTuple):
    move: int
    at: Instant
    seat: Seat | None
    undone: bool
    events: list[Event]


class Row(NamedTuple):
    """A move as it is stored, so that a whole game can be fetched on the event loop and parsed off it."""

    move: int
    at: Instant
    undone: bool
    events: str
    throws: str
    game_id: int = 0

    def played(self) -> Played:
        try:
            throws = [Throw._make((*throw[:3], tuple(throw[3]), *throw[4:])) for throw in from_json(self.throws)]
            return Played(self.move, self.undone, from_json(self.events), throws)
        except (ValueError, TypeError, LookupError) as error:
            raise Damaged(self.game_id) from error


def rows(connection: Connection, record: Record, *, with_dice: bool = False) -> list[Row]:
    """In order of play, and no later than this record."""
    query = select(*journal.c[Row._fields]).where(journal.c.game_id == record.id, journal.c.move <= record.moves)
    if with_dice:
        query = query.where(journal.c.throws != "[]")
    return list(map(Row._make, connection.execute(query.order_by(journal.c.move)).all()))


def pack(events: Collection[Event]) -> str:
    return dumps([event.packed() for event in events])


def unpack(stored: str) -> list[Event]:
    return [Event.unpack(packed) for packed in from_json(stored)]


def legible(stored: str) -> list[Event] | None:
    """None for a move that cannot be read, which must not take the rest of its game with it."""
    try:
        return unpack(stored)
    except (ValueError, TypeError, LookupError):
        return None


_SEEN = select(journal.c.request).where(journal.c.request.in_(bindparam("requests", expanding=True)))


def already_made(connection: Connection, requests: Collection[int]) -> set[int]:
    return set(connection.scalars(_SEEN, {"requests": list(requests)})) if requests else set()


def entries(connection: Connection, game_id: int, *, holding: Collection[type[Event]] = ()) -> list[Entry]:
    """In order of play: all moves, or those `holding` one of these events."""
    query = select(*journal.c["move", "at", "seat", "undone", "events"]).where(journal.c.game_id == game_id)
    if holding:
        query = query.where(or_(*(journal.c.events.contains(f'"kind":"{kind.kind}"') for kind in holding)))
    rows = connection.execute(query.order_by(journal.c.move))
    return [Entry(move, at, seat, undone, legible(events) or []) for move, at, seat, undone, events in rows]
