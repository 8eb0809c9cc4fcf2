"""Throws the dice of a free roll."""

import operator
from collections.abc import Callable

from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.terms import MOST_DICE, Chain, Group, Handful, Negated, Pool, Roll, Tally, Term, Verdict

# Gives a whole number from 0 up to but not including its argument, as `secrets.randbelow` does.
Below = Callable[[int], int]
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
# A die or sub-total that may count: its value, the list that shows it, and its place there.
_Counted = tuple[int, list[str], int]


class Roller:
    """Throws one line. `shown` gains a list of faces for each gap in the spelling of a term."""

    __slots__ = ("_below", "_left", "_text", "shown")

    def __init__(self, text: str, below: Below) -> None:
        self._text, self._below, self._left = text, below, MOST_DICE
        self.shown: list[list[str]] = []

    def judge(self, roll: Roll) -> tuple[int, Verdict | None]:
        total = self.total(roll.term)
        return total, roll.target.verdict(total) if roll.target else None

    def total(self, term: Term) -> int:
        if isinstance(term, Handful):
            if not term.plain:
                return _tallied(self._throw(term), term.tally)
            self._spend(term.number)
            below, lowest, sides = self._below, term.faces.start, len(term.faces)
            faces = [below(sides) + lowest for _ in range(term.number)]
            self.shown.append(list(map(str, faces)))
            return sum(faces)
        if isinstance(term, int):
            return term
        if isinstance(term, Chain):
            total = self.total(term.first)
            for sign, part, place in term.rest:
                value = self.total(part)
                if sign == "/" and not value:
                    raise Mistake("That divides by zero. Change what follows it.", self._text, place, place + 1)
                total = OPERATORS[sign](total, value)
            return total
        if isinstance(term, Negated):
            return -self.total(term.term)
        if isinstance(term, Pool):
            return _tallied([die for dice in term.handfuls for die in self._throw(dice)], term.tally)
        if isinstance(term, Group):
            totals = [self.total(part) for part in term.terms]
            self.shown.append(shown := list(map(str, totals)))
            return _tallied([(total, shown, place) for place, total in enumerate(totals)], term.tally)
        return self.total(term.term)

    def _throw(self, dice: Handful) -> list[_Counted]:
        counted: list[_Counted] = []
        shown: list[str] = []
        self.shown.append(shown)
        if dice.digits:
            return self._digits(dice, shown)
        below, lowest, sides = self._below, dice.faces.start, len(dice.faces)
        adds_up, adding = dice.adds_up, False
        bounded = dice.least is not None or dice.most is not None
        wanted = dice.number
        self._spend(wanted)
        while len(counted) < wanted or adding:
            face = below(sides) + lowest
            while face in dice.rerolls:
                self._spend(1)
                shown.append(f"~~{face}~~")
                face = below(sides) + lowest
                if not dice.repeatedly:
                    break
            value = dice.held(face) if bounded else face
            text = str(face) if value == face else f"{face}→{value}"
            if face in dice.explodes:
                self._spend(1)
                wanted += not adds_up
                text += "!"
            if adding:
                so_far, _, place = counted[-1]
                counted[-1] = (so_far + value - dice.penetrating, shown, place)
                shown[place] += f"+{text}{'−1' * dice.penetrating}"
            else:
                counted.append((value, shown, len(shown)))
                shown.append(text)
            adding = adds_up and face in dice.explodes
        return counted

    def _digits(self, dice: Handful, shown: list[str]) -> list[_Counted]:
        self._spend(dice.number * dice.digits)
        counted: list[_Counted] = []
        for place in range(dice.number):
            faces = [str(self._below(6) + 1) for _ in range(dice.digits)]
            counted.append((value := dice.held(int("".join(faces))), shown, place))
            shown.append(f"{' and '.join(faces)}→{value}")
        return counted

    def _spend(self, dice: int) -> None:
        self._left -= dice
        if self._left < 0:
            cause = f"With its rerolls and explosions that came to more than {MOST_DICE:,} dice. Roll fewer at once."
            raise Mistake(cause, self._text, 0, len(self._text))


def constant(term: Term, text: str) -> int:
    """The value of a term with no dice in it."""
    return Roller(text, lambda sides: 0).total(term)


def _tallied(counted: list[_Counted], tally: Tally | None) -> int:
    if tally and tally.keeps:
        counted.sort(key=operator.itemgetter(0))
        kept = tally.kept(len(counted))
        for _, shown, place in counted[: kept.start] + counted[kept.stop :]:
            shown[place] = f"~~{shown[place]}~~"
        counted = counted[kept.start : kept.stop]
    if not tally or tally.target is None:
        return sum([value for value, _, _ in counted])
    total = 0
    for value, shown, place in counted:
        if worth := tally.worth(value):
            total += worth
            shown[place] += "✓" if worth > 0 else "✗"
    return total
