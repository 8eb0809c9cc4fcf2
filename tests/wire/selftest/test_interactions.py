import pytest

from tests.wire import File, Impossible, Unanswered

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_command_leads_to_a_button_a_form_and_an_updated_message(table):
    lobby = await table.ann.slash(table.channel, "game new", game="zombie")
    assert (lobby.text, lobby.message.buttons, lobby.ephemeral) == ("zombie", ["Join"], False)
    opened = await table.bob.click(table.channel, "Join")
    await table.bob.submit(opened, {"Name": "Mara", "Tool": "Axe"})
    assert table.posts() == ["('Mara', ['axe'], True)"]


async def test_a_private_answer_is_seen_by_its_user_alone(table):
    lobby = await table.ann.slash(table.channel, "game new", game="zombie")
    await table.bob.select(lobby, "Slow")
    assert (table.ann.reads(table.channel), table.bob.reads(table.channel)) == ("zombie", "zombie\n48h")


async def test_autocomplete_sees_the_other_options_and_has_a_size_limit(table):
    offered = await table.ann.autocomplete(table.channel, "game new", "title", "a ", game="slasher")
    assert offered.choices == [{"name": "a slasher", "value": "x"}]
    table.ann.autocomplete(table.channel, "game new", "title", "a" * 100, game="slasher").send()
    await table.wire.until(lambda: "choice name" in str(table.wire.requests[-1].error))


async def test_users_channels_files_and_messages_reach_the_bot_resolved(table):
    given = await table.ann.slash(table.channel, "give", to=table.bob, place=table.channel, file=File("a b.txt", b"hi"))
    assert given.text == "Bob table b'hi'"
    quoted = await table.ann.context_menu(table.channel, "Quote", table.bob.say(table.channel, "Run!"))
    assert quoted.text == "> Run!"


async def test_what_the_client_would_not_allow_cannot_be_sent(table):
    ann, channel = table.ann, table.channel
    opened = await ann.click(await ann.slash(channel, "game new", game="zombie"), "Join")
    for attempt in (
        lambda: ann.slash(channel, "game new"),
        lambda: ann.slash(channel, "game new", game="chess"),
        lambda: ann.slash(channel, "game new", game="zombie", colour="red"),
        lambda: ann.slash(table.guild.channel(only=[table.bob]), "game new", game="zombie"),
        lambda: ann.click(channel, "Leave"),
        lambda: ann.submit(opened, {"Tool": "Axe"}),
        lambda: ann.submit(opened, {"Tool": "Axe", "Name": "x" * 11}),
    ):
        with pytest.raises(Impossible):
            attempt()


async def test_the_first_follow_up_to_a_public_deferral_is_public_whatever_it_asks(table):
    await table.do("await reply.defer(); await i.followup.send('secret', ephemeral=True)")
    assert table.bob.reads(table.channel) == "secret"


async def test_the_response_comes_back_and_can_be_edited(table):
    code = "sent = await reply.send_message('a'); await i.edit_original_response(content='b'); sent.resource.id"
    assert await table.do(code) == table.channel.messages[0].id
    assert table.posts() == ["b"]


async def test_a_follow_up_cannot_come_first(table):
    assert await table.do("await i.followup.send('early')") == 10015


async def test_an_answer_after_the_deadline_is_refused(table):
    table.wire.deadline = 0.02
    table.wire.delay("POST /interactions/*", 0.05)
    with pytest.raises(Unanswered):
        await table.ann.slash(table.channel, "game new", game="zombie")
    refusal = await table.wire.until(lambda: table.wire.requests and table.wire.requests[-1].error)
    assert (refusal.code, table.posts()) == (10062, [])


async def test_a_repeated_event_can_be_answered_only_once(table):
    table.wire.gateway.copies = 2
    await table.ann.slash(table.channel, "game new", game="zombie")
    await table.wire.until(lambda: any(sent.error and sent.error.code == 40060 for sent in table.wire.requests))
    assert table.posts() == ["zombie"]


async def test_what_happens_while_the_gateway_is_down_is_replayed_once(table):
    gateway = table.wire.gateway
    await table.ann.slash(table.channel, "game new", game="zombie")
    seen = len(table.wire.requests)
    gateway.drop()
    await table.ann.slash(table.channel, "game new", game="slasher")
    assert (gateway.identifies, gateway.resumes, len(table.wire.requests) - seen) == (1, 1, 1)
    assert gateway.heartbeats >= 2
    gateway.drop(resumable=False)
    await table.wire.until(lambda: gateway.identifies == 2)
    assert await table.do("i.guild.name") == "Server"
