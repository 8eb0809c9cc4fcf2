"""Speaking in character."""

from dataclasses import replace
from io import BytesIO
from urllib.parse import urlsplit

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions.onward import on_a_page
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.respond import respond
from dreadpost.interactions.tree import Line, Text, command, verb
from dreadpost.messages.post import Ask, Form, Post
from dreadpost.messages.text import bold, paragraphs, room_link, small
from dreadpost.store import portraits
from dreadpost_rules.model import MAIN_ROOM, Refused
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT, tidy
from dreadpost_rules.table.talk import Say

PICTURES = {"image/png": "png", "image/jpeg": "jpg", "image/webp": "webp", "image/gif": "gif"}
MOST_MEGABYTES = 8
DISCORDS_CDN = ("cdn.discordapp.com", "media.discordapp.net")


@command("say", "Post as your character")
@app_commands.describe(text="Your post. Leave it out for a larger box", npc="GM or framer: the NPC who speaks")
async def say(interaction: Interaction, text: Text | None = None, npc: Line | None = None) -> None:
    await respond(interaction, lambda request: _saying(request, text or "", npc or ""))


@verb("say")
def _say(request: Request) -> Answer:
    return _saying(request, request.text("text"), request.text("npc"))


def _saying(request: Request, text: str, npc: str) -> Answer:
    if text:
        # No reply can carry another name, so the sender makes the post.
        return Submit(Say(text=text, npc=npc or None), then=_posted)
    request.check(Say(text="…", npc=npc or None))
    fields = [Ask("text", "What do you say or do?", TEXT_LIMIT, long=True)]
    if request.record.rules.narrates(request.record.state, request.seat or 0):
        fields.append(Ask("npc", "As an NPC", NAME_LIMIT, "Their name. Leave it empty to be yourself", npc, False))
    return Form("Say", "say", fields)


def _posted(request: Request) -> Post:
    room = request.record.room_at(request.interaction.channel_id) or MAIN_ROOM
    receipt = small(f"Posted in {room_link(room)}. `/fix` mends or deletes it.")
    if not on_a_page(request):
        return Post(receipt)
    page = request.plugin.next_page(request)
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
    async def handle(request: Request) -> Answer:
        request.check(Say(text="…", npc=npc))
        if [bool(image), bool(url), remove].count(True) != 1:
            raise Refused("Give one of these: an image, a url, or remove.")
        name = tidy(npc, "name") if npc else request.table.players.get(request.seat or 0, "The GM")
        address = await _hang(request, image, name) if image else _address(url) if url else None
        game_id, user_id = request.record.id, interaction.user.id
        await request.bot.writer.write(lambda db: portraits.keep(db, game_id, user_id, name if npc else "", address))
        return Post(f"{bold(name)} has {'this' if address else 'no'} portrait from the next `/say`.")

    await respond(interaction, handle)


def _address(typed: str) -> str:
    """Discord fetches it. The bot never does."""
    url = typed.strip(" <>")
    try:
        parts = urlsplit(url)
        if parts.scheme == "https" and parts.hostname and url.isprintable() and " " not in url:
            # The signature on one of Discord's own attachments expires, and Discord renews a link that has none.
            signed = parts.hostname in DISCORDS_CDN and parts.path.startswith("/attachments/")
            return url.partition("?")[0] if signed else url
    except ValueError:
        pass
    raise Refused("That is no https address. Give one like https://example.com/mara.png, or attach the image.")


async def _hang(request: Request, image: discord.Attachment, name: str) -> str:
    """A command's attachment expires. One in a message lasts, and Discord renews a link to it that has no query."""
    if image.content_type not in PICTURES or image.size > MOST_MEGABYTES << 20:
        raise Refused(f"A portrait is a PNG, JPEG, WebP or GIF of up to {MOST_MEGABYTES} MB. Try another picture.")
    channel = request.bot.get_partial_messageable(request.interaction.channel_id or 0)
    try:
        picture = BytesIO(await image.read())
        file = discord.File(picture, f"portrait.{PICTURES[image.content_type]}", description=f"A portrait of {name}")
        posted = await channel.send(f"This is {bold(name)}.", file=file, silent=True)
    except discord.HTTPException:
        raise Refused("Discord would not let me post that picture here. Try again, or give its url.") from None
    return posted.attachments[0].url.partition("?")[0]
