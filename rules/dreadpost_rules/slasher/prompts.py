"""Ideas for a framer who is stuck: a place, a cast and a hook that fit the present Conditions."""

from collections.abc import Sequence
from typing import NamedTuple

from dreadpost_rules.model import Seat
from dreadpost_rules.names import fold, listed
from dreadpost_rules.slasher.labels import labelled_so_far
from dreadpost_rules.slasher.premises import story_of
from dreadpost_rules.slasher.roles import castable
from dreadpost_rules.slasher.state import Character, SlasherState, Theme
from dreadpost_rules.slasher.tags import named_in
from dreadpost_rules.slasher.turns import finale_due, last_stand

# Any of them may fall to any place, under any premise.
HOOKS: dict[str, tuple[str, ...]] = {
    "Pursued": (
        "{name} has finally lost the footsteps. Then a phone starts ringing, very close by.",
        "{name} came by a way that nobody could have guessed. A note is waiting: “What kept you?”",
        "Wet bootprints lead in ahead of {name}. None lead out.",
        "Whenever {name} stops to listen, something else stops half a second later.",
    ),
    "Alone": (
        "{name} was told that everyone would meet here. The message came from a number nobody knows.",
        "{name} calls out for the others, and somebody answers in a poor copy of a friend's voice.",
        "One by one, from the far end, the lights are going out towards {name}.",
        "{name} sees a friend at last, sitting very still, facing the other way.",
    ),
    "Unprepared": (
        "{name}'s bag lies emptied out, everything in a neat row. One thing is missing.",
        "{name}'s flashlight dies, and the keys are not in the pocket where they always are.",
        "{name} put everything down for just a moment. It has all been moved a little farther off.",
        "{name} finds a box marked EMERGENCY. Inside is a note: “Too late.”",
    ),
    "Foolish": (
        "Something is knocking behind a sign that says KEEP OUT. {name} is sure that it is only a prank.",
        "{name} has sworn to stay here for ten whole minutes, to prove that there is nothing to fear.",
        "{name} has a plan to catch it, and the plan needs somebody to be the bait.",
        "A string leads off into the dark, with a tag that says PULL. {name} already has hold of it.",
    ),
    "Bloodied": (
        "{name} needs a bandage. The first-aid box holds nothing but a photograph, taken tonight.",
        "{name} looks back and sees the trail of drops. Someone has stepped carefully on each one.",
        "{name} stops to tie up the wound. A clean strip of cloth has been laid out ready.",
        "{name} is light-headed, and at first does not wonder who is humming.",
        "There is a red handprint here already. {name} tries it for size, and it is a perfect fit.",
        "{name} left a stained sleeve behind an hour ago. Here it is, washed and folded.",
        "A get-well card is waiting for {name}. The ink is wet.",
        "{name} hears a slow drip, and presses harder on the cut. The drip is coming from somewhere else.",
    ),
    "Lame Duck": (
        "The only way out is a long climb, and {name} can hardly stand.",
        "{name} stops to rest for just a minute, and wakes to find that somebody has brought a blanket.",
        "A crutch has been left here, cut to exactly {name}'s height.",
        "{name} limps in. Somewhere behind, someone is copying the limp.",
    ),
    "calm": (
        "{name} finds an old class photo pinned up here, with one face scratched out.",
        "{name} came to get away from it all. Then a tape of {name}'s own voice begins to play.",
        "{name} came back for a borrowed jacket. In its pocket is a list of names.",
        "{name} counts the shadows, to pass the time, and gets one too many.",
        "Someone has left {name} a note: “I kept your secret. Now keep mine.”",
        "A parcel is waiting here, with {name}'s name on it and no stamp.",
        "{name} is here because of a message from a friend, who says that they never sent it.",
        "Something that {name} threw away long ago has been put where it cannot be missed.",
    ),
    "search": (
        "{name} is sure that something about {shame} was left here, and starts turning the place over.",
        "{name} has come for anything that could be swung, thrown or locked.",
        "{elder} kept a box here that nobody was to touch. {name} means to find it.",
        "Somebody has searched this place already, in a hurry. {name} wonders what they missed.",
    ),
    "quiet": (
        "For once, nothing is moving. {name} shares out what is left of a bag of chips.",
        "{name} has found a door that locks, and ten minutes in which to get their breath back.",
        "A radio is playing last year's song. {name} had forgotten how it felt, before {shame}.",
    ),
    "quarrel": (
        "{name} wants to tell {elder} everything. {other} is standing in the way.",
        "{name} says that they should stay put, and {other} that they should run. Neither is whispering any more.",
        "{name} has finally said it aloud: {shame} was {other}'s idea.",
        "When it mattered, {other} ran and did not look back. {name} has not forgotten.",
    ),
    "hunted": (
        "{name} knows whose face it is now, and that it knows every place they would think to hide.",
        "{name} has found a corner to hide in. Close by, a friend's voice asks if everyone is all right.",
        "{name} came for the keys that would get them out of here. They hang in plain sight, like bait.",
        "{name}'s phone lights up with a name that used to be good news.",
        "The mask is lying here, face up. {name} understands that it is not needed any more.",
        "{name} finds the place where it was all planned, and a page headed with tonight's date.",
    ),
    "last": (
        "It is nearly dawn, and {name} has stopped running. This is where it ends.",
        "{name} finds a candle lit for each of the dead, and more set out ready.",
        "The sirens are still miles away. {name} hears a familiar voice, asking nicely for a word.",
    ),
}

