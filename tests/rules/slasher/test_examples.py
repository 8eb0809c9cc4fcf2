"""The adviser's examples of prose."""

from collections import Counter
from itertools import cycle

import pytest

from dreadpost_rules.slasher.attacks import Attack
from dreadpost_rules.slasher.conflict_lines import EFFORTS
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.locations import Open
from dreadpost_rules.slasher.offscreen_lines import TRAITS
from dreadpost_rules.slasher.teenagers import TEENAGERS, QuickJoin
from dreadpost_rules.table.lobby import Start
from tests.rules.slasher.stage import ANN, BOB, CY, Stage
from tests.rules.tabletop import Tabletop


@pytest.mark.parametrize(("premise", "slasher_rolls"), [("school", 4), ("none", 1)])
def test_a_month_of_following_the_advice_tells_no_line_twice(premise, slasher_rolls):
    game, seats = Tabletop(SLASHER, b"seed"), range(1, 7)
    game.load("slasher", slasher_rolls)
    game.load("seat", 3)
    game.do(ANN, Open(length="month", premise=premise))
    for seat in seats:
        game.do(seat, QuickJoin())
    game.do(ANN, Start())
    for seat, _ in zip(cycle(seats), range(600)):
        if game.state.table.phase == "playing" and (advice := SLASHER.advise(game.view(seat))):
            game.do(seat, advice.filled())
    told = Counter(event.text for event in game.events if getattr(event, "text", ""))
    assert game.state.table.phase == "over" and len(told) > 100
    assert [line for line, times in told.items() if times > 1] == []


def test_every_trait_that_a_ready_made_teenager_discovers_has_a_line_that_shows_it():
    assert TRAITS.keys() == {trait for teenager in TEENAGERS for trait in teenager.later}


def test_the_examples_for_a_quarrel_are_not_about_the_slasher():
    game = Stage().frame()
    game.state.cards[0].dice = []
    game.do(BOB, Attack(against="Cy"))
    blanks = game.rules.advise(game.view(CY)).blanks
    assert blanks[0].example in [line.format(shame="what we did") for line in EFFORTS["Social"]]
