"""Which of a character's dice bear on a conflict: rule 16. It is the player's choice, and this only suggests."""

from collections.abc import Collection

from dreadpost_rules.model import Seat
from dreadpost_rules.slasher.roles import fighters_of, played_by
from dreadpost_rules.slasher.state import Arena, SlasherState, Source
from dreadpost_rules.slasher.tags import named_in, taggable


def at_hand(state: SlasherState, seat: Seat) -> list[Source]:
    """What this player could tag: in the conflict that they are in, or else in one that they opened or joined."""
    if state.conflict and (fighters := fighters_of(state, seat)):
        return [source for fighter in fighters for source in taggable(state, state.conflict, fighter)]
    barred = [*state.exposed, *(state.conflict.struck if state.conflict else ())]
    return [
        source
        for actor in played_by(state, seat)[:1]
        for source in actor.sources
        if source.group is None and source.id not in barred
        if source.kind != "object" or "Unprepared" not in actor.active
    ]


def is_plain(entry: Source, arena: Arena, company: Collection[str]) -> bool:
    """It needs no excuse: a weapon in a fight, the slasher's own ways in a hunt, or a tie to somebody who is there."""
    if entry.kind == "object":
        return arena == "Fighting"
    if entry.kind == "trait":
        return bool(entry.seen_in) and arena != "Social"
    return arena == "Social" and bool(named_in(entry.name, company))
