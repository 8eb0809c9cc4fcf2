"""Progress clocks."""

import re
from typing import NamedTuple

from dreadpost_rules.any.events import ClockSet
from dreadpost_rules.any.naming import name_meant
from dreadpost_rules.any.state import MOST_CLOCKS, AnyGame, Clock
from dreadpost_rules.audience import EVERYONE, GM
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Malformed, OverLimit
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
        state.require_runner(ctx.actor, "playing")
        if self.hidden:
            state.table.require_gm(ctx.actor)
        value, secrets = _read(self.value), state.hidden_clocks if state.table.has_gm else {}
        at_risk = state.hidden_names() if state.table.has_gm and not self.hidden else []
        drawn = bool(value and not value.sign)
        name = name_meant(self.name, "clock", state.clocks, secrets, may_be_new=drawn, secrets=at_risk)
        name, known = tidy(name, "clock's name"), state.clocks | secrets
        hidden = name in secrets if self.hidden is None else self.hidden
        home, other = (state.hidden_clocks, state.clocks) if hidden else (state.clocks, state.hidden_clocks)
        audience = GM if hidden else EVERYONE
        if other.pop(name, None) and hidden:
            yield ClockSet(to=EVERYONE, clock=name, filled=0, size=0)
        if value is None:
            home.pop(name, None)
            yield ClockSet(to=audience, clock=name, filled=0, size=0)
            return
        if name not in known and len(known) >= MOST_CLOCKS:
            raise OverLimit(f"A table has {MOST_CLOCKS} clocks at most. Take one away first, with the value remove.")
        home[name] = clock = value.applied_to(known.get(name))
        yield ClockSet(to=audience, clock=name, filled=clock.filled, size=clock.size)


class _Value(NamedTuple):
    """The parts of "+2" or "3/6". Those that were not written are empty."""

    sign: str
    number: str
    size: str

    def applied_to(self, old: Clock | None) -> Clock:
        size = whole_number(self.size or (str(old.size) if old else self.number), "clock's size", 1, MOST_SEGMENTS)
        if old and self.sign:
            return Clock(filled=min(max(old.filled + int(self.sign + self.number), 0), size), size=size)
        filled = whole_number(self.number, "number of full segments", 0, size) if old or self.size else 0
        return Clock(filled=filled, size=size)


def _read(typed: str) -> _Value | None:
    """None takes the clock away."""
    if fold(typed) in _GONE:
        return None
    found = _VALUE.fullmatch(fold(typed).replace("−", "-"))
    if not found or (found[1] and found[3]):
        raise Malformed(f"“{typed[:60]}” is no value for a clock. Write 0/6, +1, -2 or remove.")
    return _Value(*found.groups(""))
