"""What dusk would do as things stand. The board shows this, and dusk itself follows it."""

from collections import Counter
from typing import NamedTuple

from dreadpost_rules.model import Seat
from dreadpost_rules.names import capped, listed
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.events import Verdict
from dreadpost_rules.zombie.state import Roll, StackName, Zombie
from dreadpost_rules.zombie.targets import Target
from dreadpost_rules.zombie.threats import owed

MOST_NAMED = 4


class Prospect(NamedTuple):
    target: Target
    verdict: Verdict
    rolls: list[Roll]
    # The type of consequence, and whom it falls on.
    cost: StackName
    victims: list[Seat]


def forecast(state: Zombie, *, brief: bool = False) -> list[Prospect]:
    """In `brief` it leaves the script shut, and a stack's target has no `threat`."""
    due, active, prospects = owed(state), state.active, []
    opened = [run for run in targets.opened_runs(state) if state.rolls_on(run.key)]
    for target in (*targets.threats(state, brief=brief), *opened):
        rolls, victims = state.rolls_on(target.key), []
        verdict: Verdict = "waited"
        if targets.is_beaten(target, state):
            verdict = "beaten"
        elif rolls:
            verdict, victims = "failed", [roll.seat for roll in rolls if roll.leads and roll.seat in active]
        elif active and (target.aim == "turned" or target.stack in due):
            verdict, victims = "neglected", list(active)
            if target.threat and (prey := target.threat.prey) is not None and prey in active:
                victims = [prey]
        prospects.append(Prospect(target, verdict, rolls, target.cost, victims))
    return prospects


def wounds_in(prospects: list[Prospect]) -> list[Seat]:
    return [seat for prospect in prospects if prospect.cost == "physical" for seat in prospect.victims]


def doomed(wounds: list[Seat], state: Zombie) -> list[str]:
    """Whom these wounds would kill."""
    taken = Counter(wounds)
    return [survivor.name for seat, survivor in state.active.items() if survivor.wounded + taken[seat] >= 2]


def who_dies(names: list[str]) -> str:
    """Short enough for a phone's notification."""
    return f"{listed(capped(names, MOST_NAMED))} {'dies' if len(names) == 1 else 'die'}"
