"""Builds a view from the state."""

from dreadpost_rules.audience import Viewer, in_room
from dreadpost_rules.model import Seat
from dreadpost_rules.table.view import TableView
from dreadpost_rules.zombie import attacks, danger, missions, targets
from dreadpost_rules.zombie.day import BARE_DICE
from dreadpost_rules.zombie.desk import all_threats
from dreadpost_rules.zombie.dice import Pool, chance
from dreadpost_rules.zombie.events import LEADERLESS
from dreadpost_rules.zombie.forecast import Prospect, doomed, forecast, wounds_in
from dreadpost_rules.zombie.levels import level_of, needed_for
from dreadpost_rules.zombie.state import SCAVENGED, TOOL_DICE, Fate, Mission, Roll, Survivor, Zombie
from dreadpost_rules.zombie.survivors import left_behind
from dreadpost_rules.zombie.tagging import closed_to, is_own_defence, other_wound, unanswered
from dreadpost_rules.zombie.targets import Target
from dreadpost_rules.zombie.view import (
    Case,
    Desk,
    Effort,
    Front,
    Hand,
    HiddenThreat,
    MissionView,
    Own,
    Sheet,
    StackView,
    TeamView,
    ZombieView,
)


def view(state: Zombie, table: TableView) -> ZombieView:
    viewer, playing, mission = table.viewer, table.phase == "playing", state.mission
    prospects = forecast(state) if playing else []
    everyone = state.survivors | state.arrivals
    acted = state.acted
    sheets = {seat: _sheet(seat, survivor, acted.get(seat), state, viewer) for seat, survivor in everyone.items()}
    me, fronts = viewer.seat, [_front(prospect.target, state, prospect) for prospect in prospects]
    risks = danger.wounds(state, prospects) if playing else {}
    own = _own(me, sheets[me], fronts, risks, state) if me is not None and me in table.players else None
    wounds = wounds_in(prospects) + attacks.at_risk(state.attacks, state)
    return ZombieView(
        table=table,
        premise=state.open_script().opening,
        day=state.day,
        ending=state.ending,
        safe=state.safe,
        playing_on=state.playing_on,
        all_clear=state.all_clear,
        deaths=state.deaths,
        toll=0 if table.has_gm else state.toll,
        looming=state.table.house_rules.get("infection") == "looming" and len(state.survivors) > 1,
        stacks=tuple(StackView(name, len(stack.threats), stack.finished) for name, stack in state.stacks.items()),
        fronts=(*fronts, *(_front(side, state) for side in targets.fights(state) if playing)),
        doomed=tuple(doomed(wounds, state)),
        sheets=tuple(sheets.values()),
        former=_former(state),
        vetoed=tuple(roll.name for roll in state.rolls if roll.vetoed and viewer.sees(in_room(roll.room))),
        teams=tuple(
            TeamView(t.room, t.name, tuple(table.players[s] for s in t.members if s in table.players))
            for t in state.teams
        ),
        mission=_mission(mission, risks, state),
        own=own,
        left_behind=left.name if me is not None and (left := left_behind(state, me)) else None,
        desk=_desk(wounds, state) if viewer.gm else None,
    )


def _former(state: Zombie) -> tuple[tuple[Seat, str, Fate], ...]:
    """Survivors whom nobody plays any more: those who have been replaced, or are about to be, and those who left."""
    replaced = [(seat, one) for seat, one in state.survivors.items() if seat in state.arrivals]
    fallen = [(one.seat, one.name, one.fate) for one in state.fallen]
    return (*fallen, *((seat, one.name, one.fate) for seat, one in (*replaced, *state.departed.items())))


def _mission(mission: Mission | None, risks: danger.Risks, state: Zombie) -> MissionView | None:
    if mission is None:
        return None
    seats = [seat for seat, own in danger.deadly(state, risks).items() if any(r.key == danger.MISSION for r in own)]
    at_risk = tuple(state.survivors[seat].name for seat in seats)
    return MissionView(mission.threat.name, needed_for(mission.threat, state), at_risk)


def _sheet(seat: Seat, survivor: Survivor, roll: Roll | None, state: Zombie, viewer: Viewer) -> Sheet:
    arriving, team = seat in state.arrivals, state.team_of(seat) if state.teams else None
    action = None if arriving else roll
    if action and not viewer.sees(in_room(action.room)):
        survivor = survivor.as_rivals_see(action)
    return Sheet(
        seat=seat,
        name=survivor.name,
        fate=survivor.fate,
        traits=tuple(survivor.traits),
        tools=tuple(sorted(survivor.tools, key=lambda tool: (tool == SCAVENGED, tool))),
        wounded=survivor.wounded,
        shortages=survivor.shortages,
        sleepless=survivor.sleepless,
        boosts=survivor.boosts,
        heals=survivor.heals,
        disclosed=bool(survivor.infection and survivor.infection.disclosed),
        arriving=arriving,
        team=team.name if team else None,
        today="acted" if action else "resting" if survivor.resting else None,
        ready=survivor.ready,
        leaving=survivor.leaving,
    )


