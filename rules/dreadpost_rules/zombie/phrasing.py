"""Finds a verb, a hand and an aim among a move's words, whatever their order and whatever stands between them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from dreadpost_rules.names import NUMBER_WORDS, fold

# Punctuation only parts words. A comma also ends a name, and an emoji may be one.
_TIMES = r"(?:\bx|[×*]) ?[1-9]\b"
_WORD = re.compile(rf"{_TIMES}|\bv[./]s\b|[\w\u0300-\u036f]+(?:['’]\w+)*|[,;+&>]|[^\s!-~“”„«»‘’–—…。]", re.IGNORECASE)
_VERB = re.compile(
    r"(?:(?P<help>help|assist|aid)|(?P<attack>attack|fight)|(?P<defend>defend)|(?P<explore>explor)|(?P<scavenge>scaveng))"
    r"(?:e|e?s|ing)?"
)
_UNSPOKEN = str.maketrans("", "", "'./")
_BEFORE_AIM = {"vs", "v", "versus", "against", "at", "on", "to", "for", ">", "→"}
_BEFORE_HAND = {"with", "w", "using"}
_ANY_ROLL = {"act", "face", "lead", "roll", "tag", "use"}
_COUNTS = {"both": 2} | {word: n for name, n in NUMBER_WORDS.items() if 0 < n < 10 for word in (name, f"{n}", f"{n}x")}
_FILLER = {"a", "an", "and", "the", "my", "i", "im", "in", "into", "of"} | _ANY_ROLL | _BEFORE_AIM | _BEFORE_HAND


class Name(NamedTuple):
    words: list[str]
    # The same, run together, for passing over most names quickly.
    letters: str
    # A trait or a tool, a target's key, or a survivor's name.
    meaning: str
    # No part of it will do.
    whole: bool = False


class Found(NamedTuple):
    typed: str
    meanings: list[str]


class Phrase(NamedTuple):
    verb: str
    hand: list[Found]
    aims: list[Found]
    # The first run of words that name nothing.
    unknown: str


@lru_cache(maxsize=2048)
def name(text: str, meaning: str, *, whole: bool = False) -> Name:
    words = [_key(word) for word in _WORD.findall(text)]
    return Name(words, "".join(words), meaning, whole)


def read(typed: str, sheet: Sequence[Name], aims: Sequence[Name]) -> Phrase:
    """The longest name that fits is the one meant. Where two tie, "vs" or "with" before it decides."""
    places = list(_WORD.finditer(typed))
    words = [_key(place[0]) for place in places]
    verb, aiming, at, times, after_hand = "", False, 0, 1, 0
    hand: list[Found] = []
    aimed: list[Found] = []
    unknown: list[int] = []
    while at < len(words):
        word, own, aim = words[at], _longest(words[at:], sheet), _longest(words[at:], aims)
        is_aim = (aim.size, aiming) > (own.size, not aiming)
        fit = aim if is_aim else own
        # A trait may be called "Fight", and the side of a fight is called "attack".
        stands_alone = fit.exact and (is_aim or all(map(_is_filler, words[at + 1 : at + 2])))
        named = (fit.size > 1 or stands_alone) and (aiming or not is_aim)
        if not (verb or named) and (said := _VERB.fullmatch(word)):
            verb, aiming, at = said.lastgroup or "", not said["scavenge"], at + 1
        elif fit.size:
            found = Found(typed[places[at].start() : places[at + fit.size - 1].end()], fit.meanings)
            (aimed if is_aim else hand).extend([found] * times)
            aiming, times, at = False, 1, at + fit.size
            after_hand = after_hand if is_aim else at
        elif hand and at == after_hand and re.fullmatch(_TIMES, word):
            hand += hand[-1:] * (int(word[-1]) - 1)
            at += 1
        elif word in _COUNTS and words[at + 1 :] and _longest(words[at + 1 :], sheet).size:
            times, at = _COUNTS[word], at + 1
        else:
            aiming = word in _BEFORE_AIM or (aiming and word not in _BEFORE_HAND)
            if not _is_filler(word) and unknown[-1:] in ([], [at - 1]):
                unknown.append(at)
            at += 1
    return Phrase(verb, hand, aimed, typed[places[unknown[0]].start() : places[unknown[-1]].end()] if unknown else "")


class _Fit(NamedTuple):
    # How many words it takes.
    size: int
    exact: bool
    meanings: list[str]


_NO_FIT = _Fit(0, False, [])


def _longest(words: list[str], names: Sequence[Name]) -> _Fit:
    """As with any name, the whole of one comes before its beginning, and that before a later word."""
    if not (names := [each for each in names if words[0].removesuffix("s") in each.letters]):
        return _NO_FIT
    for size in range(min(len(words), max(len(each.words) for each in names)), 0, -1):
        some = words[:size]
        if exact := _meanings(each for each in names if each.words == some):
            return _Fit(size, True, exact)
        if _is_filler(some[-1]):
            continue
        parts = [each for each in names if not each.whole]
        first = _meanings(each for each in parts if _begins(each.words, some))
        later = (each for each in parts if any(_begins(each.words[n:], some) for n in range(len(each.words))))
        if found := first or _meanings(later):
            return _Fit(size, False, found)
    return _NO_FIT


def _begins(name: list[str], words: list[str]) -> bool:
    last = len(words) - 1
    if len(name) <= last or name[:last] != words[:last]:
        return False
    # Little words such as "no" begin too many names by chance.
    shortened = len(words[last]) > 2 and words[last] != "not" and name[last].startswith(words[last])
    return shortened or words[last] in (name[last], f"{name[last]}s")


def _meanings(names: Iterable[Name]) -> list[str]:
    return list(dict.fromkeys(each.meaning for each in names))


def _is_filler(word: str) -> bool:
    return word in _FILLER or not word[:1].isalnum()


def _key(word: str) -> str:
    return fold(word).translate(_UNSPOKEN)
