"""Sheets: joining, leaving and naming (rules 1 and 6)."""

import re
from itertools import count

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.mistakes import Mistakes
from dreadpost_rules.model import Ambiguous, Duplicate, Illegal, Malformed, OverLimit, Seat, Unconfirmed
from dreadpost_rules.names import fold, free_to_take, split, tidy, unused
from dreadpost_rules.table.seats import require_may_play
from dreadpost_rules.zombie.events import Arrived, Joined, Renamed
from dreadpost_rules.zombie.readymade import READY_MADE
from dreadpost_rules.zombie.state import MOST_SURVIVORS, TRAIT_DICE, Fallen, Survivor, Trait, Zombie

STARTING_TOOLS = 3
# People copy the dice from the sheet: "4: Strong", "Strong (4d6)".
_DICE = re.compile(r"^([234])(?:d6)?\s*[\s:=-]\s*|\s*[:=-]?\s*\(?\b([234])(?:d6)?\)?$", re.IGNORECASE)


class Join(Command, kind="zombie.Join"):
    name: str
    traits: str
    tools: str = ""

    def apply(self, state: Zombie, ctx: Context) -> Events:
        require_place(state, ctx.seat)
        if left := left_behind(state, ctx.seat):
            if fold(self.name) != fold(left.name) and not ctx.confirmed:
                raise Unconfirmed(f"{left.name} is still yours, and you cannot make another. Come back as {left.name}?")
            yield _come_back(left, state, ctx.seat)
            return
        survivor = self._sheet(state)
        (state.arrivals if state.table.phase == "playing" else state.survivors)[ctx.seat] = survivor
        yield _joined(survivor, ctx.seat, state)

    def _sheet(self, state: Zombie) -> Survivor:
        survivor, mistakes = Survivor(name="", traits=[], tools=[]), Mistakes()
        with mistakes.noted():
            survivor.name = _free_name(self.name, state)
        with mistakes.noted():
            survivor.traits = _traits(self.traits)
        tools = [re.sub(r"(?i)^and\s+", "", tool) for tool in split(self.tools)]
        with mistakes.noted():
            if (many := len(tools)) > STARTING_TOOLS:
                raise OverLimit(f"A survivor starts with up to {STARTING_TOOLS} tools, and that is {many}. Drop some.")
        for tool in tools[:STARTING_TOOLS]:
            with mistakes.noted():
                survivor.tools.append(tool_name(tool, survivor.traits))
        mistakes.refuse()
        if 0 < len(tools) < STARTING_TOOLS and len(pair := _last_two(tools[-1])) == 2:
            readings = {"Two tools": ", ".join(pair), "One tool": " & ".join(pair)}
            raise Ambiguous(f"Is “{tools[-1]}” two tools, or one?", tools[-1], readings)
        return survivor


class JoinReadyMade(Command, kind="zombie.JoinReadyMade"):
    # In place of the ready-made one.
    name: str = ""

    def apply(self, state: Zombie, ctx: Context) -> Events:
        require_place(state, ctx.seat)
        if left := left_behind(state, ctx.seat):
            yield _come_back(left, state, ctx.seat)
            return
        taken = set(map(fold, _names(state)))
        for generation in count(1):
            sheets = [(f"{name} {generation}" if generation > 1 else name, *rest) for name, *rest in READY_MADE]
            if free := [sheet for sheet in sheets if fold(sheet[0]) not in taken]:
                break
        # The time varies the pick with no die spent on it, and no secret move can have touched it.
        name, traits, tools = free[ctx.now % len(free)]
        yield from Join(name=self.name or name, traits=traits, tools=tools).apply(state, ctx)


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
    require_may_play(state.table, seat)
    if present := state.alive(seat):
        again = "To start again, /game leave first; " if state.table.phase == "lobby" else ""
        raise Duplicate(f"You already play {present.name}. {again}/fix mends a name.")
    if len(state.survivors.keys() | state.arrivals.keys() | {seat}) > MOST_SURVIVORS:
        raise OverLimit(f"This game is full, at {MOST_SURVIVORS} players. Open another with /game new in a new thread.")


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
        raise Malformed(f"Name one {noun}, with no comma in it.")
    return tidy("".join(split(typed)), f"{noun} name")


def left_behind(state: Zombie, seat: Seat) -> Survivor | None:
    """The living survivor that this player walked away from."""
    staying = state.survivors.get(seat)
    return staying if staying and staying.leaving else state.departed.get(seat)


