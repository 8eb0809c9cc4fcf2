"""What lets a game be played in a month: waits that overlap, the off-screen, and the second half."""

import pytest

from dreadpost_rules.model import DAY
from dreadpost_rules.personal import unmarked
from dreadpost_rules.slasher import events as e
from dreadpost_rules.slasher.attacks import Attack, Commit
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.conflicts import StartConflict
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.hunt import Lurk
from dreadpost_rules.slasher.labels import BLANK, label_from_stock
from dreadpost_rules.slasher.npcs import AddNpc
from dreadpost_rules.slasher.offscreen import OfferOmen, ProposeClue
from dreadpost_rules.slasher.pools import read_entries
from dreadpost_rules.slasher.premises import SetPremise
from dreadpost_rules.slasher.scenes import EndScene, unfinished
from dreadpost_rules.slasher.state import SlasherState
from dreadpost_rules.slasher.stories import ANYTOWN, STORIES
from dreadpost_rules.slasher.tags import Tag
from dreadpost_rules.slasher.teenagers import QuickJoin
from dreadpost_rules.table.attendance import GoAway
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.undo import Undo, last_step
from tests.refusals import refused_as
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, thrown
from tests.rules.tabletop import every, the

EVE = 5


def month(players=4, **opening):
    return Stage(players, length="month", **opening)


def test_a_stored_game_goes_on_as_a_season_with_no_premise():
    state = SlasherState.model_validate({"table": {"host": 1}})
    assert (state.length, state.premise.key, unmarked(SlasherState)) == ("season", "", [])


def test_an_evening_labels_whole_entries_and_reaches_the_reveal_in_four_conflicts():
    game = Stage(length="evening")
    for _ in range(4):
        victim = game.state.framer % 4 + 1
        game.frame(game.pc(victim).name).do(game.state.framer, Attack(against=game.pc(victim).name))
        game.do(victim, Give())
        game.cut()
    assert game.view().suspects


@pytest.mark.parametrize(("length", "shield"), [("month", 1), ("season", 2)])
def test_a_month_lowers_the_shield_as_the_reveal_nears(length, shield):
    game = Stage(length=length)
    assert game.view().shield == 2
    list(label_from_stock(game.state, 8))
    assert game.view().shield == shield


def test_the_next_frame_is_held_in_secret_and_opens_as_the_scene_ends():
    game = month().frame()
    before = [game.view(seat) for seat in (None, ANN, CY)]
    assert "Scene 1" in game.refusal(CY, Frame(location="Lake", cast="Di"), "untimely")
    assert all(each.to.secret for each in game.do(BOB, Frame(location="Lake", cast="Di", text="Fog.")))
    assert [game.view(seat) for seat in (None, ANN, CY)] == before
    events = game.cut()
    framed = the(e.SceneFramed, events)
    assert (framed.location, framed.hunters, the(e.Narrated, events).text) == ("Lake", (BOB,), "Fog.")
    assert not every(e.TurnBegan, events)


def test_a_held_frame_whose_cast_has_died_is_handed_back():
    game = month().frame()
    game.do(BOB, Frame(location="Lake", cast="Cy, Di", text="Fog."))
    game.kill(CY)
    events = game.cut()
    assert (the(e.FrameReturned, events).words, the(e.TurnBegan, events).seat) == ("Fog.", BOB)
    assert not game.state.cards[1].name


def test_an_undo_loses_no_held_frame():
    game = month().frame()
    game.do(CY, EndScene())
    game.do(BOB, Frame(location="Lake", cast="Di", text="Fog."))
    game.agree(Undo(move=last_step(game.state.table).move))
    assert game.view(BOB).you.holding and not game.view().finished


def test_an_attack_its_labels_and_its_roll_are_one_move_and_the_conflict_resolves_on_the_last_commit():
    game = month().frame()
    game.load("slasher", 4)
    game.load("seat", 1)
    attack = Attack(against="Bob, Cy", naming="Tall 1d8", weapon="Hook", what="all", if_beaten="blow")
    assert the(e.ConflictOpened, game.do(ANN, attack)).counter and game.awaited == (BOB, CY)
    game.do(BOB, Commit(what="all", if_beaten="blow", conditions="Bloodied", blow_line="Ow.", give_line="Enough."))
    events = game.do(CY, Commit(if_beaten="give", conditions="Unprepared"))
    assert [each.text for each in every(e.Narrated, events)] == ["Ow.", "Enough."]
    assert the(e.ConflictEnded, events).winners == ("The slasher",)
    assert (game.pc(BOB).active, game.pc(CY).active) == (["Bloodied"], ["Unprepared"])


