"""How one game appears on Discord. The shared commands call this, and never ask which game it is."""

from collections.abc import Awaitable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple

import click
from discord.ext import commands

from dreadpost.interactions.request import Answer, Handler, Request
from dreadpost.messages.board import extras
from dreadpost.messages.post import Ask, Button, Choice, Form, Picture, Post
from dreadpost.plugin import defaults
from dreadpost.plugin.cog import Cog, find_verb
from dreadpost.plugin.companions import Companions
from dreadpost.plugin.options import Option
from dreadpost_rules.game import Command, Rules, V
from dreadpost_rules.model import Refused, Seat, Unavailable
from dreadpost_rules.names import NAME_LIMIT
from dreadpost_rules.roster import Join, Open, Rename
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.pace import Pace

NAME = Option("name", "Your character's name")
# Among a game's `new_options`, it gives the game a GM, with the whole desk.
REFEREE = Option("referee", "you as GM (the default), or the bot so that everyone plays", choices=("me", "bot"))


class Setup(NamedTuple):
    """The options of /game new."""

    title: str | None = None
    pace: Pace = Pace()
    # Those of the game's `new_options` that were given.
    options: Mapping[str, str] = {}


class Need(NamedTuple):
    """One line of markdown at the top of the GM's page, and the button that deals with it."""

    text: str
    button: Button


