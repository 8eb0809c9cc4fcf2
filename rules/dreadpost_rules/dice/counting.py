"""Exact distributions of sums and of kept dice. Each step is paid for before it is taken, so the work is bounded."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import comb, lcm, prod

from dreadpost_rules.model import OverLimit

# Each outcome with its weight.
Die = dict[int, int]

# The unit is one pair of small outcomes combined.
BUDGET = 4_000_000
_LARGEST_TOTAL = 10**15


class TooCostly(OverLimit):
    def __init__(self) -> None:
        super().__init__("That has too many outcomes to count exactly. Try fewer dice or fewer sides.")


class Counting:
    def __init__(self, budget: int) -> None:
        self.left: float = budget

    def spend(self, steps: float, bits: float = 0, other_bits: float = 0) -> None:
        """Each step multiplies weights of these lengths."""
        self.left -= 10 + steps * (1 + (bits + other_bits) / 1500 + bits * other_bits / 100_000)
        if self.left < 0:
            raise TooCostly

    def combined(self, left: Die, right: Die, operator: Callable[[int, int], int]) -> Die:
        # A product's outcomes are many and scattered, and each new one costs more than a step does.
        outcomes = min(len(left) * len(right), 2 * abs(operator(_reach(left), _reach(right) or 1)) + len(left))
        self.spend(len(left) * len(right) + outcomes, bits(left), bits(right))
        die: Die = defaultdict(int)
        for other, times in right.items():
            for outcome, weight in left.items():
                die[operator(outcome, other)] += weight * times
        if _reach(die) > _LARGEST_TOTAL:
            raise OverLimit("Those totals are too large to chart. Try smaller numbers.")
        return die

    def added(self, total: Die, die: Die, number: int = 1) -> Die:
        """`number` such dice more."""
        # Each die adds at least this many outcomes, so what is hopeless is known before it is begun.
        if len(die) * (len(die) - 1) * number * (number - 1) // 2 > self.left:
            raise TooCostly
        for _ in range(number):
            self.spend(len(total) * (len(die) + 1), bits(total), bits(die))
            before, total = total, defaultdict(int)
            for face, times in die.items():
                for outcome, weight in before.items():
                    total[outcome + face] += weight * times
        return total

    def mixed(self, cases: Sequence[tuple[Die, int]]) -> Die:
        """One of these dice, chosen by weight."""
        whole = 1
        for die, _ in cases:
            self.spend(len(die) + 8, bits(die), whole.bit_length())
            whole = lcm(whole, sum(die.values()))
        mixture: Die = defaultdict(int)
        for die, chance in cases:
            scale = chance * (whole // sum(die.values()))
            self.spend(2 * len(die), bits(die), scale.bit_length())
            for outcome, weight in die.items():
                mixture[outcome] += weight * scale
        return mixture

    def kept(self, pool: Sequence[tuple[Die, int]], places: range) -> Die:
        """The sum of the dice at `places`, from the lowest, among so many of each kind.

        It deals out the faces from the end that is nearer to those places, and stops once they are filled.
        """
        size = sum(number for _, number in pool)
        downwards = size - places.start <= places.stop
        first, last = (size - places.stop, size - places.start) if downwards else (places.start, places.stop)
        length = sum(bits(die) * number for die, number in pool)
        self.spend(sum(len(die) for die, _ in pool) * 4)
        faces = [(face, kind, weight) for kind, (die, _) in enumerate(pool) for face, weight in die.items()]
        undealt = [sum(die.values()) for die, _ in pool]
        # By how many of each kind have no face yet.
        states: dict[tuple[int, ...], Die] = {tuple(number for _, number in pool): {0: 1}}
        finished: Die = defaultdict(int)
        for face, kind, weight in sorted(faces, reverse=downwards):
            undealt[kind] -= weight
            before, states = states, {}
            for waiting, totals in before.items():
                number, placed = waiting[kind], size - sum(waiting)
                short = min(last - placed, number + 1)
                self.spend((short + 1) * (len(totals) + 12) + 3 * len(pool), length, length / 8)
                # The ways in which enough dice show this face to fill the places: all, less those with too few.
                enough = (undealt[kind] + weight) ** number
                for showing in range(short):
                    ways = comb(number, showing) * weight**showing
                    enough -= ways * undealt[kind] ** (number - showing)
                    if undealt[kind] or showing == number:
                        after = (*waiting[:kind], number - showing, *waiting[kind + 1 :])
                        gain = face * max(placed + showing - max(placed, first), 0)
                        _add_shifted(totals, states.setdefault(after, defaultdict(int)), gain, ways)
                enough *= prod(undealt[other] ** waiting[other] for other in range(len(pool)) if other != kind)
                if enough:
                    _add_shifted(totals, finished, face * (last - max(placed, first)), enough)
        return finished


def bits(die: Die) -> int:
    return max(die.values()).bit_length() + len(die).bit_length()


def _reach(die: Die) -> int:
    return max(-min(die), max(die))


def _add_shifted(totals: Die, into: Die, gain: int, ways: int) -> None:
    for total, weight in totals.items():
        into[total + gain] += weight * ways
