import pytest

from dreadpost_rules.model import DAY, HOUR, MINUTE
from dreadpost_rules.table.attendance import GoAway
from dreadpost_rules.table.clock import Tick, next_tick
from dreadpost_rules.table.events import Closed, Extended, Reminded, Resumed, RoomLost, WentDormant
from dreadpost_rules.table.lobby import Configure
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.pauses import Extend, LoseRoom, Pause, RegainRoom
from dreadpost_rules.table.seats import Relocate
from dreadpost_rules.zombie.day import Rest
from dreadpost_rules.zombie.events import DuskFell, Rested
from tests.rules.tabletop import START, every, the
from tests.rules.zombie.party import ANN, BOB, CAT, DAN, GM, Party

MANUAL = Pace(seconds=None)


def test_a_day_ends_at_its_deadline_and_not_before():
    game = Party()
    assert not every(DuskFell, game.wait(DAY - 1))
    assert game.do(None, Tick()) == []
    assert the(DuskFell, game.wait(1)).day == 1
    assert game.due() == START + 2 * DAY


def test_one_reminder_goes_only_to_those_awaited_and_says_what_is_at_stake():
    game = Party(physical=[90])
    game.do(ANN, Rest())
    game.do(BOB, GoAway(until=START + 3 * DAY))
    reminder = the(Reminded, game.wait(DAY - 1))
    assert (reminder.seats, reminder.due) == ((CAT, DAN), START + DAY)
    assert "Nobody is on Physical threat 1: everyone takes a wound" in reminder.stake


def test_a_deadline_that_is_extended_after_its_warning_gets_one_new_warning():
    game = Party()
    assert every(Reminded, game.wait(DAY - HOUR))
    assert the(Extended, game.do(GM, Extend())).due == START + 2 * DAY
    assert not game.wait(2 * HOUR)
    assert the(Reminded, game.wait(DAY - HOUR - 1)).due == START + 2 * DAY


@pytest.mark.parametrize("move_first", [True, False])
def test_a_move_at_the_instant_of_dusk_either_counts_or_is_told_that_it_is_late(move_first):
    game = Party()
    game.now += DAY
    if move_first:
        assert the(Rested, game.do(ANN, Rest(), prompt="day1"))
    assert the(DuskFell, game.do(None, Tick()))
    game.refusal(BOB, Rest(), "stale", prompt="day1")


@pytest.mark.parametrize(("known", "granted"), [(True, 14 * HOUR), (False, DAY)])
@pytest.mark.parametrize("days", [3, 20])
def test_after_an_outage_nothing_is_forfeit_and_the_game_goes_on_unaided(known, granted, days):
    game = Party(physical=[90])
    game.wait(10 * HOUR)
    went, game.now = game.now, game.now + days * DAY
    tick = Tick(outage=(went, game.now) if known else None)
    assert game.do(None, tick) == [Extended(to=("room", 0), due=game.now + granted, reason="outage")]
    assert (game.do(None, tick), game.state.table.missed) == ([], {})
    assert the(DuskFell, game.wait(granted)).day == 1


def test_a_tick_that_is_a_little_late_is_no_outage():
    game = Party()
    game.now += DAY + MINUTE
    assert the(DuskFell, game.do(None, Tick()))


@pytest.mark.parametrize("setup", [{}, {"start": False}, {"pace": MANUAL}])
def test_after_14_quiet_days_a_game_goes_dormant_and_any_move_wakes_it(setup):
    game = Party(**setup)
    assert not every(WentDormant, game.wait(14 * DAY - 1))
    assert the(WentDormant, game.wait(1))
    assert (next_tick(game.state.table), game.wait(90 * DAY), game.do(None, Tick())) == (None, [], [])
    game.do(GM, Configure(title="Awake"))
    assert not game.view().table.dormant and next_tick(game.state.table) > game.now


def test_a_new_pace_starts_a_new_deadline():
    game = Party()
    game.wait(HOUR)
    game.do(GM, Configure(pace=Pace(seconds=2 * HOUR)))
    assert game.due() == START + 3 * HOUR
    game.do(GM, Configure(pace=MANUAL))
    assert game.due() is None


def test_a_finished_game_closes_after_a_day_whatever_its_pace_and_whoever_is_benched():
    game = Party(pace=MANUAL, physical=[90])
    game.do(ANN, GoAway(until=START + 9 * DAY))
    game.dusk()
    game.amend("Ann", fate="dead")
    game.dusk()
    assert the(Closed, game.wait(DAY))


@pytest.mark.parametrize("decision", [Extend(), Pause(), Configure(pace=Pace(seconds=2 * DAY))])
def test_a_vote_for_more_time_that_expires_with_the_day_still_counts(decision):
    game = Party(gm=False, material=[90])
    game.wait(DAY // 2)
    game.do(BOB, decision)
    assert not every(DuskFell, game.wait(DAY - 1))


@pytest.mark.parametrize(("down", "granted"), [(3 * DAY, 6 * HOUR), (20 * MINUTE, 20 * MINUTE)])
def test_an_outage_just_before_dusk_leaves_time_to_notice_that_the_bot_is_back(down, granted):
    game = Party()
    game.wait(DAY - MINUTE)
    went, game.now = game.now, game.now + down
    assert the(Extended, game.do(None, Tick(outage=(went, game.now)))).due == game.now + granted


def test_a_short_outage_long_before_the_deadline_is_not_mentioned():
    game = Party()
    game.wait(HOUR)
    assert game.do(None, Tick(outage=(game.now - 5 * MINUTE, game.now))) == []


def test_a_brief_outage_does_not_hide_the_long_one_before_it():
    game = Party()
    game.now += 9 * HOUR
    tick = Tick(outage=(game.now - 2 * MINUTE, game.now), earlier=((START + HOUR, START + 8 * HOUR),))
    assert the(Extended, game.do(None, tick)).due == START + DAY + 7 * HOUR


def test_however_often_it_is_extended_a_deadline_is_never_more_than_30_days_off():
    game = Party()
    for _ in range(4):
        game.do(GM, Extend(seconds=7 * DAY))
    assert "30 days" in game.refusal(GM, Extend(seconds=7 * DAY), "limit")
    assert game.due() == START + 29 * DAY


@pytest.mark.parametrize(("actor", "way_out"), [(None, RegainRoom(room=0)), (GM, Relocate(channel=9))])
def test_no_time_passes_in_a_locked_room(actor, way_out):
    game = Party()
    game.wait(HOUR)
    assert the(RoomLost, game.do(None, LoseRoom(room=0, locked=True))).locked
    assert game.do(None, LoseRoom(room=0, locked=True)) + game.wait(5 * DAY) == []
    assert the(Resumed, game.do(actor, way_out)).due == game.now + 23 * HOUR


def test_unlocking_a_room_does_not_end_the_tables_own_pause():
    game = Party()
    game.do(GM, Pause())
    assert game.do(None, RegainRoom(room=0)) == []
    game.do(None, LoseRoom(room=0, locked=True))
    assert game.do(None, RegainRoom(room=0)) == [] and game.view().table.paused_until == START + 3 * DAY
