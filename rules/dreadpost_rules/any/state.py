from itertools import accumulate
from typing import Literal, NamedTuple

from pydantic import Field

from dreadpost_rules.any import tracks
from dreadpost_rules.any.systems import Rollable, TableDice
from dreadpost_rules.game import State
from dreadpost_rules.model import Forbidden, Instant, Model, Seat
from dreadpost_rules.names import TEXT_LIMIT
from dreadpost_rules.personal import CharacterName, Impersonal, Prose, SheetLabel, TableLabel
from dreadpost_rules.table.state import Phase

MOST_PLAYERS, MOST_CALLS, MOST_CLOCKS, MOST_NPCS = 24, 5, 12, 20
MOST_NPC_SHEETS, MOST_KINDS, MOST_OFFERS = 40, 50, 24
# The rolls for hidden entries are counted under a number that no seat has.
HIDDEN: Seat = 0

Turns = Literal["free", "rounds", "fixed", "rolled"]
Told = Literal["gm", "player"]
# A player's seat, or a negative number for an NPC.
SheetId = int
# Who plays a sheet: the GM or host, any of the players, or one of them.
Keeper = Literal["gm", "table"] | Seat


class Hidden(Model):
    """An entry that the GM keeps from the table."""

    value: TableLabel
    # The round in which its timer runs out.
    due: int | None = None
    tells: Told = "gm"
    # Its owner has been told, and sees it.
    known: bool = False
    # The round in which its timer ran out, until the GM next changes it.
    ran_out: int | None = None


class Character(Model):
    name: CharacterName
    # Each value as text, which is read only when a roll or a change needs it.
    entries: dict[SheetLabel, SheetLabel] = Field(default_factory=dict)
    hidden: dict[TableLabel, Hidden] = Field(default_factory=dict)
    tagged: SheetLabel = ""
    # The lines of a paste that its entries do not hold in full, and those that may have been misread.
    notes: list[SheetLabel] = Field(default_factory=list)
    doubts: list[SheetLabel] = Field(default_factory=list)
    # Entries that a paste may have meant, which no roll uses until they are accepted.
    guesses: dict[SheetLabel, SheetLabel] = Field(default_factory=dict)
    # The guesses that have been answered, as they were offered, which are not offered again.
    answered: list[SheetLabel] = Field(default_factory=list)
    # The notes with numbers that were neither read nor offered.
    unread: list[SheetLabel] = Field(default_factory=list)
    # How often each entry has been rolled.
    rolled: dict[SheetLabel, int] = Field(default_factory=dict)

    @property
    def is_secret(self) -> bool:
        return False

    @property
    def off_sheet(self) -> list[str]:
        """What was pasted and is no entry."""
        return [*self.notes, *(f"{name}: {value}" for name, value in self.guesses.items())]

    @property
    def to_mend(self) -> list[str]:
        """Its guesses and its doubtful and unread lines, or as many as a form holds."""
        lines = [*(f"{name}: {value}" for name, value in self.guesses.items()), *self.doubts, *self.unread]
        ends = accumulate(len(line) + 1 for line in lines)
        return [line for line, end in zip(lines, ends, strict=True) if end <= TEXT_LIMIT]


class Npc(Character):
    # What it was made as, such as Goblin. Empty if it is only a name in the order.
    kind: Impersonal = ""
    keeper: Keeper = "gm"
    # Only the GM sees its entries.
    secret: bool = False
    # It has fled or outlasted a fight, so it is in the next only if it is named or there are no others.
    withdrawn: bool = False

    @property
    def is_secret(self) -> bool:
        return self.secret


class Departed(Model):
    """What the GM had hidden on the sheet of a player who has left, in case they join again."""

    name: CharacterName
    hidden: dict[TableLabel, Hidden]


class Call(Model):
    number: int
    # Those who have yet to roll.
    seats: list[Seat]
    what: Impersonal
    target: int | None = None
    # A lower total that is still a partial success.
    partial: int | None = None
    hidden_target: bool = False
    secret: bool = False
    # The bot rolls for whoever lets the time run out.
    automatic: bool = False

    @property
    def prompt(self) -> str:
        return f"call{self.number}"


class Clock(Model):
    filled: int
    size: int


class Place(NamedTuple):
    """In the order of turns."""

    sheet: SheetId
    initiative: int | None = None


class Earlier(Model):
    """The turns to go back to when a fight is over."""

    turns: Turns = "rounds"
    order: list[Place] = Field(default_factory=list)


class Offer(Model):
    """A player's change to another player's sheet, which waits to be taken up: a step to an entry, or a status."""

    number: int
    sheet: SheetId
    by: CharacterName
    name: CharacterName
    entry: SheetLabel = ""
    step: Impersonal = ""
    status: Prose = ""


class Script(Model):
    # Each kind of NPC as it was made, the most recently made last.
    kinds: dict[Impersonal, Npc] = Field(default_factory=dict)


