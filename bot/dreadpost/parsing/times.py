"""Parses stretches of time, paces and hours as people type them. No word or number is ever passed over."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dreadpost.parsing import dates, lengths, parts, zones
from dreadpost.parsing.clocks import CLOCK, HOURS_CLOCK, in_figures, read_clock
from dreadpost.parsing.date_phrases import EXAMPLES, WEEK_OR_MONTH, WEEKDAY_WORD, unreadable, weekday_number
from dreadpost_rules.model import DAY, Ambiguous, Illegal, Instant, Malformed, OverLimit, Refused
from dreadpost_rules.names import fold, within
from dreadpost_rules.table.pace import LIVE, LONGEST, SHORTEST, Pace, gaps, span

LIMIT = 100
PACES = "Write it like 24h, 2 days, twice a day, daily at 20:00 New York, Mon/Wed/Fri 8pm Berlin, live, or manual."

_OPENING = (
    r"^(?:(?:i'?m|i am|(?:i'?ll |i will )?be|away|gone|out|off|back|return(?:ing)?"
    r"|(?:not )?untill?|'?till?|up|to|by) )+"
)
_WORKING = r"\b(?:business|working|work|week) ?(?=days?\b)"
_ALL_OF = r"(?:for )?(?:all(?: of| day(?: on)?)?|the (?:whole|entire)(?: of)?|during|throughout) (.+?)(?: long)?"
_TO = r" ?[-–—] ?| (?:to|until|till?|and|(?=thru |through )) ?"
_MANUAL = (
    r"manual(?:ly)?(?:,? with no deadlines)?|none|off|never|unlimited|untimed|whenever"
    r"|(?:no|without(?: an?)?) (?:deadline|time ?limit|limit|clock|timer|pace|rush)s?"
)
_WEEKENDS_OFF = (
    r"\b(?:with |but )?(?:weekends? off|(?:no|not|skip|skipping|except|excluding|without)(?: on| at)? weekends?"
    r"|(?:on |every |each )?weekdays?(?: only)?|mon(?:day)?(?: ?- ?| to )fri(?:day)?)\b"
)
_A_DAY = rf"(?:{WEEKDAY_WORD})s?\b"
_NAMED_DAYS = rf"(?:\b(?:weekly )?(?:every|each|on) )?\b{_A_DAY}(?:(?:,? and | ?[-–,/&+] ?| to | ){_A_DAY})*"
_SOME_DAYS = rf"(?P<except>,? (?:but |and )?(?:except|not|no|excluding|skip)(?: on)? )?(?:{_NAMED_DAYS})"
_MOVES = r"(?:posts?|moves?|turns?|rounds?|updates?|times?|x)"
# Everyday ways to say how often, each brought nearer to "2 per 1 day".
_RATES = (
    (r"^(?:at least|about|roughly) ", ""),
    (r"\b(?:once|(?:an?|1) ?" + _MOVES + r")(?![a-z])", "1 x"),
    (r"\btwice\b", "2 x"),
    (r"\bthrice\b", "3 x"),
    (r"\b(?:(?:every|each) (?:other|second|2nd)|(?:on |every )?alternat(?:e|ing)) ", "every 2 "),
    (r"\b(?:every|each) (?:third|3rd) ", "every 3 "),
    (r"(?<=\d )evenings?\b", "days"),
    (r",? (?:including|with|even on) weekends$", ""),
    (r"\b(?:daily|nightly|(?:every|each) (?:night|evening|morning))\b", "every day"),
    (r"\b(hour|week|fortnight|month)ly\b", r"every \1"),
    (rf" (?:per|a|each|for each) {_MOVES}$| (?:pace|{_MOVES}|deadlines?)$", ""),
)
# Weekdays as timetables shorten them. T and S alone could each be two days.
_INITIALS = {"m": "mon", "mo": "mon", "tu": "tue", "w": "wed", "we": "wed", "th": "thu", "f": "fri", "fr": "fri"}
_INITIALS |= {"sa": "sat", "su": "sun"}
_INITIAL = "|".join(sorted(_INITIALS, key=len, reverse=True))
_SCHEDULES = (
    (r"\btu?[ /,]*th\b", "tue/thu"),
    (
        rf"\b(?:m[ /]?w[ /]?f|(?:{_INITIAL})(?:(?: ?[-/,&+] ?| )(?:{_INITIAL}))+)\b",
        lambda days: re.sub(_INITIAL, lambda day: f" {_INITIALS[day[0]]} ", days[0]),
    ),
    (rf"\b({WEEKDAY_WORD})(?:\.| (?:night|evening)s?\b)", r"\1"),
    (rf"^(?:once|twice|\d ?(?:x|times)) (?:a|per) week[,:]? \(?(?=(?:on )?{_A_DAY})", ""),
    (rf"(?<![\d.])(1[3-9]|2[0-3])\.([0-5]\d)(?= [a-z]|$)(?! ?(?:{lengths.UNIT}|uhr))", r"\1:\2"),
    (r"^(?:on |every |each )?weekends?(?: only)?(?! off)\b", "sat/sun"),
    (r"\b(?:weeknights?|work ?days|working days|business days)(?=,? (?:at|by|@|\d\d?[:ap]))", "weekdays"),
    (r"\b(\d\d?(?::\d\d)?) in the (?:evening|afternoon)", r"\1pm"),
    (r" +", " "),
)
_PUNCTUATION = " ,;.()@"


class Stretch(NamedTuple):
    # None is from now.
    since: Instant | None
    until: Instant
    # It names a day or an hour, and is not merely a length.
    dated: bool = True
    # It names no zone of its own, so it depends on the one that it was read in.
    local: bool = False


def stretch(typed: str, zone: str, now: Instant) -> Stretch:
    """A length of time from now, the next such date or time on the clocks of `zone`, or one date to another."""
    return parts.parse_or_offer(typed, lambda words: _stretch(words, zone, now))


def _stretch(typed: str, zone: str, now: Instant) -> Stretch:
    with _normalised(typed) as whole:
        text = re.sub(_OPENING, "", whole)
        if seconds := lengths.seconds(text):
            return Stretch(None, now + seconds, dated=False)
        if (
            re.fullmatch(rf"\D*[\d./ ]*\D*{_WORKING}days?", text)
            and "and" not in text.split()
            and (seconds := lengths.seconds(re.sub(_WORKING, "", text)))
        ):
            if seconds > 366 * DAY:
                raise OverflowError
            return Stretch(None, Pace(seconds=seconds, zone=zone, weekends_off=True).due(now) or now, dated=False)
        if re.fullmatch(r"[1-9]\d?", text):
            readings = [f"{text} days", f"{text} hours"] + [f"the {text}"] * (0 < int(text) <= 31)
            labels = [*readings[:2], f"Day {text} of the month"]
            cause = f"“{text}” needs a unit or a month. {EXAMPLES}"
            raise Ambiguous(cause, text, dict(zip(labels, readings, strict=False)))
        local = datetime.fromtimestamp(now, ZoneInfo(zone))
        if re.fullmatch(r"further notice|indefinitely", text):
            raise Ambiguous("That needs an end. How long at most?", text, {one: one for one in ("7 days", "30 days")})
        since, until = _period(text, whole, local) or _ends(text, local)
        return Stretch(
            int(since.timestamp()) if since > local else None,
            int(until.timestamp()),
            local=until.tzinfo is local.tzinfo,
        )


def _period(text: str, whole: str, now: datetime) -> tuple[datetime, datetime] | None:
    """The ends of a day, weekend, week or month that is meant from start to finish."""
    all_of = re.fullmatch(_ALL_OF, text) or re.fullmatch(rf"(?:for|over) ({WEEK_OR_MONTH}|.*weekend)", text)
    # "Until the weekend" names only an end.
    if not all_of and re.search(r"til|back", whole):
        return None
    named = all_of[1] if all_of else text
    if named == "next weekend":
        weekends = {"This coming weekend": "this weekend", "The one after": "saturday week for 2 days"}
        raise Ambiguous("Is that this coming weekend, or the one after?", text, weekends)
    if named in ("this weekend", "the weekend") or (all_of and named == "weekend"):
        return _ends("today to monday" if now.weekday() >= 5 else "saturday to monday", now)
    return dates.period(named, now) if all_of else None


def _ends(text: str, now: datetime) -> tuple[datetime, datetime]:
    lasting = re.fullmatch(r"(?:from |starting )?(?P<start>.+) for (?P<length>.+)", text) or re.fullmatch(
        r"(?P<for>for )?(?P<length>.+?),? (?P<how>from|starting(?: on)?|on) (?P<start>.+)", text
    )
    if lasting and (seconds := lengths.seconds(lasting["length"])):
        start, length = lasting["start"], lasting["length"]
        how = None if lasting.groupdict().get("for") else lasting.groupdict().get("how")
        if how == "from" and start != "today":
            readings = {
                f"From {start}, for {length}": f"{start} for {length}",
                "From now until then": f"{length} on {start}",
            }
            raise Ambiguous("Does that begin now, or on that day?", text, readings)
        if how == "on":
            return now, dates.point(start, now) + timedelta(seconds=seconds)
        since = max(dates.point(start, now, usual=time()), now)
        return since, since + timedelta(seconds=seconds)
    try:
        return now, dates.point(text, now)
    except Ambiguous:
        raise
    except Refused as refusal:
        both = re.sub(r"^(?:from|between) ", "", text)
        for gap in re.finditer(_TO, both):
            first, last = both[: gap.start()], both[gap.end() :]
            listed = gap[0].strip() == "and" and both == text
            try:
                return _listed(text, first, last, now) if listed else _range(first, last, now)
            except Ambiguous:
                raise
            except Refused:
                continue
        if re.fullmatch(r"(?:from|starting(?: on)?) [^-–—]+", text) and not re.search(_TO, both):
            readings = {f"For {length}": f"{text} for {length}" for length in ("3 days", "7 days")}
            dates.point(re.sub(r"^\w+ ", "", text), now)
            raise Ambiguous(f"That needs an end too, as in “{text[:60]} to the 20th”.", text, readings) from None
        raise refusal from None


def _listed(text: str, first: str, last: str, now: datetime) -> tuple[datetime, datetime]:
    """Two days that are joined by "and" are both meant whole, but those between them may not be."""
    since, until = _range(first, last, now)
    if (until.date() - since.date()).days > 1:
        readings = {"Those days too": f"{first} through {last}", f"Only {since:%A}": f"all of {since.date()}"}
        raise Ambiguous("That has to be one stretch of time. Does it take in the days between?", text, readings)
    return _range(first, f"through {last}", now)


def _range(first: str, last: str, now: datetime) -> tuple[datetime, datetime]:
    """In "18-26 Jan" and "Jan 18-26", one end borrows its month from the other."""
    day = r"(?:the )?(\d\d?)(?:st|nd|rd|th|\.)?"
    if first == "now":
        return now, dates.point(last, now)
    # "Fri 16" alone may be an hour, but not where both ends fit the calendar as dates.
    as_dates = [re.sub(rf"^((?:{WEEKDAY_WORD})\.?,? \d\d?)$", r"\1th", end) for end in (first, last)]
    if as_dates != [first, last] and all(re.search(r"\d(?:st|nd|rd|th| [a-z]{3})", end) for end in as_dates):
        with suppress(Refused):
            return _range(as_dates[0], as_dates[1], now)
    if re.fullmatch(day, first):
        return _range_from_day_number(first, last, now)
    since = dates.point(first, now, usual=time())
    if bare := re.fullmatch(rf"(through |thru )?{day}", last):
        # In "Friday to 8", that may be an hour.
        if last.rstrip(".")[-1].isdigit() and "the" not in last and not re.search(r"\d", re.sub(CLOCK, "", first)):
            raise unreadable(last)
        last = f"{bare[1] or ''}the {bare[2]}"
    # It may have begun already.
    if since - now > timedelta(300):
        begun = dates.point(first, now, now - timedelta(65), time())
        if (until := dates.point(last, now, begun)) > now:
            return begun, until
    return since, dates.point(last, now, since)


def _range_from_day_number(first: str, last: str, now: datetime) -> tuple[datetime, datetime]:
    """In "18-26 Jan", the start is the latest such day before the end."""
    if re.fullmatch(rf"{CLOCK}|\d+", last):
        raise unreadable(first)
    until, number = dates.point(last, now), int(re.sub(r"\D", "", first))
    before = (until - timedelta(days) for days in range(62))
    since = next((one for one in before if one.day == number), None)
    if since is None or (since < now and since.month != until.month):
        raise unreadable(first)
    return since.replace(hour=0, minute=0), until


def pace(typed: str, zone: str = "") -> Pace:
    """How long each move may take, or when its deadline falls: on the clocks of `zone`, unless it names a place."""
    return parts.parse_or_offer(typed, lambda words: _pace(words, zone))


def _pace(typed: str, zone: str) -> Pace:
    with _normalised(typed) as text:
        text = text.rstrip(".")
        if re.fullmatch(_MANUAL, text):
            return Pace(seconds=None)
        if re.fullmatch(r"live(?: play| game)?|real[- ]?time", text):
            return LIVE
        if re.fullmatch(r"[1-9]\d?", text):
            readings = [f"{text} {unit}" for unit in ("minutes", "hours", "days")[: 3 - (int(text) > 7)]]
            raise Ambiguous(f"“{text}” needs a unit. {PACES}", text, {one: one for one in readings})
        if text == "biweekly":
            raise Ambiguous("Is that twice a week? A pace is 7 days at most.", text, {"Twice a week": "twice a week"})
        for words, meaning in _SCHEDULES:
            text = re.sub(words, meaning, text).strip()
        if not re.search(_WEEKENDS_OFF, text) and (named := re.search(_SOME_DAYS, text)):
            return _weekly(typed, named, zone)
        text = re.sub(r"\b(?:business|working|work) (days?)", r"\1, weekends off", text)
        return _regular(typed, text, zone)


def _regular(typed: str, text: str, zone: str) -> Pace:
    """A length for each move, or a time each day. Either may leave out the weekends of some place."""
    length, *after = (part.strip(_PUNCTUATION) for part in re.split(_WEEKENDS_OFF, text, maxsplit=1))
    rest, place, weekends_off = ", ".join([length, *after]), "".join(after), bool(after)
    # The length may also come after "weekdays".
    if seconds := _interval(length or place):
        place = place if length else ""
    # "20h" is a time of day only where there is no length.
    if clock := re.search(CLOCK, rest) or (None if seconds else re.search(HOURS_CLOCK, rest)):
        fixed = _fixed(typed, clock, zone, weekends_off=weekends_off)
        if clock[0] in ("12h", "24h") and " at " not in f" {text}":
            lasting = fixed.model_copy(update={"at": None, "seconds": lengths.seconds(clock[0])})
            raise Ambiguous(f"Is that {fixed} or {lasting}?", text, {str(one): str(one) for one in (fixed, lasting)})
        return fixed
    if weekends_off and not length:
        seconds = seconds or DAY
    if seconds is None:
        raise _which_half_of_day(text) or _no_pace(typed)
    if not SHORTEST <= seconds <= LONGEST:
        raise OverLimit(f"A pace runs from {span(SHORTEST)} to {span(LONGEST)}. For no deadlines, write manual.")
    return Pace(seconds=seconds, zone=zones.exact_zone(place) if place else "UTC", weekends_off=weekends_off)


def _which_half_of_day(text: str) -> Ambiguous | None:
    """The question for an hour and a place, as in "8 Berlin"."""
    hour = re.fullmatch(r"(?:daily )?(?:at )?([1-9]|1[01]) ([a-z].+)", text)
    if not (hour and parts.meaning(hour[2], zones.exact_zone)):
        return None
    halves = {f"{hour[1]}{half}": f"{hour[1]}{half} {hour[2]}" for half in ("am", "pm")}
    return Ambiguous(f"Is that {' or '.join(halves)}?", text, halves)


def _no_pace(typed: str) -> Refused:
    return parts.Unrecognised(f"I cannot read “{typed[:60]}” as a pace. {PACES}")


def _weekly(typed: str, named: re.Match[str], zone: str) -> Pace:
    """A fixed time on some days of the week."""
    chosen: set[int] = set()
    one = rf"\b({WEEKDAY_WORD})s?\b"
    for first, last in re.findall(rf"{one}(?:(?: ?[-–] ?| to ){one})?", named[0]):
        start, end = weekday_number(first), weekday_number(last or first)
        chosen |= {(start + step) % 7 for step in range((end - start) % 7 + 1)}
    days = sorted(set(range(7)) - chosen if named["except"] else chosen)
    rest = f"{named.string[: named.start()]} {named.string[named.end() :]}".strip()
    if days and rest in ("", "daily", "every day"):
        often = f"{len(days)} times a week" if days[1:] else "once a week"
        cause = f"For deadlines on set days, add a time and a place, like “{typed[:60]} at 20:00 New York”."
        raise Ambiguous(cause, named.string, {f"Just {often}": often})
    if not days or not (clock := re.search(CLOCK, rest) or re.search(HOURS_CLOCK, rest)):
        raise _no_pace(typed)
    if re.search(r"\b(?:other|second|2nd|alternate|fortnightly)\b", rest):
        raise Illegal("A pace is 7 days at most, so it cannot skip a week. Name a day of every week, or write manual.")
    if re.search(_SOME_DAYS, rest) and len(re.findall(CLOCK, rest)) > 1:
        raise Illegal("All the days share one time. Write it like Mon/Thu 8pm London.")
    fixed = _fixed(typed, clock, zone, weekends_off=False)
    if fixed.seconds not in (DAY, 7 * DAY):
        raise _no_pace(typed)
    # Sunday at midnight is the end of Sunday.
    days = sorted((day + read_clock(clock[0]).next_day) % 7 for day in days)
    return fixed.model_copy(update={"days": tuple(days), "seconds": min(gaps(tuple(days)))})


def _interval(text: str) -> int | None:
    """How long a move has, from a length or from how often moves come."""
    if either := re.search(r"(\d+|once)(?: ?- ?| to | or )(\d+|twice)(?= ?[a-z])", text):
        readings = [text.replace(either[0], number) for number in either.groups()]
        if all(map(_interval, readings)):
            raise Ambiguous(f"Is that {readings[0]} or {readings[1]}?", text, {one: one for one in readings})
    if seconds := lengths.seconds(text):
        return seconds
    text = lengths.in_digits(text)
    for words, meaning in _RATES:
        text = re.sub(words, meaning, text)
    rate = re.fullmatch(rf"(?:([1-9]\d?) ?{_MOVES}?)? ?(?:/ ?|\b(?:an?|per|every|each|in) )(.+)", text)
    if rate and (period := lengths.seconds(rate[2])):
        return period // int(rate[1] or 1)
    return lengths.seconds(text)


def _fixed(typed: str, clock: re.Match[str], zone: str, *, weekends_off: bool) -> Pace:
    """Around the time of day stand a place and, at most, words for how many days apart it comes."""
    around = f"{clock.string[: clock.start()]}, {clock.string[clock.end() :]}"
    daily = r"\b(?:(?:1 post |once )(?:a|per) day|daily|nightly|(?:every|each) (?:day|night|evening|morning))\b"
    pieces = re.split(rf"{daily}|\b(?:at|by|deadlines?|due)\b|,(?= )|(?<!once)(?= (?:every|each|on alternat))", around)
    place, seconds = [], DAY
    for piece in filter(None, (piece.strip(_PUNCTUATION) for piece in pieces)):
        if (every := _interval(piece)) is None:
            place.append(piece)
        elif every % DAY or every > LONGEST or seconds not in (DAY, every):
            raise Illegal(f"A fixed time comes every 1 to 7 days, so I cannot use “{typed[:60]}”. {PACES}")
        else:
            seconds = every
    if not (place or zone):
        raise Malformed(f"“{typed[:60]}” needs a time zone, so add your city, or set it with /notify zone. {PACES}")
    named = ", ".join(place) if ", ".join(place) in clock.string else " ".join(place)
    zone = zones.exact_zone(named) if place else zone
    return Pace(seconds=seconds, at=read_clock(clock[0]).at, zone=zone, weekends_off=weekends_off)


def hours(typed: str) -> tuple[time, time]:
    """A part of every day, such as 22:00-08:00."""
    with _normalised(typed) as text:
        end = rf"({CLOCK}|{HOURS_CLOCK}|\d\d?\.\d\d|\d{{4}}|\d\d?)"
        found = re.fullmatch(rf"(?:from |between )?{end}(?:{_TO}){end}\.?", text)
        cause = f"I cannot tell which hours “{typed[:60]}” means. Write it like 22:00-08:00 or 10pm to 8am."
        if not found:
            raise Malformed(cause)
        ends = [read_clock(part).at for part in found.groups()]
        # 22-8 can only be on the 24-hour clock, but 10-8 and 10-8am may not be.
        unclear = [bool(re.fullmatch(r"[1-9]|1[012]", part)) for part in found.groups()]
        if any(unclear) and not any(re.fullmatch(r"1[3-9]|2\d|0\d?|2\d:\d\d", part) for part in found.groups()):
            starts, stops = (
                [time(at.hour % 12 + 12), time(at.hour % 12)] if either else [at]
                for at, either in zip(ends, unclear, strict=True)
            )
            readings = [f"{start:%H:%M}-{stop:%H:%M}" for start in starts for stop in stops[::-1] if start != stop]
            raise Ambiguous(cause, text, {one: one for one in readings})
        if ends[0] == ends[1]:
            raise Malformed("Those hours end when they begin. Write them like 22:00-08:00, or choose no pings at all.")
        return ends[0], ends[1]


@contextmanager
def _normalised(typed: str) -> Iterator[str]:
    """Gives the folded text. Readings of a part of that become readings of all that was typed."""
    text = re.sub(r"(?<=\d)(?=[¼-¾])", " ", within(typed, "time", LIMIT))
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), fold(text)).replace("⁄", "/").rstrip("!?")
    text = re.sub(r"(?<=[a-z][a-z])\.$|(?<=\d[a-z])\.$", "", text)
    try:
        if re.search(r" past |quarter to ", text):
            text = lengths.in_digits(text)
            text = in_figures(text)
        yield text
    except OverflowError:
        raise OverLimit(f"“{typed[:60]}” is too far off. {EXAMPLES}") from None
    except Ambiguous as unclear:
        part, readings = unclear.typed, unclear.readings
        whole = {label: text.replace(part, meant, 1) for label, meant in readings.items() if part in text}
        raise Ambiguous(str(unclear), typed, whole) from None
