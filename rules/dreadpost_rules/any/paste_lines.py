"""Reads the entries in one line of a pasted sheet, and says how plainly each is written."""

import html
import re
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from dreadpost_rules.any.entries import DIE, NEXT_ENTRY, THOUSANDS, amount, kind_of
from dreadpost_rules.any.short_forms import SAME, is_ability, usual
from dreadpost_rules.any.tracks import COUNTS_UP, HEALTH
from dreadpost_rules.names import fold

_FULL, _EMPTY = "●•⬤⚫◉■◼⬛◆★⏺🔴🔵🟢🟡🟠🟣🟥🟦🟩", "○◦◯⭘⚪□◻⬜◇☆"
_DOTS = rf"[{_FULL}{_EMPTY}](?: ?[{_FULL}{_EMPTY}])*"
DICE = r"\d*[dD]\d+(?: ?[-+] ?(?:\d*[dD])?\d+(?!\d|/\d+(?![\d-])))*"
_FIGURE = rf"{_DOTS}|\+?{DICE}|[+-]?\d+(?:,\d{{3}})*%?(?: ?/ ?\d+(?:,\d{{3}})*%?){{0,2}}"
_REMARK = r" ?[(\[][^()\[\]]{1,80}[)\]]"
# One number, score, track, row of dots or handful of dice, with any remark in brackets.
VALUE = re.compile(rf"(?:\d+ (?:/ ?)?[+-]\d+|{_FIGURE})(?:{_REMARK})?(?![\w/'\"]|\.\d)")
_RATING = re.compile(rf"({_DOTS})({_REMARK})?")
_WORD = r"(?:THAC0|[^\W\d_](?:[^\W\d]|['’./-])*)"
_NAME = rf"{_WORD}(?: (?:& )?{_WORD}){{0,3}}?(?: ?\([^()\d]{{1,30}}\))?(?: \(\d+%\))?"
_GAP = rf"(?:( ?[:=] ?)| - | ?\.{{2,}} ?| [x×] ?| |(?=[+{_FULL}{_EMPTY}]|-\d(?!\d)))"
_PAIR = re.compile(rf"({_NAME}){_GAP}({VALUE.pattern})[ .,;/]*")
_NAMED = re.compile(r"([^:=]+?) ?[:=] ?(.*)")
_BARE = re.compile(rf"({_NAME}) (?:- )?((?:\d|[+-][\w(]|{DIE}).*)", re.IGNORECASE)
_PLAIN = re.compile(r"([A-Za-z]+(?: [A-Za-z]+)?): ([+-]?[0-9]+|[0-9]+/[0-9]+)")
# A quick way for one word and its number.
_SIMPLE = re.compile(r"([A-Za-z]+)(:?) ([+-]?[0-9]+|[0-9]+%|[0-9]+/[0-9]+|[0-9]+ \([+-][0-9]\))")
_APART = re.compile(rf" ?[|·] ?|(?<=[\d)%]) [•/] (?=[^\W\d])|{NEXT_ENTRY.pattern}")
_LABEL = re.compile(r"^(\*\*|__)([^*_:\d]+)\1 +(?=[^\W\d])(?!d\d)")
_BULLET = re.compile(r"^[-*+>] +")
_MARKUP = re.compile(
    r"^(?:[-*+•·>]+\s+|>|\[[ xX]\] |[●○◉] (?=[^\W\d]))+|\*{2,}|__|`|</?(?:b|i|u|p|br|em|strong) ?/?>|\[\[|\]\]"
    r"|(?<![\w)])[*_](?=[\w+])|(?<=\S)[*_](?![\w(])|[\ufe0f\u200d]|(?<=:):|(?<=\d) \[ \](?!\d)"
)
# One that stands among dots may be a dot of another kind, so it stays.
_SYMBOL, _DOT = r"[←-⇿─-➿⬀-⯿\U0001f300-\U0001faff]", f"[{_FULL}{_EMPTY}]"
_ORNAMENTS = re.compile(rf"(?:{_SYMBOL}|{_DOT})+")
# As in "Good (+3): Athletics, Notice".
_RUNG = re.compile(
    r"(?:[A-Z][a-z]+ \(([+-]\d)\):?|([+-]\d)(?: \(?[A-Z][a-z]+\)?)?:) (?:- )?((?:[A-Z][A-Za-z ]{1,20}(?:, |$))+)"
)
# Words under which a sheet lists its entries, which are no part of the first one's name.
HEADING = re.compile(
    r"(saves|saving throws|skills|stats|attributes|abilities|ability scores|characteristics|senses|defen[cs]es|traits"
    r"|approaches|actions|attacks|disciplines|talents|knowledges|backgrounds|virtues|(?:physical|social|mental)(?=:|$))"
    r"(?::? |:?$)",
    re.IGNORECASE,
)
_PROSE = re.compile(
    r"(?:^| )(?:a|an|the|in|on|at|to|of|by|for|from|with|and|or|is|was|are|has|have|than)$"
    r"|(?:^| )(?:i|we|they|you|he|she) |\b(?:my|me)$|(?<!spell )(?<!save )(?<!class )\bdc$"
)
# What is numbered in a document, and is nothing of a character's.
FURNITURE = re.compile(
    r"(?:.*[ _])?(?i:page|pp?\.|pg\.?|chapter|part|session|step|version|columns|id|num|index|sort)"
    r"|.*(?:[a-z](?:Id|Version|At)|_order)"
)
# As in "(+4)", "6 + 2 (shield) = 8" and "8 = 6 + 2 (shield)".
_WORKING = re.compile(r"\(([+-]\d+)\)|\d+ ?[-+*/(][^=]*= ?(-?\d+)|([+-]?\d+) ?=[^=+]+\+[^=]+")
# As in "17 AC" and "12 Strength".
_NAME_LAST = re.compile(r"(\d+(?:/\d+)?) ?([A-Za-z ]+)")
# As in "Str 14 +2 +4", which is a score, its modifier and its save.
_WITH_SAVE = re.compile(r"\b([A-Za-z]+) (\d{1,2}) ([+-]\d{1,2}) ([+-]\d{1,2})(?: |$)")
_NUMBER_FIRST = re.compile(rf"([+-]?\d{{1,2}}%?) (?=[A-Z]|\w+ save)({_NAME})(?: \*)?")
# As in "Dex 12: nimble enough", "Aim: 40% (20/8), 1d3", "Aim: +4 trained" and "Aim Great (+2)".
_LEADING = re.compile(
    rf"(?!Level)({_NAME})(?::? (?!\d:)({VALUE.pattern})(?::| -|,) "
    r"|: ([+-]\d+|\d+%) (?!to|on|vs|for|against|when|bonus|per)\w+$"
    r"|(?:: [A-Z]\w+)? ?\(([+-]\d+|\d+%)\)(?::|$))"
)
_SKILLS = re.compile(r"(?i)\b(?:skills|saves|saving|approaches)\b")
_SPELLS = re.compile(r"[^\d]*Spells:? DC (\d+)(?:, attack ([+-]\d+))?(?:;.*)?")
_BOXES = re.compile(r"(?:\[[ xX]?\]\d? ?){2,}")
_TICKS = re.compile(r"^(?:\[[ xX]\] )+(?=[+-]?\d)")
_COUNTED = re.compile(r"(?i) ?/ ?(\d+) \(?(?:(marked|used|spent|taken)|current|left|remaining|available)\)?")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]*[/.][^()\s]*\)")
# After a number, a tick or words with no figure in them, as in "+7 [x] (trained)" and "14 (+2) - for aim".
_AFTERWORD = re.compile(r"(?<=[\d)])(?: \[[xX]\]| - \D+$| # .*|\*$|, dice: .*)")
_SIGN_APART = re.compile(r"[+-] \d+")
_SIZE = re.compile(rf"(?: ?/ ?| (?:out )?of | \(max:? )(\d+)\)?(?:{_REMARK}| HP| hp)?")
_NO_TRACK = re.compile(r"challenge(?: rating)?|cr|range|speed|born|date|birthday|crit(?:ical)?|level|bab|.* bonus")

