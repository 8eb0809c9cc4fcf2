"""What each viewer may know. Only `Desk`, which is the GM's, has a field for an infection that nobody was told of."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from dreadpost_rules.model import Room, Seat
from dreadpost_rules.table.view import TableView
from dreadpost_rules.zombie.events import TargetKind, TeamResult, Verdict
from dreadpost_rules.zombie.state import Ending, Fate, StackName, Trait


class Sheet(NamedTuple):
    seat: Seat
    name: str
    fate: Fate
    traits: tuple[Trait, ...]
    tools: tuple[str, ...]
    wounded: bool
    shortages: int
    sleepless: bool
    boosts: int
    heals: int
    # They have told the table of an infection.
    disclosed: bool
    arriving: bool
    team: str | None
    today: Literal["acted", "resting"] | None
    ready: bool
    # Their player has left, and they go at dusk.
    leaving: bool

    @property
    def penalty(self) -> int:
        return self.wounded + self.shortages


class Effort(NamedTuple):
    name: str
    total: int
    leads: bool


class Front(NamedTuple):
    """Something to roll against, and how it stands."""

    key: str
    aim: TargetKind
    stack: StackName
    name: str
    description: str
    milestone: bool
    needs: int | None
    total: int
    # What would beat it, or put this side of a fight ahead.
    short: int
    efforts: tuple[Effort, ...]
    # What dusk would do as things stand, where that is public.
    verdict: Verdict | None
    cost: StackName
    victims: tuple[str, ...]


class StackView(NamedTuple):
    name: StackName
    remaining: int
    finished: bool


class TeamView(NamedTuple):
    room: Room
    name: str
    members: tuple[str, ...]


class MissionView(NamedTuple):
    name: str
    needs: int
    # Who could die if their team loses, whatever it has rolled.
    at_risk: tuple[str, ...] = ()


class Hand(NamedTuple):
    trait: str | None
    tools: tuple[str, ...]
    target: Front | None
    dice: int
    penalty: int
    # Of reaching what is still needed, or of winning a fight as it stands.
    chance: float | None
    # They would lead, and bear the cost of a failure.
    leads: bool
    # That cost would be their death.
    lethal: bool


@dataclass(frozen=True, slots=True)
class Own:
    """What a player knows beyond the public."""

    sheet: Sheet
    knows_infected: bool
    # What they could roll on now.
    choices: tuple[Front, ...]
    mission: Front | None
    hand: Hand | None
    order: str | None
    attackable: tuple[str, ...]
    # How they could die at dusk, in a sentence. Empty if they could not.
    warning: str
    # A failed lead against the physical could be their second wound.
    mortal: bool
    # A post of today's can stand as their roll's narration.
    has_posted: bool


class HiddenThreat(NamedTuple):
    id: int
    place: str
    name: str
    level: int
    scaled: bool
    milestone: bool
    zombie: bool


class Case(NamedTuple):
    name: str
    tell_on: int
    told: bool


@dataclass(frozen=True, slots=True)
class Desk:
    threats: tuple[HiddenThreat, ...]
    reserves: dict[StackName, int]
    cases: tuple[Case, ...]
    mission: tuple[TeamResult, ...]
    # It opens at the next dawn.
    planned: MissionView | None
    # Counting the mission, whose totals are secret.
    doomed: tuple[str, ...]
    narrates: bool


@dataclass(frozen=True, slots=True)
class ZombieView:
    table: TableView
    day: int
    ending: Ending | None
    safe: bool
    # The GM has ended a day since the party was safe.
    playing_on: bool
    all_clear: bool
    deaths: int
    # This many deaths lose the game. At 0 there is no such limit.
    toll: int
    # The table knows that somebody may have been bitten before the story began.
    looming: bool
    stacks: tuple[StackView, ...]
    fronts: tuple[Front, ...]
    doomed: tuple[str, ...]
    sheets: tuple[Sheet, ...]
    # The dead whose players have moved on, and the living whose players have left.
    former: tuple[tuple[Seat, str, Fate], ...]
    vetoed: tuple[str, ...]
    teams: tuple[TeamView, ...]
    mission: MissionView | None
    own: Own | None
    # The survivor whom the viewer would get back by joining.
    left_behind: str | None
    desk: Desk | None
    # The scenario's opening.
    premise: str
