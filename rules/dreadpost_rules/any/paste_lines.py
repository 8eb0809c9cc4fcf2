"""Reads the entries in one line of a pasted sheet, by its shape. A shape with two readings gives no entry."""

import html
import re
from typing import NamedTuple

from dreadpost_rules.any.entries import DIE, NEXT_ENTRY, THOUSANDS, amount, kind_of
from dreadpost_rules.any.short_forms import SAME, is_ability, usual
from dreadpost_rules.names import fold

_FULL, _EMPTY = "●•⬤⚫◉■◼⬛◆★⏺🔴🔵🟢🟡🟠🟣🟥🟦🟩", "○◦◯⭘⚪□◻⬜◇☆"
_DOTS = rf"[{_FULL}{_EMPTY}](?: ?[{_FULL}{_EMPTY}])*"
_DICE = r"\d*[dD]\d+(?: ?[-+] ?(?:\d*[dD])?\d+(?!\d|/\d+(?![\d-])))*"
_FIGURE = rf"{_DOTS}|\+?{_DICE}|[+-]?\d+(?:,\d{{3}})*%?(?: ?/ ?\d+(?:,\d{{3}})*%?){{0,2}}"
_REMARK = r" ?[(\[][^()\[\]]{1,80}[)\]]"
# One number, score, track, row of dots or handful of dice, with any remark in brackets.
VALUE = re.compile(rf"(?:\d+ (?:/ ?)?[+-]\d+|{_FIGURE})(?:{_REMARK})?(?![\w/'\"]|\.\d)")
_WORD = r"(?:THAC0|[^\W\d_](?:[^\W\d]|['’./-])*)"
_NAME = rf"{_WORD}(?: (?:& )?{_WORD}){{0,3}}?(?: ?\([^()\d]{{1,30}}\))?(?: \(\d+%\))?"
_GAP = rf"(?:( ?[:=] ?)| - | ?\.{{2,}} ?| [x×] ?| |(?=[+{_FULL}{_EMPTY}]|-\d(?!\d)))"
_PAIR = re.compile(rf"({_NAME}){_GAP}({VALUE.pattern})[ .,;/]*")
_NAMED = re.compile(r"([^:=]+?) ?[:=] ?(.*)")
_BARE = re.compile(rf"({_NAME}) (?:- )?((?:\d|[+-][\w(]|{DIE}).*)", re.IGNORECASE)
_PLAIN = re.compile(r"([A-Za-z]+(?: [A-Za-z]+)?): ([+-]?[0-9]+|[0-9]+/[0-9]+)")
_APART = re.compile(rf" ?[|·] ?|(?<=[\d)%]) [•/] (?=[^\W\d])|{NEXT_ENTRY.pattern}")
_LABEL = re.compile(r"^(\*\*|__)([^*_:\d]+)\1 +(?=[^\W\d])(?!d\d)")
_MARKUP = re.compile(
    r"^(?:[-*+•·>]+\s+|>|\[[ xX]\] |[●○◉] (?=[^\W\d]))+|\*{2,}|__|`|</?(?:b|i|u|p|br|em|strong) ?/?>|\[\[|\]\]"
    r"|(?<![\w)])[*_](?=[\w+])|(?<=\S)[*_](?![\w(])|[\ufe0f\u200d]|(?<=:):"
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
    r"|approaches|actions|disciplines|talents|knowledges|backgrounds|virtues|(?:physical|social|mental)(?=:|$))"
    r"(?::? |:?$)",
    re.IGNORECASE,
)
_PROSE = re.compile(
    r"(?:^| )(?:a|an|the|in|on|at|to|of|by|for|from|with|and|or|is|was|are|has|have|than)$"
    r"|(?:^| )(?:i|we|they|you|he|she) |\b(?:my|me)$|(?<!spell )(?<!save )(?<!class )\bdc$"
)
# What is numbered in a document, and is nothing of a character's.
_FURNITURE = re.compile(r"(?:.*[ _])?(?:page|pp?\.|pg\.?|chapter|part|session|step|version|columns|id)")
# Words that say which of a thing's numbers it is, but not of what.
_UNOWNED = re.compile(r"mod(?:ifier)?|bonus|score|value|base|total|max(?:imum)?|min(?:imum)?|current|temp|ranks")
_GEAR = re.compile(r"\b(?:equipment|gear|inventory|items|possessions|treasure|loot)\b", re.IGNORECASE)
_IN_NAME = "Its bonus may be part of its name."
# As in "(+4)", "6 + 2 (shield) = 8" and "8 = 6 + 2 (shield)".
_WORKING = re.compile(r"\(([+-]\d+)\)|\d+ ?[-+*/(][^=]*= ?(-?\d+)|([+-]?\d+) ?=[^=+]+\+[^=]+")
# As in "17 AC" and "12 Strength".
_NAME_LAST = re.compile(r"(\d+(?:/\d+)?) ?([A-Za-z ]+)")
# As in "Str 14 +2 +4", which is a score, its modifier and its save.
_WITH_SAVE = re.compile(r"\b([A-Za-z]+) (\d{1,2}) ([+-]\d{1,2}) ([+-]\d{1,2})(?: |$)")
# Elsewhere than among skills, "+1 Sword" is no bonus to a roll.
_BONUS_FIRST = re.compile(rf"([+-]\d{{1,2}}) (?=[A-Z])({_NAME})")
_LINK = re.compile(r"\[([^\[\]]+)\]\(https?://[^()\s]*\)(?=(?: \([^()]*\))?: [+-]?\d)")
_ARROW = re.compile(r" ?-+> ?")
_NO_TRACK = re.compile(r"challenge(?: rating)?|cr|range|speed|born|date|birthday|crit(?:ical)?|level|bab|.* bonus")

