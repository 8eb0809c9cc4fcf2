"""Costs that must stay flat: in a long game, among many games, and over a long run."""

import asyncio
import time

from sqlalchemy import text

from dreadpost_rules.model import DAY
from dreadpost_rules.table.ending import End
from tests.bench.parties import NARRATION, endless, endless_rolls, muster, ordinary_posts, tag_all, whole_weeks
from tests.bench.rig import cpu_seconds, median, megabytes, p99, report, rig, timed

ROLLS, LOOKS = 40, 11
READS = ("sheet", "board", "recap", "fix", "gm secrets", "games", "luck", "next")


async def _rolls(stage, *tables):
    """The median /roll at each table. They take turns, so that the machine's moods fall on all alike."""
    games, times = [endless_rolls(stage, table) for table in tables], [[] for _ in tables]
    for _ in range(ROLLS):
        for game, seconds in zip(games, times, strict=True):
            seconds.append(await anext(game))
    return [median(seconds) for seconds in times]


async def _reads(command, *tables):
    users = [(table.host if command.startswith("gm") else table.players[0], table.channel) for table in tables]
    rounds = [[await timed(user.slash(channel, command)) for user, channel in users] for _ in range(LOOKS)]
    return map(median, zip(*rounds, strict=True))


async def long_game():
    async with rig() as stage:
        young, old = tables = stage.tables(2, 5)
        await endless(stage, tables)
        await stage.play(whole_weeks(young, 40) + whole_weeks(old, 5000))
        await stage.catch_up(tables)
        await stage.start()
        early, late = await _rolls(stage, young, old)
        report("Move 5,000 against move 50", f"{late / early:.2f} ×")
        for command in READS:
            early, late = await _reads(command, young, old)
            report(f"  /{command}", f"{late / early:.2f} ×")

        exports, bystanders = [], []
        for _ in range(4):
            export = old.host.slash(old.channel, "game export").send()
            while export.seconds is None:
                bystanders.append((await young.host.slash(young.channel, "roll", dice="d6")).seconds)
                await asyncio.sleep(0.01)
            exports.append(export.seconds)
            assert export.message.files, stage.wire.report()
            await asyncio.sleep(1)
        figure = f"{median(exports):.2f} s; the slowest roll meanwhile {max(bystanders) * 1e3:.0f} ms"
        report("The export of that game", figure)


async def many_posts():
    async with rig() as stage:
        tables = stage.tables(3, 5)
        await endless(stage, tables)
        for table, posts in zip(tables, (0, 2000, 20_000), strict=True):
            await stage.play(ordinary_posts(table, posts))
        await stage.catch_up(tables)
        bot, (new, _, old) = await stage.start(), tables
        early, late = await _rolls(stage, new, old)
        report("A roll after 20,000 posts against one after none", f"{late / early:.2f} ×")
        costs = []
        for table in tables:
            before = cpu_seconds(bot)
            export = await table.host.slash(table.channel, "game export")
            assert any(message.files for message in export.messages), export
            costs.append((cpu_seconds(bot) - before, megabytes(bot, "VmHWM")))
        (_, base), (short, small), (long, large) = costs
        figure = f"{long:.2f} s of CPU against {short:.2f}, and {large - base:.0f} MB more against {small - base:.0f}"
        report("  its book against that of 2,000 posts", figure)


async def many_games():
    times = []
    for stored in (100, 100_000):
        async with rig() as stage:
            table, model = stage.tables(2, 5)
            await endless(stage, [table])
            await muster(stage, [model])
            await stage.catch_up([table, model])
            await stage.clone(model, stored - 2)
            await stage.start()
            times += await _rolls(stage, table)
    report("100,000 stored games against 100", f"{times[1] / times[0]:.2f} ×")


async def dusks():
    async with rig(rate_limits=True) as stage:
        due, bystanders = stage.tables(10_000, 5), stage.tables(300, 5)
        await muster(stage, bystanders)
        await tag_all(stage, bystanders)
        # Begun nearly a day ago, so that they fall due just after the bot starts.
        stage.ago = DAY - 30
        await muster(stage, due)
        await stage.catch_up(due + bystanders)
        await stage.start()

        async def left():
            query = text("SELECT count(*) FROM game WHERE due_at < :soon")
            return await stage.database.read(
                lambda connection: connection.scalar(query, {"soon": int(time.time()) + 600})
            )

        # Seat by seat. A roll that came a moment after its table's last would wait for that one's call for help.
        rolls = (t.players[seat].slash(t.channel, "roll", narration=NARRATION) for seat in range(5) for t in bystanders)
        times = []
        while await left():
            times += [await timed(roll, "Rolled") for roll, _ in zip(rolls, range(20), strict=False)]
        fallen = text("SELECT count(*) FROM journal WHERE events LIKE '%zombie.DuskFell%'")
        assert await stage.database.read(lambda connection: connection.scalar(fallen)) == len(due)
        posts = sum(request.route == "create_message" for request in stage.wire.requests)
        refused = sum(stage.wire.throttle.refused.values())
        figure = (
            f"median {median(times) * 1e3:.0f} ms, p99 {p99(times) * 1e3:.0f} ms, slowest {max(times) * 1e3:.0f} ms"
        )
        figure += f" of {len(times)} rolls; {posts} posts meanwhile, {refused} rate limits hit"
        report("Rolls while 10,000 dusks fall", figure)


async def start():
    async with rig() as stage:
        bot, times = await stage.start(), []
        for _ in range(3):
            await bot.stop()
            began = time.perf_counter()
            await bot.start()
            times.append(time.perf_counter() - began)
        await asyncio.sleep(2)
        report("Start to connected", f"{median(times):.2f} s")
        report("Memory when idle", f"{megabytes(bot):.1f} MB")


def _requests(connection):
    return connection.scalar(text("SELECT count(request) FROM journal"))


async def memory():
    async with rig() as stage:
        tables = stage.tables(200, 5)
        await endless(stage, tables)
        await stage.catch_up(tables)
        before = await stage.database.read(_requests)
        bot, moves, sizes = await stage.start(), 0, []
        while moves < 200_000:
            for trait in ("Strong", "Quick", "Clever", "Calm", None):
                tag, roll = {"what": trait, "against": "science"}, {"narration": NARRATION}
                for command, options in (("tag", tag), ("roll", roll)) if trait else ():
                    await stage.wire.burst(
                        user.slash(t.channel, command, **options) for t in tables for user in t.players
                    )
                if not trait:
                    await stage.wire.burst(table.players[0].slash(table.channel, "rest") for table in tables)
                await stage.wire.burst(table.host.slash(table.channel, "gm day") for table in tables)
            moves += 46 * len(tables)
            assert await stage.database.read(_requests) - before == moves, "some moves were refused"
            sizes.append(megabytes(bot))
            # These dusks come faster than Discord takes posts, and a game that is being served holds its backlog.
            await stage.catch_up([])
        quarter, half = sizes[len(sizes) // 4], sizes[len(sizes) // 2]
        figure = f"{quarter:.0f} MB at a quarter, {half:.0f} at half, {sizes[-1]:.0f} at the end"
        report(f"Memory over {moves:,} moves", figure)


async def disk():
    async with rig() as stage:
        tables = stage.tables(20, 5)
        before = await stage.size()
        await endless(stage, tables)
        for table in tables:
            await stage.play([*whole_weeks(table, 150), table.move(table.host, End())])
        each = (await stage.size() - before) / len(tables) / 1e6
        report("Disk for a finished game of 30 days", f"{each:.2f} MB")
