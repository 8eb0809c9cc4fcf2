"""The bot as a process."""

import asyncio
import logging
import signal

import aiohttp
import click
import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.app import Dreadpost
from bot.settings import Settings

HOW_TO_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token. No privileged intent is needed.
  3. Put the line DISCORD_TOKEN=your-token in a file called .env here, or set it in the environment."""


def run(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value().strip()
    if not token:
        raise click.ClickException(f"DISCORD_TOKEN is not set. To get a token:\n{HOW_TO_GET_A_TOKEN}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        asyncio.run(_serve(Dreadpost(settings.database_url), token))
    except discord.LoginFailure:
        raise click.ClickException(
            f"Discord refused DISCORD_TOKEN. To get a new token:\n{HOW_TO_GET_A_TOKEN}"
        ) from None
    except (aiohttp.ClientError, discord.DiscordServerError) as error:
        raise click.ClickException(f"Discord cannot be reached ({error}). Check the network, and try again.") from None
    except (SQLAlchemyError, OSError) as error:
        cause = getattr(error, "orig", error)
        raise click.ClickException(f"The database cannot be opened ({cause}). Check DATABASE_URL.") from None


async def _serve(bot: Dreadpost, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Not loop.add_signal_handler, which Windows lacks.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    running, stopped = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((running, stopped), return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
    finally:
        await bot.close()
