"""/game channel, and the answer to whether a thread is a scene."""

from functools import partial
from typing import Literal, cast

import discord
from discord import app_commands

from dreadpost import access
from dreadpost.interactions import permissions, places, threads
from dreadpost.interactions.places import GameChannel
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.threads import Place
from dreadpost.messages.channel_words import THREAD_USE
from dreadpost.messages.post import Post
from dreadpost.pages.channels import REVEAL, SET_CHANNEL, channel_form, channels_page
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.posts.inbox import inbox_of
from dreadpost.store import games
from dreadpost_rules.audience import in_room
from dreadpost_rules.model import MAIN_ROOM, Duplicate, Forbidden, Malformed, NotFound, Stale, Unavailable
from dreadpost_rules.names import counted, listed
from dreadpost_rules.table.channels import DropChannel, RevealChannel, SetChannel
from dreadpost_rules.table.state import Channel

Chosen = Literal["story", "talk", "dice", "none"]


class ChannelsCog(Cog):
    verbs = {
        "channels": channels_page,
        REVEAL: lambda request: _reveal(request, int(request.text()) if request.text().isdecimal() else 0),
    }

    @slash("game channel", "Add a channel or thread for story, talk or dice. With no options, list them")
    @app_commands.describe(
        channel="Which one. This one, by default",
        use="What it is for. None takes it out of the game",
        reveal="GM: show this private scene to everyone, in the recap and the book",
    )
    async def channel(
        self, request: Request, channel: GameChannel | None = None, use: Chosen | None = None, reveal: bool = False
    ) -> Answer:
        interaction = request.interaction
        if request.found is None and use:
            await _enter_own_game(request)
        if reveal and use:
            raise Malformed("Do one thing at a time: give use, or reveal.")
        if reveal:
            return await _reveal(request, channel.id if channel else interaction.channel_id or 0)
        if use is None:
            hint = "Give `use` too, to say what that channel is for." if channel else ""
            return await channels_page(request, hint)
        if use != "none":
            if channel:
                places.require_usable(interaction, channel)
            places.require_writable(interaction, channel)
        return _set(request, channel or cast(Place, interaction.channel), use)

    @verb(SET_CHANNEL)
    async def form(self, request: Request) -> Answer:
        member, use, picked = request.interaction.user, request.text("use"), request.text("channel")
        if not isinstance(member, discord.Member):
            raise Unavailable("Use `/game channel` in the game's server.")
        if not use:
            return channel_form(request, member)
        place = member.guild.get_channel(int(picked)) if picked.isdecimal() else None
        if not isinstance(place, discord.TextChannel) or use not in ("story", "talk", "dice", "none"):
            raise NotFound("I found no such channel. Make it first, or name it with /game channel.")
        if not (await access.in_channel(member, place.id) or access.Access()).write:
            raise Forbidden("You cannot send messages in that channel, so your game cannot use it. Pick another.")
        if use != "none" and (lacking := permissions.lacking(place.permissions_for(member.guild.me), thread=False)):
            raise Unavailable(
                f"I cannot play there without {listed(lacking)}. Ask a moderator, or use another channel."
            )
        return _set(request, place, cast(Chosen, use))

    @verb(THREAD_USE)
    def answer(self, request: Request) -> Answer:
        table, thread = request.record.state.table, request.interaction.channel
        channel = table.channels.get(request.record.room_at(request.interaction.channel_id) or 0)
        if not (channel and isinstance(thread, discord.Thread) and request.arg in ("story", "talk")):
            raise Stale("This thread is no longer part of that game.")
        if channel.use != "undecided":
            raise Duplicate(
                f"This thread is for {channel.use} already. The GM or the host can change that with /game channel."
            )
        return _set(request, thread, cast(Chosen, request.arg))


async def _enter_own_game(request: Request) -> None:
    """In a channel that is no game's, the command is for the one game that its user runs on this server."""
    bot, interaction = request.bot, request.interaction
    played = await bot.database.read(games.of_user, bot.books, interaction.user.id)
    run = [
        record
        for record in played
        if record.guild_id == interaction.guild_id
        and record.state.table.phase != "closed"
        and record.state.table.in_charge(record.seat_of(interaction.user.id))
    ]
    if len(run) != 1:
        raise NotFound(
            "There is no game in this channel. Use /game channel in the game's own, and name this one there."
        )
    await request.enter(run[0])


def _set(request: Request, place: Place, use: Chosen) -> Submit:
    record = request.record
    if place.id in record.own_rooms.values():
        raise Duplicate(
            "That is this game's main channel, or a team's. Name another, or move the game with /game move."
        )
    if use == "none":
        done = f"<#{place.id}> is out of the game. What it added to the story stays."
        return Submit(DropChannel(id=place.id), then=partial(channels_page, done=done))
    channel = threads.described(request.bot, record, place, use)
    old = record.state.table.channels.get(record.room_at(place.id) or 0)
    takes_in = channel.is_scene and record.state.table.chat and not (old and old.is_scene)
    wider = access.has_fewer_readers(request.interaction.guild, record.rooms[MAIN_ROOM], channel.guard)
    command = SetChannel(channel=channel, more_readers=wider and not channel.private)
    return Submit(command, then=partial(_added, channel=channel, takes_in=takes_in))


async def _added(request: Request, channel: Channel, *, takes_in: bool) -> Post:
    if not channel.is_scene:
        done = f"<#{channel.id}> is now for {channel.use}."
        return Post(done) if channel.of_the_game else await channels_page(request, done)
    count = await inbox_of(request.bot).listener.take_in(request.record, channel.id) if takes_in else 0
    earlier = f" It took in {counted(count, 'post')} from before." if count else ""
    return Post(f"<#{channel.id}> is now a scene.{earlier}")


async def _reveal(request: Request, channel_id: int) -> Submit:
    room = request.record.state.table.room_for(channel_id)
    if room is None or not (await request.reader()).sees(in_room(room)):
        raise NotFound("That is no scene of this game that you can read. /game channel lists those that are.")
    return Submit(RevealChannel(id=channel_id))
