import pytest

from dreadpost_rules.slasher.blows import TakeTheBlow
from dreadpost_rules.slasher.characters import NameDice, Rename
from dreadpost_rules.slasher.events import Died, Joined
from dreadpost_rules.slasher.npcs import PROFILES, AddNpc, NameNpcDice
from dreadpost_rules.slasher.pools import read_entry
from dreadpost_rules.table.lobby import Start
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, join, thrown
from tests.rules.tabletop import the


@pytest.mark.parametrize(
    "typed", ["4 3 3", "4/3/3", "4-3-3", "4d6, 3d6, 3d6", "４ ３ ３", "fighting 3, Social: 4 and flee 3", " 4,3 , 3 "]
)
def test_rule_1_stats_are_ten_d6_over_three_arenas(typed):
    game = Stage(0, start=False)
    assert the(Joined, game.do(ANN, join(stats=typed))).stats == "Social 4d6, Fleeing 3d6, Fighting 3d6"


@pytest.mark.parametrize(
    ("typed", "code", "cause"),
    [
        ("4 4 3", "illegal", "11"),
        ("8 1 1", "illegal", "at least 2"),
        ("5 5", "malformed", "three numbers"),
        ("8 4 -2", "illegal", "at least 2"),
    ],
)
def test_rule_1_a_bad_budget_is_explained(typed, code, cause):
    refusal = Stage(0, start=False).refusal(ANN, join(stats=typed), code)
    assert cause in refusal


def test_rule_2_half_of_the_dice_start_undetermined():
    assert Stage().pc(ANN).unnamed == {"trait": [6, 8], "relationship": [6, 6, 8]}


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"traits": "Athlete 3d8"}, "limit", "overspends"),
        ({"traits": "Athlete 1d6"}, "illegal", "2 or 3"),
        ({"traits": "Athlete 3d6, Liar 1d8"}, "illegal", "not 4"),
        ({"traits": "Athlete 1d6+1d8"}, "illegal", "one size"),
        ({"traits": "Athlete, Liar 2d8"}, "malformed", "Athlete"),
        ({"relationships": "Mom 2d10, Dad 1d4"}, "limit", "overspends"),
        ({"relationships": "Mom 2d4"}, "illegal", "Name 3"),
    ],
)
def test_rule_2_entries_keep_to_their_budget(change, code, cause):
    refusal = Stage(0, start=False).refusal(ANN, join(**change), code)
    assert cause in refusal


@pytest.mark.parametrize("typed", ["Mad dog 2d6", "2D6 Mad dog", "Mad dog (2d6)", " Mad  dog: ２d６", "Mad dog - 2d6"])
def test_an_entry_reads_the_same_however_it_is_typed(typed):
    assert read_entry(typed) == ("Mad dog", [6, 6], False)


def test_rule_2_dice_named_in_a_conflict_are_rolled_and_stay_named():
    game = Stage().frame()
    game.quarrel()
    game.do(BOB, NameDice(entries="Stubborn 1d8, Old flame 2d6"))
    assert thrown(game.roll(BOB) + game.roll(CY), "Bob") == {"Fighting": "3d6", "Stubborn": "1d8", "Old flame": "2d6"}
    assert game.pc(BOB).unnamed == {"trait": [6], "relationship": [8]}
    assert "overspends" in game.refusal(BOB, NameDice(entries="Brave 1d8", as_a="trait"), "limit")


def test_rule_3_nobody_starts_with_an_object():
    assert [pc.objects for pc in Stage().state.pcs] == [[]] * 4


@pytest.mark.parametrize("typed", ["Prom crown 1d8*", "Prom crown 1d8 (spotlight)", "Prom crown 1d8 spotlight"])
def test_rule_4_the_spotlight_adds_a_d4(typed):
    game = Stage().frame()
    game.do(BOB, NameDice(entries=typed))
    game.quarrel()
    assert thrown(game.roll(BOB, "prom") + game.roll(CY), "Bob")["Prom crown (spotlight)"] == "1d4+1d8"


@pytest.mark.parametrize("profile", PROFILES)
def test_rule_5_an_npc_opens_with_the_first_group_and_rolls_only_named_dice(profile):
    game = Stage().frame()
    game.do(ANN, AddNpc(name="Sheriff", profile=profile.lower()))
    game.attack(acting_as="Sheriff", arena="Social")
    assert thrown(game.roll(ANN) + game.roll(BOB), "Sheriff") == {"First group": PROFILES[profile][0].split("+")[0]}


def test_rule_5_each_blow_releases_a_group_and_the_fourth_takes_the_npc_out():
    game = Stage().frame()
    game.load("npc", 1)
    game.load("seat2", 4)
    game.do(ANN, AddNpc(name="Sheriff", profile="C", traits="Overzealous"))
    game.do(ANN, NameNpcDice(npc="Sheriff", traits="Tired 2d4, Armed"))
    game.attack(acting_as="Sheriff", arena="Social")
    groups = [thrown(game.roll(ANN) + game.roll(BOB, "all"), "Sheriff")]
    for _ in range(3):
        events = game.do(ANN, TakeTheBlow())
        while game.state.conflict.beaten is None:
            events += game.roll(game.awaited[0])
        groups.append(thrown(events, "Sheriff"))
    assert groups == [
        {"Overzealous": "3d4", "First group": "7d6"},
        {"Tired": "2d4", "Second group": "4d6"},
        {"Third group": "5d6"},
        {"Fourth group": "2d6", "Armed": "1d8"},
    ]
    assert the(Died, game.do(ANN, TakeTheBlow())).name == "Sheriff"


def test_rule_5_only_the_framer_brings_in_an_npc():
    assert "Only the framer" in Stage().frame().refusal(BOB, AddNpc(name="Sheriff"), "forbidden")


def test_three_to_eight_play():
    assert "at least 3" in Stage(2, start=False).refusal(ANN, Start(), "untimely")
    assert "full" in Stage(8).refusal(9, join("Ivy"), "limit")


def test_joining_again_in_the_lobby_rewrites_the_character_and_keeps_the_turn():
    game = Stage(start=False)
    game.do(ANN, join("Annie", stats="2 2 6"))
    assert [pc.name for pc in game.state.pcs] == ["Annie", "Bob", "Cy", "Di"]


@pytest.mark.parametrize("name", ["bób", "Slasher", "the slasher", "Smith, John"])
def test_a_name_that_could_be_mistaken_is_refused(name):
    game = Stage()
    assert game.refusal(ANN, Rename(name=name), "duplicate", "malformed")
    game.do(ANN, Rename(name="Annie"))
    assert game.view().table.players[ANN] == "Annie"


def test_rule_31_a_late_joiner_comes_last_and_as_harmed_as_the_least_harmed():
    game = Stage(3).frame()
    for pc, harm in zip(game.state.pcs, (2, 1, 3), strict=True):
        pc.active = ["Pursued", "Bloodied", "Unprepared"][:harm]
    game.do(DI, join("Di", conditions="foolish lame duck and alone"))
    assert game.state.pcs[-1].active == ["Foolish"]


def test_rule_31_nobody_joins_after_the_reveal():
    game = Stage()
    game.unmask("Bob")
    assert "revealed" in game.refusal(5, join("Eve"), "untimely")
