"""Decides when each game gets a round of delivery: how many at once, which first, and when to try again."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from dreadpost.delivery.discord_transport import DiscordTransport
from dreadpost.delivery.ordering import PostOrder, Unsent
from dreadpost.delivery.rounds import Delivery
from dreadpost.delivery.transport import back_off, log_level
from dreadpost.engine.batches import BackgroundTasks
from dreadpost.engine.loader import GameLoader
from dreadpost.engine.moves import Receipt, Submission
from dreadpost.engine.writer import Writer
from dreadpost.store import outbox
from dreadpost.store.database import Database
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.model import Instant
from dreadpost_rules.table.pauses import LoseRoom, RegainRoom

log = logging.getLogger(__name__)

# How many games are served at once. One slow channel holds up only its own.
ROUNDS = 16
# The longest that a round stands aside for replies, which Discord drops after three seconds.
LONGEST_YIELD = 1.5
# The longest that a reply waits for earlier posts, before it leaves its own to the sender.
LONGEST_WAIT = 1.2


class OutboxSender:
    def __init__(
        self,
        database: Database,
        loader: GameLoader,
        writer: Writer,
        transport: DiscordTransport,
        now: Callable[[], Instant],
    ) -> None:
        self._database, self._loader, self._writer, self._now = database, loader, writer, now
        self._order = PostOrder()
        self._delivery = Delivery(
            database=database,
            loader=loader,
            writer=writer,
            transport=transport,
            order=self._order,
            now=now,
            wake=self.wake,
        )
        # The rounds that are standing aside for replies.
        self._yielding: dict[int, asyncio.Timeout] = {}
        self._wanted: OrderedDict[int, None] = OrderedDict()
        self._serving: set[int] = set()
        # Games as their last move left them, for as long as only their boards are owed. Their rounds read nothing.
        self._current: dict[int, Record] = {}
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._failures: dict[int, int] = {}
        self._replies = 0
        self._no_replies = asyncio.Event()
        self._no_replies.set()
        self._stopping = False
        # False while another process could be taking our shards over.
        self.leased = True
        self._tasks = BackgroundTasks()
        writer.listeners.append(self._moved)

    async def load(self) -> None:
        """Takes over what an earlier run left undone. Call it before the first reply."""
        self._delivery.began = self._now()
        await self._writer.write(partial(outbox.release_claims, shards=self._database.shards))
        await self._find_work()

    async def sweep(self) -> None:
        for game_id in await self._find_work():
            self.wake(game_id)

    async def _find_work(self) -> list[int]:
        """No new post may overtake what an earlier run, or another process, left unsent."""
        behind = await self._database.read(outbox.games_with_work, self._database.shards)
        for game_id in behind:
            self._order.expect(game_id, Unsent(0, None))
        return behind

    def wake(self, game_id: int, *, pressing: bool = False) -> None:
        """Asks for a round of delivery. A game in which somebody has just moved goes ahead of any backlog."""
        self._current.pop(game_id, None)
        self._want(game_id, pressing=pressing)

    def _want(self, game_id: int, *, pressing: bool) -> None:
        self._wanted[game_id] = None
        if pressing:
            self._wanted.move_to_end(game_id, last=False)
        self._dispatch()

    async def turn(self, item: OutboxItem) -> bool:
        """Waits for the earlier posts of its room. False if they are too slow, and a reply must not carry it."""
        if not (ahead := self._order.ahead_of(item)):
            return True
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                while ahead:
                    gone = ahead[0].gone = ahead[0].gone or asyncio.Event()
                    if not ahead[0].claimed:
                        self._hurry(item.game_id)
                    await gone.wait()
                    ahead = self._order.ahead_of(item)
        except TimeoutError:
            return False
        return True

    async def deliver(self, item: OutboxItem, record: Record) -> None:
        """Sends an item that a move has claimed and no interaction can carry, without waiting for a round."""
        try:
            if self.leased and self._database.shards.owns(record.guild_id) and await self.turn(item):
                await self._delivery.deliver_now(item, record)
        finally:
            self.release(item, record)

    async def thread_changed(self, thread_id: int, *, locked: bool) -> None:
        """Stops a game's clock as soon as its thread is locked, and not only at its next post."""
        record = await self._loader.game_in(thread_id)
        if not (record and record.loads) or (room := record.room_at(thread_id)) is None:
            return
        table = record.state.table
        if locked and table.phase == "playing" and room not in table.lost_rooms:
            await self._writer.play(Submission(record.id, LoseRoom(room=room, locked=True)))
        elif room in table.lost_rooms and not locked:
            await self._writer.play(Submission(record.id, RegainRoom(room=room)))

    def release(self, item: OutboxItem, record: Record) -> None:
        """Takes over whatever a reply has left unsent of the item that it claimed."""
        item.not_before = 0
        released = partial(self._released, record.id, item.move, sent=item.status == "sent")
        # Not a task, which would keep each game of a burst in memory until the last was written.
        self._delivery.save(item, record).add_done_callback(released)

    def _released(self, game_id: int, move: int, saved: asyncio.Future[None], *, sent: bool) -> None:
        if error := not saved.cancelled() and saved.exception():
            log.log(log_level(error), "Game %s: a reply could not be marked as sent", game_id, exc_info=error)
        current = self._current.get(game_id)
        if current and (error or not sent or current.moves != move):
            del self._current[game_id]
        self._want(game_id, pressing=True)
        if self._order.is_awaited(game_id):
            self._hurry(game_id)

    @contextmanager
    def prioritise_replies(self) -> Iterator[None]:
        self._replies += 1
        self._no_replies.clear()
        try:
            yield
        finally:
            self._replies -= 1
            if not self._replies:
                self._no_replies.set()

    async def finish(self, patience: float) -> None:
        await self._tasks.finish(patience)
        self._stopping = True
        for timer in self._retries.values():
            timer.cancel()

    def _moved(self, receipt: Receipt) -> None:
        if self._database.shards.owns(receipt.record.guild_id):
            for item in receipt.items:
                if item.to.scope == "room":
                    self._order.expect(item.game_id, Unsent(item.move, item.to.number, item is receipt.claimed))
        game_id = receipt.record.id
        self._current.pop(game_id, None)
        if receipt.only_board and game_id not in self._wanted and game_id not in self._serving:
            self._current[game_id] = receipt.record
        if receipt.claimed is None:
            self._want(game_id, pressing=receipt.by_hand)

    def _hurry(self, game_id: int) -> None:
        """A round must not stand aside for the very reply that is waiting for it."""
        if (yielding := self._yielding.get(game_id)) and not yielding.expired():
            yielding.reschedule(0)
        if game_id in self._wanted or game_id not in self._serving:
            self.wake(game_id, pressing=True)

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
            if self._replies and not self._order.is_awaited(game_id):
                with suppress(TimeoutError):
                    async with asyncio.timeout(LONGEST_YIELD) as self._yielding[game_id]:
                        await self._no_replies.wait()
                del self._yielding[game_id]
            again = await self._delivery.round(game_id, self._current.pop(game_id, None))
            self._failures.pop(game_id, None)
        except asyncio.CancelledError:
            self._stopping = True
            raise
        except Exception as error:
            self._failures[game_id] = self._failures.get(game_id, 0) + 1
            again = self._now() + back_off(self._failures[game_id], error)
            log.log(log_level(error), "Game %s: the sender will come back", game_id, exc_info=error)
        finally:
            self._serving.discard(game_id)
        if again is not None and not self._stopping:
            delay = max(1, again - self._now())
            self._retries[game_id] = asyncio.get_running_loop().call_later(delay, self.wake, game_id)
        self._dispatch()
