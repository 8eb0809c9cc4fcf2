"""How likely each face of a die is, once rerolls and explosions are counted."""

from collections import Counter
from math import comb

from dreadpost_rules.dice.counting import Counting, TooCostly
from dreadpost_rules.dice.terms import MOST_DICE, Handful

# Explosions have no last outcome. Runs of them that are together rarer than one in this many are left out.
RAREST = 10**9


def face_weights(dice: Handful) -> tuple[Counter[int], Counter[int]]:
    """The values of one die that does not explode, and of one that does."""
    stopping: Counter[int] = Counter()
    exploding: Counter[int] = Counter()
    for face in dice.faces:
        if dice.digits and not set(str(face)) <= set("123456"):
            continue
        if weight := _weight(dice, face):
            (exploding if face in dice.explodes else stopping)[dice.held(face)] += weight
    return stopping, exploding


def explosion_weights(number: int, stopping: int, exploding: int, work: Counting, rarest: int = RAREST) -> list[int]:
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
