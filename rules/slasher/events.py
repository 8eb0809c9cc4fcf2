from typing import ClassVar, Literal, NamedTuple

from rules.audience import EVERYONE, Audience
from rules.game import Event, Writing
from rules.model import Seat
from rules.slasher.state import Answer, Arena, Condition, Kind, Side

Names = tuple[str, ...]
Faces = tuple[int, ...]
Call = Literal["stakes", "deadlock", "roll", "blow"]
Ending = Literal["slasher dead", "slasher wins", "nobody left", "stopped"]


class Public(Event):
    to: Audience = EVERYONE


class Deed(Public):
    """Something that a character or their player did, and that can be taken back."""

    name: str

    def gist(self) -> str:
        return f"{self.name}'s last move"


class Narrated(Writing):
    name: str


class Dealt(Public):
    final: ClassVar[bool] = True

    cards: Names


class DiceMoved(Public):
    dice: str
    source: int
    target: int

    def gist(self) -> str:
        return f"the moving of {self.dice}"


class Joined(Deed):
    stats: str
    entries: Names
    chosen: tuple[Condition, ...]
    active: tuple[Condition, ...]
    again: bool


class Renamed(Deed):
    was: str


class DiceNamed(Deed):
    entries: Names


class NpcEntered(Deed):
    profile: str
    groups: Names


class ConditionsChanged(Deed):
    active: tuple[Condition, ...]


class Died(Public):
    name: str
    dropped: Names


class CurtainRose(Public):
    order: Names


class TurnBegan(Public):
    seat: Seat
    name: str
    scene: int
    prompt: str


class StageEmptied(Public):
    absent: Names


class TurnPassed(Deed):
    timed_out: bool


class Role(NamedTuple):
    name: str
    seat: Seat | None
    active: tuple[Condition, ...]


class SceneFramed(Public):
    number: int
    prompt: str
    # Empty when the bot framed it.
    framer: str
    location: str
    dice: str
    objects: Names
    cast: tuple[Role, ...]
    # The slasher is unidentified, so the framer plays it.
    masked: bool
    hook: str = ""

    def gist(self) -> str:
        return f"the framing of scene {self.number}"


class SceneResumed(Public):
    prompt: str
    seats: tuple[Seat, ...]


class SceneEnded(Public):
    number: int
    why: Literal["agreed", "time", "empty"]

    def gist(self) -> str:
        return f"the end of scene {self.number}"


class DirectorChanged(Public):
    seat: Seat | None
    name: str


class TimeSkipped(Public):
    until: str

    def gist(self) -> str:
        return "the time skip"


class PawnMoved(Deed):
    location: str


class Exited(Public):
    name: str
    why: Literal["alone", "silent"]


class ObjectHandled(Deed):
    how: Literal["found", "took", "dropped", "gave", "vetoed", "fixed", "freed"]
    thing: str
    # The location, or whoever received it.
    where: str

    def gist(self) -> str:
        return f"what {self.name} did with {self.thing}"


class ConflictOpened(Public):
    arena: Arena
    stakes: str
    sides: tuple[Names, Names]
    mortal: Names
    # Their lives are wanted as stakes, but need their players' consent.
    spared: Names

    def gist(self) -> str:
        return "the opening of the conflict"


class Called(Public):
    """The conflict has reached a point at which it needs these players."""

    call: Call
    prompt: str
    seats: tuple[Seat, ...]
    names: Names


class StakesProposed(Deed):
    stakes: str
    lethal: bool


class StakesSettled(Public):
    stakes: str
    changed: bool
    mortal: Names

    def gist(self) -> str:
        return "the settling of the stakes"


class LifeStaked(Deed):
    pass


class ConflictJoined(Deed):
    allies: Names
    mortal: bool


class CalledOff(Deed):
    pass


class ArenaChanged(Deed):
    arena: Arena


class Fled(Deed):
    location: str
    drawn_in: tuple[Role, ...]


class Struck(Deed):
    owner: str
    source: str


class Committed(Deed):
    timed_out: bool = False

    def gist(self) -> str:
        return f"{self.name}'s roll"


class Thrown(NamedTuple):
    name: str
    side: Side
    source: str
    # The sides and the face of each die.
    dice: tuple[tuple[int, int], ...]


class Exchanged(Public):
    number: int
    arena: Arena
    sides: tuple[Names, Names]
    thrown: tuple[Thrown, ...]
    # Each side's best pair. All but the last were ties.
    pairs: tuple[tuple[Faces, Faces], ...]
    winner: Side | None
    left: tuple[Faces, Faces]


class BlowTaken(Deed):
    condition: Condition | None
    by_order: bool

    def gist(self) -> str:
        return f"{self.name}'s Blow"


class Gave(Deed):
    why: Literal["chose", "order", "silent", "spent"]

    def gist(self) -> str:
        return f"{self.name}'s giving"


class ConflictEnded(Public):
    stakes: str
    # Empty when both sides ran out of dice.
    winners: Names
    driven_off: bool


class Marked(Public):
    """Losing to the slasher, or as one, has cost a Condition."""

    name: str
    condition: Condition


class OrdersGiven(Event):
    name: str
    answer: Answer
    conditions: tuple[Condition, ...]
    press_on: bool


class Labelled(Public):
    entries: tuple[tuple[Kind, str], ...]
    count: int

    def gist(self) -> str:
        return "the labelling of the slasher"


class VoteOpened(Public):
    seats: tuple[Seat, ...]
    # Each suspect, with the scenes that they shared with the slasher.
    suspects: tuple[tuple[str, tuple[int, ...]], ...]


class BallotCast(Event):
    suspects: Names
    willing: bool


class Unmasked(Public):
    names: Names
    returned: Names
    tally: tuple[tuple[Names, int], ...]
    by_dice: bool
    # The players who must now divide the inheritance.
    heirs: tuple[Seat, ...]

    def gist(self) -> str:
        return "the reveal"


class WishesMade(Event):
    wishes: Names


class Inherited(Public):
    name: str
    lots: Names

    def gist(self) -> str:
        return "the slasher's inheritance"


class ProtagonistRose(Public):
    name: str


class Amended(Public):
    change: str
    reason: str

    def gist(self) -> str:
        return "the amendment"


class StoryEnded(Public):
    ending: Ending
    scenes: int
    slashers: Names
    survivors: Names
    dead: Names
