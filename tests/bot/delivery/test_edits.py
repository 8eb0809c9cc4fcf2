"""Posts that have been sent, and must change."""

from dreadpost_rules.model import HOUR, MINUTE
from tests.bot.games.zombie.party import act, end_day, open_game
from tests.bot.server import labels, text_of


def holding(server, words):
    return [message for message in server.channel.history() if words in text_of(message)]


async def test_an_undone_roll_is_marked_and_keeps_only_its_narration(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    await act(ann, "Horde", narration="I bar the gate.")
    (before,) = holding(server, "I bar the gate.")
    assert labels(before) and "Rolled" in text_of(before)
    await gm.confirmed("game undo")
    (after,) = holding(server, "I bar the gate.")
    assert after.id == before.id and "Taken back" in text_of(after) and "Rolled" not in text_of(after)
    assert not labels(after)


async def test_an_undone_dusk_loses_its_outcome_its_picture_and_its_call(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", [("physical", "Horde", 1), ("physical", "Mob", 99)])
    await act(ann, "Horde")
    await end_day(gm)
    (dusk,) = holding(server, "Dusk falls on Day 1")
    assert dusk.attachments and holding(server, "Dawn of Day 2")
    await gm.confirmed("game undo")
    (marked,) = [message for message in server.channel.history() if message.id == dusk.id]
    assert "Taken back" in text_of(marked) and "beaten" not in text_of(marked) and not marked.attachments
    assert not holding(server, "Dawn of Day 2") and "Rolled" in server.story()


async def test_a_secret_undo_changes_nothing_in_public(server):
    gm, (ann,) = await open_game(server, "Ann")
    await act(ann, "Horde")
    await gm.slash("gm threat add", stack="physical", name="Bear", level=12)
    await gm.slash("gm threat edit", threat="Bear", level=13)
    public, asked = server.posts(), len(server.env.http_requests)
    await gm.confirmed("game undo")
    assert server.posts() == public
    assert not [sent for sent in server.env.http_requests[asked:] if f"/channels/{server.channel.id}" in sent.path]


async def test_an_undone_dusk_is_edited_once_whatever_secrets_it_had_and_whatever_becomes_of_them(server):
    gm, _ = await open_game(server, "Ann Bob")
    server.dice["infection"] = 1
    await end_day(gm)
    (dusk,) = holding(server, "Dusk falls on Day 1")
    secret = gm.dm.history()[-1]
    server.env.inject_error("PATCH", f"/channels/{gm.dm.id}/messages/*", status=403, code=50001, times=2)
    await gm.confirmed("game undo")
    await server.wait(MINUTE)
    assert sum(sent.path.endswith(str(dusk.id)) for sent in server.env.http_requests) == 1
    assert ["no longer counts" in text_of(dm) for dm in gm.dm.history() if dm.id == secret.id] == [True]


async def test_a_refused_edit_is_tried_again_across_a_restart(server, monkeypatch):
    # Or the restart would sit out the first tries.
    monkeypatch.setattr("dreadpost.delivery.transport.FIRST_RETRY", 40)
    _, (ann, _) = await open_game(server, "Ann Bob")
    await act(ann, "Horde", narration="I bra the gate.")
    (post,) = holding(server, "I bra the gate.")
    server.env.inject_error("PATCH", f"/channels/*/messages/{post.id}", status=403, code=50013, times=3)
    await ann.slash("fix", text="I bar the gate.")
    assert holding(server, "I bra the gate.")
    await server.restart()
    await server.wait(5 * MINUTE)
    assert [message.id for message in holding(server, "I bar the gate.")] == [post.id]


async def test_in_an_outage_no_post_makes_way_for_a_later_one(server):
    _, (ann,) = await open_game(server, "Ann", pace="24h")
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=8)
    await server.wait(18 * HOUR + 30)
    await ann.slash("xcard")
    await server.wait(HOUR)
    reminder, card = server.channel.history()[-2:]
    assert "Time is up" in reminder.content and not reminder.edited_at and "X-card" in text_of(card)


async def test_a_post_that_keeps_failing_makes_way_and_later_takes_its_place(server):
    gm, _ = await open_game(server, "Ann", pace="24h")
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=500, times=3)
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=500, times=6)
    await server.wait(18 * HOUR + 30)
    (placeholder,) = holding(server, "would not take a post")
    assert server.pinged(placeholder) and not (await gm.slash("game extend")).private
    await server.wait(HOUR)
    assert [message.id for message in holding(server, "Time is up")] == [placeholder.id]
