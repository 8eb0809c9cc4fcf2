"""Autocomplete, from the caller's view alone."""

from collections.abc import Iterable, Mapping

from dreadpost.games.zombie import words
from dreadpost.plugin import Choice, named
from dreadpost_rules.names import fold
from dreadpost_rules.zombie.amend import SHEET_FIELDS, THREAT_FIELDS
from dreadpost_rules.zombie.state import TOOL_DICE
from dreadpost_rules.zombie.view import Front, Own, Sheet, ZombieView


def suggest(view: ZombieView, option: str, filled: Mapping[str, str]) -> Iterable[Choice]:
    for_player = _for_player(view.own, option) if view.own else []
    return for_player or (_for_gm(view, option, filled) if view.desk else []) or _for_anyone(view, option, filled)


def _for_player(own: Own, option: str) -> list[Choice]:
    match option:
        case "what" | "order":
            traits = [Choice(t.name, f"{t.name} ({t.dice}d6)") for t in own.sheet.traits if not t.spent]
            return traits + [Choice(tool, f"{tool} (+{TOOL_DICE}d6)") for tool in own.sheet.tools]
        case "against":
            return [Choice(front.key, _against(front)) for front in own.choices]
        case "gift":
            return named(own.sheet.tools)
        case "attackable":
            return named(own.attackable)
    return []


def _for_gm(view: ZombieView, option: str, filled: Mapping[str, str]) -> list[Choice]:
    match option:
        case "their moves":
            whose = _beginning_with(filled.get("character", ""), view)
            held = (name for s in whose[:1] for name in (*(t.name for t in s.traits if not t.spent), *s.tools))
            return named([*held, "rest"])
        case "their targets":
            mission = [Choice("mission", f"Mission · {view.mission.name}")] if view.mission else []
            return [*mission, *(Choice(front.key, _against(front)) for front in view.fronts)]
        case "threat":
            return _hidden_threats(view)
    return []


def _for_anyone(view: ZombieView, option: str, filled: Mapping[str, str]) -> list[Choice]:
    match option:
        case "wounded":
            return named(sheet.name for sheet in view.sheets if sheet.wounded and sheet.fate == "alive")
        case "survivor":
            return named(sheet.name for sheet in view.sheets)
        case "their tools":
            return named(tool for sheet in _beginning_with(filled.get("survivor", ""), view) for tool in sheet.tools)
        case "team":
            return named(team.name for team in view.teams)
        case "subject":
            threats = _hidden_threats(view) or named(front.name for front in view.fronts if front.needs)
            return named(sheet.name for sheet in view.sheets) + threats
        case "field":
            fields = [*SHEET_FIELDS, "infected"] if view.desk else SHEET_FIELDS
            return named(fields if _beginning_with(filled.get("subject", ""), view) else THREAT_FIELDS)
    return []


def _beginning_with(typed: str, view: ZombieView) -> list[Sheet]:
    return [sheet for sheet in view.sheets if fold(sheet.name).startswith(fold(typed))]


def _hidden_threats(view: ZombieView) -> list[Choice]:
    threats = view.desk.threats if view.desk else ()
    return [Choice(f"#{each.id}", f"{each.name} ({each.place}, level {each.level})") for each in threats]


def _against(front: Front) -> str:
    """The kind comes first, unless the name gives it already."""
    named_for_it = front.aim in ("explore", "scavenge", "attack", "defence")
    return words.listing(front) if named_for_it else f"{words.label(front)} · {words.listing(front)}"
