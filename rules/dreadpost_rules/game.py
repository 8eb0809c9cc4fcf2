"""The contract between a game and the rest of the bot."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Generic, NamedTuple, Protocol

from typing_extensions import TypeVar

from dreadpost_rules import phrases
from dreadpost_rules.audience import Audience, Viewer
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.model import (
    MAIN_ROOM,
    Forbidden,
    Instant,
    Model,
    NotFound,
    Room,
    Seat,
    TaggedModel,
    Unavailable,
    Unconfirmed,
    Untimely,
)
from dreadpost_rules.moves import Moves, Phrase
from dreadpost_rules.names import TEXT_LIMIT, listed
from dreadpost_rules.personal import Prose
from dreadpost_rules.table.state import Table
from dreadpost_rules.table.view import TableView

# The key of the one moment that every game has.
NEXT_ROUND = "next"


class State(Model):
    """A whole game, secrets included. Each game adds its own fields, all with defaults."""

    table: Table
    # The bulk that few moves read, such as a scenario. It is stored apart, and stays JSON until a move opens it.
    script: Model | str = ""

    def open_script(self) -> Model | None:
        return None

    def close_script(self) -> str:
        """The script as JSON. A game that has one notes here what moves must know of it without opening it."""
        # One curly quote would make Python hold the whole text at twice the size.
        return self.script if isinstance(self.script, str) else self.script.model_dump_json(ensure_ascii=True)


class Event(TaggedModel, kind=None):
    """Something that happened. It holds all that is needed to tell it, and only what its audience may know."""

    # Nothing before this event can be undone.
    final: ClassVar[bool] = False
    # It is rare, and is looked up long afterwards, so the journal keeps an index of its moves.
    filed: ClassVar[bool] = False
    gist_template: ClassVar[str] = ""
    to: Audience

    def __init_subclass__(cls, kind: str | None, gist: str = "") -> None:
        """`gist` names fields in braces, as in "{name}'s roll". For words that vary more, override the method."""
        super().__init_subclass__(kind)
        cls.gist_template = gist or cls.gist_template

    def gist(self) -> str:
        """What an undo would take back, such as "Ann's roll". A move with no gist is no step of its own."""
        return self.gist_template.format_map(vars(self))


class Writing(Event, kind=None):
    """An event that carries a player's prose, which its author can correct or erase. The state never holds it."""

    author: Seat
    text: Prose

    def voice(self) -> str | None:
        """The name that a post goes under when it is this event's words, if that is not the usual one."""
        return None


Events = Iterator[Event]


@dataclass(slots=True)
class Context:
    rules: "Rules[Any]"
    # None when the clock moves, or a vote of the table.
    actor: Seat | None
    now: Instant
    dice: Dice
    _: KW_ONLY
    # This move's number in the journal. It counts secret moves too, so it is never shown.
    move: int = 0
    # Where the command was given. None in a DM.
    room: Room | None = MAIN_ROOM
    # The added room in which it was given, if any. `room` is then the game's own room that this belongs to.
    channel: Room | None = None
    # What the button or form was made for. Empty for a slash command, which cannot go stale.
    prompt: str = ""
    confirmed: bool = False
    # The actor may manage this channel.
    moderator: bool = False
    # No user has had this seat, or any above it.
    spare_seat: Seat = 1000
    # The state that was kept in a slot for undo.
    recall: Callable[[int], State] | None = None
    # The events of an earlier move.
    look_up: Callable[[int], Sequence[Event]] | None = None

    @property
    def seat(self) -> Seat:
        if self.actor is None:
            raise Forbidden("Only a player can do that.")
        return self.actor


class Command(TaggedModel, ABC, kind=None):
    """Something that somebody wants to do. Prose goes in a field called `text`, which the journal leaves out."""

    # It brings a benched or absent player back into play.
    attends: ClassVar[bool] = True
    # Who gave it is not recorded anywhere.
    anonymous: ClassVar[bool] = False

    @abstractmethod
    def apply(self, state: Any, ctx: Context) -> Events:
        """Changes `state` and yields what happened, or raises `Refused` before any die is thrown."""

    def is_sure(self, state: Any, ctx: Context) -> bool:
        """True only if `apply` could not be refused now. It spares the rehearsal of a post that ends in this move."""
        return False


