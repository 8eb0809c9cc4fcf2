"""Who could die at dusk, and of what. Each of them is told while something can still be done (rule 36).

It follows from public facts alone, so a warning shows a rival nothing: to them, any team may yet lose its mission.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from dreadpost_rules.audience import in_room
from dreadpost_rules.game import Context, Events
from dreadpost_rules.model import Room, Seat
from dreadpost_rules.names import listed
from dreadpost_rules.zombie import attacks, targets
from dreadpost_rules.zombie.events import DeathWarned
from dreadpost_rules.zombie.forecast import Prospect, forecast
from dreadpost_rules.zombie.state import Zombie

MISSION = "mission"


class Risk(NamedTuple):
    """A wound that dusk may bring."""

    key: str
    # What brings it, to follow "if": as others are told, and as its victim is.
    theirs: str
    yours: str


Risks = Mapping[Seat, list[Risk]]


def wounds(state: Zombie, prospects: list[Prospect] | None = None) -> Risks:
    found: dict[Seat, list[Risk]] = defaultdict(list)
    teams = {seat: team.room for seat in state.active if (team := state.team_of(seat))} if state.mission else {}
    if state.mission and state.mission.consequence == "physical" and len({*teams.values()}) > 1:
        loses = f"team fails {state.mission.threat.name} and another does better"
        for seat in teams:
            found[seat].append(Risk(MISSION, f"their {loses}", f"your {loses}"))
    for target, verdict, _, cost, victims in forecast(state, brief=True) if prospects is None else prospects:
        stands = f"nobody {'faces' if verdict == 'neglected' else 'beats'} {target.name}"
        stands = "the scavenging falls short" if target.aim == "scavenge" else stands
        for seat in victims if cost == "physical" else ():
            found[seat].append(Risk(target.key, stands, stands))
    for attack in state.attacks:
        for seat in attacks.at_risk([attack], state):
            other = state.survivors[attack.defender if seat == attack.attacker else attack.attacker].name
            loses = f"lose the fight with {other}"
            found[seat].append(Risk(attack.sides[seat == attack.defender], f"they {loses}", f"you {loses}"))
    return found


def deadly(state: Zombie, risks: Risks | None = None) -> Risks:
    """Those who run enough risks to die."""
    risks = wounds(state) if risks is None else risks
    return {seat: risks[seat] for seat, one in state.active.items() if one.wounded + len(risks.get(seat, ())) >= 2}


def warnings(risks: Risks, state: Zombie) -> list[str]:
    """One sentence for all who would die in the same way."""
    ways: dict[str, list[str]] = defaultdict(list)
    for seat, own in risks.items():
        survivor = state.survivors[seat]
        ways[_condition([risk.theirs for risk in own], wounded=survivor.wounded)].append(survivor.name)
    return [f"{listed(names)} {'dies' if len(names) == 1 else 'die'} at dusk if {how}." for how, names in ways.items()]


def own_warning(seat: Seat, risks: Risks, state: Zombie, *, passed: bool) -> str:
    """For their eyes only, since it knows whether their team has passed."""
    own = [risk for risk in risks.get(seat, ()) if not (passed and risk.key == MISSION)]
    if not deadly(state, {seat: own}):
        return ""
    return f"You die at dusk if {_condition([risk.yours for risk in own], wounded=state.survivors[seat].wounded)}."


def _condition(causes: list[str], *, wounded: bool) -> str:
    if wounded:
        return ", or if ".join(causes)
    return ", and also ".join(causes) if len(causes) == 2 else f"two of these happen: {'; '.join(causes)}"


def note_told(seats: Iterable[Seat], risks: Risks, state: Zombie) -> Risks:
    """Records that a post is warning these seats, and returns their risks."""
    told = {seat: risks[seat] for seat in seats if seat in risks}
    state.warned |= {seat: [risk.key for risk in own] for seat, own in told.items()}
    return told


def warn(state: Zombie, ctx: Context) -> Events:
    """Calls whoever runs a risk of death that is new to them. Dusk then waits for them to be ready again."""
    # Most moves stop here.
    wounding_run = any(
        run.cost == "physical" and not targets.is_beaten(run, state) for run in targets.opened_runs(state)
    )
    several = state.mission or state.turned or state.attacks or wounding_run
    risks = deadly(state) if several or any(one.wounded for one in state.active.values()) else {}
    rooms: dict[Room, list[Seat]] = defaultdict(list)
    for seat, own in risks.items():
        survivor, known = state.survivors[seat], state.warned.get(seat, [])
        # The wounded have just been asked about a risk of their own making.
        if seat == ctx.actor and survivor.wounded and (roll := state.action_of(seat)):
            known = [*known, roll.target]
        if not survivor.leaving and any(risk.key not in known for risk in own):
            survivor.ready = False
            rooms[ctx.rules.plays_in(state, seat)].append(seat)
    state.warned = {}
    note_told(risks, risks, state)
    for room, seats in rooms.items():
        told = warnings({seat: risks[seat] for seat in seats}, state)
        yield DeathWarned(to=in_room(room), seats=tuple(seats), warnings=told)
