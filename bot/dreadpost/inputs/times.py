"""Lengths of time, times of day and dates, as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pytimeparse2 import parse

from dreadpost.inputs import zones
from dreadpost_rules.model import DAY, Instant, Refused
from dreadpost_rules.names import fold, within
from dreadpost_rules.table.pace import LONGEST, SHORTEST, Pace, span

LIMIT = 100
PACES = "Write it like 24h, 2 days, 90m, daily at 20:00 New York, or manual."
DATES = "Write it like Friday, 14 March, 2027-03-14, tomorrow or 3 days."
# A day with no time is its middle, so that nobody is called back at midnight.
USUAL_TIME = time(12)

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# Everyday words, in terms that pytimeparse2 knows.
_WORDS = (
    (r"^(every|each|once|for|in) ", ""),
    (r"^hourly$", "hour"),
    (r"^daily$", "day"),
    (r"^weekly$", "week"),
    (r"^(hour|day|week)$", r"1 \1"),
    (r"^an? (\w+) and a half$", r"1.5 \1"),
    (r"^half an? ", "0.5 "),
    (r"^(a )?fortnight$", "2 weeks"),
    (r"\ban? ", "1 "),
    (r" and ", " "),
    (r"(?<=\d),(?=\d{1,2}\b)", "."),
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBERS, 1)),
)
_CLOCK = r"(?<![\d:.])(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b\.?|\d\d?:\d\d(?![\d:])|\bnoon\b|\bmidnight\b)"
_WEEKENDS_OFF = r"\b(?:with )?(?:weekends? off|(?:no|not|skip|except)(?: on| at)? weekends|weekdays(?: only)?)\b"
_PUNCTUATION = " ,;.()"


def duration(typed: str) -> int:
    seconds = _seconds(_read(typed))
    if seconds is None:
        raise Refused(f"I cannot read “{typed[:60]}” as a length of time. Write it like 24h, 2 days or 90m.")
    return seconds


def pace(typed: str) -> Pace:
    text = _read(typed)
    if text in ("manual", fold(str(Pace(seconds=None)))):
        return Pace(seconds=None)
    length, *after = (part.strip(_PUNCTUATION) for part in re.split(_WEEKENDS_OFF, text, maxsplit=1))
    if clock := re.search(_CLOCK, rest := " ".join([length, *after])):
        every = re.sub(r"\bat$", "", rest[: clock.start()].strip()).strip(_PUNCTUATION)
        if every and _seconds(every) != DAY:
            raise Refused(f"I can keep a fixed time only once a day, so I cannot use “{typed[:60]}”. {PACES}")
        place = re.sub(r"\b(daily|every day)\b", "", rest[clock.end() :]).strip(_PUNCTUATION)
        if not place:
            raise Refused(f"“{typed[:60]}” needs a time zone, and is no length of time. {PACES}")
        return Pace(at=_time(clock[0]), zone=zones.zone(place), weekends_off=bool(after))
    seconds = _seconds(length) if length or not after else DAY
    if seconds is None:
        raise Refused(f"I cannot read “{typed[:60]}” as a pace. {PACES}")
    if not SHORTEST <= seconds <= LONGEST:
        raise Refused(f"A pace runs from {span(SHORTEST)} to {span(LONGEST)}. For no deadlines, write manual.")
    return Pace(seconds=seconds, zone=zones.zone(after[0]) if any(after) else "UTC", weekends_off=bool(after))


def hours(typed: str) -> tuple[time, time]:
    """A part of every day, such as 22:00-08:00."""
    end = rf"({_CLOCK}|\d\d?)"
    found = re.fullmatch(rf"(?:from )?{end} ?(?:[-–—]|to|until|till) ?{end}", _read(typed))
    bare = [part for part in (found.groups() if found else ()) if part.isdigit()]
    # 22-8 can only be on the 24-hour clock, but 10-8 and 10-8am may not be.
    if not found or (bare and all(1 <= int(hour) <= 12 for hour in bare)):
        raise Refused(f"I cannot tell which hours “{typed[:60]}” means. Write it like 22:00-08:00 or 10pm to 8am.")
    start, stop = (_time(f"{part}:00" if part in bare else part) for part in found.groups())
    if start == stop:
        raise Refused("Those hours end when they begin. Write them like 22:00-08:00, or choose no pings at all.")
    return start, stop


def moment(typed: str, zone: str, now: Instant) -> Instant:
    """A length of time from now, or the next such date or time on the clocks of `zone`."""
    text = re.sub(r"^(until|till|til) ", "", _read(typed))
    if seconds := _seconds(text):
        return now + seconds
    local, clock = datetime.fromtimestamp(now, ZoneInfo(zone)), re.search(_CLOCK, text)
    at = _time(clock[0]) if clock else USUAL_TIME
    words = re.sub(rf"{_CLOCK}|\b(at|on|the|this)\b", "", text, count=4).strip(_PUNCTUATION)
    if clock and not words:
        words = "today" if at > local.time() else "tomorrow"
    try:
        return int(datetime.combine(_day(words, local.date()), at, local.tzinfo).timestamp())
    except (ValueError, OverflowError):
        raise Refused(f"I cannot read “{typed[:60]}” as a date. {DATES}") from None


def is_length(typed: str) -> bool:
    return _seconds(_read(typed)) is not None


def _read(typed: str) -> str:
    return fold(within(typed, "time", LIMIT)).rstrip(".!")


def _seconds(text: str) -> int | None:
    for words, meaning in _WORDS:
        text = re.sub(words, meaning, text)
    # A bare number has no unit, and 1:30 may be hours or minutes.
    seconds = parse(text) if re.fullmatch(r"[\d.][^:]*[a-z]", text) else None
    return round(seconds) if isinstance(seconds, int | float) and seconds >= 1 else None


def _time(clock: str) -> time:
    from dateutil import parser

    digits = {"noon": "12:00", "midnight": "0:00", "24:00": "0:00"}.get(clock, re.sub(r"\.(?=\d)", ":", clock))
    try:
        return parser.parse(digits).time()
    except ValueError:
        raise Refused(f"There is no such time of day as {clock}. Write it like 20:00 or 8pm.") from None


def _day(words: str, today: date) -> date:
    from dateutil import parser

    if words in (near := {"today": 0, "tomorrow": 1, "next week": 7}):
        return today + timedelta(near[words])
    if (weekday := parser.parserinfo().weekday(words.removeprefix("next "))) is not None:
        if words.startswith("next "):
            raise Refused(f"“{words}” can mean two different weeks. {DATES}")
        return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    # What was left out shows as a difference between two defaults. Both are in leap years, for 29 February.
    one, other = _readings(words, date(2000, 1, 1)), _readings(words, date(2004, 3, 2))
    if len(one) > 1:
        raise Refused(f"“{words}” can be read with the day first or the month first. {DATES}")
    (day,), (twin,) = one, other
    if day == twin:
        return day
    if (day.month, day.day) != (twin.month, twin.day):
        raise ValueError("a day or a month is missing")
    return day.replace(year=today.year + ((day.month, day.day) < (today.month, today.day)))


def _readings(words: str, default: date) -> set[date]:
    from dateutil import parser

    found = set()
    for day_first in [False] if re.match(r"\d{4}\b", words) else [False, True]:
        with suppress(ValueError):
            found.add(parser.parse(words, default=datetime.combine(default, time()), dayfirst=day_first).date())
    return found
