import re

import pytest

from dreadpost_rules.model import DAY, HOUR, MINUTE
from tests.bot.games.zombie.party import act, open_game, split_into_teams
from tests.bot.server import text_of
from tests.bot.timing import deadline, now, pings, stamps, utc, wait_until

pytestmark = pytest.mark.usefixtures("daily_poll")

HARMLESS = [("science", "Serum", 90)]


async def test_the_lobby_shows_its_terms_and_a_typed_pace_is_echoed_as_a_timestamp(server):
    gm = server.person("Gil")
    assert "like New York" in await gm.slash("game new", game="zombie", pace="8pm CST")
    opened = await gm.slash("game new", game="zombie", pace="8pm New York, weekends off")
    assert stamps(opened.text) == [utc("2026-01-02 01:00")]
    await gm.slash("game settings", limits="No harm to animals", rule="ties equal-wins")
    lobby = text_of(server.board)
    assert f"daily at 20:00 America/New\\_York, weekends off (<t:{utc('2026-01-02 01:00')}:t> for you)" in lobby
    assert "No harm to animals" in lobby and "matching the level beats it" in lobby
    assert stamps((await gm.slash("game settings", pace="a day and a half")).text) == [now(server) + 36 * HOUR]


async def test_dusk_keeps_to_the_local_clock_when_it_changes(server):
    await server.restart(down_for=utc("2027-03-13 01:00") - now(server))
    await open_game(server, "Ann", HARMLESS, pace="20:00 New York")
    assert await deadline(server) == utc("2027-03-14 01:00")
    await wait_until(server, "2027-03-14 01:00")
    assert "## Day 2" in text_of(server.board) and f"<t:{utc('2027-03-15 00:00')}:R>" in text_of(server.board)


