"""Handfuls of dice, and entries such as "Chainsaw 2d6", as people type them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold, split, tidy

# The sides of each die.
Pool = list[int]

SIZES = (4, 6, 8, 10)
MOST_DICE = 30
_DICE = re.compile(r"(?<![^\W\d])(\d{0,3})[dｄＤ](\d{1,3})(?!\w)", re.IGNORECASE)
_SPOTLIGHT = re.compile(r"[*＊★⭐]\ufe0f?\s*$|^\s*[*＊★⭐]\ufe0f?|[(\[]spotlight[)\]]|(?<=\d)\s+spotlight\s*$", re.I)


class Written(NamedTuple):
    name: str
    # Empty when no dice were typed.
    dice: Pool
    spotlight: bool


def spell(dice: Iterable[int]) -> str:
    return "+".join(f"{number}d{sides}" for sides, number in sorted(Counter(dice).items())) or "no dice"


def read_pool(typed: str) -> Pool:
    if fold(typed) in ("none", "0"):
        return []
    dice = _dice_in(typed)
    if not dice or _DICE.sub("", typed).strip(" +,"):
        raise Refused(f"“{typed[:60]}” cannot be read as dice. Write them like 2d6 or 1d4+2d8.")
    return dice


def read_entry(typed: str) -> Written:
    plain = _SPOTLIGHT.sub(" ", typed)
    dice = _dice_in(plain)
    if len(set(dice)) > 1:
        raise Refused(f"“{typed[:60]}” mixes sizes, and an entry has dice of one size (rule 2). Put commas between.")
    name = re.sub(r"[(\[]\s*[)\]]", " ", _DICE.sub(" ", plain)).strip(" :=+-–—\u00a0")
    return Written(one_name(name, "name beside the dice"), dice, plain != typed)


def read_entries(typed: str) -> list[Written]:
    return [read_entry(item) for item in split(typed)]


def one_name(typed: str, noun: str) -> str:
    """A name that can stand in a typed list."""
    name = tidy(typed, noun)
    if split(name) != [name]:
        raise Refused(f"“{name}” has a comma or semicolon, which would split it in a list. Leave that out.")
    return name


def holds(pool: Pool, dice: Pool) -> bool:
    return not Counter(dice) - Counter(pool)


def draw(pool: Pool, dice: Pool) -> None:
    for sides in dice:
        pool.remove(sides)


def _dice_in(typed: str) -> Pool:
    dice: Pool = []
    for number, sides in _DICE.findall(typed):
        if int(sides) not in SIZES or not 1 <= int(number or 1) <= MOST_DICE - len(dice):
            raise Refused(f"{number}d{sides} does not fit: this game uses 1 to {MOST_DICE} of d4, d6, d8 and d10.")
        dice += [int(sides)] * int(number or 1)
    return sorted(dice)
