"""What a game says and asks, as plain data. outgoing.py and forms.py turn it into Discord's."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple, Protocol

from dreadpost_rules.game import Choice as Choice
from dreadpost_rules.model import Seat
from dreadpost_rules.names import fold

BLOOD, BONE, NIGHT, MOSS, AMBER, ICE, BRUISE = 0xB3261E, 0xD8CFBE, 0x3B3F58, 0x4F8A4B, 0xD9922E, 0x4A9BC2, 0x8A5FBF


class Button(NamedTuple):
    label: str
    verb: str
    # What it is for (this day, this exchange). It is stale once that is past. Empty for one that always works.
    prompt: str = ""
    # Clients can read this, so it holds no secret.
    arg: str = ""
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


def confirmation(verb: str, arg: str = "", prompt: str = "") -> tuple[Button, Button]:
    return Button("Confirm", verb, prompt, arg, "danger"), Button("Cancel", "cancel")


def named(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, name) for name in dict.fromkeys(names)]


class Menu(NamedTuple):
    placeholder: str
    verb: str
    choices: Sequence[Choice]
    prompt: str = ""
    arg: str = ""
    least: int = 1
    most: int = 1


class Picture(Protocol):
    def alt(self) -> str: ...

    def png(self) -> bytes: ...


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass(slots=True)
class Post:
    """Markdown of any length, in which users' text has been escaped."""

    text: str
    # With a colour it is a card. Without, it is an ordinary line of chat.
    colour: int | None = None
    _: KW_ONLY
    # Only those who are awaited. They are called in an ordinary message, whose first line is the notification.
    pings: Sequence[Seat] = ()
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    picture: Picture | None = None
    uploads: Sequence[Upload] = ()
    # For an event: it begins the book's chapter of this name, such as "Day 3", and its first line is the heading.
    chapter: str = ""
    # For an event: it goes on from the post before it, so that one move is one message.
    follows: bool = False
    # With pings: one sentence that says what is wanted, where the first line of the text does not.
    call: str = ""
    # For a card: the https address of a picture, which Discord fetches. The text should link to it too.
    image: str = ""
    # For an event: more markdown, such as every die, which a button shows in private to whoever may see the event.
    details: str = ""


class Ask(NamedTuple):
    """A text box."""

    name: str
    label: str
    limit: int
    hint: str = ""
    default: str = ""
    required: bool = True
    long: bool = False


class Pick(NamedTuple):
    """A menu in a form. One with no choices is left out."""

    name: str
    label: str
    choices: Sequence[Choice]
    hint: str = ""
    required: bool = True
    most: int = 1
    # It offers the server's members, and its answer is a user's id.
    members: bool = False


def chosen_first(name: str, label: str, choices: Iterable[Choice], chosen: str) -> Pick:
    """A menu holds 25, so the one that is chosen goes first."""
    marked = (choice._replace(chosen=fold(choice.value) == fold(chosen)) for choice in choices)
    return Pick(name, label, sorted(marked, key=lambda choice: not choice.chosen))


class Form(NamedTuple):
    title: str
    verb: str
    fields: Sequence[Ask | Pick]
    prompt: str = ""
    arg: str = ""


class Address(NamedTuple):
    """The whole of a component's id. Nothing else is remembered, so components outlive a restart."""

    game_id: int
    verb: str
    prompt: str
    arg: str

    def __str__(self) -> str:
        return f"{self.game_id}:{self.verb}:{self.prompt}:{self.arg}"

    @classmethod
    def parse(cls, custom_id: str) -> "Address":
        game_id, verb, prompt, arg = custom_id.split(":", 3)
        return cls(int(game_id), verb, prompt, arg)
