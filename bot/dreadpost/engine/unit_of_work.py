"""One transaction: many moves decided in order, and written with one statement for all the rows of a kind."""

import secrets
from collections import defaultdict
from typing import Any, NamedTuple

from pydantic import ValidationError
from sqlalchemy import Connection, Executable, bindparam, delete, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from dreadpost.engine.moves import GONE, MUTED, NO_GAME, Opening, Receipt, Repeated, Submission, addresses
from dreadpost.signing import public_key
from dreadpost.store import directory, drafts, games, journal, outbox, schema
from dreadpost.store.driver import execute_many
from dreadpost.store.games import NOBODY, Damaged, Record, Rulebooks, dumps
from dreadpost.store.outbox import OutboxItem
from dreadpost.store.states import DROP_OLD_SCRIPTS, Stored, read_state, script_of, write_state
from dreadpost.store.upsert import upsert
from dreadpost_rules.audience import EVERYONE, in_room, only
from dreadpost_rules.decide import decide
from dreadpost_rules.dice.keyed import Dice, seed_hash
from dreadpost_rules.dice.ledger import Played, ledger_of, seal, signer_line
from dreadpost_rules.game import Context, Event, State, Writing
from dreadpost_rules.model import MAIN_ROOM, Duplicate, Forbidden, Instant, NotFound, Room, Seat
from dreadpost_rules.table.channels import DiceChannelLost, DropChannel
from dreadpost_rules.table.clock import next_tick
from dreadpost_rules.table.ending import End
from dreadpost_rules.table.events import Closed, DiceSealed, Resumed, RoomOpened, SeatGiven, SeedPublished, Undone
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.state import Table

FIRST_SEAT = 1
# How long the sender leaves an item to the reply that has claimed it. This matters only after a crash.
CLAIM_SECONDS = 10
# With more moves than this at once, their states are not kept for the boards.
FEW = 8

_CHANGE_ROWS = (Undone, Resumed, RoomOpened, DiceChannelLost, Closed)
_SAVE_GAME = update(schema.game).where(schema.game.c.id == bindparam("game"))
_ADD_ITEM, _ADD_SCRIPT = insert(schema.outbox), insert(schema.script)


class Decided(NamedTuple):
    """A move that is not yet written."""

    move: Submission
    before: Record
    record: Record
    events: list[Event]
    journal_row: dict[str, Any]
    # Where to keep the state from before it, if it can be undone.
    slot: int | None
    # The closing of finished games whose channels it takes.
    evictions: list["Decided"]


