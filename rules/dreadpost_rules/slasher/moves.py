"""What a player can do now. Buttons are drawn from this."""

from collections.abc import Iterator
from typing import Literal

from dreadpost_rules.model import Seat
from dreadpost_rules.slasher.blows import can_take_blow
from dreadpost_rules.slasher.characters import MOST_PLAYERS
from dreadpost_rules.slasher.conditions import location_of, may_swap
from dreadpost_rules.slasher.conflicts import may_call_off, may_flee, onlookers, opponents_of, other_arenas
from dreadpost_rules.slasher.exchanges import pending
from dreadpost_rules.slasher.frames import up_next
from dreadpost_rules.slasher.hunt import must_choose
from dreadpost_rules.slasher.inheritance import undecided
from dreadpost_rules.slasher.labels import LABELS_A_CONFLICT, unlabelled
from dreadpost_rules.slasher.npcs import MOST_NPCS, may_voice
from dreadpost_rules.slasher.objects import all_objects, handler_of
from dreadpost_rules.slasher.offscreen import obstacle
from dreadpost_rules.slasher.orders import under_orders
from dreadpost_rules.slasher.roles import director, fighters_of, in_play, on_stage, played_by
from dreadpost_rules.slasher.scenes import may_finish
from dreadpost_rules.slasher.stakes import judges, may_consent, may_propose
from dreadpost_rules.slasher.state import MASK, Character, Conflict, SlasherState
from dreadpost_rules.slasher.tags import strikable

Move = Literal[
    "join", "start", "frame", "pass", "identify", "claim", "roll", "label", "possess", "blow", "give", "answer",
    "flee", "arena", "propose", "consent", "call off", "side", "strike", "conflict", "end", "find", "take", "drop",
    "hand", "veto", "name", "swap", "move", "npc", "name npc", "skip", "orders",
    "attack", "lurk", "frame ahead", "omen", "clue", "premise",
]  # fmt: skip


def moves(state: SlasherState, seat: Seat | None) -> tuple[Move, ...]:
    table, pc = state.table, state.pc(seat)
    possible: dict[Move, object] = {}
    if table.phase in ("lobby", "playing"):
        room = len(state.pcs) < MOST_PLAYERS and not state.revealed
        possible["join"] = table.phase == "lobby" if pc else room
        possible["premise"] = table.phase == "lobby" and seat == table.host
        possible["start"] = table.phase == "lobby" and seat == table.host
    if pc and seat is not None and table.phase == "playing":
        if state.conflict:
            possible |= _in_conflict(state, state.conflict, seat)
        possible |= _in_story(state, pc, seat)
        possible |= _with_objects(state, seat)
    return tuple(move for move, able in possible.items() if able)


def _in_conflict(state: SlasherState, conflict: Conflict, seat: Seat) -> Iterator[tuple[Move, object]]:
    theirs = fighters_of(state, seat)
    awaited = [fighter for fighter in pending(conflict) if fighter in theirs]
    rolling = awaited if conflict.beaten is None else []
    masked = any(fighter.id == MASK for fighter in rolling)
    yield "answer", conflict.offer and seat in judges(state, conflict)
    yield "roll", rolling
    yield "label", masked and unlabelled(state) and conflict.labels < LABELS_A_CONFLICT
    yield "possess", masked and state.character(MASK).unnamed["object"]
    yield "blow", conflict.beaten is not None and any(map(can_take_blow, awaited))
    yield "give", awaited
    yield "flee", any(may_flee(state, conflict, fighter) for fighter in rolling)
    yield "arena", rolling and other_arenas(state, conflict, rolling[0])
    yield "propose", any(may_propose(conflict, fighter) for fighter in theirs)
    yield "consent", any(may_consent(conflict, fighter) for fighter in theirs)
    yield "call off", any(may_call_off(state, conflict, fighter) for fighter in theirs)
    yield "side", onlookers(state, conflict, seat)
    yield "strike", director(state) == seat and strikable(state, conflict)


def _in_story(state: SlasherState, pc: Character, seat: Seat) -> Iterator[tuple[Move, object]]:
    calm, framing = not state.conflict, state.framer == seat and not state.scene
    yield "frame", framing
    yield "pass", framing
    yield "identify", state.ballots is not None
    yield "claim", seat in undecided(state).values()
    actors = played_by(state, seat)[:1] if calm and state.scene else []
    yield "attack", any(foe.slasher != each.slasher for each in actors for foe in opponents_of(state, each))
    yield "lurk", calm and must_choose(state, seat) and state.scene and not state.scene.finale
    yield "conflict", any(opponents_of(state, each) for each in actors)
    yield "end", may_finish(state, seat) and not (calm and must_choose(state, seat))
    yield "frame ahead", up_next(state) == seat
    yield "omen", not obstacle(state, seat, "omen")
    yield "clue", not obstacle(state, seat, "clue")
    yield "name", pc.alive and any(pc.unnamed.values())
    yield "swap", pc.alive and pc.active and pc.inactive and may_swap(state, seat)
    yield "move", calm and pc.alive and not pc.slasher and pc not in state.cast
    yield (
        "npc",
        (director(state) == seat or may_voice(state, seat))
        and sum(bool(c.profile) for c in state.characters) < MOST_NPCS,
    )
    yield "name npc", any(not source.name for each in played_by(state, seat) for source in each.sources)
    yield "skip", calm and (not state.scene or seat in in_play(state))
    yield "orders", under_orders(state, seat)


def _with_objects(state: SlasherState, seat: Seat) -> Iterator[tuple[Move, object]]:
    framing = director(state) == seat
    yield "find", state.scene and state.cards[state.scene.card].dice and (framing or played_by(state, seat))
    yield "veto", framing and any(each.thing.vetoable for each in all_objects(state))
    if (hands := handler_of(state, seat)) and (here := location_of(state, hands)) is not None:
        others = (each for each in state.figures if each is not hands and each.chosen and on_stage(state, each))
        yield "take", any(not thing.fixed for thing in state.cards[here].objects)
        yield "drop", hands.objects
        yield "hand", hands.objects and any(location_of(state, other) == here for other in others)
