"""Long sheets, the table's dice, channels, scenes and proxies, at a table for any game that is at its limits.

It is a part of `pages`, and `python -m tests.bench.largest` runs it alone.
"""

import asyncio
from collections import defaultdict

from sqlalchemy import select

from dreadpost.store.schema import journal
from dreadpost_rules.any.sheets import Join
from dreadpost_rules.any.state import MOST_PLAYERS
from dreadpost_rules.table.channels import MOST_CHANNELS
from dreadpost_rules.table.lobby import Start
from tests.bench.costs import WARM_UP, cost
from tests.bench.parties import NARRATION
from tests.bench.rig import idle, median, report, rig
from tests.bench.rivals import TEXTBOOK
from tests.bench.sheets import NAMES, PLAIN
from tests.wire import File
from tests.wire.users import User

TRIES = 12
ROLL = f"{NARRATION} [[Wits vs 15]]"


def _sheet(entries):
    return "\n".join(["Wits: +4", *(PLAIN[n % 10].format(name) for n, name in enumerate(NAMES[: entries - 1]))])


async def _answered(interaction, expecting):
    assert expecting in (await interaction).text, interaction


async def _replied(channel, post, expecting):
    """`post` writes a message, to which the bot replies in this channel."""
    wire, before = channel.wire, len(channel.wire.requests)
    post()
    await wire.until(
        lambda: any(str(channel.id) in one.path and expecting in str(one.body) for one in wire.requests[before:]), 10
    )


async def _kept(stage, post):
    query = select(journal.c.move).filter_by(message=post().id)
    async with asyncio.timeout(10):
        while not await stage.database.read(lambda connection: connection.execute(query).first()):  # noqa: ASYNC110
            await asyncio.sleep(0.002)


def _deeds(stage, table, number, proxy):
    """Each with its name. A later one may use what an earlier one has made."""
    main, gm, user, spare = table.channel, table.host, table.players[number], table.channel.guild.channel()
    yield "/table dice", _answered(gm.slash(main, "table dice", how=("d20", "2d6")[number % 2]), "table's dice")
    yield "Adding a channel", _answered(gm.slash(main, "game channel", channel=spare, use="story"), str(spare.id))
    yield "The list of channels", _answered(gm.slash(main, "game channel"), "<#")
    scene = main.thread(f"Scene {number}")
    yield "The first post in a thread", _replied(scene, lambda: user.say(scene, NARRATION), "A scene")
    yield "Making it a scene", _answered(user.click(scene, "A scene"), "now a scene")
    for where, channel in (("the main channel", main), ("a scene", scene)):
        yield f"Prose in {where}", _kept(stage, lambda at=channel: user.say(at, NARRATION))
        yield f"A posted roll in {where}", _replied(channel, lambda at=channel: user.say(at, ROLL), "Wits")
        yield f"/roll in {where}", _answered(user.slash(channel, "roll", dice="Wits vs 15"), "or more")
    yield "/recap", _answered(gm.slash(main, "recap"), "trolley")

    def proxied(text):
        return proxy.proxy_tagged(user.say(main, f"m: {text}"), user.name, "m: ")

    yield "A proxy's prose", _kept(stage, lambda: proxied(NARRATION))
    yield "A proxy's roll", _replied(main, lambda: proxied(ROLL), "Wits")


async def largest():
    async with rig() as stage, rig(fresh=False) as rival:
        (table,), (theirs,), costs = stage.tables(1, MOST_PLAYERS), rival.tables(1, 1), defaultdict(list)
        main, gm, proxy = table.channel, table.host, User(stage.wire, "Tupperbox", bot=True)
        await stage.play([table.opening("any")])
        await stage.play(table.move(user, Join(name=user.name, entries=_sheet(60))) for user in table.players[TRIES:])
        await stage.catch_up([table])
        bot, textbook = await stage.start(), await rival.start(TEXTBOOK)
        await idle(bot)
        for user in table.players[:TRIES]:
            joining = user.slash(main, "game join", name=user.name, file=File("sheet.txt", _sheet(200).encode()))
            costs["Joining with a file of 200 entries"].append(await cost(bot, _answered(joining, "also has")))
        await stage.play([table.move(gm, Start())])
        for _ in range(MOST_CHANNELS - 2 * TRIES):
            await gm.slash(main, "game channel", channel=main.guild.channel(), use="story")
        await idle(bot)
        for number in range(TRIES):
            move = theirs.players[0].slash(theirs.channel, "roll", narration=NARRATION)
            costs["textbook"].append(await cost(textbook, move))
            for what, deed in _deeds(stage, table, number, proxy):
                costs[what].append(await cost(bot, deed))
        assert "Traceback" not in bot.log, bot.log
    medians = {what: [*map(median, zip(*each[WARM_UP:], strict=True))] for what, each in costs.items()}
    move, whole = medians.pop("textbook")
    print(f"     With 24 long sheets and 200 channels, against the textbook move's {move * 1e3:.2f} ms of CPU:")
    for what, (took, later) in medians.items():
        report(what, f"{took / move:.2f} × ({took * 1e3:.1f} ms), and {later / whole:.2f} × with all that follows")


if __name__ == "__main__":
    asyncio.run(largest())
