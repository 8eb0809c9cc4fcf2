import re

import pytest

from tests.bench.wordiness import play

# The mean for five players in release 0.2.0, as counted by `python -m tests.bench.wordiness`.
BEFORE = 42_400


@pytest.mark.parametrize("players", [5, 8])
@pytest.mark.long
async def test_no_message_of_a_whole_game_is_over_a_screenful(server, players):
    messages, board = await play(server, players, seed=0)
    assert max(message.own for message in [*messages, board]) <= 1200
    assert players > 5 or sum(message.own for message in messages) <= BEFORE / 2
    assert not re.findall(r".*[a-z,] \**The (?:slasher|narrator).*", "\n".join(message.text for message in messages))
