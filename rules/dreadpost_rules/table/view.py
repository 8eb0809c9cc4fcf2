"""What anyone may know of the table. Each game's view has one as its `table`."""

from dataclasses import dataclass
from typing import NamedTuple

from dreadpost_rules.audience import Audience, Viewer
from dreadpost_rules.model import Instant, Seat
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.state import Joining, Phase


class Awaited(NamedTuple):
    prompt: str
    seats: tuple[Seat, ...]
    stake: str
    due: Instant | None


class OpenMotion(NamedTuple):
    number: int
    prompt: str
    question: str
    ayes: int
    noes: int


class ChosenRule(NamedTuple):
    name: str
    value: str
    meaning: str
    usual: bool


@dataclass(frozen=True, slots=True)
class TableView:
    viewer: Viewer
    game: str
    title: str
    phase: Phase
    host: Seat
    has_gm: bool
    deputies: tuple[Seat, ...]
    players: dict[Seat, str]
    vacant: tuple[Seat, ...]
    joining: Joining
    seats: int
    house_rules: tuple[ChosenRule, ...]
    content_limits: str
    chat: bool
    last_word: bool
    statuses: dict[Seat, str]
    pace: Pace
    by_hand: bool
    paused_until: Instant | None
    # The X-card is up, and whether its scene can be dropped.
    stopped: bool
    can_cut: bool
    dormant: bool
    away: dict[Seat, Instant]
    benched: tuple[Seat, ...]
    waits: tuple[Awaited, ...]
    motions: tuple[OpenMotion, ...]
    # Those who have written their epilogue.
    epilogues: tuple[Seat, ...]
    # The names of the game's moves that the viewer is offered.
    offers: tuple[str, ...]

    @property
    def seated(self) -> bool:
        """The viewer is a player or a GM."""
        return self.viewer.gm or self.viewer.seat in self.players

    def shows(self, to: Audience) -> bool:
        """Whether the viewer may see this. The end opens the teams' rooms, and no room that the table added."""
        return self.viewer.sees(to) or (self.phase == "closed" and not (to.secret or to.added))

    def absent(self, seat: Seat | None) -> bool:
        return seat in self.away or seat in self.benched
