"""Keeps each game's pinned board, and its teams' threads, in step with the game."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord
from pydantic import BaseModel, Field

from dreadpost.delivery.channels import Channels, reads_as
from dreadpost.delivery.rate_limiter import ARCHIVED_THREAD, BAD_FORM, UNKNOWN_MESSAGE, RateLimiter
from dreadpost.delivery.transport import Undeliverable
from dreadpost.messages.outgoing import OutgoingMessage, to_messages
from dreadpost.messages.post import Post
from dreadpost.messages.text import mention
from dreadpost.store.games import Record
from dreadpost.wallclock import now
from dreadpost_rules.audience import in_room
from dreadpost_rules.model import MAIN_ROOM, Instant

# Stores the notes at once, and leaves the board dirty.
Save = Callable[[str], Awaitable[None]]


class BoardNotes(BaseModel):
    channel: int = 0
    message: int = 0
    # The game's, when the board was posted.
    phase: str = ""
    digest: str = ""
    picture: str = ""
    pinned: bool = False
    # When a try at posting a new board began, until that is noted.
    posting: Instant = 0
    # The channel and message of the board before.
    stub: tuple[int, int] | None = None
    # Whom the bot has let into each team's private thread.
    admitted: dict[int, list[int]] = Field(default_factory=dict)
    # The table has been told that the game cannot be loaded.
    damage_told: bool = False


class BoardUpdater:
    def __init__(
        self, client: discord.Client, draw: Callable[[Record], Post], limiter: RateLimiter, channels: Channels
    ) -> None:
        self._client, self._draw, self._limiter, self._channels = client, draw, limiter, channels

    async def update(self, record: Record, save: Save) -> str:
        """Returns what to remember of the board."""
        notes = BoardNotes.model_validate_json(record.board)
        notes.damage_told = False
        await self._fill_threads(record, notes)
        with suppress(Undeliverable):
            await self._show_board(record, notes, save)
        return notes.model_dump_json()

    def is_own_thread(self, place: int | None) -> bool:
        """Whether this is known to be a private thread of the bot's own, whose members are its job alone."""
        thread, me = self._client.get_channel(place or 0), self._client.user
        return isinstance(thread, discord.Thread) and thread.is_private() and bool(me and thread.owner_id == me.id)

    async def _show_board(self, record: Record, notes: BoardNotes, save: Save) -> None:
        post = replace(self._draw(record), pings=())
        named = [user for seat, user in record.seats.items() if user > 0 and mention(seat) in post.text]
        parts = to_messages(post, record, await self._channels.member_names(record.guild_id, named))
        # A board is one message. What does not fit is in /board.
        outgoing = replace(parts[-1], content=parts[0].content, card=parts[0].card)
        # Of the post and not the message, so that a member's new name never makes a secret move edit the board.
        digest, picture = _digest((post, named, record.own_rooms)), _digest(outgoing.picture)
        channel, phase = self._client.get_partial_messageable(record.rooms[MAIN_ROOM]), record.state.table.phase
        # A new board takes up to nine requests and an edit one, so it moves only when play begins and ends.
        stays = notes.phase in ("", phase) or (phase == "closed" and notes.phase != "playing")
        in_place = stays and notes.message and notes.channel == channel.id
        if in_place and digest != notes.digest:
            in_place = await self._edit(channel.get_partial_message(notes.message), outgoing, picture == notes.picture)
        if not in_place:
            await self._repost(channel, outgoing, notes, record, save)
        elif notes.pinned and phase == "closed":
            notes.pinned = False
            async with self._limiter.optional():
                await channel.get_partial_message(notes.message).unpin()
        notes.phase, notes.digest, notes.picture = phase, digest, picture

    async def _edit(self, message: discord.PartialMessage, outgoing: OutgoingMessage, same_picture: bool) -> bool:
        try:
            await self._channels.edit(message, outgoing, keep_picture=same_picture)
        except Undeliverable as refusal:
            # Discord does not promise that a card can go on naming a picture that was uploaded before.
            if refusal.code == BAD_FORM and same_picture and outgoing.picture:
                return await self._edit(message, outgoing, same_picture=False)
            # Sending reopens an archived thread, where an edit cannot.
            if refusal.code in (UNKNOWN_MESSAGE, ARCHIVED_THREAD, BAD_FORM):
                return False
            raise
        return True

    async def _repost(
        self,
        channel: discord.PartialMessageable,
        outgoing: OutgoingMessage,
        notes: BoardNotes,
        record: Record,
        save: Save,
    ) -> None:
        after = notes.message or record.id
        await self._channels.require_unlocked(channel.id)
        # An earlier try may have posted one, longer ago than Discord remembers a nonce. Only a board is a silent card.
        earlier = self._channels.since(channel.id, after, notes.posting, one_page=True)
        ours = [each async for each in earlier if each.author == self._client.user]
        board = next((each for each in ours if each.flags.silent and each.flags.components_v2), None)
        if board is None:
            # One page of history does not reach from the old board to the new.
            notes.posting = now()
            await save(notes.model_dump_json())
            nonce = _digest((record.seed, after, channel.id))
            board = await self._channels.send(channel.id, outgoing, nonce, silent=True)
        if not await reads_as(board, outgoing):
            await self._channels.edit(board, outgoing)
        if notes.message:
            await self._retire(notes)
        notes.channel, notes.message, notes.pinned, notes.posting = channel.id, board.id, False, 0
        if record.state.table.phase == "closed":
            return
        async with self._limiter.optional():
            await board.pin()
            notes.pinned = True
        if notes.pinned:
            # Discord announces each pin, which would interrupt the story.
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
        teams = {room: place for room, place in record.own_rooms.items() if room != MAIN_ROOM}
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
        thread = await self._channels.find(place)
        if not (isinstance(thread, discord.Thread) and thread.is_private()):
            return
        await self._channels.reopen(thread)
        for user in wanted ^ admitted:
            with suppress(Undeliverable):
                async with self._limiter.request():
                    await (thread.add_user if user in wanted else thread.remove_user)(discord.Object(user))


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=12).hexdigest()
