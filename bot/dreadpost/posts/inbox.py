"""Takes each channel's messages in order and exactly once, those that were posted during an outage included."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, cast

import discord

from dreadpost.access import available_guild
from dreadpost.client import Bot
from dreadpost.delivery.transport import TRANSIENT, Undeliverable
from dreadpost.discord_internals import filter_events
from dreadpost.engine.batches import BackgroundTasks
from dreadpost.posts import history
from dreadpost.posts.channels import Channel
from dreadpost.posts.checking import HistoryChecks
from dreadpost.posts.listener import Listener
from dreadpost.store.games import Damaged, Record

log = logging.getLogger(__name__)

CHANNELS_AT_ONCE = 16
RETRY = 30
# After so many tries the clock starts all the same, or one channel would hold up every game.
TRIES_BEFORE_DEADLINES = 10


def may_read_posts(flags: discord.ApplicationFlags) -> bool:
    """Whether Message Content is switched on in the developer portal."""
    return flags.gateway_message_content or flags.gateway_message_content_limited


class Inbox:
    def __init__(self, bot: Bot) -> None:
        self._bot, self.listener = bot, Listener(bot)
        self._channels, self._tasks = self.listener.channels, self.listener.tasks
        self._checks, self._retries = HistoryChecks(bot, self.listener), BackgroundTasks()
        self._session = 0
        # What was posted before this session began has been read, so the clock may run.
        self.caught_up = False
        # The servers that this leaves out, because they are unavailable or gone, or have only just come back.
        self.unread_servers: set[int] = set()
        bot.clock.polls.append(self._channels.save)
        filter_events(bot, "MESSAGE_CREATE", self._wants_message)
        filter_events(bot, "MESSAGE_UPDATE", self._wants_edit)

    async def load(self) -> None:
        await self._channels.load()
        await self.listener.notices.load()
        await self.listener.copies.load()

    def _wants_message(self, data: dict[str, Any]) -> bool:
        """Most messages concern no game, and Discord sends each of the bot's own back to it."""
        channel = self._channels.get(int(data["channel_id"]))
        if channel is None:
            guild = self._bot.get_guild(int(data.get("guild_id", 0)))
            thread = guild and guild.get_thread(int(data["channel_id"]))
            return bool(thread and thread.parent_id in self._channels)
        return not (self._is_ours(data) and channel.pass_over(int(data["id"])))

    def _wants_edit(self, data: dict[str, Any]) -> bool:
        return int(data["channel_id"]) in self._channels and not self._is_ours(data)

    def _is_ours(self, data: dict[str, Any]) -> bool:
        return bool(self._bot.user and int(data["author"]["id"]) == self._bot.user.id)

    def message(self, message: discord.Message) -> None:
        channel = self._channels.get(message.channel.id)
        if channel is None:
            parent = self._channels.get(getattr(message.channel, "parent_id", 0))
            if parent and (self.listener.matters(parent, message) or not parent.pass_over(message.id)):
                self._queue(parent, partial(self._take_in_thread, parent, message))
        elif not channel.stuck and (self.listener.matters(channel, message) or not channel.pass_over(message.id)):
            self._queue(channel, partial(self._take, channel, message))

    def edit(self, message: discord.Message) -> None:
        channel = self._channels.get(message.channel.id)
        if channel and message.edited_at and (not message.author.bot or self.listener.is_proxied(message)):
            self._queue(channel, partial(self.listener.edited, message))

    def deletion(self, channel_id: int, message_ids: Collection[int]) -> None:
        if channel := self._channels.get(channel_id):
            self._queue(channel, partial(self.listener.deleted, channel, message_ids))

    def fall_behind(self) -> None:
        self.caught_up, self._session = False, self._session + 1
        self._checks.forget()
        for channel in self._channels.values():
            channel.behind, channel.stuck = True, False

    async def catch_up(self) -> None:
        """Returns once all that was posted so far has been dealt with. Older edits and deletions follow."""
        session, self.caught_up = self._session, False
        threads = self._new_threads(self._channels.values())
        await self._read_with_retries(self._channels.values())
        await self._read_new(threads)
        if session == self._session:
            self.caught_up = True
            self._check_live_games()

    async def catch_up_with(self, guild_id: int) -> None:
        """For a server that has gone or come back. One that is still away stays among the unread."""
        self.unread_servers.add(guild_id)
        channels = [channel for channel in self._channels.values() if channel.guild_id == guild_id]
        for channel in channels:
            channel.behind = True
            self._checks.doubt(channel.game_id)
        threads = self._new_threads(channels)
        await self._read_with_retries(channels)
        await self._read_new(threads)
        if available_guild(self._bot, guild_id):
            self.unread_servers.discard(guild_id)
            self._check_live_games()

    async def up_to_date(self, record: Record, patience: float) -> bool:
        """Waits for the record to follow what the game's channels hold. Returns whether there was anything to await."""
        channels = [channel for place in record.rooms.values() if (channel := self._channels.get(place))]
        for archived in (channel for channel in channels if channel.behind and not channel.own):
            self._queue(archived, None)
        busy = [channel for channel in channels if channel.waiting]
        check = self._checks.of(record.id)
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                for channel in busy:
                    async with channel.turn():
                        pass
                if check:
                    await asyncio.shield(check)
                    # That may have been the one in the background, which leaves out the added channels.
                    if rest := self._checks.of(record.id):
                        await asyncio.shield(rest)
        return bool(busy or check)

    async def finish(self, patience: float) -> None:
        self.listener.notices.stop()
        await self._checks.stop()
        await self._retries.finish(0)
        await self._tasks.finish(patience)
        with suppress(*TRANSIENT):
            await self.listener.finish()
            await self._channels.save()

    def _check_live_games(self) -> None:
        if self.caught_up:
            self._checks.start(channel.game_id for channel in self._channels.values() if channel.live)

    async def _read_with_retries(self, channels: Collection[Channel]) -> None:
        for tries in range(1, TRIES_BEFORE_DEADLINES + 1):
            if await self._read(channels) or tries == TRIES_BEFORE_DEADLINES:
                break
            await asyncio.sleep(RETRY)

    async def _read(self, channels: Iterable[Channel]) -> bool:
        """Whether nothing that can be read is left behind."""
        wanted = []
        for channel in channels:
            if not available_guild(self._bot, channel.guild_id):
                self.unread_servers.add(channel.guild_id)
            elif channel.waiting or (channel.behind and self._has_news(channel)):
                wanted.append(channel)
            # An archived scene does not say whether it has news. It is read when it reopens, or for a recap or a book.
            elif channel.own or not channel.live or self._bot.get_channel(channel.id):
                channel.behind = False
        turns = iter(wanted)

        async def read() -> None:
            for channel in turns:
                await self._queue(channel, None)

        await asyncio.gather(*(read() for _ in wanted[:CHANNELS_AT_ONCE]))
        return not any(channel.behind for channel in wanted)

    def _has_news(self, channel: Channel) -> bool:
        mendable = any(notice.channel_id == channel.id for notice in self.listener.notices.open)
        return mendable or history.may_have_news(self._bot, channel)

    def _queue(self, channel: Channel, work: Callable[[], Awaitable[None]] | None) -> asyncio.Task[None]:
        # Counted at once, or a message that needs no task could move the mark past this one.
        channel.waiting += 1
        task = asyncio.create_task(self._in_turn(channel, work))
        self._tasks.watch(task)
        return task

    async def _in_turn(self, channel: Channel, work: Callable[[], Awaitable[None]] | None) -> None:
        channel.waiting -= 1
        async with channel.turn():
            try:
                if channel.behind:
                    await self._read_missed(channel)
                if work:
                    await work()
            except asyncio.CancelledError:
                channel.behind = True
                raise
            except TRANSIENT as error:
                # The mark has not moved, so Discord's history will give this message again.
                log.warning("Game %s: its channel will be read again", channel.game_id, exc_info=error)
                self._checks.doubt(channel.game_id)
                if not self._retries:
                    self._retries.start(self._retry())
                channel.behind = True
            except Exception:
                log.exception("Game %s: an edit or a deletion could not be followed", channel.game_id)

    async def _retry(self) -> None:
        while True:
            await asyncio.sleep(RETRY)
            if await self._read(self._channels.values()):
                break
        self._check_live_games()

    async def _read_missed(self, channel: Channel) -> None:
        session = self._session
        if history.readable(self._bot, channel.id):
            for notice in [each for each in self.listener.notices.open if each.channel_id == channel.id]:
                with suppress(Undeliverable):
                    if mended := await history.fetch(self._bot, channel.id, notice.message_id):
                        await self.listener.edited(mended)
            async for message in self._bot.transport.channels.since(channel.id, channel.read_to):
                await self._take(channel, message, late=True)
                if channel.stuck:
                    break
        channel.behind = session != self._session

    def _new_threads(self, channels: Iterable[Channel]) -> list[tuple[Channel, int, int]]:
        """The threads, not yet any game's, that have been written in since their channel's mark, with that mark."""
        parents = {channel.id: channel for channel in channels if channel.behind and channel.live}
        guilds = filter(None, map(self._bot.get_guild, {parent.guild_id for parent in parents.values()}))
        return [
            (parent, thread.id, parent.read_to)
            for guild in guilds
            for thread in guild.threads
            if thread.id not in self._channels
            and (parent := parents.get(thread.parent_id))
            and (thread.last_message_id or 0) > parent.read_to
        ]

    async def _read_new(self, threads: Iterable[tuple[Channel, int, int]]) -> None:
        async def read(parent: Channel, thread_id: int, after: int) -> None:
            async for message in self._bot.transport.channels.since(thread_id, after):
                await self._take_in_thread(parent, message, late=True)

        await asyncio.gather(*(self._queue(each[0], partial(read, *each)) for each in threads))

    async def _take_in_thread(self, parent: Channel, message: discord.Message, *, late: bool = False) -> None:
        """For a thread that was no game's. Until it is one's, its channel's mark stands for it."""
        if message.channel.id not in self._channels:
            await self.listener.add_thread(parent, message)
        if channel := self._channels.get(message.channel.id):
            async with channel.turn():
                await self._take(channel, message, late=late)
        if not parent.behind and parent.waiting == 1:
            parent.read_to = max(parent.read_to, message.id)

    async def _take(self, channel: Channel, message: discord.Message, *, late: bool = False) -> None:
        try:
            await self.listener.posted(channel, message, late=late)
        except TRANSIENT:
            raise
        except Damaged:
            channel.stuck = True
        except Exception:
            # Reading it again would fail again, and hold up the rest.
            log.exception("Game %s: message %s could not be taken", channel.game_id, message.id)
        if not channel.stuck and (late or not channel.behind):
            channel.read_to = max(channel.read_to, message.id)


class _HasInbox(Protocol):
    inbox: Inbox


def inbox_of(bot: Bot) -> Inbox:
    """The application gives the bot its inbox, which the client's own layer knows nothing of."""
    return cast(_HasInbox, bot).inbox