_TO_HIT = re.compile(
    r"(?<![\w)])([+-]) ?(\d{1,2}) to[ -]hit\b|\b(?:to[ -]hit|atk|attack(?: bonus| roll)?):? ([+-])(\d{1,2})\b", re.I
)
# As in "Dagger +5 (1d4+3)" and "Melee jaws +9 (agile), Damage 1d8+4".
_BONUS = re.compile(
    rf"(?<= )([+-])(\d{{1,2}})(?=(?:/[+-]\d+)*(?:{_REMARK})*(?: ?[(,;/|] ?| for | |,? [dD]amage:? )\d+d\d)"
)
# What a stat block says between an attack's name and its bonus.
KIND_OF_ATTACK = re.compile(r"(?:Melee|Ranged)(?: or Ranged)? (?:Weapon |Spell )?Attack(?: Roll)?\b")
_HARM = rf"(?:\d+ ?\( ?({_DICE}) ?\)|({_DICE})|(\d+)(?= (?:[a-z]+ )?damage| (?:slash|pierc|bludgeon)))"
_TYPE = r"(?: (?!damage|dmg|plus|and|or|vs|on|if)([a-z]{4,}))?(?: damage)?"
_FIRST_HARM, _MORE_HARM = (re.compile(lead + _HARM + _TYPE, re.I) for lead in (r"(?<![\w/+-])", ",? plus "))
_DAMAGE_TYPES = re.compile(r".+ing|acid|cold|fire|force|necrotic|poison|psychic|radiant|thunder")


class Found(NamedTuple):
    name: str
    value: str
    # Why it may have been misread.
    doubt: str = ""


def doubted(cause: str) -> Found:
    """No entry, and why."""
    return Found("", "", cause)


def plain(line: str) -> str:
    """Without markdown and ornaments. Bold words before a text are its name."""
    line = _MARKUP.sub("", _LABEL.sub(r"\2: ", re.sub(r"^\s*(?:[-*+>] +)?", "", line)))
    if not line.isascii():
        line = re.sub(r"(?<=[\d)]) ?→ ?(?=\d)", " -> ", line)
        line = _ORNAMENTS.sub(lambda run: run[0] if re.search(_DOT, run[0]) else " ", line)
    return " ".join((html.unescape(line) if "&" in line and ";" in line else line).split())


