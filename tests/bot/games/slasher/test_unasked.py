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