def stays_until_dusk(state: Zombie, seat: Seat) -> bool:
    survivor = state.living.get(seat)
    return bool(survivor and state.table.phase == "playing" and (not survivor.sidelined or state.action_of(seat)))


def leave(state: Zombie, seat: Seat) -> None:
    for roll in state.rolls:
        roll.vetoed = roll.vetoed and roll.seat != seat
    if stays_until_dusk(state, seat):
        survivor = state.survivors[seat]
        survivor.leaving, survivor.ready, survivor.order, survivor.tagged = True, True, None, None
    else:
        depart(state, seat)


def depart(state: Zombie, seat: Seat) -> None:
    survivor, arrival = state.survivors.pop(seat, None), state.arrivals.pop(seat, None)
    if survivor and survivor.fate != "alive":
        _bury(survivor, seat, state)
    elif survivor and state.table.phase != "lobby":
        survivor.leaving, state.departed[seat] = False, survivor
    elif arrival and arrival.returning:
        state.departed[seat] = arrival
    for team in state.teams:
        team.members = [member for member in team.members if member != seat]


def arrive(state: Zombie) -> Events:
    for seat, survivor in state.arrivals.items():
        if before := state.survivors.get(seat):
            _bury(before, seat, state)
        state.survivors[seat] = survivor
        yield Arrived(to=EVERYONE, name=survivor.name)
    state.arrivals = {}


def _bury(survivor: Survivor, seat: Seat, state: Zombie) -> None:
    state.table.luck.succeed(seat)
    state.table.statuses.pop(seat, None)
    state.fallen.append(Fallen(seat=seat, name=survivor.name, fate=survivor.fate))


def _come_back(survivor: Survivor, state: Zombie, seat: Seat) -> Joined:
    if not survivor.leaving:
        survivor.returning, state.arrivals[seat] = True, state.departed.pop(seat)
    survivor.leaving, survivor.ready = False, False
    return _joined(survivor, seat, state, again=True)


def _joined(survivor: Survivor, seat: Seat, state: Zombie, *, again: bool = False) -> Joined:
    traits, late = [(trait.name, trait.dice) for trait in survivor.traits], seat in state.arrivals
    # A tool that is missing would show what a mission roll had spent.
    tools = [] if again else survivor.tools
    return Joined(to=EVERYONE, name=survivor.name, traits=traits, tools=tools, late=late, again=again)


def _names(state: Zombie) -> list[str]:
    sheets = (*state.survivors.values(), *state.arrivals.values(), *state.departed.values())
    return [*(survivor.name for survivor in sheets), *(one.name for one in state.fallen)]


def _free_name(typed: str, state: Zombie, keeping: str = "") -> str:
    return free_to_take(tidy(typed, "name"), (name for name in _names(state) if name != keeping), "survivor")


def _last_two(item: str) -> list[str]:
    """The end of a list, as in "Clever and Calm" or "and Calm"."""
    return [each.strip() for each in re.split(r"(?i)(?:^|\s)and\s", item) if each.strip()]


def _traits(typed: str) -> list[Trait]:
    names = split(typed)
    if len(names) in (len(TRAIT_DICE) - 1, len(TRAIT_DICE)):
        last = _last_two(names[-1])
        names = [*names[:-1], *last] if len(names) - 1 + len(last) == len(TRAIT_DICE) else names
    if len(names) == 1 and len(names[0].split()) == len(TRAIT_DICE):
        names = names[0].split()
    if len(names) != len(TRAIT_DICE):
        raise Malformed(
            f"A survivor needs four traits, and you gave {len(names)}. "
            "List them best first, with commas between: Strong, Quick, Clever, Calm."
        )
    marks = [_DICE.search(name) for name in names]
    dice = [int(mark[1] or mark[2]) for mark in marks if mark]
    if len(dice) == len(TRAIT_DICE):
        if sorted(dice, reverse=True) != list(TRAIT_DICE):
            raise Illegal(
                "The four traits are worth 4, 3, 3 and 2 dice. Leave the numbers out and list the best first."
            )
        names = [_DICE.sub("", name, 1) for _, name in sorted(zip(dice, names, strict=True), key=lambda t: -t[0])]
    traits: list[Trait] = []
    for name, worth in zip(names, TRAIT_DICE, strict=True):
        traits.append(Trait(name=unused(tidy(name, "trait name"), (t.name for t in traits), "trait"), dice=worth))
    return traits
