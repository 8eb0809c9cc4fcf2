"""A Pathbuilder 2e export as a sheet's lines. A total that may be otherwise has a question mark, and so is a guess."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import orjson

from dreadpost.parsing.confined import Unreadable
from dreadpost_rules.any.paste_records import MOST_DEPTH

_CHECKS = {
    "str": "athletics",
    "dex": "reflex acrobatics stealth thievery",
    "con": "fortitude",
    "int": "arcana crafting occultism society",
    "wis": "perception will medicine nature religion survival",
    "cha": "deception diplomacy intimidation performance",
}
_ABILITY_OF = {name: ability for ability, names in _CHECKS.items() for name in names.split()}
# What a rune of each grade adds, in dice if it is striking and to saves if it is resilient.
_GRADES = {"": 1, "greater": 2, "major": 3, "mythic": 4}
# The highest Strength modifier that armour of each weight asks for.
_STRENGTH_FOR = {"light": 1, "medium": 3, "heavy": 4}
_NOISY, _HARDY = re.compile("(?i)chain|ceramic"), re.compile("^Toughness$|Resiliency$|Stoutness$")
_IMPROVISERS = {"Untrained Improvisation", "Clever Improviser", "Eclectic Skill", "Pathfinder Agent Dedication"}
# A name, its value, and whether that is sure.
_Total = tuple[str, object, bool]


def text_of(text: str) -> str:
    """Any other JSON is left to be read by its shape."""
    brackets = re.findall(r"[\[\]{}]", text)
    if max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0) > MOST_DEPTH:
        raise Unreadable(f"That JSON is nested more than {MOST_DEPTH} deep.")
    try:
        export = orjson.loads(text)
        build = export.get("build", export) if isinstance(export, dict) else {}
        is_export = isinstance(build, dict) and {"keyability", "acTotal", "lores"} & build.keys()
        return "\n".join(_lines(build)) if is_export else orjson.dumps(export).decode()
    except orjson.JSONDecodeError:
        raise Unreadable("That file is damaged JSON.") from None
    except (KeyError, TypeError, ValueError, AttributeError, IndexError):
        raise Unreadable("That file is JSON, but no whole Pathbuilder 2e export.") from None


def _lines(build: dict[str, Any]) -> Iterator[str]:
    for key in filter(build.get, ("name", "class", "level", "ancestry", "heritage", "background")):
        yield f"{key.title()}: {build[key]}"
    hero = _Hero(build)
    for name, value, is_sure in (*hero.body(), *hero.checks(), *hero.powers()):
        # A bonus to something that is no check may or may not be in the export's own totals.
        is_changed = any(set(name.lower().split()) & set(re.findall(r"\w+", other)) for other in hero.other_mods)
        yield f"{name}: {value}{'?' * (is_changed or not is_sure)}"
    # With automatic bonuses in the place of runes, the export does not count a weapon's dice.
    has_runes = not any("Potency Bonus" in each for each in hero.mods.values())
    yield from (_weapon(each, has_runes=has_runes) for each in build.get("weapons") or ())
    yield from (f"{coin.upper()}: {count}" for coin, count in (build.get("money") or {}).items() if count)
    yield from _lists(build)


class _Hero:
    """Works out each total, and whether the export holds nothing else that may change it."""

    def __init__(self, build: dict[str, Any]) -> None:
        self.build, self.level, self.ranks = build, int(build["level"]), build["proficiencies"]
        self.modifiers = {name: (int(build["abilities"][name]) - 10) // 2 for name in _CHECKS}
        self.feats = {feat[0] for feat in build.get("feats") or ()} | set(build.get("specials") or ())
        self.mods = {name.lower(): each for name, each in (build.get("mods") or {}).items()}
        self.lores = {f"{name} Lore": rank for name, rank in build.get("lores") or ()}
        self.other_mods = self.mods.keys() - _ABILITY_OF.keys() - set(map(str.lower, self.lores))
        self.worn = [each for each in build.get("armor") or () if each.get("worn")]
        self.armour = build.get("acTotal") or {}
        # Some tables play without the level in proficiency, which shows only in the armour's.
        trained = self.armour.get("acProfBonus")
        self.adds_level = not trained or trained - self.level in (2, 4, 6, 8)

    def total(self, ability: str, rank: int, name: str = "") -> int:
        extra = sum(map(int, self.mods.get(name.lower(), {}).values()))
        return self.modifiers[ability] + (rank and rank + self.level) + extra

    def body(self) -> Iterator[_Total]:
        body = {key.replace(" ", ""): value for key, value in self.build["attributes"].items()}
        bonus = body.get("bonushp", 0) + self.level * body.get("bonushpPerLevel", 0)
        health = body["ancestryhp"] + self.level * (body["classhp"] + self.modifiers["con"]) + bonus
        yield "HP", f"{health}/{health}", bool(bonus) or not any(map(_HARDY.search, self.feats))
        if armour := self.armour.get("acTotal"):
            yield "AC", armour, True
        yield "Speed", body["speed"] + body.get("speedBonus", 0), True
        for name, modifier in self.modifiers.items():
            yield name.upper(), f"{self.build['abilities'][name]} ({modifier:+})", True

    def checks(self) -> Iterator[_Total]:
        # Older exports name the equipment, but not the bonuses that it gives from the third level on.
        is_whole = "mods" in self.build or self.level < 3 or not self.build.get("equipment")
        checks = [(name.title(), ability, self.ranks.get(name, 0)) for name, ability in sorted(_ABILITY_OF.items())]
        for name, ability, rank in (*checks, *((name, "int", rank) for name, rank in self.lores.items())):
            is_save = name in ("Fortitude", "Reflex", "Will")
            extra, is_sure = self.resilience(name) if is_save else self.improvised(name, rank)
            is_sure &= is_save or (is_whole and not (ability in ("str", "dex") and self.may_be_hampered(name)))
            yield name, f"{self.total(ability, rank, name) + extra:+}", is_sure and self.adds_level

    def resilience(self, save: str) -> tuple[int, bool]:
        rune = next(filter(None, (_rune(each.get("res")) for each in self.worn)), "")
        if not rune or {"Item Bonus", "Potency Bonus"} & self.mods.get(save.lower(), {}).keys():
            return 0, True
        grade = _GRADES.get(rune.removesuffix("resilient"), 0)
        return grade, bool(grade)

    def improvised(self, skill: str, rank: int) -> tuple[int, bool]:
        if rank or skill == "Perception" or not self.feats & _IMPROVISERS:
            return 0, True
        # The editions agree only from the seventh level on.
        return max(self.level - (self.level < 7) - (self.level < 5), 0), self.level >= 7

    def may_be_hampered(self, skill: str) -> bool:
        """The export has no armour's penalty, nor the Strength that lifts it. Noisy armour's stays on Stealth."""
        return any(
            self.modifiers["str"] < _STRENGTH_FOR.get(each.get("prof"), -5)
            or (skill == "Stealth" and _NOISY.search(each.get("name") or ""))
            for each in self.worn
        )

    def powers(self) -> Iterator[_Total]:
        if (key := self.build.get("keyability")) in self.modifiers and self.ranks.get("classDC"):
            yield "Class DC", 10 + self.total(key, self.ranks["classDC"]), self.adds_level
        casters = self.build.get("spellCasters") or []
        casters = [each for each in casters if not each.get("innate")] or casters
        if bonuses := [self.total(each["ability"], each["proficiency"]) for each in casters]:
            is_sure = self.adds_level and len(set(bonuses)) == 1 and bool(casters[0]["proficiency"])
            yield "Spell Attack", f"{max(bonuses):+}", is_sure
            yield "Spell DC", 10 + max(bonuses), is_sure


def _rune(name: str | None) -> str:
    return (name or "").lower().replace(" ", "")


def _weapon(weapon: dict[str, Any], *, has_runes: bool) -> str:
    rune = _rune(weapon.get("str"))
    grade = _GRADES.get(rune.removesuffix("striking"), 0) if rune else 0
    name, dice = weapon["name"], f"{1 + grade}{weapon['die']}"
    # Older exports have no totals, nor the traits from which to work them out.
    if "attack" not in weapon:
        return f"# {name} ({dice}): the export has no bonus to hit"
    extras, bonus = weapon.get("extraDamage") or (), weapon.get("damageBonus") or 0
    # Precision damage is dealt only on some hits.
    more = [each for each in extras if re.fullmatch(r"(?i)\d+d\d+ (?!precision)\w+", each)]
    is_changed = any(map(weapon.get, ("increasedDice", "isInventor", "grade"))) or bool(rune and not grade)
    is_whole = len(more) == len(extras) and ("extraDamage" in weapon or not weapon.get("runes"))
    parts = [f"1d20{weapon['attack']:+}", dice + f"{bonus:+}" * bool(bonus), *more]
    return f"{name}: {'; '.join(parts)}{'?' * (is_changed or not is_whole or not has_runes)}"


def _lists(build: dict[str, Any]) -> Iterator[str]:
    """As headings, which are always notes."""
    casters = build.get("spellCasters") or ()
    lists = {
        "Languages": build.get("languages"),
        "Feats": [feat[0] for feat in build.get("feats") or ()],
        "Features": build.get("specials"),
        "Spells": [spell for caster in casters for rank in caster.get("spells", ()) for spell in rank["list"]],
        "Armour": [armour["name"] for armour in build.get("armor") or ()],
        "Equipment": [item[0] + f" ×{item[1]}" * (item[1] != 1) for item in build.get("equipment") or ()],
    }
    yield from (f"# {title}: {', '.join(items)}" for title, items in lists.items() if items)
