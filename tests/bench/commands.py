"""Every command, button, form and autocomplete on the real tree, each from the same stored game."""

from tests.bench.races import textbook_move
from tests.bench.rig import median, report, rig, timed
from tests.bench.settings import SETTINGS, fight, frame
from tests.proof.probes import furnish, own_verbs, probes

TRIES = 3
DICE = {"zombie": {"what": "Strong", "against": "physical"}, "slasher": {"what": "Athlete"}, "any": {"what": "Wits"}}


async def _moments(stage, table):
    """The game at a few points, since most commands are refused at any one."""
    user = table.players[0]
    dice = DICE[table.kind]
    steps = [frame, fight] if table.kind == "slasher" else []
    moments = [await stage.standing(table)]
    for step in (*steps, lambda _: user.slash(table.channel, "tag", **dice)):
        await step(table)
        moments.append(await stage.standing(table))
    return moments, (table.host, user)


async def _try(stage, table, moment, probe, *, rested):
    """Its seconds, and whether it made a move."""
    await stage.put_back(table, moment)
    sent = probe()
    seconds = await timed(sent) if rested else (await sent).seconds
    return seconds, await stage.standing(table) != moment


async def _survey(stage, table):
    await furnish(table)
    # The post cannot be edited until the bot has noted it as sent.
    await stage.quiet(table)
    args = await own_verbs(table)
    moments, users = await _moments(stage, table)
    times, moves = [], 0
    for senders in zip(*(probes(table, table.kind, user, args) for user in users), strict=True):
        name = senders[0][0]
        # The sender and the moment that make it a move, or else that make it slowest.
        ways = [(moment, probe) for moment in moments for _, probe in senders]
        tried = [(await _try(stage, table, *way, rested=False))[::-1] for way in ways]
        moved, _ = best = max(tried)
        way = ways[tried.index(best)]
        times.append((median([(await _try(stage, table, *way, rested=True))[0] for _ in range(TRIES)]), name))
        moves += moved
    assert "Traceback" not in stage.bot.log, stage.bot.log
    return sorted(times, reverse=True), moves


async def commands():
    move = await textbook_move()
    print(f"     Every interaction, against the textbook bot's move of {move * 1e3:.2f} ms:")
    for name, setting in SETTINGS.items():
        async with rig() as stage:
            times, moves = await _survey(stage, await setting(stage))
        # One name has several ways of being sent, and the slowest stands for it.
        slow = {what: seconds for seconds, what in reversed(times) if seconds > 2 * move}
        middle = median(seconds for seconds, _ in times) / move
        worst = ", ".join(f"{what} {slow[what] / move:.1f} ×" for what in sorted(slow, key=slow.get, reverse=True))
        report(
            f"{name}, {len(times)} kinds, {moves} of them moves",
            f"median {middle:.2f} ×, slowest {times[0][0] * 1e3:.0f} ms; over 2 ×: {worst or 'none'}",
        )
