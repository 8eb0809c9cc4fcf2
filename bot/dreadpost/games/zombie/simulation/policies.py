"""The ways in which a simulated table can play."""

from collections.abc import Callable

from dreadpost.games.zombie.simulation.playing import Moves, Policy
from dreadpost.games.zombie.simulation.sensible import off_the_rota, sensible
from dreadpost_rules.model import Seat
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.day import Act
from dreadpost_rules.zombie.state import Zombie
from dreadpost_rules.zombie.targets import Target


def casual(state: Zombie, present: list[Seat]) -> Moves:
    """Nobody plans: each player takes the threat with the fewest people on it."""
    return _unplanned(state, present, lambda target: len(state.rolls_on(target.key)))


def reckless(state: Zombie, present: list[Seat]) -> Moves:
    """Everyone piles on to one threat until it falls, whatever is neglected meanwhile."""
    return _unplanned(state, present, lambda target: target.stack != "physical")


def rota_only(state: Zombie, present: list[Seat]) -> Moves:
    """The casual table, but it takes turns to rest. With `no_rota`, this measures what a rota is worth."""
    return casual(state, off_the_rota(state, present))


def no_rota(state: Zombie, present: list[Seat]) -> Moves:
    return sensible(state, present, resting=0)


def _unplanned(state: Zombie, present: list[Seat], order: Callable[[Target], int]) -> Moves:
    """Each throws their best trait, with a tool if it looks short, and rests only when no trait is left."""
    for seat in present:
        survivor = state.survivors[seat]
        standing = [target for target in targets.threats(state) if not targets.is_beaten(target, state)]
        if survivor.unspent and standing:
            target, trait = min(standing, key=order), survivor.unspent[0]
            short = targets.running_total(target, state) + 3 * trait.dice < (target.needs or 0)
            yield seat, Act(trait=trait.name, tools=survivor.tools[:short], against=target.key, text="Has a go.")


POLICIES: dict[str, Policy] = {
    "sensible": sensible,
    "no-rota": no_rota,
    "rota-only": rota_only,
    "casual": casual,
    "reckless": reckless,
}
