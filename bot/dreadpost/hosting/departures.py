"""Servers that are unavailable, or have removed the bot. Their games stand still, and go a month after a removal."""

import logging
from collections.abc import Container
from functools import partial

from sqlalchemy import Connection, delete, select

from dreadpost.access import available_guild
from dreadpost.client import Bot
from dreadpost.store.schema import departure, game, metadata
from dreadpost.store.upsert import upsert
from dreadpost.wallclock import now
from dreadpost_rules.model import DAY

log = logging.getLogger(__name__)

GRACE = 30 * DAY


class Departures:
    def __init__(self, bot: Bot, unread: Container[int]) -> None:
        """A server is not back while it is `unread`: no deadline may pass before what was posted in time is read."""
        self._bot, self._unread = bot, unread

    async def review(self) -> None:
        """Compares the servers that have games with those that the bot can reach, which also finds what was missed."""
        bot = self._bot
        playing, stopped = await bot.database.read(self._servers)
        if not bot.connected:
            # Its list of servers is then no evidence.
            return
        away = {id_ for id_ in playing | stopped if id_ in self._unread or not available_guild(bot, id_)}
        removed = {id_ for id_ in away if not bot.get_guild(id_)}
        if back := stopped - away:
            await self._give_time_back(back)
        if away or back:
            purged = await bot.writer.write(partial(self._settle, away=away, removed=removed))
            if purged:
                await bot.database.scrub()

    def _servers(self, connection: Connection) -> list[set[int]]:
        """Those that have games, and those whose clocks are stopped."""
        holding = self._bot.database.shards.owning
        columns = game.c.guild_id, departure.c.guild_id
        return [set(connection.scalars(select(column).where(holding(column)).distinct())) for column in columns]

    async def _give_time_back(self, guild_ids: set[int]) -> None:
        """It comes before their clocks start."""
        query = select(game.c.id, game.c.guild_id, departure.c.at).where(
            game.c.guild_id == departure.c.guild_id, game.c.due_at.is_not(None)
        )
        for game_id, guild_id, since in await self._bot.database.read(lambda db: db.execute(query).all()):
            if guild_id in guild_ids:
                await self._bot.clock.extend_deadlines(game_id, since)

    def _settle(self, connection: Connection, away: set[int], removed: set[int]) -> bool:
        """Stops the clocks of just these servers. Returns whether any games were deleted."""
        query = select(departure).where(self._bot.database.shards.owning(departure.c.guild_id))
        stopped, expired = {row.guild_id: row for row in connection.execute(query)}, []
        for guild_id in stopped.keys() - away:
            connection.execute(delete(departure).where(departure.c.guild_id == guild_id))
        for guild_id in away:
            row, gone = stopped.get(guild_id), guild_id in removed
            if row is None or gone != bool(row.removed_at):
                if gone:
                    log.info("Server %s has removed the bot. Its games go in %d days", guild_id, GRACE // DAY)
                else:
                    log.info("Server %s is unavailable, and its clocks stop until it is back", guild_id)
                noted = {"guild_id": guild_id, "at": row.at if row else now(), "removed_at": now() if gone else None}
                connection.execute(upsert(departure, connection.dialect.name), noted)
            elif gone and row.removed_at + GRACE <= now():
                expired.append(guild_id)
        for table in metadata.sorted_tables if expired else ():
            if "guild_id" in table.c:
                connection.execute(delete(table).where(table.c.guild_id.in_(expired)))
        return bool(expired)
