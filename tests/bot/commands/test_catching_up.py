import pytest

from dreadpost.store.journal import LEAF
from tests.bot.games.slasher import cast
from tests.bot.games.zombie.party import TRAITS, act, open_game, split_into_teams
from tests.bot.server import Said


async def test_a_recap_tells_what_came_after_my_last_act_with_links_and_without_undone_dice(server):
    gm, (ann, bob, cy) = await open_game(server, "Ann Bob Cy", [("physical", "Horde", 90)])
    await ann.slash("say", text="Before.")
    rolled = await act(bob, "Horde", narration="I swing.")
    await act(cy, "Horde", narration="A mistake.")
    await gm.confirmed("game undo")
    await ann.slash("away", until="2 days")
    await ann.slash("back")
    recap = await ann.slash("recap")
    assert recap.private and "I swing." in recap and "**Your move.**" in recap
    assert f"https://discord.com/channels/{server.guild.id}/{server.channel.id}/{rolled.message.id}" in recap
    assert "Before." not in recap and "**Cy**\n> A mistake.\n-# " in recap and "Cy** helps" not in recap
    assert "Before." in await ann.click("The whole story", recap)
    await ann.slash("say", text="After.")
    assert "Nothing has happened in the open." in await ann.click("Recap", await ann.slash("sheet"))


async def test_a_recap_holds_only_what_its_reader_may_see(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    red, _ = await split_into_teams(server, gm, [ann, bob], "Red Blue")
    await ann.slash("say", text="Our plan.", where=red)
    await gm.slash("gm whisper", player=ann, text="A secret.")
    for reader, sees in ((ann, 1), (gm, 1), (bob, 0), (server.person("Eve"), 0)):
        recap = await reader.slash("recap", whole=True)
        assert (recap.text.count("Our plan."), recap.text.count("A secret.")) == (sees, sees)


async def test_a_newcomer_and_a_substitute_get_the_story_so_far(server):
    gm, (ann,) = await open_game(server, "Ann")
    await act(ann, "Horde", narration="Long ago.")
    sub, late = server.people("Sub Late")
    await gm.slash("game settings", joining="open")
    await late.slash("game join", name="Late", traits=TRAITS)
    await gm.confirmed("game replace", player=ann, substitute=sub)
    for recap in (await late.slash("recap"), await sub.click("Recap", where=sub.dm)):
        assert "The story so far" in recap and "Long ago." in recap


async def test_a_long_recap_comes_in_pages_of_one_message_that_miss_nothing(server):
    ann, bob, _ = await cast.in_the_gym(server)
    for number in range(9):
        await bob.slash("say", text=f"Line {number}. " + "*Creak* 😱 " * 300)
    pages = [await ann.slash("recap")]
    read = pages[0].text
    while "Later" in pages[-1].labels:
        pages.append(await ann.click("Later", pages[-1]))
        read += pages[-1].text
    last = pages[-1].text
    assert len(pages) > 1 and all(len(page.messages) == 1 for page in pages)
    assert [read.count(f"Line {number}.") for number in range(9)] == [1] * 9
    page, read = pages[-1], ""
    while "Earlier" in page.labels:
        page = await ann.click("Earlier", page)
        read += page.text
    assert "Line 0." in page and all(f"Line {number}." in read + last for number in range(9))


async def test_games_lists_those_that_wait_for_me_first_and_works_in_dms(server):
    ann = server.person("Ann")
    assert "You are in no game" in await ann.slash("games")
    for title, pace in (("Slow", "2 days"), ("Urgent", "2h"), ("Done", "1h"), ("Left", "1h")):
        here = server.guild.create_text_channel(title.lower())
        await ann.slash("game new", game="zombie", referee="bot", title=title, pace=pace, where=here)
        await ann.slash("game join", name="Mara", traits=TRAITS, where=here)
        await ann.slash("game start", where=here)
        if title == "Done":
            await ann.slash("rest", where=here)
        if title == "Left":
            await ann.confirmed("game end", where=here)
    listed = Said(await ann.member.user.slash("games"))
    order = ["Waiting for you", "Urgent", "Slow", "Not waiting for you", "Done", "Finished", "Left"]
    assert sorted(order, key=listed.text.index) == order
    recap = await ann.select(listed, "Catch up", "Done")
    assert "# Done" in await ann.click("The whole story", recap)


async def test_the_story_is_read_across_more_moves_than_are_fetched_at_once(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    await ann.slash("say", text="Long ago.")
    for number in range(LEAF + 1):
        await gm.slash("gm whisper", player=bob, text="Psst.")
        await bob.slash("say", text=f"Line {number}.")
    recap = await ann.slash("recap")
    assert [recap.text.count(f"Line {number}.") for number in range(LEAF + 1)] == [1] * (LEAF + 1)
    assert "Long ago." not in recap and "Psst." not in recap


@pytest.mark.parametrize("chat", [True, False])
@pytest.mark.parametrize("line", ["((back in a minute))", "// what did I miss?", "/recap", "[[Strnog vs Horde]]"])
async def test_a_line_that_adds_nothing_to_the_story_hides_nothing_from_my_recap(server, line, chat):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    await gm.slash("game settings", chat=chat)
    await ann.slash("say", text="Before.")
    await bob.slash("say", text="The door gives.")
    await gm.slash("gm whisper", player=ann, text="You are bitten.")
    message = await ann.member.send(server.channel, line)
    await ann.member.edit(message, f"{line} ((typo))")
    recap = await ann.slash("recap")
    assert "The door gives." in recap and "You are bitten." in recap and "Before." not in recap
