"""Loads and finds stored games."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Select, bindparam, exists, select, text, update

from dreadpost.store.driver import fetch
from dreadpost.store.preferences import OF_MEMBERS, USUAL, Preferences, unpack
from dreadpost.store.schema import channel, game, member, outbox
from dreadpost.store.shards import Shards, owned_by_shards
from dreadpost.store.states import Stored, read_state, script_of
from dreadpost_rules.audience import Viewer
from dreadpost_rules.game import Rules, State, V, View
from dreadpost_rules.model import FIRST_ADDED_ROOM, Instant, NotFound, Room, Seat

Rulebooks = Mapping[str, Rules[Any]]
# In a seat whose user has been erased or removed.
NOBODY = 0
_MENTION = re.compile(r"<@!?(\d+)>")


class Damaged(Exception):
    """A stored game that cannot be read. It stands still, and no other is affected."""

    def __init__(self, game_id: int) -> None:
        self.game_id = game_id


class MissingPlugin(Damaged):
    """A stored game whose plug-in is not installed, or failed to load. It waits, whole, until it is back."""

    def __init__(self, game_id: int, name: str) -> None:
        super().__init__(game_id)
        self.name = name


def dumps(value: object) -> str:
    return to_json(value).decode()


@dataclass(kw_only=True)
class Record:
    """One game at one moment."""

    id: int
    # The name of its rules among `books`.
    kind: str
    books: Rulebooks
    guild_id: int
    seed: bytes
    seats: dict[Seat, int]
    rooms: dict[Room, int]
    stored: Stored
    # The move that last changed its script.
    edition: int = 0
    salt: int = 0
    moves: int = 0
    due_at: Instant | None = None
    # Its columns for the server's list, which only a move that is being written has.
    listing: dict[str, int | None] = field(default_factory=dict)
    board_dirty: bool = True
    # Something was waiting in its outbox when it was read.
    has_items: bool = True
    # The sender's own notes on the board's message, as JSON.
    board: str = "{}"
    # Of those users who have any.
    preferences: dict[int, Preferences] = field(default_factory=dict)

    @property
    def rules(self) -> Rules[Any]:
        if self.kind not in self.books:
            raise MissingPlugin(self.id, self.kind)
        return self.books[self.kind]

    @cached_property
    def state(self) -> State:
        """The state, for reading only. A move starts from `fresh_state`."""
        return self.fresh_state(whole=True)

    def fresh_state(self, *, whole: bool = False) -> State:
        rules = self.rules
        if not self.rooms:
            raise Damaged(self.id)
        try:
            state = read_state(rules, self.stored)
            if whole:
                state.open_script()
            return state
        except Exception as error:
            raise Damaged(self.id) from error

    @property
    def loads(self) -> bool:
        with suppress(Damaged):
            return bool(self.state)
        return False

    def successor(self) -> "Record":
        """A copy for the next move to change."""
        changed: dict[str, Any] = {"seats": dict(self.seats), "rooms": dict(self.rooms), "moves": self.moves + 1}
        (fields := vars(self) | changed).pop("state", None)
        return Record(**fields)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, user in self.seats.items() if user == user_id), None)

    def with_names(self, typed: str, *, outsider: str = "") -> str:
        """Replaces each mention of a player with their character's name. Any other is refused, or is `outsider`."""

        def name(mention: re.Match[str]) -> str:
            if found := self.rules.players(self.state).get(self.seat_of(int(mention[1])) or 0, outsider):
                return found
            raise NotFound("That member is not playing in this game. /board shows who is.")

        return _MENTION.sub(name, typed)

    def takes_part(self, user_id: int) -> bool:
        """Whether the user runs the game or plays in it. Having once been given a seat is not enough."""
        seat = self.seat_of(user_id)
        return self.state.table.in_charge(seat) or seat in self.rules.players(self.state)

    def preferences_of(self, seat: Seat) -> Preferences:
        return self.preferences.get(self.seats.get(seat, 0), USUAL)

    @property
    def own_rooms(self) -> dict[Room, int]:
        """The main room and the teams', without those that the table has added."""
        return {room: place for room, place in self.rooms.items() if room < FIRST_ADDED_ROOM}

    def room_at(self, channel_id: int | None) -> Room | None:
        return next((room for room, place in self.rooms.items() if place == channel_id), None)

    def viewer(self, seat: Seat | None) -> Viewer:
        return self.rules.viewer(self.state, seat)

    def view(self, seat: Seat | None) -> View:
        view: View = self.view_as(self.rules, seat)
        return view

    def view_as(self, rules: Rules[Any, V], seat: Seat | None) -> V:
        """Like `view`, but typed, for code that knows which game this is."""
        return rules.view(self.state, self.viewer(seat))


