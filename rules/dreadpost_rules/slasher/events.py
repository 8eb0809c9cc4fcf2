"""The slasher game's events."""

from typing import Annotated, Literal, NamedTuple

from dreadpost_rules.audience import EVERYONE, Audience
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Seat
from dreadpost_rules.personal import CharacterName, Impersonal, OwnName, Prose, Quoting, SheetLabel, name_in
from dreadpost_rules.slasher.state import Answer, Arena, Condition, Kind, Side, Theme
from dreadpost_rules.table.events import Afterword

Names = tuple[CharacterName, ...]
Faces = tuple[int, ...]
Call = Literal["stakes", "deadlock", "roll", "blow"]
# From "spent" on, they could not struggle on. That one is in stored games only, and does not say why not.
Giving = Literal["chose", "order", "silent", "spent", "masked", "no dice", "doomed"]
Ending = Literal["slasher dead", "slasher wins", "nobody left", "stopped"]


class Public(Event, kind=None):
    to: Audience = EVERYONE


class Deed(Public, kind=None, gist="{name}'s last move"):
    """Something that a character or their player did, and that can be taken back."""

    name: CharacterName


NARRATOR = "The narrator"


class Narrated(Writing, kind="slasher.Narrated"):
    name: Annotated[str, name_in("Meanwhile, from {}", "{}")]

    def voice(self) -> str:
        return self.name or NARRATOR


class LineAdded(Afterword, kind="slasher.LineAdded"):
    last_words: bool

    def tells(self, event: Event) -> bool:
        return isinstance(event, Died if self.last_words else BlowTaken) and event.name == self.name

    def voice(self) -> str:
        return self.name


class Dealt(Public, kind="slasher.Dealt"):
    final = True

    cards: tuple[Impersonal, ...]
    opens: bool = False


class PremiseSet(Public, kind="slasher.PremiseSet", gist="the premise"):
    town: Prose
    night: Prose
    wrong: Prose


class DiceMoved(Public, kind="slasher.DiceMoved", gist="the moving of {dice}"):
    dice: Impersonal
    source: int
    target: int


class Joined(Deed, kind="slasher.Joined"):
    name: OwnName
    stats: Impersonal
    entries: tuple[SheetLabel, ...]
    chosen: tuple[Condition, ...]
    active: tuple[Condition, ...]
    again: bool


class Renamed(Deed, kind="slasher.Renamed"):
    name: OwnName
    was: CharacterName


class DiceNamed(Deed, kind="slasher.DiceNamed"):
    entries: tuple[SheetLabel, ...]


class NpcEntered(Deed, kind="slasher.NpcEntered"):
    profile: Impersonal
    groups: tuple[Impersonal, ...]


class ConditionsChanged(Deed, kind="slasher.ConditionsChanged"):
    active: tuple[Condition, ...]


class Died(Public, kind="slasher.Died"):
    name: CharacterName
    dropped: tuple[Impersonal, ...]
    location: Impersonal = ""
    # For an innocent PC: how many are left.
    left: int | None = None
    # Whoever is invited to write the last words.
    seats: tuple[Seat, ...] = ()


class CurtainRose(Public, kind="slasher.CurtainRose"):
    order: Names
    # The town, the night and the old wrong.
    premise: tuple[Prose, ...] = ()


class TurnBegan(Public, kind="slasher.TurnBegan"):
    seat: Seat
    name: CharacterName
    scene: int
    prompt: Impersonal
    finale: bool = False


class OffScreen(Event, kind="slasher.OffScreen"):
    """Somebody has posted, and may think that their character has walked into the scene."""

    name: CharacterName


class FrameHeld(Event, kind="slasher.FrameHeld"):
    location: Impersonal
    cast: Names
    author: Seat
    words: Prose


class FrameReturned(Event, kind="slasher.FrameReturned"):
    """The story has moved on so that a held frame cannot open."""

    author: Seat
    words: Prose


class StageEmptied(Public, kind="slasher.StageEmptied"):
    absent: Names


class TurnPassed(Deed, kind="slasher.TurnPassed"):
    timed_out: bool


class Role(NamedTuple):
    name: CharacterName
    seat: Seat | None
    active: tuple[Condition, ...]


