"""Sleeps until the next deadline in the database, then makes an ordinary move."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from pydantic_core import from_json
from sqlalchemy import bindparam, update
from sqlalchemy.exc import OperationalError

from dreadpost.engine.batches import BackgroundTasks
from dreadpost.engine.moves import Receipt, Submission
from dreadpost.engine.writer import Writer
from dreadpost.store import games, memos
from dreadpost.store.database import Database
from dreadpost.store.games import dumps
from dreadpost.store.schema import game
from dreadpost_rules.model import HOUR, MINUTE, Instant
from dreadpost_rules.table.clock import FURTHEST, Outage, Tick

log = logging.getLogger(__name__)

# The safety poll, which is also the heartbeat from which an outage is known.
POLL = 30 * MINUTE
RETRY = 30
# A shorter outage is none: Discord drops every connection for a moment now and then.
BLIP = MINUTE
OUTAGES_KEPT = 20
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
        self._outages: list[Outage] = []
        # Since when nobody could play, until that is written down.
        self._down_since: Instant | None = None
        self._last_beat: Instant | None = None
        self._memo = f"heartbeat{database.shards.suffix}"
        self._tasks = BackgroundTasks()
        writer.listeners.append(self._moved)

    def start(self) -> None:
        self._running, self._next_poll = True, 0
        self._wake()

    def stop(self) -> None:
        """Holds every deadline, for as long as players cannot reach the bot."""
        if self._running:
            self._down_since = self._down_since or self._now()
        self._running = False
        self._set(None)

    async def finish(self) -> None:
        running = self._running
        self.stop()
        await self._tasks.finish()
        if running and self._last_beat:
            # Without this, the next start takes the outage to have begun at the last heartbeat.
            with suppress(OperationalError):
                await self._remember(self._down_since or self._now(), self._outages)

    async def extend_deadlines(self, game_id: int, since: Instant) -> None:
        """Gives one game back the time of its own outage, just ended, merged with any of the bot's that overlap it."""
        if self._now() - since >= BLIP:
            since = min([since, *(went for went, back in self._outages if back >= since)])
            earlier = [(went, back) for went, back in self._outages if back < since]
            await self._tick_game(game_id, [*earlier, (since, self._now())])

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
            while self._running:
                if self._now() >= self._next_poll:
                    await self._beat()
                    for poll in self.polls:
                        await self._poll(poll)
                due = await self._database.read(games.due, shards, self._now(), TICKS_AT_ONCE)
                if self._running and self._down_since is None:
                    if not due:
                        break
                    await asyncio.gather(*(self._tick_game(game_id, self._outages) for game_id in due))
            soonest = await self._database.read(games.next_due, shards)
            again = min(self._next_poll, soonest or self._next_poll)
        except Exception as error:
            log.exception("The clock will try again")
            if isinstance(error, OperationalError):
                # A database that the clock cannot use takes no moves either.
                self._down_since, self._next_poll = self._down_since or self._now(), 0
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

    async def _tick_game(self, game_id: int, outages: list[Outage]) -> None:
        now, tick = self._now(), Tick(outage=outages[-1], earlier=tuple(outages[:-1])) if outages else Tick()
        try:
            due = (await self._writer.play(Submission(game_id, tick))).record.due_at
            if due is not None and due <= now:
                raise RuntimeError("a tick left its game due")
        except OperationalError:
            # The database's trouble, not this game's.
            raise
        except Exception:
            # Its deadline is then late, so its players are given time once it works again.
            log.exception("Game %s cannot go on, and is put off for an hour", game_id)
            await self._writer.note(_PUT_OFF, {"game": game_id, "due_at": now + HOUR, "board_dirty": True})

    async def _beat(self) -> None:
        """Notes that the bot is up, and any outage that has just ended."""
        now, outages, went = self._now(), self._outages, self._down_since
        if self._last_beat is None:
            stored = await self._database.read(memos.recall, self._memo)
            went, *outages = from_json(stored or dumps([now]))
        elif now - self._last_beat > POLL * 3 // 2:
            # The machine may have been suspended.
            went = went or self._last_beat
        if went and now - went >= BLIP:
            outages = [*outages, (went, now)]
        outages = [(went, back) for went, back in filter(None, outages) if now - back < FURTHEST][-OUTAGES_KEPT:]
        await self._remember(now, outages)
        self._outages, self._last_beat = outages, now
        self._down_since, self._next_poll = None if self._running else self._now(), now + POLL

    def _remember(self, up_until: Instant, outages: list[Outage]) -> Awaitable[None]:
        return self._writer.write(partial(memos.remember, name=self._memo, value=dumps([up_until, *outages])))
