"""Paces every request that is not an interaction's reply."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from dreadpost.delivery.transport import Blocked, Undeliverable, Unreachable

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED_THREAD, LOCKED_THREAD = 10003, 10008, 50083, 160005
NOT_THE_AUTHOR, BAD_FORM, TOO_MANY_THREADS = 50005, 50035, 160006
# Slow mode, a channel's own limit on writes, edits to old messages, new DMs, and a server's cap on active threads.
PASSING = (20016, 20028, 30046, 40003, TOO_MANY_THREADS)
FILTERED = (200000, 200001, 240000)


class RateLimiter:
    def __init__(self, requests_a_second: float) -> None:
        self._gap = 1 / requests_a_second
        self._next_turn = 0.0

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        """Waits its turn under Discord's global limit, and tells a refusal for good from one for now."""
        now = asyncio.get_running_loop().time()
        turn = max(now, self._next_turn)
        self._next_turn = turn + self._gap
        if turn > now:
            await asyncio.sleep(turn - now)
        try:
            yield
        except discord.HTTPException as error:
            if error.status >= 500 or error.status in (401, 429) or error.code in PASSING:
                raise
            if error.code in FILTERED:
                raise Blocked(error.code) from error
            shut = error.code in (UNKNOWN_CHANNEL, LOCKED_THREAD) or error.status == 403
            raise (Unreachable if shut else Undeliverable)(error.code) from error

    @asynccontextmanager
    async def optional(self) -> AsyncIterator[None]:
        """Makes a request whose failure is ignored, for tidying up that must not cost a second post."""
        with suppress(Exception):
            async with self.request():
                yield
