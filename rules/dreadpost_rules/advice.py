"""What a game recommends to one player, from nothing but what they may see."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dreadpost_rules.names import TEXT_LIMIT

if TYPE_CHECKING:
    from dreadpost_rules.game import Command


class Blank(NamedTuple):
    """A text field of the advised command that the player writes, or may reword, in a form."""

    field: str
    label: str
    # What a simulated player writes there if the command leaves it empty. People see it as a hint.
    example: str = ""
    required: bool = True
    limit: int = TEXT_LIMIT


class Advice(NamedTuple):
    """One recommendation. Its words are plain text, and its command is legal once the blanks are filled."""

    # In the imperative: "Help against the Horde with Strong and Axe (72%)".
    what: str
    # "The Horde needs 9 more, and Ana dies at dusk if it stands."
    why: str
    command: "Command"
    # At most five. With none, one press makes the move.
    blanks: Sequence[Blank] = ()
    # Even making this move is a secret, so it is answered in private.
    private: bool = False

    def filled(self, written: Mapping[str, str] | None = None) -> "Command":
        """The command with the player's words in it or, with none given, the examples."""
        if written is None:
            written = {blank.field: getattr(self.command, blank.field) or blank.example for blank in self.blanks}
        return self.command.model_copy(update={blank.field: written.get(blank.field, "") for blank in self.blanks})
