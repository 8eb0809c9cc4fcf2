"""Names and text as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from dreadpost_rules.model import Ambiguous, Duplicate, Illegal, Malformed, OverLimit, Unknown

T = TypeVar("T")
Name = TypeVar("Name", bound=str)

NAME_LIMIT = 40
TEXT_LIMIT = 4000
_NUMBERS = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split())}
# Marks that reverse the text around them or take no space, with which one name could pass for another.
_INVISIBLE = re.compile(r"[\u200b\ufeff\u2060\u202a-\u202e\u2066-\u2069\x00-\x08\x0e-\x1b\x7f]")
_PHONE_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SEPARATORS = re.compile(r"[,;\n，、；]")


def fold(name: str) -> str:
    """The form in which names are compared: no case, accents or spare spaces."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.translate(_PHONE_QUOTES))
        name = "".join(c for c in letters if not unicodedata.combining(c) and unicodedata.category(c) != "Cf")
    return " ".join(name.casefold().split())


def within(text: str, noun: str, limit: int = TEXT_LIMIT) -> str:
    """Text that may be empty and may have several lines."""
    text = _INVISIBLE.sub("", text).strip()
    if len(text) > limit:
        raise OverLimit(
            f"That {noun} has {len(text):,} characters and the limit is {limit:,}. Shorten it and try again."
        )
    return text


def tidy(name: str, noun: str, limit: int = NAME_LIMIT) -> str:
    """A name: one line, and not empty."""
    name = within(" ".join(_INVISIBLE.sub("", name).split()), noun, limit)
    if not fold(name):
        raise Malformed(f"The {noun} is empty. Write one and try again.")
    return name


def unused(name: str, taken: Iterable[str], noun: str) -> str:
    if fold(name) in map(fold, taken):
        raise Duplicate(f"There is already a {noun} called {name}. Choose another name.")
    return name


def split(text: str) -> list[str]:
    """The items of a typed list."""
    return [item.strip() for item in _SEPARATORS.split(text) if item.strip()]


def free_to_take(name: str, taken: Iterable[str], noun: str) -> str:
    """A character's name, under which they will speak."""
    if fold(name) in ("gm", "the gm"):
        raise Illegal("That name would pass for the GM. Choose another.")
    return unused(name, taken, noun)


def listed(names: Iterable[str], last: str = "and") -> str:
    *first, final = list(names) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def capped(names: Sequence[str], most: int) -> list[str]:
    """The first of them, and then how many are left out."""
    return [*names[:most], f"{len(names) - most} more"] if len(names) > most else list(names)


def true_keys(holding: Mapping[T, object]) -> list[T]:
    """The keys whose conditions hold."""
    return [key for key, holds in holding.items() if holds]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def pick(typed: str, options: Iterable[tuple[str, T]], noun: str) -> T:
    """The option that `typed` names: in whole, by its beginning, or by the beginning of a later word."""
    wanted, named = fold(typed), [(fold(name), name, option) for name, option in options]
    for fits in (
        lambda name: name == wanted,
        lambda name: name.startswith(wanted),
        lambda name: f" {wanted}" in name,
    ):
        found = [(folded, name, option) for folded, name, option in named if wanted and fits(folded)]
        if not found:
            continue
        if all(folded == found[0][0] or option == found[0][2] for folded, _, option in found):
            return found[0][2]
        fitting = [name for _, name, _ in found]
        cause = f"“{typed[:60]}” could be {_some(fitting)}. Type more of the name."
        raise Ambiguous(cause, typed, {name: name for name in fitting[:10]})
    names = [name for _, name, _ in named]
    choices = f"Choose from {_some(names)}." if names else "There is none to choose from."
    raise Unknown(f"No {noun} is called “{typed[:60]}”. {choices}", typed, names)


def one_of(typed: str, names: Iterable[Name], noun: str) -> Name:
    """`pick`, where the names are themselves the options."""
    return pick(typed, ((name, name) for name in names), noun)


def _some(names: Sequence[str]) -> str:
    names = list(dict.fromkeys(names))
    return listed(names if len(names) <= 15 else capped(names, 14), "or")


def whole_number(typed: str, noun: str, least: int, most: int) -> int:
    digits = unicodedata.normalize("NFKC", typed).strip()
    if not re.fullmatch(r"\+?[0-9]{1,9}", digits) or not least <= int(digits) <= most:
        raise Malformed(f"The {noun} must be a whole number from {least} to {most:,}, not “{typed[:60]}”.")
    return int(digits)
