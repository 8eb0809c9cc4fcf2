import pytest

from dreadpost_rules.game import Context
from dreadpost_rules.model import DAY, Unconfirmed
from dreadpost_rules.slasher.amend import Amend
from dreadpost_rules.slasher.blows import Give
from dreadpost_rules.slasher.events import SceneEnded, SceneFramed, TimeSkipped
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.locations import MoveDice, MovePawn, Redeal
from dreadpost_rules.slasher.objects import DropObject, FixObject, GiveObject, NameObject, TakeObject, VetoObject
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.prompts import HOOKS
from dreadpost_rules.slasher.scenes import EndScene, PassTurn, SkipTime
from dreadpost_rules.slasher.tags import Tag
from dreadpost_rules.table.undo import Undo, last_step
from tests.refusals import refused_as
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, thrown
from tests.rules.tabletop import every, the


def gym():
    game = Stage().frame()
    game.state.cards[0].dice = [4, 6, 6, 8]
    return game


@pytest.mark.parametrize("locations", [2, 5, 7, 12])
def test_rule_9_thirty_dice_are_dealt_evenly(locations):
    cards = Stage(locations=locations).state.cards
    assert len(cards) == locations
    assert spell(die for card in cards for die in card.dice) == "10d4+14d6+6d8"
    assert {len(card.dice) for card in cards} <= {30 // locations, 30 // locations + 1}


def test_rule_9_the_group_sets_the_cards_before_the_start():
    game = Stage(start=False)
    game.agree(Redeal(locations=2))
    game.agree(MoveDice(dice="2d6", source=1, target=2))
    assert [len(card.dice) for card in game.state.cards] == [13, 17]
    assert "holds" in game.refusal(ANN, MoveDice(dice="1d10", source=1, target=2), "not_found")
    assert "under way" in Stage().refusal(ANN, Redeal(locations=3), "untimely")
    with refused_as("limit", naming="2 to 12"):
        Stage(locations=13)


def test_rule_10_turns_go_in_joining_order_and_the_dead_keep_theirs():
    game = Stage().frame()
    game.kill(BOB)
    game.cut()
    framers = []
    for _ in range(5):
        framers += game.awaited
        game.do(game.state.framer, PassTurn())
    assert framers == [BOB, CY, DI, ANN, BOB]


def test_rule_10_a_frame_is_checked():
    game = Stage(locations=2)
    assert "Ann" in game.refusal(BOB, Frame(location="Gym", cast="Cy"), "untimely")
    assert "own character" in game.refusal(ANN, Frame(location="Gym", cast="Bob, ann"), "illegal")
    assert "at least one" in game.refusal(ANN, Frame(location="Gym", cast="slasher"), "illegal")
    game.frame("Bob", "The boat house").cut()
    game.frame("Cy", "House").cut()
    assert "blank card" in game.refusal(CY, Frame(location="Lake", cast="Di"), "limit")
    assert game.frame("Di", " BOAT ").state.scene.card == 0


def test_rule_10_the_bot_frames_when_everyone_must_be_in_the_scene():
    game = Stage(3)
    game.unmask("Ann, Bob")
    scene = the(SceneFramed, game.wait(DAY))
    assert (scene.framer, [role.name for role in scene.cast]) == ("", ["Cy", "Ann", "Bob"])
    assert "Cy" in scene.hook


def test_rule_11_casting_moves_a_pawn_and_players_move_theirs_between_scenes():
    game = Stage().frame()
    assert [pc.pawn for pc in game.state.pcs] == [None, 0, 0, None] and game.mask.pawn is None
    assert "between scenes" in game.refusal(BOB, MovePawn(location="Lake"), "untimely")
    assert "between scenes" in game.refusal(DI, MovePawn(location="Gym"), "untimely")
    assert the(TimeSkipped, game.agree(SkipTime(until="dawn"))).until == "dawn"
    game.do(BOB, MovePawn(location="Lake"))
    assert game.pc(BOB).pawn == 1


def test_rule_12_a_scene_ends_when_its_framer_and_cast_have_marked_a_last_line():
    game = Stage().frame()
    game.do(BOB, EndScene(text="Let's go."))
    assert "already" in game.refusal(BOB, EndScene(), "duplicate")
    game.do(CY, EndScene())
    assert game.awaited == (ANN,)
    assert the(SceneEnded, game.do(ANN, EndScene())).why == "agreed"
    assert game.awaited == (BOB,)


def test_rule_12_a_conflict_takes_back_the_last_lines_of_those_in_it():
    game = Stage().frame()
    game.do(CY, EndScene())
    game.do(ANN, EndScene())
    game.quarrel()
    assert "conflict" in game.refusal(CY, EndScene(), "untimely")
    game.do(CY, Give())
    assert game.awaited == (BOB, CY)


def test_rule_12_a_post_by_the_cast_keeps_the_scene_open():
    game = Stage().frame()
    game.wait(2 * DAY - 60)
    for seat in (DI, BOB):
        due = game.view().table.waits[0].due
        game.rules.heard(game.state, Context(game.rules, seat, game.now, None))
        assert (game.view().table.waits[0].due > due) == (seat == BOB)
    assert not every(SceneEnded, game.wait(DAY // 4)) and every(SceneEnded, game.wait(DAY // 4))


def test_a_vote_to_skip_time_in_one_scene_cannot_end_the_next():
    game = Stage().frame()
    game.do(BOB, SkipTime())
    game.cut()
    assert game.state.scene is None and not game.state.table.motions


def test_rule_13_anyone_present_labels_dice_of_one_size():
    game = gym()
    assert "not in this scene" in game.refusal(DI, NameObject(name="Chainsaw 2d6"), "illegal")
    assert "one size" in game.refusal(BOB, NameObject(name="Chainsaw", dice="1d6+1d8"), "malformed")
    assert "1d4+2d6+1d8" in game.refusal(BOB, NameObject(name="Chainsaw 3d6"), "malformed")
    game.do(BOB, NameObject(name="Chainsaw 2d6"))
    assert game.state.cards[0].dice == [4, 8]


def test_rule_13_the_framer_vetoes_an_object_until_it_is_rolled():
    game = gym()
    game.do(BOB, NameObject(name="Sword 2d6", take=True))
    assert "framer" in game.refusal(CY, VetoObject(name="Sword"), "forbidden")
    game.do(ANN, VetoObject(name="Sword"))
    assert sorted(game.state.cards[0].dice) == [4, 6, 6, 8] and not game.pc(BOB).objects
    game.do(BOB, NameObject(name="Mop 1d8", take=True))
    game.quarrel()
    game.roll(BOB, "Mop")
    game.roll(CY)
    assert "Mop" in game.refusal(ANN, VetoObject(name="Mop"), "untimely")


def test_rule_14_objects_are_taken_handed_over_and_dropped_elsewhere():
    game = gym()
    game.do(BOB, NameObject(name="Bat 1d8"))
    game.do(BOB, TakeObject(name="bat"))
    assert "same place" in game.refusal(BOB, GiveObject(name="Bat", to="Di"), "illegal")
    game.do(BOB, GiveObject(name="Bat", to="Cy"))
    game.cut()
    game.frame("Cy", "Lake").do(CY, DropObject(name="Bat"))
    assert [[thing.name for thing in card.objects] for card in game.state.cards[:2]] == [[], ["Bat"]]
    assert "Gym" in game.refusal(BOB, TakeObject(name="Bat"), "not_found")


def test_rule_14_a_fixed_object_works_only_where_it_is_and_does_not_wear_out():
    game = gym()
    game.do(BOB, NameObject(name="Bleachers 2d6", take=True))
    game.do(ANN, FixObject(name="Bleachers"))
    assert "Bleachers" in game.refusal(BOB, TakeObject(name="Bleachers"), "illegal")
    for _ in range(2):
        game.load("seat2", 5)
        game.load("seat3", 1)
        game.quarrel()
        assert thrown(game.roll(BOB, "Bleachers") + game.roll(CY), "Bob")["Bleachers"] == "2d6"
        game.do(CY, Give())
    game.cut()
    game.frame("Cy", "Lake").attack("Cy")
    assert "Bleachers" in game.refusal(CY, Tag(what="Bleachers"), "not_found")


def test_every_idea_for_a_frame_is_legal_and_fits_the_conditions():
    game = Stage()
    game.pc(BOB).active = ["Alone"]
    ideas = game.view(ANN).you.ideas
    assert len(set(ideas)) == 6 and not game.view(BOB).you.ideas
    for idea in ideas:
        if "Bob" in idea.cast:
            assert idea.hook in [hook.format(name="Bob") for hook in HOOKS["Alone"]]
        assert every(SceneFramed, game.do(ANN, Frame(location=idea.location, cast=", ".join(idea.cast))))
        game.agree(Undo(move=last_step(game.state.table).move))


@pytest.mark.parametrize(
    ("what", "value", "check"),
    [
        ("bob fighting", "5", lambda game: game.pc(BOB).stats["Fighting"] == [6] * 5),
        ("Bob: name", "Rob", lambda game: game.pc(BOB).name == "Rob"),
        ("Bob: Athlete", "Runner 1d8*", lambda game: game.pc(BOB).sources[0].spotlight),
        ("Bob: Liar", "none", lambda game: "Liar" not in [source.name for source in game.pc(BOB).sources]),
        ("Bob: new trait", "Tall 1d6", lambda game: game.pc(BOB).sources[-1].name == "Tall"),
        ("Bob: active", "Dead", lambda game: game.state.deaths == [game.pc(BOB).id] and not game.pc(BOB).objects),
        ("Bob: possible", "Foolish, Alone, Lame Duck", lambda game: "Lame Duck" in game.pc(BOB).inactive),
        ("Bob: unnamed trait", "2d8", lambda game: game.pc(BOB).unnamed["trait"] == [8, 8]),
        ("Di: location", "Lake", lambda game: game.pc(DI).pawn == 1),
        ("Gym: card dice", "3d4", lambda game: game.state.cards[0].dice == [4, 4, 4]),
        ("Card 2: place name", "Lake", lambda game: game.state.cards[1].name == "Lake"),
        ("Bat: object", "Club 2d8", lambda game: game.pc(BOB).objects[0].dice == [8, 8]),
        ("Bat: whereabouts", "Cy", lambda game: game.pc(CY).objects and not game.pc(BOB).objects),
    ],
)
def test_the_table_amends_any_value(what, value, check):
    game, amend = gym(), Amend(what=what, value=value, reason="A slip")
    game.do(BOB, NameObject(name="Bat 1d8", take=True))
    with pytest.raises(Unconfirmed, match="A slip"):
        game.do(ANN, amend, confirmed=False)
    game.do(ANN, amend)
    assert not check(game), "not even the host amends alone"
    game.agree(amend)
    assert check(game)


def test_an_undo_in_the_lobby_never_takes_back_a_change_to_the_cards_unannounced():
    game = Stage(start=False)
    game.agree(Redeal(locations=2))
    dealt = game.view().places
    game.agree(MoveDice(dice="2d6", source=1, target=2))
    game.do(ANN, Undo(move=last_step(game.state.table).move))
    assert (game.view().places, len(game.state.pcs), last_step(game.state.table)) == (dealt, 4, None)
