import re

import pytest

from dreadpost.pages.guide import TOPICS
from dreadpost_rules.any.clocks import SetClock
from dreadpost_rules.any.events import (
    CallClosed,
    ClockSet,
    EntriesSet,
    Judged,
    Passed,
    Rolled,
    RoundBegan,
    TurnBegan,
    TurnsSet,
)
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.order import SetTurns
from dreadpost_rules.any.rolls import CallFor, Roll, Tag
from dreadpost_rules.any.sheets import SetEntries
from dreadpost_rules.any.turns import Pass, awaited
from dreadpost_rules.audience import GM
from dreadpost_rules.model import DAY, Unconfirmed
from dreadpost_rules.table.attendance import GoAway
from dreadpost_rules.table.events import Reminded, Said
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.table.talk import Say
from dreadpost_rules.table.undo import Undo, last_step
from tests.refusals import refused_as
from tests.rules.tabletop import every, the


def test_a_tagged_roll_is_thrown_from_the_sheet(game):
    game.load("seat 2/roll 1", [9])
    game.do(2, Tag(what="Spot+2 vs 15"))
    rolled = the(Rolled, game.do(2, Roll()))
    assert (rolled.totals, rolled.faces, rolled.verdicts) == ([15], [9], ["success"])
    assert "[[Spot]]" in game.refusal(2, Roll(), "malformed")


def test_an_undo_cannot_change_the_dice(game):
    first = the(Rolled, game.do(2, Roll(what="8d20!"))).faces
    game.do(1, Undo(move=last_step(game.state.table).move))
    assert the(Rolled, game.do(2, Roll(what="8d20!"))).faces == first
    assert the(Rolled, game.do(2, Roll(what="8d20!"))).faces != first


def test_a_roll_that_fails_halfway_uses_up_its_dice(game):
    game.load("roll 1", [20])
    assert "Void" in the(Rolled, game.do(2, Roll(what="1/(1d20-20)"))).working
    assert game.state.rolls == {2: 1}


@pytest.mark.parametrize(("faces", "verdict"), [([2, 2], "failure"), ([2, 3], "partial success"), ([4, 4], "success")])
def test_two_targets_make_a_partial_success(game, faces, verdict):
    game.load("roll 1", faces)
    rolled = the(Rolled, game.do(2, Roll(what="2d6+Hunt vs 7/10")))
    assert rolled.verdicts == [verdict] and rolled.working.endswith(f"**{verdict}**")


def test_a_call_is_advised_with_its_odds_reminded_and_answered_by_that_roll(game):
    game.do(1, CallFor(who="Ann and Bob", what="Spot", target=15))
    assert "50%" in ANY.advise(game.view(2)).why
    assert the(Rolled, game.do(2, Roll(what="Hunt d6"))).target is None
    assert the(Rolled, game.do(2, Roll(what="spot+2"))).target == 15
    assert [event.seats for event in every(Reminded, game.wait(DAY - 1)) if "Spot" in event.stake] == [(3,)]
    assert the(CallClosed, game.wait(1)).names == ["Bob"]


def test_the_bot_rolls_for_the_late_if_the_gm_chose_that(game):
    game.do(1, CallFor(who="all", what="Spot", automatic=True))
    game.do(2, Roll())
    assert [(event.name, event.automatic) for event in every(Rolled, game.wait(DAY))] == [("Bob", True), ("Cy", True)]


def test_a_hidden_target_and_a_secret_result_reach_only_the_gm(game):
    public = game.do(1, CallFor(who="Ann", what="Spot", target=4242, hidden_target=True))
    assert "4242" not in repr((public, game.view(2), ANY.advise(game.view(2))))
    events = game.do(2, Roll())
    assert the(Rolled, events).verdicts == [] and the(Judged, events).to == GM
    game.do(1, CallFor(who="Ann", what="Spot", secret=True))
    assert the(Rolled, game.do(2, Roll(what="Spot"))).to == GM and game.thrown[-1].secret


def test_a_call_that_someone_cannot_roll_names_them(game):
    assert "“climb”" in game.refusal(1, CallFor(who="all", what="1d20+Climb"), "illegal")


def test_in_rounds_everyone_posts_once_and_then_the_gm_answers(game):
    game.do(3, Say(text="I wait."))
    game.do(4, GoAway(until=game.now + 5 * DAY))
    assert the(TurnBegan, game.do(2, Roll(what="Spot", text="I look."))).seat == 1
    game.do(1, Say(text="A door opens."))
    assert the(RoundBegan, game.wait(600)).seats == [2, 3]
    assert the(Passed, game.wait(DAY)).names == ["Ann", "Bob"]


