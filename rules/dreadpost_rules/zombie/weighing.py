"""How the adviser weighs one roll against another, and against a rest.

A player cannot know who else will come, so each of those yet to move counts for only a part of their dice. The weights
are in one made-up unit, in which a wound costs 5.5. The levels are calibrated on them: see docs/scenarios.md.
"""

from collections.abc import Iterator
from itertools import product
from math import exp, sqrt
from typing import NamedTuple

from dreadpost_rules.zombie.dice import Pool, chance, mean_face
from dreadpost_rules.zombie.state import TOOL_DICE, StackName, Trait
from dreadpost_rules.zombie.view import Front, Own, Sheet, ZombieView

# What neglect costs the party, and what a failure costs its leader.
NEGLECT: dict[StackName, float] = {"physical": 60, "material": 3.5, "science": 4.6, "psychological": 5}
FAILURE: dict[StackName, float] = {"physical": 5.5, "material": 3, "science": 0.2, "psychological": 3}
DEATH = 13.5
# Beating a threat: of one of the two stacks nearest their end, of another, or a team's mission.
GOAL, SIDELINE, MISSION = 3.9, 0.5, 12
# And besides, ending a danger, or a penalty that the whole party has.
RELIEF: dict[StackName, float] = {"physical": 4.2, "material": 11, "science": 0, "psychological": 12.5}
# The price of each die of a trait and of each tool, and the worth of each die that a rest brings back.
TRAIT_DIE, TOOL, RESTED_DIE = 0.05, 1.07, 0.06
# One roll moves a larger party's odds less, and at a fixed price everyone would leave the work to the others. So a
# tool's price is for a party of five, and falls with its size to this power.
USUAL_PARTY, TOOL_FALL = 5, 0.6
# Beyond this many, traits get cheaper too, and what the others will do gets less certain.
CROWD = 12
MOST_TOOLS = 4
# Milestones keep bringing tools, so each further one that a survivor holds is worth this share of the one before.
SURPLUS = 0.5
# Whoever leads with a wound at stake counts on nobody: they spend tools until their own chance is this good.
FAIR_CHANCE = 0.6
# With this few threats left to beat, there is nothing to save a tool for.
ENDGAME = 2
# The most that a rival team is taken to be ahead by, since its total is secret.
RIVAL_LEAD = 20
# Of those yet to move: the share of their dice that is counted on, the dice that each of their tools adds to that,
# how much of it one threat draws for each point that it needs, and the variance of each point.
COUNTED_ON, DICE_A_TOOL, DRAW, VARIANCE = 0.6, 0.3, 0.7, 5
# The chance that one of them passes over a threat that nobody is on, and that they beat one which nobody has begun.
PASSED_OVER, FROM_NOTHING = 0.68, 0.25
# Between stacks of one length, it works first on the one whose failures cost most.
PREFERRED: tuple[StackName, ...] = ("physical", "psychological", "material", "science")


class Plan(NamedTuple):
    front: Front
    trait: Trait
    tools: int


def best_plan(own: Own, view: ZombieView) -> Plan | None:
    """The roll that is worth most, or None if a rest is worth more."""
    me, benched, plan = own.sheet, view.table.benched, None
    party = [s for s in view.sheets if s.fate == "alive" and not s.arriving and s.seat not in benched] or [me]
    crowd, tool = max(1, len(party) / CROWD), TOOL * (USUAL_PARTY / len(party)) ** TOOL_FALL
    if sum(stack.remaining for stack in view.stacks if stack.name in _goals(view)) <= ENDGAME:
        tool /= 4
    traits = {trait.dice: trait for trait in reversed(me.traits) if not trait.spent}
    face = mean_face(me.penalty)
    most = 0 if me.sleepless else RESTED_DIE / crowd * sum(trait.dice for trait in me.traits if trait.spent)
    for each in _openings(own, view, party, crowd):
        for dice, tools in product(sorted(traits, reverse=True), range(min(MOST_TOOLS, len(me.tools)) + 1)):
            thrown = dice + TOOL_DICE * tools
            odds = _odds(each.others, thrown, each.short - thrown * face, crowd)
            price = TRAIT_DIE / crowd * dice + tool * sum(SURPLUS ** (len(me.tools) - 1 - n) for n in range(tools))
            worth = each.gain * (odds - each.odds_without) + each.neglect - each.risk * (1 - odds) - price
            worth += each.saving * min(1, thrown * face / min(each.short, RIVAL_LEAD))
            if worth > most:
                most, plan = worth, Plan(each.front, traits[dice], tools)
    return _armed(plan, me) if plan else None


def _armed(plan: Plan, me: Sheet) -> Plan:
    """The plan with more tools, if it leads where failure wounds."""
    if plan.front.cost != "physical" or plan.front.aim == "mission" or any(e.leads for e in plan.front.efforts):
        return plan
    most = min(MOST_TOOLS, len(me.tools))
    pools = ((tools, Pool(plan.trait.dice + TOOL_DICE * tools, me.penalty)) for tools in range(plan.tools, most))
    enough = (tools for tools, pool in pools if chance([pool], plan.front.short) >= FAIR_CHANCE)
    return plan._replace(tools=next(enough, most))