_TO_HIT = re.compile(
    r"(?<![\w)])([+-]) ?(\d{1,2}) to[ -]hit\b|\b(?:to[ -]hit|atk|attack(?: bonus| roll)?):? ([+-])(\d{1,2})\b", re.I
)
# As in "Dagger +5 (1d4+3)" and "Melee jaws +9 (agile), Damage 1d8+4".
_BONUS = re.compile(
    rf"(?<=[ (])([+-])(\d{{1,2}})(?=(?:/[+-]\d+)*(?:{_REMARK})*(?: ?[(,;/|] ?| for | |(?: ?[,;])? [dD]amage:? )\d+d\d)"
)
# As in "Melee [one-action] +1 axe +8 (1d8+4), bite +3 (1d4)", where "+1" is the axe's magic.
_STRIKES = re.compile(r"(Melee|Ranged):? (?!or |Weapon |Spell |Attack)(?:\[[^]]*\] |[◆>] )?(.*\d+d\d.*)")
_NEXT_STRIKE = re.compile(r"(?<=\))(?:,? or|,? and|,) (?![dD]amage)")
# What a stat block says between an attack's name and its bonus.
KIND_OF_ATTACK = re.compile(r"(?:Melee|Ranged)(?: or Ranged)? (?:Weapon |Spell )?Attack(?: Roll)?\b")
_OF_ATTACKS = re.compile(r"\(.*?(?:\)|$)|\b(?:melee|ranged|or|weapon|spell|cantrip|attack|roll)\b", re.IGNORECASE)
_HARM = rf"(?:\d+ ?\( ?({DICE}) ?\)|({DICE})|(\d+)(?= (?:[a-z]+ )?damage| (?:slash|pierc|bludgeon)))"
_TYPE = r"(?: (?!damage|dmg|plus|and|or|vs|on|if)([a-z]{4,}))?(?: damage)?"
_FIRST_HARM, _MORE_HARM = (re.compile(lead + _HARM + _TYPE, re.I) for lead in (r"(?<![\w/+-])(?<![+-] )", ",? plus "))
_DAMAGE_TYPES = re.compile(r".+ing|acid|cold|fire|force|necrotic|poison|psychic|radiant|thunder")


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


