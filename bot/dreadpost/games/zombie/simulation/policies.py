"""The ways in which a simulated table can play."""

from collections.abc import Callable
from math import ceil

from dreadpost.games.zombie.simulation.playing import Moves, Policy
from dreadpost.games.zombie.simulation.sensible import off_the_rota, sensible
from dreadpost_rules.game import Advice, Command
from dreadpost_rules.model import Seat
from dreadpost_rules.simulator import visit
from dreadpost_rules.table.attendance import ComeBack
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.day import Act, Ready, helping_roll
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.state import TOOL_DICE, Zombie
from dreadpost_rules.zombie.targets import Target


def advised(state: Zombie, present: list[Seat]) -> Moves:
    """Each player comes once, alone, and does what /next says until it tells them to be ready."""
    for seat in present:
        for command in visit(ZOMBIE, state, seat, _unless_ready):
            yield seat, command
            if isinstance(command, ComeBack):
                continue
            # Building a view is most of a game's cost, and after these there is nothing left but to be ready.
            me = state.survivors[seat]
            if me.resting or (state.action_of(seat) and not (me.boosts or me.heals or _could_save_a_life(seat, state))):
                break


def _unless_ready(view: object, advice: Advice) -> Command | None:
    return None if isinstance(advice.command, Ready) else advice.filled()


def _could_save_a_life(seat: Seat, state: Zombie) -> bool:
    roll = helping_roll(state, seat)
    return bool(roll and (leader := state.leader_of(roll.target)) and state.survivors[leader.seat].wounded)


def mixed(state: Zombie, present: list[Seat]) -> Moves:
    """Every other player takes the advice, and the rest play casually."""
    for seat in present:
        # In a party of an odd size, the odd one out takes it every other day.
        takes_it = state.day % 2 if seat == max(state.survivors) and seat % 2 else seat % 2 == 0
        yield from (advised if takes_it else casual)(state, [seat])


def casual(state: Zombie, present: list[Seat]) -> Moves:
    """Nobody plans: each player takes the threat with the fewest people on it."""
    return _unplanned(state, present, lambda target: len(state.rolls_on(target.key)))


def reckless(state: Zombie, present: list[Seat]) -> Moves:
    """Everyone piles on to one threat until it falls, whatever is neglected meanwhile."""
    return _unplanned(state, present, lambda target: target.stack != "physical")


def rota_only(state: Zombie, present: list[Seat]) -> Moves:
    """The casual table, but it takes turns to rest. With `no_rota`, this measures what a rota is worth."""
    return casual(state, off_the_rota(state, present))


def no_rota(state: Zombie, present: list[Seat]) -> Moves:
    return sensible(state, present, resting=0)


def _unplanned(state: Zombie, present: list[Seat], order: Callable[[Target], int]) -> Moves:
    """Each throws their best trait, with up to two tools if it looks short, and rests only when no trait is left."""
    for seat in present:
        survivor = state.survivors[seat]
        standing = [target for target in targets.threats(state) if not targets.is_beaten(target, state)]
        if survivor.fate == "alive" and survivor.unspent and standing:
            target, trait = min(standing, key=order), survivor.unspent[0]
            short = (target.needs or 0) - targets.running_total(target, state) - 3 * trait.dice
            tools = survivor.tools[: min(2, max(0, ceil(short / (3 * TOOL_DICE))))]
            yield seat, Act(trait=trait.name, tools=tools, against=target.key, text="Has a go.")


POLICIES: dict[str, Policy] = {
    "advised": advised,
    "mixed": mixed,
    "sensible": sensible,
    "no-rota": no_rota,
    "rota-only": rota_only,
    "casual": casual,
    "reckless": reckless,
}