def test_a_plan_is_secret_and_lasts_one_conflict():
    def seen(**plan):
        game = month().frame()
        game.quarrel()
        return game.do(BOB, Commit(**plan)), [game.view(seat) for seat in (None, ANN, CY)], game

    *told, game = seen(if_beaten="blow", conditions="Alone", blow_line="Ow.")
    assert told == list(seen(what="all", if_beaten="give")[:2])
    game.do(CY, Give())
    assert game.view(BOB).you.answer == "ask"


def test_a_plan_to_give_never_gives_up_a_life_that_a_blow_could_save():
    game = month(house_rules={"lethal": "any-time"}).frame()
    game.load("slasher", 4)
    game.load("seat", 1)
    game.do(ANN, Attack(against="Bob", lethal=True))
    game.do(BOB, Commit(if_beaten="give"))
    assert game.awaited == (BOB,) and game.pc(BOB).alive


def test_an_exchange_whose_result_is_certain_settles_itself():
    game = month().frame()
    game.pc(CY).sources, game.pc(CY).unnamed, game.state.cards[0].dice = [], {}, []
    game.load("slasher", 10)
    game.load("seat3", 1)
    game.attack("Cy")
    game.slasher_rolls()
    game.roll(CY)
    # Cy could still turn to Fleeing, and the slasher has a label left to give, but no d6 beats two tens.
    assert the(e.Exchanged, game.do(CY, TakeTheBlow(condition="Bloodied"))).winner == 0


def test_an_omen_and_a_lucky_break_are_each_a_die_in_the_slashers_next_conflict():
    game = month(5).frame()
    assert "outside the scene" in game.refusal(BOB, OfferOmen(), "illegal")
    game.do(DI, OfferOmen(text="The clocks stop."))
    game.do(EVE, OfferOmen(lucky=True))
    assert "omen" in game.refusal(DI, OfferOmen(), "illegal") and DI not in game.awaited
    game.do(ANN, Attack(against="Bob"))
    assert game.view(BOB).you.pickup.ours.dice == (6, 6, 6, 8)
    exchange = the(e.Exchanged, game.roll(BOB))
    assert [(each.source, each.side) for each in exchange.thrown[-2:]] == [("Omen", 0), ("Lucky break", 1)]
    assert not game.state.omens


def test_a_proposed_clue_is_the_next_label_unless_the_framer_has_another():
    game = month(5).frame()
    game.do(DI, ProposeClue(clue="Hums 1d10"))
    assert "hums" in game.refusal(EVE, ProposeClue(clue="hums"), "duplicate")
    labelled = the(e.Labelled, game.do(ANN, Attack(against="Bob")))
    assert labelled.entries[0] == ("relationship", "Hums 1d10") and not game.state.clues


def test_an_off_screen_player_plays_an_npc_and_is_not_waited_for():
    game = month().frame()
    game.do(DI, AddNpc(name="Janitor"))
    assert game.view(DI).you.acting_as == ("Janitor",) and DI not in game.awaited
    game.do(BOB, StartConflict(arena="Social", against="Janitor", stakes="The keys"))
    assert game.awaited == (BOB, ANN)


def test_the_unmasked_slasher_is_briefed_in_private_called_to_each_scene_and_awaited():
    game = month(5)
    brief = the(e.SlasherBriefed, game.unmask("Eve"))
    assert (brief.to, len(brief.prey)) == (("seat", EVE), 4)
    assert the(e.SceneFramed, game.do(BOB, Frame(location="Gym", cast="Cy"))).hunters == (EVE,)
    game.do(CY, EndScene())
    assert game.awaited == (EVE,)
    game.wait(DAY)
    assert game.state.table.missed == {EVE: 1}


