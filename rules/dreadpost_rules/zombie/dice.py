"""Pools of d6 and their exact odds."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple


class Pool(NamedTuple):
    dice: int
    penalty: int = 0


def counts_as(face: int, penalty: int) -> int:
    return max(0, face - penalty)


@cache
def mean_face(penalty: int) -> float:
    return sum(counts_as(face, penalty) for face in range(1, 7)) / 6


def chance(pools: Iterable[Pool], needed: int) -> float:
    """The chance that these pools add up to at least `needed`."""
    ways = _ways(tuple(sorted(min(pool.penalty, 6) for pool in pools for _ in range(pool.dice))))
    hits, total = sum(ways[max(0, needed) :]), sum(ways)
    # A float cannot tell one failure in 6 ** 30 from none.
    return min(hits / total, 1 if hits == total else 1 - 1e-9)


def in_percent(chance: float) -> str:
    """In whole points, and never 0% or 100% for what could go either way."""
    return f"{min(99, max(1, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)}%"


@lru_cache(maxsize=256)
def _ways(penalties: tuple[int, ...]) -> list[int]:
    """The number of ways to each total, for one die at each of these penalties."""
    ways = [1]
    for penalty in penalties:
        before, ways = ways, [0] * (len(ways) + 6 - penalty)
        for face in range(1, 7):
            for total, number in enumerate(before, counts_as(face, penalty)):
                ways[total] += number
    return ways
