"""Rolling from a sheet, by choice or when the GM calls for it."""

import re
from collections.abc import Generator
from contextlib import suppress
from fractions import Fraction

from dreadpost_rules.any import attacks, scores
from dreadpost_rules.any.calls import call_answered, lacks, separate_rolls
from dreadpost_rules.any.events import CallClosed, Called, Change, EntriesSet, Judged, Rolled, RolledInSecret
from dreadpost_rules.any.formulas import answers, formula, throwable
from dreadpost_rules.any.judging import called_target
from dreadpost_rules.any.lookup import EVERYBODY, require_several
from dreadpost_rules.any.short_forms import leading_entries
from dreadpost_rules.any.state import HIDDEN, MOST_CALLS, AnyGame, Call, Character, SheetId
from dreadpost_rules.any.systems import Rollable, system_of
from dreadpost_rules.any.throws import dice_for, discreetly, in_the_open, next_occasion
from dreadpost_rules.any.untrained import Untrained
from dreadpost_rules.audience import EVERYONE, GM, only
from dreadpost_rules.dice import terms
from dreadpost_rules.dice.grades import chances
from dreadpost_rules.dice.odds import odds
from dreadpost_rules.dice.spelling import written
from dreadpost_rules.dice.terms import Target
from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.model import (
    Ambiguous,
    Forbidden,
    Illegal,
    Malformed,
    NotFound,
    OverLimit,
    Refused,
    Seat,
    Stale,
    Unconfirmed,
)
from dreadpost_rules.names import fold, pick, split, tidy, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.table.presence import hear

WHAT_LIMIT = 100
# The work that a roll's odds may take of the event loop.
QUICK_COUNT = 15_000
MOST_ATTACKS = 20


class Tag(Command, kind="any.Tag"):
    attends = False

    what: str

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("playing")
        character = state.character(ctx.seat)
        if aim := attacks.aim_of(state, self.what, character.entries):
            attacks.plan(state, character, aim)
        else:
            throwable(self.what, state.rollable(character))
        character.tagged = self.what
        return iter(())


class Roll(Command, kind="any.Roll"):
    # Empty for what the GM has called for, or else for what is tagged.
    what: str = ""
    call: int | None = None
    # What is tagged comes first, even if it answers no call.
    tagged: bool = False
    # The NPC that rolls, or a kind's plural for all of them. Empty for the actor's own character.
    by: str = ""
    text: Prose = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("playing")
        text = within(self.text, "narration")
        if self.by:
            yield from _roll_for(state, require_several(state, self.by), " ".join(self.what.split()), text, ctx)
            return
        if state.table.is_gm(ctx.seat) and (aim := attacks.aim_of(state, self.what, {})):
            yield from _attack(state, [Character(name="The GM")], aim, text, ctx)
            return
        character = state.character(ctx.seat)
        mine = [call for call in state.calls if ctx.seat in call.seats and self.call in (None, call.number)]
        what = " ".join(self.what.split()) or self._what_is_tagged(state, character, mine)
        what = yield from _settle_scores(what, [character])
        for name in leading_entries(what, character.entries)[-1:]:
            character.rolled[name] = character.rolled.get(name, 0) + 1
        if not self.call and (aim := attacks.aim_of(state, what, character.entries)):
            character.tagged = ""
            # Prose that goes on to describe this attack must not be offered another.
            state.table.offered[ctx.seat] = [wait.prompt for wait in ctx.rules.waits(state) if ctx.seat in wait.seats]
            yield from _attack(state, [character], aim, text, ctx)
            return
        rolls = _paired_with_calls(what, mine, state.rollable(character))
        answered = any(call for _, call in rolls)
        if self.call and not answered:
            raise Stale("That roll is not asked of you, or you have made it. /next shows what is.")
        if not (what or answered):
            raise Malformed("Say what to roll: [[Spot]] in a post, or /roll dice: Spot. /sheet lists your rolls.")
        character.tagged, owed = "", mine[0].what if mine and not answered else ""
        for number, (part, call) in enumerate(rolls):
            thrown = throw(state, ctx.seat, part, ctx, call=call, text="" if number else text, owed=owed)
            yield from thrown if call and call.secret else _seen_by_maker(thrown, state, ctx)
        if text:
            hear(state, ctx, text)

    def _what_is_tagged(self, state: AnyGame, character: Character, calls: list[Call]) -> str:
        """Empty if an open call comes first."""
        counts = self.tagged or not calls or call_answered(character.tagged, calls, state.rollable(character))
        return character.tagged if counts else ""


