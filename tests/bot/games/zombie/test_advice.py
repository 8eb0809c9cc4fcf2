"""A party that has not read the rules is told what matters, when it matters."""

import pytest

from tests.bot.games.slasher.cast import fill
from tests.bot.games.zombie.party import act, end_day, open_game
from tests.bot.server import labels, text_of


async def test_the_first_board_explains_the_game_and_later_ones_do_not(server):
    gm, (ann, *_) = await open_game(server)
    assert "Finish two stacks to win" in text_of(server.board) and labels(server.board)[0] == "What now?"
    await act(ann, "Horde")
    await end_day(gm)
    assert "Finish two stacks to win" not in text_of(server.board)


async def test_a_board_for_nine_is_short_and_leads_with_the_danger(server):
    threats = [("physical", "Horde", 99), ("material", "Fuel", 9), ("science", "Serum", 9), ("psychological", "Fog", 9)]
    gm, (ann, bob, *_) = await open_game(server, "Ann Bob Cy Di Ed Flo Gus Hal Ivy", threats)
    await end_day(gm)
    await act(ann, "Horde")
    board = text_of(server.board)
    assert board.splitlines()[1].startswith("**At dusk: Ann dies.** It takes")
    assert len(board) < 800 and len(board.splitlines()) <= 18
    assert "**Ivy**: Wounded" in await server.person("Sam").click("Details", server.board)
    await act(bob, "Horde")
    assert server.story().count("dies at dusk unless somebody helps") == 1
    await bob.confirmed("lead")
    assert "At dusk: Bob dies" in text_of(server.board)


async def test_the_board_says_when_to_add_a_bonus_heal_or_join_again(server):
    gm, (ann, _, cy) = await open_game(server, "Ann Bob Cy", [("physical", "Horde", 99)])
    changes = (("Ann", "boosts", "1"), ("Ann", "heals", "1"), ("Bob", "wounded", "yes"), ("Cy", "fate", "dead"))
    for subject, field, value in changes:
        await gm.confirmed("game amend", subject=subject, field=field, value=value, reason="So it goes")
    assert "can still add" not in text_of(server.board)
    await act(ann, "Horde")
    assert "Ann can still add a +4" in text_of(server.board) and "Ann can heal a wound" in text_of(server.board)
    assert "can still **Add +4**" in await ann.click("My sheet")
    await fill(cy, "Join", server.board, name="Cy's sister", traits="Tall, Loud, Kind, Sly")
    assert "Join" not in labels(server.board)


async def test_the_odds_are_a_button_away_and_on_the_form(server):
    _, (ann, *_) = await open_game(server)
    form = str((await ann.click("Act", server.board)).form)
    assert all(odds in form for odds in ("84% with 4d6", "Horde 84%", "Horde 50%", "4d6 and 1 tool: Horde 99%"))
    page = await ann.click("See my odds", await ann.click("My sheet"))
    page = await ann.select(page, "which threat", "Horde")
    assert "to beat it with this roll" in await ann.select(page, "which trait", "Strong")


@pytest.mark.long
async def test_a_game_with_no_gm_is_won_by_buttons_from_lobby_to_book(server):
    players = ann, *_ = server.people("Ann Bob Cy Di")
    await ann.slash("game new", game="zombie", referee="bot")
    for player in players:
        await player.click("Quick join")
    await ann.click("Start the game")
    server.dice["action"] = server.dice["looming"] = 6
    for _ in range(30):
        for player in players:
            page = await player.click("What now?", server.board) if "Act" in labels(server.board) else None
            for _ in range(2):
                if page and "Do it" in page.labels:
                    page = await player.click("Do it", page)
                    page = await player.submit(page, text="I try.") if page.form else page
        if "Act" not in labels(server.board):
            break
    assert "# Victory" in server.story()
    assert "Epilogue" in await fill(ann, "Write my epilogue", text="I plant beans.")
    assert (await ann.click("Get the book")).message.attachments


async def test_the_dawn_ping_the_reminder_and_the_advice_say_who_would_die_of_neglect(server, daily_poll):
    _, (ann, _) = await open_game(server, "Ann Bob", pace="24h")
    await server.wait(24 * 3600 + 60)
    assert "If nobody acts, Ann and Bob die at dusk." in server.posts()[-1]
    assert "If nobody faces it, Ann and Bob die at dusk." in await ann.slash("next")
    await server.wait(19 * 3600)
    assert "Ann and Bob die at dusk if nobody faces Horde." in server.posts()[-1]


async def test_a_host_who_has_only_just_joined_starts_alone_by_choice_and_not_by_do_it(server):
    ann = server.person("Ann")
    await ann.slash("game new", game="zombie", referee="bot")
    joined = await ann.click("Do it", await ann.slash("next"))
    assert "Wait for the others" in joined and "Do it" not in joined.labels
    await ann.click("Start alone", joined)
    assert "Dawn of Day 1" in server.story()


async def test_a_leader_is_told_that_a_psychological_failure_costs_a_trait(server):
    _, (ann, _) = await open_game(server, "Ann Bob", [("psychological", "Dread", 10)])
    assert "lose sleep, and your best unspent trait" in await ann.slash("next")
