"""Runs each user's interactions one at a time, so that a flood cannot slow other tables.

There is no limit on rate, so somebody who waits for each answer is never refused.
"""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from dreadpost_rules.model import OverLimit


class UserQueue:
    """Lets those with one key through one at a time, in order."""

    def __init__(self, most_waiting: int, longest_turn: float) -> None:
        self._most_waiting, self._longest_turn = most_waiting, longest_turn
        self._queues: dict[Hashable, list[asyncio.Future[None]]] = {}

    def __len__(self) -> int:
        return len(self._queues)

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[bool]:
        """Waits for this key's turn, and yields whether it had to wait."""
        queue = self._queues.setdefault(key, [])
        if (waiting := len(queue)) > self._most_waiting:
            raise OverLimit("Slow down: I am still answering your earlier commands. That one was not taken.")
        queue.append(turn := asyncio.get_running_loop().create_future())
        try:
            while (ahead := queue[0]) is not turn:
                await asyncio.wait([ahead], timeout=self._longest_turn)
                # A reply that Discord sits on must not shut its user out.
                self._leave(key, ahead)
            yield waiting > 0
        finally:
            self._leave(key, turn)

    def _leave(self, key: Hashable, turn: asyncio.Future[None]) -> None:
        if not turn.done():
            turn.set_result(None)
            self._queues[key].remove(turn)
            if not self._queues[key]:
                del self._queues[key]
