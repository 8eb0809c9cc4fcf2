"""Reads a pasted sheet of any system. A line that its entries do not hold in full is also kept as a note."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from math import inf
from typing import NamedTuple

from dreadpost_rules.any import paste_tables
from dreadpost_rules.any.entries import DIE, MOST_ENTRIES, NOTATION, VALUE_LIMIT, kind_of, normalised
from dreadpost_rules.any.formulas import faults
from dreadpost_rules.any.paste_evidence import Reading, Section, is_heading, weigh
from dreadpost_rules.any.paste_lines import (
    FURNITURE,
    KIND_OF_ATTACK,
    VALUE,
    Found,
    Shape,
    as_save,
    entries_in,
    plain,
    plain_entry,
    rating,
    unlinked,
)
from dreadpost_rules.any.short_forms import by_any_name, usual
from dreadpost_rules.names import NAME_LIMIT, fold, within
from dreadpost_rules.personal import SheetLabel

PASTE_LIMIT = 30_000
# A longer line is prose.
_LONGEST_LINE = 1500
# A paste of so few lines was typed for the bot, as was one of nothing but names with their values.
_FEW_LINES = 6
_TYPED = re.compile(r"[^\W_][^:|*]*: ?\S.*")
_WORDS = re.compile(r"[^\W_]+")
_RULE = re.compile(r"[\s|:=+_*~─-╿-]*")
_TITLE = re.compile(r"(#+|=+) *(.*)")
_CAPTION = re.compile(r"[A-Z][A-Z &]{3,30}|[^:]+:")
_BOLD = re.compile(r"\*\*[^*\d]{1,40}\*\* *")
_ITEM = re.compile(r"(\s*)(?:[-*+•]|\d+\.)\s")
_FIGURES = re.compile(r"[\W\d]+")
_VALUES = re.compile(rf"(?:(?>{VALUE.pattern}) ?)+")
_PART = re.compile(
    r"(max(?:imum)?|cur(?:rent)?)(?:\.? |_|(?-i:(?<=[a-z])(?=[A-Z])))(.+)|(.+?)[ _]\(?(max(?:imum)?|current)\)?",
    re.IGNORECASE,
)
_PLAIN_VALUE = re.compile(r"[+-]?\d+(?:/\d+)?|(?:[1-9]?d[1-9]\d?(?:[+-]\d{1,3})?(?: [a-z]+ing)?(?:; (?=\d)|$))+")

_IS_STAT_BLOCK = re.compile(r"Armou?r Class\W+\d+\b[^:;]{0,150}(?<!,) \**Hit Points\W+\d")
_ANOTHER = "Another creature seems to begin at “{}”, so I took nothing from there on. Give each its own sheet."
_BLOCK_LINE = re.compile(
    r" (?=Armou?r Class \d|Hit Points \d|Speed \d|Saving Throws |Skills |Senses |Languages |Challenge \d"
    r"|(?:Damage|Condition) (?:Resist|Immun|Vulner)|STR )|(?<=CHA) (?=\d)|(?<=[+-]\d\)) (?=[A-Z][a-z])"
    r"|(?:(?<=[.)])|(?<=Actions)|(?<=ACTIONS)) "
    r"(?=(?!Actions|ACTIONS)[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,2}(?: \([^()]*\))?\. (?:Melee|Ranged))"
)


class Doubt(NamedTuple):
    # Empty if no line can be rewritten to mend it.
    line: SheetLabel
    cause: SheetLabel


@dataclass
class Paste:
    entries: dict[str, str] = field(default_factory=dict)
    # Entries that the paste may mean, which wait for its owner's word.
    guesses: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    # The character's, if the sheet says.
    name: str = ""


def read(text: str, beside: Mapping[str, str] | None = None, who: str = "", *, typed: bool = False) -> Paste:
    """Its rolls may use the entries `beside` it, whose names keep their spelling. `who` picks a row of a roster.

    What was `typed` for the bot, as a template is, is taken at its word, and may leave a value blank.
    """
    reader = _Reader(beside or {}, who, blanks=typed)
    lines = normalised(within(text, "sheet", PASTE_LIMIT)).splitlines()
    written = [line for line in lines if line.strip()]
    is_typed = typed or len(written) <= _FEW_LINES or all(map(_TYPED.fullmatch, written))
    if len(lines) == 1 and _IS_STAT_BLOCK.search(lines[0]):
        lines, is_typed = _unflattened(lines[0]), False
    # Discord trims a paste, and with it the empty cells that a table begins with.
    if lines[1:] and "\t" in lines[0] and not (re.search(r"\d", lines[0]) or paste_tables.NAMES.match(fold(lines[0]))):
        lines[0] = "\t" * (lines[1].rstrip().count("\t") - lines[0].count("\t")) + lines[0]
    # AsciiDoc parts a table's rows with empty lines, and with those that are commented out.
    if "|===" in lines:
        reader.rows += [(line, [], "") for line in lines if line.startswith("//")]
        lines = [line for line in lines if line and not line.startswith("//")]
    for is_table, some in groupby(lines, lambda line: "|" in line or ("\t" in line and "\t" in line.strip())):
        (reader.table if is_table else reader.lines)(list(some))
    return _Writer(beside or {}).written(reader, is_typed=is_typed)


def _unflattened(line: str) -> list[str]:
    """A stat block's lines, which Discord joins into one when it is pasted into a command's option."""
    return _BLOCK_LINE.split(" ".join(re.sub(r"[*_#|]|:-+:?|-+:|-{2,}", " ", line).split()).replace(" .", "."))


class _Reader:
    """Follows a paste's headings and lists, and finds what each line may mean."""

    def __init__(self, beside: Mapping[str, str], who: str, *, blanks: bool) -> None:
        self.beside, self.spelling, self.who, self.blanks = beside, by_any_name(beside), who, blanks
        # Each line, with its readings and any doubt.
        self.rows: list[tuple[str, list[Reading], str]] = []
        self.numbers: list[Reading] = []
        # The headings that are open, by their levels. A caption is below any that is marked as a heading.
        self.headings: list[tuple[float, Section]] = [(0, Section())]
        # The items of a list that are open, by their indents, and the sections under those that have any.
        self.items: list[tuple[int, str, list[Section]]] = []
        # How many rows there were after the last name over its value.
        self.title, self.stacked = "", -1

    def table(self, lines: list[str]) -> None:
        rows = [[plain(cell) for cell in _cells(line)] for line in lines if not _RULE.fullmatch(line)]
        if any(len(cell) > _LONGEST_LINE for row in rows for cell in row):
            self.rows += [(line, [], "") for line in lines]
            return
        section = self.headings[-1][1]
        section = section.table(rows[0]) if rows[1:] else section
        for row in paste_tables.read(rows, section.title, self.who):
            self.keep(" | ".join(filter(None, row.cells)), row.found, section, row.doubt)

    def lines(self, raw: list[str]) -> None:
        raw = [line for line in raw if not _RULE.fullmatch(line)]
        quick = list(map(plain_entry, raw))
        lines = [line if found else plain(line) for line, found in zip(raw, quick, strict=True)]
        at = 0
        # After a value with no name over it, the names may well be under their values.
        adrift = False
        while at < len(lines):
            line, section = lines[at], self.section_of(raw[at], lines[at])
            if found := quick[at]:
                self.keep(line, [found], section)
            elif not adrift and (taken := self.over(line, lines[at + 1 : at + 5], section)):
                at += taken
            else:
                # An attack's name may stand over it.
                if at and KIND_OF_ATTACK.match(line) and re.fullmatch(r"[# ]*[^\d:]{1,40}", lines[at - 1]):
                    line = f"{lines[at - 1].strip('#. ')}. {line}"
                self.line(line, raw[at], section)
            adrift = not found and bool(_VALUES.fullmatch(line))
            at += 1

    def section_of(self, raw: str, line: str) -> Section:
        indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
        while self.items and self.items[-1][0] >= indent:
            self.items.pop()
        section = self.headings[-1][1]
        for _, item, made in self.items:
            made[:] = made or [section.item(item)]
            section = made[0]
        if _ITEM.match(raw):
            self.items.append((indent, line, []))
        return section

    def line(self, line: str, raw: str, section: Section) -> None:
        is_blank = line.endswith(":") and (self.blanks or self.beside.get(line[:-1]) == "")
        if title := _TITLE.fullmatch(line):
            self.keep(title[2], rating(title[2]), self.open(len(title[1]), title[2]))
            self.title = self.title or title[2]
        elif is_heading(line) or (not is_blank and (_CAPTION.fullmatch(unlinked(line)) or _BOLD.fullmatch(raw))):
            self.keep(line, [], section if self.items else self.open(inf, line))
        else:
            titles = f"{section.parent.title} {section.title}" if section.parent else ""
            self.keep(line, entries_in(line, titles) if len(line) <= _LONGEST_LINE else [], section)

    def open(self, level: float, title: str) -> Section:
        while self.headings[-1][0] >= level:
            self.headings.pop()
        section = self.headings[-1][1].under(title)
        # The title of the whole paste only names its creature.
        if not self.rows and not is_heading(title.strip(":")):
            section.is_another = section.is_aside = False
        self.headings.append((level, section))
        return section

    def over(self, line: str, after: list[str], section: Section) -> int:
        """Reads names over their values, and returns how many lines of values that took."""
        below = list(takewhile(_is_values, after[:2]))
        if not below or not re.fullmatch(r"[^\d:=#]+(?<![.!?,;])", line) or is_heading(line):
            return 0
        rows = [VALUE.findall(each) for each in below]
        names = line.split() if rows[0][1:] else [line]
        if any(len(row) != len(names) for row in rows):
            self.keep(" ".join([line, *below]), [], section, "Its numbers do not line up with its names.")
            return len(rows)
        # One name over one value is chance, as where a PDF's labels end and its values begin.
        is_run = self.stacked == len(self.rows) or any(map(_is_values, after[len(rows) + 1 : len(rows) + 2]))
        for column in zip(names, *rows, strict=True):
            [row] = paste_tables.read([list(column)], section.title)
            found = (
                row.found if names[1:] else [each.at_best(Shape.BARE if is_run else Shape.GUESS) for each in row.found]
            )
            self.keep(" ".join(column), found, section)
        self.stacked = len(self.rows)
        return len(rows)

    def keep(self, line: str, found: list[Found], section: Section, doubt: str = "") -> None:
        readings = []
        for each in map(as_save, found) if section.is_saves else found:
            name, value = each.name, each.value
            reading = Reading(name, usual(name), value, each.shape, section, len(self.rows))
            if not value or kind_of(value, {}) == "text":
                reading.is_sure = not (section.owner or section.is_another)
                readings += [reading] * reading.is_sure
            elif not FURNITURE.fullmatch(reading.key) and name.partition("(")[0].count(" ") <= 5:
                readings.append(reading)
                self.numbers.append(reading)
        self.rows.append((line, readings, doubt))


