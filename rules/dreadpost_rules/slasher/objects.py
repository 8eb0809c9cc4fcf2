"""Objects: rules 13 and 14."""

from collections.abc import Iterator
from typing import NamedTuple

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal, Malformed, NotFound, OverLimit, Untimely
from dreadpost_rules.names import pick, unused
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.characters import describe, pick_up
from dreadpost_rules.slasher.conditions import location_of
from dreadpost_rules.slasher.events import ObjectHandled
from dreadpost_rules.slasher.pools import draw, holds, read_entry, read_pool, spell
from dreadpost_rules.slasher.roles import (
    director,
    find_character,
    narration,
    note_spoken,
    played_by,
    require_actor,
    require_director,
    require_living,
    require_on_stage,
    require_pc,
    require_scene,
    voice,
)
from dreadpost_rules.slasher.state import Character, SlasherState, Source


class Whereabouts(NamedTuple):
    thing: Source
    # The list that holds it: a sheet's or a card's.
    among: list[Source]
    card: int | None


class NameObject(Command, kind="slasher.NameObject"):
    # With its dice, as in "Chainsaw 2d6", unless those are given apart.
    name: str
    dice: str = ""
    fixed: bool = False
    spotlight: bool = False
    take: bool = False
    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        scene = require_scene(state)
        framing = director(state) == ctx.seat
        finder = require_pc(state, ctx) if framing else require_actor(state, ctx, None)
        card, entry = state.cards[scene.card], read_entry(self.name)
        dice = read_pool(self.dice) if self.dice else entry.dice
        if self.take and (self.fixed or not state.in_scene(finder)):
            raise Illegal("Only someone in the scene can take it, and only if it can be moved. Leave out take.")
        if entry.dice not in ([], dice):
            raise Malformed(f"{entry.name} is given both {spell(entry.dice)} and {spell(dice)}. Give its dice once.")
        if (self.spotlight or entry.spotlight) and not spotlight_free(state, scene.card):
            raise OverLimit(f"The camera dwells on one object from each place, and {card.name} has had its own.")
        if len(set(dice)) != 1 or not holds(card.dice, dice):
            raise Malformed(
                f"An object takes dice of one size from this card, as in “Chainsaw 2d6”. "
                f"{card.name} has {spell(card.dice)} left."
            )
        name = unused(entry.name, (each.thing.name for each in all_objects(state)), "thing")
        draw(card.dice, dice)
        thing = Source(id=state.new_id(), kind="object", name=name, dice=dice, home=scene.card, fixed=self.fixed)
        thing.spotlight = self.spotlight or entry.spotlight
        card.objects.append(thing)
        shown = f"{describe(thing)} (fixed in place)" if self.fixed else describe(thing)
        note_spoken(state, ctx.seat)
        yield from narration(ctx.seat, voice(state, ctx.seat) or finder.name, self.text)
        yield ObjectHandled(name=finder.name, how="found", thing=shown, where=card.name)
        if self.take:
            yield from TakeObject(name=name).apply(state, ctx)


class TakeObject(Command, kind="slasher.TakeObject"):
    name: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        pc, here = _handler(state, ctx)
        thing, among, card = find_object(state, self.name)
        if card != here:
            raise NotFound(f"{thing.name} is not lying at {state.cards[here].name}. /board shows where it is.")
        if thing.fixed:
            raise Illegal(f"{thing.name} cannot be moved. You can tag it in a conflict here.")
        among.remove(thing)
        pc.sources.append(thing)
        pick_up(state, pc, [thing])
        yield ObjectHandled(name=pc.name, how="took", thing=thing.name, where=state.cards[here].name)


class DropObject(Command, kind="slasher.DropObject"):
    name: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        pc, here = _handler(state, ctx)
        thing = _let_go(pc, self.name)
        state.cards[here].objects.append(thing)
        yield ObjectHandled(name=pc.name, how="dropped", thing=thing.name, where=state.cards[here].name)


class GiveObject(Command, kind="slasher.GiveObject"):
    name: str
    to: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        pc, here = _handler(state, ctx)
        other = find_character(state, self.to)
        require_on_stage(state, other)
        if other is pc or not other.chosen or location_of(state, other) != here:
            raise Illegal(f"An object goes to another player's character in the same place, which {other.name} is not.")
        thing = _let_go(pc, self.name)
        other.sources.append(thing)
        yield ObjectHandled(name=pc.name, how="gave", thing=thing.name, where=other.name)


class VetoObject(Command, kind="slasher.VetoObject"):
    name: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        framer = require_director(state, ctx, "veto an object")
        thing, among, home = _still_open(state, self.name)
        among.remove(thing)
        state.cards[home].dice += thing.dice
        yield ObjectHandled(name=framer.name, how="vetoed", thing=thing.name, where=state.cards[home].name)


class FixObject(Command, kind="slasher.FixObject"):
    """Says that an object cannot be moved, or that a fixed one can."""

    name: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        framer = require_director(state, ctx, "say whether an object can be moved")
        thing, among, home = _still_open(state, self.name)
        thing.fixed = not thing.fixed
        among.remove(thing)
        state.cards[home].objects.append(thing)
        where = state.cards[home].name
        yield ObjectHandled(name=framer.name, how="fixed" if thing.fixed else "freed", thing=thing.name, where=where)


def all_objects(state: SlasherState) -> Iterator[Whereabouts]:
    for index, card in enumerate(state.cards):
        yield from (Whereabouts(thing, card.objects, index) for thing in card.objects)
    for character in state.characters:
        yield from (Whereabouts(thing, character.sources, None) for thing in character.objects)


def spotlight_free(state: SlasherState, card: int) -> bool:
    return not any(each.thing.spotlight and each.thing.home == card for each in all_objects(state))


def find_object(state: SlasherState, typed: str) -> Whereabouts:
    return pick(typed, ((each.thing.name, each) for each in all_objects(state)), "object")


def handler_of(state: SlasherState, seat: int) -> Character | None:
    """Whose hands a player uses: their PC's, or those of the NPC slasher that they play."""
    hands = (each for each in played_by(state, seat) if each.chosen and each in state.cast)
    pc = state.pc(seat)
    return next(hands, pc if pc and pc.alive else None)


def _handler(state: SlasherState, ctx: Context) -> tuple[Character, int]:
    state.table.require_phase("playing")
    pc = handler_of(state, ctx.seat) or require_living(state, ctx)
    if (here := location_of(state, pc)) is None:
        raise Illegal(f"{pc.name} is not at any location. Wait to be cast, or use /scene move.")
    return pc, here


def _let_go(pc: Character, typed: str) -> Source:
    thing = pick(typed, ((thing.name, thing) for thing in pc.objects), f"object that {pc.name} carries")
    pc.sources.remove(thing)
    return thing


def _still_open(state: SlasherState, typed: str) -> tuple[Source, list[Source], int]:
    thing, among, _ = find_object(state, typed)
    if thing.home is None or thing.rolled:
        raise Untimely(f"{thing.name} is part of the story now. The table can change it with /game amend.")
    return thing, among, thing.home