class _Opening(NamedTuple):
    """A front that the player could roll on, and what hangs on it whatever they roll."""

    front: Front
    short: int
    # The points expected of those yet to move, and the chance that those alone beat it.
    others: float
    odds_without: float
    # The worth of beating it, of facing it at all, and of the lives on a mission; and the cost of failing.
    gain: float
    neglect: float
    saving: float
    risk: float


def _openings(own: Own, view: ZombieView, party: list[Sheet], crowd: float) -> Iterator[_Opening]:
    """The most valuable first, which is the order in which the others are expected to spend their dice."""
    me = own.sheet
    to_come = _yet_to_move(me, party, view)
    spare = COUNTED_ON * sum(map(_strength, to_come))
    fronts = [front for front in own.choices if front.aim in ("stack", "turned", "mission")]
    leaders, goals = {sheet.name: sheet for sheet in party}, _goals(view)
    stakes = sorted((_stakes(front, party, leaders, goals) for front in fronts), key=lambda stake: -stake.gain)
    for front, gain, neglect, leader in stakes:
        # A team plays for the higher total, so it is never done.
        short, mission = max(front.short, 1), front.aim == "mission"
        others, spare = spare, max(0, spare - DRAW * short)
        # The best total is spared even if it fails, so every point goes towards saving a life.
        saving = DEATH * len(lives_on_the_mission(own, view)) if mission else 0
        # Someone who has settled down for the day is disturbed only to save a skin.
        if (me.today or me.ready) and not (saving if mission else front.cost == "physical"):
            continue
        unfaced = PASSED_OVER ** max(0, len(to_come) - sum(stake.neglect > neglect for stake in stakes))
        without = _odds(others, 0, short, crowd) if others else 0
        without *= 1 if front.efforts else (1 - unfaced) * FROM_NOTHING
        risk = 0 if mission else _risk(front, me, leader)
        yield _Opening(front, short, others, without, gain, neglect * unfaced, saving, risk)


def _yet_to_move(me: Sheet, party: list[Sheet], view: ZombieView) -> list[Sheet]:
    """The others who may still roll on this player's fronts today."""
    undecided = [s for s in party if not (s is me or s.today or s.ready or s.seat in view.table.away)]
    return [s for s in undecided if (s.team == me.team or not view.mission) and not all(t.spent for t in s.traits)]


def lives_on_the_mission(own: Own, view: ZombieView) -> list[str]:
    """Those on this player's team who could die, until it has passed."""
    if not (view.mission and own.mission and own.mission.short > 0):
        return []
    return [s.name for s in view.sheets if s.team == own.sheet.team and s.name in view.mission.at_risk]


class _Stakes(NamedTuple):
    front: Front
    # What beating it is worth, and what it would cost if nobody faced it.
    gain: float
    neglect: float
    leader: Sheet | None


def _stakes(front: Front, party: list[Sheet], sheets: dict[str, Sheet], goals: list[StackName]) -> _Stakes:
    if front.aim == "mission":
        return _Stakes(front, MISSION, SIDELINE, None)
    stack, size = front.stack, len(party)
    gain = GOAL if stack in goals and front.aim == "stack" else SIDELINE
    neglect = NEGLECT[stack] if front.verdict == "neglected" else 0
    if stack == "physical":
        gain += RELIEF[stack]
        neglect *= 1 + 2 * sum(sheet.wounded for sheet in party) / size
    elif stack == "material":
        gain += RELIEF[stack] * sum(sheet.shortages > 0 for sheet in party) / size
    elif stack == "psychological":
        sleepless = sum(sheet.sleepless for sheet in party) / size
        gain, neglect = gain + RELIEF[stack] * sleepless, neglect * (1 - sleepless)
    elif any(sheet.disclosed for sheet in party):
        gain += GOAL
    leader = next((sheets.get(effort.name) for effort in front.efforts if effort.leads), None)
    return _Stakes(front, gain + (_failure(stack, leader) if leader else 0), neglect, leader)


def _goals(view: ZombieView) -> list[StackName]:
    left = {stack.name: stack.remaining - (stack.name == "physical") for stack in view.stacks if stack.remaining}
    nearest = sorted(left, key=lambda name: (left[name], PREFERRED.index(name)))
    return nearest[: max(1, 2 - sum(stack.finished for stack in view.stacks))]


def _risk(front: Front, me: Sheet, leader: Sheet | None) -> float:
    if leader is None:
        return _failure(front.stack, me)
    # A helper can take the lead from someone whom failure would kill, though another helper may do as much.
    saves = front.stack == "physical" and leader.wounded and not me.wounded
    return (FAILURE["physical"] - DEATH) / 2 if saves else 0


def _failure(stack: StackName, leader: Sheet) -> float:
    if stack == "physical" and leader.wounded:
        return DEATH
    return 0 if stack == "psychological" and leader.sleepless else FAILURE[stack]


def _strength(sheet: Sheet) -> float:
    best = next(trait.dice for trait in sheet.traits if not trait.spent)
    return (best + DICE_A_TOOL * min(MOST_TOOLS, len(sheet.tools))) * mean_face(sheet.penalty)


def _odds(others: float, dice: int, short: float, crowd: float) -> float:
    """That the others make up what is short, by the logistic curve that is nearest the normal one."""
    return 1 / (1 + exp(min(50, 1.7 * (short - 0.5 - others) / sqrt(1 + crowd * VARIANCE * others + 2.9 * dice))))