class GamePlugin(Generic[V]):
    """Only `rules` must be given. The defaults for opening, joining and renaming suit `RosterRules`."""

    rules: Rules[Any, V]
    # One line, for /help.
    summary: str = ""
    # Games are listed in this order, and the demo opens the first.
    rank: int = 100
    new_options: Sequence[Option] = ()
    join_options: Sequence[Option] = (NAME,)
    # What each of this game's buttons, menus and forms does.
    verbs: Mapping[str, Handler] = {}
    # For /help: each rule's heading, and the rule in markdown.
    topics: Mapping[str, str] = {}
    # For /help: what else people call a page's subject, with commas between, by its heading or its `/command`.
    keywords: Mapping[str, str] = {}
    # Those of its own commands and groups, by full name, that it refuses where there is no GM.
    gm_commands: Sequence[str] = ()
    # Subcommands of `dreadpost`. Where several games have one of the same name, `--game` picks.
    cli: Sequence[click.Command] = ()
    companions: type[Companions] = Companions
    # Its slash commands.
    cog: type[Cog] = Cog

    @cached_property
    def gm_topics(self) -> Mapping[str, str]:
        """More `topics`, for a game that has a GM. One that adds its own begins with `GM_TOPICS`."""
        return defaults.GM_TOPICS if REFEREE in self.new_options else {}

    def usual_pace(self, options: Mapping[str, str]) -> Pace:
        """For a game opened with these options and no pace."""
        return Pace()

    def opening(self, setup: Setup) -> Command:
        has_gm = REFEREE in self.new_options and setup.options.get(REFEREE.name) != "bot"
        return Open(title=setup.title or self.rules.title, pace=setup.pace, has_gm=has_gm)

    def join(self, request: Request, options: Mapping[str, str]) -> Answer:
        """`options` holds those of `join_options` that were given. A form with the verb "join" comes back here."""
        if name := options.get("name") or request.text("name"):
            return Join(name=name)
        request.check(Join(name="…"))
        return Form("Join", "join", [Ask("name", NAME.description, NAME_LIMIT)])

    def sheet_in(self, text: str) -> Mapping[str, str]:
        """The options of `join`, if this post in the lobby is a character's sheet. It is then offered as one."""
        return {}

    def start(self, request: Request) -> Answer:
        return Start()

    def rename(self, name: str) -> Command:
        return Rename(name=name)

    def tag(self, request: Request, what: str | None, against: str | None) -> Answer:
        raise self._lacks("/tag")

    def roll(self, request: Request) -> Answer:
        """/roll with no options."""
        return self.rules.roll("")

    def ready(self, request: Request) -> Answer:
        raise self._lacks("/ready")

    def order(self, request: Request, options: Mapping[str, str]) -> Answer:
        """`options` holds those of /order that were given."""
        raise self._lacks("standing orders")

    def amend(self, subject: str, field: str, value: str, reason: str) -> Command:
        raise self._lacks("values to amend")

    def secrets(self, request: Request) -> Answer | Awaitable[Answer] | None:
        """The game's own part of /gm secrets, as a `Post`. Only a GM's request comes here."""
        return None

    def needs(self, view: V) -> Iterable[Need]:
        """More lines for the top of the GM's page. One with a primary button stands for the game's wait on the GM."""
        return ()

    def gm_tools(self, view: V) -> Iterable[Choice]:
        """More for the menu on the GM's page. Each value is one of `verbs`."""
        return ()

    def board(self, view: V) -> Post:
        """The pinned board is this for an outsider's view, and must fit one message. /board is it for the caller's."""
        return defaults.board(view.table, self.standing(view), self.actions(view))

    def standing(self, view: V) -> str:
        """For the default board: how the game stands, in markdown."""
        return ""

    def actions(self, view: V) -> Sequence[Button]:
        """For the default board and sheet: the moves of a game in play."""
        return ()

    def sheet(self, view: V, seat: Seat | None) -> Post:
        """That seat's sheet. For the viewer's own, it adds their secrets and buttons for what they can do now."""
        return defaults.sheet(view.table, seat, self.standing(view), self.actions(view))

    def warning(self, view: V) -> str:
        """For /next and /recap, when nothing is wanted of this viewer: a danger that they run, in markdown."""
        return ""

    def guide(self, view: V) -> Post:
        """How to play, for this viewer's role."""
        return defaults.guide(view.table, self.summary)

    def suggest(self, view: V, option: str, filled: Mapping[str, str]) -> Iterable[Choice]:
        """All that could go in the option of this name, given the others."""
        return ()

    def next_page(self, request: Request) -> Post:
        """What a private page turns into once a move has been made from it."""
        post = self.sheet(request.view_of(self.rules), request.seat)
        post.buttons = [*post.buttons, *extras(request.table)]
        return post

    def cast(self, view: V) -> list[tuple[Seat, str, str]]:
        """For the book: everyone who has been a player's character, each with a note such as their fate."""
        return [(seat, name, "") for seat, name in view.table.players.items()]

    def portrayal(self, view: V) -> Picture | None:
        """The table as it stands, to close the book of a game whose posts have no pictures."""
        return None

    def lacking(self) -> set[str]:
        """The shared commands that it leaves to refuse."""
        hooks = {"tag": "tag", "ready": "ready", "order": "order", "game amend": "amend"}
        left = {name for name, hook in hooks.items() if getattr(type(self), hook) is getattr(GamePlugin, hook)}
        return left | ({"give"} if type(self.rules).give is Rules.give else set())

    def _lacks(self, what: str) -> Refused:
        return Unavailable(f"{self.rules.title} has no {what}. /next shows what you can do.")


# The installed games by name, once they have been loaded.
PLUGINS: dict[str, GamePlugin[Any]] = {}


def plugin_of(request: Request) -> GamePlugin[Any]:
    return PLUGINS[request.record.rules.name]


def handler_of(request: Request, verb: str) -> Handler | None:
    """What answers this verb: a shared Cog, or else the request's game."""
    shared = find_verb(request.bot, verb)
    return shared.handler if shared else plugin_of(request).verbs.get(verb)


def command_owners(bot: commands.Bot) -> dict[str, str]:
    """The game of each slash command and group that is not shared, by its full name."""
    cogs = {command.qualified_name: command.extras["cog"].qualified_name for command in bot.tree.walk_commands()}
    return {name: cog for name, cog in cogs.items() if cog in PLUGINS}
