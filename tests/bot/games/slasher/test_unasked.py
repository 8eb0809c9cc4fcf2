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
