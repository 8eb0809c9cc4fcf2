"""Moves as people write them between a post's double brackets: `Spot+2 vs 15`, `Blood -2`, `pass`."""

import re

from dreadpost_rules.any.entries import kind_of
from dreadpost_rules.any.rolls import Roll
from dreadpost_rules.any.sheets import Give, SetEntries
from dreadpost_rules.any.turns import Pass
from dreadpost_rules.game import Command
from dreadpost_rules.names import fold

_GIFT = re.compile(r"give (?:my |the )?(.+) to (.+)", re.IGNORECASE)
_CHANGE = re.compile(r"(.+?) ?(?:([-−–+]) ?\d+|: ?-?\d+(?: ?/ ?\d+)?)")
_FILLER = re.compile(r"^/?(?:roll|r)(?: for)?(?: |$)| (?:check|roll|test)$", re.IGNORECASE)


def read(words: str, text: str, entries: dict[str, str]) -> Command:
    words, values = " ".join(words.split()), {fold(name): value for name, value in entries.items()}
    if fold(words) in ("pass", "ready"):
        return Pass(text=text)
    if gift := _GIFT.fullmatch(words):
        return Give(what=gift[1], to=gift[2])
    if (change := _CHANGE.fullmatch(words)) and (value := values.get(fold(change[1]))):
        # "Wits +2" is more likely a roll that lacks its dice than a change to Wits.
        kind = kind_of(value, entries)
        if kind == "track" or (kind == "number" and not change[2]):
            return SetEntries(entries=words)
    return Roll(what=words if fold(words) in values else _FILLER.sub("", words), text=text)
