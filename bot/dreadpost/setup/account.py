"""The bot's Discord account, by REST alone, so that a running bot is not disturbed and no daily login is spent."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from dreadpost.hosting.trouble import why_unreachable
from dreadpost.posts.inbox import may_read_posts

PORTAL = "https://discord.com/developers/applications"
NEW_TOKEN = f"Open your application at {PORTAL}, press Reset Token on its Bot page, and copy that."


class BadToken(Exception):
    """Discord does not accept the token. The message says why."""


class OutOfReach(Exception):
    """Discord cannot be reached. The message says why."""


def message_content(flags: discord.ApplicationFlags) -> tuple[bool, str]:
    """Whether the application may ask for the Message Content intent, and what that means for its players."""
    if may_read_posts(flags):
        return True, "Message Content is on, so players can play by writing ordinary posts."
    return False, (
        "Message Content is off, so a post joins the story or makes a move only if it mentions the bot. To let players "
        f"just write, open your application at {PORTAL}, switch on Message Content Intent on its Bot page, and "
        "restart the bot."
    )


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[discord.Client]:
    if token.isdigit():
        raise BadToken(f"That is the application's id, not its token. {NEW_TOKEN}")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise BadToken(f"A token is one word of letters, digits, dots, - and _, and this is not. {NEW_TOKEN}")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        async with discord.Client(intents=discord.Intents(guilds=True), max_ratelimit_timeout=30) as client:
            await client.login(token)
            yield client
    except discord.LoginFailure:
        raise BadToken(f"Discord refused the token. The client secret and public key are not it. {NEW_TOKEN}") from None
    except (aiohttp.ClientError, discord.HTTPException, discord.RateLimited, OSError) as error:
        raise OutOfReach(why_unreachable(error)) from None
