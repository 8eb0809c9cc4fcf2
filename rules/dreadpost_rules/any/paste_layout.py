"""Follows a paste's headings, lists and tables, and finds what each of its lines may mean."""

import re
from collections.abc import Mapping
from itertools import groupby, takewhile
from math import inf

from dreadpost_rules.any import paste_records, paste_tables
from dreadpost_rules.any.entries import kind_of, normalised
from dreadpost_rules.any.paste_attacks import begins_attack
from dreadpost_rules.any.paste_evidence import Reading, Section, is_heading
from dreadpost_rules.any.paste_lines import (
    FURNITURE,
    as_save,
    entries_in,
    leading,
    plain,
    plain_entry,
    rating,
    simple_entry,
    unlinked,
)
from dreadpost_rules.any.paste_secrets import without_secrets
from dreadpost_rules.any.paste_values import DICE, DOTS, VALUE, Found, Shape, entry
from dreadpost_rules.any.short_forms import is_ability, usual
from dreadpost_rules.any.tracks import COUNTS_UP
from dreadpost_rules.names import fold

# Text that has one was taken from a printed page, where numbers stray from their names.
PAGE_BREAK = "\f"
# A longer line is prose.
_LONGEST_LINE = 1500
# A paste of so few lines was typed for the bot, as was one of nothing but names with their values.
_FEW_LINES = 6
# The level of a key with no indent, which is below every marked heading.
_KEY = 100
_TYPED = re.compile(r"[^\W_][^:|*]*: ?\S.*")
_RULE = re.compile(r"[\s>|:=+_*~─-╿-]*")
_TITLE = re.compile(r"(#+|=+) *(.*)")
_CAPTION = re.compile(r"[A-Z][A-Z &]{3,30}|[^:]+:")
_BOLD = re.compile(r"\*\*[^*\d]{1,40}\*\* *")
_ITEM = re.compile(r"(\s*)(?:[-*+•]|\d+\.)\s")
_VALUES = re.compile(rf"(?:(?>{VALUE.pattern}) ?)+")
_CODE = re.compile(r"<(script|style)\b[^>]*>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_HTML_ROW = re.compile(r"(?<!\s)\s*<tr\b[^<>]*>((?:(?!<tr).)*?)</tr>(?:\s*</?t(?:head|body)>)*", re.DOTALL)
# A file's own settings, by their names and by their values, which say nothing of a character.
_SETTING = re.compile(
    r"layout|permalink|slug|tags?|aliases|categor(?:y|ies)|date|created|(?:last.)?(?:updated|modified)|icon|heading"
    r"|cssclass(?:es)?|draft|publish(?:ed)?|breadcrumb|\w+_(?:nav|slug|title|class|status|id)"
)
_NO_TEXT = re.compile(r"\S*(?:/\S+/|\.(?:png|jpe?g|gif|webp|svg|md)\b).*|[>|][-+]?|null|true|false|\[\]|\$?[{=].*")
_LONGEST_TEXT = 80
_LABELLED_PART = re.compile(r"(?<=[,(·|]) ?[^\W\d][\w .]{,20}: [+-]?\d+")
_DIGITS = re.compile(r"\d+")
# A row of dots or a number that is no measure, in a line that is too short to be prose.
_FIGURE = re.compile(rf"(?=.{{,100}}$)(?!.*[a-z][.:]$)(?:\d+\. )?+.*(?:{DOTS}|\d(?!\d|[.,]\d|['\"]| ?[a-z]))")
# What shows that a bonus to hit is added to a d20.
_D20 = re.compile(r"(?i)d20|to[ -]hit|\b(?:ac|ca|armou?r.?class|thac0|bab|wis|wisdom|melee \w+ attack)\b")

_IS_STAT_BLOCK = re.compile(r"Armou?r Class\W+\d+\b[^:;]{0,150}(?<!,) \**Hit Points\W+\d")
_BLOCK_LINE = re.compile(
    r" (?=Armou?r Class \d|Hit Points \d|Speed \d|Saving Throws |Skills |Senses |Languages |Challenge \d"
    r"|(?:Damage|Condition) (?:Resist|Immun|Vulner)|STR )|(?<=CHA) (?=\d)|(?<=[+-]\d\)) (?=[A-Z][a-z])"
    r"|(?:(?<=[.)])|(?<=Actions)|(?<=ACTIONS)) "
    r"(?=(?!Actions|ACTIONS)[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,2}(?: \([^()]*\))?\. (?:Melee|Ranged))"
)


class Layout:
    """A paste's lines, each with its readings."""

    def __init__(self, text: str, beside: Mapping[str, str], who: str, *, blanks: bool, is_open: bool) -> None:
        self.beside, self.who, self.blanks = beside, who, blanks
        # Each line, with its readings and any doubt.
        self.rows: list[tuple[str, list[Reading], str]] = []
        self.numbers: list[Reading] = []
        # The lines about gear, rules, past events and other creatures.
        self.asides: set[str] = set()
        # The headings that are open, by their levels. A caption is below any that is marked as a heading.
        self.headings: list[tuple[float, Section]] = [(0, Section())]
        # The items of a list that are open, by their indents, and the sections under those that have any.
        self.items: list[tuple[int, str, list[Section]]] = []
        # The indents of the open keys, as YAML has them.
        self.keys: list[int] = []
        # How many rows there were after the last name over its value.
        self.stacked = -1
        # How many lines are values with no name.
        self.strays = 0
        # The lines that say what a creature is called.
        self.namings: list[int] = []
        # The lines with unread figures under a heading for abilities, skills or saves.
        self.core: set[int] = set()
        self.is_file = text.lstrip().startswith(("---", "{"))
        self.is_printed = PAGE_BREAK in text
        whole = normalised(paste_records.from_json(text))
        text = without_secrets(whole) if is_open else whole
        self.has_secrets = text != whole
        self.follow(text)

    def follow(self, text: str) -> None:
        if "</" in text or "-->" in text:
            self.rows += [(" ".join(code[0].split()), [], "") for code in _CODE.finditer(text)]
            text = _HTML_ROW.sub(_piped, _CODE.sub("", text))
        lines = text.splitlines()
        written = [line for line in lines if line.strip()]
        is_few = len(written) <= _FEW_LINES and not self.is_file
        self.is_typed = self.blanks or is_few or all(map(_TYPED.fullmatch, written))
        self.is_d20 = self.is_typed or bool(_D20.search(text))
        if len(lines) == 1 and _IS_STAT_BLOCK.search(lines[0]):
            lines, self.is_typed = _unflattened(lines[0]), False
        # Discord trims a paste, and with it the empty cells that a table begins with.
        if (
            lines[1:]
            and "\t" in lines[0]
            and not (re.search(r"\d", lines[0]) or paste_tables.NAMES.match(fold(lines[0])))
        ):
            lines[0] = "\t" * (lines[1].rstrip().count("\t") - lines[0].count("\t")) + lines[0]
        # AsciiDoc parts a table's rows with empty lines, and with those that are commented out.
        if "|===" in lines:
            self.rows += [(line, [], "") for line in lines if line.startswith("//")]
            lines = [line for line in lines if line and not line.startswith("//")]
        # In front matter, a key with nothing under it is a blank, and heads nothing.
        end = lines.index("---", 1) if lines[:1] == ["---"] and "---" in lines[1:] else 0
        empty = [n for n in range(end) if re.fullmatch(r"\w+: *", lines[n]) and re.match(r"\w|---", lines[n + 1])]
        self.rows += [(lines.pop(n).strip(), [], "") for n in reversed(empty)][::-1]
        self.start = len(self.rows)
        for is_table, some in groupby(lines, _is_row):
            (self.table if is_table else self.lines)(list(some))

    def table(self, lines: list[str]) -> None:
        rows = [[plain(cell) for cell in _cells(line)] for line in lines if not _RULE.fullmatch(line)]
        # Under a blank header, the first pair is no header.
        rows = [["", ""], *rows] if rows and re.fullmatch(r"\| +\| +\| *", lines[0]) else rows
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
        lines = lines if self.blanks else list(map(paste_records.unquoted, lines))
        at = 0
        # After a value with no name over it, the names may well be under their values.
        adrift = False
        while at < len(lines):
            line, section = lines[at], self.section_of(raw[at], lines[at])
            if found := quick[at]:
                self.keep(line, [found], section)
            elif record := paste_records.record(raw, lines, at):
                if title := _TITLE.fullmatch(line):
                    section = self.open(len(title[1]), title[2]).parent or section
                self.keep(" · ".join(lines[at : at + record.size + 1]).lstrip("# "), record.found, section)
                at += record.size
            elif found := simple_entry(line):
                self.keep(line, [found], section)
            elif not adrift and (taken := self.over(line, lines[at + 1 : at + 5], section)):
                at += taken
            else:
                # An attack's name may stand over it.
                if at and begins_attack(line) and re.fullmatch(r"[# ]*[^\d:]{1,40}:?", lines[at - 1]):
                    damage = [each for each in lines[at + 1 : at + 2] if line.endswith("hit") and re.match(DICE, each)]
                    name = re.sub(r"^Attack \((.+)\)$", r"\1", lines[at - 1].strip("#.-: "))
                    line = ", ".join([f"{name}. {line}", *damage])
                self.line(line, raw[at : at + 2], section)
            adrift = not found and bool(_VALUES.fullmatch(line))
            self.strays += adrift
            # As under "STR 3d6", a number alone on the next line may be the value.
            for each in self.rows[-2][1] if adrift and at and self.rows[1:] else ():
                each.shape = Shape.GUESS
                each.value = line if line.isdigit() and re.match(DICE, each.value) else each.value
            at += 1

    def section_of(self, raw: str, line: str) -> Section:
        indent = _indent(raw)
        while self.items and self.items[-1][0] >= indent:
            self.items.pop()
        # A key's indented lines end where the indent does.
        while self.keys and self.keys[-1] >= indent:
            self.keys.pop()
            self.close(_KEY + indent)
        section = self.headings[-1][1]
        for _, item, made in self.items:
            made[:] = made or [section.item(item)]
            section = made[0]
        if _ITEM.match(raw):
            self.items.append((indent, line, []))
        return section

    def line(self, line: str, raws: list[str], section: Section) -> None:
        """`raws` are the line as it was written, and the next."""
        raw = raws[0]
        is_blank = line.endswith(":") and (self.blanks or self.beside.get(line[:-1]) == "")
        if title := _TITLE.fullmatch(line):
            self.keep(title[2], rating(title[2]), self.open(len(title[1]), title[2]))
        elif re.fullmatch(r" *[a-z]\w*: *", raw) and _indent(raws[-1]) > _indent(raw) and not self.items:
            opened = self.open(_KEY + _indent(raw), name := line[:-1].replace("_", " "))
            # A key within another is a thing with numbers of its own, unless the outer one holds the sheet's.
            if self.keys and section.title not in paste_records.WRAPPERS and not is_heading(section.title):
                opened.owner = section.item(name).owner
            self.keys.append(_indent(raw))
            self.keep(line, [], opened)
        elif is_heading(line) or (not is_blank and (_CAPTION.fullmatch(unlinked(line)) or _BOLD.fullmatch(raw))):
            self.keep(line, [], section if self.items else self.open(inf, line))
        else:
            titles = f"{section.parent.title} {section.title}" if section.parent else ""
            found = entries_in(line, titles) if len(line) <= _LONGEST_LINE else []
            if not (section.is_aside or self.is_typed) and not any(map(_is_number, found)):
                found = leading(line) or found
            self.keep(line, found, section)

    def close(self, level: float) -> None:
        while self.headings[-1][0] >= level:
            self.headings.pop()

    def open(self, level: float, title: str) -> Section:
        self.close(level)
        section = self.headings[-1][1].under(title)
        # The title of the whole paste only names its creature.
        if len(self.rows) == self.start and not is_heading(title.strip(":")):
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
        readings, is_naming = [], False
        if section.is_saves or "[ ]" in line or not self.is_d20:
            found = [made for each in found for made in self.in_context(each, line, section)]
        has_others = bool(found) and not (self.is_typed or section.is_table) and _has_others(line, found)
        for name, value, shape in found:
            reading = Reading(name, usual(name), value, shape, section, len(self.rows))
            reading.is_joined = len(value) == 2 and value[0] == "-" and name + value in line
            reading.has_others = has_others
            if not value or kind_of(value, {}) == "text" or reading.key == "name":
                is_naming |= reading.key in ("name", "character name") and not section.owner
                is_note = _SETTING.fullmatch(reading.key) or _NO_TEXT.fullmatch(value) or len(value) > _LONGEST_TEXT
                # Several words that run into a measure are a sentence.
                is_note = is_note or (shape is not Shape.LABELLED and name.count(" ") > 2)
                reading.is_sure = not (section.owner or section.is_another or (is_note and not self.is_typed))
                readings += [reading] * reading.is_sure
            elif not FURNITURE.fullmatch(name) and name.partition("(")[0].count(" ") <= 5:
                readings.append(reading)
                self.numbers.append(reading)
        # In a file's list, it is a thing that is named.
        if is_naming and not (section.is_aside or (self.items and line[:1].islower())):
            self.namings.append(len(self.rows))
        is_unread = not self.numbers or self.numbers[-1].at < len(self.rows)
        if (
            is_unread
            and line != section.title
            and _FIGURE.match(line)
            and (section.is_core or is_ability(line.partition(" ")[0].rstrip(":")))
        ):
            self.core.add(len(self.rows))
        self.rows.append((line, readings, doubt))
        if section.is_aside or section.is_another:
            self.asides.add(line)

    def in_context(self, found: Found, line: str, section: Section) -> list[Found]:
        # In a game with other dice, the bonus is rolled with the table's.
        if not self.is_d20 and (attack := re.fullmatch(r"1d20([+-]\d+); (.+)", found.value)):
            return [Found(found.name, attack[1], Shape.GUESS), Found(f"{found.name} damage", attack[2], Shape.GUESS)]
        # Under "Stress", the boxes called Physical are physical stress.
        if "[ ]" in line and found.shape is Shape.GUESS and COUNTS_UP.fullmatch(word := fold(section.title)):
            return [entry(f"{found.name} {word}", line.partition(": ")[2])]
        return [as_save(found) if section.is_saves else found]


def _unflattened(line: str) -> list[str]:
    """A stat block's lines, which Discord joins into one when it is pasted into a command's option."""
    return _BLOCK_LINE.split(" ".join(re.sub(r"[*_#|]|:-+:?|-+:|-{2,}", " ", line).split()).replace(" .", "."))


def _has_others(line: str, found: list[Found]) -> bool:
    """Whether the line has numbers that its entries do not account for."""
    first = found[0]
    if not found[1:] and (first.shape is Shape.CERTAIN or len(line) <= len(first.name) + len(first.value) + 2):
        return False
    line = _LABELLED_PART.sub("", unlinked(line))
    held = _DIGITS.findall(" ".join(f"{each.name} {each.value}" for each in found))
    return "=" not in line and not set(_DIGITS.findall(line)) <= set(held)


def _is_number(found: Found) -> bool:
    return bool(VALUE.fullmatch(found.value) or re.match(DICE, found.value)) or kind_of(found.value, {}) == "number"


def _piped(row: re.Match[str]) -> str:
    return "\n|" + " ".join(re.sub(r"<[^<>]*>", "", re.sub(r"</t[dh]>", "|", row[1])).split())


def _indent(raw: str) -> int:
    return len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))


def _is_row(line: str) -> bool:
    """Of a table, which an item of a list is not if its parts have labels."""
    if "|" in line:
        return not (_ITEM.match(line) and all(":" in part for part in line.split("|")[1:]))
    return line.lstrip().startswith(("+-", "+=")) or ("\t" in line and "\t" in line.strip())


def _is_values(line: str) -> bool:
    return line[:1] in "+-0123456789" and bool(_VALUES.fullmatch(line))


def _cells(line: str) -> list[str]:
    if "|" not in line:
        return line.rstrip("\t ").split("\t")
    return [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", re.sub(r"^[\s>]*\|+|\|+\s*$", "", line))]
