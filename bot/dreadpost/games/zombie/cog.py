"""The zombie game's slash commands: a survivor's here, and the GM's in its base classes."""

from discord import app_commands

from dreadpost.games.zombie import actions, hand, scenario_commands, sheet, team_commands
from dreadpost.plugin import Answer, Line, Request, Text, slash, suggestions
from dreadpost_rules.model import Malformed, NotFound
from dreadpost_rules.zombie.day import Act
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.state import BOOST, StackName

_SEPARATE = "Open your own, where somebody has opened one today that you would otherwise help"
_WHAT = "One trait and any tools, with commas between"


class ZombieCog(team_commands.TeamCommands, scenario_commands.ScenarioCommands):
    @slash("rest", "Zombie: spend the day resting, to get all your traits back at dusk")
    @app_commands.describe(cancel="Take your rest back")
    def rest(self, request: Request, cancel: bool = False) -> Answer:
        return (actions.GET_UP if cancel else actions.REST).run(request)

    @slash("explore", "Zombie: take on a hard threat of your choosing, for its stack's reward")
    @app_commands.describe(stack="Which type of threat", what=_WHAT, narration="What you try", separate=_SEPARATE)
    @app_commands.autocomplete(what=suggestions("what", listing=True))
    def explore(
        self,
        request: Request,
        stack: StackName | None = None,
        what: Line | None = None,
        narration: Text = "",
        separate: bool = False,
    ) -> Answer:
        kind = stack and f"explore-{stack}"
        return _run(request, "explore", kind, what, narration, separate)

    @slash("scavenge", "Zombie: risk a wound on a recovery mission, for two tools")
    @app_commands.describe(what=_WHAT, narration="What you try", separate=_SEPARATE)
    @app_commands.autocomplete(what=suggestions("what", listing=True))
    def scavenge(
        self, request: Request, what: Line | None = None, narration: Text = "", separate: bool = False
    ) -> Answer:
        return _run(request, "scavenge", "scavenge", what, narration, separate)

    @slash("reward", "Zombie: see and use your rewards")
    @app_commands.describe(
        bonus=f"Add your +{BOOST} to today's roll", heal="Heal this survivor's wound", tool="A name for a new tool"
    )
    @app_commands.autocomplete(heal=suggestions("wounded"))
    def reward(self, request: Request, bonus: bool = False, heal: Line = "", tool: Line = "") -> Answer:
        request.require(ZOMBIE)
        if bonus + bool(heal) + bool(tool) > 1:
            raise Malformed("Use one reward at a time.")
        if tool:
            return actions.NAME_TOOL.run(request, name=tool)
        if heal:
            return actions.HEAL.run(request, survivor=heal)
        return actions.BOOST.run(request) if bonus else sheet.rewards(request.view_of(ZOMBIE))

    @slash("attack", "Zombie: attack a survivor of another team. The lower total takes a wound")
    @app_commands.describe(
        target="Whom", what=f"{_WHAT}. What you tagged by default, or a bare 2d6", narration="What you try"
    )
    @app_commands.autocomplete(target=suggestions("attackable"), what=suggestions("what", listing=True))
    def attack(self, request: Request, target: Line, what: Line | None = None, narration: Text = "") -> Answer:
        return actions.ATTACK.run(request, target=request.character(target), what=what, narration=narration)

    @slash("disclose", "Zombie: tell the others that you are infected")
    def disclose(self, request: Request) -> Answer:
        return actions.DISCLOSE.run(request)

    @slash("lead", "Zombie: take over the lead, and its risk, on the threat that you helped against")
    def lead(self, request: Request) -> Answer:
        return actions.LEAD.run(request)

    @slash("stalk", "Zombie: once your survivor has turned, choose whom they go for")
    @app_commands.describe(prey="Whom", narration="What the others see or hear of it")
    @app_commands.autocomplete(prey=suggestions("survivor"))
    def stalk(self, request: Request, prey: Line = "", narration: Text = "") -> Answer:
        return actions.STALK.run(request, prey=request.character(prey), narration=narration)


def _run(request: Request, aim: str, key: str | None, what: str | None, narration: str, separate: bool) -> Answer:
    own = request.view_of(ZOMBIE).own
    runs = [front for front in (own.choices if own else ()) if front.key.partition("+")[0] == key]
    if separate and not (runs and "+" in runs[-1].key):
        raise NotFound("Separate is for a type of run that somebody has opened today. Name that type, or leave it out.")
    key = runs[-1 if separate else 0].key if runs else key
    if key and what:
        return Act(against=key, what=what, text=narration) if narration else hand.tag(against=key, what=what)
    return hand.act_form(request, aim=aim, key=key, what=what, narration=narration)
