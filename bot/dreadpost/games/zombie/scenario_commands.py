"""Bringing a spreadsheet of threats into a game, and taking one out."""

import asyncio

import discord
from discord import app_commands

from dreadpost.games.zombie.gm_commands import GmCommands
from dreadpost.games.zombie.scenarios.reader import read
from dreadpost.games.zombie.scenarios.sheet import require_small
from dreadpost.games.zombie.scenarios.writer import STARTER, write
from dreadpost.plugin import BRUISE, Answer, Post, Request, Submit, Told, Upload, download, lines, needed, slash, tell
from dreadpost_rules.model import Unavailable
from dreadpost_rules.names import listed
from dreadpost_rules.zombie.importing import Imported, ImportScenario, present_scenario, require_author
from dreadpost_rules.zombie.state import Zombie

HOW_TO_FILL = """Open this in a spreadsheet, give each threat a row, save it, and use `/gm threat import`.
- Only **stack** and **name** are needed. A blank **level** is scaled to the party.
- **place** is `fixed` (in the order of the rows), `drawn` (shuffled in above those, up to five a stack) or `reserve`.
- **milestone** and **zombie** take yes or no. **beaten** and **failed** are read out at dusk."""


class ScenarioCommands(GmCommands):
    @slash("gm threat import", "Replace the stacks with those of a spreadsheet, after a preview")
    @app_commands.describe(file="An .xlsx, .ods or CSV file, one row a threat. /gm threat template gives you one")
    async def import_threats(self, request: Request, file: discord.Attachment | None = None) -> Answer:
        require_author(_zombies(request), request.seat)
        upload = needed(file, "file", "which spreadsheet to read. /gm threat template gives you one")
        require_small(upload.size)
        scenario, remarks = await asyncio.to_thread(read, await download(upload))
        return Submit(ImportScenario(scenario=scenario, remarks=remarks), private=True)

    @slash("gm threat template", "Download the stacks as a spreadsheet, to edit and import")
    def template(self, request: Request) -> Answer:
        scenario = present_scenario(_zombies(request), request.seat)
        intro = "Here are the stacks as they stand." if scenario.cards else "Here is a scenario to write over."
        upload = Upload("threats.csv", write(scenario if scenario.cards else STARTER))
        return Post(lines(intro, HOW_TO_FILL), BRUISE, uploads=[upload])


@tell.register
def _(event: Imported) -> Told:
    sizes = listed(f"{size} {stack}" for stack, size in event.sizes.items() if size)
    return Post(f"The scenario is imported. Threats in the stacks: {sizes}.", BRUISE)


def _zombies(request: Request) -> Zombie:
    state = request.record.state
    if not isinstance(state, Zombie):
        raise Unavailable(
            f"Threats are no part of {request.record.rules.title}, which this channel plays. /help lists what is."
        )
    return state
