"""Reads the entries in one line of a pasted sheet."""

import html
import re
from itertools import chain

from dreadpost_rules.any.entries import DIE, NEXT_ENTRY, kind_of
from dreadpost_rules.any.paste_attacks import KIND_OF_ATTACK, attack
from dreadpost_rules.any.paste_values import EMPTY, FULL, VALUE, Found, Shape, entry
from dreadpost_rules.any.short_forms import SAME, is_ability
from dreadpost_rules.names import fold

_WORD = r"(?:THAC0|[^\W\d_](?:[^\W\d]|['’./-])*)"
_NAME = rf"{_WORD}(?: (?:& )?{_WORD}){{0,3}}?(?: ?\([^()\d]{{1,30}}\))?(?: \(\d+%\))?"
_GAP = rf"(?:( ?[:=] ?)| - | ?\.{{2,}} ?| [x×] ?| |(?=[+{FULL}{EMPTY}]|-\d(?!\d)))"
_PAIR = re.compile(rf"({_NAME}){_GAP}({VALUE.pattern})[ .,;/]*")
_NAMED = re.compile(r"([^:=]+?) ?[:=] ?(.*)")
_BARE = re.compile(rf"({_NAME}) (?:- )?((?:\d|[+-][\w(]|{DIE}).*)", re.IGNORECASE)
_PLAIN = re.compile(r"([A-Za-z]+(?: [A-Za-z]+)?): ([+-]?[0-9]+|[0-9]+/[0-9]+)")
# A quick way for one word and its number.
_SIMPLE = re.compile(r"([A-Za-z]+)(:?) ([+-]?[0-9]+|[0-9]+%|[0-9]+/[0-9]+|[0-9]+ \([+-][0-9]\))")
_APART = re.compile(rf" ?[|·] ?|(?<=[\d)%]) [•/] (?=[^\W\d])|{NEXT_ENTRY.pattern}")
_LABEL = re.compile(r"^(\*\*|__)([^*_:\d]+)\1 +(?=[^\W\d])(?!d\d)")
# A quick way past the search for markdown.
_UNMARKED = re.compile(r"[A-Za-z][A-Za-z0-9 :+%/().,-]*")
_BULLET = re.compile(r"^[-*+>] +")
_MARKUP = re.compile(
    r"^(?:[-*+•·>]+\s+|>|\[[ xX]\] |[●○◉] (?=[^\W\d]))+|\*{2,}|__|`|\[\[|\]\]"
    r"|</?(?:b|i|u|p|br|em|strong|span|font)(?: [^<>]*)?/?>"
    r"|(?<![\w)])[*_](?=[\w+])|(?<=\S)[*_](?![\w(])|[\ufe0f\u200d]|(?<=:)\\?:|(?<=\d) \[ \](?!\d)"
)
# Around a name, as a mark of training. Two that are not escaped strike it out.
_TILDES = re.compile(r"((?:\\~){1,3}|(?<!~)~) ?([^\W\d][\w ]{,40}?) ?\1(?!~)")
# One that stands among dots may be a dot of another kind, so it stays.
_SYMBOL, _DOT = r"[←-⇿─-➿⬀-⯿\U0001f300-\U0001faff]", f"[{FULL}{EMPTY}]"
_ORNAMENTS = re.compile(rf"(?:{_SYMBOL}|{_DOT})+")
# As in "Good (+3): Athletics, Notice".
_RUNG = re.compile(
    r"(?:[A-Z][a-z]+ \(([+-]\d)\):?|([+-]\d)(?: \(?[A-Z][a-z]+\)?)?:) (?:- )?((?:[A-Z][A-Za-z ]{1,20}(?:, |$))+)"
)
_LEVEL = re.compile(r"(?:Level|Rank) (\d): ((?:[A-Z][A-Za-z ]{1,20}, )+[A-Z][A-Za-z ]{1,20})\.?")
# Words under which a sheet lists its entries, which are no part of the first one's name.
HEADING = re.compile(
    r"(saves|saving throws|skills|stats|statistics|attributes|abilities|ability scores|characteristics|senses"
    r"|defen[cs]es|traits|approaches|actions|attacks|disciplines|talents|knowledges|backgrounds|virtues"
    r"|(?:physical|social|mental)(?=:|$))"
    r"(?::? |:?$)",
    re.IGNORECASE,
)
_PROSE = re.compile(
    r"(?:^| )(?:a|an|the|in|on|at|to|of|by|for|from|with|and|or|is|was|are|has|have|than)$"
    r"|(?:^| )(?:i|we|they|you|he|she) |\b(?:my|me)$|(?<!spell )(?<!save )(?<!class )\bdc$"
)
# What is numbered in a document, and is nothing of a character's.
FURNITURE = re.compile(
    r"(?:.*[ _])?(?i:page|pp?\.|pg\.?|chapter|part|session|step|version|columns|id|num|index|sort|width|zoom|opacity"
    r"|padding|margin|font.?size)|.*(?:[a-z](?:Id|Version|At|Columns?|Width|Height|Index|Order)|_order)"
    r"|[xyz]|scale|rotation|order|priority"
)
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
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]*[/.][^()\s]*\)")
# As in "Melee [one-action] +1 axe +8 (1d8+4), bite +3 (1d4)", where "+1" is the axe's magic.
_STRIKES = re.compile(r"(Melee|Ranged):? (?!or |Weapon |Spell |Attack)(?:\[[^]]*\] |[◆>] )?(.*\d+d\d.*)")
_NEXT_STRIKE = re.compile(r"(?<=\))(?:,? or|,? and|,) (?![dD]amage)")


