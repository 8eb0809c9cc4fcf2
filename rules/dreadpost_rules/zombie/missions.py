"""Team missions (rules 33 to 36)."""

import re
from typing import NamedTuple

from dreadpost_rules.audience import ALL_ROOMS, EVERYONE, GM, in_room
from dreadpost_rules.game import Context, Events
from dreadpost_rules.model import Illegal, Instant, Malformed, Room, Seat, Unconfirmed, Untimely
from dreadpost_rules.names import counted, listed, split
from dreadpost_rules.table.clock import postpone
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.zombie import danger, targets
from dreadpost_rules.zombie.consequences import suffer
from dreadpost_rules.zombie.desk import Rewording
from dreadpost_rules.zombie.dice import Pool, chance, in_percent
from dreadpost_rules.zombie.events import MissionCalledOff, MissionOpened, MissionResolved, TeamResult
from dreadpost_rules.zombie.levels import level_of, needed_for, rounded
from dreadpost_rules.zombie.rewards import FOR_A_MILESTONE, grant
from dreadpost_rules.zombie.secrets import MissionPlanned
from dreadpost_rules.zombie.state import STACKS, Mission, Team, Threat, Zombie, stack_named
from dreadpost_rules.zombie.teams import team_named

# With no GM, the bot stages a mission on every day whose number is a multiple of this.
STAGED_EVERY = 4
# A staged mission is this much a member: between a two-dice trait and a three-dice one.
LEVEL_A_MEMBER = 8
STAGED = {
    "physical": (
        "Clear the block",
        "One street, one team at each end. Whoever clears more of it claims what is there.",
    ),
    "material": ("The supply drop", "A parachute has come down across town, and every team saw it fall."),
    "science": (
        "The sealed ward",
        "The records are in a ward that nobody has opened. Only one team can carry them out.",
    ),
    "psychological": ("The long vigil", "Something is calling from the dark in a known voice. Outlast it."),
}


class Outcome(NamedTuple):
    team: Team
    members: list[Seat]
    result: TeamResult


