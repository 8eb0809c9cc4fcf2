"""A correction reaches the piece of writing that was meant, every copy of it, and nothing else."""

import pytest

from tests.bot.games.zombie.party import end_day, open_game
from tests.bot.posts.table import menu, stored, story, write
from tests.bot.server import text_of


def holding(server, words):
    (message,) = [message for message in server.channel.history() if words in text_of(message)]
    return message


@pytest.fixture(params=["zombie", "any"])
async def gm(server, request):
    if request.param == "zombie":
        return (await open_game(server, "Ann", [("physical", "Horde", 90)]))[0]
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann")
    await gm.slash("game start")
    return gm


async def dawn(gm, text):
    said = await gm.slash("gm dawn", text=text)
    return await gm.click("Confirm", said) if "Confirm" in said.labels else said


@pytest.mark.parametrize("in_a_box", [False, True])
async def test_fix_mends_the_dawn_and_leaves_the_prepared_scene(server, gm, in_a_box):
    await gm.slash("gm prep", text="A bell rings.")
    await dawn(gm, "Nihgt falls.")
    await (gm.submit(await gm.slash("fix"), text="Night falls.") if in_a_box else gm.slash("fix", text="Night falls."))
    for told in (server.story(), await story(gm)):
        assert "A bell rings." in told and "Night falls." in told and "Nihgt" not in told


async def test_a_dawn_and_a_scene_with_the_same_words_are_two_pieces(server, gm):
    await gm.slash("gm prep", text="Rain.")
    await dawn(gm, "Rain.")
    await gm.slash("fix", text="Snow.")
    assert server.story().count("Rain.") == server.story().count("Snow.") == 1


async def test_a_post_of_two_pieces_asks_which_and_a_deleted_scene_leaves_no_copy(server, gm):
    await gm.slash("gm prep", text="Zz bell rings.")
    await dawn(gm, "Night falls.")
    asked = await menu(gm, "Edit my post", holding(server, "Zz bell"))
    await gm.submit(await gm.select(asked, "Which", "Zz bell"), text="Zz gong sounds.")
    assert "Zz gong sounds." in server.story() and "Zz bell" not in await stored(server)
    asked = await menu(gm, "Delete my post", holding(server, "Zz gong"))
    await gm.click("Confirm", await gm.select(asked, "Which", "Zz gong"))
    assert "Zz" not in await stored(server) + server.story() and "Night falls." in server.story()


async def test_fix_goes_by_when_words_were_written_and_not_by_when_they_were_told(server):
    gm, (ann,) = await open_game(server, "Ann", [("physical", "Horde", 90)])
    await gm.slash("gm prep", text="A bell rings.")
    await ann.slash("order", what="Strong", against="Horde", narration="I sneak out.")
    for person in (gm, ann):
        await person.slash("say", text="Tpyo.")
    await end_day(gm)
    for person in (gm, ann):
        await person.slash("fix", text="Typo.")
    assert "A bell rings." in server.story() and "I sneak out." in server.story() and "Tpyo" not in server.story()


async def test_edit_my_post_outlasts_a_restart_and_gives_way_to_a_later_edit(server):
    _, (ann,) = await open_game(server, "Ann")
    post = await write(ann, "First.")
    await ann.member.edit(post, "Second.")
    await ann.submit(await menu(ann, "Edit my post", post), text="Third.")
    await server.restart()
    assert "Third." in await story(ann)
    await ann.member.edit(post, "Fourth.")
    assert "Fourth." in await story(ann)


async def test_add_to_the_story_keeps_no_aside_and_no_older_copy(server):
    gm, (ann,) = await open_game(server, "Ann")
    await gm.slash("game settings", chat=False)
    assert "nothing for the story" in await menu(ann, "Add to the story", await write(ann, "((Zz my dentist))"))
    post = await write(ann, "I bar the door. ((Zz brb)) [[2d6]]\n// Zz dinner")
    for _ in range(2):
        await menu(gm, "Add to the story", post)
    kept = await stored(server)
    assert "Zz" not in kept and "2d6" not in kept and kept.count("I bar the door.") == 1


async def test_an_aside_that_is_edited_into_prose_follows_each_later_edit(server):
    _, (ann,) = await open_game(server, "Ann")
    post = await write(ann, "((back soon))")
    for text in ("Zz first.", "Second."):
        await ann.member.edit(post, text)
    assert "Second." in await story(ann) and "Zz" not in await stored(server)