def plain(line: str) -> str:
    """Without markdown and ornaments. Bold words before a text are its name."""
    if _UNMARKED.fullmatch(line) and "::" not in line:
        return " ".join(line.split())
    line = _MARKUP.sub(
        "", _LABEL.sub(lambda bold: f"{bold[2]}: ", _BULLET.sub("", line.lstrip().replace("<br", " <br")))
    )
    if "~" in line:
        line = _TILDES.sub(r"\2", line)
    if "==" in line:
        line = re.sub(r"(?<= )==([^=]+)==", r"(\1)", line)
    if not line.isascii():
        line = re.sub(r"(?:[☐☑☒]\d? ?){2,}", lambda run: re.sub("[☑☒]", "[x]", run[0]).replace("☐", "[ ]"), line)
        line = re.sub(rf"\[({_DOT}{{2,}})\]", r"\1", line)
        line = re.sub(r"(?<=[\d)]) ?→ ?(?=\d)", " -> ", line)
        line = _ORNAMENTS.sub(lambda run: run[0] if re.search(_DOT, run[0]) else " ", line)
    return " ".join((html.unescape(line) if "&" in line and ";" in line else line).split())


def unlinked(text: str) -> str:
    return _LINK.sub(r"\1", text) if "](" in text else text


def rating(title: str) -> list[Found]:
    """The entry in a heading such as "Prowl ●●○" or "12 AC". Other numbers there only count chapters or levels."""
    if (last := _NAME_LAST.fullmatch(title)) and fold(last[2]) in SAME:
        return [entry(last[2], last[1], Shape.GUESS)]
    return _pairs(title) if re.search(_DOT, title) else []


def plain_entry(line: str) -> Found | None:
    """A quick way for the commonest line, such as "Wits: +4"."""
    found = _PLAIN.fullmatch(line)
    return found and (entry if "/" in found[2] else Found)(found[1], found[2])


def simple_entry(line: str) -> Found | None:
    simple = _SIMPLE.fullmatch(line)
    return simple and entry(simple[1], simple[3], Shape.LABELLED if simple[2] else Shape.BARE)


def entries_in(line: str, section: str = "") -> list[Found]:
    """The entries in a plain line. `section` is the headings that it is under."""
    if simple := simple_entry(line):
        return [simple]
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
    if (rung := _LEVEL.fullmatch(line)) and _SKILLS.search(section):
        return [Found(name, rung[1], Shape.GUESS) for name in rung[2].split(", ")]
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
    # A list inside brackets is a remark on something else.
    depth = 0
    for at, part in enumerate(parts):
        if depth > 0:
            read[at] = [each.at_best(Shape.GUESS) for each in read[at]]
        depth += part.count("(") - part.count(")")
    # A description goes on past its commas, up to the next entry.
    if named and read[0] and named[2][:1].isalpha() and kind_of(named[2], {}) == "text" and not any(read[1:]):
        read[0] = [entry(named[1], ", ".join([named[2], *parts[1:]]))]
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