THEMES: dict[Theme, str] = {
    "attack": "The slasher comes",
    "search": "They look for things, until the slasher comes",
    "quarrel": "They fall out, and the slasher stays away",
    "secret": "One presses another for a secret, and so a clue",
    "quiet": "A breather, in which we learn who they are",
}
# The order in which they are suggested, until the reveal.
ROTA: tuple[Theme, ...] = ("attack", "secret", "search", "attack", "quarrel", "attack", "quiet", "secret", "attack")

# With more teenagers than this, they are cast in threes.
PAIRS_UP_TO = 6
# Once this many dice are labelled, whoever is attacked is alone, until this many are left.
LONE_FROM, LEAVES = 8, 4


class Idea(NamedTuple):
    location: str
    cast: tuple[str, ...]
    hook: str
    theme: Theme


def suggest(state: SlasherState, attempt: int = 0, cast: Sequence[Character] = (), framer: Seat | None = None) -> Idea:
    """Each attempt gives another idea. No die is thrown, so asking changes nothing."""
    turn, finale = state.scenes + attempt, finale_due(state)
    theme = "attack" if state.revealed or cast else ROTA[turn % len(ROTA)]
    cast = cast or (last_stand(state) if finale else _cast(state, attempt, framer, theme))
    if theme in ("quarrel", "secret") and not cast[1:]:
        theme = "attack"
    place = _place(state, turn)
    new = not any(card.name == place and card.scenes for card in state.cards)
    look = next((each.look for each in story_of(state).places if each.name == place and new), "")
    return Idea(place, tuple(each.name for each in cast), f"{look} {_hook(state, turn, cast, theme)}".strip(), theme)


def _hook(state: SlasherState, turn: int, cast: Sequence[Character], theme: Theme) -> str:
    story, lead, others = story_of(state), cast[0], [each.name for each in cast[1:] if each.innocent]
    if theme == "attack":
        mood = "last" if finale_due(state) else "hunted" if state.revealed else next(reversed(lead.active), "calm")
        hooks, number = HOOKS[mood], turn
    else:
        # Each time that a theme comes round, it has its next hook.
        hooks = story.secrets if theme == "secret" else HOOKS[theme]
        number = sum(state.deck[:3]) + sum(ROTA[each % len(ROTA)] == theme for each in range(turn))
    other = others.pop(0) if theme in ("quarrel", "secret") else ""
    hook = hooks[number % len(hooks)].format(name=lead.name, other=other, shame=story.shame, elder=story.elder)
    if other and (tie := _tie(lead, cast[1]) or _tie(cast[1], lead)):
        hook += f" {tie}"
    return f"{hook} {listed(others)} {'is' if len(others) == 1 else 'are'} there too." if others else hook


def _tie(one: Character, other: Character) -> str:
    ties = (each.name for each in one.sources if each.kind == "relationship" and named_in(each.name, [other.name]))
    return next((f"For {one.name}, “{tie}” is about to be tested." for tie in ties), "")


def _cast(state: SlasherState, attempt: int, framer: Seat | None, theme: Theme) -> list[Character]:
    living = castable(state)
    # Whoever has been longest off screen comes first, so that nobody only watches.
    free = sorted(
        (pc for pc in living if pc.seat != framer), key=lambda pc: (pc.last_scene, pc.id <= state.last_framer)
    )
    author = state.pc(framer)
    if state.revealed:
        lone = bool(author and not (author.alive and author.innocent))
    else:
        lone = labelled_so_far(state) >= LONE_FROM and len(living) > LEAVES and theme == "attack"
        # Only a large table can spare a second such victim.
        lone &= not state.deaths or len(state.pcs) > PAIRS_UP_TO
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
