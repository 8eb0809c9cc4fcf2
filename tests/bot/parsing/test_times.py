from contextlib import suppress
from datetime import UTC, datetime, time
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreadpost.parsing import times, zones
from dreadpost_rules.model import DAY, HOUR, MINUTE, Ambiguous, Refused
from dreadpost_rules.table.pace import LONGEST, SHORTEST, Pace
from tests.refusals import refused_as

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
        *((typed, None) for typed in ("Manual", "no deadline", "no time limit")),
        *((typed, DAY) for typed in ("1 post a day", "once a day", "1/day", "a post per day")),
        *((typed, 12 * HOUR) for typed in ("twice a day", "2x daily", "two posts a day", "12 hours per turn")),
        ("every other day", 2 * DAY),
        ("twice a week", 84 * HOUR),
        ("live", 10 * MINUTE),
    ],
)
def test_a_pace_is_read_as_people_type_it(typed, seconds):
    assert times.pace(typed) == Pace(seconds=seconds)


@pytest.mark.parametrize(
    ("typed", "pace"),
    [
        *((typed, NEW_YORK) for typed in ("20:00 New York", "New York 20:00", "8pm EST", "20h Boston")),
        ("9pm Eastern", Pace(at=time(21), zone="America/New_York")),
        ("weekdays, 12h", Pace(seconds=12 * HOUR, weekends_off=True)),
        ("every day at 8 p.m. new york time", NEW_YORK),
        ("8pm Europe/London", Pace(at=time(20), zone="Europe/London")),
        ("8.30am in São Paulo", Pace(at=time(8, 30), zone="America/Sao_Paulo")),
        ("noon UTC daily", Pace(at=time(12))),
        ("daily at 20:00 America/New_York, weekends off", NEW_YORK.model_copy(update={"weekends_off": True})),
        ("weekdays at 20:00 (New York)", NEW_YORK.model_copy(update={"weekends_off": True})),
        ("24h, weekends off, Tokyo", Pace(zone="Asia/Tokyo", weekends_off=True)),
        ("24h, weekends off", Pace(weekends_off=True)),
        ("2 business days", Pace(seconds=2 * DAY, weekends_off=True)),
        ("half past 8 pm London", Pace(at=time(20, 30), zone="Europe/London")),
        ("Mondays 8pm UTC", Pace(at=time(20), days=(0,), seconds=7 * DAY)),
        ("every Monday and Thursday at 20:00 UTC", Pace(at=time(20), days=(0, 3), seconds=3 * DAY)),
        ("Sat-Mon 8pm UTC", Pace(at=time(20), days=(0, 5, 6))),
        ("daily at 8pm UTC except Sundays", Pace(at=time(20), days=(0, 1, 2, 3, 4, 5))),
        ("9pm UTC on Mon/Wed/Fri", Pace(at=time(21), days=(0, 2, 4), seconds=2 * DAY)),
    ],
)
def test_a_pace_can_have_a_local_time_and_weekends_off(typed, pace):
    assert times.pace(typed) == pace == times.pace(str(pace))


@pytest.mark.parametrize(
    ("typed", "code", "cause"),
    [
        *((typed, "malformed", "24h") for typed in ("soon", "", "-2 days", "0h", "1e5", "inf", "9" * 90 + "d", "3/4")),
        ("24", "ambiguous", "24h"),
        ("1:30", "malformed", "time zone"),
        ("20:00 CST", "ambiguous", "America/Chicago or Asia/Shanghai"),
        ("9pm 10pm London", "ambiguous", "time zone"),
        ("20:00 UTC+2", "ambiguous", "clocks"),
        ("20:00 ../../etc", "malformed", "time zone"),
        ("25:00 London", "malformed", "25:00"),
        ("36 hours at 20:00 London", "illegal", "1 to 7 days"),
        ("30s", "limit", "1 minute to 7 days"),
        ("8 days", "limit", "1 minute to 7 days"),
        ("1h " * 50, "limit", "100"),
    ],
)
def test_a_pace_that_is_unreadable_ambiguous_or_out_of_bounds_is_refused_with_its_cause(typed, code, cause):
    with refused_as(code, naming=cause):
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
    for read in (times.pace, times.hours, lambda typed: times.stretch(typed, "UTC", NOW).until):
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
    assert times.stretch(typed, zone, NOW).until == datetime.fromisoformat(f"{utc}Z").timestamp()


@pytest.mark.parametrize(
    "typed",
    ["3/4", "3.4.2027", "14", "March", "next Friday", "30 February", "later", "9" * 30, "Friday for 999999999 months"],
)
def test_a_date_that_is_unreadable_or_ambiguous_gets_examples(typed):
    with refused_as("ambiguous", "limit", "malformed", naming="Friday, 14 March"):
        times.stretch(typed, "UTC", NOW)


