"""Rolls from a sheet, as players of d20, percentile and pool games type them."""

import random
import re

import pytest

from dreadpost_rules.any.events import Judged, Rolled, RolledInSecret
from dreadpost_rules.any.formulas import formula, throwable
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.rolls import CallFor, Roll, chance
from dreadpost_rules.any.sheets import SetEntries
from dreadpost_rules.audience import GM, only
from dreadpost_rules.dice.spelling import written
from dreadpost_rules.model import Ambiguous, Refused
from tests.rules.tabletop import every, the

SHEET = """Luck: 50
Body: 35
DEX: +3
Hunt: 0
Defence: 10+DEX
Sword: 1d20+5
Damage: 1d8+DEX
Axe: 1d20+5; 1d8+3
Shoot: 1d20+6 to hit
Listen: d100 under 60
Pool: (Wits+1)d10
Hits: 5d10t8"""


@pytest.fixture(autouse=True)
def _sheet(game):
    game.do(2, SetEntries(entries=SHEET))


def post(game, words):
    return game.do(2, ANY.read_move(game.state, 2, words, ""))


def results(rolled):
    """Each total, and its target and verdict if it has them."""
    found = re.findall(r"= \*\*(-?\d+)\*\*(?: vs (\d+) or (\w+).*\*\*(.+)\*\*)?", rolled.working)
    return "; ".join(" ".join(filter(None, each)) for each in found)


@pytest.mark.parametrize(
    ("words", "faces", "result"),
    [
        ("d100 under Luck/5", [59], "59 10 under failure"),
        ("d100 under Body+15", [72], "72 50 under failure"),
        ("d100 under (Luck+Body)/2", [42], "42 42 under success"),
        ("d100 under half Luck", [26], "26 25 under failure"),
        ("d100 under Luck halved", [26], "26 25 under failure"),
        ("d100 under Luck minus 10", [45], "45 40 under failure"),
        ("d100<=Luck+10", [60], "60 60 under success"),
        ("d100 under 1/5 Luck", [11], "11 10 under failure"),
        ("d100 under Luck at half", [26], "26 25 under failure"),
        ("1d6+DEX vs +4", [1], "4 4 more success"),
        ("d100 under 50%", [51], "51 50 under failure"),
        ("1d20 vs Defence", [8], "8 13 more failure"),
        ("Sword vs DC 8+DEX+2", [8], "13 13 more success"),
        ("Sword >= Defence", [7], "12 13 more failure"),
        ("Sword vs DC: 15", [9], "14 15 more failure"),
        ("d20 vs DC: 15", [9], "9 15 more failure"),
        ("Listen+10", [70], "70 70 under success"),
        ("Listen-20 adv", [70, 30], "30 40 under success"),
        ("d20 under 12 adv", [15, 4], "4 12 under success"),
        ("d20 dis under 12", [15, 4], "15 12 under failure"),
        ("2d20 under 12 keep the best", [15, 4], "4 12 under success"),
        ("1d20 # hit 1d6 # harm", [9, 2], "9; 2"),
        ("Sword # hit Damage # harm", [9, 2], "14; 5"),
        ("Sword vs 13 and Damage", [9, 2], "14 13 more success; 5"),
        ("Sword vs 13, then 1d6+1 fire", [9, 2], "14 13 more success; 3"),
        ("Sword to hit, Damage+2", [9, 2], "14; 7"),
        ("Axe+2 adv vs 13", [3, 9, 2], "16 13 more success; 5"),
        ("Shoot adv", [3, 9], "15"),
        ("Shoot+1 vs 10", [3], "10 10 more success"),
        ("Damage reroll 1s once", [1, 4], "7"),
        ("Pool t8", [8, 9, 1, 2, 3], "2"),
        ("2d6 #falling rocks", [2, 3], "5"),
    ],
)
def test_a_roll_comes_to_what_was_meant(game, words, faces, result):
    game.load("roll 1", faces)
    assert results(the(Rolled, post(game, words))) == result


