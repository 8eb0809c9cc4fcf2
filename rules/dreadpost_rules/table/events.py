"""The events that every game has."""

from typing import Literal

from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Instant, Room, Seat
from dreadpost_rules.personal import CharacterName, Impersonal, Quoting


class SettingsChanged(Event, kind="table.SettingsChanged"):
    changes: dict[Impersonal, Impersonal]


class Left(Event, kind="table.Left", gist="{name}'s leaving"):
    name: CharacterName
    # As in "at dusk". Empty if at once.
    when: Impersonal = ""


class Started(Event, kind="table.Started"):
    final = True


class Finished(Event, kind="table.Finished"):
    """The game has reached its end, and keeps its secrets until it is closed."""

    host: Seat


class Closed(Event, kind="table.Closed"):
    """The game has ended for good, so the seed of its dice may be published."""

    final = True
    title: Impersonal
    played: bool


class EpilogueWritten(Writing, kind="table.EpilogueWritten"):
    name: CharacterName


class Said(Writing, kind="table.Said"):
    name: CharacterName
    npc: bool = False


class Afterword(Writing, kind=None):
    """A line written later for what befell `name` in an earlier `move`. The recap and the book put it there."""

    filed = True
    name: CharacterName
    move: int

    def tells(self, event: Event) -> bool:
        """Whether this event of that move could be what the line is about."""
        return getattr(event, "name", None) == self.name


class Whispered(Writing, kind="table.Whispered"):
    filed = True
    name: CharacterName


class Paused(Event, kind="table.Paused"):
    until: Instant
    x_card: bool = False
    # The game can drop the scene that is being played.
    can_cut: bool = False


class Resumed(Event, kind="table.Resumed"):
    due: Instant | None
    x_card: bool = False


class Extended(Event, kind="table.Extended"):
    due: Instant
    reason: Literal["asked", "outage", "substitute"]


class Reminded(Event, kind="table.Reminded"):
    seats: tuple[Seat, ...]
    stake: Quoting
    due: Instant


class WentDormant(Event, kind="table.WentDormant"):
    pass


class WentAway(Event, kind="table.WentAway"):
    name: CharacterName
    until: Instant
    # Set if it has yet to begin.
    since: Instant | None = None


class Excused(Event, kind="table.Excused"):
    name: CharacterName


class Benched(Event, kind="table.Benched"):
    seat: Seat
    name: CharacterName
    away: bool


class Returned(Event, kind="table.Returned"):
    name: CharacterName
    # They have called off an absence that had not begun.
    stays: bool = False


class Moved(Event, kind="table.Moved"):
    """Somebody has put a question to the table."""

    number: int
    mover: CharacterName
    question: Quoting
    voters: tuple[Seat, ...]
    # The deadline does not carry it if one of these has been active without voting.
    named: tuple[CharacterName, ...] = ()
    irreversible: bool = False
    # Somebody who would lose a seat can stop it.
    needs_consent: bool = True


class SeatChallenged(Event, kind="table.SeatChallenged"):
    """To someone whom a motion would unseat."""

    number: int
    mover: CharacterName
    question: Quoting
    title: Impersonal


class Voted(Event, kind="table.Voted"):
    in_favour: bool
    settles: bool = False


class Decided(Event, kind="table.Decided"):
    question: Quoting
    passed: bool
    # Why a motion that had the votes could not be carried out.
    obstacle: Quoting = ""
    # Nobody objected, but too few agreed.
    lapsed: bool = False


class Undone(Event, kind="table.Undone"):
    # The first move that no longer counts.
    since: int
    # It alone is taken back, and the moves after it stand.
    alone: bool
    gists: list[Quoting]


class HostChanged(Event, kind="table.HostChanged"):
    final = True
    host: Seat
    gm: bool


class GmDismissed(Event, kind="table.GmDismissed"):
    final = True


class DeputyChanged(Event, kind="table.DeputyChanged"):
    final = True
    seat: Seat
    serving: bool


class SeatGiven(Event, kind="table.SeatGiven"):
    """Whoever sat in `guest` now sits in `seat`, and whoever sat there is out of the game."""

    final = True
    filed = True
    seat: Seat
    guest: Seat
    name: CharacterName


class SeatLost(Event, kind="table.SeatLost"):
    title: Impersonal
    # Empty for the host's seat.
    name: CharacterName = ""
    deputy: bool = False


class Briefed(Event, kind="table.Briefed"):
    name: CharacterName
    title: Impersonal


class RoomOpened(Event, kind="table.RoomOpened"):
    """A room is now in this channel. The rules pass the number on without knowing what it means."""

    final = True
    room: Room
    channel: int
    # Those to call there.
    seats: tuple[Seat, ...] = ()


class GameMoved(Event, kind="table.GameMoved"):
    by: Seat
    title: Impersonal


class RoomLeft(Event, kind="table.RoomLeft"):
    """Whoever sits in `seat` may no longer read a team's room. The rules cannot tell whether they still can."""

    room: Room
    seat: Seat
    substitute: Seat | None = None


class DiceSealed(Event, kind="table.DiceSealed"):
    """The writer adds this and the next, since the seed is no part of the state."""

    seed_hash: Impersonal


class SeedRetired(Event, kind="table.SeedRetired"):
    """The seed of every throw before this move. A `DiceSealed` for its successor follows."""

    filed = True
    seed: Impersonal


class Restored(Event, kind="table.Restored"):
    """The game has gone back to a backup."""


class SeedPublished(Event, kind="table.SeedPublished"):
    seed: Impersonal
    salt: int
    # The hash of the list of every throw.
    seal: Impersonal


class RoomLost(Event, kind="table.RoomLost"):
    room: Room
    title: Impersonal
    locked: bool = False
