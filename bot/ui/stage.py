"""How one game appears on Discord. The shared commands call these, and never ask which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Iterable, Mapping
from typing import Any, NamedTuple

from bot.ui.board import extras
from bot.ui.post import Choice, Picture, Post
from bot.ui.troupe import Troupe
from bot.ui.visit import Answer, Handler, Visit
from rules.game import Command, Rules
from rules.model import Refused, Seat
from rules.table.lobby import Start
from rules.table.pace import Pace


class Setup(NamedTuple):
    """The options of /game new."""

    title: str | None
    pace: Pace
    scenario: str | None
    referee: str | None
    locations: int | None


class Stage(ABC):
    rules: Rules[Any]
    # What each of this game's buttons, menus and forms does.
    verbs: Mapping[str, Handler]
    # For /help: each rule's heading, and the rule in markdown.
    topics: Mapping[str, str]
    # For /game new: each bundled scenario's key and title.
    scenarios: Mapping[str, str] = {}
    # For the demo. A game without one is left out of it.
    troupe: type[Troupe] | None = None

    @abstractmethod
    def opening(self, setup: Setup) -> Command: ...

    @abstractmethod
    def join(self, visit: Visit, options: Mapping[str, str]) -> Answer:
        """`options` holds those of /game join that were given."""

    @abstractmethod
    def tag(self, visit: Visit, what: str | None, against: str | None) -> Answer: ...

    @abstractmethod
    def roll(self, visit: Visit) -> Answer:
        """/roll with no options."""

    @abstractmethod
    def ready(self, visit: Visit) -> Answer: ...

    @abstractmethod
    def order(self, visit: Visit, options: Mapping[str, str]) -> Answer:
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

    def start(self, visit: Visit) -> Answer:
        return Start()

    def next_page(self, visit: Visit) -> Post:
        """What a private page turns into once a move has been made from it."""
        post = self.sheet(visit.view, visit.seat)
        post.buttons = [*post.buttons, *extras(visit.table)]
        return post

    def portrayal(self, view: Any) -> Picture | None:
        """The table as it stands, to close the book of a game whose posts have no pictures."""
        return None

    def secrets(self, visit: Visit) -> Answer | Awaitable[Answer]:
        raise Refused("This game has no GM, and no secrets for one. /sheet shows yours.")
