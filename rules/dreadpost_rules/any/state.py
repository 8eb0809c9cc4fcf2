from typing import Literal

from pydantic import Field

from dreadpost_rules.game import State
from dreadpost_rules.model import Forbidden, Instant, Model, Seat
from dreadpost_rules.personal import CharacterName, Impersonal, SheetLabel

MOST_PLAYERS, MOST_ENTRIES, MOST_CALLS, MOST_CLOCKS, MOST_NPCS = 24, 60, 5, 12, 20
VALUE_LIMIT = 200
# The rolls for hidden entries are counted under a number that no seat has.
HIDDEN: Seat = 0

Turns = Literal["free", "rounds", "fixed", "rolled"]
Told = Literal["gm", "player"]


class Hidden(Model):
    """An entry that the GM keeps from the table."""

    value: Impersonal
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
    hidden: dict[Impersonal, Hidden] = Field(default_factory=dict)
    tagged: SheetLabel = ""


class Departed(Model):
    """What the GM had hidden on the sheet of a player who has left, in case they join again."""

    name: CharacterName
    hidden: dict[Impersonal, Hidden]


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


class Place(Model):
    """In the order of turns. With no seat it is an NPC's."""

    seat: Seat | None = None
    npc: Impersonal = ""


class AnyGame(State):
    characters: dict[Seat, Character] = Field(default_factory=dict)
    departed: dict[Seat, Departed] = Field(default_factory=dict)
    template: dict[Impersonal, Impersonal] = Field(default_factory=dict)
    # How many rolls each seat has made, which is the occasion of its next.
    rolls: dict[Seat, int] = Field(default_factory=dict)
    calls: list[Call] = Field(default_factory=list)
    calls_made: int = 0
    clocks: dict[Impersonal, Clock] = Field(default_factory=dict)
    hidden_clocks: dict[Impersonal, Clock] = Field(default_factory=dict)
    turns: Turns = "rounds"
    round: int = 0
    order: list[Place] = Field(default_factory=list)
    # The place in `order` whose turn it is.
    turn: int = 0
    # Who has finished this round or, with an order, this turn.
    posted: list[Seat] = Field(default_factory=list)
    # Who has posted in their turn and may post more, with the time of their last post.
    writing: dict[Seat, Instant] = Field(default_factory=dict)
    # Who last finished, and when. A post of theirs that follows at once belongs to that turn.
    finished: tuple[Seat, Instant] | None = None
    # The players have had their round, and the GM answers.
    gm_answers: bool = False

    def character(self, seat: Seat) -> Character:
        if seat not in self.characters and self.table.is_gm(seat):
            some = next(iter(self.characters.values()), Character(name="Ann"))
            track = next((name for name, value in some.entries.items() if value.partition("/")[2].isdigit()), "Blood")
            raise Forbidden(
                f"A GM has no sheet. To change a player's, say whose: [[{some.name} {track} -2]]. "
                "/table call asks them for a roll, and your own take plain dice: [[1d20+5]]."
            )
        if seat not in self.characters:
            raise Forbidden("You have no sheet in this game. Players make one with /game join.")
        return self.characters[seat]

    def hidden_names(self) -> list[str]:
        return [*self.hidden_clocks, *(name for each in self.characters.values() for name in each.hidden)]

    def require_runner(self, seat: Seat | None) -> None:
        if not self.table.in_charge(seat):
            raise Forbidden(
                f"Only the {'GM' if self.table.has_gm else 'host'} can do that. /next shows what you can do."
            )
