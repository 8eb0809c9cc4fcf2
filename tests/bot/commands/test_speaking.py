import discord
import pytest

from dreadpost.store import journal
from tests.bot.games.slasher import cast
from tests.bot.games.zombie.party import TRAITS, act, open_game
from tests.bot.server import Said, text_of


def last(server):
    return server.channel.history()[-1]


def face(server):
    return server.env.backend.get_message(server.channel.id, last(server).id).author_avatar


async def menu(person, name, message):
    return Said(await person.member.context_menu(person.server.channel, name, message))


async def on_record(server):
    record = await server.record()
    return str(await server.bot.database.read(journal.entries, record.id))


async def test_a_player_speaks_under_their_characters_name_and_pings_nobody(server):
    _, (ann, bob) = await open_game(server, "Ann Bob")
    assert (await ann.slash("say", text=f"*Run*, <@{bob.id}>!\n# Now")).private
    post = last(server)
    assert (post.author.name, bool(post.webhook_id), server.pinged(post)) == ("Ann", True, set())
    assert post.content == f"*Run*, <@{bob.id}>!\n\\# Now"


async def test_the_longest_post_comes_by_form_and_arrives_whole(server):
    _, (ann,) = await open_game(server, "Ann")
    text = ("word\n\n" * 700)[:3994]
    before = len(server.posts())
    await ann.submit(await ann.click("Say", await ann.slash("sheet")), text=text)
    assert " ".join(server.posts()[before:]).split() == text.split()


async def test_the_gm_and_the_framer_speak_as_npcs_and_nobody_else_can(server):
    gm, (ann,) = await open_game(server, "Ann")
    await gm.submit(await gm.slash("say"), text="Halt.", npc="A guard")
    assert last(server).author.name == "A guard (NPC)"
    refused = await ann.slash("say", text="Halt.", npc="A guard")
    assert "Only whoever runs the story" in refused and "Halt." in refused

    server.channel = server.guild.create_text_channel("other")
    framer, *_ = await cast.in_the_gym(server, "Bob Cy Di")
    await framer.slash("say", text="We're closed.", npc="Janitor")
    assert last(server).author.name == "Janitor (NPC)"


async def test_a_portrait_is_an_upload_or_an_address_and_can_be_removed(server):
    _, (ann, bob) = await open_game(server, "Ann Bob")
    assert "no https address" in await ann.slash("portrait", url="ftp://example.com/a.png")
    assert "PNG, JPEG" in await ann.slash("portrait", image=("notes.txt", b"hello"))
    await ann.slash("portrait", image=("ann.png", b"\x89PNG"))
    hung = last(server).attachments[0].url
    await bob.slash("portrait", url="https://example.com/bob.png")
    for speaker, url in ((ann, hung.partition("?")[0]), (bob, "https://example.com/bob.png")):
        await speaker.slash("say", text="Hello.")
        assert face(server) == url
    await bob.slash("portrait", remove=True)
    await bob.slash("say", text="Hello.")
    assert face(server) is None


@pytest.mark.parametrize("name", ["Clyde", "Dreadpost"])
async def test_a_name_that_a_webhook_may_not_have_gets_an_ordinary_post(server, name):
    _, (ann,) = await open_game(server, "Ann")
    await ann.slash("fix", name=name)
    await ann.slash("say", text="Still here.")
    assert not last(server).webhook_id and text_of(last(server)) == f"**{name}**\n> Still here."


async def test_without_the_permission_a_post_is_ordinary_and_can_still_be_mended(server):
    barred = {server.guild.me: discord.PermissionOverwrite(manage_webhooks=False)}
    server.channel = server.guild.create_text_channel("plain", overwrites=barred)
    _, (ann,) = await open_game(server, "Ann")
    await ann.slash("say", text="Helo.")
    await ann.slash("fix", text="Hello.")
    assert text_of(last(server)) == "**Ann**\n> Hello."
    assert not [request for request in server.env.http_requests if request.path.endswith("/webhooks")]


