"""The secret life of an infection (rules 22 to 26)."""

from collections.abc import Iterable
from typing import Literal

from dreadpost_rules.audience import EVERYONE, GM, only
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import (
    MAIN_ROOM,
    Duplicate,
    Elsewhere,
    Forbidden,
    Illegal,
    Malformed,
    OverLimit,
    Seat,
    Untimely,
)
from dreadpost_rules.names import within
from dreadpost_rules.personal import Prose
from dreadpost_rules.zombie.events import Disclosed, InfectionLoomed, Stalked, Turned
from dreadpost_rules.zombie.levels import mean_level, rounded
from dreadpost_rules.zombie.secrets import (
    BittenBefore,
    Cured,
    InfectionRolled,
    InfectionSet,
    SymptomsFelt,
    Told,
    TurningRolled,
)
from dreadpost_rules.zombie.state import Infection, Threat, Zombie
from dreadpost_rules.zombie.vetoes import REASON_LIMIT

TURNED_LEVEL = 0.6
LONGEST_DELAY = 30
# The faces of a d6 that infect, and the fewest and most days before the victim is told.
STRAINS = {"written": (1, 2, 4), "looming": (1, 2, 4), "virulent": (2, 1, 2)}
# With `looming`: the faces of a d6 on which somebody was bitten before the story began, and the first of the three
# days on which they may learn it.
LOOMING_CHANCE, LOOMING_DAY = 4, 4


def expose(seat: Seat, threat: Threat, state: Zombie, ctx: Context) -> InfectionRolled:
    survivor, (chance, soonest, latest) = state.survivors[seat], STRAINS[state.option("infection")]
    occasion, tell_on = f"seat{seat}/wound{state.wounds_taken[seat]}", None
    (face,) = ctx.dice.roll(f"{occasion}/infection", 1, 6, seat=seat, secret=True)
    if face <= chance and survivor.infection is None:
        (days,) = ctx.dice.roll(f"{occasion}/incubation", 1, latest - soonest + 1, seat=seat, secret=True)
        tell_on = state.day + soonest + days - 1
        survivor.infection = Infection(tell_on=tell_on)
    return InfectionRolled(
        to=GM, name=survivor.name, day=state.day, cause=threat.name, face=face, chance=chance, tell_on=tell_on
    )


def loom(state: Zombie, ctx: Context) -> Events:
    """Alone, there is nobody to hide it from, and turning would only end the game."""
    seats = list(state.living)
    if state.option("infection") != "looming" or len(seats) < 2:
        return
    dice = (("whether", 6), ("who", len(seats)), ("when", 3))
    whether, who, when = (ctx.dice.roll(f"looming/{what}", 1, sides, secret=True)[0] for what, sides in dice)
    victim, tell_on = state.survivors[seats[who - 1]] if whether <= LOOMING_CHANCE else None, LOOMING_DAY + when - 1
    if victim:
        victim.infection = Infection(tell_on=tell_on)
    yield InfectionLoomed(to=EVERYONE)
    yield BittenBefore(to=GM, name=victim.name if victim else None, tell_on=tell_on)


def give_symptoms(seat: Seat, state: Zombie) -> Events:
    """Under a GM who has not asked for `looming`, what a wound feels like is the GM's to tell."""
    survivor = state.survivors[seat]
    if not survivor.leaving and (state.option("infection") == "looming" or not state.table.has_gm):
        knows = bool(survivor.infection and survivor.infection.told)
        yield SymptomsFelt(to=only(seat), name=survivor.name, variant=sum(state.wounds_taken.values()), knows=knows)


def zombie_of(seat: Seat, state: Zombie) -> Threat | None:
    """The latest of this player's survivors to have turned, while it stands."""
    return next((threat for threat in reversed(state.turned) if threat.player == seat), None)


