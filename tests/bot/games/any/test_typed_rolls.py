"""Rolls as people type them, in posts and in each command that takes one."""

import re

import pytest

from dreadpost.export.verify import verify
from tests.bot.posts.table import answers, write
from tests.bot.server import text_of


@pytest.fixture
async def table(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    for player in (ann, bob):
        await player.slash("game join", name=player.name, entries="Luck: 50\nDamage: 1d1+3\nAxe: 1d20+5; 1d8+3")
    await gm.slash("game start")
    return gm, ann, bob


def last(server):
    return text_of(server.channel.history()[-1])


async def test_every_command_reads_a_target_as_a_sum(server, table):
    gm, ann, _ = table
    for command, option in (("odds", "dice"), ("tag", "what")):
        assert "Chance of 10 or under: **10%**" in await ann.slash(command, **{option: "d100 under Luck/5"})
    assert "Chance of 50 or under" in await ann.slash("odds", dice="d100 under Luck")
    assert "vs 50 or under" in await ann.slash("roll", dice="d100 under Luck")
    assert "vs 50 or under" in await gm.slash("roll", dice="d100 under 35+15")
    await gm.slash("table call", who="Ann", what="d100 under Luck/5")
    await write(ann, "[[roll]]")
    assert re.search(r"1d100 \((\d+)\) = \*\*\1\*\* vs 10 or under", last(server))


@pytest.mark.parametrize("writer", [0, 1])
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[[2d1+[[1d1]]]]", r"= \*\*3\*\*"),
        ("[[[[1d1]]+2d1]]", r"= \*\*3\*\*"),
        ("[[1d1 # to hit\n2d1]]", r"= \*\*1\*\*\n.*= \*\*2\*\*"),
        ("[[1d1 # to hit\n2d1 # harm]]", r"= \*\*1\*\*\n“harm”.*= \*\*2\*\*"),
        ("||[[1d1 vs 1]]||", r"\|\|1d1.*success\*\*\|\|"),
        ("||I peek. [[1d1]]||", r"\|\|1d1.*\*\*1\*\*\|\|"),
    ],
)
async def test_a_post_loses_no_dice_and_keeps_its_spoiler(server, table, writer, text, shown):
    await write(table[writer], text)
    assert re.search(shown, server.story())


@pytest.mark.parametrize(("writer", "words", "label"), [(1, "Damage", "(Damage)*2"), (0, "1d1+3", "(1d1+3)*2")])
async def test_a_post_with_two_meanings_has_a_button_for_each(server, table, writer, words, label):
    post = await write(table[writer], f"I strike. ||[[{words} crit]]||")
    assert answers(server, post) and "= **" not in server.story()
    assert "somebody else's" in await table[2].click(label)
    await table[writer].click(label)
    assert "= **8**||" in server.story() and "Games differ" not in server.story()


async def test_commands_ask_with_buttons_too(server, table):
    gm, ann, _ = table
    await ann.click("(Damage)*2", await ann.slash("roll", dice="Damage crit"))
    assert "= **8**" in server.story()
    asked = await ann.slash("tag", what="d100 under Luck hard")
    assert "Chance of 25 or under" in await ann.click("d100 under Luck/2", asked)
    await gm.click("d100 under Luck/5", await gm.slash("table call", who="Ann", what="d100 under Luck extreme"))
    assert [call.what for call in (await server.record()).state.calls] == ["d100 under Luck/5"]


async def test_a_calls_verdict_stands_by_the_roll_to_hit(server, table):
    gm, ann, _ = table
    await gm.slash("table call", who="Ann", what="Axe", target=2)
    await write(ann, "[[Axe]]")
    assert re.search(r"\*\* vs 2: \*\*success\*\*\n1d8", last(server))


async def test_a_secret_roll_is_seen_by_its_roller_and_the_gm_and_the_game_still_verifies(server, table):
    gm, ann, bob = table
    await write(ann, "[[1d1+4000 secret]]")
    await write(gm, "[[1d1+5000 secret]]")
    assert (await ann.slash("roll", dice="1d1+6000 secret")).private

    def seen(person):
        return set(re.findall(r"\d001", " ".join(person.dms)))

    assert seen(gm) >= {"4001", "5001", "6001"} and "4001" in seen(ann) and "5001" not in seen(ann)
    assert not re.search(r"\*\*\d001", " ".join(map(text_of, bob.sees())) + (await bob.slash("recap", whole=True)).text)
    await write(bob, "||[[Axe vs 10]]||")
    await gm.confirmed("game end")
    export = await bob.slash("game export")
    files = {file.filename[-4:]: await file.read() for message in export.messages for file in message.attachments}
    assert verify([files["json"]]).faults == []


async def test_with_no_gm_a_secret_roll_is_its_rollers_alone(server):
    ann, bob = server.people("Ann Bob")
    await ann.slash("game new", game="any", referee="bot")
    for player in (ann, bob):
        await player.slash("game join", name=player.name, entries="Luck: 50")
    await ann.slash("game start")
    await write(bob, "[[1d1+4000 secret]]")
    assert "**4001**" in bob.dms[-1] and "rolls in secret" in server.story()
    assert "**4001**" not in server.story() + (await ann.slash("recap", whole=True)).text


async def test_a_comment_is_shown_once(server, table):
    await write(table[1], "I jump. [[2d6 #falling rocks]]")
    assert last(server).count("falling rocks") == 1 and "rolls **2d6**" in last(server)
