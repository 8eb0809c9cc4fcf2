"""Reads a pasted value as a sheet keeps it, and says how plainly it is written."""

import re
from enum import Enum, auto
from typing import NamedTuple

from dreadpost_rules.any.entries import THOUSANDS, amount, kind_of
from dreadpost_rules.any.short_forms import is_ability, usual
from dreadpost_rules.any.tracks import COUNTS_UP, HEALTH
from dreadpost_rules.names import fold

FULL, EMPTY = "●•⬤⚫◉■◼⬛◆★⏺🔴🔵🟢🟡🟠🟣🟥🟦🟩", "○◦◯⭘⚪□◻⬜◇☆"
DOTS = rf"[{FULL}{EMPTY}](?: ?[{FULL}{EMPTY}])*"
DICE = r"\d*[dD]\d+(?: ?[-+] ?(?:\d*[dD])?\d+(?!\d|/\d+(?![\d-])))*"
_FIGURE = rf"{DOTS}|\+?{DICE}|[+-]?\d+(?:,\d{{3}})*%?(?: ?/ ?\d+(?:,\d{{3}})*%?){{0,2}}"
REMARK = r" ?[(\[][^()\[\]]{1,80}[)\]]"
# One number, score, track, row of dots or handful of dice, with any remark in brackets.
VALUE = re.compile(rf"(?:\d+ (?:/ ?)?[+-]\d+|{_FIGURE})(?:{REMARK})?(?![\w/'\"]|\.\d)")
_RATING = re.compile(rf"({DOTS})({REMARK})?")
# As in "(+4)", "6 + 2 (shield) = 8" and "8 = 6 + 2 (shield)".
_WORKING = re.compile(r"\(([+-]\d+)\)|\d+ ?[-+*/(][^=]*= ?(-?\d+)|([+-]?\d+) ?=[^=+]+\+[^=]+")
_BOXES = re.compile(r"(?:\[[ xX]?\]\d? ?){2,}")
_CIRCLES = re.compile("O{3,}")
_TICKS = re.compile(r"^(?:\[[ xX]\] )+(?=[+-]?\d)")
_COUNTED = re.compile(r"(?i) ?/ ?(\d+) \(?(?:(marked|used|spent|taken)|current|left|remaining|available)\)?")
# After a number, a tick or words with no figure in them, as in "+7 [x] (trained)" and "14 (+2) - for aim".
_AFTERWORD = re.compile(r"(?<=[\d)])(?: \[[xX]\]| - \D+$| # .*|\*$|, dice: .*)")
_MODIFIER = re.compile(r"(?i),? ?[(\[]?(?:([+-]\d\d?|0) mod(?:ifier|\.)?|mod(?:ifier|\.)?:? ?([+-]\d\d?|0))[)\]]?")
_SIGN_APART = re.compile(r"[+-] \d+")
_SIZE = re.compile(rf"(?: ?/ ?| (?:out )?of | \((?:max:?|(?:out )?of) )(\d+)\)?(?:{REMARK}| HP| hp)?")
_NO_TRACK = re.compile(
    r"challenge(?: rating)?|cr|range|speed|move(?:ment)?|born|date|birthday|crit(?:ical)?|level|bab|.* bonus"
    r"|.*thresholds?|attacks?|saves?"
)
# How a guess shows its other readings, as in "16 (or 3, 5)".
OTHER_READINGS = re.compile(r" \(or [+-]?\d[^()]*\)$")


class Shape(Enum):
    """How plainly a number is written as an entry."""

    # Nothing else looks like it: an attack with its damage, a row of dots, or a list after a word such as Skills.
    CERTAIN = auto()
    # A separator, a table's cell or a line of nothing but such pairs parts its name from its value.
    LABELLED = auto()
    # Words and then a number, as both "Brawn 3" and "Glock 17" are.
    BARE = auto()
    # It was cut out of something longer, or could be read in another way.
    GUESS = auto()


