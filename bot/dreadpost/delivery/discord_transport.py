"""Turns an outbox item into messages, and takes each to its room or its user."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

import discord

from dreadpost import access
from dreadpost.delivery import dice_channel, notices, nudges, pings
from dreadpost.delivery.board_updater import BoardUpdater
from dreadpost.delivery.channels import Channels, reads_as
from dreadpost.delivery.rate_limiter import BAD_FORM, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, RateLimiter
from dreadpost.delivery.transport import Undeliverable
from dreadpost.delivery.webhooks import WebhookMessage, Webhooks, webhook_messages
from dreadpost.engine.moves import contents
from dreadpost.messages.details import with_details_button
from dreadpost.messages.outgoing import CARD_LIMIT, OutgoingMessage, to_messages
from dreadpost.messages.packing import SCREENFUL, packed
from dreadpost.messages.post import Post
from dreadpost.messages.telling import story
from dreadpost.store import outbox
from dreadpost.store.database import Database
from dreadpost.store.games import Record
from dreadpost.store.outbox import BLOCKED, OutboxItem
from dreadpost_rules.game import Event, Rules
from dreadpost_rules.model import MAIN_ROOM, Instant, Room
from dreadpost_rules.table.admission import JoinAsked
from dreadpost_rules.table.asides import Posted
from dreadpost_rules.table.events import Briefed, GameMoved, RoomLeft, RoomLost, Said, SeatChallenged, SeatLost
from dreadpost_rules.table.removal import Removed

GONE = (UNKNOWN_MESSAGE, UNKNOWN_CHANNEL)
SEAT_NOTICES = (Briefed, GameMoved, Removed, RoomLeft, RoomLost, SeatChallenged, SeatLost)


class InstalledGame(Protocol):
    """All that the writer and the sender need of a game's plug-in."""

    @property
    def rules(self) -> Rules[Any]: ...

    def board(self, view: Any, /) -> Post: ...


