"""How much the bot says, and whose prose it is."""

import re

import pytest

from dreadpost.engine.moves import Submission
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.survivors import JoinReadyMade
from tests.bot.games.zombie.party import act, end_day, open_game
from tests.bot.server import text_of


def dusk(server):
    return [post for post in server.posts() if "Dusk falls" in post][-1]


async def test_dusk_states_the_result_for_a_gms_own_threat_and_no_more(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", [("physical", "Horde", 2), ("material", "Fuel", 50)])
    await act(ann, "Horde")
    await end_day(gm)
    assert "**Horde**: beaten by Ann" in dusk(server) and "\n>" not in dusk(server)


async def test_a_gm_turns_a_scenarios_prose_off_and_on(server):
    gm, players = await open_game(server, "Ann Bob Cy", (), scenario="low-water")
    for player, choice in zip(players, ("", "Dusk: results only", "Dusk: tell it in prose"), strict=True):
        if choice:
            page = await gm.slash("gm secrets")
            assert (await gm.select(page, "Do something else", choice)).private
        await act(player, "physical")
        await end_day(gm)
        assert ("\n>" in dusk(server)) == ("only" not in choice)


async def test_a_ready_survivor_in_danger_is_told_so_by_next(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    await end_day(gm)
    await ann.slash("tag", what="Strong", against="Horde")
    await ann.slash("roll", narration="I try.")
    await ann.slash("ready")
    page = await ann.slash("next")
    assert "Nothing is wanted" in page and "You die at dusk if nobody beats Horde." in page


async def test_the_lobby_leads_with_the_premise(server):
    await open_game(server, "Ann", (), start=False, scenario="low-water")
    assert "Skerrow is an island" in text_of(server.board).splitlines()[1]


@pytest.mark.parametrize(("size", "days", "plays"), [(1, 3, True), (5, 3, True), (24, 2, True), (24, 2, False)])
@pytest.mark.long
async def test_no_message_has_over_1200_characters_of_the_bots_own(server, size, days, plays):
    """Mentions and times count as a phone shows them. A party that does not play is wounded, and then dies."""
    server.env.settle_timeout = 25
    people = [server.person(f"p{number}") for number in range(size)]
    await people[0].slash("game new", game="zombie", referee="bot")
    game = (await server.record()).id
    await server.play(*(Submission(game, JoinReadyMade(), person.id) for person in people))
    texts = [text_of(server.board)]
    await people[0].slash("game start")
    for _ in range(days):
        for person in people if plays else ():
            record = await server.record()
            if advice := ZOMBIE.advise(record.view(record.seat_of(person.id))):
                await server.play(Submission(game, advice.filled(), person.id, confirmed=True))
        texts.append(text_of(server.board))
        await server.wait(24 * 3600)
    assert sum("Dusk falls" in post for post in server.posts()) >= days
    for text in (*texts, *map(text_of, server.channel.history())):
        own = "\n".join(line for line in text.split("\n") if not line.startswith(">"))
        assert len(re.sub(r"<[@t][^>]+>", "@somebody", own)) <= 1200, text
