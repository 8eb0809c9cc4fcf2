"""Dates, in folded text. Each part that is understood is cut out, and whatever is left over is refused."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dreadpost.parsing import lengths, zones
from dreadpost.parsing.clocks import CLOCK, HOURS_CLOCK, read_clock
from dreadpost_rules.model import DAY, Ambiguous, Refused
from dreadpost_rules.table.pace import WEEKDAYS

EXAMPLES = "Write it like Friday, 14 March, 2027-03-14, tomorrow or 3 days."
# A day with no time is its middle, so that nobody is called back at midnight.
USUAL_TIME = time(12)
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
    def __init__(self, text: str) -> None:
        self.left = lengths.in_digits(text)
        for words, meaning in _WORDS:
            self.left = re.sub(words, meaning, self.left)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(pattern, self.left):
            self.left = f"{self.left[: found.start()].rstrip()} {self.left[found.end() :].lstrip()}".strip()
        return found


def point(text: str, now: datetime, after: datetime | None = None, usual: time = USUAL_TIME) -> datetime:
    """The first such moment from `after` on, or from now. A day with no time has the `usual` one."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d[t ]\d\d[\d:.]*(?:z|[-+][\d:]+)?", text):
        with suppress(ValueError):
            exact = datetime.fromisoformat(text.upper())
            return exact if exact.tzinfo else exact.replace(tzinfo=now.tzinfo)
    if stamp := re.fullmatch(r"<t:(\d{1,10})(?::[a-z])?>", text):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    words = _Words(text)
    part = found[1] if (found := words.take(rf"\b(?:in the |at )?({'|'.join(_PARTS_OF_DAY)})\b")) else ""
    clocks, at_its_end = _clocks(words, part), bool(words.take(r"^(?:after|through|thru) "))
    if nth := words.take(rf"\b(?:([1-4])(?:st|nd|rd|th)|last) {_WEEKDAY} (?:of|in) {_MONTH}"):
        words.left = f"{_nth_weekday(nth, (after or now).date())} {words.left}"
    try:
        weekday, dated = words.take(rf"(?:\b(next|this coming|coming) )?{_WEEKDAY}( week| next week)?"), _dated(words)
    except ValueError:
        raise Refused(f"The calendar has no such date as “{text[:60]}”. {EXAMPLES}") from None
    near = words.take(rf"\b(?:(?:the )?day after tomorrow|today|tomorrow|next week|in \d{{1,3}} ?{lengths.UNIT})")
    edge = words.take(rf"\b(?:(end|start|beginning) of (?:the |this )?)?(?:(next )?month|{_MONTH})")
    bare = words.take(r"(?<![\w+:-])\d\d?(?![\w:])") if (weekday or near or dated or part) and not clocks else None
    may_be_a_day, roughly = bare and weekday and not dated, [(time(_PARTS_OF_DAY[part]), False)] if part else []
    if bare and not (clocks := _either_half(int(bare[0]), 0)) and not may_be_a_day:
        raise unreadable(text)
    sure, clocks = bool(part and clocks), _in_part(clocks, part) if part and clocks else clocks or roughly
    place = re.sub(r"^(?:(?:at|on|the|this|of|in|around|about)\b|[ ,.;@])+|[ ,.;]+$", "", words.left)
    if place and not (clocks and (place[0].isalpha() or re.fullmatch(r"\+\d\d:?\d\d", place))):
        raise unreadable(text)
    if place:
        now = now.astimezone(_zone(place, text))
    after = (after or now).astimezone(now.tzinfo)
    if edge and (dated or near or weekday):
        raise unreadable(text)
    if edge and not (edge[1] or edge[2]):
        ends = {f"The {end} of {edge[0].title()}": f"{end} of {edge[0]}" for end in ("start", "end")}
        raise Ambiguous(f"“{text[:60]}” needs a day. {EXAMPLES}", edge[0], ends)
    first, today = after.date(), now.date()
    days = [_next(first, *parts) for parts in dated]
    if edge:
        days = [_edge_of_month(edge, first)]
        at_its_end |= edge[1] == "end"
    if near and not (weekday and near[0] == "next week"):
        ahead = {"today": 0, "tomorrow": DAY, "next week": 7 * DAY}.get(near[0], lengths.seconds(near[0]) or 2 * DAY)
        if ahead % DAY or (days and today + timedelta(seconds=ahead) not in days):
            raise unreadable(text)
        days = [today + timedelta(seconds=ahead)]
    if not (days or weekday or clocks):
        raise unreadable(text)
    if (days or weekday) and clocks == [(time(), False)] and re.search(r"\b12(?::00)? ?a", text):
        # Many who write "Friday 12am" mean Friday night.
        clocks = [*clocks, (time(), True)]

    def on(day: date, clock: tuple[time, bool] | None) -> datetime:
        at, late = clock or ((time(), True) if at_its_end or (day == today and usual > time()) else (usual, False))
        return datetime.combine(day + timedelta(late), at, now.tzinfo)

    cause = f"“{text[:60]}” can be read in more than one way. {EXAMPLES}"
    if weekday:
        number = weekday_number(weekday[2])
        coming = first + timedelta((number - first.weekday()) % 7)
        # Said on a Wednesday, "Wednesday" is next week's, and "Wednesday 9pm" is tonight.
        if coming == first and not (clocks and on(coming, clocks[-1]) > after) and not days:
            coming += timedelta(7)
        in_next_week = today + timedelta(7 - today.weekday() + number)
        if days and (agreeing := [day for day in days if day.weekday() == number]):
            days = agreeing
        elif days:
            cause = f"{_named(days[0], '%B')} is a {days[0]:%A}, not a {WEEKDAYS[number].title()}. Which do you mean?"
            days = [days[0] + timedelta((number - days[0].weekday() + 3) % 7 - 3), *days]
        elif near or weekday[3] == " next week":
            days = [in_next_week]
        else:
            days = [coming + timedelta(7 * bool(weekday[3])), *[in_next_week] * (weekday[1] == "next")]
    moments = [on(day, clock) for day in days for clock in clocks] or [on(day, None) for day in days]
    if not days:
        moments = [moment + timedelta(moment <= after) for moment in (on(first, clock) for clock in clocks)]
    if bare and may_be_a_day and 1 <= int(bare[0]) <= 31:
        day = _next(first, None, None, int(bare[0]))
        moments += [on(day, next(iter(roughly), None))] * (day.weekday() == number)
    moments = sorted(set(moments))
    if not moments:
        raise unreadable(text)
    # A number alone may be a day or an hour, so even its one reading is asked about, unless a part of the day fits it.
    if len(moments) > 1 or (may_be_a_day and not sure):
        readings = {f"{one:%A} {_named(one, '%B, %H:%M')}": one.isoformat("T", "minutes") for one in moments}
        raise Ambiguous(cause, text, readings)
    return moments[0]


