"""The courier's hands: ordinary messages to Discord."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from bot.store.database import Database
from bot.store.games import Record
from bot.store.outbox import Parcel
from bot.table import nudges
from bot.table.carrier import Undeliverable
from bot.table.moves import contents
from bot.ui import pings
from bot.ui.gate import UNKNOWN_MESSAGE, Gate
from bot.ui.keeper import Keeper
from bot.ui.letters import Letter, letters
from bot.ui.telling import story
from bot.ui.webhooks import Speech, Webhooks, speeches
from rules.audience import Audience
from rules.game import Event
from rules.model import Instant
from rules.table.events import RoomLeft, Said

if TYPE_CHECKING:
    from bot.ui.stage import Stage


class DiscordCarrier:
    def __init__(
        self,
        client: discord.Client,
        stages: Mapping[str, "Stage"],
        gate: Gate,
        database: Database,
        now: Callable[[], Instant],
    ) -> None:
        self._client, self._gate, self._now = client, gate, now
        self._keeper, self._webhooks = Keeper(client, stages, gate), Webhooks(client, gate, database)

    def letters(self, parcel: Parcel, record: Record) -> list[Letter]:
        if parcel.to.scope in nudges.SCOPES:
            return pings.nudge(parcel, record, self._now())
        told: list[Letter] = []
        events = [event for event in contents(parcel, record) if not self._seen_to(event, record)]
        # Not its kin, which are in the channel already.
        if events and type(said := events[0]) is Said:
            told, events = speeches(said, parcel), events[1:]
        told += [letter for post in story(events) for letter in letters(post, record)]
        if record.preferences and not parcel.to.secret:
            parcel.unpinged = pings.hold_back(told, record, self._now())
        return told

    def _seen_to(self, event: Event, record: Record) -> bool:
        return isinstance(event, RoomLeft) and self._keeper.made(record.rooms.get(event.room))

    def apology(self, record: Record) -> Letter:
        return Letter(
            record.id,
            "Something happened here that I cannot put into words. `/board` and `/sheet` show how things stand. "
            f"Please tell whoever hosts me: game `{record.id}`.",
        )

    async def find_reply(self, parcel: Parcel, record: Record) -> tuple[int, int] | None:
        """A reply takes no nonce, but it names its interaction, and it follows that within three seconds."""
        if not (parcel.request and (place := record.rooms.get(parcel.to.number))):
            return None
        # With no right to read the history, a post that shows twice is better than one that is lost.
        with suppress(Undeliverable):
            async with self._gate.request():
                channel = self._client.get_partial_messageable(place)
                async for message in channel.history(after=discord.Object(parcel.request)):
                    if message.interaction_metadata and message.interaction_metadata.id == parcel.request:
                        return place, message.id
        return None

    async def send(self, letter: Letter, to: Audience, record: Record, nonce: str) -> tuple[int, int]:
        if not to.secret:
            place = record.rooms.get(to.number)
            if place and isinstance(letter, Speech):
                spoken = await self._webhooks.speak(letter, place, record, self._now())
                return (place, spoken) if spoken else await self._post(letter, place, nonce)
            return await self._post(letter, place, nonce)
        seat, silent = to.number, pings.hushed(record, to.number, self._now())
        if to.scope == "seat":
            return await self._post(letter, await self._dm(record.seats.get(seat)), nonce, silent=silent)
        if record.preferences_of(seat).way == "dm":
            # A nudge holds no secret, so with DMs closed it is better in the channel than nowhere.
            with suppress(Undeliverable):
                return await self._post(letter, await self._dm(record.seats.get(seat)), nonce, silent=silent)
        return await self._post(letter, record.rooms[record.rules.plays_in(record.state, seat)], nonce, silent=silent)

    async def tend(self, record: Record) -> str:
        return await self._keeper.tend(record)

    async def amend(self, old: Letter, new: Letter | None, place: int, message_id: int) -> None:
        """Makes a message that was sent say something else. With nothing to say, it is deleted."""
        speech = new if isinstance(new, Speech) else None
        if isinstance(old, Speech) and await self._webhooks.amend(speech, place, message_id):
            return
        message = self._client.get_partial_messageable(place).get_partial_message(message_id)
        try:
            async with self._gate.request():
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
        async with self._gate.request():
            return (await self._client.create_dm(discord.Object(user_id))).id

    async def _post(self, letter: Letter, place: int | None, nonce: str, *, silent: bool = False) -> tuple[int, int]:
        if not place:
            raise Undeliverable
        parts = await letter.to_send()
        async with self._gate.request():
            sent = await self._client.get_partial_messageable(place).send(**parts, nonce=nonce, silent=silent)
        return place, sent.id
