"""A roll against an entry on another sheet. Its later parts are damage, which is rolled only on a hit."""

import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from dreadpost_rules.any import changes, tracks
from dreadpost_rules.any.entries import Typed, amount, kind_of
from dreadpost_rules.any.events import Attacked, EntriesSet, Fared, Offered
from dreadpost_rules.any.formulas import Formula, throwable
from dreadpost_rules.any.judging import to_hit
from dreadpost_rules.any.lookup import Named, leading
from dreadpost_rules.any.short_forms import by_folded_name, one_entry
from dreadpost_rules.any.state import AnyGame, Character, SheetId
from dreadpost_rules.any.systems import Rollable
from dreadpost_rules.any.throws import discreetly, in_the_open, next_occasion
from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.dice.counting import TooCostly
from dreadpost_rules.dice.jargon import doubled
from dreadpost_rules.dice.odds import odds
from dreadpost_rules.dice.spelling import written
from dreadpost_rules.dice.terms import Roll, Target, handfuls_in
from dreadpost_rules.game import Context, Events
from dreadpost_rules.model import Ambiguous, Illegal, Malformed, NotFound, Refused
from dreadpost_rules.names import fold

CHANCE_BUDGET, SMALL_POOL = 50_000, 10
_VERSUS = re.compile(r"(?=,? (vs\.?|versus|against|at|on) (?=[^\W\d])(.+))", re.IGNORECASE)
_MORE = re.compile(r"(.*?),? ?(?:\+ ?|\bplus |\band )(?=[^\W\d]|\d+d\d)([^+]+)", re.IGNORECASE)
# After the defender's name: its entry, a change to that such as for cover, and how the roll is made.
_DEFENCE = re.compile(r"(.*?) ?([-+] ?\d{1,3})?(?:(?:^|,? )(?:with )?((?:dis)?adv(?:antage)?|dis))?", re.IGNORECASE)


class Aim(NamedTuple):
    what: str
    defenders: list[SheetId]
    # Their entry, as it was typed. Empty for the usual one.
    defence: str
    cover: int


class Attack(NamedTuple):
    """One attacker's, on one defender."""

    what: str
    spelt: Formula
    defender: SheetId
    defence: str
    # None where the roll has a target of its own.
    target: Target | None


def aim_of(state: AnyGame, what: str, own: Mapping[str, str], *, by_npc: bool = False) -> Aim | None:
    """None if the words name no other sheet, as in "Spot vs 15" or "Spot vs Defence" with an entry of that name."""
    if fold(what) in by_folded_name(own):
        return None
    for found in _VERSUS.finditer(what):
        after = fold(found[2])
        if any(after.startswith(name) and not after[len(name) :][:1].isalnum() for name in by_folded_name(own)):
            return None
        surely = fold(found[1]) not in ("at", "on")
        roll = what[: found.start()]
        named = leading(state, found[2]) if roll and (surely or " #" not in roll) else None
        # In "Spot on Bob's trail", the rest is no entry of Bob's.
        if named and (surely or _is_usual_defence(named.rest)):
            return _aim(what, roll, named, Rollable(dict(own), state.dice), by_npc=by_npc)
        if surely:
            _require_no_slip(state, found[2])
            break
    return None


def _is_usual_defence(words: str) -> bool:
    parts = _DEFENCE.fullmatch(more[1] if (more := _MORE.fullmatch(words)) else words)
    return bool(parts and fold(parts[1]) in ("", *tracks.DEFENCE))


def _aim(what: str, roll: str, named: Named, own: Rollable, *, by_npc: bool) -> Aim | None:
    more = _MORE.fullmatch(named.rest)
    defence = more[1] if more else named.rest
    if not (parts := _DEFENCE.fullmatch(defence)):
        return None
    rolls, extra = [], _MORE.fullmatch(roll)
    with suppress(Refused):
        rolls = throwable(roll, own).rolls if extra or not parts[1] else []
    # With neither an entry to reach nor damage to do, the name is a comment, as in "Persuade against Bob".
    if len(rolls) == 1 and not parts[1]:
        if not (by_npc or " #" in roll or rolls[0].target or rolls[0].bare is not None or _is_to_hit(rolls[0])):
            roll = roll.removesuffix(f" {rolls[0].comment}")
            ways = {"Damage": f"{named.typed} -{roll}", "Healing": f"heal {named.typed} with {roll}"}
            ways |= {"Only roll": f"{roll} #{what[len(roll) :]}"}
            cause = f"Is that damage, as in [[{ways['Damage'][:90]}]], or healing, as in [[{ways['Healing'][:90]}]]?"
            raise Ambiguous(cause, what, ways)
        return None
    if rolls[1:] and extra and "+" in roll[extra.end(1) : extra.start(2)]:
        name = tracks.entry_called(re.sub(r"(?i) (?:dis)?adv\w*$", "", extra[2]), own)
        if name and kind_of(own[name], own) == "roll":
            first, rest = extra[1], what[extra.start(2) + len(name) :]
            ways = {"Damage": f"{first} and {name}{rest}", "To hit": f"{first}+({name}){rest}"}
            raise Ambiguous(f"Does {name} add to the damage, as in [[{ways['Damage'][:90]}]], or to hit?", what, ways)
    roll = " ".join(filter(None, [roll, parts[3]])) + (f"; {more[2]}" if more else "")
    return Aim(roll, named.sheets, parts[1], int((parts[2] or "0").replace(" ", "")))


