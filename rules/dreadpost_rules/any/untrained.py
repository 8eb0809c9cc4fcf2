"""A roll that its sheet lacks, such as an untrained skill. Another is made in its name: `Perception: WIS`."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from dreadpost_rules.any.entries import amount, kind_of
from dreadpost_rules.any.short_forms import SAME, by_any_name, is_ability, leading_entries
from dreadpost_rules.any.systems import Rollable
from dreadpost_rules.model import Ambiguous, Illegal, Unknown
from dreadpost_rules.names import fold

_NAME = re.compile(
    r"[^\W\d][\w' ]*?(?=$| ?[-+,#]| (?:vs|dc|against|with|(?:dis)?adv(?:antage)?|dis|secret|hard|extreme)\b)",
    re.IGNORECASE,
)
_DICE = re.compile(r"(?i)^\d*d\d+ ?(?:\+|under) ?")
_ONLY_NOTED = "“{}” is only in the sheet's notes. Add it with Mend it or /table set."


class Untrained(Ambiguous):
    """Offers what a table would roll in its place."""


def offer(what: str, entries: Mapping[str, str], unknown: Unknown) -> Untrained | None:
    """None unless the roll begins with the unknown name, at a table that has chosen its dice."""
    found = _NAME.match(what)
    if not (found and isinstance(entries, Rollable) and entries.system and fold(what).startswith(fold(unknown.typed))):
        return None
    name, rest, names = found[0], what[found.end() :], by_any_name(entries)
    slips = (names[near] for near in get_close_matches(fold(name), names, cutoff=0.85))
    readings = {each: each + rest for each in slips if kind_of(entries[each], entries) != "text"}
    if entries.system.rolls_under:
        dice = re.split("(?i) under ", entries.system.formula)[0]
        readings[f"Plain {dice}"] = f"{name}: {dice}{rest}"
    else:
        readings |= {f"Roll with {each}": f"{name}: {each}{rest}" for each in _abilities_for(name, entries)}
        readings["Roll with no bonus"] = f"{name}: +0{rest}"
    example = [*readings.values()][-1][:100]
    cause = f"“{name[:60]}” has no number on the sheet. Say what to roll for it, as in [[{example}]]."
    return Untrained(f"{cause} /table set adds an entry.", what, readings)


def in_full(what: str, entries: Mapping[str, str]) -> str:
    """With the name of an entry for several words that end only it, as an accepted guess's own name does."""
    found = _NAME.match(what, len(what) - len(_DICE.sub("", what)))
    if not found or " " not in found[0] or leading_entries(what, entries):
        return what
    end = f" {fold(found[0])}"
    names = [each for each in entries if fold(each).endswith(end) and not fold(each).startswith("passive ")]
    return what[: found.start()] + names[0] + what[found.end() :] if len(names) == 1 else what


def require_no_stand_in(what: str, entries: Mapping[str, str]) -> None:
    """A name whose number is only in the notes must not roll an entry that is called much the same."""
    found = _NAME.match(_DICE.sub("", what))
    if not (found and isinstance(entries, Rollable) and entries.notes):
        return
    name = fold(found[0])
    if any(each.startswith(name) for each in by_any_name(entries)) or re.search(r"\d", name):
        return
    spellings = "|".join(map(re.escape, SAME.get(name, [name])))
    noted = re.compile(rf"(?:^|[,;|:] )(?:{spellings})\W+(\d+)")
    numbers = {number for line in entries.notes for number in noted.findall(fold(line))}
    if _has_unread_save(name, entries):
        raise Illegal(_ONLY_NOTED.format(found[0][:60]))
    # An accepted guess may have its group's name before its own.
    if numbers and not any(
        fold(each).endswith(f" {name}") and numbers & {*re.findall(r"\d+", entries[each])} for each in entries
    ):
        raise Illegal(_ONLY_NOTED.format(found[0][:60]))


def _has_unread_save(name: str, entries: Rollable) -> bool:
    """The notes give this save a bonus other than that of its ability, which would be rolled in its place."""
    ability, _, word = name.partition(" ")
    own = by_any_name(entries).get(ability)
    if not (word.startswith("sav") and own and is_ability(ability) and kind_of(entries[own], {}) == "number"):
        return False
    notes = list(map(fold, entries.notes))
    # A heading, and a line for each ability.
    saves = " . ".join(line for at, head in enumerate(notes) if "sav" in head for line in notes[at : at + 7])
    bonuses = re.findall(rf"\b(?:{'|'.join(SAME[ability])})(?: sav[a-z ]+)?[^\w.]+?([+-]\d+)", saves)
    return any(int(bonus) != amount(entries[own]) for bonus in bonuses)


def stands_in(what: str, called: str) -> bool:
    """It is made in the name of the roll that was called for."""
    found = _NAME.match(called)
    return bool(found and fold(what).startswith(f"{fold(found[0])}:"))


def _abilities_for(skill: str, entries: Rollable) -> list[str]:
    """The one that a note on the sheet puts straight after the skill, or else all of them."""
    names = by_any_name(entries)
    beside = re.findall(rf"\b{re.escape(fold(skill))}\W+(\w+)", fold(" . ".join(entries.notes)))
    named = [names[word] for word in beside if word in names and is_ability(word)]
    return named[:1] or list(filter(is_ability, entries))[:6]
