"""Ordinary posts that answer a veto, or come after the end."""

import pytest

from dreadpost.export.verify import verify
from dreadpost_rules.model import DAY
from tests.bot.export.exporting import book_in, exported
from tests.bot.games.zombie.party import open_game
from tests.bot.posts.table import answer, answers, stored, story, write

HORDE = [("physical", "Horde", 90)]


async def read_everywhere(reader):
    return await story(reader) + book_in(await exported(reader))


@pytest.mark.parametrize("brackets", ["", " [[epilogue]]"])
async def test_a_post_after_the_end_is_an_epilogue_and_none_is_asked_for_again(server, brackets):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    assert "has not ended" in answer(server, await write(bob, "Too soon. [[epilogue]]"))
    await gm.confirmed("game end")
    await server.restart()
    assert answers(server, await write(ann, "((Zzgood game))")) == []
    assert "Write my epilogue" in (await ann.slash("next")).labels
    assert "**Ann**'s epilogue" in answer(server, await write(ann, f"I plant beans.{brackets}"))
    assert answers(server, await write(ann, "They grow.")) == []
    assert [("Write my epilogue" in (await one.slash("next")).labels) for one in (ann, bob)] == [False, True]

    await server.wait(3600)
    await write(ann, "Zzwho is free on Friday?")
    await server.wait(7 * DAY)
    await write(bob, "Zzhello again.")
    await write(bob, "I sail away. [[epilogue]]")
    files = await exported(ann)
    epilogues = book_in(files).rpartition("Epilogues")[2]
    assert [epilogues.count(each) for each in ("I plant beans.", "They grow.", "I sail away.")] == [1, 1, 1]
    assert "Zz" not in await stored(server)
    assert verify([content for name, content in files.items() if name.endswith("json")]).faults == []


@pytest.mark.parametrize("first", ["post", "mended post", "command"])
async def test_the_next_post_answers_a_veto_and_the_old_narration_leaves_until_an_undo(server, first):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    if first == "command":
        await ann.slash("tag", what="Strong", against="Horde")
        await ann.slash("roll", narration="I fly.")
    else:
        post = await write(ann, f"I fly. [[{'Strong' if first == 'post' else 'Wings'} vs Horde]]")
        await ann.member.edit(post, "I fly. [[Strong vs Horde]]")
    await gm.slash("gm veto", survivor="Ann")
    await write(ann, "((fair enough))")
    assert (await read_everywhere(ann)).count("I fly.") == 2

    assert "another way" in answer(server, await write(ann, "I climb."))
    told = await read_everywhere(ann)
    assert (told.count("I fly."), told.count("I climb.")) == (0, 2)
    (roll,) = (await server.record()).state.rolls
    assert not roll.vetoed

    await gm.slash("gm veto", survivor="Ann")
    await ann.slash("roll", narration="I crawl.")
    told = await read_everywhere(ann)
    assert [told.count(each) for each in ("I fly.", "I climb.", "I crawl.")] == [0, 0, 2]
    await gm.confirmed("game undo")
    assert (await read_everywhere(ann)).count("I climb.") == 2


TALK = ["gg all, Zzthat was great!!", "oh ok, sorry! Zzgive me a sec", "Thanks for running, Zzgil", "(Zzwhat now?)"]


async def test_table_talk_is_no_epilogue_and_the_gms_closing_words_are_one(server):
    gm, (ann, _) = await open_game(server, "Ann Bob")
    await gm.confirmed("game end")
    for talk in TALK:
        assert not answers(server, await write(ann, talk))
    assert "Write my epilogue" in (await ann.slash("next")).labels
    told = {ann: "Thanks to the serum, I live to be ninety.", gm: "And the tide comes in."}
    for writer, text in told.items():
        assert "epilogue" in answer(server, await write(writer, text))
    book = book_in(await exported(ann))
    assert "Zz" not in book and all(text in book for text in told.values())


async def test_table_talk_answers_no_veto_and_a_post_that_narrated_a_later_roll_is_replaced(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    await write(ann, "I throw beans at them.")
    await write(ann, "[[Strong vs Horde]]")
    await gm.slash("gm veto", survivor="Ann")
    for talk in TALK:
        await write(ann, talk)
    assert "vetoed" in await ann.slash("next")
    await write(ann, "“Sorry, lads,” I say, and swing.")
    assert "vetoed" not in await ann.slash("next") and "beans" not in await story(ann)
