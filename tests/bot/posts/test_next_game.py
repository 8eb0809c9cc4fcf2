"""A channel outlives its games, and an earlier one must not disturb the one that has it now."""

import pytest

from tests.bot.games.zombie.party import open_game
from tests.bot.posts.table import answer, answers, rolls, stored, story, write

HORDE = [("physical", "Horde", 90)]


async def is_heard(server, player):
    await write(player, "I bar the door.")
    await write(player, "I swing. [[Strong vs Horde]]")
    return await rolls(server) == 1 and "I bar the door." in await story(player)


@pytest.mark.parametrize("how", ["epilogue", "erasure"])
async def test_a_move_in_a_closed_game_leaves_the_next_one_listening(server, how):
    gm, (ann,) = await open_game(server, "Ann")
    await gm.confirmed("game end")
    form = await ann.click("Write my epilogue")
    _, (bob, _) = await open_game(server, "Bob Cy", HORDE)
    if how == "epilogue":
        assert "I sail away." in await ann.submit(form, text="I sail away.")
    else:
        assert "Erased" in await ann.confirmed("privacy", action="erase")
    assert await is_heard(server, bob)


async def test_a_game_that_moves_to_where_a_later_one_closed_is_the_one_listened_to(server):
    first = server.channel
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE, pace="24h")
    running, server.channel = await server.record(), server.guild.create_text_channel("second")
    other, (cy,) = await open_game(server, "Cy")
    await other.confirmed("game end")
    form = await cy.click("Write my epilogue")
    await gm.slash("game move", where=first, channel=server.channel)
    await cy.submit(form, text="I sail away.")
    assert await is_heard(server, ann)
    await server.restart()
    # What was edited or deleted during an outage is looked for only in these.
    channel = server.bot.inbox.listener.channels[server.channel.id]
    assert (channel.game_id, channel.live) == (running.id, True)


async def test_a_post_of_a_closed_game_cannot_be_put_right_into_the_next(server):
    gm, (ann,) = await open_game(server, "Ann", HORDE)
    (notice,) = answers(server, await write(ann, "I swing. [[Zzz vs Horde]]"))
    await gm.confirmed("game end")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann")
    await gm.slash("game start")
    form = await ann.click("Put it right", notice)
    assert "moved on" in await ann.submit(form, move="1d20")
    assert not (await server.record()).state.rolls


@pytest.mark.parametrize("since", ["another game", "a substitute"])
async def test_new_brackets_in_a_post_that_can_make_no_move_are_answered_and_the_old_ones_go(server, since):
    gm, (ann,) = await open_game(server, "Ann", HORDE)
    post = await write(ann, "I swing. [[Zzold vs Horde]]")
    if since == "a substitute":
        await gm.confirmed("game replace", player=ann, substitute=server.person("Sub"))
    else:
        await gm.confirmed("game end")
        await open_game(server, "Bob", HORDE)
    await ann.member.edit(post, "I swing. [[Strong vs Horde]]")
    assert "makes no move" in answer(server, post) and "Zz" not in await stored(server)
