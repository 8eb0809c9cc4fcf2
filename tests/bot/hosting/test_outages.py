import pytest

from dreadpost.demo.simulator import as_the_bot
from dreadpost_rules.model import DAY, HOUR, MINUTE
from tests.bot.games.zombie.party import open_game


async def happen(server, event, *args):
    await as_the_bot(server.env, lambda: getattr(server.bot, f"on_{event}")(*args))


async def day(server):
    return (await server.record()).state.day


@pytest.mark.parametrize("restarts", [True, False])
async def test_a_short_outage_that_ends_just_after_a_deadline_gives_its_time_back(server, restarts):
    await open_game(server, "Ann", pace="2h")
    await server.wait(2 * HOUR - 10 * MINUTE)
    if restarts:
        await as_the_bot(server.env, server.bot.clock.finish)
        await server.restart(down_for=12 * MINUTE)
    else:
        await happen(server, "disconnect")
        await server.wait(12 * MINUTE)
        await happen(server, "resumed")
    await server.wait(11 * MINUTE)
    assert await day(server) == 1 and "I was offline" in server.story()
    await server.wait(2 * MINUTE)
    assert await day(server) == 2


async def test_a_quick_restart_is_no_outage(server):
    await open_game(server, "Ann", pace="20m")
    await server.wait(15 * MINUTE)
    await as_the_bot(server.env, server.bot.clock.finish)
    await server.restart(down_for=10)
    await server.wait(5 * MINUTE)
    assert await day(server) == 2 and "I was offline" not in server.story()


async def test_being_removed_from_the_server_and_invited_again_gives_the_time_back(server, monkeypatch):
    await open_game(server, "Ann", pace="24h")
    guild = server.bot.get_guild(server.guild.id)
    with monkeypatch.context() as removed:
        removed.setattr(server.bot, "get_guild", lambda _: None)
        await happen(server, "guild_remove", guild)
        await server.wait(DAY - MINUTE)
    await happen(server, "guild_join", guild)
    await server.wait(2 * HOUR)
    assert await day(server) == 1 and "I was offline" in server.story()
