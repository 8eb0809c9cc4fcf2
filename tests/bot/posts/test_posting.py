import json
import re

import pytest

from dreadpost.demo.simulator import as_the_bot
from dreadpost.store.schema import game
from dreadpost_rules.model import DAY, HOUR
from dreadpost_rules.table.ending import EPILOGUE_TIME
from tests.bot.games.slasher import cast
from tests.bot.games.zombie.party import open_game, split_into_teams
from tests.bot.posts.table import answer, answers, menu, rolls, stored, story, write
from tests.bot.server import labels, text_of
from tests.bot.timing import queries

HORDE = [("physical", "Horde", 90)]


async def test_a_post_is_in_the_recap_and_the_book_less_what_is_out_of_character(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", start=False)
    assert "kept as the story" in text_of(server.board)
    await write(ann, "When do we Zzstart?")
    await gm.slash("game start")
    before = len(server.posts())
    post = await write(ann, "I bar the *door*. ((Zzbrb))\n// Zzdinner", attachments=[("door.png", b"\x89PNG")])
    await write(gm, "It holds.")
    await write(server.person("Eve"), "Zzwatching")
    await write(ann, "Zzelsewhere", server.guild.create_text_channel("general"))
    assert len(server.posts()) == before + 3
    recap, picture = await bob.slash("recap"), post.attachments[0].url.partition("?")[0]
    assert "**Ann**\n> I bar the *door*." in recap and "**The GM**\n> It holds." in recap
    assert f"/{server.channel.id}/" in recap and f"[Picture 1]({picture})" in recap
    files = {
        f.filename.rpartition(".")[2]: await f.read()
        for m in (await bob.slash("game export")).messages
        for f in m.attachments
    }
    assert b"I bar the <i>door</i>." in files["html"] and picture.encode() not in files["html"]
    assert f'{server.guild.id}/{server.channel.id}/{post.id}" rel="noreferrer">Picture 1'.encode() in files["html"]
    assert "It holds." in str(json.loads(files["json"])["story"])
    assert "Zz" not in await stored(server)


async def test_a_posted_move_is_answered_with_dice_and_its_words_are_told_once(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "I put my back to the door. [[Strong, Axe vs Horde]]")
    assert "Strong" in answer(server, post) and "Axe" in answer(server, post) and "door" not in answer(server, post)
    assert (await story(bob)).count("my back to the door") == 1 and await rolls(server) == 1
    free = await write(bob, "Heads or tails? [[1d1+1]] Or type `[[rest]]`")
    assert "= **2**" in answer(server, free) and "tails" not in answer(server, free)
    assert not any(survivor.resting for survivor in (await server.record()).state.survivors.values())


async def test_edits_and_deletions_follow_and_the_dice_stand(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "I Zzswign. [[Strong vs Horde]]")
    dice, state = answer(server, post), (await server.record()).stored
    await server.restart()
    await ann.member.edit(post, "I swing. [[Quick, Axe vs Horde]]")
    assert "I swing." in await story(bob) and "Zz" not in await stored(server)
    await ann.member.edit(post, "I swing. [[Quick, Axe vs Horde]] ((typo))")
    rolled, told = map(text_of, answers(server, post))
    assert (rolled, (await server.record()).stored) == (dice, state) and "That edit makes no move" in told
    await ann.member.delete(post)
    assert "swing" not in await stored(server) and "Strong" in await story(bob)
    aside = await write(bob, "((wait))")
    await bob.member.edit(aside, "I wait.")
    assert "I wait." in await story(ann)


async def test_a_mistake_gets_one_reply_which_goes_when_an_edit_makes_the_move(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "I shove. [[Burly vs Horde]]")
    assert "Burly" in answer(server, post) and "I shove." in await story(bob)
    await ann.member.edit(post, "I shove. [[Burlier vs Horde]]")
    assert "Burlier" in answer(server, post) and not await rolls(server)
    await ann.member.edit(post, "I shove hard. [[Strong vs Horde]]")
    assert "Put it right" not in labels(*answers(server, post)) and await rolls(server) == 1
    assert (await story(bob)).count("I shove") == 1 and "Burl" not in await stored(server)


async def test_its_writer_alone_can_put_a_mistake_right_by_button_even_after_a_restart(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "I shove. [[Burly vs Horde]]")
    await server.restart()
    assert "somebody else's" in await bob.click("Put it right")
    still = await ann.submit(await ann.click("Put it right"), move="Huge vs Horde")
    assert still.private and "Huge" in still
    assert "is made" in await ann.submit(await ann.click("Put it right", still), move="[[Strong vs Horde]]")
    assert "Strong" in answer(server, post) and await rolls(server) == 1
    await ann.member.edit(post, "I shove! [[Quick vs Horde]]")
    assert await rolls(server) == 1 and (await story(bob)).count("I shove") == 1


async def test_a_reply_to_a_mistake_tidies_itself_away_and_an_old_typo_spends_no_move(server, daily_poll):
    gm, (ann,) = await open_game(server, "Ann", [("material", "Winter", 90)])
    old = await write(ann, "I dgi. [[2d6+]] [[Strong vs Winter]]")
    await server.wait(2 * DAY)
    assert answers(server, old)
    await server.wait(DAY + 60)
    assert not answers(server, old)
    await write(ann, "[[rest]]")
    await write(gm, "Night falls. [[dusk]]")
    assert (await server.record()).state.day == 2
    await ann.member.edit(old, "I dig. [[Strong vs Winter]]")
    assert "I dig." in await story(gm) and "makes no move" in answer(server, old) and not await rolls(server)


async def test_a_move_that_would_kill_its_maker_asks_first_and_waits_until_the_deadline(server, daily_poll):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE, pace="2 days")
    await gm.confirmed("game amend", subject="Ann", field="wounded", value="yes", reason="A bite")
    post = await write(ann, "One last stand. [[Strong vs Horde]]")
    await server.wait(2 * DAY - HOUR)
    question, reminder = answers(server, post)
    assert "unless you confirm" in question.content and "still waits" in reminder.content and not await rolls(server)
    await ann.click("Confirm", question)
    await server.wait(1)
    assert await rolls(server) == 1 and "Strong" in answer(server, post)


