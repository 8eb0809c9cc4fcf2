"""NPCs, attacks, offers and the order."""

import json

import pytest

from dreadpost.store.states import Stored, read_state
from dreadpost_rules.any.events import Attacked, EntriesSet, Fared, FightEnded, Offered, Rolled, TurnBegan, TurnsSet
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.npcs import MakeNpcs
from dreadpost_rules.any.order import ChangeOrder, SetTurns
from dreadpost_rules.any.sheets import SetEntries, SetTemplate
from dreadpost_rules.any.turns import Pass, awaited
from dreadpost_rules.model import DAY, HOUR
from dreadpost_rules.table.attendance import GoAway
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.table.statuses import SetStatus
from dreadpost_rules.table.talk import Asked, HearPost, Say
from dreadpost_rules.table.undo import Undo, last_step
from tests.refusals import refused_as
from tests.rules.tabletop import every, the


@pytest.fixture
def game(game):
    game.do(1, SetTemplate(entries="Wits: 0, AC: 15, Axe: 1d20+5; 1d8+3, Mend: 1d4+Wits, Stress: 3/9"))
    game.do(1, MakeNpcs(name="Ogre", entries="Hit Points: 30, Armor Class: 11, Club: 1d20+6; 2d8+4, Init: -1"))
    game.do(1, MakeNpcs(name="Goblin", entries="HP: 7, AC: 13, Knife: 1d20+4; 1d6+2", count=3))
    return game


def post(game, seat, *moves):
    return game.do(seat, HearPost(message=1, text="So.", moves=list(moves), asked=Asked.BY_COMMAND))


def undo(game):
    game.do(1, Undo(move=last_step(game.state.table).move))


def health(game):
    """Of those who are not whole."""
    left = {each.name: next(v for v in each.entries.values() if "/" in v) for each in game.state.sheets.values()}
    return {name: int(value.split("/")[0]) for name, value in left.items() if len({*value.split("/")}) > 1}


def order(game):
    return [game.state.sheet(place.sheet).name for place in game.state.order]


@pytest.mark.parametrize(
    ("seat", "words", "after"),
    [
        (2, "Axe vs Ogre AC", {"Ogre": 23}),
        (2, "roll axe against the ogre’s armor class.", {"Ogre": 23}),
        (2, "Axe+1 vs Ogre", {"Ogre": 23}),
        (2, "Axe vs Ogre AC with advantage", {"Ogre": 23}),
        (2, "Axe vs Ogre AC +2", {}),
        (2, "1d20+9; 1d4 fire vs gob 2 AC", {"Goblin 2": 3}),
        (2, "Axe vs Goblin #3 AC", {}),
        (2, "Spot+9 vs Ogre AC", {}),
        (1, "Ogre: Club+3 vs Ann AC", {"Ann": 0}),
        (1, "Club+3 vs Ann AC", {"Ann": 0}),
        (1, "goblin 1 attacks with Knife+5 vs Bob", {"Bob": 3}),
        (2, "Ogre HP -5", {"Ogre": 25}),
        (2, "Ogre -1d6", {"Ogre": 26}),
        (2, "5 fire damage to the ogre", {"Ogre": 25}),
        (1, "Goblins HP -2", {"Goblin 1": 5, "Goblin 2": 5, "Goblin 3": 5}),
        (1, "Goblin 2 takes 3 damage", {"Goblin 2": 4}),
        (1, "Ogre: HP 12/30", {"Ogre": 12}),
        (2, "take 7 damage", {"Ann": 2}),
        (2, "I take 1d6+1 cold damage from the fall", {"Ann": 4}),
        (2, "HP -1", {"Ann": 8}),
    ],
)
def test_harm_is_read_as_people_write_it_and_undone(game, seat, words, after):
    game.load("damage", 4)
    game.load("roll 1", 6 if " vs " in words or "against" in words else 4)
    post(game, seat, words)
    assert health(game) == after
    undo(game)
    assert not health(game)


def test_a_miss_throws_no_damage_and_a_hidden_sheet_shows_only_totals(game):
    game.load("roll 1", 2)
    missed = the(Attacked, post(game, 2, "Axe vs Ogre AC"))
    assert (missed.verdicts, missed.target, missed.faces, len(game.thrown)) == (["failure"], None, [2], 1)
    theirs = the(Attacked, post(game, 1, "Ogre: Club vs Ann AC"))
    assert (theirs.name, theirs.working, theirs.faces, theirs.target) == ("Ogre", "= **8**", [], 15)
    assert game.thrown[-1].secret


