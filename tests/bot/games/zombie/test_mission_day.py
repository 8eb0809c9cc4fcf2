"""What a mission shows to its teams, to a latecomer and to the GM."""

from tests.bot.games.zombie.party import TRAITS, act, end_day, open_game, split_into_teams
from tests.bot.server import text_of

DEATH = "Ann dies at dusk if their team fails Raid and another does better."


async def teams(server, **options):
    gm, players = await open_game(server, "Ann Bob Cy Di", [("science", "Serum", 30)], **options)
    return gm, players, *await split_into_teams(server, gm, players, "Red Blue")


async def test_a_life_at_stake_is_named_in_the_ping_the_reminder_the_sheet_and_the_advice(server):
    gm, (ann, *_), red, blue = await teams(server, pace="24h")
    await gm.confirmed("game amend", subject="Ann", field="wounded", value="yes", reason="A fall")
    await gm.confirmed("gm mission", name="Raid", stack="physical", level=15)
    assert DEATH in text_of(red.last_message) and ann.id in server.pinged(red.last_message)
    assert "Ann" not in text_of(blue.last_message) and "Ann could die" in text_of(server.board)
    for command in ("sheet", "next"):
        assert "You die at dusk if your team fails Raid" in await ann.slash(command, where=red)
    await server.wait(19 * 3600)
    assert DEATH in text_of(red.last_message) and "Time is up" in text_of(red.last_message)


async def test_the_gm_can_make_the_advised_roll_for_a_member_and_rivals_see_none_of_it(server):
    gm, _, red, blue = await teams(server)
    await gm.confirmed("gm mission", name="Raid", stack="physical", level=15)
    await gm.submit(await gm.slash("gm act", character="Ann"), narration="She charges.")
    assert "**Ann** rolls for **Raid**" in server.story(red)
    assert not any(word in server.story(there) for word in ("Rolled", "charges") for there in (server.channel, blue))


async def test_a_mission_that_opens_at_dawn_is_on_the_gms_page_alone(server):
    gm, (ann, *_), red, _ = await teams(server)
    await act(ann, "science")
    await gm.confirmed("gm mission", name="Raid", stack="physical", level=15)
    await gm.slash("gm threat edit", threat="Raid", level=17)
    page = await gm.slash("gm secrets")
    assert "**Raid** opens at the next dawn, and needs 18" in page
    assert "Raid" not in server.story() + server.story(red) and "Raid" not in await ann.slash("board")
    await gm.click("Call it off", page)
    assert "opens at the next dawn" not in await gm.slash("next")


async def test_a_latecomer_on_no_team_is_told_so_and_so_is_the_gm(server):
    gm, *_ = await teams(server, pace="24h")
    await gm.confirmed("gm mission", name="Raid", stack="material", level=15)
    ed = server.person("Ed")
    await gm.slash("game settings", joining="open")
    await ed.slash("game join", name="Ed", traits=TRAITS)
    await end_day(gm)
    advice = await ed.slash("next")
    assert "Rest today" in advice and "on no team" in advice and "on no team" in await ed.slash("sheet")
    assert "**Ed** is on no team" in await gm.slash("next")
    await server.wait(19 * 3600)
    assert "Your team" not in server.story() and "On no team, and so left out: Ed" in server.story()
