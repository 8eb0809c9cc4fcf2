"""Reads the entries in a pasted table, whose names are beside their values or in a row over them."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from dreadpost_rules.any.paste_lines import VALUE, Found, attack, entries_in, entry, under
from dreadpost_rules.names import fold

# What a column may hold, by the word over it. Of several that could be the value, the first here counts.
_COLUMNS = {
    "total": r"total|tot|tt|final|reg(?:ular)?|full",
    "current": r"cur(?:r|rent)?|cr|now",
    "value": r"value|score|rating|dots|level|die|dice|%|amount|qty|quantity",
    "count": "#",
    "modifier": r"mod(?:ifier)?|bonus",
    "save": r"sav(?:e|ing throw)?",
    "most": r"max(?:imum)?",
    "hit": r"atk|attack(?: bonus)?|atk bonus|(?:to )?hit",
    "damage": r"dam(?:age)?(?: ?/ ?type)?|dmg",
    "other": r"notes?|weight|wt|kg|lbs?|cost|price|page|range|xp|temp|half|fifth|hard|extreme|type|enc|ammo.*",
}
_COLUMN = re.compile("|".join(f"(?P<{role}>{words})" for role, words in _COLUMNS.items()))
_NAMES = re.compile(r"name|skills?|weapons?|ability|attribute|stat|save|item|trait")
_UNCLEAR = "I could not tell which of its numbers counts."


class Row(NamedTuple):
    cells: list[str]
    found: list[Found]
    doubt: str = ""


def read(rows: list[list[str]], section: str) -> Iterator[Row]:
    """A row with no values begins a new table, if it has a word over each column of the next."""
    start = 0
    for at in range(1, len(rows) + 1):
        if at == len(rows) or (_is_header(rows[at]) and _heads(rows[at], rows[at + 1 : at + 2]) and at > start + 1):
            yield from _table(rows[start:at], section)
            start = at


def _is_value(cell: str) -> bool:
    return bool(VALUE.fullmatch(cell))


def _is_header(row: list[str]) -> bool:
    return sum(map(bool, row)) > 1 and not any(_is_value(cell) or re.search(r":|(?:^| )[+-]?\d", cell) for cell in row)


def _role(cell: str) -> str:
    found = _COLUMN.fullmatch(fold(cell))
    return found.lastgroup or "" if found else ""


def _heads(row: list[str], below: list[list[str]]) -> bool:
    return any(map(_role, row[1:])) or bool(below and all(map(_is_value, filter(None, below[0]))))


def _table(rows: list[list[str]], section: str) -> Iterator[Row]:
    header, *body = rows
    roles = list(map(_role, header))
    if not (body and _is_header(header)):
        yield from (_beside(row, [], section) for row in rows)
        return
    cells = list(filter(None, body[0]))
    is_wide = len(header) > 2 and sum(map(bool, roles)) * 3 < len(header) and "damage" not in roles
    is_one = len(body) == 1 or all(_role(row[0]) for row in body) or (not header[0] and _role(body[-1][0]))
    if (all(map(_is_value, cells)) and not all(roles)) or (is_wide and is_one and len(cells) > 2):
        yield from _over(header, body, section)
    elif len(header) == 2 and not any(roles) and not _NAMES.fullmatch(fold(header[1])) and fold(header[0]) == "name":
        yield from (_beside(row, [], section) for row in rows)
    else:
        yield Row(header, [])
        numeric = {
            at for row in body for at, cell in enumerate(row) if _is_value(cell) and roles[at : at + 1] != ["other"]
        }
        yield from (_beside(row, header, section, len(numeric)) for row in body)


def _over(names: list[str], body: list[list[str]], section: str) -> Iterator[Row]:
    """Each column is an entry. Its rows may be a score, a modifier and a save."""
    if any(len(row) != len(names) for row in body):
        yield Row(names, [])
        yield from (Row(row, [], "It does not line up with the names over it.") for row in body)
        return
    labelled = not _is_value(body[0][0]) and (not names[0] or all(_role(row[0]) for row in body))
    header = ["", *(row[0] if labelled else "" for row in body)]
    if labelled:
        yield Row([names[0], *header], [])
    for column in list(zip(names, *body, strict=True))[labelled:]:
        yield _beside(list(column), header if body[1:] else [], section)


def _beside(row: list[str], header: list[str], section: str, numeric: int = 1) -> Row:
    """`numeric` is how many of its table's columns hold numbers."""
    cells = list(filter(None, row))
    if not any(map(_is_value, cells)) and (len(cells) < 2 or any(map(entries_in, cells[:1]))):
        return Row(row, [each for cell in cells for each in entries_in(cell, section)])
    columns = [(head, cell) for head, cell in zip_longest(header, row, fillvalue="") if cell]
    names = [(head, cell) for head, cell in columns if re.match(r"!? ?[^\W\d]", cell) and not _is_value(cell)]
    if not names:
        return Row(row, [])
    # A lone letter before a name is a tick, as for proficiency.
    first = next((cell for _, cell in names if len(cell.lstrip("!")) > 1 and cell == cells[0]), "")
    name = first or next((cell for head, cell in names if _NAMES.fullmatch(fold(head))), "")
    name = name or next((cell for _, cell in names if len(cell.lstrip("!")) > 1), names[0][1])
    by_role = {_role(head): cell for head, cell in reversed(columns) if cell != name}
    values = [cell for head, cell in columns if _is_value(cell) and _role(head) != "other"]
    # A lone number may be any of its table's, such as a penalty where the total is blank.
    is_lone = len(values) == 1 and ((numeric > 1 and len(header) > 3) or (not header and len(row) > 3))
    if values[1:] and values == cells[1::2] and len(cells) == 2 * len(values) and len(set(header[1::2])) < 2:
        found = [entry(_tidy(each), value) for each, value in zip(cells[::2], values, strict=True)]
    elif not values and len(cells) == 2 and len(header) < 3 and name == cells[0] and "other" not in by_role:
        found = [] if _role(cells[1]) == "value" else entries_in(f"{_tidy(name)}: {cells[1]}")
    elif not (found := _by_role(_tidy(name), by_role) or _by_shape(_tidy(name), [] if is_lone else values)):
        return Row(row, [], _UNCLEAR if values else "")
    return Row(row, [under(section, each) for each in found])


