"""Plays a game in a test without Discord, storing and reloading its state at each move."""

from typing import Any, NamedTuple

from dreadpost.store.states import Stored, read_state, write_state
from dreadpost_rules.decide import decide
from dreadpost_rules.dice.keyed import Dice, Throw
from dreadpost_rules.game import Command, Context, Event, Rules, State
from dreadpost_rules.model import Seat
from dreadpost_rules.simulator import HOST as HOST
from dreadpost_rules.simulator import Simulator

# A Monday, at noon UTC.
START = 1_799_064_000


class Tried(NamedTuple):
    state: State
    events: list[Event]
    thrown: list[Throw]
    slot: int | None


class OfflineGame(Simulator):
    def __init__(self, rules: Rules[Any], seed: bytes = b"seed") -> None:
        super().__init__(rules, seed, salt=7, now=START)
        self.thrown: list[Throw] = []
        self._slots: dict[int, Stored] = {}
        self._journal: dict[int, list[Event]] = {}

    def attempt(self, actor: Seat | None, command: Command, dice: Dice | None = None, **context: Any) -> Tried:
        """What a move would do, confirmed unless told otherwise. The game stays as it is."""
        state, dice = read_state(self.rules, write_state(self.rules, self.state)), dice or self.dice()
        context = {"confirmed": True, "recall": self.recall, "look_up": self._journal.__getitem__, **context}
        ctx = Context(rules=self.rules, actor=actor, now=self.now, dice=dice, move=self.moves + 1, **context)
        events, slot = decide(state, command, ctx)
        return Tried(state, events, dice.thrown, slot)

    def keep(self, tried: Tried) -> list[Event]:
        if tried.slot is not None:
            self._slots[tried.slot] = write_state(self.rules, self.state)
        events = [Event.unpack(event.packed()) for event in tried.events]
        self.state, self.moves = read_state(self.rules, write_state(self.rules, tried.state)), self.moves + 1
        self._journal[self.moves] = events
        self.events += events
        self.thrown += tried.thrown
        return events

    def do(self, actor: Seat | None, command: Command, **context: Any) -> list[Event]:
        return self.keep(self.attempt(actor, command, **context))

    def recall(self, slot: int) -> State:
        return read_state(self.rules, self._slots[slot])
