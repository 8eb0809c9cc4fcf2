from datetime import UTC, datetime, timedelta

from dreadpost_rules.model import DAY
from tests.bot.games.zombie.party import open_game


def ahead(days):
    """Noon, counted from the simulated server's first day."""
    return datetime(2026, 1, 1, 12, tzinfo=UTC) + timedelta(days)


async def test_a_reading_carries_a_command_on_with_its_other_options_where_there_is_no_game(server):
    ann = server.person("Ann")
    said = await ann.slash("notify", how="dm", quiet="10-8", zone="Georgia")
    assert said.private and said.labels == ["New York time", "Tbilisi time"]
    await server.restart()
    said = await ann.click("22:00-08:00", await ann.click("Tbilisi time", said))
    assert "a direct message" in said and "22:00-08:00" in said and "Asia/Tbilisi" in said


async def test_a_reading_carries_a_form_on(server):
    _, (ann, _) = await open_game(server, "Ann Bob")
    said = await ann.submit(await ann.slash("away"), until="2-3 days", zone="Seattle")
    await ann.click("3 days", said)
    record = await server.record()
    seat = record.seat_of(ann.id)
    assert abs(record.state.table.away[seat] - record.state.table.last_move - 3 * DAY) < 60
    assert record.preferences_of(seat).zone == "America/Los_Angeles"


async def test_an_absence_between_two_dates_begins_on_the_first(server):
    _, (ann, _) = await open_game(server, "Ann Bob")
    await ann.slash("away", until=f"{ahead(5):%b %d} - {ahead(9):%b %d}")
    table = (await server.record()).state.table
    assert not table.away and list(table.leaving.values()) == [(ahead(5).timestamp() - DAY / 2, ahead(9).timestamp())]


async def test_a_pause_and_an_extension_run_until_the_day_that_is_named(server):
    gm, _ = await open_game(server, "Ann")
    await gm.slash("game settings", pace="24h")
    assert f"<t:{ahead(4).timestamp():.0f}:" in await gm.slash("game extend", duration=f"until {ahead(4):%A}")
    assert "no sooner" in await gm.slash("game extend", duration=f"{ahead(2):%A}")
    await gm.slash("game pause", duration=f"{ahead(5):%A}")
    assert abs((await server.record()).state.table.paused.due - ahead(5).timestamp()) <= 2


async def test_a_reading_keeps_the_member_who_was_named(server):
    gm, _ = await open_game(server, "Ann Al")
    sub = server.person("Sub")
    await gm.click("Confirm", await gm.click("Al", await gm.slash("game replace", character="A", substitute=sub)))
    record = await server.record()
    assert record.view(None).table.players[record.seat_of(sub.id)] == "Al"
