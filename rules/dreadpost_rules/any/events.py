from collections.abc import Iterable
from typing import NamedTuple

from dreadpost_rules.any.state import Told, Turns
from dreadpost_rules.any.systems import TableDice
from dreadpost_rules.any.tracks import Fare
from dreadpost_rules.dice.jargon import Doubling
from dreadpost_rules.dice.terms import Verdict
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Seat
from dreadpost_rules.personal import CharacterName, Impersonal, OwnName, Prose, SheetLabel, TableLabel
from dreadpost_rules.table.rolling import RollResult


class Change(NamedTuple):
    entry: SheetLabel
    # None where there is no such entry.
    old: SheetLabel | None
    new: SheetLabel | None


class Joined(Event, kind="any.Joined", gist="{name}'s joining"):
    name: OwnName
    entries: list[tuple[SheetLabel, SheetLabel]]


class EntriesSet(Event, kind="any.EntriesSet", gist="the change to {name}'s sheet"):
    name: CharacterName
    changes: list[Change]
    by_gm: bool
    reason: Prose = ""
    # For hidden entries: the round in which the timer runs out, and whom it tells.
    due: int | None = None
    tells: Told = "gm"
    # The player who made it, if the sheet is not their character's.
    by: CharacterName = ""


class Fared(Event, kind="any.Fared", gist="the change to {name}'s sheet"):
    """All that the table learns of a change to a hidden sheet."""

    name: CharacterName
    # What was openly added to its main track or taken off, with its sign.
    step: Impersonal = ""
    fare: Fare | None
    # Empty for the GM.
    by: CharacterName = ""


class Offered(Event, kind="any.Offered", gist="{by}'s offer to {name}"):
    number: int
    by: CharacterName
    name: CharacterName
    entry: SheetLabel
    step: Impersonal
    status: Prose


class OfferDropped(Event, kind="any.OfferDropped", gist="the end of {by}'s offer"):
    name: CharacterName
    by: CharacterName
    # Otherwise the sheet no longer allowed it.
    declined: bool


class NpcsMade(Event, kind="any.NpcsMade", gist="the making of {name}"):
    # The character whose player plays them.
    player: CharacterName
    shared: bool
    # Their kind, and then each one's name. There are none if the kind is only kept for later.
    name: CharacterName
    names: list[CharacterName]
    # Empty in the table's copy, if their sheets are hidden.
    entries: list[tuple[SheetLabel, SheetLabel]]


class NpcsGone(Event, kind="any.NpcsGone", gist="the removal of {names[0]}"):
    names: list[CharacterName]


class Given(Event, kind="any.Given", gist="{name}'s gift"):
    name: CharacterName
    what: SheetLabel
    to_name: CharacterName


class TemplateSet(Event, kind="any.TemplateSet", gist="the new template"):
    entries: list[tuple[TableLabel, TableLabel]]


class DiceChosen(Event, kind="any.DiceChosen", gist="the choice of dice"):
    dice: TableDice


class TimerRanOut(Event, kind="any.TimerRanOut"):
    name: CharacterName
    entry: TableLabel
    value: TableLabel
    told: bool


class Rolled(RollResult, Writing, kind="any.Rolled", gist="{name}'s roll"):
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

    def dice_shown(self) -> Iterable[tuple[str, int]]:
        return [(self.name, face) for face in self.faces]

    def put_under_spoiler(self) -> None:
        self.working = f"||{self.working}||"


class Attacked(Rolled, kind="any.Attacked"):
    """Its `target` is None where that is hidden."""

    defender: CharacterName
    # Empty if the roll had a target of its own.
    defence: SheetLabel
    # What came of a hit: the change to an open sheet, or how a hidden one fares.
    change: Change | None = None
    fare: Fare | None = None
    # The damage, as its working and its total.
    damage: Impersonal = ""
    harm: int | None = None
    # What a critical hit did to that damage.
    critical: Doubling | None = None
    # The defender has no track for the damage to come off.
    untracked: bool = False
    # What temporary hit points took, if `change` is for the rest.
    absorbed: Change | None = None
    out_of_turn: bool = False


class RolledInSecret(Writing, kind="any.RolledInSecret", gist="{name}'s roll"):
    filed = True
    name: CharacterName
    what: Impersonal


class Judged(RollResult, Event, kind="any.Judged"):
    """How a roll did against a hidden target."""

    filed = True
    name: CharacterName
    what: Impersonal
    totals: list[int]
    target: int
    verdicts: list[Verdict]


class Called(Event, kind="any.Called", gist="the call for {what}"):
    number: int
    seats: list[Seat]
    names: list[CharacterName]
    what: Impersonal
    # None if there is none, or it is hidden.
    target: int | None
    partial: int | None
    secret: bool
    automatic: bool


class CallClosed(Event, kind="any.CallClosed", gist="the end of the call for {what}"):
    what: Impersonal
    # Those who never rolled.
    names: list[CharacterName]


class TurnsSet(Event, kind="any.TurnsSet", gist="the change of turns"):
    turns: Turns
    # Each with its initiative, where that was rolled or given.
    order: list[tuple[CharacterName, int | None]]
    npcs: list[Impersonal] = []
    together: bool = False


class OrderChanged(Event, kind="any.OrderChanged", gist="the change to the order"):
    joined: list[tuple[CharacterName, int | None]]
    left: list[CharacterName]
    order: list[CharacterName]
    # None if that has not changed.
    together: bool | None


class FightEnded(Event, kind="any.FightEnded", gist="the end of the fight"):
    # What play goes back to.
    turns: Turns


class RoundBegan(Event, kind="any.RoundBegan", gist="the start of round {round}"):
    round: int
    # Those who are awaited from its start.
    seats: list[Seat]


class TurnBegan(Event, kind="any.TurnBegan"):
    # None is the GM's answer to a round.
    name: CharacterName | None
    seat: Seat
    # The others who share the turn, and who else is awaited for it.
    more_names: list[CharacterName] = []
    more_seats: list[Seat] = []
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


class ClockSet(Event, kind="any.ClockSet", gist="the change to {clock}"):
    clock: Impersonal
    filled: int
    # 0 once it has been taken away.
    size: int
