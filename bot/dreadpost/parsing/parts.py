"""Offers the part of a text that can be parsed when the whole cannot. It is never assumed."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from dreadpost_rules.model import Ambiguous, Malformed, Refused

T = TypeVar("T")

MOST_WORDS, MOST_OFFERED = 8, 3
# Without one of these, the rest would mean the opposite.
_CONTRARY = re.compile(r"\b(?:not?|except|ago|last|minus|before|after|but)\b|^-", re.IGNORECASE)


class Unrecognised(Malformed):
    """Text with words that the parser does not know, as opposed to a value that is understood but not allowed."""


def parse_or_offer(typed: str, read: Callable[[str], T]) -> T:
    """Calls `read`. If that does not recognise the text, raises `Ambiguous` with the longest runs that it does."""
    try:
        return read(typed)
    except Unrecognised as refusal:
        words = list(re.finditer(r"[^\s(),;?!]+", re.sub(r"-?ish\b", lambda ish: " " * len(ish[0]), typed)))
        if len(words) > MOST_WORDS or _CONTRARY.search(typed):
            raise
        for size in range(len(words), 0, -1):
            runs = (typed[one.start() : last.end()] for one, last in zip(words, words[size - 1 :], strict=False))
            if found := {meant: run for run in runs if run != typed and (meant := meaning(run, read))}:
                offered = {f"Just “{run}”": run for run in list(found.values())[:MOST_OFFERED]}
                raise Ambiguous(str(refusal), typed, offered) from None
        raise


def meaning(typed: str, read: Callable[[str], T]) -> str:
    """What `read` returns, as text that tells one value from another. Empty if it refuses."""
    with suppress(Refused):
        return str(read(typed))
    return ""
