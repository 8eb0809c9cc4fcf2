"""What one viewer may know. Tags, orders and ballots appear only in `You`, and only the viewer's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dreadpost_rules.model import Seat
from dreadpost_rules.slasher.events import Call, Faces, Names
from dreadpost_rules.slasher.lengths import Length
from dreadpost_rules.slasher.odds import Hand
from dreadpost_rules.slasher.prizes import Terms
from dreadpost_rules.slasher.prompts import PAIRS_UP_TO, Idea
from dreadpost_rules.slasher.state import Answer, Arena, Card, Condition, Kind, Side, Source, Theme
from dreadpost_rules.slasher.stories import Story
from dreadpost_rules.table.view import TableView

Dice = tuple[int, ...]


class Sheet(NamedTuple):
    name: str
    seat: Seat | None
    # Who plays them just now.
    player: Seat | None
    profile: str
    stats: str
    entries: tuple[Source, ...]
    unnamed: dict[Kind, Dice]
    active: tuple[Condition, ...]
    inactive: tuple[Condition, ...]
    card: int | None
    alive: bool
    on_stage: bool
    in_scene: bool
    slasher: bool
    masked: bool
    protagonist: bool
    # The unidentified slasher may still attack them in this scene.
    fair_game: bool
    spotlights_left: bool
    # They have Conditions, as a PC does.
    could_suffer: bool
    # The scenes that they shared with the unidentified slasher.
    alibis: tuple[int, ...]

    @property
    def objects(self) -> list[Source]:
        return [entry for entry in self.entries if entry.kind == "object"]


class Participant(NamedTuple):
    name: str
    side: Side
    awaited: bool
    gave: bool
    mortal: bool
    blows: int


class Tracker(NamedTuple):
    prompt: str
    call: Call
    arena: Arena
    # What happens if each side wins. One may be empty.
    stakes: tuple[str, str]
    proposed: str
    # How many more labels the unidentified slasher can be given in it.
    labels_left: int
    exchange: int
    participants: tuple[Participant, ...]
    hands: tuple[Faces, ...]

    @property
    def sides(self) -> list[Names]:
        return [tuple(each.name for each in self.participants if each.side == side) for side in (0, 1)]


class Handful(NamedTuple):
    # What to type to tag it. Empty for dice that are rolled anyway.
    tag: str
    name: str
    dice: Dice
    tagged: bool


class Pickup(NamedTuple):
    """The dice that the viewer is about to commit."""

    names: Names
    handfuls: tuple[Handful, ...]
    # Allies count with their untagged dice only, since what they tag is sealed.
    ours: Hand
    # The other side if it tags nothing, and if it tags all that it has.
    least: Hand
    most: Hand
    owes_label: bool
    arenas: tuple[Arena, ...]


class Invitation(NamedTuple):
    """A Blow or a death that the viewer may write a line for."""

    name: str
    cost: Condition | None
    social: bool


class You(NamedTuple):
    acting_as: Names = ()
    # Those of them who could take a side in the conflict.
    onlookers: Names = ()
    # Whose hands handle objects, and whom standing orders are for.
    handler: str = ""
    ordering: str = ""
    answer: Answer = "ask"
    blows: tuple[Condition, ...] = ()
    press_on: bool = False
    pickup: Pickup | None = None
    # The Conditions that they could choose from, on taking the Blow and on giving.
    blow_costs: tuple[Condition, ...] = ()
    loss_costs: tuple[Condition, ...] = ()
    strikable: Names = ()
    ballot: Names = ()
    ideas: tuple[Idea, ...] = ()
    amendable: Names = ()
    # They have written in this scene, were the last to add to it from off screen, or have a frame held.
    spoken: bool = False
    offered: bool = False
    holding: bool = False
    # The labels to give the slasher if they play it, as they would be typed, and a clue to propose if they do not.
    labels: str = ""
    clue: str = ""
    # What they could tag, and the bot's stakes that they could open a conflict for.
    at_hand: tuple[Source, ...] = ()
    terms: tuple[Terms, ...] = ()
    untold: Invitation | None = None


@dataclass(frozen=True, slots=True)
class SlasherView:
    table: TableView
    length: Length
    story: Story
    # A number that differs from one game to the next, from the deal of the cards.
    deal: int
    sheets: tuple[Sheet, ...]
    places: tuple[Card, ...]
    begun: bool
    # The scene being played, or else the last one.
    scene: int
    scene_card: int | None
    # Those who have marked their last line in it.
    finished: tuple[Seat, ...]
    # The slasher may yet strike in it, dice have been thrown in it, and who has died in it.
    quiet: bool
    rolled: bool
    fallen: Names
    finale: bool
    finales: int
    theme: Theme
    # No slasher has struck in it or is about to, and nobody has quarrelled yet.
    lull: bool
    # The slasher has struck since the reveal.
    has_struck: bool
    # The dice that wait for the slasher's next conflict: for it, and against it.
    omens: Dice
    breaks: Dice
    omens_offered: int
    # Clues that have been proposed, and labels that the slasher cannot roll next.
    proposed: Names
    exposed: Names
    # After the reveal, the labels that could still be turned against the slasher, and those that have been.
    unexplained: Names
    explained: Names
    framer: Seat | None
    director: Seat | None
    conflicts: int
    conflict: Tracker | None
    labelled: int
    # The active Conditions that a PC must have before their life can be at stake.
    shield: int
    # An object found in this scene could have the spotlight.
    spotlight_free: bool
    revealed: bool
    # While the vote is open: each suspect, with the scenes that they shared with the slasher.
    suspects: tuple[tuple[str, tuple[int, ...]], ...]
    # While several slashers divide the inheritance: each lot's name, and how it is shown.
    lots: dict[str, str]
    you: You

    def sheet(self, name: str) -> Sheet:
        return next(sheet for sheet in self.sheets if sheet.name == name)

    def sheet_of(self, seat: Seat | None) -> Sheet | None:
        return next((sheet for sheet in self.sheets if seat is not None and sheet.seat == seat), None)

    def awaits(self, seat: Seat | None) -> bool:
        return any(seat in wait.seats for wait in self.table.waits[:1])

    def line(self, examples: Sequence[str], number: int, **names: str) -> str:
        """An example of prose. Nothing notes which have been used, so `number` must differ each time in a game."""
        it = self.slasher_name if self.revealed else "it"
        story = {"shame": self.story.shame, "figure": self.story.figure, "weapon": self.weapon}
        return examples[(self.deal + number) % len(examples)].format(slasher=self.slasher_name, it=it, **story, **names)

    def number(self, sheet: Sheet) -> int:
        """Their place in the order of joining."""
        return [each.name for each in self.sheets if each.seat is not None or each == sheet].index(sheet.name)

    def turn(self, sheet: Sheet) -> int:
        """A number of their own for each part in each scene, as long as casts are of the size that is advised."""
        cast = [each.name for each in self.sheets if (each.in_scene and not each.slasher) or each == sheet]
        return (2 if len(self.table.players) <= PAIRS_UP_TO else 3) * self.scene + cast.index(sheet.name)

    @property
    def slasher_name(self) -> str:
        return next((sheet.name for sheet in self.sheets if sheet.slasher and sheet.alive), "")

    @property
    def weapon(self) -> str:
        carried = (thing.name for sheet in self.sheets if sheet.slasher for thing in reversed(sheet.objects))
        return next(carried, self.story.weapon).lower()
