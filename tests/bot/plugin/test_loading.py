"""Other people's games, installed beside ours, in the real process."""

import os
import re
import sqlite3
from contextlib import closing

from dreadpost.cogs import shared_verbs
from dreadpost.plugin import Option
from dreadpost.plugin.options import merged
from tests.wire import Wire
from tests.wire.process import CHECKOUT

EXAMPLE = CHECKOUT / "docs" / "example-game"
VARIANT = """
from dreadpost.plugin import *
from dreadpost_cellar import Cellar, CellarRules

class Rules(CellarRules):
    name = "{name}"

class Game(Cellar):
    rules = Rules()

def handler(request: Request): ...

slash("own-{name}", "Mine")(handler)
slash("gm own-{name}", "Mine")(handler)
"""
FAULTS = {
    "crashes": ("import no_such_library", "no_such_library"),
    "thief": ("slash('roll', 'Mine')(handler)", "a command called 'roll' already"),
    "rival": ("slash('rest', 'Mine')(handler)", "a command called 'rest' already"),
    "deputy": ("slash('gm secrets', 'Mine')(handler)", "a command called 'gm secrets' already"),
    "verbose": ("Game.verbs = {'vote': handler}", "the verb 'vote' already"),
    "retyped": ("Game.join_options = [Option('name', 'Mine', int)]", "'name' is in use"),
}


def install(folder, games):
    (info := folder / "others-1.dist-info").mkdir(exist_ok=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: others\nVersion: 1\n")
    points = "".join(f"{name} = {target}\n" for name, target in games.items())
    (info / "entry_points.txt").write_text(f"[dreadpost.games]\n{points}")


async def test_a_game_that_fails_is_named_and_harms_no_other_and_its_games_wait(tmp_path):
    for name, (line, _) in FAULTS.items():
        (tmp_path / f"{name}.py").write_text(VARIANT.format(name=name) + line)
    install(tmp_path, {"cellar": "dreadpost_cellar:Cellar"} | {name: f"{name}:Game" for name in FAULTS})
    async with Wire() as wire:
        bot = await wire.start(env={"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, EXAMPLE)))})
        guild = wire.guild()
        cellar, other, ann = guild.channel(), guild.channel(), guild.member("Ann")
        await ann.slash(cellar, "game new", game="cellar")
        await ann.slash(cellar, "game join", name="Mara")
        await ann.slash(cellar, "game start")
        for name, (_, cause) in FAULTS.items():
            assert [line for line in bot.log.splitlines() if f"The game {name} " in line and cause in line], bot.log
        assert "own-" not in repr(wire.commands)

        install(tmp_path, {"cellar": "crashes:Game"})
        await bot.restart()
        stored = _stored(wire)
        assert "cellar" in (await ann.slash(cellar, "next")).text
        await ann.slash(other, "game new", game="zombie", referee="bot")
        assert "joins" in (await ann.slash(other, "game join", quick=True)).text
        assert _stored(wire) == stored

        install(tmp_path, {"cellar": "dreadpost_cellar:Cellar"})
        await bot.restart()
        assert "Go down 3 steps" in (await ann.slash(cellar, "next")).text


def _stored(wire):
    with closing(sqlite3.connect(wire.database)) as database:
        return database.execute("SELECT state, moves FROM game WHERE kind = 'cellar'").fetchall()


def test_no_two_shared_verbs_have_one_name():
    names = shared_verbs()
    assert names and len(names) == len(set(names))


def test_an_option_says_which_games_have_it():
    both, one = merged({"a": [Option("x", "Same"), Option("y", "mine", choices=["p"])], "b": [Option("x", "Same")]})
    assert (both.description, one.description, one.choices) == ("Same", "A: mine", ["p"])


async def test_another_games_option_is_refused_by_name(server):
    refusal = await server.person("Ann").slash("game new", game="zombie", locations=4)
    assert refusal.private and "Zombie survival has no locations" in refusal
    assert await server.record() is None


def test_shared_code_names_no_game():
    sources = (file for root in ("bot", "rules", "migrations") for file in (CHECKOUT / root).rglob("*.py"))
    shared = (file for file in sources if not {"zombie", "slasher"} & set(file.relative_to(CHECKOUT).parts))
    assert not [file for file in shared if re.search("zombie|slasher", file.read_text(encoding="utf-8"), re.IGNORECASE)]
