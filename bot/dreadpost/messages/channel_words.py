"""The words for a game's added channels and its scenes."""

from collections.abc import Sequence

from dreadpost.messages.post import Button, Post
from dreadpost.messages.retelling import leave_out
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, lines, room_link, small
from dreadpost_rules.audience import in_room
from dreadpost_rules.game import Event
from dreadpost_rules.model import MAIN_ROOM, Room
from dreadpost_rules.table.channels import ChannelRevealed, ChannelSet, DiceChannelLost, ThreadAsked
from dreadpost_rules.table.events import Finished
from dreadpost_rules.table.scenes import DiceDiverted, MadeHere, echoed

THREAD_USE = "thread use"
USES = {
    "story": "Posts are kept for the story, and moves are made",
    "talk": "Commands and moves work, and no post is kept",
    "dice": "Like talk, and it takes my dice, calls and reminders",
}


@tell.register
def _(event: MadeHere | DiceDiverted) -> Told:
    return None


@tell.register
def _(event: ThreadAsked) -> Told:
    buttons = [
        Button("A scene", THREAD_USE, arg="story", style="primary"),
        Button("Table talk", THREAD_USE, arg="talk"),
    ]
    hint = small("Moves work here either way. In a scene, posts count too, with those written so far.")
    return Post(lines("Is this thread a scene, or table talk?", hint), buttons=buttons)


@tell.register
def _(event: ChannelSet) -> Told:
    private = "Only those who can read this will find it in the recap and the book." if event.private else ""
    shared = "The board and the sheets stay public, so a change to them shows there." if event.private else ""
    what = "**scene**" if event.scene else f"**{event.use}** channel"
    return Post(
        lines(
            f"This is a {what} of the game in {room_link(MAIN_ROOM)}.",
            small(f"{USES[event.use]}. {private} {shared}".strip()),
        )
    )


@tell.register
def _(event: ChannelRevealed) -> Told:
    return Post(f"{bold(event.name)} is revealed: `/recap` and the book now tell it to everyone.")


@tell.register
def _(event: DiceChannelLost) -> Told:
    return Post("I cannot post in the dice channel, so the dice are back with the story. `/game channel` sets another.")


leave_out(ThreadAsked, ChannelSet, ChannelRevealed, DiceChannelLost)


def shown_in(events: Sequence[Event], room: Room) -> list[Event]:
    """The public events that are posted in the room where their move was made, as well as in the main one."""
    return echoed(events, room, what_follows=not _ends_chapter(echoed(events, room)))


def in_scene(events: Sequence[Event], room: Room) -> set[int]:
    """Which of a move's events are retold with the room where it was made."""
    public = shown_in(events, room)
    kept = set() if _ends_chapter(public) else set(map(id, public))
    return {at for at, event in enumerate(events) if event.to == in_room(room) or id(event) in kept}


def _ends_chapter(events: Sequence[Event]) -> bool:
    """Whether they end a chapter, by beginning another or ending the game. That is no part of any scene."""
    return any(isinstance(e, Finished) or (isinstance(told := tell(e), Post) and told.chapter) for e in events)
