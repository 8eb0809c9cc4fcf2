"""The reply to a post: a refusal, a question or an offer. It tidies itself away.

Without it the post looks like a move that was made, so only a reply about the same words takes its place.
"""

import asyncio
import hashlib
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import discord
from sqlalchemy import Connection, bindparam, delete, select

from dreadpost.client import Bot
from dreadpost.delivery.transport import DISCORD_TROUBLE, Undeliverable
from dreadpost.engine.batches import BackgroundTasks
from dreadpost.engine.moves import Receipt
from dreadpost.messages.outgoing import to_messages
from dreadpost.messages.post import Post
from dreadpost.messages.text import clip, plain, small
from dreadpost.store.games import Record
from dreadpost.store.schema import game, notice
from dreadpost.store.shards import Shards
from dreadpost.store.upsert import upsert
from dreadpost.wallclock import now
from dreadpost_rules.game import Writing
from dreadpost_rules.model import DAY, Instant
from dreadpost_rules.table.clock import earliest, waits
from dreadpost_rules.table.events import Reminded

_DROP = delete(notice).where(notice.c.message_id == bindparam("post"), notice.c.reply_id == bindparam("reply"))


class Notice(NamedTuple):
    game_id: int
    user_id: int
    channel_id: int
    message_id: int
    # 0 where they were told in private.
    reply_id: int
    # What stood in the post's brackets, one to a line.
    words: str
    expires: Instant
    # For the offer of a move: the wait that it lasts for.
    prompt: str = ""

    @property
    def is_question(self) -> bool:
        return self.words.startswith("[") and self.words.endswith("]")

    @property
    def is_doubt(self) -> bool:
        """A question about what its post meant, and no mere offer."""
        return self.is_question and not self.prompt

    def gives_way_to(self, new: "Notice") -> bool:
        return self.message_id == new.message_id or (self.words in ("", new.words) and not self.is_doubt)

    @property
    def doubtful_moves(self) -> list[str]:
        return [line.strip("|") for line in self.words[1:-1].splitlines()] if self.is_doubt else []


def key_of(user_id: int, words: str) -> str:
    """For its buttons, which must work for nobody else, and outlive a proxy's swapping of the message."""
    return hashlib.blake2b(f"{user_id}|{words}".encode(), digest_size=6).hexdigest()


def expiry(record: Record) -> Instant:
    """Without its reply a post looks like a move that was made, and its writer may not look in until tomorrow."""
    table = record.state.table
    pause = table.paused.due - table.paused.since if table.paused else 0
    return max(now() + DAY, earliest(table) or now() + 3 * DAY) + pause


