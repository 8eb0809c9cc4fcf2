"""Dreadpost against the textbook bot and the bot that does nothing."""

import os
import signal
from contextlib import asynccontextmanager, contextmanager

from tests.bench.parties import NARRATION, mid_game, quarrel, sheets
from tests.bench.rig import cpu_seconds, idle, median, report, rig, timed
from tests.bench.rivals import NO_WORK, TEXTBOOK
from tests.bench.unthrottled import UNTHROTTLED
from tests.wire.interactions import MESSAGE

GAMES, PLAYERS, ALONE = 1000, 5, 30
OURS = "dreadpost.cli:main"
GAME_ROLL, FREE_ROLL = {"narration": NARRATION}, {"dice": "4d6kh3+2"}


class Racer:
    """A bot that is frozen between its turns, so that two can take turns and neither slows the other."""

    def __init__(self, wire, process, tables, options):
        self.wire, self.process, self.tables, self.options = wire, process, tables, options
        wire.deadline = 30
        os.kill(process.pid, signal.SIGSTOP)

    @contextmanager
    def _turn(self, seat):
        os.kill(self.process.pid, signal.SIGCONT)
        rolls = [table.players[seat].slash(table.channel, "roll", **self.options) for table in self.tables]
        yield rolls
        os.kill(self.process.pid, signal.SIGSTOP)
        # On a busy machine an answer can be so late that it is deferred, and its time then shows that.
        failed = [roll for roll in rolls if not ("Posted in" in roll.text if roll.ephemeral else "**" in roll.text)]
        assert not failed, failed[0]

    async def at_once(self, seat):
        with self._turn(seat) as rolls:
            await idle(self.process)
            before = cpu_seconds(self.process)
            burst = await self.wire.burst(rolls)
            burst.cpu = (cpu_seconds(self.process) - before) / len(rolls)
            await idle(self.process)
        return burst

    async def singly(self, seat):
        with self._turn(seat) as rolls:
            for roll in rolls:
                await timed(roll)
        return rolls


@asynccontextmanager
async def racer(entry, games, options, prepare=None, *, fresh=True):
    async with rig(fresh=fresh) as stage:
        tables = stage.tables(games, PLAYERS)
        if prepare:
            await prepare(stage, tables)
            await stage.catch_up(tables)
        yield Racer(stage.wire, await stage.start(entry), tables, options)


async def _race(how, games, options, rival, prepare=None):
    """Our rounds and the rival's, taken in turn. The first of each warms up, and is left out."""
    async with racer(OURS, games, options, prepare) as ours, racer(rival, games, GAME_ROLL, fresh=False) as theirs:
        rounds = [(await how(ours, seat), await how(theirs, seat)) for seat in range(PLAYERS)]
    return zip(*rounds[1:], strict=True)


def _rate(bursts):
    return median(burst.rate for burst in bursts)


def _speed(bursts):
    return f"{_rate(bursts):.0f} a second, {median(burst.cpu for burst in bursts) * 1e3:.2f} ms of CPU each"


def _slowest(bursts):
    return max(burst.slowest for burst in bursts)


def _seconds(rounds):
    return median(roll.seconds for rolls in rounds for roll in rolls)


async def crowd():
    """One bot has all three games, each with every step of undo filled. Their crowds and the rival's take turns."""
    games = {"zombie": mid_game, "slasher": quarrel, "any": sheets}
    async with rig() as stage, racer(TEXTBOOK, GAMES, GAME_ROLL, fresh=False) as textbook:
        tables = {name: stage.tables(GAMES, PLAYERS) for name in games}
        for name, prepare in games.items():
            await prepare(stage, tables[name])
        await stage.catch_up([table for name in games for table in tables[name]])
        bot = await stage.start(UNTHROTTLED)
        racers = [textbook, *(Racer(stage.wire, bot, tables[name], GAME_ROLL) for name in games)]
        rounds = []
        for seat in range(PLAYERS):
            rounds.append([await each.at_once(seat) for each in racers])
    theirs, *crowds = zip(*rounds[1:], strict=True)
    print(f"     1,000 rolls at once. The textbook bot: {_speed(theirs)}, slowest answer {_slowest(theirs):.2f} s")
    for name, ours in zip(games, crowds, strict=True):
        ratio = _rate(ours) / _rate(theirs)
        report(f"In {name} games", f"{ratio:.2f} × ({_speed(ours)})")
        # In the slasher game that is the last round, in which each roll throws a whole exchange.
        report("  the slowest answer", f"{_slowest(ours):.2f} s")


async def free_crowd():
    ours, idle = map(_rate, await _race(Racer.at_once, GAMES, FREE_ROLL, NO_WORK))
    figure = f"{idle / ours:.2f} × the no-work time ({ours:.0f}/s against {idle:.0f}/s)"
    report("1,000 free rolls at once", figure)


async def alone():
    for what, *race in (("game", GAME_ROLL, TEXTBOOK, mid_game), ("free", FREE_ROLL, NO_WORK)):
        rounds, rivals = await _race(Racer.singly, ALONE, *race)
        assert all(roll.response == MESSAGE for rolls in rounds for roll in rolls), "a result took a second request"
        ours, theirs = _seconds(rounds), _seconds(rivals)
        figure = f"{ours / theirs:.2f} × ({ours * 1e3:.2f} ms against {theirs * 1e3:.2f} ms), in one request"
        report(f"One {what} roll alone", figure)


async def textbook_move():
    async with racer(TEXTBOOK, ALONE, GAME_ROLL) as textbook:
        return _seconds([await textbook.singly(seat) for seat in range(PLAYERS)][1:])
