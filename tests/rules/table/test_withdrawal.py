from dreadpost_rules.model import DAY
from dreadpost_rules.table.clock import DORMANT_AFTER
from dreadpost_rules.table.events import Closed
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.withdrawal import Withdraw
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage
from tests.rules.tabletop import the


def dormant():
    game = Stage(pace=Pace(seconds=None))
    game.wait(DORMANT_AFTER)
    return game


def test_a_dormant_game_does_not_wait_for_a_framer_who_has_withdrawn():
    game = dormant()
    game.do(None, Withdraw(guest=ANN))
    assert (game.awaited, game.view().table.dormant) == ((BOB,), True)


def test_a_dormant_game_that_everyone_withdraws_from_can_be_seen_to_the_last_and_then_closes():
    game = dormant()
    for seat in (BOB, CY, DI):
        game.do(None, Withdraw(guest=seat))
    assert "frame" not in game.view(ANN).table.offers
    assert the(Closed, game.do(None, Withdraw(guest=ANN)))


def test_a_dormant_game_that_a_withdrawal_ends_closes_in_its_time():
    game = dormant()
    for seat in (ANN, BOB, CY):
        game.pc(seat).active = ["Dead"]
    game.do(None, Withdraw(guest=DI))
    assert the(Closed, game.wait(DAY))