def plain(line: str) -> str:
    """Without markdown and ornaments. Bold words before a text are its name."""
    line = _MARKUP.sub(
        "", _LABEL.sub(lambda bold: f"{bold[2]}: ", _BULLET.sub("", line.lstrip().replace("<br", " <br")))
    )
    if "==" in line:
        line = re.sub(r"(?<= )==([^=]+)==", r"(\1)", line)
    if not line.isascii():
        line = re.sub(r"(?:[☐☑☒]\d? ?){2,}", lambda run: re.sub("[☑☒]", "[x]", run[0]).replace("☐", "[ ]"), line)
        line = re.sub(r"(?<=[\d)]) ?→ ?(?=\d)", " -> ", line)
        line = _ORNAMENTS.sub(lambda run: run[0] if re.search(_DOT, run[0]) else " ", line)
    return " ".join((html.unescape(line) if "&" in line and ";" in line else line).split())


def unlinked(text: str) -> str:
    return _LINK.sub(r"\1", text) if "](" in text else text


def worked_out(value: str) -> str:
    """Without any working, or words after it."""
    found = _WORKING.fullmatch(value := _AFTERWORD.sub("", value) if VALUE.match(value) else value)
    return found[1] or found[2] or found[3] if found else value


def rating(title: str) -> list[Found]:
    """The entry in a heading such as "Prowl ●●○" or "12 AC". Other numbers there only count chapters or levels."""
    if (last := _NAME_LAST.fullmatch(title)) and fold(last[2]) in SAME:
        return [entry(last[2], last[1], Shape.GUESS)]
    return _pairs(title) if re.search(_DOT, title) else []


