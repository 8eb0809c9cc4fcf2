"""Which entry or clock a name means. A slip must never show a hidden one to the table."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from difflib import SequenceMatcher

from dreadpost_rules.model import Ambiguous, Unknown
from dreadpost_rules.names import fold, listed, one_of

_SMALL_WORDS = {"the", "a", "an", "of", "s", "to", "in", "on", "and", "is"}
_QUOTED = re.compile(r'["“”](.+)["“”]')


def name_meant(
    typed: str,
    noun: str,
    known: Collection[str],
    hidden: Collection[str],
    *,
    may_be_new: bool,
    secrets: Iterable[str] = (),
) -> str:
    """One of the `known` or `hidden` names, or a new one. Raises `Ambiguous`, unless the name is whole or in quotes.

    `secrets` are hidden names that it cannot mean here, but that a new name could give away.
    """
    quoted, names = _QUOTED.fullmatch(typed.strip()), [*hidden, *known]
    wanted = quoted[1] if quoted else typed
    if whole := next((name for name in names if fold(name) in (fold(wanted), fold(typed))), None):
        return whole
    if quoted and may_be_new:
        return wanted
    near = [name for name in hidden if is_near(wanted, name)]
    if not may_be_new:
        name = one_of(wanted, names, noun)
        if name in hidden or not near:
            return name
        raise _could_be(typed, wanted, [name], near)
    if (fitting := _fitting(wanted, known)) or near:
        raise _could_be(typed, wanted, fitting, near, or_new=noun)
    if elsewhere := [name for name in dict.fromkeys(secrets) if is_near(wanted, name)]:
        cause = f"“{wanted[:60]}” is like {listed(elsewhere)}, which you keep hidden elsewhere."
        raise Ambiguous(f"{cause} To show it to everybody, write it in quotes.", typed, _as_new(wanted))
    return wanted


def _could_be(typed: str, wanted: str, known: list[str], hidden: list[str], *, or_new: str = "") -> Ambiguous:
    """The question that offers each of these names. `or_new` is the noun for a new one, if it may be new."""
    readings = {name: name for name in known} | {f"{name} (hidden)": name for name in hidden}
    ways = [f"the hidden {name}" if name in hidden else name for name in readings.values()]
    if or_new:
        readings |= _as_new(wanted)
        ways.append(f"a new {or_new}, which you can write in quotes")
    return Ambiguous(f"“{wanted[:60]}” could be {listed(ways, 'or')}. Nothing has changed yet.", typed, readings)


def _as_new(name: str) -> dict[str, str]:
    return {f"New: {name}": f'"{name}"'}


def is_near(typed: str, name: str) -> bool:
    """It would find that name, or they have a word in common, give or take an ending or a slip."""
    return bool(_fitting(typed, [name])) or any(_alike(a, b) for a in _words(typed) for b in _words(name))


def _fitting(typed: str, names: Collection[str]) -> list[str]:
    fitting = []
    for name in names:
        with suppress(Unknown):
            fitting.append(one_of(typed, [name], ""))
    return fitting


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", fold(name))) - _SMALL_WORDS


def _alike(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    within = short in long and (len(short) > 3 or not short.isascii())
    return within or one[:4] == other[:4] or SequenceMatcher(None, one, other).ratio() >= 0.75
