"""Allows one process to a SQLite file, and one to each shard of a PostgreSQL database."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import Connection, NullPool
from sqlalchemy.util import greenlet_spawn

from dreadpost.client import Bot
from dreadpost.store import database, files, postgres, urls

log = logging.getLogger(__name__)

# Well inside the minute after which the server gives a silent process's shards away.
HEARTBEAT = 10
RETRY, RETRY_FOR = 1, 90


@contextmanager
def exclusive_lock(file: Path, advice: str) -> Iterator[None]:
    """Locks a SQLite database with the system's own lock, which ends with the process however that ends."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(f"{file}.lock", mode=files.OWNER_ONLY)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise urls.Unusable(f"Another Dreadpost is already running on {file}. {advice}") from None
    try:
        yield
    finally:
        lock.release()


class Lease:
    """A connection to PostgreSQL that holds this process's shards, and hears of others' moves in its games."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._engine = database.open_engine(bot.database.url, poolclass=NullPool)
        self._connection: Connection | None = None
        self._driver: Any = None
        self._cut = asyncio.Event()

    async def take(self) -> None:
        shards = self._bot.database.shards
        self._connection = await greenlet_spawn(self._engine.connect)
        if not await greenlet_spawn(postgres.claim, self._connection, shards):
            raise urls.Unusable(
                "Another Dreadpost is already running on this database with one of these shards, or with another "
                "SHARD_COUNT. Give each process the same SHARD_COUNT and its own SHARD_IDS."
            )
        await greenlet_spawn(self._connection.commit)
        self._driver, self._cut = self._connection.connection.driver_connection, asyncio.Event()
        self._driver.add_termination_listener(lambda _, cut=self._cut: cut.set())
        await self._driver.add_listener(postgres.CHANNEL, self._nudged)

    async def keep(self) -> None:
        """Runs for ever, unless another process takes the shards while the server is out of reach."""
        bot = self._bot
        while True:
            with suppress(Exception):
                await self._watch()
            log.warning("PostgreSQL is out of reach. Deadlines and posts wait for it")
            bot.sender.leased = False
            bot.clock.stop()
            await self._retake()
            log.info("PostgreSQL is back")
            bot.sender.leased = True
            # The pools' connections died too, and each would cost a player a move.
            await bot.database.close()
            bot.look_again()

    async def end(self) -> None:
        if self._connection:
            if self._driver:
                self._driver.terminate()
            await greenlet_spawn(self._connection.invalidate)
            await greenlet_spawn(self._connection.close)
        self._connection = self._driver = None

    async def _watch(self) -> None:
        """Raises once the connection is lost."""
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._cut.wait(), HEARTBEAT)
            await self._driver.execute("SELECT 1", timeout=HEARTBEAT)

    async def _retake(self) -> None:
        refusals = 0
        while True:
            try:
                await self.end()
                return await self.take()
            except urls.Unusable:
                # After a network fault, the one in the way may be our own old connection.
                if (refusals := refusals + 1) * RETRY > RETRY_FOR:
                    raise
            except Exception as error:
                log.debug("PostgreSQL is still out of reach: %s", type(error).__name__)
            await asyncio.sleep(RETRY)

    def _nudged(self, _connection: object, _pid: int, _channel: str, payload: str) -> None:
        game_id, guild_id, due_at = map(int, payload.split())
        if self._bot.database.shards.owns(guild_id):
            self._bot.sender.wake(game_id)
            self._bot.clock.expect(due_at or None)
