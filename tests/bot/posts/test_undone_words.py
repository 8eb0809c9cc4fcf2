"""An undo takes back dice and numbers, never words or presence."""

import pytest

from dreadpost.export.verify import verify
from dreadpost_rules.model import DAY
from tests.bot.export.exporting import book_in, exported
from tests.bot.games.slasher import cast
from tests.bot.games.zombie.party import act, open_game
from tests.bot.posts.table import answers, menu, rolls, stored, story, write
from tests.bot.server import text_of

HORDE = [("physical", "Horde", 90)]


async def any_table(server, names="Ann Bob Cy"):
    gm, players = server.person("Gil"), server.people(names)
    await gm.slash("game new", game="any")
    for player in players:
        await player.slash("game join", name=player.name)
    await gm.slash("game start")
    return gm, *players


async def told_once(reader, **written):
    """Each text is in the recap and the book once, under its name."""
    recap, book = await story(reader), book_in(await exported(reader))
    for name, text in written.items():
        assert recap.count(text) == book.count(text) == 1
        assert f"**{name}**\n> {text}" in recap and f"<b>{name}</b></p><blockquote><p>{text}" in book


async def test_posts_outlive_the_turns_that_they_began_and_the_book_still_verifies(server):
    gm, ann, bob, cy = await any_table(server)
    await gm.slash("table turns", how="fixed", order="Ann, Bob, Cy")
    await write(ann, "I kick it in. [[1d20]] [[end]]")
    await write(bob, "I follow her. [[end]]")
    await cy.slash("say", text="I keep watch.")
    await cy.slash("ready")
    for _ in range(3):
        await gm.confirmed("game undo")
    await told_once(cy, Ann="I kick it in.", Bob="I follow her.", Cy="I keep watch.")
    assert "1d20" not in await story(cy)
    await gm.confirmed("game end")
    assert not verify(list((await exported(cy)).values())).faults


async def test_an_undone_rolls_words_stay_and_playing_the_post_again_does_not_repeat_them(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", HORDE)
    await act(bob, "Horde", narration="I swing.")
    post = await write(ann, "I shove. [[Strong vs Horde]]")
    for _ in range(2):
        await gm.confirmed("game undo")
    await told_once(gm, Ann="I shove.", Bob="I swing.")
    assert "Strong" not in (await story(gm)).partition("I swing.")[2]
    await menu(ann, "Play this post", post)
    await act(bob, "Horde", narration="I swing.")
    book = book_in(await exported(gm))
    assert await rolls(server) == 2 and book.count("I shove.") == book.count("I swing.") == 1


async def test_a_slasher_post_outlives_its_undone_move(server):
    ann, bob, cy = await cast.in_the_gym(server)
    await write(bob, "I slam the locker. [[end]]")
    await ann.confirmed("game undo")
    await cy.click("Agree")
    assert not (await server.record()).state.scene.finished
    await told_once(cy, Bob="I slam the locker.")


async def test_an_edit_of_an_undone_post_replaces_its_words_and_new_brackets_make_their_move(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", HORDE)
    post = await write(ann, "Zzold. [[Strong vs Horde]]")
    await gm.confirmed("game undo")
    await ann.member.edit(post, "I shove. [[Strong vs Horde]]")
    assert "Zzold" not in await stored(server) and not await rolls(server)
    await ann.member.edit(post, "I dodge. [[Quick vs Horde]]")
    assert "stands" not in server.story() and "Quick" in text_of(answers(server, post)[-1])
    assert await rolls(server) == 1 and "I shove" not in await stored(server)
    await told_once(gm, Ann="I dodge.")


@pytest.mark.parametrize("undos", [1, 2])
async def test_whoever_has_posted_in_a_round_is_not_missed_after_an_undo(server, undos):
    gm, ann, bob, cy = await any_table(server)
    await write(ann, "I look. [[1d20]]")
    if undos == 2:
        await write(ann, "And again. [[1d20]]")
    await write(bob, "I wait.")
    for _ in range(undos):
        await gm.confirmed("game undo")
    record = await server.record()
    assert record.view(None).table.waits[0].seats == (record.seat_of(cy.id),)
    await server.wait(record.state.table.deadlines["round1"].due - record.state.table.last_move + 1)
    assert (await server.record()).state.table.missed == {record.seat_of(cy.id): 1}


async def test_a_turn_that_an_undo_gives_back_is_not_missed_by_whoever_had_posted_in_it(server):
    gm, ann, bob = await any_table(server, "Ann Bob")
    await gm.slash("table turns", how="fixed", order="Ann, Bob")
    await write(ann, "I look. [[1d20]] [[end]]")
    await write(bob, "I wait. [[end]]")
    for _ in range(2):
        await gm.confirmed("game undo")
    record = await server.record()
    assert record.view(None).table.waits[0].seats == (record.seat_of(ann.id),)
    missed = []
    for _ in range(3):
        await server.wait(DAY + 60)
        missed.append((await server.record()).state.table.missed)
    assert missed == [{}, {}, {record.seat_of(ann.id): 1}]


async def test_an_undo_remembers_who_has_spoken_in_a_scene(server):
    ann, bob, cy = await cast.in_the_gym(server)
    await write(bob, "I slam the locker. [[end]]")
    await write(cy, "I hide.")
    await ann.confirmed("game undo")
    await cy.click("Agree")
    record = await server.record()
    assert not record.state.scene.finished and record.seat_of(cy.id) in record.state.scene.spoken


async def test_the_narration_of_an_undone_roll_is_still_its_writers_post_for_the_round(server):
    gm, ann, bob = await any_table(server, "Ann Bob")
    await gm.slash("table call", who="Ann", what="1d20")
    await ann.slash("roll", narration="I look.")
    await gm.confirmed("game undo")
    record = await server.record()
    assert record.view(None).table.waits[0].seats == (record.seat_of(bob.id),)
    await told_once(bob, Ann="I look.")
