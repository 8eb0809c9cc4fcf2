"""The four stacks: what is on top, and how they grow (rules 7 to 9, 19 and 21)."""

from dreadpost_rules.audience import EVERYONE, GM
from dreadpost_rules.game import Context, Events
from dreadpost_rules.table.prepared import moment
from dreadpost_rules.zombie.events import StackGrew, ThreatShown
from dreadpost_rules.zombie.levels import level_of, mean_level, needed_for, rounded, two_fresh_survivors
from dreadpost_rules.zombie.secrets import Change, StackEdited
from dreadpost_rules.zombie.state import MOST_THREATS, STACKS, StackName, Threat, Zombie

SMALL_PARTY = 4
PLAIN_THREATS: dict[StackName, str] = {
    "physical": "More of the dead",
    "material": "Something else runs out",
    "science": "A setback in the work",
    "psychological": "Another bad night",
}


def unfinished(state: Zombie) -> list[StackName]:
    return [name for name in STACKS if state.top(name).level or state.stacks[name].threats]


def alone(state: Zombie) -> bool:
    """One survivor, with no GM, has the allowances of a small party."""
    return len(state.active) == 1 and not state.table.has_gm and state.option("small-party") == "on"


def owed(state: Zombie) -> list[StackName]:
    """The stacks that punish neglect today."""
    if state.mission or state.truce or (state.respite and len(state.active) == 1):
        return []
    # Missed days would otherwise lose a lone player one easy game in ten, however low the levels.
    if len(state.survivors) == 1 and alone(state) and state.option("difficulty") == "easy":
        return []
    standing, survivors = unfinished(state), len(state.active)
    if survivors >= SMALL_PARTY or state.option("small-party") == "off":
        return standing
    first: list[StackName] = ["physical"] if "physical" in standing else []
    others = [name for name in standing if name != "physical"]
    turn = (state.day - 1) % len(others) if others else 0
    return (first + others[turn:] + others[:turn])[: max(1, survivors - 1)]


def show_tops(state: Zombie) -> Events:
    """Turns up each new top threat, which fixes its level."""
    surfaced = []
    for name, stack in state.stacks.items():
        if not stack.threats:
            stack.shown = None
        elif stack.threats[0].id != stack.shown:
            top = stack.threats[0]
            top.level, stack.shown = level_of(top, state), top.id
            stack.highest_shown = max(stack.highest_shown, top.level)
            surfaced.append(moment(f"surfaces {top.id}"))
            yield shown(top, name, state)
    yield from surfaced


def shown(threat: Threat, label: str, state: Zombie, *, changed: bool = False) -> ThreatShown:
    return ThreatShown(
        to=EVERYONE,
        label=label,
        name=threat.name,
        description=threat.description,
        needs=needed_for(threat, state),
        milestone=threat.milestone,
        changed=changed,
    )


def edited(change: Change, stack: StackName, threat: Threat, state: Zombie) -> StackEdited:
    """The GM's receipt."""
    level, threats = level_of(threat, state), state.stacks[stack].threats
    return StackEdited(
        to=GM,
        change=change,
        stack=stack,
        name=threat.name,
        level=level,
        position=threats.index(threat) + 1 if threat in threats else 0,
        chance=two_fresh_survivors(state.needs(level)),
    )


def grow(state: Zombie, ctx: Context, cause: str, *, elsewhere: bool) -> Events:
    """Adds the threat that science costs: to another stack for neglect, and to its own for failure."""
    roomy = [name for name in unfinished(state) if len(state.stacks[name].threats) < MOST_THREATS]
    others: list[StackName] = [name for name in roomy if name != "science"]
    choices: list[StackName] = ["science"] if "science" in roomy and not (elsewhere and others) else others
    if not choices:
        return
    face = ctx.dice.roll(f"day{state.day}/growth/{cause}", 1, len(choices))[0] if len(choices) > 1 else 1
    name = choices[face - 1]
    stack = state.stacks[name]
    plain = Threat(name=PLAIN_THREATS[name], level=rounded(mean_level(name, state)))
    stack.threats.append(state.numbered(stack.reserve.pop(0) if stack.reserve else plain))
    yield StackGrew(to=EVERYONE, stack=name)
    yield edited("grew", name, stack.threats[-1], state)
