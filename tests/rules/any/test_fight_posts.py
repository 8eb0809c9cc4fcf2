"""What people post in a fight, beyond the forms in the manual."""

import pytest

from dreadpost_rules.any.choosing_dice import ChooseDice
from dreadpost_rules.any.events import Attacked, EntriesSet, Fared, Offered, Passed, Rolled, TurnBegan, TurnsSet
from dreadpost_rules.any.npcs import MakeNpcs
from dreadpost_rules.any.sheets import Join, SetTemplate
from dreadpost_rules.model import DAY, Ambiguous
from dreadpost_rules.table import steps
from dreadpost_rules.table.lobby import Leave
from tests.refusals import refused_as
from tests.rules.any.test_fights import health, order, post
from tests.rules.tabletop import every, the


@pytest.fixture
def game(game):
    entries = "AC: 15, Axe: 1d20+5; 1d8+3, Sneak Attack: 2d6, Lay on Hands: 1d4, Gold: 9, Stress: 9/9, Harm: 0/6"
    game.do(1, SetTemplate(entries=entries))
    game.do(1, MakeNpcs(name="Ogre", entries="Hit Points: 30, AC: 11, DEX 8 (-1), Club: 1d20+6; 2d8+4"))
    game.do(1, MakeNpcs(name="Goblin", entries="HP: 7, AC: 13, DEX 14 (+2), Knife: 1d20+4; 1d6+2", count=3))
    return game


def readings(game, seat, words):
    with pytest.raises(Ambiguous) as asked:
        post(game, seat, words)
    assert asked.value.typed == words
    return asked.value.readings


@pytest.mark.parametrize(
    ("seat", "words", "after"),
    [
        (2, "attack the ogre with my axe", {"Ogre": 25}),
        (2, "Axe at the ogre", {"Ogre": 25}),
        (2, "Axe on Ogre AC adv", {"Ogre": 25}),
        (2, "Axe vs Ogre AC + Sneak Attack", {"Ogre": 21}),
        (2, "Axe vs Ogre, plus 1d6", {"Ogre": 23}),
        (2, "Axe+9 vs Goblin 1 and Goblin 2 AC", {"Goblin 1": 2, "Goblin 2": 2}),
        (2, "Spot on Bob's trail", {}),
        (2, "Lay on Hands", {}),
        (1, "Ogre attacks Ann with Club+9", {"Ann": 1}),
        (1, "Goblin 1 & Goblin 2: Knife+9 vs Bob", {"Bob": 1}),
        (1, "Goblin 2, Goblin 3 and the ogre HP -2", {"Goblin 2": 5, "Goblin 3": 5, "Ogre": 28}),
        (1, "Ann and Goblin 3 take 2 damage", {"Ann": 7, "Goblin 3": 5}),
        (1, "everyone takes 1 damage", {"Ann": 8, "Bob": 8, "Cy": 8}),
        (1, "all goblins HP -1", {"Goblin 1": 6, "Goblin 2": 6, "Goblin 3": 6}),
    ],
)
def test_harm_reaches_all_who_are_named(game, seat, words, after):
    game.load("damage", 2)
    game.load("roll", 6)
    post(game, seat, words)
    assert health(game) == after


def test_a_blast_is_rolled_once(game):
    game.load("roll 1", [1, 2])
    assert the(Rolled, post(game, 2, "Goblins and Ogre -Sneak Attack")).totals == [3]
    assert health(game) == {"Ogre": 27, "Goblin 1": 4, "Goblin 2": 4, "Goblin 3": 4}


def test_a_status_for_several_is_offered_to_each(game):
    offers = every(Offered, post(game, 2, "Bob and Cy +Blessed, 3 rounds"))
    assert [(each.name, each.status) for each in offers] == [(name, "+Blessed, 3 rounds") for name in ("Bob", "Cy")]


@pytest.mark.parametrize("word", ["on", "at", "vs", "quickly on"])
def test_an_amount_that_is_aimed_at_somebody_is_asked_about(game, word):
    game.load("roll", 3)
    ways = readings(game, 2, f"Lay on Hands {word} Bob")
    assert the(Offered, post(game, 2, ways["Healing"])).step == "+3"
    assert the(Offered, post(game, 2, ways["Damage"])).step == "-3"
    assert not every(Offered, post(game, 2, ways["Only roll"]))


