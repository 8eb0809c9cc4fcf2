"""Progress clocks."""

import re

from dreadpost_rules.any.events import ClockSet
from dreadpost_rules.any.naming import name_meant
from dreadpost_rules.any.state import MOST_CLOCKS, AnyGame, Clock
from dreadpost_rules.audience import EVERYONE, GM
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold, tidy, whole_number

MOST_SEGMENTS = 24
_VALUE = re.compile(r"(?:([+-]) ?)?(\d{1,3})(?: ?(?:/|of) ?(\d{1,3}))?")
_GONE = ("remove", "delete", "none")


class SetClock(Command, kind="any.SetClock"):
    name: str
    # "0/6" or "6" draws one, "+2" and "-1" move it, and "remove" takes it away.
    value: str = "+1"
    # None leaves it as open or hidden as it is.
    hidden: bool | None = None

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("playing")
        state.require_runner(ctx.actor)
        if self.hidden:
            state.table.require_gm(ctx.actor)
        value, secrets = fold(self.value).replace("−", "-"), state.hidden_clocks if state.table.has_gm else {}
        found, known = _VALUE.fullmatch(value), state.clocks | secrets
        if not (found or value in _GONE) or (found and found[1] and found[3]):
            raise Refused(f"“{self.value[:60]}” is no value for a clock. Write 0/6, +1, -2 or remove.")
        at_risk = state.hidden_names() if state.table.has_gm and not self.hidden else []
        drawn = bool(found and not found[1])
        name = name_meant(self.name, "clock", state.clocks, secrets, may_be_new=drawn, secrets=at_risk)
        name = tidy(name, "clock's name")
        was_open, old = name in state.clocks, known.get(name)
        hidden = name in secrets if self.hidden is None else self.hidden
        for clocks in (state.clocks, state.hidden_clocks):
            if not found or (clocks is state.hidden_clocks) != hidden:
                clocks.pop(name, None)
        if was_open and hidden:
            yield ClockSet(to=EVERYONE, clock=name, filled=0, size=0)
        if not found:
            yield ClockSet(to=GM if hidden else EVERYONE, clock=name, filled=0, size=0)
            return
        if old is None and len(known) >= MOST_CLOCKS:
            raise Refused(f"A table has {MOST_CLOCKS} clocks at most. Take one away first, with the value remove.")
        size = whole_number(found[3] or (str(old.size) if old else found[2]), "clock's size", 1, MOST_SEGMENTS)
        if old and found[1]:
            filled = min(max(old.filled + int(found[1] + found[2]), 0), size)
        else:
            filled = whole_number(found[2], "number of full segments", 0, size) if old or found[3] else 0
        (state.hidden_clocks if hidden else state.clocks)[name] = Clock(filled=filled, size=size)
        yield ClockSet(to=GM if hidden else EVERYONE, clock=name, filled=filled, size=size)
