"""A move made from a private page leaves the next step on it."""

from tests.bot.games.slasher.cast import fill, in_the_gym
from tests.bot.games.zombie.party import TRAITS, open_game


async def test_a_survivor_can_play_a_day_from_one_private_page(server):
    ann, bob = server.people("Ann Bob")
    await ann.slash("game new", game="zombie", referee="bot")
    await bob.click("Quick join")
    page = await fill(ann, "Join", await ann.click("How to play"), name="Mara", traits=TRAITS)
    page = await ann.click("Start the game", page)
    page = await ann.click("Rest", page)
    assert "You are resting" in page
    form = await ann.click("Act", page)
    page = await ann.submit(form, against=next(iter(form.choices("against"))), trait="Calm", narration="I wave.")
    assert page.private and "You have acted today" in page
    page = await fill(ann, "Say", page, text="Your turn.")
    assert "You are ready" in await ann.click("Ready", page)
    assert server.story().count("I wave.") == server.story().count("Your turn.") == 1


async def test_rolling_from_the_tag_page_leads_to_ready(server):
    _, (ann, *_) = await open_game(server)
    page = await fill(ann, "Roll", await ann.slash("tag", what="Strong", against="Horde"), narration="I swing.")
    assert "Ready" in page.labels and "I swing." in server.story()


async def test_going_away_from_the_sheet_leaves_the_way_back(server):
    _, (ann, *_) = await open_game(server)
    page = await fill(ann, "I'll be away", await ann.click("Safety and time", await ann.slash("sheet")), until="3 days")
    assert "Act" in (await ann.click("I'm back", page)).labels


async def test_a_teenager_who_speaks_from_their_page_keeps_their_moves(server):
    _, bob, _ = await in_the_gym(server)
    page = await fill(bob, "Say", await bob.slash("sheet"), text="Hello?")
    assert "Conflict" in page.labels and "Hello?" in server.story()


async def test_a_teenager_who_confirms_a_move_is_shown_the_next(server):
    ann, bob, _ = await in_the_gym(server, rules=["lethal any-time"])
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="No witnesses", lethal=True)
    page = await bob.confirmed("conflict give")
    assert "**Waiting for**" in page and "My sheet" in page.labels
