"""Splits a typed date into its parts. Each part that is understood is cut out, and what is left over is refused."""

import re
from contextlib import suppress
from datetime import date, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dreadpost.parsing import lengths, zones
from dreadpost.parsing.clocks import CLOCK, HOURS_CLOCK, Clock, read_clock
from dreadpost.parsing.parts import Unrecognised
from dreadpost_rules.model import Ambiguous, Malformed
from dreadpost_rules.table.pace import WEEKDAYS

EXAMPLES = "Write it like Friday, 14 March, 2027-03-14, tomorrow or 3 days."
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_PARTS_OF_DAY = {"morning": 9, "lunchtime": 12, "lunch": 12, "afternoon": 15, "evening": 18, "eve": 18, "night": 21}
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh"),
    *("twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth"),
    "twentieth",
)
_WORDS = (
    (r"\b(?:tmrw?|tmw|tomoro|tom+or+ow|tomo|2mor+ow?)\b", "tomorrow"),
    (r"\btoni(?:ght|te)\b", "today night"),
    (rf"\bthis (?=(?:{'|'.join(_PARTS_OF_DAY)})\b)", "today "),
    (r"\bweds\b", "wed"),
    (r"^(.+?),? \(?inclusive\)?$", r"through \1"),
    (r"\bmid[- ](?=[a-z]{3})(?!day|night|morning|afternoon)", "15 "),
    (r"(?<=\d)([ap])\b", r"\1m"),
    (r"(?<=day) ([01]\d[0-5]\d)$", r" at \1"),
    (r"\b(?:christmas|xmas) eve\b", "24 dec"),
    (r"\b(?:christmas|xmas)(?: day)?\b", "25 dec"),
    (r"\bnew year'?s eve\b", "31 dec"),
    (r"\bnew year(?:'?s(?: day)?)?\b", "1 jan"),
    (r"^(?:for )?(?:the )?rest of |^this (?=week$)", "end of "),
    (r"^end of today$", "midnight"),
    (r"(?<=[a-z]{3}) am$", " morning"),
    (r"(?<=[a-z]{3}) pm$", " afternoon"),
    (r"^after the weekend\b", "monday"),
    (r"^(?:the )?end of (?:the |this )?week(?:end)?$", "sunday midnight"),
    (r"^(?:the )?end of next week$", "sunday next week midnight"),
    (r"^(?:the )?(?:start|beginning) of next week$", "monday next week"),
    (r"^(?:the |this )?weekend$", "saturday"),
    (r"^(?:(?:the )?end of (?:the )?day|eod)\b|\b(?:end of day|eod)$", "midnight"),
    (r"^(\d\d?)-([a-z]{3,})(?:-(\d{4}))?", r"\1 \2 \3"),
    *((rf"\b([23])0 {word}\b", rf"\g<1>{number}th") for number, word in enumerate(_ORDINALS[:9], 1)),
    (r"\bthirtieth\b", "30th"),
    *((rf"\b{word}\b", f"{number}th") for number, word in enumerate(_ORDINALS, 1)),
)


def _beginnings(names: tuple[str, ...]) -> str:
    return "|".join(name[:length] for name in names for length in range(len(name), 2, -1))


WEEKDAY_WORD = _beginnings(WEEKDAYS)
_WEEKDAY, _MONTH = rf"\b({WEEKDAY_WORD})\b\.?", rf"(?<![a-z])({_beginnings(MONTHS)})(?![a-z])\.?"
WEEK_OR_MONTH = rf"(?:(?:this|the|next) )?(?:week|month)|{_beginnings(MONTHS)}"
_DAY, _YEAR = r"(?<!\d)(\d\d?)(?:st|nd|rd|th|\.)?(?![\d:])", r"(?:,? (\d{4})\b)?"


class _Words:
    """The text that has not been understood yet."""

    def __init__(self, text: str) -> None:
        self.left = lengths.in_digits(text)
        for words, meaning in _WORDS:
            self.left = re.sub(words, meaning, self.left)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(pattern, self.left):
            self.left = f"{self.left[: found.start()].rstrip()} {self.left[found.end() :].lstrip()}".strip()
        return found


class PartialDate(NamedTuple):
    year: int | None
    month: int | None
    day: int


class Weekday(NamedTuple):
    # Monday is 0.
    number: int
    # As in "next Friday".
    next: bool
    # What follows it: "week", "next week" or nothing.
    week: str


class MonthEdge(NamedTuple):
    """The first or last day of a month: of the one that is named, or else of this one or the next."""

    last: bool
    month: int | None
    next: bool


