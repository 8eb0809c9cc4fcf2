"""What a GM is told before dusk, and can prepare for."""

from collections.abc import Iterator

from dreadpost_rules.game import Context
from dreadpost_rules.names import listed
from dreadpost_rules.table.prepared import rounds_after
from dreadpost_rules.zombie import missions
from dreadpost_rules.zombie.adviser import NEGLECT
from dreadpost_rules.zombie.dusk import dying
from dreadpost_rules.zombie.forecast import forecast
from dreadpost_rules.zombie.state import Zombie

FAILURE = {
    "physical": "{} takes a wound",
    "material": "{} gains a supply shortage",
    "science": "another threat is added",
    "psychological": "{} loses a trait and cannot rest",
}
MISSION = {
    "reward": "wins the mission's reward",
    "nothing": "is outdone",
    "spared": "is spared the consequence",
    "consequence": "suffers the consequence",
}


def outlook(state: Zombie, ctx: Context) -> Iterator[str]:
    """It throws no die, so it knows nothing of infection and turning rolls, or of standing orders."""
    for target, verdict, _, cost, victims in forecast(state):
        who = listed(state.survivors[seat].name for seat in victims) or "nobody"
        if verdict == "beaten":
            yield f"They have beaten {target.name}."
        elif verdict == "failed":
            yield f"Nobody has beaten {target.name}: {FAILURE[cost].format(who)}."
        elif verdict == "neglected":
            stalked = cost == "physical" and len(victims) == 1
            yield f"Nobody faced {target.name}: {FAILURE[cost].format(who) if stalked else NEGLECT[cost]}."
    for outcome in missions.outcomes(state):
        yield f"{outcome.result.team} has {outcome.result.total}, and {MISSION[outcome.result.effect]}."
    if state.next_mission:
        yield f"The mission {state.next_mission.threat.name} opens at dawn."
    if names := dying(state, ctx):
        yield f"{listed(names)} could die."
    for survivor in state.living.values():
        if (case := survivor.infection) and (case.told or case.tell_on <= state.day):
            yield f"{survivor.name} {'rolls to turn' if case.told else 'is told of their infection'}."


def moments(state: Zombie) -> dict[str, str]:
    """The soonest first, since a menu holds only 25."""
    dawns = rounds_after(state.day, "the next dawn", "the dawn of Day {}")
    found = dict(list(dawns.items())[:3])
    stacked = [(n, t, t.id == stack.shown) for stack in state.stacks.values() for n, t in enumerate(stack.threats)]
    for _, threat, shown in sorted([*((0, t, True) for t in state.turned), *stacked], key=lambda each: each[0]):
        if not shown:
            found[f"surfaces {threat.id}"] = f"when {threat.name} surfaces"
        found[f"falls {threat.id}"] = f"when {threat.name} falls"
    return found | dawns
