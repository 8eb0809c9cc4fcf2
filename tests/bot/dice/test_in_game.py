from tests.bot.games.slasher.cast import in_the_gym
from tests.bot.games.zombie.party import open_game

HORDE = [("physical", "Horde", 40)]


async def test_a_narrated_free_roll_after_tagging_asks_which_was_meant_and_either_keeps_the_narration(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", threats=HORDE)
    assert not (await ann.slash("roll", dice="4d6", narration="Nothing is tagged.")).private
    for player in (ann, bob):
        await player.slash("tag", what="Strong", against="Horde")
    assert not (await ann.slash("roll", dice="4d6")).private
    before = server.posts()
    hers, his = [await player.slash("roll", dice="4d6", narration=f"{player.name} shoves.") for player in (ann, bob)]
    assert hers.private and "does not count" in hers and server.posts() == before
    await server.restart()
    await ann.click("Roll what I tagged", hers)
    free = await bob.click("Free roll of 4d6", his)
    assert not free.private and free.text.startswith("> Bob shoves.\n4d6 (")
    assert "Ann shoves." in server.story() and len((await server.record()).state.rolls) == 1
    assert "has been answered" in await bob.click("Roll what I tagged", his)


async def test_a_trait_given_as_dice_leads_to_the_games_own_roll(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", threats=HORDE)
    said = await ann.slash("roll", dice="Strong")
    assert said.private and "`/tag`" in said
    await ann.click("Tag Strong", said)
    record = await server.record()
    assert record.rules.tagged(record.state, record.seat_of(ann.id))
    await bob.click("Roll Strong vs Horde", await bob.slash("roll", dice="Strong vs Horde", narration="I heave."))
    assert "I heave." in server.story() and len((await server.record()).state.rolls) == 1


async def test_a_spelling_that_is_picked_keeps_the_narration_and_the_secrecy(server):
    gm, (ann,) = await open_game(server, "Ann")
    before = server.posts()
    said = await ann.slash("roll", dice="2d6 and 1d8", narration="I peek.", secret="the GM alone")
    assert (await ann.click("Roll 2d6 + 1d8", said)).private and server.posts() == before
    assert "I peek." in gm.dms[-1] and "+ 1d8 (" in gm.dms[-1]


async def test_in_a_game_that_reads_dice_a_name_from_the_sheet_is_rolled_at_once(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann", entries="Wits: +4, Spot: 1d20+Wits")
    await gm.slash("game start")
    for dice in ("Spot", "1d20+Wits vs 15"):
        said = await ann.slash("roll", dice=dice)
        assert not said.private and "1d20 (" in said
    assert "2 dice" in await ann.slash("luck")


async def test_a_fighter_who_is_to_roll_is_asked_which_was_meant(server):
    cy, bob, ann = await in_the_gym(server, "Cy Bob Ann")
    await ann.slash("conflict start", arena="Social", against="Bob", stakes="The keys")
    assert not (await cy.slash("roll", dice="4d6", narration="I only watch.")).private
    await bob.click("Tag Athlete", await bob.slash("roll", dice="Athlete"))
    await bob.click("Roll what I tagged", await bob.slash("roll", dice="4d6", narration="I loom."))
    await ann.slash("roll", narration="I sneer.")
    assert "I loom." in server.story() and "Athlete" in await ann.click("Details")


async def test_odds_read_a_name_from_the_sheet_in_a_game_that_reads_dice(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann", entries="Wits: +4, Spot: 1d20+Wits")
    await gm.slash("game start")
    assert "65%" in await ann.slash("odds", dice="Spot", target=12)
    assert "2d6 vs 8" in await ann.slash("odds", dice="2d6>=8")


async def test_a_comment_on_a_free_roll_is_asked_about_as_a_narration_is(server):
    _, (ann, _) = await open_game(server, "Ann Bob")
    await ann.click("Tag Strong vs Horde", await ann.slash("roll", dice="Strong vs Horde"))
    asked = await ann.slash("roll", dice="4d6 I swing at them")
    assert asked.private and "does not count" in asked
    await ann.click("Roll what I tagged", asked)
    assert "leads against **Horde**\n> I swing at them" in server.story()