def test_dice_added_to_an_attack_are_asked_about(game):
    game.load("damage", 2)
    game.load("roll", 6)
    ways = readings(game, 2, "Axe+Sneak Attack vs Ogre AC")
    blows = [the(Attacked, post(game, 2, ways[way])) for way in ("Damage", "To hit")]
    assert [(blow.totals, blow.harm) for blow in blows] == [([11], 9), ([23], 5)]
    assert every(Attacked, post(game, 2, "Axe+Wits vs Ogre AC"))


@pytest.mark.parametrize(
    ("words", "entry", "value"),
    [
        ("take 2 harm", "Harm", "2/6"),
        ("mark harm", "Harm", "1/6"),
        ("spend 4 Gold", "Gold", "5"),
        ("lose 1d4 gold", "Gold", "6"),
        ("heal Lay on Hands", "Blood", "4/9"),
        ("heal myself with Lay on Hands", "Blood", "4/9"),
    ],
)
def test_a_verb_makes_a_change(game, words, entry, value):
    game.do(1, ChooseDice(how="pool"))
    post(game, 2, "Blood: 1")
    game.load("roll", 3)
    post(game, 2, words)
    assert game.state.characters[2].entries[entry] == value


@pytest.mark.parametrize("gap", ["", " "])
def test_an_amount_is_never_rolled_unasked_however_it_is_spaced(game, gap):
    game.do(1, ChooseDice(how="2d6"))
    assert all(readings(game, 2, f"Gold{gap}{step}") for step in ("-5", "+5", "+2d6", "-1d6"))
    assert every(Rolled, post(game, 2, readings(game, 2, f"Hunt{gap}+1")["Roll Hunt+1"]))
    assert all(every(Rolled, post(game, 2, f"{name}{gap}+1")) for name in ("Hunt", "Wits"))
    assert readings(game, 2, f"Hunt{gap}-1") and every(Rolled, post(game, 3, f"Hunt{gap}-1 adv"))


def test_health_given_as_one_number_is_refilled_and_only_changes_are_told(game):
    game.do(1, SetTemplate(entries="AC: 10"))
    game.do(4, Leave())
    game.do(4, Join(name="Di", entries="HP 24, Slots 4/4"))
    post(game, 4, "take 5 damage")
    assert the(EntriesSet, post(game, 1, "refill")).changes == [("HP", "19/24", "24/24")]


def test_damage_that_comes_off_nothing_and_a_change_that_is_no_harm_say_so(game):
    game.do(1, MakeNpcs(name="Door", entries="AC: 1"))
    assert the(Attacked, post(game, 2, "Axe vs Door")).untracked
    assert the(Fared, post(game, 1, "Ogre AC +2")).fare is None
    with refused_as("not_found", naming="Temp HP"):
        post(game, 2, "Temp HP: 5")


def test_monsters_roll_initiative_by_dexterity_and_a_player_is_told_theirs(game):
    game.load("initiative", 10)
    told = dict(the(TurnsSet, post(game, 1, "initiative")).order)
    assert (told["Goblin 1"], told["Ann"], told["Ogre"]) == (12, 10, 9)
    with refused_as("untimely", naming="10"):
        post(game, 2, "roll initiative")
    assert the(Passed, game.wait(DAY)).names == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_those_who_fled_or_were_spared_stay_out_of_the_next_fight(game):
    post(game, 1, "initiative", "remove goblins", "initiative")
    assert {*order(game)} == {"Ann", "Bob", "Cy", "Ogre"}
    post(game, 1, "end fight")
    game.do(1, MakeNpcs(name="Wolf", entries="HP: 9"))
    post(game, 1, "initiative")
    assert {*order(game)} == {"Ann", "Bob", "Cy", "Wolf"}


def test_ending_a_turn_needs_no_rehearsal_and_spends_no_die_when_it_is_refused(game, monkeypatch):
    game.do(1, MakeNpcs(name="Owl", entries="HP: 2", player="Bob"))
    post(game, 1, "order: Ann, Owl, Ogre, Bob, Cy")
    with refused_as("untimely", naming="“end”"):
        post(game, 4, "Axe vs Ogre AC", "end")
    with monkeypatch.context() as patch:
        patch.delattr(steps, "rehearse")
        assert the(TurnBegan, post(game, 2, "Axe vs Ogre AC", "end")).name == "Owl"
    game.load("roll", 6)
    assert every(steps.StoppedShort, post(game, 3, "Owl HP -1d6", "end")) and health(game)["Owl"] == 0
