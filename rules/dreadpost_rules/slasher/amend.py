"""Corrections by the table: any value on a sheet, a card or an object."""

from collections.abc import Callable
from functools import partial

from dreadpost_rules.game import Context, Event, Events
from dreadpost_rules.model import Illegal, Malformed, OverLimit, Untimely
from dreadpost_rules.names import fold, listed, pick, tidy, unused
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.characters import BUDGETS, add_source, describe, free_name
from dreadpost_rules.slasher.conditions import activate, read_chosen, read_conditions, require_possible, revive
from dreadpost_rules.slasher.events import Amended
from dreadpost_rules.slasher.locations import claim_card
from dreadpost_rules.slasher.objects import Whereabouts, all_objects
from dreadpost_rules.slasher.pools import Written, one_name, read_entry, read_pool, spell
from dreadpost_rules.slasher.state import ARENAS, MASK, Arena, Card, Character, Kind, SlasherState, Source
from dreadpost_rules.table.motions import Decision

MOST_SOURCES = 24
# Makes a change from the value as typed, and returns the value as understood with whatever followed from it.
Setter = Callable[[str], tuple[str, list[Event]] | str]


class Amend(Decision, kind="slasher.Amend"):
    confirms = True
    # One of `amendable`, such as "Ann: Fighting".
    what: str
    value: str
    reason: Prose

    def question(self, state: SlasherState, ctx: Context) -> str:
        state.table.require_phase("lobby", "playing")
        change, _ = self._make(state.model_copy(deep=True))
        return f"Amend {change}, because “{self._reason()}”?"

    def carry(self, state: SlasherState, ctx: Context) -> Events:
        change, events = self._make(state)
        yield Amended(change=change, reason=self._reason())
        yield from events

    def _reason(self) -> str:
        return tidy(self.reason, "reason", 200)

    def _make(self, state: SlasherState) -> tuple[str, list[Event]]:
        setters = amendable(state)
        options = [(name.replace(":", ""), name) for name in setters]
        what = pick(self.what.replace(":", " "), options, "value on a sheet, card or object")
        made = setters[what](self.value)
        value, events = (made, []) if isinstance(made, str) else made
        return f"{what} to {value}", events


def amendable(state: SlasherState) -> dict[str, Setter]:
    setters: dict[str, Setter] = {}
    for each in state.figures:
        fields: dict[str, Setter] = {arena: partial(_stat, each, arena) for arena in ARENAS if arena in each.stats}
        fields |= {s.name: partial(_rewrite, each.sources, s) for s in each.sources if s.name and s.kind != "object"}
        if each.id != MASK:
            fields["name"] = partial(_name, state, each)
            fields["active Conditions"] = partial(_active, state, each)
            fields |= {f"new {kind}": partial(_new_entry, state, each, kind) for kind in BUDGETS}
        if each.seat is not None:
            fields["possible Conditions"] = partial(_chosen, each)
            fields |= {f"unnamed {kind} dice": partial(_unnamed, each, kind) for kind in BUDGETS}
        if not each.slasher:
            fields["location"] = partial(_pawn, state, each)
        setters |= {f"{each.name}: {field}": setter for field, setter in fields.items()}
    for number, card in enumerate(state.cards, 1):
        title = card.name or f"Card {number}"
        setters[f"{title}: place name"] = partial(_card_name, state, card)
        setters[f"{title}: card dice"] = partial(_card_dice, card)
    for found in all_objects(state):
        setters[f"{found.thing.name}: object"] = partial(_rewrite, found.among, found.thing)
        setters[f"{found.thing.name}: whereabouts"] = partial(_whereabouts, state, found)
        setters[f"{found.thing.name}: fixed"] = partial(_fixed, found)
    return setters


def _name(state: SlasherState, character: Character, typed: str) -> str:
    character.name = free_name(state, typed, character)
    return character.name


def _stat(character: Character, arena: Arena, typed: str) -> str:
    character.stats[arena] = read_pool(f"{typed.strip()}d6" if typed.strip().isdigit() else typed)
    return spell(character.stats[arena])


def _unnamed(character: Character, kind: Kind, typed: str) -> str:
    character.unnamed[kind] = read_pool(typed)
    return spell(character.unnamed[kind])


def _chosen(character: Character, typed: str) -> str:
    character.chosen = read_chosen(typed)
    require_possible(character, character.active)
    return listed(character.chosen)


def _active(state: SlasherState, character: Character, typed: str) -> tuple[str, list[Event]]:
    state.table.require_phase("playing")
    wanted, was_alive = read_conditions(typed), character.alive
    require_possible(character, wanted)
    character.active = [condition for condition in wanted if condition != "Dead" or not was_alive]
    if "Dead" not in wanted:
        revive(state, character)
    events = list(activate(state, character, "Dead")) if was_alive and "Dead" in wanted else []
    return listed(wanted) or "none", events


def _pawn(state: SlasherState, character: Character, typed: str) -> str:
    if character in state.cast or not character.alive:
        raise Untimely(f"{character.name}'s pawn cannot move while they are in a scene, or Dead.")
    character.pawn = claim_card(state, typed)
    return state.cards[character.pawn].name


def _new_entry(state: SlasherState, character: Character, kind: Kind, typed: str) -> str:
    if len(character.sources) >= MOST_SOURCES:
        raise OverLimit(f"{character.name}'s sheet is full. Amend one of its entries to “none” first.")
    return describe(add_source(state, character, kind, _with_dice(typed)))


def _rewrite(among: list[Source], source: Source, typed: str) -> str:
    if fold(typed) == "none":
        among.remove(source)
        return "none"
    entry = _with_dice(typed)
    source.name = unused(entry.name, (other.name for other in among if other is not source), "sheet entry")
    source.dice, source.spotlight = entry.dice, entry.spotlight
    return describe(source)


def _with_dice(typed: str) -> Written:
    if not (entry := read_entry(typed)).dice:
        raise Malformed("Write the whole entry, such as Athlete 2d6, with a * after it for the spotlight.")
    return entry


def _card_name(state: SlasherState, card: Card, typed: str) -> str:
    card.name = unused(one_name(typed, "location"), (c.name for c in state.cards if c is not card), "location")
    return card.name


def _card_dice(card: Card, typed: str) -> str:
    card.dice = read_pool(typed)
    return spell(card.dice)


def _whereabouts(state: SlasherState, found: Whereabouts, typed: str) -> str:
    holders = [(each.name, each.sources) for each in state.figures if each.alive and not found.thing.fixed]
    places = [(card.name, card.objects) for card in state.cards if card.name]
    name, among = pick(typed, ((each[0], each) for each in holders + places), "place or carrier")
    found.among.remove(found.thing)
    among.append(found.thing)
    return name


def _fixed(found: Whereabouts, typed: str) -> str:
    found.thing.fixed = pick(typed, [("yes", True), ("no", False)], "answer")
    if found.thing.fixed and found.card is None:
        raise Illegal(f"{found.thing.name} is being carried. Amend its whereabouts first.")
    return "yes" if found.thing.fixed else "no"