class Notices:
    def __init__(self, bot: Bot, tasks: BackgroundTasks) -> None:
        self._bot, self._tasks = bot, tasks
        # By game and user.
        self._open: dict[tuple[int, int], dict[Notice, asyncio.TimerHandle]] = {}
        # The later reply that points at each, which goes with it.
        self._reminders: dict[Notice, int] = {}
        self._stopped = False
        # By game, the users who may have an offer open, so that other games' moves cost nothing.
        self._offered: dict[int, set[int]] = {}
        bot.writer.listeners.append(self._moved)

    async def load(self) -> None:
        for stored in await self._bot.database.read(_stored, self._bot.database.shards):
            self._watch(stored)

    @property
    def open(self) -> list[Notice]:
        return [each for own in self._open.values() for each in own]

    def of(self, game_id: int, user_id: int) -> list[Notice]:
        return list(self._open.get((game_id, user_id), ()))

    def on(self, message_id: int) -> Notice | None:
        return next((each for each in self.open if each.message_id == message_id), None)

    async def reply(
        self, post: Post, record: Record, channel_id: int, message_id: int, occasion: object, *, calling: int = 0
    ) -> int:
        """The id of the reply, or 0 if Discord takes none. A repeat for the same `occasion` is dropped by Discord."""
        outgoing = to_messages(post, record)[0]
        if calling:
            outgoing.content, outgoing.pings = f"<@{calling}> {outgoing.content}", [calling]
        channel = self._bot.get_partial_messageable(channel_id)
        nonce = hashlib.blake2b(f"{message_id}|{occasion}".encode(), digest_size=12).hexdigest()
        reference = discord.MessageReference(message_id=message_id, channel_id=channel_id, fail_if_not_exists=False)
        # A reply takes Read Message History, and a plain message does not.
        ways: list[dict[str, Any]] = [{"reference": reference}, {}]
        for how in ways:
            with suppress(Undeliverable):
                async with self._bot.limiter.request():
                    return (await channel.send(**await outgoing.to_send() | how, nonce=nonce)).id
        return 0

    async def keep(self, new: Notice, *, instead_of: Notice | None = None) -> None:
        own = self.of(new.game_id, new.user_id)
        replaced = [old for old in own if old == instead_of or old.gives_way_to(new)]
        for old in replaced:
            self._close(old)
        # Its buttons are showing already, and must not wait for the disk.
        self._watch(new)
        try:
            await self._bot.writer.note(upsert(notice, self._bot.database.url.get_backend_name()), new._asdict())
        finally:
            for old in replaced:
                if old.reply_id != new.reply_id:
                    await self.remove(old.channel_id, old.reply_id)
                if old.message_id != new.message_id:
                    await self._drop(old)

    async def withdraw(self, old: Notice | None) -> None:
        if old and self._close(old):
            await self.remove(old.channel_id, old.reply_id)
            await self._drop(old)

    async def _expire(self, old: Notice) -> None:
        """A move that was asked about would look as if it had been made, were its question simply to go."""
        if not (old.doubtful_moves and old.reply_id):
            await self.withdraw(old)
        elif self._close(old):
            moves = plain(clip(" ".join(f"[[{move}]]" for move in old.doubtful_moves), 600))
            told = small(f"With no answer, this was not made: {f'||{moves}||' if '||' in old.words else moves}")
            reply = self._bot.get_partial_messageable(old.channel_id).get_partial_message(old.reply_id)
            async with self._bot.limiter.optional():
                await reply.edit(content=told, view=None, allowed_mentions=discord.AllowedMentions.none())
            await self._drop(old)

    def _close(self, old: Notice) -> bool:
        """False if it was not open."""
        own = self._open.get(key := (old.game_id, old.user_id), {})
        if old not in own:
            return False
        own.pop(old).cancel()
        if reminder := self._reminders.pop(old, 0):
            self.remove_later(old.channel_id, reminder, 0)
        if not own:
            del self._open[key]
        return True

    async def _drop(self, old: Notice) -> None:
        await self._bot.writer.note(_DROP, {"post": old.message_id, "reply": old.reply_id})

    async def remove(self, channel_id: int, reply_id: int) -> None:
        if reply_id:
            async with self._bot.limiter.optional():
                await self._bot.get_partial_messageable(channel_id).get_partial_message(reply_id).delete()

    def remove_later(self, channel_id: int, reply_id: int, seconds: int) -> None:
        """For a reply that is not stored, such as one to somebody with no seat. A restart leaves it standing."""
        self.later(seconds, lambda: self.remove(channel_id, reply_id))

    def stop(self) -> None:
        self._stopped = True

    def later(self, seconds: int, work: Callable[[], Coroutine[Any, Any, None]]) -> asyncio.TimerHandle:
        def begin() -> None:
            if not self._stopped:
                self._tasks.start(work())

        return asyncio.get_running_loop().call_later(seconds, begin)

    def _moved(self, receipt: Receipt) -> None:
        """An offer goes with its wait, or once its player has made a move in the open by any means."""
        record = receipt.record
        for event in (event for item in receipt.items for event in item.events if isinstance(event, Reminded)):
            for each in (each for user_id in record.seats.values() for each in self.of(record.id, user_id)):
                if each.words and each.reply_id and record.seat_of(each.user_id) in event.seats:
                    self.later(0, partial(self._point_out, each, record, event.due))
        for user_id in self._offered.pop(record.id, ()):
            for offer in (each for each in self.of(record.id, user_id) if each.prompt):
                events = (event for item in receipt.items for event in item.events if not event.to.secret)
                authors = {event.author for event in events if isinstance(event, Writing) and event.family != "table"}
                prompts = [wait.prompt for wait in waits(record.rules, record.state)]
                if record.seat_of(user_id) in authors or offer.prompt not in prompts:
                    self.later(0, partial(self.withdraw, offer))
                else:
                    self._offered.setdefault(record.id, set()).add(user_id)

    async def _point_out(self, old: Notice, record: Record, due: Instant) -> None:
        """Whoever is reminded to post may think that they have."""
        told = Post(small("This post's move has not been made. My reply to it still waits for an answer."))
        with suppress(*DISCORD_TROUBLE):
            reply_id = await self.reply(told, record, old.channel_id, old.message_id, ("reminder", due))
            stale, self._reminders[old] = self._reminders.get(old, 0), reply_id
            await self.remove(old.channel_id, stale)

    def _watch(self, new: Notice) -> None:
        if new.prompt:
            self._offered.setdefault(new.game_id, set()).add(new.user_id)
        timer = self.later(new.expires - now(), partial(self._expire, new))
        self._open.setdefault((new.game_id, new.user_id), {})[new] = timer


def _stored(connection: Connection, shards: Shards) -> list[Notice]:
    query = select(*notice.c[Notice._fields]).join(game).where(shards.owning(game.c.guild_id))
    return list(map(Notice._make, connection.execute(query)))
