"""A place in the text of a roll, as phones type it and as people paste it."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.terms import MOST_CHARACTERS, Term

_SPACES = [*range(32), *range(0x7F, 0xA1), 0x1680, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000]
_UNSEEN = [0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, *range(0x2066, 0x206A), 0xFEFF]
_TIDY = dict.fromkeys(_SPACES, " ") | dict.fromkeys(_UNSEEN)
# One character for one, so that a place in the folded text is the same place in the typed one.
_FOLD = (
    {code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}
    | {code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)}
    | {zero + digit: str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
    | {
        ord(sign): plain
        for plain, signs in {"-": "−–—‐‑➖", "+": "➕", "*": "×✕✖∗", "/": "÷∕➗"}.items()
        for sign in signs
    }
)
_COMMAND = re.compile(r"[/!.?$]?r(?:oll)? +(?:dice: *)?|🎲 *", re.IGNORECASE)
# A phone adds a full stop for whoever types two spaces.
_SENTENCE_END = re.compile(r"(?<=[\w)%])\.$|(?<=[0-9])[.?…]+$")
_WRAPPED = re.compile(r"`+([^`]*)`+|\[\[([^\[\]]*)\]\]|\[([^\[\]]*)\]|[“\"]([^“”\"]*)[”\"]")
_UNDER = re.compile(r"\b(?:under|below|at most|less than|or less|or lower)\b|<=|≤")
_LINE_OF_DICE = re.compile(r"(?:[0-9]+ ?#|[0-9]*d[0-9%])", re.IGNORECASE)

# Follows the last character, so that looking at the next one never needs a test of length.
END = "\0"


def one_line(text: str) -> str:
    """Joins lines. A line break ends a roll after a # comment or before more dice, and elsewhere is a space."""
    joined = last = ""
    for line in filter(None, map(str.strip, text.splitlines())):
        goes_on = last.endswith((*"+-*/,;({", " and", " vs")) or not last
        ends = not goes_on and (("#" in last and line[0].isalnum()) or _LINE_OF_DICE.match(line))
        joined, last = f"{joined}{'; ' if ends else ' '}{line}", line
    return joined.strip()


class Entry(NamedTuple):
    """A name from a sheet, in the text of a roll."""

    name: str
    end: int
    # It is no text, so it can be part of a roll.
    counts: bool
    rolls: bool


class Cursor(ABC):
    __slots__ = ("at", "folded", "text")
    has_sheet = False

    def __init__(self, typed: str) -> None:
        if len(typed) > MOST_CHARACTERS:
            cause = f"A roll can be {MOST_CHARACTERS} characters long, and this has {len(typed):,}. Shorten it."
            raise Mistake(cause, typed[: MOST_CHARACTERS + 20].translate(_TIDY), MOST_CHARACTERS, len(typed))
        simple = typed.isascii() and typed.isprintable()
        text = (typed if simple else one_line(typed).translate(_TIDY)).strip()
        if text.endswith((".", "?", "…")):
            text = _SENTENCE_END.sub("", text)
        if not text[:1].isdigit():
            if command := _COMMAND.match(text):
                text = text[command.end() :]
            if wrapped := _WRAPPED.fullmatch(text):
                text = wrapped[wrapped.lastindex or 0].strip()
        self.text = text
        self.folded = (text.lower() if simple else text.translate(_FOLD)) + END
        self.at = 0

    def peek(self) -> str:
        """Passes over spaces, and gives the character after them."""
        while (character := self.folded[self.at]) == " ":
            self.at += 1
        return character

    def rolls_under(self) -> bool:
        """The rest of this roll has a target that low dice meet."""
        return bool(_UNDER.search(re.split("[;#]", self.folded[self.at :])[0]))

    def entry_at(self, at: int) -> Entry | None:
        return None

    def entries_like(self, word: str) -> list[str]:
        return []

    @abstractmethod
    def read_amount(self, at: int) -> tuple[Term, int]:
        """A target's sum, and where it ends."""

    def mistake(self, cause: str, start: int, end: int, *instead: str) -> Mistake:
        """Each of `instead` could stand in the place of the text from `start` to `end`."""
        return Mistake(cause, self.text, start, end, (self.text[:start] + part + self.text[end:] for part in instead))
