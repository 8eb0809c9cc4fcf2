"""Posts by people who have not read the rules."""

from tests.bot.games.zombie.party import open_game, split_into_teams
from tests.bot.posts.table import answer, answers, rolls, stored, story, write
from tests.bot.server import labels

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
    assert "“Quick vs Horde” cannot follow “Strong vs Horde”. Leave one" in answer(server, twice) and not await rolls(
        server
    )
    assert "`/game undo`" in answer(server, await write(ann, "[[Undo]]"))
    assert "no move in the game" in answer(server, await write(ann, "I swing. [[4d6]]"))


async def test_a_roll_whose_post_has_no_words_gets_them_in_the_form(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "[[Strong vs Horde]]")
    await ann.submit(await ann.click("Put it right"), narration="I shove.")
    assert "I shove." in answer(server, post) and (await story(bob)).count("I shove.") == 1


async def test_a_game_that_reads_dice_gets_its_players_rolls_and_not_its_gms(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann", entries="Wits: 4")
    assert "= **1**" in answer(server, await write(ann, "[[1d1]]"))
    await gm.slash("game start")
    assert "= **5**" in answer(server, await write(ann, "I look. [[1d1+Wits]]"))
    assert "= **1**" in answer(server, await write(gm, "It stirs. [[1d1]]"))
    assert (await stored(server)).count("table.FreeRolled") == 2
    await ann.slash("fix", name="Isla")
    assert "**Isla**: Wits 4 → **3**" in answer(server, await write(gm, "It bites. [[ann’s wits -1]]"))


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


async def test_a_move_in_a_quote_or_in_code_is_asked_about_unless_it_is_an_example(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, '> "Get back!" I shout. [[Strong vs Horde]]\nNice one.')
    assert "in a quote" in answer(server, post) and not await rolls(server)
    await ann.click("Make that move")
    assert await rolls(server) == 1 and not answers(server, await write(ann, "Type `[[ready]]`"))
    assert "Make that move" in labels(*answers(server, await write(bob, "I sit. `[[rest]]`")))


async def test_a_command_sent_as_text_is_answered_and_kept_out_of_the_story(server):
    _, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    ready = answer(server, await write(ann, "/Ready"))
    assert "Type `/ready`" in ready and "can read it" not in ready
    assert "Everyone here can read it" in answer(server, await write(ann, "/whisper I Zzsteal. [[1d6]]"))
    assert "Type `/game`" in answer(server, await write(server.person("Eve"), "/game join"))
    roll = await write(ann, "/r 1d1+1")
    await ann.click("Make that move")
    assert "= **2**" in answer(server, roll) and not answers(server, await write(ann, "/sighs/ Fine."))
    told = await story(ann)
    assert "sighs" in told and "/Ready" not in told and "/r " not in told and "Zz" not in await stored(server)


async def test_a_refused_move_takes_no_turn_until_it_is_mended(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    for player in (ann, bob):
        await player.slash("game join", name=player.name, entries="Wits: 4")
    await gm.slash("game start")
    post = await write(ann, "I look. [[1d6+Wots]]")
    assert not (await server.record()).state.posted
    await ann.member.edit(post, "I look. [[1d6+Wits]]")
    assert len((await server.record()).state.posted) == 1


async def test_an_absent_player_who_posts_is_offered_the_way_back_once(server):
    _, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    await ann.slash("away", until="3 days")
    first, second = await write(ann, "I'm back, sorry!"), await write(ann, "I pick up my axe.")
    assert "still away" in answer(server, first) and not answers(server, second)
    await ann.click("I'm back", *answers(server, first))
    assert not (await server.record()).state.table.away


async def test_a_mention_or_a_members_name_in_brackets_stands_for_that_players_character(server):
    _, (ann, bob, cy) = await open_game(server, "Ann_92 Bob Cy", HORDE)
    await ann.slash("fix", name="Rook")
    await write(ann, "I shove. [[Strong vs Horde]]")
    assert "help Rook with" in answer(server, await write(bob, "Me too. [[help Annie]]"))
    await write(bob, f"Me too. [[help <@{ann.id}> with quick]]")
    await write(cy, "And me. [[help ann with quick]]")
    assert await rolls(server) == 3
    assert "Rook" in answer(server, await write(cy, "Here. [[give Rope to @Ann_92]]"))
    assert "Joining takes a button" in answer(server, await write(server.person("Eve"), "[[join]]"))


async def test_a_mission_roll_in_the_wrong_channel_is_sent_to_the_right_one(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    red, _ = await split_into_teams(server, gm, [ann, bob], "Red Blue")
    await gm.confirmed("gm mission", name="Mast", stack="science", level=12)
    post = await write(ann, "I climb. [[Strong vs Mast]]")
    assert answer(server, post).endswith(f"again in <#{red.id}>.") and labels(*answers(server, post)) == ["What now?"]
    told = answer(server, post)
    await write(ann, "I climb. [[Strong vs Mast]]", red)
    assert answer(server, await write(ann, "Again. [[Strong vs Mast]]")) == told


async def test_an_old_aside_that_is_given_a_move_makes_it_neither_after_a_restart_nor_for_a_mended_typo(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    aside = await write(bob, "((wait))")
    await bob.slash("rest")
    await bob.slash("rest", cancel=True)
    await bob.member.edit(aside, "I swign. [[Strong vs Horde]]")
    await server.restart()
    assert "I swign." in await story(ann)
    await bob.member.edit(aside, "I swing. [[Strong vs Horde]]")
    assert "I swing." in await story(ann) and "That edit makes no move" in answer(server, aside)
    assert await rolls(server) == 0
