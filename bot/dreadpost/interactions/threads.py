"""Makes any thread of a game's channel a place to play in."""

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from dreadpost import access
from dreadpost.client import Bot, Interaction
from dreadpost.engine.moves import Submission
from dreadpost.store.games import Record
from dreadpost_rules.model import MAIN_ROOM
from dreadpost_rules.table.channels import AddThread, UpdateChannel
from dreadpost_rules.table.state import Channel, Use

Place = discord.Thread | discord.abc.GuildChannel | AppCommandChannel | AppCommandThread


async def game_of(interaction: Interaction) -> Record | None:
    """The game of the interaction's channel, or else that of its thread's channel."""
    loader = interaction.client.loader
    record = await loader.game_in(interaction.channel_id or 0)
    if record or not (thread := _in_thread(interaction)):
        return record
    record = await loader.game_in(thread.parent_id)
    # The table may have taken this thread out.
    return record if record and record.loads and record.state.table.room_for(thread.id) is None else None


async def entered(interaction: Interaction, record: Record | None) -> Record | None:
    """The game for a move, which takes this thread first if it is in one of its channels."""
    if not (thread := _in_thread(interaction)) or (record and thread.id in record.rooms.values()):
        return record
    here = await game_of(interaction)
    if here is None or (record and record.id != here.id):
        return record
    if thread.id in here.rooms.values():
        return here
    return await add(interaction.client, here, thread, interaction.user.id)


async def add(bot: Bot, record: Record, thread: discord.Thread, user_id: int) -> Record:
    """Adds a thread that is no game's, unless the user is not at the table."""
    if record.state.table.phase == "closed" or not record.takes_part(user_id):
        return record
    command = AddThread(channel=described(bot, record, thread, "undecided"))
    return (await bot.writer.play(Submission(record.id, command))).record


async def changed(bot: Bot, channel_id: int, name: str) -> None:
    """Notes an added channel's new name, or that it has been made private."""
    record = await bot.loader.game_in(channel_id) if channel_id in bot.game_channels else None
    if record and record.loads and (channel := record.state.table.channels.get(record.room_at(channel_id) or 0)):
        private = access.has_fewer_readers(bot.get_guild(record.guild_id), channel_id, record.rooms[MAIN_ROOM])
        if name != channel.name or (private and not channel.private):
            await bot.writer.play(Submission(record.id, UpdateChannel(id=channel_id, name=name, private=private)))


def described(bot: Bot, record: Record, place: Place, use: Use) -> Channel:
    parent = place.parent_id if isinstance(place, discord.Thread | AppCommandThread) else 0
    is_private_thread, within = place.type is discord.ChannelType.private_thread, record.room_at(parent)
    guard = parent if parent and not is_private_thread else place.id
    home = within if within in record.own_rooms else MAIN_ROOM
    fewer = access.has_fewer_readers(bot.get_guild(record.guild_id), guard, record.rooms[MAIN_ROOM])
    return Channel(
        id=place.id,
        name=place.name,
        use=use,
        parent=parent,
        of_the_game=within is not None,
        home=home,
        guard=guard,
        private=is_private_thread or fewer or home != MAIN_ROOM,
    )


def _in_thread(interaction: Interaction) -> discord.Thread | None:
    """The interaction's channel, if it is a thread of one that a game has used."""
    thread = interaction.channel
    return (
        thread if isinstance(thread, discord.Thread) and thread.parent_id in interaction.client.game_channels else None
    )
