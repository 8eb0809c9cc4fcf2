"""Turns a post into messages that fit Discord's limits."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import discord

from bot.store.games import Record
from bot.ui.post import Address, Button, Choice, Menu, Picture, Post, Upload
from bot.ui.text import PLACEHOLDER, clip, length, pieces

CONTENT_LIMIT, CARD_LIMIT, CARDS_LIMIT = 2000, 4096, 6000
ROWS, ROW_WIDTH, MOST_CHOICES = 5, 5, 25
PICTURE_NAME = "picture.png"


@dataclass(slots=True)
class Letter:
    """One message."""

    game_id: int
    content: str = ""
    cards: list[str] = field(default_factory=list)
    colour: int | None = None
    pings: Sequence[int] = ()
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    picture: Picture | None = None
    uploads: Sequence[Upload] = ()

    async def to_send(self) -> dict[str, Any]:
        parts = self._parts()
        if files := await self._files():
            parts["files"] = files
        return {name: part for name, part in parts.items() if part}

    async def to_edit(self, *, keep_picture: bool = False) -> dict[str, Any]:
        return self._parts() | ({} if keep_picture else {"attachments": await self._files()})

    def _parts(self) -> dict[str, Any]:
        embeds = [discord.Embed(description=card, colour=self.colour) for card in self.cards]
        if embeds and self.picture:
            embeds[-1].set_image(url=f"attachment://{PICTURE_NAME}")
        users = [discord.Object(user) for user in self.pings]
        # Always given, since an edit that leaves it out would let every mention ping.
        mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)
        return {"content": self.content or None, "embeds": embeds, "view": self._view(), "allowed_mentions": mentions}

    async def _files(self) -> list[discord.File]:
        files = [discord.File(BytesIO(upload.content), upload.name) for upload in self.uploads]
        if self.picture:
            png = await asyncio.to_thread(self.picture.png)
            files.append(discord.File(BytesIO(png), PICTURE_NAME, description=self.picture.alt()))
        return files

    def _view(self) -> discord.ui.View | None:
        menus = [menu for menu in self.menus if menu.choices]
        if not (menus or self.buttons):
            return None
        view = discord.ui.View(timeout=None)
        for menu in menus:
            choices = options(menu.choices)
            view.add_item(
                discord.ui.Select(
                    custom_id=self._id(menu),
                    placeholder=clip(menu.placeholder, 150),
                    options=choices,
                    min_values=menu.least,
                    max_values=min(menu.most, len(choices)),
                )
            )
        for button in self.buttons[: (ROWS - len(menus)) * ROW_WIDTH]:
            style = discord.ButtonStyle[button.style]
            view.add_item(discord.ui.Button(label=clip(button.label, 80), style=style, custom_id=self._id(button)))
        # discord.py keeps no view that has stopped. Clicks are routed by their ids alone.
        view.stop()
        return view

    def _id(self, item: Button | Menu) -> str:
        return str(Address(self.game_id, item.verb, item.prompt, item.arg))


def options(choices: Sequence[Choice]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(choice.label, 100),
            value=choice.value,
            description=clip(choice.description, 100) or None,
            default=choice.chosen,
        )
        for choice in choices[:MOST_CHOICES]
    ]


def letters(post: Post, record: Record | None) -> list[Letter]:
    game_id, seats = (record.id, record.seats) if record else (0, {})
    text = _addressed(post.text, record)
    pings = [seats[seat] for seat in post.pings if seat in seats]
    # A mention in a card notifies nobody.
    calls = " ".join(f"<@{user}>" for user in pings if post.colour is not None or f"<@{user}>" not in text)
    if post.colour is None:
        parts = [Letter(game_id, piece) for piece in pieces(f"{text}\n{calls}".strip(), CONTENT_LIMIT)]
    else:
        parts = []
        for card in pieces(text, CARD_LIMIT):
            if not parts or sum(map(length, parts[-1].cards)) + length(card) > CARDS_LIMIT:
                parts.append(Letter(game_id, colour=post.colour))
            parts[-1].cards.append(card)
    parts = parts or [Letter(game_id)]
    last = parts[-1]
    last.content = last.content or calls
    last.buttons, last.menus, last.picture, last.uploads = post.buttons, post.menus, post.picture, post.uploads
    for part in parts:
        part.pings = [user for user in pings if f"<@{user}>" in part.content]
    return parts


def _addressed(text: str, record: Record | None) -> str:
    def resolve(found: re.Match[str]) -> str:
        known = {} if record is None else record.seats if found[1] == "@" else record.rooms
        target = known.get(int(found[2]))
        return f"<{found[1]}{target}>" if target else "someone" if found[1] == "@" else "a closed channel"

    return PLACEHOLDER.sub(resolve, text)
