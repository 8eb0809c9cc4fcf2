"""Silence never passes what cannot be undone, and a table whose other members have vanished can still go on."""

from typing import ClassVar

import pytest

from dreadpost_rules.any.game import ANY
from dreadpost_rules.audience import only
from dreadpost_rules.game import Command
from dreadpost_rules.model import DAY
from dreadpost_rules.roster import Open
from dreadpost_rules.table import events as e
from dreadpost_rules.table.attendance import GoAway, GoOnWithout
from dreadpost_rules.table.ending import End
from dreadpost_rules.table.events import SeatGiven
from dreadpost_rules.table.motions import Vote
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.presence import present
from dreadpost_rules.table.seats import AppointDeputy, HandOver, Replace, TakeOver
from dreadpost_rules.table.withdrawal import Delete
from tests.rules.tabletop import Tabletop, every, the
from tests.rules.zombie.party import ANN, BOB, CAT, GM, STRANGER, Party

MANUAL = Pace(seconds=None)
AYE, NO = Vote(in_favour=True), Vote(in_favour=False)
UNSEAT_CAT = Replace(seat=CAT, guest=STRANGER)
WEIGHTY = pytest.mark.parametrize("decision", [Delete(), End(), UNSEAT_CAT, HandOver(guest=BOB)], ids=lambda d: d.kind)


class Chat(Command, kind=None):
    family: ClassVar[str] = "table"
    attends: ClassVar[bool] = False

    def apply(self, state, ctx):
        return present(state, ctx)


def table(pace=MANUAL):
    return Party(3, gm=False, pace=pace, material=[90])


def passed(events):
    return the(e.Decided, events).passed


@WEIGHTY
@pytest.mark.parametrize("pace", [Pace(), MANUAL], ids=str)
def test_one_player_gets_nothing_from_the_silence_of_those_who_were_here(decision, pace):
    game = table(pace)
    game.do(BOB, decision)
    assert not passed(game.wait(3 * DAY))


@WEIGHTY
def test_those_who_have_said_that_they_are_away_are_asked_and_not_overruled(decision):
    game = table()
    for seat in (ANN, CAT):
        game.do(seat, GoAway(until=game.now + 12 * DAY))
    game.wait(5 * DAY)
    events = game.do(BOB, decision)
    assert the(e.Moved, events).voters == (ANN, CAT) and not every(e.Decided, events)
    assert not passed(game.wait(3 * DAY))


@WEIGHTY
def test_the_last_player_can_go_on_once_the_others_have_vanished_and_been_given_notice(decision):
    game = table()
    game.do(BOB, GoOnWithout(seat=CAT))
    game.wait(3 * DAY)
    assert not every(e.Decided, game.do(BOB, decision) + game.wait(3 * DAY - 1))
    assert passed(game.wait(1))


def test_a_player_who_was_benched_for_silence_can_be_replaced():
    game = table(Pace())
    game.wait(2 * DAY)
    game.do(BOB, UNSEAT_CAT)
    assert the(e.SeatGiven, game.wait(3 * DAY)).seat == CAT


@pytest.mark.parametrize(("answer", "replaced"), [(AYE, True), (NO, False)])
def test_whoever_would_lose_a_seat_is_told_in_private_and_has_the_last_word(answer, replaced):
    game = table()
    assert the(e.SeatChallenged, game.do(BOB, UNSEAT_CAT)).to == only(CAT)
    assert not every(e.Decided, game.do(ANN, AYE))
    assert passed(game.do(CAT, answer)) == replaced


def test_a_gm_who_narrates_in_chat_cannot_be_challenged():
    game = Party(3, pace=MANUAL)
    for _ in range(4):
        game.wait(DAY)
        assert game.do(GM, Chat()) == []
    assert "3 days" in game.refusal(ANN, TakeOver(guest=ANN), "untimely")


@pytest.mark.parametrize(("sign", "deposed"), [(NO, False), (Chat(), False), (AYE, True), (None, True)])
def test_a_quiet_gm_is_told_of_a_takeover_and_any_sign_of_life_stops_it(sign, deposed):
    game = Party(3, pace=MANUAL)
    game.wait(3 * DAY)
    assert the(e.SeatChallenged, game.do(ANN, TakeOver(guest=ANN))).to == only(GM)
    assert not every(e.Decided, game.do(BOB, AYE) + game.do(CAT, AYE))
    events = (game.do(GM, sign) if sign else []) + game.wait(3 * DAY)
    assert (passed(events), game.view().table.has_gm) == (deposed, not deposed)


def test_a_gm_whose_deputy_steps_in_is_told_and_stays_on_as_a_deputy():
    game = Party(pace=MANUAL)
    game.do(GM, AppointDeputy(guest=STRANGER))
    game.wait(3 * DAY)
    assert the(e.SeatLost, game.do(STRANGER, HandOver(guest=STRANGER))).to == only(GM)
    assert game.view().table.deputies == (GM,)


def test_a_player_whom_the_gm_replaces_is_told():
    assert the(e.SeatLost, Party().do(GM, UNSEAT_CAT)).to == only(STRANGER)


def test_in_a_game_saved_before_presence_was_kept_nobody_counts_as_vanished_at_first():
    game = table()
    game.state.table.seen = {}
    game.do(BOB, Delete())
    assert not passed(game.wait(3 * DAY))


def test_a_lobbys_host_cannot_take_a_seat_without_its_players_word():
    game = Tabletop(ANY)
    game.do(1, Open(title="Ours", pace=Pace()))
    for seat, name in enumerate(("Ann", "Bob", "Cy"), 1):
        game.do(seat, ANY.ready_made(name))
    assert not every(SeatGiven, game.do(1, Replace(seat=2, guest=4)))
    assert every(SeatGiven, game.do(2, Vote(in_favour=True)))
