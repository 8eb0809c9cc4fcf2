"""Servers that have removed the bot. Their games stand still, and are deleted after a month."""

import asyncio
import logging

from sqlalchemy import Connection, delete, insert, select

from dreadpost.client import Bot
from dreadpost.store.schema import departure, game, metadata
from dreadpost.wallclock import now
from dreadpost_rules.model import DAY

log = logging.getLogger(__name__)

GRACE = 30 * DAY


class Departures:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        # None until the first review.
        self._gone: set[int] | None = None
        self._one_at_a_time = asyncio.Lock()

    async def review(self) -> None:
        """Compares the servers that have games with those that have the bot, which also finds what was missed."""
        holding = self._bot.database.shards.holding(game.c.guild_id)
        query = select(game.c.guild_id).where(holding).distinct()
        async with self._one_at_a_time:
            if self._gone != set():
                await self._give_time_back()
            playing = await self._bot.database.read(lambda connection: set(connection.scalars(query)))
            purged = await self._bot.writer.write(lambda connection: self._settle(connection, playing))
        if purged:
            await self._bot.database.scrub()

    async def arrived(self, guild_id: int) -> None:
        if guild_id in (self._gone or ()):
            await self.review()
            self._bot.look_again()

    async def _give_time_back(self) -> None:
        """To the games of servers that have the bot again. It comes before their clocks start."""
        bot = self._bot
        query = select(game.c.id, game.c.guild_id, departure.c.at).where(
            game.c.guild_id == departure.c.guild_id, game.c.due_at.is_not(None)
        )
        for game_id, guild_id, since in await bot.database.read(lambda connection: connection.execute(query).all()):
            if bot.get_guild(guild_id):
                await bot.clock.give_back(game_id, since)

    def _settle(self, connection: Connection, playing: set[int]) -> bool:
        bot = self._bot
        query = select(departure).where(bot.database.shards.holding(departure.c.guild_id))
        since = {row.guild_id: row.at for row in connection.execute(query)}
        if not bot.connected:
            # Its list of servers is then no evidence.
            return False
        # A server that is only down is still listed, as unavailable.
        self._gone = gone = {guild_id for guild_id in playing | since.keys() if not bot.get_guild(guild_id)}
        for guild_id in since.keys() - gone:
            connection.execute(delete(departure).where(departure.c.guild_id == guild_id))
        for guild_id in gone - since.keys():
            log.info("Server %s has removed the bot. Its games go in %d days", guild_id, GRACE // DAY)
            connection.execute(insert(departure), {"guild_id": guild_id, "at": now()})
        expired = [guild_id for guild_id in gone & since.keys() if since[guild_id] + GRACE <= now()]
        for table in metadata.sorted_tables if expired else ():
            if "guild_id" in table.c:
                connection.execute(delete(table).where(table.c.guild_id.in_(expired)))
        return bool(expired)
