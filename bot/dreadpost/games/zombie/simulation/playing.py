"""One game with no GM, from the lobby to its end."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from dreadpost_rules.decide import decide
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.game import Command, Context
from dreadpost_rules.model import Seat
from dreadpost_rules.table.clock import Tick
from dreadpost_rules.table.lobby import Configure, Start
from dreadpost_rules.table.state import Table
from dreadpost_rules.zombie.day import Rest
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.scenario import OpenZombie, Scenario
from dreadpost_rules.zombie.secrets import Told
from dreadpost_rules.zombie.state import Zombie
from dreadpost_rules.zombie.survivors import JoinReadyMade
from dreadpost_rules.zombie.teams import AddTeam, DealTeams

HOST = 1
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
    state, attendance, now = Zombie(table=Table(host=HOST)), Random(seed), 0

    told = False

    def move(seat: Seat | None, command: Command) -> None:
        nonlocal told
        ctx = Context(ZOMBIE, seat, now, Dice(str(seed).encode(), salt=0), confirmed=True)
        told |= any(type(event) is Told for event in decide(state, command, ctx).events)

    move(HOST, OpenZombie(has_gm=False, scenario=scenario))
    if party.difficulty != state.option("difficulty"):
        move(HOST, Configure(house_rules={"difficulty": party.difficulty}))
    for seat in range(HOST, HOST + party.survivors):
        move(seat, JoinReadyMade())
    for room in range(party.teams):
        move(HOST, AddTeam(name=f"Team {room}", channel=room))
    if party.teams:
        move(HOST, DealTeams())
    move(HOST, Start())

    while state.table.phase == "playing" and state.day <= LAST_DAY:
        present = [seat for seat in state.survivors if attendance.random() >= party.absence]
        attendance.shuffle(present)
        for seat, command in party.policy(state, present):
            move(seat, command)
        for seat in present:
            if seat in state.living and not (state.action_of(seat) or state.survivors[seat].resting):
                move(seat, Rest())
        if not state.table.deadlines:
            # Everyone is benched, and no day passes until somebody is back.
            if party.absence >= 1:
                break
            continue
        now = min(deadline.due for deadline in state.table.deadlines.values())
        move(None, Tick())

    fates = [survivor.fate for survivor in state.survivors.values()] + [one.fate for one in state.fallen]
    return Result(state.ending == "safe", min(state.day, LAST_DAY), fates.count("dead"), fates.count("turned"), told)
