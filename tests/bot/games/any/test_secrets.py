"""What is hidden stays hidden from the channel, and is all on the GM's page."""

import pytest

from tests.bot.posts.table import write


@pytest.fixture
async def table(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    for player in (ann, bob):
        await player.slash("game join", name=player.name, entries="Spot: 1d1+40, Dare: 2d6, Gold: 0")
    await gm.slash("game start")
    return gm, ann, bob


async def test_the_gms_page_has_spent_timers_hidden_verdicts_and_secret_rolls(server, table):
    gm, ann, bob = table
    await gm.slash("table set", character="Ann", entries="Curse: 3", rounds=1)
    await gm.submit(await gm.slash("gm dawn"))
    await gm.slash("table call", who="Ann", what="Spot", target=77, hidden=True)
    await gm.slash("table call", who="Bob", what="Spot", secret=True)
    await write(ann, "[[Spot]]")
    await write(bob, "[[Spot+12]]")
    await bob.slash("roll", dice="1d1+88", secret="the GM alone")
    page = await gm.slash("gm secrets")
    for words in (
        "Time has run out for **Ann**'s Curse",
        "ran out in round 2",
        "41 vs 77: **failure**",
        "**53**",
        "**89**",
    ):
        assert words in page and words not in server.story()


async def test_a_name_like_a_hidden_one_gets_a_button_for_each_meaning(server, table):
    gm, ann, _ = table
    await gm.slash("table clock", name="The ritual", value="1/6", hidden=True)
    await gm.slash("table set", character="Ann", entries="Curse: 3", hidden=True)
    asked = await gm.slash("table clock", name="ritual", value="3/6")
    assert asked.private and "3/6" in await gm.click("The ritual (hidden)", asked)
    await gm.click("Curse (hidden)", await gm.slash("table set", character="Ann", entries="Cursed: 4"))
    assert "Curse **4**" in await gm.slash("gm secrets")
    assert "ritual" not in server.story() and "Curse" not in server.story()
    await gm.click("New: Cursed", await gm.slash("table set", character="Ann", entries="Gold: 1, Cursed: 5"))
    assert "Cursed **5**" in await ann.slash("sheet")


async def test_looking_at_the_odds_of_another_roll_does_not_change_what_answers_a_call(server, table):
    gm, ann, _ = table
    await gm.slash("table call", who="Ann", what="Spot")
    await ann.slash("odds", dice="Dare")
    await write(ann, "I look. [[roll]]")
    assert "**Ann** rolls **Spot**" in server.story()


async def test_put_it_right_shows_no_die_without_spending_it(server, table):
    _, ann, _ = table
    await write(ann, "I dig. [[nonsense]]")
    form = await ann.click("Put it right")
    await ann.submit(form, move="my Gold +1d20\ngive 999 Gold to Bob")
    gold = (await server.record()).state.characters[2].entries["Gold"]
    assert (
        gold != "0" and f"stops there. “give 999 Gold to Bob”, after “my Gold +1d20”: You have {gold}" in server.story()
    )
