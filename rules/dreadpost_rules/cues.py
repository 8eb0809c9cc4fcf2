"""Finds the move that a post's prose names with no brackets, as in `**Trait: Strong (4d6), Tool: Axe**`.

A name alone is no cue, since "strong" and "axe" are everyday words. It must be written as players write a move.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from dreadpost_rules.names import fold

# While a post is searched, each name on the sheet is replaced by one private-use character.
_FIRST = 0xE000
_NAME = "[\ue000-\uf8ff]"
_DICE = r"\d*d\d+(?: ?[-+] ?\d+(?:d\d+)?)*"
_LABEL = r"(?:traits?|tools?|skills?|stats?|items?|roll(?:ing)?|tag(?:s|ging|ged)?|using|check)"
_ITS_DICE = rf"[*_]* ?[(:]? ?\+?{_DICE}\)?"
_AND = r"(?:[ ,+&/*_]|\b(?:and|my|with)\b){1,9}"
_OTHERS = rf"(?:{_AND}{_NAME}(?:{_ITS_DICE})?){{0,9}}"
_HAND = rf"{_NAME}(?:{_ITS_DICE})?{_OTHERS}"
# Before a verb that the writer does.
_I = r"(?:\bi(?:'ll| will|'m| am)? |^[*_(]*|[.!,] [*_(]*)"
# These can be nothing but a move.
_PLAIN_CUES = re.compile(
    rf"\b{_LABEL}(?: used)?[*_ ]*(?:[:=]|[-–] )[*_ ]*{_HAND}|{_HAND} (?:vs|versus)\b"
    rf"|(?:{_NAME}{_AND}){{0,9}}{_NAME}{_ITS_DICE}{_OTHERS}|\b{_DICE} (?:for |from |with )?(?:my )?{_HAND}"
)
_CUES = re.compile(
    "|".join(
        [
            rf"{_I}(?:roll(?:ing)?|tag(?:ging)?) (?:for |an? |my )?{_HAND}",
            rf"\b(?:rolls|tags) (?:for |an? |her |his |their )?{_HAND}",
            rf"\b(?:my|her|his|their) {_NAME} (?:trait|skill|tool)\b",
            rf"(?:^[*_(]*|[.!,] [*_(]*|\bi(?:'ll| will)? (?:make|do) an? |\bmakes an? ){_NAME} (?:check|roll|test)\b",
            # Set apart from the prose, with nothing else.
            rf"(?:\(|\*\*)(?:using |with )?(?:my )?{_HAND}(?:\)|\*\*)|(?:^|[.!] )[*_]*{_HAND}[*_.]*$",
        ]
    )
)
_USING = re.compile(rf"\b(?:us(?:e|es|ing)) (?:my |her |his |their )?{_HAND}")
_OWN_DICE = re.compile(rf"{_I}roll(?:ing)?:? (?:an? )?({_DICE})")
_AIM = re.compile(r"\b(?:vs\.?|versus|against|threat:|target:)[*_ ]+(?:the )?((?:[\w'-]+ ?){1,3})")
# A line or a last sentence that may be a move's word and no more.
_BARE = re.compile(r"(?:^|[.!] )[*_(]*(?:action: |i(?:'m|'ll| am| will)? )?([\w ]{2,30}?)(?: today)?[*_).]*$")
# What a character says, and what a player asks, makes no move.
_NOT_DONE = re.compile(r'"[^"]*"|(?<![^.!?])[^.!?]*\?')
_PRIVATE_USE = re.compile(_NAME)


class Strength(Enum):
    # Some dice, or a move's word.
    BARE = auto()
    # Names on the sheet, as a move may be written.
    LIKELY = auto()
    # The same with a label, their dice or "vs".
    PLAIN = auto()


class Cue(NamedTuple):
    # Names on the sheet, or else some dice or a move's word.
    hand: list[str]
    # What they may be rolled against, the likeliest first.
    aims: list[str]
    strength: Strength


def find(text: str, names: Iterable[str], words: Collection[str]) -> Cue | None:
    """`names` are on the writer's sheet, and `words` name the moves that need no more said."""
    lines = [_NOT_DONE.sub(" … ", fold(line)).strip() for line in _PRIVATE_USE.sub("", text).splitlines()]
    whole = "\n".join(lines)
    named = {folded: name for name in names if (folded := fold(name)) and folded in whole}
    if named and (cue := _hand(lines, named, text)):
        return cue
    if dice := next(filter(None, map(_OWN_DICE.search, lines)), None):
        return Cue([dice[1]], list(_aims(whole)), Strength.BARE)
    bare = _BARE.search(lines[-1]) if lines else None
    return Cue([bare[1]], [], Strength.BARE) if bare and bare[1] in words else None


def _hand(lines: list[str], named: dict[str, str], text: str) -> Cue | None:
    order = sorted(named, key=len, reverse=True)
    any_name = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, order))})(?![^\W_]|'\w)")

    def names_in(found: re.Match[str]) -> list[str]:
        return [named[order[ord(mark) - _FIRST]] for mark in _PRIVATE_USE.findall(found[0])]

    plain, likely = list[str](), list[str]()
    for line in lines:
        marked = any_name.sub(lambda found: chr(_FIRST + order.index(found[0])), line)
        plain += [name for found in _PLAIN_CUES.finditer(marked) for name in names_in(found)]
        likely += [name for found in _CUES.finditer(marked) for name in names_in(found)]
        # "I use Strong" is a move where "I use my axe" is only story, and the capital tells them apart.
        used = [name for found in _USING.finditer(marked) for name in names_in(found)]
        likely += used if any(f" {name[0].upper()}{name[1:]}" in text for name in used) else []
    hand, aims = list(dict.fromkeys(plain + likely)), list(_aims("\n".join(lines)))
    return Cue(hand, aims, Strength.PLAIN if plain else Strength.LIKELY) if hand else None


def _aims(text: str) -> Iterator[str]:
    for found in list(_AIM.finditer(text))[-1:]:
        words = found[1].split()
        yield from (" ".join(words[:length]) for length in range(len(words), 0, -1))
