"""Posts by people who have not read the rules."""

import discord

from dreadpost.demo.simulator import as_the_bot
from tests.bot.games.zombie.party import open_game
from tests.bot.posts.table import answer, answers, rolls, stored, story, write
from tests.bot.server import labels, text_of

HORDE = [("physical", "Horde", 90)]


async def test_single_brackets_are_asked_about_only_if_their_move_could_be_made(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    assert not answers(server, await write(ann, "Not again. [sighs]"))
    post = await write(ann, "I shove. [Strong vs Horde]")
    assert "double brackets" in answer(server, post) and not await rolls(server)
    await ann.click("Make that move")
    assert "leads against" in answer(server, post) and await rolls(server) == 1
    post = await write(bob, "I help. [[Quick vs Horde]")
    await bob.member.edit(post, "I help. [[Quick vs Horde]]")
    assert "Quick" in answer(server, post) and await rolls(server) == 2
    assert [(await story(ann)).count(words) for words in ("sighs", "I shove", "I help")] == [1, 1, 1]


async def test_a_refusal_names_the_bracket_at_fault_or_the_command_that_was_meant(server):
    _, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    twice = await write(ann, "Twice. [[Strong vs Horde]] [[Quick vs Horde]]")
    assert "“Quick vs Horde” cannot follow “Strong vs Horde”" in answer(server, twice) and not await rolls(server)
    assert "`/game undo`" in answer(server, await write(ann, "[[Undo]]"))
    assert "no move in the game" in answer(server, await write(ann, "I swing. [[4d6]]"))


async def test_a_roll_whose_post_has_no_words_gets_them_in_the_form(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "[[Strong vs Horde]]")
    await ann.submit(await ann.click("Put it right"), narration="I shove.")
    assert "I shove." in answer(server, post) and (await story(bob)).count("I shove.") == 1


async def test_a_move_in_a_side_thread_is_sent_back_to_the_channel(server):
    _, (ann,) = await open_game(server, "Ann", HORDE)
    channel = server.bot.get_channel(server.channel.id)
    await as_the_bot(server.env, lambda: channel.create_thread(name="Chat", type=discord.ChannelType.public_thread))
    (thread,), before = server.channel.threads, await stored(server)
    await write(server.person("Eve"), "Me too. [[rest]]", thread)
    await write(ann, "I shove. [[Strong vs Horde]]", thread)
    _, _, told = thread.history()
    assert f"<#{channel.id}>" in text_of(told) and await stored(server) == before


async def test_a_game_that_reads_dice_gets_its_players_rolls_and_not_its_gms(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann", entries="Wits: 4")
    assert "= **1**" in answer(server, await write(ann, "[[1d1]]"))
    await gm.slash("game start")
    assert "= **5**" in answer(server, await write(ann, "I look. [[1d1+Wits]]"))
    assert "= **1**" in answer(server, await write(gm, "It stirs. [[1d1]]"))
    assert (await stored(server)).count("table.FreeRolled") == 2


async def test_a_picture_with_no_words_is_linked_to_its_post(server):
    _, (ann,) = await open_game(server, "Ann")
    post = await write(ann, "", attachments=[("map.png", b"\x89PNG")])
    assert f"/{server.channel.id}/{post.id})" in await story(ann)


async def test_an_edit_outside_the_brackets_gets_the_answer_that_fits_now(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    await gm.confirmed("game amend", subject="Ann", field="wounded", value="yes", reason="A bite")
    post = await write(ann, "[[Strong vs Horde]]")
    assert "Put it right" in labels(*answers(server, post))
    await ann.member.edit(post, "One last stand. [[Strong vs Horde]]")
    await server.restart()
    assert labels(*answers(server, post)) == ["Confirm", "Cancel"]
