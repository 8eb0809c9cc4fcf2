import pytest

from dreadpost_rules.audience import only
from dreadpost_rules.model import DAY, MINUTE
from dreadpost_rules.table.attendance import GoAway, GoOnWithout
from dreadpost_rules.table.ending import End
from dreadpost_rules.table.events import (
    Briefed,
    Closed,
    Decided,
    Extended,
    GmDismissed,
    HostChanged,
    RoomOpened,
    SeatGiven,
)
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.table.motions import Vote
from dreadpost_rules.table.pauses import Pause
from dreadpost_rules.table.seats import AppointDeputy, HandOver, Relocate, Replace, TakeOver
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.events import DuskFell
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, DAN, GM, STRANGER, Party, sheet

DEPUTY = 50


def test_a_substitute_gets_a_private_briefing_and_a_fresh_window():
    game = Party()
    game.wait(DAY - 5 * MINUTE)
    events = game.do(GM, Replace(seat=ANN, guest=STRANGER))
    assert (the(SeatGiven, events).guest, the(Briefed, events).to) == (STRANGER, only(ANN))
    assert the(Extended, events).due == game.now + DAY == game.due()


def test_a_player_may_give_away_their_own_seat_and_a_substitute_comes_off_the_bench():
    game = Party()
    game.wait(2 * DAY)
    game.do(ANN, Replace(seat=ANN, guest=STRANGER))
    assert game.view().table.waits[0].seats == (ANN,)


def test_a_deputy_has_the_gms_powers_and_cannot_play_even_after_standing_down():
    game = Party()
    game.do(GM, AppointDeputy(guest=DEPUTY))
    assert game.view(DEPUTY).desk and the(DuskFell, game.do(DEPUTY, EndDay()))
    game.do(GM, AppointDeputy(guest=DEPUTY))
    assert game.view(DEPUTY).desk is None and "join" not in game.view(DEPUTY).table.offers
    assert "secrets" in game.refusal(DEPUTY, sheet("Zed"), "illegal")
    assert "secrets" in game.refusal(GM, Replace(seat=ANN, guest=DEPUTY), "illegal")


def test_a_gm_who_hands_over_loses_the_secrets_and_cannot_return_as_a_player():
    game = Party()
    game.do(GM, HandOver(guest=STRANGER))
    assert game.view(STRANGER).desk and not game.view(GM).desk
    assert "secrets" in game.refusal(GM, sheet("Zed"), "illegal")


def test_a_deputy_takes_the_seat_only_once_the_gm_is_away():
    game = Party()
    game.do(GM, AppointDeputy(guest=DEPUTY))
    assert "GM" in game.refusal(DEPUTY, HandOver(guest=DEPUTY), "forbidden")
    game.do(GM, GoAway(until=game.now + 7 * DAY))
    assert the(HostChanged, game.do(DEPUTY, HandOver(guest=DEPUTY))).host == DEPUTY


def test_the_table_takes_over_from_a_gm_who_has_gone_silent():
    game = Party(3)
    game.do(GM, Pause(seconds=30 * DAY))
    assert "3 days" in game.refusal(ANN, TakeOver(guest=ANN), "untimely")
    game.wait(3 * DAY)
    game.do(ANN, TakeOver(guest=ANN))
    game.do(BOB, Vote(in_favour=True))
    assert the(GmDismissed, game.wait(3 * DAY))
    assert (game.view().table.host, game.view(ANN).desk, game.view(GM).desk) == (ANN, None, None)


def test_a_gm_can_hand_a_running_game_to_the_bot():
    game = Party(material=[90])
    game.do(GM, TakeOver(guest=CAT))
    assert the(DuskFell, game.dusk()) and not game.view().table.has_gm


@pytest.mark.parametrize(
    ("command", "result"),
    [(End(), Closed), (Relocate(channel=5), RoomOpened), (HandOver(guest=DEPUTY), HostChanged)],
)
def test_a_member_who_manages_the_channel_can_end_move_or_reassign_a_game_unshown_its_secrets(command, result):
    game = Party()
    assert "Only" in game.refusal(STRANGER, command, "forbidden")
    events = game.do(STRANGER, command, moderator=True)
    assert the(result, events) and not any(event.to == only(STRANGER) for event in events)
    assert game.view(STRANGER).desk is None


@pytest.mark.parametrize(
    ("actor", "command", "code", "cause"),
    [
        (GM, AppointDeputy(guest=ANN), "illegal", "Ann"),
        (GM, HandOver(guest=ANN), "illegal", "Ann"),
        (GM, Replace(seat=ANN, guest=BOB), "duplicate", "Bob"),
        (GM, Replace(seat=STRANGER, guest=DEPUTY), "not_found", "no character"),
        (GM, TakeOver(guest=STRANGER), "illegal", "players"),
        (GM, sheet("Zed"), "illegal", "GM"),
        (GM, Leave(), "illegal", "/gm handover"),
        (BOB, Replace(seat=ANN, guest=STRANGER), "forbidden", "GM"),
        (BOB, AppointDeputy(guest=STRANGER), "forbidden", "GM"),
    ],
)
def test_a_faulty_change_of_seats_is_refused(actor, command, code, cause):
    assert cause in Party().refusal(actor, command, code)


@pytest.mark.parametrize(
    "motion",
    [Replace(seat=CAT, guest=STRANGER), Replace(seat=BOB, guest=DEPUTY), GoOnWithout(seat=BOB), HandOver(guest=BOB)],
)
def test_a_substitution_ends_the_votes_about_whoever_sat_in_either_seat(motion):
    game = Party(gm=False, material=[90])
    game.do(DAN, motion)
    game.do(BOB, Replace(seat=BOB, guest=STRANGER))
    assert not every(Decided, game.wait(DAY // 2))
