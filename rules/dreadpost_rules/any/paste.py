"""Reads a pasted sheet of any system. A line that its entries do not hold in full is also kept as a note."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from dreadpost_rules.any import paste_tables
from dreadpost_rules.any.entries import DIE, MOST_ENTRIES, NOTATION, VALUE_LIMIT, normalised
from dreadpost_rules.any.formulas import faults
from dreadpost_rules.any.paste_lines import (
    HEADING,
    KIND_OF_ATTACK,
    VALUE,
    Found,
    entries_in,
    entry,
    plain,
    plain_entry,
    rating,
    under,
)
from dreadpost_rules.any.short_forms import by_any_name, usual
from dreadpost_rules.names import NAME_LIMIT, fold, within
from dreadpost_rules.personal import SheetLabel

PASTE_LIMIT = 30_000
# A longer line is prose.
_LONGEST_LINE = 1500
_WORDS = re.compile(r"[^\W_]+")
_RULE = re.compile(r"[\s|:=+_*~─-╿-]*")
_TITLE = re.compile(r"(?:#+|=+) *(.*)")
_CAPTION = re.compile(r"[A-Z][A-Z &]{3,30}:?|(?:Equipment|Gear|Inventory):?")
_FIGURES = re.compile(r"[\W\d]+")
_VALUES = re.compile(rf"(?:(?>{VALUE.pattern}) ?)+")
_PART = re.compile(
    r"(max(?:imum)?|cur(?:rent)?)(?:\.? |_|(?-i:(?<=[a-z])(?=[A-Z])))(.+)|(.+?)[ _]\(?(max(?:imum)?|current)\)?",
    re.IGNORECASE,
)
_PLAIN_DICE = re.compile(r"(?:[1-9]?d[1-9]\d?(?:[+-]\d{1,3})?(?: [a-z]+ing)?(?:; (?=\d)|$))+")

_IS_STAT_BLOCK = re.compile(r"Armou?r Class\W+\d+\b[^:;]{0,150}(?<!,) \**Hit Points\W+\d")
# A creature's armour and, just after it, its hit points.
_DEFENCES = re.compile(
    r"^[ >*_+-]{0,9}(?:AC|Armou?r Class)[ *_:]+(\d+)\b(?s:.{0,150}?)\b(?:HP|Hit Points)[ *_:]+(\d+)",
    re.IGNORECASE | re.MULTILINE,
)
_ANOTHER = "Another creature seems to begin here, so I kept the rest as notes. Give each its own sheet."
_BLOCK_LINE = re.compile(
    r" (?=Armou?r Class \d|Hit Points \d|Speed \d|Saving Throws |Skills |Senses |Languages |Challenge \d"
    r"|(?:Damage|Condition) (?:Resist|Immun|Vulner)|STR )|(?<=CHA) (?=\d)|(?<=[+-]\d\)) (?=[A-Z][a-z])"
    r"|(?:(?<=[.)])|(?<=Actions)|(?<=ACTIONS)) "
    r"(?=(?!Actions|ACTIONS)[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,2}(?: \([^()]*\))?\. (?:Melee|Ranged))"
)


class Doubt(NamedTuple):
    line: SheetLabel
    cause: SheetLabel


@dataclass
class Paste:
    entries: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    # The character's, if the sheet says.
    name: str = ""


def read(text: str, beside: Mapping[str, str] | None = None, who: str = "") -> Paste:
    """Its rolls may use the entries `beside` it, whose names keep their spelling. `who` picks a row of a roster."""
    reader = _Reader(beside or {}, who)
    lines = normalised(within(text, "sheet", PASTE_LIMIT)).splitlines()
    if len(lines) == 1 and _IS_STAT_BLOCK.search(lines[0]):
        lines = _unflattened(lines[0])
    # Discord trims a paste, and with it the empty cells that a table begins with.
    if lines[1:] and "\t" in lines[0] and not (re.search(r"\d", lines[0]) or paste_tables.NAMES.match(fold(lines[0]))):
        lines[0] = "\t" * (lines[1].rstrip().count("\t") - lines[0].count("\t")) + lines[0]
    # AsciiDoc parts a table's rows with empty lines, and with those that are commented out.
    if "|===" in lines:
        reader.paste.notes += [line for line in lines if line.startswith("//")]
        lines = [line for line in lines if line and not line.startswith("//")]
    lines, others = _first_creature(lines)
    for is_table, some in groupby(lines, lambda line: "\t" in line.strip() or "|" in line):
        (reader.table if is_table else reader.lines)(list(some))
    if others:
        reader.paste.notes += others
        reader.paste.doubts.insert(0, Doubt(others[0], _ANOTHER))
    return reader.finished()


def _first_creature(lines: list[str]) -> tuple[list[str], list[str]]:
    """Its lines, and those from where other armour and hit points are given. A summary may repeat its own."""
    blocks = list(_DEFENCES.finditer(text := "\n".join(lines)))
    if not (other := next((block for block in blocks if block.groups() != blocks[0].groups()), None)):
        return lines, []
    at = text.count("\n", 0, other.start())
    return lines[:at], [plain(line) for line in lines[at:] if not _RULE.fullmatch(line)]


def _unflattened(line: str) -> list[str]:
    """A stat block's lines, which Discord joins into one when it is pasted into a command's option."""
    return _BLOCK_LINE.split(" ".join(re.sub(r"[*_#|]|:-+:?|-+:|-{2,}", " ", line).split()).replace(" .", "."))


class _Reader:
    def __init__(self, beside: Mapping[str, str], who: str) -> None:
        self.beside, self.spelling, self.who = beside, by_any_name(beside), who
        self.paste, self.section = Paste(), ""
        # Each entry's name by its folded form, and the line that it came from.
        self.names: dict[str, str] = {}
        self.sources: dict[str, str] = {}

    def table(self, lines: list[str]) -> None:
        rows = [[plain(cell) for cell in _cells(line)] for line in lines if not _RULE.fullmatch(line)]
        if any(len(cell) > _LONGEST_LINE for row in rows for cell in row):
            self.paste.notes += lines
            return
        for row in paste_tables.read(rows, self.section, self.who):
            self.keep(" | ".join(filter(None, row.cells)), row.found, row.doubt)

    def lines(self, raw: list[str]) -> None:
        lines = [line if plain_entry(line) else plain(line) for line in raw if not _RULE.fullmatch(line)]
        at = 0
        # After a value with no name over it, the names may well be under their values.
        adrift = False
        while at < len(lines):
            line, below = lines[at], [each for each in lines[at + 1 : at + 3] if each[:1] in "+-0123456789"]
            if below and below[0] == lines[at + 1] and not adrift and (taken := self.over(line, below)):
                at += 1 + taken
                continue
            # An attack's name may stand over it.
            if at and KIND_OF_ATTACK.match(line) and re.fullmatch(r"[# ]*[^\d:]{1,40}", lines[at - 1]):
                line = f"{lines[at - 1].strip('#. ')}. {line}"
            adrift = bool(_VALUES.fullmatch(line))
            self.line(line)
            at += 1

    def line(self, line: str) -> None:
        if quick := plain_entry(line):
            self.keep(line, [under(self.section, quick)])
        elif title := _TITLE.fullmatch(line):
            self.section = title[1]
            self.paste.name = self.paste.name or title[1]
            self.keep(title[1], rating(title[1]))
        elif HEADING.fullmatch(line) or _CAPTION.fullmatch(line):
            self.section = line
            self.keep(line, [])
        else:
            self.keep(line, entries_in(line, self.section) if len(line) <= _LONGEST_LINE else [])

    def over(self, line: str, below: list[str]) -> int:
        """Reads names over their values, and returns how many lines of values that took."""
        if (
            not re.fullmatch(r"[^\d:=#]+(?<![.!?,;])", line)
            or HEADING.fullmatch(line)
            or not _VALUES.fullmatch(below[0])
        ):
            return 0
        rows = [VALUE.findall(each) for each in below if _VALUES.fullmatch(each)]
        if len(rows) == len(rows[0]) == 1:
            self.keep(f"{line} {below[0]}", [under(self.section, entry(line, below[0]))])
            return 1
        names = line.split() if rows[0][1:] else [line]
        columns = [[name, *values] for name, *values in zip(names, *rows, strict=False)]
        if any(len(row) != len(names) for row in rows):
            self.keep(" ".join([line, *below[: len(rows)]]), [], "Its numbers do not line up with its names.")
            return len(rows)
        for row in paste_tables.read(columns, self.section):
            self.keep(" ".join(row.cells), row.found, row.doubt)
        return len(rows)

    def keep(self, line: str, found: list[Found], doubt: str = "") -> None:
        kept = []
        for each in found:
            name = self.spelling.get(fold(each.name), each.name)
            if (fault := self.fault(name, each.value)) is None:
                self.names[fold(name)], self.sources[name], self.paste.entries[name] = name, line, each.value
                kept.append(f"{each.name}: {each.value}")
            doubt = doubt or (each.doubt if fault is None or not name else fault)
        if line and kept != [line] and not (kept and _words(line) <= _words(" ".join(kept))):
            self.paste.notes.append(line)
        if doubt:
            self.paste.doubts.append(Doubt(line, doubt))

    def fault(self, name: str, value: str) -> str | None:
        """Why it cannot be an entry, in words if that is worth telling. None if it can."""
        if len(name) > NAME_LIMIT or len(value) > VALUE_LIMIT or not name[:1].isalnum() or _FIGURES.fullmatch(name):
            return ""
        if NOTATION.fullmatch(name):
            return f"“{name}” means something in a roll, so it needs another name."
        if first := self.names.get(fold(name)):
            differs = self.paste.entries[first] != value and VALUE.match(value)
            return f"{first} is there twice, and I kept the first." if differs else ""
        if name not in self.beside and len(self.names) + len(self.beside) >= MOST_ENTRIES:
            is_full = len(self.paste.entries.keys() | self.beside.keys()) >= MOST_ENTRIES
            return f"A sheet holds {MOST_ENTRIES} entries." if is_full else None
        return None

    def finished(self) -> Paste:
        paste = self.paste
        for name, value in list(self.tracks()):
            paste.entries[name] = value
        # Taking one roll off may break another that uses it.
        while unrollable := self.unrollable():
            for name, cause in unrollable.items():
                value, line = paste.entries.pop(name), self.sources.get(name, "")
                paste.notes += [line] * (line not in paste.notes)
                paste.doubts += [Doubt(line, cause)] * bool(re.match(rf"[({{]*{DIE}|[\w+]+$", value, re.IGNORECASE))
        called = (paste.entries.get(self.names.get(key, "")) for key in ("character name", "character", "name"))
        paste.name = next(filter(None, called), paste.name)
        return paste

    def unrollable(self) -> dict[str, str]:
        entries = self.paste.entries
        suspects = [name for name, value in entries.items() if not _PLAIN_DICE.fullmatch(value)]
        # A date or a range is no subtraction.
        spans = {name: "" for name in suspects if re.fullmatch(r"\d+(?:-\d+)+\D*", entries[name])}
        return spans or dict(faults({**self.beside, **entries}, suspects))

    def tracks(self) -> Iterator[tuple[str, str]]:
        """Joins entries such as Max HP and Current HP."""
        entries, parts = self.paste.entries, dict[str, dict[str, str]]()
        for name, value in entries.items():
            if value.isdigit() and (found := _PART.fullmatch(name)):
                whole = re.sub("(?i)(hit point)$", r"\1s", found[2] or found[3])
                parts.setdefault(usual(whole), {"name": whole})[(found[1] or found[4]).lower()[:3]] = name
        for key, part in parts.items():
            own = by_any_name(entries).get(key)
            left = entries[part["cur"]] if "cur" in part else entries[own] if own else None
            if "max" in part and (left or key == "hp") and (left or "0").isdigit() and not (own and "cur" in part):
                name, size = own or self.spelling.get(key, part["name"]), entries[part["max"]]
                if name in self.beside or own or len(entries.keys() | self.beside.keys()) < MOST_ENTRIES:
                    yield name, f"{left or size}/{size}"


def _cells(line: str) -> list[str]:
    if "|" not in line:
        return line.rstrip("\t ").split("\t")
    return [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", re.sub(r"^\s*\|+|\|+\s*$", "", line))]


def _words(text: str) -> set[str]:
    return set(_WORDS.findall(re.sub(r"(?<=\d),(?=\d{3})", "", text)))
