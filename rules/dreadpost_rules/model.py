"""The rules' base types: seats, times, refusals and stored models."""

import gc
from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

# A place at the table. The rules never learn whose it is, so replacing a player rewrites no history.
Seat = int
# A channel of a game: the main one, one of its own such as a team's, or one that its table has added.
Room = int
MAIN_ROOM: Room = 0
# A game's own rooms have lower numbers.
FIRST_ADDED_ROOM: Room = 1_000_000
# Seconds since the Unix epoch.
Instant = int

MINUTE, HOUR, DAY = 60, 3600, 86400


class Refused(Exception):
    """A move that cannot be made. The message is plain text that names the cause and what to do instead.

    Raise one of the kinds below. Programs and tests go by its class or its `code`, so the words are free to change.
    """

    code: ClassVar[str] = "refused"


class Malformed(Refused):
    """Input that cannot be read, lacks a part, or contradicts itself."""

    code = "malformed"


class OverLimit(Refused):
    """A number, a length or a count that is outside its bounds."""

    code = "limit"


class NotFound(Refused):
    """What is named, or what the move would act on, is not there."""

    code = "not_found"


class Duplicate(Refused):
    """It exists, has been done, or is so already."""

    code = "duplicate"


class Forbidden(Refused):
    """Somebody else may do this, but not the one who asks."""

    code = "forbidden"


class Untimely(Refused):
    """It is too early or too late for this."""

    code = "untimely"


class Stale(Refused):
    """A button, a form or a choice that was offered before things changed."""

    code = "stale"


class Illegal(Refused):
    """A move that is understood, and is against a rule."""

    code = "illegal"


class Unavailable(Refused):
    """This game, this installation or Discord does not provide it."""

    code = "unavailable"


class Elsewhere(Refused):
    """A move that must be made in another of the game's rooms."""

    code = "elsewhere"

    def __init__(self, message: str, room: Room) -> None:
        super().__init__(message)
        self.room = room


class Ambiguous(Refused):
    """Something that can be read in more than one way.

    Each reading becomes a button, which gives the same command or form again with that reading typed in.
    `typed` is the unclear text, exactly as it was typed: a whole option or field, or a part of one.
    `readings` has each button's label, and the text with only that meaning which takes the place of `typed`.
    """

    code = "ambiguous"

    def __init__(self, message: str, typed: str = "", readings: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.typed, self.readings = typed, readings or {}


class Unknown(NotFound):
    """A name that is none of the `choices`. The bot may know it for a member's, which the rules never learn."""

    def __init__(self, message: str, typed: str, choices: Collection[str]) -> None:
        super().__init__(message)
        self.typed, self.choices = typed, choices


class Unconfirmed(Exception):
    """A legal move that is too weighty to make without asking. The message is the question, in plain text."""


class Model(BaseModel):
    # Errors hide their input because it holds secrets, and errors reach the log.
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, defer_build=True)

    @classmethod
    def __pydantic_on_complete__(cls) -> None:
        # Building a validator leaves 25 KB of cycles for each list in it, and the bot collects garbage seldom.
        gc.collect(0)


KINDS: dict[str, type["TaggedModel"]] = {}


class TaggedModel(Model):
    """A command or an event. Each declares the `kind` that it is stored under, which therefore never changes."""

    # The part of the kind before its dot: a game's name, or "table".
    family: ClassVar[str]
    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str | None) -> None:
        """None is for a base class, which is never stored."""
        super().__init_subclass__()
        if kind:
            cls.kind, cls.family = kind, kind.partition(".")[0]
            if KINDS.setdefault(kind, cls) is not cls:
                raise TypeError(f"two classes are stored as {kind}")

    def packed(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.model_dump(mode="json")}

    @classmethod
    def unpack(cls, packed: dict[str, Any]) -> Self:
        fields = dict(packed)
        entry = KINDS[fields.pop("kind")].model_validate(fields)
        if not isinstance(entry, cls):
            raise TypeError(f"{entry.kind} is no {cls.__name__}")
        return entry
