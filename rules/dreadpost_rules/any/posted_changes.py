"""Changes to a sheet as people write them in a post: `Blood -2`, `Ogre HP -5`, `take 7 damage`, `Isla +Prone`."""

import re
from contextlib import suppress

from dreadpost_rules.any import tracks
from dreadpost_rules.any.changes import GiveStatus
from dreadpost_rules.any.entries import DIE, kind_of
from dreadpost_rules.any.lookup import Named, leading
from dreadpost_rules.any.sheets import SetEntries
from dreadpost_rules.any.short_forms import leading_entries, one_entry
from dreadpost_rules.any.state import AnyGame, Character
from dreadpost_rules.game import Command
from dreadpost_rules.model import Ambiguous, Refused, Seat
from dreadpost_rules.names import NAME_LIMIT, fold
from dreadpost_rules.table.statuses import TIMER

SIGN = re.compile(r" ?([-+:]) ?")
_SOME = rf"(?:{DIE}|\d+)[\w!]*(?: ?[-+*/] ?\w+)*"
_DAMAGE = r"(?: points? of)?(?: \w+)? (?:damage|dmg)"
_REASON = r"((?: (?:from|for|by) .+)?)"
# Other ways to write a sign, as in "lose 2 Blood", "Blood = 7" and "take 7 damage".
_SIGNS = (
    (r"[−–]", "-"),
    (rf"(?i)^(?:deals? )?({_SOME})(?:{_DAMAGE}) to (.+)", r"\2 -\1"),
    (rf"(?i)^heals? ({_SOME})(?: hp)? (?:to|on) (.+)", r"\2 +\1"),
    (r"(?i)^heals? (?:(?:me|myself) )?with (\w.*)", r"+\1"),
    (r"(?i)^heals? (.+?) with (\w.*)", r"\1 +\2"),
    (rf"(?i)^heals? (?!{_SOME})(.+?) (?:for |by )?({_SOME}(?: hp)?)$", r"\1 +\2"),
    (rf"(?i)\b(?:takes?|suffers?) ({_SOME}){_DAMAGE}\b", r"-\1"),
    (rf"(?i)\b(?:loses?|spends?) (?={_SOME})", "-"),
    (rf"(?i)\b(?:gains?|heals?|regains?|recovers?) (?={_SOME})", "+"),
    (rf"(?i)\b(?:takes?|suffers?|marks?) ({_SOME}) (?=\w*(?:{tracks.COUNTS_UP.pattern}))", r"+\1 "),
    (rf"(?i)\bmarks? (?=\w*(?:{tracks.COUNTS_UP.pattern}))", "+1 "),
    (r"(?i)^heals? (?=[^\W\d])", "+"),
    (r" ?= ?|(?<=[^\W\d]) (?=\d+ ?/ ?\d+$)", ": "),
)
_VERB = re.compile(r"(?:lose|spend|gain|regain|recover|heal|take|suffer|mark)s? ", re.IGNORECASE)
_AMOUNT_FIRST = re.compile(rf"^([-+](?:\d|{DIE})\S*) (?:to )?(?!(?:from|for|by) )([^\W\d].*?){_REASON}$")
# A number, and perhaps the reason for it.
_AMOUNT = re.compile(rf"(-?\d+(?: ?/ ?\d+)?)(?:[ ,(]+(?!{DIE})([^\W\d].*?)\)?)?", re.IGNORECASE)
_STEP = re.compile(rf"([-+]) ?({_SOME}){_REASON}", re.IGNORECASE)
_STATUS = re.compile(
    rf"(?:(?:is |are )?(no longer |not )|(?:is|are)(?: now)? |(?=[-+](?!{DIE})[^\W\d])|(?=[^\W\d].*{TIMER}$))(.+)",
    re.IGNORECASE,
)


