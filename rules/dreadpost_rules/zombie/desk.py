"""The GM writes the threats (rules 7 and 30)."""

import re
from collections import Counter
from typing import NamedTuple

from dreadpost_rules.audience import EVERYONE, GM
from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.model import Ambiguous, Duplicate, OverLimit, Stale, Untimely
from dreadpost_rules.names import fold, listed, pick, tidy, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.consequences import lift
from dreadpost_rules.zombie.events import ThreatWithdrawn
from dreadpost_rules.zombie.state import (
    DESCRIPTION_LIMIT,
    HIGHEST_LEVEL,
    MOST_THREATS,
    THREAT_NAME_LIMIT,
    StackName,
    Threat,
    Zombie,
    stack_named,
)
from dreadpost_rules.zombie.threats import edited, show_tops, shown


class Placed(NamedTuple):
    """A threat, and where it lies."""

    threat: Threat
    stack: StackName
    # "physical 2", "turned" or the like.
    place: str
    # The players can see it.
    public: bool
    stacked: bool = False


def all_threats(state: Zombie) -> list[Placed]:
    placed = [
        Placed(threat, name, f"{name} {position}", threat.id == stack.shown, stacked=True)
        for name, stack in state.stacks.items()
        for position, threat in enumerate(stack.threats, 1)
    ]
    placed += [Placed(threat, "physical", "turned", True) for threat in state.turned]
    placed += [
        Placed(state.runs[run.key], run.stack, run.label, True) for run in targets.runs(state) if run.key in state.runs
    ]
    if mission := state.mission or state.next_mission:
        placed.append(Placed(mission.threat, mission.stack, "mission", mission is state.mission))
    return placed


def find_threat(typed: str, among: list[Placed]) -> Placed:
    """By name, by place ("physical 2"; a bare stack means its top), or by the "#12" that autocomplete sends."""
    places = (fold(typed), f"{fold(typed)} 1")
    there = [placed for placed in among if placed.place in places or typed == f"#{placed.threat.id}"]
    if len(there) > 1:
        raise Ambiguous(f"That could be {listed((placed.threat.name for placed in there), 'or')}. Give its name.")
    if there:
        return there[0]
    if re.fullmatch(r"#\d+", typed):
        raise Stale("That threat is gone. Pick another from the list.")
    namesakes = Counter(fold(placed.threat.name) for placed in among)
    found = pick(typed, ((placed.threat.name, placed) for placed in among), "threat")
    if namesakes[fold(found.threat.name)] > 1:
        raise Ambiguous(
            f"Several threats are called {found.threat.name}. Give its place instead, such as {found.place}."
        )
    return found


class Rewording(Command, kind=None):
    name: str | None = None
    level: int | None = None
    description: Prose | None = None
    milestone: bool | None = None
    zombie: bool | None = None

    def written(self, state: Zombie) -> Threat:
        name = tidy(self.name or "", "threat's name", THREAT_NAME_LIMIT)
        return state.numbered(self.reword(Threat(name=name, own=True)))

    def reword(self, threat: Threat) -> Threat:
        words = threat.name, threat.description
        if self.name is not None:
            threat.name = tidy(self.name, "threat's name", THREAT_NAME_LIMIT)
        if self.level is not None:
            if not 1 <= self.level <= HIGHEST_LEVEL:
                raise OverLimit(f"A level is a whole number from 1 to {HIGHEST_LEVEL}, and that is {self.level}.")
            threat.level = self.level
        if self.description is not None:
            threat.description = within(self.description, "description", DESCRIPTION_LIMIT)
        threat.own = threat.own or (threat.name, threat.description) != words
        threat.milestone = threat.milestone if self.milestone is None else self.milestone
        threat.zombie = threat.zombie if self.zombie is None else self.zombie
        return threat


class AddThreat(Rewording, kind="zombie.AddThreat"):
    stack: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        _require_desk(state, ctx)
        name, threat = stack_named(self.stack), self.written(state)
        _insert(threat, name, MOST_THREATS, state)
        yield edited("added", name, threat, state)
        yield from _turn_up(state)


