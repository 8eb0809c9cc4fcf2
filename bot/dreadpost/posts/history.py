"""Reading a channel's past from Discord, for what happened while the bot was away."""

import discord

from dreadpost.client import Bot
from dreadpost.delivery.rate_limiter import UNKNOWN_MESSAGE
from dreadpost.delivery.transport import Undeliverable
from dreadpost.posts.channels import Channel


def may_have_news(bot: Bot, channel: Channel) -> bool:
    """Discord bans a bot that is refused too often, so one that would be refused does not ask."""
    known = bot.get_channel(channel.id)
    if not isinstance(known, discord.TextChannel | discord.Thread | discord.VoiceChannel):
        # An archived thread is not in the cache.
        return channel.own and channel.live and bot.get_guild(channel.guild_id) is not None
    return readable(bot, channel.id) and (known.last_message_id or 0) > channel.read_to


def readable(bot: Bot, channel_id: int) -> bool:
    """As far as the bot can tell without asking."""
    known = bot.get_channel(channel_id)
    known = known.parent if isinstance(known, discord.Thread) else known
    if not isinstance(known, discord.abc.GuildChannel):
        return True
    granted = known.permissions_for(known.guild.me)
    return granted.view_channel and granted.read_message_history


async def is_answered(bot: Bot, message: discord.Message) -> bool:
    """For a message of which nothing is stored, and which may have been read before a crash."""
    later = [each async for each in bot.transport.channels.since(message.channel.id, message.id, one_page=True)]
    return any(each.author == bot.user and each.reference and each.reference.message_id == message.id for each in later)


async def fetch(bot: Bot, channel_id: int, message_id: int) -> discord.Message | None:
    """None only if Discord says that it has been deleted. Raises `Undeliverable` if it will not say."""
    try:
        async with bot.limiter.request():
            return await bot.get_partial_messageable(channel_id).fetch_message(message_id)
    except Undeliverable as refusal:
        if refusal.args[0] != UNKNOWN_MESSAGE:
            raise
    return None
