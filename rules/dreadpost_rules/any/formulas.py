"""Rolls that use a sheet's entries, spelt out in plain dice notation."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from dreadpost_rules.any.entries import DIE, amount, kind_of
from dreadpost_rules.dice.free import roll
from dreadpost_rules.dice.notation import read
from dreadpost_rules.dice.terms import MOST_CHARACTERS
from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold, one_of, within

MOST_DEPTH = 5

# Where a number could stand and a word does.
_OPERAND = re.compile(rf"(^|[-+*/×({{,;:]|\d ?#|\b(?:vs\.?|dc|under|over) )\s*(?!{DIE})(?=[^\W\d])")
_WORD = re.compile(r"[\w']+")
# As in "Attack: 1d20".
_TITLE = re.compile(r"[\w' ]+(?=:)")
_COUNT = re.compile(r"\(((?:[-+*/\d ]|\[[^][]*\])+)\) ?(?=d[\d%f])")
_BANDS = re.compile(r"\b(?:vs\.?|dc) ?(\d{1,7}) ?/ ?(\d{1,7})")
_ANY_DIE = re.compile(DIE)
_UNSAFE = re.compile(r"[^\w '.,!?-]|_")


class Formula(NamedTuple):
    notation: str
    # From "vs 7/10": the lower total, which is a partial success.
    partial: int | None


def label(text: str) -> str:
    """Words within a roll's working, which is markdown, with nothing left in them that could be."""
    return _UNSAFE.sub("", text)


def formula(typed: str, entries: Mapping[str, str]) -> Formula:
    """Raises `Refused`, with the name, for a loop or an entry that is not there."""
    text = _COUNT.sub(_count, _spelt_out(within(typed, "roll", MOST_CHARACTERS), entries, ()))
    if bands := _BANDS.search(text):
        partial, full = sorted(map(int, bands.groups()))
        return Formula(f"{text[: bands.start()]}vs {full}{text[bands.end() :]}", partial)
    return Formula(text, None)


def throwable(typed: str, entries: Mapping[str, str]) -> Formula:
    """A formula that can be read, and has dice in it."""
    spelt = formula(typed, entries)
    read(spelt.notation)
    if not _ANY_DIE.search(spelt.notation):
        raise Refused(f"“{typed[:60]}” has no dice in it. Add some, as in 1d20+Wits. /table set changes a number.")
    return spelt


def require_rollable(entries: Mapping[str, str]) -> None:
    """An entry that is still blank counts as 1 here, so that a template can leave its numbers to the players."""
    filled = {name: value or "1" for name, value in entries.items()}
    for name, value in entries.items():
        if kind_of(value, entries) == "roll":
            try:
                read(formula(name, filled).notation)
            except Refused as fault:
                raise Refused(f"{name} cannot be rolled. {fault} If it is only text, put it in quotes.") from None


def _spelt_out(typed: str, entries: Mapping[str, str], within_names: tuple[str, ...]) -> str:
    text, done, at = fold(typed), "", 0
    while operand := _OPERAND.search(text, at):
        start = operand.end()
        # What follows a lone # or stands in square brackets is a comment.
        if " # " in text[:start] or text.count("[", 0, start) > text.count("]", 0, start):
            break
        if title := _TITLE.match(text, start):
            done, at = done + text[at : title.end()], title.end()
            continue
        name, end = _named(text, start, entries)
        before, after = text[:start].rstrip(), text[end:].lstrip()
        done += text[at:start] + _value(name, before, after, entries, within_names)
        at = end
        if re.match(r"d[\d%f]", after):
            at = len(text) - len(after)
        if len(done) > MOST_CHARACTERS:
            raise Refused(f"With its entries spelt out, that roll has over {MOST_CHARACTERS} characters.")
    return done + text[at:]


def _named(text: str, start: int, entries: Mapping[str, str]) -> tuple[str, int]:
    """The longest name that stands whole at this place, or else the one that the word there begins."""
    whole = [
        (len(folded), name)
        for name in entries
        if text.startswith(folded := fold(name), start) and not text[start + len(folded) :][:1].isalnum()
    ]
    if whole:
        return max(whole)[1], start + max(whole)[0]
    word = _WORD.findall(text, start)[0]
    return one_of(word, entries, "entry"), start + len(word)


def _value(name: str, before: str, after: str, entries: Mapping[str, str], within_names: tuple[str, ...]) -> str:
    value = entries[name]
    kind = kind_of(value, entries)
    if kind == "text":
        raise Refused(f"{name} is {'text' if value else 'blank'}, and a roll needs a number. /table set changes it.")
    if kind != "roll":
        number = amount(value)
        if before[-1:].isalpha() or before.endswith("."):
            return str(number)
        if re.match(r"d[\d%f]", after):
            return str(max(number, 0))
        return f"{number}[{label(name)}]" if number >= 0 else f"({number})[{label(name)}]"
    if name in within_names:
        raise Refused(f"{' uses '.join((*within_names[within_names.index(name) :], name))}, which is a loop.")
    if len(within_names) >= MOST_DEPTH:
        raise Refused(f"{within_names[0]} goes through more than {MOST_DEPTH} rolls to reach {name}.")
    inner = _spelt_out(value, entries, (*within_names, name))
    binds = before.endswith(("*", "/", "×", "-")) or after.startswith(("*", "/", "×")) or re.match(r"d[\d%f]", after)
    return f"({inner})" if binds else inner


def _count(found: re.Match[str]) -> str:
    """A pool's size from a sum, as in (Hunt+1)d6."""
    return str(max(roll(f"0d6+({found[1]})", lambda sides: 0).totals[0], 0))
