import pytest

from tests.bot.games.slasher.cast import details, fill, open_game, phase
from tests.bot.server import labels, text_of

LABELS = [("Hates jocks", "8d4", "Tall", "3d6"), ("Old grudge", "2d10", "Patient", "2d8")]


async def test_by_commands_the_table_unmasks_and_kills_the_slasher_across_a_restart(server):
    ann, bob, cy = await open_game(server, rules=["labels entries"])
    server.dice.update({"slasher": 1, "seat2": 4, "seat3": 4, "seat1": 1})
    framed = await ann.slash("scene frame", location="Gym", cast="bob, CY", text="The *lights* go out.")
    assert "Scene 1: Gym" in framed and "> The *lights* go out." in framed and not framed.private
    await bob.slash("object name", name="Bat 1d6", take=True)
    for (first, dice, second, more), victim in zip(LABELS, (bob, cy), strict=True):
        await ann.slash("conflict start", arena="Fighting", against=victim.name, stakes="Cornered")
        await ann.slash("slasher label", what=f"{first} {dice}, {second} {more}")
        await ann.slash("roll")
        if victim is cy:
            await bob.slash("object give", name="Bat", to="Cy")
        await victim.slash("tag", what="Athlete, Bat")
        await server.restart()
        rolled = await victim.slash("roll", narration="I swing.")
        assert "Bat: d6 `4`" in await details(ann, rolled)
        assert "upper hand: 4+4 to 1+1" in rolled and "I swing." in rolled
        assert "driven off" in await ann.slash("conflict give")
    assert "15 of 15" in text_of(server.board)
    for player in (ann, bob, cy):
        await player.slash("scene end")
    for player in (ann, bob, cy):
        assert (await player.slash("slasher identify", suspects="Ann")).private
    assert "It was Ann!" in server.story()
    await bob.slash("scene frame", location="Lake", cast="Cy")
    server.dice.update({"seat3": 4})
    await cy.slash("conflict start", arena="Fighting", against="slasher", stakes="The knife")
    await cy.slash("roll")
    for condition in ("Bloodied", "Pursued"):
        await cy.slash("tag", what="all")
        await cy.slash("roll")
        await ann.slash("roll")
        assert f"now {condition}" in await ann.slash("conflict blow", condition=condition)
    await ann.slash("conflict give")
    await cy.slash("conflict start", arena="Fighting", against="Ann", stakes="It ends here", lethal=True)
    await ann.confirmed("conflict give")
    assert "The slasher is dead" in server.story() and await phase(server) == "over"
    assert "Epilogue: Cy" in await cy.slash("epilogue", text="I never swim again.")


async def test_by_commands_the_slasher_kills_everyone(server):
    ann, bob, cy = await open_game(server, rules=["lethal any-time"], premise="none")
    await ann.slash("scene frame", location="Gym", cast="Bob, Cy")
    await ann.slash("conflict start", arena="Fighting", against="Bob, Cy", stakes="No witnesses", lethal=True)
    await bob.confirmed("conflict give")
    await cy.confirmed("conflict give")
    assert "Ann is the Protagonist" in server.story()
    for player in (ann, bob, cy):
        await player.slash("slasher identify", suspects="Bob, Cy")
    for heir in (bob, cy):
        await heir.slash("slasher claim", wishes="Rusty hook")
    assert "the bot frames" in await details(ann)
    await bob.slash("conflict start", arena="Fighting", against="Ann", stakes="Curtains", lethal=True)
    await cy.slash("conflict join")
    await ann.confirmed("conflict give")
    assert "The slasher walks away" in server.story() and await phase(server) == "over"


async def by_buttons_to_the_first_scene(server, **house_rules):
    ann, bob, cy = players = server.people("Ann Bob Cy")
    await ann.slash("game new", game="slasher")
    for player in players:
        assert "joins the cast" in await fill(player, "Join", name=player.name)
    await fill(ann, "House rules", **house_rules)
    await ann.click("Start the game")
    await fill(ann, "Frame a scene", new="Gym", cast=["Bob", "Cy"], text="Prom night.")
    return ann, bob, cy


async def roll(player):
    return await player.click("Roll", await player.click("Pick up dice"))


async def cut(*players):
    for player in players:
        await player.click("End the scene")


@pytest.mark.long
async def test_by_buttons_the_table_unmasks_and_kills_the_slasher_across_a_restart(server):
    ann, bob, cy = await by_buttons_to_the_first_scene(server, labels="entries", lethal="any-time")
    server.dice.update({"slasher": 1, "npc": 1, "seat": 4})
    await fill(bob, "Find an object", name="Bat", dice="1d6")
    for (first, dice, second, more), victim in zip(LABELS, (bob, cy), strict=True):
        await fill(ann, "Conflict", against=victim.name, arena="Fighting", stakes="Cornered")
        page = await ann.click("Pick up dice")
        assert "Roll" not in page.labels
        page = await fill(ann, "Label the slasher", page, what=first, dice=dice, second=second, second_dice=more)
        await ann.click("Roll", await ann.select(page, "If I lose", "If I lose: give"))
        page = await victim.click("Tag all", await victim.click("Pick up dice"))
        await server.restart()
        await fill(victim, "Narrate and roll", page, text="I swing.")
        assert ": d8 `4`" in await details(ann) and "Exchange" not in text_of(server.board)
    await cut(ann, bob, cy)
    for player in (ann, bob, cy):
        await fill(player, "Cast my ballot", suspects="The Stranger", willing="No")
    await bob.submit(await bob.click("Use this", await bob.click("Give me an idea")))
    await fill(cy, "Conflict", against="The Stranger", arena="Fighting", stakes="It ends", lethal="Yes")
    await roll(cy)
    await roll(bob)
    await fill(bob, "Take the Blow", condition="Bloodied")
    await bob.click("Confirm", await fill(bob, "Give"))
    assert "The slasher is dead" in server.story()
    assert "Epilogue: Ann" in await fill(ann, "Write my epilogue", text="I leave town.")


@pytest.mark.long
async def test_by_buttons_the_slasher_kills_everyone(server):
    ann, bob, cy = await by_buttons_to_the_first_scene(server, lethal="any-time")
    for victim in (bob, cy):
        await fill(ann, "Conflict", against=victim.name, arena="Fighting", stakes="Gone", lethal="Yes")
        await victim.click("Confirm", await fill(victim, "Give"))
    for player in (ann, bob, cy):
        await fill(player, "Cast my ballot", suspects=["Bob", "Cy"], willing="Yes")
    for heir in (bob, cy):
        await fill(heir, "Pick my share")
    server.dice.update({"seat1": 1, "seat2": 4})
    await fill(bob, "Conflict", against="Ann", arena="Fighting", stakes="Curtains", lethal="Yes")
    await roll(bob)
    await roll(ann)
    assert "Protagonist: d10" in await details(ann)
    await ann.click("Confirm", await fill(ann, "Take the Blow", condition="Dead"))
    assert "The slasher walks away" in server.story() and labels(server.board)[0] == "Write my epilogue"


async def test_a_game_can_be_stopped_or_deserted(server):
    ann, bob, _ = await open_game(server)
    await ann.confirmed("game end")
    await bob.click("Agree")
    assert "The reel runs out" in server.story()
    for player in await open_game(server, "Di Eve Flo"):
        await player.confirmed("game leave")
    assert "Nobody is left" in server.story()
