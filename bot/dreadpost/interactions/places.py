"""Channels that a user names for a game."""

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from dreadpost.client import Interaction
from dreadpost.interactions import permissions
from dreadpost_rules.model import Refused
from dreadpost_rules.names import listed

# Unresolved, so that a channel which is not in discord.py's cache, such as an archived thread, is no error.
Place = AppCommandChannel | AppCommandThread
_WRITABLE = (
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.news_thread,
)


def require_usable(interaction: Interaction, place: Place) -> None:
    if place.guild_id != interaction.guild_id:
        raise Refused("That channel is on another server. A game stays on one: pick a channel here.")
    if place.type not in _WRITABLE:
        raise Refused("A game needs a text channel, a thread or a forum post. Pick one of those.")


def granted(place: Place, member: discord.Member) -> discord.Permissions | None:
    """What a member may do there, or None where the bot cannot tell."""
    channel = place.parent if isinstance(place, AppCommandThread) else place.resolve()
    return channel.permissions_for(member) if channel else None


def bot_lacks(interaction: Interaction, place: Place | None) -> list[str]:
    """With no place, in the channel of the interaction."""
    if place is None:
        return permissions.lacking(interaction.app_permissions, thread=isinstance(interaction.channel, discord.Thread))
    allowed = granted(place, interaction.guild.me) if interaction.guild else None
    return permissions.lacking(allowed, thread=isinstance(place, AppCommandThread)) if allowed is not None else []


def require_writable(interaction: Interaction, place: Place | None) -> None:
    if lacking := bot_lacks(interaction, place):
        where = "here" if place is None else "there"
        raise Refused(
            f"I cannot run a game {where} without {listed(lacking)}. Ask a moderator, or use another channel."
        )
