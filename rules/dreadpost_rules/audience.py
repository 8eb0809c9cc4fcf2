"""Who may see an event."""

from typing import Literal, NamedTuple

from dreadpost_rules.model import FIRST_ADDED_ROOM, MAIN_ROOM, Room, Seat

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

    @property
    def added(self) -> bool:
        """Whether it is a channel or thread that the table has added."""
        return self.scope == "room" and self.number >= FIRST_ADDED_ROOM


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
    # The added rooms that they may read. Being the GM opens none.
    channels: frozenset[Room] = frozenset()
    # The game's own rooms that Discord does not let them read.
    shut_out: frozenset[Room] = frozenset()

    def sees(self, audience: Audience) -> bool:
        if audience.scope == "seat":
            return audience.number == self.seat
        if audience.added:
            return audience.number in self.channels
        if audience.scope == "room" and audience.number in self.shut_out:
            return False
        return audience.public or self.gm or audience == in_room(self.room)


OUTSIDER = Viewer(None)
