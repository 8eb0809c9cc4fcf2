"""Stopping and stretching the clock."""

from discord import app_commands

from bot.ui import times
from bot.ui.house import Interaction
from bot.ui.respond import respond
from bot.ui.tree import Line, command, game, verb
from bot.ui.visit import Answer, Visit
from rules.table.pauses import Extend, Pause, Resume, XCard


@game.command(name="pause", description="Stop the clock for a while")
@app_commands.describe(duration="How long: 3 days by default")
async def pause(interaction: Interaction, duration: Line | None = None) -> None:
    await respond(interaction, lambda visit: Pause(seconds=times.duration(duration)) if duration else Pause())


@game.command(name="resume", description="Start the clock again")
async def resume(interaction: Interaction) -> None:
    await respond(interaction, _resume)


@verb("resume")
def _resume(visit: Visit) -> Answer:
    return Resume()


@game.command(name="extend", description="Put the deadline off")
@app_commands.describe(duration="By how long: the game's pace by default")
async def extend(interaction: Interaction, duration: Line | None = None) -> None:
    await respond(interaction, lambda visit: Extend(seconds=times.duration(duration) if duration else None))


@command("xcard", "Stop the game and steer the story away, with nobody told that it was you")
async def xcard(interaction: Interaction) -> None:
    await respond(interaction, lambda visit: XCard())
