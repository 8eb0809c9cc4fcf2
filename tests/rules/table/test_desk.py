"""The desk that every game with a GM has, tried in the game that has the fewest rules of its own."""

import pytest

from dreadpost.store.states import write_state
from dreadpost_rules.any.events import Rolled, RoundBegan, TurnBegan
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.sheets import Join, SetEntries
from dreadpost_rules.any.turns import Pass
from dreadpost_rules.audience import GM, only
from dreadpost_rules.model import DAY
from dreadpost_rules.roster import Open
from dreadpost_rules.table.attendance import GoAway
from dreadpost_rules.table.desk import ActedFor, ActFor, Dawn, GmCalled, Note
from dreadpost_rules.table.events import Said
from dreadpost_rules.table.lobby import Configure, Leave, Start
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.prepared import MOST_SCENES, Narrated, Prepare
from dreadpost_rules.table.statuses import SetStatus
from dreadpost_rules.table.talk import Whisper
from dreadpost_rules.table.undo import Undo, last_step
from dreadpost_rules.table.whispers import ReadWhisper, WhisperToGm, threads
from dreadpost_rules.table.withdrawal import Withdraw
from tests.rules.tabletop import Tabletop, every, the

ANN, BOB = 2, 3


@pytest.fixture
def game():
    game = Tabletop(ANY)
    game.do(1, Open(title="Ours", pace=Pace(), has_gm=True))
    for seat, name in ((ANN, "Ann"), (BOB, "Bob")):
        game.do(seat, Join(name=name, entries="Spot: 1d20"))
    game.do(1, Start())
    return game


def told(events):
    return [event.text for event in every(Narrated, events)]


def undo(game):
    return game.do(1, Undo(move=last_step(game.state.table).move))


@pytest.mark.parametrize(
    "command",
    [
        Dawn(),
        Prepare(text="x"),
        Note(text="x"),
        SetStatus(character="Ann", status="x"),
        ActFor(character="Bob", what="Spot"),
        ReadWhisper(seat=ANN),
        Configure(last_word=False),
    ],
    ids=lambda command: command.kind,
)
def test_the_desk_is_the_gms(game, command):
    assert "GM" in game.refusal(ANN, command, "forbidden")


def test_the_last_word_comes_before_the_round_and_a_prepared_scene_after_its_heading(game):
    game.do(1, Prepare(text="Morning."))
    game.do(1, Prepare(text="Much later.", when="round 3"))
    events = game.do(1, Dawn(text="Night."))
    assert [getattr(event, "text", None) for event in events] == ["Night.", None, "Morning."]
    assert told(game.wait(2 * DAY)) == ["Much later."]


def test_a_scene_is_out_of_the_state_and_of_every_players_view(game):
    before = repr(game.view(ANN))
    assert [event.to for event in game.do(1, Prepare(text="Zz" * 2000))] == [GM]
    assert "Zz" not in repr(write_state(ANY, game.state)) and repr(game.view(ANN)) == before


def test_undoing_a_dawn_puts_its_scene_back_and_keeps_later_ones(game):
    game.do(1, Prepare(text="First."))
    game.do(1, Dawn())
    game.do(1, Prepare(text="Second."))
    undo(game)
    assert told(game.do(1, Dawn())) == ["First.", "Second."]
    assert told(game.do(1, Dawn())) == []


def test_a_scene_is_changed_in_its_place_or_dropped(game):
    moves = [game.do(1, Prepare(text=text)) and game.moves for text in "abc"]
    game.do(1, Prepare(text="A", replaces=moves[0]))
    game.do(1, Prepare(replaces=moves[1]))
    assert "scene" in game.refusal(1, Prepare(text="B", replaces=moves[1]), "stale")
    assert told(game.do(1, Dawn())) == ["A", "c"]


def test_scenes_are_bounded_and_those_told_are_forgotten_once_past_undo(game):
    for _ in range(MOST_SCENES):
        game.do(1, Prepare(text="x"))
    assert "25" in game.refusal(1, Prepare(text="x"), "limit")
    for _ in range(32):
        game.do(1, Dawn())
    assert game.state.table.scenes == []


def test_the_scenes_of_a_gm_who_withdraws_are_never_told(game):
    game.do(1, Prepare(text="Mine."))
    game.do(None, Withdraw(guest=1))
    assert game.state.table.scenes == [] and not told(game.wait(DAY))


def test_the_gm_is_told_in_private_what_the_next_round_brings(game):
    game.do(1, SetEntries(character="Ann", entries="Bitten: yes", rounds=1))
    game.do(ANN, Pass())
    called = the(GmCalled, game.do(BOB, Pass()))
    assert (called.to, called.forecast) == (GM, ["Time runs out for Ann's Bitten."])


def test_without_the_last_word_the_next_round_begins_at_once(game):
    game.do(1, Configure(last_word=False))
    game.do(ANN, Pass())
    events = game.do(BOB, Pass())
    assert the(RoundBegan, events).round == 2 and not every(TurnBegan, events)


def test_a_status_is_public_undone_lifted_and_gone_with_its_character(game):
    game.do(1, SetStatus(character="ann", status="Feverish"))
    game.do(1, SetStatus(character="Ann", status="none"))
    assert "status" in game.refusal(1, SetStatus(character="Ann", status=""), "not_found")
    undo(game)
    assert game.view().table.statuses == {ANN: "Feverish"}
    game.do(ANN, Leave())
    assert game.view().table.statuses == {}


def test_a_move_for_an_absent_player_is_the_gms_writing_with_that_players_dice(game):
    game.do(BOB, GoAway(until=game.now + 5 * DAY))
    own = the(Rolled, game.attempt(BOB, ANY.read_move(game.state, BOB, "Spot", "")).events)
    events = game.do(1, ActFor(character="Bob", what="Spot", text="He looks."))
    rolled = the(Rolled, events)
    assert (rolled.name, rolled.author, rolled.faces, the(ActedFor, events).text) == ("Bob", 1, own.faces, "")
    assert BOB in game.state.table.away
    undo(game)
    assert game.state.rolls == {}


def test_the_advised_move_is_made_and_is_no_sign_of_its_player(game):
    game.wait(2 * DAY)
    before = game.state.table.missed[BOB], game.state.table.seen[BOB]
    assert the(Said, game.do(1, ActFor(character="Bob", text="He nods."))).name == "Bob"
    assert (game.state.table.missed[BOB], game.state.table.seen[BOB]) == before


def test_a_whisper_waits_until_it_is_answered_or_read(game):
    assert [event.to for event in game.do(ANN, WhisperToGm(text="Psst."))] == [only(ANN), GM]
    game.do(BOB, WhisperToGm(text="Me too."))
    game.do(1, Whisper(seat=ANN, text="Yes?"))
    assert {seat: thread.unanswered for seat, thread in threads(game.events).items()} == {ANN: False, BOB: True}
    game.do(1, ReadWhisper(seat=BOB))
    assert not threads(game.events)[BOB].unanswered
    assert "GM" in game.refusal(1, WhisperToGm(text="Hm."), "illegal")
