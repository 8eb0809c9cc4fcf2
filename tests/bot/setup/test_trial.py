"""`dreadpost check --channel`. One test runs the real process, and the rest its steps alone, which is quicker."""

import discord
import pytest
from click.testing import CliRunner

from dreadpost.interactions.permissions import WANTED, title
from dreadpost.setup import trial
from dreadpost.setup.account import logged_in
from dreadpost.setup.cli import check, discord_id
from tests.proof.tables import Table, all_sent

STEPS = ["Channel", "Message", "Cards", "Picture", "File", "History", "Reply", "Pin", "Webhook", "Private", "Tidying"]
STEPS += ["Scene", "Portrait"]
FAILING = {
    "view_channel": {"Channel": "WRONG"},
    "send_messages": {"Message": "WRONG"},
    "attach_files": {"Picture": "WRONG", "File": "WRONG", "Scene": "note", "Portrait": "note"},
    "send_messages_in_threads": {"Private thread": "note"},
    "read_message_history": {"History": "note", "Reply": "note", "Pin": "note", "Scene": "note"},
    "pin_messages": {"Pin": "note"},
    "create_private_threads": {"Private thread": "note"},
    "manage_threads": {"Private thread": "note"},
    "manage_webhooks": {"Webhook": "note", "Portrait": "note"},
}


@pytest.fixture
async def client(wire, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"{wire.url}/check/api/v10")
    async with logged_in(wire.token) as client:
        yield client


async def tried(client, channel):
    """The findings that are not ok, by step."""
    found = [finding async for finding in trial.try_channel(client, channel.id)]
    return {finding.words.partition(":")[0]: finding for finding in found if finding.verdict != "ok"}


def left_behind(channel):
    return [*channel.messages, *channel.threads, *channel.wire.webhooks]


async def test_everything_is_tried_beside_a_running_game_and_nothing_is_left(wire):
    await wire.start()
    table = await Table(wire.guild(), "Ann").zombie()
    await all_sent(wire)
    (ann,), here = table.players, table.channel
    before = [(message.id, message.edits, message.pinned_at) for message in here.messages], dict(wire.commands)
    wire.commands.clear()

    process = await wire.process(arguments=["check", "--channel", str(here.id), "--dm", str(ann.id)]).spawn()

    assert await process.exited() == 0, process.log
    assert all(f"ok     {step}" in process.log for step in (*STEPS, "Commands", "DM")) and "discord.py 2" in process.log
    assert [(message.id, message.edits, message.pinned_at) for message in here.messages] == before[0]
    assert not (here.threads or wire.webhooks or ann.dm.messages) and ann.dm.last_message_id
    assert [each | {"id": 0} for each in wire.commands[None]] == [each | {"id": 0} for each in before[1][None]]
    (hooked,) = {sent.path.split("/")[3] for sent in wire.requests if sent.route == "execute_webhook"}
    assert wire.token not in process.log and hooked not in process.log


def test_every_permission_of_the_invite_is_among_those_taken_away():
    assert discord.Permissions(**dict.fromkeys(FAILING, True)) == WANTED


@pytest.mark.parametrize("permission", FAILING)
async def test_each_missing_permission_is_named_at_the_steps_that_need_it(wire, client, permission):
    channel = wire.guild(permissions=WANTED).channel()
    channel.deny(permission)
    found = await tried(client, channel)
    assert {step: finding.verdict for step, finding in found.items()} == FAILING[permission]
    assert all(title(permission) in finding.words for finding in found.values())
    assert not left_behind(channel)


async def test_a_forum_post_is_tried_and_archived_again(wire, client):
    post = wire.guild().forum().thread()
    post.archive()
    assert list(await tried(client, post)) == ["Private thread"]
    assert post.archived and not left_behind(post)


async def test_a_forum_a_locked_thread_and_an_unknown_id_are_refused_with_what_to_do(wire, client):
    guild = wire.guild()
    locked = guild.channel().thread()
    locked.archive(locked=True)
    for channel, words in ((guild.forum(), "forum post"), (locked, "Unlock it"), (guild, "No channel has that id")):
        assert words in (await tried(client, channel))["Channel"].words


async def test_a_servers_two_factor_rule_is_named_and_leaves_no_thread(wire, client):
    channel = wire.guild().channel()
    channel.guild.requires_2fa = True
    found = await tried(client, channel)
    assert ["two-factor" in found[step].words for step in found] == [True] * 3 and not left_behind(channel)


async def test_a_scenes_picture_and_a_portrait_that_discord_does_not_load_are_reported(wire, client, monkeypatch):
    monkeypatch.setattr(trial, "LOOK_EVERY", 0)
    channel, wire.renews_links = wire.guild().channel(), False
    found = await tried(client, channel)
    assert list(found) == ["Scene", "Portrait"] and all("had not loaded" in each.words for each in found.values())
    assert not left_behind(channel)


async def test_what_cannot_be_removed_is_reported_and_the_rest_is_removed(wire, client):
    channel = wire.guild().channel()
    wire.fail("DELETE /channels/*[0-9]/messages/[0-9]*", 503)
    assert "remove the test's message yourself" in (await tried(client, channel))["Tidying"].words
    assert len(left_behind(channel)) == 1


async def test_closed_dms_are_a_note(wire, client):
    ann = wire.guild().member("Ann")
    ann.dms_open = False
    verdict, words = await trial.try_dm(client, ann.id)
    assert verdict == "note" and "Privacy Settings" in words


def test_a_channel_is_given_as_discord_copies_it():
    given = "123456789012345678", "<#123456789012345678>", "https://discord.com/channels/1/123456789012345678"
    assert {discord_id(each) for each in given} == {123456789012345678}
    assert "Developer Mode" in CliRunner().invoke(check, ["--channel", "general"]).output
