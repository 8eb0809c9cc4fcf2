"""What a player has written or done is not passed over because they pressed nothing."""

import pytest

from dreadpost_rules.model import DAY
from tests.bot.games.slasher import cast
from tests.bot.posts.table import write


@pytest.mark.parametrize("posts", [True, False])
async def test_silence_undoes_nothing_of_a_player_who_is_posting_even_if_they_are_not_named(server, posts):
    ann, bob, _ = await cast.in_the_gym(server)
    await bob.confirmed("game undo")
    assert "Take back the framing of scene 1?" in server.story()
    if posts:
        await write(ann, "The lights go out, one by one.")
    await server.wait(3 * DAY + 60)
    assert bool((await server.record()).state.scene) == posts


@pytest.mark.parametrize("way", ["Do it", "Narrate and roll", "/roll", "[[Liar]]"])
async def test_what_a_rolls_words_name_is_rolled_with_what_was_picked_unless_brackets_list_the_dice(server, way):
    ann, bob, _ = await cast.in_the_gym(server)
    await write(ann, "It steps out. [[attack Bob]]")
    words = "I was an athlete once, and I vault the bench."
    if way == "Do it":
        await cast.fill(bob, way, await bob.slash("next"), text=words, what=["Liar"], order="Ask")
    elif way == "Narrate and roll":
        await cast.fill(bob, way, await bob.slash("tag", what="Liar"), text=words)
    elif way == "/roll":
        await bob.slash("tag", what="Liar")
        await bob.slash("roll", narration=words)
    else:
        await write(bob, f"{words} {way}")
    rolled = await cast.details(bob)
    assert [name in rolled for name in ("Liar", "Athlete", "Coach")] == [True, way != "[[Liar]]", False]


async def test_whoever_posts_from_off_screen_is_told_once_and_in_private_that_nobody_walks_in(server):
    ann, bob, _, di = await cast.open_game(server, "Ann Bob Cy Di")
    assert server.posts()[0].startswith("**A slasher story")
    await ann.slash("scene frame", location="Gym", cast="Bob, Cy")
    before = len(server.posts())
    for player in (ann, bob, di, di):
        await write(player, "I run down to the gym to help them.")
    assert ["off screen" in dm for dm in di.dms] == [True] and not ann.dms + bob.dms
    assert len(server.posts()) == before + 4 and "off screen" not in await di.slash("recap", whole=True)


async def test_nothing_is_named_for_a_player_by_a_box_that_they_did_not_write_in(server):
    ann, bob, _ = await cast.open_game(server)
    await write(ann, "Dusk. [[frame Gym: Bob, Cy (quiet)]]")
    form = await bob.click("Do it", await bob.slash("next"))
    assert not any(part["component"].get("value") for part in form.form["components"])
    await bob.submit(form, entries="Draws comics 1d8", text="I hide the sketchbook.")
    assert "More about **Bob**: Draws comics." in server.story()


async def test_the_slashers_victim_reads_the_stakes_from_their_own_side(server):
    ann, bob, _ = await cast.in_the_gym(server)
    await write(ann, "It steps out. [[attack Bob]]")
    page = await bob.slash("next")
    assert "Roll against the slasher" in page and "If you win: It is shaken off" in page
