"""When each move is offered to a seat."""

from collections.abc import Callable

from dreadpost_rules.model import Seat
from dreadpost_rules.slasher import conflicts
from dreadpost_rules.slasher.afterwords import untold_by
from dreadpost_rules.slasher.blows import can_take_blow
from dreadpost_rules.slasher.characters import MOST_PLAYERS
from dreadpost_rules.slasher.conditions import location_of, may_swap
from dreadpost_rules.slasher.exchanges import pending
from dreadpost_rules.slasher.hunt import must_choose
from dreadpost_rules.slasher.labels import LABELS_A_CONFLICT, unlabelled
from dreadpost_rules.slasher.npcs import MOST_NPCS, may_voice
from dreadpost_rules.slasher.objects import all_objects, handler_of
from dreadpost_rules.slasher.roles import director, fighters_of, in_play, on_stage, played_by
from dreadpost_rules.slasher.scenes import may_finish
from dreadpost_rules.slasher.stakes import judges, may_consent, may_propose
from dreadpost_rules.slasher.state import MASK, Character, Conflict, Fighter, SlasherState
from dreadpost_rules.slasher.tags import strikable

When = Callable[[SlasherState, Seat], object]


def _in_conflict(holds: Callable[[SlasherState, Conflict, Seat], object]) -> When:
    return lambda state, seat: state.conflict and holds(state, state.conflict, seat)


def _any_fighter(holds: Callable[[SlasherState, Conflict, Fighter], object]) -> When:
    return _in_conflict(lambda state, fight, seat: any(holds(state, fight, each) for each in fighters_of(state, seat)))


def _alive(holds: Callable[[SlasherState, Character, Seat], object]) -> When:
    return lambda state, seat: (pc := state.pc(seat)) and pc.alive and holds(state, pc, seat)


def _handling(holds: Callable[[SlasherState, Character, int], object]) -> When:
    """Asks of whoever handles objects for this seat, and of the card that they are at."""

    def when(state: SlasherState, seat: Seat) -> object:
        hands = handler_of(state, seat)
        return hands and (card := location_of(state, hands)) is not None and holds(state, hands, card)

    return when


def _to_roll(state: SlasherState, conflict: Conflict, fighter: Fighter) -> bool:
    return conflict.beaten is None and fighter in pending(conflict)


def _masked_to_roll(state: SlasherState, conflict: Conflict, fighter: Fighter) -> bool:
    return fighter.id == MASK and _to_roll(state, conflict, fighter)


def actors(state: SlasherState, seat: Seat) -> list[Character]:
    """The character with which this seat would open a conflict, if there is one."""
    return played_by(state, seat)[:1] if state.scene and not state.conflict else []


def natural_foes(state: SlasherState, seat: Seat) -> list[Character]:
    """The slasher goes for the whole cast, and anyone else for the slasher."""
    mine = played_by(state, seat)[:1] if state.scene else []
    return [foe for each in mine for foe in conflicts.opponents_of(state, each) if foe.slasher != each.slasher]


answer = _in_conflict(lambda state, fight, seat: fight.offer and seat in judges(state, fight))
side = _in_conflict(conflicts.onlookers)
strike = _in_conflict(lambda state, fight, seat: director(state) == seat and strikable(state, fight))
roll = _any_fighter(_to_roll)
label = _any_fighter(
    lambda state, fight, one: (
        _masked_to_roll(state, fight, one) and unlabelled(state) and fight.labels < LABELS_A_CONFLICT
    )
)
possess = _any_fighter(
    lambda state, fight, one: _masked_to_roll(state, fight, one) and state.character(MASK).unnamed["object"]
)
blow = _any_fighter(lambda _, fight, one: fight.beaten is not None and one in pending(fight) and can_take_blow(one))
give = _any_fighter(lambda _, fight, one: one in pending(fight))
flee = _any_fighter(lambda state, fight, one: _to_roll(state, fight, one) and conflicts.may_flee(state, fight, one))
arena = _any_fighter(
    lambda state, fight, one: _to_roll(state, fight, one) and conflicts.other_arenas(state, fight, one)
)
propose = _any_fighter(lambda _, fight, one: may_propose(fight, one))
consent = _any_fighter(lambda _, fight, one: may_consent(fight, one))
call_off = _any_fighter(conflicts.may_call_off)
name_dice = _alive(lambda state, pc, seat: any(pc.unnamed.values()))
swap = _alive(lambda state, pc, seat: pc.active and pc.inactive and may_swap(state, seat))
move_pawn = _alive(lambda state, pc, seat: not (state.conflict or pc.slasher or pc in state.cast))
take = _handling(lambda state, hands, card: any(not thing.fixed for thing in state.cards[card].objects))
drop = _handling(lambda state, hands, card: hands.objects)


@_handling
def hand(state: SlasherState, hands: Character, card: int) -> object:
    others = (each for each in state.figures if each is not hands and each.chosen and on_stage(state, each))
    return hands.objects and any(location_of(state, other) == card for other in others)


def join(state: SlasherState, seat: Seat) -> bool:
    if state.pc(seat):
        return state.table.phase == "lobby"
    return state.table.phase in ("lobby", "playing") and len(state.pcs) < MOST_PLAYERS and not state.revealed


def add_line(state: SlasherState, seat: Seat) -> object:
    return state.table.phase != "closed" and untold_by(state, seat)


def set_up(state: SlasherState, seat: Seat) -> bool:
    return state.table.phase == "lobby" and seat == state.table.host


def frame(state: SlasherState, seat: Seat) -> bool:
    return state.framer == seat and not state.scene


def attack(state: SlasherState, seat: Seat) -> object:
    return not state.conflict and natural_foes(state, seat)


def conflict(state: SlasherState, seat: Seat) -> bool:
    return any(conflicts.opponents_of(state, each) for each in actors(state, seat))


def lurk(state: SlasherState, seat: Seat) -> object:
    return not state.conflict and must_choose(state, seat) and state.scene and not state.scene.finale


def end_scene(state: SlasherState, seat: Seat) -> object:
    return may_finish(state, seat) and (state.conflict or not must_choose(state, seat))


def npc(state: SlasherState, seat: Seat) -> bool:
    has_room = sum(bool(each.profile) for each in state.characters) < MOST_NPCS
    return has_room and (director(state) == seat or may_voice(state, seat))


def name_npc(state: SlasherState, seat: Seat) -> bool:
    return any(not source.name for each in played_by(state, seat) for source in each.sources)


def skip(state: SlasherState, seat: Seat) -> bool:
    return not state.conflict and (not state.scene or seat in in_play(state))


def find(state: SlasherState, seat: Seat) -> object:
    return state.scene and state.cards[state.scene.card].dice and (director(state) == seat or played_by(state, seat))


def veto(state: SlasherState, seat: Seat) -> bool:
    return director(state) == seat and any(each.thing.vetoable for each in all_objects(state))
