import json

import pytest_asyncio

from tests.wire import Wire

PROBE = "tests.wire.selftest.probe:main"


class Table:
    def __init__(self, wire):
        self.wire, self.guild = wire, wire.guild()
        self.channel, self.ann, self.bob = self.guild.channel(), self.guild.member("Ann"), self.guild.member("Bob")

    async def do(self, code, channel=None):
        """What the code gave in the probe's process: a value, Discord's error code, or an exception's name."""
        asked = await self.ann.slash(channel or self.channel, "do", code=code)
        await self.wire.until(lambda: asked.messages[-1].ephemeral and not asked.messages[-1].loading)
        return json.loads(asked.messages[-1].text)

    def posts(self, channel=None):
        return [message.text for message in (channel or self.channel).messages]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def probed():
    async with Wire() as wire:
        await wire.start(PROBE)
        yield wire


@pytest_asyncio.fixture(loop_scope="module")
async def table(probed):
    yield Table(probed)
    probed.deadline, probed.nonce_seconds, probed.throttle.enabled, probed.gateway.copies = 3, 120, False, 1
