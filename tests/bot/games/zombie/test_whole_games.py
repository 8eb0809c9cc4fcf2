from tests.bot.games.zombie.party import TRAITS, act, end_day, open_game
from tests.bot.server import labels, text_of


async def test_a_game_is_won_by_commands_across_a_restart(server):
    threats = [("physical", "Horde", 20), ("physical", "Gate", 12), ("material", "Fuel", 10), ("science", "Serum", 9)]
    gm, (ann, bob, cy, di, ed) = await open_game(server, threats=threats)
    server.dice["action"] = 4

    led = await act(ann, "physical", narration="I swing *hard*.")
    assert not led.private
    assert "**Ann** leads against **Horde**\n> I swing *hard*.\nRolled **16** with Strong" in led
    assert "needs 21: **5 more** to go" in led
    assert "At dusk: Ann takes a wound" in text_of(server.board)
    await bob.slash("tag", what="quick, axe", against="horde")

    await server.restart()
    helped = await bob.slash("roll", narration="I hack at the stragglers.")
    assert "Rolled **20** with Quick and Axe. Total **36**, needs 21: **beaten.**" in helped
    await act(cy, "Fuel")
    await ed.slash("rest")
    await end_day(gm)
    assert "**The material stack is finished.**\nEveryone gets a tool." in server.story()
    assert ".\nAnother threat joins the physical stack." in server.story()
    assert "## Day 2" in text_of(server.board)

    await act(di, "physical")
    await act(ed, "science")
    await end_day(gm)
    assert "## The survivors are safe" in server.story()
    await gm.confirmed("game end")
    assert "# Victory" in server.story()
    assert f"Dice seed `{bytes(range(32)).hex()}`" in await gm.click("Details")
    assert "### Epilogue: Ann\n> I plant beans." in await ann.slash("epilogue", text="I plant beans.")


async def test_a_game_is_lost_by_buttons_and_forms_across_a_restart(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="zombie")
    await ann.submit(await ann.click("Join"), name="Mara", traits=TRAITS, tools="Axe")
    await bob.click("Quick join")
    await gm.slash("gm threat edit", threat="physical", zombie=True)
    await gm.click("Start the game")
    server.dice |= {"action": 1, "infection": 6}

    form = await ann.click("Act")
    threat = next(iter(form.choices("against")))
    await server.restart()
    rolled = await ann.submit(form, against=threat, trait="Calm", tools=["Axe"], narration="I hold the door.")
    assert "Rolled **4** with Calm and Axe" in rolled
    await bob.click("Rest")
    await gm.click("End the day (GM)")
    assert "**Mara** is **Wounded**" in server.story()
    assert "infection roll for **Mara**" in gm.dms[0]

    warning = await gm.click("End the day (GM)")
    assert warning.private
    assert "Mara would die" in warning
    await gm.click("Confirm", warning)
    assert "**Mara** takes a second wound, and is **Dead**." in server.story()
    await gm.click("Confirm", await gm.click("End the day (GM)"))
    assert "# Defeat: nobody is left" in server.story()
    assert labels(server.board) == ["Write my epilogue", "Get the book"]
    written = await ann.submit(await ann.click("Write my epilogue"), text="The door held longer than I did.")
    assert "Epilogue: Mara" in written
