"""The exact distribution of a free roll. It can take a second or so, so callers keep it off the event loop."""

from bisect import bisect_left
from fractions import Fraction
from functools import reduce
from itertools import accumulate, product
from math import prod
from operator import add
from typing import TYPE_CHECKING, Any, NamedTuple

from dreadpost_rules.dice.cost import estimate
from dreadpost_rules.dice.notation import read
from dreadpost_rules.dice.roller import OPERATORS
from dreadpost_rules.dice.terms import Chain, Group, Handful, Negated, Pool, Tally, Term
from dreadpost_rules.dice.weights import explosion_weights, face_weights
from dreadpost_rules.model import Refused

if TYPE_CHECKING:
    from icepool import Die  # type: ignore[import-untyped]


class Odds(NamedTuple):
    # Rising, each with its weight.
    totals: list[int]
    weights: list[int]
    # Dice can explode, so there are rarer and higher totals than these.
    open_ended: bool

    def mean(self) -> Fraction:
        return Fraction(sum(map(int.__mul__, self.totals, self.weights)), sum(self.weights))

    def at_least(self, target: int) -> Fraction:
        return Fraction(sum(self.weights[bisect_left(self.totals, target) :]), sum(self.weights))

    def quantile(self, share: Fraction) -> int:
        return self.totals[bisect_left(list(accumulate(self.weights)), share * sum(self.weights))]


def affordable(text: str) -> Term:
    """Reads one roll, and refuses at once if its odds would cost too much. Repeats change nothing."""
    first, *others = read(text)
    if others:
        raise Refused("Odds are for one roll at a time. Leave out the ; and what follows it.")
    estimate(first.term)
    return first.term


def odds(term: Term) -> Odds:
    import icepool

    counter = _Counter()
    try:
        die = counter.of(term)
    except ZeroDivisionError:
        raise Refused("That can divide by zero, so it has no odds. Change what it divides by.") from None
    finally:
        # These would otherwise grow with every new expression for as long as the bot runs.
        icepool.Pool.clear_cache()
        icepool.math.comb_row_cache.clear()
    return Odds(list(die.outcomes()), list(die.quantities()), counter.open_ended)


def _die(outcomes: Any, times: Any = 1) -> "Die[int]":
    import icepool

    return icepool.Die(outcomes, times)


class _Counter:
    open_ended = False

    def of(self, term: Term) -> "Die[int]":
        if isinstance(term, int):
            return _die([term])
        if isinstance(term, Handful):
            return self.handfuls([term], term.tally or Tally())
        if isinstance(term, Pool):
            return self.handfuls(term.handfuls, term.tally)
        if isinstance(term, Group):
            return _tallied([self.of(part) for part in term.terms], term.tally)
        if isinstance(term, Chain):
            die: Any = self.of(term.first)
            for sign, part, _ in term.rest:
                other: Any = self.of(part)
                die = OPERATORS[sign](die, other)
            return _die([die])
        return -self.of(term.term) if isinstance(term, Negated) else self.of(term.term)

    def handfuls(self, handfuls: list[Handful], tally: Tally) -> "Die[int]":
        """Given how many explode, a handful is its own number of dice that stop and that many that do not."""
        stopping: list[Die[int]] = []
        explosions = []
        for dice in handfuls:
            stop, explode = face_weights(dice)
            stopping += [_die(stop)] * dice.number
            if explode:
                self.open_ended = True
                explosions.append((_die(explode), explosion_weights(dice) or []))
        if not tally.keeps:
            extras = (_extra(_worth(die, tally), weights) for die, weights in explosions)
            return reduce(add, extras, _tallied(stopping, tally))
        cases = list(product(*([([die] * n, w) for n, w in enumerate(weights)] for die, weights in explosions)))
        pools = [_tallied(stopping + [die for extra, _ in case for die in extra], tally) for case in cases]
        return _die(pools, [prod(weight for _, weight in case) for case in cases])


def _extra(die: "Die[int]", weights: list[int]) -> "Die[int]":
    return _die(list(accumulate([die] * (len(weights) - 1), initial=_die([0]))), weights)


def _worth(die: "Die[int]", tally: Tally) -> "Die[int]":
    return die if tally.target is None else _die([tally.worth(value) for value in die.outcomes()], die.quantities())


def _tallied(dice: list["Die[int]"], tally: Tally) -> "Die[int]":
    import icepool

    # A higher die is never worth less, so counting first and keeping afterwards comes to the same.
    worths = {id(die): die for die in dice}
    worths = {key: _worth(die, tally) for key, die in worths.items()}
    dice = [worths[id(die)] for die in dice]
    if not tally.keeps:
        return reduce(add, dice)
    kept = tally.kept(len(dice))
    if not kept:
        return _die([0])
    if len(kept) == 1 and (kept.start == 0 or kept.stop == len(dice)):
        return icepool.highest(dice) if kept.start else icepool.lowest(dice)
    # An evaluator of its own, since the shared one never forgets.
    total: Any = icepool.evaluator.SumEvaluator().evaluate(icepool.Pool(dice)[kept.start : kept.stop])
    return _die([total])
