import pytest

from tests.wire import Wire


@pytest.fixture
async def wire():
    async with Wire() as wire:
        yield wire
