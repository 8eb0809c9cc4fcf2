"""What everything else in the rules is made of."""

from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

# A place at the table. The rules never learn whose it is, so replacing a player rewrites no history.
Seat = int
# A channel of a game: the main one, or a team's.
Room = int
MAIN_ROOM: Room = 0
# Seconds since the Unix epoch.
Instant = int

MINUTE, HOUR, DAY = 60, 3600, 86400


class Refused(Exception):
    """A move that cannot be made. The message is plain text that names the cause and what to do instead."""


class Elsewhere(Refused):
    """A move that must be made in another of the game's rooms."""

    def __init__(self, message: str, room: Room) -> None:
        super().__init__(message)
        self.room = room


class Unconfirmed(Exception):
    """A legal move that is too weighty to make without asking. The message is the question, in plain text."""


class Model(BaseModel):
    # Errors hide their input because it holds secrets, and errors reach the log.
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, defer_build=True)


KINDS: dict[str, type["Entry"]] = {}


class Entry(Model):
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
