"""Ideas for a framer who is stuck: a place, a cast and a hook that fit the present Conditions."""

from collections.abc import Sequence
from typing import NamedTuple

from dreadpost_rules.names import fold, listed
from dreadpost_rules.slasher.roles import on_stage, protagonist, survivors
from dreadpost_rules.slasher.state import Character, SlasherState

PLACES = (
    "Boathouse", "School gym", "Video store", "Drive-in", "Cornfield", "Water tower", "Night bus", "Old quarry",
    "Roller rink", "Library basement", "Radio station", "All-night diner", "Fairground", "Ranger's cabin",
)  # fmt: skip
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
    "last": (
        "It is nearly dawn, and {name} has stopped running. This is where it started, and where it ends.",
        "{name} finds a place laid for each of the dead, and one more chair pulled out.",
        "The sirens are still miles away. {name} hears a familiar voice, asking nicely to be let in.",
    ),
}


class Idea(NamedTuple):
    location: str
    cast: tuple[str, ...]
    hook: str


def suggest(state: SlasherState, attempt: int = 0, cast: Sequence[Character] = ()) -> Idea:
    """Each attempt gives another idea. No die is thrown, so asking changes nothing."""
    turn = state.turn + state.scenes + attempt
    cast = cast or _cast(state, attempt)
    lead = cast[0]
    moods: list[str] = ["last"] if lead is protagonist(state) else [*lead.active] or ["calm"]
    hooks = [hook for mood in moods for hook in HOOKS[mood]]
    hook = hooks[turn % len(hooks)].format(name=lead.name)
    if others := [each.name for each in cast[1:] if each.innocent]:
        hook += f" {listed(others)} {'is' if len(others) == 1 else 'are'} there too."
    return Idea(_place(state, turn), tuple(each.name for each in cast), hook)


def _cast(state: SlasherState, attempt: int) -> list[Character]:
    free = [pc for pc in survivors(state) if pc.seat != state.framer and on_stage(state, pc)]
    # Whoever has been off screen comes first, so that nobody only watches.
    free.sort(key=lambda pc: ("Pursued" not in pc.active, len(pc.alibis), pc.id <= state.last_framer))
    lead = free.pop(attempt % len(free))
    company = [pc for pc in free if "Alone" not in (*pc.active, *lead.active)]
    return [lead, *company[: 1 + attempt % 2]]


def _place(state: SlasherState, turn: int) -> str:
    known = [card.name for card in state.cards if card.name]
    fresh = [place for place in PLACES if not any(fold(place) in fold(name) for name in known)]
    places = fresh if fresh and len(known) < len(state.cards) else known
    return places[(turn + sum(state.deck[:5])) % len(places)]
