import pytest_asyncio

from tests.wire import Wire


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def wire():
    """One real process for a module. Its log may hold no token, and no planted text, which always has a "Zz"."""
    async with Wire() as wire:
        wire.bot = await wire.start()
        yield wire
        log = wire.bot.log
        tokens = [wire.token, *wire.interactions, *(webhook.token for webhook in wire.webhooks.values())]
        assert not [token for token in tokens if token in log]
        assert "Zz" not in log, log
