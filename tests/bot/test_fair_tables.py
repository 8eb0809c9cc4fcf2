"""Ways to lose a seat, a day or a post that show only through the whole bot."""

from dreadpost_rules.model import DAY
from tests.bot.games.zombie.party import act, open_game


async def test_a_gm_who_only_narrates_in_ordinary_messages_is_not_deposed(server, daily_poll):
    gm, (ann,) = await open_game(server, "Ann")
    for _ in range(4):
        await server.wait(2 * DAY)
        await gm.member.send(server.channel, "The rain goes on.")
    assert "has been here lately" in await ann.slash("game takeover")


async def test_the_gm_ending_the_day_twice_as_the_last_player_is_ready_ends_one_day(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", [("physical", "Horde", 1), ("physical", "Gate", 9)])
    await act(ann, "Horde")
    await bob.slash("rest")
    await ann.slash("ready")
    async with server.at_once():
        for person, command in ((bob, "ready"), (gm, "gm day"), (gm, "gm day")):
            await person.member.slash(server.channel, command)
    assert server.story().count("Dusk falls") == 1 and "Wounded" not in server.story()
