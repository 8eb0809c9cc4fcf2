"""Which sheets a name means: `Isla`, `Goblin 2`, all the `Goblins`, or `Isla and the Ogre`."""

import re
from typing import NamedTuple

from dreadpost_rules.any.state import AnyGame, SheetId
from dreadpost_rules.model import Ambiguous, Unknown
from dreadpost_rules.names import NAME_LIMIT, fold, listed, pick

EVERYBODY = ("all", "everyone", "everybody", "@everyone", "the party")
_AND = re.compile(r"(?: ?,(?: ?and)?| and| ?&) (?=\w)", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*?) ?#?(\d*)")
_GAP = re.compile(r"['’]s(?= )|[:,]|(?= )|$|(?=[-+]\d)")
_PLURALS = (("", "s"), ("", "es"), ("f", "ves"), ("fe", "ves"), ("y", "ies"), ("man", "men"))


class Named(NamedTuple):
    sheets: list[SheetId]
    # The name as it was typed, and the words after it.
    typed: str
    rest: str
    colon: bool


def is_plural(typed: str, kind: str) -> bool:
    """Both are folded."""
    return any(kind.endswith(one) and typed == kind.removesuffix(one) + many for one, many in _PLURALS)


def sheets_called(state: AnyGame, typed: str, *, loosely: bool = True) -> list[SheetId]:
    """By a whole name, a kind's plural, a word of a name or, `loosely`, its beginning. Raises `Ambiguous`."""
    return _called(state, _names(state), typed, loosely=loosely)


def _names(state: AnyGame) -> dict[SheetId, str]:
    return {sheet: fold(each.name) for sheet, each in state.sheets.items()}


def _called(state: AnyGame, names: dict[SheetId, str], typed: str, *, loosely: bool) -> list[SheetId]:
    wanted = fold(typed)
    for whole in (wanted, wanted := re.sub(r"^(?:all |every )?(?:the )?", "", wanted)):
        if found := [sheet for sheet, name in names.items() if name == whole]:
            return found
    kinds = {kind for kind in {npc.kind for npc in state.npcs.values()} if kind and is_plural(wanted, fold(kind))}
    if kinds:
        return _standing(state, [sheet for sheet, npc in state.npcs.items() if npc.kind in kinds])
    found = _standing(state, _fitting(wanted, names, loosely=loosely))
    # An order takes "Goblin" for all of them.
    if len(found) > 1 and (loosely or len({getattr(state.sheets[each], "kind", each) or each for each in found}) > 1):
        fitting = [state.sheets[sheet].name for sheet in found]
        cause = f"“{typed[:60]}” could be {listed(fitting[:10], 'or')}. Say which."
        raise Ambiguous(cause, typed, {name: name for name in fitting[:10]})
    return found


def _fitting(wanted: str, names: dict[SheetId, str], *, loosely: bool) -> list[SheetId]:
    word, number = found.groups() if (found := _NUMBERED.fullmatch(wanted)) else ("", "")
    if not word:
        return []
    names = {sheet: f" {name} " for sheet, name in names.items() if not number or name.endswith(f" {number}")}
    fitting = [sheet for sheet, name in names.items() if f" {word} " in name]
    if fitting or not (loosely and (number or len(word) > 2)):
        return fitting
    return [sheet for sheet, name in names.items() if f" {word}" in name]


def _standing(state: AnyGame, sheets: list[SheetId]) -> list[SheetId]:
    """Those who are down count only if all of them are."""
    return (len(sheets) > 1 and [sheet for sheet in sheets if not state.is_down(sheet)]) or sheets


def require_sheets(state: AnyGame, typed: str) -> list[SheetId]:
    named = ((each.name, sheet) for sheet, each in state.sheets.items())
    return sheets_called(state, typed) or [pick(typed, named, "character")]


def require_several(state: AnyGame, typed: str) -> list[SheetId]:
    """As `require_sheets`, but it may be a list of names, or everybody."""
    named = leading(state, typed)
    return named.sheets if named and not named.rest else require_sheets(state, typed)


def leading(state: AnyGame, words: str) -> Named | None:
    """The sheets whose names the words begin with."""
    named = _first(state, words)
    while named and (link := _AND.match(words, len(named.typed))) and (more := _first(state, words[link.end() :])):
        named = more._replace(
            sheets=list(dict.fromkeys(named.sheets + more.sheets)), typed=words[: link.end()] + more.typed
        )
    return named


def _first(state: AnyGame, words: str) -> Named | None:
    names = _names(state)
    for gap in reversed([gap for gap in _GAP.finditer(words) if 0 < gap.start() <= NAME_LIMIT + 4][:6]):
        typed, rest = words[: gap.start()].rstrip(), words[gap.end() :].strip()
        if typed[-1:] in ":,-+":
            continue
        if (number := re.match(r"\d+\b(?! ?[#x/])", rest)) and any(
            fold(npc.kind) == fold(typed) != fold(npc.name) for npc in state.npcs.values()
        ):
            alike = [npc.name for npc in state.npcs.values() if fold(npc.kind) == fold(typed)]
            raise Unknown(f"There is no {typed} {number[0][:9]}. Choose from {listed(alike, 'or')}.", typed, ())
        everybody = fold(typed) in EVERYBODY and fold(typed) not in names.values() and list(state.characters)
        if sheets := everybody or _called(state, names, typed, loosely=True):
            return Named(sheets, typed, rest, gap[0] == ":")
    return None
