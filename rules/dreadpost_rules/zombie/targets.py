"""Everything that can be rolled against today."""

from typing import NamedTuple

from dreadpost_rules.model import MAIN_ROOM, Ambiguous, NotFound, Room, Seat
from dreadpost_rules.names import fold, listed, pick
from dreadpost_rules.zombie.events import LEADERLESS, TargetKind
from dreadpost_rules.zombie.levels import needed_for, run_level
from dreadpost_rules.zombie.state import STACKS, StackName, Team, Threat, Zombie

RUNS: dict[str, tuple[TargetKind, StackName, str]] = {
    **{f"explore-{name}": ("explore", name, f"Exploration run: {name}") for name in STACKS},
    "scavenge": ("scavenge", "material", "Recovery mission"),
}


class Target(NamedTuple):
    key: str
    aim: TargetKind
    stack: StackName
    name: str
    # The sides of an attack have none of these three.
    threat: Threat | None = None
    threat_id: int = 0
    needs: int | None = None
    bonus: int = 0
    room: Room = MAIN_ROOM

    @property
    def cost(self) -> StackName:
        """The type of consequence that failure brings."""
        return "physical" if self.aim == "scavenge" else self.stack

    @property
    def label(self) -> str:
        return self.stack if self.aim == "stack" else self.aim


def threats(state: Zombie, *, brief: bool = False) -> list[Target]:
    """The top of each stack, then those who have turned. In `brief`, each is as `keyed` gives it."""
    tops = []
    for name in STACKS:
        if brief and (top := _face_up(name, state)):
            tops.append(top)
        else:
            tops += [_against(threat, name, "stack", name, state) for threat in state.stacks[name].threats[:1]]
    return tops + [_against(threat, f"turned-{threat.id}", "turned", "physical", state) for threat in state.turned]


def runs(state: Zombie) -> list[Target]:
    """Those that were opened today, and of each kind one more that could be."""
    keys, level = [], run_level(state)
    for kind in RUNS:
        opened = [key for key in state.runs if key.partition("+")[0] == kind]
        keys += [*opened, f"{kind}+{len(opened) + 1}" if opened else kind]
    return [run for key in keys if (run := _run(key, state, level))]


def opened_runs(state: Zombie) -> list[Target]:
    keys = (key for kind in RUNS for key in state.runs if key.partition("+")[0] == kind)
    return [run for key in keys if (run := _run(key, state))]


def run_to_join(kind: str, state: Zombie) -> str:
    """The first run of this kind that is not beaten, which is a new one if all are."""
    standing = (run.key for run in runs(state) if run.key.partition("+")[0] == kind and not is_beaten(run, state))
    return next(standing, kind)


def mission_for(team: Team, state: Zombie) -> Target:
    assert state.mission
    target = _against(state.mission.threat, f"mission-{team.room}", "mission", state.mission.stack, state)
    return target._replace(bonus=state.mission.bonuses.get(team.room, 0), room=team.room)


def fights(state: Zombie) -> list[Target]:
    sides: list[Target] = []
    for attack in state.attacks:
        attacker, defender = state.survivors[attack.attacker].name, state.survivors[attack.defender].name
        sides.append(Target(attack.sides[0], "attack", "physical", f"Attack on {defender}"))
        sides.append(Target(attack.sides[1], "defence", "physical", f"Defence of {defender} against {attacker}"))
    return sides


def open_to(seat: Seat, state: Zombie) -> list[Target]:
    """What this survivor may know of and roll on, the most pressing first."""
    team = state.team_of(seat)
    mission = [mission_for(team, state)] if state.mission and team else []
    against_them = {attack.sides[0] for attack in state.attacks if attack.defender == seat}
    sides = [side for side in fights(state) if side.key not in against_them] if state.attacks else []
    return [*mission, *threats(state), *sides, *runs(state)]


def keyed(key: str | None, seat: Seat, state: Zombie) -> Target | None:
    """The one of `open_to` that has this key. A stack's has no `threat`, so that a roll leaves the script shut."""
    if key in STACKS and (top := _face_up(key, state)):
        return top
    if key in RUNS:
        return _run(key, state)
    return next((target for target in open_to(seat, state) if target.key == key), None) if key else None


def find(typed: str, among: list[Target]) -> Target:
    for target in among:
        if typed == target.key:
            return target
    names = [(target.name, target.key) for target in among]
    names += [(target.label, target.key) for target in among if target.aim != "explore" and "+" not in target.key]
    exact = {key for name, key in names if fold(name) == fold(typed)}
    if len(exact) > 1:
        choices = listed((f"{target.name} ({target.label})" for target in among if target.key in exact), "or")
        raise Ambiguous(f"“{typed[:60]}” could be {choices}. Pick one from the list that /tag offers.")
    # A stack's name must never open "Exploration run: physical" by accident.
    names += [(name, name) for name in STACKS]
    key = pick(typed, names, "threat")
    if found := next((target for target in among if target.key == key), None):
        return found
    raise NotFound(f"No {key} threat stands. /board shows those that do, and /explore opens a run.")


def running_total(target: Target, state: Zombie) -> int:
    return state.total_on(target.key) + target.bonus


def is_beaten(target: Target, state: Zombie) -> bool:
    return target.needs is not None and running_total(target, state) >= target.needs


def needs_leader(target: Target, state: Zombie) -> bool:
    """Whoever rolls against it next will lead, and bear the cost of a failure."""
    return target.aim not in LEADERLESS and not state.leader_of(target.key)


def standing(state: Zombie) -> list[Target]:
    return [target for target in threats(state) if not is_beaten(target, state)]


def short_by(target: Target, state: Zombie) -> int:
    return (target.needs or 0) - running_total(target, state)


def _run(key: str, state: Zombie, level: int = 0) -> Target | None:
    kind, _, number = key.partition("+")
    aim, stack, name = RUNS[kind]
    if aim == "explore" and not state.top(stack).highest_shown:
        return None
    if number:
        name = f"Another {name.lower()}" + (f" ({number})" if number != "2" else "")
    return _against(state.runs.get(key) or Threat(name=name, level=level or run_level(state)), key, aim, stack, state)


def _face_up(stack: StackName, state: Zombie) -> Target | None:
    top = state.top(stack)
    return Target(stack, "stack", stack, top.name, None, top.id, state.needs(top.level)) if top.level else None


def _against(threat: Threat, key: str, aim: TargetKind, stack: StackName, state: Zombie) -> Target:
    return Target(key, aim, stack, threat.name, threat, threat.id, needed_for(threat, state))
