"""Adds channels and threads to a game, and takes them out. The rules pass their ids on without reading them."""

from dataclasses import replace

from dreadpost_rules.audience import EVERYONE, in_room
from dreadpost_rules.game import Command, Context, Event, Events, State
from dreadpost_rules.model import FIRST_ADDED_ROOM, Duplicate, Forbidden, NotFound, OverLimit, Room, Unconfirmed
from dreadpost_rules.personal import Impersonal
from dreadpost_rules.table.presence import hear
from dreadpost_rules.table.state import Channel, Table, Use

MOST_CHANNELS = 200


class ChannelSet(Event, kind="table.ChannelSet"):
    use: Use
    private: bool
    scene: bool = False


class ThreadAsked(Event, kind="table.ThreadAsked"):
    """Asks whether a thread is a scene or table talk."""


class ChannelRevealed(Event, kind="table.ChannelRevealed"):
    name: Impersonal


class DiceChannelLost(Event, kind="table.DiceChannelLost"):
    pass


class AddThread(Command, kind="table.AddThread"):
    """Adds a thread of one of the game's channels, unannounced, because one of the table has acted in it."""

    attends = False
    channel: Channel

    def apply(self, state: State, ctx: Context) -> Events:
        if state.table.room_for(self.channel.id) is None:
            _add(self.channel, state.table)
        yield from ()


class UpdateChannel(Command, kind="table.UpdateChannel"):
    """Follows a change that was made in Discord. A channel that has once been private stays so."""

    id: int
    name: str
    private: bool

    def apply(self, state: State, ctx: Context) -> Events:
        _added(self.id, state.table).name = self.name
        for channel in state.table.channels.values():
            channel.private |= self.private and channel.guard == self.id
        yield from ()


class SetChannel(Command, kind="table.SetChannel"):
    attends = False
    channel: Channel
    # Some who can read it cannot read the main channel.
    more_readers: bool = False

    def apply(self, state: State, ctx: Context) -> Events:
        table, new = state.table, self.channel
        room = table.room_for(new.id)
        old = table.channels[room] if room else None
        unanswered = new.of_the_game and (old is None or old.use == "undecided") and new.use in ("story", "talk")
        if not (unanswered and ctx.seat in ctx.rules.players(state)):
            _require_host(table, ctx, "change the game's channels")
        table.require_phase("lobby", "playing", "over")
        if new.use == "dice" and self.more_readers and not ctx.confirmed:
            raise Unconfirmed(
                f"More people can read {new.name} than this game's channel. Show them its dice, with their comments, "
                "and its calls and reminders?"
            )
        if new.use == "dice":
            for other in table.channels.values():
                other.use = "talk" if other.use == "dice" else other.use
        yield ChannelSet(to=in_room(_add(new, table)), use=new.use, private=new.private, scene=new.is_scene)
        for seat, prompt in old.unheard.items() if old and new.use == "story" else ():
            if prompt == _prompt(state, ctx):
                hear(state, replace(ctx, actor=seat))


class DropChannel(Command, kind="table.DropChannel"):
    """What was written there stays in the story, for those who may read it."""

    attends = False
    id: int

    def apply(self, state: State, ctx: Context) -> Events:
        # With no actor, another game is taking it.
        if ctx.actor is not None:
            _require_host(state.table, ctx, "change the game's channels")
        channel = _added(self.id, state.table)
        if channel.dropped:
            raise Duplicate("That channel is out of the game already. /game channel lists those that are in it.")
        channel.dropped = True
        yield from ()


class RevealChannel(Command, kind="table.RevealChannel"):
    attends = False
    id: int

    def apply(self, state: State, ctx: Context) -> Events:
        if not state.table.in_charge(ctx.actor):
            raise Forbidden("Only the GM, or the host of a game with none, can reveal a private scene.")
        channel = _added(self.id, state.table)
        if channel.revealed:
            raise Duplicate("That has been revealed already. /recap and /game export have it.")
        if not ctx.confirmed:
            raise Unconfirmed(
                f"Show all that is written in {channel.name}, now and later, to everyone who can read this game's "
                "recap and book? This cannot be undone."
            )
        channel.revealed = True
        yield ChannelRevealed(to=EVERYONE, name=channel.name)


def hear_later(state: State, ctx: Context, text: str) -> None:
    """For a post in a thread that may yet be a scene. It takes its writer's turn then, if that turn has not passed."""
    channel, prompt = state.table.channels.get(ctx.channel or 0), _prompt(state, ctx)
    if channel and channel.use == "undecided" and prompt and not (text and ctx.rules.is_remark(state, ctx, text)):
        channel.unheard[ctx.seat] = prompt


def _prompt(state: State, ctx: Context) -> str:
    return next((wait.prompt for wait in ctx.rules.waits(state)), "") if state.table.phase == "playing" else ""


def lose(room: Room, table: Table) -> Events:
    """For a channel that takes no more posts. No clock stops, and the dice go back to the story."""
    if room == table.dice_room:
        table.channels[room].use = "talk"
        yield DiceChannelLost(to=EVERYONE)


def _require_host(table: Table, ctx: Context, what: str) -> None:
    if not (table.in_charge(ctx.actor) or ctx.moderator):
        raise Forbidden(f"Only the GM, the host or a member with Manage Channels can {what}. Ask one of them.")


def _added(channel_id: int, table: Table) -> Channel:
    if (room := table.room_for(channel_id)) is None:
        raise NotFound("That channel has not been added to this game. /game channel lists those that have.")
    return table.channels[room]


def _add(new: Channel, table: Table) -> Room:
    """A channel that comes back keeps its room, and so its part of the story."""
    room = table.room_for(new.id) or FIRST_ADDED_ROOM + len(table.channels)
    if room not in table.added_rooms and len(table.added_rooms) >= MOST_CHANNELS:
        raise OverLimit(
            f"A game can have {MOST_CHANNELS} more channels and threads. Take a finished one out with "
            "/game channel use:none. Its story stays."
        )
    old = table.channels.get(room)
    table.channels[room] = new.model_copy(update=old.model_dump(include={"revealed", "writers"}) if old else {})
    return room
