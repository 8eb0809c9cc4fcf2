import asyncio

from dreadpost.engine.user_queue import REMEMBERED, SeenInteractions, UserQueue


async def test_a_turn_that_never_ends_shuts_nobody_out_and_an_idle_user_leaves_nothing():
    queue, passed = UserQueue(most_waiting=5, longest_turn=0.01), []
    stuck = queue.join("ann")

    async def go(number):
        turn = queue.join("ann")
        await queue.wait("ann", turn)
        passed.append(number)
        queue.leave("ann", turn)

    await asyncio.gather(*map(go, range(5)))
    queue.leave("ann", stuck)
    assert passed == [0, 1, 2, 3, 4] and len(queue) == 0


def test_only_so_many_interactions_are_remembered():
    arrivals = SeenInteractions()
    assert all(map(arrivals.is_new, range(REMEMBERED + 1)))
    assert not arrivals.is_new(1) and arrivals.is_new(0)
