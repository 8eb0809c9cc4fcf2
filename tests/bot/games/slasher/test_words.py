"""Whatever happens in a random game can be shown, and users' text stays text."""

import os
import random

import pytest

from dreadpost.cogs import shared_verbs
from dreadpost.games.slasher import board, pages, words
from dreadpost.games.slasher.actions import ACTIONS
from dreadpost.games.slasher.plugin import SlasherPlugin
from dreadpost.games.slasher.suggestions import OPTIONS
from dreadpost.messages import table_words  # noqa: F401
from dreadpost.messages.forms import modal
from dreadpost.messages.post import Form, Pick
from dreadpost.messages.telling import story, tell
from dreadpost.messages.text import length
from dreadpost_rules.decide import decide
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.game import Context, Event
from dreadpost_rules.model import KINDS, Refused
from dreadpost_rules.slasher import events
from dreadpost_rules.slasher.blows import Give
from dreadpost_rules.slasher.conflicts import StartConflict
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.locations import MovePawn
from dreadpost_rules.slasher.objects import NameObject
from dreadpost_rules.table.lobby import Start
from tests.rules.slasher.stage import ANN, BOB, CY, DI, Stage, join
from tests.rules.slasher.test_whole_games import RandomGame


class Watched(RandomGame):
    picker = random.Random(0)

    def check(self):
        if self.moves % 5 or not self.state.pcs:
            return
        assert length(board.board(self.view()).text) < 5500
        view = self.view(self.state.pcs[self.moves % len(self.state.pcs)].seat)
        for post in (board.board(view), pages.sheet(view, view.table.viewer.seat)):
            ids = [(button.verb, button.prompt, button.arg) for button in post.buttons]
            assert len(set(ids)) == len(ids) <= 25
            assert {button.verb for button in post.buttons} <= shared_verbs() | SlasherPlugin.verbs.keys()
        for suggest in OPTIONS.values():
            assert all(choice.value for choice in suggest(view))
        for action in ACTIONS:
            verb, fields = action.verb, action.form(view) if action.form and action.move.offered(view) else []
            assert not fields or 1 <= len(modal(Form("A form", verb, fields), 1).children) <= 5, verb
            for menu in (field for field in fields if isinstance(field, Pick)):
                assert len({choice.value for choice in menu.choices}) == len(menu.choices), verb
                assert sum(choice.chosen for choice in menu.choices) <= menu.most, verb
            if fields and verb != "character":
                self.try_each_choice(view.table.viewer.seat, action, fields)

    def try_each_choice(self, seat, action, fields):
        """Whatever a menu offers is accepted, with the rest of the form as it comes."""
        verb = action.verb
        menus = [field for field in fields if isinstance(field, Pick) and field.choices]
        usual = {f.name: f"Fresh {f.name}" for f in fields if not isinstance(f, Pick) and f.required}
        for menu in (menu for menu in menus if menu.required or menu.name == "location"):
            usual[menu.name] = ", ".join(c.value for c in menu.choices if c.chosen) or menu.choices[0].value
        for menu in (menu for menu in menus if verb != "swap" and menu.name != "second_dice"):
            value = self.picker.choice(menu.choices).value
            typed = {
                **usual,
                menu.name: f"{usual['cast']}, {value}" if menu.name == "cast" and self.npc(value) else value,
            }
            ctx = Context(self.rules, seat, self.now, Dice(b"", 0), confirmed=True)
            try:
                decide(
                    self.state.model_validate_json(self.state.model_dump_json()),
                    action.move.make(typed),
                    ctx,
                )
            except Refused as refusal:
                pytest.fail(f"{verb} offered {typed}, but: {refusal}")

    def npc(self, name):
        return any(each.name == name and each.seat is None for each in self.state.characters)


@pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("DREADPOST_SEEDS", 1))))
def test_every_moment_of_a_random_game_fits_discord(seed):
    game = Watched(seed)
    game.play()
    assert all(post.text for post in story(game.events))


def test_every_event_has_words():
    kinds = {kind for kind in KINDS.values() if kind.family == "slasher" and issubclass(kind, Event)}
    assert {kind for kind in kinds if tell.dispatch(kind) is tell.dispatch(object)} == set()


