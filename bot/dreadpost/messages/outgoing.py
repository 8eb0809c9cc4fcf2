"""Turns a post into messages that fit Discord's limits."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from dreadpost.messages import components
from dreadpost.messages.post import Button, Menu, Picture, Post, Upload
from dreadpost.messages.text import PLACEHOLDER, pieces
from dreadpost.store.games import Record

CONTENT_LIMIT, CARD_LIMIT = 2000, 4000
PICTURE_NAME = "picture.png"


@dataclass(slots=True)
class OutgoingMessage:
    """One message."""

    game_id: int
    content: str = ""
    card: str = ""
    colour: int | None = None
    pings: Sequence[int] = ()
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    picture: Picture | None = None
    uploads: Sequence[Upload] = ()

    async def to_send(self) -> dict[str, Any]:
        parts = self._parts(laid_out=self.colour is not None) | {"files": await self._files()}
        return {name: part for name, part in parts.items() if part}

    async def to_edit(self, *, keep_picture: bool = False, of_a_card: bool = False) -> dict[str, Any]:
        """A message that has been a card can never hold ordinary content again."""
        parts = self._parts(laid_out=of_a_card or self.colour is not None)
        return parts | ({} if keep_picture else {"attachments": await self._files()})

    def _parts(self, *, laid_out: bool) -> dict[str, Any]:
        layout = components.rows(self.game_id, self.menus, self.buttons)
        if laid_out:
            shown = [components.picture(PICTURE_NAME, self.picture.alt())] if self.picture else []
            layout = [*shown, *(components.file(upload.name) for upload in self.uploads), *layout]
            layout = layout if self.colour is None else [components.card(self.card, self.colour, layout)]
            layout = [components.text(self.content), *layout] if self.content else layout
        users = [discord.Object(user) for user in self.pings]
        return {
            "content": None if laid_out else self.content or None,
            "view": components.Layout(layout) if layout else None,
            # Always given, since an edit that leaves it out would let every mention ping.
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users or False),
        }

    async def _files(self) -> list[discord.File]:
        files = [discord.File(BytesIO(upload.content), upload.name) for upload in self.uploads]
        if self.picture:
            png = await asyncio.to_thread(self.picture.png)
            files.append(discord.File(BytesIO(png), PICTURE_NAME, description=self.picture.alt()))
        return files


def to_messages(post: Post, record: Record | None) -> list[OutgoingMessage]:
    game_id, seats = (record.id, record.seats) if record else (0, {})
    text = _addressed(post.text, record)
    pings = [seats[seat] for seat in post.pings if seats.get(seat)]
    calls = " ".join(f"<@{user}>" for user in pings if f"<@{user}>" not in text)
    if post.colour is None:
        parts = [OutgoingMessage(game_id, piece) for piece in pieces(f"{text}\n{calls}".strip(), CONTENT_LIMIT)]
    else:
        parts = [OutgoingMessage(game_id, "", piece, post.colour) for piece in pieces(text, CARD_LIMIT - len(calls))]
    parts = parts or [OutgoingMessage(game_id, colour=post.colour)]
    last = parts[-1]
    last.content = last.content or calls
    last.buttons, last.menus, last.picture, last.uploads = post.buttons, post.menus, post.picture, post.uploads
    for part in parts:
        part.pings = [user for user in pings if f"<@{user}>" in part.content + part.card]
    return parts


def _addressed(text: str, record: Record | None) -> str:
    def resolve(found: re.Match[str]) -> str:
        known = {} if record is None else record.seats if found[1] == "@" else record.rooms
        target = known.get(int(found[2]))
        return f"<{found[1]}{target}>" if target else "someone" if found[1] == "@" else "a closed channel"

    return PLACEHOLDER.sub(resolve, text)
