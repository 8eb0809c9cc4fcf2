"""Parses times of day, from text that `fold` has normalised."""

import re
from datetime import time
from typing import NamedTuple

from dreadpost_rules.model import Ambiguous, Malformed

CLOCK = (
    r"(?<![\d:./])(?:\d\d?(?:[:.]?\d\d)? ?[ap]\.?m\b\.?|\d\d?:\d\d(?::00)?(?![\d:])(?: ?(?:h|hrs|uhr)\b)?"
    r"|(?<=at )[0-2]\d[0-5]\d\b(?: ?(?:h|hrs)\b)?|(?:12 )?\b(?:noon|midday|midnight)\b)"
)
# As much of Europe writes it. Alone, it is a length of time.
HOURS_CLOCK = r"(?<![\d:./])\d\d?(?:h(?:\d\d)?|(?:\.\d\d)? uhr|\.\d\dh)\b"
_SPOKEN = re.compile(r"\b(?:(half|(?:a )?quarter|\d\d?)(?: minutes)? past|(?:a )?quarter (to)) (\d\d?)(?!\d|[:.]\d)")


class Clock(NamedTuple):
    at: time
    # It is after the midnight that ends the day named.
    next_day: bool = False


END_OF_DAY = Clock(time(), next_day=True)


def in_figures(text: str) -> str:
    """Rewrites "half past 5" as 5:30. Raises `Ambiguous` if nothing says which half of the day that is."""
    if not (found := _SPOKEN.search(text)) or not 1 <= (hour := int(found[3])) <= 12:
        return text
    minutes = 45 if found[2] else 30 if found[1] == "half" else int(found[1]) if found[1].isdigit() else 15
    clock = f"{(hour - 1 or 12) if found[2] else hour}:{minutes:02}"
    before, after = text[: found.start()], text[found.end() :]
    if half := re.match(r" ?([ap])\.?m\b\.?", after):
        # A quarter to 12pm is still in the morning.
        later = (half[1] == "p") != bool(found[2] and hour == 12)
        return f"{before}{clock}{'ap'[later]}m{after[half.end() :]}"
    if re.search("morning|afternoon|evening|night", text):
        return f"{before}{clock}{after}"
    readings = {f"{clock}{half}m": f"{before}{clock}{half}m{after}" for half in "ap"}
    raise Ambiguous(f"Is that {clock}am or {clock}pm?", text, readings)


def read_clock(clock: str) -> Clock:
    """Reads text that matches `CLOCK` or `HOURS_CLOCK`."""
    if clock[-1] not in "m." and not clock.removeprefix("12 ")[0].isdigit():
        return END_OF_DAY if "night" in clock else Clock(time(12))
    found = re.match(r"(\d\d?)(?:[:.h]?(\d\d))?(?!\d)(?: ?([ap]))?", clock)
    assert found
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if (hour, minute, half) == (24, 0, None):
        return END_OF_DAY
    if hour > 23 or minute > 59 or (half == "a" and hour > 12) or (half == "p" and not hour):
        raise Malformed(f"There is no such time of day as {clock}. Write it like 20:00 or 8pm.")
    return Clock(time(hour % 12 + 12 * (half == "p") if half else hour, minute))
