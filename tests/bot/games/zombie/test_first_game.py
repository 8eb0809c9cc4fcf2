"""What somebody who has not read the rules is told when a move goes wrong, or the day does."""

from dreadpost.plugin import tell
from dreadpost_rules.zombie.secrets import SymptomsFelt
from tests.bot.games.zombie.party import act, end_day, open_game
from tests.bot.posts.table import answer, rolls, story, write
from tests.bot.server import text_of
from tests.rules.tabletop import every
from tests.rules.zombie.party import ANN, Party

FOG = [("psychological", "Fog", 18)]


async def test_after_a_refused_move_ready_asks_first_and_a_bare_correction_takes_its_narration(server):
    _, (ann, bob) = await open_game(server, "Ann Bob")
    await write(bob, "[[Strong, harpoon vs Horde]]")
    assert "line of story" in answer(server, await write(bob, "[[Strong vs Horde]]"))
    slip = await write(ann, "I walk out on the sand. [[Strong, harpoon, Axe vs Horde]]")
    assert "Strong, Axe vs Horde]]. You can add Rope." in answer(server, slip)
    assert "Your posted move was not made" in await ann.slash("ready")
    await write(ann, "[[Strong, all my tools vs Horde]]")
    assert await rolls(server) == 1 and (await story(ann)).count("on the sand") == 1
    assert "Confirm" not in (await ann.slash("ready")).labels


async def test_a_refusal_of_a_whole_post_tells_nothing_of_its_first_move_as_made(server):
    _, (ann, _) = await open_game(server, "Ann Bob")
    told = answer(server, await write(ann, "I go. [[calm vs horde]] If need be, my axe too [[axe]]"))
    assert "already" not in told and "calm vs horde, axe]]" in told
    told = answer(server, await write(ann, "Here. [[give Axe to Bob]] [[Calm, Axe vs Horde]]"))
    assert "cannot follow “give Axe to Bob”" in told and "sheet" not in told


async def test_whoever_leaves_is_told_that_dusk_still_falls_on_them_and_keeps_their_dice(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    await act(ann, "physical")
    asked = await ann.slash("game leave")
    assert "at dusk? Until then they can still be hurt, or die." in asked
    await ann.click("Confirm", asked)
    assert "**Ann** leaves the game at dusk." in server.story()
    await end_day(gm)
    assert "**Ann**: " in await bob.slash("luck")


async def test_a_party_that_cannot_sleep_is_told_how_it_stands(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", FOG)
    await end_day(gm)
    for name, field, value in (("Ann", "shortages", "2"), ("Bob", "spent", "Strong, Quick, Clever, Calm")):
        await gm.confirmed("game amend", subject=name, field=field, value=value, reason="a slip")
    assert "Ann can still roll, and could use your tools" in await bob.slash("next")
    await ann.slash("rest")
    assert "makes 12 at most, and it needs 19" in answer(server, await write(ann, "I hum. [[Quick v Fog]]"))
    await ann.click("Confirm")
    assert "with Quick (−2 a die), needs 19" in server.story() and "rests today" not in await story(bob)
    await server.wait(10)
    assert "(leads) · At dusk: Ann loses a trait" in text_of(server.board)
    await end_day(gm)
    assert server.story().count("Rest restores nothing for Ann and Bob until") == 2


async def test_a_hopeless_lead_that_spares_the_others_is_not_held_up(server):
    _, (ann, _) = await open_game(server, "Ann Bob", FOG)
    await write(ann, "I hum. [[Calm v Fog]]")
    assert await rolls(server) == 1


async def test_a_host_who_wants_to_play_is_told_a_way_that_works(server):
    gm, _ = await open_game(server, "", start=False)
    assert "/game end, and use /game new with referee:bot" in await gm.click("Join")
    assert "## With no GM" in await gm.slash("help", topic="I want to play too, not be the GM")
    await gm.confirmed("game end")
    await gm.slash("game new", game="zombie", referee="bot")
    assert "joins the survivors" in await gm.slash("game join", quick=True)


def test_symptoms_hold_out_no_hope_to_somebody_who_has_been_told():
    game = Party(2, physical=[9], options={"infection": "looming"})
    game.amend("Ann", infected="yes")
    game[ANN].infection.told = True
    felt = every(SymptomsFelt, game.dusk())
    assert ["proves nothing" in tell(event).text for event in felt] == [False, True]