def plain_entry(line: str) -> Found | None:
    """A quick way for the commonest line, such as "Wits: +4"."""
    found = _PLAIN.fullmatch(line)
    return found and (entry if "/" in found[2] else Found)(found[1], found[2])


def entries_in(line: str, section: str = "") -> list[Found]:
    """The entries in a plain line. `section` is the headings that it is under."""
    if simple := _SIMPLE.fullmatch(line):
        return [entry(simple[1], simple[3], Shape.LABELLED if simple[2] else Shape.BARE)]
    # As in "stats: {aim: 2, row: 1}", where the braces only hold the list.
    if (
        line[-1:] in "]}"
        and (held := re.fullmatch(r"(\w+): [{\[] ?(\w.*?) ?[}\]]", line))
        and HEADING.fullmatch(held[1])
    ):
        line = f"{held[1]}: " + re.sub("[\"']", "", held[2])
    if strikes := _STRIKES.fullmatch(line := unlinked(line)):
        each = (re.sub(r"^\+\d (?=[^\W\d])", "", one) for one in _NEXT_STRIKE.split(strikes[2]))
        if made := [found for one in each if (found := attack(f"{strikes[1]} {one}"))]:
            return made
    if spells := " DC " in line and _SPELLS.fullmatch(line):
        return [Found(*pair) for pair in zip(("Spell DC", "Spell attack"), spells.groups(), strict=True) if pair[1]]
    if found := attack(line):
        return [found]
    if KIND_OF_ATTACK.match(line) and "Hit:" in line:
        return []
    if (rung := _RUNG.fullmatch(line)) and not is_ability(line.partition(" ")[0]):
        return [Found(name.strip(), rung[1] or rung[2], Shape.CERTAIN) for name in rung[3].split(", ")]
    if (scores := _WITH_SAVE.findall(line)) and all(is_ability(name) for name, *_ in scores):
        pairs = [[(name, f"{score} ({bonus})"), (f"{name} save", save)] for name, score, bonus, save in scores]
        return [entry(*each) for pair in pairs for each in pair]
    if firsts := _numbers_first(line, section):
        return firsts
    parts = line.split(", ") if _NAME_LAST.match(line) else _APART.split(line)
    return _listed([part for each in parts if (part := each.strip(" ,;"))] or [""])


def leading(line: str) -> list[Found]:
    """A guess at the name and number that a line begins with, when the whole of it cannot be read."""
    found = _LEADING.match(line)
    if not found or not found[1][-1].strip("-") or _PROSE.search(found[1].lower()):
        return []
    return [entry(found[1], found[2] or found[3] or found[4]).at_best(Shape.GUESS)]


def _numbers_first(line: str, section: str) -> list[Found]:
    """As in "+4 Climb, +2 Swim". Outside a list of skills, "+1 Sword" is no bonus to a roll."""
    label, _, rest = line.rpartition(": ")
    if rest[:1].isalpha():
        return []
    pairs = [pair for each in rest.split(", ") if (pair := _NUMBER_FIRST.fullmatch(each))]
    if len(pairs) <= rest.count(", ") or (label and not pairs[1:]) or re.search(r"\d", label):
        return []
    is_skill, is_count = (
        _SKILLS.fullmatch(label) if label else _SKILLS.search(section),
        any(pair[1].isdigit() for pair in pairs),
    )
    if is_count and (all(fold(pair[2]) in SAME for pair in pairs) or not (is_skill or label)):
        return []
    return [Found(pair[2], pair[1], Shape.LABELLED if is_skill and not is_count else Shape.GUESS) for pair in pairs]