class OpenMission(Rewording, kind="zombie.OpenMission"):
    stack: str
    reward: str | None = None
    consequence: str | None = None
    # Such as "Red +3, Blue +1".
    bonus: str = ""

    def apply(self, state: Zombie, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        state.table.require_phase("playing")
        if present := state.mission or state.next_mission:
            raise Untimely(f"{present.threat.name} is still on. Wait for its end, or use /gm calloff.")
        if len(fielded(state)) < 2:
            raise Illegal("A mission takes two teams with survivors in play. Make them with /gm team add and assign.")
        stack, threat = stack_named(self.stack), self.written(state)
        threat.level = level_of(threat, state)
        mission = Mission(
            threat=threat,
            stack=stack,
            reward=stack_named(self.reward or stack),
            consequence=stack_named(self.consequence or stack),
            bonuses=self._bonuses(state),
        )
        late = any(state.team_of(seat) for seat in state.acted)
        if not ctx.confirmed:
            raise Unconfirmed(_odds(mission, state, late=late))
        if late:
            state.next_mission = mission
            yield MissionPlanned(to=GM, name=threat.name)
            return
        state.mission, table = mission, state.table
        for survivor in state.active.values():
            survivor.ready = survivor.leaving
        deadline, due = table.deadlines.get(f"day{state.day}"), table.pace.due(ctx.now)
        if deadline and due and due > deadline.due:
            postpone(deadline, due, ctx.now)
        else:
            due = None
        yield from brief(state, due=due)

    def _bonuses(self, state: Zombie) -> dict[Room, int]:
        bonuses = {}
        for item in split(self.bonus):
            if not (found := re.fullmatch(r"(.+?)\s*[\s:=+]\s*\+?(\d{1,3})", item)):
                raise Malformed(f"“{item[:60]}” is not a team and a number. Write the bonus like this: Red +3.")
            bonuses[team_named(found[1].rstrip(":="), state).room] = int(found[2])
        return bonuses


class CallOff(Decision, kind="zombie.CallOff"):
    def question(self, state: Zombie, ctx: Context) -> str:
        state.table.require_phase("playing")
        if not (mission := state.mission or state.next_mission):
            raise Untimely("No mission is on. /gm mission opens one.")
        return f"Call off {mission.threat.name}?"

    def carry(self, state: Zombie, ctx: Context) -> Events:
        if state.next_mission:
            name, state.next_mission = state.next_mission.threat.name, None
            yield MissionPlanned(to=GM, name=name, cancelled=True)
        else:
            yield from call_off(state)


def call_off(state: Zombie, lost: str = "") -> Events:
    assert state.mission
    # The party may have spent its day on the mission, so the stacks stay unowed until dusk.
    name, state.mission, state.truce = state.mission.threat.name, None, True
    yield MissionCalledOff(to=ALL_ROOMS, name=name, lost=lost)


def fielded(state: Zombie) -> list[tuple[Team, list[Seat]]]:
    active = state.active
    teams = [(team, [seat for seat in team.members if seat in active]) for team in state.teams]
    return [(team, members) for team, members in teams if members]


def outcomes(state: Zombie) -> list[Outcome]:
    """What each team would get if dusk came now."""
    if state.mission is None:
        return []
    teams = [(team, members, targets.mission_for(team, state)) for team, members in fielded(state)]
    totals = [targets.running_total(aim, state) if state.rolls_on(aim.key) else 0 for _, _, aim in teams]
    found = []
    for (team, members, target), total in zip(teams, totals, strict=True):
        passed, highest = total >= (target.needs or 0), total == max(totals)
        if passed:
            result = TeamResult(team.name, total, True, "reward" if highest else "nothing")
        else:
            result = TeamResult(team.name, total, False, "spared" if highest else "consequence")
        found.append(Outcome(team, members, result))
    return found


def wounds_in(found: list[Outcome], state: Zombie) -> list[Seat]:
    wounding = state.mission and state.mission.consequence == "physical"
    return [seat for o in found if wounding and o.result.effect == "consequence" for seat in o.members]


def punish(found: list[Outcome], state: Zombie, ctx: Context) -> Events:
    if mission := state.mission:
        yield MissionResolved(
            to=ALL_ROOMS,
            name=mission.threat.name,
            needs=needed_for(mission.threat, state),
            reward=mission.reward,
            consequence=mission.consequence,
            results=[outcome.result for outcome in found],
        )
        for team, members, result in found:
            if result.effect == "consequence":
                cause = f"mission-{team.room}"
                yield from suffer(mission.consequence, members, mission.threat, state, ctx, cause=cause, neglect=False)


def reward(found: list[Outcome], state: Zombie) -> Events:
    if state.mission and (winners := [seat for o in found if o.result.effect == "reward" for seat in o.members]):
        yield from grant(FOR_A_MILESTONE[state.mission.reward], winners, state, state.mission.threat.name)
        state.mission = None


def at_dawn(state: Zombie) -> Events:
    teams, planned = fielded(state), state.next_mission
    if planned:
        state.mission, state.next_mission = planned, None
    # With no GM to call it off, a mission that nobody passes would suspend the stacks for ever.
    if state.mission and (len(teams) < 2 or (not state.table.has_gm and state.day % STAGED_EVERY > 1)):
        yield from call_off(state)
        state.truce = False
    elif state.mission:
        yield from brief(state, again=not planned)
    elif not state.table.has_gm and len(teams) >= 2 and state.day % STAGED_EVERY == 0:
        stack = STACKS[state.day // STAGED_EVERY % len(STACKS)]
        name, description = STAGED[stack]
        most = max(len(members) for _, members in teams)
        threat = state.numbered(Threat(name=name, description=description, level=rounded(LEVEL_A_MEMBER * most)))
        bonuses = {team.room: LEVEL_A_MEMBER * (most - len(members)) for team, members in teams if len(members) < most}
        state.mission = Mission(threat=threat, stack=stack, reward=stack, consequence=stack, bonuses=bonuses)
        yield from brief(state)


def brief(state: Zombie, *, again: bool = False, due: Instant | None = None) -> Events:
    mission = state.mission
    assert mission
    rooms = [(in_room(team.room), tuple(s for s in members if s in state.played)) for team, members in fielded(state)]
    risks = danger.deadly(state)
    for to, members in [(EVERYONE, ()), *rooms]:
        yield MissionOpened(
            to=to,
            name=mission.threat.name,
            description=mission.threat.description,
            stack=mission.stack,
            needs=needed_for(mission.threat, state),
            reward=mission.reward,
            consequence=mission.consequence,
            bonuses={team.name: mission.bonuses[team.room] for team in state.teams if team.room in mission.bonuses},
            day=state.day,
            members=members,
            again=again,
            due=due,
            warnings=danger.warnings(danger.note_told(members, risks, state), state),
        )


def _odds(mission: Mission, state: Zombie, *, late: bool) -> str:
    needs = needed_for(mission.threat, state)
    why = ", since a tie fails" if needs > level_of(mission.threat, state) else ""
    when = " at the next dawn, since some have spent their day" if late else ""
    lines = [f"Open {mission.threat.name}{when}? It needs {needs}{why}. If everyone rolls their best trait:"]
    for team, members in fielded(state):
        sheets = [state.survivors[seat] for seat in members]
        pools = [Pool(max(trait.dice for trait in s.unspent), s.penalty) for s in sheets if s.unspent]
        odds = chance(pools, needs - mission.bonuses.get(team.room, 0)) if pools else 0
        wounded = [state.survivors[seat].name for seat in members if state.survivors[seat].wounded]
        risk = f" {listed(wounded)} could die." if wounded and mission.consequence == "physical" else ""
        lines.append(f"{team.name} ({counted(len(members), 'survivor')}) passes {in_percent(odds)} of the time.{risk}")
    return "\n".join([*lines, *left_out(state)])


def on_no_team(mission: str, *, has_gm: bool) -> str:
    who = "GM" if has_gm else "host"
    return f"You are on no team, so you have no part in {mission} until the {who} uses /gm team assign."


def left_out(state: Zombie) -> list[str]:
    teamless = [survivor.name for seat, survivor in state.active.items() if not state.team_of(seat)]
    return [f"On no team, and so left out: {listed(teamless)}."] if teamless else []