class AnyGame(State):
    script: Script | str = ""
    characters: dict[Seat, Character] = Field(default_factory=dict)
    npcs: dict[SheetId, Npc] = Field(default_factory=dict)
    npcs_made: int = 0
    offers: list[Offer] = Field(default_factory=list)
    offers_made: int = 0
    departed: dict[Seat, Departed] = Field(default_factory=dict)
    template: dict[TableLabel, TableLabel] = Field(default_factory=dict)
    dice: TableDice | None = None
    template_notes: list[SheetLabel] = Field(default_factory=list)
    # How many rolls each seat has made, which is the occasion of its next.
    rolls: dict[Seat, int] = Field(default_factory=dict)
    calls: list[Call] = Field(default_factory=list)
    calls_made: int = 0
    clocks: dict[Impersonal, Clock] = Field(default_factory=dict)
    hidden_clocks: dict[Impersonal, Clock] = Field(default_factory=dict)
    turns: Turns = "rounds"
    round: int = 0
    order: list[Place] = Field(default_factory=list)
    # The first place in `order` whose turn it is, and how many from there on share that turn.
    turn: int = 0
    acting: int = 0
    # In this round. Unlike `turn`, it stays as it is when somebody joins the order.
    turns_begun: int = 0
    # Players who are next to each other in the order share a turn.
    together: bool = False
    # What the players rolled for their places.
    initiative: Impersonal = ""
    earlier: Earlier | None = None
    # Who has finished this round or, with an order, this turn.
    posted: list[Seat] = Field(default_factory=list)
    # Who has posted in their turn and may post more, with the time of their last post.
    writing: dict[Seat, Instant] = Field(default_factory=dict)
    # Who last finished, and when. A post of theirs that follows at once belongs to that turn.
    finished: tuple[Seat, Instant] | None = None
    # The players have had their round, and the GM answers.
    gm_answers: bool = False

    def open_script(self) -> Script:
        if isinstance(self.script, str):
            self.script = Script.model_validate_json(self.script or "{}")
        return self.script

    @property
    def sheets(self) -> dict[SheetId, Character]:
        return {**self.characters, **self.npcs}

    @property
    def foes(self) -> list[SheetId]:
        """The GM's NPCs that are still standing."""
        return [sheet for sheet, npc in self.npcs.items() if npc.keeper == "gm" and not self.is_down(sheet)]

    def sheet(self, sheet: SheetId) -> Character:
        return self.npcs[sheet] if sheet < 0 else self.characters[sheet]

    def rollable(self, character: Character) -> Rollable:
        return Rollable(character.entries, self.dice, character.off_sheet)

    def keeper(self, sheet: SheetId) -> Keeper:
        return self.npcs[sheet].keeper if sheet < 0 else sheet

    def controls(self, seat: Seat, sheet: SheetId) -> bool:
        """They may roll from that sheet and change it. A GM may for any."""
        keeper, table = self.keeper(sheet), self.table
        if keeper == "gm":
            return table.in_charge(seat)
        return table.is_gm(seat) or keeper == seat or (keeper == "table" and seat in self.characters)

    def is_down(self, sheet: SheetId) -> bool:
        """An NPC at zero. A player's character keeps their turn, as many systems need."""
        return sheet < 0 and tracks.fare(self.npcs[sheet].entries) == "down"

    def drop(self, sheet: SheetId) -> None:
        """Takes away a sheet that is not in the order."""
        gone = self.npcs.pop(sheet) if sheet < 0 else self.characters.pop(sheet)
        self.offers = [offer for offer in self.offers if offer.sheet != sheet and offer.by != gone.name]

    def character(self, seat: Seat) -> Character:
        if seat not in self.characters and self.table.is_gm(seat):
            some = next(iter(self.characters.values()), Character(name="Ann"))
            track = next((name for name, value in some.entries.items() if value.partition("/")[2].isdigit()), "Blood")
            raise Forbidden(
                f"A GM has no sheet. To change a player's, say whose: [[{some.name} {track} -2]]. "
                "An NPC's roll begins with its name, as in [[Ogre: Club]], and your own take plain dice: [[1d20+5]]."
            )
        if seat not in self.characters:
            raise Forbidden("You have no sheet in this game. Players make one with /game join.")
        return self.characters[seat]

    def hidden_names(self) -> list[str]:
        return [*self.hidden_clocks, *(name for each in self.sheets.values() for name in each.hidden)]

    def require_runner(self, seat: Seat | None, *phases: Phase) -> None:
        """For what only the GM or host can do, and only in these phases."""
        self.table.require_phase(*phases)
        if not self.table.in_charge(seat):
            runner = "GM" if self.table.has_gm else "host"
            raise Forbidden(f"Only the {runner} can do that. /next shows what you can do.")
