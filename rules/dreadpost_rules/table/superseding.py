"""Narration that has been told another way. It is left out as the story is read, so an undo brings it back."""

from collections.abc import Iterable
from typing import NamedTuple

from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Seat
from dreadpost_rules.table.asides import Posted


class Superseded(Event, kind="table.Superseded"):
    """What this seat wrote for that move has left the story."""

    filed = True
    seat: Seat
    move: int


class OldNarration(NamedTuple):
    """What the `Superseded` events of a game leave out."""

    authors: dict[int, Seat]
    # A move that was put right has its words in an earlier move, under the same message.
    messages: set[int]

    @classmethod
    def among(cls, authors: dict[int, Seat], their_events: Iterable[Event]) -> "OldNarration":
        return cls(authors, {event.message for event in their_events if isinstance(event, Posted) and event.message})

    def without(self, move: int, event: Event) -> Event:
        """The event as the story has it. A roll keeps its dice."""
        if not isinstance(event, Writing):
            return event
        if self.authors.get(move) == event.author or (isinstance(event, Posted) and event.message in self.messages):
            return event.model_copy(update={"text": ""} | ({"images": []} if isinstance(event, Posted) else {}))
        return event
