"""Keeps each game's pinned board, and its teams' threads, in step with the game."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import discord
from pydantic import BaseModel, Field

from dreadpost.delivery.rate_limiter import ARCHIVED_THREAD, BAD_FORM, UNKNOWN_MESSAGE, RateLimiter
from dreadpost.delivery.transport import Undeliverable
from dreadpost.messages.outgoing import OutgoingMessage, to_messages
from dreadpost.store.games import Record
from dreadpost_rules.audience import in_room
from dreadpost_rules.model import MAIN_ROOM

if TYPE_CHECKING:
    from dreadpost.plugin.interface import GamePlugin


class BoardNotes(BaseModel):
    channel: int = 0
    message: int = 0
    chapter: str = ""
    digest: str = ""
    picture: str = ""
    pinned: bool = False
    # The channel and message of the board before.
    stub: tuple[int, int] | None = None
    # Whom the bot has let into each team's private thread.
    admitted: dict[int, list[int]] = Field(default_factory=dict)


class BoardUpdater:
    def __init__(self, client: discord.Client, plugins: Mapping[str, "GamePlugin"], limiter: RateLimiter) -> None:
        self._client, self._plugins, self._limiter = client, plugins, limiter

    async def tend(self, record: Record) -> str:
        notes = BoardNotes.model_validate_json(record.board)
        await self._fill_threads(record, notes)
        with suppress(Undeliverable):
            await self._show_board(record, notes)
        return notes.model_dump_json()

    def made(self, place: int | None) -> bool:
        """Whether this is known to be a private thread of the bot's own, whose members are its job alone."""
        thread, me = self._client.get_channel(place or 0), self._client.user
        return isinstance(thread, discord.Thread) and thread.is_private() and bool(me and thread.owner_id == me.id)

    async def _show_board(self, record: Record, notes: BoardNotes) -> None:
        post = self._plugins[record.rules.name].board(record.view(None))
        parts = to_messages(post, record)
        # A board is one message. What does not fit is in /board.
        outgoing = replace(parts[-1], content=parts[0].content, card=parts[0].card, pings=())
        digest, picture = _digest(outgoing), _digest(outgoing.picture)
        channel = self._client.get_partial_messageable(record.rooms[MAIN_ROOM])
        in_place = (notes.channel, notes.chapter) == (channel.id, post.chapter) and notes.message
        if in_place and digest != notes.digest:
            in_place = await self._edit(channel.get_partial_message(notes.message), outgoing, picture == notes.picture)
        live = record.state.table.phase != "closed"
        if not in_place:
            await self._repost(channel, outgoing, notes, _digest((record.seed, notes.message, channel.id)), pin=live)
        elif notes.pinned and not live:
            notes.pinned = False
            async with self._limiter.optional():
                await channel.get_partial_message(notes.message).unpin()
        notes.chapter, notes.digest, notes.picture = post.chapter, digest, picture

    async def _edit(self, message: discord.PartialMessage, outgoing: OutgoingMessage, same_picture: bool) -> bool:
        parts = await outgoing.to_edit(keep_picture=same_picture)
        try:
            async with self._limiter.request():
                await message.edit(**parts)
        except Undeliverable as refusal:
            # Discord does not promise that a card can go on naming a picture that was uploaded before.
            if refusal.args[0] == BAD_FORM and same_picture and outgoing.picture:
                return await self._edit(message, outgoing, same_picture=False)
            # Sending reopens an archived thread, where an edit cannot.
            if refusal.args[0] in (UNKNOWN_MESSAGE, ARCHIVED_THREAD, BAD_FORM):
                return False
            raise
        return True

    async def _repost(
        self,
        channel: discord.PartialMessageable,
        outgoing: OutgoingMessage,
        notes: BoardNotes,
        nonce: str,
        *,
        pin: bool,
    ) -> None:
        parts = await outgoing.to_send()
        async with self._limiter.request():
            board = await channel.send(**parts, nonce=nonce, silent=True)
        if _words(part.to_dict() for part in board.components) != _words(parts["view"].to_components()):
            # The nonce has found a board that an earlier try posted, and the game has moved since.
            async with self._limiter.request():
                await board.edit(**await outgoing.to_edit())
        if notes.message:
            await self._retire(notes)
        notes.channel, notes.message, notes.pinned = channel.id, board.id, False
        if not pin:
            return
        async with self._limiter.optional():
            await board.pin()
            notes.pinned = True
        if notes.pinned:
            # Discord announces each pin, which would interrupt the story every day.
            async with self._limiter.optional(), self._limiter.request():
                async for message in channel.history(after=board, limit=5):
                    if message.type is discord.MessageType.pins_add and message.author == self._client.user:
                        await message.delete()

    async def _retire(self, notes: BoardNotes) -> None:
        """The old board lingers as one line until the next goes, since somebody may have a form open from it."""
        if notes.stub:
            async with self._limiter.optional():
                await self._client.get_partial_messageable(notes.stub[0]).get_partial_message(notes.stub[1]).delete()
        notes.stub = notes.channel, notes.message
        old = self._client.get_partial_messageable(notes.channel).get_partial_message(notes.message)
        async with self._limiter.optional():
            await old.edit(**await OutgoingMessage(0, "-# The board has moved on.").to_edit(of_a_card=True))
        if notes.pinned:
            async with self._limiter.optional():
                await old.unpin()

    async def _fill_threads(self, record: Record, notes: BoardNotes) -> None:
        """Keeps each private thread to those who may read its room."""
        teams = {room: place for room, place in record.rooms.items() if room != MAIN_ROOM}
        notes.admitted = {place: users for place, users in notes.admitted.items() if place in teams.values()}
        for room, place in teams.items():
            wanted = {user for seat, user in record.seats.items() if user and record.viewer(seat).sees(in_room(room))}
            admitted = set(notes.admitted.get(place, ()))
            if wanted == admitted:
                continue
            with suppress(Undeliverable):
                await self._admit(place, wanted, admitted)
            notes.admitted[place] = sorted(wanted)

    async def _admit(self, place: int, wanted: set[int], admitted: set[int]) -> None:
        async with self._limiter.request():
            thread = self._client.get_channel(place) or await self._client.fetch_channel(place)
            if not (isinstance(thread, discord.Thread) and thread.is_private()):
                return
            if thread.archived:
                await thread.edit(archived=False)
        for user in wanted ^ admitted:
            with suppress(Undeliverable):
                async with self._limiter.request():
                    await (thread.add_user if user in wanted else thread.remove_user)(discord.Object(user))


def _words(components: Iterable[Any]) -> list[str]:
    return [
        word
        for part in components
        for word in (*part.get("content", "").split(), part.get("custom_id", ""), *_words(part.get("components", ())))
    ]


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=12).hexdigest()
