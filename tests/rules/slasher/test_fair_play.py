"""Ways in which a conflict, a scene or the vote could be won by not playing."""

import pytest

from dreadpost_rules.model import DAY
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.characters import NameDice
from dreadpost_rules.slasher.conflicts import CallOff, JoinConflict, StartConflict
from dreadpost_rules.slasher.events import ConflictEnded, Died, Exchanged, Marked, Narrated, Unmasked
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.npcs import AddNpc
from dreadpost_rules.slasher.objects import NameObject
from dreadpost_rules.slasher.orders import GiveOrders
from dreadpost_rules.slasher.reveal import Identify
from dreadpost_rules.slasher.scenes import EndScene, SkipTime
from dreadpost_rules.slasher.tags import Tag
from dreadpost_rules.table.attendance import GoAway
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, join
from tests.rules.tabletop import every, the


def test_whoever_gives_before_the_dice_neither_rolls_nor_wins():
    game = Stage().frame("Bob, Cy, Di")
    game.load("seat2", 1)
    game.load("seat4", 4)
    game.quarrel(against="Cy, Di")
    game.do(CY, Give())
    assert "Cy" in game.refusal(CY, JoinConflict(ally="Di"), "illegal")
    assert {each.name for each in the(Exchanged, game.roll(BOB) + game.roll(DI)).thrown} == {"Bob", "Di"}
    assert the(ConflictEnded, game.do(BOB, Give())).winners == ("Di",)


def test_whoever_gives_later_takes_their_dice_with_them_and_pays_for_it():
    game = Stage().frame()
    game.load("slasher", 6)
    game.load("seat2", 5)
    game.load("seat3", 2)
    game.attack("Bob, Cy")
    game.slasher_rolls()
    game.roll(BOB)
    game.roll(CY)
    assert the(Marked, game.do(BOB, Give())).name == "Bob"
    game.do(CY, TakeTheBlow(condition="Pursued"))
    assert game.view().conflict.hands[1] == (2, 2, 2) and BOB not in game.awaited


def test_an_allys_ordered_blow_comes_before_an_order_to_give():
    game = Stage().frame()
    game.load("slasher", 6)
    game.load("seat", 2)
    game.do(BOB, GiveOrders(answer="give"))
    game.do(CY, GiveOrders(conditions="Pursued"))
    game.attack("Bob, Cy")
    game.slasher_rolls()
    assert not every(Marked, game.roll(BOB) + game.roll(CY))


def test_a_first_timeout_costs_a_condition_and_the_second_a_life():
    game = Stage()
    game.load("slasher", 6)
    game.load("seat3", 1)
    game.pc(CY).active = ["Pursued", "Unprepared"]
    for active in (["Alone"], ["Alone", "Dead"]):
        game.frame("Cy").attack("Cy", lethal=True)
        game.slasher_rolls()
        game.wait(DAY)
        assert game.pc(CY).active[2:] == active and game.state.scene is None


def test_the_masked_slasher_attacks_a_pc_once_a_scene_and_always_leaves_a_clue():
    game = Stage().frame()
    game.attack()
    game.do(ANN, CallOff())
    game.attack()
    game.do(BOB, Give())
    assert game.view().labelled == 1
    assert "once a scene" in game.refusal(ANN, StartConflict(arena="Fighting", against="Cy, Bob", stakes="x"), "limit")
    game.do(ANN, AddNpc(name="Dog"))
    game.attack(acting_as="Dog")
    assert "once a scene" in game.refusal(ANN, JoinConflict(ally="Dog", acting_as="slasher"), "limit")


def test_a_framer_who_runs_out_of_time_still_leaves_a_clue():
    game = Stage().frame()
    game.attack()
    game.roll(BOB)
    game.wait(DAY)
    assert game.view().labelled == 1


def test_after_the_reveal_there_is_no_shield_and_lethal_stakes_bind_both_sides():
    game = Stage()
    game.unmask("Ann")
    game.frame("Cy").do(ANN, StartConflict(arena="Fighting", against="Cy", stakes="x", lethal=True))
    assert all(each.mortal for each in game.view().conflict.participants)
    assert the(Died, game.do(ANN, Give())).name == "Ann"


def test_a_ballot_for_someone_unwilling_passes_to_its_second_choice():
    game = Stage(5)
    game.to_the_vote()
    game.do(BOB, Identify(suspects="Cy", willing=False))
    for seat in (ANN, CY, DI):
        game.do(seat, Identify(suspects="Bob", second="Di"))
    unmasked = the(Unmasked, game.do(5, Identify(suspects="Bob")))
    assert (unmasked.names, unmasked.passed_on, unmasked.void) == (("Di",), 3, 1)


@pytest.mark.parametrize("command", [EndScene(), SkipTime()])
def test_someone_outside_a_scene_cannot_end_it(command):
    assert "not in this scene" in Stage().frame().refusal(DI, command, "forbidden")


def test_a_sheet_has_at_most_two_spotlights_and_a_place_one():
    game = Stage(start=False)
    six = join("Eve", traits="A 1d6*, B 1d6*, C 1d8*", relationships="D 1d4*, E 1d4*, F 1d10*")
    assert "camera" in game.refusal(5, six, "malformed")
    game = Stage().frame()
    game.state.cards[0].dice = [6, 6]
    game.do(BOB, NameDice(entries="Crown 1d8*, Car 1d6*"))
    assert "camera" in game.refusal(BOB, NameDice(entries="Jacket 1d6*"), "limit")
    game.do(BOB, NameObject(name="Guitar 1d6*", take=True))
    assert "camera" in game.refusal(CY, NameObject(name="Drum 1d6*"), "limit")


@pytest.mark.parametrize("secret", [GiveOrders(answer="give"), Identify(suspects="Cy")])
def test_a_secret_move_brings_nobody_back(secret):
    game = Stage()
    game.do(BOB, GoAway(until=game.now + 9 * DAY))
    game.to_the_vote()
    assert all(event.to.secret for event in game.do(BOB, secret)) and BOB in game.state.table.away


def test_looking_at_the_odds_forgives_no_missed_deadline():
    game = Stage().frame()
    game.quarrel()
    game.state.table.missed[CY] = 1
    game.do(CY, Tag())
    assert game.state.table.missed == {CY: 1}


def test_an_orders_line_is_told_once_when_it_is_carried_out():
    game = Stage().frame()
    game.do(CY, GiveOrders(answer="give", text="Fine. Take them."))
    told = the(Narrated, game.beaten())
    assert (told.author, told.name, told.text) == (CY, "Cy", "Fine. Take them.")
    assert not every(Narrated, game.beaten())


def test_all_of_a_forms_mistakes_are_named_at_once():
    game = Stage()
    bad = join("Ann", stats="6 6 6", traits="Athlete 3d8", relationships="Mom 1d4", conditions="Alone")
    assert all(
        cause in game.refusal(5, bad, "malformed")
        for cause in ("already a", "18", "overspends", "Name 3", "Choose three")
    )
    refusal = game.refusal(ANN, Frame(location=" ", cast="Ann, Zed"), "malformed")
    assert all(cause in refusal for cause in ("location is empty", "your own character", "“Zed”"))
    refusal = game.frame().refusal(BOB, StartConflict(arena="Chess", against="Di", stakes=" "), "malformed")
    assert all(cause in refusal for cause in ("Chess", "not in this scene", "stakes is empty"))
