"""The pages, forms and suggestions that players open most, timed often enough to give a 99th percentile."""

from tests.bench.largest import largest
from tests.bench.races import textbook_move
from tests.bench.rig import median, p99, report, rig, timed
from tests.bench.settings import SETTINGS, fight, frame

TRIES = 20


async def _zombie(table):
    user, gm, channel = table.players[0], table.host, table.channel
    page = await user.slash(channel, "tag", what="Strong", against="physical")
    return {
        "/tag with odds": lambda: user.slash(channel, "tag", what="Strong, Axe, Rope", against="physical"),
        "autocomplete of a threat": lambda: user.autocomplete(channel, "tag", "against"),
        "autocomplete for the GM": lambda: gm.autocomplete(channel, "gm threat edit", "threat", "t"),
        "/gm secrets": lambda: gm.slash(channel, "gm secrets"),
        "a menu of /tag": lambda: user.select(page, "Quick (3d6)"),
    }


async def _slasher(table):
    await frame(table)
    await fight(table)
    return {"/tag with odds": lambda: table.players[0].slash(table.channel, "tag", what="Athlete, Liar")}


async def _any(table):
    return {"/tag with odds": lambda: table.players[0].slash(table.channel, "tag", what="Wits vs 15")}


def _common(user, channel):
    board = channel.pins[-1]
    return {
        **{label: lambda label=label: user.click(board, label) for label in board.buttons[:3]},
        **{
            f"/{name}": lambda name=name: user.slash(channel, name)
            for name in ("sheet", "board", "help", "recap", "games", "next")
        },
        "autocomplete of dice": lambda: user.autocomplete(channel, "tag", "what", "a"),
    }


async def pages():
    move = await textbook_move()
    print(f"     The slowest medians, against the textbook bot's move of {move * 1e3:.2f} ms:")
    for name, setting in SETTINGS.items():
        async with rig() as stage:
            table, times = await setting(stage), {}
            own = await {"zombie": _zombie, "slasher": _slasher, "any": _any}[table.kind](table)
            for what, make in (own | _common(table.players[0], table.channel)).items():
                times[what] = [await timed(make()) for _ in range(TRIES + 1)][1:]
        ratios = sorted(((median(seconds) / move, what) for what, seconds in times.items()), reverse=True)
        tail = p99([one for seconds in times.values() for one in seconds])
        figure = ", ".join(f"{what} {ratio:.2f} ×" for ratio, what in ratios[:3]) + f"; p99 of all {tail * 1e3:.1f} ms"
        report(f"{name}, {len(times)} kinds", figure)
    await largest()
