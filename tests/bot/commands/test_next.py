"""/next, in the example game, which has nothing of its own but an adviser."""

import pytest
from dreadpost_cellar import Cellar, CellarRules

from dreadpost.engine.moves import Opening, Submission
from dreadpost.plugin import Setup
from dreadpost.plugin.interface import PLUGINS
from dreadpost_rules.game import Rules


@pytest.fixture(autouse=True)
def cellar(monkeypatch):
    monkeypatch.setitem(PLUGINS, "cellar", Cellar())


@pytest.fixture
async def table(server):
    ann, bob = people = server.people("Ann Bob")
    opens = Opening(Cellar.rules, server.guild.id)
    await server.play(
        Submission(1, Cellar().opening(Setup()), user_id=ann.id, channel_id=server.channel.id, opens=opens)
    )
    for person in people:
        await person.submit(await person.click("Do it", await person.slash("next")), name=person.name)
    waiting = await bob.slash("next")
    assert "Do it" not in waiting.labels and "when the game starts" in waiting
    await ann.click("Do it", await ann.slash("next"))
    return people


async def test_a_game_is_played_to_its_end_by_do_it_alone(server, table):
    for night in range(1, 6):
        for person in table:
            page = await person.slash("next")
            assert page.private and "**Go down 3 steps**\nThree pay best" in page and page.labels.count("Do it") == 1
            await person.submit(await person.click("Do it", page), text=f"{person.name} on night {night}.")
    assert "Bob on night 5." in server.story() and "Richest" in server.story()
    over = await table[0].slash("next")
    assert "the game is over" in over and "Do it" not in over.labels


async def test_with_nothing_wanted_it_says_when_to_come_back(server, table):
    ann, _ = table
    after = await ann.submit(await ann.click("Do it", await ann.slash("next")))
    (deadline,) = (await server.record()).state.table.deadlines.values()
    assert f"Come back by <t:{deadline.due}:f>" in after and "Do it" not in after.labels


async def test_yesterdays_button_makes_no_move_today(server, table):
    ann, _ = table
    page = await ann.slash("next")
    await server.wait(86400)
    pressed = await ann.click("Do it", page)
    assert "Things have changed" in pressed and not pressed.form and "Do it" in pressed.labels


async def test_a_player_who_is_away_is_asked_for_nothing(server, table):
    ann, _ = table
    await ann.slash("away", until="3 days")
    away = await ann.slash("next")
    assert "You are away until" in away and away.labels[0] == "I'm back"


async def test_an_open_vote_is_put_with_no_recommendation(server, table):
    ann, bob = table
    await ann.click("1 down", server.board)
    await bob.slash("game pause")
    page = await ann.slash("next")
    assert "Stop the clock" in page and page.labels == ["Agree", "Object", "Safety and time"]


async def test_with_no_adviser_it_lists_what_can_be_done(server, table, monkeypatch):
    monkeypatch.setattr(CellarRules, "advise", Rules.advise)
    page = await table[0].slash("next")
    assert "Dare the cellar" in page and page.labels[:2] == ["1 down", "2 down"] and "Do it" not in page.labels
