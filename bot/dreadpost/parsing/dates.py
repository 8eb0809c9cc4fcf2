"""Finds the moment that a typed date means."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from dreadpost.parsing import date_phrases, lengths
from dreadpost.parsing.clocks import END_OF_DAY, Clock
from dreadpost.parsing.date_phrases import EXAMPLES, WEEK_OR_MONTH, DatePhrase, MonthEdge, Weekday, unreadable
from dreadpost_rules.model import DAY, Ambiguous
from dreadpost_rules.table.pace import WEEKDAYS

# A day with no time is its middle, so that nobody is called back at midnight.
USUAL_TIME = time(12)
_AHEAD = {"today": 0, "tomorrow": DAY, "day after tomorrow": 2 * DAY, "next week": 7 * DAY}


def point(text: str, now: datetime, after: datetime | None = None, usual: time = USUAL_TIME) -> datetime:
    """The first such moment from `after` on, or from now. A day with no time has the `usual` one."""
    if exact := _timestamp(text, now):
        return exact
    after = after or now
    phrase = date_phrases.parse(text, after.date())
    zone = phrase.zone or now.tzinfo
    return _Resolver(text, phrase, now.astimezone(zone).date(), after.astimezone(zone), usual).moment()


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


def _timestamp(text: str, now: datetime) -> datetime | None:
    """Reads ISO 8601, or Discord's markup for a time."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d[t ]\d\d[\d:.]*(?:z|[-+][\d:]+)?", text):
        with suppress(ValueError):
            exact = datetime.fromisoformat(text.upper())
            return exact if exact.tzinfo else exact.replace(tzinfo=now.tzinfo)
    stamp = re.fullmatch(r"<t:(\d{1,10})(?::[a-z])?>", text)
    return datetime.fromtimestamp(int(stamp[1]), UTC) if stamp else None


@dataclass(frozen=True)
class _Resolver:
    """Sets a phrase against the calendar. `today` and `after` are in the phrase's time zone."""

    text: str
    phrase: DatePhrase
    today: date
    after: datetime
    usual: time

    def moment(self) -> datetime:
        """Raises `Ambiguous` unless there is only one."""
        phrase, days = self.phrase, self._days()
        question = f"“{self.text[:60]}” can be read in more than one way. {EXAMPLES}"
        if not phrase.weekday:
            moments = self._on_each(days) if days else self._next_times()
        elif not days:
            moments = self._on_each(self._weekdays(phrase.weekday))
        elif agreeing := [day for day in days if day.weekday() == phrase.weekday.number]:
            moments = self._on_each(agreeing)
        else:
            day, number = days[0], phrase.weekday.number
            question = f"{day.day} {day:%B} is a {day:%A}, not a {WEEKDAYS[number].title()}. Which do you mean?"
            nearest = day + timedelta((number - day.weekday() + 3) % 7 - 3)
            moments = self._on_each([nearest, *days])
        moments = sorted({*moments, *self._as_day_of_month()})
        if len(moments) > 1 or self._needs_confirming():
            readings = {f"{one:%A} {one.day} {one:%B, %H:%M}": one.isoformat("T", "minutes") for one in moments}
            raise Ambiguous(question, self.text, readings)
        return moments[0]

    def _needs_confirming(self) -> bool:
        """A number that may be a day or an hour is asked about, unless it is an hour in the part of the day named."""
        number = self.phrase.day_or_hour
        return number is not None and not (self.phrase.part_of_day and number < 24)

    def _days(self) -> list[date]:
        """The days that it names other than by their weekday."""
        phrase, first = self.phrase, self.after.date()
        if phrase.month_edge:
            return [_edge_of_month(phrase.month_edge, first)]
        days = [_next(first, *each) for each in phrase.dates]
        if not phrase.relative:
            return days
        ahead = _AHEAD.get(phrase.relative, lengths.seconds(phrase.relative))
        if ahead is None or ahead % DAY:
            raise unreadable(self.text)
        day = self.today + timedelta(seconds=ahead)
        if days and day not in days:
            raise unreadable(self.text)
        return [day]

    def _weekdays(self, weekday: Weekday) -> list[date]:
        """The days that a weekday may mean by itself."""
        in_next_week = self.today + timedelta(7 - self.today.weekday() + weekday.number)
        if weekday.week == "next week":
            return [in_next_week]
        first, clocks = self.after.date(), self._clocks()
        coming = first + timedelta((weekday.number - first.weekday()) % 7)
        # Said on a Wednesday, "Wednesday" is next week's, and "Wednesday 9pm" is tonight.
        if coming == first and not (clocks and self._on(coming, clocks[-1]) > self.after):
            coming += timedelta(7)
        if weekday.week:
            coming += timedelta(7)
        return [coming, in_next_week] if weekday.next else [coming]

    def _as_day_of_month(self) -> list[datetime]:
        """Reads "Friday 16" as the 16th, if that is a Friday."""
        weekday, number = self.phrase.weekday, self.phrase.day_or_hour
        if not (weekday and number and number <= 31):
            return []
        day = _next(self.after.date(), None, None, number)
        return [self._on(day, self.phrase.part_of_day)] if day.weekday() == weekday.number else []

    def _next_times(self) -> list[datetime]:
        """Reads a time with no day as the next time that the clock shows it."""
        moments = (self._on(self.after.date(), clock) for clock in self.phrase.clocks)
        return [moment if moment > self.after else moment + timedelta(1) for moment in moments]

    def _clocks(self) -> list[Clock]:
        """The times of day on a day that is named. Many who write "Friday 12am" mean Friday night."""
        if self.phrase.clocks == [Clock(time())] and re.search(r"\b12(?::00)? ?a", self.text):
            return [Clock(time()), END_OF_DAY]
        return self.phrase.clocks

    def _on_each(self, days: list[date]) -> list[datetime]:
        return [self._on(day, clock) for day in days for clock in self._clocks() or [self._usual_clock(day)]]

    def _on(self, day: date, clock: Clock | None) -> datetime:
        at, next_day = clock or self._usual_clock(day)
        return datetime.combine(day + timedelta(next_day), at, self.after.tzinfo)

    def _usual_clock(self, day: date) -> Clock:
        """The time on a day that is given none."""
        whole_day = self.phrase.inclusive or (self.phrase.month_edge and self.phrase.month_edge.last)
        return END_OF_DAY if whole_day or (day == self.today and self.usual > time()) else Clock(self.usual)


def _next(first: date, year: int | None, month: int | None, day: int) -> date:
    """The first such date from `first` on."""
    if year and month:
        return date(year, month, day)
    ahead = (first + timedelta(days) for days in range(366 * 8))
    return next(one for one in ahead if one.day == day and month in (None, one.month))


def _edge_of_month(edge: MonthEdge, today: date) -> date:
    month = edge.month or (today.month - 1 + edge.next) % 12 + 1
    start = _next(today.replace(day=1), None, month, 1)
    return (start + timedelta(31)).replace(day=1) - timedelta(1) if edge.last else start
