"""Which channels belong to games, kept in memory so that a message anywhere else costs no query."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import discord
from pydantic_core import from_json
from sqlalchemy import BigInteger, ColumnElement, Connection, bindparam, exists, insert, literal, select, update

from dreadpost.client import Bot
from dreadpost.engine.batches import BackgroundTasks
from dreadpost.engine.moves import Receipt
from dreadpost.store import schema
from dreadpost.store.games import Record
from dreadpost.store.schema import game, read_mark
from dreadpost.store.shards import Shards
from dreadpost.wallclock import now
from dreadpost_rules.model import FIRST_ADDED_ROOM
from dreadpost_rules.table.channels import DropChannel

_SAVE = update(read_mark).where(read_mark.c.channel_id == bindparam("channel"))


@dataclass(slots=True)
class Channel:
    id: int
    guild_id: int
    # The game that has it, or else one that had.
    game_id: int
    # Every message up to this one has been dealt with. The database's copy lags, since reading twice is harmless.
    read_to: int
    saved_to: int
    # That game's clock was running when the bot last looked.
    live: bool = True
    # It is its game's main channel or a team's, and not one that the table has added.
    own: bool = True
    # Messages may have been missed since `read_to`.
    behind: bool = False
    # Its game cannot be loaded, so its messages are left to be read once it can.
    stuck: bool = False
    # The users of its game, while they are known. Empty once that has moved, or takes no more posts.
    seats: Mapping[int, int] | None = None
    # Once that game has closed, until when it takes posts as epilogues.
    open_until: int | None = None
    # While any of its messages is being dealt with.
    lock: asyncio.Lock | None = None
    waiting: int = 0
    # How many of its messages wait for a proxy's copy. Meanwhile the mark is not saved, so a crash loses none.
    held: int = 0

    def pass_over(self, message_id: int) -> bool:
        """For a message that does not matter. False if it must wait its turn, since earlier ones are still unread."""
        if self.stuck or self.waiting or self.behind:
            return False
        self.read_to = max(self.read_to, message_id)
        return True

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """One piece of work at a time, in the order of asking."""
        lock = self.lock = self.lock or asyncio.Lock()
        self.waiting += 1
        try:
            async with lock:
                yield
        finally:
            self.waiting -= 1
            if not self.waiting:
                self.lock = None


def present() -> int:
    """The id of a message that was sent just now."""
    return discord.utils.time_snowflake(discord.utils.utcnow())


class Channels(dict[int, Channel]):
    def __init__(self, bot: Bot, tasks: BackgroundTasks) -> None:
        self._bot, self._tasks = bot, tasks
        bot.game_channels = self
        bot.writer.listeners.append(self._moved)

    async def load(self) -> None:
        shards, at = self._bot.database.shards, present()
        marks = await self._bot.writer.write(lambda db: _marks(db, shards, at))
        for id_, guild_id, game_id, read_to, live, rooms in marks:
            own = _is_own(id_, rooms)
            self[id_] = Channel(id_, guild_id, game_id, read_to, read_to, bool(live), own, behind=read_to != at)

    async def seated(self, channel: Channel, user_id: int) -> bool:
        if channel.seats is None:
            record = await self._bot.loader.game_in(channel.id)
            channel.seats, channel.open_until = (_seats(record), _open_until(record)) if record else ({}, None)
        return user_id in channel.seats.values()

    async def save(self) -> None:
        """It also forgets the seats, which another process may have changed."""
        for channel in self.values():
            if channel.seats and (channel.open_until or 0) <= now():
                channel.seats = None if channel.open_until is None else {}
        await asyncio.gather(*[self._save(each) for each in self.values() if each.read_to != each.saved_to])

    async def _save(self, channel: Channel) -> None:
        read_to = channel.saved_to if channel.held else channel.read_to
        await self._bot.writer.note(_SAVE, {"channel": channel.id, "read_to": read_to})
        channel.saved_to = read_to

    def _moved(self, receipt: Receipt) -> None:
        record, seats, open_until = receipt.record, _seats(receipt.record), _open_until(receipt.record)
        dropped = self.get(receipt.command.id) if isinstance(receipt.command, DropChannel) else None
        if dropped and dropped.game_id == record.id:
            dropped.seats, dropped.live = {}, False
        for room, place in record.rooms.items():
            channel = self.get(place)
            # A closed game still takes epilogues and erasures, and its channel may be another's by then.
            if channel and channel.game_id != record.id and open_until is not None:
                continue
            if channel is None or channel.game_id != record.id:
                start = max(present(), record.id)
                channel = self.setdefault(place, Channel(place, record.guild_id, record.id, start, start))
                channel.game_id, channel.read_to = record.id, max(start, channel.read_to)
                self._tasks.start(self._add(channel))
            elif channel.read_to != channel.saved_to and len(channel.seats or record.seats) != len(record.seats):
                # After a crash, what a newcomer wrote before they sat down must not be read again as a player's.
                self._tasks.start(self._save(channel))
            channel.seats, channel.live, channel.open_until = seats, record.due_at is not None, open_until
            channel.own = room < FIRST_ADDED_ROOM
            channel.behind, channel.stuck = channel.behind or channel.stuck, False

    async def _add(self, channel: Channel) -> None:
        await self._bot.writer.write(lambda db: _mark(db, channel.read_to, schema.channel.c.id == channel.id))


def _is_own(place: int, rooms: str) -> bool:
    with suppress(ValueError, TypeError):
        return any(id_ == place and room < FIRST_ADDED_ROOM for room, id_ in from_json(rooms))
    return True


def _seats(record: Record) -> Mapping[int, int]:
    until = _open_until(record)
    return record.seats if until is None or now() < until else {}


def _open_until(record: Record) -> int | None:
    # A game with a deadline is not closed, which spares most moves a look at their state.
    closed = record.due_at is None and record.state.table.phase == "closed"
    return record.state.table.epilogues_until if closed else None


def _mark(connection: Connection, read_to: int, which: ColumnElement[bool]) -> None:
    """Adds the marks that these channels of games lack."""
    used, mark = schema.channel.c, read_mark.c
    unmarked = ~exists().where(mark.game_id == used.game_id, mark.channel_id == used.id)
    rows = select(used.game_id, used.id, literal(read_to, BigInteger)).join(game).where(unmarked, which)
    connection.execute(insert(read_mark).from_select(list(mark), rows))


def _marks(connection: Connection, shards: Shards, at: int) -> Sequence[tuple[int, int, int, int, bool, str]]:
    """With the game that has each channel last."""
    mark, ours = read_mark.c, shards.owning(game.c.guild_id)
    _mark(connection, at, ours)
    unread = mark.read_to == 0, mark.game_id.in_(select(game.c.id).where(ours))
    connection.execute(update(read_mark).where(*unread).values(read_to=at))
    query = select(mark.channel_id, game.c.guild_id, game.c.id, mark.read_to, game.c.due_at.is_not(None), game.c.rooms)
    has_it = exists().where(schema.channel.c.id == mark.channel_id, schema.channel.c.game_id == game.c.id)
    return connection.execute(query.join(game).where(ours).order_by(has_it, game.c.id)).all()
