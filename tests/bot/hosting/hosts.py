"""The host at the command line."""

import asyncio

from click.testing import CliRunner

from dreadpost.cli import main
from tests.bot.games.zombie.party import TRAITS


async def dreadpost(*arguments, **env):
    """In a thread, since the commands run event loops of their own."""
    env = {name: str(value) for name, value in env.items()}
    result = await asyncio.to_thread(
        CliRunner().invoke, main, list(map(str, arguments)), env=env, catch_exceptions=False
    )
    return result.exit_code, result.output


async def open_game(guild, pace="manual"):
    """On the wire: a channel, its GM and one player, with a threat that no roll beats."""
    table, gm, ann = guild.channel(), guild.member("Gil"), guild.member("Ann")
    await gm.slash(table, "game new", game="zombie", scenario="blank", pace=pace)
    await ann.slash(table, "game join", name="Ann", traits=TRAITS)
    await gm.slash(table, "gm threat add", stack="physical", name="Horde", level=99)
    await gm.slash(table, "game start")
    return table, gm, ann