# Spelt out, since a partial index does not match a bound parameter.
WAITING = text("status = 'waiting'")
_HAS_ITEMS = exists().where(outbox.c.game_id == game.c.id, WAITING)
_GAMES = select(script_of(game.c.id, game.c.edition), OF_MEMBERS, _HAS_ITEMS, game)
_BY_ID = _GAMES.where(game.c.id.in_(bindparam("keys", expanding=True)))
_BY_CHANNEL = (
    _GAMES.add_columns(channel.c.id.label("channel_id"))
    .join(channel)
    .where(channel.c.id.in_(bindparam("keys", expanding=True)))
)
# The order keeps two processes from deadlocking.
_LOCKING = {query: query.order_by(game.c.id).with_for_update(of=game) for query in (_BY_ID, _BY_CHANNEL)}
# The board stays dirty if a move has been made since the one that it shows.
SAVE_BOARD = (
    update(game)
    .where(game.c.id == bindparam("game"))
    .values(board=bindparam("notes"), board_dirty=game.c.moves != bindparam("seen"))
)


def by_id(connection: Connection, books: Rulebooks, ids: Collection[int], *, lock: bool = False) -> dict[int, Record]:
    return {(record := _record(row, books)).id: record for row in _fetch(connection, _BY_ID, ids, lock)}


def by_channel(
    connection: Connection, books: Rulebooks, ids: Collection[int], *, lock: bool = False
) -> dict[int, Record]:
    return {row[-1]: _record(row, books) for row in _fetch(connection, _BY_CHANNEL, ids, lock)}


def of_user(connection: Connection, books: Rulebooks, user_id: int, *, damaged_too: bool = False) -> list[Record]:
    """Every game in which this user has ever had a seat, the newest first."""
    query = _GAMES.join(member).where(member.c.user_id == user_id).order_by(game.c.id.desc())
    return [record for row in connection.execute(query) if (record := _record(row, books)).loads or damaged_too]


def of_guild(connection: Connection, books: Rulebooks, guild_id: int, most: int) -> list[Record]:
    query = _GAMES.where(game.c.guild_id == guild_id).order_by(game.c.id.desc()).limit(most)
    return [record for row in connection.execute(query) if (record := _record(row, books)).loads]


def due(connection: Connection, shards: Shards, now: Instant, most: int) -> list[int]:
    query = select(game.c.id).where(game.c.due_at <= now, owned_by_shards(shards))
    return list(connection.scalars(query.order_by(game.c.due_at).limit(most)))


def next_due(connection: Connection, shards: Shards) -> Instant | None:
    query = select(game.c.due_at).where(game.c.due_at.is_not(None), owned_by_shards(shards))
    soonest: Instant | None = connection.scalar(query.order_by(game.c.due_at).limit(1))
    return soonest


def _fetch(connection: Connection, query: Select[*tuple[Any, ...]], ids: Collection[int], lock: bool) -> Sequence[Any]:
    # SQLite has no row locks, and needs none.
    query = _LOCKING[query] if lock and connection.dialect.name != "sqlite" else query
    rows = fetch(connection, query, ids)
    # After waiting for another process's lock, PostgreSQL sees the game that it wrote, but not yet its script.
    if any(script is None for script, *_ in rows):
        rows = fetch(connection, query, ids)
    return rows


def _record(row: Any, books: Rulebooks) -> Record:
    script, preferences, has_items = row[:3]
    id_, kind, guild_id, seed, salt, moves, due_at, dirty, board, seats, rooms, version, state, edition = row[3:17]
    try:
        seats, rooms = dict(from_json(seats)), dict(from_json(rooms))
    except (ValueError, TypeError):
        seats, rooms = {}, {}
    record = Record(
        id=id_,
        kind=kind,
        books=books,
        guild_id=guild_id,
        seed=seed,
        seats=seats,
        rooms=rooms,
        stored=Stored(version, state, script or ""),
        edition=edition,
        salt=salt,
        moves=moves,
        due_at=due_at,
        board_dirty=bool(dirty),
        has_items=bool(has_items),
        board=board,
    )
    if preferences:
        with suppress(ValueError, TypeError):
            record.preferences = unpack(preferences)
    return record
