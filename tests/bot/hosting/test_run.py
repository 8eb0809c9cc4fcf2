"""The real process, against the Discord on loopback."""

import asyncio
import socket
import stat

import aiohttp
import pytest

from dreadpost.interactions.permissions import invite_link
from dreadpost_rules.model import DAY
from tests.bot.hosting.hosts import dreadpost, open_game
from tests.bot.store.contents import ask
from tests.proof.test_trouble import full_disk
from tests.wire import Wire


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
async def wire():
    async with Wire() as wire:
        yield wire


def syncs(wire):
    return sum(request.method == "PUT" and request.path.endswith("/commands") for request in wire.requests)


async def refusal(wire, **env):
    bot = await wire.process(env=env).spawn()
    assert await bot.exited() == 1 and "Traceback" not in bot.log, bot.log
    return bot.log


async def test_with_no_token_or_a_wrong_one_it_says_how_to_get_one(wire):
    none, wrong = await asyncio.gather(refusal(wire, DISCORD_TOKEN=None), refusal(wire, DISCORD_TOKEN="hunter2"))
    assert "DISCORD_TOKEN is not set" in none and "Discord refused DISCORD_TOKEN" in wrong
    assert "Reset Token" in none and "Reset Token" in wrong and "hunter2" not in wrong


async def test_a_life_of_the_bot_from_its_first_start_to_a_clean_stop(wire):
    url = f"sqlite:///{wire.database}"
    port = free_port()
    guild = wire.guild()
    bot = await wire.start(env={"STATUS_PORT": port})
    assert invite_link(wire.me.id) in bot.log and "Message Content is off" in bot.log
    table, _, ann = await open_game(guild)

    (daily,) = await wire.until(lambda: list(wire.folder.glob("backups/*-daily-*")))
    files = [daily, *wire.folder.glob("bot.db*")]
    assert len(files) == 5 and {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}

    assert "already running" in await refusal(wire)
    assert "Stop the bot" in (await dreadpost("restore", daily, DATABASE_URL=url))[1]

    assert await dreadpost("health", STATUS_PORT=port) == (0, "healthy\n")
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as answer:
        metrics = (await answer.text()).splitlines()
    assert {"dreadpost_moves_total 4.0", "dreadpost_healthy 1.0", "dreadpost_servers 1.0"} <= set(metrics)

    # A stop lets a reply that is under way finish.
    slow = wire.delay("POST /interactions/*", 0.3)
    resting = asyncio.ensure_future(ann.slash(table, "rest"))
    await wire.until(lambda: slow.hits)
    assert await bot.stop() == 0
    await resting
    assert await ask(url, "SELECT count(*) FROM outbox WHERE status = 'waiting'") == [(0,)]
    assert "Traceback" not in bot.log and wire.token not in bot.log

    await bot.start()
    assert syncs(wire) == 1
    with wire.outage():
        await wire.until(lambda: "reconnect" in bot.log)
        assert await dreadpost("health", STATUS_PORT=port) == (1, "Error: not connected to Discord\n")
        await bot.kill()
    # As an older release would have left it. The killed process has left no lock.
    await ask(url, "UPDATE memo SET value = 'older' WHERE name = 'commands'")
    await bot.start()
    assert syncs(wire) == 2


async def test_a_bot_with_a_full_disk_is_not_healthy(wire):
    port = free_port()
    guild = wire.guild()
    wire.bot = await wire.start(env={"STATUS_PORT": port})
    # Once it has answered, it knows that it is connected.
    await guild.member("Ann").slash(guild.channel(), "help")
    with full_disk(wire):
        assert await dreadpost("health", STATUS_PORT=port) == (1, "Error: the database takes no moves\n")
    assert await dreadpost("health", STATUS_PORT=port) == (0, "healthy\n")


async def test_after_hundreds_of_logins_it_waits_and_can_still_be_stopped(wire):
    wire.gateway.identifies = 600
    bot = await wire.process().spawn()
    await wire.until(lambda: "Only 400 of today's 1000 logins are left" in bot.log)
    assert await bot.stop() == 0 and wire.gateway.identifies == 600 and "Traceback" not in bot.log


async def test_a_server_that_removed_the_bot_is_kept_still_for_30_days_and_then_forgotten():
    async with Wire(shards=2) as wire:
        url, env = f"sqlite:///{wire.database}", {"SHARD_COUNT": 2}
        kicks, relents, sneaks = guilds = [wire.guild(shard=shard) for shard in (0, 1, 1)]
        bot = await wire.start(env=env, shards=2)
        for guild in guilds:
            await open_game(guild, "24h")
        for guild in (kicks, relents):
            guild.remove(wire.me)
        await wire.until(lambda: bot.log.count("has removed the bot") == 2)
        await bot.stop()

        sneaks.remove(wire.me)
        await ask(url, f"UPDATE departure SET removed_at = at - {29 * DAY} WHERE guild_id = {relents.id}")
        await ask(url, f"UPDATE departure SET removed_at = at - {30 * DAY} WHERE guild_id = {kicks.id}")
        await ask(url, "UPDATE game SET due_at = 1")
        await bot.start()
        await wire.until(lambda: f"Server {sneaks.id} has removed" in bot.log)
        relents.members.add(wire.me)
        relents.announce("GUILD_CREATE", relents.payload)
        async with asyncio.timeout(60):
            while await ask(url, f"SELECT id FROM game WHERE guild_id = {relents.id} AND due_at = 1"):
                pass
        await bot.stop()

        ticked = dict(await ask(url, "SELECT guild_id, due_at > 1 FROM game"))
        assert ticked == {relents.id: True, sneaks.id: False}
        assert {guild_id for guild_id, *_ in (await ask(url))["departure"]} == {sneaks.id}
        assert str(kicks.id) not in repr(await ask(url))
