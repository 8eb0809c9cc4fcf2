"""A stand-in Discord with a database of its own, and games put into that database before the bot starts."""

import asyncio
import json
import os
import statistics
import time
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import delete, insert, select, text, update

from dreadpost.delivery import nudges
from dreadpost.engine.moves import Opening, Submission
from dreadpost.engine.writer import Writer
from dreadpost.games.registry import load_games
from dreadpost.plugin.interface import Setup
from dreadpost.store import schema
from dreadpost.store.database import Database
from dreadpost.store.migrate import migrate
from dreadpost_rules.table.pace import Pace
from tests.wire import Wire
from tests.wire.ids import snowflake
from tests.wire.messages import Message
from tests.wire.sizes import V2

# `make bench-postgres` starts a throwaway server and names it in these. Each run empties its database.
_SERVER = "postgresql+asyncpg://{PGUSER}:{PGPASSWORD}@127.0.0.1:{PGPORT}/postgres"
POSTGRES = _SERVER.format_map(os.environ) if os.environ.get("BENCH_POSTGRES") else None
PLUGINS = load_games()
BOOKS = {name: plugin.rules for name, plugin in PLUGINS.items()}
# Long enough for the bot to finish what follows a move, so that the next is timed alone.
BREATH = 0.06
GAME_KEYS = {schema.game: schema.game.c.id} | {
    stored: stored.c.game_id for stored in schema.metadata.sorted_tables if "game_id" in stored.c
}


class Table:
    def __init__(self, guild, players):
        self.id, self.channel, self.host = snowflake(), guild.channel(), guild.member("Gil")
        self.players = [guild.member(f"Player {number}" if number else "Ann") for number in range(players)]

    @property
    def ids(self):
        return [self.id, *(each.id for each in (self.channel, self.channel.guild, self.host, *self.players))]

    def move(self, user, command):
        return Submission(self.id, command, user.id, snowflake(), self.channel.id, confirmed=True)

    def opening(self, kind, scenario=None, pace=None):
        move = self.move(
            self.host, PLUGINS[kind].opening(Setup(None, pace or Pace(), {"scenario": scenario} if scenario else {}))
        )
        move.opens = Opening(BOOKS[kind], self.channel.guild.id)
        return move


