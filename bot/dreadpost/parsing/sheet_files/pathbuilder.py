"""A Pathbuilder 2e export as a sheet's lines. It holds ranks and scores, from which the totals are worked out."""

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
_DICE = {"striking": 2, "greaterstriking": 3, "majorstriking": 4}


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
    level, ranks, body = int(build["level"]), build["proficiencies"], build["attributes"]
    modifiers = {name: (int(build["abilities"][name]) - 10) // 2 for name in _CHECKS}
    extras = {name.lower(): sum(map(int, each.values())) for name, each in (build.get("mods") or {}).items()}

    def total(ability: str, rank: int, name: str = "") -> int:
        return modifiers[ability] + (rank and rank + level) + extras.get(name.lower(), 0)

    for key in filter(build.get, ("name", "class", "level", "ancestry", "heritage", "background")):
        yield f"{key.title()}: {build[key]}"
    each_level = body["classhp"] + body.get("bonushpPerLevel", 0) + modifiers["con"]
    health = body["ancestryhp"] + body.get("bonushp", 0) + level * each_level
    yield f"HP: {health}/{health}"
    if armour := (build.get("acTotal") or {}).get("acTotal"):
        yield f"AC: {armour}"
    yield f"Speed: {body['speed'] + body.get('speedBonus', 0)}"
    yield from (f"{name.upper()}: {build['abilities'][name]} ({bonus:+})" for name, bonus in modifiers.items())
    worn: dict[str, Any] = next((each for each in build.get("armor") or () if each.get("worn")), {})
    resilient = {"resilient": 1, "greaterresilient": 2, "majorresilient": 3}.get(_rune(worn.get("res")), 0)
    for name, ability in sorted((name, ability) for ability, names in _CHECKS.items() for name in names.split()):
        rune = resilient * (name in ("fortitude", "reflex", "will") and name not in extras)
        yield f"{name.title()}: {total(ability, ranks.get(name, 0), name) + rune:+}"
    for name, rank in build.get("lores") or ():
        yield f"{name} Lore: {total('int', rank, f'{name} Lore'):+}"
    if build.get("keyability") in modifiers and ranks.get("classDC"):
        yield f"Class DC: {10 + total(build['keyability'], ranks['classDC'])}"
    for caster in (build.get("spellCasters") or [])[:1]:
        bonus = total(caster["ability"], caster["proficiency"])
        yield f"Spell Attack: {bonus:+}\nSpell DC: {10 + bonus}"
    yield from map(_weapon, build.get("weapons") or ())
    yield from (f"{coin.upper()}: {count}" for coin, count in (build.get("money") or {}).items() if count)
    yield from _lists(build)


def _rune(name: str | None) -> str:
    return (name or "").lower().replace(" ", "")


def _weapon(weapon: dict[str, Any]) -> str:
    name, dice = weapon["name"], f"{_DICE.get(_rune(weapon.get('str')), 1)}{weapon['die']}"
    # Older exports have no totals, nor the traits from which to work them out.
    if "attack" not in weapon:
        return f"# {name} ({dice}): the export has no bonus to hit"
    more = "".join(f"; {each}" for each in weapon.get("extraDamage") or () if re.fullmatch(r"\d+d\d+ \w+", each))
    bonus = weapon.get("damageBonus") or 0
    return f"{name}: 1d20{weapon['attack']:+}; {dice}{f'{bonus:+}' if bonus else ''}{more}"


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
    yield "# Skills are worked out from ranks and scores, with no penalty for armour."