def worked_out(value: str) -> str:
    """Without any working."""
    found = _WORKING.fullmatch(value)
    return found[1] or found[2] or found[3] if found else value


def rating(title: str) -> list[Found]:
    """The entry in a heading such as "Prowl ●●○". Other numbers in headings only count chapters or levels."""
    return _pairs(title) if re.search(_DOT, title) else []


def plain_entry(line: str) -> Found | None:
    """A quick way for the commonest line, such as "Wits: +4"."""
    found = _PLAIN.fullmatch(line)
    return entry(found[1], found[2]) if found else None


def entries_in(line: str, section: str = "") -> list[Found]:
    """The entries in a plain line. `section` is the heading that it is under."""
    if found := attack(line := _LINK.sub(r"\1", line)):
        return [found]
    if KIND_OF_ATTACK.match(line) and "Hit:" in line:
        return []
    if (rung := _RUNG.fullmatch(line)) and not is_ability(line.partition(" ")[0]):
        return [Found(name.strip(), rung[1] or rung[2]) for name in rung[3].split(", ")]
    if (scores := _WITH_SAVE.findall(line)) and all(is_ability(name) for name, *_ in scores):
        pairs = [[(name, f"{score} ({bonus})"), (f"{name} save", save)] for name, score, bonus, save in scores]
        return [entry(*each) for pair in pairs for each in pair]
    if (first := _BONUS_FIRST.fullmatch(line)) and re.search(r"(?i)\b(?:skills|saves|saving)\b", section):
        return [under(section, entry(first[2], first[1]))]
    parts = [part for each in _APART.split(line) if (part := each.strip(" ,;"))]
    if not parts:
        return []
    heading, named = HEADING.match(parts[0]), _NAMED.fullmatch(parts[0])
    rest = parts[0][heading.end() :] if heading else ""
    # In "Skills per level 6" the first word is no heading.
    if heading and _pairs(rest) and (":" in heading[0] or ":" not in rest or not rest[0].islower()):
        section, parts[0] = heading[1], rest
    elif (
        named and sum(len(_pairs(part)) for part in (named[2], *parts[1:]) if ":" not in part) > 2 and _pairs(named[2])
    ):
        section, parts[0] = named[1], named[2]
    read = [(part, _pairs(part) or _single(part, alone=not parts[1:])) for part in parts]
    in_prose = not all(found for _, found in read)
    made = [
        under(section, each if _NAMED.match(part) else _unlabelled(each, section, in_prose=in_prose))
        for part, found in read
        for each in found
    ]
    return [_owned(each, before) for before, each in zip([None, *made], made, strict=False)]


def _unlabelled(found: Found, section: str, *, in_prose: bool) -> Found:
    """With no colon to say so, words before a number are its name only if they cannot be the start of a sentence."""
    if kind_of(found.value, {}) != "number" or fold(found.name) in SAME:
        return found
    words, is_signed = found.name.partition("(")[0].split(), found.value[0] in "+-"
    if is_signed and _GEAR.search(section):
        return doubted(_IN_NAME)
    if is_signed or not words[-1][0].islower():
        return found
    return doubted("") if in_prose else doubted("It may be a sentence.") if words[2:] else found


def _owned(found: Found, before: Found | None) -> Found:
    """A save after an ability is that ability's, and damage after a skill that skill's."""
    word = fold(found.name)
    if before and ((word == "save" and is_ability(before.name)) or (word == "damage" and "%" in before.value)):
        return found._replace(name=f"{before.name} {word}")
    return found


def under(section: str, found: Found) -> Found:
    """Among saves, an ability's name means its save, unless the heading is over scores too.

    A number is no entry unless its name says what it is of.
    """
    name = fold(found.name)
    if _UNOWNED.fullmatch(name) and VALUE.match(found.value):
        return doubted(f"It does not say whose {name} it is.")
    if (_FURNITURE.fullmatch(name) or name.partition("(")[0].count(" ") > 5) and VALUE.match(found.value):
        return doubted("")
    is_save = re.match(r"(?i)(?!.*(?:scores|abilities|attributes|stats)).*\bsav(?:es?|ing)\b", section)
    return found._replace(name=f"{found.name} save") if is_save and is_ability(found.name) else found