def read(state: AnyGame, seat: Seat, typed: str, text: str) -> Command | None:
    """A change to the writer's own sheet, or else to those whose name the words begin with. None if it is neither."""
    own, words = state.characters.get(seat), typed
    for spelling, sign in _SIGNS:
        words = re.sub(spelling, sign, words)
    words = _amount_last(f"{own.name} {words[3:]}" if own and words.lower().startswith("my ") else words)
    if own and (found := _entry(words, own)):
        # A verb, as in "lose 3 Luck", leaves no doubt that it is a change.
        whose = own.name if _VERB.match(typed) else None
        return _set_entry(own, found, words, text, whose, rolls_bare=bool(state.dice))
    named = leading(state, words)
    if not (named or own):
        return None
    whose, rest = (named.typed, _amount_last(named.rest)) if named else (None, words)
    step, status = _STEP.fullmatch(rest), _STATUS.fullmatch(rest)
    # With no name and no verb, "+2" is a roll that lacks its dice.
    if step and (named or words != typed):
        return SetEntries(character=whose, entries=step[1] + step[2], reason=step[3].strip(), text=text, openly=True)
    if own and rest[:1] == "+" and (entry := tracks.entry_called(rest[1:], own.entries)):
        heals = words != typed
        return SetEntries(character=whose, entries=f"+{entry}", text=text, openly=True) if heals else None
    if own and named and rest[:1] == "-" and _is_damage(state, own, named, rest[1:]):
        return SetEntries(character=whose, entries=rest, text=text, openly=True)
    if not named and rest[:1] == "+" and _VERB.match(typed):
        return None
    if status and (named or status[2][0] in "+-" or re.search(TIMER, rest)):
        return GiveStatus(character=whose, status=f"-{status[2]}" if status[1] else status[2])
    return _to_another(state, seat, named, rest, text) if named else None


def _is_damage(state: AnyGame, own: Character, named: Named, words: str) -> bool:
    """The words begin with one of the writer's rolls, and are no status to lift."""
    held = (fold(status.name) for sheet in named.sheets for status in state.table.statuses.get(sheet, ()))
    rolls = (name for name in leading_entries(words, own.entries) if kind_of(own.entries[name], own.entries) == "roll")
    return any(rolls) and not any(name.startswith(fold(words)) for name in held)


def _to_another(state: AnyGame, seat: Seat, named: Named, words: str, text: str) -> SetEntries | None:
    sheet = state.sheet(named.sheets[0])
    if found := _entry(words, sheet):
        return _set_entry(sheet, found, words, text, named.typed)
    # A slip in the entry's name must not become a roll. Its command says what is wrong, as far as it may.
    rolls = named.colon or (named.sheets[0] in state.npcs and state.controls(seat, named.sheets[0]))
    if not rolls and re.fullmatch(rf"[^\W\d][\w' ]*[-+] ?{_SOME}", words, re.IGNORECASE):
        return SetEntries(character=named.typed, entries=words, text=text, openly=True)
    return None


def _set_entry(
    sheet: Character, found: tuple[str, str, str], words: str, text: str, whose: str | None, *, rolls_bare: bool = False
) -> SetEntries | None:
    """None if the words are a roll after all. `whose` is the name that they began with, if any."""
    name, sign, rest = found
    value, amount = sheet.entries[name], _AMOUNT.fullmatch(rest)
    kind = "track" if name == tracks.main_track(sheet.entries) else kind_of(value, sheet.entries)
    if kind not in ("track", "number") or (sign == ":" and not amount):
        return None
    if kind == "number" and sign != ":" and not whose:
        # A modifier is for rolling with, and so is whatever stands in a sum, as in "Cool + 2d6".
        in_a_sum = sign == "+" and not amount and not (re.match(DIE, rest) if rolls_bare else f" +{rest}" in words)
        # Nothing but its use tells a skill from an amount such as Gold. Even a skill may be spent, as Luck is.
        if not value.isdigit() or in_a_sum or (rolls_bare and sign == "+" and name in sheet.rolled):
            return None
        if rolls_bare:
            roll, changed = f"{name}{sign}{rest}", f"{sheet.name} {words}"
            cause = f"Is “{words[:60]}” a roll, as in [[roll {roll[:60]}]], or a change, as in [[{changed[:60]}]]?"
            raise Ambiguous(cause, words, {f"Roll {roll}": f"roll {roll}", f"Change {name}": changed})
        raise Ambiguous(
            f"“{words[:60]}” could change {name}, or be a roll. "
            f"To change it, say whose: [[{sheet.name} {words[:60]}]]. "
            f"To roll, put the dice first, as in [[1d20+{name}]]."
        )
    change = f"{name}{': ' if sign == ':' else f' {sign}'}{amount[1] if amount else rest}"
    return SetEntries(character=whose, entries=change, reason=(amount and amount[2]) or "", text=text, openly=True)


def _amount_last(words: str) -> str:
    return _AMOUNT_FIRST.sub(r"\2 \1\3", words)


def _entry(words: str, sheet: Character) -> tuple[str, str, str] | None:
    """The entry that the words begin with, the sign after it, and the rest. A name may have a hyphen of its own."""
    for sign in reversed(list(SIGN.finditer(words[: NAME_LIMIT + 3]))):
        with suppress(Refused):
            typed, guessable = words[: sign.start()], () if sheet.is_secret else sheet.entries
            name = tracks.entry_called(typed, sheet.entries) or one_entry(typed, guessable)
            return name, sign[1], words[sign.end() :].strip()
    return None
