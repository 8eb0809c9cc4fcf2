"""The usual short forms of an entry's name."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from dreadpost_rules.names import fold, one_of

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_ABILITIES = [(name[:3].lower(), name.lower()) for name in ABILITIES]
_SAVES = ("{} save", "{} saves", "{} saving throw")
_DEFENCES = (("fort", "fortitude"), ("ref", "reflex"), ("will",))
_GROUPS = [
    ("hp", "hit points", "hitpoints", "total hp", "total hit points", "pv", "points de vie"),
    ("ac", "armor class", "armour class"),
    ("init", "initiative"),
    ("prof", "proficiency", "proficiency bonus"),
    ("xp", "experience", "experience points"),
    ("san", "sanity"),
    ("db", "damage bonus"),
    *_ABILITIES,
    *(tuple(form.format(name) for name in names for form in _SAVES) for names in _ABILITIES),
    *(tuple(form.format(name) for name in names for form in ("{}", *_SAVES)) for names in _DEFENCES),
]
SAME = {name: group for group in _GROUPS for name in group}


def usual(name: str) -> str:
    """The form that all names for one thing share."""
    folded = fold(name)
    return SAME[folded][0] if folded in SAME else folded


def is_ability(name: str) -> bool:
    return SAME.get(fold(name)) in _ABILITIES


def by_any_name(entries: Iterable[str]) -> Mapping[str, str]:
    """Each entry under its folded name, and under its other names where no entry has those."""
    return _by_any_name(tuple(entries))


def by_folded_name(entries: Iterable[str]) -> Mapping[str, str]:
    return _by_folded_name(tuple(entries))


# One move asks these of the same few sheets many times.
@lru_cache(maxsize=8)
def _by_folded_name(entries: tuple[str, ...]) -> dict[str, str]:
    return {fold(name): name for name in entries}


@lru_cache(maxsize=8)
def _by_any_name(entries: tuple[str, ...]) -> Mapping[str, str]:
    names = _by_folded_name(entries)
    return {other: names[name] for name in names if name in SAME for other in SAME[name]} | names


def one_entry(typed: str, entries: Iterable[str], noun: str = "entry") -> str:
    """As `one_of`, but a short form is not the beginning of another word: AC is no Acrobatics, nor INT Intimidation."""
    short = fold(typed)
    # Passive Perception is a total, and no bonus to Perception.
    entries = [name for name in entries if not fold(name).startswith("passive ") or fold(name).startswith(short)]
    # A save may have a bonus that its ability lacks.
    entries = [name for name in entries if not (is_ability(typed) and usual(name) == f"{usual(typed)} save")]
    if short in SAME and len(short) <= 3:
        other = re.compile(rf"(?:^| )(?!(?:{'|'.join(SAME[short])})(?![a-z])){short}")
        entries = [name for name in entries if not other.search(fold(name))]
    return one_of(typed, entries, noun)


def leading_entries(roll: str, entries: Iterable[str]) -> list[str]:
    """The entries that a roll begins with, after any dice, the longest last."""
    names, words = by_any_name(entries), re.sub(r"^\d*d\d+ ?(?:\+|under) ?", "", fold(roll))
    return [names[start] for end in re.finditer(r"[\w)](?!\w)", words) if (start := words[: end.end()]) in names]
