"""Finds and changes players' prose in the journal."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import BigInteger, Connection, bindparam, select, union_all, update

from dreadpost.store import games, journal, outbox, schema
from dreadpost.store.bookmarks import bookmark, position_of
from dreadpost.store.games import Record, Rulebooks, dumps
from dreadpost.store.journal import JournalEntry
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules import personal
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import KINDS, Instant, Seat
from dreadpost_rules.names import fold
from dreadpost_rules.table.asides import Pictured, Posted, PostKept
from dreadpost_rules.table.events import EpilogueWritten, Said, SeatGiven
from dreadpost_rules.table.prepared import Narrated, Prepared

DELETED = "(deleted)"
# With no words, nothing is left of these. A roll keeps its dice, and a post its place.
_ONLY_WORDS = (Said, EpilogueWritten)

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
    entry: JournalEntry
    writing: Writing
    # Whoever held its author's seat at the time.
    user_id: int
    # A name for it that clients may see.
    key: str


class HeldProse(NamedTuple):
    """Prose that the game holds for later, such as a standing order's."""

    at: Instant


class SeatHistory:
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

    def pieces(self, entry: JournalEntry) -> Iterator[Piece]:
        """In the order told. A key names one event, and outlasts the deletion of any other."""
        place = 0
        for event in entry.events:
            # A move has at most one of those, and it alone can vanish.
            place += (lasting := type(event) not in _ONLY_WORDS)
            if isinstance(event, Writing) and _has_words(event):
                key = bookmark(self._record, entry.move, place if lasting else 0)
                yield Piece(entry, event, self.user(event.author, entry.move), key)


def _has_words(event: Event) -> bool:
    return isinstance(event, Writing) and bool(event.text or (isinstance(event, Posted) and event.images))


def latest(connection: Connection, record: Record, user_id: int) -> Piece | HeldProse | None:
    """The last thing that this user wrote and has not deleted, even if its move has been undone."""
    holders = SeatHistory(connection, record)
    if not (seats := holders.seats(user_id)):
        return None
    theirs = _ROW.author.in_([*seats, journal.SEVERAL]) | ((_ROW.author == journal.UNTOLD) & _ROW.seat.in_(seats))
    # What was written ahead and told since, by the move that wrote it. A standing order does not know that move.
    told: dict[int | None, Piece] = {}
    for entry in journal.newest_first(connection, record.id, theirs):
        if entry.author == journal.UNTOLD and holders.user(entry.seat, entry.move) == user_id:
            return told.get(None) or HeldProse(entry.at)
        # A /say's picture is told before its words, which are what there is to mend.
        for piece in sorted(holders.pieces(entry), key=lambda piece: isinstance(piece.writing, Pictured)):
            writing = piece.writing
            if piece.user_id != user_id or isinstance(writing, PostKept):
                continue
            if prepared := _prepared_in(writing):
                told.setdefault(prepared, piece)
            elif writing.family != "table" and writing.author != entry.seat:
                told.setdefault(None, piece)
            else:
                return told.get(entry.move, piece)
    return next(iter(told.values()), None)


def _prepared_in(writing: Writing) -> int:
    return writing.prepared if isinstance(writing, Narrated) else 0


def distinct(pieces: list[Piece]) -> list[Piece]:
    """One of each, where a move told the same piece to several readers."""
    found: list[Piece] = []
    for piece in pieces:
        if not any(other.entry.move == piece.entry.move and _is_copy(other.writing, piece.writing) for other in found):
            found.append(piece)
    return found


def of_move(connection: Connection, record: Record, move: int) -> list[Piece]:
    holders = SeatHistory(connection, record)
    return [
        piece for entry in journal.entries(connection, record.id, _ROW.move == move) for piece in holders.pieces(entry)
    ]


