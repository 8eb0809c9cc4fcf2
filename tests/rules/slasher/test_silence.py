from dreadpost_rules.model import DAY
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.conflicts import StartConflict
from dreadpost_rules.slasher.events import (
    BlowTaken,
    Committed,
    ConflictEnded,
    Exited,
    Gave,
    SceneEnded,
    StoryEnded,
    TurnPassed,
    Unmasked,
)
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.npcs import make_npc
from dreadpost_rules.slasher.orders import GiveOrders
from dreadpost_rules.slasher.reveal import Identify
from dreadpost_rules.slasher.scenes import PassTurn
from dreadpost_rules.slasher.stakes import ProposeStakes
from dreadpost_rules.slasher.tags import Roll, Tag
from dreadpost_rules.table.attendance import ComeBack, GoAway
from dreadpost_rules.table.events import Benched
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.removal import Remove
from dreadpost_rules.table.undo import Undo, last_step
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, thrown
from tests.rules.tabletop import every, the


def cornered(**opening):
    """The slasher has committed to kill Bob, and will win."""
    game = Stage(**opening).frame()
    game.pc(BOB).active = ["Pursued", "Unprepared"]
    game.load("slasher", 4)
    game.load("seat2", 1)
    game.attack(lethal=True)
    game.slasher_rolls()
    return game


def go_away(game, seat):
    return game.do(seat, GoAway(until=game.now + 30 * DAY))


def test_an_order_that_rolls_for_somebody_who_has_been_called_tells_the_table():
    game = Stage().frame()
    game.load("slasher", 4)
    game.load("seat2", 1)
    game.attack()
    game.slasher_rolls()
    game.do(BOB, Roll())
    game.do(BOB, TakeTheBlow(condition="Bloodied"))
    assert BOB in game.awaited
    assert the(Committed, game.do(BOB, GiveOrders(press_on=True))).name == "Bob"


def test_an_absent_player_whose_character_is_in_the_scene_is_offered_no_omen():
    game = Stage().frame()
    for seat in (BOB, DI):
        go_away(game, seat)
    assert [seat for seat in (BOB, DI) if "omen" in game.view(seat).table.offers] == [DI]


def test_an_absent_player_who_would_come_back_to_play_the_slasher_is_offered_no_omen():
    game = Stage().frame()
    game.pc(DI).active, game.state.deaths = ["Dead"], [game.pc(DI).id]
    make_npc(game.state, "Coach", "A").slasher = game.state.revealed = True
    go_away(game, DI)
    assert "omen" not in game.view(DI).table.offers


def test_a_player_who_has_written_ahead_can_be_removed_and_their_words_go_with_them():
    game = Stage().frame()
    game.do(BOB, GiveOrders(answer="give", text="I run."))
    game.do(BOB, Frame(location="Lake", cast="Cy", text="It is dark."))
    assert SLASHER.order_text(game.state, BOB) == "It is dark."
    game.do(CY, GiveOrders(answer="blow", text="I bleed."))
    for seat in (BOB, CY):
        game.do(9, Remove(guest=seat), moderator=True)
    assert game.state.table.vacant == [BOB, CY]
    assert not any(words in game.state.model_dump_json() for words in ("I run.", "It is dark.", "I bleed."))


def test_rule_30_a_silent_framer_is_skipped():
    game = Stage()
    assert the(TurnPassed, game.wait(DAY)).timed_out and game.awaited == (BOB,)


def test_rule_30_a_silent_player_rolls_the_stat_alone_gives_and_is_never_killed():
    game = cornered()
    game.do(BOB, Tag(what="all"))
    events = game.wait(DAY)
    assert thrown(events, "Bob") == {"Fighting": "3d6"}
    assert (the(Gave, events).why, the(Exited, events).why) == ("silent", "silent")
    assert game.pc(BOB).alive and game.pc(BOB) not in game.state.cast


def test_rule_30_silence_after_losing_the_exchange_kills_nobody_either():
    game = cornered()
    game.roll(BOB)
    assert every(Exited, game.wait(DAY)) and game.pc(BOB).alive


