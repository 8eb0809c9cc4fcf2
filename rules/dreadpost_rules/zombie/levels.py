"""How hard a threat is, when nobody typed its level."""

from statistics import fmean

from dreadpost_rules.zombie.dice import Pool, chance
from dreadpost_rules.zombie.state import HIGHEST_LEVEL, STACKS, TRAIT_DICE, StackName, Threat, Zombie

DIFFICULTIES = ("easy", "standard", "hard")
# The level of a physical threat of weight 1, by the number of active survivors. docs/scenarios.md has the method.
# Deaths move a party up the table, so a change to one row changes the win rates of those below it.
BASE = {
    1: (8, 9.5, 11),
    2: (16.4, 20.2, 23.3),
    3: (17.1, 19.4, 22.4),
    4: (18.6, 21.2, 24.4),
    5: (25.5, 29.1, 33.2),
    6: (33.0, 38.4, 42.6),
    7: (39.8, 45.0, 50.9),
    8: (46.7, 55.2, 59.5),
    9: (56.8, 63.0, 73.5),
    10: (67.6, 77.7, 88.4),
    11: (76.7, 88.0, 98.7),
    12: (86.5, 99.6, 111.3),
    24: (222, 239, 277),
}
# The other stacks get this share of it, or the second one would be a grind of weeks: above all for two survivors,
# who can work on only one at a time.
SHARE, PAIR_SHARE = 0.75, 0.6


def base_level(survivors: int, difficulty: str) -> float:
    column, survivors = DIFFICULTIES.index(difficulty), max(1, survivors)
    if survivors in BASE:
        return BASE[survivors][column]
    few, many = BASE[12][column], BASE[24][column]
    return few + (many - few) * (survivors - 12) / 12


def rounded(level: float) -> int:
    return min(HIGHEST_LEVEL, max(1, int(level + 0.5)))


def level_of(threat: Threat, state: Zombie) -> int:
    """Its level, or what that would be if it came to the top now."""
    if threat.level is not None:
        return threat.level
    survivors = len(state.active)
    physical = any(threat is other for other in state.stacks["physical"].threats)
    share = 1 if physical else PAIR_SHARE if survivors <= 2 else SHARE
    return rounded(threat.weight * share * base_level(survivors, state.option("difficulty")))


def needed_for(threat: Threat, state: Zombie) -> int:
    """The total that beats it."""
    return state.needs(level_of(threat, state))


def mean_level(stack: StackName, state: Zombie) -> float:
    threats = state.stacks[stack].threats
    return fmean(level_of(threat, state) for threat in threats) if threats else highest_shown(stack, state)


def highest_shown(stack: StackName, state: Zombie) -> float:
    """A stack that has shown nothing borrows from the others, so that there is always something to scavenge."""
    return (
        state.top(stack).highest_shown
        or max(state.top(other).highest_shown for other in STACKS)
        or base_level(len(state.active), state.option("difficulty"))
    )


def two_fresh_survivors(needs: int) -> float:
    """What a level means: how often two unhurt survivors reach it with their best traits and no tools."""
    return chance([Pool(2 * TRAIT_DICE[0])], needs)
