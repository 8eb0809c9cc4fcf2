import aiohttp
import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_messages_are_sent_edited_deleted_and_read_back(table):
    code = """
sent = [await here.send(word) for word in 'abc']
await sent[0].edit(content='A'); await sent[1].delete()
[[m.content async for m in here.history()], [m.content async for m in here.history(after=sent[0])]]"""
    assert await table.do(code) == [["c", "A"], ["c"]]
    assert await table.do("await here.fetch_message(1)") == 10008


async def test_a_pin_leaves_a_notice_and_needs_its_permission(table):
    assert await table.do("await (await here.send('a')).pin(); [m.content async for m in here.pins()]") == ["a"]
    assert [message.kind for message in table.channel.messages] == [0, 6]
    table.channel.deny("pin_messages")
    assert await table.do("await (await here.send('b')).pin()") == 50013
    assert await table.do("[i.app_permissions.pin_messages, here.permissions_for(i.guild.me).pin_messages]") == [0, 0]


async def test_a_picture_is_uploaded_and_replaced(table):
    code = """
def board(data):
    view = ui.LayoutView().add_item(ui.Container(ui.TextDisplay('Day 3'), ui.MediaGallery().add_item(media='attachment://a.png')))
    return view, discord.File(io.BytesIO(data), 'a.png', description='alt')
view, file = board(b'old'); sent = await here.send(view=view, file=file)
view, file = board(b'new'); sent = await sent.edit(view=view, attachments=[file])
(await sent.attachments[0].read()).decode()"""
    assert await table.do(code) == "new"
    [message] = table.channel.messages
    assert (message.text, [file.description for file in message.files]) == ("Day 3", ["alt"])


async def test_only_allowed_mentions_ping(table):
    await table.do("await here.send(f'{i.user.mention} @here', allowed_mentions=discord.AllowedMentions.none())")
    await table.do("await here.send(f'{i.user.mention} @here')")
    assert [message.pinged for message in table.channel.messages] == [set(), {table.ann.id, "everyone"}]


async def test_a_dm_arrives_unless_closed_or_from_a_stranger(table):
    send = f"(await (await client.fetch_user({table.bob.id})).send('psst')).content"
    assert await table.do(send) == table.bob.reads(table.bob.dm) == "psst"
    table.bob.dms_open = False
    assert await table.do(send) == 50007
    table.guild.remove(table.bob)
    assert await table.do(send) == 50278
    assert await table.do(f"await i.guild.fetch_member({table.bob.id})") == 10007


async def test_a_private_thread_is_seen_by_its_members(table):
    await table.do("team = await here.create_thread(name='Red'); await team.add_user(i.user); await team.send('go')")
    [team] = table.channel.threads
    assert (table.ann.reads(team), table.bob.reads(team)) == ("go", "")
    table.channel.deny("manage_threads")
    foreign = table.channel.thread(private=True)
    assert await table.do(f"await client.fetch_channel({foreign.id})") == 50001


async def test_an_archived_thread_refuses_edits_until_a_post_reopens_it_and_a_locked_one_refuses_all(table):
    thread = table.channel.thread()
    there = f"client.get_partial_messageable({thread.id})"
    board = await table.do(f"(await {there}.send('board')).id")
    edit = f"(await {there}.get_partial_message({board}).edit(content='new')).content"
    thread.archive()
    assert [await table.do(f"client.get_channel({thread.id})"), await table.do(edit)] == [None, 50083]
    await table.do(f"await {there}.send('wake')")
    assert await table.do(edit) == "new"
    thread.archive(locked=True)
    table.channel.deny("manage_threads")
    assert await table.do(f"await {there}.send('wake')") == 160005
    table.channel.delete()
    assert await table.do(f"await {there}.send('wake')", table.guild.channel()) == 10003


async def test_a_webhook_posts_in_a_forum_thread_under_a_name_that_discord_allows(table):
    forum = table.guild.forum()
    code = f"""
forum = client.get_channel({forum.id}); post = await forum.create_thread(name='Game', content='first')
hook = await forum.create_webhook(name='Voices')
await hook.send('hello', username='Mara', thread=post.thread, wait=True)
await hook.send('hello', username='Clyde', thread=post.thread)"""
    assert await table.do(code) == 50035
    assert [(m.name, m.text) for m in forum.threads[0].messages] == [("Dreadpost", "first"), ("Mara", "hello")]


async def test_a_nonce_makes_a_lost_reply_safe_to_retry_for_a_while(table):
    send = "(await here.send('once', nonce='row-1')).nonce"
    table.wire.lose_reply("POST /channels/*/messages")
    assert await table.do(send) == "ServerDisconnectedError"
    assert table.posts() == ["once"]
    assert (await table.do(send), table.posts()) == ("row-1", ["once"])
    table.wire.nonce_seconds = 0
    assert (await table.do(send), table.posts()) == ("row-1", ["once", "once"])


async def test_an_injected_error_strikes_before_or_after_the_request_takes_effect(table):
    table.wire.fail("POST /channels/*/messages", 503)
    table.wire.fail("POST /channels/*/messages", 503, applied=True)
    assert [await table.do(f"await here.send('{word}')") for word in "ab"] == [503, 503]
    assert table.posts() == ["b"]


async def test_discord_py_keeps_within_a_limit_by_reading_its_headers(table):
    throttle = table.wire.throttle
    throttle.enabled, throttle.limits["create_message"] = True, (2, 0.1)
    await table.do("[await here.send(word) for word in 'abcde'] and None")
    assert (table.posts(), throttle.refused["create_message"]) == (list("abcde"), 0)


async def test_a_client_that_ignores_the_limits_is_refused_and_counted(table):
    wire = table.wire
    async with aiohttp.ClientSession(
        f"{wire.url}/raw/api/v10/", headers={"Authorization": f"Bot {wire.token}"}
    ) as http:
        wire.throttle.enabled, wire.throttle._windows = True, {}
        wire.throttle.limits |= {"create_message": (2, 60), "global": (3, 60)}
        replies = [await http.post(f"channels/{table.channel.id}/messages", json={"content": "a"}) for _ in range(4)]
        assert [reply.headers.get("X-RateLimit-Scope") for reply in replies] == [None, None, "user", "global"]
        assert 0 < (await replies[2].json())["retry_after"] <= 60
        assert wire.throttle.refused == {"create_message": 1, "global": 1}
        assert await table.do("'interactions are exempt'") == "interactions are exempt"
        with wire.outage():
            assert (await http.get("users/@me")).status == 503
        assert (await http.get("users/@me", headers={"Authorization": "Bot wrong"})).status == 401
