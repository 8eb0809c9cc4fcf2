"""This game's part of the GM's page."""

from collections.abc import Iterator

from dreadpost.games.zombie import actions, words
from dreadpost.games.zombie.actions import ACTIONS
from dreadpost.games.zombie.tell_secrets import case_buttons, secret_roll
from dreadpost.plugin import BRUISE, END, Answer, Ask, Button, Choice, Form, Need, Pick, Post, Request, named
from dreadpost.plugin.text import bold, lines, names, paragraphs, plain, small, subject
from dreadpost_rules.model import NotFound
from dreadpost_rules.names import true_keys
from dreadpost_rules.zombie import moves
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.last_word import MISSION
from dreadpost_rules.zombie.secrets import InfectionRolled, TurningRolled
from dreadpost_rules.zombie.state import STACKS, StackName
from dreadpost_rules.zombie.vetoes import REASON_LIMIT, VetoNarration
from dreadpost_rules.zombie.view import Desk, ZombieView


async def secrets(request: Request) -> Post:
    view = request.view_of(ZOMBIE)
    assert view.desk
    events = await request.filed()
    rolls = [f"- {secret_roll(event)}" for event in events if isinstance(event, InfectionRolled | TurningRolled)]
    text = paragraphs(
        f"## Secrets of {plain(view.table.title)}",
        _section("Infections", *_cases(view.desk)),
        _section("If dusk came now", *_dusk(view, view.desk)) if view.table.phase == "playing" else "",
        _section("Open vetoes", names(view.vetoed)) if view.vetoed else "",
        *(_stack(name, view.desk) for name in STACKS),
        _section("Secret rolls", *rolls),
    )
    untold = [button for case in view.desk.cases if not case.told for button in case_buttons(case.name)]
    return Post(
        text, BRUISE, buttons=[*ACTIONS.offered(view), Button("Undo", "undo"), Button("Refresh", "secrets"), *untold]
    )


def needs(view: ZombieView) -> Iterator[Need]:
    assert view.desk
    if moves.MERCY.offered(view):
        yield Need("The party can do nothing more, and is lost without mercy.", actions.MERCY.fresh_button(view))
    if view.safe:
        yield Need("The survivors are safe, and you can end the game in victory.", END)
    if view.desk.doomed:
        yield Need(f"**{names(view.desk.doomed)} could die at dusk.**", Button("Amend", "amend"))
    if planned := view.desk.planned:
        text = f"The mission {bold(planned.name)} opens at the next dawn, and needs {planned.needs}."
        yield Need(text, actions.CALL_OFF.fresh_button(view))
    if (view.mission or planned) and (teamless := [sheet.name for sheet in words.in_play(view) if not sheet.team]):
        text = f"{subject(teamless, 'is', 'are')} on no team for the mission: use `/gm team assign`."
        yield Need(text, Button("See the teams", "details"))
    for case in view.desk.cases:
        if not case.told and case.tell_on <= view.day:
            yield Need(f"{bold(case.name)} is told of their infection at dusk.", case_buttons(case.name)[1])


def tools(view: ZombieView) -> list[Choice]:
    quiet = Choice("narrate off", "Dusk: results only", "I add no prose, even for a scenario's threats")
    wordy = Choice("narrate on", "Dusk: tell it in prose", "For the threats that you did not write")
    telling = quiet if view.desk and view.desk.narrates else wordy
    return [*[Choice("veto", "Veto a narration")] * (view.table.phase == "playing"), telling]


def veto(request: Request) -> Answer:
    if name := request.text("survivor"):
        return VetoNarration(survivor=name, reason=request.text("reason"), void=request.text("how") == "void")
    view = request.view_of(ZOMBIE)
    request.record.state.table.require_gm(request.seat)
    if not (rolled := [sheet.name for sheet in view.sheets if sheet.today == "acted"]):
        raise NotFound("Nobody has rolled today, so there is no narration to veto. /gm veto also takes a tool.")
    how = [Choice("retell", "They tell it again, and the dice stand", chosen=True), Choice("void", "Strike it all")]
    fields: list[Ask | Pick] = [
        Pick("survivor", "Whose?", named(rolled)),
        Pick("how", "What happens?", how),
        Ask("reason", "Why?", REASON_LIMIT, "They are shown this", required=False),
    ]
    return Form("Veto", "veto", fields, words.today(view.day))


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
        *(f"- {plain(result.team)} has {result.total}, and {MISSION[result.effect]}." for result in desk.mission),
        f"**{names(desk.doomed)} could die.**" if desk.doomed else "Nobody would die of a wound.",
    ]


def _stack(name: StackName, desk: Desk) -> str:
    threats = []
    for number, threat in enumerate((t for t in desk.threats if t.place.startswith(f"{name} ")), 1):
        level = f"level about {threat.level}" if threat.scaled else f"level {threat.level}"
        notes = true_keys({"milestone": threat.milestone, "no zombie": name == "physical" and not threat.zombie})
        threats.append(", ".join([f"{number}. {plain(threat.name)}", level, *notes]))
    reserve = desk.reserves[name]
    return _section(f"{name.capitalize()} stack", *threats, small(f"{reserve} more in reserve") if reserve else "")
