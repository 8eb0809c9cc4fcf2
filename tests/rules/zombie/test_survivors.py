import pytest

from dreadpost_rules.model import Unconfirmed
from dreadpost_rules.table.lobby import Leave, Start
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.zombie.day import Act, Rest
from dreadpost_rules.zombie.events import Arrived, Ended, Joined, Rolled, ToolVetoed, Wounded
from dreadpost_rules.zombie.rewards import NameTool
from dreadpost_rules.zombie.state import MOST_SURVIVORS
from dreadpost_rules.zombie.survivors import Join, JoinReadyMade, Rename
from dreadpost_rules.zombie.vetoes import VetoTool
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, BOB, GM, STRANGER, Party, sheet

TRAITS = "Strong, Quick, Clever, Calm"


@pytest.mark.parametrize(
    "typed",
    [
        TRAITS,
        " Strong ;Quick\nClever，Calm, ",
        "Strong Quick Clever Calm,",
        "2: Calm, 4: Strong, 3: Quick, 3: Clever",
        "4 Strong, 3 Quick, 3 Clever, 2 Calm",
        "Quick (3d6), Clever 3, Calm 2D6, Strong: 4",
    ],
)
def test_rule_01_a_sheet_has_four_traits_of_4_3_3_and_2_dice_and_up_to_three_tools(typed):
    joined = the(Joined, Party(0, start=False).do(ANN, Join(name=" Ann ", traits=typed, tools="Axe, Rope, Map")))
    assert (joined.name, joined.tools) == ("Ann", ["Axe", "Rope", "Map"])
    assert joined.traits == [("Strong", 4), ("Quick", 3), ("Clever", 3), ("Calm", 2)]


@pytest.mark.parametrize(
    ("wrong", "code", "cause"),
    [
        ({"tools": "a, b, c, d"}, "limit", "3 tools"),
        ({"traits": "Strong, Quick, Calm"}, "malformed", "four traits"),
        ({"traits": "Strong, strong, Quick, Calm"}, "duplicate", "trait"),
        ({"traits": "A 4, B 4, C 3, D 2"}, "illegal", "4, 3, 3 and 2"),
        ({"tools": "calm"}, "duplicate", "trait"),
        ({"name": "ÁNN"}, "duplicate", "survivor"),
        ({"name": " \u200b"}, "malformed", "empty"),
        ({"name": "x" * 41}, "limit", "40"),
    ],
)
def test_rule_01_a_faulty_sheet_is_refused_with_its_cause(wrong, code, cause):
    assert cause in Party(1, start=False).refusal(BOB, Join(**{"name": "Bob", "traits": TRAITS} | wrong), code)


def test_rule_02_a_tagged_trait_is_spent_and_a_tool_adds_two_dice_and_is_gone():
    game = Party(material=[90])
    rolled = the(Rolled, game.roll(ANN, "material", [1, 2, 3, 4, 5], "Quick, Axe"))
    assert (rolled.sources, rolled.total) == ([("Quick", (1, 2, 3)), ("Axe", (4, 5))], 15)
    game.dusk()
    assert "Quick is spent" in game.refusal(ANN, Act(what="Quick", text="Again."), "illegal")
    assert "Axe" in game.refusal(ANN, Act(what="Calm, Axe", text="Again."), "not_found")
    game.dusk()
    assert (game.spent(ANN), game[ANN].tools) == ([], ["Rope"])


def test_rule_03_wounded_4_5_3_counts_as_3_4_2():
    game = Party(material=[90])
    game.amend("Ann", wounded="yes")
    rolled = the(Rolled, game.roll(ANN, "material", [4, 5, 3], "Quick"))
    assert (rolled.sources[0].faces, rolled.total) == ((4, 5, 3), 3 + 4 + 2)


def test_rule_03_rest_does_not_heal_and_a_second_wound_kills():
    game = Party(physical=[90])
    game.roll(ANN, "physical")
    game.dusk()
    game.do(ANN, Rest())
    game.roll(BOB, "physical")
    game.dusk()
    game.roll(ANN, "physical")
    assert the(Wounded, game.dusk()).killed == ["Ann"]
    assert "gone" in game.refusal(ANN, Rest(), "illegal")


