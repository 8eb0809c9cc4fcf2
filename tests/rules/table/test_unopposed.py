"""Silence passes a vote against a player only if that player is silent too."""

import pytest

from dreadpost_rules.model import DAY, HOUR
from dreadpost_rules.table import events as e
from dreadpost_rules.table.attendance import GoOnWithout
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.pauses import Pause
from dreadpost_rules.zombie.amend import Amend
from dreadpost_rules.zombie.vetoes import VetoTool
from tests.rules.table.test_irreversible import AYE, Chat, passed, table
from tests.rules.tabletop import the
from tests.rules.zombie.party import ANN, BOB, CAT

AGAINST_CAT = pytest.mark.parametrize(
    "against",
    [
        lambda cat: GoOnWithout(seat=CAT),
        lambda cat: VetoTool(survivor=cat.name, tool=cat.tools[0]),
        lambda cat: Amend(subject=cat.name, field="wounded", value="yes", reason="A bite"),
    ],
    ids=["skip", "veto", "amend"],
)


def moved(against):
    game = table()
    game.do(BOB, against(game.state.survivors[CAT]))
    return game


@AGAINST_CAT
def test_one_vote_passes_nothing_against_a_player_who_posts_meanwhile(against):
    game = moved(against)
    game.do(CAT, Chat())
    assert the(e.Decided, game.wait(3 * DAY)).lapsed


@AGAINST_CAT
def test_it_passes_unopposed_if_only_others_post(against):
    game = moved(against)
    game.do(ANN, Chat())
    assert passed(game.wait(3 * DAY))


@AGAINST_CAT
def test_a_majority_carries_it_all_the_same(against):
    game = moved(against)
    game.do(CAT, Chat())
    assert passed(game.do(ANN, AYE))


def test_a_player_who_looks_in_once_a_day_is_not_skipped_between_visits():
    game = table(Pace(seconds=DAY))
    game.do(CAT, Chat())
    game.wait(HOUR)
    game.do(BOB, GoOnWithout(seat=CAT))
    assert not passed(game.wait(12 * HOUR))


def test_a_vote_that_is_against_nobody_passes_over_the_talk():
    game = table()
    game.do(BOB, Pause())
    game.do(CAT, Chat())
    assert passed(game.wait(3 * DAY))
