"""/game export."""

import asyncio

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions.options import Line, matching
from dreadpost.interactions.request import Answer, Request
from dreadpost.messages.post import Choice, Post
from dreadpost.pages.my_games import games_of
from dreadpost.pages.recap import prepare_to_retell
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.store import journal
from dreadpost.store.games import Record
from dreadpost_rules.audience import Viewer
from dreadpost_rules.model import NotFound
from dreadpost_rules.names import fold

# For checking a long game's messages after an outage. Discord takes an answer for fifteen minutes.
CATCH_UP_TIMEOUT = 600


async def _titles(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    choices = (
        Choice(str(record.id), f"{_title(record)} ({discord.utils.snowflake_time(record.id):%d %b %Y})")
        for record in await games_of(interaction, here=True)
    )
    return matching(typed, choices)


class ExportCog(Cog):
    @verb("export", heavy=True)
    @slash("game export", "Get the story as a book and as data, as far as you may see it", heavy=True)
    @app_commands.describe(title="An earlier game of yours, in place of this channel's")
    @app_commands.autocomplete(title=_titles)
    async def export(self, request: Request, title: Line = "") -> Answer:
        if title:
            request = Request(request.interaction, await _named(request.interaction, title))
        await prepare_to_retell(request, CATCH_UP_TIMEOUT)
        rows = await request.bot.database.read(journal.rows, request.record)
        limit, names = request.interaction.filesize_limit, _names(request.interaction)
        return await asyncio.to_thread(_files, request.record, rows, await request.reader(), limit, names)


def _title(record: Record) -> str:
    return record.state.table.title or record.rules.title


async def _named(interaction: Interaction, title: str) -> Record:
    """A channel shows only its newest game, so this is the way to the older ones."""
    played = await games_of(interaction, here=True)
    # An exact title comes first, or it would be taken for the beginning of its sequel's.
    for record in sorted(played, key=lambda record: fold(_title(record)) != fold(title)):
        if title == str(record.id) or fold(_title(record)).startswith(fold(title)):
            return record
    raise NotFound("You have played no game of that name on this server. Pick one from the suggestions.")


def _names(interaction: Interaction) -> dict[int, str]:
    """For the channels and roles that posts mention, as far as this reader can see them."""
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return {}
    seen = {each.id: f"#{each.name}" for each in guild.channels if each.permissions_for(member).view_channel}
    return seen | {role.id: f"@{role.name.lstrip('@')}" for role in guild.roles}


def _files(record: Record, rows: list[journal.Row], viewer: Viewer, limit: int, names: dict[int, str]) -> list[Post]:
    # Imported here, off the event loop, so that a bot which exports nothing never loads the templates.
    from dreadpost.export.files import export

    return export(record, rows, viewer, limit, names)
