"""Reads the everyday words of a posted move, in the same way for every game.

A refusal from here, or from a game's own reading, is public, so it follows only from what everyone can see.
"""

import re
from collections.abc import Iterable
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from dreadpost_rules.model import Illegal, Seat
from dreadpost_rules.moves import Move, Phrase, S
from dreadpost_rules.names import fold

if TYPE_CHECKING:
    from dreadpost_rules.game import Command, Rules

# The words for the moves that most games have.
READY = ("ready", "ready up", "done", "end turn", "end my turn")
GIVE = ("give", "hand", "hand over")

_LONGEST_NAME = 6
_OPENING = re.compile(r"^(?:/|i(?:['’]?m|['’]ll| am| will)? (?=\w))", re.IGNORECASE)
_AFTERTHOUGHTS = ("", "now", "today", "please", "for now", "for today")
_WORD = re.compile(r"[^\s:,.!?…]+")
_GIFTS = (
    re.compile(r"(?:my |the )?(?P<what>.+) to @?(?P<to>.+)", re.IGNORECASE),
    re.compile(r"@?(?P<to>.+?) (?:my |the |an? |(?=\d))(?P<what>.+)", re.IGNORECASE),
)


class Gift(NamedTuple):
    what: str
    to: str


def read(rules: "Rules[S, Any]", state: S, seat: Seat, typed: str, text: str) -> "Command":
    """The move that the most of the first words name. Otherwise, or if a name on the sheet is as long, it is a roll."""
    words, own = " ".join(typed.split()), set(map(fold, rules.sheet_names(state, seat)))
    beginnings, bare = _beginnings(words), _unquoted(words)
    if own.isdisjoint(beginnings) and (plain := _OPENING.sub("", bare)) != words:
        words, beginnings = plain, _beginnings(plain)
        if plain != bare:
            # "I'm ready" is the move, even for somebody with a trait called Ready.
            own -= {word for word, rest in beginnings.items() if not rest and word in rules.moves.by_word}
    for beginning in takewhile(lambda each: each not in own, beginnings):
        for move in rules.moves.by_word.get(beginning, ()):
            if command := _command(move, Phrase(state, seat, beginning, beginnings[beginning], text)):
                return command
    return rules.read_roll(Phrase(state, seat, "", words if fold(words) in own else _trimmed(words, ".…?"), text))


def gift(words: str) -> Gift | None:
    """Reads "my axe to Bob" and "Bob the axe"."""
    found = next(filter(None, (form.fullmatch(words) for form in _GIFTS)), None)
    return Gift(found["what"], found["to"]) if found else None


def posted_words(moves: Iterable[Move[S]]) -> list[str]:
    """The usual word of each move that can be made in a post."""
    return [move.words[0] for move in moves if move.words and not move.secret]


def _command(move: Move[S], phrase: Phrase[S]) -> "Command | None":
    if move.secret and (move.takes or not phrase.rest):
        raise Illegal(f"That is a secret, so it is not made in a post. Use {move.secret}.")
    if move.read:
        return move.read(phrase)
    if move.takes:
        return move.make({move.takes: phrase.rest, "text": phrase.text})
    return None if phrase.rest else move.make({"text": phrase.text})


def _beginnings(words: str) -> dict[str, str]:
    """Each run of first words, the longest first, with what follows it."""
    found: dict[str, str] = {}
    for last in reversed(list(islice(_WORD.finditer(words), _LONGEST_NAME))):
        rest = _trimmed(words[last.end() :].lstrip(" :,"), ".!…")
        found.setdefault(fold(words[: last.end()]), "" if fold(rest) in _AFTERTHOUGHTS else rest)
    return found


def _trimmed(words: str, marks: str) -> str:
    # After a colon comes prose, which keeps its punctuation.
    return words if ":" in words else words.rstrip(marks)


def _unquoted(words: str) -> str:
    quoted = re.fullmatch(r'[“"]([^“”"]*)[”"][.!…]*', words)
    return quoted[1] if quoted else words
