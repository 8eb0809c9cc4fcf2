"""Questions about what a post meant, offers of the move that its prose names, and the other ways to write prose."""

import pytest

from dreadpost_rules import cues
from dreadpost_rules.model import DAY
from tests.bot.games.slasher import cast
from tests.bot.games.zombie.party import open_game
from tests.bot.posts.table import answer, answers, menu, rolls, stored, story, write
from tests.bot.server import labels, text_of

HORDE = [("physical", "Horde", 90)]
OLD_MANNER = "I hold the door.\n**Trait: Strong (4d6), Tool: Axe (2d6)**"


async def open_table(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    for player in (ann, bob):
        await player.slash("game join", name=player.name, entries="Spot: 1d20+4")
    await gm.slash("game start")
    return ann, bob


async def test_a_move_in_an_aside_is_asked_about_and_the_aside_is_never_stored(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "I hold it. ((Zzwith my axe [[Strong, Axe vs Horde]]))")
    assert "in an aside" in answer(server, post) and not await rolls(server) and "Zz" not in await stored(server)
    await server.restart()
    assert "somebody else's" in await bob.click("Make that move", *answers(server, post))
    await ann.click("Make that move", *answers(server, post))
    assert "Axe" in answer(server, post) and await rolls(server) == 1 and (await story(bob)).count("I hold it.") == 1


@pytest.mark.parametrize(
    ("label", "told", "rolled"),
    [
        ("Make that move", "I pick the lock.", True),
        ("It is only story", "Spot]]", False),
        ("Leave it out", "Dock 9", False),
    ],
)
async def test_words_in_doubt_are_kept_and_take_no_turn_until_the_answer(server, label, told, rolled):
    ann, bob = await open_table(server)
    post = await write(ann, "Dock 9 // midnight. I pick the lock. [[Spot]]")
    assert "pick the lock" in await story(bob) and not (await server.record()).state.posted
    await server.restart()
    await ann.click(label, *answers(server, post))
    assert bool(answers(server, post)) == rolled and len((await server.record()).state.posted) == 1
    await server.restart()
    assert next(line for line in (await story(bob)).splitlines() if "Dock 9" in line).endswith(told)


async def test_a_clear_move_is_made_while_another_is_asked_about(server):
    ann, _ = await open_table(server)
    post = await write(ann, "> I creep in. [[1d1+6]]\nHello? [[1d1+2]]")
    await ann.click("Make that move", answers(server, post)[0])
    told = " ".join(map(text_of, answers(server, post)))
    assert "= **3**" in told and "= **7**" in told and "Did you mean" not in told


async def test_an_edit_or_a_played_post_is_asked_about_too(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "I hold it.")
    await ann.member.edit(post, "I hold it. (([[Strong vs Horde]]))")
    assert "in an aside" in answer(server, post)
    await gm.slash("game settings", chat=False)
    quoted = await write(bob, "> I shove. [[Quick vs Horde]]\nDo I?")
    assert "chat" in answer(server, quoted)
    await bob.click("Make that move", await menu(bob, "Play this post", quoted))
    assert await rolls(server) == 1


async def test_commands_and_asides_take_no_turn(server):
    ann, bob = await open_table(server)
    for typed in ("!r 1d20+Zz", f"<@{bob.id}> ((is a Zzroll needed?))"):
        assert not answers(server, await write(ann, typed))
    assert not (await server.record()).state.posted and "Zz" not in await stored(server)


async def test_prose_that_names_a_move_is_offered_it_once_a_wait(server):
    gm, (ann, bob, cy) = await open_game(server, "Ann Bob Cy", [*HORDE, ("science", "Radio", 90)])
    assert not answers(server, await write(ann, "I am strong, and I use my axe."))
    post = await write(ann, OLD_MANNER.replace("door", "door on the horde"))
    assert "Strong, Axe vs horde" in answer(server, post) and labels(*answers(server, post)) == ["Make that move"]
    others = [await write(player, "I help.\nTrait: Quick") for player in (bob, cy)]
    await server.restart()
    assert not answers(server, await write(ann, "Again!\nTrait: Strong"))
    await ann.click("Make that move", *answers(server, post))
    assert "Horde" in answer(server, post) and await rolls(server) == 1
    await bob.slash("tag", what="Quick", against="Horde")
    assert answers(server, others[0])
    await bob.slash("roll", narration="I shove.")
    await server.wait(1)
    assert [len(answers(server, each)) for each in others] == [0, 1]
    await gm.slash("gm dawn", text="Morning.")
    await server.wait(1)
    assert not answers(server, others[1]) and answers(server, await write(cy, "Now.\nTrait: Quick"))


async def test_a_trait_that_is_edited_in_is_offered_and_the_offer_outlives_a_typo(server):
    _, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "I hold teh door.")
    await ann.member.edit(post, OLD_MANNER.replace("the", "teh"))
    await server.wait(1)
    await ann.member.edit(post, OLD_MANNER)
    await ann.click("Make that move", *answers(server, post))
    assert await rolls(server) == 1 and (await story(ann)).count("I hold the door.") == 1


