from fractions import Fraction
from itertools import product

import pytest

from dreadpost_rules.model import Unconfirmed
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.conflicts import CallOff, ChangeArena, Flee, JoinConflict, StartConflict
from dreadpost_rules.slasher.events import (
    ConflictEnded,
    ConflictOpened,
    Died,
    DirectorChanged,
    Exchanged,
    Fled,
    Gave,
    Marked,
)
from dreadpost_rules.slasher.locations import MovePawn
from dreadpost_rules.slasher.objects import GiveObject, NameObject
from dreadpost_rules.slasher.odds import Hand, chance
from dreadpost_rules.slasher.orders import GiveOrders
from dreadpost_rules.slasher.scenes import PassTurn
from dreadpost_rules.slasher.stakes import AnswerStakes, ProposeStakes, StakeLife
from dreadpost_rules.slasher.tags import Roll, Strike, Tag
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.undo import Undo, last_step
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, join, thrown
from tests.rules.tabletop import every, the


def test_rule_15_the_opener_names_an_arena_opponents_in_the_scene_and_stakes():
    game = Stage().frame()
    assert "not in this scene" in game.refusal(BOB, StartConflict(arena="Social", against="Di", stakes="x"), "illegal")
    assert "Bob" in game.refusal(BOB, StartConflict(arena="Social", against="Bob", stakes="x"), "illegal")
    opened = the(ConflictOpened, game.quarrel("fight"))
    assert (opened.arena, opened.sides, opened.stakes) == ("Fighting", (("Bob",), ("Cy",)), "The keys")
    assert game.awaited == (BOB, CY)
    game.do(BOB, CallOff())
    assert game.state.conflict is None


def test_rule_15_a_side_pools_its_dice():
    game = Stage().frame("Bob, Cy, Di")
    for seat, faces in {BOB: [5, 5, 1], CY: [6, 1, 1], DI: [1, 1, 5]}.items():
        game.load(f"seat{seat}", faces)
    game.quarrel()
    game.do(DI, JoinConflict(ally="Cy"))
    exchange = the(Exchanged, game.roll(BOB) + game.roll(CY) + game.roll(DI))
    assert (exchange.pairs, exchange.winner) == ((((5, 5), (6, 5)),), 1)


@pytest.mark.parametrize(
    ("answers", "stakes"), [([True], "Pride"), ([False, True], "Pride"), ([False] * 2, "The keys")]
)
def test_rule_15_other_stakes_are_accepted_or_the_framer_settles_them(answers, stakes):
    game = Stage().frame()
    game.quarrel()
    game.do(CY, ProposeStakes(stakes="Pride"))
    assert "stakes" in game.refusal(BOB, Roll(), "untimely")
    for seat, accept in zip((BOB, ANN), answers, strict=False):
        assert game.awaited == (seat,)
        game.do(seat, AnswerStakes(accept=accept))
    assert (game.state.conflict.stakes, game.awaited) == (stakes, (BOB, CY))
    assert "once" in game.refusal(CY, ProposeStakes(stakes="Again"), "untimely")


def test_rule_16_no_die_is_thrown_until_both_sides_commit():
    game = Stage().frame()
    game.quarrel()
    dealt = len(game.thrown)
    game.roll(BOB, "liar, ATH, Fighting")
    assert len(game.thrown) == dealt and "committed" in game.refusal(BOB, Tag(what="Coach"), "duplicate")
    assert thrown(game.roll(CY), "Bob") == {"Fighting": "3d6", "Athlete": "2d6", "Liar": "1d8"}


def test_rule_16_each_source_counts_once_even_when_handed_on():
    game = Stage().frame()
    game.state.cards[0].dice = [8]
    game.do(BOB, NameObject(name="Bat 1d8", take=True))
    game.load("seat2", 4)
    game.load("seat3", 2)
    game.quarrel()
    assert "named twice" in game.refusal(BOB, Tag(what="Liar, liar"), "duplicate")
    game.roll(BOB, "Liar, Bat")
    game.roll(CY)
    game.do(CY, TakeTheBlow(condition="Pursued"))
    assert "once a conflict. You can still tag Athlete (2d6)" in game.refusal(BOB, Tag(what="Liar"), "illegal")
    game.do(BOB, GiveObject(name="Bat", to="Cy"))
    assert "Bat" in game.refusal(CY, Tag(what="Bat"), "illegal")


def test_rule_16_the_framer_strikes_a_tag_until_the_dice_are_thrown():
    game = Stage().frame()
    game.quarrel()
    game.roll(BOB, "Liar, Athlete")
    assert "framer" in game.refusal(CY, Strike(what="Bob: Liar"), "forbidden")
    game.do(ANN, Strike(what="Bob: Liar"))
    assert list(thrown(game.roll(CY), "Bob")) == ["Fighting", "Athlete"]


