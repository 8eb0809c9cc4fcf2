"""Tables of both games on the Discord on loopback, and a look into their database."""

import os
import sqlite3
from contextlib import closing

import pytest

from tests.rules.slasher.stage import SHEET

TRAITS = ("Strong", "Quick", "Clever", "Calm")
HANDED_BACK = "so that it is not lost"
slow = pytest.mark.skipif("KILLS" not in os.environ, reason="`make proof` runs it")


class Table:
    def __init__(self, guild, names="Ann Bob Cy"):
        self.guild, self.wire, self.channel = guild, guild.wire, guild.channel()
        self.players = [guild.member(name) for name in names.split()]

    async def zombie(self):
        """Its one threat kills nobody and never falls."""
        self.gm = gm = self.guild.member("Gil")
        self.id = (await gm.slash(self.channel, "game new", game="zombie", scenario="blank", pace="manual")).id
        for player in self.players:
            await player.slash(self.channel, "game join", name=player.name, traits=", ".join(TRAITS), tools="Axe")
        await gm.slash(self.channel, "gm threat add", stack="material", name="Winter", level=999)
        await gm.slash(self.channel, "game start")
        return self

    async def slasher(self):
        host = self.players[0]
        self.id = (await host.slash(self.channel, "game new", game="slasher", pace="manual")).id
        for player in self.players:
            await player.slash(self.channel, "game join", name=player.name, **SHEET)
        await host.slash(self.channel, "game start")
        return self

    def showing(self, words):
        return [message for message in self.channel.messages if words in message.text]


async def confirmed(asking):
    asked = await asking
    return await asked.user.click(asked, "Confirm")


def ask(wire, sql, *parameters):
    with closing(sqlite3.connect(wire.database, isolation_level=None)) as database:
        return database.execute(sql, parameters).fetchall()


def replies_to(post):
    return [each for each in post.channel.messages if str(each.reference) == str(post.id)]


def taken(interaction):
    return bool(ask(interaction.wire, "SELECT 1 FROM journal WHERE request = ?", interaction.id))


async def all_sent(wire, seconds=60):
    work = "SELECT 1 FROM outbox WHERE status = 'waiting' UNION SELECT 1 FROM game WHERE board_dirty"
    await wire.until(lambda: not ask(wire, work), seconds, every=0.1)
