"""Reads the entries in a pasted table, whose names are beside their values or in a row over them."""

import re
from collections.abc import Iterator
from itertools import chain, takewhile, zip_longest
from typing import NamedTuple

from dreadpost_rules.any.paste_attacks import attack
from dreadpost_rules.any.paste_lines import entries_in, unlinked
from dreadpost_rules.any.paste_values import DICE, VALUE, Found, Shape, entry, scored, worked_out
from dreadpost_rules.any.short_forms import SAME, is_ability
from dreadpost_rules.any.tracks import HEALTH
from dreadpost_rules.names import fold

# What a column may hold, by the word over it. Of several that could be the value, the first here counts.
_COLUMNS = {
    "total": r"tot(?:al.?)?|tt|(?:total|final) .+|final|reg(?:ular)?|full",
    "current": r"cur(?:r|rent)?|cr|now",
    "value": r"val(?:ue)?|(?:score|rating)(?: \(.*\))?|dots|(?:skill )?level|die|dice|%|amount|qty|quantity"
    r"|valor|valeur|valore|wert|waarde|värde|значение|[數数]?[值値]",
    "count": "#",
    "modifier": r"mod(?:ifier)?|bonus|dm",
    "save": r"sav(?:es?|ing(?: throws?)?)?(?: (?:mod(?:ifier)?|bonus|total))?",
    "most": r"max(?:imum)?",
    "hit": r"(?:atk|attack)(?: ?(?:bonus|roll|mod))?(?: ?/ ?dc)?|(?:to ?)?hit(?: bonus)?",
    "damage": r"dam(?:age)?(?: ?[/&] ?type)?|dmg",
    "other": r"notes?|(?:weight|cost|price|ammo).*|wt|kg|lbs?|page|pg\.?|range|xp|temp|half|fifth|1/[25]|hard|extreme"
    r"|type|enc|category|group|min\b.*|.+ max|explanation|description|id|no\.?|index"
    r"|custo|cost[eo]|co[uû]t|kosten|pts\.?|.+ (?:cost|spent)",
}
_COLUMN = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _COLUMNS.items()))
_PART_OF_VALUE = re.compile(r"base|adv(?:ances?|\.)?|initial|misc\.?|penalty")
NAMES = re.compile(r"name|skills?|weapons?|ability|attribute|stat|save|item|trait")
# A cell that holds a number, though perhaps no value, as "5->10" and "2+" do.
_FIGURE = re.compile(r"[->+ ]*\d[^a-zA-Z]*")
_WHOLE = re.compile(r"[+-]?\d{1,3}%?")
_FRACTIONS = {"1/2", "1/5"}
_SEVERAL = "That table looks like several characters. Give just its first row and your own."
# A table with this many columns of numbers, and no total, has a character to a row.
_ROSTER = 6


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


def entries_of(name: str, parts: list[tuple[str, str]]) -> list[Found]:
    """Of a name with labelled parts, which is a table of one row."""
    labels, cells = zip(("name", name), *parts, strict=True)
    return _beside(list(cells), list(labels), "").found


def _is_value(cell: str) -> bool:
    return bool(VALUE.fullmatch(worked_out(cell)))


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell)) or _is_value(cell)


def _is_header(row: list[str]) -> bool:
    row = [cell for cell in row if cell not in _FRACTIONS] if set(row) >= _FRACTIONS else row
    return sum(map(bool, row)) > 1 and not any(_is_value(cell) or re.search(r":|(?:^| )[+-]?\d", cell) for cell in row)


def role(cell: str) -> str:
    found = _COLUMN.fullmatch(fold(cell))
    return found.lastgroup or "" if found else ""


def _heads(row: list[str], below: list[list[str]]) -> bool:
    return any(map(role, row[1:])) or bool(below and all(map(_is_value, filter(None, below[0]))))


def _table(rows: list[list[str]], section: str, who: str = "") -> Iterator[Row]:
    header, *body = rows
    roles = list(map(role, header))
    if not (body and _is_header(header)):
        yield from (_beside(row, [], section) for row in rows)
        return
    # Tables side by side repeat their header.
    if width := next((at for at in range(2, len(header) - 1) if _repeats(header, at)), 0):
        for at in range(0, len(header), width):
            end = at + width if at + width < len(header) else None
            yield from _table([row[at:end] for row in rows if row[at:]], section)
        return
    cells = list(filter(None, body[0]))
    is_wide = len(header) > 2 and sum(map(bool, roles)) * 3 < len(header) and not {"damage", "total"} & set(roles)
    is_one = len(body) == 1 or all(role(row[0]) for row in body) or (not header[0] and role(body[-1][0]))
    is_bare = all(map(_is_value, cells)) and not all(roles) and not {"hit", "damage"} <= set(roles)
    if (cells and is_bare) or (is_wide and is_one and len(cells) > 2):
        yield from _over(header, body, section)
    elif is_wide and "name" in map(fold, header) and sum(map(_is_value, cells)) >= _ROSTER:
        yield from _roster(header, body, who)
    elif len(header) == 2 and not any(roles) and not NAMES.fullmatch(fold(header[1])) and fold(header[0]) == "name":
        yield from (_beside(row, [], section) for row in rows)
    else:
        yield Row(header, [])
        header = _inferred(header, body)
        numeric = {at for row in body for at, cell in enumerate(row[: len(header)]) if _is_figure(cell)}
        is_wide = sum(role(header[at]) != "other" for at in numeric) > 1
        yield from (_beside(row, header, section, is_wide=is_wide) for row in body)


