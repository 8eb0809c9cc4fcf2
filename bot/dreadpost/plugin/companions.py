"""What a game gives the demo: scripted companions, who play by the same commands as anyone else."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dreadpost.messages.post import Button, Post
from dreadpost.store.games import Record
from dreadpost_rules.model import Seat

# Hands every seat but the present one back to the companions.
PLAY_ON = Button("Let the companions play", "play on")


class Cue(NamedTuple):
    """A slash command. If it asks for confirmation, it gets it."""

    seat: Seat
    command: str
    options: Mapping[str, object] = {}


class Chat(NamedTuple):
    """An ordinary message."""

    seat: Seat
    text: str


# Each is acted before the next is asked for, so a script sees the dice.
Cues = Iterator[Cue | Chat]


@dataclass
class Seating:
    # The game as it stands after the last cue.
    record: Record
    # Where the visitor sits now.
    visitor: Seat | None = None
    # The seats in which they have made a move.
    kept: set[Seat] = field(default_factory=set)

    def taken(self, seat: Seat | None) -> bool:
        return seat == self.visitor or seat in self.kept


class Companions(ABC):
    # Members' names, in the order of their seats. The first is the host.
    people: Sequence[str]
    # Where the visitor begins.
    first_seat: Seat
    # The options of /game new.
    setup: Mapping[str, object]

    @abstractmethod
    def opening(self, seating: Seating) -> Cues:
        """From the empty lobby to the moment at which the visitor arrives."""

    @abstractmethod
    def answer(self, seating: Seating) -> Cues:
        """The moves of the seats that are not taken, for at most one day or scene."""

    @abstractmethod
    def advice(self, seating: Seating) -> Post | None:
        """What the visitor can do in this seat to move the game on. None if there is nothing."""
