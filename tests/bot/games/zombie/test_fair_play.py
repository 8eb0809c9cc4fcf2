"""Nobody loses a day, a survivor or their words without being told first."""

from dreadpost_rules.model import DAY, MINUTE
from tests.bot.games.zombie.party import TRAITS, act, end_day, open_game, split_into_teams
from tests.bot.server import text_of

HORDE = [("physical", "Horde", 99)]


def amend(gm, subject, field, value):
    return gm.confirmed("game amend", subject=subject, field=field, value=value, reason="So it goes")


def chosen(said, field):
    (menu,) = [part["component"] for part in said.form["components"] if part["component"]["custom_id"] == field]
    return [option["label"].split()[0] for option in menu["options"] if option.get("default")]


async def test_ending_a_day_in_which_nobody_has_moved_asks_first_and_the_gm_gets_one_dm(server):
    gm, (ann, *_) = await open_game(server, "Ann Bob Cy", [("physical", "Horde", 1), ("physical", "Gate", 9)])
    await act(ann, "Horde")
    await gm.slash("gm day")
    again = await gm.slash("gm day")
    assert again.private and "Nobody has moved" in again and "Day 2" in text_of(server.board)
    await gm.click("Confirm", again)
    (dm,) = gm.dms
    assert dm.count("infection roll") == 3


async def test_odds_and_orders_bring_nobody_back(server):
    _, (ann, _) = await open_game(server, "Ann Bob", HORDE, pace="24h")
    await ann.slash("away", until="3 days")
    await ann.slash("tag", what="Strong", against="Horde")
    await ann.slash("order", what="Strong", against="Horde", narration="If I must.")
    assert "is back" not in server.story() and (await server.record()).state.table.away


async def test_a_wounded_leader_is_warned_by_every_route(server):
    gm, (ann, bob, _) = await open_game(server, "Ann Bob Cy", [*HORDE, ("material", "Fuel", 9)])
    for name in ("Ann", "Bob"):
        await amend(gm, name, "wounded", "yes")
    asked = await bob.submit(await bob.click("Act"), against="Horde", trait="Strong", narration="I go.")
    assert asked.private and "Bob dies" in asked and "Confirm" in asked.labels
    assert "you die" in await bob.slash("order", what="Strong", against="Horde", narration="I go.")
    assert "you die" in await ann.slash("tag", what="Strong", against="Horde")
    assert "leads against" in await ann.slash("roll", narration="I know.")


async def test_a_mission_gets_a_whole_day(server):
    gm, players = await open_game(server, "Ann Bob", [("science", "Serum", 9)], pace="24h")
    red, _ = await split_into_teams(server, gm, players, "Red Blue")
    await server.wait(DAY - 2 * MINUTE)
    await gm.confirmed("gm mission", name="Raid", stack="physical", level=5)
    await act(players[0], "Raid", where=red)
    await server.wait(DAY - 5 * MINUTE)
    assert "Dusk falls" not in server.story()


