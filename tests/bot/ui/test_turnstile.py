import asyncio

from bot.ui.turnstile import REMEMBERED, Arrivals, Turnstile


async def test_a_turn_that_never_ends_shuts_nobody_out_and_an_idle_user_leaves_nothing():
    turnstile, passed = Turnstile(most_waiting=5, longest_turn=0.01), []
    stuck = turnstile.join("ann")

    async def go(number):
        turn = turnstile.join("ann")
        await turnstile.wait("ann", turn)
        passed.append(number)
        turnstile.leave("ann", turn)

    await asyncio.gather(*map(go, range(5)))
    turnstile.leave("ann", stuck)
    assert passed == [0, 1, 2, 3, 4] and len(turnstile) == 0


def test_only_so_many_interactions_are_remembered():
    arrivals = Arrivals()
    assert all(map(arrivals.is_new, range(REMEMBERED + 1)))
    assert not arrivals.is_new(1) and arrivals.is_new(0)