def _inferred(header: list[str], body: list[list[str]]) -> list[str]:
    """In any language, a column that is the sum of others is the total, and one that repeats itself names nothing."""
    header, roles = list(header), list(map(role, header))
    # A column that counts the rows is no value.
    for at in range(len(header)) if body[2:] else ():
        if roles[at] in ("", "count") and all(row[at : at + 1] == [str(n)] for n, row in enumerate(body, 1)):
            header[at] = "index"
    groups = [row[0] for row in body if row[0]]
    if len(groups) > 2 * len(set(groups)) and not any(map(_is_value, groups)):
        header[0] = "group"
    elif (
        fold(header[0]) == "category"
        and len(groups) == len(set(groups))
        and not any(map(NAMES.fullmatch, map(fold, header)))
    ):
        header[0] = "name"
    rows = [
        {at: int(cell.strip("%")) for at, cell in enumerate(row[: len(header)]) if _WHOLE.fullmatch(cell)}
        for row in body
    ]
    rows = [{at: number for at, number in row.items() if number and roles[at] != "other"} for row in rows]
    rows = [row for row in rows if len(row) > 2]
    for at in range(len(header)) if rows[2:] and not {"total", "current", "most"} & set(roles) else ():
        if roles[at] != "save" and 4 * sum(2 * row.get(at, 0) == sum(row.values()) for row in rows) >= 3 * len(rows):
            header[at] = "total"
    return header


def _repeats(header: list[str], width: int) -> bool:
    return any(header[:width]) and all(one == other for one, other in zip(header, header[width:], strict=False))


def _roster(header: list[str], body: list[list[str]], who: str) -> Iterator[Row]:
    at = list(map(fold, header)).index("name")
    own = [row for row in body if who and list(map(fold, row[at : at + 1])) == [fold(who)]][:1]
    yield from _over(header, own, "") if own else [Row(header, []), Row([], [], _SEVERAL)]
    yield from (Row(row, []) for row in body if row not in own)


def _over(names: list[str], body: list[list[str]], section: str) -> Iterator[Row]:
    """Each column is an entry. Its rows may be a score, a modifier and a save."""
    if any(len(row) != len(names) for row in body):
        yield Row(names, [])
        yield from (Row(row, [], "It does not line up with the names over it.") for row in body)
        return
    labelled = not _is_value(body[0][0]) and (not names[0] or all(role(row[0]) for row in body))
    header = ["", *(row[0] if labelled else "" for row in body)]
    if labelled:
        yield Row([names[0], *header], [])
    # After a word, the numbers may be those of the thing that it names, and several levels are a class's table.
    is_by_level = bool(body[1:]) and fold(names[0]) in ("level", "lvl")
    is_own_row = "name" in map(fold, names) or ((labelled or _is_value(body[0][0])) and not is_by_level)
    for column in list(zip(names, *body, strict=True))[labelled:]:
        row = _beside(list(column), header if body[1:] else [], section)
        is_own = is_own_row or (fold(column[0]) in (*SAME, "level") and not is_by_level)
        yield row if is_own else row._replace(found=[each.at_best(Shape.GUESS) for each in row.found])


