"""A crash between sending and noting it, and a restart long after Discord has forgotten the nonce."""

import asyncio
import math
import time

from dreadpost.delivery.channels import CLOCK_SKEW
from tests.proof.tables import Table, all_sent, ask, confirmed, replies_to, slow
from tests.wire import Wire
from tests.wire.messages import SILENT


async def test_no_post_dm_or_board_is_repeated_and_none_waits_for_a_dead_reply():
    async with Wire() as wire:
        bot = await wire.start()
        table = await Table(wire.guild(), "Ann").zombie()
        (ann,), here = table.players, table.channel
        await table.gm.slash(here, "gm whisper", player=ann, text="It itches.")
        await all_sent(wire)
        stranger = table.guild.member("Sam")
        # More than one page of history.
        for _ in range(110):
            stranger.say(here, "Chatter.")
        await ann.slash(here, "xcard")
        await all_sent(wire)
        cut_off = await table.gm.slash(here, "game resume")
        await all_sent(wire)
        await bot.kill()
        here.remove(cut_off.message)
        before, wire.nonces = [message.id for message in (*here.messages, *ann.dm.messages)], {}
        [(last,)] = ask(wire, "SELECT max(move) FROM journal")
        ask(wire, "UPDATE journal SET at = at - 600")
        ask(wire, "UPDATE outbox SET status = 'waiting', messages = '[]', attempts = 0 WHERE move >= ?", last - 2)
        ask(wire, "UPDATE outbox SET not_before = ? WHERE move = ?", int(time.time()) + 600, last)
        ask(wire, "UPDATE game SET board_dirty = true")
        ask(
            wire, "UPDATE game SET board = json_object('channel', ?, 'message', ?, 'phase', 'lobby')", here.id, table.id
        )
        for stub in table.showing("has moved on"):
            before.remove(stub.id)
            here.remove(stub)

        await bot.start()
        await all_sent(wire)

        (new,) = [message for message in (*here.messages, *ann.dm.messages) if message.id not in before]
        assert "Play goes on" in new.text and len(here.pins) == 1


async def test_a_dead_reply_holds_nothing_up_when_the_restart_falls_in_its_second_or_the_clock_was_set_back():
    async with Wire() as wire:
        bot = await wire.start()
        table = await Table(wire.guild(), "Ann").zombie()
        cut_off = await table.gm.slash(table.channel, "game pause")
        await all_sent(wire)
        await bot.kill()
        later = int(time.time()) + 600
        ask(wire, "UPDATE journal SET at = ? WHERE request = ?", later, cut_off.id)
        claimed = (
            "UPDATE outbox SET status = 'waiting', messages = '[]', attempts = 0, not_before = ? WHERE message = ?"
        )
        ask(wire, claimed, later, cut_off.message.id)

        await bot.start()
        await all_sent(wire)

        assert table.showing(cut_off.text) == [cut_off.message]


@slow
async def test_a_new_board_is_found_again_however_much_was_said_since_the_old_one():
    async with Wire() as wire:
        bot, wire.nonce_seconds = await wire.start(), 0
        table = await Table(wire.guild(), "Ann").zombie()
        here, stranger = table.channel, table.guild.member("Sam")
        await all_sent(wire)
        for _ in range(110):
            stranger.say(here, "Chatter.")
        await asyncio.sleep(CLOCK_SKEW + 1)
        (old,) = here.pins
        stubbing = wire.fail(f"PATCH /channels/{here.id}/messages/{old.id}", times=math.inf)
        await confirmed(table.gm.slash(here, "game end"))
        await wire.until(lambda: stubbing.hits)
        await bot.kill()
        stubbing.clear()

        await bot.start()
        await all_sent(wire)

        assert len([one for one in here.messages if one.flags & SILENT and "has moved on" not in one.text]) == 1


async def test_answers_to_posts_made_meanwhile_neither_overtake_nor_pass_for_an_unsent_one():
    async with Wire() as wire:
        wire.gateway.message_content = True
        bot = await wire.start()
        table = await Table(wire.guild(), "Ann").zombie()
        (ann,), here = table.players, table.channel
        first = ann.say(here, "[[1d1]]")
        (answer,) = await wire.until(lambda: replies_to(first))
        await all_sent(wire)
        await bot.kill()
        here.remove(answer)
        wire.nonces = {}
        ask(wire, "UPDATE journal SET at = at - 600")
        ask(wire, "UPDATE outbox SET status = 'waiting', messages = '[]', not_before = 0 WHERE message = ?", answer.id)
        second = ann.say(here, "[[1d1]]")

        await bot.start()
        await wire.until(lambda: replies_to(second))
        await all_sent(wire)

        (one,), (two,) = replies_to(first), replies_to(second)
        assert one.id < two.id and one.text == two.text
