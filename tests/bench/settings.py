"""A table of each game that is small, and one that is at the stated limits, with the bot running."""

from functools import partial

from dreadpost_rules.any.sheets import Join as JoinAny
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.zombie.day import Act
from dreadpost_rules.zombie.desk import AddThreat
from dreadpost_rules.zombie.state import MOST_SURVIVORS, MOST_THREATS, STACKS
from tests.bench.parties import NARRATION, cast, muster


async def zombie(players, threats, stage):
    (table,) = tables = stage.tables(1, players)
    many = [
        AddThreat(stack=s, name=f"Threat {n}", level=400, description=NARRATION) for s in STACKS for n in range(threats)
    ]
    await muster(stage, tables, "blank" if threats else None, threats=many)
    busy = zip(table.players[1:] if threats else (), STACKS * players, strict=False)
    await stage.play(table.move(user, Act(what="Strong", against=stack, text=NARRATION)) for user, stack in busy)
    return await _opened(stage, table, "zombie")


async def slasher(players, stage):
    (table,) = tables = stage.tables(1, players - 1)
    await cast(stage, tables)
    return await _opened(stage, table, "slasher")


async def any_game(players, entries, stage):
    (table,) = stage.tables(1, players)
    sheet = ", ".join(
        ["Wits: 1d20+4", *(f"Skill {chr(65 + n // 26)}{chr(97 + n % 26)}: 2d6+{n}" for n in range(entries - 1))]
    )
    await stage.play([table.opening("any")])
    await stage.play(table.move(user, JoinAny(name=user.name, entries=sheet)) for user in table.players)
    await stage.play([table.move(table.host, Start())])
    return await _opened(stage, table, "any")


async def frame(table):
    await table.host.slash(table.channel, "scene frame", location="Gym", cast=_cast(table), text=NARRATION)


async def fight(table):
    await table.host.slash(table.channel, "conflict start", arena="Fighting", against=_cast(table), stakes="The door")
    await table.channel.wire.until(lambda: any("The door" in pin.text for pin in table.channel.pins[-1:]), 30)


def _cast(table):
    return ", ".join(user.name for user in table.players)


async def _opened(stage, table, kind):
    await stage.catch_up([])
    await stage.start()
    # Any move puts the board up.
    await table.host.slash(table.channel, "game settings", title="A benchmark")
    await stage.wire.until(lambda: table.channel.pins)
    table.kind = kind
    return table


SETTINGS = {
    "Zombie, 5 players": partial(zombie, 5, 0),
    "Zombie, at the limits": partial(zombie, MOST_SURVIVORS, MOST_THREATS),
    "Slasher, 3 players": partial(slasher, 3),
    "Slasher, 8 players": partial(slasher, 8),
    "Any game, 4 players": partial(any_game, 4, 10),
    "Any game, at the limits": partial(any_game, 24, 60),
}
