"""Saves the present format: `python -m tests.saves.keep`. A released format's database is never saved again."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.bot.games.slasher import cast
from tests.bot.games.zombie import party
from tests.bot.posts.table import write
from tests.bot.server import Server
from tests.saves.formats import FOLDER, NAME, PINNED, schema


async def play(server):
    """Leaves a game of each kind in the middle of things."""
    threats = [("physical", "Horde", 30), ("science", "Serum", 8), ("science", "Vaccine", 20)]
    gm, players = await party.open_game(server, "Ann Bob Cy Di", threats, pace="2 days", title="Saved zombies")
    ann, bob, cy, _ = players
    server.dice |= {"infection": 1, "action": 3}
    await party.act(ann, "Horde", narration="I hold the *gate*.")
    await party.act(bob, "Serum")
    await party.end_day(gm)
    red, _ = await party.split_into_teams(server, gm, players, "Red Blue")
    await gm.confirmed("gm mission", name="The drop", stack="material", level=15)
    await party.act(ann, "mission", "Quick, Axe", where=red)
    await cy.slash("attack", target="Bob")
    await ann.slash("notify", quiet="23:00-07:00", zone="Europe/London")

    server.channel = server.guild.create_text_channel("slasher")
    eve, flo, _ = await cast.in_the_gym(server, "Eve Flo Gus", title="Saved slasher")
    await flo.slash("object name", name="Bat 1d6", take=True)
    await eve.slash("conflict start", arena="Fighting", against="Flo", stakes="Flo is cornered")
    await flo.slash("tag", what="Athlete, Bat")
    await flo.slash("roll", narration="I swing.")
    await flo.slash("say", text="Stay back!")

    server.channel = server.guild.create_text_channel("any")
    hal, ida, jo = server.people("Hal Ida Jo")
    await hal.slash("game new", game="any", title="Saved table")
    for player in (ida, jo):
        await player.slash("game join", name=player.name, entries="Wits: +4, Spot: 1d20+Wits, Blood: 9/9")
    await hal.slash("game start")
    await write(ida, "I lift the lamp. [[Spot vs 12]]")
    await jo.slash("whisper", text="I pocket the key.")
    await hal.slash("gm prep", text="The tide comes in.")
    await hal.slash("table set", entries="Blood -2", character="Jo")


async def main():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        file = Path(folder, "saved.db")
        server = Server(f"sqlite:///{file}")
        server.load_dice(patch)
        await server.start()
        try:
            await play(server)
        finally:
            await server.stop()
        with closing(sqlite3.connect(file)) as connection:
            (FOLDER / f"{NAME}.sql").write_text("\n".join(connection.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if not (FOLDER / f"{NAME}.sql").exists():
        asyncio.run(main())
    PINNED.write_text(schema(), encoding="utf-8")
