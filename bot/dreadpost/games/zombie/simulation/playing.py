"""One game with no GM, from the lobby to its end."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from dreadpost_rules.game import Command
from dreadpost_rules.model import Seat
from dreadpost_rules.simulator import HOST, Simulator
from dreadpost_rules.table.clock import Tick
from dreadpost_rules.table.lobby import Configure, Start
from dreadpost_rules.zombie.day import Rest
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.scenario import OpenZombie, Scenario
from dreadpost_rules.zombie.secrets import Told
from dreadpost_rules.zombie.state import Zombie
from dreadpost_rules.zombie.survivors import JoinReadyMade
from dreadpost_rules.zombie.teams import AddTeam, DealTeams

# A table that is still at it after this long has given up.
LAST_DAY = 40

Moves = Iterator[tuple[Seat, Command]]
# The moves of those who come today, in order. Each is made before the next is asked for, so a policy sees the dice.
Policy = Callable[[Zombie, list[Seat]], Moves]


class Party(NamedTuple):
    survivors: int
    difficulty: str
    policy: Policy
    # The chance that a player misses a day.
    absence: float
    # With two or more, the bot stages missions.
    teams: int = 0


class Result(NamedTuple):
    won: bool
    days: int
    deaths: int
    turnings: int
    # Somebody learnt that they were infected.
    told: bool = False


def play(scenario: Scenario, party: Party, seed: int) -> Result:
    game, attendance = Simulator(ZOMBIE, str(seed).encode(), salt=0, now=0), Random(seed)
    state: Zombie = game.state
    game.do(HOST, OpenZombie(has_gm=False, scenario=scenario))
    if party.difficulty != state.option("difficulty"):
        game.do(HOST, Configure(house_rules={"difficulty": party.difficulty}))
    for seat in range(HOST, HOST + party.survivors):
        game.do(seat, JoinReadyMade())
    for room in range(party.teams):
        game.do(HOST, AddTeam(name=f"Team {room}", channel=room))
    if party.teams:
        game.do(HOST, DealTeams())
    game.do(HOST, Start())

    while state.table.phase == "playing" and state.day <= LAST_DAY:
        present = [seat for seat in state.survivors if attendance.random() >= party.absence]
        attendance.shuffle(present)
        for seat, command in party.policy(state, present):
            game.do(seat, command)
        for seat in present:
            if seat in state.living and not (state.action_of(seat) or state.survivors[seat].resting):
                game.do(seat, Rest())
        if not state.table.deadlines:
            # Everyone is benched, and no day passes until somebody is back.
            if party.absence >= 1:
                break
            continue
        game.now = min(deadline.due for deadline in state.table.deadlines.values())
        game.do(None, Tick())

    fates = [survivor.fate for survivor in state.survivors.values()] + [one.fate for one in state.fallen]
    told = any(type(event) is Told for event in game.events)
    return Result(state.ending == "safe", min(state.day, LAST_DAY), fates.count("dead"), fates.count("turned"), told)
