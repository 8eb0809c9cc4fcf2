import asyncio
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.bench.rivals import NO_WORK, TEXTBOOK
from tests.wire import Wire, launcher
from tests.wire.selftest.conftest import PROBE


async def test_two_processes_each_get_their_own_shard_and_dms_go_to_the_first():
    async with Wire(shards=2) as wire:
        guilds = [wire.guild(shard=0), wire.guild(shard=1)]
        await asyncio.gather(*(wire.start(PROBE, env={"SHARD": shard}) for shard in (0, 1)))
        ann = guilds[1].member(guilds[0].member("Ann"))
        code = "[client.shard_ids, len(client.guilds)]"
        answers = [
            await ann.slash(place, "do", code=code) for place in (guilds[0].channel(), guilds[1].channel(), ann.dm)
        ]
        assert [answer.text for answer in answers] == ["[[0], 1]", "[[1], 1]", "[[0], 1]"]
        assert [request.process for request in wire.requests[-3:]] == ["bot0", "bot1", "bot0"]


async def test_every_roll_that_the_textbook_bot_answered_outlives_a_kill():
    async with Wire() as wire:
        guild = wire.guild()
        ann, table = guild.member("Ann"), guild.channel()
        bot = await wire.start(TEXTBOOK)
        burst = await wire.burst(ann.slash(table, "roll") for _ in range(20))
        assert await bot.kill() == -signal.SIGKILL
        assert burst.missed == 0
        assert all(one.ack_seconds < one.seconds <= burst.seconds for one in burst.interactions)
        with closing(sqlite3.connect(wire.database)) as database:
            [(rolls, total)] = database.execute("SELECT count(*), total FROM rival_rolls, rival_games")
        assert rolls == 20
        assert total == sum(int(message.text.split("**")[1]) for message in table.messages)


async def test_a_restart_logs_in_again_and_a_stopped_bot_answers_nothing():
    async with Wire(shards=2) as wire:
        guild = wire.guild(shard=1)
        ann, table = guild.member("Ann"), guild.channel()
        bot = await wire.start(NO_WORK, shards=2)
        await bot.restart(kill=True)
        assert "**12**" in (await ann.slash(table, "roll")).text
        assert (await bot.stop(), wire.gateway.identifies) == (0, 4)
        wire.deadline = 0.01
        assert (await wire.burst([ann.slash(table, "roll")])).missed == 1


GUARDED = """
import asyncio, runpy, socket, sys, uvloop
runpy.run_path(sys.argv[1])["guard"]()
allowed, other = ("127.0.0.1", int(sys.argv[2])), ("127.0.0.2", int(sys.argv[3]))
async def on_loop(work):
    return await work(asyncio.get_running_loop())
for attempt in (
    lambda: socket.create_connection(allowed),
    lambda: socket.socket().connect(other),
    lambda: socket.SocketType().connect(other),
    lambda: asyncio.run(asyncio.open_connection(*other)),
    lambda: socket.getaddrinfo("name.invalid", 443, flags=socket.AI_NUMERICHOST),
    lambda: uvloop.run(asyncio.open_connection(*other)),
    lambda: uvloop.run(on_loop(lambda loop: loop.create_connection(asyncio.Protocol, host=other[0], port=other[1]))),
    lambda: uvloop.run(on_loop(lambda loop: loop.sock_connect(socket.socket(), other))),
    lambda: uvloop.run(on_loop(lambda loop: loop.getaddrinfo("name.invalid", 443, flags=socket.AI_NUMERICHOST))),
):
    try:
        print(bool(attempt()))
    except PermissionError:
        print("blocked")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
async def test_the_guard_allows_one_loopback_address_and_no_name_lookup():
    """Were the guard to fail, nothing would leave: both servers are ours, and a numeric lookup asks nobody."""
    with socket.create_server(("127.0.0.1", 0)) as allowed, socket.create_server(("127.0.0.2", 0)) as other:
        ports = [str(server.getsockname()[1]) for server in (allowed, other)]
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-c", GUARDED, launcher.__file__, *ports, stdout=asyncio.subprocess.PIPE
        )
        printed, _ = await child.communicate()
    assert printed.decode().split() == ["True", *["blocked"] * 8]
