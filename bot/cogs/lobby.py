"""Opening, joining, starting, setting up and ending a game."""

from typing import Literal

from discord import app_commands

from bot.games.registry import STAGES
from bot.table.moves import Opening
from bot.ui import permissions, places, times
from bot.ui.house import Interaction, now
from bot.ui.onward import onward
from bot.ui.post import Ask, Choice, Form, Pick
from bot.ui.respond import respond
from bot.ui.stage import Setup
from bot.ui.text import lines, when
from bot.ui.tree import Line, Text, command, game, given, matching, verb
from bot.ui.visit import Answer, Do, Visit
from rules.names import TEXT_LIMIT, listed
from rules.table.ending import End, WriteEpilogue
from rules.table.lobby import CONTENT_LIMITS_LIMIT, TITLE_LIMIT, Configure, Leave
from rules.table.pace import Pace


async def _scenarios(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    stages = [STAGES[name]] if (name := interaction.namespace.game) in STAGES else STAGES.values()
    return matching(typed, (Choice(key, title) for stage in stages for key, title in stage.scenarios.items()))


def _echo(typed: str | None) -> str:
    """Shows how a pace was read."""
    due = times.pace(typed).due(now()) if typed else None
    return f"At that pace, a move that began now would be due {when(due)}." if due else ""


@game.command(name="new", description="Open a game here, for others to join. Threads and forum posts work too")
@app_commands.describe(
    game="Which game to play",
    title="What to call it",
    pace="Time for each move: 24h (the default), 90m, 2 days, 20:00 New York, or manual",
    scenario="Zombie: a bundled scenario, or blank to write your own threats",
    referee="Zombie: you as GM (the default), or the bot so that everyone plays",
    locations="Slasher: how many places the story has (5 by default)",
)
@app_commands.choices(game=[app_commands.Choice(name=name, value=name) for name in STAGES])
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
    def handle(visit: Visit) -> Do:
        places.require_writable(interaction, None)
        stage = STAGES[game]
        setup = Setup(title, times.pace(pace) if pace else Pace(), scenario, referee, locations)
        missed = permissions.missed(interaction.app_permissions)
        note = f"The game will work, but better if a moderator gives me {listed(missed)}." if missed else ""
        opens = Opening(stage.rules, interaction.guild_id or 0)
        return Do(stage.opening(setup), opens=opens, aside=lines(_echo(pace), note))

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
    await respond(interaction, lambda visit: visit.stage.join(visit, options))


@verb("join")
@onward
def _join(visit: Visit) -> Answer:
    return visit.stage.join(visit, {})


@game.command(name="start", description="Start the game, once everyone has joined")
async def start(interaction: Interaction) -> None:
    await respond(interaction, _start)


@verb("start")
@onward
def _start(visit: Visit) -> Answer:
    return visit.stage.start(visit)


@game.command(name="leave", description="Take your character out of the game")
async def leave(interaction: Interaction) -> None:
    await respond(interaction, lambda visit: Leave())


@game.command(name="end", description="End the game for good")
async def end(interaction: Interaction) -> None:
    await respond(interaction, _end)


@verb("end")
def _end(visit: Visit) -> Answer:
    return End()


@command("epilogue", "After the end, tell what became of your character")
@app_commands.describe(text="Your epilogue. Leave it out for a larger box")
async def epilogue(interaction: Interaction, text: Text | None = None) -> None:
    await respond(interaction, lambda visit: WriteEpilogue(text=text) if text else _epilogue(visit))


@verb("epilogue")
@onward
def _epilogue(visit: Visit) -> Answer:
    if text := visit.text("text"):
        return WriteEpilogue(text=text)
    visit.check(WriteEpilogue(text="…"))
    return Form("Epilogue", "epilogue", [Ask("text", "What becomes of you?", TEXT_LIMIT, long=True)])


async def _house_rules(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    record = await interaction.client.finder.game_in(interaction.channel_id or 0)
    rules = record.rules.house_rules if record else {}
    choices = ((name, *choice) for name, rule in rules.items() for choice in rule.choices.items())
    return matching(typed, (Choice(f"{name} {value}", f"{name} {value}: {words}") for name, value, words in choices))


@game.command(name="settings", description="Change the pace, title, content limits or house rules")
@app_commands.describe(
    pace="24h, 90m, 2 days, manual, or a daily time: 20:00 New York, weekends off",
    title="What the game is called",
    limits="What the story should stay away from, shown to everyone",
    rule="A house rule and its value, before the start",
)
@app_commands.autocomplete(rule=_house_rules)
async def settings(
    interaction: Interaction,
    pace: Line | None = None,
    title: Line | None = None,
    limits: Line | None = None,
    rule: Line | None = None,
) -> None:
    def handle(visit: Visit) -> Answer:
        if not (pace or title or limits or rule):
            return _settings(visit)
        name, _, value = " ".join((rule or "").replace(":", " ").replace("=", " ").split()).partition(" ")
        change = Configure(
            title=title,
            pace=times.pace(pace) if pace else None,
            content_limits=limits,
            house_rules={name: value} if rule else {},
        )
        return Do(change, aside=_echo(pace))

    await respond(interaction, handle)


def _require_say(visit: Visit) -> None:
    """Rehearses a change of title, since the rules refuse a change of nothing whoever asks."""
    visit.check(Configure(title=f"not {visit.table.title}"[:TITLE_LIMIT]))


@verb("settings")
def _settings(visit: Visit) -> Answer:
    table = visit.table
    if title := visit.text("title"):
        pace = visit.text("pace")
        change = Configure(title=title, pace=times.pace(pace) if pace else None, content_limits=visit.text("limits"))
        return Do(change, aside=_echo(pace))
    _require_say(visit)
    fields = [
        Ask("title", "Title", TITLE_LIMIT, default=table.title),
        Ask("pace", "New pace", 100, f"Now {table.pace}. Try 24h, 2 days or manual", required=False),
        Ask(
            "limits",
            "Content limits",
            CONTENT_LIMITS_LIMIT,
            "What the story should stay away from",
            table.content_limits,
            False,
            True,
        ),
    ]
    return Form("Settings", "settings", fields)


@verb("house-rules")
def _pick_house_rules(visit: Visit) -> Answer:
    rules = visit.record.rules.house_rules
    if picked := {name: visit.text(name) for name in rules if visit.text(name)}:
        return Configure(house_rules=picked)
    _require_say(visit)
    present = {rule.name: rule.value for rule in visit.table.house_rules}
    fields = [
        Pick(name, rule.question, [Choice(v, v, words, v == present[name]) for v, words in rule.choices.items()])
        for name, rule in rules.items()
    ]
    return Form("House rules", "house-rules", fields, "lobby")
