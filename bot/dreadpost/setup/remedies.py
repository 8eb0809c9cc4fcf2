"""What a host can do about each of Discord's refusals."""

from collections.abc import Sequence

import discord

from dreadpost.interactions.permissions import title
from dreadpost_rules.names import listed

TWO_FACTOR = 60003
_FILTERED = "This server's AutoMod or link filter blocks the bot. Exempt its role in Server Settings, AutoMod."
_CLOSED = "That user must share a server with the bot, and allow Direct Messages in that server's Privacy Settings."
BY_CODE = {
    10003: "No channel has that id. Turn on Developer Mode in Discord, then hold or right-click one to copy it.",
    10013: "No user has that id. Turn on Developer Mode in Discord, then hold or right-click the user to copy it.",
    30003: "The channel has as many pins as Discord allows. Unpin one.",
    30007: "The channel has as many webhooks as Discord allows. Delete one in Edit Channel, Integrations.",
    30034: "The bot has registered as many commands as Discord allows in a day. Try again tomorrow.",
    30058: "The server has as many webhooks as Discord allows. Delete one in Server Settings, Integrations.",
    50001: "Invite the bot to that server, and allow it View Channel there. In a private thread, add it too.",
    50007: _CLOSED,
    50278: _CLOSED,
    TWO_FACTOR: (
        "This server requires two-factor authentication for moderation. Turn it on for the account that owns the bot."
    ),
    160005: "The thread is locked. Unlock it.",
    160006: "The server has as many active threads as Discord allows. Close some.",
    200000: _FILTERED,
    200001: _FILTERED,
    240000: _FILTERED,
    400001: "Discord has limited this server's uploads. Only its support can lift that.",
}


def allow(permissions: Sequence[str]) -> str:
    return f"Allow {listed(map(title, permissions))} for the bot in Edit Channel, Permissions."


def explain(error: Exception, lacking: Sequence[str] = ()) -> str:
    """Says what to do about an error. It quotes only Discord's own, since others can hold a token."""
    if isinstance(error, discord.app_commands.CommandSyncFailure):
        return f"Discord refused them ({' '.join(error.text.split())}). Please report this."
    if isinstance(error, discord.RateLimited):
        return f"Discord asks the bot to wait. Try again in {error.retry_after:.0f} s."
    if not isinstance(error, discord.HTTPException):
        return f"Discord did not answer ({type(error).__name__}). Check the network, and try again."
    if lacking and error.code in (50001, 50013, 160002):
        remedy = allow(lacking)
    elif error.status >= 500:
        remedy = "Try again. If Discord is up and this goes on, please report it."
    else:
        remedy = BY_CODE.get(error.code, "Please report this.")
    return f"Discord said {error.status}, code {error.code} ({' '.join(error.text.split())[:200]}). {remedy}"