class UnitOfWork:
    def __init__(self, connection: Connection, books: Rulebooks, now: Instant, moves: list[Submission]) -> None:
        """Reads the games of all these moves together."""
        self._connection, self._books, self._now = connection, books, now
        ids = {move.game_id for move in moves if move.game_id is not None}
        places = {move.channel_id or 0 for move in moves if move.game_id is None}
        found = games.by_channel(connection, books, places, lock=True) if places else {}
        self._game_in = {place: record.id for place, record in found.items()}
        self._records = {record.id: record for record in found.values()}
        self._records |= games.by_id(connection, books, ids, lock=True) if ids else {}
        self._made = journal.already_made(connection, [move.request for move in moves if move.request])
        self._is_burst = len(moves) > FEW
        self._changed: dict[int, Record] = {}
        self._rescripted: set[int] = set()
        self._rows: dict[Executable, list[dict[str, Any]]] = defaultdict(list)

    def play(self, move: Submission) -> Receipt | Exception:
        """Deciding writes nothing, so a move that fails there affects no other. Later moves follow from this one."""
        try:
            decided = self._decide(move)
        except SQLAlchemyError:
            raise
        except Exception as error:
            return error
        return self._write(decided)

    def _game_of(self, move: Submission) -> Record:
        """The game as it stands before a move that has not been made yet."""
        if move.request in self._made or (move.opens and move.game_id in self._records):
            raise Repeated
        game_id = move.game_id or self._game_in.get(move.channel_id or 0, 0)
        record = self._blank(move, move.opens) if move.opens else self._records.get(game_id)
        if record is None:
            raise NotFound(GONE if game_id else NO_GAME)
        return record

    def _decide(self, move: Submission) -> Decided:
        before = self._game_of(move)
        state, rules = before.fresh_state(), before.rules
        record = before.successor()
        actor, command = None if move.user_id is None else _seat(record, move.user_id), move.command
        if move.guest is not None:
            command = command.model_copy(update={"guest": _seat(record, move.guest)})
        if isinstance(command, Start):
            record.salt = move.request or 0
        ctx = Context(
            rules=rules,
            actor=actor,
            now=self._now,
            dice=Dice(record.seed, record.salt),
            move=record.moves,
            room=record.room_at(move.channel_id),
            prompt=move.prompt,
            confirmed=move.confirmed,
            moderator=move.moderator,
            spare_seat=max(record.seats) + 1,
            recall=lambda slot: self._recall(record, slot),
            look_up=lambda move: self._look_up(record, move),
        )
        try:
            events, slot = decide(state, command, ctx)
        except ValidationError as error:
            # The script is read only now.
            if not before.loads:
                raise Damaged(record.id) from error
            raise

        if move.muted_in is not None and any(_is_prose(event, actor, move.muted_in) for event in events):
            raise Forbidden(MUTED)
        evictions = self._reseat_and_move(record, state.table, events) + self._take_added(record, state.table)
        if any(isinstance(event, Closed) and event.played for event in events):
            events.append(self._publish(record, state, events, ctx.dice))
        if move.opens:
            events.append(DiceSealed(to=EVERYONE, seed_hash=seed_hash(record.seed)))
            evictions += self._evict(record.rooms[MAIN_ROOM])

        record.rooms = {room: record.rooms[room] for room in rules.rooms(state)} | state.table.added_rooms
        record.state, record.stored = state, write_state(rules, state)
        if move.opens or record.stored.script != before.stored.script:
            record.edition = record.moves
        record.due_at, record.board_dirty = next_tick(state.table), True
        record.listing = directory.columns(state.table)
        row = {
            "game_id": record.id,
            "move": record.moves,
            "request": move.request,
            "at": self._now,
            "seat": None if command.anonymous else actor,
            "undone": False,
            "command": dumps({"kind": command.kind, **command.model_dump(exclude={"text"})}),
            "throws": dumps(ctx.dice.thrown),
        } | journal.columns(command, events)
        return Decided(move, before, record, events, row, slot, evictions)

    def _write(self, decided: Decided) -> Receipt:
        move, before, record, events, journal_row, slot, evictions = decided
        for eviction in evictions:
            self._write(eviction)
        if move.opens:
            fixed = {"id": record.id, "kind": record.kind, "guild_id": record.guild_id, "seed": record.seed}
            self._connection.execute(insert(schema.game), fixed | {"board": record.board} | _game_row(record))
        self._records[record.id] = self._changed[record.id] = record
        if move.opens or (record.seats, record.rooms) != (before.seats, before.rooms):
            self._index(None if move.opens else before, record)
        if slot is not None:
            snapshot = upsert(schema.snapshot, self._connection.dialect.name)
            self.queue(snapshot, {"game_id": record.id, "slot": slot} | _state_row(before))
        if record.edition != before.edition:
            self.queue(_ADD_SCRIPT, {"game_id": record.id, "edition": record.edition, "body": record.stored.script})
            self._rescripted.add(record.id)
        if move.request:
            self._made.add(move.request)
            if move.confirmed:
                self.queue(drafts.MARK_DONE, {"draft": move.request})
        # A request with no events is journalled too, so that it is known if Discord delivers it again.
        if events or move.request:
            self.queue(journal.ADD, journal_row)
        items = [OutboxItem(record.id, record.moves, to, events) for to in addresses(events, record)]
        if claimed := _claim(move, record, items):
            claimed.not_before = self._now + CLAIM_SECONDS
        for item in items:
            self.queue(_ADD_ITEM, item.row())
        # Once for each kind. An undo has an event for each audience, and edits must not count the secret ones.
        changing = {event.kind: event for event in events if isinstance(event, _CHANGE_ROWS)}
        for event in changing.values():
            self._change_earlier_rows(event, record)
        if self._is_burst and move.answers == "here":
            # A post needs only its events. Freed now, the state's memory serves the next move of a burst while warm.
            del record.state
        owes_more = before.has_items or before.board_dirty or changing or any(item is not claimed for item in items)
        only_board = not (owes_more or self._is_burst)
        return Receipt(record, items, claimed, move.user_id is not None, move.command, only_board)

    def queue(self, statement: Executable, row: dict[str, Any]) -> None:
        self._rows[statement].append(row)

    def flush(self) -> None:
        if self._changed:
            rows = [{"game": id_} | _game_row(record) for id_, record in self._changed.items()]
            execute_many(self._connection, _SAVE_GAME, rows)
        for statement, rows in self._rows.items():
            execute_many(self._connection, statement, rows)
        if self._rescripted:
            self._connection.execute(DROP_OLD_SCRIPTS, [{"game": id_} for id_ in self._rescripted])
        self._changed.clear()
        self._rescripted.clear()
        self._rows.clear()

    # The rest is for rare moves: opening, moving, undoing and closing a game, and a change of players.

    def _blank(self, move: Submission, opening: Opening) -> Record:
        assert move.game_id and move.user_id and move.channel_id
        return Record(
            id=move.game_id,
            kind=opening.rules.name,
            books=self._books,
            guild_id=opening.guild_id,
            seed=new_seed(),
            seats={FIRST_SEAT: move.user_id},
            rooms={MAIN_ROOM: move.channel_id},
            stored=write_state(opening.rules, opening.rules.state(table=Table(host=FIRST_SEAT))),
        )

    def _reseat_and_move(self, record: Record, table: Table, events: list[Event]) -> list[Decided]:
        """Gives seats their users and rooms their channels, which the rules never learn. Returns the evictions."""
        evictions = []
        for event in events:
            if isinstance(event, SeatGiven):
                # The two change places, so that the old player keeps a seat with nothing in it.
                seats = record.seats
                seats[event.seat], seats[event.guest] = seats.get(event.guest, NOBODY), seats[event.seat]
            elif isinstance(event, RoomOpened):
                room = record.room_at(event.channel)
                if room in record.own_rooms:
                    raise Duplicate("This game uses that channel already. Pick another.")
                if room is None:
                    evictions += self._evict(event.channel)
                else:
                    table.channels[room].dropped = True
                record.rooms[event.room] = event.channel
        return evictions

    def _take_added(self, record: Record, table: Table) -> list[Decided]:
        """Frees the channels that this move adds. Returns the evictions."""
        new = [place for room, place in table.added_rooms.items() if room not in record.rooms]
        if any(place in record.own_rooms.values() for place in new):
            raise Duplicate("That is this game's main channel, or a team's. Pick another, or move it with /game move.")
        return [eviction for place in new for eviction in self._evict(place)]

    def _evict(self, channel_id: int) -> list[Decided]:
        """Makes sure that no live game has this channel. One that is over gives it up, or is closed if it is its own.

        So does a live game give up a thread that nobody has said is a scene or talk.
        """
        self.flush()
        holder = games.by_channel(self._connection, self._books, [channel_id]).get(channel_id)
        if holder is None or holder.state.table.phase == "closed":
            return []
        added = holder.state.table.channels.get(holder.room_at(channel_id) or MAIN_ROOM)
        if holder.state.table.phase != "over" and not (added and added.use == "undecided"):
            if added:
                raise Duplicate(
                    "Another game uses that channel. Its host can free it there, with /game channel use:none."
                )
            raise Duplicate(
                "That channel holds a game already. Use another channel or a thread, or /game end that one."
            )
        self._records |= games.by_id(self._connection, self._books, [holder.id], lock=True)
        return [self._decide(Submission(holder.id, DropChannel(id=channel_id) if added else End(), confirmed=True))]

    def _recall(self, record: Record, slot: int) -> State:
        self.flush()
        kept = schema.snapshot.c
        query = select(kept.version, kept.state, script_of(kept.game_id, kept.edition))
        row = self._connection.execute(query.where(kept.game_id == record.id, kept.slot == slot)).one()
        return read_state(record.rules, Stored(*row))

    def _look_up(self, record: Record, move: int) -> list[Event]:
        self.flush()
        found = journal.entries(self._connection, record.id, schema.journal.c.move == move)
        return [event for entry in found for event in entry.events]

    def _publish(self, record: Record, state: State, events: list[Event], dice: Dice) -> SeedPublished:
        self.flush()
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

    def _index(self, before: Record | None, record: Record) -> None:
        execute, dialect = self._connection.execute, self._connection.dialect.name
        old_users, old_places = (before.seats.values(), before.rooms.values()) if before else ((), ())
        for user_id in set(record.seats.values()).difference(old_users, [NOBODY]):
            self.queue(upsert(schema.member, dialect), {"game_id": record.id, "user_id": user_id})
        for place in set(old_places).difference(record.rooms.values()):
            execute(delete(schema.channel).filter_by(id=place, game_id=record.id))
        for place in set(record.rooms.values()).difference(old_places):
            execute(upsert(schema.channel, dialect), {"id": place, "game_id": record.id})

    def _change_earlier_rows(self, event: Event, record: Record) -> None:
        self.flush()
        connection = self._connection
        if isinstance(event, Undone):
            since = schema.journal.c.move.between(event.since, event.since if event.alone else record.moves - 1)
            # Housekeeping since then still stands, and so do the words of a marked move: see `words_left`.
            gone = [
                entry.move
                for entry in journal.entries(connection, record.id, since)
                if entry.move == event.since or any(each.family == record.kind for each in entry.events)
            ]
            undone = update(schema.journal).filter_by(game_id=record.id).where(schema.journal.c.move.in_(gone))
            connection.execute(undone.values(undone=True))
            outbox.take_back(connection, record.id, event.since, secretly=event.alone)
        elif isinstance(event, Closed):
            connection.execute(delete(schema.snapshot).filter_by(game_id=record.id))
        else:
            stranded = update(schema.outbox).filter_by(game_id=record.id, status="stranded")
            connection.execute(stranded.values(status="waiting"))
        self._rescripted.add(record.id)