def _tidy(name: str) -> str:
    return entry(name.strip("!: "), "").name


def _by_role(name: str, cells: dict[str, str]) -> list[Found]:
    if "damage" in cells:
        bonus = cells.get("hit") or cells.get("modifier", "")
        if re.fullmatch(r"[+-]\d+", bonus) and (made := attack(f"It {bonus} to hit, {cells['damage']}")):
            return [made._replace(name=name)]
        return [Found(f"{name} damage", cells["damage"])] if re.search(r"\dd\d|^d\d", cells["damage"].lower()) else []
    cells = {role: cell for role, cell in cells.items() if _is_value(cell)}
    if "most" in cells and "current" in cells:
        return [entry(name, f"{cells['current']}/{cells['most']}")]
    score = next((cells[role] for role in ("total", "current", "value") if role in cells), "")
    modifier = cells.get("modifier", "")
    if "total" in cells or "current" in cells:
        modifier = ""
    elif not score and cells.get("count", "").isdigit() and len(name) == 3 and name.isupper():
        score = cells["count"]
    found = _by_shape(name, list(filter(None, [score, modifier])))
    return [*found, Found(f"{name} save", cells["save"])] if found and "save" in cells else found


def _by_shape(name: str, values: list[str]) -> list[Found]:
    """Numbers with no word over them count only if they agree: a score and its modifier, or a skill and its parts."""
    if len(set(values)) == 1 and not (values[1:] and "/" in values[0]):
        return [entry(name, values[0])]
    if len(values) == 2 and (made := attack(f"It {' '.join(values)}")):
        return [made._replace(name=name)]
    if not all(re.fullmatch(r"[+-]?\d{1,3}", value) for value in values):
        return []
    score, *rest = sorted(map(int, values), reverse=True) or [0]
    if rest == [(score - 10) // 2] and (rest == [0] or any(value[0] in "+-" for value in values)):
        return [Found(name, f"{score} ({rest[0]:+})")]
    return [Found(name, f"{score} ({rest[0]}/{rest[1]})")] if rest == [score // 2, score // 5] else []