def _pairs(text: str) -> list[Found]:
    """Empty unless it is all names and values, written alike."""
    pairs: list[re.Match[str]] = []
    while (at := pairs[-1].end() if pairs else 0) < len(text):
        if not (pair := _PAIR.match(text, at)) or (not pair[2] and _PROSE.search(pair[1].lower()) and " " in pair[1]):
            return []
        pairs.append(pair)
    alike = len({(bool(pair[2]), pair[1][0].islower()) for pair in pairs}) == 1
    # Beside figures, a lone bullet only parts the line.
    is_parted = any(pair[3] == "•" for pair in pairs) and any(pair[3][-1].isdigit() for pair in pairs)
    return [entry(pair[1], pair[3]) for pair in pairs] if alike and not is_parted else []


def _single(text: str, *, alone: bool) -> list[Found]:
    if found := None if alone else attack(text):
        return [found]
    if named := _NAMED.fullmatch(text):
        is_sum = re.search(r"\d ?[+*] ?\d", named[1])
        return [] if named[2].startswith("//") or is_sum else [entry(named[1], named[2])]
    if (last := _NAME_LAST.fullmatch(text)) and fold(last[2]) in SAME:
        return [entry(last[2], last[1])]
    bare = _BARE.fullmatch(text)
    is_prose = not bare or _PROSE.search(bare[1].lower()) or (not alone and text[0].islower() and " " in bare[2])
    return [entry(bare[1], bare[2])] if bare and not is_prose else []


