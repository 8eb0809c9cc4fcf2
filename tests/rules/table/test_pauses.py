import pytest

from dreadpost_rules.audience import ALL_ROOMS
from dreadpost_rules.model import DAY, HOUR, MINUTE
from dreadpost_rules.table.events import Extended, Moved, Paused, Resumed
from dreadpost_rules.table.motions import Vote
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.pauses import Extend, Pause, Resume, XCard
from dreadpost_rules.zombie.events import DuskFell
from tests.rules.tabletop import START, every, the
from tests.rules.zombie.party import ANN, BOB, GM, STRANGER, Party


@pytest.mark.parametrize(("left", "given"), [(10 * HOUR, 10 * HOUR), (MINUTE, 6 * HOUR)])
def test_a_pause_expires_and_gives_back_the_time_that_was_left_or_a_quarter_of_a_day(left, given):
    game = Party()
    game.wait(DAY - left)
    until = the(Paused, game.do(GM, Pause())).until
    assert (game.wait(3 * DAY - 1), game.due()) == ([], None)
    assert the(Resumed, game.wait(1)).due == until + given == game.due()


def test_a_long_pause_does_not_make_a_game_dormant():
    game = Party()
    game.do(GM, Pause(seconds=30 * DAY))
    assert the(DuskFell, game.wait(31 * DAY))


def test_nobody_can_hurry_dusk_while_the_clock_is_stopped():
    game = Party(gm=False, material=[90])
    game.do(ANN, Pause())
    assert not every(DuskFell, game.dusk())
    assert the(DuskFell, game.do(ANN, Resume()))


def test_the_x_card_leaves_the_same_trace_whoever_plays_it():
    traces = []
    for seat in (GM, ANN, BOB):
        game = Party()
        game.wait(2 * DAY + HOUR)
        traces.append((game.do(seat, XCard()), game.state))
    assert traces[0] == traces[1] == traces[2]
    assert traces[0][0] == [Paused(to=ALL_ROOMS, until=game.now + 3 * DAY, x_card=True)]


def test_the_x_card_never_shortens_a_pause():
    game = Party()
    game.do(GM, Pause(seconds=9 * DAY))
    assert the(Paused, game.do(ANN, XCard())).until == START + 9 * DAY


def test_a_player_can_resume_alone_once_the_host_has_vanished():
    game = Party()
    game.do(GM, Pause(seconds=30 * DAY))
    assert the(Moved, game.do(ANN, Resume()))
    game.wait(3 * DAY)
    assert the(Resumed, game.do(BOB, Resume()))


def test_an_extension_that_was_voted_for_names_the_days_deadline():
    game = Party(2)
    game.do(ANN, Extend(seconds=HOUR))
    assert the(Extended, game.do(BOB, Vote(in_favour=True))).due == START + DAY + HOUR == game.due()


@pytest.mark.parametrize(
    ("setup", "actor", "command", "code", "cause"),
    [
        ({}, GM, Pause(seconds=31 * DAY), "limit", "30 days"),
        ({}, GM, Extend(seconds=0), "limit", "7 days"),
        ({}, GM, Resume(), "duplicate", "paused"),
        ({}, STRANGER, XCard(), "forbidden", "not playing"),
        ({}, STRANGER, Pause(), "forbidden", "not playing"),
        ({"start": False}, GM, Pause(), "untimely", "start"),
        ({"pace": Pace(seconds=None)}, GM, Extend(), "not_found", "deadline"),
    ],
)
def test_faulty_timekeeping_is_refused(setup, actor, command, code, cause):
    assert cause in Party(**setup).refusal(actor, command, code)


def test_a_stopped_clock_cannot_be_extended():
    game = Party()
    game.do(GM, Pause())
    assert "clock" in game.refusal(GM, Extend(), "duplicate")
