"""Finds the edits and deletions that were made while the bot was away, by reading a game's channels through.

That takes a request for every hundred messages, so it is done once a session: for running games in the background,
one at a time, and for any game before its recap or its book.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from dreadpost.access import available_guild
from dreadpost.client import Bot
from dreadpost.delivery.transport import TRANSIENT, Undeliverable
from dreadpost.engine.batches import BackgroundTasks
from dreadpost.posts import history, record
from dreadpost.posts.channels import Channel, present
from dreadpost.posts.listener import Listener
from dreadpost.store.games import Record

log = logging.getLogger(__name__)


class HistoryChecks:
    def __init__(self, bot: Bot, listener: Listener) -> None:
        self._bot, self._listener, self._tasks = bot, listener, BackgroundTasks()
        # A game's id is the time of its opening, and one opened in this session has missed nothing.
        self._since = 0
        self._done: set[int] = set()
        self._doubted: set[int] = set()
        self._running: dict[int, asyncio.Task[None]] = {}
        self._round: asyncio.Task[None] | None = None

    def forget(self) -> None:
        self._since, self._done = present() + (1 << 22), set()

    def doubt(self, game_id: int) -> None:
        self._doubted.add(game_id)

    def of(self, game_id: int, *, whole: bool = True) -> asyncio.Task[None] | None:
        """None for a game that needs no check. Unless `whole`, the channels that its table added are left for later."""
        needed = game_id in self._doubted or (game_id < self._since and game_id not in self._done)
        if needed and game_id not in self._running:
            self._running[game_id] = asyncio.create_task(self._check(game_id, whole=whole))
            self._tasks.watch(self._running[game_id])
        return self._running.get(game_id)

    def start(self, game_ids: Iterable[int]) -> None:
        async def each(game_ids: set[int]) -> None:
            for game_id in game_ids:
                if check := self.of(game_id, whole=False):
                    await asyncio.shield(check)

        if self._round:
            self._round.cancel()
        self._round = asyncio.create_task(each(set(game_ids)))
        self._tasks.watch(self._round)

    async def stop(self) -> None:
        await self._tasks.finish(0)

    async def _check(self, game_id: int, *, whole: bool) -> None:
        # An outage in the middle of this replaces the set.
        done = self._done
        self._doubted.discard(game_id)
        try:
            if _closed_by_first_release(await self._bot.loader.game(game_id)):
                return
            worded = await self._bot.database.read(record.worded_messages, game_id)
            spans = await self._bot.database.read(record.heard_spans, game_id)
            for place in sorted({*worded, *spans}):
                channel = self._listener.channels.get(place)
                if channel and not (whole or channel.own):
                    self._doubted.add(game_id)
                elif channel and available_guild(self._bot, channel.guild_id) and history.readable(self._bot, place):
                    with suppress(Undeliverable):
                        await self._compare(channel, worded.get(place, set()), spans.get(place, ()))
        except TRANSIENT as error:
            log.warning("Game %s: its messages will be checked again", game_id, exc_info=error)
            self._doubted.add(game_id)
        finally:
            done.add(game_id)
            del self._running[game_id]

    async def _compare(self, channel: Channel, worded: set[int], span: Iterable[int]) -> None:
        """A message with no words in the story, such as an aside, may have been given some."""
        missing, first, last = set(worded), min({*worded, *span}), max({*worded, *span})
        async for message in self._bot.transport.channels.since(channel.id, first - 1):
            missing.discard(message.id)
            theirs = not message.author.bot or self._listener.is_proxied(message)
            if message.edited_at and theirs:
                async with channel.turn():
                    await self._listener.edited(message)
            if message.id >= last:
                break
        # A history that the bot may not read is empty too, so each is asked after.
        for message_id in sorted(missing):
            if await history.fetch(self._bot, channel.id, message_id) is None:
                async with channel.turn():
                    await self._listener.deleted(channel, {message_id})


def _closed_by_first_release(game: Record | None) -> bool:
    """That release kept the words of deleted messages, so a table could clear its channel and keep its book."""
    return bool(game and game.loads and game.state.table.phase == "closed" and not game.state.table.export_key)
