"""What people do who have read nothing."""

import pytest

from dreadpost_rules.model import DAY, HOUR
from tests.bot.games.zombie.party import TRAITS, act, end_day, open_game
from tests.bot.posts.table import answer, answers, rolls, story, write
from tests.bot.server import labels, text_of

THREATS = [("physical", "Horde", 12), ("science", "The old radio", 12)]


async def test_whoever_has_posted_today_is_not_made_to_tell_their_roll_again(server):
    gm, (ann, bob, cy) = await open_game(server, "Ann Bob Cy", THREATS)
    await write(ann, "I plant my feet in the doorway.")
    await ann.submit(await ann.click("Do it", await ann.slash("next")))
    await write(bob, "I take the back off it.")
    await bob.submit(await bob.click("Act"), against="The old radio", trait="Calm")
    await write(cy, "brb")
    assert "a line of story" in answer(server, await write(cy, "[[scavenge with Calm]]"))
    assert await rolls(server) == 2 and (await story(ann)).count("doorway") == 1
    await end_day(gm)
    assert "a line of story" in answer(server, await write(bob, "[[scavenge with Quick]]"))


@pytest.mark.parametrize(
    ("typed", "presses"),
    [
        ("stromg, axe vs radio", ["Strong, axe vs radio"]),
        ("Strong, axe", ["The old radio"]),
        ("stromg, axe", ["Strong, axe", "The old radio"]),
    ],
)
async def test_a_slip_or_a_missing_threat_is_mended_without_typing(server, typed, presses):
    _, (ann, _) = await open_game(server, "Ann Bob", THREATS)
    await write(ann, f"I hit it. [[{typed}]]")
    for label in presses:
        assert not await rolls(server)
        await ann.click(label)
    (roll,) = (await server.record()).state.rolls
    assert (roll.trait, roll.tools, roll.target) == ("Strong", ["Axe"], "science")


@pytest.mark.parametrize(
    ("traits", "tools", "press", "carried"),
    [
        ("Strong, Quick, Clever and Calm", "Axe, Rope, and Map", None, ["Axe", "Rope", "Map"]),
        ("Strong, Quick, Clever, and Calm", "Axe, Map, bow and arrows", None, ["Axe", "Map", "bow and arrows"]),
        (TRAITS, "Axe, flare gun and rope", "Two tools", ["Axe", "flare gun", "rope"]),
        (TRAITS, "bow and arrows", "One tool", ["bow & arrows"]),
    ],
)
async def test_a_list_may_end_with_and(server, traits, tools, press, carried):
    _, (ann,) = await open_game(server, "Ann", start=False)
    bob = server.person("Bob")
    said = await bob.submit(await bob.click("Join"), name="Wren", traits=traits, tools=tools)
    if press:
        await bob.click(press, said)
    record = await server.record()
    survivor = record.state.survivors[record.seat_of(bob.id)]
    assert (", ".join(trait.name for trait in survivor.traits), survivor.tools) == (TRAITS, carried)
    assert f"<@{ann.id}> plays **Ann**" in await ann.slash("sheet")


async def test_with_no_threat_left_only_the_gm_is_called_until_they_add_one(server):
    threats = [("material", "Hunger", 1), ("science", "Radio", 1)]
    gm, (ann, bob) = await open_game(server, "Ann Bob", threats, pace="24h")
    await act(ann, "Hunger")
    await act(bob, "Radio")
    since = len(server.channel.history())
    await end_day(gm)
    await server.wait(2 * DAY + HOUR)
    assert {user for each in server.channel.history()[since:] for user in server.pinged(each)} == {gm.id}
    assert "**Waiting for** the GM" in text_of(server.board) and "the GM" in await ann.slash("board")
    assert "Nothing is wanted" in await ann.slash("next") and "No threat is left" in await gm.slash("next")
    await gm.slash("gm threat add", stack="physical", name="Horde", level=9)
    assert "Horde" in await ann.slash("next")


@pytest.mark.parametrize("press", ["Make that move", "It was no move"])
async def test_a_turn_does_not_run_out_under_the_offer_of_its_move(server, press):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    for player in (ann, bob):
        await player.slash("game join", name=player.name, entries="Axe: 1d20+4")
    await gm.slash("game start")
    await gm.slash("table turns", how="fixed", order="Ann, Bob")
    post = await write(ann, "I roar and swing. I roll Axe")
    await server.wait(HOUR)
    assert press in labels(*answers(server, post))
    await ann.click(press)
    assert "**Bob**'s turn" not in server.story()
    await server.wait(HOUR)
    assert "**Bob**'s turn" in server.story()
    assert ("rolls **Axe**" in server.story()) == (press == "Make that move")


async def test_single_brackets_that_were_a_move_leave_the_story(server):
    _, (ann, _) = await open_game(server, "Ann Bob", THREATS)
    await write(ann, "I hold it [sighs]. [Strong, Axe vs horde]")
    await ann.click("Make that move")
    told = await story(ann)
    assert await rolls(server) == 1 and "sighs" in told and "vs horde" not in told