async def test_a_reminder_goes_only_to_the_awaited_and_comes_once_more_after_an_extension(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", pace="4h")
    await bob.slash("rest")
    await server.wait(3 * HOUR)
    await gm.slash("game extend", duration="a day")
    await server.wait(DAY)
    _, (_, first), (_, second) = pings(server, ann)
    assert "Nobody is on Horde: everyone takes a wound" in first
    assert stamps(first + second) == [utc("2026-01-01 04:00"), utc("2026-01-02 04:00")]
    assert len(pings(server, bob)) == 1 and not pings(server, gm)


async def test_the_gm_is_called_when_the_table_waits_for_them(server):
    gm, (ann,) = await open_game(server, "Ann")
    await ann.slash("rest")
    assert "can end the day" in pings(server, gm)[0][1]
    assert "### Waiting for you" in await gm.slash("games")


async def test_a_gm_who_holds_up_a_deadline_is_reminded_of_what_silence_costs(server):
    gm, _ = await open_game(server, "Ann", [("material", "Fuel", 90)], pace="4h")
    await gm.confirmed("game amend", subject="Ann", field="shortages", value="6", reason="Starving")
    await server.wait(7 * HOUR)
    assert "without mercy, it is lost at dusk. Time is up" in pings(server, gm)[-1][1]


async def test_reminders_and_lists_of_games_say_the_same_whoever_is_infected(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", pace="4h")
    await bob.slash("notify", how="dm")

    async def heard():
        await server.wait(3 * HOUR)
        pages = [(await bob.slash(command)).text for command in ("games", "recap")]
        return [re.sub(r"<t:\d+", "", text) for text in (server.posts()[-1], bob.dms[-1], *pages)]

    healthy = await heard()
    await gm.slash("gm infection", survivor="Ann", action="infect")
    await gm.slash("gm infection", survivor="Ann", action="tell")
    await gm.slash("game extend", duration="3h")
    assert await heard() == healthy and "infected" in (await ann.slash("recap")).text.lower()


async def test_a_button_works_after_three_days_and_a_restart_and_yesterdays_is_out_of_date(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", HARMLESS)
    page = await ann.slash("board")
    await server.restart(down_for=3 * DAY)
    assert "rests" in await ann.click("Rest", server.board)
    await gm.slash("gm day")
    assert "out of date" in await ann.click("Rest", page)


@pytest.mark.parametrize("early", [1, 0])
async def test_a_move_at_the_instant_of_dusk_counts_for_one_day_and_its_player_is_told(server, early):
    _, (ann,) = await open_game(server, "Ann", HARMLESS, pace="1h")
    form = await ann.click("Act")
    await server.wait(HOUR - early)
    said = await ann.submit(form, against="Serum", trait="Calm", narration="At the last moment.")
    await server.wait(early)
    assert "## Day 2" in text_of(server.board)
    assert ("Rolled" in said, "out of date" in said, "Nobody faced" in server.story()) == (
        bool(early),
        not early,
        not early,
    )
    assert "At the last moment." in said


async def test_a_pause_expires_and_gives_back_the_time_that_was_left(server):
    gm, _ = await open_game(server, "Ann", pace="4h")
    await server.wait(HOUR)
    assert stamps((await gm.slash("game pause", duration="five hours")).text) == [now(server) + 5 * HOUR]
    await server.wait(5 * HOUR)
    assert "The clock runs again." in server.story() and await deadline(server) == now(server) + 3 * HOUR


async def test_the_x_card_stops_the_clock_and_leaves_no_name(server):
    _, (_, bob) = await open_game(server, "Ann Bob", pace="1h")
    assert (await bob.slash("xcard")).private
    await server.wait(2 * HOUR)
    card = server.channel.history()[-1]
    assert "X-card" in text_of(card) and not card.interaction_metadata and "## Day 1" in text_of(server.board)
    query = "SELECT seat FROM journal ORDER BY move DESC"
    assert (await server.bot.database.read(lambda db: db.exec_driver_sql(query).first())).seat is None


async def test_when_the_host_pauses_and_vanishes_the_others_resume_and_take_over(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HARMLESS, pace="24h")
    await gm.slash("game pause", duration="30 days")
    assert "has been here lately" in await ann.slash("game takeover")
    await server.restart(down_for=3 * DAY)
    assert "The clock runs again." in await ann.click("Resume")
    await ann.confirmed("game takeover")
    await bob.click("Agree")
    assert "Your seat is at stake" in gm.dms[-1] and "no GM." not in server.story()
    await server.wait(3 * DAY)
    assert "From here on there is no GM." in server.story()
    assert "no GM" in await gm.slash("gm secrets")


async def test_a_deputy_takes_the_seat_of_a_gm_who_is_away(server):
    gm, _ = await open_game(server, "Ann")
    deputy = server.person("Dep")
    await gm.slash("gm deputy", member=deputy)
    await gm.slash("away", until="a week")
    await deputy.confirmed("game takeover")
    assert f"<@{deputy.id}> is now the GM" in server.story()


async def test_downtime_across_three_deadlines_forfeits_nothing_and_the_game_goes_on(server):
    await open_game(server, "Ann", pace="24h")
    await server.restart(down_for=3 * DAY + HOUR)
    assert "I was offline for a while" in server.story() and "## Day 1" in text_of(server.board)
    assert await deadline(server) == now(server) + DAY and not (await server.record()).state.table.missed
    await server.wait(DAY)
    assert "## Day 2" in text_of(server.board)


async def test_a_substitute_five_minutes_before_dusk_gets_a_window_a_briefing_and_the_secrets(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", pace="2h")
    red, _ = await split_into_teams(server, gm, [ann, bob], "Red Blue")
    await gm.slash("gm whisper", player=ann, text="The key is under the mat.")
    await server.wait(2 * HOUR - 5 * MINUTE)
    sub = server.person("Sub")
    await gm.confirmed("game replace", player=ann, substitute=sub)
    assert await deadline(server) == now(server) + 2 * HOUR and "You now play **Ann**" in sub.dms[0]
    assert "under the mat" in await sub.slash("recap") and "Rolled" in await act(sub, "Horde")
    assert "under the mat" not in await ann.slash("recap") and "Strong" not in await ann.slash("sheet")
    assert "not playing" in await ann.slash("say", text="Let me in.", where=red)
    assert "You are in no game" in await ann.slash("games")


async def test_the_seat_of_a_member_who_has_left_can_be_replaced(server):
    gm, (ann,) = await open_game(server, "Ann", pace="1h")
    server.guild.remove_member(ann.member)
    await server.wait(HOUR)
    await gm.confirmed("game replace", character="ann", substitute=(sub := server.person("Sub")))
    assert "Rolled" in await act(sub, "Horde")


async def test_a_game_whose_channel_is_gone_pauses_and_can_be_moved_while_others_go_on(server):
    gm, _ = await open_game(server, "Ann", pace="1h")
    lost, server.channel = server.channel, server.guild.create_text_channel("other")
    await open_game(server, "Bob", pace="1h")
    await server.bot.get_channel(lost.id).delete()
    await server.wait(HOUR)
    assert "## Day 2" in text_of(server.board) and "I cannot post in" in gm.dms[0]
    server.channel = server.guild.create_text_channel("new")
    await gm.slash("game move")
    assert "Time is up" in server.story() and "## Day 1" in text_of(server.board)
    assert "The clock runs again." in server.story()


async def test_a_silent_game_goes_dormant_stops_posting_and_wakes_at_any_move(server):
    _, (ann,) = await open_game(server, "Ann", HARMLESS, pace="7 days")
    await server.wait(14 * DAY)
    asleep = server.posts()
    assert "this game sleeps" in server.story() and (await server.record()).due_at is None
    await server.restart(down_for=20 * DAY)
    assert server.posts() == asleep
    await ann.slash("rest")
    assert "Dormant" not in text_of(server.board) and await deadline(server) == now(server) + 7 * DAY