class DatePhrase(NamedTuple):
    """What a typed date says. A list has each of the meanings that its part may have."""

    dates: list[PartialDate]
    weekday: Weekday | None
    # Such as "tomorrow" or "in 3 days".
    relative: str
    month_edge: MonthEdge | None
    clocks: list[Clock]
    # The hour that a word such as "evening" stands for.
    part_of_day: Clock | None
    # The 16 of "Friday 16", which may be a day of the month. As an hour it is among the clocks.
    day_or_hour: int | None
    zone: tzinfo | None
    # It takes in the whole of its day, as "through Friday" does.
    inclusive: bool


def parse(text: str, first: date) -> DatePhrase:
    """Reads folded text. "The 2nd Monday of May" is the first such day from `first` on."""
    words = _Words(text)
    part = found[1] if (found := words.take(rf"\b(?:in the |at )?({'|'.join(_PARTS_OF_DAY)})\b")) else ""
    clocks = _clocks(words, part)
    inclusive = bool(words.take(r"^(?:after|through|thru) "))
    weekday, dates, relative = _days(words, text, first)
    edge = words.take(rf"\b(?:(end|start|beginning) of (?:the |this )?)?(?:(next )?month|{_MONTH})")
    names_a_day, day_or_hour = bool(weekday or dates or relative), None
    if (names_a_day or part) and not clocks:
        clocks, day_or_hour = _lone_number(words, text, may_be_a_day=bool(weekday and not dates))
    part_of_day = Clock(time(_PARTS_OF_DAY[part])) if part else None
    if part_of_day:
        clocks = _in_part(clocks, part) if clocks else [part_of_day]
    zone = _zone(words, text, timed=bool(clocks))
    if (edge and names_a_day) or not (edge or names_a_day or clocks):
        raise unreadable(text)
    month_edge = _month_edge(edge, text) if edge else None
    return DatePhrase(dates, weekday, relative, month_edge, clocks, part_of_day, day_or_hour, zone, inclusive)


def unreadable(text: str) -> Unrecognised:
    return Unrecognised(f"I cannot read “{text[:60]}” as a date. {EXAMPLES}")


def _days(words: _Words, text: str, first: date) -> tuple[Weekday | None, list[PartialDate], str]:
    """The three ways to name a day: by the week, by the calendar, and by its distance from today."""
    if nth := words.take(rf"\b(?:([1-4])(?:st|nd|rd|th)|last) {_WEEKDAY} (?:of|in) {_MONTH}"):
        words.left = f"{_nth_weekday(nth, first)} {words.left}"
    named = words.take(rf"(?:\b(next|this coming|coming) )?{_WEEKDAY}(?: (week|next week))?")
    try:
        dates = _dates(words)
    except ValueError:
        raise Malformed(f"The calendar has no such date as “{text[:60]}”. {EXAMPLES}") from None
    near = words.take(rf"\b(?:(?:the )?day after tomorrow|today|tomorrow|next week|in \d{{1,3}} ?{lengths.UNIT})")
    relative = near[0].removeprefix("the ") if near else ""
    if not named:
        return None, dates, relative
    weekday = Weekday(weekday_number(named[2]), named[1] == "next", named[3] or "")
    return (weekday._replace(week=relative), dates, "") if relative == "next week" else (weekday, dates, relative)


def _lone_number(words: _Words, text: str, *, may_be_a_day: bool) -> tuple[list[Clock], int | None]:
    """The hours that a number with no unit may be, and the day of the month if it may be that."""
    if not (found := words.take(r"(?<![\w+:-])\d\d?(?![\w:])")):
        return [], None
    clocks = _either_half(int(found[0]), 0)
    if not (clocks or may_be_a_day):
        raise unreadable(text)
    return clocks, int(found[0]) if may_be_a_day else None


def _month_edge(found: re.Match[str], text: str) -> MonthEdge:
    which, following, month = found.groups()
    if not (which or following):
        ends = {f"The {end} of {found[0].title()}": f"{end} of {found[0]}" for end in ("start", "end")}
        raise Ambiguous(f"“{text[:60]}” needs a day. {EXAMPLES}", found[0], ends)
    return MonthEdge(which == "end", _month_number(month) if month else None, bool(following))


