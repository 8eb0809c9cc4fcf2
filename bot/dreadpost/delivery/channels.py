"""Finds channels and users, and sends or edits one message there."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import discord

from dreadpost.access import available_guild
from dreadpost.delivery.rate_limiter import BAD_FORM, LOCKED_THREAD, RateLimiter
from dreadpost.delivery.transport import Undeliverable, Unreachable
from dreadpost.lru import LRU
from dreadpost.messages.outgoing import OutgoingMessage
from dreadpost_rules.model import Instant

# No right to attach files, too large a file, and a server whose uploads Discord has limited.
NO_UPLOADS = (50013, 40005, 400001)
# A reply takes Read Message History.
NO_HISTORY = 160002
CLOCK_SKEW = 5
PAGE = 100
# Each cache takes about 4 MB when it is full.
REMEMBERED = 20_000


class Channels:
    def __init__(self, client: discord.Client, limiter: RateLimiter) -> None:
        self._client, self._limiter = client, limiter
        # discord.py remembers only 128, and opening one is a request.
        self._dms: LRU[int, int] = LRU(REMEMBERED)
        self._names: LRU[tuple[int, int], str] = LRU(REMEMBERED)

    async def send(self, place: int, outgoing: OutgoingMessage, nonce: str, *, silent: bool = False) -> discord.Message:
        """Sends one message. A picture that Discord refuses is left out, and its post goes all the same."""
        parts = await outgoing.to_send()
        if outgoing.reply_to:
            answered = discord.MessageReference(
                message_id=outgoing.reply_to, channel_id=place, fail_if_not_exists=False
            )
            parts |= {"reference": answered, "mention_author": False}
        try:
            async with self._limiter.request():
                return await self._client.get_partial_messageable(place).send(**parts, nonce=nonce, silent=silent)
        except Undeliverable as refusal:
            if outgoing.reply_to and refusal.code == NO_HISTORY:
                outgoing = replace(outgoing, reply_to=None)
            elif _blames_picture(refusal, outgoing):
                outgoing = outgoing.without_picture()
            else:
                raise
        return await self.send(place, outgoing, nonce, silent=silent)

    async def edit(self, message: discord.PartialMessage, outgoing: OutgoingMessage, **how: bool) -> None:
        parts = await outgoing.to_edit(**how)
        try:
            async with self._limiter.request():
                await message.edit(**parts)
        except Undeliverable as refusal:
            if not _blames_picture(refusal, outgoing):
                raise
            await self.edit(message, outgoing.without_picture(), **how | {"keep_picture": False})

    async def since(
        self, place: int, after: int, instant: Instant = 0, *, one_page: bool = False
    ) -> AsyncIterator[discord.Message]:
        """A channel's later messages, oldest first. One that is gone, or that the bot may not read, has none."""
        if instant:
            after = max(after, discord.utils.time_snowflake(datetime.fromtimestamp(instant - CLOCK_SKEW, UTC)))
        channel = self._client.get_partial_messageable(place)
        while True:
            page = []
            with suppress(Undeliverable):
                async with self._limiter.request():
                    page = [message async for message in channel.history(limit=PAGE, after=discord.Object(after))]
            for message in page:
                yield message
            if one_page or len(page) < PAGE:
                return
            after = page[-1].id

    async def find(self, place: int) -> Any:
        """Finds a channel, fetching it if it is not cached, as for an archived thread or just after a start."""
        if not self._client.is_ready():
            await self._client.wait_until_ready()
        if channel := self._client.get_channel(place):
            return channel
        async with self._limiter.request():
            return await self._client.fetch_channel(place)

    async def require_unlocked(self, place: int) -> None:
        """Refuses a locked thread, where a bot with Manage Threads could post but no player can answer."""
        thread = await self.find(place)
        if isinstance(thread, discord.Thread) and thread.locked:
            raise Unreachable(LOCKED_THREAD)

    async def reopen(self, channel: object) -> None:
        """Unarchives a thread, since nothing in an archived one can be edited."""
        if isinstance(channel, discord.Thread) and channel.archived:
            if channel.locked:
                raise Unreachable(LOCKED_THREAD)
            async with self._limiter.request():
                await channel.edit(archived=False)

    async def dm(self, user_id: int) -> int:
        if user_id <= 0:
            raise Undeliverable
        if user_id not in self._dms:
            async with self._limiter.request():
                self._dms.keep(user_id, (await self._client.create_dm(discord.Object(user_id))).id)
        return self._dms[user_id]

    async def member_names(self, guild_id: int, users: Iterable[int]) -> dict[int, str]:
        """Members' names, fetched once and kept in memory only. Somebody who has left the server has none."""
        names, guild = {}, available_guild(self._client, guild_id)
        for user in users:
            if (name := self._names.get((guild_id, user))) is None and guild:
                name = ""
                with suppress(Undeliverable):
                    async with self._limiter.request():
                        name = (await guild.fetch_member(user)).display_name
                self._names.keep((guild_id, user), name)
            if name:
                names[user] = name
        return names


async def reads_as(message: discord.Message, outgoing: OutgoingMessage) -> bool:
    view = (await outgoing.to_edit(keep_picture=True))["view"]
    wanted = ("" if outgoing.is_card else outgoing.content).split() + _words(view.to_components() if view else ())
    return message.content.split() + _words(part.to_dict() for part in message.components) == wanted


def _words(components: Iterable[Any]) -> list[str]:
    return [
        word
        for part in components
        for word in (*part.get("content", "").split(), part.get("custom_id", ""), *_words(part.get("components", ())))
        if word
    ]


def _blames_picture(refusal: Undeliverable, outgoing: OutgoingMessage) -> bool:
    if refusal.code == BAD_FORM:
        return any(section.image for section in outgoing.sections)
    too_large = getattr(refusal.__cause__, "status", 0) == 413
    return bool(outgoing.shown_picture) and (too_large or refusal.code in NO_UPLOADS)
