"""How one game appears on Discord. The shared commands call these, and never ask which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Iterable, Mapping
from typing import Any, NamedTuple

from dreadpost.interactions.request import Answer, Handler, Request
from dreadpost.messages.board import extras
from dreadpost.messages.post import Choice, Picture, Post
from dreadpost.plugin.companions import Companions
from dreadpost_rules.game import Command, Rules
from dreadpost_rules.model import Refused, Seat
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.pace import Pace


class Setup(NamedTuple):
    """The options of /game new."""

    title: str | None
    pace: Pace
    scenario: str | None
    referee: str | None
    locations: int | None


class GamePlugin(ABC):
    rules: Rules[Any]
    # What each of this game's buttons, menus and forms does.
    verbs: Mapping[str, Handler]
    # For /help: each rule's heading, and the rule in markdown.
    topics: Mapping[str, str]
    # For /game new: each bundled scenario's key and title.
    scenarios: Mapping[str, str] = {}
    # For the demo. A game without one is left out of it.
    companions: type[Companions] | None = None

    @abstractmethod
    def opening(self, setup: Setup) -> Command: ...

    @abstractmethod
    def join(self, request: Request, options: Mapping[str, str]) -> Answer:
        """`options` holds those of /game join that were given."""

    @abstractmethod
    def tag(self, request: Request, what: str | None, against: str | None) -> Answer: ...

    @abstractmethod
    def roll(self, request: Request) -> Answer:
        """/roll with no options."""

    @abstractmethod
    def ready(self, request: Request) -> Answer: ...

    @abstractmethod
    def order(self, request: Request, options: Mapping[str, str]) -> Answer:
        """`options` holds those of /order that were given."""

    @abstractmethod
    def amend(self, subject: str, field: str, value: str, reason: str) -> Command: ...

    @abstractmethod
    def rename(self, name: str) -> Command: ...

    @abstractmethod
    def board(self, view: Any) -> Post:
        """The pinned board is this for an outsider's view, and must fit one message. /board is it for the caller's."""

    @abstractmethod
    def sheet(self, view: Any, seat: Seat | None) -> Post:
        """That seat's sheet. For the viewer's own, it adds their secrets and buttons for what they can do now."""

    @abstractmethod
    def guide(self, view: Any) -> Post:
        """How to play, for this viewer's role."""

    @abstractmethod
    def suggest(self, view: Any, option: str, filled: Mapping[str, str]) -> Iterable[Choice]:
        """All that could go in the option of this name, given the others."""

    def start(self, request: Request) -> Answer:
        return Start()

    def next_page(self, request: Request) -> Post:
        """What a private page turns into once a move has been made from it."""
        post = self.sheet(request.view, request.seat)
        post.buttons = [*post.buttons, *extras(request.table)]
        return post

    def portrayal(self, view: Any) -> Picture | None:
        """The table as it stands, to close the book of a game whose posts have no pictures."""
        return None

    def secrets(self, request: Request) -> Answer | Awaitable[Answer]:
        raise Refused("This game has no GM, and no secrets for one. /sheet shows yours.")
