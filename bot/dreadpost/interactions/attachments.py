"""Files and pictures that users give, and addresses for pictures that last."""

import asyncio
from io import BytesIO
from urllib.parse import urlsplit

import discord

from dreadpost.delivery.transport import DISCORD_TROUBLE
from dreadpost.interactions.request import Request
from dreadpost.messages.text import plain, small
from dreadpost.parsing import sheet_files
from dreadpost_rules.model import Malformed, Unavailable

PICTURES = {"image/png": "png", "image/jpeg": "jpg", "image/webp": "webp", "image/gif": "gif"}
MOST_MEGABYTES = 8
DISCORDS_CDN = ("cdn.discordapp.com", "media.discordapp.net")


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except DISCORD_TROUBLE:
        raise Unavailable("Discord would not give me that file, and nothing has changed. Attach it again.") from None


async def sheet_text(file: discord.Attachment) -> str:
    """A character sheet's file, as the text that its owner could have pasted."""
    sheet_files.require_small(file.size)
    return await asyncio.to_thread(sheet_files.text_of, file.filename, await download(file))


def address(typed: str) -> str:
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
    raise Malformed("That is no https address. Give one like https://example.com/mara.png, or attach the image.")


async def repost(
    request: Request, image: discord.Attachment, caption: str, *, by_dm: bool = False
) -> tuple[discord.Message, str]:
    """A command's attachment expires. One in a message lasts, and Discord renews a link to it that has no query."""
    if image.content_type not in PICTURES or image.size > MOST_MEGABYTES << 20:
        raise Malformed(f"A picture is a PNG, JPEG, WebP or GIF of up to {MOST_MEGABYTES} MB. Try another picture.")
    interaction = request.interaction
    place = interaction.user if by_dm else request.bot.get_partial_messageable(interaction.channel_id or 0)
    try:
        picture = BytesIO(await image.read())
        file = discord.File(picture, f"picture.{PICTURES[image.content_type]}", description=caption)
        posted = await place.send(small(plain(caption)), file=file, silent=True)
    except discord.HTTPException:
        where = "in your DMs, where it waits unseen. Open them" if by_dm else "here. Try again"
        raise Unavailable(f"Discord would not let me post that picture {where}, or give its address instead.") from None
    return posted, posted.attachments[0].url.partition("?")[0]
