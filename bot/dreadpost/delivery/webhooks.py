"""Posts under a character's own name and portrait."""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import aiohttp
import discord

from dreadpost.delivery.channels import Channels
from dreadpost.delivery.rate_limiter import UNKNOWN_MESSAGE, RateLimiter
from dreadpost.delivery.transport import Undeliverable
from dreadpost.messages.outgoing import CONTENT_LIMIT, OutgoingMessage
from dreadpost.messages.post import NIGHT
from dreadpost.messages.table_words import speaker_line
from dreadpost.messages.text import lines, pieces, quote
from dreadpost.store import outbox, portraits
from dreadpost.store.database import Database
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.model import Instant
from dreadpost_rules.table.events import Said

NAME = "Dreadpost"
UNKNOWN_WEBHOOK, WRONG_TOKEN = 10015, 50027
# What Discord is known to refuse, and the one name that could pass for the writer.
FORBIDDEN = re.compile(rf"clyde|discord|```|^(everyone|here)$|{NAME}", re.IGNORECASE)
# An item that is older than this may have been sent by a try that could not be noted.
FIRST_TRY_SECONDS = 2
# discord.py waits this long before it quietly sends again.
RESEND_SECONDS = 1


@dataclass(slots=True, kw_only=True)
class WebhookMessage(OutgoingMessage):
    """A post under a character's name. It goes as an ordinary message when no webhook will take it."""

    said: Said
    words: str
    item: OutboxItem

    @property
    def name(self) -> str:
        return f"{self.said.name} (NPC)" if self.said.npc else self.said.name


def webhook_messages(said: Said, item: OutboxItem) -> list[OutgoingMessage]:
    """Splits a post to suit both a webhook and an ordinary message, so that it can change over half way."""
    return [
        WebhookMessage(
            item.game_id,
            card=lines(speaker_line(said), piece),
            colour=NIGHT,
            said=said,
            words=re.sub(r"^> ?", "", piece, flags=re.MULTILINE),
            item=item,
        )
        for piece in pieces(quote(said.text), CONTENT_LIMIT)
    ]


class Hook(NamedTuple):
    webhook: discord.Webhook
    parent: int
    # The argument that aims a request at a thread.
    thread: dict[str, Any]


class Webhooks:
    """One webhook a parent channel. Its token lives only in memory: Discord gives it to its maker on request."""

    def __init__(self, client: discord.Client, limiter: RateLimiter, channels: Channels, database: Database) -> None:
        self._client, self._limiter, self._channels, self._database = client, limiter, channels, database
        self._known: dict[int, discord.Webhook] = {}
        self._finding: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        # Where this run has posted. Anywhere else, the last run may have died just after sending.
        self._used_in: set[int] = set()

    async def send(self, speech: WebhookMessage, place: int, record: Record, now: Instant) -> int | None:
        """The message's id, or None if it must go as an ordinary post."""
        if FORBIDDEN.search(speech.name):
            return None
        said, user = speech.said, record.seats[speech.said.author]
        # A narrator does not wear their own character's face.
        npc = said.name if said.npc or said.name == record.rules.voice(record.state, said.author) else ""
        portrait = await self._database.read(portraits.fetch, record.id, user, npc)
        # The second try is for a webhook that somebody has deleted.
        for _ in range(2):
            try:
                hook = await self._hook(place, create=True)
                return await self._send(hook, speech, place, portrait, now) if hook else None
            except Undeliverable as refusal:
                if refusal.code not in (UNKNOWN_WEBHOOK, WRONG_TOKEN):
                    break
        return None

    async def amend(self, speech: WebhookMessage | None, place: int, message: int) -> bool:
        """Edits a message, or with no speech deletes it. False if no webhook of ours holds it."""
        try:
            if hook := await self._hook(place, create=False):
                async with self._request(hook):
                    if speech is None:
                        await hook.webhook.delete_message(message, **hook.thread)
                    else:
                        quiet = discord.AllowedMentions.none()
                        await hook.webhook.edit_message(
                            message, content=speech.words, allowed_mentions=quiet, **hook.thread
                        )
                return True
        except Undeliverable as refusal:
            if refusal.code not in (UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, WRONG_TOKEN):
                raise
        return False

    async def _send(self, hook: Hook, speech: WebhookMessage, place: int, portrait: str | None, now: Instant) -> int:
        """A webhook takes no nonce, so whenever a post may have gone out already, the channel is asked."""
        clock, item = asyncio.get_running_loop().time, speech.item
        doubtful = item.attempts or now - item.at > FIRST_TRY_SECONDS or place not in self._used_in
        self._used_in.add(place)
        if doubtful and (copies := await self._copies(hook, speech, place)):
            sent = copies[0]
        else:
            async with self._request(hook):
                began = clock()
                message = await hook.webhook.send(
                    speech.words,
                    username=speech.name,
                    avatar_url=portrait or discord.utils.MISSING,
                    allowed_mentions=discord.AllowedMentions.none(),
                    wait=True,
                    **hook.thread,
                )
            sent, copies = message.id, []
            if clock() - began >= RESEND_SECONDS:
                with suppress(Exception):
                    copies = await self._copies(hook, speech, place)
        for twin in set(copies) - {sent}:
            async with self._limiter.optional():
                await hook.webhook.delete_message(twin, **hook.thread)
        return sent

    async def _copies(self, hook: Hook, speech: WebhookMessage, place: int) -> list[int]:
        """Messages with these words that no earlier post accounts for: people do say the same thing twice."""
        after, copies = await self._database.read(outbox.latest_message, speech.item), []
        async for message in self._channels.since(place, after, speech.item.at):
            if message.webhook_id == hook.webhook.id and message.author.name == speech.name:
                with suppress(Undeliverable):
                    async with self._request(hook):
                        # Without a privileged intent, only the webhook is sure to be shown the text.
                        whole = (
                            message if message.content else await hook.webhook.fetch_message(message.id, **hook.thread)
                        )
                        copies += [message.id] if whole.content.split() == speech.words.split() else []
        return copies

    async def _hook(self, place: int, *, create: bool) -> Hook | None:
        channel = await self._channels.find(place)
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(parent, discord.TextChannel | discord.ForumChannel):
            return None
        # Discord bans a bot that is refused too often, so one that would be refused does not ask.
        if parent.id not in self._known and parent.permissions_for(parent.guild.me).manage_webhooks:
            async with self._finding[parent.id]:
                await self._find(parent, create=create)
        thread = {} if parent is channel else {"thread": discord.Object(place)}
        return Hook(self._known[parent.id], parent.id, thread) if parent.id in self._known else None

    async def _find(self, parent: discord.TextChannel | discord.ForumChannel, *, create: bool) -> None:
        if parent.id in self._known:
            return
        async with self._limiter.request():
            ours = [found for found in await parent.webhooks() if found.token and found.user == self._client.user]
        if create and not ours:
            async with self._limiter.request():
                ours = [await parent.create_webhook(name=NAME, reason="For /say")]
        if ours:
            self._known[parent.id] = ours[0]

    @asynccontextmanager
    async def _request(self, hook: Hook) -> AsyncIterator[None]:
        async with self._limiter.request():
            try:
                yield
            except discord.HTTPException as error:
                if error.code in (UNKNOWN_WEBHOOK, WRONG_TOKEN):
                    self._known.pop(hook.parent, None)
                    raise Undeliverable(error.code) from None
                raise
            except aiohttp.ClientError as error:
                # These quote the address, which holds the token, and errors reach the log.
                raise ConnectionError(type(error).__name__) from None