def test_no_verb_is_hidden_by_a_shared_one():
    assert not SlasherPlugin.verbs.keys() & shared_verbs()


def test_names_and_stakes_cannot_ping_link_or_format():
    nasty, game = "<@&1> [a](http://x) @everyone", Stage(3, start=False)
    game.do(BOB, join(nasty, traits=f"{nasty} 2d6"))
    game.do(ANN, Start())
    game.do(ANN, Frame(location=nasty, cast=f"{nasty}, Cy"))
    game.do(BOB, NameObject(name=f"{nasty}! 1d6", take=True))
    game.do(BOB, StartConflict(arena="Fighting", against="Cy", stakes=f"{nasty}\n# Big"))
    game.roll(BOB, "all")
    game.roll(CY)
    posts = [
        *story(game.events),
        board.board(game.view()),
        board.board(game.view(BOB)),
        pages.sheet(game.view(BOB), BOB),
    ]
    text = "\n".join(post.text for post in posts)
    assert text.count("@&1") == text.count("\\<@&1") == text.count("\\[a]") == text.count("\\@everyone") > 15
    assert "\n# Big" not in text


def test_a_hand_reads_as_faces():
    assert words.best_of([6, *[3] * 7, 1]) == "`6` `3` `3` `3` `3` `3` and 3 more"


@pytest.mark.parametrize(
    ("counter", "told"),
    [("", "**Bob** wins. What the slasher wanted does not happen"), ("Bob gets away", "**Bob** wins: Bob gets away")],
)
def test_a_result_reads_the_right_way_round(counter, told):
    game = Stage().frame()
    game.do(ANN, StartConflict(arena="Fleeing", against="Bob", stakes="It drags Bob off", counter=counter))
    assert told in story(game.do(ANN, Give()))[0].text


def test_the_picture_has_only_the_cast_in_the_scene_and_shows_what_they_carry():
    game = Stage()
    game.do(DI, MovePawn(location="Gym"))
    game.frame("Bob").do(BOB, NameObject(name="Bat 1d6", take=True))
    picture = board.picture(game.view())
    assert [(pawn.name, pawn.carrying) for pawn in picture.cards[0].pawns] == [("Bob", ("Bat",))]
    assert "Di" in [pawn.name for pawn in picture.elsewhere]


@pytest.mark.parametrize("against", ["Bob", "Bob, Cy"])
def test_the_odds_say_that_they_leave_out_what_allies_tag(against):
    game = Stage().frame()
    game.attack(against)
    view = game.view(BOB)
    assert ("if your allies tag nothing" in pages._pickup(view, view.you.pickup).text) == ("Cy" in against)


def test_the_picture_shows_a_slasher_among_the_dead_and_not_while_they_hunt():
    game = Stage(house_rules={"lethal": "any-time"})
    game.unmask("Ann")
    assert "Ann" not in [pawn.name for pawn in board.picture(game.view()).elsewhere]
    game.frame("Cy").do(CY, StartConflict(arena="Fighting", against="Ann", stakes="The end", lethal=True))
    game.do(ANN, Give())
    assert "Ann (Dead)" in board.picture(game.view()).alt()


@pytest.mark.parametrize("names", [("Bob",), ("Bob", "Cy")])
def test_allies_are_told_that_one_blow_keeps_them_all_in(names):
    post = tell(events.Called(call="blow", names=names, seats=(BOB,), prompt="blow"))
    assert ("keeps you all in" in post.text) == (len(names) > 1)


@pytest.mark.parametrize(
    ("mortal", "cost"), [((), "(lose the stakes)"), (("Bob", "Cy"), "**die**"), (("Cy",), "**kills** Cy")]
)
def test_a_ping_says_at_once_if_giving_kills(mortal, cost):
    post = tell(events.Called(call="roll", names=("Bob", "Cy"), seats=(BOB,), prompt="roll", mortal=mortal))
    assert cost in post.text.partition("\n")[0].replace("**Cy**", "Cy")
