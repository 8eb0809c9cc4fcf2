"""A game's pace, title, content limits and house rules."""

from discord import app_commands

from bot.ui import times
from bot.ui.house import Interaction, now
from bot.ui.post import Ask, Choice, Form, Pick
from bot.ui.respond import respond
from bot.ui.text import when
from bot.ui.tree import Line, game, matching, verb
from bot.ui.visit import Answer, Do, Visit
from rules.table.lobby import CONTENT_LIMITS_LIMIT, TITLE_LIMIT, Configure


def pace_as_read(typed: str | None) -> str:
    due = times.pace(typed).due(now()) if typed else None
    return f"At that pace, a move that began now would be due {when(due)}." if due else ""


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
        return Do(change, aside=pace_as_read(pace))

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
        return Do(change, aside=pace_as_read(pace))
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
            required=False,
            long=True,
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
