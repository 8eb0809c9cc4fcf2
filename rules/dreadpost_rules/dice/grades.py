"""Verdicts that rest on the dice as they fell, such as criticals, and the odds of each."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction

from dreadpost_rules.dice.odds import distribution
from dreadpost_rules.dice.terms import Handful, Roll, Tally, Term, Verdict, handfuls_in


def chances(roll: Roll, budget: int) -> Counter[Verdict | None]:
    """Of each verdict, in parts of their sum. Raises as `odds` does."""
    weights: Counter[Verdict | None] = Counter()
    rest = distribution(_without_natural(roll), budget)
    dice = roll.natural if isinstance(roll.natural, Handful) else None
    least = max((grade.tops for grade in roll.grades), default=0)
    several = _chance_of_tops(dice, least, budget) if dice and least else Fraction(0)
    naturals = distribution(roll.natural or 0, budget)
    whole = sum(naturals.values()) * several.denominator
    for natural, weight in naturals.items():
        matching = int(several * whole) if dice and natural == dice.faces[-1] else 0
        for tops, part in ((least, matching), (0, weight * several.denominator - matching)):
            for bonus, ways in rest.items():
                weights[roll.verdict(natural + bonus, natural, tops)] += part * ways
    return +weights


def _chance_of_tops(dice: Handful, least: int, budget: int) -> Fraction:
    counts = distribution(replace(dice, tally=Tally(target=dice.faces[-1]), plain=False), budget)
    return Fraction(sum(weight for count, weight in counts.items() if count >= least), sum(counts.values()))


def _without_natural(roll: Roll) -> Term:
    if roll.natural is roll.term:
        return 0
    term, natural = deepcopy((roll.term, roll.natural))
    for dice in handfuls_in(natural or 0):
        dice.number = 0
    return term