def at(when):
    return datetime.fromisoformat(f"2026-01-{when}Z").timestamp()


WEDNESDAY = int(at("07 15:00"))


@pytest.mark.parametrize(
    ("until", "typings"),
    {
        "12 15:00": "3 business days|three working days",
        "07 17:30": "half past five pm|half past 5 in the afternoon",
        "08 11:45": "quarter to 12pm",
        "09 17:00": "Friday 1700|Friday 5p|Friday 18:00 +0100",
        "19 12:00": "third Monday of January",
        "30 12:00": "the last Friday in Jan",
        "10 00:00": "until Friday inclusive|Friday midnight|Friday 24:00|through Friday",
        "18 17:00": "18 Jan 17h|2026-01-18T17:00Z|Sunday, January 18th at 5 PM|18 Jan noon EST|18.1. 19:00 UTC+2",
        "20 09:30": "20 Jan 9h30|Tue 20 Jan 09:30",
        "07 21:00": "Wednesday 9pm|tonight",
        "13 12:00": "tues",
        "08 12:00": "thurs|tmrw|noon tomorrow",
        "12 09:00": "Monday morning",
        "12 12:00": "start of next week|back on Monday|until Monday|next Monday|after the weekend",
        "20 12:00": "the 20th|the twentieth|<t:1768910400:f>",
        "21 12:00": "twenty-first",
        "19 00:00": "the end of next week",
        "07 18:00": "this evening",
        "12 00:00": "for the rest of the week|this week",
        "18 12:00": "18.1.|1/18",
        "08 20:00": "tomorrow evening at 8|tomorrow 8 in the evening",
        "09 20:00": "fri 8 in the evening|8 at night on Friday",
        "07 16:30": "1h30|an hour and a half",
        "09 03:00": "1 1/2 days|1½ days",
        "10 15:00": "3 more days|another three days",
    }.items(),
)
def test_a_date_or_a_length_is_read_as_it_is_said(until, typings):
    for typed in typings.split("|"):
        assert times.stretch(typed, "UTC", WEDNESDAY)[:2] == (None, at(until)), typed


@pytest.mark.parametrize(
    ("typed", "since", "until"),
    [
        *((typed, "18 00:00", "26 12:00") for typed in ("Jan 18-26", "18–26 Jan", "from 18.1. to 26.1.", "18th-26th")),
        ("Friday until the 15th", "09 00:00", "15 12:00"),
        ("Mon-Fri", "12 00:00", "16 12:00"),
        ("Monday for 3 days", "12 00:00", "15 00:00"),
        *(
            (typed, "12 00:00", "16 12:00")
            for typed in ("Mon 12 - Fri 16 Jan", "Mon 12 Jan to Fri 16", "Mon 12-Fri 16")
        ),
        *((typed, "10 00:00", "12 12:00") for typed in ("this weekend", "all weekend", "for the whole weekend")),
        *((typed, "12 00:00", "19 00:00") for typed in ("all next week", "for next week", "the whole of next week")),
        *((typed, "09 00:00", "10 00:00") for typed in ("all day Friday", "all Friday", "throughout the 9th")),
        *((typed, None, "12 00:00") for typed in ("all week", "all this week", "for the week")),
        ("all day", None, "08 00:00"),
        *(
            (typed, "10 00:00", "12 00:00")
            for typed in ("Sat and Sun", "10 and 11 Jan", "Jan 10 and 11", "Jan 10 thru 11")
        ),
        ("Friday night and Saturday morning", "09 21:00", "10 09:00"),
        ("between Monday and Friday", "12 00:00", "16 12:00"),
        ("Jan 5-12", None, "12 12:00"),
    ],
)
def test_an_absence_can_run_from_one_date_to_another(typed, since, until):
    assert times.stretch(typed, "UTC", WEDNESDAY)[:2] == (since and at(since), at(until))


