"""How each player's public dice fell, against what fair dice give on average."""

from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

from dreadpost_rules.dice.keyed import Throw
from dreadpost_rules.model import Seat


class Luck(NamedTuple):
    dice: int
    rolled: int
    expected: float
    variance: float

    @property
    def percentile(self) -> float:
        """About how many in a hundred would do worse with the same dice, counting a tie as half."""
        return 100 * NormalDist(self.expected, self.variance**0.5).cdf(self.rolled) if self.variance else 50


def luck(throws: Iterable[Throw]) -> dict[Seat, Luck]:
    """The luckiest come first. A die that was undone and thrown again is one die."""
    dice: dict[Seat, dict[tuple[str, int, int], int]] = {}
    for throw in throws:
        if throw.seat is not None and not throw.secret:
            for index, face in enumerate(throw.faces, throw.first):
                dice.setdefault(throw.seat, {})[throw.occasion, throw.sides, index] = face
    table = {
        seat: Luck(
            dice=len(faces),
            rolled=sum(faces.values()),
            expected=sum(sides + 1 for _, sides, _ in faces) / 2,
            variance=sum(sides**2 - 1 for _, sides, _ in faces) / 12,
        )
        for seat, faces in dice.items()
    }
    return dict(sorted(table.items(), key=lambda row: (-row[1].percentile, row[0])))
