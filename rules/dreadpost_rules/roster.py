"""A base for games in which joining takes only a name. It brings the lobby's commands."""

from typing import TypeVar

from pydantic import Field

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Event, Events, Rules, State, V
from dreadpost_rules.model import Duplicate, OverLimit, Seat
from dreadpost_rules.names import free_to_take, tidy
from dreadpost_rules.personal import CharacterName, Impersonal, OwnName
from dreadpost_rules.table.lobby import set_up_table
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.players import require_player
from dreadpost_rules.table.seats import require_may_play

MOST_PLAYERS = 24


class Roster(State):
    names: dict[Seat, CharacterName] = Field(default_factory=dict)


class Opened(Event, kind="table.Opened"):
    title: Impersonal


class Joined(Event, kind="table.Joined", gist="{name}'s joining"):
    name: OwnName


class Renamed(Event, kind="table.Renamed", gist="{name}'s new name"):
    old: CharacterName
    name: OwnName


class Open(Command, kind="table.Open"):
    title: str
    pace: Pace
    has_gm: bool = False

    def apply(self, state: State, ctx: Context) -> Events:
        set_up_table(state, ctx, title=self.title, pace=self.pace, has_gm=self.has_gm)
        yield Opened(to=EVERYONE, title=state.table.title)


class Join(Command, kind="table.Join"):
    name: str

    def apply(self, state: Roster, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        require_may_play(state.table, ctx.seat)
        if ctx.seat in state.names:
            raise Duplicate(f"You play {state.names[ctx.seat]} already. /fix changes the name.")
        if len(state.names) >= MOST_PLAYERS:
            raise OverLimit(f"This game is full, at {MOST_PLAYERS} players. Open another with /game new.")
        state.names[ctx.seat] = name = free_to_take(tidy(self.name, "name"), state.names.values(), "character")
        yield Joined(to=EVERYONE, name=name)


class Rename(Command, kind="table.Rename"):
    attends = False

    name: str

    def apply(self, state: Roster, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        old, others = require_player(state, ctx), (name for seat, name in state.names.items() if seat != ctx.seat)
        state.names[ctx.seat] = name = free_to_take(tidy(self.name, "name"), others, "character")
        yield Renamed(to=EVERYONE, old=old, name=name)


R = TypeVar("R", bound=Roster)


class RosterRules(Rules[R, V]):
    def players(self, state: R) -> dict[Seat, str]:
        return dict(state.names)

    def leave(self, state: R, seat: Seat, ctx: Context) -> Events:
        del state.names[seat]
        return iter(())

    def ready_made(self, name: str) -> Command:
        return Join(name=name)
