"""Declares a game's moves: the command of each, the words that name it in a post, and when it is offered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import ValidationError

from dreadpost_rules.model import Malformed, Seat

if TYPE_CHECKING:
    from dreadpost_rules.game import Command, State, View

S = TypeVar("S", bound="State")


class Filled(dict[str, str]):
    """What was typed or picked for a move, by the name of its option or field. What was left out reads as empty."""

    def __missing__(self, name: str) -> str:
        return ""

    def flag(self, name: str) -> bool:
        return self[name] == "True"


@dataclass(frozen=True, slots=True)
class Phrase(Generic[S]):
    """The words between one pair of a post's double brackets."""

    state: S
    seat: Seat
    # The one of a move's `words` that they begin with, and what follows it. With no such word, `rest` is all of them.
    word: str
    rest: str
    # The post's prose.
    text: str


@dataclass(frozen=True, eq=False)
class Move(Generic[S]):
    # Its game's moves, which it joins.
    among: "Moves[S]"
    # Also the verb of its button, so it never changes.
    name: str
    # A command's class, whose fields are filled by name, or a function that builds the command.
    command: "type[Command] | Callable[[Filled], Command]"
    # Whether this seat is offered the move. The command itself checks that it is legal.
    when: Callable[[S, Seat], object] | None = None
    _: KW_ONLY
    # Ask `when` in every phase and of everybody, an outsider as seat 0. Otherwise only of players in a game in play.
    anytime: bool = False
    # What names it in a post, in lower case. Help shows the first.
    words: Sequence[str] = ()
    # The field that the rest of those words fill. With neither this nor `read`, its words must stand alone.
    takes: str = ""
    # Builds the command from a phrase, or gives None if the phrase is not this move after all.
    read: "Callable[[Phrase[S]], Command | None] | None" = None
    # For a move that a post would give away: the command that makes it in private.
    secret: str = ""

    def __post_init__(self) -> None:
        self.among.add(self)

    def make(self, typed: Mapping[str, str]) -> "Command":
        """The command, with any blank that it needs left empty, so that it can be tried before its form is shown."""
        # What players know as narration is a command's text.
        filled = Filled({"text": typed.get("narration", ""), **typed})
        if not isinstance(self.command, type):
            return self.command(filled)
        command: type[Command] = self.command
        given = (name for name, field in command.model_fields.items() if filled[name] or field.is_required())
        try:
            return command.model_validate({name: filled[name] for name in given})
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise Malformed(f"“{filled[name][:60]}” will not do for “{name}”. /help shows how it goes.") from None

    def offered(self, view: "View") -> bool:
        return self.name in view.table.offers


class Moves(Generic[S]):
    """One game's moves, in the order in which they are offered."""

    def __init__(self) -> None:
        self._moves: dict[str, Move[S]] = {}
        self.by_word: dict[str, list[Move[S]]] = {}

    def __iter__(self) -> Iterator[Move[S]]:
        return iter(self._moves.values())

    def add(self, move: Move[S]) -> None:
        if self._moves.setdefault(move.name, move) is not move:
            raise ValueError(f"there is a move called {move.name!r} already")
        for word in move.words:
            self.by_word.setdefault(word, []).append(move)

    def offers(self, state: S, seat: Seat, *, in_play: bool) -> tuple[str, ...]:
        return tuple(move.name for move in self if move.when and (in_play or move.anytime) and move.when(state, seat))
