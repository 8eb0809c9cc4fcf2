"""The exact distribution of a roll. It can take up to a second or so, so callers keep it off the event loop."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from itertools import accumulate, product
from math import comb, prod
from typing import NamedTuple

from dreadpost_rules.dice.counting import BUDGET, Counting, Die, TooCostly, bits
from dreadpost_rules.dice.notation import read
from dreadpost_rules.dice.roller import OPERATORS
from dreadpost_rules.dice.terms import MOST_DICE, Chain, Group, Handful, Negated, Pool, Roll, Tally, Target, Term
from dreadpost_rules.model import Illegal, Malformed

# Explosions have no last outcome. Runs of them that are together rarer than one in this many are left out.
RAREST = 10**9


class Odds(NamedTuple):
    # Rising, each with its weight.
    totals: list[int]
    weights: list[int]
    # Dice can explode, so there are rarer and higher totals than these.
    open_ended: bool
    roll: Roll

    def mean(self) -> Fraction:
        return Fraction(sum(map(int.__mul__, self.totals, self.weights)), sum(self.weights))

    def at_least(self, target: int) -> Fraction:
        return Fraction(sum(self.weights[bisect_left(self.totals, target) :]), sum(self.weights))

    def chance(self, target: Target) -> Fraction:
        return 1 - self.at_least(target.number + 1) if target.under else self.at_least(target.number)

    def quantile(self, share: Fraction) -> int:
        least = -(-share.numerator * sum(self.weights) // share.denominator)
        return self.totals[bisect_left(list(accumulate(self.weights)), least)]


def odds(text: str, budget: int = BUDGET) -> Odds:
    """Of one roll, whose repeats change nothing. Raises `Mistake`, `TooCostly` or another `Refused`."""
    roll, *others = read(text)
    if others:
        raise Malformed("Odds are for one roll at a time. Leave out the ; and what follows it.")
    counting = _Terms(budget)
    try:
        die = counting.combined(counting.of(roll.term), {0: 1}, OPERATORS["+"])
    except ZeroDivisionError:
        raise Illegal("That can divide by zero, so it has no odds. Change what it divides by.") from None
    # For sorting them, and for whatever the caller makes of them.
    counting.spend(len(die) * 12, bits(die))
    totals = sorted(die)
    return Odds(totals, [die[total] for total in totals], counting.open_ended, roll)


def distribution(term: Term, budget: int) -> Die:
    """Each total of a term, with its weight."""
    return _Terms(budget).of(term)


class _Terms(Counting):
    open_ended = False

    def of(self, term: Term) -> Die:
        if isinstance(term, int):
            return {term: 1}
        if isinstance(term, Handful):
            return self.handfuls([term], term.tally or Tally())
        if isinstance(term, Pool):
            return self.handfuls(term.handfuls, term.tally)
        if isinstance(term, Group):
            return self.tallied([(self.of(part), 1) for part in term.terms], term.tally)
        if isinstance(term, Chain):
            die = self.of(term.first)
            for sign, part, _ in term.rest:
                die = self.combined(die, self.of(part), OPERATORS[sign])
            return die
        die = self.of(term.term)
        return self.combined({0: 1}, die, OPERATORS["-"]) if isinstance(term, Negated) else die

    def handfuls(self, handfuls: list[Handful], tally: Tally) -> Die:
        """Given how many explode, a handful is its own number of dice that stop and that many that do not."""
        stopping: list[tuple[Die, int]] = []
        explosions: list[tuple[Die, list[int]]] = []
        for dice in (dice for dice in handfuls if dice.number):
            self.spend(len(dice.faces) * 8)
            stop, explode = _face_weights(dice)
            self.open_ended |= bool(explode)
            stopping.append((self.compounded(dice, stop, explode) if explode and dice.adds_up else stop, dice.number))
            if explode and not dice.adds_up:
                explosions.append((explode, _explosion_weights(dice.number, stop.total(), explode.total(), self)))
        if not tally.keeps:
            total = self.tallied(stopping, tally)
            for die, weights in explosions:
                worth = self.worth(die, tally)
                extras = accumulate([worth] * (len(weights) - 1), self.added, initial={0: 1})
                total = self.added(total, self.mixed(list(zip(extras, weights, strict=True))))
            return total
        self.spend(min(prod(len(weights) for _, weights in explosions), BUDGET) * 100)
        cases = product(*([(die, n, weight) for n, weight in enumerate(weights)] for die, weights in explosions))
        return self.mixed(
            [
                (self.tallied(stopping + [(die, n) for die, n, _ in case if n], tally), prod(w for _, _, w in case))
                for case in cases
            ]
        )

    def compounded(self, dice: Handful, stop: Counter[int], explode: Counter[int]) -> Die:
        """One die with its extra ones added to it."""
        weights = _explosion_weights(1, stop.total(), explode.total(), self, RAREST * dice.number)
        extra = {face - dice.penetrating: weight for face, weight in explode.items()}
        runs = accumulate([extra] * (len(weights) - 1), self.added, initial=dict(stop))
        return self.mixed(list(zip(runs, weights, strict=True)))

    def worth(self, die: Die, tally: Tally) -> Die:
        if tally.target is None:
            return die
        self.spend(len(die) * 3, bits(die))
        worths: Counter[int] = Counter()
        for value, weight in die.items():
            worths[tally.worth(value)] += weight
        return worths

    def tallied(self, pool: list[tuple[Die, int]], tally: Tally) -> Die:
        # A higher die is never worth less, so counting first and keeping afterwards comes to the same.
        kinds: Counter[tuple[tuple[int, int], ...]] = Counter()
        for die, number in pool:
            self.spend(len(die) * 2, bits(die))
            kinds[tuple(self.worth(die, tally).items())] += number
        pool, places = [(dict(faces), number) for faces, number in kinds.items()], tally.kept(kinds.total())
        if 0 < len(places) < kinds.total():
            return self.kept(pool, places)
        total = {0: 1}
        for die, number in pool if places else ():
            total = self.added(total, die, number)
        return total


def _face_weights(dice: Handful) -> tuple[Counter[int], Counter[int]]:
    """The values of one die that does not explode, and of one that does."""
    stopping: Counter[int] = Counter()
    exploding: Counter[int] = Counter()
    for face in dice.faces:
        if dice.digits and not set(str(face)) <= set("123456"):
            continue
        if weight := _weight(dice, face):
            (exploding if face in dice.explodes else stopping)[dice.held(face)] += weight
    return stopping, exploding


def _explosion_weights(number: int, stopping: int, exploding: int, work: Counting, rarest: int = RAREST) -> list[int]:
    """The weights of no explosion among so many dice, of one, of two and so on."""
    whole, stopped = stopping + exploding, stopping**number
    ways: list[int] = []
    covered, outcomes = 0, whole**number
    for extra in range(MOST_DICE - number + 1):
        work.spend(8, outcomes.bit_length(), outcomes.bit_length())
        ways.append(comb(number + extra - 1, extra) * exploding**extra)
        covered += ways[-1] * stopped
        if (outcomes - covered) * rarest < outcomes:
            return [way * whole ** (extra - fewer) for fewer, way in enumerate(ways)]
        covered, outcomes = covered * whole, outcomes * whole
    raise TooCostly


def _weight(dice: Handful, face: int) -> int:
    """Of ending on this face."""
    stands = int(face not in dice.rerolls)
    return stands if dice.repeatedly or not dice.rerolls else stands * len(dice.faces) + len(dice.rerolls)