def test_rule_30_a_standing_order_takes_the_blow_with_the_named_condition_once():
    game = cornered()
    assert "kill" in game.refusal(BOB, GiveOrders(conditions="Dead"), "illegal")
    game.do(BOB, GiveOrders(conditions="Bloodied", press_on=True))
    blow = the(BlowTaken, game.roll(BOB))
    assert (blow.condition, blow.by_order, game.awaited) == ("Bloodied", True, (BOB,))
    assert game.view().conflict.exchange == 2 and game.view().conflict.call == "blow"


def test_an_undo_loses_no_standing_order():
    game = Stage().frame()
    game.do(BOB, GiveOrders(conditions="Bloodied"))
    game.agree(Undo(move=last_step(game.state.table).move))
    assert game.state.scene is None and game.view(BOB).you.blows == ("Bloodied",)


def test_an_order_to_give_does_not_give_up_a_life():
    game = cornered()
    game.do(BOB, GiveOrders(answer="give"))
    game.roll(BOB)
    assert game.awaited == (BOB,)


def test_unanswered_stakes_and_scenes_time_out_harmlessly():
    game = Stage().frame()
    game.quarrel()
    game.do(CY, ProposeStakes(stakes="Pride"))
    game.wait(DAY)
    assert game.state.conflict.stakes == "The keys"
    assert every(ConflictEnded, game.wait(DAY))
    assert not game.wait(DAY) and the(SceneEnded, game.wait(DAY)).why == "time"


def test_nobody_is_made_the_slasher_by_their_silence():
    game = Stage()
    game.to_the_vote()
    game.do(ANN, Identify(suspects="Bob", willing=False))
    assert the(Unmasked, game.wait(DAY)).names == ("The Stranger",)


def test_two_missed_turns_bench_a_player_until_they_come_back():
    game = Stage(3)
    game.wait(DAY)
    game.do(BOB, PassTurn())
    game.do(CY, PassTurn())
    assert the(Benched, game.wait(DAY)).seat == ANN
    assert "off stage" in game.refusal(BOB, Frame(location="Gym", cast="Ann"), "illegal")
    game.do(ANN, ComeBack())
    assert game.frame("Ann").state.scene


def test_someone_away_blocks_no_turn_conflict_or_vote_even_with_no_clock():
    game = cornered(pace=Pace(seconds=None))
    assert every(ConflictEnded, go_away(game, BOB)) and game.pc(BOB).alive
    game.cut()
    assert game.awaited == (CY,)
    go_away(game, CY)
    assert game.awaited == (DI,)
    assert the(Unmasked, game.unmask("Di")).names == ("Di",)


def test_an_absent_framer_hands_on_the_slasher():
    game = Stage().frame()
    game.attack()
    go_away(game, ANN)
    assert game.awaited == (DI, BOB)


def test_an_absent_slasher_is_played_by_the_framer_and_can_still_die():
    game = Stage(house_rules={"lethal": "any-time"})
    game.unmask("Ann")
    go_away(game, ANN)
    game.frame("Cy").do(CY, StartConflict(arena="Fighting", against="Ann", stakes="x", lethal=True))
    assert the(StoryEnded, game.do(BOB, Give())).ending == "slasher dead"


def test_a_benched_survivor_does_not_hold_up_the_ending():
    game = Stage(3, house_rules={"lethal": "any-time"})
    go_away(game, BOB)
    game.unmask("Ann")
    assert game.view().sheet("Cy").protagonist
    game.do(ANN, StartConflict(arena="Fighting", against="Cy", stakes="x", lethal=True))
    ended = the(StoryEnded, game.do(CY, Give()))
    assert (ended.ending, ended.survivors) == ("slasher wins", ("Bob",))


def test_a_table_that_falls_silent_goes_dormant_with_nobody_harmed():
    game = Stage()
    game.wait(30 * DAY)
    assert game.state.table.dormant and game.state.table.phase == "playing"
    assert not any(pc.active for pc in game.state.pcs)
