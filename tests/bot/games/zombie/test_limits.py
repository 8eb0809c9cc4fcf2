"""simcord refuses any message past Discord's limits, which would fail these."""

import pytest

from dreadpost.engine.moves import Submission
from dreadpost_rules.zombie.desk import AddThreat
from dreadpost_rules.zombie.state import MOST_SURVIVORS, MOST_THREATS, STACKS
from tests.bot.games.zombie.party import act, end_day
from tests.bot.server import text_of


def longest(number, limit):
    """As long as a name may be, and as much longer as escaping can make it."""
    return f"{number:02}".ljust(limit, "*")


@pytest.mark.long
async def test_the_largest_game_fits_discords_limits(server):
    server.env.settle_timeout = 25
    gm = server.person("Gil")
    await gm.slash("game new", game="zombie", scenario="blank", title=longest(0, 80))
    players = [server.person(f"p{number}") for number in range(MOST_SURVIVORS)]
    for number, player in enumerate(players):
        traits, tools = (", ".join(longest(n, 40) for n in numbers) for numbers in (range(4), range(4, 7)))
        await player.slash("game join", name=longest(number, 40), traits=traits, tools=tools)
    assert "full" in await server.person("late").slash("game join")
    assert all(f"**{number:02}" in text_of(server.board) for number in range(MOST_SURVIVORS))
    game_id = (await server.record()).id
    threats = [
        AddThreat(stack=stack, name=longest(number, 80), level=999, description="[\n" * 250)
        for stack in STACKS
        for number in range(MOST_THREATS)
    ]
    await server.play(*(Submission(game_id, threat, gm.id) for threat in threats))
    await gm.slash("game start")

    narration = "#q\n" * 1333 + "z"
    await act(players[0], "physical", "00, 04, 05, 06", narration)
    assert server.story().count("#q") == 1333
    for number, player in enumerate(players[1:]):
        await act(player, STACKS[number % 4], "00")
    details = await players[0].click("Details", server.board)
    assert all(f"**{number:02}" in details for number in range(MOST_SURVIVORS))
    assert "Finish two to be safe" in text_of(server.board)

    await end_day(gm)
    assert "## Day 2" in text_of(server.board)
    assert (await gm.slash("gm secrets")).text.count("level 999") == 4 * MOST_THREATS
    assert len(await gm.suggestions("gm threat edit", "threat")) == 25
    assert (await players[5].click("Act")).form
    assert "Survivors" in await players[5].slash("board")
