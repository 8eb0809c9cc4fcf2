"""Dreadpost against the textbook bot and the bot that does nothing."""

import asyncio

from tests.bench.parties import NARRATION, muster, tag_all
from tests.bench.rig import median, report, rig, timed
from tests.bench.rivals import NO_WORK, TEXTBOOK

GAMES, PLAYERS, ALONE = 1000, 5, 150
OURS = "bot.cli:main"


async def _bursts(entry, **options):
    """A /roll in each of a thousand games at once, five times. The first warms up."""
    async with rig() as stage:
        tables = stage.tables(GAMES, PLAYERS)
        if entry == OURS and "dice" not in options:
            await muster(stage, tables)
            await tag_all(stage, tables)
            await stage.catch_up(tables)
        await stage.start(entry)
        bursts = []
        for seat in range(PLAYERS):
            await asyncio.sleep(1.5)
            bursts.append(await stage.wire.burst(t.players[seat].slash(t.channel, "roll", **options) for t in tables))
            shown = [one for one in bursts[-1].interactions if one.seconds is not None]
            assert entry != OURS or all("**" in one.text and not one.ephemeral for one in shown), "a roll was refused"
        return bursts[1:]


def _rate(bursts):
    return median(burst.rate for burst in bursts)


async def crowd():
    ours, textbook = await _bursts(OURS, narration=NARRATION), await _bursts(TEXTBOOK, narration=NARRATION)
    ratio, slowest = _rate(ours) / _rate(textbook), max(burst.slowest for burst in ours)
    report(
        "1,000 game rolls at once",
        f"{ratio:.2f} × ({_rate(ours):.0f}/s against {_rate(textbook):.0f}/s)",
        "≥ 4 ×",
        ratio >= 4,
    )
    theirs, missed = max(burst.slowest for burst in textbook), sum(burst.missed for burst in ours)
    report(
        "  the slowest answer",
        f"{slowest:.2f} s against {theirs:.2f} s, {missed} missed",
        "< 1 s",
        slowest < 1 and not missed,
    )


async def free_crowd():
    ours, idle = _rate(await _bursts(OURS, dice="4d6kh3+2")), _rate(await _bursts(NO_WORK))
    report(
        "1,000 free rolls at once",
        f"{idle / ours:.2f} × the no-work time ({ours:.0f}/s against {idle:.0f}/s)",
        "≤ 1.2 ×",
        idle <= 1.2 * ours,
    )


async def singly(entry, **options):
    """The median seconds of one /roll with nothing else going on, and the most requests before its result."""
    async with rig() as stage:
        tables = stage.tables(ALONE + 10, PLAYERS)
        await muster(stage, tables)
        await tag_all(stage, tables)
        await stage.catch_up(tables)
        await stage.start(entry)
        rolls = [table.players[0].slash(table.channel, "roll", **options) for table in tables]
        times = [await timed(roll, "**") for roll in rolls]
        return median(times[10:]), max(1 if roll.ack_seconds and roll.response == 4 else 2 for roll in rolls)


async def alone():
    (ours, requests), (textbook, _) = (
        await singly(OURS, narration=NARRATION),
        await singly(TEXTBOOK, narration=NARRATION),
    )
    figure = f"{ours / textbook:.2f} × ({ours * 1e3:.2f} ms against {textbook * 1e3:.2f} ms), {requests} request"
    report("One game roll alone", figure, "≤ 1 ×, one request", ours <= textbook and requests == 1)
    (ours, _), (idle, _) = await singly(OURS, dice="4d6kh3+2"), await singly(NO_WORK)
    report(
        "One free roll alone",
        f"{ours / idle:.2f} × ({ours * 1e3:.2f} ms against {idle * 1e3:.2f} ms)",
        "≤ 1.2 ×",
        ours <= 1.2 * idle,
    )