def test_lurking_adds_dice_to_the_next_strike_and_an_explained_clue_takes_some_away():
    game = month(5)
    game.unmask("Eve")
    game.frame("Cy")
    assert "unmasked" in game.refusal(CY, Lurk(), "illegal")
    assert the(e.Lurked, game.do(EVE, EndScene())).dice == (10, 10)
    game.do(DI, ProposeClue(clue="Never hurries"))
    game.cut()
    game.frame("Di").do(EVE, StartConflict(arena="Fighting", against="Di", stakes="x"))
    assert "Never hurries" in game.refusal(EVE, Tag(what="Never hurries"), "illegal")
    assert thrown(game.roll(EVE) + game.roll(DI), "The night") == {"Lying in wait": "1d10"}
    assert not game.state.exposed


def test_the_finale_has_everyone_who_lives_and_each_takes_their_own_blow():
    game = month(5)
    game.unmask("Eve")
    for cast in ("Cy", "Di", "Ann"):
        game.frame(cast).cut()
    assert game.view().finale and len(game.state.cast) == 5
    assert "finale" in game.refusal(EVE, Lurk(), "untimely")
    game.load("seat5", 4)
    game.load("seat", 1)
    game.pc(ANN).active = ["Pursued", "Unprepared", "Bloodied", "Alone"]
    game.do(EVE, Attack(against="Ann, Bob, Cy, Di", lethal=True, what="all"))
    events = [event for seat in (ANN, BOB, CY, DI) for event in game.roll(seat)]
    assert the(e.Died, events).name == "Ann"
    game.do(BOB, TakeTheBlow(condition="Bloodied"))
    assert game.awaited == (CY, DI) and "Blow" in game.refusal(BOB, TakeTheBlow(condition="Pursued"), "untimely")
    game.do(CY, Give())
    assert the(e.ProtagonistRose, game.do(DI, Give())).name == "Bob"
    assert "Protagonist" in [each.name for each in game.view(BOB).you.pickup.handfuls]


def test_a_quick_join_has_ties_to_the_others():
    game = Stage(2, start=False, premise="lake")
    joined = [the(e.Joined, game.do(seat, QuickJoin())) for seat in range(3, 9)]
    assert joined[0].entries[2:] == ("Looks out for Bob 1d10", "Fell out with Ann 2d4")
    assert len({each.name for each in joined}) == 6


@pytest.mark.parametrize("story", [ANYTOWN, *STORIES.values()])
def test_every_suggested_name_can_be_typed_as_it_stands(story):
    names = [*story.clues, story.weapon, story.elder, *(thing for place in story.places for thing in place.objects)]
    assert [entry.name for entry in read_entries(", ".join(f"{name} 1d6" for name in names))] == names
    assert len(story.clues) == len(story.findings) == len(BLANK)


def test_a_table_writes_its_own_premise_and_the_bot_suggests_from_it():
    game = Stage(start=False, premise="fair")
    assert "premise" in game.refusal(ANN, SetPremise(name="lake", town="Ely"), "malformed")
    game.do(ANN, SetPremise(town="Ely", night="Regatta night", wrong="A drowning", places="Lock, Mill", objects="Eel"))
    assert the(e.CurtainRose, game.do(ANN, Start())).premise == ("Ely", "Regatta night", "A drowning")
    assert {idea.location for idea in game.view(ANN).you.ideas} == {"Lock", "Mill"}


def test_a_survivor_is_advised_to_fight_a_slasher_whom_nobody_plays():
    game = month(3)
    game.unmask("Ann")
    for seat in (ANN, BOB):
        game.do(seat, GoAway(until=game.now + 9 * DAY))
    for _ in range(4):
        if game.state.table.phase == "playing":
            game.do(CY, game.rules.advise(game.view(CY)).filled())
    assert every(e.Exchanged, game.events)


def test_proposed_clues_do_not_slow_an_evening():
    game = Stage(6, length="evening").frame()
    for seat, clue in ((DI, "Tall"), (EVE, "Slow"), (6, "Cold")):
        game.do(seat, ProposeClue(clue=clue))
    assert the(e.Labelled, game.do(ANN, Attack(against="Bob"))).count == 3


