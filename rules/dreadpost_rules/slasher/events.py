from typing import ClassVar, Literal, NamedTuple

from dreadpost_rules.audience import EVERYONE, Audience
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Seat
from dreadpost_rules.slasher.state import Answer, Arena, Condition, Kind, Side

Names = tuple[str, ...]
Faces = tuple[int, ...]
Call = Literal["stakes", "deadlock", "roll", "blow"]
Ending = Literal["slasher dead", "slasher wins", "nobody left", "stopped"]


class Public(Event, kind="slasher.Public"):
    to: Audience = EVERYONE


class Deed(Public, kind="slasher.Deed"):
    """Something that a character or their player did, and that can be taken back."""

    name: str

    def gist(self) -> str:
        return f"{self.name}'s last move"


class Narrated(Writing, kind="slasher.Narrated"):
    name: str


class Dealt(Public, kind="slasher.Dealt"):
    final: ClassVar[bool] = True

    cards: Names


class DiceMoved(Public, kind="slasher.DiceMoved"):
    dice: str
    source: int
    target: int

    def gist(self) -> str:
        return f"the moving of {self.dice}"


class Joined(Deed, kind="slasher.Joined"):
    stats: str
    entries: Names
    chosen: tuple[Condition, ...]
    active: tuple[Condition, ...]
    again: bool


class Renamed(Deed, kind="slasher.Renamed"):
    was: str


class DiceNamed(Deed, kind="slasher.DiceNamed"):
    entries: Names


class NpcEntered(Deed, kind="slasher.NpcEntered"):
    profile: str
    groups: Names


class ConditionsChanged(Deed, kind="slasher.ConditionsChanged"):
    active: tuple[Condition, ...]


class Died(Public, kind="slasher.Died"):
    name: str
    dropped: Names


class CurtainRose(Public, kind="slasher.CurtainRose"):
    order: Names


class TurnBegan(Public, kind="slasher.TurnBegan"):
    seat: Seat
    name: str
    scene: int
    prompt: str


class StageEmptied(Public, kind="slasher.StageEmptied"):
    absent: Names


class TurnPassed(Deed, kind="slasher.TurnPassed"):
    timed_out: bool


class Role(NamedTuple):
    name: str
    seat: Seat | None
    active: tuple[Condition, ...]


class SceneFramed(Public, kind="slasher.SceneFramed"):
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


class SceneResumed(Public, kind="slasher.SceneResumed"):
    prompt: str
    seats: tuple[Seat, ...]


class SceneEnded(Public, kind="slasher.SceneEnded"):
    number: int
    why: Literal["agreed", "time", "empty"]

    def gist(self) -> str:
        return f"the end of scene {self.number}"


class DirectorChanged(Public, kind="slasher.DirectorChanged"):
    seat: Seat | None
    name: str


class TimeSkipped(Public, kind="slasher.TimeSkipped"):
    until: str

    def gist(self) -> str:
        return "the time skip"


class PawnMoved(Deed, kind="slasher.PawnMoved"):
    location: str


class Exited(Public, kind="slasher.Exited"):
    name: str
    why: Literal["alone", "silent"]


class ObjectHandled(Deed, kind="slasher.ObjectHandled"):
    how: Literal["found", "took", "dropped", "gave", "vetoed", "fixed", "freed"]
    thing: str
    # The location, or whoever received it.
    where: str

    def gist(self) -> str:
        return f"what {self.name} did with {self.thing}"


class ConflictOpened(Public, kind="slasher.ConflictOpened"):
    arena: Arena
    stakes: str
    sides: tuple[Names, Names]
    mortal: Names
    # Their lives are wanted as stakes, but need their players' consent.
    spared: Names

    def gist(self) -> str:
        return "the opening of the conflict"


class Called(Public, kind="slasher.Called"):
    """The conflict has reached a point at which it needs these players."""

    call: Call
    prompt: str
    seats: tuple[Seat, ...]
    names: Names


