"""A game played straight against the rules, the way the referee plays it: each move starts from what is stored."""

import pytest

from dreadpost.store.states import read_state, write_state
from dreadpost_rules.audience import OUTSIDER
from dreadpost_rules.decide import decide
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.game import Context, Event
from dreadpost_rules.model import Refused
from dreadpost_rules.table.clock import Tick, next_tick
from dreadpost_rules.table.state import Table

HOST = 1
# A Monday, at noon UTC.
START = 1_799_064_000


class LoadedDice(Dice):
    """Gives the scripted faces of any occasion that holds a script's key, and keyed dice otherwise."""

    def __init__(self, seed, scripts):
        super().__init__(seed, salt=7)
        self.scripts = scripts

    def _face(self, occasion, sides, index):
        for key, faces in self.scripts.items():
            if key in occasion and faces:
                return faces.pop(0) if isinstance(faces, list) else faces
        return super()._face(occasion, sides, index)


class Tabletop:
    def __init__(self, rules, seed=b"seed"):
        self.rules, self.seed, self.now = rules, seed, START
        self.state = rules.state(table=Table(host=HOST))
        self.scripts, self.slots, self.moves = {}, {}, 0
        self.events, self.thrown = [], []

    def load(self, occasion, faces):
        """Scripts the dice of every occasion that holds this text: a list is used up, one number repeats."""
        self.scripts[occasion] = faces

    def do(self, actor, command, **context):
        """Makes a move, confirmed unless told otherwise, and returns its events."""
        before = write_state(self.rules, self.state)
        state, dice = self._read(before), LoadedDice(self.seed, self.scripts)
        context = {"confirmed": True, "recall": lambda slot: self._read(self.slots[slot]), **context}
        outcome = decide(state, command, Context(self.rules, actor, self.now, dice, self.moves + 1, **context))
        if outcome.slot is not None:
            self.slots[outcome.slot] = before
        events = [Event.unpack(event.packed()) for event in outcome.events]
        self.state, self.moves = self._read(write_state(self.rules, state)), self.moves + 1
        self.events += events
        self.thrown += dice.thrown
        return events

    def refusal(self, actor, command, **context):
        with pytest.raises(Refused) as refused:
            self.do(actor, command, **context)
        return str(refused.value)

    def wait(self, seconds):
        """Lets time pass, with the clock ticking whenever it is due, and returns the events."""
        end, events = self.now + seconds, []
        while (due := next_tick(self.state.table)) is not None and due <= end:
            self.now = max(self.now, due)
            events += self.do(None, Tick())
            assert next_tick(self.state.table) != due, "the clock is stuck"
        self.now = end
        return events

    def view(self, seat=None):
        return self.rules.view(self.state, OUTSIDER if seat is None else self.rules.viewer(self.state, seat))

    def _read(self, stored):
        return read_state(self.rules, stored)


def the(kind, events):
    """The one event of this kind."""
    (event,) = every(kind, events)
    return event


def every(kind, events):
    return [event for event in events if isinstance(event, kind)]