def _clocks(words: _Words, part: str) -> list[Clock]:
    """Each time of day that the words may mean."""
    dotted = r"(?<=[a-z] )(?<!the )\d\d?\.(?:00|1[3-9]|[2-5]\d)(?![\d.])|(?<=at )\d\d?\.\d\d(?![\d.])"
    clock = words.take(CLOCK) or words.take(HOURS_CLOCK) or words.take(dotted)
    hour = None if clock else words.take(r"(?:\bat |@ ?)(\d\d?)\b(?: o'?clock)?|\b(\d\d?) o'?clock")
    if clock:
        found = [read_clock(clock[0])]
        # Few who write 5:30 mean the small hours, and with a part of the day any hour may be its later one.
        if re.fullmatch(r"(?:[1-9]|1[01])[:.]\d\d" if part else r"[1-6][:.]\d\d", clock[0]):
            found = _either_half(found[0].at.hour, found[0].at.minute)
        return found
    if hour:
        return _either_half(int(hour[1] or hour[2]), 0) or [read_clock(f"{hour[1] or hour[2]}:00")]
    return []


def _in_part(found: list[Clock], part: str) -> list[Clock]:
    """Those of the times that fall in this part of the day."""
    if part == "night" and found[0].at.hour < 5:
        return [Clock(found[0].at, next_day=True)]
    if not (fitting := [one for one in found if abs(one.at.hour - _PARTS_OF_DAY[part]) <= 5]):
        fitting = [one for one in found if part == "morning" and one.at.hour < 12 and not one.next_day]
    if not fitting:
        raise Malformed(f"{found[0].at:%H:%M} is not in the {part}. {EXAMPLES}")
    return fitting


def _either_half(hour: int, minute: int) -> list[Clock]:
    """Both the morning's and the afternoon's, for an hour that may be either."""
    hours = [hour, hour + 12] if 0 < hour < 12 else [hour] if hour < 24 else []
    return [Clock(time(one, minute)) for one in hours]


def _dates(words: _Words) -> list[PartialDate]:
    """Each year, month and day that the words may mean. Raises `ValueError` if the calendar has none of them."""
    if found := words.take(r"(?<!\d)(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)"):
        year, pairs = found[1], [(int(found[3]), int(found[4]))]
    elif found := words.take(rf"{_DAY} ?(?:of )?{_MONTH}{_YEAR}"):
        year, pairs = found[3], [(_month_number(found[2]), int(found[1]))]
    elif found := words.take(rf"{_MONTH} ?(?:the )?{_DAY}{_YEAR}"):
        year, pairs = found[3], [(_month_number(found[1]), int(found[2]))]
    elif found := words.take(r"(?<![\d-])(\d\d?)(?:[/.]|-(?=\d\d?-))(\d\d?)(?:[-/.](\d{4}|\d\d))?(\.)?(?![\d/])"):
        one, other, year = int(found[1]), int(found[2]), found[3]
        # With a dot after it, the day is always first.
        pairs = [(other, one)] + [(one, other)] * (not found[4] or bool(year))
    elif found := words.take(r"\b(\d\d?)(?:st|nd|rd|th)\b|\bthe (\d\d?)\b"):
        return [PartialDate(None, None, date(2000, 1, int(found[1] or found[2])).day)]
    else:
        return []
    in_full = int(year) + 2000 * (len(year) == 2) if year else None
    real = []
    for month, day in dict.fromkeys(pairs):
        with suppress(ValueError):
            real.append(PartialDate(in_full, date(in_full or 2000, month, day).month, day))
    if not real or (in_full is not None and not 2000 <= in_full < 3000):
        raise ValueError(found[0])
    return real


def _nth_weekday(found: re.Match[str], first: date) -> date:
    """Of "2nd Monday of February" or "last Friday in May"."""
    month, number = _month_number(found[3]), weekday_number(found[2])
    ahead = (first + timedelta(days) for days in range(400))
    named = (day for day in ahead if (day.month, day.weekday()) == (month, number))
    if found[1]:
        return next(day for day in named if (day.day + 6) // 7 == int(found[1]))
    return next(day for day in named if (day + timedelta(7)).month != month)


def weekday_number(word: str) -> int:
    return next(number for number, name in enumerate(WEEKDAYS) if name.startswith(word))


def _month_number(word: str) -> int:
    return next(number for number, name in enumerate(MONTHS, 1) if name.startswith(word))


def _zone(words: _Words, text: str, *, timed: bool) -> tzinfo | None:
    """What is left over can only be a place, and only beside a time of day."""
    place = re.sub(r"^(?:(?:at|on|the|this|of|in|around|about)\b|[ ,.;@])+|[ ,.;]+$", "", words.left)
    if not place:
        return None
    if not (timed and (place[0].isalpha() or re.fullmatch(r"\+\d\d:?\d\d", place))):
        raise unreadable(text)
    if (ahead := zones.offset(place)) is not None:
        return timezone(ahead)
    try:
        return ZoneInfo(zones.exact_zone(place))
    except Unrecognised:
        raise unreadable(text) from None
