"""Players' prose in the journal: finding it, and changing it."""

import hashlib
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from bot.store import journal, outbox, schema
from bot.store.games import Record
from bot.store.outbox import Parcel
from rules.game import Event, Writing
from rules.model import KINDS
from rules.table.events import EpilogueWritten, Said, SeatGiven


class Piece(NamedTuple):
    move: int
    writing: Writing
    # Whoever held its author's seat at the time.
    user_id: int
    undone: bool
    # A name for it that clients may see. The move's own number would count the secret moves for them.
    key: str


def written(connection: Connection, record: Record) -> list[Piece]:
    """All of a game's, the newest first."""
    kinds = [kind for kind in KINDS.values() if issubclass(kind, Writing)]
    seats, found = dict(record.seats), list[Piece]()
    for entry in reversed(journal.entries(connection, record.id, holding=[*kinds, SeatGiven])):
        for event in reversed(entry.events):
            if isinstance(event, SeatGiven):
                seats[event.seat], seats[event.guest] = seats[event.guest], seats[event.seat]
            elif isinstance(event, Writing) and event.text:
                key = hashlib.blake2b(f"{entry.move}|{event.author}".encode(), key=record.seed, digest_size=8)
                found.append(Piece(entry.move, event, seats[event.author], entry.undone, key.hexdigest()))
    return found


def behind(connection: Connection, guild_id: int, message_id: int) -> Parcel | None:
    """The parcel that became this message, in any of a server's games."""
    holds = schema.outbox.c.messages.contains(f",{message_id}]")
    query = select(schema.game.c.id).join(schema.outbox).where(schema.game.c.guild_id == guild_id, holds)
    game_id = connection.scalar(query.limit(1))
    return outbox.latest(connection, game_id, holds)[0] if game_id else None


def rewrite(connection: Connection, game_id: int, piece: Piece, text: str) -> tuple[list[Parcel], list[Event]]:
    """Changes it in every copy that its move made. Returns that move's parcels as they were, and its events now."""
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
