"""An ordinary day of many tables of all three games, and from its cost how many games one host can hold.

`python -m tests.bench.day 1 2` plays it with other numbers of tables of each game.
"""

import asyncio
import json
import os
import random
import re
import signal
import sys
import time
from collections import Counter
from typing import NamedTuple
from unittest.mock import patch

from sqlalchemy import func, select

from dreadpost.app import REQUESTS_A_SECOND
from dreadpost.engine.clock import POLL
from dreadpost.store import memos
from dreadpost.store.schema import game, journal, outbox
from dreadpost_rules.model import DAY, HOUR, MINUTE
from tests.bench.habits import Habits
from tests.bench.hurried import HURRIED
from tests.bench.parties import mid_game, muster, quarrel, sheets
from tests.bench.rig import cpu_seconds, idle, megabytes, report, rig
from tests.wire import ids

# Tables of each game.
SIZES = 4, 12
GAMES = {"zombie": mid_game, "slasher": quarrel, "any": sheets}
# The bot wakes this often, and would take a longer gap for an outage.
STEP = POLL
# The share of a day's play that falls in its busiest hour, and how late a dusk may be told.
BUSIEST, LATEST_DUSK = 0.1, 15 * MINUTE


class Cost(NamedTuple):
    """Of one game's day, but for the process's memory."""

    cpu: float
    requests: float
    disk: float
    memory: float
    dusk_requests: float


