"""Rewards for a finished stack and for a milestone, and using, naming and giving them (rules 27 to 29)."""

from collections.abc import Iterable

from dreadpost_rules.audience import EVERYONE, in_room, only
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal, NotFound, Seat, Untimely
from dreadpost_rules.names import one_of
from dreadpost_rules.zombie import infection, targets
from dreadpost_rules.zombie.events import Boosted, Healed, Reward, Rewarded, SheetChanged, StackShrank, ToolGiven
from dreadpost_rules.zombie.secrets import ToolNamed
from dreadpost_rules.zombie.state import BOOST, SCAVENGED, STACKS, Roll, StackName, Zombie, stack_named
from dreadpost_rules.zombie.survivors import tool_name
from dreadpost_rules.zombie.targets import Target
from dreadpost_rules.zombie.threats import edited

FOR_A_STACK: dict[StackName, Reward] = {"material": "tool", "science": "cure", "psychological": "refresh"}
FOR_A_MILESTONE: dict[StackName, Reward] = {
    "physical": "boost",
    "material": "tool",
    "science": "heal",
    "psychological": "refresh",
}


def grant(
    reward: Reward, seats: Iterable[Seat] | None, state: Zombie, cause: str, *, milestone: bool = False
) -> Events:
    """With no seats it goes to every survivor."""
    living = state.living
    winners = living if seats is None else {seat: living[seat] for seat in seats if seat in living}
    if not winners:
        return
    for survivor in winners.values():
        survivor.tools += [SCAVENGED] * {"tool": 1, "tools": 2}.get(reward, 0)
        survivor.boosts += reward == "boost"
        survivor.heals += reward == "heal"
        if reward == "refresh":
            survivor.refresh()
    names = [] if seats is None else [survivor.name for survivor in winners.values()]
    yield Rewarded(to=EVERYONE, reward=reward, names=names, milestone=milestone, cause=cause)
    if reward == "cure":
        yield from infection.cure(winners, state)


def stack_reward(stack: StackName, seats: Iterable[Seat] | None, state: Zombie, cause: str = "") -> Events:
    if stack != "physical":
        yield from grant(FOR_A_STACK[stack], seats, state, cause)
        return
    longest = max(STACKS, key=lambda name: len(state.stacks[name].threats))
    if len(state.stacks[longest].threats) < 2:
        yield StackShrank(to=EVERYONE, stack=None, cause=cause)
        return
    yield StackShrank(to=EVERYONE, stack=longest, cause=cause)
    yield from _lift_bottom(longest, state)


def milestone_reward(stack: StackName, leaders: Iterable[Seat], state: Zombie, cause: str) -> Events:
    shared = list(grant("tool", None, state, cause, milestone=True))
    yield from list(grant(FOR_A_MILESTONE[stack], leaders, state, cause, milestone=True)) or shared


def _lift_bottom(stack: StackName, state: Zombie) -> Events:
    state.lifted = stack, state.stacks[stack].threats.pop()
    yield edited("lifted", *state.lifted, state)


class LiftAnother(Command, kind="zombie.LiftAnother"):
    """The GM takes the physical reward from another stack."""

    stack: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        state.table.require_phase("playing")
        name = stack_named(self.stack)
        if state.lifted is None or not state.stacks[state.lifted[0]].threats:
            raise NotFound("No threat was lifted at the last dusk. To take one out yourself, use /gm threat remove.")
        first, threat = state.lifted
        if name == first or len(state.stacks[name].threats) < 2:
            raise Illegal(f"Pick a stack other than {first} that has at least two threats: its last one never goes.")
        state.stacks[first].threats.append(threat)
        yield StackShrank(to=EVERYONE, stack=name, instead_of=first)
        yield from _lift_bottom(name, state)


def boostable(seat: Seat, state: Zombie) -> tuple[Roll, Target] | None:
    """This survivor's latest roll that a +4 could still help."""
    among = {target.key: target for target in targets.open_to(seat, state)}
    for roll in reversed(state.rolls):
        target = among.get(roll.target) if roll.seat == seat and not roll.void else None
        if target and (target.aim == "mission" or not targets.is_beaten(target, state)):
            return roll, target
    return None


class Boost(Command, kind="zombie.Boost"):
    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor = state.acting(ctx)
        if not survivor.boosts:
            raise NotFound(
                f"{survivor.name} has no +{BOOST}. It goes to whoever leads a physical milestone to its end."
            )
        if not (found := boostable(ctx.seat, state)):
            raise Untimely(
                f"The +{BOOST} is added to a roll of yours that is still short, and you have none. It keeps."
            )
        roll, target = found
        survivor.boosts -= 1
        roll.boosts += 1
        roll.total += BOOST
        yield Boosted(
            to=in_room(roll.room),
            name=survivor.name,
            target=target.name,
            total=roll.total,
            running=targets.running_total(target, state),
            needs=target.needs,
        )


class Heal(Command, kind="zombie.Heal"):
    survivor: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        healer = state.acting(ctx)
        if not healer.heals:
            raise NotFound(f"{healer.name} has no healing. It goes to whoever leads a science milestone to its end.")
        patient = state.survivors[state.named(self.survivor)]
        if patient is healer:
            raise Illegal("The healing is for one other survivor, never yourself. It keeps until you use it.")
        if patient.fate != "alive" or not patient.wounded:
            raise Illegal(f"{patient.name} has no wound that can be healed. The healing keeps until you use it.")
        healer.heals -= 1
        patient.wounded = False
        yield Healed(to=EVERYONE, healer=healer.name, name=patient.name)


class NameTool(Command, kind="zombie.NameTool"):
    attends = False
    name: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        survivor = state.own_sheet(ctx.seat)
        if SCAVENGED not in survivor.tools:
            raise NotFound("All your tools have names. New ones come from milestones and from /scavenge.")
        tool = tool_name(self.name, survivor.traits)
        survivor.tools[survivor.tools.index(SCAVENGED)] = tool
        for hand in (survivor.tagged, survivor.order.tagged if survivor.order else None):
            if hand and hand.tools.count(SCAVENGED) > survivor.tools.count(SCAVENGED):
                hand.tools[hand.tools.index(SCAVENGED)] = tool
        yield ToolNamed(to=only(ctx.seat), tool=tool)
        yield SheetChanged(to=EVERYONE, name=survivor.name, tool=tool)


class GiveTool(Command, kind="zombie.GiveTool"):
    """It takes no action."""

    tool: str
    to: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        giver, seat = state.acting(ctx), state.named(self.to)
        taker, tool = state.survivors[seat], one_of(self.tool, giver.tools, "tool of yours")
        if taker is giver or taker.fate != "alive" or taker.leaving:
            raise Illegal("A tool goes to another survivor who is alive and staying. /board shows who is.")
        if state.mission and state.team_of(seat) != state.team_of(ctx.seat):
            raise Illegal(f"{taker.name} is not on your team. Give it when the mission is over.")
        taker.tools.append(tool_name(tool, taker.traits))
        giver.tools.remove(tool)
        if giver.tagged and giver.tagged.tools.count(tool) > giver.tools.count(tool):
            giver.tagged.tools.remove(tool)
        yield ToolGiven(to=EVERYONE, name=giver.name, tool=tool, taker=taker.name)