class SceneFramed(Public, kind="slasher.SceneFramed", gist="the framing of scene {number}"):
    number: int
    prompt: Impersonal
    # Empty when the bot framed it.
    framer: CharacterName
    location: Impersonal
    dice: Impersonal
    objects: tuple[Impersonal, ...]
    cast: tuple[Role, ...]
    # The slasher is unidentified, so the framer plays it.
    masked: bool
    hook: Quoting = ""
    # The players of the slasher, who are called to strike.
    hunters: tuple[Seat, ...] = ()
    finale: bool = False
    up_next: CharacterName = ""
    theme: Theme = "attack"
    # Which finale it is, and the survivors who are kept out of it by being Alone.
    part: int = 1
    apart: Names = ()


class SceneResumed(Public, kind="slasher.SceneResumed"):
    prompt: Impersonal
    seats: tuple[Seat, ...]


class LastLineMarked(Deed, kind="slasher.LastLineMarked", gist="{name}'s last line"):
    # Those who have yet to mark theirs.
    awaited: Names


class SceneEnded(Public, kind="slasher.SceneEnded", gist="the end of scene {number}"):
    number: int
    why: Literal["agreed", "time", "empty", "x-card"]


class DirectorChanged(Public, kind="slasher.DirectorChanged"):
    seat: Seat | None
    name: CharacterName


class TimeSkipped(Public, kind="slasher.TimeSkipped", gist="the time skip"):
    until: Prose


class PawnMoved(Deed, kind="slasher.PawnMoved"):
    location: Impersonal


class Exited(Public, kind="slasher.Exited"):
    name: CharacterName
    why: Literal["alone", "silent"]


class ObjectHandled(Deed, kind="slasher.ObjectHandled", gist="what {name} did with {thing}"):
    how: Literal["found", "took", "dropped", "gave", "vetoed", "fixed", "freed"]
    thing: Impersonal
    # The location, or whoever received it.
    where: CharacterName


class ConflictOpened(Public, kind="slasher.ConflictOpened", gist="the opening of the conflict"):
    arena: Arena
    stakes: Prose
    sides: tuple[Names, Names]
    mortal: Names
    # Their lives are wanted as stakes, but need their players' consent.
    spared: Names
    counter: Prose = ""


class Called(Public, kind="slasher.Called"):
    """The conflict has reached a point at which it needs these players."""

    call: Call
    prompt: Impersonal
    seats: tuple[Seat, ...]
    names: Names
    singly: bool = False
    # Those of them who die if they give.
    mortal: Names = ()
    # Those to whom giving costs a Condition, those to whom a Blow costs none, and those whom a Blow would kill.
    marked: Names = ()
    unhurt: Names = ()
    doomed: Names = ()
    # Those who have rolled all that they have, and could only name dice or change the arena.
    emptied: Names = ()


class StakesProposed(Deed, kind="slasher.StakesProposed"):
    stakes: Prose
    lethal: bool
    counter: Prose = ""


class StakesSettled(Public, kind="slasher.StakesSettled", gist="the settling of the stakes"):
    stakes: Prose
    changed: bool
    mortal: Names
    counter: Prose = ""
    # The side that named them, and the other.
    sides: tuple[Names, Names] = ((), ())


class LifeStaked(Deed, kind="slasher.LifeStaked"):
    pass


class ConflictJoined(Deed, kind="slasher.ConflictJoined"):
    allies: Names
    mortal: bool
    # They pick up their dice in the same move.
    rolls: bool = False


class CalledOff(Deed, kind="slasher.CalledOff"):
    pass


class ArenaChanged(Deed, kind="slasher.ArenaChanged"):
    arena: Arena


class Fled(Deed, kind="slasher.Fled"):
    location: Impersonal
    drawn_in: tuple[Role, ...]


class Struck(Deed, kind="slasher.Struck"):
    owner: CharacterName
    source: SheetLabel


class Committed(Deed, kind="slasher.Committed", gist="{name}'s roll"):
    timed_out: bool = False


class Thrown(NamedTuple):
    name: CharacterName
    side: Side
    source: SheetLabel
    # The sides and the face of each die.
    dice: tuple[tuple[int, int], ...]
    # For an omen or a lucky break, the character whose player offered it.
    maker: CharacterName = ""


class Exchanged(Public, kind="slasher.Exchanged"):
    number: int
    arena: Arena
    sides: tuple[Names, Names]
    thrown: tuple[Thrown, ...]
    # Each side's best pair. All but the last were ties.
    pairs: tuple[tuple[Faces, Faces], ...]
    winner: Side | None
    # The best of what each side has left, and how many lower dice it has beside those.
    left: tuple[Faces, Faces]
    lower: tuple[int, int] = (0, 0)

    def dice_shown(self) -> list[tuple[str, int]]:
        return [(each.name, face) for each in self.thrown for _, face in each.dice]