def play(connection: Connection, books: Rulebooks, now: Instant, move: Submission) -> Receipt:
    """One move, with no event loop."""
    unit = UnitOfWork(connection, books, now, [move])
    if isinstance(result := unit.play(move), Exception):
        raise result
    unit.flush()
    return result


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def _seat(record: Record, user_id: int) -> Seat:
    seat = record.seat_of(user_id) or max(record.seats) + 1
    record.seats[seat] = user_id
    return seat


def _is_prose(event: Event, author: Seat | None, room: Room) -> bool:
    return isinstance(event, Writing) and bool(event.text) and (event.author, event.to) == (author, in_room(room))


def _claim(move: Submission, record: Record, items: list[OutboxItem]) -> OutboxItem | None:
    if move.answers == "nothing" or move.user_id is None:
        return None
    room, seat = record.room_at(move.channel_id), record.seat_of(move.user_id)
    if move.answers != "privately" and any(item.to.scope == "room" for item in items):
        wanted = in_room(room) if move.answers == "here" and room is not None else None
    else:
        wanted = None if seat is None else only(seat)
    return next((item for item in items if item.to == wanted), None)


def _game_row(record: Record) -> dict[str, Any]:
    return {
        "salt": record.salt,
        "moves": record.moves,
        "due_at": record.due_at,
        "board_dirty": True,
        "seats": dumps(list(record.seats.items())),
        "rooms": dumps(list(record.rooms.items())),
        **record.listing,
    } | _state_row(record)


def _state_row(record: Record) -> dict[str, Any]:
    return {"version": record.stored.version, "state": record.stored.state, "edition": record.edition}
