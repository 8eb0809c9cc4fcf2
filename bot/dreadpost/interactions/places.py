"""Checks the channels that a user names for a game."""

from typing import Any

import discord
from discord.abc import GuildChannel
from discord.app_commands import AppCommandChannel, AppCommandThread

from dreadpost import access
from dreadpost.client import Interaction
from dreadpost.interactions import permissions
from dreadpost_rules.model import Forbidden, Illegal, Unavailable
from dreadpost_rules.names import listed

# Unresolved, so that a channel which is not in discord.py's cache, such as an archived thread, is no error.
GameChannel = AppCommandChannel | AppCommandThread
_WRITABLE = (
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.news_thread,
)


def require_usable(interaction: Interaction, place: GameChannel) -> None:
    if place.guild_id != interaction.guild_id:
        raise Illegal("That channel is on another server. A game stays on one: pick a channel here.")
    if place.type not in _WRITABLE:
        raise Illegal("A game needs a text channel, a thread or a forum post. Pick one of those.")
    # Or the bot would post for them where they may not.
    thread, member = place if isinstance(place, AppCommandThread) else None, interaction.user
    assert isinstance(member, discord.Member)
    if not access.granted(place.permissions, member, thread=bool(thread), locked=bool(thread and thread.locked)).write:
        raise Forbidden("You cannot send messages in that channel, so your game cannot use it. Pick another.")


def bot_lacks(interaction: Interaction, place: GameChannel | None) -> list[str]:
    """The permissions that the bot lacks in a channel: by default, the interaction's."""
    if place is None:
        return permissions.lacking(interaction.app_permissions, thread=isinstance(interaction.channel, discord.Thread))
    data: Any = interaction.data
    thread = isinstance(place, AppCommandThread)
    # Discord says what the bot may do in a channel that is named, since a thread may well not be in any cache.
    if told := data["resolved"]["channels"][str(place.id)].get("app_permissions"):
        return permissions.lacking(discord.Permissions(int(told)), thread=thread)
    channel = place.parent if isinstance(place, AppCommandThread) else place.resolve()
    # Not a text channel's own method, which takes Attach Files from whoever may write only in its threads.
    return (
        permissions.lacking(GuildChannel.permissions_for(channel, channel.guild.me), thread=thread) if channel else []
    )


def require_writable(interaction: Interaction, place: GameChannel | None) -> None:
    where = "here" if place is None else "there"
    if place is None and not access.here(interaction).write:
        raise Forbidden("You cannot send messages here, so your game cannot use this channel. Go to another.")
    if lacking := bot_lacks(interaction, place):
        raise Unavailable(
            f"I cannot run a game {where} without {listed(lacking)}. Ask a moderator, or use another channel."
        )
