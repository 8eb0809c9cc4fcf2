"""The bot as a process."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

import aiohttp
import click
import discord

from dreadpost.app import Dreadpost, ShardedDreadpost
from dreadpost.hosting import backups, locks, logs, trouble
from dreadpost.settings import Settings
from dreadpost.store.migrate import migrate
from dreadpost.store.shards import Shards
from dreadpost.store.urls import async_url, file_of

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

HOW_TO_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token. Switch on Message Content Intent there too.
  3. Put the line DISCORD_TOKEN=your-token in a file called .env here, or set it in the environment."""
OTHER_WAYS = "At a terminal, `dreadpost` walks you through this. `dreadpost demo` needs no token."
INVALID_SHARD, SHARDING_REQUIRED = 4010, 4011


def run(settings: Settings) -> None:
    token = settings.token
    if not token:
        raise click.ClickException(f"DISCORD_TOKEN is not set. To get a token:\n{HOW_TO_GET_A_TOKEN}\n{OTHER_WAYS}")
    logs.start_logging()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # In a burst, the default collector walks every imported object again and again.
    gc.freeze()
    # Passes are then so few that the older generations must come round sooner, or an overload's errors pile up there.
    gc.set_threshold(50_000, 1, 1)
    with trouble.explained(settings):
        run_loop(_until_stopped(settings, token))


async def _until_stopped(settings: Settings, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Not loop.add_signal_handler, which Windows lacks.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    url, shards = async_url(settings.database_url), Shards(settings.shard_count, settings.shard_ids)
    file, folder = file_of(url), backups.folder_for(url, settings.backup_dir)
    if file and not shards.alone:
        raise click.ClickException("Only one process can use a SQLite file. Leave SHARD_IDS out, or use PostgreSQL.")
    async with AsyncExitStack() as held:
        if file:
            held.enter_context(locks.exclusive_lock(file, "Stop it first. Several processes need PostgreSQL."))
        await migrate(url, folder)
        kind = ShardedDreadpost if len(shards.ids) > 1 else Dreadpost
        bot = kind(settings.database_url, shards=shards, migrated=True)
        duties: list[Callable[[], Awaitable[object]]] = [stop.wait, lambda: _play(bot, token)]
        if not file:
            held.push_async_callback((lease := locks.Lease(bot)).end)
            await lease.take()
            duties.append(lease.keep)
        if settings.status_port:
            from dreadpost.hosting.status import Status

            await held.enter_async_context(Status(bot, folder).serving(settings.status_port))
        if settings.daily_backups and shards.first:
            duties.append(lambda: backups.daily(url, folder, settings.daily_backups))
        tasks = [asyncio.ensure_future(duty()) for duty in duties]
        for task in tasks:
            held.callback(task.cancel)
        held.push_async_callback(bot.close)
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in ended:
            task.result()


async def _play(bot: Dreadpost, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise click.ClickException(
            f"Discord refused DISCORD_TOKEN. To get a new token:\n{HOW_TO_GET_A_TOKEN}"
        ) from None
    except discord.PrivilegedIntentsRequired:
        raise click.ClickException("Message Content was switched off while the bot ran. Start it again.") from None
    except discord.ConnectionClosed as error:
        sharding = error.code in (INVALID_SHARD, SHARDING_REQUIRED)
        advice = "The bot needs a SHARD_COUNT of one for every 2,500 servers." if sharding else "Check DISCORD_TOKEN."
        raise click.ClickException(f"Discord closed the connection with code {error.code}. {advice}") from None
    except (aiohttp.ClientError, discord.HTTPException, discord.RateLimited, OSError) as error:
        raise click.ClickException(trouble.why_unreachable(error)) from None
