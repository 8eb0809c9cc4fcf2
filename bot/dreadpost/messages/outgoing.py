"""Turns a post into messages that fit Discord's limits."""

import asyncio
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from io import BytesIO
from typing import Any

import discord

from dreadpost.discord_internals import Component, Components
from dreadpost.messages import components
from dreadpost.messages.calls import with_call
from dreadpost.messages.post import Button, Menu, Picture, Post, Upload
from dreadpost.messages.text import PLACEHOLDER, pieces, plain
from dreadpost.store.games import Record

log = logging.getLogger(__name__)

CONTENT_LIMIT, CARD_LIMIT = 2000, 4000
PICTURE_NAME = "picture.png"
_CLAUSE_END = re.compile(r"\n|[.:] ")


@dataclass(slots=True)
class OutgoingMessage:
    """One message: ordinary text, or with a colour a card."""

    game_id: int
    content: str = ""
    _: KW_ONLY
    card: str = ""
    colour: int | None = None
    pings: Sequence[int] = ()
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    picture: Picture | None = None
    image: str = ""
    uploads: Sequence[Upload] = ()
    # Earlier posts that share this message. Only one of them all has a picture.
    above: Sequence["OutgoingMessage"] = ()
    # It only calls players to the card before it, and tells nothing itself.
    is_call: bool = False
    # A player's own message, which it answers.
    reply_to: int | None = None

    @property
    def sections(self) -> list["OutgoingMessage"]:
        return [*self.above, self]

    @property
    def is_card(self) -> bool:
        return self.colour is not None or bool(self.above)

    @property
    def shown_picture(self) -> Picture | None:
        return next((section.picture for section in self.sections if section.picture), None)

    @property
    def fewest_components(self) -> int:
        rows = -(-len(self.buttons) // components.ROW_WIDTH) + len(self.menus)
        frame = bool(self.content) + 2 * (self.colour is not None)
        return (
            frame
            + bool(self.picture)
            + bool(self.image)
            + len(self.uploads)
            + rows
            + len(self.buttons)
            + len(self.menus)
        )

    def without_picture(self) -> "OutgoingMessage":
        return replace(self, picture=None, image="", above=[section.without_picture() for section in self.above])

    async def to_send(self) -> dict[str, Any]:
        parts = await self._parts(laid_out=self.is_card, keep_picture=False)
        return {name: part for name, part in parts.items() if part}

    async def to_edit(self, *, keep_picture: bool = False, of_a_card: bool = False) -> dict[str, Any]:
        """The arguments of an edit. A message that has been a card can never hold ordinary content again."""
        laid_out = of_a_card or self.is_card
        parts = await self._parts(laid_out=laid_out, keep_picture=keep_picture)
        if laid_out:
            # Discord makes no card of a message that still has a link's preview.
            parts["embeds"] = []
        files = parts.pop("files")
        return parts if keep_picture else parts | {"attachments": files}

    async def _parts(self, *, laid_out: bool, keep_picture: bool) -> dict[str, Any]:
        files = [discord.File(BytesIO(upload.content), upload.name) for upload in self.uploads]
        if not keep_picture and (picture := self.shown_picture):
            try:
                png = await asyncio.to_thread(picture.png)
            except Exception:
                log.exception("Game %s: a picture cannot be drawn, and its post goes without it", self.game_id)
                return await self.without_picture()._parts(laid_out=laid_out, keep_picture=False)
            files.append(discord.File(BytesIO(png), PICTURE_NAME, description=picture.alt()))
        items = self._items() if laid_out else components.rows(self.game_id, self.menus, self.buttons)
        users = [discord.Object(user) for user in self.pings]
        return {
            "content": None if laid_out else self.content or None,
            "view": Components(items, laid_out=laid_out) if items else None,
            "files": files,
            # Always given, since an edit that leaves it out would let every mention ping.
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users or False),
        }

    def _items(self) -> list[Component]:
        items: list[Component] = []
        spare = max(0, components.MOST_COMPONENTS - sum(section.fewest_components for section in self.sections))
        for section in self.sections:
            inside = components.blocks(section.card, 1 + spare) if section.card else []
            spare -= len(inside[1:])
            if section.image:
                inside.append(components.image(section.image, "An illustration"))
            if section.picture:
                inside.append(components.image(f"attachment://{PICTURE_NAME}", section.picture.alt()))
            inside += [components.file(upload.name) for upload in section.uploads]
            inside += components.rows(self.game_id, section.menus, section.buttons)
            items += [components.text(section.content)] if section.content else []
            items += inside if section.colour is None else [components.card(inside, section.colour)]
        return items


def to_messages(post: Post, record: Record | None, names: Mapping[int, str] | None = None) -> list[OutgoingMessage]:
    """`names` are members' own, by user, for those whom the post mentions and does not ping.

    With none given, characters' names stand in.
    """
    if not (post.pings and record):
        return _cut(post, record, names)
    card, call = with_call(post, record)
    calls = _cut(call, record, names)
    return calls if card is None else _cut(card, record, names) + [replace(each, is_call=True) for each in calls]


def _cut(post: Post, record: Record | None, names: Mapping[int, str] | None) -> list[OutgoingMessage]:
    game_id, text = record.id if record else 0, _addressed(post, record, names)
    if post.colour is None:
        parts = [OutgoingMessage(game_id, piece) for piece in pieces(text.strip(), CONTENT_LIMIT)]
    else:
        parts = [OutgoingMessage(game_id, card=piece, colour=post.colour) for piece in pieces(text, CARD_LIMIT)]
    parts = parts or [OutgoingMessage(game_id, colour=post.colour)]
    last = parts[-1]
    last.image = post.image
    last.buttons, last.menus, last.picture, last.uploads = post.buttons, post.menus, post.picture, post.uploads
    if record and post.pings:
        # Only once, and in the part that begins with what is wanted.
        uncalled = [record.seats[seat] for seat in post.pings if record.seats.get(seat)]
        for part in parts:
            part.pings = [user for user in uncalled if f"<@{user}>" in part.content]
            uncalled = [user for user in uncalled if user not in part.pings]
    return parts


def _addressed(post: Post, record: Record | None, names: Mapping[int, str] | None) -> str:
    def resolve(found: re.Match[str]) -> str:
        number = int(found[2])
        if found[1] == "#":
            return f"<#{record.rooms[number]}>" if record and number in record.rooms else "a closed channel"
        if not record or (user := record.seats.get(number, 0)) <= 0:
            return "someone"
        if number in post.pings:
            return f"<@{user}>"
        # A mention that pings nobody shows as a bare id to a reader whose client has not met that member.
        if names is not None:
            return plain(f"@{names[user]}") if user in names else f"<@{user}>"
        character = plain(record.rules.players(record.state).get(number, ""))
        # A clause that names the character too is saying who plays them.
        clause = _CLAUSE_END.split(post.text[: found.start()])[-1] + _CLAUSE_END.split(post.text[found.end() :], 1)[0]
        return f"<@{user}>" if f"**{character}**" in clause or not character else character

    return PLACEHOLDER.sub(resolve, post.text)
