"""Serves /health and /metrics, on loopback."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import click
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, ProcessCollector, generate_latest
from sqlalchemy import Connection, delete, func, select, text

from dreadpost.client import Bot
from dreadpost.hosting import backups
from dreadpost.store import games, memos
from dreadpost.store.schema import game, memo, outbox
from dreadpost.store.shards import Shards, owned_by_shards
from dreadpost.wallclock import now

TIMEOUT = 3
MOVE_BYTES = 32 * 1024


def _write_like_a_move(connection: Connection) -> None:
    """A full disk still takes a transaction that writes nothing, or only a page."""
    name = f"health {secrets.token_hex(8)}"
    memos.remember(connection, name, secrets.token_hex(MOVE_BYTES // 2))
    connection.execute(delete(memo).where(memo.c.name == name))


class _ErrorCount(logging.Handler):
    def __init__(self, counter: Counter) -> None:
        super().__init__(logging.ERROR)
        self._counter = counter

    def emit(self, record: logging.LogRecord) -> None:
        self._counter.inc()


class Status:
    def __init__(self, bot: Bot, backup_folder: Path) -> None:
        self._bot, self._backup_folder = bot, backup_folder
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        moves = Counter("dreadpost_moves", "Moves written, the clock's included", registry=self._registry)
        bot.writer.listeners.append(lambda _: moves.inc())
        self._errors = _ErrorCount(Counter("dreadpost_errors", "Errors logged", registry=self._registry))
        self._healthy = self._gauge("healthy", "1 when /health passes")
        self._waiting = self._gauge("posts_waiting", "Posts and DMs that are not yet sent")
        self._overdue = self._gauge("clock_lag_seconds", "How late the most overdue deadline is")
        self._gauge("servers", "Servers on this process's shards").set_function(lambda: len(bot.guilds))
        self._gauge("gateway_latency_seconds", "Discord's heartbeat").set_function(lambda: bot.latency)
        self._gauge("last_backup_timestamp_seconds", "The newest daily backup").set_function(self._last_backup)

    @asynccontextmanager
    async def serving(self, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await runner.setup()
        logging.getLogger().addHandler(self._errors)
        try:
            try:
                await web.TCPSite(runner, "127.0.0.1", port).start()
            except OSError as error:
                raise click.ClickException(f"STATUS_PORT cannot be used ({error.strerror}). Pick another.") from None
            yield
        finally:
            logging.getLogger().removeHandler(self._errors)
            await runner.cleanup()

    async def _fault(self) -> str:
        if not self._bot.connected:
            return "not connected to Discord"
        try:
            # Through the writer, so that a stuck queue or a locked file shows.
            await asyncio.wait_for(self._bot.writer.write(_write_like_a_move), TIMEOUT)
        except Exception:
            return "the database takes no moves"
        return ""

    async def _health(self, _: web.Request) -> web.Response:
        fault = await self._fault()
        return web.Response(text=fault or "healthy", status=503 if fault else 200)

    async def _metrics(self, _: web.Request) -> web.Response:
        self._healthy.set(healthy := not await self._fault())
        if healthy:
            await self._bot.database.read(self._measure, self._bot.database.shards)
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    def _measure(self, connection: Connection, shards: Shards) -> None:
        waiting = (
            select(func.count())
            .select_from(outbox.join(game))
            .where(text("status = 'waiting'"), owned_by_shards(shards))
        )
        self._waiting.set(connection.scalar(waiting) or 0)
        self._overdue.set(max(0, now() - (games.next_due(connection, shards) or now())))

    def _last_backup(self) -> float:
        dailies = backups.dailies(self._bot.database.url, self._backup_folder)
        return dailies[-1].stat().st_mtime if dailies else 0

    def _gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(f"dreadpost_{name}", meaning, registry=self._registry)
