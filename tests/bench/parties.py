"""Games for the benchmarks."""

from itertools import count, cycle, islice

from dreadpost_rules.any.rolls import Tag as TagAny
from dreadpost_rules.any.sheets import Join as JoinAny
from dreadpost_rules.any.sheets import SetEntries
from dreadpost_rules.slasher.characters import Join as JoinCast
from dreadpost_rules.slasher.conflicts import StartConflict
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.talk import HearPost
from dreadpost_rules.table.undo import DEPTH
from dreadpost_rules.zombie.day import Act, Rest
from dreadpost_rules.zombie.desk import AddThreat
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.state import MOST_THREATS, STACKS
from dreadpost_rules.zombie.survivors import Join
from dreadpost_rules.zombie.tagging import Tag
from tests.bench.rig import PLUGINS, timed
from tests.rules.slasher.stage import SHEET

TRAITS = ("Strong", "Quick", "Clever", "Calm")
NARRATION = "I wedge the trolley across the door and put my back to it, and tell the others to hurry. " * 3


async def muster(rig, tables, scenario=None, pace=None, threats=()):
    """Games that have just started: with the default scenario, unless told otherwise."""
    await rig.play(table.opening("zombie", scenario, pace) for table in tables)
    sheet = {"traits": ", ".join(TRAITS), "tools": "Axe, Rope, Torch"}
    await rig.play(t.move(user, Join(name=user.name, **sheet)) for t in tables for user in t.players)
    await rig.play(table.move(table.host, threat) for table in tables for threat in threats)
    await rig.play(table.move(table.host, Start()) for table in tables)


async def tag_all(rig, tables):
    """Each of five players has dice in hand, for a threat of their own. Each seat's differs from table to table."""
    aims = (*STACKS, "scavenge") * 2
    await rig.play(
        table.move(user, Tag(what="Strong, Axe", against=aim))
        for number, table in enumerate(tables)
        for user, aim in zip(table.players, aims[number % 5 :], strict=False)
    )


async def first_day(rig, tables):
    await muster(rig, tables[:1])
    await rig.copy(*tables)
    await tag_all(rig, tables)


async def mid_game(rig, tables):
    """The same, but with every step of undo filled, as it is after a game's first days."""
    await muster(rig, tables[:1])
    await fill_undo(rig, tables[0], (Rest(resting=turn % 2 == 0) for turn in count()))
    await rig.copy(*tables)
    await tag_all(rig, tables)


async def fill_undo(rig, table, commands):
    receipts = await rig.play(table.move(table.players[0], command) for command in islice(commands, DEPTH))
    assert len(receipts[-1].record.state.table.steps) == DEPTH


async def sheets(rig, tables):
    """Games of any system, with undo filled, in which each player has picked up a roll from their sheet."""
    table, entries = tables[0], "Wits: +4, Might: +1, Spot: 1d20+Wits, Strike: 2d6+Might, Blood: 9/9, Gear: a lamp"
    await rig.play([table.opening("any")])
    await rig.play(table.move(user, JoinAny(name=user.name, entries=entries)) for user in table.players)
    await rig.play([table.move(table.host, Start())])
    await fill_undo(rig, table, (SetEntries(entries=f"Blood {'-+'[turn % 2]}1") for turn in count()))
    await rig.play(table.move(user, TagAny(what="Spot vs 15")) for user in table.players)
    await rig.copy(*tables)


async def cast(rig, tables):
    """Slasher games that have just started. The host plays, and frames first."""
    await rig.play(table.opening("slasher") for table in tables)
    await rig.play(t.move(user, JoinCast(name=user.name, **SHEET)) for t in tables for user in (t.host, *t.players))
    await rig.play(table.move(table.host, Start()) for table in tables)


async def quarrel(rig, tables):
    """Slasher games in which all but the framer are in a conflict. The last of them to roll throws all the dice."""
    table, names = tables[0], [user.name for user in tables[0].players]
    await cast(rig, [table])
    await fill_undo(rig, table, map(PLUGINS["slasher"].rename, cycle(("Anne", "Ann"))))
    await rig.play([table.move(table.host, Frame(location="Gym", cast=", ".join(names)))])
    conflict = StartConflict(arena="Social", against=", ".join(names[1:]), stakes="The last word")
    await rig.play([table.move(table.players[0], conflict)])
    await rig.copy(*tables)


async def endless(rig, tables):
    """Games that can go on for ever, against a threat that harms nobody, never falls, and has no room to spread."""
    threats = [AddThreat(stack="science", name=f"Setback {number}", level=999) for number in range(MOST_THREATS)]
    await muster(rig, tables, "blank", Pace(seconds=None), threats)


def endless_moves(table):
    """Four days of rolls and one of rest, again and again."""
    for trait in cycle((*TRAITS, None)):
        for user in table.players if trait else ():
            yield table.move(user, Act(what=trait, against="science", text=NARRATION))
        yield table.move(table.host, EndDay())


def whole_weeks(table, moves):
    """At least this many moves, ending with every trait fresh."""
    week = 4 * len(table.players) + 5
    return [move for move, _ in zip(endless_moves(table), range(-(-moves // week) * week), strict=False)]


async def endless_rolls(rig, table):
    """The same game through Discord. Yields the seconds that each /roll takes."""
    for day in count():
        for user in table.players if day % 5 < len(TRAITS) else ():
            await user.slash(table.channel, "tag", what=TRAITS[day % 5], against="science")
            yield await timed(user.slash(table.channel, "roll", narration=NARRATION), "Rolled")
        if "Confirm" in (ending := await table.host.slash(table.channel, "gm day")).message.buttons:
            await table.host.click(ending, "Confirm")
        await rig.quiet(table)


def ordinary_posts(table, number):
    """As the bot makes them of messages in the channel."""
    for user in islice(cycle(table.players), number):
        yield table.move(
            user, HearPost(message=user.say(table.channel, NARRATION).id, channel=table.channel.id, text=NARRATION)
        )
