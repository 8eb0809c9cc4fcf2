"""When each move is offered to a seat."""

from collections.abc import Callable

from dreadpost_rules.model import Seat
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.attacks import attackable
from dreadpost_rules.zombie.day import helping_roll, vetoed_roll
from dreadpost_rules.zombie.infection import zombie_of
from dreadpost_rules.zombie.rewards import boostable
from dreadpost_rules.zombie.state import MOST_SURVIVORS, SCAVENGED, Survivor, Zombie
from dreadpost_rules.zombie.tagging import unanswered

When = Callable[[Zombie, Seat], object]
Holds = Callable[[Zombie, Survivor, Seat], object]

_OPEN = ("lobby", "playing")


def today(holds: Holds) -> When:
    """Asks of a survivor who can take part in this day."""
    return lambda state, seat: (
        seat not in state.arrivals and (one := state.survivors[seat]).fate == "alive" and holds(state, one, seat)
    )


def free(holds: Holds) -> When:
    """Asks of one who still has their action."""
    return today(lambda state, one, seat: not state.action_of(seat) and holds(state, one, seat))


defend = today(lambda state, _, seat: unanswered(state, seat))
renarrate = today(lambda state, _, seat: vetoed_roll(state, seat))
# There is always something to roll against, if only a recovery mission.
act = free(lambda state, one, seat: one.unspent)
rest = free(lambda state, one, seat: not one.resting)
attack = free(lambda state, _, seat: attackable(seat, state))
get_up = today(lambda state, one, seat: one.resting)
boost = today(lambda state, one, seat: one.boosts and boostable(seat, state))
lead = today(lambda state, _, seat: helping_roll(state, seat))
ready = today(lambda state, one, seat: not (one.ready or vetoed_roll(state, seat)))
unready = today(lambda state, one, seat: one.ready)
withdraw = today(lambda state, one, seat: one.order)
heal = today(lambda state, one, _: one.heals and any(s.wounded for s in state.living.values() if s is not one))
disclose = today(lambda state, one, seat: one.infection and one.infection.told and not one.infection.disclosed)


@free
def order(state: Zombie, one: Survivor, seat: Seat) -> object:
    if one.order or not one.unspent or seat in state.table.benched:
        return False
    return (state.mission and state.team_of(seat)) or targets.standing(state)


def come_back(state: Zombie, seat: Seat) -> bool:
    return state.table.phase in _OPEN and state.table.absent(seat)


def join(state: Zombie, seat: Seat) -> bool:
    may_play = state.table.phase in _OPEN and not state.alive(seat) and seat not in state.table.insiders
    return may_play and len(state.played.keys() - {seat}) < MOST_SURVIVORS


def start(state: Zombie, seat: Seat) -> object:
    return state.table.phase == "lobby" and state.table.in_charge(seat) and state.living


def mercy(state: Zombie, seat: Seat) -> bool:
    return state.mercy_offered and state.table.phase in _OPEN and state.table.is_gm(seat)


def end_day(state: Zombie, seat: Seat) -> bool:
    return state.table.phase == "playing" and state.table.is_gm(seat)


def epilogue(state: Zombie, seat: Seat) -> bool:
    unwritten = state.table.phase not in _OPEN and seat not in state.table.epilogues
    return unwritten and state.day > 0 and (seat in state.played or state.table.is_gm(seat))


def end(state: Zombie, seat: Seat) -> bool:
    if state.table.phase in _OPEN:
        return state.table.is_gm(seat) and state.safe
    return state.table.phase == "over" and state.table.in_charge(seat)


def stalk(state: Zombie, seat: Seat) -> object:
    zombie = zombie_of(seat, state)
    return zombie and zombie.prey is None and state.active.keys() - state.arrivals.keys() - state.table.away.keys()


def name_tool(state: Zombie, seat: Seat) -> object:
    return state.table.phase in _OPEN and (one := state.alive(seat)) and SCAVENGED in one.tools