async def test_leaving_dodges_nothing_and_the_same_survivor_comes_back(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    await act(ann, "Horde")
    await ann.confirmed("game leave")
    await end_day(gm)
    assert "**Ann** is **Wounded**" in server.story()
    await gm.slash("game settings", joining="open")
    await ann.click("Confirm", await ann.slash("game join", name="Fresh", traits=TRAITS))
    sheet = await ann.slash("sheet")
    assert "## Ann" in sheet and "Wounded" in sheet


async def test_a_vetoed_player_cannot_be_ready(server):
    gm, (ann, _) = await open_game(server, "Ann Bob")
    await act(ann, "Horde")
    await gm.slash("gm veto", survivor="Ann")
    assert "vetoed" in await ann.slash("ready") and not (await server.record()).view(None).sheets[0].ready


async def test_the_bot_never_ends_a_game_under_its_gm_and_silence_does_not_lose_it(server):
    threats = [("material", "Fuel", 1), ("science", "Serum", 1), ("physical", "Horde", 1), ("physical", "Gate", 9)]
    gm, players = await open_game(server, "Ann Bob Cy", threats, pace="24h")
    for player, threat in zip(players, ("Fuel", "Serum", "Horde"), strict=True):
        await act(player, threat)
    await end_day(gm)
    await server.wait(DAY)
    assert "Victory" not in server.story() and "Wounded" not in server.story() and "Day 3" in text_of(server.board)


async def test_a_defeat_lists_nobody_as_having_survived(server):
    gm, (ann,) = await open_game(server, "Ann", [("psychological", "Dread", 99)])
    for trait in ("Strong", "Calm"):
        await act(ann, "Dread", trait)
        await end_day(gm)
    await end_day(gm)
    assert "Defeat" in text_of(server.board) and "survived" not in text_of(server.board)
    assert "still alive" not in server.story()


async def test_words_typed_in_a_teams_channel_stay_there(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    red, blue = await split_into_teams(server, gm, [ann, bob], "Red Blue")
    await act(ann, "Horde", narration="Blue must not know.", where=red)
    await gm.slash("gm veto", survivor="Ann")
    await ann.slash("roll", narration="Still, Blue must not know.", where=red)
    await bob.slash("order", what="Strong", against="Horde", narration="Red must not know.", where=blue)
    await end_day(gm)
    assert "must not know" not in server.story() and "**Ann** leads against **Horde**" in server.story()
    assert server.story(red).count("Blue must not know") == 2 and "Red must not know" in server.story(blue)


async def test_options_that_were_filled_in_reach_the_form(server):
    _, (ann, _) = await open_game(server, "Ann Bob", [*HORDE, ("material", "Fuel", 9)])
    form = await ann.slash("order", what="quick, rope", against="fuel")
    assert [chosen(form, field) for field in ("against", "trait", "tools")] == [["Fuel"], ["Quick"], ["Rope"]]
    assert chosen(await ann.slash("explore", what="calm"), "trait") == ["Calm"]


async def test_dusk_says_what_earned_a_reward(server):
    gm, (ann,) = await open_game(server, "Ann", [("material", "Fuel", 1)])
    await ann.slash("scavenge", what="Strong", narration="I look about.")
    await end_day(gm)
    assert "For Recovery mission, **Ann** gets two tools" in server.story()


async def test_joining_names_every_mistake_at_once(server):
    await open_game(server, "Ann", start=False)
    refusal = await server.person("Bob").slash("game join", name="Ann", traits="Tall, Loud", tools="A, B, C, D")
    assert all(words in refusal for words in ("already a survivor", "four traits", "up to 3 tools"))


async def test_the_help_button_of_an_undone_roll_makes_nobody_the_leader(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    form = await bob.click("Help with this", await act(ann, "Horde"))
    await gm.confirmed("game undo")
    assert "Nobody leads" in await bob.submit(form, trait="Strong", narration="Me too.")


async def test_the_last_board_remembers_a_survivor_whose_player_came_back(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", [("science", "Serum", 9)])
    await amend(gm, "Ann", "fate", "dead")
    await ann.slash("game join", name="Zoe", traits=TRAITS)
    await end_day(gm)
    await gm.confirmed("game end")
    assert "**Ann**: Dead" in server.story() and "**Zoe**" in server.posts()[-1] + text_of(server.channel.history()[-2])


async def test_with_no_gm_the_game_outlives_a_teams_channel(server):
    gm, players = await open_game(server, "Ann Bob", [("science", "Serum", 99)], pace="24h")
    red, _ = await split_into_teams(server, gm, players, "Red Blue")
    await gm.confirmed("gm mission", name="Raid", stack="material", level=99)
    await gm.confirmed("gm handover")
    await server.bot.get_channel(red.id).delete()
    await server.wait(DAY + MINUTE)
    assert "that team is disbanded" in server.story() and "Day 2" in text_of(server.board)
    assert not (await server.record()).state.table.paused
