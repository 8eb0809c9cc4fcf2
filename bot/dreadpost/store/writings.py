"""Players' prose in the journal: finding it, and changing it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, or_, select, update

from dreadpost.store import journal, outbox, schema
from dreadpost.store.bookmarks import bookmark, place_of
from dreadpost.store.games import Record
from dreadpost.store.journal import Entry
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.table.asides import PostKept
from dreadpost_rules.table.events import EpilogueWritten, Said, SeatGiven


class Piece(NamedTuple):
    move: int
    writing: Writing
    # Whoever held its author's seat at the time.
    user_id: int
    undone: bool
    # A name for it that clients may see.
    key: str


def latest(connection: Connection, record: Record, user_id: int) -> Piece | None:
    """The last thing that this user wrote through the bot, and that still stands."""
    pieces = (piece for piece in _pieces(_by(connection, record, user_id), record) if piece.user_id == user_id)
    return next((piece for piece in pieces if not (piece.undone or isinstance(piece.writing, PostKept))), None)


def _by(connection: Connection, record: Record, user_id: int) -> Iterator[Entry]:
    """Newest first, each move that may hold their words, and each change of seats."""
    row, seat = schema.journal.c, record.seat_of(user_id)
    if seat is None:
        return iter(())
    changes = (event for entry in journal.filed(connection, record.id) for event in entry.events)
    seats = {seat}.union(*((event.seat, event.guest) for event in changes if isinstance(event, SeatGiven)))
    # A standing order is written by one seat and thrown in the move of another.
    written = (row.events.contains(f'"author":{held},') for held in seats)
    return journal.newest_first(connection, record.id, or_(row.filed, *written))


def of_move(connection: Connection, record: Record, move: int) -> list[Piece]:
    later = [entry for entry in journal.filed(connection, record.id) if entry.move > move]
    entries = [*journal.entries(connection, record.id, schema.journal.c.move == move), *later]
    return [piece for piece in _pieces(reversed(entries), record) if piece.move == move]


def keyed(connection: Connection, record: Record, key: str) -> list[Piece]:
    place = place_of(record, key)
    return [piece for piece in of_move(connection, record, place[0]) if piece.key == key] if place else []


def kept(connection: Connection, record: Record, message_id: int) -> list[Piece]:
    """What was taken into the story from this ordinary message."""
    pieces = _pieces(reversed(journal.filed(connection, record.id)), record)
    return [piece for piece in pieces if isinstance(piece.writing, PostKept) and piece.writing.message == message_id]


def _pieces(backwards: Iterable[Entry], record: Record) -> Iterator[Piece]:
    """The entries must hold every change of seats since the oldest of them."""
    seats = dict(record.seats)
    for entry in backwards:
        for event in reversed(entry.events):
            if isinstance(event, SeatGiven):
                seats[event.seat], seats[event.guest] = seats[event.guest], seats[event.seat]
            elif isinstance(event, Writing) and event.text:
                key = bookmark(record, entry.move, event.author)
                yield Piece(entry.move, event, seats[event.author], entry.undone, key)


def behind(connection: Connection, guild_id: int, message_id: int) -> OutboxItem | None:
    """The item that became this message, in any of a server's games. It is most likely a recent one."""
    holds, game = schema.outbox.c.messages.contains(f",{message_id}]"), schema.game.c
    begun = select(game.id).where(game.guild_id == guild_id, game.id < message_id).order_by(game.id.desc())
    games = connection.scalars(begun).all()
    return next((item for id_ in games for item in outbox.latest(connection, id_, holds, most=1)), None)


def rewrite(connection: Connection, game_id: int, piece: Piece, text: str) -> tuple[list[OutboxItem], list[Event]]:
    """Changes it in every copy that its move made. Returns that move's items as they were, and its events now."""
    row = schema.journal.c
    this = row.game_id == game_id, row.move == piece.move
    events: list[Event] = []
    for event in journal.unpack(connection.execute(select(row.events).where(*this).with_for_update()).scalar_one()):
        if isinstance(event, Writing) and event.author == piece.writing.author:
            event.text = text
            # With no words, nothing is left of these. A roll keeps its dice.
            if not text and isinstance(event, Said | EpilogueWritten):
                continue
        events.append(event)
    sent = outbox.latest(connection, game_id, schema.outbox.c.move == piece.move)
    connection.execute(update(schema.journal).where(*this).values(events=journal.pack(events)))
    return sent, events
