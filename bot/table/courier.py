"""Sends whatever is in the outbox, in order for each address, and keeps the boards up to date."""

import asyncio
import hashlib
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from sqlalchemy import bindparam, delete, exists, text, update
from sqlalchemy.exc import OperationalError

from bot.store import outbox, postgres, schema
from bot.store.database import Database
from bot.store.games import Damaged, Record
from bot.store.outbox import Parcel
from bot.store.schema import game
from bot.table import nudges
from bot.table.batches import Errands
from bot.table.carrier import Carrier, Undeliverable, Unreachable
from bot.table.finder import Finder
from bot.table.moves import Move, Receipt
from bot.table.referee import Referee
from rules.audience import EVERYONE, Audience
from rules.model import Instant
from rules.table.pauses import LoseRoom, Stall

log = logging.getLogger(__name__)

# How many games are served at once. One slow channel holds up only its own.
ROUNDS = 16
FIRST_RETRY, LONGEST_RETRY = 6, 900
# The longest that a round stands aside for replies, which Discord drops after three seconds.
COURTESY = 1.5

_SAVE_BOARD = (
    update(game)
    .where(game.c.id == bindparam("game"))
    .values(board=bindparam("notes"), board_dirty=game.c.moves != bindparam("seen"))
)
# Not while the news of it is still to be posted.
_UNTOLD = exists().where(schema.outbox.c.game_id == game.c.id, text("scope = 'room' AND status = 'waiting'"))
_REMOVE = delete(game).where(game.c.id == bindparam("game"), ~_UNTOLD)


