"""The pages, forms and suggestions that players open most, timed often enough to give a 99th percentile."""

from tests.bench.races import textbook_move
from tests.bench.rig import median, p99, report, rig, timed
from tests.bench.settings import SETTINGS, fight, frame

TRIES = 20


async def _zombie(table):
    user, gm, channel = table.players[0], table.host, table.channel
    board = channel.pins[-1]
    page = await user.slash(channel, "tag", what="Strong", against="physical")

    async def rest():
        await user.slash(channel, "rest", cancel=True)
        return user.click(board, "Rest")

    return {
        **_common(user, channel),
        "/tag with odds": lambda: user.slash(channel, "tag", what="Strong, Axe, Rope", against="physical"),
        "autocomplete of a threat": lambda: user.autocomplete(channel, "tag", "against"),
        "autocomplete for the GM": lambda: gm.autocomplete(channel, "gm threat edit", "threat", "t"),
        "/gm secrets": lambda: gm.slash(channel, "gm secrets"),
        "a menu of /tag": lambda: user.select(page, "Quick (3d6)"),
        **_buttons(user, board, "Act", "My sheet", "How to play"),
        "Rest": rest,
        "Ready": lambda: user.click(board, "Ready"),
    }


async def _slasher(table):
    await frame(table)
    await fight(table)
    user, channel = table.players[0], table.channel
    board = channel.pins[-1]
    tries = _common(user, channel) | {"/tag with odds": lambda: user.slash(channel, "tag", what="Athlete, Liar")}
    moves = await user.click(board, "My moves")
    return (
        tries
        | _buttons(user, board, "Pick up dice", "My moves")
        | _buttons(user, moves, "Name my dice", "Standing orders")
    )


def _buttons(user, where, *labels):
    return {label: lambda label=label: user.click(where, label) for label in labels}


def _common(user, channel):
    return {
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
            for what, make in (await {"zombie": _zombie, "slasher": _slasher}[table.kind](table)).items():
                made = [await timed(await _built(make)) for _ in range(TRIES + 1)]
                times[what] = made[1:]
        ratios = sorted(((median(seconds) / move, what) for what, seconds in times.items()), reverse=True)
        tail = p99([one for seconds in times.values() for one in seconds])
        figure = ", ".join(f"{what} {ratio:.2f} ×" for ratio, what in ratios[:3]) + f"; p99 of all {tail * 1e3:.1f} ms"
        report(f"{name}, {len(times)} kinds", figure, "≤ 2 ×, < 25 ms", ratios[0][0] <= 2 and tail < 0.025)


async def _built(make):
    """An interaction, after any move that must come before it."""
    made = make()
    return made if hasattr(made, "send") and hasattr(made, "token") else await made
