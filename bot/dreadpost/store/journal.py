"""The log of every move. It is read for recaps and exports, and never replayed."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, TextClause, bindparam, func, insert, select, text, true

from dreadpost.store.driver import fetch
from dreadpost.store.games import Damaged, Record, dumps
from dreadpost.store.schema import journal
from dreadpost_rules.audience import Viewer
from dreadpost_rules.dice.keyed import Throw
from dreadpost_rules.dice.ledger import Played
from dreadpost_rules.game import Command, Event, Writing
from dreadpost_rules.model import Instant, Room, Seat
from dreadpost_rules.personal import Mark
from dreadpost_rules.table.asides import FromMessage
from dreadpost_rules.table.scenes import room_made_in

# How many moves `leaves` reads at once: about a page of a recap.
LEAF = 12
# No seat has this number.
SEVERAL = NOBODY = 0
# For prose that a move's maker gave and that no event tells yet, such as a standing order's.
UNTOLD = -1
_ENTRIES = select(*journal.c["move", "at", "seat", "undone", "events", "author", "shown", "channel", "message"]).where(
    journal.c.game_id == bindparam("game")
)
_SHOWN = select(journal.c.shown).where(journal.c.game_id == bindparam("game_id")).order_by(journal.c.move.desc())
# Takes a row that has its `columns`.
ADD = insert(journal).values(
    game_id=bindparam("game_id"), shown=func.coalesce(_SHOWN.limit(1).scalar_subquery(), 0) + bindparam("public")
)


class JournalEntry(NamedTuple):
    move: int
    at: Instant
    seat: Seat | None
    undone: bool
    events: list[Event]
    author: Seat | None = None
    # How many of the game's moves up to this one were public.
    shown: int = 0
    # The ordinary message that it was taken from.
    channel: int | None = None
    message: int | None = None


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
    """A game's moves in order of play, up to this record's last."""
    query = select(*journal.c[Row._fields]).where(journal.c.game_id == record.id, journal.c.move <= record.moves)
    if with_dice:
        query = query.where(journal.c.throws != "[]")
    return list(map(Row._make, connection.execute(query.order_by(journal.c.move)).all()))


def columns(command: Command, events: Sequence[Event]) -> dict[str, Any]:
    """The column values for a move's events, with those by which it is looked up."""
    author = author_of(events)
    readers = {event.to.number if event.to.scope == "seat" else None for event in events if event.to.scope != "gm"}
    post = command if isinstance(command, FromMessage) else None
    public = any(event.to.public for event in events)
    written = getattr(command, "text", "") or (not public and any(getattr(command, f) for f in _prose(type(command))))
    untold = UNTOLD if written and not post else None
    return {
        "events": pack(events),
        "filed": any(event.filed for event in events),
        "author": untold if author is None else author,
        "reader": None if len(readers) > 1 else next(iter(readers), NOBODY),
        "public": int(public),
        "message": post and post.message,
        "channel": post and post.channel,
        "room": room_made_in(events),
    }


@cache
def _prose(kind: type[Command]) -> list[str]:
    return [name for name, field in kind.model_fields.items() if Mark("prose") in field.metadata]


def author_of(events: Collection[Event]) -> Seat | None:
    authors = {event.author for event in events if isinstance(event, Writing)}
    return SEVERAL if len(authors) > 1 else next(iter(authors), None)


def pack(events: Collection[Event]) -> str:
    return dumps([event.packed() for event in events])


def unpack(stored: str) -> list[Event]:
    return [Event.unpack(packed) for packed in from_json(stored)]


def parse_events(stored: str) -> list[Event] | None:
    """Parses a move's events, or returns None, so that one damaged move cannot spoil the rest of its game."""
    try:
        return unpack(stored)
    except (ValueError, TypeError, LookupError):
        return None


_SEEN = select(journal.c.request).where(journal.c.request.in_(bindparam("keys", expanding=True)))


def already_made(connection: Connection, requests: Collection[int]) -> set[int]:
    return {request for (request,) in fetch(connection, _SEEN, requests)} if requests else set()


def entries(connection: Connection, game_id: int, *where: ColumnElement[bool] | TextClause) -> list[JournalEntry]:
    """The moves that meet these conditions, in order of play."""
    return list(map(_entry, connection.execute(_ENTRIES.where(*where).order_by(journal.c.move), {"game": game_id})))


def filed(connection: Connection, game_id: int) -> list[JournalEntry]:
    """The few moves that hold an event which is `filed`."""
    # Spelt out, to match the partial index.
    return entries(connection, game_id, text("filed"))


def read_pages(
    connection: Connection, game_id: int, *where: ColumnElement[bool], backwards: bool
) -> Iterator[list[JournalEntry]]:
    """The moves with an event or a post, a few at a time, for a reader who will soon have found enough."""
    order = journal.c.move.desc() if backwards else journal.c.move
    query = first = (
        _ENTRIES.where((journal.c.events != "[]") | journal.c.message.is_not(None), *where).order_by(order).limit(LEAF)
    )
    while leaf := list(map(_entry, connection.execute(query, {"game": game_id}))):
        yield leaf
        if len(leaf) < LEAF:
            return
        query = first.where(journal.c.move < leaf[-1].move if backwards else journal.c.move > leaf[-1].move)


def first_moves(connection: Connection, game_id: int, since: int) -> dict[Room, int]:
    """For each added room, the first move from this one on that was made there."""
    row = journal.c
    query = select(row.room, func.min(row.move)).where(row.game_id == game_id, text("room IS NOT NULL"))
    return dict(connection.execute(query.where(row.move >= since).group_by(row.room)).all())


def possibly_visible_to(viewer: Viewer) -> ColumnElement[bool]:
    """A quick, inexact filter that skips the GM's secret moves, of which hundreds can come together."""
    return true() if viewer.gm else journal.c.reader.is_(None) | (journal.c.reader == (viewer.seat or -1))


def newest_first(connection: Connection, game_id: int, *where: ColumnElement[bool]) -> Iterator[JournalEntry]:
    return chain.from_iterable(read_pages(connection, game_id, *where, backwards=True))


def _entry(row: Any) -> JournalEntry:
    move, at, seat, undone, events, *rest = row
    return JournalEntry(move, at, seat, undone, parse_events(events) or [], *rest)