class DiscordTransport:
    def __init__(
        self,
        client: discord.Client,
        plugins: Mapping[str, InstalledGame],
        limiter: RateLimiter,
        database: Database,
        now: Callable[[], Instant],
    ) -> None:
        def draw(record: Record) -> Post:
            return plugins[record.rules.name].board(record.view(None))

        self._client, self._limiter, self._database, self._now = client, limiter, database, now
        self.channels = Channels(client, limiter)
        self.boards = BoardUpdater(client, draw, limiter, self.channels)
        self._webhooks = Webhooks(client, limiter, self.channels, database)

    def render(self, item: OutboxItem, record: Record, *, by_dm: bool = False) -> list[OutgoingMessage]:
        """The messages for an outbox item. A DM always notifies, so it is never a card."""
        if item.to.scope in nudges.SCOPES:
            return pings.nudge(item, record, self._now())
        if item.to.scope == BLOCKED:
            return to_messages(notices.blocked(item, record, in_public=False), record)
        told = self._messages_of(item, record, by_dm=by_dm)
        # A ping would add its target to a private thread.
        called = pings.withhold(told, record) if item.to.added and self._is_private(record, item.to.number) else []
        if told and not item.to.secret:
            posted = (event for event in item.events if isinstance(event, Posted) and event.to == item.to)
            told[0].reply_to = next((event.message for event in posted), None)
        if record.preferences and not item.to.secret:
            called += pings.hold_back(told, record, self._now())
        item.unpinged = called
        return told

    def _messages_of(self, item: OutboxItem, record: Record, *, by_dm: bool) -> list[OutgoingMessage]:
        """Puts an item's events into words, and packs those into messages."""
        told: list[OutgoingMessage] = []
        events = [event for event in contents(item, record) if not self._is_handled(event, record)]
        # Not its subclasses, which are in the channel already.
        if events and type(said := events[0]) is Said:
            told, events = webhook_messages(said, item), events[1:]
        messages = dice_channel.share(
            events,
            item,
            record,
            partial(_worded, item=item, record=record, by_dm=by_dm),
            partial(self._is_private, record),
        )
        return told + packed(messages, cards=not by_dm, most_own=CARD_LIMIT if item.to.secret else SCREENFUL)

    def _is_private(self, record: Record, room: Room) -> bool:
        """For an added room, which may have been made private since it was added."""
        channel, guild = record.state.table.channels.get(room), self._client.get_guild(record.guild_id)
        main = record.rooms[MAIN_ROOM]
        return bool(channel and (channel.private or access.has_fewer_readers(guild, channel.guard, main)))

    def is_down(self, guild_id: int) -> bool:
        """Whether Discord lists this server as unavailable."""
        guild = self._client.get_guild(guild_id)
        return bool(guild and guild.unavailable)

    def _is_handled(self, event: Event, record: Record) -> bool:
        return isinstance(event, RoomLeft) and self.boards.is_own_thread(record.rooms.get(event.room))

    async def find_reply(self, item: OutboxItem, record: Record) -> tuple[int, int] | None:
        """Looks for a reply that may have been sent. It has no nonce, but names what it answers."""
        if not (item.request and (place := record.rooms.get(item.to.number))):
            return None
        async for message in self.channels.since(place, item.request, one_page=True):
            asked, answered = message.interaction_metadata, message.reference
            ours = message.author == self._client.user and message.type is discord.MessageType.reply
            if item.request in (asked and asked.id, ours and answered and answered.message_id):
                return place, message.id
        return None

    async def find_sent(self, parts: list[OutgoingMessage], item: OutboxItem, record: Record) -> list[tuple[int, int]]:
        """The first of these parts, if an earlier try sent them and Discord has forgotten their nonces since."""
        number = item.to.number
        place = await self.channels.dm(record.seats.get(number, 0)) if item.to.secret else record.rooms.get(number, 0)
        after, found = await self._database.read(outbox.latest_message, item), list[tuple[int, int]]()
        if not place:
            return found
        async for message in self.channels.since(place, after, item.at):
            ours = message.author == self._client.user and not message.interaction_metadata
            if ours and await _is_copy(message, parts[len(found)]):
                found.append((place, message.id))
                if len(found) == len(parts):
                    break
        return found

    async def send(self, outgoing: OutgoingMessage, item: OutboxItem, record: Record, nonce: str) -> tuple[int, int]:
        """Returns the channel and the message."""
        to, silent = item.to, False
        if to.secret:
            silent = pings.is_quiet(record, to.number, self._now())
            if to.scope not in nudges.SCOPES or record.preferences_of(to.number).way == "dm":
                await self._require_access(item, record)
                try:
                    dm = await self.channels.dm(record.seats.get(to.number, 0))
                    return dm, (await self.channels.send(dm, outgoing, nonce, silent=silent)).id
                except Undeliverable:
                    # The others hold no secret, so with DMs closed they are better in the channel than nowhere.
                    asks = any(isinstance(event, JoinAsked) for event in contents(item, record))
                    if (to.scope == "seat" and not asks) or item.messages:
                        raise
            if to.scope == "seat":
                (outgoing,) = to_messages(notices.request_waits(to.number), record)
            if to.scope == BLOCKED:
                (outgoing,) = to_messages(notices.blocked(item, record, in_public=True), record)
        place = record.rooms.get(dice_channel.destination(item, record))
        if not place:
            raise Undeliverable
        await self.channels.require_unlocked(place)
        hooked = isinstance(outgoing, WebhookMessage) and await self._webhooks.send(
            outgoing, place, record, self._now()
        )
        return place, hooked or (await self.channels.send(place, outgoing, nonce, silent=silent)).id

    async def _require_access(self, item: OutboxItem, record: Record) -> None:
        """Whoever is kicked or shut out is told no more of the story. Notices about their seat still reach them."""
        secrets = item.to.scope == "seat" and not all(isinstance(e, SEAT_NOTICES) for e in contents(item, record))
        if (secrets or item.to.scope in nudges.SCOPES) and not (item.messages or await self.may_read(item, record)):
            raise Undeliverable

    async def may_read(self, item: OutboxItem, record: Record) -> bool:
        """Whether the holder of its seat can still see the game's channel."""
        async with self._limiter.request():
            return (await access.of_user(self._client, record, record.seats.get(item.to.number, 0))).view

    async def edit(self, outgoing: OutgoingMessage, place: int, message_id: int) -> None:
        """Edits a message without pinging anybody. One that has been deleted stays so."""
        message = self._client.get_partial_messageable(place).get_partial_message(message_id)
        outgoing = replace(outgoing, pings=())
        try:
            await self.channels.reopen(await self.channels.find(place))
            if isinstance(outgoing, WebhookMessage) and await self._webhooks.amend(outgoing, place, message_id):
                return
            try:
                await self.channels.edit(message, outgoing)
            except Undeliverable as refusal:
                if refusal.code != BAD_FORM or outgoing.is_card:
                    raise
                await self.channels.edit(message, outgoing, of_a_card=True)
        except Undeliverable as refusal:
            if refusal.code not in GONE:
                raise

    async def delete(self, place: int, message_id: int) -> None:
        try:
            if not await self._webhooks.amend(None, place, message_id):
                async with self._limiter.request():
                    await self._client.get_partial_messageable(place).get_partial_message(message_id).delete()
        except Undeliverable as refusal:
            if refusal.code not in GONE:
                raise


def _worded(events: list[Event], item: OutboxItem, record: Record, *, by_dm: bool) -> list[OutgoingMessage]:
    posts = [with_details_button(post, record, item.move) for post in story(events)]
    if posts and item.undone:
        posts = [notices.taken_back(events)]
    elif by_dm:
        posts = [replace(post, colour=None) for post in posts]
    # A post that names a member without calling them is about that member, and not their character.
    return [outgoing for post in posts for outgoing in to_messages(post, record, {})]


async def _is_copy(message: discord.Message, part: OutgoingMessage) -> bool:
    """Two posts can get the same answer. A reply to a post that had gone names none."""
    answered = message.reference and message.reference.message_id
    return answered in (None, part.reply_to) and await reads_as(message, part)
