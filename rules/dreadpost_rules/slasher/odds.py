"""The exact chance of winning an exchange."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from dreadpost_rules.slasher.pools import SIZES


class Hand(NamedTuple):
    # The faces left from earlier exchanges, and the sides of the dice still to be thrown.
    faces: tuple[int, ...]
    dice: tuple[int, ...]


class Chance(NamedTuple):
    win: Fraction
    tie: Fraction


def chance(ours: Hand, theirs: Hand) -> Chance:
    """For the first comparison of best pairs. A tie goes on to the next pairs."""
    mine, others = best_pairs(ours), best_pairs(theirs)
    outcomes = mine.total() * others.total()
    wins = sum(ways * others[lower] for total, ways in mine.items() for lower in others if lower < total)
    return Chance(Fraction(wins, outcomes), Fraction(sum(ways * others[t] for t, ways in mine.items()), outcomes))


# One page compares our hand with two of theirs.
@lru_cache(maxsize=4)
def best_pairs(hand: Hand) -> Counter[int]:
    """In how many ways the two best dice make each sum."""
    # Two blanks stand in for missing dice.
    faces, top = (*hand.faces, 0, 0), max(SIZES)
    # For each die, how many of its faces are no higher than each number.
    under = {
        n: [min(max(n, 0), sides) for sides in hand.dice] + [int(f <= n) for f in faces] for n in range(-1, top + 1)
    }

    @cache
    def at_most(best: int, second: int) -> int:
        """The ways in which no die beats `best`, and at most one beats `second`."""
        none, one = 1, 0
        for high, low in zip(under[best], under[second], strict=True):
            none, one = none * low, one * low + none * (high - low)
        return none + one

    ways = {(best, second): at_most(best, min(best, second)) for best in under for second in under}
    sums: Counter[int] = Counter()
    for best in range(top + 1):
        for second in range(best + 1):
            exactly = ways[best, second] - ways[best - 1, second] - ways[best, second - 1] + ways[best - 1, second - 1]
            sums[best + second] += exactly
    return +sums