class Rig:
    def __init__(self, wire):
        self.wire, self.url, self.ago = wire, POSTGRES or f"sqlite+aiosqlite:///{wire.database}", 0
        self.database = Database(self.url)
        self.writer = Writer(self.database, BOOKS, lambda: int(time.time()) - self.ago)

    def tables(self, number, players):
        guilds = [self.wire.guild() for _ in range(-(-number // 10))]
        return [Table(guilds[index // 10], players) for index in range(number)]

    async def play(self, moves):
        return await asyncio.gather(*map(self.writer.play, moves))

    async def catch_up(self, tables):
        """As if every post so far had been sent, and each board were up."""
        notes = []
        for table in tables:
            board = table.channel.add(Message(table.channel, self.wire.me))
            board.flags = V2
            notes.append((table.id, json.dumps({"channel": table.channel.id, "message": board.id})))

        def write(connection):
            connection.execute(update(schema.outbox).values(status="sent"))
            connection.execute(update(schema.game).values(board_dirty=False))
            statement = text("UPDATE game SET board = :board WHERE id = :id")
            if notes:
                connection.execute(statement, [{"id": id_, "board": board} for id_, board in notes])

        await self.database.write(write)

    async def quiet(self, table):
        """Waits until all of a game's posts are out."""
        waiting = select(schema.outbox.c.move).filter_by(game_id=table.id, status="waiting")
        # A ping may be held for the end of somebody's quiet hours.
        waiting = waiting.where(schema.outbox.c.scope.not_in(nudges.SCOPES))
        work = waiting.union(select(schema.game.c.moves).filter_by(id=table.id, board_dirty=True))
        async with asyncio.timeout(30):
            while await self.database.read(lambda connection: connection.execute(work).first()):  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def size(self):
        """The bytes of the database that are in use."""
        size = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, "
        size = "SELECT pg_database_size(current_database())" if POSTGRES else size + "pragma_page_size"
        return await self.database.read(lambda connection: connection.scalar(text(size)))

    async def standing(self, table):
        """Every row of a game, once all its posts are out."""
        await self.quiet(table)
        return await self.database.read(_rows_of, table)

    async def copy(self, model, *tables):
        """Gives each table the model's game as it stands, with dice of its own."""
        rows, copies = await self.database.read(_rows_of, model), {stored: [] for stored in GAME_KEYS}
        for table in tables:
            ids = dict(zip(model.ids, table.ids, strict=True))
            for stored, made in copies.items():
                for row in rows[stored]:
                    made.append({name: ids.get(value, value) for name, value in row.items()})
                    if row.get("request"):
                        made[-1]["request"] = snowflake()
            game = copies[schema.game][-1]
            game["seed"] = os.urandom(32)
            for name in ("seats", "rooms"):
                game[name] = json.dumps([[place, ids[id_]] for place, id_ in json.loads(game[name])])
        await self.database.write(
            lambda connection: [connection.execute(insert(stored), made) for stored, made in copies.items() if made]
        )

    async def put_back(self, table, standing):
        """The bot keeps no copy of a game, so it takes this for the truth."""

        def write(connection):
            connection.execute(delete(schema.game).filter_by(id=table.id))
            for stored, rows in standing.items():
                if rows:
                    connection.execute(insert(stored), rows)

        await self.database.write(write)

    async def clone(self, table, copies):
        """Stores many more games like this one, each with its journal, in channels that nobody visits."""

        def write(connection):
            ids = [snowflake() for _ in range(min(copies - done, 2000))]
            game = connection.execute(select(schema.game).where(schema.game.c.id == table.id)).one()._asdict()
            connection.execute(insert(schema.game), [game | {"id": id_, "board_dirty": False} for id_ in ids])
            connection.execute(insert(schema.channel), [{"id": id_, "game_id": id_} for id_ in ids])
            for stored in (schema.script, schema.journal, schema.outbox, schema.member):
                rows = connection.execute(select(stored).where(stored.c.game_id == table.id)).all()[-4:]
                changes = {"journal": lambda: {"request": snowflake()}, "member": lambda: {"user_id": snowflake()}}
                fresh = changes.get(stored.name, dict)
                connection.execute(insert(stored), [r._asdict() | {"game_id": i} | fresh() for i in ids for r in rows])

        for done in range(0, copies, 2000):  # noqa: B007
            await self.database.write(write)

    async def start(self, *entry):
        await self.database.close()
        self.bot = await self.wire.start(*entry, env={"DATABASE_URL": self.url, "DAILY_BACKUPS": 0})
        return self.bot


def _rows_of(connection, table):
    return {
        stored: [row._asdict() for row in connection.execute(query.order_by(*stored.primary_key))]
        for stored, key in GAME_KEYS.items()
        for query in [select(stored).where(key == table.id)]
    }


@asynccontextmanager
async def rig(*, fresh=True, **options):
    """Without `fresh`, a second rig leaves alone the PostgreSQL database that it shares with the first."""
    async with Wire(**options) as wire:
        made, wire.gateway.message_content = Rig(wire), True
        if POSTGRES and fresh:
            for statement in ("DROP SCHEMA public CASCADE", "CREATE SCHEMA public"):
                await made.database.write(lambda connection, sql=statement: connection.execute(text(sql)))
        await migrate(made.database.url)
        try:
            yield made
        finally:
            await made.database.close()


async def timed(interaction, expecting=None):
    """Seconds until the user sees the result. `expecting` keeps a refusal from being timed in its place."""
    await asyncio.sleep(BREATH)
    answered = await interaction
    assert expecting is None or expecting in answered.text, answered
    return answered.seconds


def median(values):
    return statistics.median(values)


def p99(values):
    return sorted(values)[max(0, round(len(values) * 0.99) - 1)]


def megabytes(process, measure="VmRSS"):
    """Its resident memory, or with "VmHWM" the most that it has had. This, unlike the bot, needs Linux."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) / 1024


def cpu_seconds(process):
    """Of all its threads. Unlike the time on the clock, this changes little when the machine is busy."""
    # The clock that clock_getcpuclockid(3) gives on Linux.
    return time.clock_gettime(~process.pid << 3 | 2)


async def idle(process):
    """Waits until it has finished what it was doing in the background."""
    before = -1
    while (used := cpu_seconds(process)) - before > 0.002:
        before = used
        await asyncio.sleep(0.2)


def report(what, figure):
    print(f"     {what}: {figure}", flush=True)
