from tests.bot.games.slasher.cast import details, fill, in_the_gym, open_game
from tests.bot.posts.table import write
from tests.bot.server import text_of


async def test_a_new_game_is_a_month_with_a_premise_and_one_click_joins(server):
    ann, bob = server.people("Ann Bob")
    await ann.slash("game new", game="slasher")
    lobby = text_of(server.board)
    assert "About a month" in lobby and "**Pace:** 2 days" in lobby and "no premise" not in lobby
    await ann.click("Quick join")
    assert "Best friends with Robin" in await bob.slash("game join", quick=True, name="Bob")
    assert "takes only a name" in await bob.slash("game join", quick=True, stats="4 3 3")
    await fill(ann, "Write a premise", town="Ely", night="Regatta night", wrong="A drowning")
    assert text_of(server.board).splitlines()[1] == "Ely. Regatta night. A drowning."


async def test_an_evening_is_live_unless_a_pace_is_given(server):
    await server.person("Ann").slash("game new", game="slasher", length="evening")
    assert (await server.record()).state.table.pace.seconds == 600


async def test_one_form_attacks_and_the_case_board_shows_its_clues_and_who_was_there(server):
    ann, bob, cy, di = await open_game(server, "Ann Bob Cy Di", premise="lake")
    await ann.slash("scene frame", location="Gym", cast="Bob, Cy")
    await di.slash("slasher clue", clue="Hums 1d4", text="A tune in the trees.")
    await fill(ann, "Attack", await ann.slash("sheet"), against="Bob", text="It steps out.")
    assert (await server.record()).view(None).table.waits[0].seats == (2,)
    case = await cy.slash("slasher case")
    for words in ("Cutler Lake", "**Scene 1, Gym**", "- Hums 1d4", "with it: Bob and Cy", "with it:** Ann and Di"):
        assert words in case
    assert f"{(await server.record()).view(None).labelled} of 15 dice labelled" in case
    await fill(bob, "Give", condition="Bloodied", text="I fold.")
    assert "I fold." in server.story()


async def test_a_frame_written_ahead_is_answered_in_private(server):
    _, bob, _ = await in_the_gym(server)
    before = server.posts()
    form = await bob.slash("scene frame", text="Fog on the water.")
    held = await bob.submit(form, new="Lake", cast="Ann")
    assert held.private and "Fog on the water." in held and server.posts() == before


async def test_the_framer_speaks_as_the_narrator(server):
    ann, bob, _ = await in_the_gym(server)
    for player in (ann, bob):
        await player.slash("say", text="The lights go out.")
    assert [message.author.name for message in server.channel.history()[-2:]] == ["The narrator", "Bob"]


async def test_do_it_asks_what_to_roll_and_suffer_and_later_lines_go_where_they_happened(server):
    ann, bob, cy, di = await open_game(server, "Ann Bob Cy Di", rules=["lethal any-time"])
    await ann.slash("scene frame", location="Gym", cast="Bob, Cy")
    server.dice.update({"slasher": 4, "seat": 1})
    await write(ann, "It comes. [[attack Bob, else give]]")
    await fill(
        bob, "Do it", await bob.slash("next"), text="I bluff.", what=["Liar", "Coach"], order="Take the Blow as Unp"
    )
    rolled = await details(bob)
    assert "Liar" in rolled and "Coach" in rolled and "Athlete" not in rolled
    await write(ann, "It turns. [[kill Cy, else give]]")
    await write(cy, "I run at it. [[roll]]")
    await cy.click("The stat alone")
    await cy.confirmed("conflict give")
    assert "Cy is Dead.** Any last words?" in server.story()
    await fill(cy, "Last words", text="Tell my sister.")
    await write(bob, "My fingers go numb. [[my line]]")
    assert server.posts()[-1].endswith("Noted.")
    recap = (await di.slash("recap")).text
    order = ["I bluff.", "My fingers go numb.", "takes the Blow", "It turns.", "Tell my sister.", "Cy is Dead"]
    assert [*map(recap.rindex, order)] == sorted(map(recap.rindex, order))
