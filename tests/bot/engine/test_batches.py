import asyncio

from dreadpost.engine.batches import Batches


def stalling(hold):
    """Batches of one, of which the second does not end until it is let go."""
    reached, let_go = asyncio.Event(), asyncio.Event()

    async def double(jobs):
        if jobs == [2]:
            reached.set()
            await let_go.wait()
        return [2 * job for job in jobs]

    return Batches(double, 1, hold=hold), reached, let_go


async def test_results_are_held_until_the_next_batch_hands_them_out():
    batches, reached, let_go = stalling(3600)
    first, second = batches.submit(1), batches.submit(2)
    await reached.wait()
    assert not first.done()
    batches.hand_out()
    assert (first.result(), second.done()) == (2, False)
    let_go.set()
    await batches.tasks.finish()
    assert second.result() == 4


async def test_a_batch_that_stalls_does_not_keep_back_the_results_of_the_last():
    batches, _, let_go = stalling(0.01)
    first, second = batches.submit(1), batches.submit(2)
    assert await asyncio.wait_for(first, 30) == 2
    assert not second.done()
    let_go.set()
    assert await second == 4
