"""Game dice. Each is fixed by the game's seed and by its occasion, so undoing a roll cannot change it."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from dreadpost_rules.model import Seat

T = TypeVar("T")

# The salt is not known until the game starts, so occasions that begin with this go without it.
LOBBY = "lobby/"


class Throw(NamedTuple):
    occasion: str
    sides: int
    first: int
    faces: tuple[int, ...]
    # Whose luck this was. None for a shuffle or a deal.
    seat: Seat | None
    secret: bool


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def face(seed: bytes, salt: int, occasion: str, sides: int, index: int) -> int:
    salt = 0 if occasion.startswith(LOBBY) else salt
    # Numbers past the last whole multiple of `sides` would favour the low faces, so they are drawn again.
    fair = 2**64 - 2**64 % sides
    attempt = 0
    while True:
        mac = hmac.digest(seed, f"{salt}|{occasion}|{sides}|{index}|{attempt}".encode(), "sha256")
        if (number := int.from_bytes(mac[:8])) < fair:
            return number % sides + 1
        attempt += 1


class Dice:
    """The dice of one move. `thrown` goes into the journal."""

    def __init__(self, seed: bytes, salt: int) -> None:
        self._seed, self._salt = seed, salt
        self.thrown: list[Throw] = []

    def roll(
        self, occasion: str, number: int, sides: int, *, seat: Seat | None = None, secret: bool = False, first: int = 0
    ) -> tuple[int, ...]:
        """`occasion` must hold nothing that a player can vary. `first` goes on from dice that it has already had."""
        faces = tuple(self._face(occasion, sides, index) for index in range(first, first + number))
        self.thrown.append(Throw(occasion, sides, first, faces, seat, secret))
        return faces

    def source(self, occasion: str, *, seat: Seat | None = None, secret: bool = False) -> Callable[[int], int]:
        """For dice whose number is not known beforehand. Like `randbelow`, it takes the sides and counts from 0."""
        used: Counter[int] = Counter()

        def below(sides: int) -> int:
            (face,) = self.roll(occasion, 1, sides, seat=seat, secret=secret, first=used[sides])
            used[sides] += 1
            if used[sides] > 1 and self.thrown[-2][:2] == (occasion, sides):
                self.thrown[-2:] = [self.thrown[-2]._replace(faces=(*self.thrown[-2].faces, face))]
            return face - 1

        return below

    def shuffled(self, occasion: str, items: Sequence[T], *, secret: bool = False) -> list[T]:
        left = list(items)
        drawn = [left.pop(self.roll(occasion, 1, size, secret=secret)[0] - 1) for size in range(len(left), 1, -1)]
        return drawn + left

    def _face(self, occasion: str, sides: int, index: int) -> int:
        return face(self._seed, self._salt, occasion, sides, index)
