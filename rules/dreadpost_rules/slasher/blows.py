"""Taking the Blow, giving, and what losing costs: rules 7, 17, 21, 24 and 30."""

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Duplicate, Malformed, OverLimit, Unconfirmed, Untimely
from dreadpost_rules.names import listed, one_of
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.afterwords import invite
from dreadpost_rules.slasher.conditions import activate, exit_scene, read_condition, require_possible
from dreadpost_rules.slasher.events import BlowTaken, ConflictEnded, Exited, Gave, Marked
from dreadpost_rules.slasher.npcs import GROUPS
from dreadpost_rules.slasher.prizes import award
from dreadpost_rules.slasher.roles import names_of, narration, player_of, require_conflict, require_fighters
from dreadpost_rules.slasher.stakes import HARMED_ENOUGH
from dreadpost_rules.slasher.state import (
    ANSWERS,
    MASK,
    Answer,
    Character,
    Condition,
    Conflict,
    Fighter,
    Side,
    SlasherState,
)


class TakeTheBlow(Command, kind="slasher.TakeTheBlow"):
    condition: str | None = None
    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict, theirs = require_conflict(state), require_fighters(state, ctx)
        beaten = [fighter for fighter in theirs if fighter.side == conflict.beaten and not fighter.stood]
        if not beaten:
            raise Untimely("Only the side that has just lost an exchange can take the Blow. See /board.")
        if not (able := [fighter for fighter in beaten if can_take_blow(fighter)]):
            raise OverLimit("The unidentified slasher takes one Blow a conflict, and has had it.")
        character = state.character(able[0].id)
        condition = self._condition(character) if character.chosen else None
        if not ctx.confirmed and (condition == "Dead" or last_blow(character, able[0])):
            raise Unconfirmed(f"This Blow kills {character.name}, for good. Take it?")
        able[0].silent = False
        yield from narration(ctx.seat, character.name, self.text)
        yield from take_blow(state, conflict, able[0], condition, by_order=False, told=bool(self.text.strip()))

    def _condition(self, character: Character) -> Condition:
        if not self.condition and character.inactive[1:]:
            raise Malformed(f"Say which Condition the Blow activates: {listed(character.inactive, 'or')}.")
        if not self.condition:
            return character.inactive[0] if character.inactive else "Dead"
        return _inactive(character, self.condition)


class Give(Command, kind="slasher.Give"):
    # The Condition to suffer, if losing costs one.
    condition: str | None = None
    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict, theirs = require_conflict(state), require_fighters(state, ctx)
        able = [fighter for fighter in theirs if conflict.beaten in (None, fighter.side) and not fighter.stood]
        if not able:
            raise Untimely("You have nothing to concede just now. /board shows who is awaited.")
        giving = [fighter for fighter in able if fighter.side == able[0].side]
        if (dying := names_of(state, (each for each in giving if each.mortal))) and not ctx.confirmed:
            raise Unconfirmed(f"Life is at stake: to give is the end of {listed(dying)}. Give?")
        for fighter in giving:
            character = state.character(fighter.id)
            if self.condition and character.chosen:
                fighter.prefers = _inactive(character, self.condition)
            if not fighter.committed:
                fighter.tags = []
            fighter.gave, fighter.committed, fighter.silent, fighter.told = True, True, False, bool(self.text.strip())
        yield from narration(ctx.seat, listed(names_of(state, giving)), self.text)
        yield Gave(name=listed(names_of(state, giving)), why="chose")


class BlowOrGive(Command, kind="slasher.BlowOrGive"):
    """Either answer to a lost exchange, for a menu that has both."""

    # As in "blow Bloodied" or "give".
    order: str = ""
    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        answer, condition = read_order(self.order)
        if answer == "ask":
            raise Malformed("Say whether you take the Blow or give.")
        return (TakeTheBlow if answer == "blow" else Give)(condition=condition, text=self.text).apply(state, ctx)


def read_order(order: str) -> tuple[Answer, str]:
    """An answer to a lost exchange, and the Conditions that follow it."""
    word, _, conditions = order.partition(" ")
    return one_of(word, ANSWERS, "answer"), conditions


def can_take_blow(fighter: Fighter) -> bool:
    return fighter.id != MASK or not fighter.blows


def is_silent(state: SlasherState, fighter: Fighter) -> bool:
    seat = player_of(state, state.character(fighter.id))
    return fighter.silent or (seat is not None and state.table.absent(seat))


