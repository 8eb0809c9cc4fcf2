"""Rolls that use a sheet's entries, spelt out in plain dice notation."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from dreadpost_rules.any.entries import DIE, amount, kind_of
from dreadpost_rules.dice.free import roll
from dreadpost_rules.dice.notation import read
from dreadpost_rules.dice.spelling import spelt
from dreadpost_rules.dice.terms import MOST_CHARACTERS, Bracketed, Chain, Labelled, Negated, Term
from dreadpost_rules.model import Refused, Unknown
from dreadpost_rules.names import fold, one_of, within

MOST_DEPTH = 5

# Where a number could stand and a word does, unless that only says what a target is called, as in "vs AC 15".
_OPERAND = re.compile(
    r"(^|[-+*/×({;:]|,(?! ?(?:with )?(?:adv|dis|disadv)(?:antage)?\b)|\d ?#|\b(?:vs\.?|dc|under|over) )\s*"
    rf"(?!{DIE}|(?:an? )?(?:[ad]c|diff\w*)(?: of)?[ :]*\d)(?=[^\W\d])"
)
_WORD = re.compile(r"[\w']+")
# As in "Attack: 1d20".
_TITLE = re.compile(r"[\w' ]+(?=:)")
_COUNT = re.compile(r"\(((?:[-+*/\d ]|\[[^][]*\])+)\) ?(?=d[\d%f])")
_BANDS = re.compile(r"\b(?:vs\.?|dc) ?(\d{1,7}) ?/ ?(\d{1,7})")
_ANY_DIE = re.compile(DIE)
_ADVANTAGE = re.compile(r"^2(d\w+)k[hl]1$")
_UNSAFE = re.compile(r"[^\w '.,!?-]|_")


class Formula(NamedTuple):
    notation: str
    # From "vs 7/10": the lower total, which is a partial success.
    partial: int | None


class Addend(NamedTuple):
    # For dice, only their sign.
    number: int
    dice: str = ""
    label: str = ""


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
    made = formula(typed, entries)
    if not _ANY_DIE.search(made.notation):
        raise Refused(f"“{typed[:60]}” has no dice in it. Add some, as in 1d20+{typed[:60].lstrip('+')}.")
    read(made.notation)
    return made


def answers(what: str, called: str, entries: Mapping[str, str]) -> bool:
    """It is the roll that was called for, in any order or in figures, and perhaps with advantage or a bonus."""
    with suppress(Refused):
        asked, made = (read(formula(each, entries).notation) for each in (called, what))
        return len(asked) <= len(made) and all(
            one.repeats == other.repeats
            and (None in (one.target, other.target) or one.target == other.target)
            and _covers(other.term, one.term)
            for one, other in zip(asked, made, strict=False)
        )
    return False


def _covers(made: Term, asked: Term) -> bool:
    given, wanted = Counter(_addends(made)), Counter(_addends(asked))
    extra = given - wanted
    missing = wanted - given - Counter(each._replace(dice=_ADVANTAGE.sub(r"1\1", each.dice)) for each in extra)
    numbers = [each.number for each in extra.elements() if not each.dice]
    # Another entry is another roll, even if it is worth the same.
    if any(each.dice for each in missing) or all(any(each.label for each in some) for some in (missing, extra)):
        return False
    return not missing or sum(each.number for each in missing.elements()) in (sum(numbers), *numbers)


def _addends(term: Term, sign: int = 1, name: str = "") -> Iterator[Addend]:
    if isinstance(term, Chain) and term.rest[0][0] in "+-":
        for operator, part, _ in [("+", term.first, 0), *term.rest]:
            yield from _addends(part, -sign if operator == "-" else sign, name)
    elif isinstance(term, Labelled | Bracketed | Negated):
        name = term.label if isinstance(term, Labelled) else name
        yield from _addends(term.term, -sign if isinstance(term, Negated) else sign, name)
    else:
        yield Addend(sign * term, label=name) if isinstance(term, int) else Addend(sign, spelt(term))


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
        try:
            name, end = _named(text, start, entries)
        except Unknown:
            # A remark, as in "1d20+2 (rage)".
            if re.search(r"[\w)] \($", text[:start]) and re.fullmatch(r"[\w' ]+\)", text[start:]):
                break
            raise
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
