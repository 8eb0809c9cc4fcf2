"""The real process, when one server is down or slow to arrive, or the gateway is."""

import asyncio
import json
import time

import pytest

from dreadpost_rules.model import DAY
from tests.proof.tables import Table, all_sent, ask
from tests.wire import Wire


@pytest.fixture
async def wire():
    async with Wire() as wire:
        yield wire


def fall_due(wire, table):
    """With the bot stopped. Its dusk comes as soon as the clock looks at it."""
    state, now = json.loads(ask(wire, "SELECT state FROM game WHERE id = ?", table.id)[0][0]), int(time.time())
    for deadline in state["table"]["deadlines"].values():
        deadline |= {"since": now - DAY, "due": now, "reminded": True}
    ask(wire, "UPDATE game SET due_at = ?, state = ? WHERE id = ?", now, json.dumps(state), table.id)


def day(wire, table):
    return ask(wire, "SELECT json_extract(state, '$.day') FROM game WHERE id = ?", table.id)[0][0]


@pytest.mark.parametrize("trouble", ["late", "down"])
async def test_a_server_that_is_missing_at_the_start_loses_no_secret_and_no_move_and_holds_up_no_other(wire, trouble):
    wire.gateway.message_content = True
    bot = await wire.start()
    missing, sound = tables = [await Table(wire.guild(), "Ann").zombie() for _ in range(2)]
    for table in tables:
        await table.gm.slash(table.channel, "game settings", pace="24h")
    await all_sent(wire)
    (ann,) = missing.players
    failed = wire.fail(f"POST /channels/{ann.dm.id}/messages", 503)
    await missing.gm.slash(missing.channel, "gm whisper", player=ann, text="Zzwhisper")
    await wire.until(lambda: failed.hits)
    await bot.stop()
    ask(wire, "UPDATE outbox SET not_before = 0")
    for table in tables:
        fall_due(wire, table)
    post = ann.say(missing.channel, "Zzin time")
    setattr(missing.guild, trouble, True)

    await bot.start()
    await wire.until(lambda: day(wire, sound) == 2, every=0.05)
    await asyncio.sleep(0.3)
    assert not ask(wire, "SELECT 1 FROM outbox WHERE status IN ('refused', 'stranded')")
    assert day(wire, missing) == 1
    missing.guild.arrive()
    await wire.until(lambda: day(wire, missing) == 2, every=0.05)
    await all_sent(wire)
    assert ann.reads(ann.dm).count("Zzwhisper") == 1 and "Message Content is off" not in bot.log
    last_moves = ask(wire, "SELECT request FROM journal WHERE game_id = ? ORDER BY move DESC LIMIT 2", missing.id)
    assert last_moves == [(None,), (post.id,)]


async def test_a_secret_that_is_on_its_way_when_its_server_goes_down_arrives_afterwards(wire):
    bot = await wire.start()
    table = await Table(wire.guild(), "Ann").zombie()
    (ann,), guild = table.players, table.guild
    asking = wire.delay(f"GET /guilds/{guild.id}/members/{ann.id}", 0.3)
    await table.gm.slash(table.channel, "gm whisper", player=ann, text="Zzwhisper")
    await wire.until(lambda: asking.hits)
    guild.go_down()
    await asyncio.sleep(0.6)
    assert not ask(wire, "SELECT 1 FROM outbox WHERE status IN ('refused', 'stranded')")
    guild.arrive()
    await wire.until(lambda: "Zzwhisper" in ann.reads(ann.dm), 5)
    assert "Traceback" not in bot.log


async def test_a_game_in_a_server_that_has_not_arrived_is_still_among_a_players_games(wire):
    bot = await wire.start()
    table = await Table(wire.guild(), "Ann").zombie()
    (ann,), table.guild.late = table.players, True
    await bot.restart()
    assert f"<#{table.channel.id}>" in (await ann.slash(ann.dm, "games")).text


async def test_a_first_connection_that_fails_is_tried_again(wire):
    wire.gateway.refusals = 1
    bot = await wire.start()
    assert wire.gateway.identifies == 1 and await bot.stop() == 0