class _Writer:
    """Sorts what was read into entries, guesses, notes and doubts."""

    def __init__(self, beside: Mapping[str, str]) -> None:
        self.beside, self.spelling, self.paste = beside, by_any_name(beside), Paste()
        # Each entry's or guess's name by its folded form, and the line that it came from.
        self.names: dict[str, str] = {}
        self.sources: dict[str, str] = {}

    def written(self, reader: _Reader, *, is_typed: bool) -> Paste:
        paste = self.paste
        another = weigh(reader.numbers, set(map(usual, self.beside)), is_typed=is_typed)
        if another is not None:
            paste.doubts.append(Doubt("", _ANOTHER.format(reader.rows[another][0][:NAME_LIMIT])))
        # A name goes to its first sure number, or else its first guess, before any text.
        firsts = {each.key: each for each in reversed(reader.numbers)}
        firsts |= {each.key: each for each in reversed(reader.numbers) if each.is_sure}
        for at, (line, readings, doubt) in enumerate(reader.rows):
            if another is not None and at >= another:
                readings = [each for each in readings if not each.is_sure]
            self.keep(line, [each for each in readings if firsts.get(each.key, each) is each], doubt)
        paste.entries.update(list(self.tracks()))
        self.keep_rollable()
        paste.guesses = {name: value for name, value in paste.guesses.items() if self.beside.get(name) != value}
        called = (paste.entries.get(self.names.get(key, "")) for key in ("character name", "character", "name"))
        paste.name = next(filter(None, called), reader.title)
        return paste

    def keep(self, line: str, readings: list[Reading], doubt: str) -> None:
        kept = []
        for each in readings:
            name = self.spelling.get(fold(each.name), each.name)
            if (fault := self.fault(name, each.value)) is None:
                self.names[fold(name)], self.sources[name] = name, line
                (self.paste.entries if each.is_sure else self.paste.guesses)[name] = each.value
                kept += [f"{each.name}: {each.value}"] * each.is_sure
            doubt = doubt or (each.is_sure and fault) or ""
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
        if fold(name) in self.names or name.count("(") != name.count(")"):
            return ""
        if name not in self.beside and len(self.names) + len(self.beside) >= MOST_ENTRIES:
            is_full = len(self.sources.keys() | self.beside.keys()) >= MOST_ENTRIES
            return f"A sheet holds {MOST_ENTRIES} entries." if is_full else None
        return None

    def keep_rollable(self) -> None:
        """Takes off the rolls that cannot be rolled, and makes guesses of those that use one."""
        paste = self.paste
        # Taking one roll off may break another that uses it.
        while unrollable := self.unrollable(paste.entries | paste.guesses):
            for name, cause in unrollable.items():
                paste.guesses.pop(name, None)
                # As in "Shield: Shield", a word alone need not be meant as a roll.
                if re.match(rf"[({{]*{DIE}|\w+\+[\w+]+$", self.take_off(name), re.IGNORECASE):
                    paste.doubts.append(Doubt(self.sources[name], cause))
        while paste.guesses and (unrollable := self.unrollable(paste.entries)):
            paste.guesses |= {name: self.take_off(name) for name in unrollable}

    def take_off(self, name: str) -> str:
        if (line := self.sources[name]) not in self.paste.notes:
            self.paste.notes.append(line)
        return self.paste.entries.pop(name, "")

    def unrollable(self, entries: dict[str, str]) -> dict[str, str]:
        suspects = [name for name, value in entries.items() if not _PLAIN_VALUE.fullmatch(value)]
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


def _is_values(line: str) -> bool:
    return line[:1] in "+-0123456789" and bool(_VALUES.fullmatch(line))


def _cells(line: str) -> list[str]:
    if "|" not in line:
        return line.rstrip("\t ").split("\t")
    return [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", re.sub(r"^\s*\|+|\|+\s*$", "", line))]


def _words(text: str) -> set[str]:
    return set(_WORDS.findall(re.sub(r"(?<=\d),(?=\d{3})", "", text)))
