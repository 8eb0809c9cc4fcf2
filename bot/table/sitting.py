"""One transaction of the referee: many moves decided in order, and written together."""

import secrets
from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import ValidationError
from sqlalchemy import Connection, Executable, bindparam, delete, insert, select, update

from bot.store import games, journal, schema
from bot.store.games import Damaged, Record, Rulebooks, dumps
from bot.store.outbox import Parcel
from bot.store.states import DROP_OLD_SCRIPTS, Stored, read_state, script_of, write_state
from bot.store.upsert import upsert
from bot.table.moves import NO_GAME, Move, Opening, Receipt, Repeated, addresses
from rules.audience import EVERYONE, in_room, only
from rules.decide import decide
from rules.dice.keyed import Dice, seed_hash
from rules.dice.ledger import Played, ledger_of, seal
from rules.game import Context, Event, State
from rules.model import MAIN_ROOM, Instant, Refused, Seat
from rules.table.clock import next_tick
from rules.table.ending import End
from rules.table.events import Closed, DiceSealed, Resumed, RoomOpened, SeatGiven, SeedPublished, Undone
from rules.table.lobby import Start
from rules.table.state import Table

# How long the courier leaves a parcel to the reply that has claimed it. This matters only after a crash.
CLAIM_SECONDS = 10
FIRST_SEAT = 1

_SAVE_GAME = update(schema.game).where(schema.game.c.id == bindparam("game"))
_ADD_ENTRY, _ADD_PARCEL, _ADD_SCRIPT = insert(schema.journal), insert(schema.outbox), insert(schema.script)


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


