"""The page that lists a game's channels, and the form that adds one."""

import discord

from dreadpost.interactions.request import Request
from dreadpost.messages.channel_words import USES
from dreadpost.messages.components import MOST_CHOICES
from dreadpost.messages.post import BONE, Button, Choice, Form, Menu, Pick, Post
from dreadpost.messages.text import lines, paragraphs, plain, room_link, small
from dreadpost_rules.audience import in_room
from dreadpost_rules.model import MAIN_ROOM
from dreadpost_rules.names import true_keys
from dreadpost_rules.table.channels import MOST_CHANNELS
from dreadpost_rules.table.state import Channel

SET_CHANNEL, REVEAL = "set channel", "reveal channel"


async def channels_page(request: Request, done: str = "") -> Post:
    """It names only the channels that the user may read."""
    table, viewer = request.record.state.table, await request.reader()
    seen = [channel for room, channel in table.channels.items() if viewer.sees(in_room(room))]
    teams = [room for room in request.record.own_rooms if room != MAIN_ROOM and viewer.sees(in_room(room))]
    text = paragraphs(
        done,
        lines(
            f"### Channels of {plain(request.table.title)}",
            f"- {room_link(MAIN_ROOM)}: story, with the board",
            *(f"- {room_link(room)}: a team's" for room in teams),
            *(_line(channel) for channel in seen if not channel.dropped),
        ),
        lines(*(f"**{use.title()}:** {meaning}." for use, meaning in USES.items())),
        small(f"Any thread of these works at once. A game can add {MOST_CHANNELS} channels and threads."),
    )
    hidden = [Choice(str(each.id), each.name) for each in seen if each.private and not each.revealed]
    reveal = Menu("Reveal a private scene in the recap and the book", REVEAL, hidden[-MOST_CHOICES:])
    runs = table.in_charge(request.seat)
    add = {Button("Add or change one", SET_CHANNEL, style="primary"): runs or request.moderator}
    return Post(text, BONE, buttons=true_keys(add), menus=[reveal] if runs and hidden else [])


def _line(channel: Channel) -> str:
    use = "a scene" if channel.is_scene else "a scene or talk? Nobody has said" if channel.use == "undecided" else ""
    notes = true_keys({"private": channel.private, "revealed": channel.revealed})
    # Discord shows a deleted thread's mention as unknown.
    name = f" “{plain(channel.name)}”" if channel.is_scene else ""
    return f"- <#{channel.id}>: {', '.join([(use or channel.use) + name, *notes])}"


def channel_form(request: Request, member: discord.Member) -> Form:
    """It offers the channels nearest to the game's. The command takes any."""
    own = request.record.own_rooms.values()
    category = getattr(member.guild.get_channel_or_thread(request.record.rooms[MAIN_ROOM]), "category_id", None)
    usable = [c for c in member.guild.text_channels if c.id not in own and c.permissions_for(member).send_messages]
    usable.sort(key=lambda channel: channel.category_id != category)
    places = [Choice(str(channel.id), f"#{channel.name}"[:100]) for channel in usable[:MOST_CHOICES]]
    uses = [Choice(use, use.title(), meaning) for use, meaning in (USES | {"none": "Take it out of the game"}).items()]
    fields = [
        Pick("channel", "Which channel?", places, "For any other, use /game channel"),
        Pick("use", "For what?", uses),
    ]
    return Form("A channel for this game", SET_CHANNEL, fields)
