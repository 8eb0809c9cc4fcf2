"""What Discord refuses or delays, against the real process."""

import math

import pytest
import pytest_asyncio

from tests.proof.tables import Table, all_sent, ask, confirmed
from tests.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def wire():
    async with Wire() as wire:
        await wire.start()
        yield wire


async def playing(wire, names="Ann", *, in_a_thread=False):
    table = Table(wire.guild(), names)
    if in_a_thread:
        table.channel = table.channel.thread()
    await table.zombie()
    await all_sent(wire)
    return table


async def roll(table, words, player=0):
    await table.players[player].slash(table.channel, "tag", what="Strong", against="material")
    return await table.players[player].slash(table.channel, "roll", narration=words)


async def end_day(table):
    said = await table.gm.slash(table.channel, "gm day")
    if "Confirm" in said.message.buttons:
        await table.gm.click(said, "Confirm")


def paused(table):
    return "Paused" in table.channel.pins[-1].text


async def test_a_reply_does_not_overtake_an_earlier_post(wire):
    table = await playing(wire, "Ann Bob")
    slow = wire.delay(f"POST /channels/{table.channel.id}/messages", 0.4, times=2)
    await end_day(table)
    await wire.until(lambda: slow.hits)
    await roll(table, "Afterwards.")
    await all_sent(wire)
    (rolled,) = table.showing("Afterwards.")
    assert table.showing("Dawn of Day 2")[-1].id < rolled.id


async def test_a_reply_waits_for_a_slow_reply_and_for_the_rest_of_its_post(wire):
    table = await playing(wire, "Ann Bob")
    await roll(table, "Day one.")
    slow = wire.delay("POST /interactions/*", 0.3)
    table.gm.slash(table.channel, "gm day").send()
    await wire.until(lambda: slow.hits)
    assert not (await roll(table, "Day two.", player=1)).ephemeral
    await all_sent(wire)
    assert table.showing("Dawn of Day 2")[-1].id < table.showing("Day two.")[0].id


async def test_a_reply_that_would_wait_too_long_leaves_its_post_to_follow_in_order(wire):
    table = await playing(wire, "Ann Bob")
    await table.players[1].slash(table.channel, "tag", what="Strong", against="material")
    slow = wire.delay("POST /webhooks/*", 2)
    await table.players[0].slash(table.channel, "say", text="First.")
    await wire.until(lambda: slow.hits)
    assert (await table.players[1].slash(table.channel, "roll", narration="Second.")).ephemeral
    await all_sent(wire)
    (first,), (second,) = table.showing("First."), table.showing("Second.")
    assert first.id < second.id


async def test_text_that_is_short_in_characters_but_long_in_bytes_is_posted_whole(wire):
    table = await playing(wire)
    await roll(table, "雨" * 3600)
    await all_sent(wire)
    assert sum(message.text.count("雨") for message in table.channel.messages) == 3600


@pytest.mark.parametrize("dms_open", [True, False])
async def test_blocked_words_go_back_to_their_writer_and_the_dice_are_posted(wire, dms_open):
    table = await playing(wire)
    (ann,), words = table.players, f"Filtered {dms_open}"
    ann.dms_open = dms_open
    for route in ("POST /interactions/*", f"POST /channels/{table.channel.id}/*"):
        wire.fail(route, 400, code=200000, times=math.inf, holding=words)
    await roll(table, words)
    await wire.until(lambda: table.showing("filter blocked these words"))
    await all_sent(wire)
    (post,) = table.showing("filter blocked these words")
    told = ann.dm.messages[-1] if dms_open else table.channel.messages[-1]
    assert "Rolled" in post.text and "blocked your post" in told.text and (words in told.text) == dms_open
    await ann.slash(table.channel, "fix", text="Milder.")
    await wire.until(lambda: "Milder." in post.text)


async def test_a_refused_picture_does_not_lose_its_post_or_stop_the_clock(wire):
    table = await playing(wire)
    wire.fail("POST /interactions/*", 413, code=40005, holding="Dusk falls")
    table.channel.deny("attach_files")
    await end_day(table)
    await all_sent(wire)
    (dusk,) = table.showing("Dusk falls")
    assert not dusk.files and not paused(table)


async def test_locking_a_thread_stops_the_clock_and_unlocking_it_starts_it(wire):
    table = await playing(wire, in_a_thread=True)
    table.channel.update(locked=True)
    await wire.until(lambda: paused(table) and table.gm.dm.messages)
    assert "locked" in table.gm.dm.messages[-1].text
    table.channel.update(locked=False)
    await wire.until(lambda: not paused(table))


async def test_a_thread_that_was_locked_unheard_gets_no_post_and_loses_none(wire):
    table = await playing(wire, in_a_thread=True)
    table.channel.archive()
    table.channel.locked = True
    unsent = "status = 'waiting', messages = '[]', attempts = 0"
    ask(wire, f"UPDATE outbox SET {unsent} WHERE game_id = ? AND move = 2", table.id)
    posts, wire.nonces = len(table.channel.messages), {}
    wire.gateway.ask_to_reconnect()
    await wire.until(lambda: any("locked" in dm.text for dm in table.gm.dm.messages))
    await all_sent(wire)
    assert len(table.channel.messages) == posts and table.channel.archived
    table.channel.update(locked=False, archived=False)
    await wire.until(lambda: len(table.showing("joins the survivors")) == 2)


async def test_an_edit_reopens_an_archived_thread(wire):
    table = await playing(wire, in_a_thread=True)
    post = (await roll(table, "Mine.")).message
    await confirmed(table.gm.slash(table.channel, "game undo"))
    await all_sent(wire)
    post.write({"components": [{"type": 10, "content": "As it was."}]})
    table.channel.archive()
    ask(wire, "UPDATE outbox SET status = 'waiting' WHERE game_id = ? AND scope = 'edit'", table.id)
    wire.gateway.ask_to_reconnect()
    await wire.until(lambda: "Taken back" in post.text)


async def test_a_post_outlasts_a_servers_cap_on_active_threads(wire):
    table = await playing(wire, in_a_thread=True)
    full = wire.fail(f"POST /channels/{table.channel.id}/messages", 400, code=160006)
    await table.players[0].slash(table.channel, "xcard")
    await wire.until(lambda: full.hits and ask(wire, "SELECT 1 FROM outbox WHERE attempts AND status = 'waiting'"))
    ask(wire, "UPDATE outbox SET not_before = 0")
    await table.players[0].slash(table.channel, "rest")
    await wire.until(lambda: table.showing("X-card"))


@pytest.mark.parametrize(
    ("damage", "words"), [("state = substr(state, 1, 500)", "cannot load this game"), ("kind = 'ghoul'", "**ghoul**")]
)
async def test_a_damaged_game_says_so_once_and_can_be_given_up_from_its_notice(wire, damage, words):
    table = await playing(wire)
    ask(wire, f"UPDATE game SET {damage} WHERE id = ?", table.id)
    for _ in range(2):
        wire.nonces = {}
        await table.players[0].slash(table.channel, "rest")
        await wire.until(lambda: table.showing(words))
        await all_sent(wire)
    (notice,) = table.showing(words)
    assert "ended" in (await confirmed(table.gm.click(notice, "End it"))).text
