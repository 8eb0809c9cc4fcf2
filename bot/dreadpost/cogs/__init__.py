"""The Cogs that every game shares, by topic, and the adding of them and each game's to a bot."""

from collections.abc import Sequence
from typing import Any

import discord
from discord.ext import commands

from dreadpost.cogs.absence import AbsenceCog
from dreadpost.cogs.channels import ChannelsCog
from dreadpost.cogs.clock import ClockCog
from dreadpost.cogs.damaged_games import DamagedGamesCog
from dreadpost.cogs.dice import DiceCog
from dreadpost.cogs.export import ExportCog
from dreadpost.cogs.gm import GmCog
from dreadpost.cogs.guidance import GuidanceCog
from dreadpost.cogs.lobby import LobbyCog
from dreadpost.cogs.new_game import new_game_cog
from dreadpost.cogs.play import PlayCog
from dreadpost.cogs.posts import PostsCog
from dreadpost.cogs.privacy import PrivacyCog
from dreadpost.cogs.say import SayCog
from dreadpost.cogs.seats import SeatsCog
from dreadpost.cogs.settings import SettingsCog
from dreadpost.cogs.undo import UndoCog
from dreadpost.games.registry import load_games, reject
from dreadpost.plugin.cog import Cog, group
from dreadpost.plugin.interface import GamePlugin
from dreadpost.plugin.options import merged


class GroupsCog(Cog):
    group("game", "Open, join and run a game")
    group("gm", "The GM's desk")


# /help lists a group's commands in this order.
SHARED: Sequence[type[Cog]] = (
    GroupsCog,
    ClockCog,
    AbsenceCog,
    GuidanceCog,
    DamagedGamesCog,
    GmCog,
    DiceCog,
    ExportCog,
    PostsCog,
    SettingsCog,
    LobbyCog,
    ChannelsCog,
    UndoCog,
    PlayCog,
    PrivacyCog,
    SeatsCog,
    SayCog,
)


def shared_verbs() -> list[str]:
    return [name for cog in SHARED for name in cog.verb_names()]


async def add_cogs(bot: commands.Bot) -> None:
    """Adds the shared Cogs, then our games' and then other people's, so that in a clash the newcomer fails."""
    for cog in SHARED:
        await bot.add_cog(cog(bot))
    games = load_games()
    added: dict[str, GamePlugin[Any]] = {}
    for name in sorted(games, key=lambda name: (not games[name].__module__.startswith("dreadpost."), name)):
        try:
            _require_no_clash(added | {name: games[name]})
            await bot.add_cog(games[name].cog(bot))
            added[name] = games[name]
        except Exception as error:
            reject(name, error)
    await bot.add_cog(new_game_cog(games)(bot))


async def offline_bot() -> commands.Bot:
    """A bot that has every command, and no database or connection."""
    bot = commands.Bot((), help_command=None, intents=discord.Intents(guilds=True))
    await add_cogs(bot)
    return bot


def _require_no_clash(games: dict[str, GamePlugin[Any]]) -> None:
    if taken := {verb for plugin in games.values() for verb in plugin.verbs}.intersection(shared_verbs()):
        raise ValueError(f"every game has the verb {min(taken)!r} already")
    merged({name: plugin.new_options for name, plugin in games.items()}, taken=("game", "title", "pace"))
    merged({name: plugin.join_options for name, plugin in games.items()})
