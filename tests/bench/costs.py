"""The processor time of each game's everyday moves, which a busy machine disturbs less than it does the clock."""

from collections import defaultdict
from itertools import chain

from sqlalchemy import update

from dreadpost.store import schema
from tests.bench.parties import NARRATION, mid_game, quarrel, sheets
from tests.bench.rig import cpu_seconds, idle, median, rig
from tests.bench.rivals import TEXTBOOK

TRIES, WARM_UP = 15, 3
# How each game is set up, a roll in its words, and a part of the answer to that.
GAMES = {
    "Zombie": (mid_game, "Strong vs science", "Rolled"),
    "Slasher": (quarrel, "Athlete", "committed"),
    "Any game": (sheets, "Spot vs 15", "Wits"),
}


async def cost(process, move):
    """The processor's seconds until a move is answered, and with all that follows it, such as the board's edit."""
    before = cpu_seconds(process)
    await move
    answered = cpu_seconds(process)
    await idle(process)
    return answered - before, cpu_seconds(process) - before


async def posted(table, user, words, expecting):
    wire = table.channel.wire
    before = len(wire.requests)
    user.say(table.channel, f"{NARRATION} [[{words}]]")
    answer, *_ = await wire.until(lambda: [one for one in wire.requests[before:] if one.route == "create_message"])
    assert expecting in str(answer.body), answer.body


async def _rolled(table, user):
    roll = await user.slash(table.channel, "roll", narration=NARRATION)
    assert not roll.ephemeral, roll


async def costs():
    async with rig() as stage, rig(fresh=False) as rival:
        tables, (theirs,) = {name: stage.tables(2 * TRIES, 5) for name in GAMES}, rival.tables(1, 1)
        for name, (prepare, *_) in GAMES.items():
            await prepare(stage, tables[name])
            await stage.catch_up(tables[name])
        # Each board is drawn first, since its first edit also fetches its members' names and uploads its picture.
        await stage.database.write(lambda connection: connection.execute(update(schema.game).values(board_dirty=True)))
        bot, textbook = await stage.start(), await rival.start(TEXTBOOK)
        for table in chain(*tables.values()):
            await stage.quiet(table)
        await idle(bot)
        times = defaultdict(list)
        for number in range(TRIES):
            times["The textbook move"].append(await cost(textbook, _rolled(theirs, theirs.players[0])))
            for name, (_, *words) in GAMES.items():
                # One roll could beat the threat that the other is for.
                table, other = tables[name][number::TRIES]
                times[f"{name}, /roll"].append(await cost(bot, _rolled(table, table.players[1])))
                times[f"{name}, a posted roll"].append(await cost(bot, posted(other, other.players[1], *words)))
                times[f"{name}, /next"].append(await cost(bot, table.players[2].slash(table.channel, "next")))
    medians = {what: [*map(median, zip(*each[WARM_UP:], strict=True))] for what, each in times.items()}
    move, whole = medians["The textbook move"]
    for what, (took, later) in medians.items():
        print(
            f"     {what}: {took / move:.2f} × ({took * 1e3:.2f} ms of CPU), "
            f"and {later / whole:.2f} × ({later * 1e3:.2f} ms) with all that follows"
        )
