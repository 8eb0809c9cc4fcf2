"""What Discord lets a user do in a game's channel, as things stand now. A seat alone gives no right to read or post."""

import asyncio
from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from dreadpost.store.games import Record
from dreadpost_rules.audience import Viewer, in_room
from dreadpost_rules.model import MAIN_ROOM, Room
from dreadpost_rules.table.state import Channel

Interaction = discord.Interaction[Any]

# A game may have hundreds of private threads, and Discord limits the bot's requests a second.
ASKED_AT_ONCE = 5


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


async def to_game(interaction: Interaction, record: Record) -> Access:
    """In the game's main channel."""
    # A damaged game may not know its channel.
    if interaction.channel_id == record.rooms.get(MAIN_ROOM, interaction.channel_id):
        return here(interaction)
    return await _from_elsewhere(await _member(interaction, record.guild_id), record)


async def reader(interaction: Interaction, record: Record, among: Container[Room] | None = None) -> Viewer:
    """The user as a viewer of the game, with only the channels that Discord lets them read.

    Each private thread costs a request, so `among` names the added rooms that matter.
    """
    viewer, table = record.viewer(record.seat_of(interaction.user.id)), record.state.table
    teams = [room for room in record.own_rooms if room != MAIN_ROOM and viewer.sees(in_room(room))]
    added = {room: channel for room, channel in table.channels.items() if among is None or room in among}
    if not (teams or added):
        return viewer
    member, seated = await _member(interaction, record.guild_id), record.takes_part(interaction.user.id)
    guards = {channel.guard for channel in added.values()} | {record.rooms[room] for room in teams}
    found = await _in_channels(member, list(guards))

    def may_read(channel: Channel) -> bool:
        if channel.private and table.is_removed(viewer.seat):
            return False
        if (granted := found[channel.guard]) is None:
            return not channel.private or viewer.seat in channel.writers
        its_team = table.phase == "closed" or viewer.sees(in_room(channel.home))
        return its_team and granted.view and (granted.history or seated)

    return viewer._replace(
        channels=frozenset(room for room, channel in added.items() if channel.revealed or may_read(channel)),
        shut_out=frozenset(room for room in teams if not (found[record.rooms[room]] or Access(view=True)).view),
    )


async def _in_channels(member: discord.Member | None, places: list[int]) -> dict[int, Access | None]:
    found: dict[int, Access | None] = {}
    for start in range(0, len(places), ASKED_AT_ONCE):
        some = places[start : start + ASKED_AT_ONCE]
        found |= zip(some, await asyncio.gather(*(in_channel(member, place) for place in some)), strict=True)
    return found


def has_fewer_readers(guild: discord.Guild | None, place: int, main: int) -> bool:
    """Whether the cache shows that some who can see the main channel cannot see this one."""
    channel, other = (guild and guild.get_channel_or_thread(each) for each in (place, main))
    if isinstance(channel, discord.Thread) and channel.is_private():
        return True
    (allowed, denied), (main_allowed, main_denied) = _view_overwrites(channel), _view_overwrites(other)
    return bool(denied - main_denied or (denied and main_allowed - allowed))


def _view_overwrites(channel: object) -> tuple[set[int], set[int]]:
    """The roles and members that are allowed to view a channel, and those that are denied it."""
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    overwrites = channel.overwrites if isinstance(channel, discord.abc.GuildChannel) else {}
    views = {target.id: overwrite.view_channel for target, overwrite in overwrites.items()}
    return {id_ for id_, view in views.items() if view}, {id_ for id_, view in views.items() if view is False}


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


async def _from_elsewhere(member: discord.Member | None, record: Record) -> Access:
    found = await in_channel(member, record.rooms[MAIN_ROOM])
    if found or not member:
        return found or Access()
    # It may have been private, so the game is left to its table.
    permissions = member.guild_permissions
    permissions.view_channel = record.loads and record.takes_part(member.id)
    return granted(permissions, member, thread=False, locked=False)


async def in_channel(member: discord.Member | None, place: int) -> Access | None:
    """None if the channel is gone, or closed to the bot."""
    if member is None:
        return Access()
    guild = member.guild
    try:
        channel = guild.get_channel_or_thread(place) or await guild.fetch_channel(place)
        thread = channel if isinstance(channel, discord.Thread) else None
        if thread:
            channel = thread.parent or await guild.fetch_channel(thread.parent_id)
    except (discord.NotFound, discord.Forbidden):
        return None
    permissions = channel.permissions_for(member)
    if thread and thread.is_private() and not permissions.manage_threads:
        try:
            await thread.fetch_member(member.id)
        except (discord.NotFound, discord.Forbidden):
            return Access()
    return granted(permissions, member, thread=bool(thread), locked=bool(thread and thread.locked))