@pytest.mark.parametrize(
    ("typed", "cause", "untils"),
    [
        ("Mon 20 Jan", "20 January is a Tuesday, not a Monday", ["19 12:00", "20 12:00"]),
        ("next Friday", "more than one way", ["09 12:00", "16 12:00"]),
        ("Tomorrow at 8", "more than one way", ["08 08:00", "08 20:00"]),
        ("from Friday to next Sat", "more than one way", ["10 12:00", "17 12:00"]),
        ("Friday 5pm CST", "could be", ["09 23:00", "09 09:00"]),
        ("Friday 12am", "more than one way", ["09 00:00", "10 00:00"]),
        ("tomorrow at half past 8", "8:30am or 8:30pm", ["08 08:30", "08 20:30"]),
        ("all next Friday", "more than one way", ["10 00:00", "17 00:00"]),
        ("Mon 9 - Fri 16 Jan", "more than one way", ["16 12:00", "16 12:00"]),
        ("Monday and Friday", "the days between", ["17 00:00", "13 00:00"]),
        ("10 and 14 Jan", "the days between", ["15 00:00", "11 00:00"]),
        ("from Monday", "needs an end", ["15 00:00", "19 00:00"]),
        ("Friday or Saturday", "cannot read", ["09 12:00", "10 12:00"]),
        ("probably Friday (exams)", "cannot read", ["09 12:00"]),
        ("2-3 days", "2 days or 3 days", ["09 15:00", "10 15:00"]),
    ],
)
def test_what_has_two_meanings_is_refused_with_a_way_to_type_each(typed, cause, untils):
    with pytest.raises(Ambiguous, match=cause) as refusal:
        times.stretch(typed, "UTC", WEDNESDAY)
    assert refusal.value.typed == typed
    assert [times.stretch(meant, "UTC", WEDNESDAY).until for meant in refusal.value.readings.values()] == list(
        map(at, untils)
    )


@pytest.mark.parametrize("typed", ["all of February", "for Feb", "during February", "all next month"])
def test_a_whole_month_runs_from_its_first_day_to_the_end_of_its_last(typed):
    ends = [datetime(2026, month, 1, tzinfo=UTC).timestamp() for month in (2, 3)]
    assert list(times.stretch(typed, "UTC", WEDNESDAY)[:2]) == ends


def test_a_part_of_today_that_has_passed_is_not_taken_for_tomorrows():
    assert times.stretch("this morning", "UTC", WEDNESDAY).until == at("07 09:00")


def test_a_range_that_has_just_passed_is_next_years():
    assert times.stretch("Dec 28 - Jan 3", "UTC", WEDNESDAY).since > WEDNESDAY


@pytest.mark.parametrize("typed", ["2 days ago", "last Friday", "not Friday"])
def test_a_part_that_would_mean_the_opposite_is_not_offered(typed):
    with refused_as("malformed"):
        times.stretch(typed, "UTC", WEDNESDAY)


def test_deadlines_on_set_days_fall_on_those_days_and_leave_time_to_act():
    pace = times.pace("Mon and Thu 20:00 UTC")
    dues = [pace.due(at(now)) for now in ("05 20:00", "08 20:00", "12 19:00")]
    assert dues == [at("08 20:00"), at("12 20:00"), at("15 20:00")]
    with pytest.raises(Ambiguous, match="add a time and a place") as refusal:
        times.pace("every Monday")
    assert [times.pace(meant) for meant in refusal.value.readings.values()] == [Pace(seconds=7 * DAY)]


DATE_WORDS = "friday|20|feb|17h|9pm|midnight|morning|tomorrow|3 days|to|23rd|2027|tokyo|banana|-|18.1.|half|7"
PACE_WORDS = "twice|a day|every|other|week|3|posts|36h|21:00|berlin|weekends off|manual|live|banana|9am|half"


@pytest.mark.parametrize(
    ("read", "words"), [(lambda typed: times.stretch(typed, "UTC", WEDNESDAY), DATE_WORDS), (times.pace, PACE_WORDS)]
)
def test_every_word_that_is_accepted_changes_the_reading_or_only_repeats_it(read, words):
    def reading(typed):
        with suppress(Refused):
            return read(" ".join(typed))

    # A word that agrees with the rest changes nothing by its absence, so then its rival must.
    rivals = {"friday": "sunday", "20": "21", "feb": "mar", "3": "4", "7": "9", "a day": "a week", "morning": "evening"}
    rivals |= {"tomorrow": "saturday", "23rd": "24th", "2027": "2028"}
    random, accepted = Random(1), 0
    for _ in range(1200):
        typed = random.sample(words.split("|"), random.randint(2, 4))
        if (whole := reading(typed)) is None:
            continue
        accepted += 1
        for word in set(typed) - {"to", "-", "every", "posts"}:
            without = reading(other for other in typed if other != word)
            swapped = word in rivals and reading(rivals[word] if other == word else other for other in typed)
            assert without != whole or swapped not in (False, whole), (typed, word)
    assert accepted > 30


@pytest.mark.parametrize("typed", ["22:00-08:00", "10pm to 8am", "22–8", "from 10 PM until 8:00"])
def test_quiet_hours_are_read_on_either_clock(typed):
    assert times.hours(typed) == (time(22), time(8))


@pytest.mark.parametrize("typed", ["10-8", "10-8am", "night", "22:00", "8:00-8am"])
def test_unclear_quiet_hours_get_an_example(typed):
    with refused_as("ambiguous", "malformed", naming="22:00-08:00"):
        times.hours(typed)


def test_in_no_days_is_refused_rather_than_read_as_two():
    with refused_as("malformed"):
        times.stretch("in 0 days", "UTC", WEDNESDAY)
