import pytest

from dreadpost_rules.audience import in_room
from dreadpost_rules.model import DAY, HOUR
from dreadpost_rules.table.attendance import GoAway
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.zombie.attacks import MakeAttack
from dreadpost_rules.zombie.day import Act, Rest
from dreadpost_rules.zombie.events import Attacked, AttackResolved, Rolled
from dreadpost_rules.zombie.missions import OpenMission
from dreadpost_rules.zombie.secrets import InfectionRolled
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, DAN, GM, Party


def attack(game, face=3, what=None):
    game.load(f"seat{ANN}/action", face)
    return game.do(ANN, MakeAttack(target="Bob", what=what))


def defend(game, face=3, what=None):
    game.load("defence", face)
    return game.do(BOB, Act(what=what))


def test_rule_37_an_attack_takes_only_the_attackers_action_and_spends_what_both_use():
    game = Party(teams=2, science=[90])
    attack(game, what="Strong, Axe")
    defend(game, what="Quick, Rope")
    assert "acted" in game.refusal(ANN, Rest(), "duplicate")
    game.roll(BOB, "science")
    assert (game.spent(ANN), game[ANN].tools) == (["Strong"], ["Rope"])
    assert (game.spent(BOB), game[BOB].tools) == (["Strong", "Quick"], ["Axe"])


def test_rule_37_others_help_either_side_as_their_action_and_never_suffer():
    game = Party(teams=2)
    attack(game)
    defend(game)
    assert "fight" in game.refusal(BOB, Act(what="Strong", against="defence", text="More."), "illegal")
    game.roll(CAT, "attack", 1)
    game.roll(DAN, "defence", 2)
    assert "acted" in game.refusal(DAN, Rest(), "duplicate")
    result = the(AttackResolved, game.dusk())
    assert (result.attack, result.defence, game.those("wounded")) == (10, 14, ["Ann"])


@pytest.mark.parametrize(("face", "wounded"), [(5, ["Ann"]), (4, []), (3, ["Bob"])])
def test_rule_38_a_side_with_no_trait_rolls_2d6_and_the_lower_total_takes_a_wound(face, wounded):
    game = Party(teams=2)
    assert the(Rolled, attack(game, 2, "Strong")).total == 8
    assert the(Rolled, defend(game, face)).total == 2 * face
    game.dusk()
    assert game.those("wounded") == wounded


def test_rule_22_a_wound_from_a_player_does_not_infect():
    game = Party(teams=2)
    attack(game)
    defend(game, 1)
    assert not every(InfectionRolled, game.dusk()) and game[BOB].wounded


def test_rule_39_a_silent_defender_rolls_2d6_at_dusk():
    game = Party(teams=2)
    attack(game)
    game.load("defence", 6)
    assert the(AttackResolved, game.wait(DAY)).defence == 12


def test_rule_39_a_defender_who_has_not_had_a_quarter_of_a_day_has_until_the_next_dusk():
    game = Party(teams=2)
    game.wait(19 * HOUR)
    attack(game)
    assert not every(AttackResolved, game.wait(5 * HOUR))
    assert "fight" in game.refusal(ANN, Act(what="Strong", against="attack", text="More."), "illegal")
    defend(game, 1, "Strong")
    result = the(AttackResolved, game.wait(DAY))
    assert (result.attack, result.defence) == (6, 4)


def test_rule_39_defending_does_not_spoil_a_rest_and_nobody_is_attacked_twice_in_a_day():
    game = Party(teams=2)
    game.amend("Bob", spent="Calm")
    game.do(BOB, Rest())
    attack(game)
    defend(game, what="Strong")
    assert "once a day" in game.refusal(CAT, MakeAttack(target="Bob"), "illegal")
    game.dusk()
    assert game.spent(BOB) == []
    assert "Bob" in game.view(CAT).own.attackable


@pytest.mark.parametrize(
    ("rule", "teams", "targets"),
    [
        ("teams", 2, ("Bob", "Dan")),
        ("teams", 0, ()),
        ("anyone", 2, ("Bob", "Cat", "Dan")),
        ("anyone", 0, ("Bob", "Cat", "Dan")),
        ("off", 2, ()),
    ],
)
def test_rule_39_option_attacks_says_who_can_be_attacked(rule, teams, targets):
    game = Party(teams=teams, options={"attacks": rule, "ties": "equal"})
    assert game.view(ANN).own.attackable == targets
    for name in {"Ann", "Bob", "Cat", "Dan"} - set(targets):
        game.refusal(ANN, MakeAttack(target=name), "illegal")


def test_a_teammate_the_dead_and_the_absent_cannot_be_attacked():
    game = Party(teams=2)
    game.amend("Bob", fate="dead")
    game.do(DAN, GoAway(until=game.now + DAY))
    for name, code, cause in (
        ("Cat", "illegal", "own team"),
        ("Bob", "illegal", "dead"),
        ("Dan", "illegal", "away"),
        ("Zed", "not_found", "survivor"),
    ):
        assert cause in game.refusal(ANN, MakeAttack(target=name), code)


def test_the_defender_is_called_where_they_play():
    game = Party(teams=2)
    game.do(GM, OpenMission(name="Raid", stack="physical", level=9))
    assert the(Attacked, attack(game)).to == in_room(2)


def test_an_attack_is_settled_even_if_a_side_leaves():
    game = Party(teams=2)
    attack(game)
    game.do(ANN, Leave())
    assert the(AttackResolved, game.wait(DAY))
