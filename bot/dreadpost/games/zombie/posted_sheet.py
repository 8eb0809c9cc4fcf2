"""Reads a survivor's sheet that is posted in the layout of the game's original text."""

import re

from dreadpost_rules.names import split
from dreadpost_rules.zombie.state import TRAIT_DICE

_MARKUP = re.compile(r"^[\s>#•-]+|[*_`]")
_TRAIT = re.compile(r"(\d)(?:d6)? ?[:.)=-] ?(\S.*)|(\S.*?)(?:: | \(| - )(\d)(?:d6)?\)?")
_LABELLED = re.compile(r"(name|status|traits|tools?)\b ?[:;-]? ?(.*)", re.IGNORECASE)


def sheet_in(text: str) -> dict[str, str]:
    """The options of /game join. Empty if the text is no sheet."""
    lines = [line for each in text.splitlines() if (line := _MARKUP.sub("", each).strip())]
    marks = [(at, found) for at, line in enumerate(lines) if (found := _TRAIT.fullmatch(line))][: len(TRAIT_DICE)]
    traits = sorted(((int(m[1] or m[4]), m[2] or m[3]) for _, m in marks), key=lambda trait: -trait[0])
    if [dice for dice, _ in traits] != list(TRAIT_DICE):
        return {}
    above, below = lines[: marks[0][0]], lines[marks[-1][0] + 1 :]
    names = [_after("name", above), above[:1] if above and not _LABELLED.fullmatch(above[0]) else []]
    tools = _after("tool", below) or [line for line in below if not _LABELLED.fullmatch(line)]
    return {
        "name": next((some[0] for some in names if some), ""),
        "traits": ", ".join(" ".join(split(name)) for _, name in traits),
        "tools": ", ".join(re.sub(r"^\d[.:)] ?| ?\(2d6\)", "", tool) for tool in tools if tool.lower() != "none"),
    }


def _after(label: str, lines: list[str]) -> list[str]:
    """What stands beside that label, or else under it as far as the next."""
    for at, line in enumerate(lines):
        if (found := _LABELLED.fullmatch(line)) and found[1].lower().startswith(label):
            rest = lines[at + 1 :]
            end = next((place for place, each in enumerate(rest) if _LABELLED.fullmatch(each)), len(rest))
            return [found[2]] if found[2] else rest[:end]
    return []
