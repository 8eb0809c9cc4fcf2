"""Rolls that use a sheet's entries, and when two of them are the same roll."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from dreadpost_rules.any import scores, untrained
from dreadpost_rules.any.bare import read_at_table
from dreadpost_rules.any.entries import kind_of
from dreadpost_rules.any.sheet_parser import Sheet, no_dice
from dreadpost_rules.any.short_forms import is_ability
from dreadpost_rules.any.systems import Rollable, System, system_of
from dreadpost_rules.dice.mistake import EmptyPool, Mistake
from dreadpost_rules.dice.roller import constant
from dreadpost_rules.dice.spelling import spelt
from dreadpost_rules.dice.terms import MOST_CHARACTERS, Bracketed, Chain, Labelled, Negated, Roll, Term, handfuls_in
from dreadpost_rules.model import Malformed, Refused, Unknown
from dreadpost_rules.names import fold, within

_ADVANTAGE = re.compile(r"^2(d\w+)k[hl]1$")


class Formula(NamedTuple):
    text: str
    rolls: list[Roll]


class Addend(NamedTuple):
    # For dice, only their sign.
    number: int
    dice: str = ""
    label: str = ""


def formula(typed: str, entries: Mapping[str, str]) -> Formula:
    """Raises `Ambiguous` for what has several readings, and `Refused` for a loop or an entry that is not there."""
    try:
        text, said = scores.answered(within(typed, "roll", MOST_CHARACTERS), entries)
        made = _read(untrained.in_full(text, entries), {**entries, **said}, system_of(entries))
    except Mistake as mistake:
        untrained.require_no_stand_in(typed, entries)
        raise mistake.question(typed) from None
    except Unknown as unknown:
        if offer := untrained.offer(typed, entries, unknown):
            raise offer from None
        untrained.require_no_stand_in(typed, entries)
        raise
    untrained.require_no_stand_in(typed, entries)
    if said or not (score := _bare_score_added(made.rolls, entries)):
        return made
    if not scores.has_usual_modifiers(entries):
        raise scores.BareScore(score, typed)
    return formula(f"{typed} as modifier", entries)


def _read(text: str, entries: Mapping[str, str], system: System | None) -> Formula:
    return Formula(*(read_at_table(text, Sheet(entries), system) if system else Sheet(entries).read(text)))


def _bare_score_added(rolls: list[Roll], entries: Mapping[str, str]) -> str | None:
    """Only where a d20 is to roll high. Other systems use their scores whole."""
    added = [each.label for roll in rolls for each in _addends(roll.term) if is_ability(each.label)]
    if not added or (rolls[0].target and rolls[0].target.under):
        return None
    has_d20 = any(len(dice.faces) == 20 for dice in handfuls_in(rolls[0].term))
    if not (has_d20 or (isinstance(entries, Rollable) and entries.adds_to_d20)):
        return None
    return next((name for name in scores.bare(entries) if name in added), None)


def throwable(typed: str, entries: Mapping[str, str]) -> Formula:
    """A formula that has dice in it."""
    made = formula(typed, entries)
    if not any(any(handfuls_in(roll.term)) for roll in made.rolls):
        raise no_dice(typed)
    return made


def answers(what: str, called: str, entries: Mapping[str, str]) -> bool:
    """It is the roll that was called for, in any order or in figures, and perhaps with advantage or a bonus."""
    with suppress(Refused):
        asked, made = (formula(each, entries).rolls for each in (called, what))
        return len(asked) <= len(made) and all(
            one.repeats == other.repeats and _same_aim(other, one) and _same_roll(other, one)
            for one, other in zip(asked, made, strict=False)
        )
    return False


def _same_roll(made: Roll, asked: Roll) -> bool:
    """A pool's dice do not show which entry gave their number, so bare entries are compared as they were typed."""
    if made.bare is not None and asked.bare is not None:
        return _covers(made.bare, asked.bare)
    return _covers(made.term, asked.term)


def _same_aim(made: Roll, asked: Roll) -> bool:
    if made.target is None or asked.target is None or made.target == asked.target or made.usual or asked.usual:
        return True
    # When rolling under, it is the target that takes a bonus or is divided.
    changed = made.target_term if made.target.under and asked.target.under else None
    return isinstance(changed, Chain) and constant(changed.first, "") == asked.target.number


def _covers(made: Term, asked: Term) -> bool:
    given, wanted = Counter(_addends(made)), Counter(_addends(asked))
    extra = given - wanted
    missing = wanted - given - Counter(each._replace(dice=_ADVANTAGE.sub(r"1\1", each.dice)) for each in extra)
    numbers = [each.number for each in extra.elements() if not each.dice]
    # Another entry is another roll, even if it is worth the same.
    if any(each.dice for each in missing) or all(any(each.label for each in some) for some in (missing, extra)):
        return False
    return not missing or sum(each.number for each in missing.elements()) in (sum(numbers), *numbers)


def _addends(term: Term, sign: int = 1, name: str = "") -> Iterator[Addend]:
    if isinstance(term, Chain) and term.rest[0][0] in "+-":
        for operator, part, _ in [("+", term.first, 0), *term.rest]:
            yield from _addends(part, -sign if operator == "-" else sign, name)
    elif isinstance(term, Labelled | Bracketed | Negated):
        name = term.label if isinstance(term, Labelled) else name
        yield from _addends(term.term, -sign if isinstance(term, Negated) else sign, name)
    else:
        yield Addend(sign * term, label=name) if isinstance(term, int) else Addend(sign, spelt(term))


def require_rollable(entries: Mapping[str, str]) -> None:
    for name, cause in faults(entries, entries):
        raise Malformed(f"{name} cannot be rolled. {cause} If it is only text, put it in quotes.")


def faults(entries: Mapping[str, str], names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Those of these entries that look like rolls and cannot be rolled, each with the cause."""
    # A blank counts as 1, so that a template can leave its numbers to the players.
    sheet = Sheet({name: value or "1" for name, value in entries.items()})
    for name in names:
        value = entries[name]
        # Plain words are a roll only if they name an entry, which `kind_of` is slow to rule out.
        if value.replace(" ", "").isalpha() and fold(value) not in sheet.names:
            continue
        if kind_of(value, entries) == "roll":
            try:
                # A pool may run out, and be filled again.
                with suppress(EmptyPool):
                    sheet.rolls(name, ())
            except Refused as fault:
                yield name, str(fault)