def test_sealed_tags_and_orders_leak_nothing():
    def seen_by_others(what, orders):
        game = Stage().frame("Bob, Cy, Di")
        game.quarrel(against="Cy, Di")
        events = game.do(CY, orders) + game.roll(CY, what) + game.do(ANN, Strike(what="Cy: Liar"))
        return [event for event in events if not event.to.secret], [game.view(seat) for seat in (None, ANN, BOB, DI)]

    assert seen_by_others("all", GiveOrders(conditions="Alone")) == seen_by_others("none", GiveOrders(answer="give"))


def test_an_undo_throws_the_same_dice_whatever_is_tagged_and_in_whatever_order():
    game = Stage().frame()
    game.quarrel()
    game.roll(CY)
    first = the(Exchanged, game.roll(BOB, "Liar, Athlete")).thrown
    game.agree(Undo(move=last_step(game.state.table).move))
    assert set(first) < set(the(Exchanged, game.roll(BOB, "Coach, Athlete, Liar")).thrown)


def test_rule_17_only_a_blow_keeps_the_stakes_from_the_higher_pair():
    game = Stage().frame()
    exchange = the(Exchanged, game.beaten())
    assert (exchange.pairs, game.awaited) == ((((4, 4), (2, 2)),), (CY,))
    assert "just lost" in game.refusal(BOB, TakeTheBlow(condition="Alone"), "untimely")
    assert the(ConflictEnded, game.do(CY, Give())).winners == ("Bob",)
    assert game.pc(CY).active == []


def test_a_plain_conflict_needs_one_action_from_each_side():
    game = Stage().frame()
    game.do(CY, GiveOrders(answer="give"))
    assert the(ConflictEnded, game.beaten()).winners == ("Bob",)


def test_rule_18_after_a_blow_leftover_dice_stay_and_new_ones_join_them():
    game = Stage().frame()
    game.beaten()
    game.do(CY, TakeTheBlow(condition="Pursued"))
    game.load("seat3", [7])
    exchange = the(Exchanged, game.roll(BOB) + game.roll(CY, "Liar"))
    assert [each.source for each in exchange.thrown] == ["Liar"]
    assert (exchange.pairs, exchange.winner) == ((((4,), (7, 2)),), 1)


def test_rule_18_a_new_arena_brings_its_stat_only_the_first_time():
    game = Stage().frame()
    game.beaten()
    game.do(CY, TakeTheBlow(condition="Pursued"))
    game.do(CY, ChangeArena(arena="Social"))
    assert "once an exchange" in game.refusal(BOB, ChangeArena(arena="Fleeing"), "untimely")
    assert thrown(game.roll(BOB) + game.roll(CY), "Bob") == {"Social": "4d6"}
    game.do(CY, TakeTheBlow(condition="Bloodied"))
    game.do(CY, ChangeArena(arena="Fighting"))
    assert thrown(game.roll(BOB) + game.roll(CY), "Bob") == {}


def test_rule_18_one_die_is_a_hand_and_none_loses():
    game = Stage().frame()
    game.load("seat", 1)
    game.quarrel()
    exchange = the(Exchanged, game.roll(BOB, "Athlete") + game.roll(CY, "Liar"))
    assert (exchange.pairs[-1], exchange.winner) == (((1,), ()), 0)


def test_a_side_with_nothing_left_to_roll_is_not_asked_for_a_blow():
    game = Stage().frame()
    game.pc(CY).stats, game.pc(CY).sources, game.pc(CY).unnamed = {"Fighting": [6, 6]}, [], {}
    assert the(Gave, game.beaten()).why == "no dice"


def test_rule_19_a_tie_discards_the_pair_with_no_blow():
    game = Stage().frame()
    game.load("seat2", [6, 2, 1])
    game.load("seat3", [4, 4, 3])
    game.quarrel()
    exchange = the(Exchanged, game.roll(BOB) + game.roll(CY))
    assert (exchange.pairs, game.awaited) == ((((6, 2), (4, 4)), ((1,), (3,))), (BOB,))


def test_rule_19_if_both_run_out_nothing_changes():
    game = Stage().frame()
    game.load("seat", 3)
    game.quarrel()
    assert the(ConflictEnded, game.roll(BOB) + game.roll(CY)).winners == ()
    assert game.pc(BOB).active == game.pc(CY).active == []


