"""Slows repeated logins, since Discord resets the token of a bot that logs in 1,000 times in a day.

The count is Discord's own, so it holds across restarts, new containers and every process of a bot.
"""

import asyncio
import logging
from typing import Any, cast

import discord

from dreadpost.delivery.transport import DISCORD_TROUBLE

log = logging.getLogger(__name__)

# Never spent, since several processes may ask at the same moment.
RESERVE = 0.05


def pause(total: int, remaining: int, resets_in: float, shards: int) -> float:
    """How long to wait: not at all while half the logins are left, and then so that the rest last until the reset."""
    if remaining > total / 2:
        return 0
    return resets_in / max(1, (remaining - total * RESERVE) / shards)


class Logins:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # Kept, because discord.py cancels a long wait and begins another.
        self._turn: float | None = None

    async def wait_turn(self) -> None:
        clock = asyncio.get_running_loop().time
        if self._turn is None:
            self._turn = clock() + await self._pause()
        await asyncio.sleep(self._turn - clock())
        self._turn = None

    async def _pause(self) -> float:
        try:
            # discord.py offers this on the sharded client alone, though it needs nothing of one.
            limit = await discord.AutoShardedClient.fetch_session_start_limits(cast(Any, self._client))
        except (discord.GatewayNotFound, *DISCORD_TROUBLE):
            log.warning("The count of today's logins is not to be had, so nothing slows a crash loop")
            return 0
        total, remaining = limit.total, limit.remaining
        seconds = pause(total, remaining, limit.reset_after / 1000, self._client.shard_count or 1)
        if seconds:
            log.warning(
                "Only %d of today's %d logins are left, so this one waits %d s. Is the bot crashing and restarting?",
                *(remaining, total, seconds),
            )
        return seconds
