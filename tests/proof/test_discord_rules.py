"""Rules of Discord's that only the stand-in on loopback enforces."""

import json
import time

import pytest

from tests.proof.tables import TRAITS, Table, all_sent, ask

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_reminder_in_an_archived_thread_reopens_it_and_the_board_goes_on_being_updated(wire):
    table = Table(wire.guild(), "Ann")
    table.channel = thread = table.channel.thread()
    await table.zombie()
    await table.gm.slash(thread, "game settings", pace="1h")
    await all_sent(wire)
    thread.archive()
    [(stored,)], now = ask(wire, "SELECT state FROM game WHERE id = ?", table.id), int(time.time())
    state, due = json.loads(stored), now + 600
    for deadline in state["table"]["deadlines"].values():
        deadline |= {"since": now - 3000, "due": due}
    ask(wire, "UPDATE game SET state = ?, due_at = ? WHERE id = ?", json.dumps(state), now, table.id)
    wire.gateway.ask_to_reconnect()
    await wire.until(lambda: table.players[0].id in thread.messages[-1].pinged and not thread.archived)
    await all_sent(wire)
    assert [f"<t:{due}:" in pin.text for pin in thread.pins] == [True]


async def test_names_at_their_longest_in_utf_16_fit_every_id_menu_and_form(wire):
    def longest(number):
        return chr(0x1F600 + number) + "🧟" * 39

    guild = wire.guild()
    here, gm, players = guild.channel(), guild.member("Gil"), [guild.member(name) for name in ("Ann", "Bob")]
    await gm.slash(here, "game new", game="zombie", pace="manual")
    for number, player in enumerate(players):
        traits, tools = (", ".join(map(longest, numbers)) for numbers in (range(len(TRAITS)), (5, 6, 6)))
        await player.slash(here, "game join", name=longest(number), traits=traits, tools=tools)
    await gm.slash(here, "game start")
    await all_sent(wire)
    assert (await players[0].click(here, "Act")).form
    assert "Incident" not in (await players[0].slash(here, "tag")).text
    told = await gm.slash(here, "gm infection", survivor=longest(1), action="infect")
    await gm.click(told, told.message.buttons[0])
    await all_sent(wire)
    assert [len(player.dm.messages) for player in players] == [0, 1]
    assert "Traceback" not in wire.bot.log


async def test_a_board_whose_posting_was_never_confirmed_is_not_posted_twice(wire):
    table = Table(wire.guild(), "Ann")
    (ann,), here = table.players, table.channel
    lost = wire.lose_reply(f"POST /channels/{here.id}/messages")
    await ann.slash(here, "game new", game="zombie", title="Before")
    await wire.until(lambda: lost.hits and "the sender will come back" in wire.bot.log)
    await ann.slash(here, "game settings", title="After")
    await all_sent(wire)
    boards = [message for message in here.messages if "Join" in message.buttons and not message.interaction]
    assert boards == here.pins and ["After" in board.text for board in boards] == [True]
