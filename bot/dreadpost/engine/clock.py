"""Sleeps until the next deadline in the database, then makes an ordinary move."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, update
from sqlalchemy.exc import OperationalError

from dreadpost.engine.batches import BackgroundTasks
from dreadpost.engine.moves import Move, Receipt
from dreadpost.engine.writer import Writer
from dreadpost.store import games, memos
from dreadpost.store.database import Database
from dreadpost.store.games import dumps
from dreadpost.store.schema import game
from dreadpost_rules.model import HOUR, MINUTE, Instant
from dreadpost_rules.table.clock import Tick

log = logging.getLogger(__name__)

# The safety poll, which is also the heartbeat from which an outage is known.
POLL = 30 * MINUTE
RETRY = 30
# Few enough that a player's move never waits long behind them.
TICKS_AT_ONCE = 20

_PUT_OFF = update(game).where(game.c.id == bindparam("game"))


class Clock:
    def __init__(self, database: Database, writer: Writer, now: Callable[[], Instant]) -> None:
        self._database, self._writer, self._now = database, writer, now
        # Other slow work that rides on the safety poll.
        self.polls: list[Callable[[], Awaitable[None]]] = []
        self._running = self._ticking = False
        self._timer: asyncio.TimerHandle | None = None
        self._wakes_at: Instant | None = None
        self._next_poll = 0
        self._outage: tuple[Instant, Instant] | None = None
        self._tasks = BackgroundTasks()
        writer.listeners.append(self._moved)

    def start(self) -> None:
        self._running, self._next_poll = True, 0
        self._wake()

    def stop(self) -> None:
        """While players cannot reach the bot, no deadline may pass."""
        self._running = False
        self._set(None)

    async def finish(self) -> None:
        self.stop()
        await self._tasks.finish()

    def _moved(self, receipt: Receipt) -> None:
        self.expect(receipt.record.due_at)

    def expect(self, due: Instant | None) -> None:
        if self._running and due is not None and (self._wakes_at is None or due < self._wakes_at):
            self._set(due)

    def _set(self, due: Instant | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._wakes_at = due
        self._timer = None if due is None else asyncio.get_running_loop().call_later(due - self._now(), self._wake)

    def _wake(self) -> None:
        self._set(None)
        if not self._ticking:
            self._ticking = True
            self._tasks.start(self._tick())

    async def _tick(self) -> None:
        shards = self._database.shards
        try:
            if self._now() >= self._next_poll:
                self._outage = await self._writer.write(self._beat)
                self._next_poll = self._now() + POLL
                for poll in self.polls:
                    await self._poll(poll)
            while self._running and (due := await self._database.read(games.due, shards, self._now(), TICKS_AT_ONCE)):
                await asyncio.gather(*map(self._tick_game, due))
            soonest = await self._database.read(games.next_due, shards)
            again = min(self._next_poll, soonest or self._next_poll)
        except Exception:
            log.exception("The clock will try again")
            again = self._now() + RETRY
        finally:
            self._ticking = False
        self.expect(again)

    async def _poll(self, poll: Callable[[], Awaitable[None]]) -> None:
        try:
            await poll()
        except Exception:
            log.exception("Routine work will be tried again")
            self._next_poll = min(self._next_poll, self._now() + RETRY)

    async def _tick_game(self, game_id: int) -> None:
        now = self._now()
        try:
            due = (await self._writer.play(Move(game_id, Tick(outage=self._outage)))).record.due_at
            if due is not None and due <= now:
                raise RuntimeError("a tick left its game due")
        except OperationalError:
            # The database's trouble, not this game's.
            raise
        except Exception:
            # Its deadline is then late, so its players are given time once it works again.
            log.exception("Game %s cannot go on, and is put off for an hour", game_id)
            await self._writer.note(_PUT_OFF, {"game": game_id, "due_at": now + HOUR})

    def _beat(self, connection: Connection) -> tuple[Instant, Instant] | None:
        """Notes that the bot is up, and returns its last outage."""
        now, name = self._now(), f"heartbeat{self._database.shards.suffix}"
        last, outage = from_json(memos.recall(connection, name) or dumps([now, None]))
        if now - last > POLL * 3 // 2:
            outage = last, now
        memos.remember(connection, name, dumps([now, outage]))
        return (outage[0], outage[1]) if outage else None
