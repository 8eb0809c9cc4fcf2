"""Which of the GM's calls a roll answers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import Protocol, TypeVar

from dreadpost_rules.any.entries import kind_of
from dreadpost_rules.any.formulas import answers, throwable
from dreadpost_rules.any.short_forms import one_entry
from dreadpost_rules.any.untrained import Untrained, stands_in
from dreadpost_rules.model import Ambiguous, Refused, Unknown
from dreadpost_rules.names import fold, listed

_FIRST_WORD = re.compile(r"(?:^|[-+*/×({;:#])\s*([^\W\d][\w']*)")


class Asked(Protocol):
    @property
    def what(self) -> str: ...
    @property
    def secret(self) -> bool: ...


C = TypeVar("C", bound=Asked)


class Fit(IntEnum):
    NONE = 0
    # The same dice, and perhaps a bonus.
    DICE = 1
    # The same dice and nothing more, or the entry that was called for.
    SAME = 2
    NAME = 3


def call_answered(what: str, calls: Iterable[C], entries: Mapping[str, str]) -> C | None:
    """The call that this roll fits best. Raises `Ambiguous` if it fits different ones equally."""
    fits = [(_fit(what, call, entries), call) for call in calls]
    most = max((fit for fit, _ in fits), default=Fit.NONE)
    best = [call for fit, call in fits if fit and fit == most]
    if len(rolls := {fold(call.what): call.what for call in best}.values()) > 1:
        cause = f"“{what[:60]}” could answer the call for {listed(rolls, 'or')}. Roll the one that you mean by name."
        raise Ambiguous(cause, what, {roll: roll for roll in rolls})
    return best[0] if best else None


def separate_rolls(what: str, calls: Sequence[Asked], entries: Mapping[str, str]) -> list[str]:
    """Splits several rolls if one answers a call, whose target and secrecy are not for the others."""
    if not calls:
        return [what]
    with suppress(Refused):
        # Reading it puts a semicolon in the place of "and".
        parts = [part.strip() for part in throwable(what, entries).text.split(";")]
        for part in parts:
            throwable(part, entries)
        if parts[1:] and any(_fit(part, call, entries) for part in parts for call in calls):
            return parts
    return [what]


def lacks(what: str, entries: Mapping[str, str]) -> bool:
    """The roll names what the sheet does not have."""
    try:
        throwable(what, entries)
    except Refused as refusal:
        return isinstance(refusal, Untrained | Unknown)
    return False


def _fit(what: str, call: Asked, entries: Mapping[str, str]) -> Fit:
    if stands_in(what, call.what) and lacks(call.what, entries):
        return Fit.NAME
    if not answers(what, call.what, entries):
        return Fit.NONE
    made, asked = _rolls_named(what, entries), _rolls_named(call.what, entries)
    if asked and asked <= made:
        return Fit.NAME
    if asked and made:
        # One may be built on the other. Otherwise it is another roll, even with the same dice.
        return Fit.SAME if asked <= _with_parts(made, entries) or made <= _with_parts(asked, entries) else Fit.NONE
    same = answers(call.what, what, entries)
    if call.secret:
        # A wrong guess would hide a roll from its maker, so it takes the call's own words.
        return Fit.SAME if same and _named(what, entries) == _named(call.what, entries) else Fit.NONE
    if made and not any(answers(call.what, name, entries) for name in made):
        return Fit.NONE
    return Fit.SAME if same else Fit.DICE


def _named(what: str, entries: Mapping[str, str]) -> set[str]:
    """The entries that a roll names, in whole or by their beginnings."""
    text, named = fold(what), set[str]()
    for name in sorted(entries, key=len, reverse=True):
        text, times = re.subn(rf"(?<!\w){re.escape(fold(name))}(?!\w)", "0", text)
        if times:
            named.add(name)
    for word in _FIRST_WORD.findall(text):
        with suppress(Refused):
            named.add(one_entry(word, entries))
    return named


def _rolls_named(what: str, entries: Mapping[str, str]) -> set[str]:
    return {name for name in _named(what, entries) if kind_of(entries[name], entries) == "roll"}


def _with_parts(names: set[str], entries: Mapping[str, str]) -> set[str]:
    more = names.union(*(_rolls_named(entries[name], entries) for name in names))
    return names if more == names else _with_parts(more, entries)
