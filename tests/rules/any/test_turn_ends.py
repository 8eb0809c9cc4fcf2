"""A post never takes a turn by accident."""

import pytest

from dreadpost_rules.any.events import Passed, RoundBegan, TurnBegan
from dreadpost_rules.any.npcs import MakeNpcs
from dreadpost_rules.any.order import SetTurns
from dreadpost_rules.any.sheets import SetEntries
from dreadpost_rules.any.turns import Pass, awaited
from dreadpost_rules.model import DAY, HOUR, MINUTE
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.table.pace import LIVE, Pace
from dreadpost_rules.table.seats import TakeOver
from dreadpost_rules.table.talk import Asked, HearPost
from dreadpost_rules.table.undo import Undo, last_step
from tests.rules.tabletop import every, the


def post(game, seat, text, *moves):
    return game.do(seat, HearPost(message=1, text=text, moves=list(moves), asked=Asked.BY_COMMAND))


@pytest.mark.parametrize(("pace", "quiet"), [(Pace(), 10 * MINUTE), (LIVE, MINUTE), (Pace(seconds=None), 10 * MINUTE)])
def test_a_turn_ends_after_a_silence_that_suits_the_pace_and_each_post_starts_that_again(game, pace, quiet):
    game.state.table.pace = pace
    game.do(1, SetTurns(turns="fixed"))
    for text in ("I draw my sword", "and"):
        assert not every(TurnBegan, post(game, 2, text) + game.wait(quiet - 1))
    events = game.wait(1)
    assert the(TurnBegan, events).name == "Bob" and not every(Passed, events) and not game.state.table.missed


@pytest.mark.parametrize("words", ["end", "End turn.", "end of my turn", "done", "pass"])
def test_its_taker_ends_a_turn_at_once_and_nobody_else_can(game, words):
    game.do(1, SetTurns(turns="fixed"))
    assert "not your turn" in game.refusal(3, HearPost(message=1, moves=[words], asked=Asked.BY_COMMAND), "untimely")
    assert the(TurnBegan, post(game, 2, "I wait.", words)).name == "Bob"


@pytest.mark.parametrize(
    ("text", "takes"),
    [
        ("brb dinner", False),
        ("Nice roll, Ann! Yes, you can reach the door from there.", False),
        ("Good. Did anybody wound the ogre?", False),
        ("will post for the ogre tonight", False),
        ("The ogre's club comes down. Who is under it?", True),
    ],
)
def test_only_a_post_about_an_npc_spends_its_turn(game, text, takes):
    game.do(1, SetTurns(turns="fixed", order="Old Ogre"))
    assert bool(every(TurnBegan, post(game, 1, text) + game.wait(HOUR))) == takes


def test_the_next_round_waits_for_the_gm_to_finish(game):
    for seat in (2, 3, 4):
        post(game, seat, "I wait.", *["end"] * (seat == 3))
    for remark in ("brb dinner", "nice one"):
        assert not every(RoundBegan, post(game, 1, remark) + game.wait(HOUR))
    for text in ("The door opens.", "slowly"):
        assert not every(RoundBegan, post(game, 1, text) + game.wait(9 * MINUTE))
    assert the(RoundBegan, game.wait(MINUTE)).round == 2


def test_a_post_just_before_the_deadline_keeps_its_whole_silence(game):
    game.do(1, SetTurns(turns="fixed"))
    game.wait(DAY - 1)
    assert not every(TurnBegan, post(game, 2, "I run.") + game.wait(9 * MINUTE))
    assert not every(Passed, game.wait(MINUTE)) and awaited(game.state) == [3]


def test_an_undo_does_not_lengthen_the_silence(game):
    game.do(1, SetTurns(turns="fixed"))
    post(game, 2, "I run.")
    game.do(1, SetEntries(character="Bob", entries="Blood -1"))
    game.do(1, Undo(move=last_step(game.state.table).move))
    assert the(TurnBegan, game.wait(10 * MINUTE)).name == "Bob"


def test_the_post_that_follows_a_rounds_last_takes_no_turn_in_the_next(game):
    game.state.table.last_word = False
    for seat in (2, 3, 4, 4):
        post(game, seat, "I wait.")
    assert (game.state.round, awaited(game.state)) == (2, [2, 3, 4])
    game.wait(MINUTE)
    post(game, 4, "I go on.")
    assert awaited(game.state) == [2, 3]


def test_a_round_that_awaits_the_gm_goes_on_once_the_table_has_none(game):
    for seat in (2, 3, 4):
        game.do(seat, Pass())
    assert game.view(1).gm_answers
    assert the(RoundBegan, game.do(1, TakeOver(guest=2))).round == 2


@pytest.mark.parametrize("text", ["", "It roars."])
def test_a_host_with_no_character_can_end_the_turn_of_an_npc(game, text):
    game.do(1, TakeOver(guest=2))
    game.do(2, Leave())
    game.do(2, MakeNpcs(name="Ogre"))
    game.do(2, SetTurns(turns="fixed", order="Ogre, Bob, Cy"))
    assert the(TurnBegan, game.do(2, Pass(text=text))).name == "Bob"
