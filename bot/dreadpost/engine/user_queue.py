"""Keeps one user's flood from reaching other tables.

There is no limit on rate, so somebody who waits for each answer is never refused.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable

from dreadpost_rules.model import Refused

# How many interactions Discord's repeats are looked for among. The journal knows every older move.
REMEMBERED = 4096

Turn = asyncio.Future[None]


class UserQueue:
    """Lets those with one key through one at a time, in order."""

    def __init__(self, most_waiting: int, longest_turn: float) -> None:
        self._most_waiting, self._longest_turn = most_waiting, longest_turn
        self._lanes: dict[Hashable, list[Turn]] = {}

    def __len__(self) -> int:
        return len(self._lanes)

    def join(self, key: Hashable) -> Turn:
        lane = self._lanes.setdefault(key, [])
        if len(lane) > self._most_waiting:
            raise Refused("Slow down: I am still answering your earlier commands. That one was not taken.")
        lane.append(turn := asyncio.get_running_loop().create_future())
        return turn

    def is_first(self, key: Hashable, turn: Turn) -> bool:
        return self._lanes[key][0] is turn

    async def wait(self, key: Hashable, turn: Turn) -> None:
        while (ahead := self._lanes[key][0]) is not turn:
            await asyncio.wait([ahead], timeout=self._longest_turn)
            # A reply that Discord sits on must not shut its user out.
            self.leave(key, ahead)

    def leave(self, key: Hashable, turn: Turn) -> None:
        if turn.done():
            return
        turn.set_result(None)
        self._lanes[key].remove(turn)
        if not self._lanes[key]:
            del self._lanes[key]


class SeenInteractions:
    """Discord may deliver an interaction twice. The second could succeed where its user was told of a refusal."""

    def __init__(self) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()

    def is_new(self, interaction_id: int) -> bool:
        if interaction_id in self._seen:
            return False
        self._seen[interaction_id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return True
