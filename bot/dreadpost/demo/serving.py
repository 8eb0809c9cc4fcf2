"""Runs the demo's server until it is stopped."""

import asyncio
import logging
import signal
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import click
import discord

from dreadpost.demo import simulator
from dreadpost.demo.session import opened
from dreadpost.plugin.interface import PLUGINS


def serve(game: str | None) -> None:
    game = (game or next(iter(PLUGINS))).strip().lower()
    if game not in PLUGINS:
        raise click.BadParameter(f"choose {' or '.join(PLUGINS)}.", param_hint="--game")
    logging.basicConfig(level=logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

    async def host(folder: Path) -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task
        for number in (signal.SIGINT, signal.SIGTERM):
            # Once only, so that an impatient second Ctrl-C does not cut the tidying short.
            signal.signal(number, lambda *_: task.cancelling() or loop.call_soon_threadsafe(task.cancel))
        async with opened(game, PLUGINS[game].companions(), folder) as session:
            preview = session.env.preview(session.channel, viewers=session.viewers, layout="channel")
            simulator.restyle(preview)
            simulator.read_as_discord_does(session.channel_names)
            simulator.after_each_action(preview, session.react, lambda: session.showing)
            async with preview:
                click.echo(f"{PLUGINS[game].rules.title} is under way at\n\n  {preview.url}\n")
                click.echo("Only this computer can open that, and nothing is kept. Ctrl-C stops it.")
                for other in PLUGINS.keys() - {game}:
                    click.echo(f"Also try `dreadpost demo --game {other}`, or `make demo GAME={other}`.")
                if sys.stdout.isatty():
                    # With some browsers, this does not return until the window is closed.
                    Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
                await preview.wait_closed()

    with TemporaryDirectory(prefix="dreadpost-demo-") as folder, suppress(asyncio.CancelledError):
        asyncio.run(host(Path(folder)))
