"""Reads the entries in a pasted table, whose names are beside their values or in a row over them."""

import re
from collections.abc import Iterator
from itertools import takewhile, zip_longest
from typing import NamedTuple

from dreadpost_rules.any.paste_lines import VALUE, Found, attack, entries_in, entry, under, worked_out
from dreadpost_rules.any.short_forms import is_ability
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
    "hit": r"(?:atk|attack)(?: bonus)?(?: ?/ ?dc)?|(?:to )?hit",
    "damage": r"dam(?:age)?(?: ?[/&] ?type)?|dmg",
    "other": r"notes?|(?:weight|cost|price|ammo).*|wt|kg|lbs?|page|range|xp|temp|half|fifth|1/[25]|hard|extreme|type"
    r"|enc|category|group|min\b.*|explanation|description",
}
_COLUMN = re.compile("|".join(f"(?P<{role}>{words})" for role, words in _COLUMNS.items()))
NAMES = re.compile(r"name|skills?|weapons?|ability|attribute|stat|save|item|trait")
# Numbers that are no value, such as "5->10".
_FIGURES = re.compile(r"[->+ ]*\d[->+*\d ]*")
_FRACTIONS = {"1/2", "1/5"}
_UNCLEAR = "I could not tell which of its numbers counts."
_UNNAMED = "I could not tell which of its words names its number."
_SEVERAL = "Its rows look like several characters. Give just its first row and your own."
# A table with this many columns of numbers, and no total, has a character to a row.
_ROSTER = 6
# Among lower numbers, some fit as a score and its parts by chance.
_LEAST_SCORE = 5


class Row(NamedTuple):
    cells: list[str]
    found: list[Found]
    doubt: str = ""


def read(rows: list[list[str]], section: str, who: str = "") -> Iterator[Row]:
    """A row with no values begins a new table, if it has a word over each column of the next.

    Of a table with a character to a row, only that of `who` is read.
    """
    start = 0
    for at in range(1, len(rows) + 1):
        if at == len(rows) or (_is_header(rows[at]) and _heads(rows[at], rows[at + 1 : at + 2]) and at > start + 1):
            yield from _table(rows[start:at], section, who)
            start = at


def _is_value(cell: str) -> bool:
    return bool(VALUE.fullmatch(worked_out(cell)))


def _is_header(row: list[str]) -> bool:
    row = [cell for cell in row if cell not in _FRACTIONS] if set(row) >= _FRACTIONS else row
    return sum(map(bool, row)) > 1 and not any(_is_value(cell) or re.search(r":|(?:^| )[+-]?\d", cell) for cell in row)


def _role(cell: str) -> str:
    found = _COLUMN.fullmatch(fold(cell))
    return found.lastgroup or "" if found else ""


def _heads(row: list[str], below: list[list[str]]) -> bool:
    return any(map(_role, row[1:])) or bool(below and all(map(_is_value, filter(None, below[0]))))


def _table(rows: list[list[str]], section: str, who: str = "") -> Iterator[Row]:
    header, *body = rows
    roles = list(map(_role, header))
    if not (body and _is_header(header)):
        yield from (_beside(row, [], section) for row in rows)
        return
    # Tables side by side repeat their header.
    if width := next((at for at in range(2, len(header) - 1) if _repeats(header, at)), 0):
        yield from _table([row[:width] for row in rows], section)
        yield from _table([row[width:] or [""] for row in rows], section)
        return
    cells = list(filter(None, body[0]))
    is_wide = len(header) > 2 and sum(map(bool, roles)) * 3 < len(header) and not {"damage", "total"} & set(roles)
    is_one = len(body) == 1 or all(_role(row[0]) for row in body) or (not header[0] and _role(body[-1][0]))
    is_bare = all(map(_is_value, cells)) and not all(roles) and not {"hit", "damage"} <= set(roles)
    if (cells and is_bare) or (is_wide and is_one and len(cells) > 2):
        yield from _over(header, body, section)
    elif is_wide and "name" in map(fold, header) and sum(map(_is_value, cells)) >= _ROSTER:
        yield from _roster(header, body, who)
    elif len(header) == 2 and not any(roles) and not NAMES.fullmatch(fold(header[1])) and fold(header[0]) == "name":
        yield from (_beside(row, [], section) for row in rows)
    else:
        yield Row(header, [])
        numeric = {
            at for row in body for at, cell in enumerate(row) if _is_value(cell) and roles[at : at + 1] != ["other"]
        }
        yield from (_beside(row, header, section, len(numeric)) for row in body)