def test_rule_20_running_draws_in_whoever_is_there_once_an_exchange():
    game = Stage()
    game.do(DI, MovePawn(location="Lake"))
    game.frame().attack(arena="Chasing")
    assert "once an exchange" in game.refusal(ANN, Flee(location="Lake"), "illegal")
    assert [role.name for role in the(Fled, game.do(BOB, Flee(location="Lake"))).drawn_in] == ["Di"]
    assert [each.name for each in game.state.cast] == ["Bob", "Di"] and game.state.cards[game.pc(CY).pawn].name == "Gym"
    assert "once an exchange" in game.refusal(BOB, Flee(location="Gym"), "illegal")
    game.do(DI, JoinConflict())
    assert [fighter.side for fighter in game.state.conflict.fighters] == [0, 1, 1]


def test_rule_20_if_the_framers_pc_is_drawn_in_the_next_free_player_takes_the_slasher():
    game = Stage()
    game.do(ANN, MovePawn(location="Lake"))
    game.frame("Bob").attack(arena="Fleeing")
    assert the(DirectorChanged, game.do(BOB, Flee(location="Lake"))).seat == CY
    assert game.awaited == (CY, BOB)


def test_rule_20_with_everyone_drawn_in_the_bot_plays_the_slasher():
    game = Stage(3)
    game.do(ANN, MovePawn(location="Lake"))
    game.frame().attack("Bob, Cy", arena="Fleeing")
    game.do(BOB, Flee(location="Lake"))
    assert game.awaited == (BOB, CY) and game.view().labelled == 1


def test_rule_21_before_two_conditions_losing_to_the_slasher_costs_one_but_no_life():
    game = Stage().frame()
    assert the(ConflictOpened, game.attack("Cy", lethal=True)).spared == ("Cy",)
    assert the(Marked, game.do(CY, Give(condition="Bloodied"))).condition == "Bloodied"
    game.cut()
    game.frame("Cy").attack("Cy", lethal=True)
    game.do(CY, Give())
    assert game.pc(CY).active == ["Bloodied", "Pursued"]
    game.cut()
    game.do(CY, PassTurn())
    game.frame("Cy").attack("Cy", lethal=True)
    with pytest.raises(Unconfirmed):
        game.do(CY, Give(), confirmed=False)
    assert the(Died, game.do(CY, Give())).name == "Cy"


def test_rule_21_a_blow_taken_is_the_only_cost_and_makes_nothing_lethal_midway():
    game = Stage().frame()
    game.pc(BOB).active = ["Pursued"]
    game.load("slasher", 4)
    game.load("seat2", 1)
    game.attack(lethal=True)
    game.slasher_rolls()
    game.roll(BOB)
    game.do(BOB, TakeTheBlow(condition="Bloodied"))
    game.do(BOB, Give())
    assert game.pc(BOB).active == ["Pursued", "Bloodied"]


def test_rule_21_a_player_may_consent_to_lethal_stakes():
    game = Stage().frame()
    game.attack(lethal=True)
    game.do(BOB, StakeLife())
    assert every(Died, game.do(BOB, Give()))


def test_option_lethal_any_time():
    game = Stage(house_rules={"lethal": "any-time"}).frame()
    game.attack(lethal=True)
    assert every(Died, game.do(BOB, Give()))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Hand((), (6, 6, 4)), Hand((), (10, 8))),
        (Hand((5, 2), (4,)), Hand((3,), (6, 6))),
        (Hand((), (8,)), Hand((), ())),
    ],
)
def test_the_odds_match_counting_every_throw(ours, theirs):
    def sums(hand):
        throws = product(*(range(1, sides + 1) for sides in hand.dice))
        return [sum(sorted((*hand.faces, *throw))[-2:]) for throw in throws]

    pairs = list(product(sums(ours), sums(theirs)))
    wins, ties = sum(a > b for a, b in pairs), sum(a == b for a, b in pairs)
    assert chance(ours, theirs) == (Fraction(wins, len(pairs)), Fraction(ties, len(pairs)))


def test_the_odds_span_what_the_other_side_could_tag():
    game = Stage().frame()
    game.quarrel()
    game.do(BOB, Tag(what="Liar"))
    pickup = game.view(BOB).you.pickup
    assert (pickup.ours.dice, pickup.least.dice) == ((6, 6, 6, 8), (6, 6, 6))
    assert sorted(pickup.most.dice) == [4, 4, 6, 6, 6, 6, 6, 8, 10]


def test_a_trait_that_is_named_like_the_arena_can_be_tagged():
    game = Stage(start=False)
    game.do(BOB, join("Bob", traits="Fighting 2d6, Liar 1d8"))
    game.do(ANN, Start())
    game.frame().do(BOB, StartConflict(arena="Fighting", against="Cy", stakes="The keys"))
    game.do(BOB, Tag(what="Fighting"))
    assert [each.tag for each in game.view(BOB).you.pickup.handfuls if each.tag and each.tagged] == ["Fighting"]
