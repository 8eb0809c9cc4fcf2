"""Fixed times that are days apart, as they are typed and as the clock keeps them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from dreadpost.parsing import times
from dreadpost_rules.model import DAY, HOUR, MINUTE
from dreadpost_rules.table.events import Reminded, Resumed
from dreadpost_rules.table.lobby import Configure
from dreadpost_rules.table.pauses import Extend, Pause, Resume
from dreadpost_rules.table.presence import is_quiet
from tests.refusals import refused_as
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, GM, Party

BERLIN = ZoneInfo("Europe/Berlin")


def local(instant):
    return f"{datetime.fromtimestamp(instant, BERLIN):%a %d %H:%M}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Mon/Wed/Fri 8pm Berlin", "every Monday, Wednesday and Friday at 20:00 Europe/Berlin"),
        ("MWF 8pm EST", "every Monday, Wednesday and Friday at 20:00 America/New_York"),
        ("T/Th 7pm Denver", "every Tuesday and Thursday at 19:00 America/Denver"),
        ("twice a week, Tue. and Sat. 18:00", "every Tuesday and Saturday at 18:00 Asia/Tokyo"),
        ("weekends at noon Sydney", "every Saturday and Sunday at 12:00 Australia/Sydney"),
        ("Sunday night at midnight UTC", "every Monday at 00:00 UTC"),
        ("3x a week (Mon/Wed/Fri) 8pm Berlin", "every Monday, Wednesday and Friday at 20:00 Europe/Berlin"),
        ("TuTh @ 19.30 Amsterdam", "every Tuesday and Thursday at 19:30 Europe/Amsterdam"),
        ("each weekday 8am Sydney", "daily at 08:00 Australia/Sydney, weekends off"),
        ("weekdays at 21:00", "daily at 21:00 Asia/Tokyo, weekends off"),
        ("every other day at 18:00", "every 2 days at 18:00 Asia/Tokyo"),
        ("alternate days at 9pm Eastern", "every 2 days at 21:00 America/New_York"),
        ("20:00 Berlin every third day", "every 3 days at 20:00 Europe/Berlin"),
    ],
)
def test_a_schedule_is_read_as_typed_and_as_it_is_shown(typed, meant):
    assert str(pace := times.pace(typed, "Asia/Tokyo")) == meant
    assert times.pace(meant) == pace


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("every other Monday 8pm Berlin", "7 days"),
        ("mon 8pm, thu 9pm", "one time"),
        ("Mon 8pm, Thu 6pm London", "one time"),
        ("every 9 days at 8pm Berlin", "7 days"),
    ],
)
def test_a_schedule_that_cannot_be_kept_is_not_guessed_at(typed, cause):
    with refused_as("ambiguous", "illegal", naming=cause):
        times.pace(typed, "Asia/Tokyo")


@pytest.mark.parametrize(
    ("typed", "start", "dues"),
    [
        ("every other day 18:00", "03-25 18:00", ["Sat 27 18:00", "Mon 29 18:00", "Wed 31 18:00"]),
        ("every third day 18:00", "10-26 11:00", ["Fri 29 18:00", "Mon 01 18:00", "Thu 04 18:00"]),
        ("Mon/Wed/Fri 8pm", "03-24 19:00", ["Fri 26 20:00", "Mon 29 20:00", "Wed 31 20:00"]),
        # The first of these nights has no 02:30, and the second has two.
        ("every other day 02:30", "03-26 02:30", ["Sun 28 03:30", "Tue 30 02:30"]),
        ("every other day 02:30", "10-29 02:30", ["Sun 31 02:30", "Tue 02 02:30"]),
    ],
)
def test_a_schedule_keeps_to_the_local_clock_across_daylight_saving(typed, start, dues):
    pace = times.pace(typed, "Europe/Berlin")
    now = int(datetime.fromisoformat(f"2027-{start}").replace(tzinfo=BERLIN).timestamp())
    assert [local(now := pace.due(now)) for _ in dues] == dues


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("every other day 18:00 Berlin", [6, 8, 10, 12, 14]),
        ("every third day 18:00 Berlin", [7, 10, 13, 16]),
        ("every other day 18:00 Berlin, weekends off", [6, 8, 12, 14]),
    ],
)
@pytest.mark.parametrize("set_in_play", [False, True])
def test_a_time_every_few_days_keeps_its_days_whenever_a_move_begins(typed, days, set_in_play):
    game = Party(material=[90]) if set_in_play else Party(pace=times.pace(typed), material=[90])
    if set_in_play:
        game.do(GM, Configure(pace=times.pace(typed)))
    assert local(game.due()).endswith(f"{days[0]:02} 18:00")
    dues = {local(game.state.table.pace.due(game.now + hours * HOUR))[4:] for hours in range(9 * 24)}
    assert sorted(dues)[: len(days)] == [f"{day:02} 18:00" for day in days]


def test_a_reminder_an_extension_and_a_pause_keep_to_the_schedule():
    game = Party(pace=times.pace("Mon/Wed/Fri 8pm Berlin"), material=[90])
    assert local(game.due()) == "Wed 06 20:00"
    assert local(the(Reminded, game.wait(2 * DAY)).due) == "Wed 06 20:00"
    for extended in ("Fri 08 20:00", "Mon 11 20:00"):
        game.do(GM, Extend())
        assert local(game.due()) == extended
    game.do(GM, Pause())
    game.wait(20 * MINUTE)
    assert local(the(Resumed, game.do(GM, Resume())).due) == "Mon 11 20:00"
    game.do(GM, Pause())
    assert local(the(Resumed, game.wait(3 * DAY + HOUR)).due) == "Fri 15 20:00"


def test_nobody_counts_as_quiet_between_two_weekends():
    game = Party(pace=times.pace("weekends at noon Berlin"), material=[90])
    assert not is_quiet(game.state.table, ANN, game.now + 6 * DAY)
