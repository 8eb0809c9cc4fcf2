from datetime import UTC, datetime, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreadpost.inputs import times, zones
from dreadpost_rules.model import DAY, HOUR, MINUTE, Refused
from dreadpost_rules.table.pace import LONGEST, SHORTEST, Pace

NEW_YORK = Pace(at=time(20), zone="America/New_York")
# Wednesday evening in New York, and Thursday already in Tokyo.
NOW = int(datetime(2027, 3, 10, 23, tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *((typed, DAY) for typed in ("24h", " 24 Hours ", "２４ｈ", "a day", "Daily", "every day", "one day", "1d.")),
        *((typed, 36 * HOUR) for typed in ("1.5 days", "1,5 days", "a day and a half", "1 day and 12 hours")),
        ("2\u00a0days", 2 * DAY),
        ("90m", 90 * MINUTE),
        ("half an hour", 30 * MINUTE),
        ("weekly", 7 * DAY),
        ("Manual", None),
    ],
)
def test_a_pace_is_read_as_people_type_it(typed, seconds):
    assert times.pace(typed) == Pace(seconds=seconds)


@pytest.mark.parametrize(
    ("typed", "pace"),
    [
        ("20:00 New York", NEW_YORK),
        ("every day at 8 p.m. new york time", NEW_YORK),
        ("8pm Europe/London", Pace(at=time(20), zone="Europe/London")),
        ("8.30am in São Paulo", Pace(at=time(8, 30), zone="America/Sao_Paulo")),
        ("noon UTC daily", Pace(at=time(12))),
        ("daily at 20:00 America/New_York, weekends off", NEW_YORK.model_copy(update={"weekends_off": True})),
        ("weekdays at 20:00 (New York)", NEW_YORK.model_copy(update={"weekends_off": True})),
        ("24h, weekends off, Tokyo", Pace(zone="Asia/Tokyo", weekends_off=True)),
        ("24h, weekends off", Pace(weekends_off=True)),
    ],
)
def test_a_pace_can_have_a_local_time_and_weekends_off(typed, pace):
    assert times.pace(typed) == pace


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "like 24h") for typed in ("24", "soon", "", "-2 days", "0h", "1e5", "inf", "9" * 90 + "d", "3/4")),
        ("1:30", "needs a time zone"),
        ("20:00 CST", "like New York"),
        ("20:00 EST", "when your clocks change"),
        ("20:00 UTC+2", "when your clocks change"),
        ("20:00 ../../etc", "no time zone called"),
        ("25:00 London", "no such time"),
        ("2 days at 20:00 London", "only once a day"),
        ("30s", "from 1 minute to 7 days"),
        ("8 days", "from 1 minute to 7 days"),
        ("1h " * 50, "limit is 100"),
    ],
)
def test_a_pace_that_is_unreadable_ambiguous_or_out_of_bounds_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        times.pace(typed)


PLACES = st.sampled_from([*zones.cities(), "UTC", "US/Eastern"])


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.just(Pace(seconds=None))
    | st.builds(Pace, seconds=st.integers(SHORTEST, LONGEST))
    | st.builds(Pace, seconds=st.integers(SHORTEST, LONGEST), zone=PLACES, weekends_off=st.just(True))
    | st.builds(
        Pace, at=st.builds(time, st.integers(0, 23), st.integers(0, 59)), zone=PLACES, weekends_off=st.booleans()
    )
)
def test_whatever_a_pace_prints_is_read_back(pace):
    assert times.pace(str(pace)) == pace


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"0139:./-, ", "24", "2027", "pm", "d", "may", "fri", "utc", "٣", "²"]), max_size=8))
def test_no_typing_gets_anything_but_an_answer_or_a_refusal(keys):
    for read in (times.pace, times.hours, lambda typed: times.moment(typed, "UTC", NOW)):
        try:
            assert read("".join(keys)) is not None
        except Refused as refusal:
            assert str(refusal).endswith(".")


@pytest.mark.parametrize(
    ("typed", "zone", "utc"),
    [
        ("tomorrow", "America/New_York", "2027-03-11 17:00"),
        ("tomorrow", "Asia/Tokyo", "2027-03-12 03:00"),
        ("until Friday", "America/New_York", "2027-03-12 17:00"),
        ("wed", "America/New_York", "2027-03-17 16:00"),
        ("Friday at 6pm", "Europe/London", "2027-03-12 18:00"),
        *((typed, "America/New_York", "2027-03-14 16:00") for typed in ("14 March", "March 14th", "14/3", "3/14")),
        ("the 14th of March", "UTC", "2027-03-14 12:00"),
        ("2027-04-03", "UTC", "2027-04-03 12:00"),
        ("2 January", "UTC", "2028-01-02 12:00"),
        ("9:00", "UTC", "2027-03-11 09:00"),
        ("3 days", "Asia/Tokyo", "2027-03-13 23:00"),
        ("a week", "UTC", "2027-03-17 23:00"),
    ],
)
def test_a_date_is_read_in_the_players_own_zone(typed, zone, utc):
    assert times.moment(typed, zone, NOW) == datetime.fromisoformat(f"{utc}Z").timestamp()


@pytest.mark.parametrize("typed", ["3/4", "3.4.2027", "14", "March", "next Friday", "30 February", "later", "9" * 30])
def test_a_date_that_is_unreadable_or_ambiguous_gets_examples(typed):
    with pytest.raises(Refused, match="like Friday, 14 March"):
        times.moment(typed, "UTC", NOW)


@pytest.mark.parametrize("typed", ["22:00-08:00", "10pm to 8am", "22–8", "from 10 PM until 8:00"])
def test_quiet_hours_are_read_on_either_clock(typed):
    assert times.hours(typed) == (time(22), time(8))


@pytest.mark.parametrize("typed", ["10-8", "10-8am", "night", "22:00", "8:00-8am"])
def test_unclear_quiet_hours_get_an_example(typed):
    with pytest.raises(Refused, match="22:00-08:00"):
        times.hours(typed)
