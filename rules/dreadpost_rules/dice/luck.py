"""How each character's public dice fell, against what fair dice give on average."""

from collections.abc import Callable, Iterable
from statistics import NormalDist
from typing import NamedTuple

from pydantic import Field

from dreadpost_rules.audience import Audience
from dreadpost_rules.dice.keyed import Throw
from dreadpost_rules.model import MAIN_ROOM, Model, Room, Seat

# Stands for a move that several teams' rooms had a part in. No player is in it.
_SEVERAL: Room = -1


class Luck(NamedTuple):
    dice: int
    rolled: int
    expected: float
    variance: float

    @property
    def percentile(self) -> float:
        """About how many in a hundred would do worse with the same dice, counting a tie as half."""
        return 100 * NormalDist(self.expected, self.variance**0.5).cdf(self.rolled) if self.variance else 50


class LuckTally(Model):
    """Running sums, so that the luck of a long game takes no longer to tell. An undo puts them back with the rest."""

    # The first move that is counted here. A game from before there was a tally has its earlier dice in the journal.
    since: int = 0
    # How many characters each seat has had before its present one.
    lives: dict[Seat, int] = Field(default_factory=dict)
    # A seat, which of its characters, and a room; then the number of dice, their faces, sides and squared sides.
    sums: list[tuple[Seat, int, Room, int, int, int, int]] = Field(default_factory=list)

    def count(self, move: int, throws: Iterable[Throw], heard: Iterable[Audience]) -> None:
        """`heard` has the audiences of the move's events."""
        self.since = self.since or move
        public = [(throw.seat, throw) for throw in throws if throw.seat is not None and not throw.secret]
        if not public:
            return
        rooms = {number for scope, number in heard if scope == "room" and number != MAIN_ROOM}
        room = _SEVERAL if len(rooms) > 1 else next(iter(rooms), MAIN_ROOM)
        for seat, throw in public:
            dice, key = len(throw.faces), (seat, self.lives.get(seat, 0), room)
            self._add(key, dice, sum(throw.faces), dice * throw.sides, dice * throw.sides**2)

    def succeed(self, seat: Seat) -> None:
        """A new character takes this seat, and starts with no dice to their name."""
        self.lives[seat] = self.lives.get(seat, 0) + 1

    def _add(self, key: tuple[Seat, int, Room], dice: int, faces: int, sides: int, squares: int) -> None:
        for place, old in enumerate(self.sums):
            if old[:3] == key:
                self.sums[place] = (*key, old[3] + dice, old[4] + faces, old[5] + sides, old[6] + squares)
                return
        self.sums.append((*key, dice, faces, sides, squares))


def standings(tallies: Iterable[LuckTally], in_sight: Callable[[Room], bool]) -> dict[tuple[Seat, int], Luck]:
    """For each seat and which of its characters, with the luckiest first."""
    rows: dict[tuple[Seat, int], list[list[int]]] = {}
    for seat, life, room, *sums in (row for tally in tallies for row in tally.sums):
        if in_sight(room):
            rows.setdefault((seat, life), []).append(sums)
    table = {}
    for who, parts in rows.items():
        dice, faces, sides, squares = map(sum, zip(*parts, strict=True))
        table[who] = Luck(dice, faces, (sides + dice) / 2, (squares - dice) / 12)
    return dict(sorted(table.items(), key=lambda row: (-row[1].percentile, row[0])))
