"""Bare entries, at tables that have chosen their dice."""

from fractions import Fraction

import pytest

from dreadpost_rules.any.choosing_dice import ChooseDice
from dreadpost_rules.any.events import Attacked, Judged, Rolled, TurnsSet
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.npcs import MakeNpcs
from dreadpost_rules.any.order import SetTurns
from dreadpost_rules.any.rolls import CallFor, Roll, aimed, chance
from dreadpost_rules.any.sheets import SetEntries
from dreadpost_rules.dice.grades import chances
from dreadpost_rules.model import Ambiguous
from tests.rules.tabletop import every, the

SHEET = "Listen: 60, Hide: 60, Prowl: 2, Sway: 0, Climb: Wits+Hunt, Axe: Wits+1; 1d8+3, Bite: 3"
SHEET += ", Luck: d100 under 50, Maul: 2d6+1, Gun: Listen; 1d10"


@pytest.fixture
def table(game):
    game.do(2, SetEntries(entries=SHEET))

    def choose(how=None, **options):
        game.do(1, ChooseDice(how=how, **options))
        return game

    return choose


def post(game, words, faces=()):
    game.load("seat 2", list(faces))
    return game.do(2, ANY.read_move(game.state, 2, words, ""))


@pytest.mark.parametrize(
    ("how", "words", "faces", "total", "verdict"),
    [
        ("d20", "Wits", [11], 15, None),
        ("d20", "Climb+1 adv vs 15", [3, 8], 15, "success"),
        ("d20", "Wits vs 15", [20], 24, "critical success"),
        ("d20", "Wits vs 30", [20], 24, "failure"),
        ("d20", "Wits dis", [20, 1], 5, "critical failure"),
        ("d20", "Spot", [20], 24, "critical success"),
        ("d20", "2d6+Bite crit", [1, 2, 3, 4], 13, None),
        ("percentile", "Listen", [60], 60, "success"),
        ("percentile", "Listen", [30], 30, "hard success"),
        ("percentile", "Listen", [12], 12, "extreme success"),
        ("percentile", "Listen", [1], 1, "critical success"),
        ("percentile", "Listen+50", [100], 100, "critical failure"),
        ("percentile", "Listen+10", [70], 70, "success"),
        ("percentile", "Listen hard", [31], 31, "failure"),
        ("percentile", "extreme Listen", [5], 5, "success"),
        ("percentile", "d100 under Listen hard", [31], 31, "failure"),
        ("percentile", "Listen with a bonus die", [9, 3, 5], 25, "hard success"),
        ("percentile", "Listen hard, 2 penalty dice", [1, 4, 2, 5], 35, "failure"),
        ("percentile", "Listen adv", [90, 40], 40, "success"),
        ("percentile", "Listen # hard to hear", [50], 50, "success"),
        ("percentile", "Listen, hard", [31], 31, "failure"),
        ("percentile", "Luck+10 bonus", [9, 6, 10], 60, "success"),
        ("2d6", "Maul", [1, 2], 4, None),
        ("pool", "Hunt+1d", [1, 2, 5], 5, "partial success"),
        ("2d6", "Hunt", [2, 3], 7, "partial success"),
        ("2d6", "Hunt+1", [3, 4], 10, "success"),
        ("2d6", "2d6+Hunt", [1, 3], 6, "failure"),
        ("2d6", "Hunt adv", [1, 4, 4], 10, "success"),
        ("2d6", "Hunt vs 12", [4, 4], 10, "failure"),
        ("2d6", "+1", [3, 3], 7, "partial success"),
        ("pool", "Hunt", [2, 4], 4, "partial success"),
        ("pool", "Hunt+1", [6, 1, 6], 6, "critical success"),
        ("pool", "Sway", [6, 6], 6, "success"),
        ("pool", "Hunt-3", [6, 2], 2, "failure"),
        ("pool", "1d6", [5], 5, None),
        ("successes", "Wits", [6, 5, 6, 1], 2, "success"),
        ("successes", "Wits vs 3", [6, 5, 6, 1], 2, "failure"),
        ("fate", "Hunt vs 3", [3, 3, 2, 1], 3, "success"),
    ],
)
def test_an_entry_is_rolled_and_judged_as_the_table_does(table, how, words, faces, total, verdict):
    rolled = the(Rolled, post(table(how), f"roll {words}", faces))
    assert (rolled.faces, rolled.totals, rolled.verdicts) == (faces, [total], [verdict] * bool(verdict))
    assert not verdict or rolled.working.endswith(f"**{verdict}**")