async def test_an_author_edits_and_deletes_a_post_and_the_journal_follows(server):
    _, (ann, bob) = await open_game(server, "Ann Bob")
    await ann.slash("say", text="Teh door.")
    post = last(server)
    assert f"<@{ann.id}> wrote that." in await menu(bob, "Who wrote this?", post)
    for name in ("Edit my post", "Delete my post"):
        assert "Only its writer" in await menu(bob, name, post)
    assert "no player's words" in await menu(ann, "Edit my post", server.board)

    form = await menu(ann, "Edit my post", post)
    await server.restart()
    assert "Mended." in await ann.submit(form, text="The door.")
    assert (last(server).id, last(server).content) == (post.id, "The door.")
    assert "The door." in await on_record(server) and "Teh" not in await on_record(server)
    assert "Deleted." in await ann.click("Confirm", await menu(ann, "Delete my post", post))
    assert "door" not in server.story() + await on_record(server)


async def test_an_edit_can_outgrow_its_message_and_shrink_again(server):
    _, (ann,) = await open_game(server, "Ann")
    await ann.slash("say", text="Short.")
    await ann.slash("fix", text="long " * 700)
    assert server.story().count("long") == 700
    await ann.slash("fix", text="Brief.")
    assert "long" not in server.story() and last(server).content == "Brief."


async def test_fix_mends_a_narration_and_leaves_the_dice_alone(server):
    _, (ann, _) = await open_game(server, "Ann Bob")
    assert "written nothing" in await ann.slash("fix", text="What?")
    before = (await act(ann, "Horde", narration="I swign.")).text
    state = (await server.record()).stored
    await ann.submit(await ann.slash("fix"), text="I swing.")
    assert text_of(last(server)) == before.replace("swign", "swing") and (await server.record()).stored == state
    await ann.click("Confirm", await ann.slash("fix", delete=True))
    assert text_of(last(server)) == before.replace("> I swign.\n", "")


async def test_fix_mends_a_slashers_framing_and_a_name_by_form(server):
    ann, bob, _ = await cast.open_game(server)
    await ann.slash("scene frame", location="Gym", cast="Bob", text="Drak in here.")
    await ann.slash("fix", text="Dark in here.")
    assert "Dark in here." in server.story() and "Drak" not in server.story()
    assert "is now called **Rob**" in await bob.submit(await bob.slash("fix"), name="Rob")


async def test_a_post_stays_its_writers_when_the_seat_changes_hands(server):
    gm, (ann,) = await open_game(server, "Ann")
    await ann.slash("say", text="Mine.")
    post, sub = last(server), server.person("Sub")
    await gm.confirmed("game replace", player=ann, substitute=sub)
    await gm.slash("game settings", joining="open")
    await server.person("Cy").slash("game join", name="Cy", traits=TRAITS)
    assert f"<@{ann.id}> wrote" in await menu(sub, "Who wrote this?", post)
    assert "Only its writer" in await menu(sub, "Edit my post", post)
    await ann.click("Confirm", await menu(ann, "Delete my post", post))
    assert "Mine." not in server.story()


async def test_npcs_who_have_spoken_are_suggested_to_whoever_may_speak_as_one(server):
    gm, (ann,) = await open_game(server, "Ann")
    for name in ("A guard", "The mayor", "A guard"):
        await gm.slash("say", text="Halt.", npc=name)
        await server.wait(5)
    assert list(await gm.suggestions("say", "npc")) == ["A guard", "The mayor"]
    assert list(await gm.suggestions("portrait", "npc", "may")) == ["may", "The mayor"]
    assert not await ann.suggestions("say", "npc")


async def test_a_posts_picture_is_shown_and_linked_and_goes_when_the_post_is_deleted(server):
    gm, (ann,) = await open_game(server, "Ann")
    assert "Only whoever runs" in await ann.slash("say", npc="A guard", image=("map.png", b"\x89PNG"))
    await ann.slash("say", text="The mpa.", image=("map.png", b"\x89PNG"))
    await ann.slash("fix", text="The map.")
    picture, words = server.channel.history()[-2:]
    url = picture.attachments[0].url.partition("?")[0]
    assert words.content == "The map." and f"[Picture 1]({url})" in await gm.slash("recap")
    await ann.click("Confirm", await ann.slash("fix", delete=True))
    assert (
        last(server).id < picture.id and url not in await on_record(server) and "The map" not in await on_record(server)
    )
