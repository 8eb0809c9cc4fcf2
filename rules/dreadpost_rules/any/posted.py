"""Moves as people write them between a post's double brackets: `Spot+2 vs 15`, `Ogre: Club`, `add Goblin`."""

import re
from collections.abc import Callable
from contextlib import suppress

from dreadpost_rules import phrases, remarks
from dreadpost_rules.any import posted_changes, tracks, turns
from dreadpost_rules.any.attacks import aim_of
from dreadpost_rules.any.entries import DIE, kind_of
from dreadpost_rules.any.formulas import answers, formula
from dreadpost_rules.any.lookup import leading
from dreadpost_rules.any.order import ChangeOrder, SetTurns
from dreadpost_rules.any.rolls import Roll
from dreadpost_rules.any.scores import BareScore
from dreadpost_rules.any.sheets import Give, SetEntries
from dreadpost_rules.any.short_forms import by_folded_name
from dreadpost_rules.any.state import AnyGame
from dreadpost_rules.any.systems import Rollable
from dreadpost_rules.any.untrained import Untrained
from dreadpost_rules.game import Command
from dreadpost_rules.model import Ambiguous, Refused, Seat, Unknown, Untimely
from dreadpost_rules.moves import Phrase
from dreadpost_rules.names import fold, listed

_SURELY_A_ROLL = re.compile(
    r"^\d(?!.* (?:damage|dmg) to )|\b(?:vs\b|(?:dc|under|over) \d)"
    r"|[-+] ?\d+(?: ?d(?:ice|ie)?\b|,? (?:(?:dis)?adv(?:antage)?|dis|hard|extreme|secret)$)",
    re.IGNORECASE,
)
_ATTACKS_WITH = re.compile(r"^(?:attack|hit|strike|shoot)s? (?!with )(.+) with (?:my |an? |the )?(.+)", re.IGNORECASE)
_FILLER = re.compile(
    r"^/?(?:roll(?:s|ing)?|r)(?: for)?(?: |$|(?=\+))"
    r"| (?:check|roll|test)(?=$| ?[-+]\d| (?:vs|dc|against|(?:with )?(?:dis)?adv(?:antage)?|dis)\b)",
    re.IGNORECASE,
)
# Avrae's way to name a target.
_AT_TARGET = re.compile(r" -t (?=\w)")
_BLOW = re.compile(r"\b(?:attack|swing|stab|shoot|strike|slash|lunge)(?:e?s)?\b")
_NEW_NUMBER = re.compile(r"([^\W\d][\w' ]*): ?\d+(?: ?/ ?\d+)?")
# With any other sign, the words may be a change to the sheet of a member whom they name.
_WITH_A_BONUS = re.compile(r"\w[-+]\d")
Reader = Callable[[Phrase[AnyGame]], Command | None]


def give(said: Phrase[AnyGame]) -> Command | None:
    gift = phrases.gift(said.rest)
    return Give(what=gift.what, to=gift.to, text=said.text) if gift else None


def refill(said: Phrase[AnyGame]) -> Command:
    whose = re.sub(r"(?i)^(?:all |my )?(?:my )?tracks$", "", said.rest) or None
    return SetEntries(
        character=whose or ("all" if said.state.table.is_gm(said.seat) else None), entries="refill", openly=True
    )


def for_the_runner(read: Reader) -> Reader:
    """From a player, the same words are read as a roll, such as their own initiative."""
    return lambda said: read(said) if said.state.table.in_charge(said.seat) else None


@for_the_runner
def set_order(said: Phrase[AnyGame]) -> Command:
    return SetTurns(turns="fixed" if said.word.endswith("order") else "rolled", order=said.rest)


@for_the_runner
def change_order(said: Phrase[AnyGame]) -> Command:
    names = re.sub(r"(?i) (?:to|from) (?:the )?(?:order|fight|initiative)$", "", said.rest)
    names = re.sub(r"(?i) and ", ", ", names)
    return ChangeOrder(add=names) if said.word == "add" else ChangeOrder(remove=names)


def sheet_names(state: AnyGame, seat: Seat) -> dict[str, str]:
    return state.characters[seat].entries if seat in state.characters else {}


def is_for_the_game(state: AnyGame, seat: Seat, words: str) -> bool:
    """A player's rolls all are. A GM's are free, unless they are by a sheet or against one."""
    if not state.table.is_gm(seat):
        return seat in state.characters
    aimed = re.search(r" (?:vs\.?|versus|against|(?:damage|dmg) to) (.+)", words, re.IGNORECASE)
    with suppress(Refused):
        named = leading(state, aimed[1] if aimed else words)
        return bool(named and (named.rest or aimed)) or bool(aimed and leading(state, words))
    return True


