"""The courier's hands: ordinary messages to Discord, at a rate that it allows."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord
from pydantic import BaseModel, Field

from bot.store.games import Record
from bot.store.outbox import Parcel
from bot.table.courier import Undeliverable, Unreachable
from bot.table.moves import contents
from bot.ui.letters import Letter, letters
from bot.ui.telling import story
from rules.audience import Audience, in_room
from rules.model import MAIN_ROOM

if TYPE_CHECKING:
    from bot.ui.stage import Stage

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED_THREAD, LOCKED_THREAD = 10003, 10008, 50083, 160005
OPENING_DMS_TOO_FAST = 40003
AUTOMOD = (200000, 240000)


class BoardNotes(BaseModel):
    channel: int = 0
    message: int = 0
    chapter: str = ""
    digest: str = ""
    picture: str = ""
    pinned: bool = False
    # Whom the bot has let into each team's private thread.
    admitted: dict[int, list[int]] = Field(default_factory=dict)


class DiscordCarrier:
    def __init__(self, client: discord.Client, stages: Mapping[str, "Stage"], requests_a_second: float) -> None:
        self._client, self._stages = client, stages
        self._gap = 1 / requests_a_second
        self._next_turn = 0.0

    def letters(self, parcel: Parcel, record: Record) -> list[Letter]:
        return [letter for post in story(contents(parcel, record)) for letter in letters(post, record)]

    async def send(self, letter: Letter, to: Audience, record: Record, nonce: str) -> tuple[int, int]:
        place = (record.seats if to.secret else record.rooms).get(to.number)
        if not place:
            raise Undeliverable
        if to.secret:
            async with self.request():
                place = (await self._client.create_dm(discord.Object(place))).id
        parts = await letter.to_send()
        async with self.request():
            return place, (await self._client.get_partial_messageable(place).send(**parts, nonce=nonce)).id

    async def tend(self, record: Record) -> str:
        notes = BoardNotes.model_validate_json(record.board)
        await self._fill_threads(record, notes)
        with suppress(Undeliverable):
            await self._show_board(record, notes)
        return notes.model_dump_json()

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        """Waits its turn under Discord's global limit, and tells a refusal for good from one for now."""
        now = asyncio.get_running_loop().time()
        turn = max(now, self._next_turn)
        self._next_turn = turn + self._gap
        if turn > now:
            await asyncio.sleep(turn - now)
        try:
            yield
        except discord.HTTPException as error:
            if error.status >= 500 or error.status in (401, 429) or error.code == OPENING_DMS_TOO_FAST:
                raise
            shut = error.code in (UNKNOWN_CHANNEL, LOCKED_THREAD) or (error.status == 403 and error.code not in AUTOMOD)
            raise (Unreachable if shut else Undeliverable)(error.code) from error

    async def _show_board(self, record: Record, notes: BoardNotes) -> None:
        post = self._stages[record.rules.name].board(record.view(None))
        parts = letters(post, record)
        # A board is one message. What does not fit is in /board.
        letter = replace(parts[-1], content=parts[0].content, card=parts[0].card, pings=())
        digest, picture = _digest(letter), _digest(letter.picture)
        channel = self._client.get_partial_messageable(record.rooms[MAIN_ROOM])
        in_place = (notes.channel, notes.chapter) == (channel.id, post.chapter) and notes.message
        if in_place and digest != notes.digest:
            in_place = await self._edit(channel.get_partial_message(notes.message), letter, picture == notes.picture)
        live = record.state.table.phase != "closed"
        if not in_place:
            await self._repost(channel, letter, notes, _digest((record.seed, notes.message, digest)), pin=live)
        elif notes.pinned and not live:
            notes.pinned = False
            async with self._optional():
                await channel.get_partial_message(notes.message).unpin()
        notes.chapter, notes.digest, notes.picture = post.chapter, digest, picture

    async def _edit(self, message: discord.PartialMessage, letter: Letter, same_picture: bool) -> bool:
        parts = await letter.to_edit(keep_picture=same_picture)
        try:
            async with self.request():
                await message.edit(**parts)
        except Undeliverable as refusal:
            # Sending reopens an archived thread, where an edit cannot.
            if refusal.args[0] in (UNKNOWN_MESSAGE, ARCHIVED_THREAD):
                return False
            raise
        return True

    async def _repost(
        self, channel: discord.PartialMessageable, letter: Letter, notes: BoardNotes, nonce: str, *, pin: bool
    ) -> None:
        parts = await letter.to_send()
        async with self.request():
            board = await channel.send(**parts, nonce=nonce, silent=True)
        if notes.message:
            async with self._optional():
                await self._client.get_partial_messageable(notes.channel).get_partial_message(notes.message).delete()
        notes.channel, notes.message, notes.pinned = channel.id, board.id, False
        if not pin:
            return
        async with self._optional():
            await board.pin()
            notes.pinned = True
        if notes.pinned:
            # Discord announces each pin, which would interrupt the story every day.
            async with self._optional(), self.request():
                async for message in channel.history(after=board, limit=5):
                    if message.type is discord.MessageType.pins_add and message.author == self._client.user:
                        await message.delete()

    async def _fill_threads(self, record: Record, notes: BoardNotes) -> None:
        """Keeps each private thread to those who may read its room."""
        teams = {room: place for room, place in record.rooms.items() if room != MAIN_ROOM}
        for room, place in teams.items():
            wanted = {user for seat, user in record.seats.items() if user and record.viewer(seat).sees(in_room(room))}
            admitted = set(notes.admitted.get(place, ()))
            if wanted == admitted:
                continue
            with suppress(Undeliverable):
                async with self.request():
                    thread = self._client.get_channel(place) or await self._client.fetch_channel(place)
                    if isinstance(thread, discord.Thread) and thread.is_private() and thread.archived:
                        await thread.edit(archived=False)
                for user in wanted ^ admitted if isinstance(thread, discord.Thread) and thread.is_private() else ():
                    assert isinstance(thread, discord.Thread)
                    with suppress(Undeliverable):
                        async with self.request():
                            await (thread.add_user if user in wanted else thread.remove_user)(discord.Object(user))
            notes.admitted[place] = sorted(wanted)

    @asynccontextmanager
    async def _optional(self) -> AsyncIterator[None]:
        """For tidying up, which must not cost a second board if it fails."""
        with suppress(Exception):
            async with self.request():
                yield


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=12).hexdigest()
