"""Stopping and stretching the clock."""

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.inputs import times
from dreadpost.interactions.request import Answer, Request
from dreadpost.interactions.respond import respond
from dreadpost.interactions.tree import Line, command, game, verb
from dreadpost_rules.table.pauses import Extend, Pause, Resume, XCard


@game.command(name="pause", description="Stop the clock for a while")
@app_commands.describe(duration="How long: 3 days by default")
async def pause(interaction: Interaction, duration: Line | None = None) -> None:
    await respond(interaction, lambda request: Pause(seconds=times.duration(duration)) if duration else Pause())


@game.command(name="resume", description="Start the clock again")
async def resume(interaction: Interaction) -> None:
    await respond(interaction, _resume)


@verb("resume")
def _resume(request: Request) -> Answer:
    return Resume()


@game.command(name="extend", description="Put the deadline off")
@app_commands.describe(duration="By how long: the game's pace by default")
async def extend(interaction: Interaction, duration: Line | None = None) -> None:
    await respond(interaction, lambda request: Extend(seconds=times.duration(duration) if duration else None))


@command("xcard", "Stop the game and steer the story away, with nobody told that it was you")
async def xcard(interaction: Interaction) -> None:
    await respond(interaction, lambda request: XCard())