class Stalk(Command, kind="zombie.Stalk"):
    prey: str
    text: Prose = ""

    def apply(self, state: Zombie, ctx: Context) -> Events:
        state.table.require_phase("playing")
        zombie = zombie_of(ctx.seat, state)
        if zombie is None or ctx.seat not in state.played:
            raise Forbidden("Only the player of a survivor who has turned can stalk, and only until that threat falls.")
        # Or the prey could be changed when it is too late for anyone to step in.
        if zombie.prey is not None:
            raise Duplicate(f"{zombie.name} has chosen for today, and can choose again at dawn. /say speaks as it.")
        seat = state.named(self.prey)
        if seat not in state.active or seat in state.table.away:
            raise Illegal(f"{state.survivors[seat].name} is out of reach. Name a living survivor who is in play.")
        if ctx.room and self.text:
            raise Elsewhere("Everyone would read that, and this is a team's channel.", MAIN_ROOM)
        zombie.prey, text = seat, within(self.text, "narration")
        prey = state.survivors[seat].name
        yield Stalked(to=EVERYONE, author=ctx.seat, text=text, name=zombie.name, prey=prey)


def roll_turnings(state: Zombie, ctx: Context) -> Events:
    for seat, survivor in state.active.items():
        if survivor.infection and survivor.infection.told:
            (face,) = ctx.dice.roll(f"day{state.day}/seat{seat}/turning", 1, 6, seat=seat, secret=True)
            yield TurningRolled(to=GM, name=survivor.name, day=state.day, face=face)
            if face == 1:
                survivor.fate = "turned"
                level = rounded(TURNED_LEVEL * mean_level("physical", state))
                state.turned.append(state.numbered(Threat(name=f"{survivor.name}, turned", level=level, player=seat)))
                yield Turned(to=EVERYONE, name=survivor.name, needs=state.needs(level))


def give_notices(state: Zombie) -> Events:
    for seat, survivor in state.living.items():
        if survivor.infection and not survivor.infection.told:
            if seat in state.table.benched:
                survivor.infection.tell_on += 1
            elif survivor.infection.tell_on <= state.day:
                yield from _tell(seat, survivor.infection, state)


def cure(seats: Iterable[Seat], state: Zombie) -> Events:
    for seat in seats:
        survivor = state.survivors[seat]
        if infection := survivor.infection:
            survivor.infection = None
            yield Cured(to=GM, name=survivor.name)
            if infection.told:
                yield Cured(to=only(seat), name=survivor.name)


class Disclose(Command, kind="zombie.Disclose"):
    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor = state.acting(ctx)
        # The same words for the healthy and for a victim who has not been told.
        if not (survivor.infection and survivor.infection.told):
            raise Illegal(f"As far as you know, {survivor.name} is not infected, so there is nothing to disclose.")
        if survivor.infection.disclosed:
            raise Duplicate("Everyone knows already: it is on the board.")
        survivor.infection.disclosed = True
        yield Disclosed(to=EVERYONE, name=survivor.name)


class ManageInfection(Command, kind="zombie.ManageInfection"):
    survivor: str
    action: Literal["tell", "delay", "infect", "cure"]
    days: int | None = None
    reason: Prose = ""

    def apply(self, state: Zombie, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        state.table.require_phase("playing")
        seat = state.named(self.survivor)
        survivor, reason = state.survivors[seat], within(self.reason, "reason", REASON_LIMIT)
        if survivor.fate != "alive":
            raise Illegal(f"{survivor.name} is past that. Name a living survivor.")
        if self.days is not None and not 1 <= self.days <= LONGEST_DELAY:
            raise OverLimit(f"Give from 1 to {LONGEST_DELAY} days.")
        if self.days is not None and self.action in ("tell", "cure"):
            raise Malformed(f"To {self.action} someone takes effect at once. Leave days out, or use delay.")
        if self.action == "infect":
            if survivor.infection:
                raise Duplicate(f"{survivor.name} is infected already. You can tell, delay or cure them.")
            survivor.infection = Infection(tell_on=state.day + (self.days or STRAINS[state.option("infection")][1]))
        elif survivor.infection is None:
            raise Illegal(f"{survivor.name} is not infected. /gm secrets shows who is.")
        elif self.action == "cure":
            yield from cure([seat], state)
            return
        elif survivor.infection.told:
            raise Untimely(
                f"{survivor.name} has been told already, and rolls to turn each dusk. Only a cure stops that."
            )
        elif self.action == "tell":
            yield from _tell(seat, survivor.infection, state)
            return
        else:
            survivor.infection.tell_on += self.days or 1
        yield InfectionSet(to=GM, name=survivor.name, tell_on=survivor.infection.tell_on, reason=reason)


def _tell(seat: Seat, infection: Infection, state: Zombie) -> Events:
    infection.told = True
    for to in (only(seat), GM):
        yield Told(to=to, name=state.survivors[seat].name, day=state.day)
