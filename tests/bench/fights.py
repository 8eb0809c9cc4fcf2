"""An attack at the largest table, against the textbook bot's move."""

from itertools import count

from dreadpost_rules.any.npcs import MakeNpcs
from dreadpost_rules.any.order import SetTurns
from dreadpost_rules.any.sheets import Join, SetEntries
from dreadpost_rules.any.state import MOST_NPCS, MOST_PLAYERS
from dreadpost_rules.table.lobby import Start
from tests.bench.costs import WARM_UP, cost, posted
from tests.bench.parties import NARRATION, fill_undo
from tests.bench.rig import idle, median, report, rig
from tests.bench.rivals import TEXTBOOK

HERO = "Str: +3, Dex: +1, Wits: +2, AC: 15, HP: 30/30, Axe: 1d20+Str+2; 1d8+Str, Spot: 1d20+Wits, Gear: a lamp"
MONSTER = "Str: +4, Dex: -1, AC: 11, HP: 500, Club: 1d20+6; 2d8+Str, Smell: 1d20+2"


async def _largest_table(stage):
    (table,) = stage.tables(1, MOST_PLAYERS)
    await stage.play([table.opening("any")])
    await stage.play(table.move(user, Join(name=user.name, entries=HERO)) for user in table.players)
    for command in (Start(), MakeNpcs(name="Ogre", entries=MONSTER, count=MOST_NPCS), SetTurns(turns="rolled")):
        await stage.play([table.move(table.host, command)])
    await fill_undo(stage, table, (SetEntries(entries=f"HP {'-+'[turn % 2]}1") for turn in count()))
    await stage.catch_up([table])
    return table


async def _commanded(table, user, words):
    assert "**Ogre" in (await user.slash(table.channel, "roll", dice=words, narration=NARRATION)).text


async def attacks():
    async with rig() as stage, rig(fresh=False) as rival:
        table, (theirs,) = await _largest_table(stage), rival.tables(1, 1)
        bot, textbook = await stage.start(), await rival.start(TEXTBOOK)
        await idle(bot)
        costs = []
        for number, user in enumerate(table.players):
            words = f"Axe vs Ogre {number % MOST_NPCS + 1} AC"
            costs.append(
                (
                    await cost(textbook, theirs.players[0].slash(theirs.channel, "roll", narration=NARRATION)),
                    await cost(bot, posted(table, user, words, "**Ogre")),
                    await cost(bot, _commanded(table, user, words)),
                )
            )
    (move, whole), *ours = ([*map(median, zip(*each, strict=True))] for each in zip(*costs[WARM_UP:], strict=True))
    print(f"     With 24 players and 20 NPCs, against the textbook move's {move * 1e3:.2f} ms of CPU:")
    for what, (took, later) in zip(("An attack in a post", "An attack by /roll"), ours, strict=True):
        figure = f"{took / move:.2f} × ({took * 1e3:.2f} ms), and {later / whole:.2f} × with the board's edit"
        report(what, figure)