def period(text: str, now: datetime) -> tuple[datetime, datetime]:
    """The start and the end of a day, a week or a month."""
    if not re.fullmatch(WEEK_OR_MONTH, text):
        start = point(re.sub(r"^(?:the )?day$", "today", text), now, usual=time())
        if start.time() != time():
            raise unreadable(text)
        return start, start + timedelta(1)
    if text.endswith("week"):
        monday = now.date() + timedelta(7 * text.startswith("next") - now.weekday())
        start = datetime.combine(monday, time(), now.tzinfo)
        return start, start + timedelta(7)
    return point(f"start of {text}", now, usual=time()), point(f"end of {text}", now)


def unreadable(text: str) -> Refused:
    return Refused(f"I cannot read “{text[:60]}” as a date. {EXAMPLES}")


def _clocks(words: _Words, part: str) -> list[tuple[time, bool]]:
    """Each time of day that the words may mean."""
    dotted = r"(?<=[a-z] )(?<!the )\d\d?\.(?:00|1[3-9]|[2-5]\d)(?![\d.])|(?<=at )\d\d?\.\d\d(?![\d.])"
    clock = words.take(CLOCK) or words.take(HOURS_CLOCK) or words.take(dotted)
    hour = None if clock else words.take(r"(?:\bat |@ ?)(\d\d?)\b(?: o'?clock)?|\b(\d\d?) o'?clock")
    if clock:
        found = [read_clock(clock[0])]
        # Few who write 5:30 mean the small hours, and with a part of the day any hour may be its later one.
        if re.fullmatch(r"(?:[1-9]|1[01])[:.]\d\d" if part else r"[1-6][:.]\d\d", clock[0]):
            found = _either_half(found[0][0].hour, found[0][0].minute)
        return found
    if hour:
        return _either_half(int(hour[1] or hour[2]), 0) or [read_clock(f"{hour[1] or hour[2]}:00")]
    return []


