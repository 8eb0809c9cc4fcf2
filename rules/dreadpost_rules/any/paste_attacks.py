"""Reads an attack that a paste gives in words."""

import re

from dreadpost_rules.any.entries import DIE
from dreadpost_rules.any.paste_values import DICE, REMARK, Found, Shape
from dreadpost_rules.any.short_forms import is_ability

_TO_HIT = re.compile(
    r"(?<![\w)])([+-]) ?(\d{1,2}) to[ -]hit\b|\b(?:to[ -]hit|atk|attack(?: bonus| roll)?):? ([+-])(\d{1,2})\b", re.I
)
# As in "Dagger +5 (1d4+3)" and "Melee jaws +9 (agile), Damage 1d8+4".
_BONUS = re.compile(
    rf"(?<=[ (])([+-])(\d{{1,2}})(?=(?:/[+-]\d+)*(?:{REMARK})*(?: ?[(,;/|] ?| for | |(?: ?[,;])? [dD]amage:? )\d+d\d)"
)
# What a stat block says between an attack's name and its bonus.
KIND_OF_ATTACK = re.compile(r"(?:Melee|Ranged)(?: or Ranged)? (?:Weapon |Spell )?Attack(?: Roll)?\b")
_OF_ATTACKS = re.compile(r"\(.*?(?:\)|$)|\b(?:melee|ranged|or|weapon|spell|cantrip|attack|roll)\b", re.IGNORECASE)
_HARM = rf"(?:\d+ ?\( ?({DICE}) ?\)|({DICE})|(\d+)(?= (?:[a-z]+ )?damage| (?:slash|pierc|bludgeon)))"
_TYPE = r"(?: (?!damage|dmg|plus|and|or|vs|on|if)([a-z]{4,}))?(?: damage)?"
_FIRST_HARM, _MORE_HARM = (re.compile(lead + _HARM + _TYPE, re.I) for lead in (r"(?<![\w/+-])(?<![+-] )", ",? plus "))
_DAMAGE_TYPES = re.compile(r".+ing|acid|cold|fire|force|necrotic|poison|psychic|radiant|thunder")


def begins_attack(line: str) -> bool:
    """As a line does whose attack is named in the one before."""
    return bool(KIND_OF_ATTACK.match(line) or (line[:1] in "+-tT" and _TO_HIT.match(line)))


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
        is_clear &= not re.match(r" ?[+*] ?\w|/\d*d\d| ?- ?[A-Z]{3}\b", harm.string[harm.end() :])
        is_clear &= not harm.string.endswith((" x ", "× "), 0, harm.start())
        harm = _MORE_HARM.match(harm.string, harm.end())
    # In "Club +6 +3 1d4" the bonus may be either number, or their sum.
    if other := re.search(r" ([+-]\d+) $", before):
        bonuses = int(other[1]), int(sign + bonus)
        value = f"{'; '.join(parts)} (or {bonuses[0]:+} to hit, or {sum(bonuses):+})"
        return Found(name.removesuffix(other[1]).strip(), value, Shape.GUESS)
    # "Sword +1 (1d8+3)" and "Sword (+1, 1d8+3)" may be a magic sword, whose bonus is within its damage's.
    is_magic = hit.re is _BONUS and line.startswith((f"{name} +", f"{name} (+"))
    added = re.search(r"\+(\d+)", parts[-1]) if is_magic else None
    if not is_clear or (added and int(bonus) <= int(added[1])) or re.search(r"\d ?\($", before):
        return Found(name, "; ".join(parts), Shape.GUESS)
    return Found(name, "; ".join(parts), Shape.CERTAIN if parts[1:] or effect else Shape.BARE)
