"""Phrases that posts and pages share."""

import re
from collections.abc import Iterable, Sequence

from dreadpost.plugin import bold, lines, names, plain, subject
from dreadpost_rules.names import capped, listed, true_keys
from dreadpost_rules.slasher import events, exchanges, pools
from dreadpost_rules.slasher.conditions import MEANINGS
from dreadpost_rules.slasher.roles import mid_sentence
from dreadpost_rules.slasher.state import Answer, Condition, Source
from dreadpost_rules.slasher.view import SlasherView

_ITS_DICE = re.compile(r" \d+d\d+(?!.* \d+d\d).*")


def bare(described: str) -> str:
    """The name in an event's "Never hurries 1d8 (trait)"."""
    return _ITS_DICE.sub("", described)


def named(characters: Iterable[str]) -> str:
    """Their names, in mid-sentence."""
    return names(map(mid_sentence, characters))


def people(characters: Iterable[str]) -> str:
    """The same in bold."""
    return listed(bold(mid_sentence(name)) for name in characters)


def scene_heading(framed: events.SceneFramed) -> str:
    finale = f", the finale{f', part {framed.part}' * (framed.part > 1)}" * framed.finale
    return f"### Scene {framed.number}{finale}: {plain(framed.location)}"


def explained(conditions: Iterable[Condition]) -> str:
    return "; ".join(f"{condition} ({MEANINGS[condition]})" for condition in conditions)


def faces(hand: Iterable[int]) -> str:
    return " ".join(f"`{face}`" for face in hand) or "none"


def hand(left: Sequence[int], lower: int = 0) -> str:
    return faces(left) + (f" and {lower} more" if lower else "")


def best_of(left: Sequence[int]) -> str:
    return hand(left[: exchanges.MOST_SHOWN], len(left[exchanges.MOST_SHOWN :]))


def stakes(sides: Iterable[Sequence[str]], outcomes: Iterable[str]) -> str:
    """Each side, with what happens if it wins."""
    both = zip(sides, outcomes, strict=True)
    return lines(
        *(
            f"If {subject([*map(mid_sentence, side)], 'wins', 'win')}: {plain(outcome)}"
            for side, outcome in both
            if outcome
        )
    )


def entry(held: Source) -> str:
    notes = "".join(true_keys({" + spotlight d4": held.spotlight, " (fixed)": held.fixed}))
    return f"{plain(held.name) or 'unnamed'} {pools.spell(held.dice)}{notes}"


def seen_in(scenes: Sequence[int]) -> str:
    if not scenes:
        return "never on screen with the slasher"
    return f"on screen with the slasher in {'scenes' if len(scenes) > 1 else 'scene'} {listed(map(str, scenes))}"


def orders(answer: Answer, conditions: Sequence[Condition], press_on: bool) -> str:
    blow = f"take the Blow as {', then '.join(conditions)}" if conditions else "take the Blow"
    words = {"ask": "ask me", "give": "give, unless my life is at stake", "blow": blow}[answer]
    return f"on losing an exchange, {words}" + ("; after a Blow, go on with the dice I have" if press_on else "")


def premise(parts: Iterable[str]) -> str:
    return " ".join(f"{plain(part)}{'.' * part[-1].isalnum()}" for part in parts if part)


def waiting_dice(view: SlasherView) -> str:
    """What the off-screen have put in play for the slasher's next conflict."""
    if view.table.phase != "playing":
        return ""
    return " ".join(
        true_keys(
            {
                f"Omens for the slasher: {pools.spell(view.omens)}.": view.omens,
                f"Lucky breaks against it: {pools.spell(view.breaks)}.": view.breaks,
                f"It cannot roll {names(capped(view.exposed, 3))} next.": view.exposed,
            }
        )
    )
