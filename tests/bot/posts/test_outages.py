"""The real process, on the Discord on loopback."""

import json
import sqlite3
import time
from contextlib import closing

import pytest
import pytest_asyncio

from tests.proof.tables import Table, all_sent, ask, confirmed, replies_to, slow
from tests.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def wire():
    async with Wire() as wire:
        wire.deadline, wire.gateway.message_content = 30, True
        wire.server, wire.bot = wire.guild(), await wire.start()
        yield wire
        assert "could not be" not in wire.bot.log and "Zz" not in wire.bot.log, wire.bot.log


def events(table, kind):
    stored = ask(table.wire, "SELECT events FROM journal WHERE game_id = ? ORDER BY move", table.id)
    return [event for (row,) in stored for event in json.loads(row) if event["kind"].endswith(kind)]


def told(table):
    return [event["text"] for event in events(table, ("Posted", "Said", "Rolled")) if event.get("text")]


async def holds(table, *texts):
    try:
        await table.wire.until(lambda: told(table) == list(texts), every=0.02)
    except AssertionError:
        assert told(table) == list(texts), table.wire.report()


async def test_what_happened_during_an_outage_is_taken_in_order_once_and_before_the_deadline(wire):
    table = await Table(wire.server, "Ann Bob Cy Di").zombie()
    here, (ann, bob, cy, di), eve = table.channel, table.players, wire.server.member("Eve")
    await table.gm.slash(here, "game settings", pace="24h", joining="open")
    eve.say(here, "Zzbefore I joined.")
    typo, regret, refused = ann.say(here, "Zzteh."), ann.say(here, "Zzregret."), cy.say(here, "Dig. [[Burly]]")
    await wire.until(lambda: replies_to(refused))
    await eve.slash(here, "game join", name="Eve", traits="A, B, C, D")
    await bob.slash(here, "say", text="Zzsaid.")
    closed = await Table(wire.server, "Flo").zombie()
    last_words = closed.players[0].say(closed.channel, "Zzgoodbye.")
    await holds(closed, "Zzgoodbye.")
    for _ in range(2):
        if "Confirm" in (asked := await closed.gm.slash(closed.channel, "game end")).messages[-1].buttons:
            await closed.gm.click(asked, "Confirm")
    await all_sent(wire)
    await wire.bot.kill()
    closed.channel.remove(last_words)

    ann.edit(typo, "The.")
    cy.edit(refused, "Dig. [[Strong vs Winter]]")
    for message in (regret, *table.showing("Zzsaid.")):
        here.remove(message)
    chat = [f"Line {number}." for number in range(120)]
    for line in chat:
        bob.say(here, line)
    move = ann.say(here, "In time. [[Strong vs Winter]]")
    copy = wire.server.member("Tupperbox")
    copy.bot = True
    orphan = copy.proxy(here, "Di", "By proxy. [[Quick vs Winter]]")
    state = json.loads(ask(wire, "SELECT state FROM game WHERE id = ?", table.id)[0][0])
    for deadline in state["table"]["deadlines"].values():
        deadline |= {"since": int(time.time()) - 86400, "due": int(time.time()) - 1}
    ask(wire, "UPDATE game SET state = ?, due_at = 1 WHERE id = ?", json.dumps(state), table.id)
    wire.delay(f"GET /channels/{here.id}/messages", 0.7)
    await wire.bot.start()
    live = bob.say(here, "Live.")

    await holds(table, "The.", "Dig.", *chat, "In time.", "Live.")
    ticked = "SELECT min(move) FROM journal WHERE game_id = ? AND command LIKE '%Tick%'"
    ((tick,),) = await wire.until(lambda: (found := ask(wire, ticked, table.id))[0][0] and found)
    assert tick > ask(wire, "SELECT move FROM journal WHERE request = ?", move.id)[0][0]
    assert [event["name"] for event in events(table, "zombie.Rolled")] == ["Cy", "Ann"]
    assert [len(replies_to(each)) for each in (refused, move, live)] == [1, 1, 0] and "Burly" not in ann.reads(here)
    assert (
        told(closed) == ["Zzgoodbye."] and "Zz" not in (await closed.gm.slash(closed.channel, "recap", whole=True)).text
    )
    await di.click(*replies_to(orphan), "It is mine")
    await holds(table, "The.", "Dig.", *chat, "In time.", "Live.", "By proxy.")


@slow
async def test_a_lost_session_and_doubled_events_lose_and_double_nothing(wire):
    table = await Table(wire.server).zombie()
    here, (ann, bob, _) = table.channel, table.players
    wire.gateway.copies = 2
    first, wrong = ann.say(here, "One. [[1d6]]"), bob.say(here, "Two. [[Burly]]")
    await holds(table, "One.", "Two.")
    wire.gateway.drop(resumable=False)
    second = ann.say(here, "Three. [[1d6]]")
    await wire.until(lambda: replies_to(second))
    wire.gateway.copies = 1
    await all_sent(wire)
    assert told(table) == ["One.", "Two.", "Three."] and [len(replies_to(m)) for m in (first, wrong, second)] == [1] * 3