def _beside(row: list[str], header: list[str], section: str, *, is_wide: bool = False) -> Row:
    """A table `is_wide` if several of its columns hold numbers."""
    columns = [(head, worked_out(unlinked(cell))) for head, cell in zip_longest(header, row, fillvalue="") if cell]
    # Beside a number, a lone dot is a tick.
    if any(_WHOLE.fullmatch(cell) for _, cell in columns):
        columns = [(head, cell) for head, cell in columns if cell[1:] or cell.isdigit() or not _is_value(cell)]
    cells = [cell for _, cell in columns]
    # Beside columns that say what they hold, "Sword +3" is a name and no entry.
    is_name = any(map(role, header[1:])) and ":" not in "".join(cells[:1])
    if not any(map(_is_value, cells)) and (len(cells) < 2 or (not is_name and entries_in(cells[0]))):
        read = [entries_in(cell, section) for cell in cells]
        return Row(row, [each.among_pairs() if all(read) and read[1:] else each for each in chain(*read)])
    if not header and (score := re.fullmatch(r"([^:]+): (\d+)", cells[0])) and _is_value(cells[-1]):
        if re.fullmatch(r"[+-]\d|0", cells[1]):
            return Row(row, [entry(score[1], f"{score[2]} ({int(cells[1]):+})")])
        return Row(row, [Found(score[1], score[2], Shape.GUESS)])
    # An attack's own table has its name as a heading.
    name = section if header and role(header[0]) in ("hit", "damage") else _name(columns)
    by_role = {role(head): cell for head, cell in reversed(columns) if cell != name}
    values = [(role(head), cell) for head, cell in columns if _is_figure(cell) and role(head) != "other"]
    figures = [cell for _, cell in values]
    # A number that leads a row, under no word for a value, only sorts it, as a spell's level does.
    if not name or (header and figures == row[:1] and row[0].isdigit() and role(header[0]) in ("", "count")):
        return Row(row, [])
    if figures[1:] and figures == cells[1::2] and len(cells) == 2 * len(figures) and len(set(header[1::2])) < 2:
        return Row(row, [entry(_tidy(each), value) for each, value in zip(cells[::2], figures, strict=True)])
    if (
        not any(map(_is_value, figures))
        and len(cells) == 2
        and len(header) < 3
        and name == cells[0]
        and "other" not in by_role
    ):
        return Row(row, [] if role(cells[1]) == "value" else entries_in(f"{_tidy(name)}: {cells[1]}"))
    if (
        "hit" in by_role
        and not re.search(r"\d", by_role.get("damage", ""))
        and re.match(DICE, by_role.get("value", ""))
    ):
        by_role["damage"] = by_role["value"]
    if "damage" in by_role:
        return Row(row, _weapon(_tidy(name), by_role))
    # Where the total is blank, a lone number is something else, such as a penalty.
    if is_wide and [kind for kind, _ in values] == [""] and {"total", "modifier"} & set(map(role, header)):
        return Row(row, [])
    is_wide = is_wide or (not header and len(row) > 3)
    found = _number(_tidy(name), values, is_wide=is_wide) if any(map(_is_value, figures)) else []
    # With no words over them, a number before its name is as likely to count the rows.
    is_odd = _has_rival(name, columns) or (any(row[len(header) :]) if header else cells[0].isdigit())
    heads = [fold(head) for head, cell in columns if _is_figure(cell)]
    # Under a word that says nothing known, a number may be a cost or a count.
    is_unknown = all(head and not role(head) for head in heads if role(head) != "other") and all(
        re.fullmatch(r"[+-]?\d+", each) for each in figures
    )
    is_odd |= is_unknown and fold(name) not in SAME and not _FRACTIONS & set(header)
    is_odd |= not is_ability(name) and all(map(_PART_OF_VALUE.fullmatch, heads))
    return Row(row, [each.at_best(Shape.GUESS) for each in found] if is_odd else found)


def _has_rival(name: str, columns: list[tuple[str, str]]) -> bool:
    """Whether no word over it says that it is the name, and another cell before the numbers could as well be."""
    if any(cell == name and NAMES.fullmatch(fold(head)) for head, cell in columns):
        return False
    before = takewhile(lambda column: not _is_value(column[1]), columns)
    return any(cell != name and not role(head) and re.search(r"^\W?[^\W\d]{4}|\d", cell) for head, cell in before)


def _number(name: str, values: list[tuple[str, str]], *, is_wide: bool) -> list[Found]:
    """A row's entry, which is a guess unless the words over its numbers or the numbers themselves say which counts."""
    by_role = dict(values)
    save = [entry(f"{name} save", by_role["save"])] if "save" in by_role and values[1:] else []
    figures = [cell for kind, cell in values if kind != "save" or not save]
    kind = next((kind for kind in ("total", "current", "value", "modifier") if kind in by_role), values[0][0])
    first = next(cell for each, cell in values if each == kind)
    is_once = all(cell == first for each, cell in values if each == kind)
    if {"current", "most"} <= by_role.keys():
        return [entry(name, f"{by_role['current']}/{by_role['most']}")]
    if by_role.keys() == {"value", "most"} and fold(name) in HEALTH:
        return [entry(name, f"{by_role['value']}/{by_role['most']}")]
    if len(figures) == 2 and (made := attack(f"It: {' '.join(figures)}")):
        return [made._replace(name=name)]
    if score := _score(name, values, first if kind != "modifier" and first.isdigit() else ""):
        return [Found(name, score), *save]
    is_named = kind in ("value", "modifier") or (kind == "count" and is_ability(name))
    agree = len(set(figures)) == 1 and (2 <= len(figures) <= 3 or not is_wide or is_named)
    if _is_value(first) and is_once and (kind in ("total", "current") or agree):
        return [entry(name, first), *save]
    # What is left is a guess, which shows the other numbers so that it is easy to mend.
    if 1 < len(figures) < 4 and (score := scored(name, *figures[:2])):
        saves = [Found(f"{name} save", each, Shape.GUESS) for each in figures[2:]]
        return [Found(name, score, Shape.GUESS), *saves]
    others = [cell for cell in dict.fromkeys(figures) if cell != first]
    is_bonus = others == [by_role.get("modifier")] and bool(re.fullmatch(r"\d", others[0]))
    may_have_one = "modifier" in by_role or is_ability(name)
    if len(others) == 1 and first.isdigit() and may_have_one and (re.fullmatch(r"[+-]\d+|0", others[0]) or is_bonus):
        return [Found(name, f"{first} ({int(others[0]):+})", Shape.GUESS)]
    if 0 < len(others) < 4 and all(map(_WHOLE.fullmatch, figures)):
        return [Found(name, f"{first} (or {', '.join(others)})", Shape.GUESS)]
    return [entry(name, first, Shape.GUESS)] if _is_value(first) and len(others) < 4 else []


