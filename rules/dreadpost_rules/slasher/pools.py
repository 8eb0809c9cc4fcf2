"""Handfuls of dice, and entries such as "Chainsaw 2d6", as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from textwrap import shorten
from typing import NamedTuple

from dreadpost_rules.model import Ambiguous, Illegal, Malformed, OverLimit
from dreadpost_rules.names import NAME_LIMIT, NUMBER_WORDS, fold, split, tidy

# The sides of each die.
Pool = list[int]

SIZES = (4, 6, 8, 10)
MOST_DICE = 30
NUMBERS = {word: number for word, number in NUMBER_WORDS.items() if 1 <= number <= 10}
# A count that stands apart is a single digit or a word, so that "Class of 99 d8" keeps its year.
_DICE = re.compile(
    rf"(?:(?P<close>\d+(?:\.\d+)?)|(?<!\w)(?P<apart>\d|{'|'.join(NUMBERS)}|(?-i:a))(?:\s*[x×]\s*|\s+)|(?<!\w))"
    r"[dwｄＤ](?:\s(?=(?:4|6|8|10)\b))?(?P<sides>\d{1,3})s?(?:\s*[x×]\s*(?P<after>\d))?(?!\w)",
    re.IGNORECASE,
)
_SPOTLIGHT = re.compile(
    r"[＊★⭐]\ufe0f?|[(\[]spotlight[)\]]|^\s*spotlight:(?=\s*[^\W\d]{2})"
    r"|\+\s*spotlight(?: d4)?|(?<=[\d)])\s+spotlight\W*$",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(\*{1,2})([^\W\d][^*\d]*(?<! ))\1")
_BULLET = re.compile(r"^\s*\*\s")
_HEADING = re.compile(r"^\s*(?:traits?|relationships?):\s*", re.IGNORECASE)
_NUMBERING = re.compile(r"^\s*(?:\(?[a-z\d]\)|\d\.)\s")
# A comma that a sentence goes on from. One after dice, or before a capital, parts two entries.
_PAUSE = re.compile(r"(?<!d\d)(?<!d10)(?<!\*)[,;] +(?=[a-z]|I\b)")
_AND = r"(?:and|plus|then)"
_BETWEEN = " :=+-–—→/|·•&*\u00a0"


class Written(NamedTuple):
    name: str
    # Empty when no dice were typed.
    dice: Pool
    spotlight: bool


def spell(dice: Iterable[int]) -> str:
    return _spelt(tuple(dice))


# Every view spells the same few handfuls.
@lru_cache(maxsize=256)
def _spelt(dice: tuple[int, ...]) -> str:
    return "+".join(f"{number}d{sides}" for sides, number in sorted(Counter(dice).items())) or "no dice"


def read_pool(typed: str) -> Pool:
    if fold(typed) in ("none", "0"):
        return []
    dice = sorted(die for found in _dice_in(typed) for die in _handful(found))
    if not 0 < len(dice) <= MOST_DICE or re.sub(r"\band\b", "", _DICE.sub("", typed)).strip(" +,."):
        raise Malformed(f"“{typed[:60]}” cannot be read as dice. Write up to {MOST_DICE}, like 2d6 or 1d4+2d8.")
    return dice


def read_entry(typed: str) -> Written:
    first, *more = _run_on(typed)
    if more:
        raise Malformed(f"“{typed[:60]}” is {len(more) + 1} entries, and there is room for one here. Give them singly.")
    return first


def read_entries(typed: str) -> list[Written]:
    rows, items = typed.strip().splitlines(), list[str]()
    if rows[1:] and all(_BULLET.match(row) or _HEADING.fullmatch(row) for row in rows):
        typed = "\n".join(_BULLET.sub("", row) for row in rows)
    for item in split(_HEADING.sub("", typed)):
        # "Athlete, 2d6" has its comma in the middle of an entry.
        if items and not _says_something(_DICE.sub("", item)) and not _dice_in(items[-1]):
            items[-1] += f" {item}"
        else:
            items.append(item)
    return [entry for item in items for entry in _run_on(item)]


def _run_on(typed: str) -> list[Written]:
    """Entries with no commas between. Their dice part them, and every name stands on the same side of its dice."""
    if marked := _EMPHASIS.search(typed):
        raise Ambiguous(
            f"Are the stars around “{marked[2]}” only emphasis, or a spotlight? For that, write one star.",
            marked[0],
            {"No spotlight": marked[2], "Spotlight": f"{marked[2]}*"},
        )
    plain = _NUMBERING.sub("", _SPOTLIGHT.sub("*", typed.replace("`", "")))
    words, handfuls = _parted(plain)
    if not handfuls:
        return [Written(_name(plain), [], "*" in plain)]
    names_first = _says_something(words[0])
    if names_first and _says_something(words[-1]):
        name, rest = _name(words[-2]), _name(words[-1])
        if not re.search(r"[^\W\d]", rest):
            raise Malformed(f"“{typed[:60]}” has something after its dice. An entry is a name and dice, with no bonus.")
        dice, start = spell(handfuls[-1]), plain[: _dice_in(plain)[-1].start()].rstrip(" ([")
        raise Ambiguous(
            f"Is “{typed[:60]}” one entry, {name} {rest} {dice}, or does {rest} begin another?",
            typed,
            {
                "One entry": f"{start} {rest} {dice}{'*' * ('*' in words[-1])}",
                "Two entries": f"{start} {dice}, {words[-1].lstrip(' )]')}",
            },
        )
    # What stands between two handfuls is a name, and perhaps the star of the entry on its other side.
    for index in range(1, len(handfuls)):
        stray = r"^[\s)\].]*(?:(?<=\s)\*(?!\w)|(?<!\s)\*)" if names_first else r"(?<=\s)\*$"
        words[index], moved = re.subn(stray, " ", words[index])
        words[index - 1 if names_first else index + 1] += "*" * moved
        words[index] = re.sub(rf"^\W*{_AND}\s" if names_first else rf"\s{_AND}\W*$", "", words[index])
    words[-2 if names_first else 1] += "*" * ("*" in words[-1 if names_first else 0])
    names = words[:-1] if names_first else [each.rstrip(_BETWEEN + ".") + "*" * ("*" in each) for each in words[1:]]
    return [Written(_name(name), dice, "*" in name) for name, dice in zip(names, handfuls, strict=True)]


def _parted(typed: str) -> tuple[list[str], list[Pool]]:
    """The handfuls, and the words before, between and after them."""
    found = _dice_in(typed)
    if not found:
        return [typed], []
    words, handfuls = [typed[: found[0].start()]], [_handful(found[0])]
    for last, this in pairwise(found):
        between, dice = typed[last.end() : this.start()], _handful(this)
        if _says_something(re.sub(rf"\b{_AND}\b", "", between)):
            words.append(between)
            handfuls.append(dice)
            continue
        if dice[0] != handfuls[-1][0]:
            raise Illegal(f"“{typed[:60]}” mixes sizes, and an entry has dice of one size. Name each size.")
        if "+" not in between:
            once, both = spell(dice), spell(_handful(last) + dice)
            twice = typed[last.start() : this.end()]
            raise Ambiguous(f"“{typed[:60]}” gives its dice twice: {once} or {both}?", twice, {once: once, both: both})
        handfuls[-1] += dice
    return [*words, typed[found[-1].end() :]], handfuls


def _says_something(text: str) -> bool:
    return any(letter.isalnum() or unicodedata.category(letter) == "So" for letter in _SPOTLIGHT.sub("", text))


def _name(words: str) -> str:
    name = re.sub(r"^[\s)\].!?]+(?=\s|$)", "", words.replace("*", " ")).lstrip(_BETWEEN).rstrip(_BETWEEN + "([")
    name = _NUMBERING.sub("", name)
    wrapped = re.fullmatch(r"[(\[\"“]([^()\[\]\"“”]*)[)\]\"”]", name)
    return one_name(wrapped[1] if wrapped else name, "name beside the dice")


def one_name(typed: str, noun: str) -> str:
    """A name that can stand in a typed list."""
    name = tidy(typed, noun)
    if split(name) != [name]:
        raise Malformed(f"“{name}” has a comma or semicolon, which would split it in a list. Leave that out.")
    return name


def as_name(typed: str) -> str:
    """Makes one name of a sentence. Its commas become dashes, and a long one is cut at a comma or a word."""
    clauses = split(typed.strip().removesuffix("."))
    while clauses[1:] and len(" – ".join(clauses)) > NAME_LIMIT:
        clauses.pop()
    name = " – ".join(clauses)
    return shorten(name, NAME_LIMIT, placeholder="…") if " " in name[:NAME_LIMIT] else name


def from_prose(typed: str, text: str) -> tuple[str, str]:
    """Reads a box that may hold sentences as a list of entries. One that is too long for a name is added to `text`."""
    entries = []
    for item in split(_PAUSE.sub("\0", typed)):
        dice = next(iter(_dice_in(item)), None)
        words, rest = (item[: dice.start()], item[dice.start() :]) if dice else (item, "")
        words = words.replace("\0", ", ").strip()
        if len(words.replace(", ", " – ")) > NAME_LIMIT:
            text = f"{text}\n{words}".strip()
        entries.append(f"{as_name(words)} {rest}".replace("\0", " – ").strip())
    return ", ".join(entries), text


def holds(pool: Pool, dice: Pool) -> bool:
    return not Counter(dice) - Counter(pool)


def draw(pool: Pool, dice: Pool) -> None:
    for sides in dice:
        pool.remove(sides)


def _dice_in(typed: str) -> list[re.Match[str]]:
    # R2D2 is a name.
    found = _DICE.finditer(typed)
    return [each for each in found if int(each["sides"]) in SIZES or not typed[: each.start()][-1:].isalpha()]


def _handful(found: re.Match[str]) -> Pool:
    count, sides = (found["close"] or found["apart"] or "a").lower(), int(found["sides"])
    number = (NUMBERS | {"a": 1}).get(count) or float(count)
    if sides not in SIZES or number * int(found["after"] or 1) not in range(1, MOST_DICE + 1):
        raise OverLimit(f"{found[0][:20]} does not fit: this game uses 1 to {MOST_DICE} of d4, d6, d8 and d10.")
    return [sides] * int(number) * int(found["after"] or 1)
