import pytest

from dreadpost_rules.model import Unconfirmed
from dreadpost_rules.zombie import events as seen
from dreadpost_rules.zombie import secrets
from dreadpost_rules.zombie.day import Rest
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.infection import ManageInfection
from dreadpost_rules.zombie.state import STACKS
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, BOB, CAT, GM, Party

EVERYONE = ["Ann", "Bob", "Cat", "Dan"]
HARMS = [("physical", "wounded"), ("material", "shortages"), ("psychological", "sleepless")]


@pytest.mark.parametrize("stack", STACKS)
def test_rule_17_beating_a_threat_removes_it_and_costs_nothing(stack):
    game = Party(**{stack: [5, 5]})
    game.roll(ANN, stack)
    game.dusk()
    assert game.remaining() == {stack: 1}
    assert not any(game.those(harm) for _, harm in HARMS)


@pytest.mark.parametrize(("stack", "harm"), HARMS)
def test_rule_17_neglect_harms_everyone(stack, harm):
    game = Party(**{stack: [90]})
    assert list(game.view().fronts[0].victims) == EVERYONE
    game.dusk()
    assert (game.those(harm), game.spent(ANN)) == (EVERYONE, [])


@pytest.mark.parametrize(("stack", "harm"), HARMS)
def test_rule_17_failure_harms_the_leader_and_never_a_helper(stack, harm):
    game = Party(**{stack: [90]})
    game.roll(BOB, stack)
    game.roll(ANN, stack)
    game.dusk()
    assert (game.those(harm), game.spent(ANN)) == (["Bob"], ["Strong"])


def test_rule_17_neglected_science_adds_a_threat_to_the_bottom_of_another_unfinished_stack():
    game = Party(material=[90], science=[90], psychological=[80])
    game.load("growth", 2)
    game.dusk()
    assert game.remaining() == {"material": 1, "science": 1, "psychological": 2}
    assert game.view().fronts[-1].name == "Psychological threat 1"


def test_rule_17_neglected_science_grows_itself_when_no_other_stack_is_left():
    game = Party(material=[5], science=[90])
    game.roll(ANN, "material")
    game.dusk()
    assert game.remaining() == {"science": 2}


def test_rule_17_failed_science_harms_nobody_and_adds_a_science_threat():
    game = Party(material=[5, 5], science=[90])
    game.roll(ANN, "science")
    game.roll(BOB, "material")
    game.dusk()
    assert game.remaining() == {"material": 1, "science": 2}
    assert not any(game.those(harm) for _, harm in HARMS)


@pytest.mark.parametrize(("what", "spent"), [("Calm", ["Strong", "Calm"]), ("Strong", ["Strong", "Quick"])])
def test_rule_17_a_psychological_failure_spends_the_highest_unspent_trait_and_stops_rest(what, spent):
    game = Party(psychological=[90])
    game.roll(ANN, "psychological", what=what)
    game.dusk()
    game.dusk()
    assert game.spent(ANN) == spent


def test_rule_18_shortages_pile_up_and_all_end_when_their_threat_is_beaten():
    game = Party(material=[5, 90])
    game.dusk()
    game.dusk()
    assert game[BOB].shortages == 2
    game.roll(ANN, "material")
    game.dusk()
    assert game.those("shortages") == []


def test_rule_20_a_rest_counts_on_the_dusk_that_lifts_the_lock_and_on_the_dusk_that_sets_it():
    game = Party(psychological=[5, 90])
    game.amend("Bob", spent="Calm")
    game.dusk()
    assert game.spent(BOB) == []
    game.amend("Bob", spent="Calm")
    game.roll(ANN, "psychological")
    game.dusk()
    assert game.spent(BOB) == []


def test_rule_20_dusk_runs_in_its_order():
    game = Party(physical=[90], material=[5], psychological=[5, 5])
    game.amend("Dan", shortages=1)
    game.do(GM, ManageInfection(survivor="Ann", action="infect"))
    game.do(GM, ManageInfection(survivor="Ann", action="tell"))
    game.do(GM, ManageInfection(survivor="Bob", action="infect"))
    game.state.survivors[BOB].infection.tell_on = 1
    for seat, stack in ((ANN, "physical"), (BOB, "material"), (CAT, "psychological")):
        game.roll(seat, stack)
    order = [seen.PenaltiesLifted, seen.RestsTaken, seen.Wounded, seen.Rewarded]
    order += [secrets.TurningRolled, secrets.Told, seen.ThreatShown]
    assert list(dict.fromkeys(type(event) for event in game.dusk() if type(event) in order)) == order


def test_rule_20_the_cure_comes_after_the_bite_and_before_the_turning_roll():
    game = Party(physical=[90], science=[5])
    game.scripts |= {"infection": 1, "turning": 1}
    game.do(GM, ManageInfection(survivor="Ann", action="infect"))
    game.do(GM, ManageInfection(survivor="Ann", action="tell"))
    game.roll(BOB, "science")
    game.dusk()
    assert (game.those("infection"), game[ANN].fate) == ([], "alive")


def test_rule_20_a_game_that_is_won_makes_no_turning_roll():
    game = Party(gm=False, material=[5], psychological=[5])
    game.state.survivors[CAT] = game[CAT].model_validate(
        game[CAT].model_dump() | {"infection": {"tell_on": 0, "told": True}}
    )
    game.load("turning", 1)
    game.roll(ANN, "material")
    game.roll(BOB, "psychological")
    assert the(seen.Ended, game.dusk()).living == EVERYONE


def test_ending_the_day_confirms_only_if_someone_would_die_or_nobody_has_moved():
    game = Party(physical=[90])
    assert "GM" in game.refusal(ANN, EndDay(), "forbidden")
    game.do(ANN, Rest())
    game.do(GM, EndDay(), confirmed=False)
    game.roll(BOB, "physical")
    with pytest.raises(Unconfirmed, match=r"stand, Bob would die"):
        game.do(GM, EndDay(), confirmed=False)


@pytest.mark.parametrize(("difficulty", "wounded"), [("easy", []), ("standard", ["Ann"])])
def test_a_lone_survivors_missed_day_is_harmless_on_easy_alone(difficulty, wounded):
    game = Party(1, gm=False, options={"difficulty": difficulty, "attacks": "off"}, physical=[10], material=[10])
    game.dusk()
    assert game.those("wounded") == wounded
