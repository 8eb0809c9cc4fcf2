"""What advice leaves to the player, what the bot's stakes do, and lines that are written afterwards."""

import pytest

from dreadpost_rules.slasher import events as e
from dreadpost_rules.slasher.afterwords import AddLine
from dreadpost_rules.slasher.attacks import Attack, Commit
from dreadpost_rules.slasher.blows import BlowOrGive, Give, TakeTheBlow
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.locations import Open
from dreadpost_rules.slasher.objects import NameObject
from dreadpost_rules.slasher.scenes import EndScene
from dreadpost_rules.slasher.teenagers import QuickJoin
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.talk import HearPost
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, thrown
from tests.rules.tabletop import Tabletop, every, the


def advice(game, seat):
    return SLASHER.advise(game.view(seat))


def menus(game, seat):
    """Each menu of the advice, with whether each of its values is marked."""
    return {b.field: {c.value: c.chosen for c in b.choices} for b in advice(game, seat).blanks if b.choices}


def attacked(**options):
    game = Stage(**options).frame()
    game.load("slasher", 4)
    game.load("seat", 1)
    game.do(BOB, NameObject(name="Bat 1d6", take=True))
    game.do(ANN, Attack(against="Bob", lethal=bool(options), if_beaten="give"))
    return game


def test_only_a_weapon_is_picked_for_a_fight_and_no_blow_is_ordered():
    game = attacked()
    offered = menus(game, BOB)
    assert offered["what"] == {"Bat": True, "My sister": False, "Liar": False, "Athlete": False, "Coach": False}
    assert len(offered["order"]) == 6 and not any(offered["order"].values())
    events = game.do(BOB, advice(game, BOB).filled({"what": ["Athlete"], "order": "ask"}))
    assert list(thrown(events, "Bob")) == ["Fighting", "Athlete"] and the(e.Called, events).call == "blow"
    assert not any(menus(game, BOB)["order"].values())
    assert the(e.Marked, game.do(BOB, BlowOrGive(order="give Alone"))).condition == "Alone"


def test_no_suspect_and_no_side_is_recommended():
    game = Stage().frame()
    assert menus(game, DI) == {"lucky": {"False": False, "True": False}}
    game.to_the_vote()
    assert len(menus(game, BOB)["suspects"]) == 5
    assert not any(marked for menu in menus(game, BOB).values() for marked in menu.values())


def test_an_order_never_spends_a_life_while_dice_are_left_on_the_sheet():
    game = attacked(house_rules={"lethal": "any-time"})
    game.do(BOB, Commit(what="", order="blow Bloodied, Pursued, Alone, Unprepared"))
    assert game.awaited == (BOB,) and game.pc(BOB).active == ["Bloodied", "Pursued"]


def test_a_blow_with_no_line_invites_one_that_nothing_waits_for():
    game = attacked()
    assert the(e.BlowTaken, game.do(BOB, Commit(what="Bat", order="blow Bloodied"))).untold
    blow = game.moves
    assert every(e.SceneEnded, game.cut()) and game.refusal(CY, AddLine(text="Ow."), "not_found")
    line = the(e.LineAdded, game.do(BOB, AddLine(text="My arm!")))
    assert (line.name, line.move, line.last_words) == ("Bob", blow, False)
    assert game.refusal(BOB, AddLine(text="Again."), "not_found")


def test_an_ordinary_post_ends_the_asking_for_a_line_and_one_can_still_be_added():
    game = Stage(house_rules={"lethal": "any-time"}).frame()
    game.kill(BOB)
    game.do(CY, HearPost(message=1, text="I scream."))
    assert advice(game, BOB).command == AddLine()
    game.do(BOB, HearPost(message=2, text="“Run,” Bob says."))
    assert advice(game, BOB).command != AddLine()
    assert the(e.LineAdded, game.do(BOB, AddLine(text="Tell my sister."))).last_words


def test_a_line_goes_to_the_latest_blow_of_a_player_who_has_taken_the_slashers_too():
    game = Stage().frame()
    game.load("slasher", 1)
    game.load("seat1", 1)
    game.load("seat2", 4)
    game.do(ANN, Attack(against="Bob", order="blow"))
    game.do(BOB, Commit(what="all", order="blow Bloodied"))
    game.cut()
    game.frame("Ann, Cy")
    game.load("seat3", 4)
    game.do(CY, Attack(against="Ann", arena="Social"))
    game.do(ANN, Commit(what="", order="blow Bloodied"))
    assert [the(e.LineAdded, game.do(ANN, AddLine(text="Ow."))).name for _ in range(2)] == ["Ann", "The slasher"]


