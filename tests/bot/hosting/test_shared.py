"""Two processes on one PostgreSQL database."""

import asyncio
import json
import os
import time
from collections import Counter
from types import SimpleNamespace

import pytest
from sqlalchemy import update

from dreadpost.store.schema import game
from tests.bot.games.zombie.party import TRAITS
from tests.bot.hosting.hosts import dreadpost, open_game
from tests.bot.store.contents import ask
from tests.wire import Wire


@pytest.fixture
async def pair(postgres_url):
    """They start at the same moment, on a database with no tables."""
    env = {name: value for name, value in os.environ.items() if name.startswith("PG")}
    env |= {"DATABASE_URL": postgres_url, "SHARD_COUNT": 2}
    async with Wire(shards=2) as wire:
        guilds = [wire.guild(shard=shard) for shard in (0, 1)]
        bots = await asyncio.gather(*(wire.start(env=env | {"SHARD_IDS": shard}) for shard in (0, 1)))
        yield SimpleNamespace(wire=wire, url=postgres_url, env=env, guilds=guilds, bots=bots)
        assert [await bot.stop() for bot in bots] == [0, 0]
        assert not [bot.log for bot in bots if " ERROR " in bot.log]


def senders(wire, channel):
    path = f"/channels/{channel.id}/messages"
    return {request.process for request in wire.requests if request.path.startswith(path)}


async def with_a_button_by_dm(pair):
    """A game on the second shard, and a form from a DM, which the first shard gets."""
    table, gm, ann = await open_game(pair.guilds[1], "24h")
    sub = pair.guilds[1].member("Sub")
    await gm.click(await gm.slash(table, "game replace", player=ann, substitute=sub), "Confirm")
    await pair.wire.until(lambda: "You now play" in sub.reads(sub.dm))
    return table, gm, sub, await sub.click(sub.dm, "My sheet")


async def test_the_commands_are_synced_once_and_nobody_else_gets_in(pair, tmp_path):
    wire = pair.wire
    assert [request.process for request in wire.requests if request.method == "PUT"] == ["bot0"]
    for clash in ({"SHARD_IDS": 1}, {"SHARD_COUNT": 3, "SHARD_IDS": 2}):
        third = await wire.process(env=pair.env | clash).spawn()
        assert await third.exited() == 1 and "already running" in third.log and "Traceback" not in third.log
    assert (await dreadpost("backup", "live.db", DATABASE_URL=pair.url))[0] == 0
    assert "Stop the bot" in (await dreadpost("restore", "live.db", DATABASE_URL=pair.url))[1]
    await pair.bots[1].restart(kill=True)


async def test_a_button_in_a_dm_is_taken_by_one_process_and_posted_at_once_by_the_other(pair):
    table, _, sub, sheet = await with_a_button_by_dm(pair)
    before = len(table.messages)
    await sub.click(sheet, "Rest")
    await pair.wire.until(lambda: any("rests" in message.text for message in table.messages[before:]))
    assert senders(pair.wire, table) == {"bot1"}


async def test_no_move_is_lost_or_doubled_when_both_write_to_one_game(pair):
    """Twelve players erase themselves by DM, on the first shard, while five talk in the channel, on the second."""
    wire, guild = pair.wire, pair.guilds[1]
    table, gm, _ = await open_game(guild)
    await gm.slash(table, "game settings", joining="open")
    players = [guild.member(f"Player{number}x") for number in range(18)]
    for player in players:
        await player.slash(table, "game join", name=player.name, traits=TRAITS)
    moves = []
    for number, leaver in enumerate(players[6:]):
        moves.append(leaver.click(await leaver.slash(leaver.dm, "privacy", action="erase"), "Confirm"))
        moves += [players[n].slash(table, "say", text=f"Line {5 * number + n}.") for n in range(5)]
    assert (await wire.burst(moves)).missed == 0

    def posted(words):
        return sum(message.text.count(words) for message in table.messages)

    await wire.until(lambda: posted("leaves the game") == 12 and posted("Line ") == 60)
    kinds = Counter(json.loads(command)["kind"] for (command,) in await ask(pair.url, "SELECT command FROM journal"))
    assert (kinds["table.Say"], kinds["table.Withdraw"]) == (60, 12)
    ((state,),) = await ask(pair.url, "SELECT state FROM game")
    assert [each["name"] for each in json.loads(state)["arrivals"].values()] == [each.name for each in players[:6]]
    assert {posted(f"Line {number}.") for number in range(60)} == {1}
    assert senders(wire, table) == {"bot1"}


async def test_each_deadline_fires_once_even_when_the_server_cuts_every_connection(pair):
    tables = [(await open_game(guild, "24h"))[0] for guild in pair.guilds for _ in range(3)]
    due = int(time.time())
    for game_id, stored in await ask(pair.url, "SELECT id, state FROM game"):
        state = json.loads(stored)
        state["table"]["deadlines"]["day1"] |= {"due": due, "since": due - 86400, "reminded": True}
        change = update(game).where(game.c.id == game_id).values(state=json.dumps(state), due_at=due)
        await ask(pair.url, lambda connection, change=change: connection.execute(change))
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    await ask(pair.url, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")

    await pair.wire.until(lambda: all("Day 2" in pair.wire.me.reads(table) for table in tables))
    ticks = await ask(pair.url, "SELECT count(*) FROM journal WHERE command LIKE '%Tick%' GROUP BY game_id")
    assert ticks == [(1,)] * 6
    assert [senders(pair.wire, table) for table in tables] == [{"bot0"}] * 3 + [{"bot1"}] * 3
