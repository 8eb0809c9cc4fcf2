"""Parses lengths of time, from text that `fold` has normalised."""

import re

from dreadpost_rules.model import DAY, HOUR, MINUTE, Ambiguous
from dreadpost_rules.names import NUMBER_WORDS

_UNITS = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": MINUTE,
    "h|hrs?|hours?": HOUR,
    "d|dys?|days?|nights?": DAY,
    "w|wks?|weeks?": 7 * DAY,
    "fortnights?": 14 * DAY,
    "mo|months?": 30 * DAY,
}
UNIT = rf"(?:{'|'.join(_UNITS)})(?![a-z])"
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "ninety": 90}
_NUMBER = re.compile(rf"\b(?:({'|'.join(_TENS)})(?:[- ](?=[a-z])|\b))?(?:({'|'.join(NUMBER_WORDS)})\b)?(?<=[a-z ])")
# Everyday ways to say it, each brought nearer to pairs of a number and a unit.
_WORDS = (
    (r"^(?:(?:for|in|by|about|just|plus|within|the next) |[+~] ?)+|(?: (?:more|longer|from now|later|or so))+$", ""),
    (r"\b(?:more|extra|full|whole) ", ""),
    (r"\banother (?=\d|half|couple|few)", ""),
    (r"\b(?:a )?couple(?: of)? ", "2 "),
    (r"\b(?:a )?quarter(?: of)? an? ", "1/4 "),
    (r"\b3 quarters of an? ", "3/4 "),
    (r"^(?:an?|1) (hour|day|week|month) or 2$", r"1 or 2 \1s"),
    (r"^(?:a )?half[- ](?:an? )?", "1/2 "),
    (rf"\b(?:an?|another) (?={UNIT})|^(?=hour$|day$|week$|fortnight$|month$)", "1 "),
    (rf"(\d+) ?({UNIT}) and a half", r"\1 1/2 \2"),
    (r" and a half", " 1/2"),
    (r"(?<=\d),(?=\d{1,2}(?!\d))", "."),
    (r"(?<=\d)-(?=[a-z])", " "),
    (r"(\d ?h ?[0-5]\d)$", r"\1m"),
    (r"^(\d+):([0-5]\d) ?(?:h|hrs?|hours?)$", r"\1h \2m"),
)
_PART = re.compile(rf"(?:(?:(\d{{1,9}}) )?(\d)/([1-9])|(\d{{1,9}}(?:\.\d+)?|\.\d+)) ?({UNIT})(?:,? ?(?:and )?)")


def seconds(text: str) -> int | None:
    """The length in seconds, or None unless all of the text is one. Raises `Ambiguous` for "2 or 3 days"."""
    typed, text = text, in_digits(text)
    for words, meaning in _WORDS:
        text = re.sub(words, meaning, text)
    if either := re.fullmatch(rf"(?:(\d+)(?: ?- ?| to | or )(\d+)|(?:a )?few|several) ?({UNIT})", text):
        readings = [f"{number} {either[3]}" for number in (either[1] or 3, either[2] or 5)]
        readings = [re.sub(r"^(1 \w\w+)s$", r"\1", one) for one in readings]
        raise Ambiguous(f"Is that {readings[0]} or {readings[1]}?", typed, {one: one for one in readings})
    total, at = 0.0, 0
    while part := _PART.match(text, at):
        whole, above, below, decimal, unit = part.groups()
        number = float(decimal) if decimal else int(whole or 0) + int(above) / int(below)
        total += number * next(size for names, size in _UNITS.items() if re.fullmatch(names, unit))
        at = part.end()
    return round(total) if at == len(text) and total >= 1 else None


def in_digits(text: str) -> str:
    """Rewrites "twenty-four" as 24."""

    def number(found: re.Match[str]) -> str:
        if not any(found.groups()):
            return found[0]
        return f"{_TENS.get(found[1], 0) + NUMBER_WORDS.get(found[2], 0)}{' ' * found[0].endswith((' ', '-'))}"

    return _NUMBER.sub(number, text)
