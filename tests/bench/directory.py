"""A server's list of games, which must cost what its first page does, and a bot that offers one game."""

import asyncio

from tests.bench.parties import muster
from tests.bench.rig import Table, median, megabytes, report, rig, timed

TRIES = 30


async def directory():
    async with rig() as stage:
        servers = {size: stage.wire.guild() for size in (20, 500)}
        tables = {size: [Table(guild, 3) for _ in range(size)] for size, guild in servers.items()}
        askers = {
            who: {size: guild.member(who, admin=who == "moderator") for size, guild in servers.items()}
            for who in ("member", "moderator")
        }
        await muster(stage, [*tables[20], *tables[500]])
        await stage.catch_up([*tables[20], *tables[500]])
        await stage.start()
        for who, users in askers.items():
            times = {size: [] for size in servers}
            for _ in range(TRIES):
                for size, user in users.items():
                    page = user.slash(tables[size][0].channel, "games", server=True)
                    times[size].append(await timed(page, "Under way"))
            ratio = median(times[500]) / median(times[20])
            figure = f"{ratio:.2f} × ({median(times[500]) * 1e3:.1f} ms)"
            report(f"/games server:True for a {who}, 500 games against 20", figure)


async def one_game():
    sizes = {}
    for games in ("", "zombie", "slasher", "any"):
        async with rig() as stage:
            bot = await stage.wire.start(env={"GAMES": games, "DAILY_BACKUPS": 0})
            await asyncio.sleep(3)
            sizes[games or "all"] = megabytes(bot)
    figure = ", ".join(f"{games} {size:.0f} MB" for games, size in sizes.items())
    report("Memory when idle, by the games offered", figure)
