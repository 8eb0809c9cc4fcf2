"""When only a part of what was typed can be read, that part is offered and never assumed."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from dreadpost_rules.model import Ambiguous, Refused

T = TypeVar("T")

MOST_WORDS, MOST_OFFERED = 8, 3
# Without one of these, the rest would mean the opposite.
_CONTRARY = re.compile(r"\b(?:not?|except|ago|last|minus|before|after|but)\b|^-", re.IGNORECASE)


def whole(typed: str, read: Callable[[str], T]) -> T:
    """What `read` makes of it. A refusal gets a button for each of the longest runs of words that it could read."""
    try:
        return read(typed)
    except Ambiguous:
        raise
    except Refused as refusal:
        words = list(re.finditer(r"[^\s(),;?!]+", re.sub(r"-?ish\b", lambda ish: " " * len(ish[0]), typed)))
        if len(words) > MOST_WORDS or _CONTRARY.search(typed) or not str(refusal).startswith(("I cannot", "I know")):
            raise
        for size in range(len(words), 0, -1):
            runs = (typed[one.start() : last.end()] for one, last in zip(words, words[size - 1 :], strict=False))
            if found := {meant: run for run in runs if run != typed and (meant := reading(run, read))}:
                offered = {f"Just “{run}”": run for run in list(found.values())[:MOST_OFFERED]}
                raise Ambiguous(str(refusal), typed, offered) from None
        raise


def reading(typed: str, read: Callable[[str], T]) -> str:
    """As text, to tell one from another. Empty if it is refused."""
    with suppress(Refused):
        return str(read(typed))
    return ""
