import pytest

from dreadpost.plugin.interface import PLUGINS, Setup
from dreadpost_rules.table.desk import Dawn
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.statuses import SetStatus, StatusSet
from dreadpost_rules.table.undo import Undo, last_step
from tests.rules.tabletop import Tabletop, every


@pytest.fixture(params=["any", "zombie"])
def game(request):
    plugin = PLUGINS[request.param]
    game = Tabletop(plugin.rules)
    game.do(1, plugin.opening(Setup()))
    for seat, name in enumerate(("Ann", "Bob"), 2):
        game.do(seat, plugin.rules.ready_made(name))
    game.do(1, Start())
    game.do(1, SetStatus(character="Ann", status="Prone"))
    return game


@pytest.mark.parametrize(
    ("typed", "rounds", "held"),
    [
        ("+Poisoned", None, "Prone, Poisoned"),
        ("+prone", None, "prone"),
        ("−pro, + Wet", None, "Wet"),
        ("+Wet -Prone", None, "Wet"),
        ("Blessed", 3, "Prone, Blessed (3 rounds)"),
        ("Blessed, 3 rounds", None, "Prone, Blessed (3 rounds)"),
        ("+Blessed for 1 round, +Wet", None, "Prone, Blessed (1 round), Wet"),
        ("-2 to hit", None, "-2 to hit"),
        ("Feverish, half-blind", None, "Feverish, half-blind"),
    ],
)
def test_statuses_add_up(game, typed, rounds, held):
    game.do(1, SetStatus(character="Ann", status=typed, rounds=rounds))
    assert game.view().table.statuses == {2: held}


def test_a_timer_runs_out_in_the_open_and_an_undo_brings_it_back(game):
    game.do(1, SetStatus(character="Ann", status="+Blessed, 1 round, +Wet", rounds=2))
    (ended,) = every(StatusSet, game.do(1, Dawn()))
    assert (ended.status, ended.lifted, ended.to.secret) == ("Blessed", True, False)
    assert game.view().table.statuses == {2: "Prone, Wet (1 round)"}
    game.do(1, Undo(move=last_step(game.state.table).move))
    assert game.view().table.statuses == {2: "Prone, Blessed (1 round), Wet (2 rounds)"}


@pytest.mark.parametrize(
    ("typed", "code", "naming"),
    [
        ("-Wet", "not_found", "Prone"),
        ("+Wet, 0 rounds", "malformed", "100"),
        (" ".join(f"+{x}" for x in "abcdefgh"), "limit", "8"),
    ],
)
def test_a_bad_status_is_refused_by_name(game, typed, code, naming):
    assert naming in game.refusal(1, SetStatus(character="Ann", status=typed), code)
