"""What ordinary messages cost, in CPU time. `python -m tests.bench.messages` runs it alone."""

import asyncio
import time

from dreadpost_rules.zombie.state import STACKS
from tests.bench.parties import NARRATION, first_day
from tests.bench.rig import BREATH, cpu_seconds, median, report, rig
from tests.wire.gateway import GUILD_MESSAGES
from tests.wire.messages import Message

MESSAGES, ROUNDS, GAMES = 5000, 7, 40
OURS, BARE = "dreadpost.cli:main", "tests.bench.bare:main"


async def _cpu(stage, work):
    """Until the process has fallen idle, so that all that follows from the work is counted."""
    before = cpu_seconds(stage.bot)
    await work
    last = before
    while await asyncio.sleep(0.25) or (now := cpu_seconds(stage.bot)) - last > 0.001:
        last = now
    return now - before


async def _chatter(stage, channel, user):
    message = Message(channel, user).write({"content": NARRATION})
    event = message.event("MESSAGE_CREATE", True)
    for _ in range(MESSAGES):
        stage.wire.gateway.announce(channel.guild.id, "MESSAGE_CREATE", lambda: event, GUILD_MESSAGES)
    await user.slash(channel, "roll", dice="1d6")


async def chatter():
    """Messages in a channel with no game, on a server that has games."""
    async with rig() as ours, rig(fresh=False) as theirs:
        sides = []
        for stage, entry in ((ours, OURS), (theirs, BARE)):
            stage.wire.gateway.message_content, stage.wire.deadline = True, 60
            (table,) = tables = stage.tables(1, 5)
            if entry == OURS:
                await first_day(stage, tables)
                await stage.catch_up(tables)
            sides.append((stage, table.channel.guild.channel("general"), table.players[0]))
            await stage.start(entry)
        rounds = [[await _cpu(side[0], _chatter(*side)) for side in sides] for _ in range(ROUNDS + 1)][1:]
    mine, bare = (median(side) / MESSAGES * 1e6 for side in zip(*rounds, strict=True))
    figure = f"{mine / bare:.2f} × ({mine:.0f} and {bare:.0f} µs of CPU)"
    report("A message that concerns no game, against a bare bot's", figure)


async def _answered(table, user, text):
    """Seconds until the dice show."""
    began, post = time.perf_counter(), user.say(table.channel, text)

    def reply():
        last = next(reversed(table.channel.by_id.values()))
        return last if str(last.reference) == str(post.id) else None

    dice = await table.channel.wire.until(reply, every=0.01)
    assert "Put it right" not in dice.buttons, dice
    return next(each.at for each in reversed(table.channel.wire.requests) if each.method == "POST") - began


async def _rolled(table, user):
    roll = await user.slash(table.channel, "roll", narration=NARRATION)
    assert not roll.ephemeral, roll
    return roll.seconds


async def posted_move():
    """The same move, with the board's edit that follows."""
    async with rig() as stage:
        stage.wire.gateway.message_content, stage.wire.deadline = True, 60
        tables = stage.tables(3 * GAMES, 5)
        await first_day(stage, tables)
        await stage.catch_up(tables)
        await stage.start()
        aims, waits = (*STACKS, "scavenge") * 2, {"post": [], "roll": [], "both": []}

        async def play(way, seat):
            for number, table in list(enumerate(tables))[list(waits).index(way) :: 3]:
                user, aim = table.players[seat], aims[number % 5 + seat]
                if way == "post":
                    waits[way].append(await _answered(table, user, f"{NARRATION} [[Strong, Axe vs {aim}]]"))
                else:
                    if way == "both":
                        await user.slash(table.channel, "tag", what="Strong, Axe", against=aim)
                    waits[way].append(await _rolled(table, user))
                await asyncio.sleep(2 * BREATH)

        rounds = [[await _cpu(stage, play(way, seat)) for way in waits] for seat in range(5)][1:]
    post, roll, both = (median(side) / GAMES * 1e3 for side in zip(*rounds, strict=True))
    for what, other in (("/roll with the dice tagged already", roll), ("/tag and /roll", both)):
        figure = f"{post / other:.2f} × ({post:.2f} and {other:.2f} ms of CPU)"
        report(f"A posted move against {what}", figure)
    post, roll, _ = (median(seconds[GAMES:]) * 1e3 for seconds in waits.values())
    report("Until its dice show, against /roll's", f"{post / roll:.2f} × ({post:.1f} and {roll:.1f} ms)")


async def messages():
    await chatter()
    await posted_move()


if __name__ == "__main__":
    asyncio.run(messages())
