"""The GM's slash commands. Whatever may hold a secret is answered privately."""

from collections.abc import Callable
from typing import Literal

from discord import app_commands

from dreadpost.plugin import Answer, Interaction, Line, Request, Submit, Text, gm, needed, respond, suggestions
from dreadpost_rules.game import Command
from dreadpost_rules.model import Refused
from dreadpost_rules.zombie.desk import AddThreat, EditThreat, MoveThreat, RemoveThreat
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.ending import GrantMercy
from dreadpost_rules.zombie.infection import ManageInfection
from dreadpost_rules.zombie.missions import CallOff, OpenMission
from dreadpost_rules.zombie.rewards import LiftAnother
from dreadpost_rules.zombie.state import StackName
from dreadpost_rules.zombie.vetoes import VetoNarration, VetoTool

threat = app_commands.Group(name="threat", description="Write and arrange the threats", parent=gm)

_THREAT = {
    "name": "What it is called",
    "level": "A total must exceed this",
    "description": "What the players read when they meet it",
    "milestone": "Beating it gives extra rewards",
    "zombie": "Its wounds can infect (true by default)",
}


async def _privately(interaction: Interaction, command: Command) -> None:
    await respond(interaction, lambda request: Submit(command, private=True))


async def _upon(interaction: Interaction, threat: str | None, command: Callable[..., Command], **rest: object) -> None:
    which = "which one, by its name or its place, such as physical 2"
    await respond(
        interaction, lambda request: Submit(command(threat=needed(threat, "threat", which), **rest), private=True)
    )


@gm.command(name="day", description="End the day now")
async def day(interaction: Interaction) -> None:
    await respond(interaction, lambda request: EndDay())


@gm.command(name="mercy", description="Restore every trait of a party that can do nothing more")
async def mercy(interaction: Interaction) -> None:
    await respond(interaction, lambda request: GrantMercy())


@threat.command(name="add", description="Add a threat to the bottom of a stack")
@app_commands.describe(stack="Its type", **_THREAT)
async def add(
    interaction: Interaction,
    stack: StackName,
    name: Line,
    level: int,
    description: Text | None = None,
    milestone: bool | None = None,
    zombie: bool | None = None,
) -> None:
    await _privately(
        interaction,
        AddThreat(stack=stack, name=name, level=level, description=description, milestone=milestone, zombie=zombie),
    )


@threat.command(name="edit", description="Reword or re-level a threat, a run or a mission")
@app_commands.describe(threat="Its name, or its place, such as physical 2", **_THREAT)
@app_commands.autocomplete(threat=suggestions("threat"))
async def edit(
    interaction: Interaction,
    threat: Line | None = None,
    name: Line | None = None,
    level: int | None = None,
    description: Text | None = None,
    milestone: bool | None = None,
    zombie: bool | None = None,
) -> None:
    changes = {"name": name, "level": level, "description": description, "milestone": milestone, "zombie": zombie}
    await _upon(interaction, threat, EditThreat, **changes)


@threat.command(name="remove", description="Take a threat out of the game")
@app_commands.describe(threat="Its name, or its place, such as physical 2")
@app_commands.autocomplete(threat=suggestions("threat"))
async def remove(interaction: Interaction, threat: Line | None = None) -> None:
    await _upon(interaction, threat, RemoveThreat)


@threat.command(name="move", description="Move a threat within its stack, or to another")
@app_commands.describe(
    threat="Its name or place", stack="Its new stack", position="1 is the top. The bottom by default"
)
@app_commands.autocomplete(threat=suggestions("threat"))
async def move(
    interaction: Interaction, threat: Line | None = None, stack: StackName | None = None, position: int | None = None
) -> None:
    await _upon(interaction, threat, MoveThreat, stack=stack, position=position)


@threat.command(name="lift", description="Take last dusk's reward of one threat fewer from another stack")
@app_commands.describe(stack="The stack that should lose its bottom threat instead")
async def lift(interaction: Interaction, stack: StackName) -> None:
    await _privately(interaction, LiftAnother(stack=stack))


@gm.command(name="infection", description="Tell a victim now, delay that, or infect or cure someone")
@app_commands.describe(survivor="Whose", action="What to do", days="How long to delay, or until a new victim is told")
@app_commands.autocomplete(survivor=suggestions("survivor"))
async def infection(
    interaction: Interaction,
    survivor: Line | None = None,
    action: Literal["tell", "delay", "infect", "cure"] | None = None,
    days: int | None = None,
) -> None:
    def handle(request: Request) -> Answer:
        name = request.character(needed(survivor, "survivor", "whose infection it is"))
        wanted = needed(action, "action", "whether to tell, delay, infect or cure")
        return Submit(ManageInfection(survivor=name, action=wanted, days=days), private=True)

    await respond(interaction, handle)


@gm.command(name="veto", description="Veto today's narration, or a tool. With no GM, the table votes")
@app_commands.describe(
    survivor="Whose",
    tool="The tool to veto. Leave it out to veto their narration",
    reason="Why",
    void="Strike the whole action, dice and all",
)
@app_commands.autocomplete(survivor=suggestions("survivor"), tool=suggestions("their tools"))
async def veto(
    interaction: Interaction,
    survivor: Line | None = None,
    tool: Line | None = None,
    reason: Line | None = None,
    void: bool = False,
) -> None:
    def handle(request: Request) -> Answer:
        name = request.character(needed(survivor, "survivor", "whose narration or tool it is"))
        if tool and void:
            raise Refused("Void strikes a whole action, and a tool is vetoed by itself. Give one or the other.")
        if tool:
            return VetoTool(survivor=name, tool=tool, reason=reason or "")
        return VetoNarration(survivor=name, reason=reason or "", void=void)

    await respond(interaction, handle)


@gm.command(name="mission", description="Set the teams a mission. It shows each team's odds, and asks first")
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
async def mission(
    interaction: Interaction,
    name: Line,
    stack: StackName,
    level: int,
    description: Text | None = None,
    reward: StackName | None = None,
    consequence: StackName | None = None,
    bonus: Line | None = None,
    zombie: bool | None = None,
) -> None:
    await _privately(
        interaction,
        OpenMission(
            name=name,
            stack=stack,
            level=level,
            description=description,
            reward=reward,
            consequence=consequence,
            bonus=bonus or "",
            zombie=zombie,
        ),
    )


@gm.command(name="calloff", description="Call the mission off, with no reward and no consequence")
async def calloff(interaction: Interaction) -> None:
    await respond(interaction, lambda request: CallOff())
