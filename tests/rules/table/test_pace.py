from datetime import datetime

import pytest

from dreadpost_rules.model import DAY, HOUR, MINUTE
from dreadpost_rules.table.pace import Pace

NEW_YORK = Pace(at="20:00", zone="America/New_York")


def utc(text):
    return int(datetime.fromisoformat(f"2027-{text}+00:00").timestamp())


@pytest.mark.parametrize(
    ("pace", "now", "due"),
    [
        (Pace(seconds=90 * MINUTE), "01-04 12:00", "01-04 13:30"),
        (NEW_YORK, "03-13 01:00", "03-14 01:00"),
        (NEW_YORK, "03-14 01:00", "03-15 00:00"),
        (NEW_YORK, "11-07 00:00", "11-08 01:00"),
        # Half an hour would be no day at all.
        (NEW_YORK, "01-05 00:30", "01-06 01:00"),
        # 8 January is a Friday.
        (Pace(weekends_off=True), "01-08 18:00", "01-11 18:00"),
        (Pace(weekends_off=True), "01-09 10:00", "01-12 00:00"),
        (Pace(seconds=HOUR, weekends_off=True, zone="Asia/Tokyo"), "01-08 14:30", "01-10 15:30"),
        (NEW_YORK.model_copy(update={"weekends_off": True}), "01-09 01:00", "01-12 01:00"),
    ],
)
def test_a_deadline_follows_the_pace_the_local_clock_and_the_weekend(pace, now, due):
    assert pace.due(utc(now)) == utc(due)


def test_a_share_of_the_pace_is_at_least_a_minute_and_the_manual_pace_has_no_deadline():
    assert NEW_YORK.due(0, 0.5) == DAY // 2
    assert Pace(seconds=MINUTE).due(0, 0.5) == MINUTE
    assert Pace(seconds=None).due(0) is Pace().due(0, 0) is None


@pytest.mark.parametrize(
    ("pace", "words"),
    [
        (Pace(), "24 hours"),
        (Pace(seconds=90 * MINUTE), "1 hour 30 minutes"),
        (Pace(seconds=2 * DAY, weekends_off=True), "2 days, weekends off in UTC"),
        (NEW_YORK, "daily at 20:00 America/New_York"),
    ],
)
def test_a_pace_reads_as_words(pace, words):
    assert str(pace) == words
