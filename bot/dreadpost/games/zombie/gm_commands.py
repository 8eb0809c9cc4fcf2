"""The GM's slash commands. Whatever may hold a secret is answered privately."""

from collections.abc import Callable
from typing import Literal

from discord import app_commands

from dreadpost.plugin import Answer, Cog, Line, Request, Submit, Text, group, needed, slash, suggestions
from dreadpost_rules.game import Command
from dreadpost_rules.model import Malformed
from dreadpost_rules.zombie import desk, dusk, ending, missions, rewards, vetoes
from dreadpost_rules.zombie.infection import ManageInfection
from dreadpost_rules.zombie.state import StackName

_THREAT = {
    "name": "What it is called",
    "level": "A total must exceed this",
    "description": "What the players read when they meet it",
    "milestone": "Beating it gives extra rewards",
    "zombie": "Its wounds can infect (true by default)",
}


class GmCommands(Cog):
    group("gm threat", "Write and arrange the threats")

    @slash("gm day", "End the day now")
    def day(self, request: Request) -> Answer:
        return dusk.EndDay()

    @slash("gm mercy", "Restore every trait of a party that can do nothing more")
    def mercy(self, request: Request) -> Answer:
        return ending.GrantMercy()

    @slash("gm threat add", "Add a threat to the bottom of a stack")
    @app_commands.describe(stack="Its type", **_THREAT)
    def add_threat(
        self,
        request: Request,
        stack: StackName,
        name: Line,
        level: int,
        description: Text | None = None,
        milestone: bool | None = None,
        zombie: bool | None = None,
    ) -> Answer:
        move = desk.AddThreat(
            stack=stack, name=name, level=level, description=description, milestone=milestone, zombie=zombie
        )
        return Submit(move, private=True)

    @slash("gm threat edit", "Reword or re-level a threat, a run or a mission")
    @app_commands.describe(threat="Its name, or its place, such as physical 2", **_THREAT)
    @app_commands.autocomplete(threat=suggestions("threat"))
    def edit_threat(
        self,
        request: Request,
        threat: Line | None = None,
        name: Line | None = None,
        level: int | None = None,
        description: Text | None = None,
        milestone: bool | None = None,
        zombie: bool | None = None,
    ) -> Answer:
        changes = {"name": name, "level": level, "description": description, "milestone": milestone, "zombie": zombie}
        return _upon(threat, desk.EditThreat, **changes)

    @slash("gm threat remove", "Take a threat out of the game")
    @app_commands.describe(threat="Its name, or its place, such as physical 2")
    @app_commands.autocomplete(threat=suggestions("threat"))
    def remove_threat(self, request: Request, threat: Line | None = None) -> Answer:
        return _upon(threat, desk.RemoveThreat)

    @slash("gm threat move", "Move a threat within its stack, or to another")
    @app_commands.describe(
        threat="Its name or place", stack="Its new stack", position="1 is the top. The bottom by default"
    )
    @app_commands.autocomplete(threat=suggestions("threat"))
    def move_threat(
        self, request: Request, threat: Line | None = None, stack: StackName | None = None, position: int | None = None
    ) -> Answer:
        return _upon(threat, desk.MoveThreat, stack=stack, position=position)

    @slash("gm threat lift", "Take last dusk's reward of one threat fewer from another stack")
    @app_commands.describe(stack="The stack that should lose its bottom threat instead")
    def lift(self, request: Request, stack: StackName) -> Answer:
        return Submit(rewards.LiftAnother(stack=stack), private=True)

    @slash("gm infection", "Tell a victim now, delay that, or infect or cure someone")
    @app_commands.describe(
        survivor="Whose", action="What to do", days="How long to delay, or until a new victim is told"
    )
    @app_commands.autocomplete(survivor=suggestions("survivor"))
    def infection(
        self,
        request: Request,
        survivor: Line | None = None,
        action: Literal["tell", "delay", "infect", "cure"] | None = None,
        days: int | None = None,
    ) -> Answer:
        name = request.character(needed(survivor, "survivor", "whose infection it is"))
        wanted = needed(action, "action", "whether to tell, delay, infect or cure")
        return Submit(ManageInfection(survivor=name, action=wanted, days=days), private=True)

    @slash("gm veto", "Veto today's narration, or a tool. With no GM, the table votes")
    @app_commands.describe(
        survivor="Whose",
        tool="The tool to veto. Leave it out to veto their narration",
        reason="Why",
        void="Strike the whole action, dice and all",
    )
    @app_commands.autocomplete(survivor=suggestions("survivor"), tool=suggestions("their tools"))
    def veto(
        self, request: Request, survivor: Line | None = None, tool: Line = "", reason: Line = "", void: bool = False
    ) -> Answer:
        name = request.character(needed(survivor, "survivor", "whose narration or tool it is"))
        if tool and void:
            raise Malformed("Void strikes a whole action, and a tool is vetoed by itself. Give one or the other.")
        if tool:
            return vetoes.VetoTool(survivor=name, tool=tool, reason=reason)
        return vetoes.VetoNarration(survivor=name, reason=reason, void=void)

    @slash("gm mission", "Set the teams a mission. It shows each team's odds, and asks first")
    @app_commands.describe(
        name=_THREAT["name"],
        stack="Its type",
        level=_THREAT["level"],
        description="The briefing",
        reward="Whose milestone reward the winners get. Its own type's by default",
        consequence="Whose consequence the losers suffer. Its own type's by default",
        bonus="A flat bonus for a smaller team, such as: Red +3",
        zombie=_THREAT["zombie"],
    )
    def mission(
        self,
        request: Request,
        name: Line,
        stack: StackName,
        level: int,
        description: Text | None = None,
        reward: StackName | None = None,
        consequence: StackName | None = None,
        bonus: Line = "",
        zombie: bool | None = None,
    ) -> Answer:
        move = missions.OpenMission(
            name=name,
            stack=stack,
            level=level,
            description=description,
            reward=reward,
            consequence=consequence,
            bonus=bonus,
            zombie=zombie,
        )
        return Submit(move, private=True)

    @slash("gm calloff", "Call the mission off, with no reward and no consequence")
    def calloff(self, request: Request) -> Answer:
        return missions.CallOff()


def _upon(threat: str | None, command: Callable[..., Command], **rest: object) -> Submit:
    which = "which one, by its name or its place, such as physical 2"
    return Submit(command(threat=needed(threat, "threat", which), **rest), private=True)
