"""One round of one game: sends its outbox, in order for each address, and brings its board up to date."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy.exc import OperationalError

from dreadpost.delivery import nudges
from dreadpost.delivery.transport import Transport, Undeliverable, Unreachable
from dreadpost.engine.loader import GameLoader
from dreadpost.engine.moves import Move
from dreadpost.engine.writer import Writer
from dreadpost.store import games, outbox, postgres, removal
from dreadpost.store.database import Database
from dreadpost.store.games import Damaged, Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.audience import EVERYONE, Audience
from dreadpost_rules.model import Instant
from dreadpost_rules.table.pauses import LoseRoom, Stall

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 6, 900


class Delivery:
    def __init__(
        self,
        database: Database,
        loader: GameLoader,
        writer: Writer,
        transport: Transport,
        now: Callable[[], Instant],
        wake: Callable[[int], None],
    ) -> None:
        """`wake` asks for another round of a game."""
        self._database, self._loader, self._writer, self._transport = database, loader, writer, transport
        self._now, self._wake = now, wake
        # What has been sent but not yet noted, because the database took no writes.
        self._unsaved: dict[int, list[Callable[[], Awaitable[object]]]] = {}

    async def round(self, game_id: int) -> Instant | None:
        """Returns when to come back, if anything is still waiting."""
        # Nothing more is sent until this is noted, or a full disk would have one post repeated at every try.
        while unsaved := self._unsaved.get(game_id):
            await unsaved[0]()
            del unsaved[0]
        self._unsaved.pop(game_id, None)
        record = await self._loader.game(game_id)
        if record is None:
            return None
        # A later move's item may be for a room or seat that this record lacks. That move wakes us again.
        items = [item for item in await self._database.read(outbox.waiting, game_id) if item.move <= record.moves]
        if not self._database.shards.hold(record.guild_id):
            # Every DM comes to the first shard. Only the game's own process posts, so that no two send one item.
            await self._writer.note(*postgres.nudge(record))
            return None
        held: dict[Audience, Instant] = {}
        lost: set[Audience] = set()
        # Rooms first, so that how long the public waits says nothing of what was sent in secret.
        for item in sorted(items, key=lambda item: item.to.secret):
            if item.to in held:
                continue
            if item.not_before <= self._now():
                await self._deliver(item, record, lost)
            if item.status == "waiting":
                held[item.to] = item.not_before
        for room in lost:
            await self._writer.play(Move(game_id, LoseRoom(room=room.number)))
        # The board goes under the posts, so it waits for them.
        if record.board_dirty and EVERYONE not in held and record.state.table.deleted:
            await self._remove(record)
        elif record.board_dirty and EVERYONE not in held:
            notes = record.board
            with suppress(Undeliverable):
                notes = await self._transport.tend(record)
            row = {"game": game_id, "notes": notes, "seen": record.moves}
            await self._note(game_id, partial(self._writer.note, games.SAVE_BOARD, row))
        return min(held.values(), default=None)

    async def _remove(self, record: Record) -> None:
        # A board left pinned is no reason to keep what the table has deleted.
        with suppress(Exception):
            await self._transport.tend(record)
        await self._writer.note(removal.REMOVE_ONCE_TOLD, {"game": record.id})
        await self._database.scrub()

    async def _deliver(self, item: OutboxItem, record: Record, lost: set[Audience]) -> None:
        try:
            if item.to in lost:
                raise Unreachable
            messages = await self._render(item, record)
            if messages and item.in_doubt and (reply := await self._transport.find_reply(item, record)):
                item.messages.append(reply)
            for part in range(len(item.messages), len(messages)):
                item.messages.append(
                    await self._transport.send(messages[part], item.to, record, _nonce(item, part, record.seed))
                )
            item.status = "sent"
        except Undeliverable as error:
            log.info("Game %s: Discord refused a message for good (%s)", record.id, error)
            item.status = "refused"
            if isinstance(error, Unreachable) and not item.to.secret:
                item.status = "stranded"
                lost.add(item.to)
        except Exception as error:
            item.attempts += 1
            item.not_before = self._now() + back_off(item.attempts)
            log.warning("Game %s: a message will be sent again", record.id, exc_info=error)
        await self.save(item, record)

    async def _render(self, item: OutboxItem, record: Record) -> Sequence[Any]:
        if not record.loads:
            raise Damaged(record.id)
        try:
            if item.illegible:
                raise Damaged(record.id)
            return self._transport.render(item, record)
        except Exception:
            log.exception("Game %s: move %s cannot be told", record.id, item.move)
        # A pause is public, and would give a secret away.
        if not item.to.secret:
            await self._writer.play(Move(record.id, Stall()))
        return [self._transport.apology(record)]

    def _note(self, game_id: int, write: Callable[[], Awaitable[None]]) -> asyncio.Future[None]:
        def keep_if_failed(written: asyncio.Future[None]) -> None:
            if not written.cancelled() and isinstance(written.exception(), OperationalError):
                self._unsaved.setdefault(game_id, []).append(write)

        (writing := asyncio.ensure_future(write())).add_done_callback(keep_if_failed)
        return writing

    def save(self, item: OutboxItem, record: Record) -> asyncio.Future[None]:
        if later := nudges.follow(item, record, self._now()):
            self._wake(record.id)
            return self._note(record.id, partial(self._writer.write, lambda db: nudges.save(db, item, later)))
        return self._note(record.id, partial(self._writer.note, outbox.SAVE, item.changes()))


def back_off(attempts: int) -> int:
    return min(LONGEST_RETRY, FIRST_RETRY << min(attempts - 1, 10))


def _nonce(item: OutboxItem, part: int, seed: bytes) -> str:
    """The same on every try, so Discord drops a repeat. Clients can read it, so a key hides the move's number."""
    message = f"{item.game_id}|{item.move}|{item.to}|{part}".encode()
    return hashlib.blake2b(message, key=seed, digest_size=12).hexdigest()
