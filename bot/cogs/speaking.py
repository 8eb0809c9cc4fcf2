"""Speaking in character."""

from dataclasses import replace
from io import BytesIO
from urllib.parse import urlsplit

import discord
from discord import app_commands

from bot.store import portraits
from bot.ui.house import Interaction
from bot.ui.onward import on_a_page
from bot.ui.post import Ask, Form, Post
from bot.ui.respond import respond
from bot.ui.text import bold, paragraphs, room_link, small
from bot.ui.tree import Line, Text, command, verb
from bot.ui.visit import Answer, Do, Visit
from rules.model import MAIN_ROOM, Refused
from rules.names import NAME_LIMIT, TEXT_LIMIT, tidy
from rules.table.talk import Say

PICTURES = {"image/png": "png", "image/jpeg": "jpg", "image/webp": "webp", "image/gif": "gif"}
MOST_MEGABYTES = 8


@command("say", "Post as your character")
@app_commands.describe(text="Your post. Leave it out for a larger box", npc="GM or framer: the NPC who speaks")
async def say(interaction: Interaction, text: Text | None = None, npc: Line | None = None) -> None:
    await respond(interaction, lambda visit: _saying(visit, text or "", npc or ""))


@verb("say")
def _say(visit: Visit) -> Answer:
    return _saying(visit, visit.text("text"), visit.text("npc"))


def _saying(visit: Visit, text: str, npc: str) -> Answer:
    if text:
        # No reply can carry another name, so the courier makes the post.
        return Do(Say(text=text, npc=npc or None), then=_posted)
    visit.check(Say(text="…", npc=npc or None))
    fields = [Ask("text", "What do you say or do?", TEXT_LIMIT, long=True)]
    if visit.record.rules.narrates(visit.record.state, visit.seat or 0):
        fields.append(Ask("npc", "As an NPC", NAME_LIMIT, "Their name. Leave it empty to be yourself", npc, False))
    return Form("Say", "say", fields)


def _posted(visit: Visit) -> Post:
    room = visit.record.room_at(visit.interaction.channel_id) or MAIN_ROOM
    receipt = small(f"Posted in {room_link(room)}. `/fix` mends or deletes it.")
    if not on_a_page(visit):
        return Post(receipt)
    page = visit.stage.next_page(visit)
    return replace(page, text=paragraphs(page.text, receipt))


@command("portrait", "Give your character a face for /say")
@app_commands.describe(
    image="A picture, which I post here once",
    url="Or the https address of one",
    npc="GM or framer: the NPC whose face it is",
    remove="Go back to no portrait",
)
async def portrait(
    interaction: Interaction,
    image: discord.Attachment | None = None,
    url: Line | None = None,
    npc: Line | None = None,
    remove: bool = False,
) -> None:
    async def handle(visit: Visit) -> Answer:
        visit.check(Say(text="…", npc=npc))
        if [bool(image), bool(url), remove].count(True) != 1:
            raise Refused("Give one of these: an image, a url, or remove.")
        name = tidy(npc, "name") if npc else visit.table.players.get(visit.seat or 0, "The GM")
        address = await _hang(visit, image, name) if image else _address(url) if url else None
        game_id, user_id = visit.record.id, interaction.user.id
        await visit.house.referee.write(lambda db: portraits.keep(db, game_id, user_id, name if npc else "", address))
        return Post(f"{bold(name)} has {'this' if address else 'no'} portrait from the next `/say`.")

    await respond(interaction, handle)


def _address(typed: str) -> str:
    """Discord fetches it. The bot never does."""
    url = typed.strip(" <>")
    try:
        parts = urlsplit(url)
        if parts.scheme == "https" and parts.hostname and url.isprintable() and " " not in url:
            return url
    except ValueError:
        pass
    raise Refused("That is no https address. Give one like https://example.com/mara.png, or attach the image.")


async def _hang(visit: Visit, image: discord.Attachment, name: str) -> str:
    """A command's attachment expires. One in a message lasts, and Discord renews a link to it that has no query."""
    if image.content_type not in PICTURES or image.size > MOST_MEGABYTES << 20:
        raise Refused(f"A portrait is a PNG, JPEG, WebP or GIF of up to {MOST_MEGABYTES} MB. Try another picture.")
    channel = visit.house.get_partial_messageable(visit.interaction.channel_id or 0)
    try:
        picture = BytesIO(await image.read())
        file = discord.File(picture, f"portrait.{PICTURES[image.content_type]}", description=f"A portrait of {name}")
        posted = await channel.send(f"This is {bold(name)}.", file=file, silent=True)
    except discord.HTTPException:
        raise Refused("Discord would not let me post that picture here. Try again, or give its url.") from None
    return posted.attachments[0].url.partition("?")[0]
