"""How long the table has for each move."""

from datetime import date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from dreadpost_rules.model import DAY, HOUR, MINUTE, Instant, Model
from dreadpost_rules.names import counted, listed

SHORTEST, LONGEST = MINUTE, 7 * DAY
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


class Pace(Model):
    # None is the manual pace, which has no deadlines.
    seconds: int | None = DAY
    # Deadlines fall at this time on the clocks of `zone`, whatever daylight saving does. `seconds` is whole days.
    at: time | None = None
    zone: str = "UTC"
    weekends_off: bool = False
    # With `at`, deadlines fall only on these days, Monday being 0. `seconds` is then the shortest gap between them.
    days: tuple[int, ...] = ()
    # With `at` every few days, they are counted from this one.
    first_day: date | None = None

    @property
    def grace(self) -> int:
        """The least time that anyone gets to answer something unexpected."""
        return (self.seconds or 0) // 4

    @property
    def longest(self) -> int:
        """The most time from one deadline to the next."""
        return max(gaps(self.days)) if self.days else self.seconds or 0

    def due(self, now: Instant, share: float = 1) -> Instant | None:
        if self.seconds is None or not share:
            return None
        window = max(SHORTEST, round(self.seconds * share))
        zone = ZoneInfo(self.zone)
        if self.at is None or share != 1:
            return _skipping_weekends(now, window, zone) if self.weekends_off else now + window
        # A day that begins just before the fixed time runs to the next one, or nobody could act in it.
        return self.on_schedule(now + (window // 2 if self.days or self.first_day else window - DAY // 2))

    def begun(self, now: Instant) -> "Pace":
        """Fixes the days of a time that comes every few, so that no move's early or late start shifts them."""
        if self.at is None or self.days or self.seconds == DAY:
            return self
        return self.model_copy(
            update={"first_day": datetime.fromtimestamp(self.due(now) or now, ZoneInfo(self.zone)).date()}
        )

    def on_schedule(self, earliest: Instant) -> Instant:
        """The first time from then on at which a deadline can fall."""
        if self.at is None:
            return earliest
        zone = ZoneInfo(self.zone)
        day = datetime.fromtimestamp(earliest, zone).date()
        while True:
            due = int(datetime.combine(day, self.at, zone).timestamp())
            if due >= earliest and self._falls_on(day):
                return due
            day += timedelta(days=1)

    def _falls_on(self, day: date) -> bool:
        week, first = 5 if self.weekends_off else 7, self.first_day or day
        weeks = (day.toordinal() - 1) // 7 - (first.toordinal() - 1) // 7
        days_since = weeks * week + day.weekday() - first.weekday()
        return day.weekday() in (self.days or range(week)) and days_since * DAY % (self.seconds or DAY) == 0

    def __str__(self) -> str:
        if self.seconds is None:
            return "manual, with no deadlines"
        if self.at and self.days:
            return f"every {listed(WEEKDAYS[day].title() for day in self.days)} at {self.at:%H:%M} {self.zone}"
        if self.at:
            often = "daily" if self.seconds == DAY else f"every {span(self.seconds)}"
            return f"{often} at {self.at:%H:%M} {self.zone}" + (", weekends off" if self.weekends_off else "")
        return span(self.seconds) + (f", weekends off in {self.zone}" if self.weekends_off else "")


# For a game played in one evening.
LIVE = Pace(seconds=10 * MINUTE)


def gaps(days: tuple[int, ...]) -> list[int]:
    """The seconds from each of these weekdays to the next."""
    return [(later - day) * DAY for day, later in pairwise([*days, days[0] + 7])]


def span(seconds: int) -> str:
    days, rest = divmod(seconds, DAY) if seconds > DAY else (0, seconds)
    parts = (days, "day"), (rest // HOUR, "hour"), (rest % HOUR // MINUTE, "minute"), (rest % MINUTE, "second")
    return " ".join(counted(number, unit) for number, unit in parts if number)


def _skipping_weekends(now: Instant, window: int, zone: ZoneInfo) -> Instant:
    while True:
        day = datetime.fromtimestamp(now, zone).date()
        midnight = int(datetime.combine(day + timedelta(days=1), time(), zone).timestamp())
        if day.weekday() < 5:
            if now + window <= midnight:
                return now + window
            window -= midnight - now
        now = midnight
