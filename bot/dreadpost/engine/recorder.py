"""Writes down the rulings of one transaction, with one statement for all the rows of a kind."""

from collections import defaultdict
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, delete, insert, update

from dreadpost.engine.moves import Move, Receipt, addresses
from dreadpost.store import journal, outbox, schema
from dreadpost.store.games import Record, dumps
from dreadpost.store.outbox import OutboxItem
from dreadpost.store.states import DROP_OLD_SCRIPTS
from dreadpost.store.upsert import upsert
from dreadpost_rules.audience import in_room, only
from dreadpost_rules.game import Event
from dreadpost_rules.model import Instant
from dreadpost_rules.table.events import Closed, Resumed, RoomOpened, Undone

# How long the sender leaves an item to the reply that has claimed it. This matters only after a crash.
CLAIM_SECONDS = 10

_SAVE_GAME = update(schema.game).where(schema.game.c.id == bindparam("game"))
_ADD_ITEM, _ADD_SCRIPT = insert(schema.outbox), insert(schema.script)


class Ruling(NamedTuple):
    """A move that has been decided and not yet written."""

    move: Move
    before: Record
    record: Record
    events: list[Event]
    entry: dict[str, Any]
    # Where to keep the state from before it, if it can be undone.
    slot: int | None
    # The closing of finished games whose channels it takes.
    evictions: list["Ruling"]


class Recorder:
    def __init__(self, connection: Connection, now: Instant) -> None:
        self.connection, self.now = connection, now
        self._changed: dict[int, Record] = {}
        self._rescripted: set[int] = set()
        self._rows: dict[Executable, list[dict[str, Any]]] = defaultdict(list)
        self._dialect = connection.dialect.name

    def enter(self, ruling: Ruling) -> Receipt:
        move, before, record, events = ruling.move, ruling.before, ruling.record, ruling.events
        if move.opens:
            fixed = {"id": record.id, "kind": record.rules.name, "guild_id": record.guild_id, "seed": record.seed}
            self.connection.execute(insert(schema.game), fixed | {"board": record.board} | _changes(record))
        self._changed[record.id] = record
        self._index(None if move.opens else before, record)
        if ruling.slot is not None:
            self.queue(
                upsert(schema.snapshot, self._dialect), {"game_id": record.id, "slot": ruling.slot} | _kept(before)
            )
        if record.edition != before.edition:
            self.queue(_ADD_SCRIPT, {"game_id": record.id, "edition": record.edition, "body": record.stored.script})
            self._rescripted.add(record.id)
        # A request with no events is journalled too, so that it is known if Discord delivers it again.
        if events or move.request:
            self.queue(journal.ADD, ruling.entry)
        items = [
            OutboxItem(record.id, record.moves, to, events) for to in addresses(events, record, record.state.table)
        ]
        if claimed := _claim(move, record, items):
            claimed.not_before = self.now + CLAIM_SECONDS
        for item in items:
            self.queue(_ADD_ITEM, item.row())
        for event in events:
            self._tidy_after(event, record)
        if move.answers == "here":
            # A post needs only its events. Freed now, the state's memory serves the next move of a burst while warm.
            del record.state
        return Receipt(record, items, claimed, move.user_id is not None)

    def queue(self, statement: Executable, row: dict[str, Any]) -> None:
        self._rows[statement].append(row)

    def flush(self) -> None:
        if self._changed:
            rows = [{"game": id_} | _changes(record) for id_, record in self._changed.items()]
            self.connection.execute(_SAVE_GAME, rows)
        for statement, rows in self._rows.items():
            self.connection.execute(statement, rows)
        if self._rescripted:
            self.connection.execute(DROP_OLD_SCRIPTS, [{"game": id_} for id_ in self._rescripted])
        self._changed.clear()
        self._rescripted.clear()
        self._rows.clear()

    def _index(self, before: Record | None, record: Record) -> None:
        old_users, old_places = (before.seats.values(), before.rooms.values()) if before else ((), ())
        for user_id in set(record.seats.values()).difference(old_users):
            self.queue(upsert(schema.member, self._dialect), {"game_id": record.id, "user_id": user_id})
        for place in set(old_places).difference(record.rooms.values()):
            self.connection.execute(delete(schema.channel).filter_by(id=place, game_id=record.id))
        for place in set(record.rooms.values()).difference(old_places):
            self.connection.execute(upsert(schema.channel, self._dialect), {"id": place, "game_id": record.id})

    def _tidy_after(self, event: Event, record: Record) -> None:
        statement: Executable
        if isinstance(event, Undone):
            self.flush()
            journal_ = schema.journal.c
            last = event.since if event.alone else record.moves - 1
            since = journal_.game_id == record.id, journal_.move.between(event.since, last)
            # Talk and housekeeping since then still stand, but everything of the game itself is gone.
            gone = [
                entry.move
                for entry in journal.entries(self.connection, record.id, *since)
                if entry.move == event.since or any(each.family == record.kind for each in entry.events)
            ]
            self.connection.execute(update(schema.journal).where(*since, journal_.move.in_(gone)).values(undone=True))
            outbox.take_back(self.connection, record.id, event.since, secretly=event.alone)
            self._rescripted.add(record.id)
            return
        if isinstance(event, Resumed | RoomOpened):
            stranded = schema.outbox.c.game_id == record.id, schema.outbox.c.status == "stranded"
            statement = update(schema.outbox).where(*stranded).values(status="waiting")
        elif isinstance(event, Closed):
            statement = delete(schema.snapshot).where(schema.snapshot.c.game_id == record.id)
        else:
            return
        self.flush()
        self.connection.execute(statement)
        self._rescripted.add(record.id)


def _changes(record: Record) -> dict[str, Any]:
    return {
        "salt": record.salt,
        "moves": record.moves,
        "due_at": record.due_at,
        "board_dirty": True,
        "seats": dumps(list(record.seats.items())),
        "rooms": dumps(list(record.rooms.items())),
    } | _kept(record)


def _kept(record: Record) -> dict[str, Any]:
    return {"version": record.stored.version, "state": record.stored.state, "edition": record.edition}


def _claim(move: Move, record: Record, items: list[OutboxItem]) -> OutboxItem | None:
    if move.answers == "nothing" or move.user_id is None:
        return None
    room, seat = record.room_at(move.channel_id), record.seat_of(move.user_id)
    if move.answers != "privately" and any(item.to.scope == "room" for item in items):
        wanted = in_room(room) if move.answers == "here" and room is not None else None
    else:
        wanted = None if seat is None else only(seat)
    return next((item for item in items if item.to == wanted), None)
