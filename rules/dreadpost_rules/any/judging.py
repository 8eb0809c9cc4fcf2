"""Gives a roll the table's target and grades, if it is made with the table's dice."""

from collections.abc import Iterator

from dreadpost_rules.any.systems import SYSTEMS, System
from dreadpost_rules.dice.notation import read
from dreadpost_rules.dice.terms import Bracketed, Chain, Handful, Labelled, Roll, Target, Term, handfuls_in


def own_dice(term: Term, model: Roll) -> Handful | None:
    """The dice among a sum's addends that are like those of `model`, which is the table's roll."""
    wanted = next(handfuls_in(model.term))
    alike = [each for each in _addends(term) if isinstance(each, Handful) and _shape(each) == _shape(wanted)]
    # One d6 is no pool of one.
    alike = [each for each in alike if each.tally or not wanted.tally]
    return alike[0] if len(alike) == 1 else None


def judged(roll: Roll, model: Roll, system: System) -> Roll:
    if not (dice := own_dice(roll.term, model)):
        return roll
    under = bool(model.target and model.target.under)
    if model.target and not (roll.target or under):
        roll = roll._replace(target=model.target, target_term=model.target_term, usual=True)
    is_under = roll.target.under if roll.target else under
    if len(dice.faces) != system.sides or is_under != any(grade.share for grade in system.grades):
        return roll._replace(natural=dice)
    # A target that is divided has its difficulty in it already, and the lower of two dice is no match for the other.
    divided = isinstance(roll.target_term, Chain) and roll.target_term.rest[0][0] in "*/"
    lowest = bool(dice.tally and any(keep.how == "kl" for keep in dice.tally.keeps))
    grades = [grade for grade in system.grades if not ((grade.share and divided) or (grade.tops and lowest))]
    return roll._replace(natural=dice, grades=tuple(grades))


def to_hit(roll: Roll, system: System | None) -> Roll:
    """In an attack a critical always hits or misses. With no dice chosen, a d20's is only pointed out."""
    if not system:
        return judged(roll, read("1d20")[0], SYSTEMS["d20"])
    return roll._replace(grades=tuple(grade._replace(decides=True) for grade in roll.grades))


def called_target(roll: Roll, number: int, partial: int | None, system: System | None) -> Target:
    """A call's number is rolled under where the table's own dice are."""
    return Target(number, under=bool(system and system.rolls_under and roll.natural), partial=partial)


def _shape(dice: Handful) -> tuple[range, int, int | None]:
    """Its faces, and how many of them are summed or which are counted."""
    counts = dice.tally.target if dice.tally else None
    summed = len(dice.tally.kept(dice.number)) if dice.tally else dice.number
    return dice.faces, 0 if counts else summed, counts


def _addends(term: Term) -> Iterator[Term]:
    if isinstance(term, Chain) and term.rest[0][0] in "+-":
        for part in (term.first, *(part for sign, part, _ in term.rest if sign == "+")):
            yield from _addends(part)
    elif isinstance(term, Labelled | Bracketed):
        yield from _addends(term.term)
    else:
        yield term
