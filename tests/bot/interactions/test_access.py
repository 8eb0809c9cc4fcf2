"""Access to a game follows Discord's permissions as they are now, by every route."""

from datetime import timedelta

import discord
import pytest

from dreadpost.demo.simulator import as_the_bot
from tests.bot.games.zombie.party import TRAITS, open_game


async def overwrite(server, who, where=None, **permissions):
    channel = server.bot.get_channel((where or server.channel).id)
    target = channel.guild.default_role if who is None else await channel.guild.fetch_member(who.id)
    await as_the_bot(server.env, lambda: channel.set_permissions(target, **permissions))


async def time_out(server, person):
    member = await server.bot.get_guild(server.guild.id).fetch_member(person.id)
    await as_the_bot(server.env, lambda: member.timeout(timedelta(hours=1)))


def moderator(server):
    return server.person(
        "Mo", roles=[server.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))]
    )


@pytest.fixture
async def table(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", title="Cellar")
    await bob.slash("say", text="The key is under the mat.")
    return gm, ann, bob


async def test_a_moderator_who_cannot_see_a_game_can_neither_find_nor_move_it(server, table):
    mo, square = moderator(server), server.guild.create_text_channel("square")
    assert "Cellar" in await mo.suggestions("game move", "which", where=square)
    await overwrite(server, mo, view_channel=False)
    assert not await mo.suggestions("game move", "which", where=square)
    for options in ({}, {"which": "Cellar"}, {"which": str((await server.record()).id)}):
        assert "You host no game" in await mo.slash("game move", where=square, **options)
    await as_the_bot(server.env, server.bot.get_channel(server.channel.id).delete)
    assert "You host no game" in await mo.slash("game move", where=square)
    assert not await server.record(square)


async def test_a_game_that_is_moved_says_where_and_by_whom_in_its_old_channel(server, table):
    mo, square = moderator(server), server.guild.create_text_channel("square")
    await mo.slash("game move", where=square)
    assert any(f"<#{square.id}>" in post and "Mo" in post for post in server.posts())


async def test_nobody_takes_a_game_to_where_they_may_not_write(server, table):
    gm, notices = table[0], server.guild.create_text_channel("notices")
    await overwrite(server, gm, notices, send_messages=False)
    assert "You cannot send messages" in await gm.slash("game move", channel=notices)
    assert "You cannot send messages" in await gm.slash("game move", where=notices)
    assert "You cannot send messages" in await gm.slash("gm team add", name="Red", channel=notices)
    assert not await server.record(notices)


async def test_a_game_moves_to_an_archived_thread_of_a_channel_where_only_threads_take_messages(server, table):
    gm, hall = table[0], server.guild.create_text_channel("hall")
    thread = await as_the_bot(
        server.env,
        lambda: server.bot.get_channel(hall.id).create_thread(name="A", type=discord.ChannelType.public_thread),
    )
    (handle,) = hall.threads
    await as_the_bot(server.env, lambda: thread.edit(archived=True))
    await overwrite(server, None, hall, send_messages=False)
    await overwrite(server, server.guild.me, hall, send_messages=False)
    await gm.slash("game move", channel=handle)
    assert await server.record(handle)


@pytest.mark.parametrize("how", ["kicked", "shut out", "replaced"])
async def test_whoever_has_lost_a_game_neither_reads_nor_posts_from_their_dms(server, table, how):
    gm, ann, _ = table
    games = await ann.slash_in_dm("games")
    recap = await ann.select(await ann.slash_in_dm("games"), "Catch up", "Cellar")
    assert "under the mat" in recap
    sheet = await ann.click("What can I do?", await ann.select(await ann.slash_in_dm("games"), "Catch up", "Cellar"))
    form = await ann.click("Say", sheet)
    if how == "kicked":
        server.guild.remove_member(ann.member)
    elif how == "shut out":
        await overwrite(server, ann, view_channel=False)
    else:
        await gm.confirmed("game replace", player=ann, substitute=server.person("Sub"))
    assert "Cellar" not in await ann.slash_in_dm("games")
    assert "under the mat" not in await ann.select(games, "Catch up", "Cellar")
    assert ("no longer" if how == "replaced" else "cannot see") in await ann.click("What can I do?", recap)
    assert "Let me in." in await ann.submit(form, text="Let me in.")
    assert "Let me in." not in server.story()


async def test_an_export_by_title_needs_the_right_to_read_that_games_channel(server, table):
    ann, square = table[1], server.guild.create_text_channel("square")
    assert await ann.suggestions("game export", "title", where=square)
    await overwrite(server, ann, view_channel=False)
    assert not await ann.suggestions("game export", "title", where=square)
    assert not (await ann.slash("game export", where=square, title="Cellar")).message.attachments


async def test_a_page_left_in_a_games_old_channel_does_not_follow_it_into_a_private_thread(server, table):
    gm, sam = table[0], server.person("Sam")
    page = await sam.slash("recap")
    thread = await as_the_bot(server.env, lambda: server.bot.get_channel(server.channel.id).create_thread(name="Den"))
    await as_the_bot(server.env, lambda: thread.add_user(discord.Object(gm.id)))
    await gm.slash("game move", channel=server.channel.threads[0])
    assert "cannot see" in await sam.click("What can I do?", page)
    await as_the_bot(server.env, lambda: thread.add_user(discord.Object(sam.id)))
    assert "cannot see" not in await sam.click("What can I do?", page)


@pytest.mark.parametrize("how", ["muted", "timed out"])
async def test_a_member_who_may_not_send_messages_posts_nothing_through_the_bot(server, table, how):
    _, ann, bob = table
    in_dm = await ann.click("What can I do?", await ann.select(await ann.slash_in_dm("games"), "Catch up", "Cellar"))
    await ann.slash("say", text="First.")
    forms = [await ann.slash("say"), await ann.click("Say", in_dm), await ann.slash("fix")]
    rolled = await bob.slash("roll", dice="d6")
    await (overwrite(server, ann, send_messages=False) if how == "muted" else time_out(server, ann))
    before = server.posts()
    for form in forms:
        refusal = await ann.submit(form, text="Hear me.")
        assert refusal.private and "cannot send messages" in refusal and "Hear me." in refusal
    for button, on in (("Rest", server.board), ("Roll again", rolled), ("Say", in_dm)):
        assert "cannot send messages" in await ann.click(button, on)
    assert server.posts() == before
    assert "Strong" in await ann.click("My sheet", server.board)


async def test_a_muted_member_can_still_stop_the_game_with_the_x_card(server, table):
    ann = table[1]
    await overwrite(server, ann, send_messages=False)
    await ann.slash("xcard")
    assert (await server.record()).state.table.paused


async def test_an_onlooker_who_may_not_read_the_history_gets_no_recap_or_export(server, table):
    sam = server.person("Sam")
    await overwrite(server, sam, read_message_history=False)
    for command in ("recap", "game export"):
        assert "Read Message History" in await sam.slash(command)
    await table[0].slash("game settings", joining="open")
    await sam.slash("game join", name="Sam", traits=TRAITS)
    assert "under the mat" in await sam.slash("recap", whole=True)


async def test_a_process_that_lacks_the_games_server_asks_discord_about_it(server, table, monkeypatch):
    ann = table[1]
    with monkeypatch.context() as patch:
        patch.setattr(server.bot, "get_guild", lambda guild_id: None)
        assert "Cellar" in await ann.slash_in_dm("games")
    await overwrite(server, ann, view_channel=False)
    monkeypatch.setattr(server.bot, "get_guild", lambda guild_id: None)
    assert "Cellar" not in await ann.slash_in_dm("games")


@pytest.mark.parametrize("how", ["kicked", "shut out"])
async def test_secrets_are_not_sent_to_whoever_can_no_longer_see_the_game(server, table, how):
    gm, ann, bob = table
    await bob.slash("whisper", text="Before.")
    if how == "kicked":
        server.guild.remove_member(gm.member)
    else:
        await overwrite(server, gm, view_channel=False)
    await ann.slash("whisper", text="After.")
    assert "Before." in str(gm.dms) and "After." not in str(gm.dms)
