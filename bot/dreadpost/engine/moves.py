"""The writer's input and output: a move, and its receipt."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple

from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.audience import ALL_ROOMS, GM, Audience, in_room, only
from dreadpost_rules.game import Command, Event, Rules
from dreadpost_rules.model import Room
from dreadpost_rules.table.asides import Posted
from dreadpost_rules.table.scenes import MadeHere, echoed

NO_GAME = "There is no game in this channel. Open one with /game new, or find yours with /games."
GONE = "That game is gone. Open another with /game new."
MUTED = (
    "You cannot send messages in this game's channel just now, so I cannot post for you. You can still read, vote, "
    "use /xcard, go away or leave. A moderator can say why."
)


class Repeated(Exception):
    """This request has been made a move already."""


class Opening(NamedTuple):
    rules: Rules[Any]
    guild_id: int


@dataclass(slots=True)
class Submission:
    """A command as it is handed to the writer: whose it is, for which game, and how it will be answered."""

    # None is whichever game is in the channel.
    game_id: int | None
    command: Command
    # None for the clock.
    user_id: int | None = None
    request: int | None = None
    channel_id: int | None = None
    _: KW_ONLY
    prompt: str = ""
    confirmed: bool = False
    moderator: bool = False
    # A room in which Discord does not let the user write, and so where their prose may not go.
    muted_in: Room | None = None
    # A user whose seat goes in the command's `guest` field. They are given one if they have none.
    guest: int | None = None
    # Which item the reply will carry, so that the sender leaves it alone for a moment: this room's, or the
    # caller's own. "here" and "if private" take the caller's own only when the move posts in no room.
    answers: Literal["here", "privately", "if private", "nothing"] = "nothing"
    opens: Opening | None = None


class Receipt(NamedTuple):
    """A move that is on disk."""

    record: Record
    items: list[OutboxItem]
    claimed: OutboxItem | None
    # A person made it, and not the clock.
    by_hand: bool
    command: Command
    # All that the game owes Discord is the claimed item and the board, which can be drawn from `record` as it is.
    only_board: bool = False


def addresses(events: list[Event], record: Record) -> list[Audience]:
    """The rooms and seats that these events go to."""
    found: dict[Audience, None] = {}
    for event in _unposted(events):
        if isinstance(event, MadeHere):
            found |= {event.to: None} if echoed(events, event.to.number) else {}
        elif event.to == ALL_ROOMS:
            found |= dict.fromkeys(map(in_room, record.own_rooms))
        elif event.to == GM:
            found |= dict.fromkeys(map(only, record.state.table.gms))
        else:
            found[event.to] = None
    return list(found)


def contents(item: OutboxItem, record: Record) -> list[Event]:
    """The events for this item's address. A GM who has stood down since gets no more secrets."""
    if item.to.added:
        public = {id(event) for event in echoed(item.events, item.to.number)}
        return [event for event in _unposted(item.events) if event.to == item.to or id(event) in public]
    if item.to.scope == "room":
        return [event for event in _unposted(item.events) if event.to in (item.to, ALL_ROOMS)]
    reaches = (item.to, GM) if record.state.table.is_gm(item.to.number) else (item.to,)
    return [event for event in item.events if event.to in reaches]


def _unposted(events: list[Event]) -> list[Event]:
    """A player's own message is in the channel already."""
    return [event for event in events if not isinstance(event, Posted)]
