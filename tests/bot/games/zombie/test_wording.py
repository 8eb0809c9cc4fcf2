"""A thing has one name wherever it is shown, and a page says what comes next."""

from tests.bot.games.zombie.party import act, end_day, open_game, split_into_teams
from tests.bot.server import text_of


async def test_no_choice_of_threat_has_two_colons(server):
    _, (ann, *_) = await open_game(server)
    for choices in ((await ann.click("Act")).choices("against"), await ann.suggestions("tag", "against")):
        assert "Exploration run: physical · needs 14" in choices
        assert all(label.count(":") < 2 for label in choices)


async def test_a_recovery_mission_is_always_linked_to_scavenging(server):
    gm, (ann, *_) = await open_game(server)
    shown = [
        *(await ann.click("Act")).choices("against"),
        *await ann.suggestions("tag", "against"),
        (await ann.slash("scavenge", what="Calm")).text,
    ]
    server.dice |= {"action": 3}
    await ann.slash("roll", narration="I try the pharmacy.")
    assert "**Recovery mission** · 6 of 14, 8 to go\n-# Scavenge" in text_of(server.board)
    await end_day(gm)
    text = "\n".join([*shown, *(post for post in server.posts() if not post.startswith("## Day"))])
    assert text.count("Recovery mission") == text.count("Recovery mission (scavenge)") == 5


async def test_a_lone_trait_does_not_read_as_a_count_of_traits(server):
    await open_game(server)
    assert "**Ann**: 4/3/3/2 dice, 2 tools" in text_of(server.board)


async def test_each_step_in_making_teams_names_the_next(server):
    gm, _ = await open_game(server)
    assert "/gm team add" in await gm.slash("gm team add", name="Red")
    assert "/gm team deal" in await gm.slash("gm team add", name="Blue")
    assert "/gm mission" in await gm.slash("gm team deal")


async def test_a_mission_that_is_passed_still_asks_for_dice_and_a_fight_names_its_sides(server):
    gm, players = await open_game(server, "Ann Bob Cy Di")
    ann, bob, cy, _ = players
    red, blue = await split_into_teams(server, gm, players, "Red Blue")
    await gm.confirmed("gm mission", name="The drop", stack="material", level=3)
    await act(ann, "mission", where=red)
    odds = await bob.slash("tag", what="Quick", where=red)
    assert "**Quick 3d6**\nOnly the highest team wins" in odds and odds.labels == ["Roll"]
    assert "Blue has 0, and suffers the consequence." in await gm.slash("gm secrets")

    await cy.slash("attack", target="Ann", where=blue)
    await ann.submit(await ann.click("Defend", where=red), trait="Quick")
    for side in ("attack", "defence"):
        (choice,) = (await bob.click(f"Join the {side}")).choices("against")
        assert choice.startswith(side.capitalize())


async def test_the_boards_warning_suits_a_threat_whose_name_is_a_plural(server):
    _, (ann, *_) = await open_game(server, threats=[("physical", "The collies", 10)])
    assert "Nobody is on The collies." in text_of(server.board)
    server.dice |= {"action": 1}
    await act(ann, "The collies")
    assert "It takes 7 more to beat The collies." in text_of(server.board)


async def test_a_bonus_is_not_said_to_add_one_or_to_go_against_its_own_side(server):
    gm, players = await open_game(server, "Ann Bob Cy Di")
    ann, _, cy, _ = players
    await split_into_teams(server, gm, players, "Red Blue")
    await gm.confirmed("game amend", subject="Ann", field="boosts", value="1", reason="A gift")
    assert "**+4 on a roll:** 1. Each lifts a roll" in await ann.slash("reward")
    server.dice |= {"action": 1}
    await cy.slash("attack", target="Ann", what="Strong")
    await ann.submit(await ann.click("Defend"), trait="Quick")
    await ann.slash("reward", bonus=True)
    assert "a last reserve in the **Defence of Ann against Cy**" in server.story()


async def test_a_milestone_is_one_line_and_a_dawn_with_no_new_threat_says_so(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", [("science", "Radio", 90)], start=False)
    await gm.slash("gm threat add", stack="material", name="Well", level=1, milestone=True)
    await gm.slash("game start")
    server.dice |= {"action": 6}
    await act(ann, "Well")
    assert "No new threat" not in server.story()
    await end_day(gm)
    assert "**A milestone.** For Well, everyone gets a tool, and **Ann** gets another." in server.story()
    assert server.story().count("For Well") == 1 and "Day 2\nNo new threat comes." in server.story()
