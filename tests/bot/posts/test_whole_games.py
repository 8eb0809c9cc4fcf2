"""Both games from their start to their end by ordinary posts, with the real process on the Discord on loopback."""

import json
from itertools import count

import pytest
import pytest_asyncio
from sqlalchemy import NullPool, create_engine

from dreadpost.games.registry import load_games
from dreadpost.store import games
from dreadpost_rules.slasher.attacks import Attack
from dreadpost_rules.slasher.posted import words_for
from dreadpost_rules.table.talk import Say
from tests.proof.tables import TRAITS, Table, all_sent, ask, replies_to, slow
from tests.wire import Wire

pytestmark = [slow, pytest.mark.asyncio(loop_scope="module")]
BOOKS = {name: plugin.rules for name, plugin in load_games().items()}


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=[True, False], ids=["intent", "mention"])
async def wire(request):
    async with Wire() as wire:
        wire.deadline, wire.gateway.message_content = 30, request.param
        bot = await wire.start()
        yield wire
        assert "Traceback" not in bot.log, bot.log


class Posting(Table):
    def __init__(self, wire, names):
        super().__init__(wire.guild(), names)
        self.numbers, self.written = count(), []
        self.database = create_engine(f"sqlite:///{wire.database}", poolclass=NullPool)

    @property
    def record(self):
        with self.database.connect() as connection:
            return games.by_id(connection, BOOKS, [self.id])[self.id]

    async def post(self, user, words=""):
        """Returns whether its move was made, after any Confirm."""
        self.written.append(text := f"Line {next(self.numbers)} of the story.")
        mention = "" if self.wire.gateway.message_content else f"<@{self.wire.me.id}> "
        post = user.say(self.channel, f"{mention}{text} [[{words}]]" if words else mention + text)
        await self.wire.until(lambda: ask(self.wire, "SELECT 1 FROM journal WHERE request = ?", post.id))
        buttons = [label for each in replies_to(post) for label in each.buttons]
        if "Confirm" in buttons:
            await user.click(self.channel, "Confirm")
        return "Put it right" not in buttons

    async def check_the_story(self):
        await all_sent(self.wire)
        assert self.record.state.table.phase == "over"
        files = [
            file
            for message in (await self.players[0].slash(self.channel, "game export")).messages
            for file in message.files
        ]
        (data,) = [json.loads(file.data) for file in files if file.name.endswith(".json")]
        assert [entry["data"]["text"] for entry in data["story"] if entry["kind"] == "table.Posted"] == self.written
        assert not [each for each in self.channel.messages if each.author.bot and " of the story." in each.text]


async def test_a_zombie_game(wire):
    table = Posting(wire, "Ann Bob")
    here, host = table.channel, table.players[0]
    table.id = (await host.slash(here, "game new", game="zombie", referee="bot", pace="manual")).id
    await wire.until(lambda: here.pins)
    assert ("with a mention of me" in here.pins[0].text) != wire.gateway.message_content
    for player in table.players:
        await player.slash(here, "game join", name=player.name, traits=", ".join(TRAITS), tools="Axe")
    await host.slash(here, "game start")
    rolled = 0
    for _ in range(200):
        record = table.record
        if record.state.table.phase != "playing":
            break
        seat = record.view(None).table.waits[0].seats[0]
        user, trait = wire.users[record.seats[seat]], TRAITS[record.state.day % 4]
        if await table.post(user, f"{trait} vs {'physical' if seat % 2 else 'material'}"):
            rolled += 1
        elif await table.post(user, "rest"):
            continue
        if table.record.state.day == record.state.day and table.record.state.table.phase == "playing":
            assert await table.post(user, "ready")
    assert rolled > 2
    await table.check_the_story()


async def test_a_mention_of_the_bots_role_is_read_or_else_answered(wire):
    table = await Table(wire.guild(), "Ann").zombie()
    post = table.players[0].say(table.channel, f"<@&{table.guild.role_id}> I toss a coin. [[1d2]]")
    (reply,) = await wire.until(lambda: replies_to(post))
    assert ("1d2" if wire.gateway.message_content else "mentions my role") in reply.text
    assert not ask(wire, "SELECT 1 FROM journal WHERE events LIKE '%<@&%'")


async def test_a_slasher_game(wire):
    table = Posting(wire, "Ann Bob Cy")
    here, host = table.channel, table.players[0]
    table.id = (await host.slash(here, "game new", game="slasher", length="evening", pace="manual")).id
    for player in table.players:
        await player.slash(here, "game join", name=player.name, quick=True)
    await host.slash(here, "game start")
    for _ in range(400):
        record = table.record
        if record.state.table.phase != "playing":
            break
        awaited = [seat for wait in record.view(None).table.waits for seat in wait.seats]
        advised = [(seat, advice) for seat in awaited if (advice := record.rules.advise(record.view(seat)))]
        seat, advice = min(advised, key=lambda each: each[1].private)
        user, command = wire.users[record.seats[seat]], advice.filled()
        if advice.private:
            pressed = await user.click(await user.slash(here, "next"), "Do it")
            if pressed.form:
                await user.submit(pressed, advice.answers())
        else:
            # Naming a weapon is a move of its own in a post, and the slasher can do without.
            command = command.model_copy(update={"weapon": ""}) if isinstance(command, Attack) else command
            assert isinstance(command, Say) or words_for(command), command
            assert await table.post(user, words_for(command)), here.messages[-1]
    await table.check_the_story()
