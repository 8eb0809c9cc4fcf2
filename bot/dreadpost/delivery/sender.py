"""Decides when each game gets a round of delivery: how many at once, which first, and when to try again."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from dreadpost.delivery.rounds import Delivery, back_off
from dreadpost.delivery.transport import Transport
from dreadpost.engine.batches import BackgroundTasks
from dreadpost.engine.loader import GameLoader
from dreadpost.engine.moves import Receipt
from dreadpost.engine.writer import Writer
from dreadpost.store import outbox
from dreadpost.store.database import Database
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.model import Instant

log = logging.getLogger(__name__)

# How many games are served at once. One slow channel holds up only its own.
ROUNDS = 16
# The longest that a round stands aside for replies, which Discord drops after three seconds.
COURTESY = 1.5


class OutboxSender:
    def __init__(
        self, database: Database, loader: GameLoader, writer: Writer, transport: Transport, now: Callable[[], Instant]
    ) -> None:
        self._database, self._now = database, now
        self._delivery = Delivery(database, loader, writer, transport, now, self.wake)
        self._wanted: OrderedDict[int, None] = OrderedDict()
        self._serving: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._setbacks: dict[int, int] = {}
        self._replies = 0
        self._lull = asyncio.Event()
        self._lull.set()
        self._stopping = False
        # False while another process could be taking our shards over.
        self.leased = True
        self._tasks = BackgroundTasks()
        writer.listeners.append(self._moved)

    async def sweep(self) -> None:
        """Takes up whatever an earlier run, or another process, left undone."""
        for game_id in await self._database.read(outbox.games_with_work, self._database.shards):
            self.wake(game_id)

    def wake(self, game_id: int, *, pressing: bool = False) -> None:
        """A game in which somebody has just moved goes ahead of any backlog, since they are watching."""
        self._wanted[game_id] = None
        if pressing:
            self._wanted.move_to_end(game_id, last=False)
        self._dispatch()

    def release(self, item: OutboxItem, record: Record) -> None:
        """A reply has done what it could with the item that it claimed. The rest is ours."""
        item.not_before = 0
        # Not a task, which would keep each game of a burst in memory until the last was written.
        self._delivery.save(item, record).add_done_callback(partial(self._released, record.id))

    def _released(self, game_id: int, saved: asyncio.Future[None]) -> None:
        if not saved.cancelled() and (error := saved.exception()):
            log.warning("Game %s: a reply could not be marked as sent", game_id, exc_info=error)
        self.wake(game_id, pressing=True)

    @contextmanager
    def standing_aside(self) -> Iterator[None]:
        self._replies += 1
        self._lull.clear()
        try:
            yield
        finally:
            self._replies -= 1
            if not self._replies:
                self._lull.set()

    async def finish(self, patience: float) -> None:
        await self._tasks.finish(patience)
        self._stopping = True
        for timer in self._retries.values():
            timer.cancel()

    def _moved(self, receipt: Receipt) -> None:
        if receipt.claimed is None:
            self.wake(receipt.record.id, pressing=receipt.by_hand)

    def _dispatch(self) -> None:
        while len(self._serving) < ROUNDS and self.leased and not self._stopping:
            game_id = next((wanted for wanted in self._wanted if wanted not in self._serving), None)
            if game_id is None:
                return
            del self._wanted[game_id]
            self._serving.add(game_id)
            self._tasks.start(self._serve(game_id))

    async def _serve(self, game_id: int) -> None:
        if timer := self._retries.pop(game_id, None):
            timer.cancel()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(COURTESY):
                    await self._lull.wait()
            again = await self._delivery.round(game_id)
            self._setbacks.pop(game_id, None)
        except asyncio.CancelledError:
            self._stopping = True
            raise
        except Exception as error:
            self._setbacks[game_id] = self._setbacks.get(game_id, 0) + 1
            again = self._now() + back_off(self._setbacks[game_id])
            log.warning("Game %s: the sender will come back", game_id, exc_info=error)
        finally:
            self._serving.discard(game_id)
        if again is not None and not self._stopping:
            delay = max(1, again - self._now())
            self._retries[game_id] = asyncio.get_running_loop().call_later(delay, self.wake, game_id)
        self._dispatch()
