"""Conditions: rules 6 to 8."""

import re
from collections.abc import Iterable

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Duplicate, Illegal, Malformed, NotFound, Seat, Untimely
from dreadpost_rules.names import counted, fold, listed, one_of
from dreadpost_rules.slasher.afterwords import invite
from dreadpost_rules.slasher.events import ConditionsChanged, Died
from dreadpost_rules.slasher.roles import require_living, survivors
from dreadpost_rules.slasher.state import Character, Condition, SlasherState
from dreadpost_rules.slasher.turns import can_frame

# An unmasked slasher keeps their Conditions and gains more, so each of these is true of either side.
MEANINGS: dict[Condition, str] = {
    "Dead": "out of the story, though their player still frames and votes",
    "Pursued": "hunted, with an enemy close behind",
    "Alone": "shares no scene with a friend, only with enemies and NPCs",
    "Unprepared": "cannot roll objects",
    "Foolish": "must do something reckless",
    "Bloodied": "one more d4 with each trait",
    "Lame Duck": "trait dice shrink to d4",
}
CHOICES: tuple[Condition, ...] = ("Alone", "Unprepared", "Foolish", "Bloodied", "Lame Duck")


class SwapConditions(Command, kind="slasher.SwapConditions"):
    # All that are to be active.
    conditions: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        state.table.require_phase("playing")
        pc = require_living(state, ctx)
        if not may_swap(state, ctx.seat):
            raise Untimely("Conditions are changed on your own turn, outside a conflict. Wait until you frame.")
        if not pc.active:
            raise NotFound(f"{pc.name} has no active Condition to swap. They come from Blows.")
        wanted = read_conditions(self.conditions)
        if "Dead" in wanted:
            raise Illegal("Dead cannot be swapped in: it comes from a Blow or from the stakes.")
        require_possible(pc, wanted)
        if len(wanted) != len(pc.active):
            raise Illegal(f"{pc.name} has {counted(len(pc.active), 'active Condition')}, and a swap keeps that number.")
        if set(wanted) == set(pc.active):
            raise Duplicate(f"That is how {pc.name} stands already, so nothing has changed.")
        pc.active = wanted
        yield ConditionsChanged(name=pc.name, active=tuple(wanted))


def may_swap(state: SlasherState, seat: Seat) -> bool:
    """Someone with nobody to cast never gets a turn, so any break between scenes serves as theirs."""
    pc = state.pc(seat)
    if pc is None or (state.conflict and state.conflict.fighter(pc.id)):
        return False
    return state.framer == seat or (not can_frame(state, pc) and None in (state.scene, state.framer))


def read_conditions(typed: str) -> list[Condition]:
    words = re.findall(r"\w+", re.sub(r"lame\W*d\w*", "lame", fold(typed)))
    found = [one_of(word, MEANINGS, "Condition") for word in words if word not in ("a", "and", "then", "none")]
    if len(set(found)) < len(found):
        raise Duplicate("A Condition is named twice there. Name each once.")
    return found


def read_condition(typed: str) -> Condition:
    found = read_conditions(typed)
    if len(found) != 1:
        raise Malformed("Name one Condition. /sheet lists yours.")
    return found[0]


def read_chosen(typed: str) -> list[Condition]:
    chosen = read_conditions(typed)
    if len(chosen) != 3 or not set(chosen) <= set(CHOICES):
        raise Malformed(f"Choose three Conditions from {listed(CHOICES)}. Everyone also has Pursued and Dead.")
    return chosen


def require_possible(character: Character, conditions: Iterable[Condition]) -> None:
    for condition in conditions:
        if condition not in (*character.chosen, "Pursued", "Dead"):
            theirs = listed(["Pursued", *character.chosen], "or")
            raise NotFound(f"{condition} is not on {character.name}'s sheet. Choose {theirs}.")


def activate(state: SlasherState, character: Character, condition: Condition, *, told: bool = True) -> Events:
    character.active.append(condition)
    if condition != "Dead":
        return
    dropped = tuple(thing.name for thing in character.objects)
    if character.seat is not None:
        state.deaths.append(character.id)
    if state.scene and character.innocent:
        state.scene.bloodshed = True
        state.scene.fallen.append(character.id)
    card = location_of(state, character)
    state.untold.pop(character.id, None)
    seats = () if told else invite(state, character, condition)
    write_out(state, character)
    yield Died(
        name=character.name,
        dropped=dropped,
        location="" if card is None else state.cards[card].name,
        left=len(survivors(state)) if character.innocent else None,
        seats=seats,
    )


def revive(state: SlasherState, character: Character) -> None:
    character.active = [condition for condition in character.active if condition != "Dead"]
    state.deaths = [who for who in state.deaths if who != character.id]


def write_out(state: SlasherState, character: Character) -> None:
    """Takes someone off the table. What they carried stays where they were."""
    where = location_of(state, character)
    for thing in character.objects:
        character.sources.remove(thing)
        state.cards[where if where is not None else thing.home or 0].objects.append(thing)
    exit_scene(state, character)


def exit_scene(state: SlasherState, character: Character) -> None:
    character.pawn = None
    if state.scene and character.id in state.scene.cast:
        state.scene.cast.remove(character.id)
    if state.conflict and (fighter := state.conflict.fighter(character.id)):
        state.conflict.fighters.remove(fighter)


def location_of(state: SlasherState, character: Character) -> int | None:
    return state.scene.card if state.scene and character.id in state.scene.cast else character.pawn