def _repeats(header: list[str], width: int) -> bool:
    return any(header[:width]) and all(one == other for one, other in zip(header, header[width:], strict=False))


def _roster(header: list[str], body: list[list[str]], who: str) -> Iterator[Row]:
    at = list(map(fold, header)).index("name")
    own = [row for row in body if who and list(map(fold, row[at : at + 1])) == [fold(who)]][:1]
    yield from _over(header, own, "") if own else [Row(header, [], _SEVERAL)]
    yield from (Row(row, []) for row in body if row not in own)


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
    columns = [(head, worked_out(cell)) for head, cell in zip_longest(header, row, fillvalue="") if cell]
    cells = [cell for _, cell in columns]
    # Beside columns that say what they hold, "Sword +3" is a name and no entry.
    is_name = any(map(_role, header[1:])) and ":" not in "".join(cells[:1])
    if not any(map(_is_value, cells)) and (len(cells) < 2 or (not is_name and entries_in(cells[0]))):
        return Row(row, [each for cell in cells for each in entries_in(cell, section)])
    if not header and (score := re.fullmatch(r"([^:]+): (\d+)", cells[0])) and _is_value(cells[-1]):
        if re.fullmatch(r"[+-]\d|0", cells[1]):
            return Row(row, [entry(score[1], f"{score[2]} ({int(cells[1]):+})")])
        return Row(row, [Found(score[1], score[2], f"It has several numbers, and I took {score[2]}.")])
    # An attack's own table has its name as a heading.
    if not (name := section if header and _role(header[0]) in ("hit", "damage") else _name(columns)):
        return Row(row, [])
    by_role = {_role(head): cell for head, cell in reversed(columns) if cell != name}
    values = [cell for head, cell in columns if _is_value(cell) and _role(head) != "other"]
    # A number that leads a row, under no word for a value, only sorts it, as a spell's level does.
    if header and values == row[:1] and row[0].isdigit() and not _role(header[0]):
        return Row(row, [])
    if values[1:] and values == cells[1::2] and len(cells) == 2 * len(values) and len(set(header[1::2])) < 2:
        found = [entry(_tidy(each), value) for each, value in zip(cells[::2], values, strict=True)]
    elif not values and len(cells) == 2 and len(header) < 3 and name == cells[0] and "other" not in by_role:
        found = [] if _role(cells[1]) == "value" else entries_in(f"{_tidy(name)}: {cells[1]}")
    elif "damage" in by_role:
        found = _weapon(_tidy(name), by_role)
    elif values and (_has_rival(name, columns) or (header and any(row[len(header) :]))):
        return Row(row, [], _UNNAMED)
    else:
        # A lone number may be any of its table's, such as a penalty where the total is blank.
        is_wide = (numeric > 1 and len(header) > 3) or (not header and len(row) > 3)
        if not (found := _number(_tidy(name), [each for each in columns if each[1] != name], is_wide=is_wide)):
            return Row(row, [], _UNCLEAR if values else "")
    return Row(row, [under(section, each) for each in found])


def _has_rival(name: str, columns: list[tuple[str, str]]) -> bool:
    """Whether no word over it says that it is the name, and another cell before the numbers could as well be."""
    if any(cell == name and NAMES.fullmatch(fold(head)) for head, cell in columns):
        return False
    before = takewhile(lambda column: not _is_value(column[1]), columns)
    return any(cell != name and not _role(head) and re.match(r"\W?[^\W\d]{4}", cell) for head, cell in before)


