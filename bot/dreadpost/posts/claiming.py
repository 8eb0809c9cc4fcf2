"""Whose a proxy's copy is, when nobody saw it sent. What was seen outweighs a claim, and so does a later claim."""

from functools import partial

import discord

from dreadpost.interactions.request import Request
from dreadpost.posts import content, proxies
from dreadpost.posts import record as journalled
from dreadpost.posts.channels import Channel
from dreadpost.posts.inbox import inbox_of
from dreadpost.posts.proxies import Copy
from dreadpost.store import proxy_names
from dreadpost_rules.model import Forbidden
from dreadpost_rules.table.asides import checksum


async def claim(request: Request, copy: discord.Message) -> bool:
    """Frees a copy for whoever asks, if it may be theirs. Call it in the channel's turn."""
    bot, listener, user_id = request.bot, inbox_of(request.bot).listener, request.interaction.user.id
    post = await listener.taken(copy.id)
    if post and (post.user_id == user_id or not post.is_presumed):
        return post.user_id == user_id
    if not request.table.seated or (not post and await listener.is_known(copy.id)):
        return False
    seen = await bot.database.read(proxy_names.users, request.record, proxies.name_of(copy), seen=True)
    if seen and user_id not in seen:
        raise Forbidden("Another player posts under that name. If you do too, post under it once, and then try again.")
    if post:
        await journalled.forget(bot, [copy.id])
        await journalled.retract(bot, [copy.id])
        await bot.writer.write(partial(journalled.disown, post=post))
        await listener.notices.withdraw(listener.notices.on(copy.id))
    return True


async def first_in_question(request: Request) -> discord.Message | None:
    """The copy that was asked about or, if that has gone, the next under its name. The button has both."""
    listener, (first, _, name) = inbox_of(request.bot).listener, request.arg.partition("/")
    if first.isdecimal():
        async for message in request.bot.transport.channels.since(request.interaction.channel_id or 0, int(first) - 1):
            named = listener.is_proxied(message) and name == str(checksum(proxies.name_of(message)))
            if named or message.id == int(first):
                return message
    return None


async def claim_later_ones(request: Request, channel: Channel, first: discord.Message) -> None:
    """One question stands for every copy under its name."""
    listener, name = inbox_of(request.bot).listener, proxies.name_of(first)
    async for message in request.bot.transport.channels.since(channel.id, first.id):
        if listener.is_proxied(message) and proxies.name_of(message) == name:
            async with channel.turn():
                if await claim(request, message) and not await listener.taken(message.id):
                    whole = await content.whole(message)
                    await listener.copies.take(Copy(whole, listener.words(whole)), request.interaction.user.id)
                    await listener.copies.note_name(message, seen=False)