def test_a_blow_or_a_death_that_had_its_line_invites_none():
    game = attacked(house_rules={"lethal": "any-time"})
    game.do(BOB, Commit(what="all"))
    assert not the(e.BlowTaken, game.do(BOB, TakeTheBlow(condition="Bloodied", text="Ow."))).untold
    assert not the(e.Died, game.do(BOB, Give(text="Tell my sister."))).seats and not game.view(BOB).you.untold


def test_last_words_can_be_written_after_the_end():
    game = Stage(3)
    game.unmask("Cy")
    while game.state.table.phase == "playing":
        if not game.state.scene:
            game.frame("Ann" if game.state.framer != ANN else "Bob")
        victim = next(pc for pc in game.state.cast if pc.innocent)
        game.do(CY, Attack(against=victim.name, lethal=True))
        died = the(e.Died, game.do(victim.seat, Give()))
    assert (died.seats, died.left) == ((victim.seat,), 0)
    last = advice(game, victim.seat)
    assert the(e.LineAdded, game.do(victim.seat, last.filled({"text": "Oh."}))).last_words
    assert advice(game, victim.seat) is None


def test_the_unmasked_slasher_gains_two_dice_for_a_death_against_someone_alone():
    game = Stage(5).frame()
    game.kill(BOB)
    game.unmask("Eve")
    game.frame("Cy").do(5, Attack(against="Cy"))
    assert thrown(game.roll(CY), "Eve")["Body count"] == "2d10"


@pytest.mark.parametrize(("players", "dice"), [(6, None), (7, "1d10"), (8, "1d10")])
def test_a_group_faces_the_body_count_only_at_a_large_table(players, dice):
    game = Stage(players).frame()
    game.kill(BOB)
    game.unmask("Eve")
    game.frame("Cy, Di").do(5, Attack(against="Cy, Di"))
    game.roll(DI)
    assert thrown(game.roll(CY), "Eve").get("Body count") == dice


def staked(seat, over, giver, **more):
    """A conflict for the bot's stakes, at the second of two places, which one side gives."""
    game = Stage(5, length="month").frame("Di", "Lake")
    game.cut()
    game.frame("Cy, Di")
    game.do(CY, NameObject(name="Bat 1d6", take=True))
    game.do(seat, Attack(against="Cy", over=over, **more))
    return game, game.do(giver, Give())


@pytest.mark.parametrize(
    ("over", "giver", "done"),
    [
        ("secret", CY, lambda game: game.view().labelled == 2 and game.state.in_scene(game.pc(DI))),
        ("secret", DI, lambda game: game.view().labelled == 2 and game.pc(DI).pawn == 0),
        ("plan", CY, lambda game: game.view().breaks == (8,)),
        ("share", CY, lambda game: [each.name for each in game.pc(DI).objects] == ["Bat"]),
        ("trust", DI, lambda game: game.view().omens == (8,)),
    ],
)
def test_a_social_conflict_wins_something_once_a_scene(over, giver, done):
    game, events = staked(DI, over, giver, arena="Social")
    assert done(game) and not every(e.Marked, events)
    assert over not in [terms.key for terms in game.view(CY).you.terms]


def test_the_slashers_stakes_do_what_they_say():
    assert the(e.ObjectHandled, staked(BOB, "disarm", CY)[1]).how == "dropped"
    assert the(e.PawnMoved, staked(BOB, "scatter", CY)[1]).location == "Lake"
    game, _ = staked(BOB, "toy", CY)
    assert game.view().omens == (8,) and game.refusal(BOB, Attack(against="Di", over="toy"), "stale")


def test_a_secret_comes_from_the_premise_and_the_ties_and_the_slasher_stays_away():
    game = Tabletop(SLASHER, b"seed")
    game.do(ANN, Open(length="month", premise="lake"))
    for seat in (ANN, BOB, CY):
        game.do(seat, QuickJoin())
    game.do(ANN, Start())
    ideas = game.view(ANN).you.ideas
    idea = next(idea for idea in ideas if idea.theme == "secret")
    assert len({each.theme for each in ideas}) == 4 and "Looks out for Mo" in idea.hook
    game.do(ANN, Frame(location=idea.location, cast="Mo, Dex", theme="secret"))
    assert advice(game, ANN) is None and game.view().table.waits[0].seats == (BOB, CY)
    assert advice(game, CY).command.arena == "Social" and menus(game, CY)["what"]["Looks out for Mo"]
    game.do(BOB, EndScene())
    assert every(e.SceneEnded, game.do(CY, EndScene()))
