"""How hard a threat is, when nobody typed its level."""

from statistics import fmean

from dreadpost_rules.zombie.dice import Pool, chance, mean_face
from dreadpost_rules.zombie.state import HIGHEST_LEVEL, STACKS, TRAIT_DICE, StackName, Threat, Zombie

DIFFICULTIES = ("easy", "standard", "hard")
# The level of a physical threat of weight 1 for a fresh party, by the number of active survivors. docs/scenarios.md has
# the method. Deaths move a party up the table, so a change to one row changes the win rates of those below it.
BASE = {
    1: (7, 14.2, 19.8),
    2: (8.5, 17, 27.2),
    3: (9.5, 17.5, 29),
    4: (10, 22.1, 28.4),
    5: (16.5, 29, 36.9),
    6: (20.9, 36.5, 46),
    7: (24.2, 42.7, 53.7),
    8: (28.6, 49.9, 62),
    9: (33, 56, 70.2),
    10: (37.4, 62.1, 79.5),
    11: (41.8, 68, 87.5),
    12: (46.2, 74.4, 96),
    24: (88, 150, 178),
}
# The other stacks get this share of it, or the second one would be a grind of weeks.
SHARE = 0.9
# How a party's condition counts: a spent die that a rest would bring back, each tool up to three, and a player who
# missed the last deadline. A level follows the condition to this power, but never falls below that share.
SPENT_DIE, TOOL, TRUANT = 0.4, 0.5, 0.8
STEEPNESS, EASIEST = 1.2, 0.4
RUN_LEVEL = 1.25


def base_level(survivors: int, difficulty: str) -> float:
    column, survivors = DIFFICULTIES.index(difficulty), max(1, survivors)
    if survivors in BASE:
        return BASE[survivors][column]
    few, many = BASE[12][column], BASE[24][column]
    return few + (many - few) * (survivors - 12) / 12


def condition(state: Zombie) -> float:
    """From 1, for a party that is fresh, unhurt, equipped and turning up, down to EASIEST."""
    fresh, shares = sum(TRAIT_DICE) + 3 * TOOL, []
    for seat, survivor in state.active.items():
        spent = 0 if survivor.sleepless else SPENT_DIE
        dice = sum(trait.dice * (spent if trait.spent else 1) for trait in survivor.traits)
        means = (dice + TOOL * min(3, len(survivor.tools))) / fresh * mean_face(survivor.penalty) / mean_face(0)
        shares.append(means * (TRUANT if seat in state.table.missed else 1))
    return max(EASIEST, pow(fmean(shares or [0]), STEEPNESS))


def party_level(state: Zombie) -> float:
    return base_level(len(state.active), state.option("difficulty")) * condition(state)


def rounded(level: float) -> int:
    return min(HIGHEST_LEVEL, max(1, int(level + 0.5)))


def level_of(threat: Threat, state: Zombie) -> int:
    """Its level, or what that would be if it came to the top now."""
    if threat.level is not None:
        return threat.level
    physical = any(threat is other for other in state.stacks["physical"].threats)
    return rounded(threat.weight * (1 if physical else SHARE) * party_level(state))


def needed_for(threat: Threat, state: Zombie) -> int:
    """The total that beats it."""
    return state.needs(level_of(threat, state))


def mean_level(stack: StackName, state: Zombie) -> float:
    threats = state.stacks[stack].threats
    return fmean(level_of(threat, state) for threat in threats) if threats else party_level(state)


def run_level(state: Zombie) -> int:
    """With no threat on top of any stack, there is still something to scavenge."""
    tops = [state.top(name) for name in STACKS]
    highest = max(top.level for top in tops) or max(top.highest_shown for top in tops) or party_level(state)
    return rounded(RUN_LEVEL * highest)


def two_fresh_survivors(needs: int) -> float:
    """What a level means: how often two unhurt survivors reach it with their best traits and no tools."""
    return chance([Pool(2 * TRAIT_DICE[0])], needs)
