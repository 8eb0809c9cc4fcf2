"""How hard a threat is, when nobody typed its level."""

from statistics import fmean

from rules.zombie.dice import Pool, chance
from rules.zombie.state import HIGHEST_LEVEL, TRAIT_DICE, StackName, Threat, Zombie

# The level of a threat of weight 1, by the number of active survivors.
BASE = {1: 7, 2: 10, 3: 11, 4: 12, 5: 18, 6: 23, 7: 30, 8: 39, 9: 51, 10: 61, 11: 72, 12: 83}
DIFFICULTY = {"easy": 0.9, "standard": 1.0, "hard": 1.15}
# Two survivors can work on only one stack at a time. At full levels, their second is a grind of weeks.
PAIR_SHARE = 0.65


def base_level(survivors: int, difficulty: str) -> float:
    base = BASE[max(1, survivors)] if survivors <= 12 else BASE[12] + 11 * (survivors - 12)
    return base * DIFFICULTY[difficulty]


def rounded(level: float) -> int:
    return min(HIGHEST_LEVEL, max(1, int(level + 0.5)))


def level_of(threat: Threat, state: Zombie) -> int:
    """Its level, or what that would be if it came to the top now."""
    if threat.level is not None:
        return threat.level
    survivors = len(state.active)
    eased = survivors <= 2 and not any(threat is other for other in state.stacks["physical"].threats)
    return rounded(threat.weight * base_level(survivors, state.option("difficulty")) * (PAIR_SHARE if eased else 1))


def mean_level(stack: StackName, state: Zombie) -> float:
    threats = state.stacks[stack].threats
    return fmean(level_of(threat, state) for threat in threats) if threats else highest_shown(stack, state)


def highest_shown(stack: StackName, state: Zombie) -> float:
    """A stack that has shown nothing borrows from the others, so that there is always something to scavenge."""
    return (
        state.stacks[stack].highest_shown
        or max(other.highest_shown for other in state.stacks.values())
        or base_level(len(state.active), state.option("difficulty"))
    )


def two_fresh_survivors(needs: int) -> float:
    """What a level means: how often two unhurt survivors reach it with their best traits and no tools."""
    return chance([Pool(2 * TRAIT_DICE[0])], needs)
