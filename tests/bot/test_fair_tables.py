"""Ways to lose a seat, a day or a post that show only through the whole bot."""

from dreadpost.demo.simulator import as_the_bot
from dreadpost_rules.model import DAY
from tests.bot.games.zombie.party import act, open_game
from tests.bot.server import text_of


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


async def test_with_no_gm_a_game_goes_on_when_a_teams_channel_is_deleted_during_a_mission(server):
    players = ann, _ = server.people("Ann Bob")
    rooms = {name: server.guild.create_text_channel(name) for name in ("red", "blue")}
    await ann.slash("game new", game="zombie", referee="bot")
    await ann.confirmed("gm threat import", file=("a.csv", b"stack,name\nscience,Mould"))
    for player in players:
        await player.click("Quick join")
    for name, channel in rooms.items():
        await ann.slash("gm team add", name=name, channel=channel)
    await ann.slash("gm team deal")
    await ann.click("Start the game")
    for _ in range(3):
        for player in players:
            await player.slash("ready")
    assert "## Mission" in server.story(rooms["red"])
    await as_the_bot(server.env, server.bot.get_channel(rooms["red"].id).delete)
    await server.wait(DAY + 60)
    assert not (await server.record()).state.table.paused and "Day 5" in text_of(server.board)