def _settle_scores(what: str, rollers: list[Character]) -> Generator[Event, None, str]:
    """Writes on each sheet how the words say that its scores are added, and returns the rest of the words."""
    for roller in rollers:
        if said := scores.answered(what, roller.entries)[1]:
            made = [Change(name, roller.entries[name], value) for name, value in said.items()]
            roller.entries |= said
            yield EntriesSet(to=GM if roller.is_secret else EVERYONE, name=roller.name, changes=made, by_gm=False)
    return scores.answered(what, {})[0]


def _roll_for(state: AnyGame, npcs: list[SheetId], what: str, text: str, ctx: Context) -> Events:
    for sheet in npcs:
        if sheet in state.characters or not state.controls(ctx.seat, sheet):
            raise Forbidden(f"{state.sheet(sheet).name} is no NPC of yours. Leave the name out to roll for yourself.")
    rollers = [state.sheet(sheet) for sheet in npcs]
    what = yield from _settle_scores(what, rollers)
    if aim := attacks.aim_of(state, what, rollers[0].entries, by_npc=True):
        attacks.require_standing(state, npcs[0])
        yield from _attack(state, rollers, aim, text, ctx)
        return
    for roller in rollers:
        with discreetly(roller, f"{roller.name} cannot roll “{what[:60]}”."):
            throwable(what, state.rollable(roller))
    for number, roller in enumerate(rollers):
        thrown = throw(state, ctx.seat, what, ctx, text="" if number else text, sheet=roller)
        yield from _seen_by_maker(thrown, state, ctx)
    _count_as_post(state, text, ctx)


def _attack(state: AnyGame, attackers: list[Character], aim: attacks.Aim, text: str, ctx: Context) -> Events:
    planned = [(attacker, attack) for attacker in attackers for attack in attacks.plan(state, attacker, aim)]
    if len(planned) > MOST_ATTACKS:
        raise OverLimit(f"That is {len(planned)} attacks, and one bracket makes {MOST_ATTACKS} at most.")
    for number, (attacker, attack) in enumerate(planned):
        if not state.is_down(attack.defender):
            yield from attacks.strike(state, attacker, attack, ctx, "" if number else text)
    _count_as_post(state, text, ctx)


def _count_as_post(state: AnyGame, text: str, ctx: Context) -> None:
    """In an order, an attack or an NPC's roll takes its maker's turn whatever the words, and with none."""
    if text or state.order:
        hear(state, ctx, "" if state.order else text)


def _seen_by_maker(events: Events, state: AnyGame, ctx: Context) -> Events:
    """Whoever chooses to roll in secret sees it too."""
    for event in events:
        yield event
        if isinstance(event, Rolled) and event.to == GM and not state.table.is_gm(ctx.seat):
            yield event.model_copy(update={"to": only(ctx.seat)})


def _paired_with_calls(what: str, calls: list[Call], entries: dict[str, str]) -> list[tuple[str, Call | None]]:
    """Each roll in the words, with the call that it answers. A call is answered once."""
    rolls = []
    for part in separate_rolls(what, calls, entries):
        call = call_answered(part, calls, entries) if part else next(iter(calls), None)
        calls = [other for other in calls if other is not call]
        rolls.append((part, call))
    return rolls


