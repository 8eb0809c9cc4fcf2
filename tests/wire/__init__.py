"""A small Discord on loopback, REST and gateway, for running the bot as a real process.

async with Wire() as wire:
    guild = wire.guild()
    table, ann = guild.channel(), guild.member("Ann")
    bot = await wire.start()
    lobby = await ann.slash(table, "game new", game="zombie")
    form = await ann.click(lobby, "Join")
    await bot.restart(kill=True)
    await ann.submit(form, {"Name": "Mara"})
    await wire.until(lambda: "Mara" in ann.reads(table))
"""

from tests.wire.errors import Impossible, Unanswered
from tests.wire.messages import File
from tests.wire.server import Wire

__all__ = ["File", "Impossible", "Unanswered", "Wire"]
