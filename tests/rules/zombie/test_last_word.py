"""The GM's desk in this game: the last word, scenes for threats, and handing a tool over."""

from dreadpost_rules.audience import GM as GMS
from dreadpost_rules.model import DAY
from dreadpost_rules.table.attendance import GoAway
from dreadpost_rules.table.desk import ActedFor, ActFor, Dawn, GmCalled
from dreadpost_rules.table.prepared import Narrated, Prepare, moment_named
from dreadpost_rules.table.state import Table
from dreadpost_rules.zombie.day import Ready
from dreadpost_rules.zombie.events import Dawned, DuskFell, Rolled
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.missions import OpenMission
from dreadpost_rules.zombie.rewards import GiveTool
from dreadpost_rules.zombie.state import Threat
from dreadpost_rules.zombie.vetoes import VetoNarration
from tests.rules.tabletop import every, the
from tests.rules.zombie.party import ANN, BOB, GM, Party


def ready(game):
    return [event for seat in game.seats for event in game.do(seat, Ready(ready=True))]


def test_the_gm_is_called_once_with_no_die_thrown_and_can_veto():
    game = Party(2, physical=[90])
    game.roll(ANN, "physical")
    thrown = len(game.thrown)
    called = the(GmCalled, ready(game))
    assert (called.to, called.forecast) == (GMS, ["Nobody has beaten Physical threat 1: Ann takes a wound."])
    assert len(game.thrown) == thrown and not ready(game)
    game.do(GM, VetoNarration(survivor="Ann", void=True))
    events = game.do(GM, Dawn(text="Night."), confirmed=False)
    assert [type(event) for event in events if isinstance(event, DuskFell | Narrated | Dawned)] == [
        DuskFell,
        Narrated,
        Dawned,
    ]


def test_the_deadline_ends_the_day_regardless_and_so_does_a_gm_who_is_away():
    game = Party(2)
    ready(game)
    assert the(Dawned, game.wait(DAY)).day == 2
    game.do(GM, GoAway(until=game.now + 5 * DAY))
    assert the(Dawned, ready(game)).day == 3


def test_a_game_stored_before_there_was_a_last_word_has_none():
    game = Party(2)
    game.state.table = Table.model_validate(game.state.table.model_dump(exclude={"last_word"}))
    assert the(Dawned, ready(game)).day == 2


def test_a_scene_waits_for_its_threat_and_comes_back_with_an_undo():
    game = Party(2, physical=[3, 3, 3])
    for when in ("threat 2 surfaces", "threat 1 falls", "threat 2 falls"):
        game.do(GM, Prepare(text=when, when=when))
    assert "“threat 1”" in game.refusal(GM, Prepare(text="Too late.", when="threat 1 surfaces"), "not_found")
    game.roll(ANN, "physical")
    for _ in range(2):
        assert [event.text for event in every(Narrated, game.dusk())] == ["threat 1 falls", "threat 2 surfaces"]
        game.undo()


def test_a_moment_is_known_by_everyday_words_and_threats_come_before_distant_dawns():
    game = Party(2, physical=[3, 3])
    meant = {
        "the next dawn": ("tomorrow", "Next day", "Day 2"),
        "the dawn of Day 3": ("3", "on day 3", "round 3"),
        "when Physical threat 1 falls": ("threat 1 is beaten", "When the physical threat 1 dies."),
        "when Physical threat 2 surfaces": ("when threat 2 appears",),
    }
    moments = ZOMBIE.moments(game.state)
    assert all(moments[moment_named(typed, moments)] == label for label, ways in meant.items() for typed in ways)
    assert "next round" in game.refusal(GM, Prepare(text="Too late.", when="Day 1"), "limit")
    assert list(moments.values())[3] == "when Physical threat 1 falls"


def test_a_tool_is_handed_over_by_a_post_and_taken_back_by_an_undo():
    game = Party(2)
    game.do(ANN, ZOMBIE.read_move(game.state, ANN, "give my axe to Bob", ""))
    assert (game[ANN].tools, game[BOB].tools) == (["Rope"], ["Axe", "Rope", "Axe"])
    assert "another survivor" in game.refusal(ANN, GiveTool(tool="Rope", to="Ann"), "illegal")
    game.undo()
    assert game[ANN].tools == game[BOB].tools == ["Axe", "Rope"]


def test_on_a_mission_no_tool_goes_to_a_rival_and_the_gms_move_stays_in_the_teams_room():
    game = Party(2, teams=2)
    game.do(GM, OpenMission(name="Depot", stack="material", level=5))
    assert "not on your team" in game.refusal(ANN, GiveTool(tool="Axe", to="Bob"), "illegal")
    events = game.do(GM, ActFor(character="Ann", what="Strong vs mission", text="She goes in."))
    assert the(Rolled, events).to == the(ActedFor, events).to and not any(event.to.public for event in events)


def test_a_stalker_that_nobody_faces_is_forecast_to_wound_only_its_prey():
    game = Party(2, science=[90])
    game.state.turned.append(game.state.numbered(Threat(name="Cat, turned", level=9, prey=BOB)))
    assert "Bob takes a wound" in ZOMBIE.advise(game.view(ANN)).why
    called = the(GmCalled, [event for seat in game.seats for event in game.do(seat, Ready(ready=True))])
    assert "Nobody faced Cat, turned: Bob takes a wound." in called.forecast