async def test_the_last_post_of_a_round_is_offered_its_roll_too(server):
    ann, bob = await open_table(server)
    await write(bob, "I wait.")
    post = await write(ann, "I peer in. Rolling Spot vs 15.")
    await ann.click("Make that move")
    assert "rolls **Spot vs 15**" in text_of(answers(server, post)[-1])


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        (OLD_MANNER, ["Strong", "Axe"]),
        *(
            (f"I hold it. {cue}", ["Strong", "Axe"])
            for cue in ("(Strong + axe)", "**Strong, Axe**", "Strong 4d6 + Axe")
        ),
        *((f"I hold it. {cue}", ["Strong", "Axe"]) for cue in ("Tagging strong and my axe.", "Strong, Axe vs Horde")),
        ("I hold it.\n**Trait:** Strong\n**Tools:** Axe, First aid kit", ["Strong", "Axe", "First aid kit"]),
        *((text, ["Strong"]) for text in ("I use Strong to hold it.", "Strong check!", "Ann rolls Strong.")),
        ("Long day. I rest.", ["rest"]),
        ("I'll roll 2d6+1 for it.", ["2d6+1"]),
        *(
            (text, None)
            for text in ("A strong wind.", "I use my axe.", "Should I roll Strong?", '"Roll Strong," I say.')
        ),
        *((text, None) for text in ("I rest my axe on the wall.", "The rest.", "")),
    ],
)
def test_what_reads_like_a_move(text, hand):
    cue = cues.find(text, ["Strong", "Axe", "First aid kit"], ["rest"])
    assert (cue and cue.hand) == hand


async def test_say_reads_brackets_and_asides_as_a_post_does(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    await ann.slash("say", text="I hold it. ((Zzbrb)) [[Strong vs Horde]] [[1d1+4]]")
    told = await story(bob)
    assert await rolls(server) == 1 and told.count("I hold it.") == 1 and "= **5**" in told and "[[" not in told
    assert "Zz" not in await stored(server)
    await gm.confirmed("game amend", subject="Bob", field="wounded", value="yes", reason="A bite")
    asked = await bob.slash("say", text="Dock 9 // midnight. I shove. [[Quick vs Horde]]")
    await server.restart()
    await bob.click("Make that move", asked)
    assert await rolls(server) == 2 and "Dock 9 // midnight. I shove." in await story(ann)


async def test_a_say_whose_move_must_be_confirmed_keeps_its_brackets(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    await gm.confirmed("game amend", subject="Ann", field="wounded", value="yes", reason="A bite")
    await ann.click("Confirm", await ann.slash("say", text="One last stand. [[Strong vs Horde]]"))
    assert await rolls(server) == 1


async def test_a_narration_and_a_correction_keep_no_aside_and_ask_about_brackets(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    await ann.slash("tag", what="Strong", against="Horde")
    asked = await ann.slash("roll", narration="I shove. [[Strong]] ((late))")
    assert "makes no move here" in asked and not await rolls(server)
    await ann.click("Leave the brackets out", asked)
    assert await rolls(server) == 1 and "I shove.\n" in await story(bob)
    assert "Zztypo" in await ann.slash("fix", text="I push. ((Zztypo))") and "Zz" not in await stored(server)
    await ann.click("Keep them as words", await ann.slash("fix", text="The sign says [[exit]]."))
    assert "exit]]" in await story(bob)


@pytest.mark.parametrize("later", ["Dock 9 // midnight. [[Spot vs 13]]", "Dock 9 // midnight. [[Spot]]", "[[Nope]]"])
async def test_a_question_outlasts_the_reply_to_a_later_post_and_a_later_move(server, later):
    ann, _ = await open_table(server)
    first = await write(ann, "I hold it. ((with my eyes [[Spot]]))")
    second = await write(ann, later)
    await server.restart()
    await ann.click("Make that move", *answers(server, first))
    assert "rolls **Spot**" in answer(server, first)
    if "Dock" in later:
        await write(ann, "And again. [[Spot vs 5]]")
        await ann.click("Make that move", *answers(server, second))
        assert "rolls **Spot" in answer(server, second)


async def test_a_question_goes_once_its_move_is_written_again_and_says_so_if_it_lapses(server):
    ann, bob = await open_table(server)
    first, other = [await write(player, "I hold it. ((with my eyes [[Spot]]))") for player in (ann, bob)]
    await write(ann, "[[spot]]")
    assert not answers(server, first)
    await server.wait(3 * DAY + 1)
    assert "not made" in answer(server, other) and "Spot" in answer(server, other)
    assert not labels(*answers(server, other))


@pytest.mark.parametrize(
    ("text", "label"), [("I hit it. ((should I do [[all]]?))", "Make that move"), ("I hit it. [[roll]]", "All of them")]
)
async def test_a_question_makes_no_move_in_a_later_exchange(server, text, label):
    ann, bob, _ = await cast.in_the_gym(server)
    server.dice.update({"slasher": 4, "seat2": 1})
    await write(ann, "It steps out. [[attack Bob]]")
    (asked,) = answers(server, await write(bob, text))
    assert "No move was made" not in text_of(asked)
    await bob.slash("tag", what="Liar")
    await bob.slash("roll")
    await write(bob, "Ow. [[blow Bloodied]]")
    before = (await server.record()).state.conflict
    assert before.exchange == 2 and "out of date" in await bob.click(label, asked)
    assert (await server.record()).state.conflict == before
