import pytest

from dreadpost_rules.model import DAY
from dreadpost_rules.table.attendance import ComeBack, GoAway
from dreadpost_rules.table.events import Benched, Returned
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.seats import HandOver, TakeOver
from dreadpost_rules.table.talk import Whisper
from dreadpost_rules.zombie.day import Rest
from dreadpost_rules.zombie.events import DuskFell
from dreadpost_rules.zombie.infection import ManageInfection
from dreadpost_rules.zombie.secrets import TurningRolled
from dreadpost_rules.zombie.survivors import JoinReadyMade
from dreadpost_rules.zombie.tagging import Tag
from tests.rules.tabletop import START, every, the
from tests.rules.zombie.party import ANN, BOB, GM, STRANGER, Party


def day_without_ann(game):
    for seat in game.seats[1:]:
        game.do(seat, Rest())
    return game.wait(DAY)


def test_two_missed_deadlines_running_bench_a_player_and_one_click_brings_them_back():
    game = Party()
    day_without_ann(game)
    game.do(ANN, Rest())
    assert not every(Benched, day_without_ann(game) + day_without_ann(game))
    assert the(Benched, day_without_ann(game)).seat == ANN
    assert ANN not in game.view().table.waits[0].seats
    assert the(Returned, game.do(ANN, ComeBack())).name == "Ann"
    assert ANN in game.view().table.waits[0].seats


def test_a_day_that_the_gm_ends_early_is_no_missed_deadline():
    game = Party()
    assert not every(Benched, game.dusk() + game.dusk() + game.dusk())


def test_someone_who_is_away_is_benched_at_dawn_safe_and_not_counted_and_returns_on_the_date():
    game = Party(physical=[5, 90], material=[90], science=[90])
    game.do(ANN, GoAway(until=START + DAY // 2))
    game.roll(BOB, "physical")
    assert the(Benched, game.dusk()).away
    assert [front.verdict for front in game.view().fronts].count("neglected") == 2
    game.dusk()
    assert game.those("wounded") == ["Bob", "Cat", "Dan"]
    assert the(Returned, game.wait(DAY // 2)).name == "Ann"


def test_an_infection_is_frozen_on_the_bench():
    game = Party()
    for seat, name in ((ANN, "Ann"), (BOB, "Bob")):
        game.do(GM, ManageInfection(survivor=name, action="infect", days=3))
        game.do(seat, GoAway(until=START + DAY))
    game.do(GM, ManageInfection(survivor="Bob", action="tell"))
    game.dusk()
    assert not [roll for _ in range(5) for roll in every(TurningRolled, game.dusk())]
    assert game.view(GM).desk.cases[0].tell_on == game.view().day + 2


def test_days_stop_while_everyone_is_benched():
    game = Party()
    assert len(every(DuskFell, game.wait(9 * DAY))) == 2
    game.do(ANN, Rest())
    assert game.due() == game.now + DAY


def test_a_secret_move_by_a_gm_who_is_away_shows_nowhere_and_a_public_one_brings_them_back():
    game = Party()
    game.do(GM, GoAway(until=START + DAY))
    before = game.view()
    assert all(event.to.secret for event in game.do(GM, ManageInfection(survivor="Ann", action="infect")))
    assert game.view() == before
    assert isinstance(game.dusk()[0], Returned)


def test_a_secret_move_by_the_gm_does_not_change_which_ready_made_survivor_comes_next():
    games = Party(), Party()
    for game in games:
        game.wait(1)
    games[0].do(GM, ManageInfection(survivor="Ann", action="infect"))
    assert games[0].do(STRANGER, JoinReadyMade()) == games[1].do(STRANGER, JoinReadyMade())


def test_a_gm_who_lost_the_seat_while_away_is_not_announced_as_back():
    game = Party()
    game.do(GM, GoAway(until=START + 60))
    game.do(GM, HandOver(guest=STRANGER))
    assert game.wait(60) == []


@pytest.mark.parametrize(
    ("actor", "command", "code", "cause"),
    [
        (ANN, GoAway(until=START), "limit", "90 days"),
        (ANN, GoAway(until=START + 91 * DAY), "limit", "90 days"),
        (STRANGER, GoAway(until=START + DAY), "forbidden", "not playing"),
        (ANN, ComeBack(), "duplicate", "away"),
    ],
)
def test_a_faulty_absence_is_refused(actor, command, code, cause):
    assert cause in Party().refusal(actor, command, code)


def test_picking_up_dice_while_away_brings_nobody_back():
    game = Party()
    game.do(ANN, GoAway(until=START + 9 * DAY))
    game.dusk()
    before = game.view()
    assert game.do(ANN, Tag(what="Strong")) == [] and game.view() == before


def test_a_secret_move_neither_wakes_a_game_nor_puts_off_a_takeover():
    game = Party(pace=Pace(seconds=None))
    game.wait(14 * DAY)
    before = game.view()
    game.do(GM, Whisper(seat=BOB, text="Psst."))
    assert game.view() == before and before.table.dormant
    assert game.do(ANN, TakeOver(guest=ANN))


def test_an_absence_can_be_booked_ahead_and_called_off():
    game = Party()
    for seat in (ANN, BOB):
        game.do(seat, GoAway(since=START + 60, until=START + 120))
    game.do(ANN, Rest())
    assert the(Returned, game.do(BOB, ComeBack())).stays and not game.view().table.away
    game.wait(60)
    assert game.view().table.away == {ANN: START + 120}
