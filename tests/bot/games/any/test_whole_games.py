"""Three kinds of system, each through the real process, with a restart in the middle and a book at the end."""

import pytest
import pytest_asyncio

from dreadpost.export.verify import verify
from tests.proof.tables import all_sent, confirmed
from tests.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def wire():
    async with Wire() as wire:
        wire.gateway.message_content = True
        wire.bot = await wire.start()
        yield wire
        assert "Traceback" not in wire.bot.log, wire.bot.log


class Table:
    async def open(self, wire, template, sheets):
        guild = wire.guild()
        self.wire, self.channel, self.gm = wire, guild.channel(), guild.member("Gil")
        self.players = [guild.member(name) for name in sheets]
        await self.run("game new", game="any")
        await self.run("table template", entries=template)
        for player in self.players:
            await player.slash(self.channel, "game join", name=player.name, entries=sheets[player.name])
        await self.run("game start")
        return self

    def run(self, command, /, **options):
        return self.gm.slash(self.channel, command, **options)

    async def post(self, writer, text, answer):
        before = self.gm.reads(self.channel).count(answer)
        writer.say(self.channel, text)
        await self.wire.until(lambda: self.gm.reads(self.channel).count(answer) > before)

    async def end(self, *in_the_book):
        await confirmed(self.run("game end"))
        await all_sent(self.wire)
        export = await self.players[0].slash(self.channel, "game export")
        files = {file.name.rpartition(".")[2]: file.data for message in export.messages for file in message.files}
        assert verify([files["json"]]).faults == []
        assert not [words for words in in_the_book if words not in files["html"].decode()]


async def test_d20_with_initiative(wire):
    template = "Dex: 0, Init: 1d20+Dex, Sword: 1d20+Dex+2, HP: 12/12"
    table = await Table().open(wire, template, {"Ann": "Dex: +40", "Bob": "Dex: -1"})
    ann, bob = table.players
    await table.run("table turns", how="rolled", order="Ogre 30", initiative="Init")
    odds = await ann.slash(table.channel, "tag", what="Sword", against="53")
    assert odds.ephemeral and "50%" in odds.text
    await ann.slash(table.channel, "roll", narration="I go for its knees.")
    await ann.slash(table.channel, "ready")
    await wire.until(lambda: "**Ogre**'s turn" in ann.reads(table.channel))
    await table.run("table set", character="Bob", entries="HP -5")
    await wire.bot.restart(kill=True)
    await table.post(table.gm, "The ogre swats Bob aside. [[end]]", "**Bob**'s turn")
    await table.post(bob, "I get up and swing. [[Sword adv vs 12]] [[end]]", "Round 2")
    assert "7/12" in (await bob.slash(table.channel, "sheet")).text
    await table.end("I go for its knees.", "The ogre swats Bob aside.", "I get up and swing.")


async def test_2d6_with_partial_successes(wire):
    table = await Table().open(wire, "Cool: 0, Act: 2d6+Cool", {"Ann": "Cool: +1", "Bob": "Cool: +2"})
    ann, bob = table.players
    await table.run("table set", character="Ann", entries="Bitten: Zz", rounds=1, tells="player")
    await table.run("table call", who="all", what="Act", target=20, partial=3)
    await table.post(ann, "I hold my breath. [[Act]]", "**partial success**")
    await wire.bot.restart()
    form = await bob.click(await bob.slash(table.channel, "next"), "Do it")
    await bob.submit(form, {"text": "I keep walking."})
    await table.post(table.gm, "It lets you pass, at a price. [[end]]", "Round 2")
    await wire.until(lambda: "Bitten" in ann.reads(ann.dm))
    assert "Zz" not in bob.reads(table.channel) + bob.reads(bob.dm)
    await table.end("I keep walking.", "partial success")


async def test_a_dice_pool_with_clocks(wire):
    table = await Table().open(wire, "Prowl: 1, Stress: 0/9", {"Ann": "Prowl: 3", "Bob": "Sneak: Prowl d6kh1 vs 4/6"})
    ann, bob = table.players
    await table.run("table turns", how="free")
    await table.run("table clock", name="The alarm", value="0/4")
    await table.run("table clock", name="Zz the traitor", value="6", hidden=True)
    await table.post(ann, "I push myself over the wall. [[(Prowl+1)d6kh1 vs 4/6]]", "4d6kh1")
    await ann.slash(table.channel, "table set", entries="Stress +2")
    await wire.bot.restart(kill=True)
    await bob.slash(table.channel, "roll", dice="Sneak")
    await wire.until(lambda: "1d6kh1" in ann.reads(table.channel))
    await table.run("table call", who="Bob", what="Sneak", secret=True)
    await table.post(bob, "Is the guard awake? [[roll]]", "Only the GM sees how")
    await table.run("table clock", name="alarm", value="+4")
    assert "●●●● 4/4, full" in (await ann.slash(table.channel, "board")).text
    await table.run("gm secrets")
    await wire.until(lambda: "Zz" in table.gm.reads(table.channel))
    assert "Zz" not in ann.reads(table.channel)
    await table.end("over the wall", "The alarm")
