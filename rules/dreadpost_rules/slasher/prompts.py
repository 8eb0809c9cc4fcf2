"""Ideas for a framer who is stuck: a place, a cast and a hook that fit the present Conditions."""

from collections.abc import Sequence
from typing import NamedTuple

from dreadpost_rules.model import Seat
from dreadpost_rules.names import fold, listed
from dreadpost_rules.slasher.labels import labelled_so_far
from dreadpost_rules.slasher.premises import story_of
from dreadpost_rules.slasher.roles import on_stage, survivors
from dreadpost_rules.slasher.state import Character, SlasherState
from dreadpost_rules.slasher.turns import finale_due, last_stand

HOOKS: dict[str, tuple[str, ...]] = {
    "Pursued": (
        "{name} has finally lost the footsteps. Then a phone starts ringing, very close by.",
        "{name} bolts the door and turns round. The window on the far side is already open.",
        "Wet bootprints lead in ahead of {name}. None lead out.",
    ),
    "Alone": (
        "{name} was told that everyone would meet here. The message came from a number nobody knows.",
        "{name} calls out for the others, and somebody answers in a poor copy of a friend's voice.",
        "One by one, from the far end, the lights are going out towards {name}.",
    ),
    "Unprepared": (
        "{name}'s bag lies emptied on the floor, everything in a neat row. One thing is missing.",
        "{name}'s flashlight dies, and the keys are not in the pocket where they always are.",
    ),
    "Foolish": (
        "Something is knocking behind a door marked KEEP OUT. {name} is sure that it is only a prank.",
        "{name} has been dared to stay here until midnight, and it is five to.",
    ),
    "Bloodied": (
        "{name} needs a bandage. The first-aid box holds nothing but a photograph, taken tonight.",
        "{name} looks back and sees the trail of drops. Someone is stepping carefully on each one.",
    ),
    "Lame Duck": (
        "The only way out is up a ladder, and {name} can hardly stand.",
        "{name} stops to rest for just a minute, and wakes to find that somebody has brought a blanket.",
    ),
    "calm": (
        "{name} finds last year's class photo pinned up here, with one face scratched out.",
        "The party is going well until the music stops and a tape of {name}'s voice begins to play.",
        "{name} came to return a borrowed jacket. In its pocket is a list of names.",
        "A storm has closed the road. {name} counts the people sheltering here, and gets one too many.",
        "Someone has left {name} a note: “I kept your secret. Now keep mine.”",
    ),
    "hunted": (
        "{name} knows whose face it is now, and that it knows every place they would think to hide.",
        "{name} has wedged the way in shut. Outside, a friend's voice is asking if everyone is all right.",
        "{name} came for the keys to the only car that still runs. They hang in plain sight, like bait.",
    ),
    "last": (
        "It is nearly dawn, and {name} has stopped running. This is where it started, and where it ends.",
        "{name} finds a place laid for each of the dead, and one more chair pulled out.",
        "The sirens are still miles away. {name} hears a familiar voice, asking nicely to be let in.",
    ),
}


# With more teenagers than this, they are cast in threes.
PAIRS_UP_TO = 6
# Once this many dice are labelled, somebody goes off alone in every other scene, until this many are left.
LONE_FROM, LEAVES = 6, 4


class Idea(NamedTuple):
    location: str
    cast: tuple[str, ...]
    hook: str


def suggest(state: SlasherState, attempt: int = 0, cast: Sequence[Character] = (), framer: Seat | None = None) -> Idea:
    """Each attempt gives another idea. No die is thrown, so asking changes nothing."""
    turn, finale = state.scenes + attempt, finale_due(state)
    cast = cast or (last_stand(state) if finale else _cast(state, attempt, framer))
    lead, place = cast[0], _place(state, turn)
    moods: list[str] = ["last"] if finale else ["hunted"] if state.revealed else [*lead.active[-1:]] or ["calm"]
    hooks = [hook for mood in moods for hook in HOOKS[mood]]
    hook = hooks[turn % len(hooks)].format(name=lead.name)
    if others := [each.name for each in cast[1:] if each.innocent]:
        hook += f" {listed(others)} {'is' if len(others) == 1 else 'are'} there too."
    new = not any(card.name == place and card.scenes for card in state.cards)
    look = next((each.look for each in story_of(state).places if each.name == place and new), "")
    return Idea(place, tuple(each.name for each in cast), f"{look} {hook}".strip())


def _cast(state: SlasherState, attempt: int, framer: Seat | None) -> list[Character]:
    living = [pc for pc in survivors(state) if on_stage(state, pc)]
    # Whoever has been longest off screen comes first, so that nobody only watches.
    free = sorted(
        (pc for pc in living if pc.seat != framer), key=lambda pc: (pc.last_scene, pc.id <= state.last_framer)
    )
    author = state.pc(framer)
    if state.revealed:
        lone = bool(author and not (author.alive and author.innocent))
    else:
        lone = labelled_so_far(state) >= LONE_FROM and len(living) > LEAVES and state.scenes % 2 == 0
    if lone and not attempt:
        return [max((pc for pc in free if not state.in_scene(pc)), key=lambda pc: len(pc.active), default=free[0])]
    lead = free.pop(attempt % len(free))
    company = [pc for pc in free if "Alone" not in (*pc.active, *lead.active)]
    return [lead, *company[: 1 + (attempt + (len(living) > PAIRS_UP_TO)) % 2]]


def _place(state: SlasherState, turn: int) -> str:
    known = [card for card in state.cards if card.name]
    fresh = [each.name for each in story_of(state).places if not any(fold(each.name) in fold(c.name) for c in known)]
    if fresh and len(known) < len(state.cards):
        return fresh[(turn + sum(state.deck[:5])) % len(fresh)]
    # Then the story goes back to where it has not been for longest.
    stale = sorted(known, key=lambda card: card.scenes[-1:])
    return stale[(turn - state.scenes) % len(stale)].name
