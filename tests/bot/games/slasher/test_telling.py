"""What the channel says: what each answer costs, why things fell as they did, and no more than that."""

import pytest

from dreadpost.games.slasher.case import case_board
from dreadpost.messages.telling import story, tell
from dreadpost_rules.audience import only
from dreadpost_rules.slasher import events as e
from dreadpost_rules.slasher.attacks import Commit
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.labels import Label
from dreadpost_rules.slasher.npcs import AddNpc
from dreadpost_rules.slasher.offscreen import OfferOmen, ProposeClue
from tests.bot.games.slasher.cast import open_game
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage
from tests.rules.tabletop import the


def told(events):
    return "\n".join(post.text for post in story(events))


def attacked(slasher, bob, **more):
    game = Stage().frame()
    game.load("slasher", slasher)
    game.load("seat2", bob)
    return game, game.attack(**more)


def test_a_call_says_that_giving_costs_a_condition_only_where_it_does():
    game, opened = attacked(4, 1)
    assert "a Condition for Bob" in told(opened)
    assert "Losing costs a Condition" in told(game.do(BOB, Give()))
    assert "Condition" not in told([the(e.Called, game.quarrel())])
    assert "Condition" not in told(game.do(CY, Give()))


def test_a_call_says_what_the_blow_costs():
    game, _ = attacked(4, 1)
    call = told(game.slasher_rolls() + game.roll(BOB))
    assert "Blow (gain a Condition, and struggle on), or give in (lose, and gain a Condition)" in call
    game, _ = attacked(4, 1)
    game.pc(BOB).active = ["Pursued", "Alone", "Unprepared", "Bloodied"]
    assert "take the Blow (it **kills** Bob)" in told(game.slasher_rolls() + game.roll(BOB))


def test_an_npcs_player_is_told_that_its_fourth_blow_kills():
    game = Stage().frame()
    game.load("npc", 1)
    game.load("seat2", 4)
    game.do(ANN, AddNpc(name="Sheriff"))
    game.attack(acting_as="Sheriff", arena="Social")
    events, deadly = game.roll(ANN) + game.roll(BOB, "all"), []
    for _ in range(4):
        while game.state.conflict.beaten is None:
            events = game.roll(game.awaited[0])
        deadly.append("it **kills** Sheriff" in told(events))
        events = game.do(ANN, TakeTheBlow())
    assert deadly == [False, False, False, True]


def test_a_blows_button_outlasts_the_prompt_that_joins_its_message():
    game, _ = attacked(4, 1)
    game.slasher_rolls()
    game.roll(BOB)
    events = game.do(BOB, TakeTheBlow(condition="Bloodied"))
    # Whoever has just moved is not pinged, so their prompt is no message of its own.
    (post,) = story([the(e.BlowTaken, events), the(e.Called, events).model_copy(update={"seats": ()})])
    assert [button.label for button in post.buttons] == ["Pick up dice", "Give", "My moves", "Add my line"]


def test_whoever_rolls_as_they_join_is_not_offered_the_dice():
    game, _ = attacked(4, 1)
    assert not tell(the(e.ConflictJoined, game.do(CY, Commit(what="all")))).buttons


def test_the_vote_names_scenes_so_that_they_are_not_read_as_a_count():
    game, _ = attacked(4, 1)
    game.slasher_rolls()
    game.do(BOB, Give())
    vote = told([the(e.VoteOpened, game.to_the_vote())])
    assert "**Bob**: scene 1" in vote and "**Di**: never" in vote


def test_the_masked_slasher_says_why_it_gives():
    game, _ = attacked(1, 4)
    assert "take the Blow (struggle on), or give in" in told(game.slasher_rolls() + game.roll(BOB, "all"))
    events = game.do(ANN, TakeTheBlow())
    while game.state.conflict:
        events += game.slasher_rolls()
    assert "while masked, it takes only one Blow" in told(events)


def test_nobody_is_asked_to_roll_who_has_rolled_everything():
    game = Stage().frame()
    game.load("seat2", 3)
    game.load("seat3", 2)
    game.quarrel()
    game.roll(BOB, "all")
    game.roll(CY, "all")
    call = tell(the(e.Called, game.do(CY, TakeTheBlow(condition="Bloodied")))).text
    assert game.awaited == (CY,) and "go on with the dice left" in call and ": roll" not in call


def test_the_writer_of_a_clue_is_told_when_its_last_die_is_taken():
    game = Stage().frame()
    game.do(DI, ProposeClue(clue="Hums 1d8"))
    game.attack()
    assert not [each for each in game.do(ANN, Label(entries="Tall 1d8")) if isinstance(each, e.ClueLapsed)]
    lapsed = the(e.ClueLapsed, game.do(ANN, Label(entries="Slow 1d8")))
    assert lapsed.to == only(DI) and "**Hums**" in tell(lapsed).text


def test_an_omen_carries_its_makers_name_to_the_throw():
    game = Stage().frame()
    assert "Di's omen" in told(game.do(DI, OfferOmen(text="A bell.")))
    game.attack()
    assert "Omen from Di: d8" in tell(the(e.Exchanged, game.slasher_rolls() + game.roll(BOB))).details


@pytest.mark.parametrize(("words", "lucky"), [("lucky break", True), ("A lucky break", True), ("an omen", False)])
async def test_an_omen_or_a_lucky_break_is_posted_by_its_name(server, words, lucky):
    ann, _, cy = await open_game(server)
    await ann.slash("scene frame", location="Gym", cast="Bob")
    await cy.member.send(server.channel, f"The lights come on. [[{words}]]")
    assert [omen.lucky for omen in (await server.record()).state.omens] == [lucky]


def test_the_case_board_marks_the_clues_that_are_explained():
    game = Stage().frame()
    game.unmask("Ann")
    game.frame("Cy")
    clue = game.view().unexplained[0]
    assert "explained" not in case_board(game.view()).text
    game.do(DI, ProposeClue(clue=clue))
    (line,) = [line for line in case_board(game.view()).text.splitlines() if "(explained)" in line]
    assert clue in line
