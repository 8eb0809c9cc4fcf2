"""One round of one game: sends its outbox, in order for each address, and brings its board up to date."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from dreadpost.delivery import dice_channel, notices, nudges
from dreadpost.delivery.board_updater import BoardNotes
from dreadpost.delivery.discord_transport import DiscordTransport
from dreadpost.delivery.edits import update_messages
from dreadpost.delivery.ordering import PostOrder
from dreadpost.delivery.rate_limiter import LOCKED_THREAD, TOO_MANY_THREADS
from dreadpost.delivery.transport import LONGEST_RETRY, Blocked, Undeliverable, Unreachable, back_off, log_level, nonce
from dreadpost.engine.loader import GameLoader
from dreadpost.engine.moves import Submission, contents
from dreadpost.engine.writer import Writer
from dreadpost.messages.outgoing import OutgoingMessage
from dreadpost.store import games, outbox, postgres, removal
from dreadpost.store.database import Database
from dreadpost.store.games import Damaged, Record
from dreadpost.store.outbox import BLOCKED, EDITS, OutboxItem
from dreadpost_rules.audience import EVERYONE, Audience
from dreadpost_rules.game import Writing
from dreadpost_rules.model import MAIN_ROOM, Instant
from dreadpost_rules.table.pauses import LoseRoom, Stall

log = logging.getLogger(__name__)

# After this many failures, a post may make way, and a thread that cannot be reopened counts as shut.
PATIENT_TRIES = 2
# A refused edit is tried for about a day, and after that whenever its game is resumed or moved.
EDIT_TRIES = 100
# Discord remembers a nonce for "a few minutes".
NONCE_SECONDS = 60
# No game is at this move, so a board that has seen only it stays dirty.
NO_MOVE = -1


@dataclass(kw_only=True)
class Delivery:
    database: Database
    loader: GameLoader
    writer: Writer
    transport: DiscordTransport
    order: PostOrder
    now: Callable[[], Instant]
    # Asks for another round of a game.
    wake: Callable[[int], None]
    # When this run began to send. Until then, any move's post may have been cut off half way.
    began: Instant = 0
    # What has been sent but not yet noted, because the database took no writes.
    _unsaved: dict[int, list[Callable[[], Awaitable[object]]]] = field(default_factory=dict)

    async def round(self, game_id: int, record: Record | None = None) -> Instant | None:
        """Sends a game's outbox and updates its board. Returns when to come back, if anything is still waiting.

        A `record` is the game as it stands, with nothing in its outbox.
        """
        # Nothing more is sent until this is noted, or a full disk would have one post repeated at every try.
        while unsaved := self._unsaved.get(game_id):
            await unsaved[0]()
            del unsaved[0]
        self._unsaved.pop(game_id, None)
        record = record or await self.loader.game(game_id)
        if record is None:
            self.order.check(game_id, [], math.inf)
            return None
        waiting = await self.database.read(outbox.waiting, game_id) if record.has_items else []
        # A later move's item may be for a room or seat that this record lacks. That move wakes us again.
        items = [item for item in waiting if item.move <= record.moves]
        if not self.database.shards.owns(record.guild_id):
            # Every DM comes to the first shard. Only the game's own process posts, so that no two send one item.
            await self.writer.note(*postgres.notify_owner(record))
            return None
        self.order.check(game_id, items, record.moves)
        if self.transport.is_down(record.guild_id):
            # Its return sets off a sweep.
            return None
        if not record.loads:
            return await self._report_damage(record)
        held = await self._deliver_in_order(items, record)
        # The board goes under the posts, so it waits for them.
        if record.board_dirty and EVERYONE not in held:
            if record.state.table.deleted:
                await self._remove(record)
            else:
                await self._save_board(record, await self._update_board(record), record.moves)
        return min(held.values(), default=None)

    async def _deliver_in_order(self, items: list[OutboxItem], record: Record) -> dict[Audience, Instant]:
        """Sends all that is due. Returns each address at which an item still waits, with when to try it again."""
        held: dict[Audience, Instant] = {}
        lost: dict[Audience, LoseRoom] = {}
        # Rooms first, so that how long the public waits says nothing of what was sent in secret.
        for item in sorted(items, key=lambda item: (item.to.scope not in ("room", "edit"), item.to.scope in EDITS)):
            address = item.to._replace(number=item.move) if item.to.scope in EDITS else item.to
            # An edit waits for its move's posts, since a reply may be sending the old words just now.
            if address in held or (item.to.scope in EDITS and any(_holds_up(post, item) for post in items)):
                continue
            if item.not_before <= self.now():
                await self._deliver(item, record, lost)
                await self.save(item, record)
            if item.status == "waiting":
                held[address] = item.not_before
        for loss in lost.values():
            await self.writer.play(Submission(record.id, loss))
        return held

    def save(self, item: OutboxItem, record: Record) -> asyncio.Future[None]:
        self.order.tried(item)
        if later := nudges.follow(item, record, self.now()):
            self.wake(record.id)
            return self._note(record.id, partial(self.writer.write, lambda db: nudges.save(db, item, later)))
        return self._save_row(item)

    async def deliver_now(self, item: OutboxItem, record: Record) -> None:
        """Sends an item that its move has claimed, and that nobody has tried."""
        lost: dict[Audience, LoseRoom] = {}
        item.not_before, item.at = 0, self.now()
        await self._deliver(item, record, lost)
        for loss in lost.values():
            await self.writer.play(Submission(record.id, loss))

    def _save_row(self, item: OutboxItem) -> asyncio.Future[None]:
        return self._note(item.game_id, partial(self.writer.note, outbox.SAVE, item.changes()))

    async def _deliver(self, item: OutboxItem, record: Record, lost: dict[Audience, LoseRoom]) -> None:
        try:
            if item.to in lost:
                raise Unreachable
            await (self._amend if item.to.scope in EDITS else self._send)(item, record)
        except Exception as error:
            if self.transport.is_down(record.guild_id):
                # No refusal is final then. It counts as a try, since part of the item may have gone.
                item.attempts += 1
                return
            code = getattr(error, "code", 0)
            crowded_out = code == TOO_MANY_THREADS and item.attempts > PATIENT_TRIES
            if item.to.scope in EDITS and item.attempts >= EDIT_TRIES:
                item.status = "stranded"
            elif (crowded_out or isinstance(error, Unreachable)) and not item.to.secret:
                log.info("Game %s: Discord takes no posts in one of its rooms", record.id)
                item.status = "stranded"
                lost.setdefault(item.to, LoseRoom(room=item.to.number, locked=code == LOCKED_THREAD))
            elif isinstance(error, Undeliverable) and item.to.scope not in EDITS:
                log.info("Game %s: Discord refused a message for good (%s)", record.id, error)
                item.status = "refused"
            else:
                item.attempts += 1
                item.not_before = self.now() + back_off(item.attempts, error)
                log.log(log_level(error), "Game %s: a message will be sent again", record.id, exc_info=error)

    async def _send(self, item: OutboxItem, record: Record) -> None:
        messages = await self._render(item, record)
        if messages and item.in_doubt and (reply := await self.transport.find_reply(item, record)):
            item.messages.append(reply)
        cut_off = (item.attempts or item.at <= self.began) and self.now() - item.at > NONCE_SECONDS
        if cut_off and item.to.scope in ("room", "seat") and (parts := messages[len(item.messages) :]):
            item.messages += await self.transport.find_sent(parts, item, record)
        for part in range(len(item.messages), len(messages)):
            try:
                sent = await self.transport.send(messages[part], item, record, nonce(record, item.move, item.to, part))
            except Unreachable:
                raise
            except Exception as error:
                sent = await self._send_instead(messages, part, error, item, record)
            item.messages.append(sent)
        item.status = "sent"

    async def _send_instead(
        self, messages: list[OutgoingMessage], part: int, error: Exception, item: OutboxItem, record: Record
    ) -> tuple[int, int]:
        """Something else takes the message's place, so that the room goes on, and an edit can put it right."""
        # A 500 is often the message's own fault, and most other failures are an outage. A call is too plain to be it.
        patience = PATIENT_TRIES if getattr(error, "status", 0) == 500 else 2 * PATIENT_TRIES
        failing = item.attempts >= patience and not (messages[part].is_call or isinstance(error, Undeliverable))
        refused = isinstance(error, Undeliverable) and not item.to.secret and item.to.number in record.rooms
        if not (refused or (failing and item.to.scope in ("room", "seat"))):
            raise error
        send = partial(self.transport.send, item=item, record=record, nonce=nonce(record, item.move, item.to, part))
        if isinstance(error, Blocked):
            await self._tell_writers(item, record)
            withheld = {"text": notices.WITHHELD}
            events = [e.model_copy(update=withheld) if isinstance(e, Writing) and e.text else e for e in item.events]
            wordless = await self._render(replace(item, events=events), record)
            if len(wordless) == len(messages):
                with suppress(Blocked):
                    return await send(wordless[part])
        # If this fails too, the trouble is Discord's and not the post's, which keeps its turn.
        sent = await send(notices.placeholder(messages[part]))
        if failing:
            await self._queue(record, lambda db: outbox.amend(db, record.id, item.move))
        return sent

    async def _amend(self, edit: OutboxItem, record: Record) -> None:
        """The edit's own `messages` are those that it has yet to delete."""
        for item in await self.database.read(outbox.edited_by, edit):
            if not item.messages or item.illegible:
                continue
            private = item.to.scope == "seat"
            worded = private and any(isinstance(event, Writing) and event.text for event in contents(item, record))
            if worded and not await self.transport.may_read(item, record):
                # New words are a new secret. The item counts as never delivered, so no export shows them either.
                item.status = "refused"
                await self._save_row(item)
                continue
            try:
                kept, surplus = await update_messages(
                    self.transport, item, record, await self._render(item, record), edit.to.number
                )
            except Blocked:
                await self._tell_writers(item, record)
                continue
            if kept != item.messages:
                # Noted first, or their deletion would pass for somebody's deleting the post.
                item.messages, edit.messages = kept, edit.messages + surplus
                await asyncio.gather(*(self._save_row(each) for each in (item, edit)))
        while edit.messages:
            await self.transport.delete(*edit.messages[0])
            del edit.messages[0]
        edit.status = "sent"

    async def _tell_writers(self, item: OutboxItem, record: Record) -> None:
        for seat in {event.author for event in contents(item, record) if isinstance(event, Writing) and event.text}:
            await self._queue(
                record, partial(outbox.add, game_id=record.id, move=item.move, scope=BLOCKED, number=seat)
            )

    async def _queue(self, record: Record, work: Callable[[Connection], None]) -> None:
        await self._note(record.id, partial(self.writer.write, work))
        self.wake(record.id)

    async def _render(self, item: OutboxItem, record: Record) -> list[OutgoingMessage]:
        try:
            if item.illegible:
                raise Damaged(record.id)
            if dice_channel.is_for_it(item):
                item.sources = await self.database.read(dice_channel.sources, item, record)
            return self.transport.render(item, record, by_dm=item.to.secret)
        except Exception:
            log.exception("Game %s: move %s cannot be told", record.id, item.move)
        # A pause is public, and would give a secret away.
        if not item.to.secret:
            await self.writer.play(Submission(record.id, Stall()))
        return [notices.could_not_show(record)]

    async def _report_damage(self, record: Record) -> Instant | None:
        """Tells the table once, and comes back until the game loads again or has been given up."""
        places = await self.database.read(outbox.channels_of, record.id)
        notes = BoardNotes()
        with suppress(ValueError):
            notes = BoardNotes.model_validate_json(record.board)
        if places and not notes.damage_told:
            log.warning("Game %s cannot be loaded, and its table is told so", record.id)
            place = record.rooms.get(MAIN_ROOM) or places[0]
            with suppress(Undeliverable):
                await self.transport.channels.send(place, notices.damaged(record), nonce(record, record.moves))
            notes.damage_told = True
            await self._save_board(record, notes.model_dump_json(), record.moves)
        return self.now() + LONGEST_RETRY if places else None

    async def _remove(self, record: Record) -> None:
        # A board left pinned is no reason to keep what the table has deleted.
        try:
            await self._update_board(record)
        except Exception as error:
            log.log(log_level(error), "Game %s: its last board stays as it was", record.id, exc_info=error)
        await self.writer.note(removal.REMOVE_ONCE_TOLD, {"game": record.id})
        await self.database.scrub()

    async def _update_board(self, record: Record) -> str:
        return await self.transport.boards.update(record, partial(self._save_board, record, seen=NO_MOVE))

    async def _save_board(self, record: Record, notes: str, seen: int) -> None:
        row = {"game": record.id, "notes": notes, "seen": seen}
        await self._note(record.id, partial(self.writer.note, games.SAVE_BOARD, row))

    def _note(self, game_id: int, write: Callable[[], Awaitable[None]]) -> asyncio.Future[None]:
        def keep_if_failed(written: asyncio.Future[None]) -> None:
            if not written.cancelled() and isinstance(written.exception(), OperationalError):
                self._unsaved.setdefault(game_id, []).append(write)

        (writing := asyncio.ensure_future(write())).add_done_callback(keep_if_failed)
        return writing


def _holds_up(post: OutboxItem, edit: OutboxItem) -> bool:
    return post.move == edit.move and post.to.scope == EDITS[edit.to.scope] and post.status == "waiting"
