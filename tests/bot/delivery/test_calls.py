"""What a phone shows of a ping, and how people are named who are not pinged."""

import re

from dreadpost.messages.calls import with_call
from dreadpost.messages.post import BLOOD, Post
from dreadpost_rules.model import HOUR
from tests.bot.games.slasher.cast import in_the_gym
from tests.bot.games.zombie.party import end_day, open_game
from tests.bot.server import labels, text_of


def notifications(server):
    """The first line of each message that pinged anybody, less its mentions."""
    calls = [message for message in server.channel.history() if server.pinged(message)]
    for call in calls:
        first = call.content.partition("\n")[0]
        assert not call.flags.components_v2 and "What now?" in labels(call)
        assert all(f"<@{user}>" in first for user in server.pinged(call))
    return [re.sub(r"<@\d+>", "", call.content.partition("\n")[0]) for call in calls]


async def test_a_dawn_and_a_reminder_say_in_their_first_line_what_is_wanted(server):
    _, (ann, _) = await open_game(server, "Ann Bob", pace="24h")
    await server.wait(23 * HOUR)
    (wait,) = [wait for wait in (await server.record()).view(None).table.waits if wait.seats]
    dawn, reminder = notifications(server)
    assert "Day 1" in dawn and "needs your move" in dawn and wait.stake[:20] in reminder
    assert (await ann.click("What now?", server.channel.history()[-1])).private


async def test_a_turn_a_scene_a_conflict_and_a_vote_do_so_too(server):
    _, bob, _ = await in_the_gym(server)
    await bob.slash("conflict start", arena="Fighting", against="Cy", stakes="The keys")
    await bob.slash("game pause")
    turn, scene, conflict, vote = notifications(server)
    assert "frame scene 1" in turn.lower() and "Gym" in scene and "roll" in conflict.lower()
    assert "Stop the clock" in vote


async def test_a_heading_with_nothing_under_it_is_said_once(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann")
    await gm.slash("game start")
    assert "### Round 1" not in server.posts() and notifications(server)[-1].startswith("**Round 1.**")


async def test_a_dm_is_an_ordinary_message(server):
    gm, (ann,) = await open_game(server, "Ann")
    await gm.slash("gm whisper", player=ann, text="It itches.")
    (whisper,) = ann.dm.history()
    assert "whispers" in whisper.content.partition("\n")[0] and "It itches." in whisper.content


async def test_a_board_and_a_recap_print_names(server):
    gm, (ann,) = await open_game(server, "Ann", start=False)
    assert "**GM:** @Gil" in text_of(server.board) and "@Ann" in text_of(server.board)
    assert "<@" not in text_of(server.board)
    await gm.confirmed("game delete")
    _, bob, _ = await in_the_gym(server, "Di Ed Flo")
    assert "<@" not in text_of(server.board) + (await bob.slash("recap", whole=True)).text and not ann.dms


async def test_the_board_stays_pinned_where_it_is_and_the_dawn_leads_to_it(server):
    gm, (ann,) = await open_game(server, "Ann")
    board = server.board.id
    await end_day(gm)
    assert server.board.id == board and "Day 2" in text_of(server.board)
    assert "Day 2" in await ann.click("Board", server.channel.history()[-1])


async def test_a_heading_that_asks_gets_no_full_stop(server):
    await in_the_gym(server)
    _, call = with_call(Post("## Who is it?", BLOOD, pings=[1]), await server.record())
    assert call.text.startswith("**Who is it?** ")
