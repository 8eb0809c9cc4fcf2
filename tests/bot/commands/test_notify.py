import pytest

from dreadpost.store.preferences import Preferences
from dreadpost_rules.model import HOUR
from tests.bot.games.zombie.party import act, end_day, open_game
from tests.bot.timing import deadline, now, pings, queries, stamps, utc, wait_until

pytestmark = pytest.mark.usefixtures("daily_poll")


async def begin(server, at, **choices):
    """A day that runs from this hour to the same on 2 January. Its reminder is due six hours before the end."""
    gm, (ann, bob) = await open_game(server, "Ann Bob", start=False, pace="24h")
    await ann.slash("notify", **choices)
    await wait_until(server, f"2026-01-01 {at}")
    await gm.slash("game start")
    return gm, ann, bob


def times_of(server, person):
    return [at for at, _ in pings(server, person)]


async def test_a_player_who_wants_no_pings_gets_none_and_the_others_do(server):
    _, ann, bob = await begin(server, "00:00", how="none")
    await server.wait(19 * HOUR)
    assert times_of(server, bob) == ["01 00:00", "01 18:00"]
    assert not pings(server, ann) and not ann.dms


async def test_dms_come_only_on_request_and_say_what_is_at_stake(server):
    _, ann, bob = await begin(server, "00:00", how="dm")
    await server.wait(19 * HOUR)
    assert len(ann.dms) == 2 and not pings(server, ann) and not bob.dms
    assert "Nobody is on Horde: everyone takes a wound" in ann.dms[1] and f"<#{server.channel.id}>" in ann.dms[1]
    assert "Do it" in (await ann.click("What now?", where=ann.dm)).labels


async def test_closed_dms_turn_into_a_ping_in_the_channel(server):
    _, ann, _ = await begin(server, "00:00", how="dm")
    ann.close_dms()
    await server.wait(19 * HOUR)
    assert times_of(server, ann) == ["01 18:00"]


async def test_a_ping_in_quiet_hours_waits_for_their_end_even_across_a_restart(server):
    _, ann, bob = await begin(server, "04:00", quiet="10pm to 8am", zone="Chicago")
    await act(bob, "Horde", what="Calm")
    await server.restart()
    await wait_until(server, "2026-01-01 15:00")
    ((at, words),) = pings(server, ann)
    assert at == "01 14:00"
    # As things stand in the morning, and not as they stood when it was put off.
    assert "Nobody is on Horde" not in words and stamps(words) == [await deadline(server)]


async def test_a_held_ping_is_dropped_once_it_has_been_answered(server):
    _, ann, _ = await begin(server, "01:00", quiet="22-8", zone="UTC")
    await ann.slash("rest")
    await server.wait(10 * HOUR)
    assert not pings(server, ann)


async def test_a_nights_pings_arrive_as_one(server):
    gm, ann, _ = await begin(server, "01:00", quiet="22-8", zone="UTC")
    await end_day(gm)
    await server.wait(10 * HOUR)
    ((at, words),) = pings(server, ann)
    assert at == "01 08:00" and "Day 2" in words


async def test_whoever_would_sleep_through_the_reminder_and_the_deadline_is_reminded_before_bed(server):
    _, ann, bob = await begin(server, "07:00", quiet="22:00-08:00", zone="London")
    await wait_until(server, "2026-01-02 07:30")
    assert times_of(server, bob) == ["01 07:00", "02 01:00", "02 07:00"]
    assert times_of(server, ann) == ["01 08:00", "01 21:00"]
    assert "everyone takes a wound" in pings(server, ann)[1][1]


async def test_an_early_reminder_is_dropped_when_the_deadline_moves_out_of_the_night(server):
    gm, ann, _ = await begin(server, "07:00", quiet="22-8", zone="UTC")
    await gm.slash("game extend", duration="12h")
    await wait_until(server, "2026-01-02 18:00")
    assert times_of(server, ann) == ["01 08:00", "02 10:00"]


async def test_quiet_hours_chosen_in_the_middle_of_a_day_hold_for_that_day(server):
    _, _, bob = await begin(server, "07:00")
    await bob.slash("notify", quiet="22-8", zone="UTC")
    await wait_until(server, "2026-01-02 07:30")
    assert times_of(server, bob) == ["01 07:00", "01 21:00"]


async def test_a_secret_in_quiet_hours_arrives_at_once_without_a_sound(server):
    gm, ann, _ = await begin(server, "01:00", quiet="22-8", zone="UTC")
    await gm.slash("gm whisper", player=ann, text="Psst.")
    assert "Psst." in ann.dms[0]
    (sent,) = [request for request in server.env.http_requests if request.path == f"/channels/{ann.dm.id}/messages"]
    assert sent.json["flags"] & 1 << 12


async def test_settings_can_be_made_by_menu_and_form_and_bad_ones_change_nothing(server):
    ann = server.person("Ann")
    assert "need your time zone" in await ann.slash("notify", how="dm", quiet="22-8")
    assert "like New York" in await ann.slash("notify", zone="CST")
    page = await ann.slash("notify")
    assert page.private and "a ping in the game's channel" in page
    page = await ann.select(page, "How to call you", "A direct")
    page = await ann.submit(await ann.click("Quiet hours", page), quiet="11pm-7am", zone="tokyo")
    assert "a direct message" in page and "23:00-07:00" in page and f"<t:{now(server) + 14 * HOUR}:t>" in page
    assert "**Quiet hours:** none" in await ann.slash("notify", quiet="off")
    assert set((await ann.suggestions("notify", "zone", "new y")).values()) == {"America/New_York"}


async def test_looking_up_whom_to_ping_costs_no_query(server):
    gm, _ = await open_game(server, "Ann Bob")
    with queries() as made:
        await end_day(gm)
    assert made and all("FROM game" in query for query in made if "preference" in query)


def test_quiet_hours_follow_daylight_saving():
    night = Preferences(zone="America/New_York", quiet=("22:00", "08:00"))
    assert night.quiet_around(utc("2027-03-14 09:00")) == (utc("2027-03-14 03:00"), utc("2027-03-14 12:00"))
    assert night.quiet_around(utc("2027-03-14 12:00")) is None
