"""The sender's hands: ordinary messages to Discord."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from dreadpost.delivery import nudges, pings
from dreadpost.delivery.board_updater import BoardUpdater
from dreadpost.delivery.rate_limiter import UNKNOWN_MESSAGE, RateLimiter
from dreadpost.delivery.transport import Undeliverable
from dreadpost.delivery.webhooks import WebhookMessage, Webhooks, webhook_messages
from dreadpost.engine.moves import contents
from dreadpost.messages.outgoing import OutgoingMessage, to_messages
from dreadpost.messages.telling import story
from dreadpost.store.database import Database
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.audience import Audience
from dreadpost_rules.game import Event
from dreadpost_rules.model import Instant
from dreadpost_rules.table.events import RoomLeft, Said

if TYPE_CHECKING:
    from dreadpost.plugin.interface import GamePlugin


class DiscordTransport:
    def __init__(
        self,
        client: discord.Client,
        plugins: Mapping[str, "GamePlugin"],
        limiter: RateLimiter,
        database: Database,
        now: Callable[[], Instant],
    ) -> None:
        self._client, self._limiter, self._now = client, limiter, now
        self._boards, self._webhooks = BoardUpdater(client, plugins, limiter), Webhooks(client, limiter, database)

    def render(self, item: OutboxItem, record: Record) -> list[OutgoingMessage]:
        if item.to.scope in nudges.SCOPES:
            return pings.nudge(item, record, self._now())
        told: list[OutgoingMessage] = []
        events = [event for event in contents(item, record) if not self._seen_to(event, record)]
        # Not its kin, which are in the channel already.
        if events and type(said := events[0]) is Said:
            told, events = webhook_messages(said, item), events[1:]
        told += [outgoing for post in story(events) for outgoing in to_messages(post, record)]
        if record.preferences and not item.to.secret:
            item.unpinged = pings.hold_back(told, record, self._now())
        return told

    def _seen_to(self, event: Event, record: Record) -> bool:
        return isinstance(event, RoomLeft) and self._boards.made(record.rooms.get(event.room))

    def apology(self, record: Record) -> OutgoingMessage:
        return OutgoingMessage(
            record.id,
            "Something happened here that I cannot put into words. `/board` and `/sheet` show how things stand. "
            f"Please tell whoever hosts me: game `{record.id}`.",
        )

    async def find_reply(self, item: OutboxItem, record: Record) -> tuple[int, int] | None:
        """A reply takes no nonce, but it names its interaction, and it follows that within three seconds."""
        if not (item.request and (place := record.rooms.get(item.to.number))):
            return None
        # With no right to read the history, a post that shows twice is better than one that is lost.
        with suppress(Undeliverable):
            async with self._limiter.request():
                channel = self._client.get_partial_messageable(place)
                async for message in channel.history(after=discord.Object(item.request)):
                    if message.interaction_metadata and message.interaction_metadata.id == item.request:
                        return place, message.id
        return None

    async def send(self, outgoing: OutgoingMessage, to: Audience, record: Record, nonce: str) -> tuple[int, int]:
        if not to.secret:
            place = record.rooms.get(to.number)
            if place and isinstance(outgoing, WebhookMessage):
                spoken = await self._webhooks.speak(outgoing, place, record, self._now())
                return (place, spoken) if spoken else await self._post(outgoing, place, nonce)
            return await self._post(outgoing, place, nonce)
        seat, silent = to.number, pings.hushed(record, to.number, self._now())
        if to.scope == "seat":
            return await self._post(outgoing, await self._dm(record.seats.get(seat)), nonce, silent=silent)
        if record.preferences_of(seat).way == "dm":
            # A nudge holds no secret, so with DMs closed it is better in the channel than nowhere.
            with suppress(Undeliverable):
                return await self._post(outgoing, await self._dm(record.seats.get(seat)), nonce, silent=silent)
        return await self._post(outgoing, record.rooms[record.rules.plays_in(record.state, seat)], nonce, silent=silent)

    async def tend(self, record: Record) -> str:
        return await self._boards.tend(record)

    async def amend(self, old: OutgoingMessage, new: OutgoingMessage | None, place: int, message_id: int) -> None:
        """Makes a message that was sent say something else. With nothing to say, it is deleted."""
        amended = new if isinstance(new, WebhookMessage) else None
        if isinstance(old, WebhookMessage) and await self._webhooks.amend(amended, place, message_id):
            return
        message = self._client.get_partial_messageable(place).get_partial_message(message_id)
        try:
            async with self._limiter.request():
                if new is None:
                    await message.delete()
                else:
                    await message.edit(**await replace(new, pings=()).to_edit(of_a_card=old.colour is not None))
        except Undeliverable as refusal:
            if refusal.args[0] != UNKNOWN_MESSAGE:
                raise

    async def _dm(self, user_id: int | None) -> int | None:
        if not user_id:
            return None
        async with self._limiter.request():
            return (await self._client.create_dm(discord.Object(user_id))).id

    async def _post(
        self, outgoing: OutgoingMessage, place: int | None, nonce: str, *, silent: bool = False
    ) -> tuple[int, int]:
        if not place:
            raise Undeliverable
        parts = await outgoing.to_send()
        async with self._limiter.request():
            sent = await self._client.get_partial_messageable(place).send(**parts, nonce=nonce, silent=silent)
        return place, sent.id
