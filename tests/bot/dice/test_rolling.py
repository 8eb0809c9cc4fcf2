import re
import secrets

import pytest

from dreadpost.dice import rolling
from dreadpost.lru import LRU
from tests.bot.games.zombie.party import open_game
from tests.bot.server import Said


@pytest.fixture(autouse=True)
def every_die_is_a_three(monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", lambda sides: 2)
    monkeypatch.setattr(rolling, "RECENT", LRU(10))


async def test_a_free_roll_is_public_in_any_channel_or_dm_and_needs_no_database(server, monkeypatch):
    ann = server.person("Ann")
    with monkeypatch.context() as patch:
        patch.setattr(server.bot, "loader", None)
        patch.setattr(server.bot, "writer", None)
        assert (await ann.slash("roll", dice="2D6+3")).text == "2d6 (3, 3) + 3 = **9**"
        assert Said(await ann.member.user.slash("roll", dice="d20")).text == "1d20 (3) = **3**"
    said = await ann.slash("roll", dice="2D6+3 fire", narration="I *throw* it.")
    assert (said.text, said.private) == ("> I *throw* it.\n“fire” 2d6 (3, 3) + 3 = **9**", False)


async def test_a_free_roll_leaves_the_channels_game_alone(server):
    _, (ann,) = await open_game(server, "Ann")
    before = await server.record()
    await ann.slash("roll", dice="1d6")
    assert await server.record() == before


@pytest.mark.parametrize("comment", ["a: b", "*long* \\ " * 30])
async def test_anyone_can_roll_again_after_a_restart(server, comment):
    ann, bob = server.people("Ann Bob")
    first = await ann.slash("roll", dice=f"2d6 # {comment}")
    await server.restart()
    second = await bob.click("Roll again", first)
    assert (second.text, second.private) == (f"<@{bob.id}> {first.text}", False)
    assert not server.pinged(server.channel.history()[-1])


async def test_a_mistake_is_private_points_at_the_place_and_a_tap_rolls_the_right_spelling(server):
    ann = server.person("Ann")
    said = await ann.slash("roll", dice="3d6e5")
    assert said.private and "```\n3d6e5\n   ^^\n```\nTry `3d6!5` or `3d6!>=5`" in said
    rolled = await ann.click("Roll 3d6!>=5", said)
    assert not rolled.private and "3d6!>=5 (3, 3, 3) = **9**" in rolled


async def test_a_mistake_hands_back_the_narration_and_cannot_break_out_of_its_block(server):
    said = await server.person("Ann").slash("roll", dice="1d6+``` # x", narration="I duck.")
    assert said.text.count("```") == 2 and said.text.endswith("I duck.")


async def test_comments_and_labels_neither_ping_nor_forge(server):
    said = await server.person("Ann").slash("roll", dice="1d6[<@1>] # @everyone\n= **20** [a](b)")
    assert said.text == r"“\@everyone = \*\*20\*\* \[a](b)” 1d6 (3) [\<@1>] = **3**"


async def test_the_largest_roll_and_narration_all_arrive(server):
    said = await server.person("Ann").slash("roll", dice="20#50d1000000 " + "🧟" * 480, narration="word " * 1200)
    assert not any(message.ephemeral for message in said.messages)
    assert said.text.count("= **150**") == 20 and said.text.count("word") == 1200


async def test_autocomplete_offers_my_own_recent_rolls_after_what_i_have_typed(server):
    ann, bob = server.people("Ann Bob")
    for dice in ("2d6+1", "1d20", "nonsense", "2d6+1", "4d6kh3"):
        await ann.slash("roll", dice=dice)
    assert list(await ann.suggestions("roll", "dice")) == ["4d6kh3", "2d6+1", "1d20"]
    assert list(await ann.suggestions("roll", "dice", "2d6")) == ["2d6", "2d6+1"]
    assert not await bob.suggestions("roll", "dice")


async def test_recent_rolls_forget_whoever_rolled_longest_ago(server, monkeypatch):
    monkeypatch.setattr(rolling, "RECENT", LRU(2))
    ann, bob, cy = server.people("Ann Bob Cy")
    for person in (ann, bob, ann, cy):
        await person.slash("roll", dice="d6")
    assert {ann.id: ["d6"], cy.id: ["d6"]} == rolling.RECENT


@pytest.mark.parametrize(("secret", "i_see"), [("me and the GM", True), ("the GM alone", False)])
async def test_a_secret_roll_reaches_the_gm_and_nothing_is_posted(server, secret, i_see):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    before = server.posts()
    said = await ann.slash("roll", dice="1d20+4", secret=secret)
    assert said.private and ("= **7**" in said) == i_see
    assert "**Ann** rolls in secret\n1d20 (3) + 4 = **7**" in gm.dms[-1]
    assert server.posts() == before and not bob.dms and not ann.dms


async def test_a_secret_roll_waits_for_a_gm_whose_dms_are_closed(server):
    gm, (ann,) = await open_game(server, "Ann")
    gm.close_dms()
    await ann.slash("roll", dice="1d20+4", secret="the GM alone")
    assert "= **7**" in await gm.slash("gm secrets")


async def test_the_gms_own_secret_roll_is_shown_once(server):
    gm, _ = await open_game(server, "Ann")
    said = await gm.slash("roll", dice="1d20", secret="the GM alone")
    assert said.private and said.text.count("= **3**") == 1 and not gm.dms


async def test_with_no_gm_a_secret_roll_is_mine_alone_or_is_refused(server):
    ann = server.person("Ann")
    mine = await ann.slash("roll", dice="1d20", secret="me and the GM")
    assert mine.private and re.search(r"= \*\*3\*\*\n.*only you", mine.text)
    assert "nobody would see" in await ann.slash("roll", dice="1d20", secret="the GM alone")
    assert "Only a free roll" in await ann.slash("roll", secret="me and the GM")
    assert "say what to roll" in await ann.slash("roll")
