"""The slasher game's side of the shared commands, and its buttons."""

from collections.abc import Mapping
from functools import partial

# Importing the commands and the tellings registers them.
from bot.games.slasher import board, commands, guide, pages, suggestions, tell_conflict, tell_story  # noqa: F401
from bot.games.slasher.acting import ask, by_command, by_component
from bot.games.slasher.actions import ACTIONS, SHEET, Filled
from bot.games.slasher.companions import Cast
from bot.ui.onward import onward
from bot.ui.post import Ask, Form, Picture
from bot.ui.stage import Setup, Stage
from bot.ui.tree import given
from bot.ui.visit import Answer, Do, Handler, Visit
from rules.game import Command
from rules.model import Refused
from rules.names import TEXT_LIMIT
from rules.slasher.amend import Amend
from rules.slasher.characters import Rename
from rules.slasher.game import SLASHER
from rules.slasher.locations import USUAL_CARDS, Open
from rules.slasher.orders import GiveOrders
from rules.slasher.scenes import EndScene
from rules.slasher.tags import Roll, Tag
from rules.slasher.view import SlasherView


def _tag(visit: Visit) -> Answer:
    return Do(Tag(what=visit.arg or ", ".join(visit.picks())), then=pages.next_page)


def _narrate(visit: Visit) -> Answer:
    visit.check(Roll())
    return Form("Roll", "throw", [Ask("text", "What do you do?", TEXT_LIMIT, long=True)], visit.prompt)


def _use_idea(visit: Visit) -> Answer:
    ideas = visit.view.you.ideas
    idea = ideas[int(visit.arg)] if ideas else None
    typed = {"location": idea.location, "cast": ", ".join(idea.cast), "text": idea.hook} if idea else {}
    return ask("frame", typed, visit)


VERBS: dict[str, Handler] = {
    **{verb: partial(by_component, verb) for verb in ACTIONS},
    "moves": pages.moves_page,
    "idea": pages.idea_page,
    "use idea": _use_idea,
    "roll": lambda visit: Do(Tag(), then=pages.next_page),
    "tag": _tag,
    "if beaten": lambda visit: Do(ACTIONS["orders"].command(Filled(if_beaten=visit.text())), True, pages.next_page),
    "narrate": _narrate,
    "throw": lambda visit: Roll(text=visit.text("text")),
}


class SlasherStage(Stage):
    rules = SLASHER
    verbs = {verb: onward(handler) for verb, handler in VERBS.items()}
    topics = guide.TOPICS
    troupe = Cast

    board = staticmethod(board.board)
    sheet = staticmethod(pages.sheet)
    next_page = staticmethod(pages.next_page)
    guide = staticmethod(guide.guide)
    suggest = staticmethod(suggestions.suggest)

    def portrayal(self, view: SlasherView) -> Picture | None:
        return board.picture(view) if view.begun else None

    def opening(self, setup: Setup) -> Command:
        if setup.scenario or setup.referee == "me":
            raise Refused("Teen Slasher has no GM and no scenario: the players make it up. Leave those options out.")
        return Open(
            title=setup.title or "Teen Slasher",
            pace=setup.pace,
            locations=USUAL_CARDS if setup.locations is None else setup.locations,
        )

    def join(self, visit: Visit, options: Mapping[str, str]) -> Answer:
        if "quick" in options:
            raise Refused("Leave out quick. In this game the form comes filled in, and needs only a name.")
        if options.keys() - set(SHEET):
            raise Refused("Nobody starts this game with an object (rule 3). Leave out tools, and find things in play.")
        return by_command("character", options, visit)

    def tag(self, visit: Visit, what: str | None, against: str | None) -> Answer:
        return Do(Tag(what=what), then=pages.next_page)

    def roll(self, visit: Visit) -> Answer:
        return Roll()

    def ready(self, visit: Visit) -> Answer:
        return EndScene()

    def order(self, visit: Visit, options: Mapping[str, str]) -> Answer:
        if "cancel" in options:
            return Do(GiveOrders(answer="ask", press_on=False), private=True)
        return by_command("orders", given(if_beaten=options.get("what")), visit)

    def amend(self, subject: str, field: str, value: str, reason: str) -> Command:
        return Amend(what=f"{subject}: {field}", value=value, reason=reason)

    def rename(self, name: str) -> Command:
        return Rename(name=name)