@slow
@pytest.mark.parametrize("signed", [False, True], ids=["closed by 0.1.0", "closed since"])
async def test_only_a_game_that_the_first_release_closed_keeps_words_deleted_unseen(wire, signed):
    table = await Table(wire.server).zombie()
    await table.players[0].slash(table.channel, "say", text="Long ago.")
    await confirmed(table.gm.slash(table.channel, "game end"))
    await all_sent(wire)
    if not signed:
        ask(wire, "UPDATE game SET state = json_remove(state, '$.table.export_key') WHERE id = ?", table.id)
    await wire.bot.stop()
    table.gm.purge(*table.showing("Long ago."))
    await wire.bot.start()
    assert ("Long ago." in (await table.gm.slash(table.channel, "recap", whole=True)).text) != signed


async def test_a_bulk_deletion_is_followed_even_in_a_channel_that_the_game_has_left(wire):
    table = await Table(wire.server).zombie()
    here, (ann, bob, _) = table.channel, table.players
    await bob.slash(here, "say", text="Zzsaid.")
    await all_sent(wire)
    post, _ = ann.say(here, "Zzposted. [[Strong vs Winter]]"), bob.say(here, "This stays.")
    await holds(table, "Zzsaid.", "Zzposted.", "This stays.")
    moved = await table.gm.slash(here, "game move", channel=wire.server.channel("new"))
    if "Confirm" in moved.messages[-1].buttons:
        await table.gm.click(moved, "Confirm")
    ann.say(here, "Zzno longer the game's channel.")
    table.gm.purge(post, *table.showing("Zzsaid."))
    await holds(table, "This stays.")
    assert len(events(table, "zombie.Rolled")) == 1


@pytest.mark.parametrize("copy_first", [True, False], ids=["the copy first", "the deletion first"])
async def test_a_proxied_post_is_one_post_and_one_move(wire, copy_first):
    table, proxy = await Table(wire.server).zombie(), wire.server.member("PluralKit")
    here, (ann, bob, _), proxy.bot = table.channel, table.players, True

    def through_proxy(user, text):
        original = user.say(here, f"m: {text}")
        if not copy_first:
            here.remove(original)
        copy = proxy.proxy(here, "Mara", text)
        if copy_first:
            here.remove(original)
        return copy

    copy = through_proxy(ann, "I hold the door. [[Strong vs Winter]]")
    await holds(table, "I hold the door.")
    proxy.edit(copy, "I hold the gate. [[Quick vs Winter]]")
    wrong = through_proxy(bob, "I help. [[Burly vs Winter]]")
    await holds(table, "I hold the gate.", "I help.")
    await wire.until(
        lambda: len(table.showing("Burly")) == 2 and ask(wire, "SELECT 1 FROM notice WHERE message_id = ?", wrong.id)
    )
    await bob.submit(await bob.click(here, "Put it right"), {"move": "Calm vs Winter"})
    # Somebody else's words, which merely stand in a player's post.
    bob.say(here, "Say no more.")
    proxy.proxy(here, "Stranger", "no")
    here.remove(copy)
    await holds(table, "I help.", "Say no more.")
    assert [event["name"] for event in events(table, "zombie.Rolled")] == ["Ann", "Bob"]
    assert table.showing("Burly") == [wrong]


async def test_a_post_is_one_post_through_an_edit_a_reproxy_a_file_and_a_forward(wire):
    table, proxy = await Table(wire.server).zombie(), wire.server.member("PluralKit")
    here, (ann, bob, cy), proxy.bot = table.channel, table.players, True
    post = ann.say(here, "I raed. [[Strong vs Winter]]")
    await wire.until(lambda: replies_to(post))
    ann.edit(post, f"<@{bob.id}> ((I read https://example.com [[Strong vs Winter]]))")
    copy = proxy.swap(proxy.proxy_tagged(post, "Mara", "((", "))"), "Wren")
    long = " ".join(["On and on."] * 300)
    proxy.proxy_tagged(bob.say(here, "//Me too."), "Bo", "//", replying_to=copy)
    bob.say(here, long)
    cy.forward(here, cy.say(cy.dm, "From my notes."))
    await holds(table, f"<@{bob.id}> I read <https://example.com>", "Me too.", long, "From my notes.")
    await wire.until(lambda: len(replies_to(copy)) == 1 and not replies_to(post))
    assert len(events(table, "zombie.Rolled")) == 1


@slow
async def test_a_post_that_cannot_be_stored_now_is_read_again(wire):
    table = await Table(wire.server).zombie()
    await all_sent(wire)
    with closing(sqlite3.connect(wire.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        table.players[0].say(table.channel, "One.")
        await wire.until(lambda: "will be read again" in wire.bot.log)
    table.players[1].say(table.channel, "Two.")
    await holds(table, "One.", "Two.")
