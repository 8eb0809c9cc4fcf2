"""A party that has not read the rules is told what matters, when it matters."""

from tests.bot.games.slasher.cast import fill
from tests.bot.games.zombie.party import act, end_day, open_game
from tests.bot.server import labels, text_of

ROTA = "**Take turns to rest**"


async def test_the_first_board_explains_the_game_and_later_ones_do_not(server):
    gm, (ann, *_) = await open_game(server)
    assert "Finish two stacks to win" in text_of(server.board) and "take turns to rest" in text_of(server.board)
    await act(ann, "Horde")
    await end_day(gm)
    assert "Finish two stacks to win" not in text_of(server.board)


async def test_a_tired_party_is_told_to_take_turns_and_who_can_be_spared(server):
    gm, (ann, bob, cy) = await open_game(server, "Ann Bob Cy", [("science", "Serum", 99)])
    for rollers, trait in (((ann, bob), "Strong"), ((bob,), "Quick")):
        for player in rollers:
            await act(player, "Serum", trait)
        await end_day(gm)
    assert ROTA in text_of(server.board) and "\nBob could best be spared" in text_of(server.board)
    assert "a good day to **Rest**" in await bob.click("My sheet")
    assert "a good day" not in await cy.click("My sheet")
    await bob.click("Rest", server.board)
    assert ROTA not in text_of(server.board) and "spared" not in text_of(server.board)


async def test_nobody_is_sent_to_rest_who_is_needed_to_face_a_threat(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", [("physical", "Horde", 1), ("physical", "Gate", 9)])
    await act(ann, "Horde")
    await end_day(gm)
    assert "Ann could best be spared" in text_of(server.board)
    await bob.click("Rest", server.board)
    assert "spared" not in text_of(server.board)

    await bob.slash("scavenge", what="Strong", narration="I wander off.")
    assert ROTA in text_of(server.board) and "spared" not in text_of(server.board)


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


async def test_the_odds_are_a_button_away_and_the_form_says_what_dice_are_worth(server):
    _, (ann, *_) = await open_game(server)
    assert "Rolls about 14" in str((await ann.click("Act", server.board)).form)
    page = await ann.click("See my odds", await ann.click("My sheet"))
    page = await ann.select(page, "which threat", "Horde")
    assert "to beat it with this roll" in await ann.select(page, "which trait", "Strong")


async def test_a_game_with_no_gm_is_won_by_buttons_from_lobby_to_book(server):
    players = ann, *_ = server.people("Ann Bob Cy Di")
    await ann.slash("game new", game="zombie", referee="bot")
    for player in players:
        await player.click("Quick join")
    await ann.click("Start the game")
    server.dice["action"] = 6
    for _ in range(20):
        for player in players:
            page = await player.click("My sheet", server.board)
            if "Act" not in page.labels or "a good day to **Rest**" in page:
                await player.click("Rest", page)
                continue
            form = await player.click("Act", page)
            threat, trait = (next(iter(form.choices(name))) for name in ("against", "trait"))
            await player.submit(form, against=threat, trait=trait, narration="I try.")
        assert "Dusk comes as soon as **Ready** is pressed by" in text_of(server.board)
        for player in players:
            await player.click("Ready", server.board)
        if "Act" not in labels(server.board):
            break
    assert "# Victory" in server.story()
    assert "Epilogue" in await fill(ann, "Write my epilogue", text="I plant beans.")
    assert (await ann.click("Get the book")).message.attachments
