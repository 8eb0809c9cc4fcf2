"""Phrases that several pages share."""

from collections.abc import Sequence

from dreadpost.plugin import AMBER, BLOOD, BRUISE, ICE, names, plain, tallied
from dreadpost_rules.names import true_keys
from dreadpost_rules.zombie.state import BOOST, TOOL_DICE, StackName
from dreadpost_rules.zombie.view import Front, Sheet, ZombieView

COLOURS: dict[StackName, int] = {"physical": BLOOD, "material": AMBER, "science": ICE, "psychological": BRUISE}
# What a failure of each type does to one survivor, and what its milestone gives.
COSTS: dict[StackName, str] = {
    "physical": "takes a wound",
    "material": "gains a supply shortage",
    "science": "lets another threat join the stacks",
    "psychological": "loses a trait and cannot rest",
}
PRIZES: dict[StackName, str] = {
    "physical": f"a one-time +{BOOST}",
    "material": "a tool",
    "science": "a healing for another survivor",
    "psychological": "all traits back",
}
# What an exploration run of each type gives.
FINDS: dict[StackName, str] = {
    "physical": "one threat fewer",
    "material": "a tool each",
    "science": "a cure for infection",
    "psychological": "all traits back",
}
DEATHS = {"dead": "Dead", "turned": "Dead, and turned"}
ADDING_THREATS = "`/gm threat add` writes one, and `/gm threat import` reads a whole scenario."


def today(day: int) -> str:
    return f"day{day}"


def threatless(view: ZombieView) -> bool:
    """No threat has been written yet."""
    return not any(stack.remaining or stack.finished for stack in view.stacks)


def in_play(view: ZombieView) -> list[Sheet]:
    return [s for s in view.sheets if s.fate == "alive" and not s.arriving and s.seat not in view.table.benched]


def anyone_dead(view: ZombieView) -> bool:
    """Some player has no survivor, and none on the way."""
    return any(sheet.fate != "alive" for sheet in view.sheets)


def label(front: Front) -> str:
    return (front.stack if front.aim == "stack" else front.aim).capitalize()


def titled(name: str, aim: str) -> str:
    """Nothing in the name of a scavenging run leads to /scavenge."""
    return f"{name} (scavenge)" if aim == "scavenge" else name


def listing(front: Front) -> str:
    """For a menu. A name may have a colon of its own."""
    return f"{titled(front.name[:60], front.aim)} · {standing(front)}"


def standing(front: Front) -> str:
    """In a few plain words, for a menu."""
    if front.needs is None:
        return f"{front.total} so far"
    if front.efforts or front.total:
        return f"needs {front.needs - front.total} more" if front.total < front.needs else f"passed, at {front.total}"
    return f"needs {front.needs}"


def at_dusk(front: Front, doomed: Sequence[str] = ()) -> str:
    """What happens if nothing changes."""
    if front.cost == "physical" and len(front.victims) == 1:
        return f"{names(front.victims)} {'dies' if front.victims[0] in doomed else COSTS['physical']}"
    if front.verdict == "neglected":
        return {
            "physical": "everyone takes a wound",
            "material": "everyone gains a supply shortage",
            "science": "another threat joins the stacks",
            "psychological": "rest stops working for everyone",
        }[front.cost]
    if front.verdict == "failed" and front.cost == "science":
        return "another threat joins the stacks"
    if front.verdict == "failed" and front.victims:
        return f"{names(front.victims)} {COSTS[front.cost]}"
    return "it is beaten" if front.verdict == "beaten" else "no harm, as it can wait today"


def failure(stack: StackName) -> str:
    return "another threat joins the stacks" if stack == "science" else f"the leader {COSTS[stack]}"


def team_cost(stack: StackName) -> str:
    """Science adds one threat for the team, where the others strike each member."""
    return "another threat joins the stacks" if stack == "science" else f"everyone on it {COSTS[stack]}"


def statuses(sheet: Sheet, view: ZombieView) -> list[str]:
    if sheet.fate != "alive":
        return [DEATHS[sheet.fate]]
    holding = {
        "arrives at dawn": sheet.arriving,
        "leaves at dusk": sheet.leaving,
        "Benched": sheet.seat in view.table.benched and sheet.seat not in view.table.away,
        "away": sheet.seat in view.table.away,
        "Wounded": sheet.wounded,
        f"Supply shortage ×{sheet.shortages}" if sheet.shortages > 1 else "Supply shortage": sheet.shortages > 0,
        "cannot rest": sheet.sleepless,
        "Infected": sheet.disclosed,
    }
    given = view.table.statuses.get(sheet.seat)
    return true_keys(holding) + ([plain(given)] if given else [])


def toolkit(tools: Sequence[str]) -> str:
    return ", ".join(tallied(tools))


def pool(trait: str | None, trait_dice: int, tools: Sequence[str]) -> str:
    parts = [f"{plain(trait)} {trait_dice}d6"] if trait else []
    return " + ".join(parts + [f"{plain(tool)} {TOOL_DICE}d6" for tool in tools])