@pytest.mark.parametrize(
    ("how", "formula", "faces", "total", "verdicts"),
    [
        (None, "2d10+stat vs 11/16", [5, 5], 12, ["partial success"]),
        ("d20", "1d12", [5], 7, []),
        ("successes", "Xd10t8 vs 2", [8, 9], 2, ["success"]),
        ("successes", "d10t8", [8, 7], 1, []),
        ("percentile", "d20", [1], 1, ["success"]),
    ],
)
def test_a_gm_can_give_a_formula(table, how, formula, faces, total, verdicts):
    rolled = the(Rolled, post(table(how, formula=formula), "Hunt", faces))
    assert (rolled.totals, rolled.verdicts) == ([total], verdicts)


@pytest.mark.parametrize("formula", ["X+2", "1d20+Wits", "1d20+X; 1d6", "3#1d6+X", "banana", "1d6 # X", "1d20+X/0/"])
def test_a_formula_that_is_not_one_roll_of_the_entry_is_refused(game, formula):
    assert "X for the entry" in game.refusal(1, ChooseDice(formula=formula))
    assert game.state.dice is None


def test_only_whoever_runs_the_table_chooses_and_until_then_an_entry_is_asked_about(game):
    game.refusal(2, ChooseDice(how="d20"), "forbidden")
    with pytest.raises(Ambiguous, match="/table dice") as asked:
        post(game, "Wits")
    assert "d100 under Wits" in asked.value.readings


@pytest.mark.parametrize(
    ("how", "words", "readings"),
    [
        ("d20", "Wits+1d4", ["1d20+Wits+1d4", "(Wits+1d4)"]),
        ("percentile", "Listen to the hard rain", ["Listen/2 to the rain", "Listen # to the hard rain"]),
        ("pool", "roll Hunt+1d6", ["Hunt+1", "(Hunt+1d6)"]),
        ("pool", "Hunt +1", ["roll Hunt+1", "Ann Hunt +1"]),
        ("pool", "Hunt adv", ["Hunt+1"]),
        ("pool", "3d10 tProwl", ["3d10 t2", "3d10  # tProwl"]),
    ],
)
def test_what_has_two_meanings_is_asked_about(table, how, words, readings):
    game = table(how)
    with pytest.raises(Ambiguous) as asked:
        post(game, words)
    assert list(asked.value.readings.values()) == readings
    assert post(game, f"roll {readings[0]}".replace("roll roll", "roll"))


def test_a_roll_can_be_hard_and_secret_and_takes_no_second_target(table):
    game = table("percentile")
    rolled = every(Rolled, post(game, "Gun hard secret", [31, 1]))[0]
    assert rolled.to.secret and rolled.verdicts == ["failure"]
    assert "entry is the target" in game.refusal(2, Roll(what="Listen vs 50"))


def test_an_amount_never_takes_the_tables_dice(table):
    game = table("2d6")
    assert the(Rolled, post(game, "Blood -2d6", [1, 2])).verdicts == []
    assert game.state.characters[2].entries["Blood"] == "6/9"


@pytest.mark.parametrize(
    ("how", "call", "words", "faces", "verdict"),
    [
        ("percentile", {"what": "Listen"}, "Listen bonus", [9, 3, 5], "hard success"),
        ("percentile", {"what": "Listen hard"}, "roll", [31], "failure"),
        ("percentile", {"what": "d100", "target": 40}, "d100", [35], "success"),
        ("2d6", {"what": "Hunt", "target": 8}, "Hunt+1", [2, 3], "success"),
        ("2d6", {"what": "Hunt vs 8"}, "Hunt", [3, 3], "success"),
        ("pool", {"what": "Hunt"}, "Hunt+1", [1, 2, 5], "partial success"),
        ("d20", {"what": "Wits", "target": 10}, "Wits", [20], "critical success"),
    ],
)
def test_a_call_is_answered_and_judged_once(table, how, call, words, faces, verdict):
    game = table(how)
    game.do(1, CallFor(who="Ann", **call))
    rolled = the(Rolled, post(game, words, faces))
    assert rolled.verdicts == [verdict] and not game.state.calls
    assert (verdict in rolled.working) == (rolled.target is None)


@pytest.mark.parametrize(("how", "called", "other"), [("pool", "Hunt", "Prowl"), ("percentile", "Listen", "Hide")])
def test_another_entry_of_the_same_size_answers_no_call(table, how, called, other):
    game = table(how)
    game.do(1, CallFor(who="Ann", what=called))
    assert the(Rolled, post(game, other)).owed == called


