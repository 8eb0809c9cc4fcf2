"""One round of one game: sends its outbox, in order for each address, and brings its board up to date."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy.exc import OperationalError

from bot.store import games, outbox, postgres, removal
from bot.store.database import Database
from bot.store.games import Damaged, Record
from bot.store.outbox import Parcel
from bot.table import nudges
from bot.table.carrier import Carrier, Undeliverable, Unreachable
from bot.table.finder import Finder
from bot.table.moves import Move
from bot.table.referee import Referee
from rules.audience import EVERYONE, Audience
from rules.model import Instant
from rules.table.pauses import LoseRoom, Stall

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 6, 900


class Delivery:
    def __init__(
        self,
        database: Database,
        finder: Finder,
        referee: Referee,
        carrier: Carrier,
        now: Callable[[], Instant],
        wake: Callable[[int], None],
    ) -> None:
        """`wake` asks for another round of a game."""
        self._database, self._finder, self._referee, self._carrier = database, finder, referee, carrier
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
            await self._note(game_id, partial(self._referee.note, games.SAVE_BOARD, row))
        return min(held.values(), default=None)

    async def _remove(self, record: Record) -> None:
        # A board left pinned is no reason to keep what the table has deleted.
        with suppress(Exception):
            await self._carrier.tend(record)
        await self._referee.note(removal.REMOVE_ONCE_TOLD, {"game": record.id})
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
            parcel.not_before = self._now() + back_off(parcel.attempts)
            log.warning("Game %s: a message will be sent again", record.id, exc_info=error)
        await self.save(parcel, record)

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

    def _note(self, game_id: int, write: Callable[[], Awaitable[None]]) -> asyncio.Future[None]:
        def keep_if_failed(written: asyncio.Future[None]) -> None:
            if not written.cancelled() and isinstance(written.exception(), OperationalError):
                self._unsaved.setdefault(game_id, []).append(write)

        (writing := asyncio.ensure_future(write())).add_done_callback(keep_if_failed)
        return writing

    def save(self, parcel: Parcel, record: Record) -> asyncio.Future[None]:
        if later := nudges.follow(parcel, record, self._now()):
            self._wake(record.id)
            return self._note(record.id, partial(self._referee.write, lambda db: nudges.save(db, parcel, later)))
        return self._note(record.id, partial(self._referee.note, outbox.SAVE, parcel.changes()))


def back_off(attempts: int) -> int:
    return min(LONGEST_RETRY, FIRST_RETRY << min(attempts - 1, 10))


def _nonce(parcel: Parcel, part: int, seed: bytes) -> str:
    """The same on every try, so Discord drops a repeat. Clients can read it, so a key hides the move's number."""
    message = f"{parcel.game_id}|{parcel.move}|{parcel.to}|{part}".encode()
    return hashlib.blake2b(message, key=seed, digest_size=12).hexdigest()