def _score(name: str, values: list[tuple[str, str]], score: str) -> str:
    """A score with its modifier or its percentage, or a skill with its half and fifth, if the numbers fit."""
    figures, roles = [cell for kind, cell in values if kind != "save"], dict(values)
    # Scores before and after their increases, of which the last is the one that its modifier fits.
    if is_ability(name) and not any(roles) and re.fullmatch(r"(?:\d\d? ){2,}[+-]\d", " ".join(figures)):
        figures, score = figures[-2:], figures[-2]
    score = score or next((cell for cell in figures if cell.isdigit()), "")
    if not (score in figures and figures[1:] and all(map(_WHOLE.fullmatch, figures))):
        return ""
    size, bonus = int(score), roles.get("modifier", figures[-1] if len(figures) == 2 else "%")
    if not bonus.endswith("%") and bonus != score:
        fits = int(bonus) == (size - 10) // 2 and size > 2 and (bonus[0] in "+-0" or "modifier" in roles)
        if fits or ("modifier" in roles and is_ability(name) and len(figures) == 2):
            return f"{score} ({int(bonus):+})"
    if size >= 5 and figures == [score, str(size // 2), str(size // 5)]:
        return f"{score} ({size // 2}/{size // 5})"
    return f"{size * 5}% ({score})" if size and figures == [score, f"{size * 5}%"] else ""


def _name(columns: list[tuple[str, str]]) -> str:
    """The cell that names a row, of those beside the words over them."""
    (first_head, first), word = columns[0], r"(?!N/A$)!? ?[^\W\d][^:]*:?"
    names = [(head, cell) for head, cell in columns if re.fullmatch(word, cell) and not _is_value(cell)]
    names = [(head, cell) for head, cell in names if role(head) in ("", "other", "save") or cell == first]
    headed = [cell for head, cell in names if NAMES.fullmatch(fold(head))]
    # A lone letter before a name is a tick, as for proficiency.
    words = [cell for _, cell in names if len(cell.lstrip("!")) > 1]
    leading = [first] * (first in words and role(first_head) != "other")
    # Where the name is something else, such as ".32", a word under "Range" is not it.
    words = [cell for head, cell in names if role(head) != "other"]
    words.sort(key=lambda cell: len(cell.lstrip("!")) < 2)
    return next(iter([*leading, *headed, *words, *(cell for _, cell in names if cell == first)]), "")


def _tidy(name: str) -> str:
    return entry(name.strip("!:+ "), "0").name


def _weapon(name: str, cells: dict[str, str]) -> list[Found]:
    """An attack, or else its damage and any skill."""
    bonus = re.sub(r"^1?d20 ?([+-]) ?", r"\1", cells.get("hit") or cells.get("modifier", ""))
    # As in "+2 Strength", and the unsigned number of a file.
    if given := re.fullmatch(r"([+-]\d+) (?:[A-Za-z ]+|\(.*\))|(1?\d)", bonus) if "hit" in cells else None:
        bonus = given[1] or f"+{given[2]}"
    if re.fullmatch(r"[+-]\d+", bonus) and (made := attack(f"It {bonus} to hit, {cells['damage']}")):
        return [made._replace(name=name).at_best(Shape.GUESS if given and given[2] else Shape.CERTAIN)]
    found = [Found(name, cells["total"], Shape.CERTAIN)] if cells.get("total", "").isdigit() else []
    is_dice = re.search(r"\b\d*[dD]\d", cells["damage"])
    return found + [Found(f"{name} damage", cells["damage"], Shape.CERTAIN)] * bool(is_dice)
