"""What Discord lets a user do in a game's channel, as things stand now. A seat alone gives no right to read or post."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from dreadpost.store.games import Record
from dreadpost_rules.model import MAIN_ROOM, Room

Interaction = discord.Interaction[Any]


class Access(NamedTuple):
    view: bool = False
    history: bool = False
    write: bool = False
    moderate: bool = False


def granted(permissions: discord.Permissions, member: discord.Member, *, thread: bool, locked: bool) -> Access:
    """Discord lets a muted member press buttons, and lets a bot post what they type."""
    if permissions.administrator:
        return Access(view=True, history=True, write=True, moderate=True)
    free = permissions.view_channel and not member.is_timed_out()
    writes = permissions.send_messages_in_threads if thread else permissions.send_messages
    return Access(
        view=permissions.view_channel,
        history=permissions.read_message_history,
        write=free and writes and (permissions.manage_threads or not locked),
        moderate=free and permissions.manage_channels,
    )


def available_guild(client: discord.Client, guild_id: int) -> discord.Guild | None:
    """The cached server, unless it is down or is still the stub, with no roles, that a session begins with."""
    guild = client.get_guild(guild_id)
    return guild if guild and not guild.unavailable else None


def here(interaction: Interaction) -> Access:
    """In the interaction's own channel, which costs no request."""
    if not isinstance(member := interaction.user, discord.Member):
        return Access(write=True)
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return granted(interaction.permissions, member, thread=bool(thread), locked=bool(thread and thread.locked))


async def to_game(interaction: Interaction, record: Record, room: Room = MAIN_ROOM) -> Access:
    """In one of the game's channels."""
    # A damaged game may not know its channel.
    if interaction.channel_id == record.rooms.get(room, interaction.channel_id):
        return here(interaction)
    return await _from_elsewhere(await _member(interaction, record.guild_id), record, room)


async def of_user(client: discord.Client, record: Record, user_id: int) -> Access:
    """In the game's main channel, with no interaction to go by."""
    return await _from_elsewhere(await _fetch_member(client, record.guild_id, user_id), record)


async def visible(interaction: Interaction, records: Sequence[Record]) -> list[tuple[Record, Access]]:
    """Those whose main channel the user can see. It asks after their membership once for each other server."""
    guilds = list({record.guild_id for record in records})
    members = dict(zip(guilds, await asyncio.gather(*(_member(interaction, id_) for id_ in guilds)), strict=True))
    found = await asyncio.gather(*(_from_elsewhere(members[record.guild_id], record) for record in records))
    return [(record, access) for record, access in zip(records, found, strict=True) if access.view]


async def _member(interaction: Interaction, guild_id: int) -> discord.Member | None:
    user = interaction.user
    if isinstance(user, discord.Member) and user.guild.id == guild_id and not user.guild.unavailable:
        return user
    return await _fetch_member(interaction.client, guild_id, user.id)


async def _fetch_member(client: discord.Client, guild_id: int, user_id: int) -> discord.Member | None:
    """Never from a cache: without a privileged intent, Discord does not say who has left or lost a role."""
    with suppress(discord.NotFound, discord.Forbidden):
        # Every DM comes to the first shard, which may not have this server.
        guild = available_guild(client, guild_id) or await client.fetch_guild(guild_id)
        return await guild.fetch_member(user_id)
    return None


async def _from_elsewhere(member: discord.Member | None, record: Record, room: Room = MAIN_ROOM) -> Access:
    if member is None:
        return Access()
    guild, place = member.guild, record.rooms[room]
    try:
        channel = guild.get_channel_or_thread(place) or await guild.fetch_channel(place)
        thread = channel if isinstance(channel, discord.Thread) else None
        if thread:
            channel = thread.parent or await guild.fetch_channel(thread.parent_id)
    except (discord.NotFound, discord.Forbidden):
        # It is gone, or closed to the bot, and may have been private. The game is left to its table.
        permissions = member.guild_permissions
        permissions.view_channel = record.loads and record.takes_part(member.id)
        return granted(permissions, member, thread=False, locked=False)
    permissions = channel.permissions_for(member)
    if thread and thread.is_private() and not permissions.manage_threads:
        try:
            await thread.fetch_member(member.id)
        except (discord.NotFound, discord.Forbidden):
            return Access()
    return granted(permissions, member, thread=bool(thread), locked=bool(thread and thread.locked))