@pytest.mark.parametrize(
    ("words", "readings"),
    [
        ("Damage crit", ["Damage+1d8", "(Damage)*2", "Damage # crit"]),
        ("Axe crit", ["1d20+5; 2d8+3", "1d20+5; (1d8+3)*2", "Axe # crit"]),
        ("d100 under Luck hard", ["d100 under Luck/2", "d100 under Luck # hard"]),
        ("Listen extreme", ["Listen/5", "Listen # extreme"]),
        ("Listen bonus die", ["(2d10kl1-1)*10+1d10 under 60", "Listen # bonus die"]),
        ("Damage resisted", ["Damage # resisted"]),
        ("Sword secret door", ["Sword door secret", "Sword # secret door"]),
        ("d100 under Luck climbing +10", ["d100 under Luck+10 climbing", "d100+10 under Luck climbing"]),
        ("d100 under Lck", ["d100 under Luck", "d100 # under Lck"]),
        ("d100 vs Luck", ["d100 under Luck", "d100 vs Luck+"]),
        ("Sword Damage", ["Sword+Damage", "Sword; Damage", "Sword # Damage"]),
        ("Sword vs 13, on a hit Damage", ["Sword vs 13; Damage on a hit", "Sword vs 13 # on a hit Damage"]),
        ("2d6 DEX", ["2d6+DEX", "2d6 # DEX"]),
        ("Wits+DEX d10t8", ["(Wits+DEX)d10t8", "Wits+(DEX)d10t8"]),
        ("d100 under Body x 2", ["d100 under Body*2", "2#d100 under Body"]),
        ("Sword vs 13 (+2 cover)", ["Sword vs 13+2 (cover)", "Sword+2 vs 13 (cover)"]),
        ("2d6+DEX vs 7-9", ["2d6+DEX vs 7/10", "2d6+DEX vs (7-9)"]),
        ("Sword/Damage", ["Sword; Damage", "Sword/(Damage)"]),
        ("Luck d100", ["Luck: d100", "d100 under Luck"]),
        ("Listen 2 penalty dice", ["(3d10kh1-1)*10+1d10 under 60", "Listen # two penalty dice"]),
        ("Hits+2", ["(5+2)d10t8", "(Hits)+2"]),
        ("Hunt d6 keep highest", ["2d6kl1"]),
        ("(Hunt)d6kh1", ["2d6kl1"]),
        ("Hunt d10t8", ["1d10t8"]),
    ],
)
def test_what_has_several_meanings_is_asked_about_and_each_can_be_rolled(game, words, readings):
    with pytest.raises(Ambiguous) as asked:
        post(game, words)
    assert (asked.value.typed, list(asked.value.readings.values())) == (words, readings)
    assert all(every(Rolled, post(game, each))[0].totals for each in readings)


def test_a_pool_may_run_out_on_a_sheet_and_is_then_said_to_be_empty(game):
    game.do(2, SetEntries(entries="Track: (Hunt)d6kh1"))
    assert re.search("empty.*2d6kl1", game.refusal(2, Roll(what="Track"), "ambiguous"))
    assert "[[(Hunt+1)d6kh1]]" in game.refusal(2, Roll(what="Track+1"), "ambiguous")


@pytest.mark.parametrize("words", ["1d20+3 secret", "secretly Sword", "Sword vs 15 in secret", "Sword (GM only)"])
def test_a_wish_for_secrecy_shows_the_dice_to_the_roller_and_the_gm_alone(game, words):
    events = post(game, words)
    assert [each.to for each in every(Rolled, events)] == [GM, only(2)] and game.thrown[-1].secret
    assert the(RolledInSecret, events).what == ""


def test_a_secret_answer_does_not_give_away_a_hidden_target(game):
    game.do(1, CallFor(who="Ann", what="Sword", target=4242, hidden_target=True))
    events = post(game, "Sword secret")
    assert [(each.target, each.verdicts) for each in every(Rolled, events)] == [(None, [])] * 2
    assert the(Judged, events).to == GM


def test_a_calls_target_is_for_the_first_part_and_decides_which_die_is_better(game):
    game.do(1, CallFor(who="Ann", what="Axe", target=13))
    game.load("call 1", [9, 2])
    assert the(Rolled, game.do(2, Roll())).verdicts == ["success"]
    game.do(1, CallFor(who="Ann", what="d20 under Defence"))
    game.load("call 2", [18, 13])
    rolled = the(Rolled, post(game, "d20 adv"))
    assert (rolled.totals, rolled.target, rolled.verdicts) == ([13], 13, ["success"])


def test_a_bonus_to_a_target_answers_a_call_to_roll_under_it(game):
    game.do(1, CallFor(who="Ann", what="d100 under Luck"))
    game.load("call 1", [55])
    assert the(Rolled, post(game, "d100 under Luck+10")).verdicts == ["success"] and not game.state.calls


@pytest.mark.parametrize(("what", "odds"), [("d100 under Luck/5", 0.1), ("d20 under 10 adv", 0.75), ("Axe vs 16", 0.5)])
def test_the_odds_are_of_the_roll_that_would_be_made(game, what, odds):
    assert chance(what, game.state.characters[2].entries, None) == odds


def test_any_jumble_is_read_or_refused_and_what_is_read_can_be_written_and_read_again(game):
    entries, pick = game.state.characters[2].entries, random.Random(1)
    signs = "+ - * / ( ) ; , # ! : % [ ] <= d20 2d6 d100 kh1 t8 0 2 15 vs under and half adv crit hard secret x2 fire"
    pieces, read = [*signs.split(), *entries], 0
    for _ in range(3000):
        more = (pick.choice(["", " ", " "]) + each for each in pick.choices(pieces, k=pick.randint(0, 5)))
        typed = pick.choice(["Sword", "Axe", "Listen", "d100 under Luck", "Hits", "2d6"]) + "".join(more)
        try:
            made = throwable(typed, entries)
        except Refused:
            continue
        read += 1
        assert formula(written(made.rolls[0]), {}).rolls[0].target == made.rolls[0].target, typed
    assert read > 500
