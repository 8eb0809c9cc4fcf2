"""Offers a sheet that is posted in the lobby as its writer's character."""

from collections.abc import Mapping

import discord

from dreadpost.client import Bot
from dreadpost.delivery.transport import DISCORD_TROUBLE
from dreadpost.interactions.request import Request
from dreadpost.messages.post import Button, Post
from dreadpost.messages.text import clip, plain
from dreadpost.plugin.interface import PLUGINS, plugin_of
from dreadpost_rules.model import Forbidden, Stale

JOIN_AS = "post-sheet"
_LEAST_LINES = 4


def sheets_in(text: str) -> dict[str, Mapping[str, str]]:
    """The options of /game join, for each game that reads the text as a sheet."""
    if text.count("\n") < _LEAST_LINES - 1:
        return {}
    return {name: sheet for name, plugin in PLUGINS.items() if (sheet := plugin.sheet_in(text))}


async def offer(bot: Bot, channel_id: int, message: discord.Message) -> Post | None:
    """The game is looked up only for a post that some game reads as a sheet."""
    sheets = sheets_in(message.content)
    record = await bot.loader.game_in(channel_id) if sheets else None
    if not record or record.rules.name not in sheets or record.state.table.phase != "lobby":
        return None
    seat, sheet = record.seat_of(message.author.id) or 0, sheets[record.rules.name]
    if seat in record.rules.players(record.state) or record.state.table.is_gm(seat):
        return None
    read = " · ".join(f"{option.capitalize()}: {plain(clip(text, 200))}" for option, text in sheet.items() if text)
    label = clip(f"Join as {sheet.get('name') or 'this character'}", 80)
    join = Button(label, JOIN_AS, arg=f"{message.author.id} {message.id}", style="primary")
    return Post(f"That reads like a character, who has not joined yet. {read}", buttons=[join])


async def options(request: Request) -> Mapping[str, str]:
    """Of /game join, from the post as it stands now."""
    writer, message_id = request.numbers(2)
    if writer != request.interaction.user.id:
        raise Forbidden("That character is somebody else's. /game join makes your own.")
    try:
        channel = request.bot.get_partial_messageable(request.interaction.channel_id or 0)
        text = (await channel.fetch_message(message_id)).content
    except DISCORD_TROUBLE:
        text = ""
    if not (sheet := plugin_of(request).sheet_in(text)):
        raise Stale("I can no longer read a sheet in that post. Post it again, or use /game join.")
    return {option: text for option, text in sheet.items() if text}