def test_a_rolled_order_holds_npcs_and_skips_the_absent(game):
    game.load("initiative of seat 2", [1])
    game.load("initiative of seat 3", [20])
    game.load("initiative of seat 4", [8])
    game.do(4, GoAway(until=game.now + 5 * DAY))
    events = game.do(1, SetTurns(turns="rolled", order="Old Ogre 18, Rats 1d1 + 1", initiative="1d20+Wits"))
    assert the(TurnsSet, events).order == [("Bob", 24), ("Old Ogre", 18), ("Cy", 12), ("Ann", 5), ("Rats", 2)]
    assert not every(TurnBegan, game.do(2, Say(text="Out of turn.")))
    assert the(TurnBegan, game.do(3, Pass())).name == "Old Ogre"
    assert the(TurnBegan, game.do(1, Say(text="It roars.", npc="Old Ogre")) + game.wait(600)).name == "Ann"
    assert the(TurnBegan, game.do(2, Leave())).name == "Rats"


def test_in_free_posting_nobody_is_awaited_and_days_pass_in_silence(game):
    game.do(1, SetTurns(turns="free"))
    before = game.state.round
    assert awaited(game.state) == [] and game.wait(3 * DAY) == [] and game.state.round == before + 3


def test_a_clock_fills_and_a_hidden_one_stays_hidden(game):
    game.do(1, SetClock(name="The alarm", value="4"))
    assert the(ClockSet, game.do(1, SetClock(name="alarm", value="+9"))).filled == 4
    game.do(1, SetClock(name="Betrayal", value="1/6", hidden=True))
    assert the(ClockSet, game.do(1, SetClock(name="betr", value="+1"))).to == GM
    assert list(game.view(2).clocks) == ["The alarm"] and "Betrayal" not in repr(game.view(2))
    assert "GM" in game.refusal(2, SetClock(name="betr", value="+1"), "forbidden")


@pytest.mark.parametrize("turns", ["rounds", "free"])
def test_one_silent_day_is_one_miss_however_much_was_asked(game, turns):
    game.do(1, SetTurns(turns=turns))
    for what in ("Spot", "Hunt d6"):
        game.do(1, CallFor(who="all", what=what))
    game.wait(DAY)
    assert game.state.table.missed == {2: 1, 3: 1, 4: 1}


def test_rolling_for_an_order_uses_up_no_round_in_which_nobody_has_posted(game):
    game.do(1, SetTurns(turns="rolled"))
    assert game.state.round == 1
    game.do(awaited(game.state)[0], Pass())
    game.do(1, SetTurns(turns="fixed"))
    assert game.state.round == 2


def posted(game, words):
    return ANY.read_move(game.state, 2, words, "")


@pytest.mark.parametrize(
    "words",
    ["roll Spot", "/r Spot", "Spot check", "Roll spot check", "Try: 1d20+Wits", "I roll spot.", "“Spot”", "Spot (sly)"],
)
def test_a_roll_is_read_as_people_write_it(game, words):
    game.load("roll 1", [9])
    assert the(Rolled, game.do(2, posted(game, words))).totals == [13]


@pytest.mark.parametrize(("words", "blood"), [("Blood -2", "7/9"), ("blood-2", "7/9"), ("Blood: 4", "4/9")])
def test_a_track_is_changed_from_a_post(game, words, blood):
    assert not every(Rolled, game.do(2, posted(game, words)))
    assert game.view().sheets[2]["Blood"] == blood


def test_two_rolls_in_one_bracket_are_both_made_and_a_gift_may_name_its_taker_first(game):
    game.do(2, SetEntries(entries="Bite: 1d6"))
    assert len(the(Rolled, game.do(2, posted(game, "Spot and bite"))).totals) == 2
    assert "2d20kh1" in the(Rolled, game.do(2, posted(game, "Spot, adv"))).working
    game.do(2, posted(game, "give Bob 1 hunt."))
    assert game.view().sheets[3]["Hunt"] == "3"


def test_a_roll_with_no_dice_in_it_is_refused(game):
    for command in (posted(game, "Wits"), posted(game, "Wits +2"), Tag(what="Wits")):
        assert "no dice" in game.refusal(2, command, "ambiguous")
    assert "no dice" in game.refusal(1, CallFor(who="all", what="Wits"), "ambiguous")


def test_every_example_of_the_notation_rolls_at_this_table_too(game):
    examples = re.findall("`(.+?)`", TOPICS["Dice"])
    assert len(examples) > 20
    for example in examples:
        assert the(Rolled, game.do(2, posted(game, example))).totals, example


@pytest.mark.parametrize(("what", "target"), [("22d6", 23), ("1d6! under 900", None)])
def test_next_never_promises_a_roll_that_can_fail(game, what, target):
    game.do(1, CallFor(who="Ann", what=what, target=target))
    assert "Your chance is 99%" in ANY.advise(game.view(2)).why


