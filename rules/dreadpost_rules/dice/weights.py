"""How likely each face of a die is, once rerolls and explosions are counted."""

from collections import Counter
from math import comb

from dreadpost_rules.dice.terms import MOST_DICE, Handful

# Explosions have no last outcome. Runs of them that are together rarer than one in this many are left out.
RAREST = 10**9


def face_weights(dice: Handful) -> tuple[Counter[int], Counter[int]]:
    """The values of one die that does not explode, and of one that does."""
    stopping: Counter[int] = Counter()
    exploding: Counter[int] = Counter()
    for face in dice.faces:
        if weight := _weight(dice, face in dice.rerolls, 1):
            (exploding if face in dice.explodes else stopping)[dice.held(face)] += weight
    return stopping, exploding


def explosion_weights(dice: Handful) -> list[int] | None:
    """The weights of no explosion in the handful, of one, of two and so on. None if there is no end in sight."""
    if not dice.explodes:
        return [1]
    both = range(max(dice.explodes.start, dice.rerolls.start), min(dice.explodes.stop, dice.rerolls.stop))
    exploding, whole = _weight(dice, len(both), len(dice.explodes)), _weight(dice, len(dice.rerolls), len(dice.faces))
    stopped = (whole - exploding) ** dice.number
    ways: list[int] = []
    covered, outcomes = 0, whole**dice.number
    for extra in range(MOST_DICE - dice.number + 1):
        ways.append(comb(dice.number + extra - 1, extra) * exploding**extra)
        covered += ways[-1] * stopped
        if (outcomes - covered) * RAREST < outcomes:
            return [way * whole ** (extra - fewer) for fewer, way in enumerate(ways)]
        covered, outcomes = covered * whole, outcomes * whole
    return None


def _weight(dice: Handful, rerolled: int, faces: int) -> int:
    """Of ending on one of some faces, of which `rerolled` are among those that get rerolled."""
    if dice.repeatedly or not dice.rerolls:
        return faces - rerolled
    return (faces - rerolled) * len(dice.faces) + faces * len(dice.rerolls)
