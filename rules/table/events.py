from typing import ClassVar, Literal

from rules.game import Event, Writing
from rules.model import Instant, Room, Seat


class SettingsChanged(Event):
    changes: dict[str, str]


class Left(Event):
    name: str

    def gist(self) -> str:
        return f"{self.name}'s leaving"


class Started(Event):
    final: ClassVar[bool] = True


class Closed(Event):
    """The game has ended for good, so the seed of its dice may be published."""

    final: ClassVar[bool] = True
    title: str
    played: bool


class EpilogueWritten(Writing):
    name: str


class Said(Writing):
    name: str
    npc: bool = False


class Whispered(Writing):
    name: str


class Paused(Event):
    until: Instant
    x_card: bool = False


class Resumed(Event):
    due: Instant | None


class Extended(Event):
    due: Instant
    reason: Literal["asked", "outage", "substitute"]


class Reminded(Event):
    seats: tuple[Seat, ...]
    stake: str
    due: Instant


class WentDormant(Event):
    pass


class WentAway(Event):
    name: str
    until: Instant


class Excused(Event):
    name: str


class Benched(Event):
    seat: Seat
    name: str
    away: bool


class Returned(Event):
    name: str


class Moved(Event):
    """Somebody has put a question to the table."""

    number: int
    mover: str
    question: str
    voters: tuple[Seat, ...]


class Voted(Event):
    in_favour: bool


class Decided(Event):
    question: str
    passed: bool
    # Why a motion that had the votes could not be carried out.
    obstacle: str = ""


class Undone(Event):
    # The first move that no longer counts.
    since: int
    # It alone is taken back, and the moves after it stand.
    alone: bool
    gists: list[str]


class HostChanged(Event):
    final: ClassVar[bool] = True
    host: Seat
    gm: bool


class GmDismissed(Event):
    final: ClassVar[bool] = True


class DeputyChanged(Event):
    final: ClassVar[bool] = True
    seat: Seat
    serving: bool


class SeatGiven(Event):
    """Whoever sat in `guest` now sits in `seat`, and whoever sat there is out of the game."""

    final: ClassVar[bool] = True
    filed: ClassVar[bool] = True
    seat: Seat
    guest: Seat
    name: str


class Briefed(Event):
    name: str
    title: str


class RoomOpened(Event):
    """A room is now in this channel. The rules pass the number on without knowing what it means."""

    final: ClassVar[bool] = True
    room: Room
    channel: int


class RoomLeft(Event):
    """Whoever sits in `seat` may no longer read a team's room. The rules cannot tell whether they still can."""

    room: Room
    seat: Seat
    substitute: Seat | None = None


class DiceSealed(Event):
    """The referee adds this and the next, since the seed is no part of the state."""

    seed_hash: str


class SeedPublished(Event):
    seed: str
    salt: int
    # The hash of the list of every throw.
    seal: str


class RoomLost(Event):
    room: Room
    title: str