class EditThreat(Rewording, kind="zombie.EditThreat"):
    threat: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        _require_desk(state, ctx)
        placed = find_threat(self.threat, all_threats(state))
        before, face_up = placed.threat.model_copy(), shown(placed.threat, "", state)
        if self.reword(placed.threat) == before:
            raise Duplicate(f"That leaves {before.name} as it is. Give a new name, level or description.")
        note_level(placed, before.level, state)
        yield edited("edited", placed.stack, placed.threat, state)
        if placed.public and shown(placed.threat, "", state) != face_up:
            yield shown(placed.threat, placed.place.split()[0], state, changed=True)


class RemoveThreat(Command, kind="zombie.RemoveThreat"):
    threat: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        _require_desk(state, ctx)
        placed = find_threat(self.threat, [p for p in all_threats(state) if p.stacked or p.place == "turned"])
        yield from _take_out(placed, state)
        yield edited("removed", placed.stack, placed.threat, state)
        yield from _turn_up(state)


class MoveThreat(Command, kind="zombie.MoveThreat"):
    threat: str
    stack: str | None = None
    # From 1, the top. None is the bottom.
    position: int | None = None

    def apply(self, state: Zombie, ctx: Context) -> Events:
        _require_desk(state, ctx)
        placed = find_threat(self.threat, [p for p in all_threats(state) if p.stacked])
        name = stack_named(self.stack) if self.stack else placed.stack
        others = [threat for threat in state.stacks[name].threats if threat is not placed.threat]
        index = len(others) if self.position is None else min(len(others), max(0, self.position - 1))
        if f"{name} {index + 1}" == placed.place:
            raise Duplicate(f"{placed.threat.name} is there already. Give another stack or position.")
        if index == 0:
            _require_untouched(name, state)
        yield from _take_out(placed, state)
        _insert(placed.threat, name, index, state)
        yield edited("moved", name, placed.threat, state)
        yield from _turn_up(state)


class NarrationSet(Event, kind="zombie.NarrationSet"):
    narrates: bool


class SetNarration(Command, kind="zombie.SetNarration"):
    """Turns dusk's prose on or off, for the threats that the GM did not write."""

    narrates: bool

    def apply(self, state: Zombie, ctx: Context) -> Events:
        _require_desk(state, ctx)
        state.narrates = self.narrates
        yield NarrationSet(to=GM, narrates=self.narrates)


def note_level(placed: Placed, old: int | None, state: Zombie) -> None:
    """A mistyped level, once corrected, must not go on setting the level of runs."""
    stack = state.stacks[placed.stack]
    if placed.stacked and placed.public and placed.threat.level:
        stack.highest_shown = max(placed.threat.level, 0 if stack.highest_shown == old else stack.highest_shown)


def _require_desk(state: Zombie, ctx: Context) -> None:
    state.table.require_gm(ctx.actor)
    state.table.require_phase("lobby", "playing")


def _require_untouched(key: str, state: Zombie) -> None:
    if state.rolls_on(key):
        raise Untimely("Someone has rolled against that top threat today. Edit it, or wait until dusk.")


def _take_out(placed: Placed, state: Zombie) -> Events:
    if placed.public:
        _require_untouched(placed.stack if placed.stacked else f"turned-{placed.threat.id}", state)
        yield ThreatWithdrawn(to=EVERYONE, name=placed.threat.name)
        if placed.stacked:
            yield from lift(placed.stack, state)
    (state.stacks[placed.stack].threats if placed.stacked else state.turned).remove(placed.threat)


def _insert(threat: Threat, name: StackName, index: int, state: Zombie) -> None:
    stack = state.stacks[name]
    if len(stack.threats) >= MOST_THREATS:
        raise OverLimit(f"The {name} stack is full, at {MOST_THREATS} threats. Remove one first.")
    stack.threats.insert(index, threat)
    stack.finished = False


def _turn_up(state: Zombie) -> Events:
    if state.table.phase == "playing":
        yield from show_tops(state)