def test_a_critical_gives_no_hidden_target_away(table):
    game = table("d20")
    game.do(1, CallFor(who="Ann", what="Wits", target=10, hidden_target=True))
    events = post(game, "Wits", [20])
    assert "success" not in the(Rolled, events).working and the(Judged, events).verdicts == ["critical success"]


@pytest.mark.parametrize(
    ("critical", "faces", "harm"), [(None, [20, 4, 5], 12), ("double total", [20, 4], 14), ("as rolled", [20, 4], 7)]
)
def test_a_critical_hits_and_says_what_it_did_to_the_damage(table, critical, faces, harm):
    game = table("d20", critical=critical)
    game.do(1, MakeNpcs(name="Ogre", entries="HP: 50, AC: 40"))
    hit = the(Attacked, post(game, "Axe vs Ogre AC", faces))
    assert (hit.verdicts, hit.harm, hit.critical) == (["critical success"], harm, critical or "double dice")
    assert "40" not in hit.working and the(Attacked, post(game, "Axe+50 vs Ogre AC", [1])).harm is None


@pytest.mark.parametrize(
    ("how", "faces", "verdict"), [("percentile", [4], "success"), ("2d6", [1, 1], "partial success")]
)
def test_an_attack_that_has_the_tables_target_needs_no_defence(table, how, faces, verdict):
    game = table(how)
    game.do(1, MakeNpcs(name="Ogre", entries="HP: 50"))
    hit = the(Attacked, post(game, "Axe vs Ogre", [*faces, 2]))
    assert (hit.verdicts, hit.harm) == ([verdict], 5)


@pytest.mark.parametrize(("how", "total"), [("2d6", 8), ("percentile", 2), ("pool", 3), ("d20", 5)])
def test_initiative_follows_the_dice(table, how, total):
    game = table(how)
    game.do(2, SetEntries(entries="Init: 2"))
    game.load("initiative", 3)
    assert dict(the(TurnsSet, game.do(1, SetTurns(turns="rolled"))).order)["Ann"] == total


@pytest.mark.parametrize(
    ("how", "what", "verdict", "share"),
    [
        ("pool", "Hunt+1", "critical success", Fraction(16, 216)),
        ("pool", "Hunt+1", "success", Fraction(75, 216)),
        ("pool", "Sway", "failure", Fraction(3, 4)),
        ("percentile", "Listen", "hard success", Fraction(18, 100)),
        ("percentile", "Listen bonus", "critical success", Fraction(19, 1000)),
        ("d20", "Wits adv vs 15", "critical success", Fraction(39, 400)),
        ("d20", "1d20+1d4 vs 22", "success", Fraction(3, 80)),
    ],
)
def test_the_odds_follow_the_dice(table, how, what, verdict, share):
    weights = chances(aimed(what, table(how).view().sheets[2], None), 10**6)
    assert Fraction(weights[verdict], weights.total()) == share


def test_a_calls_chance_is_of_rolling_under(table):
    game = table("percentile")
    assert chance("d100", game.view().sheets[2], 30) == 0.3 and chance("Listen+60", game.view().sheets[2], None) == 0.99
    assert "hard" in game.refusal(1, CallFor(who="Ann", what="Listen", target=30))
    assert the(Rolled, game.do(2, Roll(what="Listen")))


@pytest.mark.parametrize(
    ("how", "sheet", "words", "total"),
    [
        ("d20", "Str: 17, Dex: 14", "Str", None),
        ("d20", "Str: 17, Club: 1d20+Str; 1d8+Str", "Club", None),
        ("d20", "Str: 17, Int: 2", "Int", None),
        ("d20", "Str: 17, Dex: 16 (+2), Con: 8 (+0)", "Str", None),
        ("d20", "Str: 17, Dex: 16 (+3), Con: 8 (-1)", "Str", 13),
        ("d20", "Str: 9, Dex: 14", "Str as modifier", 9),
        ("d20", "Str: 4, Dex: 1", "Str", 14),
        ("d20", "Str: 17", "1d20+(Str-10)/2", 13),
        ("d20", "Str: 17", "d20 under Str", 10),
        ("percentile", "Str: 25", "Str", 10),
    ],
)
def test_a_score_is_added_to_a_d20_only_as_the_sheet_or_its_player_says(table, how, sheet, words, total):
    game = table(how)
    game.do(2, SetEntries(entries=sheet))
    if total is None:
        with pytest.raises(Ambiguous, match="add its modifier"):
            post(game, words)
    else:
        assert the(Rolled, post(game, words, [10])).totals == [total]
