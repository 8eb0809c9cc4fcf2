"""Opening, joining, starting and ending a game."""

from typing import Literal

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.commands.settings import pace_as_read
from dreadpost.engine.moves import Opening
from dreadpost.games.registry import PLUGINS
from dreadpost.inputs import times
from dreadpost.interactions import permissions, places
from dreadpost.interactions.onward import onward
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.respond import respond
from dreadpost.interactions.tree import Line, Text, command, game, given, matching, verb
from dreadpost.messages.post import Ask, Choice, Form
from dreadpost.messages.text import lines
from dreadpost.plugin.interface import Setup
from dreadpost_rules.names import TEXT_LIMIT, listed
from dreadpost_rules.table.ending import End, WriteEpilogue
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.table.pace import Pace


async def _scenarios(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    plugins = [PLUGINS[name]] if (name := interaction.namespace.game) in PLUGINS else PLUGINS.values()
    return matching(typed, (Choice(key, title) for plugin in plugins for key, title in plugin.scenarios.items()))


@game.command(name="new", description="Open a game here, for others to join. Threads and forum posts work too")
@app_commands.describe(
    game="Which game to play",
    title="What to call it",
    pace="Time for each move: 24h (the default), 90m, 2 days, 20:00 New York, or manual",
    scenario="Zombie: a bundled scenario, or blank to write your own threats",
    referee="Zombie: you as GM (the default), or the bot so that everyone plays",
    locations="Slasher: how many places the story has (5 by default)",
)
@app_commands.choices(game=[app_commands.Choice(name=name, value=name) for name in PLUGINS])
@app_commands.autocomplete(scenario=_scenarios)
async def new(
    interaction: Interaction,
    game: str,
    title: Line | None = None,
    pace: Line | None = None,
    scenario: Line | None = None,
    referee: Literal["me", "bot"] | None = None,
    locations: int | None = None,
) -> None:
    def handle(request: Request) -> Submit:
        places.require_writable(interaction, None)
        plugin = PLUGINS[game]
        setup = Setup(title, times.pace(pace) if pace else Pace(), scenario, referee, locations)
        missed = permissions.missed(interaction.app_permissions)
        note = f"The game will work, but better if a moderator gives me {listed(missed)}." if missed else ""
        opens = Opening(plugin.rules, interaction.guild_id or 0)
        return Submit(plugin.opening(setup), opens=opens, aside=lines(pace_as_read(pace), note))

    await respond(interaction, handle, look_up=False)


@game.command(name="join", description="Make a character. With no options, it opens a form")
@app_commands.describe(
    name="Your character's name",
    traits="Zombie: four, best first (Strong, Quick, Clever, Calm). Slasher: Athlete 2d6, Liar 1d8",
    tools="Zombie: up to three (Axe, Rope)",
    stats="Slasher: ten dice over Social, Fleeing and Fighting (4 3 3)",
    relationships="Slasher: My sister 1d10, Coach 2d4",
    conditions="Slasher: three that could befall you (Alone, Foolish, Bloodied)",
    quick="Zombie: take a ready-made survivor, with no other option",
)
async def join(
    interaction: Interaction,
    name: Line | None = None,
    traits: Line | None = None,
    tools: Line | None = None,
    stats: Line | None = None,
    relationships: Line | None = None,
    conditions: Line | None = None,
    quick: bool = False,
) -> None:
    options = given(name=name, traits=traits, tools=tools, quick=quick or None)
    options |= given(stats=stats, relationships=relationships, conditions=conditions)
    await respond(interaction, lambda request: request.plugin.join(request, options))


@verb("join")
@onward
def _join(request: Request) -> Answer:
    return request.plugin.join(request, {})


@game.command(name="start", description="Start the game, once everyone has joined")
async def start(interaction: Interaction) -> None:
    await respond(interaction, _start)


@verb("start")
@onward
def _start(request: Request) -> Answer:
    return request.plugin.start(request)


@game.command(name="leave", description="Take your character out of the game")
async def leave(interaction: Interaction) -> None:
    await respond(interaction, lambda request: Leave())


@game.command(name="end", description="End the game for good")
async def end(interaction: Interaction) -> None:
    await respond(interaction, _end)


@verb("end")
def _end(request: Request) -> Answer:
    return End()


@command("epilogue", "After the end, tell what became of your character")
@app_commands.describe(text="Your epilogue. Leave it out for a larger box")
async def epilogue(interaction: Interaction, text: Text | None = None) -> None:
    await respond(interaction, lambda request: WriteEpilogue(text=text) if text else _epilogue(request))


@verb("epilogue")
@onward
def _epilogue(request: Request) -> Answer:
    if text := request.text("text"):
        return WriteEpilogue(text=text)
    request.check(WriteEpilogue(text="…"))
    return Form("Epilogue", "epilogue", [Ask("text", "What becomes of you?", TEXT_LIMIT, long=True)])
