"""Reads a pasted sheet of any system. A line that its entries do not hold in full is also kept as a note."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from dreadpost_rules.any.entries import DIE, MOST_ENTRIES, NOTATION, VALUE_LIMIT
from dreadpost_rules.any.formulas import faults
from dreadpost_rules.any.paste_evidence import PART, Reading, weigh
from dreadpost_rules.any.paste_layout import Layout
from dreadpost_rules.any.paste_lines import FURNITURE
from dreadpost_rules.any.paste_values import OTHER_READINGS
from dreadpost_rules.any.short_forms import by_any_name, is_ability, usual
from dreadpost_rules.any.tracks import HEALTH, main_track
from dreadpost_rules.names import NAME_LIMIT, fold, within
from dreadpost_rules.personal import SheetLabel

PASTE_LIMIT = 30_000
_WORDS = re.compile(r"[^\W_]+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_FIGURES = re.compile(r"[\W\d]+")
# A line that gives a maximum, with what it is of, and any figure that it begins with.
_SIZE = re.compile(
    r"(?i)([a-z ]{,12}?)[ _(]*(?:max(?:i\w*m)?|(?<=[ _])total)[ _.)]*([a-z ]{,12}?)(?:: ?| \| )(?:(\d)|\S)"
)
_PLAIN_VALUE = re.compile(r"[+-]?\d+(?:/\d+)?|(?:[1-9]?d[1-9]\d?(?:[+-]\d{1,3})?(?: [a-z]+ing)?(?:; (?=\d)|$))+")
# A short line with a word and a number. One that runs on into a word is a measure, or prose.
_UNREAD = re.compile(
    r"(?=\w.{,100}$)(?!(?:\S+ ){12})(?!.*[.:]$)(?=.*[^\W\d]{2})"
    r"(?:.*?[ (:])??[+-]?(?:\d*d)?\d{1,3}(?![\w'-]|[.,/]\S|\.|%? [a-z])"
)
_NAMES = ("character name", "character", "name")
_FEW_UNREAD, _MANY_UNREAD, _MANY_STRAYS = 3, 12, 12
_JUMBLED = (
    "Its numbers have come apart from their names, as in a printed PDF, so I took none of them. "
    "Give /table set the PDF with its form still fillable, or lines such as Wits: +4."
)
_SECRET = "I left out what is marked as secret, since everybody can read this sheet. Tell the GM in private."
_ANOTHER = "Another creature seems to begin at “{}”, so I took nothing from there on. Give each its own sheet."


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
    # The lines with numbers that were neither read nor offered, if there are many.
    unread: list[str] = field(default_factory=list)
    # The character's, if an entry gives it.
    name: str = ""


def read(
    text: str, beside: Mapping[str, str] | None = None, who: str = "", *, typed: bool = False, hidden: bool = False
) -> Paste:
    """Its rolls may use the entries `beside` it, whose names keep their spelling. `who` picks a row of a roster.

    What was `typed` for the bot, as a template is, is taken at its word, and may leave a value blank.
    Only a `hidden` sheet keeps what is marked as secret.
    """
    layout = Layout(within(text, "sheet", PASTE_LIMIT), beside or {}, who, blanks=typed, is_open=not (typed or hidden))
    paste = _Writer(beside or {}).written(layout)
    paste.doubts[:0] = [Doubt("", _SECRET)] * layout.has_secrets
    return paste


class _Writer:
    """Sorts what was read into entries, guesses, notes and doubts."""

    def __init__(self, beside: Mapping[str, str]) -> None:
        self.beside, self.spelling, self.paste = beside, by_any_name(beside), Paste()
        # Each entry's or guess's name by its folded form, and the line that it came from.
        self.names: dict[str, str] = {}
        self.sources: dict[str, str] = {}

    def written(self, layout: Layout) -> Paste:
        paste = self.paste
        another = weigh(layout.numbers, layout.namings, set(map(usual, self.beside)), is_typed=layout.is_typed)
        if layout.strays >= max(_MANY_STRAYS, 3 * sum(each.is_sure for each in layout.numbers)):
            return Paste(notes=[line for line, *_ in layout.rows if line], doubts=[Doubt("", _JUMBLED)])
        if another is not None:
            paste.doubts.append(Doubt("", _ANOTHER.format(layout.rows[another][0][:NAME_LIMIT])))
        for each in layout.numbers if layout.is_printed else ():
            each.is_sure = False
        # A name goes to its first sure number, or else its first guess, before any text.
        firsts = {each.key: each for each in reversed(layout.numbers)}
        numbered = {each.at for each in layout.numbers}
        firsts |= {each.key: each for each in reversed(layout.numbers) if each.is_sure}
        for at, (line, readings, doubt) in enumerate(layout.rows):
            if another is not None and at >= another:
                readings = [each for each in readings if not each.is_sure]
            elif layout.is_printed:
                readings = [each for each in readings if not each.is_sure or each.key in _NAMES]
            readings = [each for each in readings if firsts.get(each.key, each) is each and not each.is_trivial]
            self.keep(line, readings, doubt)
            if at not in numbered and not doubt and line not in layout.asides and _UNREAD.match(line):
                paste.unread.append(line)
        paste.unread = [line for line in paste.unread if not FURNITURE.fullmatch(re.split(r":| \d", line)[0])]
        is_many = len(paste.unread) >= max(_FEW_UNREAD, min(len(numbered) / 4, _MANY_UNREAD)) and not layout.blanks
        core = [layout.rows[at][0] for at in sorted(layout.core) if not layout.rows[at][2]]
        paste.unread = list(dict.fromkeys(core * (len(core) > 1 and not layout.blanks) + paste.unread * is_many))
        for name, track in list(self.tracks()):
            left, size = map(int, track.split("/"))
            (paste.entries if left <= size else paste.guesses)[name] = track
        self.ask_about_health(layout)
        self.drop_chance_rolls(layout)
        self.keep_rollable()
        # Only the first guesses are shown, and a fight needs health.
        guesses = sorted(paste.guesses.items(), key=lambda guess: usual(guess[0]) not in HEALTH)
        paste.guesses = {name: value for name, value in guesses if self.beside.get(name) != value}
        called = (paste.entries.get(self.names.get(key, "")) for key in _NAMES)
        paste.name = next(filter(None, called), "")
        return paste

    def keep(self, line: str, readings: list[Reading], doubt: str) -> None:
        kept = []
        for each in readings:
            name = self.spelling.get(fold(each.name), each.name)
            others = self.paste.entries if each.is_sure else self.paste.guesses
            if (fault := self.fault(name, each.value, others)) is None:
                self.names[fold(name)], self.sources[name] = name, line
                others[name] = each.value
                kept += [f"{each.name}: {each.value}"] * each.is_sure
            doubt = doubt or (each.is_sure and fault) or ""
        if line and not (kept and (kept[0] == line or _holds(" ".join(kept), line))):
            self.paste.notes.append(line)
        if doubt:
            self.paste.doubts.append(Doubt(line, doubt))

    def fault(self, name: str, value: str, others: dict[str, str]) -> str | None:
        """Why it cannot be an entry, in words if that is worth telling. None if it can."""
        if len(name) > NAME_LIMIT or len(value) > VALUE_LIMIT or not name[:1].isalnum() or _FIGURES.fullmatch(name):
            return ""
        if NOTATION.fullmatch(name):
            return f"“{name}” means something in a roll, so it needs another name."
        if fold(name) in self.names or name.count("(") != name.count(")"):
            return ""
        if name not in self.beside and len(others) + len(self.beside) >= MOST_ENTRIES:
            is_full = len(others.keys() | self.beside.keys()) >= MOST_ENTRIES
            return f"A sheet holds {MOST_ENTRIES} entries." if is_full else None
        return None

    def drop_chance_rolls(self, layout: Layout) -> None:
        """In "Specialist: Pilot" the word is no roll, though an entry is called that."""
        for name, value in () if layout.is_typed else list(self.paste.entries.items()):
            if value[:1].isalpha() and fold(value) in self.names and not is_ability(value) and name not in self.beside:
                self.take_off(name)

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
        firsts = {name: OTHER_READINGS.sub("", entries[name]) for name in suspects}
        return spans or dict(faults({**self.beside, **entries, **firsts}, suspects))

    def ask_about_health(self, layout: Layout) -> None:
        """One number is taken for a full track, unless there is reason to think that it is only what is left."""
        name = main_track(self.paste.entries)
        if not name or not (left := self.paste.entries[name]).isdigit() or name in self.beside or layout.blanks:
            return
        sizes = filter(None, (_SIZE.match(line) for line, *_ in layout.rows))
        has_most = any(usual(size[1] or size[2]) in (usual(name), "" if size[3] else None) for size in sizes)
        # A program keeps a meter as it stands, and knows its size by itself.
        if has_most or (layout.is_file and usual(name) != "hp"):
            self.take_off(name)
            self.paste.guesses[name] = f"{left}/{left}"

    def tracks(self) -> Iterator[tuple[str, str]]:
        """Joins entries such as Max HP and Current HP."""
        entries, parts = self.paste.entries, dict[str, dict[str, str]]()
        guessed = {usual(PART.sub(r"\2\3", name)) for name in self.paste.guesses}
        for name, value in entries.items():
            if value.isdigit() and (found := PART.fullmatch(name)):
                whole = re.sub("(?i)(hit point)$", r"\1s", (found[2] or found[3]).replace("_", " "))
                parts.setdefault(usual(whole), {"name": whole})[(found[1] or found[4]).lower()[:3]] = name
        for key, part in parts.items():
            own = by_any_name(entries).get(key)
            left = entries[part["cur"]] if "cur" in part else entries[own] if own else None
            size = entries.get(part.get("max", own if own and key in HEALTH else ""), "")
            is_clear = key not in guessed and not (own and "cur" in part and "max" in part)
            if is_clear and size.isdigit() and (left or key == "hp") and (left or "0").isdigit():
                name = own or self.spelling.get(key, part["name"])
                if name in self.beside or own or len(entries.keys() | self.beside.keys()) < MOST_ENTRIES:
                    yield name, f"{left or size}/{size}"


def _holds(entries: str, line: str) -> bool:
    """They have every word and number of the line."""
    if entries.replace(":", "") == line:
        return True
    kept, written = (set(_WORDS.findall(_THOUSANDS.sub("", text))) for text in (entries, line))
    return written <= kept