def _listed(parts: list[str]) -> list[Found]:
    heading, named, group = HEADING.match(parts[0]), _NAMED.fullmatch(parts[0]), ""
    rest = parts[0][heading.end() :] if heading else ""
    # In "Skills per level 6" the first word is no heading.
    if heading and _pairs(rest) and (":" in heading[0] or ":" not in rest or not rest[0].islower()):
        group, parts[0], named = heading[1], rest, None
    elif named and (inner := _pairs(named[2])) and (inner[1:] or ":" not in "".join(parts[1:2] or ":")):
        # In "Wolf: Bite 3, Speed 9" the numbers may be the wolf's.
        return [each.at_best(Shape.GUESS) for each in _listed([named[2].replace(":", ""), *parts[1:]])]
    read = [_pairs(part) or _single(part, alone=not parts[1:]) for part in parts]
    # In "Gear: rope, Glock 17" the number is part of a text, and in "Tinker; makes toys; uses 3" of a sentence.
    is_cut = not heading and ((named and not VALUE.match(named[2])) or not all(read))
    made: list[Found] = []
    for each in chain(*read):
        if each.shape is Shape.BARE and group and all(read):
            each = each._replace(shape=Shape.CERTAIN)
        elif each.shape is Shape.BARE and is_cut:
            each = each.at_best(Shape.BARE if fold(each.name) in SAME and not named else Shape.GUESS)
        elif sum(map(len, read)) > 1:
            each = each.among_pairs()
        each = as_save(each) if "sav" in group.lower() else each
        made.append(_owned(each, made[-1]) if made else each)
    return made


def _owned(found: Found, before: Found) -> Found:
    """A save after an ability is that ability's, and damage after a skill that skill's."""
    word = fold(found.name)
    if (word == "save" and is_ability(before.name)) or (word == "damage" and "%" in before.value):
        return found._replace(name=f"{before.name} {word}")
    return found


def as_save(found: Found) -> Found:
    """Among saves, an ability's name means its save."""
    return found._replace(name=f"{found.name} save") if is_ability(found.name) else found


def _pairs(text: str) -> list[Found]:
    """Empty unless it is all names and values, written alike."""
    pairs: list[re.Match[str]] = []
    while (at := pairs[-1].end() if pairs else 0) < len(text):
        if not (pair := _PAIR.match(text, at)) or (not pair[2] and _PROSE.search(pair[1].lower()) and " " in pair[1]):
            return []
        pairs.append(pair)
    if len({(bool(pair[2]), pair[1][0].islower()) for pair in pairs}) > 1:
        return []
    # A lone bullet may only part the line.
    is_parted = any(pair[3] == "•" for pair in pairs) and any(pair[3][-1].isdigit() for pair in pairs)
    return [] if is_parted else [entry(pair[1], pair[3], Shape.LABELLED if pair[2] else Shape.BARE) for pair in pairs]


def _single(text: str, *, alone: bool) -> list[Found]:
    if found := None if alone else attack(text):
        return [found]
    if named := _NAMED.fullmatch(text):
        # As "Lore: Ships +6" is, among other skills.
        if not alone and len(inner := _pairs(named[2])) == 1 and inner[0].value[0] == "+":
            return [Found(f"{named[1]} ({inner[0].name})", inner[0].value, Shape.GUESS)]
        return [] if named[2].startswith("//") or re.search(r"\d ?[+*] ?\d", named[1]) else [entry(named[1], named[2])]
    if (last := _NAME_LAST.fullmatch(text)) and fold(last[2]) in SAME:
        return [entry(last[2], last[1], Shape.BARE)]
    bare = _BARE.fullmatch(text)
    is_prose = not bare or _PROSE.search(bare[1].lower()) or (not alone and text[0].islower() and " " in bare[2])
    return [entry(bare[1], bare[2], Shape.BARE)] if bare and not is_prose else []


