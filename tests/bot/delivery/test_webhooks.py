"""Threads and webhooks, which simcord does not model, against the real process."""

import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio

from tests.bot.games.zombie.party import TRAITS
from tests.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def wire():
    async with Wire() as wire:
        wire.guild()
        await wire.start()
        yield wire


class Table:
    def __init__(self, wire, parent=None, name="Mara"):
        (guild,) = wire.guilds.values()
        self.wire, self.name, self.ann = wire, name, guild.member("Ann")
        self.parent = guild.forum() if parent == "forum" else parent or guild.channel()
        self.thread = self.parent.thread()

    async def open(self, pace="manual"):
        await self.ann.slash(self.thread, "game new", game="zombie", referee="bot", pace=pace)
        await self.ann.slash(self.thread, "game join", name=self.name, traits=TRAITS)
        await self.ann.slash(self.thread, "game start")
        await self.wire.until(lambda: any("Day 1" in pin.text for pin in self.thread.pins))
        return self

    def holding(self, text):
        return [message for message in self.thread.messages if text in message.text]

    async def say(self, text):
        await self.ann.slash(self.thread, "say", text=text)
        return (await self.wire.until(lambda: self.holding(text)))[-1]

    @property
    def webhooks(self):
        return [webhook for webhook in self.wire.webhooks.values() if webhook.channel is self.parent]


@pytest.mark.parametrize("parent", [None, "forum"])
async def test_threads_and_forum_posts_share_their_parents_one_webhook(wire, parent):
    one = await Table(wire, parent).open()
    other = await Table(wire, one.parent).open()
    posts = [await one.say("Helo."), await other.say("Hi.")]
    (webhook,) = one.webhooks
    assert [(post.name, post.webhook) for post in posts] == [("Mara", webhook)] * 2

    form = await one.ann.context_menu(one.thread, "Edit my post", posts[0])
    await one.ann.submit(form, {"text": "Hello."})
    await other.ann.click(await other.ann.context_menu(other.thread, "Delete my post", posts[1]), "Confirm")
    await wire.until(lambda: posts[0].text == "Hello." and not other.holding("Hi."))


async def test_a_deleted_webhook_is_made_again_and_a_refused_name_is_posted_all_the_same(wire):
    table = await Table(wire).open()
    del wire.webhooks[(await table.say("One.")).webhook.id]
    assert [(await table.say("Two.")).webhook] == table.webhooks
    wire.fail(f"POST /webhooks/{table.webhooks[0].id}/*", 400, code=50035)
    plain = await table.say("Three.")
    assert plain.webhook is None and "**Mara**" in plain.text


async def test_a_post_that_the_library_sent_twice_is_left_once(wire):
    table = await Table(wire).open()
    await table.say("No.")
    wire.fail(f"POST /webhooks/{table.webhooks[0].id}/*", 502, applied=True)
    await table.say("No.")
    await table.say("Done.")
    assert len(table.holding("No.")) == 2


async def test_after_a_crash_a_post_is_not_repeated_and_a_reminder_reopens_an_archived_thread(wire):
    table, (bot,) = await Table(wire).open(pace="20m"), wire.processes
    (webhook,) = [(await table.say("One.")).webhook]
    wire.lose_reply(f"POST /webhooks/{webhook.id}/*")
    await table.say("Two.")
    await wire.until(lambda: "will be sent again" in bot.log)
    await bot.kill()
    with closing(sqlite3.connect(wire.database)) as database, database:
        database.execute("UPDATE outbox SET not_before = 0")
        # Sixteen of its twenty minutes have gone.
        since, due = (f"'$.table.deadlines.day1.{end}'" for end in ("since", "due"))
        earlier = (
            f"json_set(state, {since}, json_extract(state, {since}) - 960, {due}, json_extract(state, {due}) - 960)"
        )
        database.execute(f"UPDATE game SET due_at = due_at - 960, state = {earlier} WHERE json_extract(state, {due})")
        [(deadline,)] = database.execute(f"SELECT max(json_extract(state, {due})) FROM game")
    table.thread.archive()
    await bot.start()

    (reminder,) = await wire.until(lambda: table.holding("Time is up"))
    assert reminder.pinged == {table.ann.id} and not table.thread.archived
    await wire.until(lambda: [pin for pin in table.thread.pins if f"<t:{deadline}:" in pin.text])
    assert len(table.holding("Two.")) == 1
    assert (await table.say("Three.")).webhook is webhook
    assert webhook.token not in bot.log and webhook.token.encode() not in wire.database.read_bytes()


@pytest.mark.parametrize("private", [False, True])
async def test_a_post_in_a_scene_goes_under_its_name_in_that_thread_alone(wire, private):
    (guild,) = wire.guilds.values()
    here, ann = guild.channel(), guild.member("Ann")
    await ann.slash(here, "game new", game="zombie", referee="bot", pace="manual")
    await ann.slash(here, "game join", name="Mara", traits=TRAITS)
    await ann.slash(here, "game start")
    scene = here.thread("Cellar", private=private)
    scene.members.add(ann)
    await ann.slash(scene, "game channel", use="story")
    await ann.slash(scene, "say", text="Helo.")
    (post,) = await wire.until(lambda: [each for each in scene.messages if each.text == "Helo."])
    assert post.name == "Mara" and post.webhook.channel is here
    await ann.slash(scene, "fix", text="Hello.")
    await wire.until(lambda: post.text == "Hello.")
    assert not any("Hel" in each.text for each in here.messages)