class Found(NamedTuple):
    name: str
    value: str
    shape: Shape = Shape.LABELLED

    def at_best(self, shape: Shape) -> "Found":
        return Found(self.name, self.value, shape) if shape.value > self.shape.value else self

    def among_pairs(self) -> "Found":
        return self._replace(shape=Shape.LABELLED) if self.shape is Shape.BARE else self


def worked_out(value: str) -> str:
    """Without any working, or words after it."""
    found = _WORKING.fullmatch(value := _AFTERWORD.sub("", value) if VALUE.match(value) else value)
    return found[1] or found[2] or found[3] if found else value


def entry(name: str, value: str, shape: Shape = Shape.LABELLED) -> Found:
    """With its value as a sheet keeps it."""
    if name.endswith(")") and (glossed := re.fullmatch(r"(.+?) ?\(([^()]+)\)", name)):
        is_same = re.fullmatch(r"[A-Z]{2,4}|\d+%", glossed[2]) or usual(glossed[1]) == usual(glossed[2])
        name = glossed[1] if is_same else name
    if value.lstrip("+-").removesuffix("%").isdigit():
        return Found(name, value, shape)
    if value[-1:] == "?" and VALUE.match(value):
        return entry(name, value.rstrip("? ")).at_best(Shape.GUESS)
    if _CIRCLES.fullmatch(value):
        return _marked(name, 0, len(value), is_said=False)
    if dots := _RATING.fullmatch(value):
        # Whether full or empty dots are the health that is left differs from game to game.
        if fold(name) in HEALTH and (empty := sum(dot in EMPTY for dot in dots[1])):
            size = len(dots[1].replace(" ", ""))
            return _marked(name, empty % size, size, is_said=False)
        count = str(sum(dot in FULL for dot in dots[1]))
        if COUNTS_UP.fullmatch(fold(name)) and any(dot in EMPTY for dot in dots[1]):
            return _marked(name, int(count), len(dots[1].replace(" ", "")), is_said=False)
        shape = Shape.GUESS if dots[2] and re.fullmatch(rf" ?\((?!{count}\))\d+\)", dots[2]) else Shape.CERTAIN
        return Found(name, count + (dots[2] or "").replace(f"({count})", "").rstrip(), shape)
    if _BOXES.fullmatch(value):
        return _marked(name, value.lower().count("x"), value.count("["), is_said=False)
    if (counted := _COUNTED.search(value)) and (count := value[: counted.start()]).isdigit() and len(value) < 30:
        if counted[2]:
            return _marked(name, int(count), int(counted[1]), is_said=True).at_best(shape)
        value = value[: counted.end(1)] + value[counted.end() :]
    if _SIGN_APART.fullmatch(value := worked_out(_TICKS.sub("", value))):
        value = value.replace(" ", "")
    value, is_clear = _number(name, value.replace(",", "") if THOUSANDS.fullmatch(value) else value)
    return Found(name, value, shape if is_clear and not OTHER_READINGS.search(value) else Shape.GUESS)


def _marked(name: str, marks: int, size: int, *, is_said: bool) -> Found:
    """A track from its marks. Those of health are what is lost, and those of stress what is held."""
    is_health, counts_up = fold(name) in HEALTH, bool(COUNTS_UP.search(fold(name)))
    left = size - marks if is_health or not (marks or counts_up) else marks
    is_clear = marks <= size and (counts_up or (is_health and (is_said or not marks)))
    return Found(name, f"{left}/{size}", Shape.CERTAIN if is_clear else Shape.GUESS)


