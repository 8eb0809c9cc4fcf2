import re

import pytest

from dreadpost.engine.moves import Submission
from dreadpost_rules.table.talk import HearPost, Whisper
from dreadpost_rules.zombie.game import ZOMBIE
from tests.bot.games.slasher import cast
from tests.bot.games.zombie.party import act, end_day, open_game
from tests.bot.posts.table import stored, story, write

HORDE = [("physical", "Horde", 90)]


async def test_fix_changes_no_older_post_in_place_of_a_withdrawn_order_or_an_ordinary_message(server):
    _, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    await ann.slash("say", text="Good night.")
    await ann.slash("order", what="Strong", against="Horde", narration="I sneak uot.")
    await ann.slash("order", cancel=True)
    assert "nothing has changed" in await ann.slash("fix", text="I sneak out.")
    await write(ann, "Teh end.")
    assert "Edit it in Discord" in await ann.slash("fix", text="The end.")
    assert "Good night." in server.story()


async def test_fix_never_puts_private_words_in_place_of_a_public_post(server):
    _, bob, _ = await cast.in_the_gym(server)
    await bob.slash("say", text="Good night.")
    await bob.slash("order", what="give", narration="Zzsecert")
    assert "standing order" in await bob.slash("fix", text="Zzsecret")
    assert "Good night." in server.story() and "Zz" not in server.story()


async def test_fix_after_an_undone_roll_mends_that_roll_says_so_and_hands_back_the_old_text(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    await ann.slash("say", text="Good night.")
    rolled = await act(ann, "Horde", narration="I swign.")
    await gm.confirmed("game undo")
    mended = await ann.slash("fix", text="I swing.")
    assert f"/{rolled.message.id})" in mended and "taken back" in mended and "I swign." in mended
    assert "Good night." in server.story()


async def test_what_is_deleted_in_discord_leaves_the_record_and_the_dice_stand(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    await ann.slash("say", text="Zzsaid.")
    said = server.channel.history()[-1]
    await ann.slash("say", text="Zzlong " * 500)
    second_part = server.channel.history()[-1]
    rolled = (await act(bob, "Horde", narration="Zzswing.")).message
    await bob.slash("say", text="This stays.")
    for message in (said, second_part, rolled):
        server.env.backend.delete_message(server.channel.id, message.id)
    await server.env.settle()
    assert "Zz" not in await stored(server) + server.story()
    assert "Strong" in await story(gm) and "This stays." in await story(gm)


async def post_many(server, person, count, text):
    record = await server.record()
    posts = (HearPost(message=record.moves + number, channel=1, text=text) for number in range(count))
    await server.play(*(Submission(record.id, post, person.id, None, server.channel.id) for post in posts))


async def test_a_recap_counts_its_pages(server):
    _, (ann, bob) = await open_game(server, "Ann Bob")
    assert "Page" not in await bob.slash("recap")
    await post_many(server, ann, 14, "word " * 130)
    pages = [await bob.slash("recap")]
    read = [pages[0].text]
    while "Later" in pages[-1].labels:
        pages.append(await bob.click("Later", pages[-1]))
        read.append(pages[-1].text)
    assert len(read) > 2
    assert [re.search("Page.*", text)[0] for text in read] == [f"Page {n + 1} of {len(read)}" for n in range(len(read))]
    assert f"Page {len(read) - 1} of {len(read)}\n" in await bob.click("Earlier", pages[-1])


async def test_a_long_recaps_count_is_an_estimate_that_no_secret_changes(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    await post_many(server, ann, 120, "word " * 130)
    second = (await bob.click("Later", await bob.slash("recap"))).text
    assert 25 <= int(re.search(r"Page 2 of (\d+) or so", second)[1]) <= 45
    record = await server.record()
    await server.play(*[Submission(record.id, Whisper(seat=2, text="Psst."), gm.id)] * 20)
    assert (await bob.click("Later", await bob.slash("recap"))).text == second


async def test_a_game_with_no_house_rules_says_so(server, monkeypatch):
    gm, _ = await open_game(server, "Ann", start=False)
    with monkeypatch.context() as patch:
        patch.setattr(type(ZOMBIE), "house_rules", {})
        assert "has no house rules" in await gm.click("House rules")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (
            "https://cdn.discordapp.com/attachments/1/2/a.png?ex=1&is=2&hm=3&",
            "https://cdn.discordapp.com/attachments/1/2/a.png",
        ),
        ("https://example.com/face?id=3", "https://example.com/face?id=3"),
    ],
)
async def test_a_portrait_on_discords_own_cdn_loses_the_signature_that_expires(server, typed, kept):
    _, (ann,) = await open_game(server, "Ann")
    await ann.slash("portrait", url=typed)
    await ann.slash("say", text="Hello.")
    assert server.env.backend.get_message(server.channel.id, server.channel.history()[-1].id).author_avatar == kept


async def test_fix_mends_a_standing_order_and_leaves_the_public_post_alone(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    await ann.slash("say", text="Good night.")
    await ann.slash("order", what="Strong", against="Horde", narration="I sneak uot.")
    mended = await ann.slash("fix", text="I sneak out.")
    assert mended.private and "standing order" in mended and "I sneak uot." in mended
    await ann.submit(await ann.slash("fix"), text="I slip out.")
    assert "Good night." in server.story() and " out." not in server.story()
    await end_day(gm)
    assert "I slip out." in server.story()
    await ann.slash("fix", text="I creep out.")
    assert "I creep out." in server.story() and "Good night." in server.story()
