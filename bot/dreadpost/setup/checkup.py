"""`dreadpost check`: everything that is wrong, not only the first thing."""

import asyncio
import os
import platform
from collections.abc import Callable
from importlib.metadata import version

import click

from dreadpost.cogs import offline_bot
from dreadpost.games.registry import FAILED, offer_only
from dreadpost.interactions.permissions import invite_link
from dreadpost.plugin.interface import PLUGINS
from dreadpost.settings import Settings
from dreadpost.setup import servers, trial
from dreadpost.setup.account import BadToken, OutOfReach, logged_in, message_content
from dreadpost.setup.findings import Finding
from dreadpost.setup.first_run import ENV
from dreadpost.setup.storage import storage
from dreadpost_rules.names import counted, listed

COLOURS = {"ok": "green", "note": "yellow", "WRONG": "red"}
NO_TOKEN = "Token: DISCORD_TOKEN is not set, here or in .env. Run `dreadpost` at a terminal to get one."


def report(settings: Settings, channel: int | None = None, dm: int | None = None) -> bool:
    """Shows every finding, and returns whether the bot can run."""
    verdicts, link = [], ""

    def show(finding: Finding) -> None:
        verdicts.append(finding.verdict)
        click.echo(f"{click.style(finding.verdict.ljust(6), fg=COLOURS[finding.verdict])} {finding.words}")

    software = f"discord.py {version('discord.py')}, Python {platform.python_version()} on {platform.system()}"
    click.echo(f"Dreadpost {version('dreadpost')}, {software}\n")
    offer_only(settings.games)
    # Adding the Cogs is what finds a game whose commands clash.
    asyncio.run(offline_bot())
    if settings.token:
        link = asyncio.run(_on_discord(settings.token, channel, dm, show))
    else:
        show(Finding("WRONG", NO_TOKEN))
    show(Finding("ok", f"Games: {listed(PLUGINS)}.") if PLUGINS else Finding("WRONG", "Games: none is installed."))
    for name, why in FAILED.items():
        show(Finding("WRONG", f"Games: {name} did not load ({why}). Upgrade or uninstall it. Its stored games wait."))
    for finding in storage(settings):
        show(finding)
    # Windows has no such modes.
    if os.name == "posix" and ENV.is_file() and ENV.stat().st_mode & 0o044:
        show(Finding("note", "Settings: other users of this computer can read .env. Run: chmod 600 .env"))
    if link:
        click.echo(f"\nInvite link: {link}")
    wrong = verdicts.count("WRONG")
    click.echo(f"\n{counted(wrong, 'thing')} to mend." if wrong else "\nNothing essential is wrong.")
    return not wrong


async def _on_discord(token: str, channel: int | None, dm: int | None, show: Callable[[Finding], None]) -> str:
    """Returns the invite link."""
    link = ""
    try:
        async with logged_in(token) as client:
            assert client.user and client.application
            link = invite_link(client.application.id)
            show(Finding("ok", f"Token: it belongs to {client.user.name}."))
            for finding in servers.application(client.application):
                show(finding)
            on, words = message_content(client.application.flags)
            show(Finding("ok" if on else "note", f"Application: {words}"))
            # A report on one channel is for pasting, and need not name every server.
            async for finding in trial.try_channel(client, channel) if channel else servers.servers(client):
                show(finding)
            if channel:
                show(await trial.try_commands(client))
            if dm:
                show(await trial.try_dm(client, dm))
    except BadToken as trouble:
        show(Finding("WRONG", f"Token: {trouble} Put it in DISCORD_TOKEN."))
    except OutOfReach as trouble:
        show(Finding("WRONG", str(trouble)))
    return link