def entry(name: str, value: str, shape: Shape = Shape.LABELLED) -> Found:
    """With its value as a sheet keeps it."""
    if name.endswith(")") and (glossed := re.fullmatch(r"(.+?) ?\(([^()]+)\)", name)):
        is_same = re.fullmatch(r"[A-Z]{2,4}|\d+%", glossed[2]) or usual(glossed[1]) == usual(glossed[2])
        name = glossed[1] if is_same else name
    if value.lstrip("+-").isdigit():
        return Found(name, value, shape)
    if dots := _RATING.fullmatch(value):
        count = str(sum(dot in _FULL for dot in dots[1]))
        return Found(name, count + (dots[2] or "").replace(f"({count})", "").rstrip(), Shape.CERTAIN)
    if _BOXES.fullmatch(value):
        return _marked(name, value.lower().count("x"), value.count("["), is_said=False)
    if (counted := _COUNTED.search(value)) and (count := value[: counted.start()]).isdigit() and len(value) < 30:
        if counted[2]:
            return _marked(name, int(count), int(counted[1]), is_said=True).at_best(shape)
        value = value[: counted.end(1)] + value[counted.end() :]
    if _SIGN_APART.fullmatch(value := worked_out(_TICKS.sub("", value))):
        value = value.replace(" ", "")
    value, is_clear = _number(name, value.replace(",", "") if THOUSANDS.fullmatch(value) else value)
    return Found(name, value, shape if is_clear else Shape.GUESS)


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
        return f"{number[0]}/{track[1]}", int(number[0]) <= int(track[1]) and not is_ability(name)
    parts = re.fullmatch(r"%? ?/ ?(\d+)%? ?/ ?(\d+)%?", rest)
    if parts and (int(parts[1]), int(parts[2])) == (int(number[0]) // 2, int(number[0]) // 5):
        return f"{number[0]} ({parts[1]}/{parts[2]})", True
    return _remarked(name, number[0], rest)


def _remarked(name: str, number: str, rest: str) -> tuple[str, bool]:
    value, key = number + rest, usual(name)
    if key == "hp" and re.fullmatch(rf" ?\( ?{DICE}[^()]*\)", rest):
        return f"{number}/{number}", True
    # As in "16(3)" and "16, +3", where the modifier is known by fitting its score.
    bonus = is_ability(name) and re.fullmatch(rf" ?\((-?\d\d?)\)|, ([+-]\d\d?)(?:{_REMARK})?", rest)
    if bonus and number.isdigit() and int(bonus[1] or bonus[2]) == (int(number) - 10) // 2:
        return f"{number} ({int(bonus[1] or bonus[2]):+})", True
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
        return value, is_near and "[0]" not in rest
    # Nothing is measured in units of armour or hit points, so words after those are a remark.
    if kind == "text" and key in ("ac", "hp", "init") and re.match(r",? [^\W\d]| ?\(", rest):
        value = f"{number} ({' '.join(re.sub(r'[][()]', '', rest).strip(' ,').split())})"
        # In "7 (minor), 14 (major)" the first number is only one of a series.
        is_series = re.match(r" ?\([^()]*\)[,;]? \d+ ?\(", rest) or (key == "hp" and re.search(r"[,;] \d", rest))
        return value if len(rest) <= 80 and kind_of(value, {}) == "number" else number, not is_series
    # A rating, and then what it has been raised to.
    if number.isdigit() and (raised := re.fullmatch(r" ?\((\d\d?)\)", rest)) and 0 < int(raised[1]) - int(number) < 7:
        return f"{raised[1]} (base {number})", False
    return value, number[0] in "+-" or not re.fullmatch(r" ?[(\[][1-9]\d*%?[)\]]", rest)


def begins_attack(line: str) -> bool:
    """As a line does whose attack is named in the one before."""
    return bool(KIND_OF_ATTACK.match(line) or (line[:1] in "+-" and _TO_HIT.match(line)))


def attack(line: str) -> Found | None:
    """A name, a bonus to hit and any damage, as a roll of several parts."""
    hit = ("+" in line or "-" in line) and (_TO_HIT.search(line) or _BONUS.search(line))
    if not hit or re.search(rf"\d ?[,;|]|\b{DIE}", re.sub(r"\(.*?\)", "", before := line[: hit.start()])):
        return None
    # In "Strength: 16 (+1 to hit)" the bonus is a remark on the score.
    if (score := re.match(r"([^:(]+?)(:?) \d+(?:/\d+)? ?\(", before)) and (score[2] or is_ability(score[1])):
        return None
    name = re.split(r"[.:](?: |$)| - | ?[(|,]", re.sub(r"^(?:Melee|Ranged):? (?=\w)", "", before))[0].strip(" -")
    # As in "Bow (+1): +9 to hit".
    name = whole[1] if (whole := re.fullmatch(r"([^:.()]+ \(\+\d\)): ", before)) else name
    sign, bonus = filter(None, hit.groups())
    # Dice after another bonus to hit are another attack's.
    after = line[hit.end() :] if "Hit:" in line else _TO_HIT.split(line[hit.end() :])[0]
    # What follows the first sentence of a hit is on some other condition.
    effect = re.search(r"\bHit: ?(.*?)(?:\. |$)", after)
    harm = _FIRST_HARM.match(effect[1]) if effect else _FIRST_HARM.search(after)
    # With no damage, only a name and "+2 to hit" is an attack. More words make it a rule about attacks.
    is_alone = "hit" in hit[0].lower() and before.strip(" .:-(") == name and not re.match(r" [^\W\d]", after)
    is_bare = not (harm or effect or is_alone)
    # In "Sword: +5 to hit, Spot: 1d20" the dice are another entry's.
    runs_on = re.search(r"[,;] (?!damage|dmg|hit)(?:[\w ]+: |(?-i:[A-Z])\w* [+-]\d+(?:,|$))", after, re.IGNORECASE)
    is_named = name and len(name.split()) <= 5 and not (KIND_OF_ATTACK.match(line) and effect)
    if not is_named or is_bare or runs_on or (hit.re is _BONUS and after.startswith(";")):
        return None
    # In "Wolf: Bite +4 to hit" it is not plain which word names it.
    is_clear = bool(effect) or not re.search(r"\w", _OF_ATTACKS.sub("", before.partition(name)[2]))
    parts = [f"1d20{sign}{bonus}"]
    while harm and not (parts[1:] and re.match(" (?:if|when|against|on) ", harm.string[harm.end() :])):
        kind = harm[4].lower() if harm[4] and not harm[3] and _DAMAGE_TYPES.fullmatch(harm[4].lower()) else ""
        parts.append(f"{(harm[1] or harm[2] or harm[3]).replace(' ', '')} {kind}".strip())
        # As in "1d8+Might" and "1d8/1d10+2", where the dice are not all of it.
        is_clear &= not re.match(r" ?[+*] ?\w|/\d*d\d", harm.string[harm.end() :])
        harm = _MORE_HARM.match(harm.string, harm.end())
    # "Sword +1 (1d8+3)" and "Sword (+1, 1d8+3)" may be a magic sword, whose bonus is within its damage's.
    is_magic = hit.re is _BONUS and line.startswith((f"{name} +", f"{name} (+"))
    added = re.search(r"\+(\d+)", parts[-1]) if is_magic else None
    if not is_clear or (added and int(bonus) <= int(added[1])) or re.search(r"\d ?\($", before):
        return Found(name, "; ".join(parts), Shape.GUESS)
    return Found(name, "; ".join(parts), Shape.CERTAIN if parts[1:] or effect else Shape.BARE)
