import pytest

from dreadpost_rules.any.events import Rolled
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.rolls import CallFor, Tag
from dreadpost_rules.any.sheets import SetEntries
from dreadpost_rules.model import Ambiguous
from tests.rules.tabletop import every, the


@pytest.fixture(autouse=True)
def sheet(game):
    rolls = "Insight: 1d20+Wits\nStare: Insight+1\nKnife: 1d20+4\nAxe: 1d20+5\nCut: 1d8\nDare: 2d6"
    game.do(2, SetEntries(entries=rolls))


def post(game, words):
    return game.do(2, ANY.read_move(game.state, 2, words, ""))


def wanted(game):
    return [call.what for call in game.state.calls]


@pytest.mark.parametrize("words", ["Insight", "insi", "Insight+2 adv", "2+Insight", "Stare", "I roll insight"])
@pytest.mark.parametrize("other", ["Spot", "1d20+Wits"])
def test_a_roll_answers_the_call_that_it_names(game, words, other):
    game.do(1, CallFor(who="Ann", what=other, target=10))
    game.do(1, CallFor(who="Ann", what="Insight", target=17))
    assert the(Rolled, post(game, words)).target == 17 and wanted(game) == [other]


@pytest.mark.parametrize(("called", "words"), [("Spot", "Insight"), ("Spot", "Knife"), ("1d20", "Axe")])
def test_another_roll_of_the_sheet_answers_no_call(game, called, words):
    game.do(1, CallFor(who="Ann", what=called, target=10))
    rolled = the(Rolled, post(game, words))
    assert (rolled.target, rolled.owed, wanted(game)) == (None, called, [called])


def test_figures_that_fit_two_calls_are_asked_about(game):
    for what in ("Spot", "Insight"):
        game.do(1, CallFor(who="Ann", what=what))
    with pytest.raises(Ambiguous, match="Spot or Insight"):
        post(game, "1d20+4")


@pytest.mark.parametrize("called", ["Spot", "1d20+Wits", "1d20"])
@pytest.mark.parametrize("words", ["Knife", "Axe", "1d20+4", "1d20+4 vs 13", "1d20+Wits+2; 1d8"])
def test_a_secret_call_swallows_no_other_roll(game, called, words):
    game.do(1, CallFor(who="Ann", what=called, secret=True))
    assert the(Rolled, post(game, words)).to.public and wanted(game) == [called]


@pytest.mark.parametrize(("called", "words"), [("Spot", "spot+2 adv"), ("1d20+Wits", "Wits + d20"), ("2d6", "roll")])
def test_a_secret_call_is_answered_in_its_own_words(game, called, words):
    game.do(1, CallFor(who="Ann", what=called, secret=True))
    assert the(Rolled, post(game, words)).to.secret and wanted(game) == []


def test_each_of_several_rolls_answers_its_own_call(game):
    game.do(1, CallFor(who="Ann", what="Spot", secret=True))
    game.do(1, CallFor(who="Ann", what="Insight", target=17))
    rolls = every(Rolled, post(game, "Cut and Spot and Insight"))
    assert [(each.to.secret, each.target, each.owed) for each in rolls] == [
        (False, None, ""),
        (True, None, ""),
        (False, 17, ""),
    ]


def test_roll_in_a_post_makes_what_was_called_and_the_command_what_was_tagged_since(game):
    game.do(2, Tag(what="Dare"))
    game.do(1, CallFor(who="Ann", what="Spot"))
    assert the(Rolled, game.attempt(2, ANY.roll("")).events).what == "Spot"
    game.do(2, Tag(what="Dare"))
    assert the(Rolled, game.attempt(2, ANY.roll("")).events).what == "Dare"
    assert the(Rolled, post(game, "roll")).what == "Spot"
    game.do(1, CallFor(who="Ann", what="Spot"))
    game.do(2, Tag(what="Spot adv"))
    assert the(Rolled, post(game, "roll")).what == "Spot adv" and wanted(game) == []