class Sitting:
    def __init__(self, connection: Connection, books: Rulebooks, now: Instant, moves: list[Move]) -> None:
        self._connection, self._books, self._now = connection, books, now
        ids = {move.game_id for move in moves if move.game_id is not None}
        places = {move.channel_id or 0 for move in moves if move.game_id is None}
        found = games.by_channel(connection, books, places, lock=True) if places else {}
        self._game_in = {place: record.id for place, record in found.items()}
        self._records = {record.id: record for record in found.values()}
        self._records |= games.by_id(connection, books, ids, lock=True) if ids else {}
        self._made = journal.already_made(connection, [move.request for move in moves if move.request])
        self._changed: set[int] = set()
        self._rescripted: set[int] = set()
        self._rows: dict[Executable, list[dict[str, Any]]] = defaultdict(list)
        self._dialect = connection.dialect.name

    def decide(self, move: Move) -> Ruling:
        """Reads and decides, but writes nothing, so that a move that fails here affects no other."""
        if move.request in self._made or (move.opens and move.game_id in self._records):
            raise Repeated
        game_id = move.game_id or self._game_in.get(move.channel_id or 0, 0)
        before = self._blank(move, move.opens) if move.opens else self._records.get(game_id)
        if before is None:
            raise Refused("That game is gone. Open another with /game new." if game_id else NO_GAME)
        record = replace(before, seats=dict(before.seats), rooms=dict(before.rooms), moves=before.moves + 1)
        actor, command = None if move.user_id is None else _seat(record, move.user_id), move.command
        if move.guest is not None:
            command = command.model_copy(update={"guest": _seat(record, move.guest)})
        if isinstance(command, Start):
            record.salt = move.request or 0
        state, dice = before.fresh_state(), Dice(record.seed, record.salt)
        ctx = Context(
            record.rules,
            actor,
            self._now,
            dice,
            record.moves,
            record.room_at(move.channel_id),
            move.prompt,
            move.confirmed,
            move.moderator,
            lambda slot: self._recall(record, slot),
        )
        try:
            events, step = decide(state, command, ctx)
        except ValidationError as error:
            # The script is read only now.
            if not before.loads:
                raise Damaged(record.id) from error
            raise
        if move.opens:
            events.append(DiceSealed(to=EVERYONE, seed_hash=seed_hash(record.seed)))
        evictions = self._follow(events, record, state, dice)
        if move.opens:
            evictions += self._evict(record.rooms[MAIN_ROOM])
        record.state, record.stored = state, write_state(record.rules, state)
        if move.opens or record.stored.script != before.stored.script:
            record.edition = record.moves
        record.due_at, record.board_dirty = next_tick(state.table), True
        entry = {
            "game_id": record.id,
            "move": record.moves,
            "request": move.request,
            "at": self._now,
            "seat": None if command.anonymous else actor,
            "undone": False,
            "command": dumps({"kind": command.kind, **command.model_dump(exclude={"text"})}),
            "events": journal.pack(events),
            "throws": dumps(dice.thrown),
            "filed": any(event.filed for event in events),
        }
        return Ruling(move, before, record, events, entry, step.slot if step else None, evictions)

    def enter(self, ruling: Ruling) -> Receipt:
        move, before, record, events = ruling.move, ruling.before, ruling.record, ruling.events
        for eviction in ruling.evictions:
            self.enter(eviction)
        if move.opens:
            fixed = {"id": record.id, "kind": record.rules.name, "guild_id": record.guild_id, "seed": record.seed}
            self._connection.execute(insert(schema.game), fixed | {"board": record.board} | _changes(record))
        self._records[record.id] = record
        self._changed.add(record.id)
        self._index(None if move.opens else before, record)
        if ruling.slot is not None:
            self.queue(
                upsert(schema.snapshot, self._dialect), {"game_id": record.id, "slot": ruling.slot} | _kept(before)
            )
        if record.edition != before.edition:
            self.queue(_ADD_SCRIPT, {"game_id": record.id, "edition": record.edition, "body": record.stored.script})
            self._rescripted.add(record.id)
        if move.request:
            self._made.add(move.request)
        # A request with no events is journalled too, so that it is known if Discord delivers it again.
        if events or move.request:
            self.queue(_ADD_ENTRY, ruling.entry)
        parcels = [Parcel(record.id, record.moves, to, events) for to in addresses(events, record, record.state.table)]
        if claimed := _claim(move, record, parcels):
            claimed.not_before = self._now + CLAIM_SECONDS
        for parcel in parcels:
            self.queue(_ADD_PARCEL, parcel.row())
        for event in events:
            self._tidy_after(event, record)
        if move.answers == "here":
            # A post needs only its events. Freed now, the state's memory serves the next move of a burst while warm.
            del record.state
        return Receipt(record, parcels, claimed, move.user_id is not None)

    def queue(self, statement: Executable, row: dict[str, Any]) -> None:
        self._rows[statement].append(row)

    def flush(self) -> None:
        if self._changed:
            rows = [{"game": id_} | _changes(self._records[id_]) for id_ in self._changed]
            self._connection.execute(_SAVE_GAME, rows)
        for statement, rows in self._rows.items():
            self._connection.execute(statement, rows)
        if self._rescripted:
            self._connection.execute(DROP_OLD_SCRIPTS, [{"game": id_} for id_ in self._rescripted])
        self._changed.clear()
        self._rescripted.clear()
        self._rows.clear()

    def _blank(self, move: Move, opening: Opening) -> Record:
        assert move.game_id and move.user_id and move.channel_id
        rules, seed = opening.rules, new_seed()
        stored = write_state(rules, rules.state(table=Table(host=FIRST_SEAT)))
        seats, rooms = {FIRST_SEAT: move.user_id}, {MAIN_ROOM: move.channel_id}
        return Record(move.game_id, rules, opening.guild_id, seed, seats, rooms, stored)

    def _follow(self, events: list[Event], record: Record, state: State, dice: Dice) -> list[Ruling]:
        """Does to the record what the rules, knowing only seats and rooms, could not."""
        evictions = []
        for event in list(events):
            if isinstance(event, SeatGiven):
                # The two change places, so that the old player keeps a seat with nothing in it.
                seats = record.seats
                seats[event.seat], seats[event.guest] = seats[event.guest], seats[event.seat]
            elif isinstance(event, RoomOpened):
                if record.room_at(event.channel) is not None:
                    raise Refused("This game uses that channel already. Pick another.")
                evictions += self._evict(event.channel)
                record.rooms[event.room] = event.channel
            elif isinstance(event, Closed) and event.played:
                events.append(self._publish(record, events, dice))
        record.rooms = {room: record.rooms[room] for room in record.rules.rooms(state)}
        return evictions

    def _publish(self, record: Record, events: list[Event], dice: Dice) -> SeedPublished:
        self.flush()
        moves = [row.played() for row in journal.rows(self._connection, record)]
        moves.append(Played(record.moves, False, [event.packed() for event in events], dice.thrown))
        try:
            ledger = ledger_of(moves)
        except (LookupError, ValueError, TypeError) as error:
            raise Damaged(record.id) from error
        return SeedPublished(to=EVERYONE, seed=record.seed.hex(), salt=record.salt, seal=seal(ledger))

    def _evict(self, channel_id: int) -> list[Ruling]:
        """Makes sure that no live game has this channel. One that is over is closed."""
        self.flush()
        holder = games.by_channel(self._connection, self._books, [channel_id]).get(channel_id)
        if holder is None or holder.state.table.phase == "closed":
            return []
        if holder.state.table.phase != "over":
            raise Refused("That channel holds a game already. Use another channel or a thread, or /game end that one.")
        self._records |= games.by_id(self._connection, self._books, [holder.id], lock=True)
        return [self.decide(Move(holder.id, End(), confirmed=True))]

    def _index(self, before: Record | None, record: Record) -> None:
        old_users, old_places = (before.seats.values(), before.rooms.values()) if before else ((), ())
        for user_id in set(record.seats.values()).difference(old_users):
            self.queue(upsert(schema.member, self._dialect), {"game_id": record.id, "user_id": user_id})
        for place in set(old_places).difference(record.rooms.values()):
            self._connection.execute(delete(schema.channel).filter_by(id=place, game_id=record.id))
        for place in set(record.rooms.values()).difference(old_places):
            self._connection.execute(upsert(schema.channel, self._dialect), {"id": place, "game_id": record.id})

    def _tidy_after(self, event: Event, record: Record) -> None:
        statement: Executable
        if isinstance(event, Undone):
            # Talk and housekeeping since then still stand, but everything of the game itself is gone.
            entry = schema.journal.c
            of_the_game = entry.events.contains(f'"kind":"{record.rules.name}.') | (entry.move == event.since)
            last = event.since if event.alone else record.moves - 1
            since = entry.game_id == record.id, entry.move >= event.since, entry.move <= last, of_the_game
            statement = update(schema.journal).where(*since).values(undone=True)
        elif isinstance(event, Resumed | RoomOpened):
            stranded = schema.outbox.c.game_id == record.id, schema.outbox.c.status == "stranded"
            statement = update(schema.outbox).where(*stranded).values(status="waiting")
        elif isinstance(event, Closed):
            statement = delete(schema.snapshot).where(schema.snapshot.c.game_id == record.id)
        else:
            return
        self.flush()
        self._connection.execute(statement)
        self._rescripted.add(record.id)

    def _recall(self, record: Record, slot: int) -> State:
        self.flush()
        kept = schema.snapshot.c
        query = select(kept.version, kept.state, script_of(kept.game_id, kept.edition))
        row = self._connection.execute(query.where(kept.game_id == record.id, kept.slot == slot)).one()
        return read_state(record.rules, Stored(*row))


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def _seat(record: Record, user_id: int) -> Seat:
    seat = record.seat_of(user_id) or max(record.seats) + 1
    record.seats[seat] = user_id
    return seat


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


def _claim(move: Move, record: Record, parcels: list[Parcel]) -> Parcel | None:
    if move.answers == "nothing" or move.user_id is None:
        return None
    room, seat = record.room_at(move.channel_id), record.seat_of(move.user_id)
    if move.answers != "privately" and any(parcel.to.scope == "room" for parcel in parcels):
        wanted = in_room(room) if move.answers == "here" and room is not None else None
    else:
        wanted = None if seat is None else only(seat)
    return next((parcel for parcel in parcels if parcel.to == wanted), None)
