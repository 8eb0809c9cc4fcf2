import pytest

from tests.bot.games.zombie.party import TRAITS, act, end_day, open_game
from tests.bot.server import text_of
from tests.refusals import answered_as


async def refused(server, said, cause, *codes):
    """Awaits an answer, and checks that it is a private refusal that changed nothing."""
    before, posts = await server.record(), server.posts()
    with answered_as(*codes):
        said = await said
    assert said.private
    assert cause in said
    assert (await server.record()).stored == before.stored
    assert server.posts() == posts
    return said


async def test_each_mistake_gets_a_private_refusal_that_says_what_to_do(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", [("physical", "Horde", 99), ("material", "Hoard", 99)])
    stranger = server.person("Sam")
    server.dice["infection"] = 6
    await act(ann, "material")

    await refused(server, bob.slash("tag", what="Stong"), "Strong, Quick, Clever, Calm, Axe or Rope", "not_found")
    await refused(server, bob.slash("tag", what="C"), "Clever or Calm", "ambiguous")
    await refused(server, bob.slash("tag", against="Ho"), "Horde or Hoard", "ambiguous")
    await refused(server, bob.slash("tag", what="Strong, Quick"), "one trait", "illegal")
    await refused(server, bob.slash("roll", narration="I try."), "threat", "malformed")
    await refused(server, ann.slash("tag", what="Quick"), "acted", "duplicate")
    await refused(server, ann.click("Act"), "acted", "duplicate")
    await refused(server, ann.slash("rest"), "acted", "duplicate")
    await refused(server, stranger.slash("tag"), "/game join", "forbidden")
    await refused(server, stranger.click("Act"), "/game join", "forbidden")
    await refused(server, gm.slash("game join"), "GM", "illegal")
    await refused(server, stranger.slash("game join", name="ánn", traits=TRAITS), "ánn", "duplicate")
    await refused(server, stranger.slash("game join", name="the gm", traits=TRAITS), "GM", "illegal")
    await refused(server, stranger.slash("game join", name="Sam", traits="Big"), "four traits", "malformed")
    await refused(server, stranger.slash("game new", game="zombie"), "channel", "duplicate")
    await refused(server, gm.slash("gm threat add", stack="science", name="X", level=0), "999", "limit")
    for command in ("gm day", "gm secrets", "game undo", "game end", "game amend"):
        await refused(server, bob.slash(command), "GM", "forbidden")

    await end_day(gm)
    spent = "Strong is spent until you rest. You can still tag Quick (3d6), Clever (3d6) or Calm (2d6)."
    await refused(server, ann.slash("tag", what="strong"), spent, "illegal")


async def test_a_refusal_hands_the_narration_back(server):
    _, (ann,) = await open_game(server, "Ann")
    await ann.slash("tag", what="Strong")
    said = await refused(server, ann.slash("roll", narration="word " * 1000), "4,000", "limit")
    assert said.text.count("word") == 1000


async def test_yesterdays_button_and_form_say_that_they_are_out_of_date(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", [("science", "Serum", 99)])
    rolled, form = await act(ann, "Serum"), await bob.click("Act")
    await end_day(gm)
    await refused(server, bob.click("Help with this", rolled), "out of date", "stale")
    late = await refused(
        server, bob.submit(form, trait="Strong", against="Serum", narration="Too late."), "out of date", "stale"
    )
    assert "Too late." in late


async def test_a_button_works_after_three_days_and_a_restart(server):
    _, (ann, _) = await open_game(server, "Ann Bob")
    await server.restart(down_for=3 * 86400)
    assert "**Ann** rests today." in await ann.click("Rest")


async def test_the_buttons_of_a_closed_lobby_do_nothing_to_the_next_game(server):
    gm, ann = server.people("Gil Ann")
    old = await gm.slash("game new", game="zombie")
    await gm.confirmed("game end")
    await gm.slash("game new", game="zombie")
    await refused(server, ann.click("Quick join", old), "over", "untimely")
    assert "Nobody yet." in text_of(server.board)


@pytest.mark.parametrize("command", ["tag", "roll", "board", "sheet", "rest", "gm day", "game join", "reward"])
async def test_a_channel_with_no_game_says_how_to_open_one(server, command):
    said = await server.person("Ann").slash(command)
    assert said.private
    assert "/game new" in said


async def test_two_clicks_on_roll_at_once_are_one_roll(server):
    _, (ann, _) = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    await ann.slash("tag", what="Strong, Axe")
    async with server.at_once():
        for _ in range(2):
            await ann.member.slash(server.channel, "roll", narration="Once.")
    assert server.story().count("leads against") == 1
    assert "none" not in await ann.slash("sheet")
    assert "once): Rope" in await ann.slash("sheet")


async def test_two_clicks_on_confirm_end_one_day(server):
    gm, _ = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    server.dice["infection"] = 6
    await end_day(gm)
    question = await gm.slash("gm day")
    async with server.at_once():
        for _ in range(2):
            await gm.member.click(question.message, label="Confirm")
    assert server.story().count("Dusk falls on Day 2") == 1


async def test_users_text_pings_nobody_and_forges_nothing(server):
    gm, (ann,) = await open_game(server, "Ann", start=False)
    eve = server.person("Eve")
    await eve.slash("game join", name=f"# <@{gm.id}>\n@everyone", traits="[a](http://b.c), **B**, C, D")
    await gm.slash("game start")
    rolled = await act(eve, "Horde", what="C", narration=f"<@{ann.id}> *hush*\nRolled **99**\n# Victory")
    assert f"**\\# \\<@{gm.id}> \\@everyone** leads" in rolled
    assert f"> <@{ann.id}> *hush*\n> Rolled **99**\n> \\# Victory\nRolled" in rolled
    assert "\\[a](http\\://b.c) 4d6, \\*\\*B\\*\\* 3d6" in server.story()
    pinged = [server.pinged(message) for message in server.channel.history()]
    assert [users for users in pinged if users] == [{ann.id, eve.id}]
    assert not any(message.mention_everyone for message in server.channel.history())


async def test_narration_that_would_not_fit_its_form_is_handed_back_whole(server):
    _, (ann, _) = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    narration = "I wait. " * 150 + "Then I strike."
    said = await refused(server, ann.slash("order", narration=narration), "1,000", "limit")
    assert narration in said
