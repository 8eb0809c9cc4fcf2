import pytest

from dreadpost_rules.zombie.desk import AddThreat, EditThreat, MoveThreat, RemoveThreat
from dreadpost_rules.zombie.events import StackFinished, ThreatShown, ThreatWithdrawn
from dreadpost_rules.zombie.scenario import Card
from dreadpost_rules.zombie.secrets import StackEdited
from dreadpost_rules.zombie.state import MOST_THREATS, STACKS, Threat
from dreadpost_rules.zombie.survivors import JoinReadyMade
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, GM, Party

ALL_FOUR = {stack: [90] for stack in STACKS}


def neglected(game):
    return [front.stack for front in game.view().fronts if front.verdict == "neglected"]


def test_rule_07_the_gm_writes_threats_onto_four_stacks():
    game = Party()
    for stack in STACKS:
        events = game.do(GM, AddThreat(stack=stack[:3], name="Rats", level=9, description="Many.", milestone=True))
        shown = the(ThreatShown, events)
        assert (shown.label, shown.description, shown.needs, shown.milestone) == (stack, "Many.", 10, True)


@pytest.mark.parametrize(
    ("actor", "wrong", "code", "cause"),
    [
        (ANN, {}, "forbidden", "GM"),
        (GM, {"stack": "social"}, "not_found", "physical, material, science or psychological"),
        (GM, {"stack": "p"}, "ambiguous", "physical or psychological"),
        (GM, {"level": 0}, "limit", "999"),
        (GM, {"name": None}, "malformed", "empty"),
        (GM, {"description": "x" * 501}, "limit", "500"),
    ],
)
def test_rule_07_a_faulty_threat_is_refused(actor, wrong, code, cause):
    assert cause in Party().refusal(actor, AddThreat(**{"stack": "science", "name": "Rats", "level": 9} | wrong), code)


def test_rule_08_players_see_the_top_threat_and_how_many_remain_and_the_gm_sees_all():
    game = Party(physical=[10, Threat(name="The brute", level=77)])
    assert ([front.needs for front in game.view(ANN).fronts], game.remaining()) == ([11], {"physical": 2})
    assert "brute" not in repr((game.view(ANN), game.events))
    assert [threat.level for threat in game.view(GM).desk.threats] == [10, 77]
    assert all(event.to.secret for event in game.do(GM, EditThreat(threat="brute", level=60)))


def test_rule_09_a_stack_that_starts_empty_is_neither_owed_nor_finished():
    game = Party(material=[5])
    assert neglected(game) == ["material"]
    game.roll(ANN, "material")
    assert the(StackFinished, game.dusk()).stack == "material"
    assert not game.view().safe and not game.those("wounded")


def test_rule_19_an_added_threat_comes_from_the_reserve_and_then_is_plain_at_the_mean_level():
    reserve = Card(stack="science", place="reserve", threat=Threat(name="Bad batch", level=60))
    game = Party(science=[10, 20], cards=[reserve])
    first, second = the(StackEdited, game.dusk()), the(StackEdited, game.dusk())
    assert (first.to.scope, first.name, first.position, second.level) == ("gm", "Bad batch", 3, 30)
    game.do(GM, EditThreat(threat="science 4", name="Mould"))
    assert game.view(GM).desk.threats[-1].name == "Mould"


@pytest.mark.parametrize(
    ("players", "days"),
    [
        (1, [[], [], []]),
        (2, [[], [], []]),
        (3, [["material"], ["science"], ["psychological"]]),
        (4, [list(STACKS[1:])] * 3),
    ],
)
def test_rule_21_a_small_party_owes_physical_first_and_the_others_in_rotation(players, days):
    game = Party(players, **ALL_FOUR | {"physical": [1] * 4})
    for others, trait in zip(days, ["Strong", "Quick", "Clever"], strict=True):
        assert neglected(game) == ["physical", *others]
        game.roll(ANN, "physical", what=trait)
        game.dusk()


def test_rule_21_a_stack_that_is_not_owed_does_no_harm():
    game = Party(2, **ALL_FOUR)
    game.dusk()
    assert (game.those("shortages"), game.those("sleepless"), sum(game.remaining().values())) == ([], [], 4)


def test_rule_21_option_small_party_off_owes_every_stack():
    assert neglected(Party(2, options={"small-party": "off"}, **ALL_FOUR)) == list(STACKS)


def test_option_difficulty_scales_an_untyped_level_and_never_a_typed_one():
    def needs(difficulty):
        options = {"difficulty": difficulty, "ties": "equal"}
        game = Party(8, options=options, physical=[Threat(name="Horde")], science=[12])
        return [front.needs for front in game.view().fronts]

    easy, standard, hard = map(needs, ("easy", "standard", "hard"))
    assert easy[0] < standard[0] < hard[0]
    assert easy[1] == hard[1] == 12


def test_a_level_is_fixed_by_the_size_of_the_party_when_it_comes_to_the_top():
    game = Party(material=[Threat(name="Fuel"), Threat(name="Food")])
    top, under = (threat.level for threat in game.view(GM).desk.threats)
    for seat in range(20, 28):
        game.do(seat, JoinReadyMade())
    game.dusk()
    assert game.view(GM).desk.threats[0].level == top
    assert game.view(GM).desk.threats[1].level > under


def test_the_gm_moves_and_removes_threats_but_not_from_under_a_roll():
    game = Party(physical=[90, 20], material=[30])
    game.roll(ANN, "physical")
    assert "rolled" in game.refusal(GM, RemoveThreat(threat="physical"), "untimely")
    assert "rolled" in game.refusal(GM, MoveThreat(threat="physical 2", position=1), "untimely")
    assert the(ThreatShown, game.do(GM, MoveThreat(threat="physical 2", stack="material", position=1))).needs == 21
    events = game.do(GM, RemoveThreat(threat="material"))
    assert (the(ThreatWithdrawn, events).name, the(ThreatShown, events).needs) == ("Physical threat 2", 31)
    assert not every(StackFinished, game.do(GM, RemoveThreat(threat="material")))


def test_a_full_stack_takes_no_more():
    game = Party(science=[90] * MOST_THREATS)
    assert "full" in game.refusal(GM, AddThreat(stack="science", name="Rats", level=1), "limit")
    game.dusk()
    assert game.remaining() == {"science": MOST_THREATS}