class StakesProposed(Deed, kind="slasher.StakesProposed"):
    stakes: str
    lethal: bool


class StakesSettled(Public, kind="slasher.StakesSettled"):
    stakes: str
    changed: bool
    mortal: Names

    def gist(self) -> str:
        return "the settling of the stakes"


class LifeStaked(Deed, kind="slasher.LifeStaked"):
    pass


class ConflictJoined(Deed, kind="slasher.ConflictJoined"):
    allies: Names
    mortal: bool


class CalledOff(Deed, kind="slasher.CalledOff"):
    pass


class ArenaChanged(Deed, kind="slasher.ArenaChanged"):
    arena: Arena


class Fled(Deed, kind="slasher.Fled"):
    location: str
    drawn_in: tuple[Role, ...]


class Struck(Deed, kind="slasher.Struck"):
    owner: str
    source: str


class Committed(Deed, kind="slasher.Committed"):
    timed_out: bool = False

    def gist(self) -> str:
        return f"{self.name}'s roll"


class Thrown(NamedTuple):
    name: str
    side: Side
    source: str
    # The sides and the face of each die.
    dice: tuple[tuple[int, int], ...]


class Exchanged(Public, kind="slasher.Exchanged"):
    number: int
    arena: Arena
    sides: tuple[Names, Names]
    thrown: tuple[Thrown, ...]
    # Each side's best pair. All but the last were ties.
    pairs: tuple[tuple[Faces, Faces], ...]
    winner: Side | None
    left: tuple[Faces, Faces]


class BlowTaken(Deed, kind="slasher.BlowTaken"):
    condition: Condition | None
    by_order: bool

    def gist(self) -> str:
        return f"{self.name}'s Blow"


class Gave(Deed, kind="slasher.Gave"):
    why: Literal["chose", "order", "silent", "spent"]

    def gist(self) -> str:
        return f"{self.name}'s giving"


class ConflictEnded(Public, kind="slasher.ConflictEnded"):
    stakes: str
    # Empty when both sides ran out of dice.
    winners: Names
    driven_off: bool


class Marked(Public, kind="slasher.Marked"):
    """Losing to the slasher, or as one, has cost a Condition."""

    name: str
    condition: Condition


class OrdersGiven(Event, kind="slasher.OrdersGiven"):
    name: str
    answer: Answer
    conditions: tuple[Condition, ...]
    press_on: bool


class Labelled(Public, kind="slasher.Labelled"):
    entries: tuple[tuple[Kind, str], ...]
    count: int

    def gist(self) -> str:
        return "the labelling of the slasher"


class VoteOpened(Public, kind="slasher.VoteOpened"):
    seats: tuple[Seat, ...]
    # Each suspect, with the scenes that they shared with the slasher.
    suspects: tuple[tuple[str, tuple[int, ...]], ...]


class BallotCast(Event, kind="slasher.BallotCast"):
    suspects: Names
    willing: bool


class Unmasked(Public, kind="slasher.Unmasked"):
    names: Names
    returned: Names
    tally: tuple[tuple[Names, int], ...]
    by_dice: bool
    # The players who must now divide the inheritance.
    heirs: tuple[Seat, ...]

    def gist(self) -> str:
        return "the reveal"


class WishesMade(Event, kind="slasher.WishesMade"):
    wishes: Names


class Inherited(Public, kind="slasher.Inherited"):
    name: str
    lots: Names

    def gist(self) -> str:
        return "the slasher's inheritance"


class ProtagonistRose(Public, kind="slasher.ProtagonistRose"):
    name: str


class Amended(Public, kind="slasher.Amended"):
    change: str
    reason: str

    def gist(self) -> str:
        return "the amendment"


class StoryEnded(Public, kind="slasher.StoryEnded"):
    ending: Ending
    scenes: int
    slashers: Names
    survivors: Names
    dead: Names