def keyed(connection: Connection, record: Record, key: str) -> list[Piece]:
    place = position_of(record, key)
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
            if not event.text and type(event) in _ONLY_WORDS:
                continue
        events.append(event)
    author = journal.author_of([event for event in events if _has_words(event)])
    connection.execute(_REWRITE, this | {"events": journal.pack(events), "author": author})
    if not isinstance(old, Posted):
        outbox.amend(connection, game_id, move)
    # A scene whose telling was undone is waiting again, and is changed on the GM's page.
    if (source := _prepared_in(old)) and not connection.scalar(select(_ROW.undone).where(*_THIS), this):
        for entry in journal.entries(connection, game_id, _ROW.move == source):
            for scene in (event for event in entry.events if isinstance(event, Prepared)):
                rewrite(connection, game_id, source, scene, **changes)


def _is_copy(event: Writing, old: Writing) -> bool:
    """One move can tell several texts by one author, and one text to several readers."""
    same = (event.kind, event.author, _prepared_in(event)) == (old.kind, old.author, _prepared_in(old))
    return same and (event.text == old.text or isinstance(old, Posted))


def erase(connection: Connection, game_id: int, move: int, old: Writing) -> None:
    blank: dict[str, Any] = {"text": "", "images": [], "image": "", "proxy": ""}
    rewrite(connection, game_id, move, old, **{name: blank[name] for name in blank.keys() & type(old).model_fields})


def moves_with_given_words(connection: Connection, message_ids: Collection[int]) -> list[tuple[int, int]]:
    """The game and number of each move in which these posts gave the game some prose, such as stakes."""
    rows = connection.execute(select(_ROW.game_id, _ROW.move, _ROW.command).where(_ROW.message.in_(message_ids)))
    return [(game_id, move) for game_id, move, command in rows if from_json(command).get("given")]


def retract(connection: Connection, books: Rulebooks, game_id: int, move: int) -> None:
    """Takes the prose in a post's brackets out of the moves that repeat it, the game, and the states kept for undo.

    No number changes, so the seal holds. The messages and the board follow once the sender is woken.
    """
    record = games.by_id(connection, books, [game_id], lock=True)[game_id]
    since = select(_ROW.move, _ROW.command, _ROW.events).where(_ROW.game_id == game_id, _ROW.move >= move)
    # By its folded form, each text that must go, and what takes its place.
    gone: dict[str, str] = {}

    def edit(text: str, mark: personal.Mark | None, _: str | None, *, quoted: Collection[str] = ()) -> str:
        if not mark or mark.kind not in ("prose", "quoting"):
            return text
        for words in quoted if mark.kind == "quoting" else ():
            # Such as a vote's question, which the state and later moves repeat whole.
            if words in text:
                gone.setdefault(fold(text), text.replace(words, DELETED))
        return gone.get(fold(text), text)

    for number, stored_command, stored_events in connection.execute(since.order_by(_ROW.move)).all():
        command, events, quoted = from_json(stored_command), from_json(stored_events), []
        if number == move:
            quoted, command["given"] = command["given"], []
            gone.update(dict.fromkeys(map(fold, quoted), DELETED))
        else:
            # Whoever types the same words later has made them their own.
            for text, mark, _ in personal.texts(command, KINDS[command["kind"]]):
                if mark == personal.Mark("prose"):
                    gone.pop(fold(text), None)
        if not gone:
            break
        edited = [
            event
            if issubclass(kind := KINDS[event["kind"]], Writing)
            else personal.rewrite(event, kind, partial(edit, quoted=quoted))
            for event in events
        ]
        if number == move or edited != events:
            connection.execute(
                _REWRITE, {"g": game_id, "m": number, "command": dumps(command), "events": dumps(edited)}
            )
        if edited != events:
            outbox.amend(connection, game_id, number)

    def cleared(state: str) -> str:
        return dumps(personal.rewrite(from_json(state), record.rules.state, edit))

    # The count of moves is how a board that is being drawn is known to be stale.
    changes = {"state": cleared(record.stored.state), "moves": record.moves + 1, "board_dirty": True}
    connection.execute(update(schema.game).filter_by(id=game_id), changes)
    for slot, state in connection.execute(select(*schema.snapshot.c["slot", "state"]).filter_by(game_id=game_id)).all():
        connection.execute(update(schema.snapshot).filter_by(game_id=game_id, slot=slot), {"state": cleared(state)})
