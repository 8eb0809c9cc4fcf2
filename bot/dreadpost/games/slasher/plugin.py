"""The slasher game's side of the shared commands, and its buttons."""

from collections.abc import Mapping

# Importing the tellings registers them.
from dreadpost.games.slasher import actions, board, cli, guide, pages, retelling, suggestions, tell_conflict, tell_story  # noqa: F401
from dreadpost.games.slasher.case import case_board
from dreadpost.games.slasher.cog import SlasherCog
from dreadpost.games.slasher.companions import Cast
from dreadpost.games.slasher.picture import TablePicture
from dreadpost.plugin import NAME, Answer, Ask, Form, GamePlugin, Handler, Option, Request, Setup, Submit, onward
from dreadpost_rules.game import Command
from dreadpost_rules.model import Malformed, Unavailable
from dreadpost_rules.names import TEXT_LIMIT, one_of
from dreadpost_rules.slasher import characters, locations, premises, scenes, tags
from dreadpost_rules.slasher.amend import Amend
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.lengths import LENGTHS, Length
from dreadpost_rules.slasher.stories import STORIES
from dreadpost_rules.slasher.view import SlasherView
from dreadpost_rules.table.pace import Pace

PREMISES = {key: story.town.partition(",")[0] for key, story in STORIES.items()} | {premises.NO_PREMISE: "None"}


def _length(options: Mapping[str, str]) -> Length:
    return one_of(options.get("length", "month"), LENGTHS, "length")


def _narrate(request: Request) -> Answer:
    request.check(tags.Roll())
    return Form("Roll", "throw", [Ask("text", "What do you do?", TEXT_LIMIT, long=True)], request.prompt)


def _use_idea(request: Request) -> Answer:
    view = request.view_of(SLASHER)
    idea = view.you.ideas[request.numbers()[0] % len(view.you.ideas)] if view.you.ideas else None
    typed = {"location": idea.location, "cast": ", ".join(idea.cast), "text": idea.hook} if idea else {}
    typed |= {"theme": idea.theme} if idea and not view.revealed else {}
    return actions.framing(view).ask(request, typed)


VERBS: dict[str, Handler] = {
    "conflict as": lambda request: actions.CONFLICT.ask(request, actions.actor_in(request)),
    "case": lambda request: case_board(request.view_of(SLASHER)),
    "moves": pages.moves_page,
    "idea": pages.idea_page,
    "use idea": _use_idea,
    "tag": lambda request: Submit(tags.Tag(what=request.arg or ", ".join(request.picks())), then=pages.next_page),
    "if beaten": lambda request: actions.ORDERS.submit(request, {"if_beaten": request.text()})._replace(
        then=pages.next_page
    ),
    "narrate": _narrate,
    "throw": lambda request: tags.Roll(text=request.text("text")),
}


class SlasherPlugin(GamePlugin[SlasherView]):
    rules = SLASHER
    cog = SlasherCog
    summary = "three to eight players, no GM, and a killer who turns out to be one of you"
    rank = 2
    new_options = (
        Option("locations", f"how many places the story has ({locations.USUAL_CARDS} by default)", int),
        Option(
            "length", "an evening, about a month at one visit a day (the default), or a season", choices=tuple(LENGTHS)
        ),
        Option("premise", "a town, a night and an old wrong. Left out, a die picks one", suggestions=PREMISES),
        Option("referee", "always the bot", choices=("bot",)),
    )
    join_options = (
        NAME,
        Option("quick", "take a ready-made teenager", bool),
        Option("traits", "Athlete 2d6, Liar 1d8"),
        Option("stats", "ten dice over Social, Fleeing and Fighting (4 3 3)"),
        Option("relationships", "My sister 1d10, Coach 2d4"),
        Option("conditions", "three that could befall you (Alone, Foolish, Bloodied)"),
    )
    verbs = actions.ACTIONS.verbs | {verb: onward(handler) for verb, handler in VERBS.items()}
    topics = guide.TOPICS
    keywords = guide.KEYWORDS
    companions = Cast
    cli = (cli.simulate,)

    board = staticmethod(board.board)
    sheet = staticmethod(pages.sheet)
    next_page = staticmethod(pages.next_page)
    order = staticmethod(actions.order)
    guide = staticmethod(guide.guide)
    suggest = staticmethod(suggestions.suggest)

    def portrayal(self, view: SlasherView) -> TablePicture | None:
        return board.picture(view) if view.begun else None

    def usual_pace(self, options: Mapping[str, str]) -> Pace:
        return LENGTHS[_length(options)].pace

    def opening(self, setup: Setup) -> Command:
        return locations.Open(
            title=setup.title or "Teen Slasher",
            pace=setup.pace,
            locations=int(setup.options.get("locations", locations.USUAL_CARDS)),
            length=_length(setup.options),
            premise=setup.options.get("premise", ""),
        )

    def join(self, request: Request, options: Mapping[str, str]) -> Answer:
        if "quick" not in options:
            return actions.CHARACTER.run(request, **options)
        if options.keys() - {"quick", "name"}:
            raise Malformed("A ready-made teenager takes only a name. Leave out “quick” to make your own.")
        return actions.QUICK_JOIN.submit(request, options)

    def tag(self, request: Request, what: str | None, against: str | None) -> Answer:
        if against:
            raise Unavailable("In this game you roll against the other side of the conflict. Leave out “against”.")
        return actions.ROLL.run(request, what=what)

    def ready(self, request: Request) -> Answer:
        return scenes.EndScene()

    def amend(self, subject: str, field: str, value: str, reason: str) -> Command:
        return Amend(what=f"{subject}: {field}", value=value, reason=reason)

    def rename(self, name: str) -> Command:
        return characters.Rename(name=name)