def _number(name: str, value: str) -> tuple[str, bool]:
    """A value that may begin with a number, and whether it has only one reading."""
    if not (number := re.match(r"[+-]?\d+(?:(?=HP$)|(?!\w|[.,]\d))", value)) or not (rest := value[number.end() :]):
        return value, True
    # A tally, as in "12 -> 8 (a fall) -> 9".
    if ">" in rest and (steps := re.findall(r"[-=]> ?(\d+)", rest)):
        return steps[-1] + "".join(re.findall(r"^/\d+", rest.replace(" ", ""))), False
    if track := _SIZE.fullmatch(rest):
        if _NO_TRACK.fullmatch(fold(name)) or value[0] == "+":
            return f'"{value}"', True
        if usual(name) in ("ac", "init", "thac0"):
            return f"{number[0]} (or {track[1]})", False
        return f"{number[0]}/{track[1]}", int(number[0]) <= int(track[1]) and not is_ability(name)
    parts = re.fullmatch(r"%? ?/ ?(\d+)%? ?/ ?(\d+)%?", rest)
    if parts and (int(parts[1]), int(parts[2])) == (int(number[0]) // 2, int(number[0]) // 5):
        return f"{number[0]} ({parts[1]}/{parts[2]})", True
    return _remarked(name, number[0], rest)


def _remarked(name: str, number: str, rest: str) -> tuple[str, bool]:
    if said := "mod" in rest.lower() and number.isdigit() and _MODIFIER.fullmatch(rest):
        return f"{number} ({int(said[1] or said[2]):+})", True
    value, key = number + rest, usual(name)
    if key == "hp" and re.fullmatch(rf" ?\( ?{DICE}[^()]*\)", rest):
        return f"{number}/{number}", True
    # As in "16(3)" and "16, +3", where the modifier is known by fitting its score.
    bonus = is_ability(name) and re.fullmatch(rf" ?\((-?\d\d?)\)|, ([+-]\d\d?)(?:{REMARK})?", rest)
    if bonus and number.isdigit() and int(bonus[1] or bonus[2]) == (int(number) - 10) // 2:
        return f"{number} ({int(bonus[1] or bonus[2]):+})", True
    if number == "0" and is_ability(name) and rest in (" (10)", " (11)"):
        return f"+{value}", True
    if rest == f" {5 * int(number)}%":
        return f"{rest[1:]} ({number})", True
    if usual(rest) == key:
        return number, True
    if re.fullmatch(r"; [+-]\d+ (?:vs|against)[^()]{1,80}", rest):
        return f"{number} ({rest[2:]})", True
    kind = kind_of(value, {})
    if kind == "number" and amount(value) != int(number):
        if key in ("ac", "hp", "thac0"):
            return f"{number} (or {rest.strip(' ()[]/')})", False
        # No system's modifier is far from half of what the score is over ten. Square brackets may hold a cost.
        is_near = abs(amount(value) - (int(number) - 10) // 2) <= 2 * is_ability(name)
        # Games of two dice take a third of the score.
        return value, (is_near or amount(value) == int(number) // 3 - 2) and "[0]" not in rest
    # Nothing is measured in units of armour or hit points, so words after those are a remark.
    if kind == "text" and key in ("ac", "hp", "init") and re.match(r",? [^\W\d]| ?\(", rest):
        value = f"{number} ({' '.join(re.sub(r'[][()]', '', rest).strip(' ,').split())})"
        # In "7 (minor), 14 (major)" the first number is only one of a series.
        is_series = re.match(r" ?\([^()]*\)[,;]? \d+ ?\(", rest) or (key == "hp" and re.search(r"[,;] \d", rest))
        return value if len(rest) <= 80 and kind_of(value, {}) == "number" else number, not is_series
    # A rating, and then what it has been raised to.
    if number.isdigit() and (raised := re.fullmatch(r" ?\((\d\d?)\)", rest)) and 0 < int(raised[1]) - int(number) < 7:
        return f"{raised[1]} (base {number})", False
    other = r"[+-]\d+" if number[0] in "+-" else r"[1-9]\d*%?"
    return value, not re.fullmatch(rf" ?[(\[]{other}[)\]]", rest)


def scored(name: str, one: str, other: str) -> str:
    """An ability's score with its modifier, if these two numbers fit as those in either order."""
    if is_ability(name) and re.fullmatch(r"[+-]?\d+ [+-]?\d+", f"{one} {other}"):
        for score, bonus in ((one, other), (other, one)):
            if score.isdigit() and int(score) > 5 and int(bonus) == (int(score) - 10) // 2:
                return f"{score} ({int(bonus):+})"
    return ""
