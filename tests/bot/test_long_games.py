"""A month of each game, with all that befalls a real table."""

import pytest

from dreadpost_rules.model import DAY, HOUR
from tests.bot.games.slasher import cast
from tests.bot.games.zombie.party import act, open_game
from tests.bot.server import text_of
from tests.bot.timing import deadline, now, pings, wait_until

pytestmark = pytest.mark.usefixtures("daily_poll")


@pytest.mark.long
async def test_a_month_of_zombies_is_won_despite_a_vanishing_a_substitute_an_absent_gm_and_an_outage(server):
    threats = [(stack, f"{stack} {number}", 5) for stack in ("physical", "material") for number in range(8)]
    gm, (ann, bob, cy, di, vanisher) = await open_game(server, threats=threats, pace="3 days")
    server.dice["action"], began = 4, now(server)
    await bob.slash("notify", how="dm", quiet="22-8", zone="Berlin")
    for day in range(1, 9):
        assert f"## Day {day} " in text_of(server.board)
        if day == 3:
            await gm.slash("away", until="a week")
        if day == 5:
            await gm.confirmed("game replace", player=di, substitute=(di := server.person("Sub")))
        if day == 7:
            await server.restart(down_for=3 * DAY)
            assert "## Day 7 " in text_of(server.board)
        (first, second), resting = ((ann, bob), (cy, di)) if day % 2 else ((cy, di), (ann, bob))
        await act(first, "physical")
        await second.slash("order", what="Strong", against="material", narration="If need be.")
        for player in resting:
            await player.slash("rest")
        await wait_until(server, await deadline(server))
    await server.wait(4 * DAY)
    await gm.confirmed("game end")

    story = server.story()
    for line in (
        "**Ed** is benched after two missed",
        "**The GM** is back.",
        "I was offline",
        "# Victory",
        "The dice can now be checked",
    ):
        assert story.count(line) == 1, line
    assert story.count("by standing order") == 8 and "Wounded" not in story
    assert await cast.phase(server) == "closed" and now(server) - began > 30 * DAY
    # Two dawns, two reminders, and the call for epilogues.
    assert len(pings(server, vanisher)) == 5
    # Only once no threat is left: two dawns, and the reminder between them.
    assert ["victory" in text for _, text in pings(server, gm)] == [True] * 3


@pytest.mark.long
async def test_a_month_of_slasher_reaches_its_credits_despite_the_same(server):
    rules = ["lethal any-time", "labels entries"]
    host, bob, cy, vanisher = await cast.open_game(server, "Ann Bob Cy Di", rules, pace="2 days", length="season")
    people, began = {"Ann": host, "Bob": bob, "Cy": cy}, now(server)

    async def next_framer():
        """Lets time run out until it is the turn of somebody who is there."""
        while True:
            state = (await server.record()).state
            if not state.scene and (framer := state.pc(state.framer)) and framer.name in people:
                return framer.name
            await wait_until(server, await deadline(server))

    await host.slash("game settings", joining="open")
    for scene in range(1, 8):
        framer = await next_framer()
        if scene == 2:
            await host.slash("away", until="a week")
        if scene == 5:
            people["Cy"] = server.person("Sub")
            await cy.confirmed("game replace", substitute=people["Cy"])
        if scene == 6:
            await server.restart(down_for=3 * DAY)
        await server.wait(HOUR)
        other = "Bob" if framer != "Bob" else "Cy"
        assert f"Scene {scene}" in await people[framer].slash("scene frame", location="Gym", cast=other)
        await people[other].slash("say", text="Is anybody there?")

    framer = await next_framer()
    victims = [name for name in people if name != framer]
    await people[framer].slash("scene frame", location="Lake", cast=", ".join(victims))
    await people[framer].slash(
        "conflict start", arena="Fighting", against=", ".join(victims), stakes="Gone", lethal=True
    )
    for victim in victims:
        await people[victim].confirmed("conflict give")
    for player in people.values():
        await player.slash("slasher identify", suspects=victims[0])
    await people[victims[1]].slash("scene frame", location="Gym", cast=framer)
    await people[victims[0]].slash("conflict start", arena="Fighting", against=framer, stakes="Curtains", lethal=True)
    await people[framer].confirmed("conflict give")
    await server.wait(DAY)

    story = server.story()
    for line in (
        "**Di** is benched after two missed",
        "**Ann** is back.",
        "I was offline",
        "## The end",
        "The dice can now be checked",
    ):
        assert story.count(line) == 1, line
    assert "The slasher walks away" in story and "Di** survives" in story
    assert await cast.phase(server) == "closed" and now(server) - began > 30 * DAY
    assert len(pings(server, vanisher)) <= 6
