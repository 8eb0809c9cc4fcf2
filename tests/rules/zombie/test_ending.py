import pytest

from dreadpost_rules.model import DAY
from dreadpost_rules.table.ending import End, WriteEpilogue
from dreadpost_rules.table.events import Closed, EpilogueWritten
from dreadpost_rules.zombie.day import Rest
from dreadpost_rules.zombie.ending import GrantMercy
from dreadpost_rules.zombie.events import Ended, MercyOffered, Safe
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, GM, STRANGER, Party, sheet


def safe(**setup):
    game = Party(material=[5], science=[5], physical=[5, 5, 5], **setup)
    for seat, stack in zip(game.seats, ("material", "science", "physical"), strict=False):
        game.roll(seat, stack)
    game.dusk()
    return game


def worn_out(**setup):
    """Ann, alone, fails twice, which costs her all four traits."""
    game = Party(1, psychological=[90], **setup)
    for what in ("Strong", "Calm"):
        game.roll(ANN, "psychological", what=what)
        game.dusk()
    return game


def test_rule_40_with_two_stacks_finished_the_gm_may_end_the_game_and_each_player_writes_an_epilogue():
    game = safe()
    assert the(Safe, game.events) and "end" in game.view(GM).table.offers
    assert "Epilogue" in game.refusal(ANN, WriteEpilogue(text="Home."), "untimely")
    assert the(Ended, game.do(GM, End())).ending == "safe"
    assert the(EpilogueWritten, game.do(ANN, WriteEpilogue(text="Home."))).name == "Ann"
    game.refusal(STRANGER, WriteEpilogue(text="Me too."), "forbidden")
    assert "over" in game.refusal(BOB, Rest(), "untimely")


def test_rule_40_the_gm_may_play_on():
    game = safe()
    game.dusk()
    assert (game.view().day, game.view().ending) == (3, None)


def test_rule_40_a_game_that_the_bot_referees_ends_and_closes_a_day_later():
    game = safe(gm=False)
    assert game.view().ending == "safe"
    assert the(Closed, game.wait(DAY)).played


def test_a_safe_game_that_nobody_plays_on_waits_unharmed_for_its_gm():
    game = safe()
    assert (every(Ended, game.wait(DAY)), game.those("wounded")) == ([], [])


def test_rule_41_the_last_death_is_a_defeat():
    game = Party(physical=[90])
    game.dusk()
    assert the(Ended, game.dusk()).ending == "dead"


def test_rule_41_a_newcomer_who_is_on_the_way_keeps_the_game_alive():
    game = Party(physical=[90])
    game.dusk()
    game.do(STRANGER, sheet("Zed"))
    assert not every(Ended, game.dusk())
    assert "act" in game.view(STRANGER).table.offers


def test_rule_41_the_game_is_lost_when_no_action_can_change_it():
    assert worn_out(gm=False).view().ending == "stuck"


@pytest.mark.parametrize("dusk", [Party.dusk, lambda game: game.wait(DAY)])
def test_rule_41_a_gm_is_offered_mercy_first_and_has_until_dusk(dusk):
    game = worn_out()
    assert the(MercyOffered, game.events) and not every(Ended, game.wait(DAY * 2 // 3))
    assert the(Ended, dusk(game)).ending == "stuck"


def test_rule_41_mercy_restores_every_trait():
    assert "Mercy" in Party().refusal(GM, GrantMercy(), "untimely")
    game = worn_out()
    game.do(GM, GrantMercy())
    assert game.spent(ANN) == [] and not every(Ended, game.wait(DAY))


def test_rule_41_a_party_whose_every_die_counts_0_is_stuck_too_and_mercy_feeds_it():
    game = Party(1, material=[5])
    offers = [bool(every(MercyOffered, game.dusk())) for _ in range(6)]
    assert offers == [False] * 5 + [True]
    game.do(GM, GrantMercy())
    assert game[ANN].shortages == 0


def test_an_amendment_that_breaks_the_deadlock_withdraws_the_threat_of_losing():
    game = worn_out()
    game.amend("Ann", spent="Calm")
    assert not every(Ended, game.wait(DAY))
