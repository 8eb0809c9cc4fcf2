import pytest

from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.conditions import CHOICES, MEANINGS
from dreadpost_rules.slasher.conflicts import CallOff, StartConflict
from dreadpost_rules.slasher.events import ConflictEnded, Inherited, ProtagonistRose, StoryEnded, Unmasked, VoteOpened
from dreadpost_rules.slasher.inheritance import Claim
from dreadpost_rules.slasher.labels import Label
from dreadpost_rules.slasher.npcs import AddNpc
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.reveal import Identify
from dreadpost_rules.slasher.tags import Roll
from dreadpost_rules.table.ending import WriteEpilogue
from dreadpost_rules.table.lobby import Leave
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, thrown
from tests.rules.tabletop import every, the


def vote(game, *ballots):
    return [event for seat, ballot in enumerate(ballots, 1) for event in game.do(seat, ballot)]


@pytest.mark.parametrize(("arena", "dice"), [("Fleeing", "2d10"), ("Fighting", "4d10")])
def test_rule_22_the_framer_plays_the_slasher_with_its_stats_and_possessions(arena, dice):
    game = Stage().frame()
    game.attack(arena=arena)
    game.do(ANN, Label(entries="Hook, Mask", possession=True))
    assert "possessions" in game.refusal(ANN, Label(entries="Axe", possession=True), "limit")
    rolled = thrown(game.slasher_rolls() + game.roll(BOB), "The slasher")
    assert rolled == {arena: dice, "Hook": "2d6", "Mask": "2d6", "Label 0": "1d6"}


def test_rule_22_the_unidentified_slasher_is_in_no_social_conflict():
    game = Stage().frame()
    assert "Social" in game.refusal(ANN, StartConflict(arena="Social", against="Bob", stakes="x"), "illegal")
    assert "Social" in game.refusal(BOB, StartConflict(arena="Social", against="slasher", stakes="x"), "illegal")


def test_rule_23_one_or_two_dice_are_labelled_in_each_conflict_and_can_be_rolled_again():
    game = Stage().frame()
    game.attack()
    assert "Label one" in game.refusal(ANN, Roll(), "untimely")
    assert "framer" in game.refusal(BOB, Label(entries="Tall 1d6"), "forbidden")
    assert "two" in game.refusal(ANN, Label(entries="Hates jocks 3d4"), "limit")
    game.do(ANN, Label(entries="Tall 1d8, Hates jocks 1d10"))
    assert "two" in game.refusal(ANN, Label(entries="Fast 1d6"), "limit")
    assert [source.kind for source in game.mask.sources] == ["trait", "relationship"]
    game.do(BOB, Give())
    game.attack("Cy")
    game.do(ANN, Label(entries="Fast 1d6"))
    assert list(thrown(game.roll(ANN, "Tall, Fast") + game.roll(CY), "The slasher")) == ["Fighting", "Tall", "Fast"]
    assert game.view().labelled == 3


def test_option_labels_entries():
    game = Stage(house_rules={"labels": "entries"}).frame()
    game.attack()
    game.do(ANN, Label(entries="Hates jocks 8d4, Tall 3d6"))
    assert game.view().labelled == 11 and "two entries" in game.refusal(ANN, Label(entries="Fast 1d8"), "limit")


def test_rule_24_the_unidentified_slasher_takes_one_blow_and_is_only_driven_off():
    game = Stage().frame()
    game.load("slasher", 1)
    game.load("seat2", 4)
    assert "not killed" in game.refusal(
        BOB, StartConflict(arena="Fighting", against="slasher", stakes="x", lethal=True), "illegal"
    )
    game.attack()
    game.slasher_rolls()
    game.roll(BOB)
    game.do(ANN, TakeTheBlow())
    assert the(ConflictEnded, game.roll(ANN) + game.roll(BOB)).driven_off
    assert game.mask.active == []


def test_rule_25_the_vote_opens_at_the_break_and_shows_who_was_on_screen():
    game = Stage().frame()
    game.attack()
    game.do(BOB, Give())
    assert "So far 1" in game.refusal(ANN, Identify(suspects="Bob"), "untimely")
    suspects = dict(the(VoteOpened, game.to_the_vote()).suspects)
    assert suspects == {"Ann": (), "Bob": (1,), "Cy": (1,), "Di": (), "The Stranger": ()}


def test_rule_25_the_most_votes_among_the_willing_wins():
    game = Stage()
    game.to_the_vote()
    bob = Identify(suspects="Bob")
    unmasked = the(Unmasked, vote(game, bob, Identify(suspects="Cy", willing=False), bob, bob))
    assert (unmasked.names, unmasked.tally) == (("Cy",), ((("Cy",), 1),))


@pytest.mark.parametrize(("face", "name"), [(1, "Bob"), (2, "Cy")])
def test_rule_25_dice_break_a_tie(face, name):
    game = Stage()
    game.to_the_vote()
    game.load("reveal", face)
    assert the(Unmasked, vote(game, *[Identify(suspects="Cy"), Identify(suspects="Bob")] * 2)).names == (name,)


def test_rule_25_a_dead_pc_returns_and_someone_stays_innocent():
    game = Stage().frame()
    game.kill(BOB)
    game.to_the_vote()
    assert "innocent" in game.refusal(ANN, Identify(suspects="Ann, Cy, Di"), "illegal")
    assert the(Unmasked, vote(game, *[Identify(suspects="Bob")] * 4)).returned == ("Bob",)
    assert game.pc(BOB).active == ["Pursued", "Bloodied"] and not game.state.deaths


