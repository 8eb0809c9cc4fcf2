"""The main track, which damage comes off and healing goes to, and the entry that an attack must beat."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from dreadpost_rules.any.entries import amount, kind_of
from dreadpost_rules.any.short_forms import by_any_name
from dreadpost_rules.names import fold

Fare = Literal["unhurt", "hurt", "badly hurt", "down"]

HEALTH = ("hp", "hit points", "hitpoints", "health", "life", "blood", "vitality", "hit protection")
DEFENCE = ("ac", "armor class", "armour class", "defence", "defense")
INITIATIVE = ("init", "initiative")
# These fill as things get worse, so they are no measure of health, and a rest must not fill them.
COUNTS_UP = re.compile(r"harm|wound|damage|stress|strain|trauma|corrupt|doom|fatigue|exhaust|heat|\bxp\b|experience")
# Tracks that are spent by choice, so that damage never comes off them.
_SPENT = re.compile(
    r"\b(?:hope|mana|magic|mp|spells?|slots?|ammo|arrows|dice|momentum|supply|luck|fate|focus|ki|uses|charges|rages?)\b"
)


def entry_called(typed: str, entries: Mapping[str, str]) -> str | None:
    """By its whole name, or by another name for the same thing."""
    wanted, names = fold(typed), by_any_name(entries)
    others = next((same for same in (HEALTH, DEFENCE, INITIATIVE) if wanted in same), ())
    return next((names[name] for name in (wanted, *others) if name in names), None)


def main_track(entries: Mapping[str, str]) -> str | None:
    """The entry that is named for health, or else the first track that counts down and is not spent."""
    health = entry_called(HEALTH[0], entries)
    if health and kind_of(entries[health], {}) in ("track", "number"):
        return health
    return next((name for name in refillable(entries) if not _SPENT.search(fold(name))), None)


def make_track(entries: dict[str, str]) -> None:
    """Health that is given as one number is a full track of that size."""
    if (track := main_track(entries)) and entries[track].isdigit() and int(entries[track]):
        entries[track] = f"{entries[track]}/{entries[track]}"


def refillable(entries: Mapping[str, str]) -> dict[str, str]:
    """Each track that counts down, as it would be when full."""
    tracks = (name for name, value in entries.items() if "/" in value and kind_of(value, {}) == "track")
    sizes = {name: entries[name].partition("/")[2].strip() for name in tracks if not COUNTS_UP.search(fold(name))}
    return {name: f"{size}/{size}" for name, size in sizes.items()}


def fare(entries: Mapping[str, str]) -> Fare | None:
    """None with no main track."""
    return _fare(tuple(entries.items()))


# Each move asks this several times of every NPC whose turn it is.
@lru_cache(maxsize=256)
def _fare(items: tuple[tuple[str, str], ...]) -> Fare | None:
    entries = dict(items)
    if not (track := main_track(entries)):
        return None
    left = amount(entries[track])
    size = int(entries[track].partition("/")[2]) if kind_of(entries[track], {}) == "track" else left
    return "down" if left <= 0 else "unhurt" if left >= size else "hurt" if 2 * left > size else "badly hurt"
