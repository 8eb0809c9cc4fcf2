"""Reads a name with labelled parts, as YAML, JSON and nested lists give one, in the way of a table's row."""

import json
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from dreadpost_rules.any import paste_tables
from dreadpost_rules.any.paste_evidence import is_heading
from dreadpost_rules.any.paste_values import VALUE, Found, Shape
from dreadpost_rules.any.short_forms import SAME, is_ability
from dreadpost_rules.any.tracks import HEALTH
from dreadpost_rules.names import fold

MOST_DEPTH, _MOST_PARTS, _LONGEST = 20, 16, 400
_NUMBERING = re.compile(r"^\d+\. ")
# Keys that only wrap the sheet.
WRAPPERS = ("character", "sheet", "data", "system")
_QUOTED = re.compile(r"""([^:"']+: |)(?:"([^"]*)"|'([^']*)'),?""")
_PART = re.compile(
    r""" ?"?([^\W\d][\w ./]*(?:\([^():]*\))?)"? ?: ?("[^"]*"|'[^']*'|(?:\([^()]*\)|[^,;|()])*) ?(?:[,;|]|$)"""
)
# As in "{name: Wits, value: 3}", "Wits (Ranks: 1, Total: 3)" and "Wits: Score: 14 | Mod: +2".
_INLINE = re.compile(r"([^:({|]*?):? ?(?:\{ ?(.*?) ?\},?|\((.*:.*)\)|[:|] (.*:.*))")
_LABELLED = re.compile(r"([^\W\d][\w .]*?) ?: (.+)")
# The labels of a record's name, the likeliest first.
_NAMES = ("name", "label", "weapon", "skill", "stat", "attribute", "ability")


class Record(NamedTuple):
    found: list[Found]
    # How many lines after its first are its parts.
    size: int


def unquoted(line: str) -> str:
    """Without the quotes around its value."""
    quoted = line[-1:] in "\"'," and _QUOTED.fullmatch(line)
    return quoted[1] + (quoted[2] or quoted[3] or "") if quoted else line


def from_json(text: str) -> str:
    """JSON as a nested list. Any other text is left as it is."""
    bare = text.strip().strip("`").removeprefix("json")
    if not re.match(r'\s*(?:\[\s*)?\{\s*"', bare):
        return text
    try:
        return "\n".join(_items("", json.loads(bare, parse_float=str, parse_int=str, object_pairs_hook=tuple), 0, 0))
    except (ValueError, RecursionError):
        return text


def _items(key: str, value: object, indent: int, depth: int) -> Iterator[str]:
    if depth > MOST_DEPTH:
        raise RecursionError
    lead = f"{'  ' * indent}- {' '.join(key.split())}{':' * bool(key)}"
    if not isinstance(value, tuple | list):
        yield f"{lead} {' '.join(value.split()) if isinstance(value, str) else json.dumps(value)}".replace("|", "/")
        return
    pairs = sorted(value, key=lambda pair: pair[0] != "name") if isinstance(value, tuple) else [("", v) for v in value]
    if not key and depth > 1 and pairs and isinstance(pairs[0][1], str):
        # As in YAML, an object in a list is led by its first key.
        (first, text), *pairs = pairs
        yield from _items(first, text, indent, depth + 1)
        indent += 1
    elif key:
        yield lead
        indent += key not in WRAPPERS
    for inner, held in pairs:
        yield from _items(inner, held, indent, depth + 1)


def record(raw: list[str], lines: list[str], at: int) -> Record | None:
    """The one that begins at this line, if one does. `lines` are the `raw` ones without their markup."""
    if len(line := lines[at]) > _LONGEST:
        return None
    line = _NUMBERING.sub("", line) if line[:1].isdigit() else line
    if (inline := line.count(":") > 1 and _INLINE.fullmatch(line)) and (
        found := _read(inline[1], _parts(inline[2] or inline[3] or inline[4] or ""))
    ):
        return Record(found, 0)
    below = range(at + 1, min(at + _MOST_PARTS, len(raw)))
    if not below or ":" not in lines[at + 1] or (_depth(raw[at + 1]) <= _depth(raw[at]) and not is_ability(line)):
        return None
    label, _, name = line.strip("#: ").rpartition(": ")
    alike = takewhile(lambda n: _depth(raw[n]) == _depth(raw[at + 1]), below)
    rows = [row for row in takewhile(bool, (_LABELLED.fullmatch(lines[n]) for n in alike)) if row]
    # An ability's skills may follow its parts.
    rows = list(takewhile(lambda row: paste_tables.role(row[1]), rows)) if is_ability(name) else rows
    parts = [part for row in rows for part in _parts(row[0]) or [(row[1], row[2])]]
    if fold(label) in _NAMES:
        name, parts = "", [(label, name), *parts]
    found = [] if VALUE.match(name) else _read(name, parts)
    return Record(found, len(rows)) if found else None


def _depth(raw: str) -> int:
    """A heading is over plain lines, which are over the items of a list."""
    text = raw.lstrip()
    return -1 if text[:1] == "#" else 2 * (len(raw) - len(text)) + (text[:2] in ("- ", "* ", "+ "))


def _parts(text: str) -> list[tuple[str, str]]:
    """Empty unless it is all labels and values."""
    parts, at = [], 0
    while part := _PART.match(text, at):
        parts.append((part[1], part[2].strip("\"' ")))
        at = part.end()
    return parts if at == len(text) else []


def _read(name: str, parts: list[tuple[str, str]]) -> list[Found]:
    named = not name and next((part for key in _NAMES for part in parts if fold(part[0]) == key), None)
    name = named[1] if named else name
    parts = [(key.replace("_", " "), value) for key, value in parts if (key, value) != named and value]
    roles = [paste_tables.role(key) for key, value in parts if VALUE.match(value)]
    telling = set(roles) - {"", "other"}
    if not re.search(r"[^\W\d]", name) or len(name.split()) > 5 or (is_heading(name) and not named and not roles[2:]):
        return []
    # Numbers with names of their own are entries, and "Level: 3" alone is no part of what is over it.
    if any(fold(key) in SAME and VALUE.match(value) for key, value in parts):
        return []
    # A level may be a class's or a spell's.
    is_vague = not telling or (telling == {"value"} and any(fold(key) == "level" for key, _ in parts))
    if "damage" in telling:
        is_record, is_vague = not is_heading(name), "modifier" in telling
    elif named:
        is_record = len(roles) == 1 if is_vague else roles.count("") <= 2
    elif "" in roles:
        is_record = "total" in telling and len(telling) > 1 and roles.count("") == 1 and not is_heading(name)
    else:
        is_record = not (is_vague or "hit" in telling) and (
            len(telling) > 1 or fold(name) in SAME or fold(name) in HEALTH
        )
    found = paste_tables.entries_of(name, parts) if is_record else []
    if {"total", "current"} == telling and found:
        sizes = {paste_tables.role(key): value for key, value in parts}
        return [Found(name, f"{sizes['current']}/{sizes['total']}", Shape.GUESS)]
    return [each.at_best(Shape.GUESS) for each in found] if is_vague else found
