"""Suggestions that come from the channel's game."""

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions.options import Suggester, matching
from dreadpost.interactions.request import Request
from dreadpost.interactions.threads import game_of
from dreadpost.plugin.interface import plugin_of
from dreadpost.store.games import Damaged
from dreadpost_rules.model import Refused


def suggestions(option: str, *, listing: bool = False) -> Suggester:
    """Asks the channel's game. It is given only the caller's view, since no command's checks run for autocomplete."""

    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        request = Request(interaction, await game_of(interaction))
        filled = {name: str(value) for name, value in interaction.namespace}
        try:
            await request.enter(request.record)
            return matching(typed, plugin_of(request).suggest(request.view, option, filled), listing=listing)
        except (Refused, Damaged):
            return []

    return suggest
