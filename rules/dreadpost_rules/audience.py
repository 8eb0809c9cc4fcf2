"""Who may see an event."""

from typing import Literal, NamedTuple

from dreadpost_rules.model import MAIN_ROOM, Room, Seat

# No event has the last two. They are the outbox's addresses for calling one seat.
Scope = Literal["all rooms", "room", "seat", "gm", "ping", "reminder"]


class Audience(NamedTuple):
    scope: Scope
    number: int = 0

    @property
    def secret(self) -> bool:
        return self.scope not in ("all rooms", "room")

    @property
    def public(self) -> bool:
        return self in (EVERYONE, ALL_ROOMS)


# Posted in the main channel.
EVERYONE = Audience("room", MAIN_ROOM)
# Posted in the main channel and in every team's.
ALL_ROOMS = Audience("all rooms")
# The GM and the deputies. With no GM it reaches nobody, and waits in the journal for the end of the game.
GM = Audience("gm")


def only(seat: Seat) -> Audience:
    return Audience("seat", seat)


def in_room(room: Room) -> Audience:
    return Audience("room", room)


class Viewer(NamedTuple):
    seat: Seat | None
    gm: bool = False
    room: Room = MAIN_ROOM

    def sees(self, audience: Audience) -> bool:
        if audience.scope == "seat":
            return audience.number == self.seat
        return audience.public or self.gm or audience == in_room(self.room)


OUTSIDER = Viewer(None)
