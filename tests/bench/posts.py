"""Playing by ordinary posts and by /next, and taking a post back."""

import asyncio
from collections import defaultdict
from time import perf_counter

from tests.bench.parties import NARRATION, endless
from tests.bench.races import textbook_move
from tests.bench.rig import BREATH, median, report, rig, timed

TRIES = 15


async def _posted_move(stage, table, user):
    """Seconds from the post to the request that answers it."""
    await asyncio.sleep(BREATH)
    before, began = len(stage.wire.requests), perf_counter()
    user.say(table.channel, f"{NARRATION} [[Strong vs science]]")
    answer, *_ = await stage.wire.until(
        lambda: [one for one in stage.wire.requests[before:] if one.route == "create_message"]
    )
    assert "Rolled" in str(answer.body), answer.body
    return answer.at - began


async def _deletion(stage, table, user):
    await user.slash(table.channel, "say", text="Never mind.")
    await stage.quiet(table)
    asked = await user.slash(table.channel, "fix", delete=True)
    seconds = await timed(user.click(asked, "Confirm"), "Deleted")
    await stage.wire.until(lambda: "Never mind." not in table.host.reads(table.channel))
    return seconds


async def posts():
    move, times = await textbook_move(), defaultdict(list)
    async with rig() as stage:
        tables = stage.tables(TRIES, 5)
        await endless(stage, tables[:1])
        await stage.copy(*tables)
        await stage.catch_up(tables)
        await stage.start()
        for table in tables:
            ann, bob, *_ = table.players
            times["A posted move"].append(await _posted_move(stage, table, ann))
            await stage.quiet(table)
            times["/next"].append(await timed(advice := bob.slash(table.channel, "next")))
            times["Its Do it"].append(await timed(bob.click(advice, "Do it")))
            times["Deleting a post"].append(await _deletion(stage, table, ann))
            await stage.quiet(table)
    print(f"     Against the textbook bot's move of {move * 1e3:.2f} ms:")
    for what, seconds in times.items():
        ratio = median(seconds) / move
        report(what, f"{ratio:.2f} × ({median(seconds) * 1e3:.1f} ms)")
