"""Five players who use nothing but /next and Do it, in any order, against the real process.

`TABLES=100 pytest -s` on this file plays that many games, and holds them to the simulator's rate.
"""

import os
import re
from random import Random

import pytest

from tests.wire import Wire

TABLES = int(os.environ.get("TABLES", "1"))
ABSENCE = 0.2


async def visit(player, channel):
    page = await player.slash(channel, "next")
    while page.message and "Do it" in page.message.buttons:
        last = "you are ready" in page.text
        pressed = await player.click(page, "Do it")
        page = await player.submit(pressed, {"text": "I do what I can."}) if pressed.form else pressed
        assert "Confirm" not in page.message.buttons, page.text
        # Being ready can bring on the next day, which is another visit.
        if last:
            break


async def won(wire, random):
    guild = wire.guild()
    channel, players = guild.channel(), [guild.member(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")]
    await players[0].slash(channel, "game new", game="zombie", referee="bot")
    for player in [*players, players[0]]:
        await player.click(await player.slash(channel, "next"), "Do it")

    async def day():
        return re.search(r"Day \d+", (await players[0].slash(channel, "board")).text)[0]

    for _ in range(40):
        today = await day()
        absent = [player for player in players if random.random() < ABSENCE]
        for player in random.sample(players, len(players)):
            if player not in absent and await day() == today:
                await visit(player, channel)
        # The real clock cannot be hurried, so whoever stayed away lets the day go by instead.
        for player in absent:
            if await day() == today:
                await player.slash(channel, "ready")
        board = (await players[0].slash(channel, "board")).text
        if "Victory" in board or "Defeat" in board:
            return "Victory" in board
    raise AssertionError("the game did not end")


@pytest.mark.long
async def test_a_table_that_only_takes_advice_finishes_its_game():
    async with Wire() as wire:
        await wire.start()
        wins = sum([await won(wire, Random(seed)) for seed in range(TABLES)])
    print(f"\n{wins} of {TABLES} won")
    assert TABLES < 50 or wins / TABLES == pytest.approx(0.85, abs=0.12)
