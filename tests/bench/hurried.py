"""Dreadpost with a clock that can be put forward, and with no limit on its rate of requests.

At SIGUSR1 it reads from the file `ahead` how many seconds its clock is ahead of the real one, and deletes the file.
"""

import asyncio
import signal
from datetime import UTC, datetime, timedelta
from pathlib import Path

import discord

from dreadpost import run
from tests.bench import unthrottled

HURRIED = "tests.bench.hurried:main"


class Hurried(run.Dreadpost):
    async def setup_hook(self):
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, self._jump)
        await super().setup_hook()

    def _jump(self):
        note = Path("ahead")
        ahead = timedelta(seconds=int(note.read_text()))
        discord.utils.utcnow = lambda: datetime.now(UTC) + ahead
        note.unlink()
        self.clock.expect(0)


def main():
    run.Dreadpost = Hurried
    unthrottled.main()