class BlowTaken(Deed, kind="slasher.BlowTaken", gist="{name}'s Blow"):
    condition: Condition | None
    by_order: bool
    # It came with no line, and one is invited.
    untold: bool = False


class Gave(Deed, kind="slasher.Gave", gist="{name}'s giving"):
    why: Giving


class ConflictEnded(Public, kind="slasher.ConflictEnded"):
    stakes: Prose
    # Empty when both sides ran out of dice.
    winners: Names
    driven_off: bool
    # If the side that named the stakes has lost: who they are, and what happens instead.
    thwarted: Names = ()
    counter: Prose = ""


class Marked(Public, kind="slasher.Marked"):
    """Losing to the slasher, or as one, has cost a Condition."""

    name: CharacterName
    condition: Condition


class OrdersGiven(Event, kind="slasher.OrdersGiven"):
    name: CharacterName
    answer: Answer
    conditions: tuple[Condition, ...]
    press_on: bool
    author: Seat | None = None
    line: Prose = ""


class Labelled(Public, kind="slasher.Labelled", gist="the labelling of the slasher"):
    entries: tuple[tuple[Kind, Impersonal], ...]
    count: int


class OmenOffered(Deed, kind="slasher.OmenOffered"):
    lucky: bool
    sides: int


class ClueProposed(Deed, kind="slasher.ClueProposed"):
    clue: Impersonal


class ClueLapsed(Event, kind="slasher.ClueLapsed"):
    """Other labels have taken the last die that a proposed clue could have had."""

    clue: Impersonal


class Exposed(Deed, kind="slasher.Exposed"):
    clue: Impersonal


class Lurked(Deed, kind="slasher.Lurked"):
    # What they gain. Empty if they have all that lurking can give.
    dice: tuple[int, ...]


class Prey(NamedTuple):
    name: CharacterName
    active: tuple[Condition, ...]
    carrying: tuple[Impersonal, ...]


class SlasherBriefed(Event, kind="slasher.SlasherBriefed"):
    name: CharacterName
    prey: tuple[Prey, ...]
    # The most scenes that there can be before the finale.
    scenes: int | None


class VoteOpened(Public, kind="slasher.VoteOpened"):
    seats: tuple[Seat, ...]
    # Each suspect, with the scenes that they shared with the slasher.
    suspects: tuple[tuple[CharacterName, tuple[int, ...]], ...]


class BallotCast(Event, kind="slasher.BallotCast"):
    suspects: Names
    willing: bool
    second: Names = ()


class Unmasked(Public, kind="slasher.Unmasked", gist="the reveal"):
    names: Names
    returned: Names
    tally: tuple[tuple[Names, int], ...]
    by_dice: bool
    # The players who must now divide the inheritance.
    heirs: tuple[Seat, ...]
    # Ballots whose first choice did not stand: those that went to a second, and those that had none that stood.
    passed_on: int = 0
    void: int = 0


class WishesMade(Event, kind="slasher.WishesMade"):
    wishes: tuple[Impersonal, ...]


class Inherited(Public, kind="slasher.Inherited", gist="the slasher's inheritance"):
    name: CharacterName
    lots: tuple[Impersonal, ...]


class ProtagonistRose(Public, kind="slasher.ProtagonistRose"):
    name: CharacterName


class Amended(Public, kind="slasher.Amended", gist="the amendment"):
    change: Quoting
    reason: Prose

    def renamed(self) -> tuple[str, str] | None:
        old, found, new = self.change.partition(": name to ")
        return (old, new) if found else None


class StoryEnded(Public, kind="slasher.StoryEnded"):
    ending: Ending
    scenes: int
    slashers: Names
    survivors: Names
    dead: Names


# What is told only in a private scene, if the conflict was opened there or the change was made there.
IN_CONFLICT = (
    *(ConflictOpened, StakesProposed, StakesSettled, LifeStaked, ConflictJoined, CalledOff, ArenaChanged, Struck),
    *(Called, Committed, Exchanged, BlowTaken, Gave, ConflictEnded, Marked),
)
ON_SHEETS = (DiceNamed, NpcEntered, ConditionsChanged, PawnMoved, ObjectHandled)