async def test_someone_with_no_seat_is_answered_and_nothing_of_theirs_is_stored(server):
    await open_game(server, "Ann")
    eve, before = server.person("Eve"), await stored(server)
    free, move = await write(eve, "Me too [[1d1]]"), await write(eve, "I help. [[Strong vs Horde]]")
    assert "= **1**" in answer(server, free) and "not playing" in answer(server, move)
    assert answers(server, await write(eve, "[[2d6+]]")) and await stored(server) == before
    await server.wait(HOUR)
    assert answers(server, free) and not answers(server, move)


async def test_with_chat_off_a_post_is_only_presence_until_its_writer_plays_it(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    await gm.slash("game settings", chat=False)
    await bob.slash("say", text="Earlier.")
    post = await write(ann, "Zzshove. [[Strong vs Horde]]")
    assert "/game settings chat" in answer(server, post) and "Earlier." in await ann.slash("recap")
    await server.restart()
    assert not answers(server, await write(ann, "[[2d6+]]")) and not answers(server, await write(bob, "[rest]"))
    named = await write(bob, f"<@{server.bot.user.id}> Zzhide. [[rest]]")
    assert "/game settings chat" in answer(server, named) and "Zz" not in await stored(server)
    assert "Only its writer" in await menu(bob, "Play this post", post)
    assert "is made" in await menu(ann, "Play this post", post)
    assert "has made its move" in await menu(ann, "Play this post", post)
    assert await rolls(server) == 1 and (await story(bob)).count("Zzshove.") == 1


async def test_a_player_who_posts_every_day_is_not_benched(server, daily_poll):
    _, (ann, _) = await open_game(server, "Ann Bob", [("material", "Winter", 1)], pace="24h")
    for _ in range(3):
        await write(ann, "((still here))")
        await server.wait(DAY + 60)
    assert "**Bob** is benched" in server.story() and "**Ann** is benched" not in server.story()


async def test_a_post_in_a_teams_channel_stays_with_that_team(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    red, _ = await split_into_teams(server, gm, [ann, bob], "Red Blue")
    await write(ann, "Our plan.", red)
    assert "Our plan." in await story(ann) and "Our plan." not in await story(bob)


async def test_a_message_that_concerns_no_game_costs_no_query(server, daily_poll):
    gm, (bob,) = await open_game(server, "Bob")
    await gm.confirmed("game end")
    await server.wait(EPILOGUE_TIME + 60)
    general, closed, server.channel = (
        server.guild.create_text_channel("a"),
        server.channel,
        server.guild.create_text_channel("b"),
    )
    _, (ann,) = await open_game(server, "Ann")
    eve = server.person("Eve")
    with queries() as made:
        chat = await write(ann, "Hello [[2d6]]", general)
        await ann.member.edit(chat, "Hello!")
        await ann.member.delete(chat)
        await write(eve, "Just watching.")
        await write(bob, "Good game. [[2d6]]", closed)
        assert not made
        await write(ann, "Playing.")
        assert made


async def test_posts_to_a_game_that_cannot_be_loaded_are_read_once_it_can(server):
    gm, (ann,) = await open_game(server, "Ann")
    version = (await server.record()).stored.version
    await server.bot.database.write(lambda db: db.execute(game.update().values(version=99)))
    await write(ann, "One.")
    await write(ann, "Two.")
    await server.bot.database.write(lambda db: db.execute(game.update().values(version=version)))
    await server.restart()
    assert re.findall(r"One\.|Two\.", await story(gm)) == ["One.", "Two."]


async def test_the_framer_speaks_and_posts_as_the_narrator(server):
    ann, bob, _ = await cast.in_the_gym(server)
    await ann.slash("say", text="The lights go out.")
    assert server.channel.history()[-1].author.name == "The narrator"
    await write(ann, "A door slams.")
    assert "**The narrator**\n> A door slams." in await story(bob)


async def test_a_post_goes_under_the_name_that_its_move_speaks_in(server):
    ann, bob, cy, di = await cast.open_game(server, "Ann Bob Cy Di")
    await write(ann, "The lights hum. [[frame Gym: Bob, Cy]]")
    await write(di, "A crow lands. [[omen]]")
    await write(bob, "I look round. [[end]]")
    told = await story(cy)
    for name, words in (("The narrator", "The lights hum."), ("Meanwhile", "A crow lands."), ("Bob", "I look round.")):
        assert f"**{name}**\n> {words}" in told


async def test_an_erasure_takes_posts_and_an_edit_does_not_bring_them_back(server):
    _, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "Zzmine. [[1d6 Zzcomment]]", attachments=[("Zzface.png", b"\x89PNG")])
    await write(ann, "Zzagain [[Zzwrong]]")
    copy = await (await ann.slash("privacy", action="export")).messages[-1].attachments[0].read()
    assert b"Zzmine" in copy and b"Zzface" in copy
    await ann.confirmed("privacy", action="erase")
    await ann.member.edit(post, "Zzback.")
    assert "Zz" not in await stored(server)


async def test_every_posted_move_is_answered_and_no_answer_depends_on_a_secret(server):
    seen = []
    for secrets in (False, True):
        server.channel = server.guild.create_text_channel(f"table-{secrets}")
        gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
        server.dice[""] = 3
        if secrets:
            await gm.slash("gm threat add", stack="physical", name="Lurker", level=5)
            await gm.slash("gm infection", survivor="Ann", action="infect", days=1)
            await ann.slash("tag", what="Quick, Rope", against="scavenge")
        moves = ("Strong vs Lurker", "disclose", "heal Ann", "roll", "Strong vs Horde", "Calm vs Horde", "ready")
        seen.append([answer(server, await write(ann, f"[[{move}]]")).replace(str(ann.id), "") for move in moves])
        seen[-1].append(answer(server, await write(gm, "[[Strong vs Lurker]]")).replace(str(gm.id), ""))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("crash", [False, True])
async def test_a_restart_does_not_save_the_stakes_of_a_post_that_was_just_deleted(server, monkeypatch, crash):
    ann, *_ = await cast.in_the_gym(server)
    await ann.member.delete(await write(ann, "It comes. [[attack Bob: Zzcaught / Zzfree]]"))
    assert "Zzcaught" in await stored(server)
    if crash:
        monkeypatch.setattr(server.bot.inbox.listener, "_unretracted", set())
        await server.restart()
    else:
        await as_the_bot(server.env, lambda: server.bot.inbox.finish(0))
    assert "Zz" not in await stored(server) + server.story()


async def test_an_outsiders_move_in_an_outage_is_answered_once(server):
    await open_game(server, "Ann")
    eve = server.person("Eve")
    heard = await write(eve, "[[1d6]]")
    server.env.backend.subscribers.clear()
    missed = await write(eve, "I help. [[Strong vs Horde]]")
    await server.restart()
    assert "1d6" in answer(server, heard) and "not playing" in answer(server, missed)


async def test_an_aside_that_became_prose_in_an_outage_joins_the_story(server):
    gm, (ann,) = await open_game(server, "Ann")
    post = await write(ann, "((placeholder))")
    server.env.backend.subscribers.clear()
    await ann.member.edit(post, "I bar the door.")
    await server.restart()
    assert "I bar the door." in await story(gm)


async def test_brackets_added_to_a_message_from_before_its_writer_joined_are_answered_once(server):
    gm, _ = await open_game(server, "Ann", HORDE)
    await gm.slash("game settings", joining="open")
    eve = server.person("Eve")
    post = await write(eve, "May I join?")
    await eve.slash("game join", name="Eve", traits="Strong, Quick, Clever, Calm")
    for text in ("I swign. [[Strong vs Horde]]", "I swing. [[Strong vs Horde]]"):
        await eve.member.edit(post, text)
    assert "makes no move" in answer(server, post) and not await rolls(server)


async def test_an_aside_sent_by_say_is_handed_back_and_leaves_the_recap_as_it_was(server):
    _, (ann, bob) = await open_game(server, "Ann Bob")
    await bob.slash("say", text="I bar the door.")
    refused = await ann.slash("say", text="((Zzback tonight))")
    assert refused.private and "out of character" in refused and "Zzback tonight" in refused
    assert "I bar the door." in await ann.slash("recap") and "Zz" not in await stored(server)
