"""Estimates the work of `odds` without doing it, step for step, so that too much is refused at once."""

from math import log2, prod
from typing import NamedTuple

from dreadpost_rules.dice.terms import Chain, Group, Handful, Negated, Pool, Tally, Term
from dreadpost_rules.dice.weights import explosion_weights
from dreadpost_rules.model import Refused

# The unit is one pair of small outcomes combined: about half a microsecond.
BUDGET = 3_000_000
# icepool's pools recurse once for each outcome.
_MOST_POOL_OUTCOMES = 400
_LARGEST_TOTAL = 10**15


class TooCostly(Refused):
    def __init__(self) -> None:
        super().__init__("That has too many outcomes to count exactly. Try fewer dice or fewer sides.")


class _Shape(NamedTuple):
    """Upper bounds on a distribution."""

    low: int
    high: int
    outcomes: int
    # The length of its weights.
    bits: float


def _shape(low: int, high: int, outcomes: int, bits: float) -> _Shape:
    if max(-low, high) > _LARGEST_TOTAL:
        raise Refused("Those totals are too large to chart. Try smaller numbers.")
    return _Shape(low, high, min(outcomes, high - low + 1), bits)


def estimate(term: Term) -> float:
    """Raises `TooCostly` as soon as the budget is passed."""
    work = _Work()
    work.spend(work.of(term).outcomes * 8)
    return work.spent


class _Work:
    spent: float = 0

    def spend(self, work: float) -> None:
        if work > BUDGET - self.spent:
            raise TooCostly
        self.spent += work

    def of(self, term: Term) -> _Shape:
        if isinstance(term, int):
            return _shape(term, term, 1, 0)
        if isinstance(term, Handful):
            return self.handfuls([term], term.tally or Tally())
        if isinstance(term, Pool):
            return self.handfuls(term.handfuls, term.tally)
        if isinstance(term, Group):
            return self.tallied([(self.of(part), 1) for part in term.terms], term.tally, alike=False)
        if isinstance(term, Chain):
            shape = self.of(term.first)
            for sign, part, _ in term.rest:
                shape = self.combined(shape, sign, self.of(part))
            return shape
        shape = self.of(term.term)
        return self.combined(_shape(0, 0, 1, 0), "-", shape) if isinstance(term, Negated) else shape

    def combined(self, left: _Shape, sign: str, right: _Shape) -> _Shape:
        if sign == "+":
            ends = [left.low + right.low, left.high + right.high]
        elif sign == "-":
            ends = [left.low - right.high, left.high - right.low]
        elif sign == "*":
            ends = [a * b for a in left[:2] for b in right[:2]]
        else:
            divisors = [b for b in (right.low, right.high, -1, 1) if b and right.low <= b <= right.high] or [1]
            ends = [a // b for a in left[:2] for b in divisors]
        pairs = left.outcomes * right.outcomes
        shape = _shape(min(ends), max(ends), pairs, left.bits + right.bits)
        self.spend(50 + pairs * _pair(left.bits, right.bits) + shape.outcomes * 4)
        return shape

    def handfuls(self, handfuls: list[Handful], tally: Tally) -> _Shape:
        parts, mixtures = [], 1
        for dice in handfuls:
            sides = len(dice.faces)
            self.spend(sides * 10 + (dice.number * 200 if dice.explodes else 0))
            weights = explosion_weights(dice)
            if weights is None:
                raise TooCostly
            bits = log2(sides) * (2 if dice.rerolls else 1)
            mixtures *= len(weights)
            self.spend(len(weights) * 200)
            die = _shape(dice.held(dice.faces[0]), dice.held(dice.faces[-1]), sides, bits)
            parts.append((die, dice.number + len(weights) - 1))
        alike = len(handfuls) == 1 or all(dice.plain and dice.faces[0] == 1 for dice in handfuls)
        before = self.spent
        shape = self.tallied(parts, tally, alike=alike, split=mixtures > 1 or len(handfuls) > 1)
        if mixtures == 1:
            return shape
        if tally.keeps:
            # Each number of explosions is a pool of its own, and the average one is well under the largest.
            self.spend((self.spent - before) * min(mixtures, BUDGET) / 3)
        self.spend(sum(number for _, number in parts) * shape.outcomes * _pair(shape.bits, shape.bits))
        return _shape(min(shape.low, 0), shape.high, shape.high - min(shape.low, 0) + 1, shape.bits)

    def tallied(self, parts: list[tuple[_Shape, int]], tally: Tally, *, alike: bool, split: bool = True) -> _Shape:
        """`alike` dice can be thought of as one kind. Those that are `split` may be ranked from the wrong end."""
        if not tally.keeps:
            total = _shape(0, 0, 1, 0)
            for die, number in parts:
                for _ in range(number):
                    total = self.combined(total, "+", die if tally.target is None else _shape(-1, 1, 3, die.bits))
            return total
        size = sum(number for _, number in parts)
        kept = tally.kept(size)
        low, high = min(die.low for die, _ in parts), max(die.high for die, _ in parts)
        outcomes = min(high - low + 1, sum(die.outcomes for die, _ in parts))
        bits = sum(die.bits * number for die, number in parts)
        if tally.target is not None:
            low, high = -1, 1
        shape = _shape(low * len(kept), high * len(kept), outcomes ** min(len(kept), 30), bits)
        if len(kept) == 1 and (kept.start == 0 or kept.stop == size):
            self.spend(outcomes * (size + 4 * len(parts)) * 5 * _pair(bits, bits / size))
            return shape
        if outcomes > _MOST_POOL_OUTCOMES:
            raise TooCostly
        reach = size - kept.start if split else min(size - kept.start, kept.stop)
        if alike:
            states, steps, live_steps = reach, reach * (size + 1 - reach // 2), reach * (reach + 1) // 2
        else:
            states = prod(number + 1 for _, number in parts)
            steps = live_steps = prod((number + 1) * (number + 2) // 2 for _, number in parts)
        self.spend(steps)
        self.spend(outcomes * (steps * (20 + size / 4 + 6 * len(parts)) + states * 60 + outcomes * len(parts) * 3))
        self.spend(outcomes * live_steps * shape.outcomes / 4 * _pair(bits, bits / 4))
        return shape


def _pair(bits: float, other_bits: float) -> float:
    return 1 + (bits + other_bits) / 3000 + bits * other_bits / 400_000
