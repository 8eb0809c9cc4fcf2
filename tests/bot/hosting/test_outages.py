import pytest

from dreadpost.app import Dreadpost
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


@pytest.fixture
def availability(server, monkeypatch):
    """Takes the server down or brings it back, for this bot and any that is started later."""
    get_guild, down = Dreadpost.get_guild, set()

    def as_discord_has_it(bot, guild_id):
        if guild := get_guild(bot, guild_id):
            guild.unavailable = guild_id in down
        return guild

    async def change(event):
        (down.add if event == "unavailable" else down.remove)(server.guild.id)
        await happen(server, f"guild_{event}", server.bot.get_guild(server.guild.id))

    monkeypatch.setattr(Dreadpost, "get_guild", as_discord_has_it)
    return change


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_servers_own_outage_stops_its_clocks_and_gives_back_just_that_time(server, availability, restarts):
    await open_game(server, "Ann", pace="4h")
    await server.wait(2 * HOUR)
    await availability("unavailable")
    await server.wait(HOUR)
    await (server.restart(down_for=HOUR) if restarts else server.wait(HOUR))
    await server.wait(HOUR)
    assert await day(server) == 1 and "I was offline" not in server.story()
    await availability("available")
    await server.wait(2 * HOUR - MINUTE)
    assert await day(server) == 1 and server.story().count("I was offline") == 1
    await server.wait(2 * MINUTE)
    assert await day(server) == 2


async def test_a_server_that_is_away_for_a_moment_had_no_outage(server, availability):
    await open_game(server, "Ann", pace="20m")
    await server.wait(20 * MINUTE - 5)
    await availability("unavailable")
    await server.wait(10)
    assert await day(server) == 1
    await availability("available")
    await server.wait(1)
    assert await day(server) == 2 and "I was offline" not in server.story()


async def test_the_month_of_grace_counts_from_the_removal_and_not_from_an_outage(
    daily_poll, server, availability, monkeypatch
):
    await open_game(server, "Ann", pace="24h")
    await availability("unavailable")
    await server.wait(31 * DAY)
    guild = server.bot.get_guild(server.guild.id)
    monkeypatch.setattr(server.bot, "get_guild", lambda _: None)
    await happen(server, "guild_remove", guild)
    await server.wait(29 * DAY)
    assert await server.record()
    await server.wait(2 * DAY)
    assert not await server.record()
