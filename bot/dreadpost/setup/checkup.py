"""`dreadpost check`: everything that is wrong, not only the first thing."""

import asyncio
import os

import click

from dreadpost.interactions.permissions import invite_link
from dreadpost.settings import Settings
from dreadpost.setup import servers
from dreadpost.setup.account import BadToken, OutOfReach, logged_in
from dreadpost.setup.findings import Finding
from dreadpost.setup.first_run import ENV
from dreadpost.setup.storage import storage
from dreadpost_rules.names import counted

COLOURS = {"ok": "green", "note": "yellow", "WRONG": "red"}
NO_TOKEN = "Token: DISCORD_TOKEN is not set, here or in .env. Run `dreadpost` at a terminal to get one."


def report(settings: Settings) -> bool:
    """Whether the bot can run."""
    token = settings.token
    findings, link = asyncio.run(_on_discord(token)) if token else ([Finding("WRONG", NO_TOKEN)], "")
    findings += storage(settings)
    # Windows has no such modes.
    if os.name == "posix" and ENV.is_file() and ENV.stat().st_mode & 0o044:
        findings.append(Finding("note", "Settings: other users of this computer can read .env. Run: chmod 600 .env"))
    for verdict, words in findings:
        click.echo(f"{click.style(verdict.ljust(6), fg=COLOURS[verdict])} {words}")
    if link:
        click.echo(f"\nInvite link: {link}")
    wrong = sum(finding.verdict == "WRONG" for finding in findings)
    click.echo(f"\n{counted(wrong, 'thing')} to mend." if wrong else "\nNothing essential is wrong.")
    return not wrong


async def _on_discord(token: str) -> tuple[list[Finding], str]:
    findings, link = [], ""
    try:
        async with logged_in(token) as client:
            assert client.user and client.application
            link = invite_link(client.application.id)
            findings.append(Finding("ok", f"Token: it belongs to {client.user.name}."))
            findings += servers.application(client.application)
            async for finding in servers.servers(client):
                findings.append(finding)
    except BadToken as trouble:
        findings.append(Finding("WRONG", f"Token: {trouble} Put it in DISCORD_TOKEN."))
    except OutOfReach as trouble:
        findings.append(Finding("WRONG", str(trouble)))
    return findings, link
