import pytest

from dreadpost_rules.model import DAY, HOUR
from tests.bot.games.slasher import cast
from tests.bot.games.zombie.party import TRAITS, act, end_day, open_game
from tests.bot.server import text_of
from tests.bot.timing import now, pings, stamps, utc

pytestmark = pytest.mark.usefixtures("daily_poll")


async def test_somebody_away_is_not_called_is_safe_and_is_back_on_their_date(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", pace="24h", threats=[("science", "Serum", 90)])
    left = await ann.slash("away", until="Saturday", zone="Tokyo")
    assert not left.private and stamps(left.text) == [utc("2026-01-03 03:00")]
    await server.wait(DAY)
    assert "**Ann** sits out while their player is away" in server.story()
    assert len(pings(server, ann)) == 1 and len(pings(server, bob)) == 3
    await server.wait(DAY + 4 * HOUR)
    assert "**Ann** is back." in server.story()


async def test_away_works_by_button_and_form_and_remembers_the_zone(server):
    _, (ann,) = await open_game(server, "Ann")
    form = await ann.click("I'll be away", await ann.click("Safety and time", await ann.slash("sheet")))
    assert "like Friday, 14 March" in await ann.submit(form, until="3/4")
    await ann.submit(await ann.slash("away"), until="tomorrow", zone="Berlin")
    assert "is back" in await ann.slash("back")
    assert stamps((await ann.slash("away", until="14 March")).text) == [utc("2026-03-14 11:00")]
    assert "is back" in await ann.click("I'm back")


async def test_a_date_with_no_zone_says_how_it_was_read_and_a_bad_one_is_refused(server):
    _, (ann,) = await open_game(server, "Ann")
    assert "next 90 days" in await ann.slash("away", until="2025-12-25")
    assert "not playing" in await server.person("Eve").slash("away")
    assert "neither away nor benched" in await ann.slash("back")
    assert "I read that in UTC time" in await ann.slash("away", until="Friday")
    assert stamps((await ann.slash("away", until="3 days")).text) == [now(server) + 3 * DAY]


async def test_two_missed_deadlines_bench_a_player_and_one_click_brings_them_back(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", pace="1h", threats=[("science", "Serum", 90)])
    for _ in range(2):
        await bob.slash("rest")
        await server.wait(HOUR)
    assert "**Ann** is benched after two missed deadlines" in server.story()
    assert "**Waiting for** Bob." in text_of(server.board)
    await ann.click("I'm back")
    assert "**Waiting for** Ann and Bob." in text_of(server.board)


async def test_with_no_clock_and_no_gm_even_the_last_player_left_can_go_on(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", referee="bot", threats=(), scenario="low-water")
    await act(ann, "physical")
    await act(bob, "science")
    await ann.slash("ready")
    assert "**Waiting for** Bob." in text_of(server.board) and "`/game skip`" in text_of(server.board)
    await ann.submit(await ann.click("Go on without…", await ann.slash("sheet")), who="Bob")
    assert "Stop waiting for Bob" in pings(server, bob)[-1][1]
    await server.wait(3 * DAY)
    assert "The story goes on without **Bob**" in server.story() and "## Day 2" in text_of(server.board)


async def test_a_slasher_table_with_no_clock_gets_past_a_vanished_framer_by_majority(server):
    ann, bob, cy = await cast.open_game(server)
    assert "`/game skip`" in text_of(server.board)
    await bob.slash("game skip", player=ann)
    await cy.click("Agree")
    assert "frame scene 1" in pings(server, bob)[-1][1]
    assert "not awaited as it is" in await bob.slash("game skip", character="ann")


async def test_a_player_who_is_still_there_can_object_to_being_skipped(server):
    ann, bob, _ = await cast.open_game(server)
    await bob.slash("game skip", character="Ann")
    await ann.click("Object")
    await server.wait(3 * DAY)
    assert "The table says no." in server.story() and not (await server.record()).state.table.away


async def test_with_no_clock_and_the_gm_away_a_day_ends_when_all_are_ready(server):
    gm, (ann,) = await open_game(server, "Ann")
    await gm.slash("away", until="a week")
    assert "Dusk comes when all are ready." in text_of(server.board)
    await ann.slash("ready")
    assert "## Day 2" in text_of(server.board)


async def test_a_late_joiner_comes_in_at_dawn_or_frames_last(server):
    gm, _ = await open_game(server, "Ann")
    bob = server.person("Bob")
    await gm.slash("game settings", joining="open")
    assert "at dawn" in await bob.slash("game join", name="Bob", traits=TRAITS)
    await end_day(gm)
    assert "**Bob** comes in out of the dark." in server.story() and "Day 2" in pings(server, bob)[0][1]

    server.channel = server.guild.create_text_channel("other")
    players = await cast.open_game(server, "Cy Di Ed")
    await players[0].slash("game settings", joining="open")
    await bob.slash("game join", name="Bob", **cast.SHEET)
    for player in players:
        assert not pings(server, bob)
        await player.click("Pass my turn")
    assert "frame scene 1" in pings(server, bob)[0][1]
