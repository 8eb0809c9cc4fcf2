"""Moves as people write them between a post's double brackets: `Spot+2 vs 15`, `Blood -2`, `pass`."""

import re
from contextlib import suppress

from dreadpost_rules import phrases
from dreadpost_rules.any.entries import DIE, kind_of
from dreadpost_rules.any.formulas import answers, formula
from dreadpost_rules.any.rolls import Roll
from dreadpost_rules.any.sheets import Give, SetEntries
from dreadpost_rules.any.state import AnyGame, Character
from dreadpost_rules.any.turns import seat_called
from dreadpost_rules.game import Command
from dreadpost_rules.model import Ambiguous, Refused, Seat, Unknown
from dreadpost_rules.moves import Phrase
from dreadpost_rules.names import NAME_LIMIT, fold, listed, one_of

_SIGN = re.compile(r" ?([-+:]) ?")
# Other ways to write a sign, as in "lose 2 Blood", "Blood = 7" and "Blood 7/9".
_SIGNS = (
    (r"[−–]", "-"),
    (r"(?i)\b(?:loses?|spends?) (?=\d)", "-"),
    (r"(?i)\b(?:gains?|heals?) (?=\d)", "+"),
    (r" ?= ?|(?<=[^\W\d]) (?=\d+ ?/ ?\d+$)", ": "),
)
_AMOUNT_FIRST = re.compile(r"^([-+]\d\S*) (?:to )?([^\W\d].*?)((?: (?:from|for|by) .+)?)$")
# A number, and perhaps the reason for it.
_AMOUNT = re.compile(rf"(-?\d+(?: ?/ ?\d+)?)(?:[ ,(]+(?!{DIE})([^\W\d].*?)\)?)?", re.IGNORECASE)
_SURELY_A_ROLL = re.compile(r"^\d|\b(?:vs\b|(?:dc|under|over) \d)", re.IGNORECASE)
_FILLER = re.compile(
    r"^/?(?:roll(?:s|ing)?|r)(?: for)?(?: |$)| (?:check|roll|test)(?=$| (?:vs|dc|against)\b)", re.IGNORECASE
)


def give(said: Phrase[AnyGame]) -> Command | None:
    gift = phrases.gift(said.rest)
    return Give(what=gift.what, to=gift.to, text=said.text) if gift else None


def sheet_names(state: AnyGame, seat: Seat) -> dict[str, str]:
    return state.characters[seat].entries if seat in state.characters else {}


def roll(said: Phrase[AnyGame]) -> Command:
    """A roll, or a change to a sheet."""
    state, seat, words, text = said.state, said.seat, said.rest, said.text
    own = sheet_names(state, seat)
    if fold(words) in map(fold, own):
        return Roll(what=words, text=text)
    called = (call for call in state.calls if seat in call.seats and answers(words, call.what, own))
    if not (_SURELY_A_ROLL.search(words) or any(called)) and (change := _change(state, seat, words, text)):
        return change
    what = _FILLER.sub("", words)
    _require_known(state, seat, what)
    return Roll(what=what, text=text)


def _require_known(state: AnyGame, seat: Seat, what: str) -> None:
    """Words that are no roll were often meant as something else. A change may begin with a member's name."""
    state.table.require_phase("playing")
    first = re.split(r"['’]s |[ ,:]", what)[0]
    whose = [each.name for each in state.characters.values()] if _SIGN.search(what) else []
    try:
        own = state.character(seat).entries
    except Refused as no_sheet:
        raise Unknown(str(no_sheet), first, whose) from None
    try:
        if what:
            formula(what, own)
    except Unknown as unknown:
        kinds = {kind_of(value, own): name for name, value in reversed(own.items())}
        ways = [f"[[{kinds.get('roll', '1d20')} vs 12]] rolls"]
        ways += [f"[[{kinds['track']} -2]] changes a track"] if "track" in kinds else []
        raise Unknown(f"{unknown} {listed([*ways, '/table set adds an entry'])}.", first, whose) from None


def _change(state: AnyGame, seat: Seat, words: str, text: str) -> SetEntries | None:
    """To the writer's own sheet, or else to that of the character whom the words begin with."""
    own = state.characters.get(seat)
    for spelling, sign in _SIGNS:
        words = re.sub(spelling, sign, words)
    if not _SIGN.search(words):
        return None
    words = _amount_last(f"{own.name} {words[3:]}" if own and words.lower().startswith("my ") else words)
    found, whose = own and _entry(words, own.entries), None
    if not found and (named := _addressed(state, words)):
        whose, words = named
        found = _entry(words, whose.entries)
        if not (found or own):
            one_of(_SIGN.split(words)[0], whose.entries, f"entry of {whose.name}'s")
    if not (found and (sheet := whose or own)):
        return None
    return _set_entry(sheet, found, words, text, named=whose is not None)


def _addressed(state: AnyGame, words: str) -> tuple[Character, str] | None:
    """The character whose name the words begin with, and the words after it."""
    for gap in reversed(list(re.finditer(r"(?:['’]s|[:,])? ", words[: NAME_LIMIT + 3]))):
        if named := seat_called(state, words[: gap.start()]):
            return state.characters[named], _amount_last(words[gap.end() :])
    return None


def _set_entry(
    sheet: Character, found: tuple[str, str, str], words: str, text: str, *, named: bool
) -> SetEntries | None:
    """None if the words are a roll after all. `named` is whether they said whose entry it is."""
    name, sign, rest = found
    value, amount = sheet.entries[name], _AMOUNT.fullmatch(rest)
    kind = kind_of(value, sheet.entries)
    if kind not in ("track", "number") or (sign == ":" and not amount):
        return None
    if kind == "number" and sign != ":" and not named:
        # A modifier is for rolling with, and so is whatever stands in a sum, as in "Cool + 2d6".
        if not value.isdigit() or (sign == "+" and not amount and f" +{rest}" not in words):
            return None
        raise Ambiguous(
            f"“{words[:60]}” could change {name}, or be a roll. "
            f"To change it, say whose: [[{sheet.name} {words[:60]}]]. "
            f"To roll, put the dice first, as in [[1d20+{name}]]."
        )
    change = f"{name}{': ' if sign == ':' else f' {sign}'}{amount[1] if amount else rest}"
    return SetEntries(
        character=sheet.name if named else None,
        entries=change,
        reason=(amount and amount[2]) or "",
        text=text,
        openly=True,
    )


def _amount_last(words: str) -> str:
    return _AMOUNT_FIRST.sub(r"\2 \1\3", words)


def _entry(words: str, entries: dict[str, str]) -> tuple[str, str, str] | None:
    """The entry that the words begin with, the sign after it, and the rest. A name may have a hyphen of its own."""
    for sign in reversed(list(_SIGN.finditer(words[: NAME_LIMIT + 3]))):
        with suppress(Refused):
            return one_of(words[: sign.start()], entries, "entry"), sign[1], words[sign.end() :].strip()
    return None
