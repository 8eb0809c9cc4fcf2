"""What a game gives the demo: scripted companions, who play by the same commands as anyone else."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.post import Button, Post
from dreadpost.messages.text import bold, plain
from dreadpost.store.games import Record
from dreadpost_rules.model import Seat

# Hands every seat but the present one back to the companions.
PLAY_ON = Button("Let the companions play", "play on")
# Companions who never need the visitor would otherwise play the whole game in one go.
MOST_MOVES_EACH = 4


class Cue(NamedTuple):
    """A slash command. If it asks for confirmation, it gets it."""

    seat: Seat
    command: str
    options: Mapping[str, object] = {}


class Chat(NamedTuple):
    """An ordinary message."""

    seat: Seat
    text: str


class Follow(NamedTuple):
    """Takes the adviser's word: /next, then Do it, with the adviser's examples in any form."""

    seat: Seat


# Each is acted before the next is asked for, so a script sees the dice.
Cues = Iterator[Cue | Chat | Follow]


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


class Companions:
    """By default, three players who join by name and take the game's advice."""

    # Members' names, in the order of their seats. The first is the host.
    people: Sequence[str] = ("Robin", "Sam", "Noor")
    # Where the visitor begins.
    first_seat: Seat = 1
    # The options of /game new.
    setup: Mapping[str, object] = {}

    def opening(self, seating: Seating) -> Cues:
        """From the empty lobby to the moment at which the visitor arrives."""
        for seat, name in enumerate(self.people, 1):
            yield Cue(seat, "game join", {"name": name})
        yield Cue(1, "game start")

    def answer(self, seating: Seating) -> Cues:
        """The moves of the seats that are not taken, for at most one day or scene."""
        for seat in [*range(1, len(self.people) + 1)] * MOST_MOVES_EACH:
            if not seating.taken(seat) and seating.record.rules.advise(seating.record.view(seat)):
                yield Follow(seat)

    def advice(self, seating: Seating) -> Post | None:
        """What the visitor can do in this seat to move the game on. None if there is nothing."""
        advice = seating.record.rules.advise(seating.record.view(seating.visitor))
        return Post(f"{bold(advice.what)}\n{plain(advice.why)}", buttons=[WHAT_NOW]) if advice else None
