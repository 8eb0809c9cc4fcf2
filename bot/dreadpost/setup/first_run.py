"""Offers the demo, or asks for a token, when the bot is started at a terminal without one."""

import asyncio
import os
import re
import sys
from pathlib import Path

import click
from dotenv import set_key
from pydantic import SecretStr

from dreadpost.interactions.permissions import invite_link
from dreadpost.settings import Settings
from dreadpost.setup.account import PORTAL, BadToken, OutOfReach, logged_in, message_content
from dreadpost.store.files import make_private

ENV = Path(".env")
CHOICE = """\
Dreadpost has no Discord token yet.

  1. Put it on your Discord server (about three minutes)
  2. Try it in your browser first, with no account
"""
STEPS = f"""
  1. Open {PORTAL}
  2. Press New Application, and give it the name that your players will see.
  3. On its Bot page, press Reset Token, and copy the token.
  4. Lower on that page, switch on Message Content Intent, and save. It is optional: with it, players
     play by writing ordinary posts. Without it, they mention the bot in each. Leave the other two off.
"""


def is_due(settings: Settings) -> bool:
    at_a_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return at_a_terminal and not settings.token


def wants_demo() -> bool:
    click.echo(CHOICE)
    return bool(click.prompt("Which", type=click.Choice(["1", "2"]), default="1") == "2")


def with_token(settings: Settings) -> Settings:
    click.echo(STEPS)
    while True:
        token = _bare(click.prompt("Paste the token and press Enter (it will not be shown)", hide_input=True))
        try:
            name, application_id, posts = asyncio.run(_identify(token))
            break
        except BadToken as trouble:
            click.echo(f"{trouble}\n")
        except OutOfReach as trouble:
            # The portal shows a token only once.
            raise click.ClickException(f"{trouble}\n\nThe token could not be checked. {_save(token)}") from None
    click.echo(f"\nThat is the token of {name}. {_save(token)}\n")
    click.echo(f"{posts}\n")
    click.echo(f"Add the bot to your server with this link:\n\n  {invite_link(application_id)}\n")
    click.echo("Then type /game new in a channel. The bot is starting now, and Ctrl-C stops it.\n")
    return settings.model_copy(update={"discord_token": SecretStr(token)})


def _bare(pasted: str) -> str:
    """People paste it as they have seen it written: in a line of .env, in quotes, or as a header."""
    return re.sub(r"""^(DISCORD_TOKEN\s*=\s*)?["']?(Bot\s+)?|["']$""", "", pasted.strip())


async def _identify(token: str) -> tuple[str, int, str]:
    async with logged_in(token) as client:
        assert client.user and client.application
        return client.user.name, client.application.id, message_content(client.application.flags)[1]


def _save(token: str) -> str:
    file = ENV.resolve()
    try:
        # First, since the file that takes its place is given the same mode.
        make_private(file)
        set_key(file, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        return f"It could not be saved in {file} ({error.strerror}), so it holds for this run only."
    # On Windows, a file has its folder's permissions.
    readers = ", which only you can read" if os.name == "posix" else ""
    return f"It is saved in {file}{readers}. Start the bot from this folder."