def entry(name: str, value: str) -> Found:
    """With its value as a sheet keeps it."""
    name = re.sub(r" ?\((?:[A-Z]{2,4}|\d+%)\)$", "", name) if name.endswith(")") else name
    value = re.sub(r"^([+-]) (?=\d+$)", r"\1", worked_out(value))
    if "->" in value and (latest := _latest(value)):
        return Found(name, latest, f"It has several numbers, and I took the last, {latest.partition('/')[0]}.")
    value = value.replace(",", "") if THOUSANDS.fullmatch(value) else value
    if dots := re.fullmatch(rf"({_DOTS})({_REMARK})?", value):
        count = str(sum(dot in _FULL for dot in dots[1]))
        value = count + (dots[2] or "").replace(f"({count})", "").rstrip()
    if not (number := re.match(r"[+-]?\d+(?:(?=HP$)|(?!\w|[.,]\d))", value)):
        return Found(name, value)
    rest = value[number.end() :]
    if track := re.fullmatch(rf"(?: ?/ ?| (?:out )?of | \(max:? )(\d+)\)?(?:{_REMARK}| HP| hp)?", rest):
        if _NO_TRACK.fullmatch(fold(name)) or value[0] == "+":
            return Found(name, f'"{value}"')
        over = int(number[0]) > int(track[1])
        return Found(name, f"{number[0]}/{track[1]}", "I took it for a track, though it is overfull." * over)
    parts = re.fullmatch(r"%? ?/ ?(\d+)%? ?/ ?(\d+)%?", rest)
    if parts and (int(parts[1]), int(parts[2])) == (int(number[0]) // 2, int(number[0]) // 5):
        return Found(name, f"{number[0]} ({parts[1]}/{parts[2]})")
    return _remarked(name, number[0], rest) if rest else Found(name, value)


def _latest(value: str) -> str:
    """Of a tally such as "12/12 -> 8 (a fall) -> 9", with the size that it began with."""
    steps = [re.fullmatch(rf"(\d+)( ?/ ?\d+)?(?:{_REMARK})?", step) for step in _ARROW.split(value)]
    first, last = steps[0], steps[-1]
    return last[1] + (last[2] or first[2] or "").replace(" ", "") if first and last else ""


def _remarked(name: str, number: str, rest: str) -> Found:
    value, doubt = number + rest, f"It has several numbers, and I took {number}."
    if usual(name) == "hp" and re.fullmatch(rf" ?\( ?{_DICE}[^()]*\)", rest):
        return Found(name, f"{number}/{number}")
    # As in "16(3)" and "16, +3", where the modifier is known by fitting its score.
    bonus = re.fullmatch(rf" ?\((-?\d\d?)\)|, ([+-]\d\d?)(?:{_REMARK})?", rest)
    if bonus and is_ability(name) and number.isdigit() and int(bonus[1] or bonus[2]) == (int(number) - 10) // 2:
        return Found(name, f"{number} ({int(bonus[1] or bonus[2]):+})")
    if fold(rest) in SAME and usual(rest) == usual(name):
        return Found(name, number)
    if re.fullmatch(r"; [+-]\d+ (?:vs|against)[^()]{1,80}", rest):
        return Found(name, f"{number} ({rest[2:]})")
    kind = kind_of(value, {})
    if kind == "number" and amount(value) != int(number):
        if usual(name) in ("ac", "hp", "thac0"):
            return Found(name, f"{number} (or {rest.strip(' ()[]/')})", doubt)
        # No system's modifier is far from half of what the score is over ten.
        is_odd = abs(amount(value) - (int(number) - 10) // 2) > 2
        return Found(name, value, f"It has several numbers, and a roll takes {amount(value):+}." * is_odd)
    # Nothing is measured in units of armour or hit points, so words after those are a remark.
    if kind == "text" and usual(name) in ("ac", "hp", "init") and re.match(r",? [^\W\d]| ?\(", rest):
        remark = " ".join(re.sub(r"[()\[\]]", "", rest).strip(" ,").split())
        value = f"{number} ({remark})"
        fits = len(remark) <= 80 and kind_of(value, {}) == "number"
        return Found(name, value if fits else number, doubt * bool(re.search(r"\d", rest)))
    return Found(name, value, doubt if kind == "number" and re.fullmatch(r" ?[(\[][1-9]\d*[)\]]", rest) else "")


def attack(line: str) -> Found | None:
    """A name, a bonus to hit and any damage, as a roll of several parts."""
    hit = ("+" in line or "-" in line) and (_TO_HIT.search(line) or _BONUS.search(line))
    if not hit or re.search(rf"\d ?[,;|]|\b{DIE}", re.sub(r"\(.*?\)", "", before := line[: hit.start()])):
        return None
    # In "Strength: 16 (+1 to hit)" the bonus is a remark on the score.
    if (score := re.match(r"([^:(]+?)(:?) \d+(?:/\d+)? ?\(", before)) and (score[2] or is_ability(score[1])):
        return None
    name = re.split(r"[.:](?: |$)| - | ?[(|,]", re.sub(r"^(?:Melee|Ranged):? (?=\w)", "", before))[0].strip(" -")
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
    runs_on = re.search(r"[,;] (?!damage|dmg|hit)[\w ]+: ", after, re.IGNORECASE)
    is_named = name and len(name.split()) <= 5 and not (KIND_OF_ATTACK.match(line) and effect)
    if not is_named or is_bare or runs_on or (hit.re is _BONUS and after.startswith(";")):
        return None
    parts = [f"1d20{sign}{bonus}"]
    while harm and not (parts[1:] and re.match(" (?:if|when|against|on) ", harm.string[harm.end() :])):
        kind = harm[4].lower() if harm[4] and not harm[3] and _DAMAGE_TYPES.fullmatch(harm[4].lower()) else ""
        parts.append(f"{(harm[1] or harm[2] or harm[3]).replace(' ', '')} {kind}".strip())
        harm = _MORE_HARM.match(harm.string, harm.end())
    # "Sword +1 (1d8+3)" may be a magic sword, whose bonus is within its damage's.
    added = re.search(r"\+(\d+)", parts[-1]) if hit.re is _BONUS and line.startswith(f"{name} +") else None
    return Found(name, "; ".join(parts), _IN_NAME if added and int(bonus) <= int(added[1]) else "")
