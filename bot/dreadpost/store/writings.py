"""Players' prose in the journal: finding it, and changing it."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Connection, bindparam, select, union_all, update

from dreadpost.store import journal, outbox, schema
from dreadpost.store.bookmarks import bookmark, place_of
from dreadpost.store.games import Record
from dreadpost.store.journal import Entry
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Instant, Seat
from dreadpost_rules.table.asides import Posted, PostKept
from dreadpost_rules.table.events import EpilogueWritten, Said, SeatGiven

_ROW, _ITEM = schema.journal.c, schema.outbox.c
_THIS = _ROW.game_id == bindparam("g"), _ROW.move == bindparam("m")
_EVENTS, _REWRITE = select(_ROW.events).where(*_THIS).with_for_update(), update(schema.journal).where(*_THIS)
_IDS = bindparam("ids", type_=BigInteger, expanding=True)
_MOVES_OF = union_all(
    select(_ROW.game_id, _ROW.move).where(_ROW.message.in_(_IDS)),
    select(_ITEM.game_id, _ITEM.move).where(_ITEM.message.in_(_IDS)),
    # The few posts that took several messages, any of which this may be.
    select(_ITEM.game_id, _ITEM.move).where(
        _ITEM.last_message >= bindparam("least"), _ITEM.message + 0 < bindparam("most")
    ),
)


class Piece(NamedTuple):
    entry: Entry
    writing: Writing
    # Whoever held its author's seat at the time.
    user_id: int
    # A name for it that clients may see.
    key: str


class Untold(NamedTuple):
    """Prose that the game holds for later, such as a standing order's."""

    at: Instant


class Holders:
    """Who sat where at each move. A substitute changes places with the player."""

    def __init__(self, connection: Connection, record: Record) -> None:
        self._record = record
        self._swaps = [
            (entry.move, {event.seat: event.guest, event.guest: event.seat})
            for entry in journal.filed(connection, record.id)
            for event in entry.events
            if isinstance(event, SeatGiven)
        ]

    def user(self, seat: Seat | None, move: int) -> int:
        for at, swap in self._swaps:
            if seat and at > move:
                seat = swap.get(seat, seat)
        return self._record.seats.get(seat or 0, 0)

    def seats(self, user_id: int) -> set[Seat]:
        """Every seat that they may have held."""
        seat = self._record.seat_of(user_id)
        return {seat}.union(*(swap for _, swap in self._swaps)) if seat else set()

    def pieces(self, entry: Entry) -> Iterator[Piece]:
        for event in reversed(entry.events):
            if isinstance(event, Writing) and _has_words(event):
                key = bookmark(self._record, entry.move, event.author)
                yield Piece(entry, event, self.user(event.author, entry.move), key)


def _has_words(event: Event) -> bool:
    return isinstance(event, Writing) and bool(event.text or (isinstance(event, Posted) and event.images))


def latest(connection: Connection, record: Record, user_id: int) -> Piece | Untold | None:
    """The last thing that this user wrote and has not deleted, even if its move has been undone."""
    holders = Holders(connection, record)
    if not (seats := holders.seats(user_id)):
        return None
    theirs = _ROW.author.in_([*seats, journal.SEVERAL]) | ((_ROW.author == journal.UNTOLD) & _ROW.seat.in_(seats))
    for entry in journal.newest_first(connection, record.id, theirs):
        if entry.author == journal.UNTOLD and holders.user(entry.seat, entry.move) == user_id:
            return Untold(entry.at)
        for piece in holders.pieces(entry):
            if piece.user_id == user_id and not isinstance(piece.writing, PostKept):
                return piece
    return None


def of_move(connection: Connection, record: Record, move: int) -> list[Piece]:
    holders = Holders(connection, record)
    return [
        piece for entry in journal.entries(connection, record.id, _ROW.move == move) for piece in holders.pieces(entry)
    ]


def keyed(connection: Connection, record: Record, key: str) -> list[Piece]:
    place = place_of(record, key)
    return [piece for piece in of_move(connection, record, place[0]) if piece.key == key] if place else []


def moves_of(connection: Connection, message_ids: Collection[int]) -> set[tuple[int, int]]:
    """The game and number of each move that these messages made or may tell of."""
    bounds = {"ids": list(message_ids), "least": min(message_ids), "most": max(message_ids)}
    return {(game_id, move) for game_id, move in connection.execute(_MOVES_OF, bounds)}


def sent(connection: Connection, game_id: int, move: int) -> list[OutboxItem]:
    return outbox.latest(connection, game_id, _ITEM.move == move, _ITEM.scope.in_(("room", "seat")))


def rewrite(connection: Connection, game_id: int, move: int, old: Writing, **changes: Any) -> None:
    """Changes every copy that its move made. The messages that show it follow once the sender is woken."""
    this, events = {"g": game_id, "m": move}, list[Event]()
    for event in journal.unpack(connection.execute(_EVENTS, this).scalar_one()):
        if isinstance(event, Writing) and _is_copy(event, old):
            event = event.model_copy(update=changes)
            # With no words, nothing is left of these. A roll keeps its dice, and a post its place.
            if not event.text and type(event) in (Said, EpilogueWritten):
                continue
        events.append(event)
    moved = {"message": changes["message"]} if "message" in changes else {}
    author = journal.author_of([event for event in events if _has_words(event)])
    connection.execute(_REWRITE, this | moved | {"events": journal.pack(events), "author": author})
    if not isinstance(old, Posted):
        outbox.amend(connection, game_id, move)


def _is_copy(event: Writing, old: Writing) -> bool:
    """One move can tell several texts by one author, and one text to several readers."""
    return (event.kind, event.author) == (old.kind, old.author) and (event.text == old.text or isinstance(old, Posted))


def erase(connection: Connection, game_id: int, move: int, old: Writing) -> None:
    blank: dict[str, Any] = {"text": "", "images": [], "image": ""}
    rewrite(connection, game_id, move, old, **{name: blank[name] for name in blank.keys() & type(old).model_fields})
