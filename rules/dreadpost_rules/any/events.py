from collections.abc import Iterable
from typing import NamedTuple

from dreadpost_rules.any.state import Told, Turns
from dreadpost_rules.dice.terms import Verdict
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Seat
from dreadpost_rules.personal import CharacterName, Impersonal, OwnName, Prose, SheetLabel
from dreadpost_rules.table.rolling import RollResult


class Change(NamedTuple):
    entry: SheetLabel
    # None where there is no such entry.
    old: SheetLabel | None
    new: SheetLabel | None


class Joined(Event, kind="any.Joined"):
    name: OwnName
    entries: list[tuple[SheetLabel, SheetLabel]]

    def gist(self) -> str:
        return f"{self.name}'s joining"


class EntriesSet(Event, kind="any.EntriesSet"):
    name: CharacterName
    changes: list[Change]
    by_gm: bool
    reason: Prose = ""
    # For hidden entries: the round in which the timer runs out, and whom it tells.
    due: int | None = None
    tells: Told = "gm"

    def gist(self) -> str:
        return f"the change to {self.name}'s sheet"


class Given(Event, kind="any.Given"):
    name: CharacterName
    what: SheetLabel
    to_name: CharacterName

    def gist(self) -> str:
        return f"{self.name}'s gift"


class TemplateSet(Event, kind="any.TemplateSet"):
    entries: list[tuple[Impersonal, Impersonal]]

    def gist(self) -> str:
        return "the new template"


class TimerRanOut(Event, kind="any.TimerRanOut"):
    name: CharacterName
    entry: Impersonal
    value: Impersonal
    told: bool


class Rolled(RollResult, Writing, kind="any.Rolled"):
    name: CharacterName
    what: SheetLabel
    # The dice and sums, in markdown.
    working: SheetLabel
    totals: list[int]
    faces: list[int]
    target: int | None = None
    verdicts: list[Verdict] = []
    # The bot made it, as time ran out.
    automatic: bool = False
    # What its maker has been called on to roll, and this is not.
    owed: Impersonal = ""

    def gist(self) -> str:
        return f"{self.name}'s roll"

    def dice_shown(self) -> Iterable[tuple[str, int]]:
        return [(self.name, face) for face in self.faces]

    def put_under_spoiler(self) -> None:
        self.working = f"||{self.working}||"


class RolledInSecret(Writing, kind="any.RolledInSecret"):
    filed = True
    name: CharacterName
    what: Impersonal

    def gist(self) -> str:
        return f"{self.name}'s roll"


class Judged(RollResult, Event, kind="any.Judged"):
    """How a roll did against a hidden target."""

    filed = True
    name: CharacterName
    what: Impersonal
    totals: list[int]
    target: int
    verdicts: list[Verdict]


class Called(Event, kind="any.Called"):
    number: int
    seats: list[Seat]
    names: list[CharacterName]
    what: Impersonal
    # None if there is none, or it is hidden.
    target: int | None
    partial: int | None
    secret: bool
    automatic: bool

    def gist(self) -> str:
        return f"the call for {self.what}"


class CallClosed(Event, kind="any.CallClosed"):
    what: Impersonal
    # Those who never rolled.
    names: list[CharacterName]

    def gist(self) -> str:
        return f"the end of the call for {self.what}"


class TurnsSet(Event, kind="any.TurnsSet"):
    turns: Turns
    # Each with its initiative, where that was rolled or given.
    order: list[tuple[CharacterName, int | None]]
    npcs: list[Impersonal] = []

    def gist(self) -> str:
        return "the change of turns"


class RoundBegan(Event, kind="any.RoundBegan"):
    round: int
    # Those who are awaited from its start.
    seats: list[Seat]

    def gist(self) -> str:
        return f"the start of round {self.round}"


class TurnBegan(Event, kind="any.TurnBegan"):
    # None is the GM's answer to a round.
    name: CharacterName | None
    seat: Seat
    prompt: Impersonal = ""
    # The seconds of silence after a post that end it.
    quiet: int = 0

    def gist(self) -> str:
        return f"the start of {self.name or 'the GM'}'s turn"


class Passed(Event, kind="any.Passed"):
    names: list[CharacterName]
    # Their time ran out.
    skipped: bool

    def gist(self) -> str:
        return "a skipped turn" if self.skipped else f"{self.names[0]}'s passing"


class ClockSet(Event, kind="any.ClockSet"):
    clock: Impersonal
    filled: int
    # 0 once it has been taken away.
    size: int

    def gist(self) -> str:
        return f"the change to {self.clock}"
