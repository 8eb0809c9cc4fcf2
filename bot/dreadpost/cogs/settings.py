"""A game's pace, title, content limits and house rules."""

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions.options import Line, matching
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.threads import game_of
from dreadpost.messages.post import Choice
from dreadpost.pages.settings import house_rules_form, pace_as_read, read_pace, settings_form
from dreadpost.plugin.cog import Cog, slash
from dreadpost_rules.table.lobby import Configure
from dreadpost_rules.table.state import Joining


async def _house_rules(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    record = await game_of(interaction)
    rules = record.rules.house_rules if record else {}
    choices = ((name, *choice) for name, rule in rules.items() for choice in rule.choices.items())
    return matching(typed, (Choice(f"{name} {value}", f"{name} {value}: {words}") for name, value, words in choices))


class SettingsCog(Cog):
    verbs = {"settings": settings_form, "house-rules": house_rules_form}

    @slash("game settings", "Change the pace, title, who may join, content limits, chat or house rules")
    @app_commands.describe(
        pace="24h, 90m, 2 days, live, manual, or a fixed time: 20:00 New York, Mon/Wed/Fri 8pm Berlin",
        title="What the game is called",
        limits="What the story should stay away from, shown to everyone",
        rule="A house rule and its value, before the start",
        chat="Whether players' ordinary posts are kept as the story, and can make moves",
        last_word="GM: whether a round that is ready early waits for you",
        joining="Whether anybody can join, a newcomer has to ask, or nobody can",
        seats="The most players. 0 is as many as the game takes",
    )
    @app_commands.autocomplete(rule=_house_rules)
    async def settings(
        self,
        request: Request,
        pace: Line | None = None,
        title: Line | None = None,
        limits: Line | None = None,
        rule: Line | None = None,
        chat: bool | None = None,
        last_word: bool | None = None,
        joining: Joining | None = None,
        seats: int | None = None,
    ) -> Answer:
        if not (pace or title or limits or rule or joining) and (chat, last_word, seats) == (None, None, None):
            return await settings_form(request)
        name, _, value = " ".join((rule or "").replace(":", " ").replace("=", " ").split()).partition(" ")
        change = Configure(
            title=title,
            pace=await read_pace(request, pace),
            content_limits=limits,
            chat=chat,
            last_word=last_word,
            joining=joining,
            seats=seats,
            house_rules={name: value} if rule else {},
        )
        return Submit(change, aside=pace_as_read(change.pace))
