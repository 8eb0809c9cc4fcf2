"""What failure and neglect cost (rules 3, 4, 17 and 18)."""

from collections.abc import Iterable

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Context, Events
from dreadpost_rules.model import Seat
from dreadpost_rules.zombie import infection
from dreadpost_rules.zombie.events import PenaltiesLifted, ShortagesGained, SleepLost, Wounded
from dreadpost_rules.zombie.state import StackName, Threat, Zombie
from dreadpost_rules.zombie.threats import grow


def suffer(
    stack: StackName, seats: Iterable[Seat], threat: Threat, state: Zombie, ctx: Context, *, cause: str, neglect: bool
) -> Events:
    """`cause` tells this consequence from any other of the same dusk."""
    victims = {seat: state.active[seat] for seat in seats if seat in state.active}
    if stack == "science":
        yield from grow(state, ctx, cause, elsewhere=neglect)
    elif not victims:
        return
    elif stack == "physical":
        yield from wound(victims, threat, state, ctx)
    elif stack == "material":
        for survivor in victims.values():
            survivor.shortages += 1
        yield ShortagesGained(to=EVERYONE, shortages={s.name: s.shortages for s in victims.values()})
    else:
        spent = {}
        for survivor in victims.values():
            survivor.sleepless = True
            if not neglect and survivor.unspent:
                highest = max(survivor.unspent, key=lambda trait: trait.dice)
                highest.spent, spent[survivor.name] = True, highest.name
        yield SleepLost(to=EVERYONE, names=[one.name for one in state.active.values() if one.sleepless], spent=spent)


def wound(seats: Iterable[Seat], threat: Threat | None, state: Zombie, ctx: Context) -> Events:
    """With no threat, the wound came from another survivor."""
    victims = {seat: state.survivors[seat] for seat in seats}
    killed = [survivor for survivor in victims.values() if survivor.wounded]
    hurt = {seat: survivor for seat, survivor in victims.items() if not survivor.wounded}
    for survivor in killed:
        survivor.fate = "dead"
    yield Wounded(to=EVERYONE, wounded=[s.name for s in hurt.values()], killed=[s.name for s in killed])
    for seat, survivor in hurt.items():
        survivor.wounded = True
        state.wounds_taken[seat] = state.wounds_taken.get(seat, 0) + 1
        if threat and threat.zombie:
            yield infection.expose(seat, threat, state, ctx)
        if threat:
            yield from infection.give_symptoms(seat, state)


def lift(stack: StackName, state: Zombie) -> Events:
    """Ends the lasting penalties of one type, when the threat behind them goes."""
    eased = []
    for survivor in state.living.values():
        if stack == "material" and survivor.shortages:
            survivor.shortages = 0
            eased.append(survivor.name)
        if stack == "psychological" and survivor.sleepless:
            survivor.sleepless = False
            eased.append(survivor.name)
    if eased:
        yield PenaltiesLifted(to=EVERYONE, stack=stack, names=eased)