def test_a_clue_explained_during_a_conflict_is_said_to_count_only_in_the_next():
    game = month(5)
    game.unmask("Eve")
    game.frame("Cy").do(EVE, Attack(against="Cy", what="all"))
    game.state.scene.offered["omen"] = [DI]
    assert "too late to change this conflict" in game.rules.advise(game.view(DI)).why
    game.do(DI, ProposeClue(clue="Never hurries"))
    assert "Never hurries" in thrown(game.roll(CY), "Eve") and game.state.exposed


def test_nobody_is_hailed_as_the_protagonist_in_the_moment_of_their_death():
    game = month(3)
    game.unmask("Cy")
    game.frame("Ann" if game.state.framer != ANN else "Bob").cut()
    game.load("seat3", 4)
    game.load("seat", 1)
    for seat in (ANN, BOB):
        game.pc(seat).active = ["Pursued", "Unprepared", "Bloodied", "Alone"]
    game.do(CY, Attack(against="Ann, Bob", lethal=True, what="all"))
    events = game.roll(ANN) + game.roll(BOB)
    assert len(every(e.Died, events)) == 2 and not every(e.ProtagonistRose, events)


@pytest.mark.parametrize(("length", "awaited"), [("month", (BOB, CY)), ("season", (ANN, BOB, CY))])
def test_a_month_does_not_wait_for_a_framer_who_has_attacked_the_whole_cast(length, awaited):
    game = Stage(length=length).frame()
    for seat, name in ((BOB, "Bob"), (CY, "Cy")):
        assert ANN in unfinished(game.state)
        game.do(ANN, Attack(against=name))
        game.do(seat, Give())
    assert game.awaited == awaited
    assert the(e.LastLineMarked, game.do(ANN, EndScene(text="Fade out."))).awaited == ("Bob", "Cy")


def test_a_framer_whose_last_line_comes_too_late_is_told_that_none_is_needed():
    game = month().frame()
    for seat, name in ((BOB, "Bob"), (CY, "Cy")):
        game.do(ANN, Attack(against=name))
        game.do(seat, Give())
    for seat in (BOB, CY):
        game.do(seat, EndScene())
    with refused_as("stale", naming="Scene 1"):
        game.do(ANN, EndScene())


def test_a_scene_for_one_waits_for_its_framer():
    game = month().frame("Bob")
    game.do(ANN, Attack(against="Bob"))
    game.do(BOB, Give())
    assert game.awaited == (ANN, BOB)


def test_once_every_label_is_explained_omens_pile_up_and_each_is_a_die_of_its_own():
    game = month(5)
    game.unmask("Eve")
    game.frame("Cy").do(ANN, OfferOmen())
    game.cut()
    game.frame("Di")
    assert "omen" in game.refusal(ANN, OfferOmen(), "illegal")
    game.state.explained = [source.id for source in game.pc(EVE).sources]
    game.do(ANN, OfferOmen())
    game.load("omen1-1", 8)
    game.load("omen1", 1)
    game.do(EVE, Attack(against="Di"))
    omens = [each.dice for each in the(e.Exchanged, game.roll(DI)).thrown if each.source == "Omen"]
    assert omens == [((8, 1),), ((8, 8),)]


def test_the_finale_names_whoever_is_kept_out_by_being_alone_and_their_own_is_its_second_part():
    game = month(5)
    game.unmask("Eve")
    game.frame("Cy").cut()
    game.pc(ANN).active = game.pc(CY).active = ["Dead"]
    game.pc(BOB).active = ["Alone"]
    framed = the(e.SceneFramed, game.do(game.state.framer, Frame(location="Gym", cast="Di")))
    assert (framed.finale, framed.part, framed.apart) == (True, 1, ("Bob",))
    assert "Alone" in game.refusal(BOB, Attack(against="Eve"), "illegal")
    game.do(EVE, Attack(against="Di", lethal=True, what="all"))
    game.do(DI, Give())
    game.cut()
    framed = the(e.SceneFramed, game.do(game.state.framer, Frame(location="Gym", cast="Bob")))
    assert (framed.part, framed.apart) == (2, ())
