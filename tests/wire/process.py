"""A bot as a real process, which reaches only the stand-in."""

import asyncio
import os
import sys
from pathlib import Path

LAUNCHER = Path(__file__).with_name("launcher.py")
CHECKOUT = Path(__file__).parents[2]
# Nothing else is inherited, so that a developer's own token, database or proxy is never used.
_INHERITED = ("PATH", "SYSTEMROOT", "LANG", "LC_ALL", "TMPDIR", "TEMP", "LD_LIBRARY_PATH")


class Process:
    def __init__(self, wire, entry="dreadpost.cli:main", *, python=sys.executable, arguments=(), env=None, shards=1):
        """`shards` is how many it must connect to count as started. A value of None in `env` unsets a variable."""
        self.wire, self.entry, self.python, self.arguments, self.shards = wire, entry, python, arguments, shards
        self.name = f"bot{len(wire.processes)}"
        self.env = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "HOME": str(wire.folder),
            "PYTHONUNBUFFERED": "1",
            "PYTHONPATH": str(CHECKOUT) if entry.startswith("tests.") else None,
            "DISCORD_TOKEN": wire.token,
            "DATABASE_URL": f"sqlite+aiosqlite:///{wire.database}",
        }
        self.env |= env or {}
        self._log, self._child = wire.folder / f"{self.name}.log", None
        self._log.touch()
        wire.processes.append(self)

    @property
    def log(self):
        """All that it has printed, over every restart."""
        return self._log.read_text(errors="replace")

    @property
    def pid(self):
        return self._child.pid

    @property
    def running(self):
        return self._child is not None and self._child.returncode is None

    async def spawn(self):
        """Starts it without waiting for it to connect."""
        assert not self.running, f"{self.name} is already running"
        command = [self.python, "-P", LAUNCHER, f"{self.wire.url}/{self.name}", self.entry, *self.arguments]
        env = {name: str(value) for name, value in self.env.items() if value is not None}
        with self._log.open("ab") as log:
            self._child = await asyncio.create_subprocess_exec(
                *command, cwd=self.wire.folder, env=env, stdin=asyncio.subprocess.DEVNULL, stdout=log, stderr=log
            )
        return self

    async def start(self):
        """Returns once it is on the gateway and has commands."""

        def ready():
            assert self.running, f"{self.name} exited with {self._child.returncode}\n{self.log}"
            return self.wire.commands and len(self.wire.gateway.connected(self.name)) >= self.shards

        await self.spawn()
        await self.wire.until(ready)
        return self

    async def exited(self):
        """Its exit status, once it has ended."""
        await self.wire.until(lambda: not self.running and not self.wire.gateway.connected(self.name))
        return self._child.returncode

    async def stop(self):
        """SIGTERM."""
        if self.running:
            self._child.terminate()
        return await self.exited()

    async def kill(self):
        """SIGKILL."""
        if self.running:
            self._child.kill()
        return await self.exited()

    async def restart(self, *, kill=False):
        await (self.kill() if kill else self.stop())
        return await self.start()
