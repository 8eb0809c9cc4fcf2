import pytest

from dreadpost_rules.audience import GM as THE_GM
from dreadpost_rules.audience import only
from dreadpost_rules.zombie.desk import RemoveThreat
from dreadpost_rules.zombie.events import Turned
from dreadpost_rules.zombie.infection import Disclose, ManageInfection
from dreadpost_rules.zombie.secrets import InfectionRolled, Told, TurningRolled
from dreadpost_rules.zombie.state import Threat
from dreadpost_rules.zombie.tagging import Tag
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, GM, Party


def bitten(face=1, days=1, **options):
    """Ann fails to scavenge on day 1."""
    game = Party(options=options, science=[90])
    game.scripts |= {"infection": face, "incubation": days}
    game.roll(ANN, "scavenge", 1, "Calm")
    game.dusk()
    return game


def told(**stacks):
    game = Party(**stacks)
    for action in ("infect", "tell"):
        game.do(GM, ManageInfection(survivor="Ann", action=action))
    return game


def day_told(game):
    return next(notices[0].day for _ in range(9) if (notices := every(Told, game.dusk())))


@pytest.mark.parametrize("face", range(1, 7))
def test_rule_22_a_wound_infects_on_a_secret_1_in_6_and_the_gm_gets_hit_or_miss(face):
    game = Party(physical=[90])
    game.load("infection", face)
    game.roll(ANN, "physical")
    roll = the(InfectionRolled, game.dusk())
    assert (roll.to, roll.face, game.those("infection")) == (THE_GM, face, ["Ann"] * (face == 1))
    assert all(throw.secret for throw in game.thrown if "action" not in throw.occasion)


def test_rule_22_a_threat_that_is_no_zombie_does_not_infect():
    game = Party(physical=[Threat(name="Looters", level=90, zombie=False)])
    assert not every(InfectionRolled, game.dusk())
    assert len(game.those("wounded")) == 4


@pytest.mark.parametrize(("face", "days"), [(1, 2), (2, 3), (3, 4)])
def test_rule_23_the_victim_is_told_privately_after_2_to_4_days(face, days):
    game = bitten(days=face)
    assert game.thrown[-1].sides == 3
    assert not game.view(ANN).own.knows_infected
    assert day_told(game) == 1 + days
    assert {notice.to for notice in every(Told, game.events)} == {only(ANN), THE_GM}
    assert game.view(ANN).own.knows_infected


def test_rule_23_the_gm_can_tell_sooner_or_later():
    game = bitten()
    assert "not infected" in game.refusal(GM, ManageInfection(survivor="Bob", action="tell"), "illegal")
    assert game.refusal(BOB, ManageInfection(survivor="Ann", action="tell"), "forbidden").startswith(
        "Only this game's GM"
    )
    game.do(GM, ManageInfection(survivor="Ann", action="delay", days=3))
    assert day_told(game) == 6
    assert told().view(ANN).own.knows_infected


def test_rule_23_option_virulent_infects_2_in_6_and_tells_in_1_or_2_days():
    assert not bitten(3, infection="virulent").those("infection")
    for days in (1, 2):
        game = bitten(2, days, infection="virulent")
        assert (game.thrown[-1].sides, day_told(game)) == (2, 1 + days)


def test_rule_24_from_the_dusk_after_the_telling_a_secret_1_turns_them():
    game = bitten()
    game.load("turning", [2, 6, 1])
    day_told(game)
    assert not every(TurningRolled, game.events)
    for fate in ("alive", "alive", "turned"):
        assert (the(TurningRolled, game.dusk()).to, game[ANN].fate) == (THE_GM, fate)


def test_rule_25_whoever_turns_is_a_physical_threat_beside_the_stacks():
    game = told(physical=[1, 10, 30])
    game.load("turning", 1)
    game.roll(BOB, "physical")
    assert the(Turned, game.dusk()).needs == 12 + 1
    game.roll(CAT, "physical")
    game.dusk()
    assert game.those("wounded") == ["Bob", "Cat", "Dan"]
    game.roll(BOB, "Ann")
    game.roll(CAT, "physical", what="Quick, Axe, Rope")
    game.dusk()
    assert (game.view().fronts, game.view().safe) == ((), False)


def test_rule_26_infected_is_public_only_if_the_player_discloses_it():
    game = told()
    assert not game.view().sheets[0].disclosed
    assert "not infected" in game.refusal(BOB, Disclose(), "illegal")
    game.do(ANN, Disclose())
    assert game.view().sheets[0].disclosed


def test_no_notice_arrives_after_a_cure():
    game = bitten()
    assert {event.to for event in game.do(GM, ManageInfection(survivor="Ann", action="cure"))} == {THE_GM}
    assert not [notice for _ in range(5) for notice in every(Told, game.dusk())]
    assert not game.view(ANN).own.knows_infected


def test_with_two_turned_the_word_turned_names_neither():
    game = told()
    for action in ("infect", "tell"):
        game.do(GM, ManageInfection(survivor="Bob", action=action))
    game.load("turning", 1)
    game.dusk()
    assert "Ann, turned" in game.refusal(CAT, Tag(against="turned"), "ambiguous")
    assert "Ann, turned" in game.refusal(GM, RemoveThreat(threat="turned"), "ambiguous")
