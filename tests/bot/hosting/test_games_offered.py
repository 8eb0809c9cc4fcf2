"""The setting GAMES, in a real process."""

import re

import pytest

from tests.bot.hosting.hosts import dreadpost, open_game
from tests.bot.store.contents import ask
from tests.proof.tables import all_sent
from tests.wire import Wire

STORED = "SELECT state, moves, seats, (SELECT count(*) FROM journal WHERE game_id = id) FROM game WHERE kind = 'zombie'"


async def test_a_game_that_is_not_offered_is_not_imported_has_no_commands_and_waits_whole():
    async with Wire() as wire:
        bot = await wire.start()
        guild = wire.guild()
        table, _, ann = await open_game(guild, pace="24h")
        await all_sent(wire)
        assert "'rest'" in repr(wire.commands)
        await bot.stop()
        stored = await ask(f"sqlite:///{wire.database}", STORED)

        # Python then logs each import.
        bot.env |= {"GAMES": " Any, ", "PYTHONPROFILEIMPORTTIME": 1}
        await bot.start()
        await wire.until(lambda: "'rest'" not in repr(wire.commands))
        assert not re.search("'(?:slasher|zombie|scene|threat)'", repr(wire.commands))
        assert "not offered here" in (await ann.slash(table, "next")).text
        other = guild.channel()
        for topic in ("", "/game new", "/game join", "monster", "commands"):
            shown = (await ann.slash(other, "help", **({"topic": topic} if topic else {}))).text
            assert "##" in shown and not re.search("zombie|slasher", shown, re.IGNORECASE)
        await ann.slash(other, "game new", game="any", title="Other")
        for command in ("help", "games", "next", "privacy"):
            assert "went wrong" not in (await ann.slash(other, command)).text
        assert "Other" in (await ann.slash(other, "games", server=True)).text
        await bot.stop()
        assert set(re.findall(r"\| +dreadpost(?:\.games|_rules)\.(zombie|slasher|any)\b", bot.log)) == {"any"}
        assert await ask(f"sqlite:///{wire.database}", STORED) == stored

        bot.env |= {"GAMES": None, "PYTHONPROFILEIMPORTTIME": None}
        await bot.start()
        await wire.until(lambda: "'rest'" in repr(wire.commands))
        assert "Strong" in (await ann.slash(table, "sheet")).text


@pytest.mark.parametrize("arguments", [(), ("check",)])
async def test_a_misspelt_game_is_named_with_the_choices(arguments):
    status, output = await dreadpost(*arguments, GAMES="zombi")
    assert status == 1 and "zombi is not installed" in output and "slasher" in output