def _in_part(found: list[tuple[time, bool]], part: str) -> list[tuple[time, bool]]:
    """Those of the times that fall in this part of the day."""
    if part == "night" and found[0][0].hour < 5:
        return [(found[0][0], True)]
    if not (fitting := [one for one in found if abs(one[0].hour - _PARTS_OF_DAY[part]) <= 5]):
        fitting = [one for one in found if part == "morning" and one[0].hour < 12 and not one[1]]
    if not fitting:
        raise Refused(f"{found[0][0]:%H:%M} is not in the {part}. {EXAMPLES}")
    return fitting


def _either_half(hour: int, minute: int) -> list[tuple[time, bool]]:
    hours = [hour, hour + 12] if 0 < hour < 12 else [hour] if hour < 24 else []
    return [(time(one, minute), False) for one in hours]


def _dated(words: _Words) -> list[tuple[int | None, int | None, int]]:
    """Each year, month and day that the words may mean. Raises `ValueError` if the calendar has none of them."""
    if found := words.take(r"(?<!\d)(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)"):
        year, pairs = found[1], [(int(found[3]), int(found[4]))]
    elif found := words.take(rf"{_DAY} ?(?:of )?{_MONTH}{_YEAR}"):
        year, pairs = found[3], [(_month(found[2]), int(found[1]))]
    elif found := words.take(rf"{_MONTH} ?(?:the )?{_DAY}{_YEAR}"):
        year, pairs = found[3], [(_month(found[1]), int(found[2]))]
    elif found := words.take(r"(?<![\d-])(\d\d?)(?:[/.]|-(?=\d\d?-))(\d\d?)(?:[-/.](\d{4}|\d\d))?(\.)?(?![\d/])"):
        one, other, year = int(found[1]), int(found[2]), found[3]
        # With a dot after it, the day is always first.
        pairs = [(other, one)] + [(one, other)] * (not found[4] or bool(year))
    elif found := words.take(r"\b(\d\d?)(?:st|nd|rd|th)\b|\bthe (\d\d?)\b"):
        return [(None, None, date(2000, 1, int(found[1] or found[2])).day)]
    else:
        return []
    in_full = int(year) + 2000 * (len(year) == 2) if year else None
    real = []
    for month, day in dict.fromkeys(pairs):
        with suppress(ValueError):
            real.append((in_full, date(in_full or 2000, month, day).month, day))
    if not real or (in_full is not None and not 2000 <= in_full < 3000):
        raise ValueError(found[0])
    return list(real)


def _next(first: date, year: int | None, month: int | None, day: int) -> date:
    if year and month:
        return date(year, month, day)
    ahead = (first + timedelta(days) for days in range(366 * 8))
    return next(one for one in ahead if one.day == day and month in (None, one.month))


def _edge_of_month(edge: re.Match[str], today: date) -> date:
    month = _month(edge[3]) if edge[3] else (today.month - 1 + bool(edge[2])) % 12 + 1
    start = _next(today.replace(day=1), None, month, 1)
    return (start + timedelta(31)).replace(day=1) - timedelta(1) if edge[1] == "end" else start


def _nth_weekday(found: re.Match[str], first: date) -> date:
    """Of "2nd Monday of February" or "last Friday in May"."""
    month, number = _month(found[3]), weekday_number(found[2])
    ahead = (first + timedelta(days) for days in range(400))
    named = (day for day in ahead if (day.month, day.weekday()) == (month, number))
    if found[1]:
        return next(day for day in named if (day.day + 6) // 7 == int(found[1]))
    return next(day for day in named if (day + timedelta(7)).month != month)


def weekday_number(word: str) -> int:
    return next(number for number, name in enumerate(WEEKDAYS) if name.startswith(word))


def _month(word: str) -> int:
    return next(number for number, name in enumerate(MONTHS, 1) if name.startswith(word))


def _named(day: date, rest: str) -> str:
    return f"{day.day} {day:{rest}}"


def _zone(place: str, text: str) -> tzinfo:
    if (ahead := zones.offset(place)) is not None:
        return timezone(ahead)
    try:
        return ZoneInfo(zones.known(place))
    except Ambiguous:
        raise
    except Refused:
        raise unreadable(text) from None