def roll(said: Phrase[AnyGame]) -> Command:
    """A roll, or a change to a sheet."""
    state, seat, words, text = said.state, said.seat, said.rest, said.text
    own = Rollable(sheet_names(state, seat), state.dice)
    if fold(_FILLER.sub("", words)) in tracks.INITIATIVE:
        _require_no_place(state, seat)
    if fold(words) in by_folded_name(own):
        return Roll(what=words, text=text)
    called = (call for call in state.calls if seat in call.seats and answers(words, call.what, own))
    if not (_SURELY_A_ROLL.search(words) or any(called)) and (change := posted_changes.read(state, seat, words, text)):
        return change
    what = _weapon_first(state, _AT_TARGET.sub(" vs ", _FILLER.sub("", words)))
    if by_npc := state.npcs and _roll_by_npc(state, seat, what, text):
        return by_npc
    if not ((own or re.match(DIE, what)) and aim_of(state, what, own)):
        try:
            _require_known(state, seat, what)
        except (BareScore, Untrained) as question:
            # Its readings are whole rolls, and take the place of all that was typed.
            question.typed = words
            raise
    return Roll(what=what, text=text)


def attack_in_prose(state: AnyGame, seat: Seat, text: str) -> str:
    """The attack that a player's words describe in their turn: they name a foe, and a weapon or a blow."""
    own, said = state.characters[seat], fold(text)
    foes = [state.npcs[sheet].name for sheet, _ in state.order if sheet in state.foes]
    foes = [name for name in foes if fold(name) in said] or [name for name in foes if remarks.tells_of(text, [name])]
    weapons = [name for name, value in own.entries.items() if ";" in value and kind_of(value, own.entries) == "roll"]
    named = [name for name in weapons if fold(name) in said]
    named = named or [name for name in weapons if remarks.tells_of(text, name.split()[-1:])]
    if not named and _BLOW.search(said):
        named = sorted(weapons, key=lambda name: -own.rolled.get(name, 0))
    return f"{named[0]} vs {foes[0]}" if named and foes and seat in turns.acting(state) else ""


def _require_no_place(state: AnyGame, seat: Seat) -> None:
    """A second roll for it would look as if it counted."""
    total = dict(state.order).get(seat)
    if total is not None and not any(seat in call.seats for call in state.calls):
        raise Untimely(f"I rolled your initiative with everybody's, and it is {total}. /board shows the order.")


def _weapon_first(state: AnyGame, words: str) -> str:
    """Turns "attack the ogre with my axe" into "axe vs the ogre"."""
    found = _ATTACKS_WITH.fullmatch(words)
    return f"{found[2]} vs {found[1]}" if found and leading(state, found[1]) else words


def _roll_by_npc(state: AnyGame, seat: Seat, words: str, text: str) -> Roll | None:
    """The words begin with an NPC's name or, from a GM, with an entry of the one NPC that could be meant."""
    if any(fold(words).startswith(f"{fold(name)} ") for name in sheet_names(state, seat)):
        return None
    if (named := leading(state, words)) and named.sheets[0] in state.npcs and named.rest:
        if named.colon or state.controls(seat, named.sheets[0]):
            what = re.sub(r"(?i)^(?:rolls?|uses?|attacks? with) ", "", named.rest)
            return Roll(by=named.typed, what=_weapon_first(state, what), text=text)
    elif state.table.is_gm(seat):
        able = [sheet for sheet in state.foes if _begins_with_an_entry(words, state.npcs[sheet].entries)]
        names = [state.npcs[sheet].name for sheet in [sheet for sheet in turns.acting(state) if sheet in able] or able]
        if names[1:]:
            cause = f"Whose roll is that? Begin with the name, as in [[{names[0]}: {words[:60]}]]."
            raise Ambiguous(cause, words, {name: f"{name}: {words}" for name in names[:10]})
        if names:
            return Roll(by=names[0], what=words, text=text)
    return None


def _begins_with_an_entry(words: str, entries: dict[str, str]) -> bool:
    return any(re.match(rf"{re.escape(fold(name))}\b", fold(words)) for name in entries)


def _require_known(state: AnyGame, seat: Seat, what: str) -> None:
    """Words that are no roll were often meant as something else. A change may begin with a member's name."""
    state.table.require_phase("playing")
    first = re.split(r"['’]s |[ ,:]", what)[0]
    whose = [each.name for each in state.characters.values()] if posted_changes.SIGN.search(what) else []
    try:
        own = state.rollable(state.character(seat))
    except Refused as no_sheet:
        raise Unknown(str(no_sheet), first, whose) from None
    if (new := _NEW_NUMBER.fullmatch(what)) and not re.search(rf"(?i)\b(?:{DIE}|dc$|vs\b|against\b|under\b)", new[1]):
        raise Unknown(f"You have no number called “{new[1][:60]}”. /table set adds an entry.", first, whose)
    try:
        if asked := what or next((call.what for call in state.calls if seat in call.seats), ""):
            formula(asked, own)
    except (Unknown, Untrained) as unknown:
        if isinstance(unknown, Untrained) and (not whose or _WITH_A_BONUS.search(what)):
            raise
        example = next(
            (name for name, value in own.items() if kind_of(value, own) == "roll" and "d20" in value), "1d20"
        )
        ways = [f"[[{example} vs 12]] rolls"]
        ways += [f"[[{track} -2]] changes a track"] if (track := tracks.main_track(own)) else []
        cause = f"No entry is called “{first[:60]}”." if isinstance(unknown, Untrained) else unknown
        raise Unknown(f"{cause} {listed([*ways, '/table set adds an entry'])}.", first, whose) from None
