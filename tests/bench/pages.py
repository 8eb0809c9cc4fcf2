"""Every page, form and suggestion, and the small moves, in both games, on small tables and at the limits."""

from rules.slasher.characters import Join as JoinCast
from rules.table.lobby import Start
from rules.zombie.day import Act
from rules.zombie.desk import AddThreat
from rules.zombie.state import MOST_SURVIVORS, MOST_THREATS, STACKS
from tests.bench.parties import NARRATION, muster
from tests.bench.races import textbook_move
from tests.bench.rig import median, p99, report, rig, timed
from tests.rules.slasher.stage import SHEET

TRIES = 20


async def _zombie(stage, players, threats):
    (table,) = tables = stage.tables(1, players)
    many = [
        AddThreat(stack=s, name=f"Threat {n}", level=400, description=NARRATION) for s in STACKS for n in range(threats)
    ]
    await muster(stage, tables, "blank" if threats else None, threats=many)
    busy = zip(table.players[1:] if threats else (), STACKS * players, strict=False)
    await stage.play(table.move(user, Act(what="Strong", against=stack, text=NARRATION)) for user, stack in busy)
    await _open(stage, table)
    user, gm, channel = table.players[0], table.host, table.channel
    board = await stage.wire.until(lambda: channel.pins and channel.pins[-1])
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


async def _slasher(stage, players):
    (table,) = stage.tables(1, players)
    table.host = table.players[0]
    await stage.play([table.opening("slasher")])
    await stage.play(table.move(user, JoinCast(name=user.name, **SHEET)) for user in table.players)
    await stage.play([table.move(table.host, Start())])
    await _open(stage, table)
    (framer, user, *others), channel = table.players, table.channel
    cast = [one.name for one in (user, *others)]
    await framer.slash(channel, "scene frame", location="Gym", cast=", ".join(cast), text=NARRATION)
    await framer.slash(channel, "conflict start", arena="Fighting", against=", ".join(cast), stakes="The door")
    board = await stage.wire.until(
        lambda: channel.pins and "The door" in channel.pins[-1].text and channel.pins[-1], 30
    )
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
            for name in ("sheet", "board", "help", "recap", "games")
        },
        "autocomplete of dice": lambda: user.autocomplete(channel, "tag", "what", "a"),
    }


async def _open(stage, table):
    await stage.catch_up([])
    await stage.start()
    # Any move puts the board up.
    await table.host.slash(table.channel, "game settings", title="A benchmark")


async def pages():
    move = await textbook_move()
    print(f"     The slowest medians, against the textbook bot's move of {move * 1e3:.2f} ms:")
    for name, setting in {
        "Zombie, 5 players": lambda stage: _zombie(stage, 5, 0),
        "Zombie, at the limits": lambda stage: _zombie(stage, MOST_SURVIVORS, MOST_THREATS),
        "Slasher, 3 players": lambda stage: _slasher(stage, 3),
        "Slasher, 8 players": lambda stage: _slasher(stage, 8),
    }.items():
        async with rig() as stage:
            times = {}
            for what, make in (await setting(stage)).items():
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
