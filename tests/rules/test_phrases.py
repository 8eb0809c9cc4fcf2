"""The everyday words of a posted move mean the same in every game."""

import pytest

from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.rolls import CloseCall
from dreadpost_rules.any.sheets import Give, Join
from dreadpost_rules.any.turns import Pass
from dreadpost_rules.moves import Move, Moves
from dreadpost_rules.roster import Open
from dreadpost_rules.slasher.objects import GiveObject
from dreadpost_rules.slasher.scenes import EndScene
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.zombie.posted import StandDown
from dreadpost_rules.zombie.rewards import GiveTool
from tests.refusals import refused_as
from tests.rules.slasher.stage import Stage
from tests.rules.tabletop import Tabletop
from tests.rules.zombie.party import Party

READY = [
    "ready",
    "I'm ready",
    "I’m ready now.",
    "I am done!",
    "/ready",
    "“Ready”",
    "end turn",
    "END  MY TURN",
    "ready up",
]
GIFTS = ["give Cy the Axe", "give my Axe to Cy", "I give the Axe to @Cy.", "hand Cy my Axe", "I'll hand over Axe to Cy"]


def zombie():
    return Party(physical=[9]), StandDown(ready=True), GiveTool(tool="Axe", to="Cy")


def slasher_in_a_conflict():
    game = Stage().frame()
    game.quarrel()
    return game, EndScene(), GiveObject(name="Axe", to="Cy")


def any_system():
    game = Tabletop(ANY)
    game.do(1, Open(title="Ours", pace=Pace(), has_gm=True))
    game.do(2, Join(name="Ann", entries="Axe: sharp, Spot: 1d20"))
    game.do(1, Start())
    return game, Pass(), Give(what="Axe", to="Cy")


@pytest.mark.parametrize("setting", [zombie, slasher_in_a_conflict, any_system])
def test_everyday_words_make_the_same_move_in_every_game(setting):
    game, ready, gift = setting()
    meant = dict.fromkeys(READY, ready) | dict.fromkeys(GIFTS, gift)
    assert {words: game.rules.read_move(game.state, 2, words, "") for words in meant} == meant


def test_words_that_do_not_fit_a_commands_field_are_refused():
    close = Move(Moves(), "close", CloseCall)
    with refused_as("malformed", naming="lots"):
        close.make({"number": "lots"})


def test_a_sentence_makes_the_move_although_its_word_is_on_the_sheet():
    game, ready, _ = any_system()
    game.state.characters[2].entries["Ready"] = "1d20"
    assert game.rules.read_move(game.state, 2, "I'm ready", "") == ready
    assert game.rules.read_move(game.state, 2, "Ready", "").what == "Ready"
