"""A post is one post, however it got there."""

import contextlib
from itertools import pairwise

import pytest

from dreadpost.posts.proxies import may_be_only_a_tag
from dreadpost.posts.words import Words
from tests.bot.games.zombie.party import open_game
from tests.bot.posts.proxy import Proxy, forward, outage
from tests.bot.posts.table import answer, answers, menu, stored, story, write
from tests.bot.server import labels, text_of

HORDE = [("physical", "Horde", 90)]
MOVE = "[[Strong vs Horde]]"


async def table(server, **how):
    gm, players = await open_game(server, "Ann Bob", HORDE)
    return Proxy(server, **how), gm, *players


async def rollers(server):
    return [roll.name for roll in (await server.record()).state.rolls]


async def told(person):
    """Each post in the story, as its name and its first line."""
    lines = (await story(person)).split("\n")
    return [
        f"{name.strip('*')}: {line[2:]}"
        for name, line in pairwise(lines)
        if line[:2] == "> " and name in ("**Ann**", "**Bob**")
    ]


def replies(server):
    return [each.reference.message_id for each in server.channel.history() if each.reference]


@pytest.mark.parametrize(
    ("tag", "copy_first"),
    [
        *((tag, True) for tag in ["m: {}", "[{}]", "[[{}]]", "(({}))", "//{}", "{}"]),
        ("{} -m", False),
        ("[[{}]]", False),
    ],
)
async def test_the_copy_is_the_post_whatever_the_tag_and_the_dice_follow_it(server, tag, copy_first):
    proxy, _, ann, bob = await table(server, copy_first=copy_first)
    await proxy.post(ann, "I listen.", tag)
    known = await proxy.post(ann, f"I swing. {MOVE}", tag)
    unknown = await proxy.post(bob, f"I help. {MOVE}", tag, "Bo")
    await server.wait(60)
    assert await told(ann) == ["Ann: I listen.", "Ann: I swing.", "Bob: I help."]
    assert await rollers(server) == ["Ann", "Bob"]
    assert replies(server) == [known.id, unknown.id]
    await proxy.delete(unknown)
    assert "I help" not in await stored(server)


async def test_a_post_with_a_known_tag_waits_for_its_copy_and_is_read_if_none_comes(server):
    proxy, _, ann, bob = await table(server)
    await proxy.post(ann, "I listen.", "[[{}]]")
    await server.restart()
    original = await write(ann, "[[rest]]")
    assert answers(server, original) == []
    await proxy.swap(original, "rest")
    assert await told(ann) == ["Ann: I listen.", "Ann: rest"]
    assert not any(one.resting for one in (await server.record()).state.survivors.values())
    uncopied = await write(ann, "[[rest]]")
    await server.wait(10)
    assert "rest" in answer(server, uncopied)
    await proxy.post(bob, "Hello.", "b: {}", "Bo")
    await write(bob, "b: I wait.")
    await server.restart()
    assert "Bob: b: I wait." in await told(ann)


@pytest.mark.parametrize(
    ("tag", "aside"),
    [
        ("m: {}", "((back tonight))"),
        ("{} -mara", "((brb))"),
        ("[{}]", "((brb))"),
        ("Mara Jo:{}", "// brb"),
        ("🐺{}", "!r 1d20"),
    ],
)
async def test_a_proxied_aside_is_an_aside_and_no_more(server, tag, aside):
    proxy, gm, ann, _ = await table(server)
    await write(ann, f"I fly. {MOVE}")
    await gm.slash("gm veto", survivor="Ann")
    before = (await server.record()).state
    await proxy.post(ann, aside, tag)
    await server.wait(60)
    after = (await server.record()).state
    assert (after.rolls, after.table.heard) == (before.rolls, before.table.heard) and await told(ann) == ["Ann: I fly."]


@pytest.mark.parametrize(
    "typed", ["I wait. ((brb))", "Attack: [[1d20]]", "Ann: I run.", "*nods*", "Yes", "[[rest]]", "((brb))"]
)
def test_an_ordinary_post_waits_for_no_copy(typed):
    assert not may_be_only_a_tag(typed, Words.read(typed))


@pytest.mark.parametrize(
    ("typed", "copied", "kept"),
    [
        ("<@5> m: Run!", "<@5> Run!", "Run!"),
        ("m: See https://example.com/a now.", "See <https://example.com/a> now.", "See <https://example.com/a> now."),
        ("m: No.", "> [Reply to](<https://discord.com/channels/1/2/3>): @Bob\n> Zzhis words\nNo.", "No."),
        ("m: No.", "> Zzhis words\n@Bob (<@5>) - [jump](<https://discord.com/channels/1/2/3>)\nNo.", "No."),
        ("m: I throw the knife for {{1d6}} harm", "I throw the knife for 4 harm", "I throw the knife for 4 harm"),
    ],
)
async def test_what_a_proxy_rewrites_is_still_the_post(server, typed, copied, kept):
    proxy, _, ann, _ = await table(server)
    await proxy.swap(await write(ann, typed), copied)
    (only,) = await told(ann)
    assert only.endswith(kept) and "m:" not in only and "Zz" not in await stored(server)


