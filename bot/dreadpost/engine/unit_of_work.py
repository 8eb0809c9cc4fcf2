"""One transaction of the writer: many moves decided in order, each from the state that the last one left."""

import secrets
from dataclasses import replace

from pydantic import ValidationError
from sqlalchemy import Connection, select

from dreadpost.engine.moves import GONE, MUTED, NO_GAME, Move, Opening, Receipt, Repeated
from dreadpost.engine.recorder import Recorder, Ruling
from dreadpost.signing import public_key
from dreadpost.store import games, journal, schema
from dreadpost.store.games import Damaged, Record, Rulebooks, dumps
from dreadpost.store.states import Stored, read_state, script_of, write_state
from dreadpost_rules.audience import EVERYONE, in_room
from dreadpost_rules.decide import decide
from dreadpost_rules.dice.keyed import Dice, seed_hash
from dreadpost_rules.dice.ledger import Played, ledger_of, seal, signer_line
from dreadpost_rules.game import Context, Event, State, Writing
from dreadpost_rules.model import MAIN_ROOM, Instant, Refused, Room, Seat
from dreadpost_rules.table.clock import next_tick
from dreadpost_rules.table.ending import End
from dreadpost_rules.table.events import Closed, DiceSealed, RoomOpened, SeatGiven, SeedPublished
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.state import Table

FIRST_SEAT = 1


def play(connection: Connection, books: Rulebooks, now: Instant, move: Move) -> Receipt:
    """One move, with no event loop."""
    unit = UnitOfWork(recorder := Recorder(connection, now), books, [move])
    receipt = unit.enter(unit.decide(move))
    recorder.flush()
    return receipt


class UnitOfWork:
    def __init__(self, recorder: Recorder, books: Rulebooks, moves: list[Move]) -> None:
        connection = recorder.connection
        self._recorder, self._connection, self._books, self._now = recorder, connection, books, recorder.now
        ids = {move.game_id for move in moves if move.game_id is not None}
        places = {move.channel_id or 0 for move in moves if move.game_id is None}
        found = games.by_channel(connection, books, places, lock=True) if places else {}
        self._game_in = {place: record.id for place, record in found.items()}
        self._records = {record.id: record for record in found.values()}
        self._records |= games.by_id(connection, books, ids, lock=True) if ids else {}
        self._made = journal.already_made(connection, [move.request for move in moves if move.request])

    def decide(self, move: Move) -> Ruling:
        """Reads and decides, but writes nothing, so that a move that fails here affects no other."""
        if move.request in self._made or (move.opens and move.game_id in self._records):
            raise Repeated
        game_id = move.game_id or self._game_in.get(move.channel_id or 0, 0)
        before = self._blank(move, move.opens) if move.opens else self._records.get(game_id)
        if before is None:
            raise Refused(GONE if game_id else NO_GAME)
        record = replace(before, seats=dict(before.seats), rooms=dict(before.rooms), moves=before.moves + 1)
        actor, command = None if move.user_id is None else _seat(record, move.user_id), move.command
        if move.guest is not None:
            command = command.model_copy(update={"guest": _seat(record, move.guest)})
        if isinstance(command, Start):
            record.salt = move.request or 0
        state, dice = before.fresh_state(), Dice(record.seed, record.salt)
        ctx = Context(
            rules=record.rules,
            actor=actor,
            now=self._now,
            dice=dice,
            move=record.moves,
            room=record.room_at(move.channel_id),
            prompt=move.prompt,
            confirmed=move.confirmed,
            moderator=move.moderator,
            recall=lambda slot: self._recall(record, slot),
        )
        try:
            events, slot = decide(state, command, ctx)
        except ValidationError as error:
            # The script is read only now.
            if not before.loads:
                raise Damaged(record.id) from error
            raise
        if move.muted_in is not None and any(_writes(event, actor, move.muted_in) for event in events):
            raise Refused(MUTED)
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
            "throws": dumps(dice.thrown),
        } | journal.columns(command, events)
        return Ruling(move, before, record, events, entry, slot, evictions)

    def enter(self, ruling: Ruling) -> Receipt:
        """Later moves of this transaction follow from it."""
        for eviction in ruling.evictions:
            self.enter(eviction)
        self._records[ruling.record.id] = ruling.record
        if ruling.move.request:
            self._made.add(ruling.move.request)
        return self._recorder.enter(ruling)

    def _blank(self, move: Move, opening: Opening) -> Record:
        assert move.game_id and move.user_id and move.channel_id
        rules, seed = opening.rules, new_seed()
        stored = write_state(rules, rules.state(table=Table(host=FIRST_SEAT)))
        seats, rooms = {FIRST_SEAT: move.user_id}, {MAIN_ROOM: move.channel_id}
        return Record(
            id=move.game_id,
            kind=rules.name,
            books=self._books,
            guild_id=opening.guild_id,
            seed=seed,
            seats=seats,
            rooms=rooms,
            stored=stored,
        )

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
                events.append(self._publish(record, state, events, dice))
        record.rooms = {room: record.rooms[room] for room in record.rules.rooms(state)}
        return evictions

    def _publish(self, record: Record, state: State, events: list[Event], dice: Dice) -> SeedPublished:
        self._recorder.flush()
        moves = [row.played() for row in journal.rows(self._connection, record)]
        moves.append(Played(record.moves, False, [event.packed() for event in events], dice.thrown))
        try:
            ledger = ledger_of(moves)
        except (LookupError, ValueError, TypeError) as error:
            raise Damaged(record.id) from error
        # The seal covers the key that signs the game's exports.
        state.table.export_key = state.table.export_key or new_seed().hex()
        ledger.append(signer_line(record.salt, public_key(state.table.export_key)))
        return SeedPublished(to=EVERYONE, seed=record.seed.hex(), salt=record.salt, seal=seal(ledger))

    def _evict(self, channel_id: int) -> list[Ruling]:
        """Makes sure that no live game has this channel. One that is over is closed."""
        self._recorder.flush()
        holder = games.by_channel(self._connection, self._books, [channel_id]).get(channel_id)
        if holder is None or holder.state.table.phase == "closed":
            return []
        if holder.state.table.phase != "over":
            raise Refused("That channel holds a game already. Use another channel or a thread, or /game end that one.")
        self._records |= games.by_id(self._connection, self._books, [holder.id], lock=True)
        return [self.decide(Move(holder.id, End(), confirmed=True))]

    def _recall(self, record: Record, slot: int) -> State:
        self._recorder.flush()
        kept = schema.snapshot.c
        query = select(kept.version, kept.state, script_of(kept.game_id, kept.edition))
        row = self._connection.execute(query.where(kept.game_id == record.id, kept.slot == slot)).one()
        return read_state(record.rules, Stored(*row))


def _writes(event: Event, seat: Seat | None, room: Room) -> bool:
    return isinstance(event, Writing) and bool(event.text) and (event.author, event.to) == (seat, in_room(room))


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def _seat(record: Record, user_id: int) -> Seat:
    seat = record.seat_of(user_id) or max(record.seats) + 1
    record.seats[seat] = user_id
    return seat
