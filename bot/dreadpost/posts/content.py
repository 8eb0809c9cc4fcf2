"""All that a message's writer wrote, wherever Discord or a proxy bot has put it, and nobody else's words."""

import copy
import re
from contextlib import suppress

import discord

from dreadpost_rules.table.talk import LONGEST_POST

# Discord's client sends text that is too long for a message as a file of this name.
_LONG_TEXT = "message.txt"
_MOST_BYTES = 4 * LONGEST_POST
# Tupperbox heads a reply with a link to what it answers and a quotation of it, in either order.
_REPLY_HEADER = re.compile(r"\A(?:> \[Reply to\]\(.*\n(?:> .*\n)?|(?:> .*\n)*.*\[jump\]\(<?https://\S+\n)")


async def whole(message: discord.Message) -> discord.Message:
    """The message, with all of that as its content."""
    if not (message.attachments or message.message_snapshots or message.webhook_id):
        return message
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    texts = [_REPLY_HEADER.sub("", part.content) if message.webhook_id else part.content for part in parts]
    message = copy.copy(message)
    message.attachments = [file for part in parts for file in part.attachments]
    for file in message.attachments:
        if file.filename == _LONG_TEXT and file.size <= _MOST_BYTES:
            # The file goes with its message, which may have been deleted since.
            with suppress(discord.NotFound, discord.Forbidden):
                texts.append((await file.read()).decode("utf-8-sig", "replace").replace("\r\n", "\n"))
    message.content = "\n\n".join(filter(None, texts))
    return message


def is_too_long(message: discord.Message) -> bool:
    """For one that is `whole`."""
    unread = any(file.filename == _LONG_TEXT and file.size > _MOST_BYTES for file in message.attachments)
    return unread or len(message.content) > LONGEST_POST
