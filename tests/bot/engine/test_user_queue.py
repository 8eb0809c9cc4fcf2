import asyncio

from dreadpost.engine.user_queue import UserQueue
from dreadpost.lru import LRU


async def test_a_turn_that_never_ends_shuts_nobody_out_and_an_idle_user_leaves_nothing():
    queue, passed = UserQueue(most_waiting=5, longest_turn=0.01), []

    async def go(number):
        async with queue.turn("ann"):
            passed.append(number)

    async with queue.turn("ann"):
        await asyncio.gather(*map(go, range(5)))
    assert passed == [0, 1, 2, 3, 4] and len(queue) == 0


def test_only_the_latest_entries_are_remembered():
    recent = LRU(2)
    for key in "abac":
        recent.keep(key, None)
    assert list(recent) == ["a", "c"]
