"""Sheets: joining, leaving and naming (rules 1 and 6)."""

import re

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Refused, Seat
from dreadpost_rules.names import counted, fold, free_to_take, split, tidy, unused
from dreadpost_rules.table.seats import require_innocent
from dreadpost_rules.zombie.events import Arrived, Joined, Renamed
from dreadpost_rules.zombie.readymade import READY_MADE
from dreadpost_rules.zombie.state import MOST_SURVIVORS, TRAIT_DICE, Survivor, Trait, Zombie

STARTING_TOOLS = 3
# People copy the dice from the sheet: "4: Strong", "Strong (4d6)".
_DICE = re.compile(r"^([234])(?:d6)?\s*[\s:=-]\s*|\s*[:=-]?\s*\(?\b([234])(?:d6)?\)?$", re.IGNORECASE)


class Join(Command, kind="zombie.Join"):
    name: str
    traits: str
    tools: str = ""

    def apply(self, state: Zombie, ctx: Context) -> Events:
        require_place(state, ctx.seat)
        name = _free_name(self.name, state)
        traits = _traits(self.traits)
        tools = [tool_name(tool, traits) for tool in split(self.tools)]
        if len(tools) > STARTING_TOOLS:
            raise Refused(f"A survivor starts with up to {STARTING_TOOLS} tools, and that is {len(tools)}. Drop some.")
        late = state.table.phase == "playing"
        (state.arrivals if late else state.survivors)[ctx.seat] = Survivor(name=name, traits=traits, tools=tools)
        yield Joined(to=EVERYONE, name=name, traits=[(t.name, t.dice) for t in traits], tools=tools, late=late)


class JoinReadyMade(Command, kind="zombie.JoinReadyMade"):
    def apply(self, state: Zombie, ctx: Context) -> Events:
        require_place(state, ctx.seat)
        taken = set(map(fold, _names(state)))
        free = [sheet for sheet in READY_MADE if fold(sheet[0]) not in taken]
        if not free:
            raise Refused("Every ready-made survivor is taken. Make your own with /game join.")
        # The time varies the pick with no die spent on it, and no secret move can have touched it.
        name, traits, tools = free[ctx.now % len(free)]
        yield from Join(name=name, traits=traits, tools=tools).apply(state, ctx)


class Rename(Command, kind="zombie.Rename"):
    name: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        survivor = state.own_sheet(ctx.seat)
        old = survivor.name
        rename(survivor, self.name, state)
        yield Renamed(to=EVERYONE, old=old, new=survivor.name)


def require_place(state: Zombie, seat: Seat) -> None:
    state.table.require_phase("lobby", "playing")
    require_innocent(state.table, seat)
    if present := state.arrivals.get(seat) or state.living.get(seat):
        raise Refused(f"You already play {present.name}. To start again, /game leave first; /fix mends a name.")
    if len(state.survivors.keys() | state.arrivals.keys() | {seat}) > MOST_SURVIVORS:
        raise Refused(f"This game is full, at {MOST_SURVIVORS} players. Open another with /game new in a new thread.")


def rename(survivor: Survivor, name: str, state: Zombie) -> None:
    survivor.name = _free_name(name, state, keeping=survivor.name)
    for roll in state.rolls:
        if state.survivors.get(roll.seat) is survivor:
            roll.name = survivor.name


def tool_name(typed: str, traits: list[Trait]) -> str:
    return unused(listable(typed, "tool"), (trait.name for trait in traits), "trait")


def listable(typed: str, noun: str) -> str:
    """A name that can stand in a list with commas between, as /tag needs."""
    if len(split(typed)) > 1:
        raise Refused(f"Name one {noun}, with no comma in it.")
    return tidy("".join(split(typed)), f"{noun} name")


def depart(state: Zombie, seat: Seat) -> None:
    state.survivors.pop(seat, None)
    state.arrivals.pop(seat, None)
    for roll in state.rolls:
        roll.vetoed = roll.vetoed and roll.seat != seat
    for team in state.teams:
        team.members = [member for member in team.members if member != seat]


def arrive(state: Zombie) -> Events:
    for seat, survivor in state.arrivals.items():
        state.survivors[seat] = survivor
        yield Arrived(to=EVERYONE, name=survivor.name)
    state.arrivals = {}


def _names(state: Zombie) -> list[str]:
    return [survivor.name for survivor in (*state.survivors.values(), *state.arrivals.values())]


def _free_name(typed: str, state: Zombie, keeping: str = "") -> str:
    return free_to_take(tidy(typed, "name"), (name for name in _names(state) if name != keeping), "survivor")


def _traits(typed: str) -> list[Trait]:
    names = split(typed)
    if len(names) == 1 and len(names[0].split()) == len(TRAIT_DICE):
        names = names[0].split()
    if len(names) != len(TRAIT_DICE):
        raise Refused(
            f"A survivor has four traits, and that is {counted(len(names), 'trait')}. "
            "List them best first, with commas between: Strong, Quick, Clever, Calm."
        )
    marks = [_DICE.search(name) for name in names]
    dice = [int(mark[1] or mark[2]) for mark in marks if mark]
    if len(dice) == len(TRAIT_DICE):
        if sorted(dice, reverse=True) != list(TRAIT_DICE):
            raise Refused(
                "The four traits are worth 4, 3, 3 and 2 dice. Leave the numbers out and list the best first."
            )
        names = [_DICE.sub("", name, 1) for _, name in sorted(zip(dice, names, strict=True), key=lambda t: -t[0])]
    traits: list[Trait] = []
    for name, worth in zip(names, TRAIT_DICE, strict=True):
        traits.append(Trait(name=unused(tidy(name, "trait name"), (t.name for t in traits), "trait"), dice=worth))
    return traits