class Wait(NamedTuple):
    """Something that the game is waiting for. The clock gives each new prompt a deadline of its own."""

    # Short, with no colon: it goes into the ids of buttons, which are stale once it is gone.
    prompt: str
    seats: tuple[Seat, ...]
    # One plain sentence for reminders, from public facts only: what is wanted, and what silence will cost.
    # A function puts off the work of wording it, which most moves do not need.
    stake: str | Callable[[], str]
    # The part of the pace that it gets. At 0 it has no deadline.
    share: float = 1
    # Letting it run out counts as a missed deadline.
    binding: bool = True
    # In place of `share`: so many seconds at any pace, with no reminder.
    seconds: int = 0

    @property
    def words(self) -> str:
        return self.stake if isinstance(self.stake, str) else self.stake()


class HouseRule(NamedTuple):
    question: str
    # Each value with what it means. The first is the default.
    choices: Mapping[str, str]


class Choice(NamedTuple):
    """One option of a menu."""

    value: str
    label: str
    description: str = ""
    chosen: bool = False


class Blank(NamedTuple):
    """A field of the advised command that the player writes, rewords or picks, in a form."""

    field: str
    label: str
    # What a simulated player writes there if the command leaves it empty. People see it as a hint.
    example: str = ""
    required: bool = True
    limit: int = TEXT_LIMIT
    # With these it is a menu, and the field gets the values that are picked, with commas between.
    # Mark one as `chosen` only where it is the plain answer.
    choices: Sequence[Choice] = ()
    most: int = 1
    hint: str = ""

    # Examples that take the place of `example` when one of these values is picked in another blank.
    examples: Mapping[str, str] = {}

    def picks(self, below: Callable[[int], int]) -> list[str]:
        """What a simulated player picks: whatever is marked, and where there is room, each other on a coin's toss."""
        marked = [choice.value for choice in self.choices if choice.chosen]
        others = [choice.value for choice in self.choices if not choice.chosen]
        picked = [*marked, *(value for value in others if self.most > 1 and below(2))][: self.most]
        return picked or ([others[below(len(others))]] if self.required else [])


class Advice(NamedTuple):
    """One recommendation. Its words are plain text, and its command is legal once the blanks are filled."""

    # In the imperative: "Go down 3 steps".
    what: str
    # Its reason, in a line.
    why: str
    command: Command
    # At most five. With none, one press makes the move.
    blanks: Sequence[Blank] = ()
    # Even making this move is a secret, so it is answered in private.
    private: bool = False

    def answers(self, below: Callable[[int], int] = lambda _: 0) -> dict[str, str | list[str]]:
        """How a simulated player fills in the form. `below` is their `randrange`: without it, they take the first."""
        picked = {blank.field: blank.picks(below) for blank in self.blanks if blank.choices}
        values = [value for picks in picked.values() for value in picks]

        def words(blank: Blank) -> str:
            example = next((blank.examples[value] for value in values if value in blank.examples), blank.example)
            return getattr(self.command, blank.field) or example

        return {blank.field: picked[blank.field] if blank.choices else words(blank) for blank in self.blanks}

    def filled(self, written: Mapping[str, str | list[str]] | None = None) -> Command:
        """The command with the player's answers in it or, with none given, a simulated player's."""
        written = self.answers() if written is None else written
        given = {blank.field: written.get(blank.field, "") for blank in self.blanks}
        typed = {field: each if isinstance(each, str) else ", ".join(each) for field, each in given.items()}
        return self.command.model_validate(dict(self.command) | typed)


class View(Protocol):
    """All that one viewer may know, in types that have no field for the rest."""

    @property
    def table(self) -> TableView: ...


S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View, default=Any)


