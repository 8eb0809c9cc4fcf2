"""The real process, with its disk full, its database locked, Discord failing, or one game damaged."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.proof.tables import HANDED_BACK, Table, all_sent, ask, confirmed, taken
from tests.wire.interactions import DEFER

pytestmark = pytest.mark.asyncio(loop_scope="module")

RESPONSES = "POST /interactions/*"


async def ready_to_roll(wire):
    table = await Table(wire.guild()).zombie()
    for player in table.players:
        await player.slash(table.channel, "tag", what="Strong", against="material")
    await all_sent(wire)
    return table


def roll(table, player, words):
    return table.players[player].slash(table.channel, "roll", narration=words)


@contextmanager
def full_disk(wire):
    """No file of the bot's may grow past its write-ahead log, which every move adds to."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    size = wire.database.with_name(f"{wire.database.name}-wal").stat().st_size
    usual = resource.prlimit(wire.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(wire.bot.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(wire.bot.pid, resource.RLIMIT_FSIZE, usual)


async def test_with_a_full_disk_a_move_is_refused_with_its_text_and_no_post_is_repeated(wire):
    table = await ready_to_roll(wire)
    ann, wire.nonce_seconds = table.players[0], 0
    # A log that has wrapped round has room inside it, so it is emptied first.
    await wire.until(lambda: ask(wire, "PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)], every=0.1)
    slow = wire.delay(f"POST /channels/{ann.dm.id}/messages", 0.5)
    await table.gm.slash(table.channel, "gm whisper", player=ann, text="Zzwhisper")
    await wire.until(lambda: slow.hits)
    with full_disk(wire):
        refused = await roll(table, 0, "Zzfull")
        assert "not taken" in refused.text and "Zzfull" in refused.text and refused.ephemeral and not taken(refused)
        assert "Winter" in (await ann.slash(table.channel, "board")).text
        await wire.until(lambda: "the sender will come back" in wire.bot.log)
    assert taken(await roll(table, 0, "Zzroom"))
    await all_sent(wire)
    wire.nonce_seconds = 120
    assert len(ann.dm.messages) == 1 and len(table.showing("Zzroom")) == 1 and not table.showing("Zzfull")
    assert ask(wire, "PRAGMA integrity_check") == [("ok",)]


async def test_with_a_locked_database_a_move_is_deferred_and_then_refused_or_taken_whole(wire):
    table = await ready_to_roll(wire)
    with closing(sqlite3.connect(wire.database, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        refused = roll(table, 0, "Zzlocked").send()
        await wire.until(lambda: refused.response)
        patient, free = roll(table, 1, "Zzpatient").send(), table.players[0].slash(table.channel, "roll", dice="1d1+6")
        await free
        await refused
    await patient
    await all_sent(wire)
    assert refused.response == patient.response == free.response == DEFER
    assert "not taken" in refused.text and HANDED_BACK in refused.text and not taken(refused)
    assert taken(patient) and len(table.showing("Zzpatient")) == 1
    await wire.until(lambda: table.showing("= **7**"))


async def test_when_discord_fails_a_move_is_taken_whole_and_posted_once(wire):
    tables = [await ready_to_roll(wire) for _ in range(2)]
    faults = [
        lambda: wire.fail(RESPONSES, 502),
        lambda: wire.fail(RESPONSES, 500, applied=True),
        lambda: wire.lose_reply(RESPONSES),
        lambda: wire.lose_reply(RESPONSES, times=2),
        lambda: wire.fail(RESPONSES, 400, code=200000),
        lambda: wire.fail(RESPONSES, 404, code=10062),
    ]
    for number, inject in enumerate(faults):
        table, fault = tables[number // 3], inject()
        move = roll(table, number % 3, f"Zzfault{number}").send()
        await wire.until(lambda fault=fault: fault.hits == fault.times)
        if number < 5:
            await move
        await all_sent(wire)
        assert taken(move) and len(table.showing(f"Zzfault{number}")) == 1, number


async def test_after_an_outage_a_dropped_gateway_and_repeated_events_all_arrives_once(wire):
    table = await ready_to_roll(wire)
    (ann, bob, _), here = table.players, table.channel
    wire.gateway.copies = 2
    lost = wire.lose_reply(f"POST /channels/{bob.dm.id}/messages")
    down = wire.fail(f"POST /channels/{ann.dm.id}/messages", 503)
    for player in (ann, bob):
        await table.gm.slash(here, "gm whisper", player=player, text="Zzwhisper")
    await wire.until(lambda: down.hits and lost.hits)
    with wire.outage():
        wire.deadline, during = 30, roll(table, 0, "Zzoutage").send()
        await asyncio.sleep(0.2)
    await during
    await ann.slash(here, "say", text="Zzsaid")
    await all_sent(wire)
    wire.deadline, wire.gateway.copies = 3, 1
    assert wire.gateway.resumes and taken(during)
    assert len(table.showing("Zzoutage")) == len(table.showing("Zzsaid")) == 1
    assert len(ann.dm.messages) == len(bob.dm.messages) == 1


async def test_trouble_with_discord_in_the_middle_of_a_command_is_still_answered(wire):
    table = await ready_to_roll(wire)
    wire.fail("POST /channels/*/threads", 503)
    assert "not taken" in (await table.gm.slash(table.channel, "gm team add", name="Red")).text


async def test_a_board_is_kept_up_even_if_discord_wants_its_picture_again_or_loses_the_reply(wire):
    table = await Table(wire.guild()).slasher()
    (ann, *_), here = table.players, table.channel
    await all_sent(wire)
    wire.fail(f"PATCH /channels/{here.id}/messages/*", 400, code=50035)
    await ann.slash(here, "game settings", title="Renamed")
    await all_sent(wire)
    assert ["Renamed" in pin.text for pin in here.pins] == [True]


DAMAGE = {
    "state = substr(state, 1, 500)": "End it",
    "state = replace(state, '\"title\":', '\"Zzfield\":')": "Delete it",
    "kind = 'vampire'": "Delete it",
    "version = 99": "End it",
    "seats = '['": "End it",
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_game_stands_still_while_others_go_on_and_can_be_given_up(wire, damage):
    guild = wire.guild()
    broken, sound = await Table(guild, "Ann").zombie(), await Table(guild, "Bob").zombie()
    (ann,), (bob,), here = broken.players, sound.players, broken.channel
    await all_sent(wire)
    ask(wire, f"UPDATE game SET {damage} WHERE id = ?", broken.id)
    told, rested = await asyncio.gather(ann.slash(here, "say", text="Zzlost"), bob.slash(sound.channel, "rest"))
    assert told.ephemeral and "paused" in told.text and "Zzlost" in told.text and taken(rested)
    assert (await ann.autocomplete(here, "tag", "what")).choices == []
    assert "in no game" in (await ann.slash(sound.channel, "games")).text
    assert "Only this game's GM" in (await ann.click(told, DAMAGE[damage])).text

    closer = guild.member("Mod", admin=True) if "seats" in damage else broken.gm
    await confirmed(closer.click(await closer.slash(here, "game end"), DAMAGE[damage]))
    assert bool(ask(wire, "SELECT 1 FROM game WHERE id = ?", broken.id)) == (DAMAGE[damage] == "End it")
    assert not (await ann.slash(here, "game new", game="slasher")).ephemeral


@pytest.mark.parametrize("events", ['[{"kind":"zombie.Zzgone"}]', "[Zz"])
async def test_a_post_that_cannot_be_read_pauses_its_game_and_holds_up_no_other_post(wire, events):
    table = await Table(wire.guild(), "Ann").zombie()
    (ann,), here = table.players, table.channel
    await all_sent(wire)
    ask(wire, "UPDATE journal SET events = ? WHERE game_id = ? AND move = 2", events, table.id)
    ask(
        wire,
        "UPDATE outbox SET status = 'waiting', messages = '[]', attempts = 0 WHERE game_id = ? AND move = 2",
        table.id,
    )
    await ann.slash(here, "say", text="Zzlater")
    await all_sent(wire)
    assert len(table.showing("cannot put into words")) == len(table.showing("Zzlater")) == 1
    assert "Zzlater" in (await ann.slash(here, "recap", whole=True)).text
    assert taken(await table.gm.slash(here, "game resume"))
    ended = await confirmed(table.gm.slash(here, "game end"))
    if "End it" in ended.messages[-1].buttons:
        await confirmed(table.gm.click(ended, "End it"))
    assert not (await ann.slash(here, "game new", game="slasher")).ephemeral


async def test_a_flood_is_taken_in_order_or_handed_back_and_holds_up_nobody_else(wire):
    flooded, other = await ready_to_roll(wire), await ready_to_roll(wire)
    ann, here = flooded.players[0], flooded.channel
    flood = [ann.slash(here, "say", text=f"Zzflood {number}.") for number in range(60)]
    slow = wire.delay(RESPONSES, 2)
    for one in flood:
        one.send()
        await wire.until(lambda: slow.hits)
    await wire.until(lambda: flood[-1].response)
    await asyncio.gather(roll(other, 0, "Zzcalm"), roll(flooded, 1, "Zzcalm"))
    assert not any(map(taken, flood[1:]))
    await asyncio.gather(*flood)
    await all_sent(wire)
    assert [post.text for post in flooded.showing("Zzflood")] == [f"Zzflood {number}." for number in range(26)]
    assert all("Slow down" in one.text and f"Zzflood {n}" in one.text for n, one in enumerate(flood) if n >= 26)
    for _ in range(30):
        assert "Slow down" not in (await ann.slash(here, "roll", dice="1d6")).text


async def test_a_users_heavy_work_is_bounded_across_channels(wire):
    guild = wire.guild()
    ann = guild.member("Ann")
    wire.delay(RESPONSES, 0.3)
    asked = await asyncio.gather(*(ann.slash(guild.channel(), "odds", dice="2d6") for _ in range(10)))
    assert ["Slow down" in one.text for one in asked] == [False] * 6 + [True] * 4
