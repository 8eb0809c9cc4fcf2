"""Autocomplete, from the caller's view alone."""

from collections.abc import Iterable, Mapping

from dreadpost.games.zombie import words
from dreadpost.plugin import Choice, named
from dreadpost_rules.names import fold
from dreadpost_rules.zombie.amend import SHEET_FIELDS, THREAT_FIELDS
from dreadpost_rules.zombie.state import TOOL_DICE
from dreadpost_rules.zombie.view import Front, ZombieView


def suggest(view: ZombieView, option: str, filled: Mapping[str, str]) -> Iterable[Choice]:
    own = view.own
    hidden = (
        [Choice(f"#{t.id}", f"{t.name} ({t.place}, level {t.level})") for t in view.desk.threats] if view.desk else []
    )
    match option:
        case "what" | "order" if own:
            traits = [Choice(t.name, f"{t.name} ({t.dice}d6)") for t in own.sheet.traits if not t.spent]
            return traits + [Choice(tool, f"{tool} (+{TOOL_DICE}d6)") for tool in own.sheet.tools]
        case "against" if own:
            return [Choice(front.key, _against(front)) for front in own.choices]
        case "gift" if own:
            return named(own.sheet.tools)
        case "their moves" if view.desk:
            whose = [sheet for sheet in view.sheets if fold(sheet.name).startswith(fold(filled.get("character", "")))]
            held = (name for s in whose[:1] for name in (*(t.name for t in s.traits if not t.spent), *s.tools))
            return named([*held, "rest"])
        case "their targets" if view.desk:
            mission = [Choice("mission", f"Mission · {view.mission.name}")] if view.mission else []
            return [*mission, *(Choice(front.key, _against(front)) for front in view.fronts)]
        case "attackable" if own:
            return named(own.attackable)
        case "wounded":
            return named(sheet.name for sheet in view.sheets if sheet.wounded and sheet.fate == "alive")
        case "survivor":
            return named(sheet.name for sheet in view.sheets)
        case "their tools":
            owner = fold(filled.get("survivor", ""))
            return named(tool for sheet in view.sheets if fold(sheet.name).startswith(owner) for tool in sheet.tools)
        case "team":
            return named(team.name for team in view.teams)
        case "threat":
            return hidden
        case "subject":
            threats = hidden or named(front.name for front in view.fronts if front.needs)
            return named(sheet.name for sheet in view.sheets) + threats
        case "field":
            survivor = any(fold(sheet.name).startswith(fold(filled.get("subject", ""))) for sheet in view.sheets)
            secret = ["infected"] if view.desk else []
            return named([*SHEET_FIELDS, *secret] if survivor else THREAT_FIELDS)
    return []


def _against(front: Front) -> str:
    """The kind comes first, unless the name gives it already."""
    named_for_it = front.aim in ("explore", "scavenge", "attack", "defence")
    return words.listing(front) if named_for_it else f"{words.label(front)} · {words.listing(front)}"