@pytest.mark.parametrize("away", [False, True], ids=["heard", "during an outage"])
async def test_a_post_stays_one_when_it_is_edited_to_a_tag_and_then_reproxied(server, away):
    proxy, _, ann, _ = await table(server)
    post = await write(ann, f"I swnig. {MOVE}")
    await server.wait(300)
    await ann.member.edit(post, f"m: I swing. {MOVE}")
    copy = await proxy.swap(post, f"I swing. {MOVE}")
    await server.wait(3600)
    async with outage(server) if away else contextlib.nullcontext():
        command = await write(ann, "pk;reproxy Wren")
        copy = await proxy.swap(copy, f"I swing. {MOVE}", "Wren")
        await proxy.delete(command)
    await server.wait(60)
    assert (await told(ann), await rollers(server), replies(server)) == (["Ann: I swing."], ["Ann"], [copy.id])
    await proxy.edit(copy, "I chop.")
    assert await told(ann) == ["Ann: I chop."]


async def test_posts_that_cross_or_are_split_keep_their_writers(server):
    proxy, _, ann, bob = await table(server)
    await write(bob, "Yes.")
    first, second = await write(ann, "m: Say no more."), await write(bob, "b: no")
    for text, name in (("no", "Bo"), ("Say no more.", "Mara")):
        await proxy.webhook.send(text, username=name)
    for original in (first, second):
        await proxy.delete(original)
    both = await write(ann, f"m: Yes.\nw: I swing. {MOVE}")
    await proxy.webhook.send("Yes.", username="Mara")
    await proxy.swap(both, f"I swing. {MOVE}", "Wren")
    await proxy.webhook.send("Zznobody's.", username="Mara")
    assert await told(ann) == ["Bob: Yes.", "Ann: Say no more.", "Bob: no", "Ann: Yes.", "Ann: I swing."]
    assert await rollers(server) == ["Ann"]


async def test_after_an_outage_a_known_name_counts_and_a_wrong_claim_can_be_put_right(server):
    proxy, gm, ann, bob = await table(server)
    witnessed = await proxy.post(ann, "I listen.")
    async with outage(server):
        known = await proxy.post(ann, f"I swing. {MOVE}", name="Mara\u200a\u17b5")
        new = await proxy.post(ann, "I hum.", "w: {}", "Wren")
        await proxy.post(ann, "I sing.", "w: {}", "Wren")
    assert await rollers(server) == ["Ann"] and replies(server) == [known.id, new.id]
    assert "Only its writer" in await menu(bob, "Play this post", witnessed)
    assert "Another player" in await menu(bob, "Play this post", known)
    assert "Only its writer" in await server.person("Eve").click("It is mine")

    await bob.click("It is mine")
    assert (await told(gm))[2:] == ["Bob: I hum.", "Bob: I sing."]
    (question,) = answers(server, new)
    assert f"<@{bob.id}>" in text_of(question) and labels(question) == ["It is mine"]
    await ann.click("It is mine")
    async with outage(server):
        await proxy.post(ann, "I stop.", "w: {}", "Wren")
    assert (await told(gm))[2:] == ["Ann: I hum.", "Ann: I sing.", "Ann: I stop."]


async def test_a_players_proxy_names_are_exported_and_erased(server):
    proxy, _, ann, _ = await table(server)
    await proxy.post(ann, "I listen.", "zzm: {}", "Zzmara")
    (file,) = (await ann.slash("privacy", action="export")).message.attachments
    assert b'"name": "Zzmara"' in await file.read() and b'"prefix": "zzm:"' in await file.read()
    await ann.confirmed("privacy", action="erase")
    assert "zz" not in (await stored(server)).lower()


async def test_text_that_is_sent_as_a_file_or_forwarded_is_the_post(server):
    _, _, ann, bob = await table(server)
    long = f"I swing.\r\n{'And again. ' * 900}The last. ((Zzsorry)) {MOVE}"
    post = await write(ann, "", attachments=[("message.txt", long.encode())])
    too_long = await write(bob, "", attachments=[("message.txt", b"Zz " * 7000)])
    await forward(bob, await write(bob, f"I help. {MOVE}", server.guild.create_text_channel("drafts")))
    assert await rollers(server) == ["Ann", "Bob"] and answers(server, post) and "20,000" in answer(server, too_long)
    kept = await stored(server)
    assert "The last." in kept and "I help." in kept and "Zz" not in kept


async def test_the_later_copies_under_a_name_can_be_claimed_once_the_first_is_deleted(server):
    proxy, gm, ann, _ = await table(server)
    async with outage(server):
        first = await proxy.post(ann, "I hum.")
        await proxy.webhook.send("I watch.", username="Stranger")
        await proxy.post(ann, "I sing.")
    (question,) = answers(server, first)
    await proxy.delete(first)
    await ann.click("It is mine", question)
    assert await told(gm) == ["Ann: I sing."]
