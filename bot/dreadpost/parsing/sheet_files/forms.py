"""A PDF form's fields as a sheet's lines: by their known names in the usual 5e sheets, and else by their own."""

import re
from collections.abc import Iterator

from dreadpost_rules.any.short_forms import ABILITIES

_NAMES = {
    "charactername": "Name",
    "classlevel": "Class",
    "class level": "Class",
    "profbonus": "Proficiency Bonus",
    "init": "Initiative",
    "animal": "Animal Handling",
    "anhan": "Animal Handling",
    "pwp": "Passive Perception",
    "sleightofhand": "Sleight of Hand",
    "passive": "Passive Perception",
    "passive1": "Passive Perception",
    "passive2": "Passive Insight",
    "passive3": "Passive Investigation",
    "spellsavedc0": "Spell save DC",
    "spellatkbonus0": "Spell attack",
    "hptemp": "Temp HP",
    "total": "Hit Dice",
    "hdtotal": "Hit Dice",
}
# Ticks, a skill's ability, headings that later pages repeat, and the columns of lists.
_LAYOUT = re.compile(
    r".+Prof|.+Mod|(?:CharacterName|CLASS LEVEL|RACE|BACKGROUND|EXPERIENCE POINTS|PLAYER NAME) ?\d"
    r"|(?:Eq|Attuned) (?:Qty|Weight)\d+|spell(?!Name|Casting[AC]|SaveDC|AtkBonus)[A-Z]\w+\d"
)
_LISTS = {"Eq Name": "Equipment", "Attuned Name": "Attuned", "spellName": "Spells", "Spells ": "Spells"}
_UNNAMED = re.compile(r"(?i)(?:copy of )*(?:text|field|textfield|untitled|undefined|dropdown|combo ?box)?[\W\d_]*")


def text_of(fields: dict[str, str]) -> str:
    fields = {usual if (usual := _usual(name)) not in fields else name: value for name, value in fields.items()}
    known = {"STR", "STRmod"} & fields.keys() and any(re.match("ST |Wpn|HPMax|MaxHP|.*mod$", name) for name in fields)
    fields = {name: value for name, value in fields.items() if value.strip("-")}
    lines = [*_fifth_edition(fields)] if known else []
    lines += [_line(_spaced(name), value) for name, value in fields.items()]
    # Headings go last, so that no number seems to stand under one.
    return "\n".join(sorted(lines, key=lambda line: line.startswith("#")))


def _usual(name: str) -> str:
    """What the usual 5e sheet calls an ability's field, such as DEXscore."""
    for ability in ABILITIES:
        if part := re.fullmatch(rf"{ability[:3].upper()}(score|bonus|save)", name):
            return {"score": name[:3], "bonus": f"{name[:3]}mod", "save": f"ST {ability}"}[part[1]]
    return name


def _spaced(name: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_:=|]+", " ", name).strip()
    # The suffixes of a form's copied fields.
    words = re.sub(r"(?<=[a-z])0$|\d*(?:\.\d+)+$", "", words).strip()
    return "" if _UNNAMED.fullmatch(name) else words[:1].upper() + words[1:]


def _line(name: str, value: str) -> str:
    """A box of prose, or one with no real name, is written as a heading, which is always a note."""
    if name and len(value) <= 80 and not re.search(r"[\r\n|]|[,;] \D+\d", value):
        return f"{name}: {value}"
    return f"# {name + ': ' if name else ''}{' '.join(value.replace('|', '/').split())}"


def _fifth_edition(fields: dict[str, str]) -> Iterator[str]:
    """Takes the fields that it knows out of `fields`."""
    spelling = {name.lower(): name for name in fields}

    def take(*names: str) -> str:
        return next(filter(None, [fields.pop(spelling.get(name.lower(), ""), "") for name in names]), "")

    for ability in ABILITIES:
        short = ability[:3].upper()
        if score := _score(take(short), take(f"{short}mod")):
            yield f"{short}: {score}"
        if save := take(f"ST {ability}"):
            yield f"{short} save: {save}"
    if most := take("HPMax", "MaxHP"):
        yield f"HP: {take('HPCurrent', 'CurrentHP') or most}/{most}"
    for number in range(1, 10):
        name = take(f"Wpn Name {number}" if number > 1 else "Wpn Name", f"Attack{number}")
        # As in "Longbow, +1" and "+1 Longbow", whose numbers are not the attack's.
        name = re.sub(r"(?:, | (?=\+\d))([^()]+)$", r" (\1)", re.sub(r"^(\+\d) (.+)", r"\2, \1", name))
        bonus, damage = (take(f"Wpn{number} {part}", f"{part}{number}") for part in ("AtkBonus", "Damage"))
        if name and re.fullmatch(r"[+-]?\d+", bonus):
            yield f"{name}: {int(bonus):+} to hit, {damage}"
        elif name or bonus or damage:
            yield _line(name, f"{bonus} {damage}".strip())
    for field, name in _NAMES.items():
        if value := take(field):
            yield _line(name, value)
    for start, title in _LISTS.items():
        items = {name: take(name) for name in [*fields] if name.startswith(start)}
        counts = [take(name.replace("Name", "Qty")) for name in items]
        named = [
            item + f" ×{count}" * (count not in ("", "1")) for item, count in zip(items.values(), counts, strict=True)
        ]
        yield from [f"# {title}: {', '.join(named)}"] * bool(named)
    take(*filter(_LAYOUT.fullmatch, fields))


def _score(*boxes: str) -> str:
    """People put the score and its modifier in either box."""
    typed = [box.strip("() ").replace("−", "-") for box in boxes if box]
    if len(typed) < 2 or not all(re.fullmatch(r"[+-]?\d{1,3}", box) for box in typed):
        return " ".join(typed)
    score, modifier = sorted(typed, key=lambda box: (box[0] in "+-", -int(box)))
    return f"{score} ({int(modifier):+})"
