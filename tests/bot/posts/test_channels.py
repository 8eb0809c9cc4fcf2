import re

import discord
import pytest

from dreadpost.demo.simulator import as_the_bot
from dreadpost_rules.model import DAY
from dreadpost_rules.table import channels
from tests.bot.export.exporting import exported
from tests.bot.games.slasher import cast
from tests.bot.games.zombie.party import open_game
from tests.bot.posts.table import stored, story, write
from tests.bot.server import text_of

HORDE = [("physical", "Horde", 90)]


async def thread_of(server, name, kind=discord.ChannelType.public_thread, members=()):
    async def make():
        thread = await server.bot.get_channel(server.channel.id).create_thread(name=name, type=kind)
        for member in members:
            await thread.add_user(discord.Object(member.id))

    await as_the_bot(server.env, make)
    return next(thread for thread in server.channel.threads if thread.name == name)


async def added(server, host, use):
    channel = server.guild.create_text_channel(use)
    await server.env.settle()
    assert f"is now for {use}" in await host.slash("game channel", channel=channel, use=use)
    return channel


async def test_a_thread_takes_moves_at_once_and_is_asked_about_once(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    thread, eve, before = await thread_of(server, "Attic"), server.person("Eve"), await stored(server)
    await write(eve, "Zzwatching [[rest]]", thread)
    await eve.slash("rest", thread)
    assert await stored(server) == before
    await write(ann, "I shove. [[Strong vs Horde]]", thread)
    await write(bob, "I hold the lamp.", thread)
    assert "Strong" in server.posts(thread)[-2] and server.story(thread).count("a scene, or table talk") == 1
    assert "I shove" not in await stored(server)
    assert "Only the GM" in await eve.click("A scene", where=thread)
    assert "took in 2 posts" in await bob.click("A scene", where=thread)
    assert "already" in await ann.click("Table talk", where=thread)
    told = await story(eve)
    assert sorted(parts := ["### Attic", "I shove.", "I hold the lamp.", "End of Attic"], key=told.index) == parts
    assert "Zz" not in await stored(server)


async def any_table(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    for player in (ann, bob):
        await player.slash("game join", name=f"{player.name}ka", entries="Spot: 1d20, HP: 9/9")
    await gm.slash("game start")
    return gm, ann, bob


@pytest.mark.parametrize(
    ("answer", "round_passes", "awaited"), [("A scene", False, 1), ("Table talk", False, 2), ("A scene", True, 2)]
)
async def test_a_post_made_before_the_answer_takes_the_turn_that_it_was_made_in(server, answer, round_passes, awaited):
    gm, ann, _ = await any_table(server)
    thread = await thread_of(server, "Attic")
    await write(ann, "I climb the ladder, and look about.", thread)
    if round_passes:
        await gm.submit(await gm.slash("gm dawn"))
    await gm.click(answer, where=thread)
    assert len((await server.record()).view(None).table.waits[0].seats) == awaited


async def test_a_name_first_given_in_a_private_scene_is_asked_about_even_if_it_is_a_hidden_one(server):
    gm, ann, _ = await any_table(server)
    await gm.slash("table clock", name="Zzidol", value="0/4", hidden=True)
    cellar = await thread_of(server, "Cellar", discord.ChannelType.private_thread, [gm, ann])
    await gm.slash("game channel", cellar, use="story")
    for person, command, options in (
        (ann, "table set", {"entries": "Zzidol: 1"}),
        (gm, "table npc", {"name": "Zztraitor", "entries": "HP: 5", "count": 2}),
        (gm, "table clock", {"name": "Zzbomb", "value": "0/4"}),
        (gm, "table turns", {"how": "fixed", "order": "Annka, Zzogre, Bobka"}),
    ):
        assert "whole table would read" in await person.slash(command, cellar, **options)
    await write(gm, "[[Annka +Zzcursed]]", cellar)
    await write(ann, "I slip. [[HP -2]]", cellar)
    assert "7/9" in server.story() and "Zz" not in server.story()
    await gm.click("Confirm", where=cellar)
    assert "Zzcursed" in server.story()


async def test_a_removed_player_is_not_retold_a_private_scene(server):
    gm, ann, _ = await any_table(server)
    cellar = await thread_of(server, "Cellar", discord.ChannelType.private_thread, [gm, ann])
    await gm.slash("game channel", cellar, use="story")
    await write(gm, "Zzplot", cellar)
    assert "Zzplot" in await story(ann)
    await gm.confirmed("game remove", player=ann)
    assert "Zzplot" not in await story(ann)


async def test_a_private_games_dice_go_to_a_public_channel_only_once_that_is_confirmed(server):
    gm = server.person("Gil")
    views = {server.guild.default_role: False, server.guild.me: True, gm.member: True}
    overwrites = {who: discord.PermissionOverwrite(view_channel=view) for who, view in views.items()}
    table, own = (server.guild.create_text_channel(name, overwrites=overwrites) for name in ("vip", "vip-dice"))
    await gm.slash("game new", table, game="any")
    assert "is now for dice" in await gm.slash("game channel", table, channel=own, use="dice")
    asked = await gm.slash("game channel", table, channel=server.channel, use="dice")
    assert "More people" in asked and not server.posts()
    await gm.click("Confirm", asked)
    assert "**dice** channel" in server.story()


async def test_table_talk_keeps_no_words_even_when_a_move_is_edited(server):
    gm, (ann,) = await open_game(server, "Ann", HORDE)
    talk = await added(server, gm, "talk")
    post = await write(ann, "Zzpizza [[Strong vs Horde]]", talk)
    await ann.member.edit(post, "Zzpasta [[Strong vs Horde]]")
    assert "Strong" in server.posts(talk)[-1] and "Zz" not in await stored(server)
    await ann.member.context_menu(talk, "Add to the story", post)
    assert "Zzpasta" in await story(gm)
    assert f"<#{server.channel.id}>" in await ann.slash("say", talk, text="I nod.")
    assert "I nod." in server.story()
    await gm.slash("game channel", talk, use="none")
    assert "no game" in await ann.slash("sheet", talk)


async def test_the_dice_channel_takes_dice_calls_and_reminders_until_it_is_deleted(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE, pace="24h")
    dice = await added(server, gm, "dice")
    await ann.slash("tag", what="Strong", against="Horde")
    told = await ann.slash("roll", narration="I bar the door.")
    assert "I bar the door." in told and "Strong" not in told and not told.private
    assert "Strong" in server.posts(dice)[-1] and f"/{told.message.id})" in server.posts(dice)[-1]
    assert "door" not in server.story(dice)
    before = len(server.channel.history())
    await server.wait(DAY + 60)
    assert not any(map(server.pinged, server.channel.history()[before:])) and "Day 2" in server.story()
    calls = [each for each in dice.history() if bob.id in server.pinged(each)]
    assert len(calls) == 2 and all("[The post](" in text_of(each) for each in calls)

    await as_the_bot(server.env, server.bot.get_channel(dice.id).delete)
    await write(bob, "I run. [[Quick vs Horde]]")
    assert "back with the story" in server.story() and "Quick" in "".join(server.posts()[-3:]).replace("[[Quick", "")
    assert not (await server.record()).state.table.paused


async def test_only_whoever_runs_the_game_adds_a_channel_and_never_another_games(server):
    gm, (ann,) = await open_game(server, "Ann")
    other, oz = server.guild.create_text_channel("other"), server.person("Oz")
    await oz.slash("game new", other, game="any")
    talk = await added(server, gm, "talk")
    assert "Only the GM" in await ann.slash("game channel", channel=talk, use="dice")
    assert "holds a game already" in await gm.slash("game channel", channel=other, use="talk")
    assert "Another game uses" in await oz.slash("game channel", other, channel=talk, use="talk")
    assert "main channel" in await gm.slash("game channel", use="talk")
    assert f"<#{talk.id}>: talk" in await ann.slash("game channel")


async def test_a_new_game_can_still_be_opened_in_a_thread_that_is_no_scene(server):
    _, (ann,) = await open_game(server, "Ann")
    thread = await thread_of(server, "Side game")
    await write(ann, "Shall we?", thread)
    await ann.slash("game new", thread, game="any")
    assert (await server.record(thread)).kind == "any" and len((await server.record()).rooms) == 1


async def test_the_lobby_and_the_gms_page_lead_to_a_form(server):
    gm, _ = await open_game(server, "Ann", start=False)
    ooc = server.guild.create_text_channel("ooc")
    form = await gm.click("Add or change one", await gm.click("Channels"))
    assert f"<#{ooc.id}>: talk" in await gm.submit(form, channel="#ooc", use="Talk")
    assert f"<#{ooc.id}>: talk" in await gm.select(await gm.slash("gm secrets"), "Do something", "Channels")


async def test_past_the_limit_a_thread_is_refused_until_another_goes(server, monkeypatch):
    monkeypatch.setattr(channels, "MOST_CHANNELS", 1)
    gm, (ann,) = await open_game(server, "Ann", HORDE)
    talk, thread = await added(server, gm, "talk"), await thread_of(server, "Attic")
    await write(ann, "[[rest]]", thread)
    assert "No move was made. A game can have 1 more" in server.story(thread)
    await gm.slash("game channel", channel=talk, use="none")
    assert "rests" in await ann.slash("rest", thread)


@pytest.mark.parametrize("locked", [False, True])
async def test_an_archived_or_locked_scene_stops_no_clock(server, locked):
    gm, (ann,) = await open_game(server, "Ann", HORDE, pace="24h")
    thread = await thread_of(server, "Attic")
    await gm.slash("game channel", channel=thread, use="story")
    await write(ann, "I wait.", thread)
    await as_the_bot(server.env, lambda: server.bot.get_channel(thread.id).edit(archived=True, locked=locked))
    await server.restart()
    await server.wait(DAY + 60)
    assert "Day 2" in server.story() and "I wait." in await story(gm)


async def test_words_that_would_leave_a_private_scene_are_asked_about_first(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    cellar = await thread_of(server, "Cellar", discord.ChannelType.private_thread, [gm, ann])
    await gm.slash("game channel", cellar, use="story")
    order = await ann.slash("order", cellar, what="Strong", against="Horde", narration="Zzlater")
    assert "whole table would read" in order
    await write(ann, "Zzshove [[Strong vs Horde]]", cellar)
    assert "Strong" in server.posts(cellar)[-1]
    assert "Zz" not in server.story() + await story(bob) + (await bob.slash("board")).text
    await as_the_bot(server.env, server.bot.get_channel(cellar.id).delete)
    assert "Zzshove" in await story(ann) and "Zzshove" not in await story(bob)
    assert "Cellar" in await ann.slash("game channel") and "Cellar" not in await bob.slash("game channel")


async def test_a_story_channel_that_is_made_private_sends_no_more_dice_out_even_once_deleted(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    dice, side = await added(server, gm, "dice"), await added(server, gm, "story")
    channel = server.bot.get_channel(side.id)
    await as_the_bot(
        server.env,
        lambda: channel.edit(overwrites={discord.Object(bob.id): discord.PermissionOverwrite(view_channel=False)}),
    )
    await write(ann, "Zzshove [[Strong vs Horde]]", side)
    assert "Strong" in server.posts(side)[-1] and "Strong" not in server.story(dice)
    assert "Zzshove" in await story(gm) and "Zzshove" not in await story(bob)
    await as_the_bot(server.env, channel.delete)
    assert "Zzshove" not in await story(bob)


async def test_an_exchange_is_shown_and_retold_in_the_scene_whose_last_roll_set_it_off(server):
    ann, bob, cy = await cast.in_the_gym(server)
    attic = await thread_of(server, "Attic")
    await ann.slash("game channel", attic, use="story")
    await write(ann, "It steps out. [[attack Bob]]", attic)
    await write(bob, "I run. [[all]]", attic)
    assert "upper hand" in server.story(attic) and not any(map(server.pinged, attic.history()))
    told = await story(cy)
    assert told.index("### Attic") < told.index("upper hand") < told.index("End of Attic")


async def test_the_x_card_shows_in_the_main_channel_and_in_the_scene_where_it_is_played(server):
    gm, (ann,) = await open_game(server, "Ann")
    attic, roof = await thread_of(server, "Attic"), await thread_of(server, "Roof")
    await gm.slash("game channel", channel=roof, use="story")
    assert (await ann.slash("xcard", attic)).private
    assert ["X-card" in server.story(place) for place in (None, attic, roof)] == [True, True, False]


async def test_a_scenes_details_are_shown_there_and_a_long_scene_is_paged_in_one_piece(server):
    gm, (ann,) = await open_game(server, "Ann", HORDE)
    attic = await thread_of(server, "Attic")
    await gm.slash("game channel", attic, use="story")
    for number in range(12):
        await write(gm, f"Above {number}. " + "Dust falls. " * 50, attic)
        await write(gm, f"Below {number}.")
    await write(ann, "I shove. [[Strong vs Horde]]", attic)
    assert "Strong" in await ann.click("Details", where=attic)
    pages = [await ann.slash("recap", whole=True)]
    while "Later" in pages[-1].labels:
        pages.append(await ann.click("Later", pages[-1]))
    told = re.findall(r"(?:Above|Below) \d+", "".join(page.text for page in pages))
    assert told == [f"{where} {number}" for where in ("Above", "Below") for number in range(12)]
    assert f"Page 1 of {len(pages)}\n" in pages[0] and len(pages) > 1


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_scene_takes_in_a_proxied_post_from_before_the_answer_once(server, restarted):
    gm, ann, bob = await any_table(server)
    thread = await thread_of(server, "Attic")
    webhook = server.guild.create_webhook(thread, "Proxy")
    original = await write(ann, "m: I climb the ladder. [[Spot]]", thread)
    await webhook.send("I climb the ladder. [[Spot]]", username="Mara")
    server.env.backend.delete_message(thread.id, original.id)
    await server.wait(60)
    if restarted:
        await server.restart()
    await gm.click("A scene", where=thread)
    await server.wait(60)
    told = await story(bob)
    assert told.count("I climb the ladder.") == 1 and "m: " not in told, server.story(thread)
    assert sum((await server.record()).state.rolls.values()) == 1 and "It is mine" not in server.story(thread)


async def private_scene(server, host, *members):
    cellar = await thread_of(server, "Cellar", discord.ChannelType.private_thread, [host, *members])
    await host.slash("game channel", cellar, use="story")
    return cellar


async def all_told_to(person):
    """The recap, the book and the data."""
    return [await story(person), *(file.decode() for file in (await exported(person)).values())]


def beside_the_board(server):
    return [text_of(each) for each in server.channel.history() if each.id != server.board.id]


async def test_changes_to_sheets_stay_in_a_private_scene_and_the_next_round_does_not(server):
    gm, ann, bob = await any_table(server)
    await gm.slash("table npc", name="Rat", entries="HP: 8, AC: 1, Bite: 1d20+30; 2")
    await gm.slash("table set", character="Annka", entries="Rope: 1")
    cellar, before = await private_scene(server, gm, ann), beside_the_board(server)
    await gm.slash("game amend", cellar, subject="Annka", field="HP", value="8", reason="Zztrap")
    await gm.confirmed("gm status", where=cellar, character="Annka", status="Prone")
    await write(ann, "[[HP -3]] [[Rat HP -5]] [[give Rope to Bobka]]", cellar)
    await write(gm, "[[Rat: Bite vs Annka HP]]", cellar)
    assert beside_the_board(server) == before and "3/9" in await bob.slash("sheet", player=ann)
    told = ["Zztrap", "5/9", "takes 5", "gives", "Bite"]
    for telling in (server.story(cellar), *await all_told_to(ann)):
        assert not [words for words in told if words not in telling]
    assert not [words for telling in await all_told_to(bob) for words in told if words in telling]
    await write(bob, "I wait by the door.")
    await write(ann, "I climb back out.", cellar)
    await write(gm, "[[end]]", cellar)
    assert "Round 2" in "".join(beside_the_board(server))


@pytest.mark.parametrize("answered", ["there", "in the main channel", "never"])
async def test_a_conflict_that_is_opened_in_a_private_scene_is_told_only_there(server, answered):
    ann, bob, cy = await cast.in_the_gym(server, pace="24h")
    cellar = await private_scene(server, ann, bob)
    await write(ann, "It steps out. [[attack Bob]]", cellar)
    assert "Can whoever plays Bob read it?" in server.posts(cellar)[-1]
    await ann.click("Confirm", where=cellar)
    assert server.pinged(server.channel.history()[-1]) == {bob.id}
    if answered == "never":
        await server.wait(DAY + 60)
    else:
        await write(bob, "I run. [[all]]", cellar if answered == "there" else None)
    assert all("upper hand" in telling for telling in (server.story(cellar), *await all_told_to(bob)))
    for telling in ("".join(beside_the_board(server)), *await all_told_to(cy)):
        assert "upper hand" not in telling and "against Bob" not in telling
    assert "not everyone has seen" in await bob.slash("game export")


async def test_a_conflict_that_was_opened_in_public_is_still_told_there(server):
    ann, bob, _ = await cast.in_the_gym(server)
    cellar = await private_scene(server, ann, bob)
    await write(ann, "It steps out. [[attack Bob]]")
    await write(bob, "Zzrun. [[all]]", cellar)
    assert "upper hand" in server.story() and "Zzrun" not in server.story()


async def test_a_reminder_in_the_dice_channel_links_to_the_post_that_its_call_did(server):
    gm, ann, bob = await any_table(server)
    dice = await added(server, gm, "dice")
    await write(ann, "I wait.")
    await gm.slash("table turns", how="free")
    await gm.slash("table turns", how="fixed", order="Annka, Bobka")
    post = await write(ann, "Your go, Bobka. [[end]]")
    await write(ann, "Ow. [[HP -1]]")
    await server.wait(DAY - 60)
    call, reminder = (text_of(each) for each in dice.history() if bob.id in server.pinged(each))
    assert "Time is up" in reminder and all(f"/{post.id})" in each for each in (call, reminder))


async def test_a_survivors_gift_and_rest_stay_in_a_private_scene(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    cellar = await private_scene(server, gm, ann)
    await write(ann, "[[give Bob the Axe]] [[rest]]", cellar)
    for words in ("hands **Axe**", "rests today"):
        assert words in server.story(cellar) and words not in server.story()


async def test_every_call_to_a_private_conflict_leads_there_and_the_next_framers_does_not(server):
    ann, bob, cy = await cast.open_game(server, pace="24h")
    await ann.slash("scene frame", location="Gym", cast="Bob")
    cellar = await private_scene(server, ann, bob)
    await write(bob, "I wait.", cellar)
    before = len(server.posts())
    await write(ann, "It steps out. [[attack Bob]]", cellar)
    for seconds in (DAY - 60, 120):
        await server.wait(seconds)
    calls = [text_of(each) for each in server.channel.history()[before:] if bob.id in server.pinged(each)]
    assert [f"<#{cellar.id}>" in call for call in calls] == [True] * 3
    assert "Time is up" in server.story(cellar) and "The scene goes on" in server.story(cellar)
    for player in (bob, ann):
        await write(player, "Bye. [[end]]", cellar)
    assert "Cut." in server.story(cellar) and "frame scene 2" not in server.story(cellar)
    assert "frame scene 2" in server.story()
    assert [(await all_told_to(player))[1].count("In private") for player in (bob, cy)] == [1, 0]


@pytest.mark.parametrize("held", [True, False])
async def test_a_frame_that_is_posted_early_opens_its_own_scene_in_the_book(server, held):
    ann, bob, cy = await cast.open_game(server)
    await ann.slash("scene frame", location="Gym", cast="Cy")
    post = await write(bob, "Burners lit. [[frame Lab: Cy]]")
    assert "Hold this frame?" in server.posts()[-1]
    if held:
        await bob.click("Confirm")
    for player in (ann, cy):
        await write(player, "Bye. [[end]]")
    if not held:
        await bob.member.edit(post, "Burners lit. [[frame Lab: Cy, Ann]]")
    book = (await all_told_to(cy))[1]
    assert book.count("Burners lit.") == 1 and book.rindex("Scene 2: Lab") < book.index("Burners lit.")
    assert "Bob</strong>" not in book[book.rindex("Scene 2: Lab") :]