class Courier:
    def __init__(
        self, database: Database, finder: Finder, referee: Referee, carrier: Carrier, now: Callable[[], Instant]
    ) -> None:
        self._database, self._finder, self._referee, self._carrier, self._now = database, finder, referee, carrier, now
        self._wanted: OrderedDict[int, None] = OrderedDict()
        self._serving: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._setbacks: dict[int, int] = {}
        # What has been sent but not yet noted, because the database took no writes.
        self._unsaved: dict[int, list[Callable[[], Awaitable[object]]]] = {}
        self._replies = 0
        self._lull = asyncio.Event()
        self._lull.set()
        self._stopping = False
        # False while another process could be taking our shards over.
        self.leased = True
        self._errands = Errands()
        referee.listeners.append(self._moved)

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

    def release(self, parcel: Parcel, record: Record) -> None:
        """A reply has done what it could with the parcel that it claimed. The rest is ours."""
        parcel.not_before = 0
        # Not a task, which would keep each game of a burst in memory until the last was written.
        asyncio.ensure_future(self._save(parcel, record)).add_done_callback(partial(self._released, record.id))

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
        await self._errands.finish(patience)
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
            self._errands.start(self._serve(game_id))

    async def _serve(self, game_id: int) -> None:
        if timer := self._retries.pop(game_id, None):
            timer.cancel()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(COURTESY):
                    await self._lull.wait()
            again = await self._round(game_id)
            self._setbacks.pop(game_id, None)
        except asyncio.CancelledError:
            self._stopping = True
            raise
        except Exception as error:
            self._setbacks[game_id] = self._setbacks.get(game_id, 0) + 1
            again = self._now() + _back_off(self._setbacks[game_id])
            log.warning("Game %s: the courier will come back", game_id, exc_info=error)
        finally:
            self._serving.discard(game_id)
        if again is not None and not self._stopping:
            delay = max(1, again - self._now())
            self._retries[game_id] = asyncio.get_running_loop().call_later(delay, self.wake, game_id)
        self._dispatch()

    async def _round(self, game_id: int) -> Instant | None:
        """Returns when to come back, if anything is still waiting."""
        # Nothing more is sent until this is noted, or a full disk would have one post repeated at every try.
        while unsaved := self._unsaved.get(game_id):
            await unsaved[0]()
            del unsaved[0]
        self._unsaved.pop(game_id, None)
        record = await self._finder.game(game_id)
        if record is None:
            return None
        # A later move's parcel may be for a room or seat that this record lacks. That move wakes us again.
        parcels = [
            parcel for parcel in await self._database.read(outbox.waiting, game_id) if parcel.move <= record.moves
        ]
        if not self._database.shards.hold(record.guild_id):
            # Every DM comes to the first shard. Only the game's own process posts, so that no two send one parcel.
            await self._referee.note(*postgres.nudge(record))
            return None
        held: dict[Audience, Instant] = {}
        lost: set[Audience] = set()
        # Rooms first, so that how long the public waits says nothing of what was sent in secret.
        for parcel in sorted(parcels, key=lambda parcel: parcel.to.secret):
            if parcel.to in held:
                continue
            if parcel.not_before <= self._now():
                await self._deliver(parcel, record, lost)
            if parcel.status == "waiting":
                held[parcel.to] = parcel.not_before
        for room in lost:
            await self._referee.play(Move(game_id, LoseRoom(room=room.number)))
        # The board goes under the posts, so it waits for them.
        if record.board_dirty and EVERYONE not in held and record.state.table.deleted:
            await self._remove(record)
        elif record.board_dirty and EVERYONE not in held:
            notes = record.board
            with suppress(Undeliverable):
                notes = await self._carrier.tend(record)
            row = {"game": game_id, "notes": notes, "seen": record.moves}
            await self._note(game_id, partial(self._referee.note, _SAVE_BOARD, row))
        return min(held.values(), default=None)

    async def _remove(self, record: Record) -> None:
        # A board left pinned is no reason to keep what the table has deleted.
        with suppress(Exception):
            await self._carrier.tend(record)
        await self._referee.note(_REMOVE, {"game": record.id})
        await self._database.scrub()

    async def _deliver(self, parcel: Parcel, record: Record, lost: set[Audience]) -> None:
        try:
            if parcel.to in lost:
                raise Unreachable
            letters = await self._letters(parcel, record)
            if letters and parcel.in_doubt and (reply := await self._carrier.find_reply(parcel, record)):
                parcel.messages.append(reply)
            for part in range(len(parcel.messages), len(letters)):
                parcel.messages.append(
                    await self._carrier.send(letters[part], parcel.to, record, _nonce(parcel, part, record.seed))
                )
            parcel.status = "sent"
        except Undeliverable as error:
            log.info("Game %s: Discord refused a message for good (%s)", record.id, error)
            parcel.status = "refused"
            if isinstance(error, Unreachable) and not parcel.to.secret:
                parcel.status = "stranded"
                lost.add(parcel.to)
        except Exception as error:
            parcel.attempts += 1
            parcel.not_before = self._now() + _back_off(parcel.attempts)
            log.warning("Game %s: a message will be sent again", record.id, exc_info=error)
        await self._save(parcel, record)

    async def _letters(self, parcel: Parcel, record: Record) -> Sequence[Any]:
        if not record.loads:
            raise Damaged(record.id)
        try:
            if parcel.illegible:
                raise Damaged(record.id)
            return self._carrier.letters(parcel, record)
        except Exception:
            log.exception("Game %s: move %s cannot be told", record.id, parcel.move)
        # A pause is public, and would give a secret away.
        if not parcel.to.secret:
            await self._referee.play(Move(record.id, Stall()))
        return [self._carrier.apology(record)]

    def _note(self, game_id: int, write: Callable[[], Awaitable[None]]) -> Awaitable[None]:
        def keep_if_failed(written: asyncio.Future[None]) -> None:
            if not written.cancelled() and isinstance(written.exception(), OperationalError):
                self._unsaved.setdefault(game_id, []).append(write)

        (writing := asyncio.ensure_future(write())).add_done_callback(keep_if_failed)
        return writing

    def _save(self, parcel: Parcel, record: Record) -> Awaitable[None]:
        if later := nudges.follow(parcel, record, self._now()):
            self.wake(record.id)
            return self._note(record.id, partial(self._referee.write, lambda db: nudges.save(db, parcel, later)))
        return self._note(record.id, partial(self._referee.note, outbox.SAVE, parcel.changes()))


def _back_off(attempts: int) -> int:
    return min(LONGEST_RETRY, FIRST_RETRY << min(attempts - 1, 10))


def _nonce(parcel: Parcel, part: int, seed: bytes) -> str:
    """The same on every try, so Discord drops a repeat. Clients can read it, so a key hides the move's number."""
    message = f"{parcel.game_id}|{parcel.move}|{parcel.to}|{part}".encode()
    return hashlib.blake2b(message, key=seed, digest_size=12).hexdigest()