class Day:
    def __init__(self, stage, tables):
        self.stage, self.rng, self.tally = stage, random.Random(0), Counter()
        self.tables = [Habits(stage, table, kind, self.rng, self.tally) for table, kind in tables.items()]
        self._kinds = {id_: kind for table, kind in tables.items() for id_ in table.ids}

    async def play(self):
        """One deed at a time, so that none shares a commit or a board's edit. Returns the last half hour's requests."""
        deeds = [[] for _ in range(DAY // STEP)]
        for habits in self.tables:
            plan = habits.plan()
            for deed, at in zip(plan, sorted(self.rng.choices(range(DAY // STEP), k=len(plan))), strict=True):
                deeds[at].append(deed)
        for half_hour in deeds:
            for deed in half_hour:
                await deed()
            before = len(self.stage.wire.requests)
            await self._pass_time()
        await idle(self.stage.bot)
        return self.requests(before)

    async def _pass_time(self):
        """Half an hour, with a stop at each deadline: the bot takes one that it finds late for an outage."""
        end = ids.ahead + STEP
        while ids.ahead < end:
            due = await self.stage.database.read(lambda connection: connection.scalar(select(func.min(game.c.due_at))))
            await self._set_clock(max(ids.ahead, min(end, due - int(time.time()) if due else end)))

    async def _set_clock(self, ahead):
        ids.ahead, note = ahead, self.stage.wire.folder / "ahead"
        note.write_text(str(ahead))
        os.kill(self.stage.bot.pid, signal.SIGUSR1)
        await self.stage.wire.until(lambda: not note.exists(), every=0.002)
        async with asyncio.timeout(30):
            while await self.stage.database.read(_has_work, int(time.time()) + ahead):  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    def requests(self, since):
        """Those that count against Discord's limit, by the kind of game that caused them."""
        wire, counted = self.stage.wire, Counter()
        for request in wire.requests[since:]:
            assert request.status < 400, request
            if wire.interactions.keys().isdisjoint(request.path.split("/")):
                counted[self._kind_of(request)] += 1
        return counted

    def _kind_of(self, request):
        """By the user or the server that it concerns. Each server has one kind of game."""
        wire = self.stage.wire
        for id_ in map(int, re.findall(r"\d{17,}", f"{request.path} {request.body}")):
            channel = wire.webhooks[id_].channel if id_ in wire.webhooks else wire.channels.get(id_)
            if kind := self._kinds.get((channel.guild or channel.owner).id if channel else id_):
                return kind
        raise AssertionError(f"No game caused {request}")


def _has_work(connection, now):
    """Whether the bot has yet to note that it is up, or to do or send something that is due."""
    beat, *_ = json.loads(memos.recall(connection, "heartbeat") or "[0]")
    due = select(game.c.id).where((game.c.due_at <= now) | game.c.board_dirty)
    unsent = select(outbox.c.game_id).where(outbox.c.status == "waiting", outbox.c.not_before <= now)
    return beat + POLL <= now or connection.execute(due.union(unsent)).first()


def _by_the_clock(connection):
    def events(kind):
        return connection.scalar(select(func.count()).where(journal.c.events.contains(kind)))

    ticks = connection.scalar(select(func.count()).where(journal.c.command.contains("table.Tick")))
    return Counter(
        {"reminders": events("table.Reminded"), "dusks": events("zombie.DuskFell"), "moves of the clock": ticks}
    )


async def _measure(each):
    """With this many tables of each game."""
    size = each * len(GAMES)
    async with rig() as stage:
        tables = {}
        for kind, prepare in GAMES.items():
            await prepare(stage, own := stage.tables(each, 5))
            tables |= dict.fromkeys(own, kind)
        await stage.catch_up(tables)
        today, bot = Day(stage, tables), await stage.start(HURRIED)
        await idle(bot)
        # The first day warms the bot up, and takes each game its own way.
        await today.play()
        today.tally.clear()
        clock, disk = await stage.database.read(_by_the_clock), await stage.size()
        cpu, sent = cpu_seconds(bot), len(stage.wire.requests)
        at_dusk = await today.play()
        cpu, disk, requests = cpu_seconds(bot) - cpu, await stage.size() - disk, today.requests(sent)
        clock = await stage.database.read(_by_the_clock) - clock
        assert clock["reminders"] and clock["dusks"] and "Traceback" not in bot.log, (clock, bot.log)
        assert not any("offline" in message.text for table in tables for message in table.channel.messages)
        cost = Cost(cpu / size, requests.total() / size, disk / size, megabytes(bot), at_dusk["zombie"] / each)
    done = sorted((today.tally + clock).items())
    report(f"A game's day, among {size}", ", ".join(f"{number / size:.1f} {what}" for what, number in done))
    by_game = ", ".join(f"{kind} {requests[kind] / each:.1f}" for kind in GAMES)
    figure = (
        f"{cost.cpu * 1e3:.0f} ms of CPU, {cost.requests:.1f} requests ({by_game}), {cost.disk / 1e3:.0f} KB of disk"
    )
    report("  costs", f"{figure}; the bot holds {cost.memory:.0f} MB")
    return cost


async def _bytes_a_game():
    """The memory that an idle bot needs for each further game, with a server for every ten."""
    held = {}
    for games in (300, 3000):
        async with rig() as stage:
            tables = stage.tables(games, 5)
            await muster(stage, tables[:1])
            await stage.copy(*tables)
            await stage.catch_up(tables)
            await idle(bot := await stage.start())
            held[games] = megabytes(bot) * 2**20
    return (held[3000] - held[300]) / (3000 - 300)


async def day(sizes=SIZES):
    for size in sizes:
        with patch.object(ids, "ahead", 0):
            cost = await _measure(size)
    limits = {
        f"{REQUESTS_A_SECOND} requests a second": REQUESTS_A_SECOND * HOUR / (cost.requests * BUSIEST),
        "one core": HOUR / (cost.cpu * BUSIEST),
    }
    for limit, games in sorted(limits.items(), key=lambda pair: pair[1]):
        report(f"Games that fill {limit} in the busiest hour", f"{games:,.0f}")
    report(
        f"Zombie games whose shared dusk is told in {LATEST_DUSK // MINUTE} minutes",
        f"{REQUESTS_A_SECOND * LATEST_DUSK / cost.dusk_requests:,.0f}, at {cost.dusk_requests:.1f} requests each",
    )
    report("Games that fill 100 GB of disk in a year", f"{100e9 / (365 * cost.disk):,.0f}")
    report("Games that fill a further GB of memory", f"{1e9 / await _bytes_a_game():,.0f}")


if __name__ == "__main__":
    asyncio.run(day([*map(int, sys.argv[1:])] or SIZES))