def test_rule_04_each_shortage_takes_one_from_every_die_of_that_roller_down_to_zero():
    game = Party(material=[90])
    game.amend("Ann", wounded="yes", shortages=2)
    assert the(Rolled, game.roll(ANN, "material", [1, 3, 4, 6], "Calm, Axe")).total == 0 + 0 + 1 + 3
    assert the(Rolled, game.roll(BOB, "material", [1, 3], "Calm")).running == 4 + 4


def test_rule_05_the_owner_of_a_vetoed_tool_names_another():
    game = Party()
    assert "GM" in game.refusal(BOB, VetoTool(survivor="Ann", tool="Axe"), "forbidden")
    assert the(ToolVetoed, game.do(GM, VetoTool(survivor="ann", tool="ax"))).tool == "Axe"
    assert "comma" in game.refusal(ANN, NameTool(name="Saw, Gun"), "malformed")
    game.do(ANN, NameTool(name="Saw"))
    assert game[ANN].tools == ["Saw", "Rope"]


def test_rule_06_a_latecomer_arrives_with_the_dawn_untouched_by_this_dusk():
    game = Party(physical=[90])
    game.do(STRANGER, sheet("Zed"))
    assert "next dawn" in game.refusal(STRANGER, Rest(), "untimely")
    assert "next dawn" in game.refusal(GM, VetoTool(survivor="Zed", tool="Axe"), "untimely")
    assert the(Arrived, game.dusk()).name == "Zed"
    assert game.those("wounded") == ["Ann", "Bob", "Cat", "Dan"]
    assert "act" in game.view(STRANGER).table.offers


def test_rule_06_the_player_of_a_dead_survivor_returns_with_a_fresh_sheet():
    game = Party()
    assert "Ann" in game.refusal(ANN, sheet("Zed"), "duplicate")
    game.amend("Ann", wounded="yes", infected="yes", fate="dead")
    game.do(ANN, sheet("Zed"))
    game.dusk()
    assert (game[ANN].name, game[ANN].wounded, game[ANN].infection) == ("Zed", False, None)


def test_a_full_game_is_made_with_one_click_each_and_takes_nobody_more():
    game = Party(0, start=False)
    assert "/game join" in game.refusal(GM, Start(), "untimely")
    assert "start" not in game.view(GM).table.offers
    for seat in range(ANN, ANN + MOST_SURVIVORS):
        game.do(seat, JoinReadyMade())
    assert "full" in game.refusal(STRANGER, sheet("Zed"), "limit")
    assert "join" not in game.view(STRANGER).table.offers


def test_a_player_mends_their_own_name_on_the_board_too():
    game = Party(material=[90])
    game.roll(ANN, "material")
    assert "survivor" in game.refusal(ANN, Rename(name="bob"), "duplicate")
    game.do(ANN, Rename(name="Anne"))
    assert game.view().fronts[0].efforts[0].name == "Anne"


def test_leaving_a_game_in_play_confirms_and_the_last_to_leave_ends_it():
    game = Party(1)
    with pytest.raises(Unconfirmed):
        game.do(ANN, Leave(), confirmed=False)
    assert the(Ended, game.do(ANN, Leave())).ending == "abandoned"


def test_a_host_who_leaves_does_not_close_the_game_on_a_newcomer():
    game = Party(1, gm=False, material=[90])
    game.do(STRANGER, sheet("Zed"))
    game.do(ANN, Leave())
    assert the(Arrived, game.wait(game.due() - game.now)).name == "Zed"


@pytest.mark.parametrize("pace", [Pace(), Pace(seconds=None)])
def test_a_newcomer_does_not_wait_a_day_when_nobody_else_is_in_play(pace):
    game = Party(1, gm=False, pace=pace, material=[9])
    game.state.table.benched = [ANN]
    game.do(BOB, sheet("Bob"))
    if pace.seconds:
        game.wait(15 * 60)
    assert game.state.day == 2 and list(game.state.active) == [BOB]
