"""The GM's one private page."""

from dreadpost.games.zombie import words
from dreadpost.games.zombie.sheet import offers
from dreadpost.games.zombie.tell_secrets import levers, secret_roll
from dreadpost.interactions.request import Request
from dreadpost.interactions.undelivered import missed_messages
from dreadpost.messages.post import BRUISE, Button, Post
from dreadpost.messages.text import bold, lines, mention, names, paragraphs, plain, small
from dreadpost.store import journal, outbox
from dreadpost_rules.names import those
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.secrets import InfectionRolled, TurningRolled
from dreadpost_rules.zombie.state import STACKS, StackName
from dreadpost_rules.zombie.view import Desk, ZombieView

EFFECTS = {
    "reward": "wins the mission's reward",
    "nothing": "is outdone",
    "spared": "is spared the consequence",
    "consequence": "suffers the consequence",
}


async def secrets(request: Request) -> Post:
    record, database = request.record, request.bot.database
    record.state.table.require_gm(request.seat)
    view = request.view_of(ZOMBIE)
    assert view.desk
    entries = await database.read(journal.filed, record.id)
    events = (event for entry in entries if not entry.undone for event in entry.events)
    rolls = [f"- {secret_roll(event)}" for event in events if isinstance(event, InfectionRolled | TurningRolled)]
    undelivered = await database.read(outbox.undelivered, record.id)
    unreached = dict.fromkeys(mention(item.to.number) for item in undelivered)
    closed = f"DMs to {', '.join(unreached)} were refused. They can read them in `/sheet`." if unreached else ""
    text = paragraphs(
        f"## Secrets of {plain(view.table.title)}",
        _section("Infections", *_cases(view.desk)),
        _section("If dusk came now", *_dusk(view, view.desk)) if view.table.phase == "playing" else "",
        _section("Open vetoes", names(view.vetoed)) if view.vetoed else "",
        *(_stack(name, view.desk) for name in STACKS),
        _section("Secret rolls", *rolls),
        _section("Undelivered DMs", closed) if closed else "",
        missed_messages(undelivered, request),
    )
    untold = [button for case in view.desk.cases if not case.told for button in levers(case.name)]
    return Post(text, BRUISE, buttons=[*offers(view), Button("Undo", "undo"), Button("Refresh", "secrets"), *untold])


def _section(heading: str, *body: str) -> str:
    return lines(f"**{heading}**", lines(*body) or "None.")


def _cases(desk: Desk) -> list[str]:
    return [
        f"- {bold(case.name)} is infected, and "
        + ("knows it. They roll to turn each dusk." if case.told else f"will be told at dusk on Day {case.tell_on}.")
        for case in desk.cases
    ]


def _dusk(view: ZombieView, desk: Desk) -> list[str]:
    return [
        *(f"- {plain(front.name)}: {words.at_dusk(front)}." for front in view.fronts if front.verdict),
        *(f"- {plain(result.team)} has {result.total}, and {EFFECTS[result.effect]}." for result in desk.mission),
        f"**{names(desk.doomed)} could die.**" if desk.doomed else "Nobody would die of a wound.",
    ]


def _stack(name: StackName, desk: Desk) -> str:
    threats = []
    for number, threat in enumerate((t for t in desk.threats if t.place.startswith(f"{name} ")), 1):
        level = f"level about {threat.level}" if threat.scaled else f"level {threat.level}"
        notes = those({"milestone": threat.milestone, "no zombie": name == "physical" and not threat.zombie})
        threats.append(", ".join([f"{number}. {plain(threat.name)}", level, *notes]))
    reserve = desk.reserves[name]
    return _section(f"{name.capitalize()} stack", *threats, small(f"{reserve} more in reserve") if reserve else "")