@pytest.mark.parametrize(
    ("seat", "words", "code", "naming"),
    [
        (2, "Axe vs Goblin AC", "ambiguous", "Goblin 3"),
        (2, "Axe vs Goblin 7 AC", "not_found", "Goblin 7"),
        (2, "Axe vs Orge AC", "ambiguous", "Orge"),
        (2, "Axe vs Troll AC", "not_found", "Troll"),
        (2, "Axe vs Ogre Arm", "not_found", "“Arm”"),
        (2, "Axe and Spot vs Ogre AC", "malformed", "own brackets"),
        (2, "Ogre: Club vs Bob AC", "forbidden", "Ogre"),
        (2, "Ogre AC -5", "illegal", "hidden"),
        (2, "Ogre HP: 1", "forbidden", "Ogre"),
        (2, "Bob Blod +2", "not_found", "Blod"),
        (2, "add Goblin", "not_found", "add"),
        (2, "dismiss Ogre", "forbidden", "GM"),
        (2, "accept", "not_found", "offered"),
        (1, "Knife vs Ann AC", "ambiguous", "Goblin 1"),
        (1, "Ogre: Clb vs Ann AC", "illegal", "Clb"),
        (1, "add 21 Goblins", "malformed", "20"),
        (1, "Ogre -Prone", "not_found", "Prone"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(game, seat, words, code, naming):
    with refused_as(code, naming=naming):
        post(game, seat, words)


@pytest.mark.parametrize("words", ["Bob Blood +Mend", "Bob HP +1d4+Wits", "heal Bob with Mend", "heal Bob for 1d4+4"])
def test_a_healing_is_the_healers_roll_and_is_offered_without_a_wait(game, words):
    post(game, 3, "Blood: 1")
    game.load("seat 2/roll 1", [2])
    events = post(game, 2, words)
    assert (the(Rolled, events).name, the(Offered, events).step, health(game)) == ("Ann", "+6", {"Bob": 1})
    assert len(game.view().table.waits) == 1 and "Blood +6" in ANY.advise(game.view(3)).what
    assert the(EntriesSet, post(game, 3, "accept")).by == "Ann" and health(game) == {"Bob": 7}


def test_a_players_blow_on_a_player_is_only_offered_and_the_gms_dice_are_the_gms(game):
    game.load("roll 1", [20])
    assert every(Offered, post(game, 2, "Axe vs Bob AC")) and not health(game)
    post(game, 3, "decline")
    assert not (health(game) or game.state.offers)
    assert the(Rolled, post(game, 1, "Cy Blood -1d4")).name == "The GM" and 4 not in game.state.rolls


def test_a_refill_fills_what_counts_down(game):
    game.do(1, SetEntries(character="all", entries="Blood -4"))
    post(game, 2, "heal 1")
    post(game, 3, "refill")
    assert health(game) == {"Ann": 6, "Cy": 5}
    post(game, 1, "refill")
    assert not health(game) and game.view().sheets[2]["Stress"] == "3/9"


def test_a_private_change_shows_only_in_how_it_fares_and_is_undone_in_secret(game):
    assert [event.to.secret for event in game.do(1, SetEntries(character="Ogre", entries="Armor Class: 20"))] == [True]
    undo(game)
    assert game.view(1).entries(-1)["Armor Class"] == "11" and game.view(2).entries(-1) is None
    fared = the(Fared, game.do(1, SetEntries(character="Ogre", entries="Hit Points -20")))
    assert (fared.fare, fared.step) == ("badly hurt", "")


@pytest.mark.parametrize("words", ["Ogre +Prone", "the ogre is Prone", "Ogre: +Prone", "Ogre Prone, 9 rounds"])
def test_a_post_adds_a_status_and_leaves_the_others(game, words):
    game.do(1, SetStatus(character="Ogre", status="Wet"))
    post(game, 2, words)
    assert game.view().table.statuses[-1].startswith("Wet, Prone")
    post(game, 1, "Ogre is no longer wet")
    assert game.view().table.statuses[-1].startswith("Prone")


def test_joining_and_leaving_keep_the_round_the_turn_the_places_and_the_timers(game):
    game.do(1, SetTurns(turns="rolled", order="Ann 20, Bob 10, Cy 5, Ogre 15"))
    game.do(1, SetStatus(character="Ann", status="Blessed", rounds=1))
    game.do(2, Pass())
    game.do(1, Pass())
    game.wait(HOUR)
    before = game.view().table.waits, game.state.round, game.view().table.statuses
    events = game.do(1, ChangeOrder(add="Goblin 2 25, Wolf 10, Rat before Cy", remove="Ann"))
    assert order(game) == ["Goblin 2", "Ogre", "Bob", "Wolf", "Rat", "Cy"] and not every(TurnBegan, events)
    assert (game.view().table.waits, game.state.round, game.view().table.statuses) == before
    turn = the(TurnBegan, game.do(1, ChangeOrder(remove="Bob")))
    assert (turn.name, turn.more_names, turn.seat) == ("Wolf", ["Rat"], 1)


def test_a_kind_rolls_once_and_comes_back_whole_by_name(game):
    game.load("initiative of NPC 1", 20)
    told = dict(the(TurnsSet, post(game, 1, "roll for initiative")).order)
    assert told["Ogre"] == 19 and len({told[f"Goblin {n}"] for n in (1, 2, 3)}) == 1
    post(game, 1, "Goblins HP -7", "Ogre HP -1", "add two more goblins and another Ogre")
    assert health(game) == {"Ogre": 29, "Goblin 1": 0, "Goblin 2": 0, "Goblin 3": 0}
    assert {"Goblin 4", "Goblin 5", "Ogre 2"} < {*order(game)}


def test_the_fallen_are_skipped_and_the_table_goes_back_to_its_own_order(game):
    game.do(1, SetTurns(turns="fixed", order="Cy, Bob, Ann"))
    game.do(1, SetTurns(turns="fixed", order="Ann, Goblin 1, Bob, Ogre, Cy"))
    assert the(TurnBegan, post(game, 2, "Goblin 1 HP -7", "end")).name == "Bob"
    assert "down" in game.refusal(3, ANY.read_move(game.state, 3, "Axe vs Goblin 1 AC", ""), "illegal")
    assert not every(FightEnded, post(game, 3, "Ogre HP -30"))
    assert the(FightEnded, post(game, 3, "end")).turns == "fixed"
    assert (order(game), awaited(game.state)) == (["Cy", "Bob", "Ann"], [4])


def test_a_reinforcement_shares_the_monsters_turn_across_the_fallen(game):
    post(game, 1, "Goblin 3 HP -7", "order: Ogre, Goblin 1, Goblin 3, Ann, Bob, Cy")
    assert the(TurnBegan, post(game, 1, "add a Goblin, Goblin", "end")).name == "Ann"
    assert order(game)[3:5] == ["Goblin 2", "Goblin 4"]


def test_a_name_alone_is_a_comment_on_a_roll_with_no_damage_and_the_fallen_do_not_attack(game):
    assert type(the(Rolled, post(game, 2, "Spot against Bob"))) is Rolled
    post(game, 1, "Ogre -30")
    with refused_as("illegal", naming="down"):
        post(game, 1, "Ogre: Club vs Ann AC")


def test_players_next_to_each_other_can_go_in_any_order(game):
    game.do(1, SetTurns(turns="fixed", order="Ann, Bob, Ogre, Goblins, Cy", together=True))
    assert awaited(game.state) == [2, 3]
    post(game, 3, "end")
    game.wait(DAY)
    assert (awaited(game.state), game.state.table.missed) == ([1], {2: 1})
    assert the(TurnBegan, post(game, 1, "end")).name == "Cy"


def test_a_players_npc_is_their_turn_and_any_player_takes_a_shared_ones(game):
    game.do(1, MakeNpcs(name="Owl", entries="HP: 2", player="Bob"))
    game.do(1, MakeNpcs(name="Heron", entries="Hull: 9/9, Guns: 2d6", shared=True))
    game.do(1, SetTurns(turns="fixed", order="Owl, Heron, Ann, Bob, Cy"))
    assert awaited(game.state) == [3] and every(Offered, post(game, 2, "Owl HP -1"))
    post(game, 3, "end")
    game.do(2, Say(text="I look for my boots."))
    assert not every(TurnBegan, game.wait(HOUR)) and awaited(game.state) == [2, 3, 4]
    post(game, 4, "Heron: Guns", "Heron Hull -2")
    assert the(TurnBegan, game.wait(HOUR)).name == "Ann" and health(game) == {"Heron": 7}
    game.do(3, Leave())
    assert "Owl" in ANY.npcs_of(game.state, 1)


def test_an_order_with_nobody_left_in_play_stands_still(game):
    game.do(1, SetTurns(turns="fixed", order="Ann, Bob, Cy"))
    game.do(1, ChangeOrder(remove="Bob, Cy"))
    game.do(2, GoAway(until=game.now + 5 * DAY))
    assert game.state.round == 1


def test_the_limits_are_refused(game):
    game.do(1, MakeNpcs(name="Rat", entries="HP: 1", count=20))
    assert "20" in game.refusal(1, SetTurns(turns="rolled"), "limit")
    assert "40" in game.refusal(1, MakeNpcs(name="Rat", count=17), "limit")


def test_a_stored_order_of_names_opens_with_its_turn_and_deadline(game):
    game.do(1, SetTurns(turns="fixed", order="Ann"))
    new = {"npcs", "npcs_made", "offers", "offers_made", "acting", "turns_begun", "together", "initiative", "earlier"}
    old = game.state.model_dump(mode="json", exclude={"script", *new})
    old |= {"order": [{"seat": 2, "npc": ""}, {"seat": None, "npc": "Wolf"}, {"seat": 3, "npc": ""}], "turn": 1}
    old["table"]["statuses"] = {"2": "Pale, and cold"}
    game.state = read_state(ANY, Stored(1, json.dumps(old), ""))
    assert (order(game), game.view().table.waits[0].prompt) == (["Ann", "Wolf", "Bob"], "turn1-1")
    game.do(1, MakeNpcs(name="Wolf", entries="HP: 9"))
    assert the(TurnBegan, post(game, 1, "Wolf HP -1", "end")).name == "Bob"
    assert (health(game), game.view().table.statuses) == ({"Wolf": 8}, {2: "Pale, and cold"})