def _require_no_slip(state: AnyGame, words: str) -> None:
    """Words such as "Orge AC" would pass for a comment, and the dice would be spent on nobody."""
    found = re.fullmatch(rf"(.+?)(?:['’]s)? (?:{'|'.join(tracks.DEFENCE)})", words, re.IGNORECASE)
    if found:
        standing = [each.name for sheet, each in state.sheets.items() if not state.is_down(sheet)]
        near = get_close_matches(found[1].title(), standing)
        cause = f"Nobody here is called “{found[1][:60]}”. /board shows who is."
        raise Ambiguous(cause, found[1], {name: name for name in near}) if near else NotFound(cause)


def plan(state: AnyGame, attacker: Character, aim: Aim) -> list[Attack]:
    """Refuses whatever could not be rolled, before any die."""
    with discreetly(attacker, f"{attacker.name} cannot attack with “{aim.what[:60]}”."):
        spelt = throwable(aim.what, state.rollable(attacker))
        first, *damage = spelt.rolls
        if any(part.secret for part in spelt.rolls):
            raise Illegal("A roll against another sheet is made in the open. Leave out secret.")
        if any(part.target or _is_to_hit(part) for part in damage):
            raise Malformed("That is more than one attack. Give each its own brackets.")
        aimed = first.target and not (first.usual and aim.defence)
        if aimed and (aim.defence or aim.cover):
            raise Malformed(f"{aim.what} has a target of its own, so name only whom it is against.")
    attacks = []
    for defender in aim.defenders:
        require_standing(state, defender)
        name, number = ("", 0) if aimed else _defence(state.sheet(defender), aim.defence)
        target = None if aimed else Target(number + aim.cover)
        if target and state.sheet(defender).is_secret and not _is_left_to_chance(written(first), aim.cover):
            raise Illegal(
                f"{state.sheet(defender).name}'s numbers are hidden, so only a roll that the dice decide is judged "
                "against them. Use a real attack, or ask the GM."
            )
        attacks += [Attack(aim.what, spelt, defender, name, target)] * first.repeats
    return attacks


@lru_cache(maxsize=256)
def _is_left_to_chance(roll: str, cover: int) -> bool:
    """With 1d1+12, a player could pick the total and ask about each number in turn. A small pool has few totals too."""
    try:
        totals, weights, *_ = odds(roll, CHANCE_BUDGET)
    except TooCostly:
        return "*" not in roll and "/" not in roll
    return 3 * max(weights) < sum(weights) or (totals[0] <= 1 and totals[-1] <= SMALL_POOL and not cover)


def require_standing(state: AnyGame, sheet: SheetId) -> None:
    if state.is_down(sheet):
        raise Illegal(f"{state.sheet(sheet).name} is down already. /board shows who is still standing.")


def _is_to_hit(part: Roll) -> bool:
    return any(len(dice.faces) in (20, 100) for dice in handfuls_in(part.term))


def _defence(defender: Character, typed: str) -> tuple[str, int]:
    """What to call the entry, and its number. A hidden sheet's is found only by its whole name."""
    entries = defender.entries
    name = tracks.entry_called(typed or tracks.DEFENCE[0], entries)
    if typed and not name and not defender.is_secret:
        name = one_entry(typed, entries, f"entry of {defender.name}'s")
    if not name and not typed:
        raise Malformed(f"Say which of {defender.name}'s entries the roll must reach, as in vs {defender.name} Dodge.")
    # Hit or miss against a hidden track would count what is left of it, so the answer is as for no such entry.
    kinds = ("number", "track") if not defender.is_secret else () if name == tracks.main_track(entries) else ("number",)
    if not name or kind_of(entries[name], entries) not in kinds:
        raise NotFound(f"{defender.name} has no defence called “{typed[:60] or 'AC'}”. Name another, or ask the GM.")
    return (typed or "defence") if defender.is_secret else name, amount(entries[name])


def strike(state: AnyGame, attacker: Character, attack: Attack, ctx: Context, text: str) -> Events:
    (first, *damage), defender = attack.spelt.rolls, state.sheet(attack.defender)
    system = state.dice.system if state.dice else None
    first = to_hit(first.against(attack.target) if attack.target else first, system)
    occasion = next_occasion(state, ctx.seat)
    hit = in_the_open(state, attacker, attack.spelt._replace(rolls=[first._replace(repeats=1)]), occasion, ctx)
    verdicts = [*filter(None, hit.verdicts)]
    told = Attacked(
        to=EVERYONE,
        author=ctx.seat,
        text=text,
        name=attacker.name,
        what=attack.what,
        working=hit.working,
        totals=hit.totals,
        faces=hit.faces,
        target=attack.target.number if attack.target and not defender.is_secret else None,
        verdicts=verdicts,
        defender=defender.name,
        defence=attack.defence,
    )
    outcome = None
    if damage and verdicts and "failure" not in verdicts[0]:
        if verdicts[0] == "critical success":
            told.critical = system.critical if system else "as rolled"
            damage = [doubled(part, told.critical) for part in damage]
        parts = attack.spelt._replace(rolls=[part._replace(repeats=1) for part in damage])
        harm = in_the_open(state, attacker, parts, f"{occasion}/damage", ctx)
        told.damage, told.harm, told.faces = harm.working, max(sum(harm.totals), 0), hit.faces + harm.faces
        if track := tracks.main_track(defender.entries):
            outcome = changes.change(state, ctx, attack.defender, Typed(track, f"-{told.harm}", relative=True))
        told.untracked = not track
    told.fare = outcome.fare if isinstance(outcome, Fared) else None
    if isinstance(outcome, EntriesSet):
        told.absorbed, told.change = [None, *outcome.changes][-2:]
    acting = (sheet for sheet, _ in state.order[state.turn : state.turn + state.acting])
    told.out_of_turn = ctx.seat in dict(state.order) and not any(state.controls(ctx.seat, sheet) for sheet in acting)
    yield told
    if isinstance(outcome, Offered):
        yield outcome