def take_blow(
    state: SlasherState,
    conflict: Conflict,
    fighter: Fighter,
    condition: Condition | None,
    *,
    by_order: bool,
    told: bool,
) -> Events:
    character = state.character(fighter.id)
    condition = "Dead" if last_blow(character, fighter) else condition
    fighter.blows += 1
    fighter.newly_alone |= condition == "Alone"
    fighter.stood = True
    if not conflict.singly:
        struggle_on(conflict)
    untold = not told and condition != "Dead" and bool(invite(state, character, condition))
    yield BlowTaken(name=character.name, condition=condition, by_order=by_order, untold=untold)
    if condition:
        yield from activate(state, character, condition, told=told)


def struggle_on(conflict: Conflict) -> None:
    conflict.exchange, conflict.beaten, conflict.struggling = conflict.exchange + 1, None, conflict.beaten
    for each in conflict.fighters:
        each.committed = each.gave = each.stood = False


def ordered_blow(state: SlasherState, fighter: Fighter) -> tuple[bool, Condition | None]:
    """Whether a standing order takes this Blow, and as what. No order ever kills."""
    character, orders = state.character(fighter.id), state.orders_for(fighter.id)
    if orders.answer != "blow" or last_blow(character, fighter):
        return False, None
    options = [each for each in orders.conditions or character.inactive if each in character.inactive]
    return bool(options or not character.chosen), next(iter(options), None)


def conclude(state: SlasherState, conflict: Conflict, winner: Side | None) -> Events:
    winners, losers = ([], []) if winner is None else (conflict.side(winner), conflict.side(1 - winner))
    marked = [losing_marks(state, conflict, fighter) for fighter in losers]
    lost = winner == 1 - conflict.named_by
    thwarted = [each for each in (*conflict.out, *losers) if lost and each.side == conflict.named_by]
    state.conflict = None
    yield ConflictEnded(
        stakes=conflict.stakes,
        counter=conflict.counter,
        winners=names_of(state, winners),
        thwarted=names_of(state, thwarted),
        driven_off=conflict.arena == "Fighting" and any(fighter.id == MASK for fighter in losers),
    )
    for fighter, marks in zip(losers, marked, strict=True):
        yield from _pay(state, fighter, marks=marks)
    if winner is not None:
        yield from award(state, conflict, winner)


def drop_out(state: SlasherState, conflict: Conflict, fighter: Fighter) -> Events:
    """For someone who gives while an ally goes on. They have lost, however it ends."""
    marks = losing_marks(state, conflict, fighter)
    conflict.fighters.remove(fighter)
    conflict.out.append(fighter)
    for face in fighter.hand:
        conflict.hands[fighter.side].remove(face)
    yield from _pay(state, fighter, marks=marks)


def _pay(state: SlasherState, fighter: Fighter, *, marks: bool) -> Events:
    character = state.character(fighter.id)
    if fighter.mortal and is_silent(state, fighter) and not character.reprieved:
        character.reprieved = True
        if character.inactive:
            yield from _mark(state, character, fighter)
        exit_scene(state, character)
        yield Exited(name=character.name, why="silent")
    elif fighter.mortal:
        yield from activate(state, character, "Dead", told=fighter.told)
    elif marks:
        yield from _mark(state, character, fighter)


def losing_marks(state: SlasherState, conflict: Conflict, fighter: Fighter) -> bool:
    """A slasher is marked too, or one who never took a Blow could never be killed."""
    character = state.character(fighter.id)
    facing_slasher = any(state.character(each.id).slasher for each in conflict.side(1 - fighter.side))
    unharmed = character.chosen and len(character.active) < HARMED_ENOUGH and not fighter.blows
    return bool(unharmed) and character.slasher != facing_slasher and not fighter.mortal


def _mark(state: SlasherState, character: Character, fighter: Fighter) -> Events:
    ordered = (fighter.plan or state.orders_for(character.id)).conditions
    wishes = (fighter.prefers, *ordered, *(character.chosen if character.slasher else ()), *character.inactive)
    condition = next(wish for wish in wishes if wish and wish in character.inactive)
    yield Marked(name=character.name, condition=condition)
    yield from activate(state, character, condition)


def last_blow(character: Character, fighter: Fighter) -> bool:
    return bool(character.profile) and not character.slasher and fighter.blows == len(GROUPS) - 1


def _inactive(character: Character, typed: str) -> Condition:
    condition = read_condition(typed)
    require_possible(character, [condition])
    if condition in character.active:
        left = listed([*character.inactive, "Dead"], "or")
        raise Duplicate(f"{character.name} is {condition} already, and must activate another: {left}.")
    return condition
