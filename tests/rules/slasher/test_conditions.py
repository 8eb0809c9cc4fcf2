import pytest

from dreadpost_rules.model import Unconfirmed
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.characters import NameDice
from dreadpost_rules.slasher.conditions import SwapConditions
from dreadpost_rules.slasher.conflicts import StartConflict
from dreadpost_rules.slasher.events import BlowTaken, Exited, SceneFramed
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.locations import MovePawn
from dreadpost_rules.slasher.objects import NameObject
from dreadpost_rules.slasher.tags import Tag
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, join, thrown
from tests.rules.tabletop import the


def armed(*conditions):
    game = Stage().frame()
    game.state.cards[0].dice = [8]
    game.do(BOB, NameObject(name="Bat 1d8", take=True))
    game.pc(BOB).active = list(conditions)
    return game


@pytest.mark.parametrize("typed", ["Alone, Foolish", "Alone, Foolish, Dead", "Alone, Alone, Foolish"])
def test_rule_6_three_conditions_are_chosen_and_none_starts_active(typed):
    game = Stage(1, start=False)
    assert "Condition" in game.refusal(BOB, join("Bob", conditions=typed), "duplicate", "malformed")
    assert (game.pc(ANN).active, game.pc(ANN).inactive) == ([], ["Pursued", "Alone", "Unprepared", "Bloodied"])


def test_rule_6_the_dead_do_nothing_and_drop_what_they_carry():
    game = armed()
    game.kill(BOB)
    assert [thing.name for thing in game.state.cards[0].objects] == ["Bat"]
    for command in (
        StartConflict(arena="Social", against="Cy", stakes="x"),
        NameDice(entries="Ghost 1d6"),
        MovePawn(location="Lake"),
    ):
        assert "Dead" in game.refusal(BOB, command, "illegal")


def test_rule_6_pursued_and_foolish_are_shown_with_the_frame():
    game = Stage()
    game.pc(BOB).active = ["Pursued", "Foolish"]
    (role,) = the(SceneFramed, game.do(ANN, Frame(location="Gym", cast="Bob"))).cast
    assert role.active == ("Pursued", "Foolish")


def test_rule_6_someone_alone_is_not_cast_with_and_does_not_join_another_pc():
    game = Stage()
    game.pc(BOB).active = ["Alone"]
    assert "Alone" in game.refusal(ANN, Frame(location="Gym", cast="Bob, Cy"), "illegal")
    game.do(CY, MovePawn(location="Lake"))
    assert "Alone" in game.refusal(BOB, MovePawn(location="Lake"), "illegal")


def test_rule_6_alone_taken_in_a_conflict_starts_when_it_ends():
    game = Stage().frame()
    game.beaten()
    game.do(CY, TakeTheBlow(condition="Alone"))
    assert game.pc(CY) in game.state.cast
    assert the(Exited, game.do(CY, Give())).name == "Cy"
    assert game.state.cast == [game.pc(BOB)]


def test_rule_6_the_unprepared_carry_objects_but_cannot_roll_them():
    game = armed("Unprepared")
    game.quarrel()
    assert "Unprepared" in game.refusal(BOB, Tag(what="Bat"), "illegal")
    assert "Bat" not in thrown(game.roll(BOB, "all") + game.roll(CY), "Bob")


@pytest.mark.parametrize(
    ("conditions", "athlete"),
    [(["Bloodied"], "1d4+2d6"), (["Lame Duck"], "2d4"), (["Bloodied", "Lame Duck"], "3d4")],
)
def test_rule_6_bloodied_and_lame_duck_change_only_traits(conditions, athlete):
    game = armed(*conditions)
    game.quarrel()
    dice = thrown(game.roll(BOB, "Athlete, My sister, Bat") + game.roll(CY), "Bob")
    assert list(dice.values()) == ["3d6", athlete, "1d10", "1d8"]


def test_rule_7_the_owner_picks_what_a_blow_activates():
    game = Stage().frame()
    game.pc(CY).active = ["Pursued"]
    game.beaten()
    assert "Condition" in game.refusal(CY, TakeTheBlow(), "malformed")
    assert "already" in game.refusal(CY, TakeTheBlow(condition="Pursued"), "duplicate")
    assert "Foolish" in game.refusal(CY, TakeTheBlow(condition="Foolish"), "not_found")
    game.do(CY, TakeTheBlow(condition="blood"))
    assert game.pc(CY).active == ["Pursued", "Bloodied"]


@pytest.mark.parametrize(("active", "typed"), [([], "Dead"), (["Pursued", "Foolish", "Unprepared", "Bloodied"], None)])
def test_rule_7_dead_is_the_fifth_or_a_choice_and_always_confirmed(active, typed):
    game = Stage().frame()
    game.pc(CY).chosen, game.pc(CY).active = ["Foolish", "Unprepared", "Bloodied"], active
    game.beaten()
    with pytest.raises(Unconfirmed):
        game.do(CY, TakeTheBlow(condition=typed), confirmed=False)
    assert the(BlowTaken, game.do(CY, TakeTheBlow(condition=typed))).condition == "Dead"
    assert not game.pc(CY).alive and game.state.conflict is None


def test_rule_8_conditions_are_swapped_on_your_own_turn_and_never_fall():
    game = Stage()
    game.pc(ANN).active = game.pc(DI).active = ["Pursued", "Alone"]
    assert "own turn" in game.refusal(DI, SwapConditions(conditions="Pursued, Bloodied"), "untimely")
    assert "2 active" in game.refusal(ANN, SwapConditions(conditions="Bloodied"), "illegal")
    assert "cannot be swapped" in game.refusal(ANN, SwapConditions(conditions="Bloodied, Dead"), "illegal")
    game.do(ANN, SwapConditions(conditions="Pursued, Bloodied"))
    assert game.pc(ANN).active == ["Pursued", "Bloodied"]