@pytest.mark.parametrize(
    ("seat", "words", "blood"),
    [
        (2, "Blood -1d6", "6/9"),
        (2, "bl - d6 + 1 fire", "5/9"),
        (2, "Blood -Bite", "6/9"),
        (2, "Blood -2 from the fall", "7/9"),
        (2, "-3 Blood", "6/9"),
        (2, "I lose 2 blood.", "7/9"),
        (2, "my blood = 3", "3/9"),
        (2, "Blood 4/9", "4/9"),
        (1, "Ann -2 Blood", "7/9"),
        (1, "Ann Blood -4", "5/9"),
        (1, "ann's blood -1d6", "6/9"),
    ],
)
def test_dice_a_reason_or_a_name_still_change_the_track(game, seat, words, blood):
    game.load("roll 1", [3])
    game.do(2, SetEntries(entries="Bite: 1d6"))
    game.do(1, SetEntries(character="Ann", entries="Blood: 1/2", hidden=True))
    events = game.do(seat, ANY.read_move(game.state, seat, words, "Ow."))
    assert game.view().sheets[2]["Blood"] == blood and the(Said, events).text == "Ow."
    assert ("fall" in the(EntriesSet, events).reason) == ("fall" in words)


@pytest.mark.parametrize(
    ("seat", "words", "code", "advice"),
    [
        (2, "Hunt -1", "ambiguous", "[[Ann Hunt -1]]"),
        (2, "Hunt -1d6", "ambiguous", "[[1d20+Hunt]]"),
        (2, "Hunt", "ambiguous", "1d20+Hunt"),
        (2, "take a breath", "not_found", "[[Blood -2]]"),
        (2, "Bob Blood: 2", "forbidden", "Bob"),
        (1, "Blood -2", "not_found", "[[Ann Blood -2]]"),
        (1, "Ann Blod -2", "not_found", "“Blod”"),
    ],
)
def test_a_refused_bracket_is_told_what_would_work(game, seat, words, code, advice):
    with refused_as(code, naming=advice):
        game.do(seat, ANY.read_move(game.state, seat, words, ""))


@pytest.mark.parametrize("words", ["Spot vs AC 13", "Hunt + 11d1 against DC 13", "Blood + 4d1 vs 13"])
def test_a_roll_may_name_its_target_and_begin_with_an_entry(game, words):
    game.load("roll 1", [9] if "Spot" in words else [1] * 11)
    assert the(Rolled, game.do(2, posted(game, words))).verdicts == ["success"]


@pytest.mark.parametrize(
    ("called", "made", "answered"),
    [
        *(("1d20+Wits", made, True) for made in ("1d20+4", "Wits + d20", "Spot", "d20+2+2", "d20+4+1d4", "4+d20 adv")),
        *(("1d20+Wits", made, False) for made in ("1d20", "1d20+5", "1d20+Hunt+Hunt", "1d12+Wits", "1d20-Wits")),
        ("1d20+4", "Spot", True),
        ("1d20+Blood", "Blood + d20", True),
        ("Spot dis", "Spot", False),
        ("Spot vs 17", "Spot", True),
        ("Spot vs 17", "Spot vs 5", False),
    ],
)
def test_a_call_is_answered_in_other_words_or_else_is_said_to_stand(game, called, made, answered):
    game.do(1, CallFor(who="Ann", what=called, target=None if "vs" in called else 17))
    rolled = the(Rolled, game.do(2, posted(game, made)))
    assert (rolled.target, rolled.owed, len(game.state.calls)) == ((17, "", 0) if answered else (None, called, 1))


@pytest.mark.parametrize(
    "order", ["Cy > Ogre -> Ann → Bob", "Cy then Ogre, Ann and then Bob", "1. Cy 2. Ogre 3) Ann 4. Bob"]
)
def test_an_order_is_read_as_people_write_it(game, order):
    told = the(TurnsSet, game.do(1, SetTurns(turns="fixed", order=order), confirmed=False))
    assert ([name for name, _ in told.order], told.npcs) == (["Cy", "Ogre", "Ann", "Bob"], ["Ogre"])


def test_a_doubtful_order_is_asked_about_and_initiative_needs_dice(game):
    with pytest.raises(Unconfirmed, match=r"called Bobb.*left out Bob"):
        game.do(1, SetTurns(turns="fixed", order="Ann, Bobb, Cy"), confirmed=False)
    assert "1d20+Wits" in game.refusal(1, SetTurns(turns="rolled", initiative="Wits"), "illegal")
    assert ("Ogre", 5) in the(TurnsSet, game.do(1, SetTurns(turns="rolled", order="Ogre +2", initiative="3d1"))).order