def _front(target: Target, state: Zombie, prospect: Prospect | None = None) -> Front:
    total, needs = targets.running_total(target, state), target.needs
    if needs is None:
        other_side = {a: b for fight in state.attacks for a, b in (fight.sides, fight.sides[::-1])}
        needs = state.total_on(other_side[target.key]) + 1
    return Front(
        key=target.key,
        aim=target.aim,
        stack=target.stack,
        name=target.name,
        description=target.threat.description if target.threat else "",
        milestone=bool(target.threat and target.threat.milestone),
        needs=target.needs,
        total=total,
        short=needs - total,
        efforts=tuple(Effort(roll.name, roll.total, roll.leads) for roll in state.rolls_on(target.key)),
        verdict=prospect.verdict if prospect else None,
        cost=target.cost,
        victims=tuple(state.survivors[seat].name for seat in prospect.victims) if prospect else (),
    )


def _own(seat: Seat, sheet: Sheet, public: list[Front], risks: danger.Risks, state: Zombie) -> Own:
    survivor = state.arrivals.get(seat) or state.survivors[seat]
    in_play = state.table.phase == "playing" and survivor.fate == "alive" and not sheet.arriving
    free = in_play and sheet.today != "acted"
    among = targets.open_to(seat, state) if free or (in_play and (state.mission or state.attacks)) else []
    known = {front.key: front for front in public}
    fronts = {target.key: known.get(target.key) or _front(target, state) for target in among}
    choices = [fronts[target.key] for target in _choices(seat, among, state, free=free)]
    order = fronts.get(survivor.order.tagged.target or "") if survivor.order else None
    mission = next((front for front in fronts.values() if front.aim == "mission"), None)
    return Own(
        sheet=sheet,
        knows_infected=bool(survivor.infection and survivor.infection.told),
        choices=tuple(choices),
        mission=mission,
        mortal=in_play and bool(other_wound(seat, state)),
        warning=danger.own_warning(seat, risks, state, passed=bool(mission and mission.efforts and mission.short <= 0)),
        hand=_hand(seat, survivor, choices, state),
        order=order.name if order else None,
        has_posted=state.has_posted(seat),
        attackable=attacks.attackable(seat, state) if free else (),
    )


def _choices(seat: Seat, among: list[Target], state: Zombie, *, free: bool) -> list[Target]:
    """What they can roll against now. Their own defence comes first, and takes no action."""
    defences = [target for target in among if is_own_defence(target, state, seat)]
    others = (target for target in among if free and not is_own_defence(target, state, seat))
    return [*defences, *(target for target in others if not closed_to(seat, target, state))]


def _hand(seat: Seat, survivor: Survivor, choices: list[Front], state: Zombie) -> Hand | None:
    if not (tagged := survivor.tagged):
        return None
    target = next((front for front in choices if front.key == tagged.target), None)
    attack = unanswered(state, seat)
    defending = bool(target and attack and attack.sides[1] == target.key)
    dice = next((trait.dice for trait in survivor.unspent if trait.name == tagged.trait), 0)
    dice = dice + TOOL_DICE * len(tagged.tools) if dice else BARE_DICE * defending
    odds = chance([Pool(dice, survivor.penalty)], target.short) if target and dice else None
    leads = bool(target and target.aim not in LEADERLESS and not any(e.leads for e in target.efforts))
    lethal = bool(target and leads and target.cost == "physical" and other_wound(seat, state))
    return Hand(tagged.trait, tuple(tagged.tools), target, dice, survivor.penalty, odds, leads, lethal)


def _desk(wounds: list[Seat], state: Zombie) -> Desk:
    outcomes = missions.outcomes(state)
    return Desk(
        threats=tuple(
            HiddenThreat(t.id, place, t.name, level_of(t, state), t.level is None, t.milestone, t.zombie)
            for t, _, place, *_ in all_threats(state)
        ),
        narrates=state.narrates,
        reserves={name: len(stack.reserve) for name, stack in state.stacks.items()},
        cases=tuple(
            Case(survivor.name, survivor.infection.tell_on, survivor.infection.told)
            for survivor in state.living.values()
            if survivor.infection
        ),
        mission=tuple(outcome.result for outcome in outcomes),
        planned=_mission(state.next_mission, {}, state),
        doomed=tuple(doomed(wounds + missions.wounds_in(outcomes, state), state)),
    )