class Rules(ABC, Generic[S, V]):
    """What the table needs to know of a game, beyond its commands."""

    name: str
    title: str
    state: type[S]
    moves: Moves[S] = Moves()
    house_rules: Mapping[str, HouseRule] = {}
    most_players: int = 24
    # `read_move` takes dice notation too, as in 1d20+Wits, so that a player's rolls in posts are all the game's own.
    reads_dice: bool = False
    # /next asks `advise` in a game that is over, too.
    advises_after_the_end: bool = False
    # Step n turns a stored state of version n + 1 into one of version n + 2.
    upgrades: Sequence[Callable[[dict[str, Any]], dict[str, Any]]] = ()

    @abstractmethod
    def players(self, state: S) -> dict[Seat, str]:
        """Everyone who plays, with their character's name, living or not."""

    @abstractmethod
    def leave(self, state: S, seat: Seat, ctx: Context) -> Events: ...

    @abstractmethod
    def view(self, state: S, viewer: Viewer) -> V: ...

    @abstractmethod
    def waits(self, state: S) -> list[Wait]:
        """What a game in play is waiting for."""

    @abstractmethod
    def time_up(self, state: S, prompt: str, ctx: Context) -> Events:
        """Ends a wait. It never refuses, and the prompt is gone afterwards."""

    def start(self, state: S, ctx: Context) -> Events:
        return iter(())

    def settle(self, state: S, ctx: Context) -> Events:
        """Runs after every move in play, for whatever follows by itself once nobody is awaited."""
        return iter(())

    def stop(self, state: S, ctx: Context) -> Events:
        """Tells how the story stands when a game in play is ended by hand."""
        return iter(())

    def can_cut(self, state: S) -> bool:
        """Whether there is a scene that `cut` could drop."""
        return False

    def cut(self, state: S, ctx: Context) -> Events:
        """Drops the scene after an X-card, at no cost to anybody. It never refuses, and never looks at the actor."""
        return iter(())

    def ready_made(self, name: str) -> Command:
        """Joins with a character that takes no thought, by this name if the game lets it."""
        raise Unavailable("This game has no ready-made characters. Make one with /game join.")

    def roll(self, text: str) -> Command:
        """The command that throws what its actor has tagged, with this narration."""
        raise Unavailable("This game has nothing to tag and throw. Say which dice to roll, or see /next.")

    def tagged(self, state: S, seat: Seat) -> bool:
        """Whether this player has picked up dice that /roll would throw."""
        return False

    def voice(self, state: S, seat: Seat) -> str | None:
        """The name that this player's words go under just now, if it is not their character's."""
        return None

    def heard(self, state: S, ctx: Context) -> None:
        """Runs when the actor has posted in character in a game in play. It never refuses."""
        return

    def post_refused(self, state: S, ctx: Context, text: str) -> None:
        """Runs in place of `heard` when the actor's post is kept without its move. It never refuses."""
        return

    def leaves_when(self, state: S, seat: Seat) -> str:
        """When this character would go if their player left now, as in "at dusk". Empty if at once."""
        return ""

    def move_in_prose(self, state: S, seat: Seat, text: str) -> str:
        """The move, as in brackets, to offer an awaited player whose post reads as their answer and has none."""
        return ""

    def read_prose(self, state: S, ctx: Context) -> Events:
        """What the actor's post does by its words alone, when it holds no move. It never refuses."""
        return iter(())

    def hold_turn(self, state: S, ctx: Context) -> bool:
        """Keeps silence from ending the actor's turn, since they are offered a move. False if it would not have."""
        return False

    def is_remark(self, state: S, ctx: Context, text: str) -> bool:
        """Whether these words of the actor's are only table talk, for which `heard` does not run."""
        return False

    def npcs_of(self, state: S, seat: Seat) -> list[str]:
        """The NPCs that they play, and so may speak as even if they do not narrate."""
        return []

    def order_text(self, state: S, seat: Seat) -> str:
        """The narration of their standing order, which is posted only if the order is carried out."""
        return ""

    def reword_order(self, state: S, seat: Seat, text: str) -> None:
        raise NotFound("You have no standing order. /order leaves one.")

    def advise(self, view: V) -> Advice | None:
        """What this viewer should do now, or None if nothing is wanted of them. The same view gets the same advice."""
        return None

    def read_move(self, state: S, seat: Seat, words: str, text: str) -> Command:
        """The move that `words` name, from between a post's double brackets, with the post as its `text`."""
        return phrases.read(self, state, seat, words, text)

    def reads_roll(self, state: S, seat: Seat, words: str) -> bool:
        """Whether these words are for `read_move`, even if they could be a free roll."""
        return self.reads_dice and seat in self.players(state)

    def sheet_names(self, state: S, seat: Seat) -> Iterable[str]:
        """The names that this player could roll just now. In a post, they come before the word for a move."""
        return ()

    def read_roll(self, said: Phrase[S]) -> Command:
        """The move that a post's words name if they begin with the word for none of `moves`."""
        raise Unavailable(
            "This game takes only dice in double brackets, such as [[2d6+1]]. /next shows what you can do."
        )

    def end_round(self, state: S, ctx: Context) -> Events:
        """Ends the day or round now, for /gm dawn. The GM's words go where it yields `BETWEEN_ROUNDS`, or else last."""
        if not (waits := self.waits(state)):
            raise Untimely("The game is waiting for nothing, so there is no round to end. /say tells the story.")
        late = [name for seat, name in self.players(state).items() if seat in waits[0].seats]
        if late and not ctx.confirmed:
            raise Unconfirmed(f"End it now, with no move from {listed(late)}?")
        return self.time_up(state, waits[0].prompt, ctx)

    def moments(self, state: S) -> Mapping[str, str]:
        """What a GM can prepare a scene for, each with a label that would follow "Kept for"."""
        return {NEXT_ROUND: "the next round"}

    def characters(self, state: S) -> dict[int, str]:
        """All who can have a status: the players by their seats, and any NPCs by negative numbers."""
        return self.players(state)

    def mechanics(self, state: S) -> Iterable[str]:
        """The labels that the game needs to go on, such as an NPC's attack. They outlast whoever typed them."""
        return ()

    def subjects(self, state: S) -> list[str]:
        """The names that a GM's note can hang on."""
        return list(self.characters(state).values())

    def give(self, what: str, to: str) -> Command:
        """The command that hands something to another character."""
        raise Unavailable(f"{self.title} has nothing to hand over. /next shows what you can do.")

    def rewind(self, state: S, earlier: S, *, secretly: bool) -> None:
        """Puts the game back as it was. A game with a GM overrides this, so that a secret undo shows nowhere."""
        for field in type(state).model_fields.keys() - {"table"}:
            setattr(state, field, getattr(earlier, field))
        self.rewound(state)

    def rewound(self, state: S) -> None:
        """Runs after an undo, to clear whatever would make `settle` do the same again at once."""
        return

    def rooms(self, state: S) -> list[Room]:
        return [MAIN_ROOM]

    def room_of(self, state: S, seat: Seat) -> Room:
        """The room whose posts this player may read, beside the main one."""
        return MAIN_ROOM

    def plays_in(self, state: S, seat: Seat) -> Room:
        """Where this player acts just now, and so where they are pinged."""
        return MAIN_ROOM

    def belongs_in(self, state: S, event: Event, made_in: Room) -> Room:
        """The room to which a public event belongs. If that is a private scene, it is told only there.

        `made_in` is the move's room for its own events, and the main one for whatever follows by itself.
        """
        return MAIN_ROOM

    def narrates(self, state: S, seat: Seat) -> bool:
        """Whether they may speak as an NPC."""
        return state.table.is_gm(seat)

    def viewer(self, state: S, seat: Seat | None) -> Viewer:
        """It reads no private added room, since only Discord knows who may."""
        channels = state.table.open_rooms
        if seat is None:
            return Viewer(None, channels=channels)
        return Viewer(seat, state.table.is_gm(seat), self.room_of(state, seat), channels)
