"""The end of one day and the start of the next (rules 16, 17 and 20)."""

from dreadpost_rules.audience import EVERYONE, GM
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Seat, Unconfirmed
from dreadpost_rules.names import listed, true_keys
from dreadpost_rules.table.attendance import bench_absent
from dreadpost_rules.table.prepared import BETWEEN_ROUNDS, moment, round_begins
from dreadpost_rules.zombie import attacks, danger, ending, infection, missions, orders, rewards, targets
from dreadpost_rules.zombie.consequences import lift, suffer
from dreadpost_rules.zombie.events import (
    Dawned,
    DuskFell,
    Mourned,
    NightFell,
    Pile,
    RestsTaken,
    StackFinished,
    Standing,
    ThreatResolved,
)
from dreadpost_rules.zombie.forecast import Prospect, doomed, forecast, wounds_in
from dreadpost_rules.zombie.levels import needed_for
from dreadpost_rules.zombie.secrets import SecretsSummed
from dreadpost_rules.zombie.state import Zombie
from dreadpost_rules.zombie.survivors import arrive, depart
from dreadpost_rules.zombie.threats import alone, show_tops, unfinished


class EndDay(Command, kind="zombie.EndDay"):
    def apply(self, state: Zombie, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        state.table.require_phase("playing")
        if not ctx.confirmed:
            _ask_first(state, ctx)
        state.playing_on = state.safe
        yield from fall(state, ctx)


def _ask_first(state: Zombie, ctx: Context) -> None:
    """Asks if somebody would die, or if nobody has moved: it may have been meant for the day that has just ended."""
    dead, moved = dying(state, ctx), state.acted or any(one.resting or one.ready for one in state.active.values())
    if dead or not moved:
        wounded = (state.survivors[seat].name for seat in dict.fromkeys(wounds_in(forecast(state))))
        hurt = [name for name in wounded if name not in dead]
        costs = true_keys({f"{listed(dead)} would die": dead, f"{listed(hurt)} would be wounded": hurt})
        question = f"End day {state.day} now?" + ("" if moved else " Nobody has moved in it yet.")
        raise Unconfirmed(question + (f" As things stand, {', and '.join(costs)}." if costs else ""))


def dying(state: Zombie, ctx: Context) -> list[str]:
    wounds = wounds_in(forecast(state)) + missions.wounds_in(missions.outcomes(state), state)
    return doomed(wounds + attacks.at_risk(attacks.ripe(state, ctx), state), state)


def fall(state: Zombie, ctx: Context) -> Events:
    day, secrets = state.day, False
    for event in _fall(state, ctx):
        secrets = secrets or event.to == GM
        yield event
    if secrets:
        untold = [s.name for s in state.living.values() if s.infection and not s.infection.told]
        yield SecretsSummed(to=GM, day=day, untold=untold)


def _fall(state: Zombie, ctx: Context) -> Events:
    yield from orders.carry_out(state, ctx)
    yield from attacks.defend_the_silent(state, ctx)
    prospects, outcomes, was_safe = forecast(state), missions.outcomes(state), state.safe
    beaten = [prospect for prospect in prospects if prospect.verdict == "beaten"]
    state.lifted, alive = None, list(state.living)
    faced = {prospect.target.key for prospect in prospects if prospect.rolls} & {*unfinished(state)}
    state.respite = alone(state) and bool(faced) and ("physical" in faced or "physical" not in unfinished(state))
    yield DuskFell(to=EVERYONE, day=state.day)

    for prospect in beaten:
        yield _resolved(prospect, state)
        yield from _remove(prospect, state)
    # A run or a mission can leave a penalty with no threat behind it. That lasts a day.
    for name, stack in state.stacks.items():
        if not stack.threats:
            yield from lift(name, state)
    yield from _rest(state)

    yield from _suffer_the_unbeaten(prospects, state, ctx)
    yield from missions.punish(outcomes, state, ctx)
    yield from attacks.settle(state, ctx)
    for seat in [seat for seat, survivor in state.survivors.items() if survivor.leaving]:
        depart(state, seat)

    for prospect in beaten:
        yield from _reward(prospect, state)
    yield from missions.reward(outcomes, state)

    if not ending.ending_at_dusk(state):
        yield from infection.roll_turnings(state, ctx)
    told = [*(moment(f"falls {prospect.target.threat_id}") for prospect in beaten), BETWEEN_ROUNDS]
    if how := ending.ending_at_dusk(state):
        yield _night(state)
        yield from told
        yield from ending.end(how, state)
        return
    yield from infection.give_notices(state)
    # The picture shows the new top threats, whose levels depend on who is in play at dawn.
    night, mourning = state.day, list(_mourn(alive, state))
    morning = list(dawn(state, ctx))
    yield _night(state).model_copy(update={"day": night})
    yield from mourning
    yield from told
    yield from morning
    yield from ending.call_on_gm(state, was_safe=was_safe)


def _suffer_the_unbeaten(prospects: list[Prospect], state: Zombie, ctx: Context) -> Events:
    for prospect in prospects:
        if prospect.verdict != "beaten" and (threat := prospect.target.threat):
            yield _resolved(prospect, state)
            if prospect.verdict != "waited":
                cause, neglect = prospect.target.key, prospect.verdict == "neglected"
                yield from suffer(prospect.cost, prospect.victims, threat, state, ctx, cause=cause, neglect=neglect)


def dawn(state: Zombie, ctx: Context) -> Events:
    state.day, state.dawned = state.day + 1, ctx.move
    arrivals = [*arrive(state), *bench_absent(state, state.living, ctx)]
    attacks.drop_broken(state)
    unsettled = {side for attack in state.attacks for side in attack.sides}
    state.rolls = [roll.model_copy(update={"vetoed": False}) for roll in state.rolls if roll.target in unsettled]
    state.runs, state.truce, state.gm_called, state.help_called = {}, False, False, False
    state.warned = {}
    state.toll = state.toll and max(state.toll, ending.toll_for(len(state.played)))
    for threat in state.turned:
        threat.prey = None
    for seat, survivor in state.survivors.items():
        survivor.sidelined, survivor.refused = seat in state.table.benched, False
        survivor.resting, survivor.ready, survivor.tagged, survivor.order = False, False, None, None
    tops = list(show_tops(state))
    news = [*arrivals, *tops, *missions.at_dawn(state)]
    # Those on a mission are called in their own room.
    awaited = [seat for seat in state.active if not (state.mission and state.team_of(seat))]
    prospects = forecast(state)
    names = doomed(wounds_in(prospects), state)
    # Dawn's ping has no room for a fight, so everyone then gets a warning of their own.
    if names and not state.attacks:
        danger.note_told(awaited, danger.deadly(state, danger.wounds(state, prospects)), state)
    awaited = [state.table.host] if state.all_clear else awaited
    yield Dawned(
        to=EVERYONE,
        day=state.day,
        awaited=tuple(awaited),
        doomed=names,
        all_clear=state.all_clear,
        nothing_new=not (tops or state.mission),
    )
    yield from news
    yield from round_begins(state.day)


def _resolved(prospect: Prospect, state: Zombie) -> ThreatResolved:
    target = prospect.target
    assert target.threat and target.needs is not None
    threat, verdict, telling = target.threat, prospect.verdict, None
    # The scenario has one line for a failure, which is told once.
    line = {"beaten": threat.beaten_line, "waited": ""}.get(verdict, "" if threat.nights else threat.failed_line)
    invents = not state.table.has_gm or (state.narrates and not threat.own)
    line = line if invents or threat.own else ""
    if invents and verdict != "waited" and not line:
        kind = f"{verdict} {'turned' if target.aim == 'turned' else target.stack}"
        telling = state.tellings.get(kind, 0)
        state.tellings[kind] = telling + 1
    threat.nights += verdict in ("failed", "neglected")
    return ThreatResolved(
        to=EVERYONE,
        aim=target.aim,
        stack=target.stack,
        name=target.name,
        verdict=prospect.verdict,
        total=targets.running_total(target, state),
        needs=target.needs,
        rollers=[roll.name for roll in prospect.rolls],
        line=line,
        telling=telling,
        nights=threat.nights,
    )


def _mourn(alive: list[Seat], state: Zombie) -> Events:
    dead = {seat: one for seat in alive if (one := state.survivors.get(seat)) and one.fate != "alive"}
    if dead:
        yield Mourned(
            to=EVERYONE,
            names=[survivor.name for survivor in dead.values()],
            seats=tuple(dead),
            turned=any(survivor.fate == "turned" for survivor in dead.values()),
            spare=state.toll - state.deaths if state.toll else None,
        )


def _remove(prospect: Prospect, state: Zombie) -> Events:
    target = prospect.target
    if target.aim == "turned":
        state.turned = [threat for threat in state.turned if threat is not target.threat]
    elif target.aim == "stack":
        stack = state.stacks[target.stack]
        del stack.threats[0]
        stack.finished = not stack.threats
        yield from lift(target.stack, state)


def _rest(state: Zombie) -> Events:
    restored: list[str] = []
    sleepless: list[str] = []
    for seat, survivor in state.living.items():
        action = state.action_of(seat)
        if action and not action.void:
            continue
        if seat not in state.table.benched:
            (sleepless if survivor.sleepless else restored).append(survivor.name)
        if not survivor.sleepless:
            survivor.refresh()
    if restored or sleepless:
        yield RestsTaken(to=EVERYONE, restored=restored, sleepless=sleepless)


def _reward(prospect: Prospect, state: Zombie) -> Events:
    target, rollers = prospect.target, [roll.seat for roll in prospect.rolls]
    if target.threat and target.threat.milestone:
        leaders = [roll.seat for roll in prospect.rolls if roll.leads]
        yield from rewards.milestone_reward(target.stack, leaders, state, target.name)
    if target.aim == "scavenge":
        yield from rewards.grant("tools", rollers, state, target.name)
    elif target.aim == "explore":
        yield from rewards.stack_reward(target.stack, rollers, state, target.name)
    elif target.aim == "stack" and state.stacks[target.stack].finished:
        yield StackFinished(to=EVERYONE, stack=target.stack)
        yield from rewards.stack_reward(target.stack, None, state)


def _night(state: Zombie) -> NightFell:
    piles = []
    for name, stack in state.stacks.items():
        # At the end of a game, a threat that never came to the top stays face down.
        top = next((threat for threat in stack.threats if threat.id == stack.shown), None)
        needs = needed_for(top, state) if top else 0
        piles.append(Pile(name, top.name if top else None, needs, len(stack.threats), stack.finished))
    return NightFell(
        to=EVERYONE,
        title=state.table.title,
        day=state.day,
        piles=piles,
        turned=[(threat.name, needed_for(threat, state)) for threat in state.turned],
        survivors=[
            Standing(
                survivor.name,
                survivor.fate,
                tuple(trait.dice for trait in survivor.unspent),
                len(survivor.tools),
                survivor.wounded,
                survivor.shortages,
                seat in state.table.benched,
                bool(survivor.infection and survivor.infection.disclosed),
            )
            for seat, survivor in state.survivors.items()
        ],
    )