class CallFor(Command, kind="any.CallFor"):
    who: str
    what: str
    target: int | None = None
    partial: int | None = None
    hidden_target: bool = False
    secret: bool = False
    automatic: bool = False

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.require_runner(ctx.actor, "playing")
        self._check_targets()
        if len(state.calls) >= MOST_CALLS:
            raise OverLimit(f"{MOST_CALLS} calls are open already. Close one from /gm secrets, or wait for it.")
        what, seats = tidy(self.what, "roll", WHAT_LIMIT), self._seats(state)
        able = [seat for seat in seats if not lacks(what, state.rollable(state.characters[seat]))]
        firsts = [roll for seat in able or seats for roll in self._rolls_of(state, what, state.characters[seat])[:1]]
        if not (able or ctx.confirmed):
            raise Unconfirmed(f"“{what}” is on none of their sheets, so each will choose what to roll. Call for it?")
        secret = self.secret or any(first.secret for first in firsts)
        if secret or self.hidden_target:
            state.table.require_gm(ctx.actor)
        for character in (state.characters[seat] for seat in seats):
            # What was picked up before the call would be thrown in its place.
            character.tagged = character.tagged if answers(character.tagged, what, state.rollable(character)) else ""
        state.calls_made += 1
        options = self.model_dump(exclude={"who", "what"}) | {"secret": secret}
        state.calls.append(Call(number=state.calls_made, seats=seats, what=what, **options))
        yield Called(
            to=EVERYONE,
            number=state.calls_made,
            seats=[seat for seat in seats if not state.table.absent(seat)],
            names=[state.characters[seat].name for seat in seats],
            what=what,
            target=None if self.hidden_target else self.target,
            partial=None if self.hidden_target else self.partial,
            secret=secret,
            automatic=self.automatic,
        )

    def _check_targets(self) -> None:
        if self.target is None and (self.hidden_target or self.partial is not None):
            raise Malformed("Give the target too, as the total that is a full success.")
        if self.target is not None and self.partial is not None and self.partial >= self.target:
            raise Malformed(f"A partial success must take less than the target of {self.target}.")

    def _rolls_of(self, state: AnyGame, what: str, character: Character) -> list[terms.Roll]:
        """The rolls that the call asks of this character, unless they must choose. Refuses one that cannot be made."""
        try:
            rolls = throwable(what, state.rollable(character)).rolls
        except (Untrained, scores.BareScore):
            return []
        except Ambiguous:
            raise
        except Refused as fault:
            raise Illegal(f"{character.name} cannot roll that. {fault}") from None
        if self.target is not None and any(each.target and not each.usual for each in rolls):
            harder = f" For a harder roll, call for {what} hard, or {what}-20." if rolls[0].bare is not None else ""
            raise Malformed(f"{what} has a target of its own. Leave the target option out.{harder}")
        if self.partial is not None and called_target(rolls[0], 0, None, state.rollable(character).system).under:
            raise Malformed("This table rolls under its targets, with no partial success. Leave partial out.")
        return rolls

    def _seats(self, state: AnyGame) -> list[Seat]:
        named = [(character.name, seat) for seat, character in state.characters.items()]
        if fold(self.who) in EVERYBODY:
            seats = [seat for _, seat in named if not state.table.absent(seat)]
        elif fold(self.who) in (fold(name) for name, _ in named):
            seats = [pick(self.who, named, "character")]
        else:
            seats = [pick(one, named, "character") for one in split(re.sub(r" (?:and|&) ", ",", self.who))]
        if not seats:
            raise NotFound("Nobody is in play to roll that. Name a character, or wait until somebody is back.")
        return list(dict.fromkeys(seats))


class CloseCall(Command, kind="any.CloseCall"):
    """Does now what its deadline would."""

    number: int

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.require_runner(ctx.actor, "playing")
        call = next((call for call in state.calls if call.number == self.number), None)
        if call is None:
            raise Stale("That call is closed already. /board shows those that are open.")
        yield from close(state, call, ctx)


def close(state: AnyGame, call: Call, ctx: Context) -> Events:
    for seat in list(call.seats) if call.automatic else ():
        # Their sheet may have changed since the call.
        with suppress(Refused):
            yield from throw(state, seat, "", ctx, call=call, automatic=True)
    if call.seats:
        state.calls.remove(call)
        yield CallClosed(to=EVERYONE, what=call.what, names=[state.characters[seat].name for seat in call.seats])


