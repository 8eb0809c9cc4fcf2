"""Lengths of time as people type them."""

import re

from pytimeparse2 import parse

from rules.model import Refused
from rules.names import fold
from rules.table.pace import LONGEST, SHORTEST, Pace, span


def duration(typed: str) -> int:
    text = fold(typed)
    # A bare number has no unit, and 1:30 may be hours or minutes.
    seconds = parse(text) if re.search("[a-z]", text) else None
    if not isinstance(seconds, int | float) or seconds <= 0:
        raise Refused(f"I cannot read “{typed[:60]}” as a length of time. Write it like 24h, 2 days or 90m.")
    return round(seconds)


def pace(typed: str) -> Pace:
    if fold(typed) == "manual":
        return Pace(seconds=None)
    seconds = duration(typed)
    if not SHORTEST <= seconds <= LONGEST:
        raise Refused(f"A pace runs from {span(SHORTEST)} to {span(LONGEST)}. For no deadlines, write manual.")
    return Pace(seconds=seconds)
