import pytest

from dreadpost_rules.audience import only
from dreadpost_rules.zombie.day import Act
from dreadpost_rules.zombie.desk import EditThreat
from dreadpost_rules.zombie.events import Boosted, Rolled, StackShrank, ThreatResolved
from dreadpost_rules.zombie.infection import ManageInfection
from dreadpost_rules.zombie.rewards import Boost, Heal, LiftAnother, NameTool
from dreadpost_rules.zombie.secrets import Cured, InfectionRolled
from dreadpost_rules.zombie.state import Threat
from dreadpost_rules.zombie.tagging import Tag
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, CAT, GM, Party


def tools(game):
    return [len(survivor.tools) for survivor in game.state.survivors.values()]


def together(game, against):
    """Ann leads with 4 and Bob helps with 24; then dusk."""
    game.roll(ANN, against, 1)
    game.roll(BOB, against, 6)
    return game.dusk()


def past_a_milestone(stack):
    game = Party(**{stack: [Threat(name="The big one", level=20, milestone=True), 20]})
    together(game, stack)
    return game


def test_rule_27_finishing_physical_takes_the_bottom_threat_of_the_longest_stack_or_one_the_gm_picks():
    game = Party(physical=[20], material=[1, 2], psychological=[1, 2, 3])
    together(game, "physical")
    assert [threat.level for threat in game.view(GM).desk.threats] == [1, 2, 1, 2]
    assert "at least two threats" in game.refusal(GM, LiftAnother(stack="science"), "illegal")
    game.do(GM, LiftAnother(stack="material"))
    assert [threat.level for threat in game.view(GM).desk.threats] == [1, 1, 2, 3]


def test_rule_27_the_physical_reward_never_takes_a_stacks_last_threat():
    game = Party(physical=[20], material=[1])
    assert (the(StackShrank, together(game, "physical")).stack, game.remaining()) == (None, {"material": 1})


def test_rule_27_finishing_material_gives_everyone_a_tool():
    game = Party(material=[20])
    together(game, "material")
    assert tools(game) == [3, 3, 3, 3]


def test_rule_27_finishing_science_cures_all_and_tells_only_those_who_knew():
    game = Party(science=[20])
    for name, action in (("Cat", "infect"), ("Dan", "infect"), ("Cat", "tell")):
        game.do(GM, ManageInfection(survivor=name, action=action))
    cures = every(Cured, together(game, "science"))
    assert ([cure.to for cure in cures if cure.to.scope != "gm"], game.those("infection")) == ([only(CAT)], [])


def test_rule_27_finishing_psychological_restores_all_traits_at_once():
    game = Party(psychological=[20])
    together(game, "psychological")
    assert game.spent(ANN) == game.spent(BOB) == []


def test_rule_28_a_physical_milestone_gives_its_leader_one_plus_4_to_add_after_seeing_the_dice():
    game = past_a_milestone("physical")
    assert (tools(game), game.those("boosts")) == ([3, 3, 3, 3], ["Ann"])
    assert "+4" in game.refusal(ANN, Boost(), "untimely")
    game.amend("Ann", wounded="yes")
    game.roll(ANN, "physical", [6, 5, 4, 4, 3], "Quick, Axe")
    assert the(Boosted, game.do(ANN, Boost())).running == 22 - 5 + 4
    assert "+4" in game.refusal(ANN, Boost(), "not_found")
    assert the(ThreatResolved, game.dusk()).verdict == "beaten"


def test_rule_28_a_material_milestone_gives_its_leader_one_extra_tool():
    assert tools(past_a_milestone("material")) == [4, 3, 3, 3]


def test_rule_28_a_science_milestone_lets_its_leader_heal_one_other_and_the_infection_stays():
    game = past_a_milestone("science")
    game.dusk()
    game.amend("Ann", wounded="yes")
    game.amend("Bob", wounded="yes", infected="yes")
    assert "yourself" in game.refusal(ANN, Heal(survivor="Ann"), "illegal")
    assert "no wound" in game.refusal(ANN, Heal(survivor="Cat"), "illegal")
    game.do(ANN, Heal(survivor="Bob"))
    assert (game.those("wounded"), game.those("infection"), game.those("heals")) == (["Ann"], ["Bob"], [])


def test_rule_28_a_psychological_milestone_restores_its_leaders_traits():
    game = past_a_milestone("psychological")
    assert (game.spent(ANN), game.spent(BOB)) == ([], ["Strong"])


def test_rule_29_a_new_tool_can_be_used_unnamed_or_named_at_any_time():
    game = past_a_milestone("material")
    assert the(Rolled, game.roll(BOB, "material", 1, "Calm, something")).total == 4
    game.do(CAT, Tag(what="Calm, something scavenged"))
    game.do(CAT, NameTool(name="Saw"))
    assert the(Rolled, game.do(CAT, Act(text="I saw."))).sources[1].name == "Saw"


def test_rule_30_a_run_rewards_only_its_rollers_and_covers_and_finishes_no_stack():
    game = Party(material=[20])
    run = every(ThreatResolved, together(game, "explore-material"))[0]
    assert (run.needs, run.verdict, tools(game)) == (25 + 1, "beaten", [3, 3, 2, 2])
    assert (len(game.those("shortages")), game.remaining()) == (4, {"material": 1})


def test_rule_30_a_run_is_set_by_the_highest_threat_on_top_of_any_stack_and_the_gm_can_relevel_it():
    game = Party(material=[8, 80], science=[20])
    assert the(Rolled, game.roll(CAT, "explore-material")).needs == 26
    game.do(GM, EditThreat(threat="exploration", name="The mall", level=23))
    assert {e.name: e.verdict for e in every(ThreatResolved, game.dusk())}["The mall"] == "beaten"


@pytest.mark.parametrize(("stack", "harm"), [("physical", "wounded"), ("material", "shortages")])
def test_rule_30_a_failed_run_costs_its_leader_that_types_consequence(stack, harm):
    game = Party(**{stack: [23, 90]})
    game.roll(CAT, stack)
    together(game, f"explore-{stack}")
    assert game.those(harm) == ["Ann"]


def test_a_penalty_with_no_threat_behind_it_lasts_one_day():
    game = Party(material=[23])
    game.roll(CAT, "material")
    together(game, "explore-material")
    assert game.those("shortages") == ["Ann"]
    game.dusk()
    assert game.those("shortages") == []


def test_rule_31_a_recovery_mission_gives_each_roller_two_tools():
    game = Party(material=[20])
    assert every(ThreatResolved, together(game, "scavenge"))[0].needs == 26
    assert tools(game) == [4, 4, 2, 2]


def test_rule_31_a_failed_recovery_mission_wounds_its_leader_with_an_infection_roll():
    game = Party(material=[80])
    assert (the(InfectionRolled, together(game, "scavenge")).name, game.those("wounded")) == ("Ann", ["Ann"])


def test_rule_30_two_survivors_may_open_separate_runs_of_one_type():
    game = Party(material=[20])
    first, second = (the(Rolled, game.roll(seat, key, 1)) for seat, key in ((ANN, "scavenge"), (BOB, "scavenge+2")))
    assert first.leads and second.leads and second.running == second.total
    game.dusk()
    assert game.those("wounded") == ["Ann", "Bob"]