def throw(
    state: AnyGame,
    seat: Seat,
    what: str,
    ctx: Context,
    *,
    call: Call | None = None,
    text: str = "",
    automatic: bool = False,
    owed: str = "",
    sheet: Character | None = None,
    amount: bool = False,
) -> Events:
    """For this seat's own character, or else from `sheet`. An `amount`, such as damage, takes no table's dice."""
    character, what = sheet or state.characters[seat], what or (call.what if call else "")
    entries = Rollable(character.entries, state.dice, character.off_sheet, amount=amount)
    try:
        spelt, blind = throwable(what, entries), bool(call and call.secret)
    except scores.BareScore as question:
        # A change to a sheet has no room for the answer.
        raise Malformed(str(question)) if amount else question from None
    secret, first = blind or any(each.secret for each in spelt.rolls), spelt.rolls[0]
    if aim := call and _target_of(call, first, entries):
        spelt.rolls[0] = first.against(aim)
    occasion = _record_roll(state, seat, call)
    totals, working, own, faces = (
        in_the_open(state, sheet, spelt, occasion, ctx)
        if sheet and not secret
        else dice_for(spelt, occasion, ctx, seat=seat if seat in state.characters else None, secret=secret)
    )
    target = aim.number if aim else None
    verdicts = list(filter(None, own[: first.repeats] if aim else own))
    hidden = bool(call and call.hidden_target and not blind)
    if secret:
        # What a player chooses to roll in secret may tell as much as how it falls.
        yield RolledInSecret(to=EVERYONE, author=seat, text=text, name=character.name, what=what if blind else "")
    yield Rolled(
        to=GM if secret else EVERYONE,
        author=seat,
        text="" if secret else text,
        name=character.name,
        what=what,
        working=working,
        totals=totals,
        faces=faces,
        target=None if hidden else target,
        verdicts=[] if hidden else verdicts,
        automatic=automatic,
        owed=owed,
    )
    if hidden and target is not None:
        yield Judged(to=GM, name=character.name, what=what, totals=totals, target=target, verdicts=verdicts)


def _record_roll(state: AnyGame, seat: Seat, call: Call | None) -> str:
    """Marks the call as answered, or counts a roll that answers none. Returns the occasion that fixes its dice."""
    if not call:
        return next_occasion(state, seat)
    call.seats.remove(seat)
    state.calls = [each for each in state.calls if each.seats]
    return f"call {call.number}/seat {seat}"


def _target_of(call: Call, made: terms.Roll, entries: Rollable) -> Target | None:
    """A target in the call's own words, as in "Spot vs 15", is for an answer that leaves it out."""
    if call.target is not None:
        return called_target(made, call.target, call.partial, entries.system)
    if (made.target and not made.usual) or lacks(call.what, entries):
        return None
    asked = formula(call.what, entries).rolls[0]
    return None if asked.usual else asked.target


def throw_hidden(state: AnyGame, character: Character, what: str, ctx: Context) -> Rolled:
    """For a hidden entry. It is not counted among its owner's rolls, whose dice and luck must not depend on it."""
    state.rolls[HIDDEN] = state.rolls.get(HIDDEN, 0) + 1
    spelt, occasion = throwable(what, character.entries), f"hidden/roll {state.rolls[HIDDEN]}"
    totals, working, _, faces = dice_for(spelt, occasion, ctx, seat=None, secret=True)
    return Rolled(
        to=GM, author=ctx.seat, text="", name="The GM", what=what, working=working, totals=totals, faces=faces
    )


def aimed(what: str, entries: dict[str, str], target: int | None) -> terms.Roll:
    """The first part of a roll, with a call's target if there is one."""
    roll = formula(what, entries).rolls[0]
    return roll if target is None else roll.against(called_target(roll, target, None, system_of(entries)))


def chance(what: str, entries: dict[str, str], target: int | None) -> float | None:
    """Of a full success. None with no target, or where that is slow to count."""
    with suppress(Refused):
        roll = aimed(what, entries, target)
        counted = odds(written(roll), QUICK_COUNT)
        if aim := roll.target:
            exact = counted.chance(aim)
            if roll.grades:
                weights = chances(roll, QUICK_COUNT)
                short = weights["partial success"] + weights["failure"] + weights["critical failure"]
                exact = 1 - Fraction(short, weights.total())
            # Dice that explode are counted only so far, and a float rounds the surest things to all.
            certain = exact in (0, 1) and not (counted.open_ended and bool(exact) == aim.under)
            return float(exact) if certain else min(max(float(exact), 1e-9), 1 - 1e-9)
    return None