def _number(name: str, columns: list[tuple[str, str]], *, is_wide: bool) -> list[Found]:
    """A row's entry, if one of its numbers is the total or none of the others could be meant instead."""
    figures = [(_role(head), cell) for head, cell in columns if _is_value(cell) or _FIGURES.fullmatch(cell)]
    figures = [(role, cell) for role, cell in figures if role != "other"]
    by_role, values = dict(figures), [cell for _, cell in figures if _is_value(cell)]
    is_twice = any(role and by_role[role] != cell for role, cell in figures)
    is_settled = "" not in by_role or {"total", "current"} & by_role.keys() or {"value", "modifier"} <= by_role.keys()
    parts = [int(cell) for role, cell in figures if not role and re.fullmatch(r"[+-]?\d{1,3}", cell)]
    is_sum = len(parts) > 1 and str(sum(parts)) in [cell.lstrip("+") for role, cell in figures if role]
    if (
        not is_twice
        and (is_settled or is_sum or (is_ability(name) and "modifier" in by_role))
        and (found := _by_role(name, by_role))
    ):
        return found
    return [] if len(values) == 1 and (is_wide or figures[1:]) else _by_shape(name, values)


def _name(columns: list[tuple[str, str]]) -> str:
    """The cell that names a row, of those beside the words over them."""
    (first_head, first), word = columns[0], r"(?!N/A$)!? ?[^\W\d][^:]*:?"
    names = [(head, cell) for head, cell in columns if re.fullmatch(word, cell) and not _is_value(cell)]
    names = [(head, cell) for head, cell in names if _role(head) in ("", "other", "save") or cell == first]
    headed = [cell for head, cell in names if NAMES.fullmatch(fold(head))]
    # A lone letter before a name is a tick, as for proficiency.
    words = [cell for _, cell in names if len(cell.lstrip("!")) > 1]
    leading = [first] * (first in words and _role(first_head) != "other")
    # Where the name is something else, such as ".32", a word under "Range" is not it.
    words = [cell for head, cell in names if cell == first or _role(head) != "other"]
    return next(iter([*leading, *headed, *sorted(words, key=lambda cell: len(cell.lstrip("!")) < 2)]), "")


def _tidy(name: str) -> str:
    return entry(name.strip("!:+ "), "").name


def _weapon(name: str, cells: dict[str, str]) -> list[Found]:
    """An attack, or else its damage and any skill."""
    bonus = re.sub(r"^1?d20 ?([+-]) ?", r"\1", cells.get("hit") or cells.get("modifier", ""))
    if re.fullmatch(r"[+-]\d+", bonus) and (made := attack(f"It {bonus} to hit, {cells['damage']}")):
        return [made._replace(name=name)]
    skill = [entry(name, cells["total"])] if _is_value(cells.get("total", "")) else []
    return skill + [Found(f"{name} damage", cells["damage"])] * bool(re.search(r"\b\d*[dD]\d", cells["damage"]))


def _by_role(name: str, cells: dict[str, str]) -> list[Found]:
    cells = {role: cell for role, cell in cells.items() if _is_value(cell)}
    if "most" in cells and "current" in cells:
        return [entry(name, f"{cells['current']}/{cells['most']}")]
    score = next((cells[role] for role in ("total", "current", "value") if role in cells), "")
    modifier = cells.get("modifier", "")
    if "total" in cells or "current" in cells:
        modifier = ""
    elif not score and cells.get("count", "").isdigit() and len(name) == 3 and name.isupper():
        score = cells["count"]
    elif not score and modifier and cells.get("", "").isdigit() and is_ability(name):
        score = cells[""]
    found = _by_shape(name, list(filter(None, [score, modifier])))
    return [*found, Found(f"{name} save", cells["save"])] if found and "save" in cells else found


def _by_shape(name: str, values: list[str]) -> list[Found]:
    """Numbers with no word over them count only if they agree: a score and its modifier, or a skill and its parts."""
    if len(set(values)) == 1 and not (values[1:] and "/" in values[0]):
        return [entry(name, values[0])]
    if len(values) == 2 and (made := attack(f"It: {' '.join(values)}")):
        return [made._replace(name=name)]
    if not all(re.fullmatch(r"[+-]?\d{1,3}", value) for value in values):
        return []
    score, *rest = sorted(map(int, values), reverse=True) or [0]
    if score < _LEAST_SCORE:
        return []
    if rest == [(score - 10) // 2] and (rest == [0] or any(value[0] in "+-" for value in values)):
        return [Found(name, f"{score} ({rest[0]:+})")]
    return [Found(name, f"{score} ({rest[0]}/{rest[1]})")] if rest == [score // 2, score // 5] else []
