import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from dreadpost.interactions.permissions import invite_link
from dreadpost.setup.first_run import _bare
from tests.wire.process import LAUNCHER

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")


class Terminal:
    def __init__(self, wire, keyboard):
        self.wire, self.keyboard, self._shown, self._seen = wire, keyboard, b"", 0

    @property
    def screen(self):
        with suppress(OSError):
            self._shown += os.read(self.keyboard, 65536)
        return self._shown.decode()

    async def shows(self, words):
        await self.wire.until(lambda: words in self.screen[self._seen :])
        self._seen = self.screen.index(words, self._seen) + len(words)

    async def answer(self, prompt, typed):
        await self.shows(prompt)
        os.write(self.keyboard, f"{typed}\n".encode())


@asynccontextmanager
async def at_a_terminal(wire, *, fails=False):
    keyboard, device = pty.openpty()
    os.set_blocking(keyboard, False)
    process = wire.process(env={"DISCORD_TOKEN": None, "BROWSER": "echo Opening %s"})
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", LAUNCHER, f"{wire.url}/{process.name}", process.entry),
        cwd=wire.folder,
        env={name: str(value) for name, value in process.env.items() if value is not None},
        stdin=device,
        stdout=device,
        stderr=device,
        preexec_fn=lambda: os.login_tty(os.dup(0)),
    )
    terminal = Terminal(wire, keyboard)
    try:
        yield terminal
        if not fails:
            os.write(keyboard, b"\x03")
        assert await asyncio.wait_for(child.wait(), 20) == int(fails)
        assert "Traceback" not in terminal.screen
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
        os.close(keyboard)
        os.close(device)


async def test_a_new_host_is_walked_from_no_token_to_a_running_bot(wire):
    env = wire.folder / ".env"
    env.write_text("# Mine\nDISCORD_TOKEN=\nDAILY_BACKUPS=3")
    env.chmod(0o644)
    async with at_a_terminal(wire) as terminal:
        await terminal.answer("Which", "")
        await terminal.shows("New Application")
        await terminal.answer("not be shown): ", wire.me.id)
        await terminal.shows("the application's id")
        await terminal.answer("not be shown): ", "the-client-secret")
        await terminal.shows("Discord refused the token")
        assert "secret" not in env.read_text()
        await terminal.answer("not be shown): ", f" {wire.token} ")
        await terminal.shows(invite_link(wire.me.id))
        await wire.until(lambda: wire.commands and wire.gateway.identifies)
    assert wire.token not in terminal.screen
    assert env.read_text() == f"# Mine\nDISCORD_TOKEN={wire.token}\nDAILY_BACKUPS=3"
    assert env.stat().st_mode & 0o777 == 0o600


async def test_a_python_with_no_root_certificates_is_told_so_and_the_token_is_kept(wire):
    await wire.distrust()
    async with at_a_terminal(wire, fails=True) as terminal:
        await terminal.answer("Which", "")
        await terminal.answer("not be shown): ", wire.token)
        await terminal.shows("Discord cannot be reached")
    assert "Install Certificates.command" in terminal.screen and "network, and try again" not in terminal.screen
    for arguments in ((), ("check",)):
        again = await wire.process(env={"DISCORD_TOKEN": None}, arguments=arguments).spawn()
        assert await again.exited() == 1 and "Install Certificates.command" in again.log


async def test_the_demo_is_offered_and_opens_the_browser(wire):
    async with at_a_terminal(wire) as terminal:
        await terminal.answer("Which", "2")
        await terminal.shows("Opening http://127.0.0.1:")
    assert not (wire.folder / ".env").exists() and not wire.database.exists() and not wire.requests


async def test_away_from_a_terminal_it_explains_and_fails(wire):
    process = await wire.process(env={"DISCORD_TOKEN": None}).spawn()
    assert await process.exited() == 1
    assert "Reset Token" in process.log and "dreadpost demo" in process.log and "Traceback" not in process.log


@pytest.mark.parametrize("pasted", ["a.b-c", " a.b-c\t", "'a.b-c'", "Bot a.b-c", 'DISCORD_TOKEN = "a.b-c"'])
def test_a_token_is_taken_as_people_paste_it(pasted):
    assert _bare(pasted) == "a.b-c"