def test_sealed_ballots_leak_nothing():
    def seen_by_others(ballot):
        game = Stage()
        game.to_the_vote()
        public = [event for event in game.do(ANN, ballot) if not event.to.secret]
        return public, [game.view(seat) for seat in (None, BOB, CY)], game.state.table.steps

    assert seen_by_others(Identify(suspects="Bob, Cy")) == seen_by_others(Identify(suspects="Di", willing=False))


def test_rule_26_the_first_to_die_plays_an_npc_slasher():
    game = Stage(5).frame()
    game.do(ANN, AddNpc(name="Janitor"))
    game.kill(CY)
    game.kill(BOB)
    game.unmask("Janitor")
    assert game.view().sheet("Janitor").player == CY


def test_rule_26_with_nobody_dead_the_framer_plays_an_npc_slasher():
    game = Stage()
    game.unmask("stranger")
    game.frame("Ann").attack("Ann")
    assert thrown(game.roll(BOB) + game.roll(ANN), "The Stranger") == {"Fighting": "4d10", "First group": "6d6"}


def test_rule_27_the_slasher_inherits_everything_and_has_no_pawn():
    game = Stage().frame()
    game.unmask("Bob")
    bob = game.pc(BOB)
    assert [spell(dice) for dice in bob.stats.values()] == ["4d6", "3d6+2d10", "3d6+4d10"]
    assert (len(bob.sources), len(bob.objects), bob.pawn) == (4 + 15 + 1, 1, None)


def test_rule_27_several_slashers_pick_in_turn_with_one_action_each():
    game = Stage()
    game.unmask("Ann, Bob")
    assert game.awaited == (ANN, BOB)
    game.do(BOB, Claim(wishes="Rusty hook, Never hurries"))
    ann, bob = every(Inherited, game.do(ANN, Claim(wishes="Rusty hook")))
    assert (ann.lots[0], bob.lots[0]) == ("Rusty hook 2d6", "Never hurries 1d6")
    assert len(ann.lots) == len(bob.lots) == 11


def test_rule_27_a_slasher_may_refuse_to_talk_and_dies_as_a_pc_does():
    game = Stage()
    game.unmask("Ann")
    game.frame("Cy, Di").do(CY, StartConflict(arena="Social", against="slasher", stakes="Why?"))
    game.do(ANN, CallOff())
    for harm in (["Alone"], ["Alone", "Unprepared"], ["Alone", "Unprepared", "Dead"]):
        game.do(CY, StartConflict(arena="Fighting", against="Ann", stakes="The end", lethal="Dead" in harm))
        events = game.do(ANN, Give())
        assert game.pc(ANN).active == harm
    assert the(StoryEnded, events).ending == "slasher dead"


def test_a_slasher_whose_player_leaves_goes_on_as_an_npc():
    game = Stage()
    game.unmask("Ann")
    game.do(ANN, Leave())
    assert game.frame("Cy").view().sheet("Ann").player == BOB


def test_rule_28_the_last_living_pc_adds_4d10_once_a_conflict():
    game = Stage(3).frame()
    game.kill(BOB)
    assert the(ProtagonistRose, game.kill(CY)).name == "Ann"
    assert game.view().labelled == 15
    assert [name for name, _ in game.view().suspects] == ["Bob", "Cy", "The Stranger"]
    vote(game, *[Identify(suspects="Cy")] * 3)
    game.frame("Ann").do(CY, StartConflict(arena="Fighting", against="Ann", stakes="x"))
    game.load("seat1", 1)
    assert thrown(game.roll(ANN) + game.roll(CY), "Ann") == {"Fighting": "3d6", "Protagonist": "4d10"}
    game.do(ANN, TakeTheBlow(condition="Pursued"))
    assert thrown(game.roll(ANN) + game.roll(CY), "Ann") == {}


def test_rule_29_the_game_ends_when_everyone_else_is_dead_and_epilogues_follow():
    game = Stage(3, house_rules={"lethal": "any-time"})
    game.unmask("Ann")
    game.frame("Cy").do(ANN, StartConflict(arena="Fighting", against="Cy", stakes="x", lethal=True))
    game.do(CY, Give())
    game.frame("Bob").do(ANN, StartConflict(arena="Fighting", against="Bob", stakes="x", lethal=True))
    ended = the(StoryEnded, game.do(BOB, Give()))
    assert (ended.ending, ended.slashers, ended.dead) == ("slasher wins", ("Ann",), ("Cy", "Bob"))
    assert game.state.table.phase == "over" and game.do(CY, WriteEpilogue(text="A hand breaks the lake."))


@pytest.mark.parametrize("condition", ["Pursued", *CHOICES])
def test_a_condition_on_the_unmasked_slasher_reads_true_and_bars_them_from_no_scene(condition):
    game = Stage()
    game.pc(DI).active = [condition]
    game.unmask("Di")
    game.frame("Ann, Cy, Di").do(DI, StartConflict(arena="Fighting", against="Ann, Cy", stakes="Caught"))
    assert game.pc(DI).active == [condition] and game.pc(DI) in game.state.cast
    assert not {"slasher", "innocent"} & {*MEANINGS[condition].split()}
