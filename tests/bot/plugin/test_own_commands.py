"""A game's own slash commands, declared as docs/writing-a-game.md says, in the real process."""

import os

from tests.bot.plugin.test_loading import EXAMPLE, install
from tests.wire import Wire

GAME = """
from dreadpost_cellar import Cellar, CellarRules

def game(name, **more):
    return type("Game", (Cellar,), {"rules": type("Rules", (CellarRules,), {"name": name})(), **more})
"""
PACKAGE = {
    "__init__": GAME,
    "plugin": "from attic import early, game\nGame = game('attic')",
    # It is still being imported when the module that fills its group has finished.
    "early": """
from dreadpost.plugin import *
group("lamp", "Tend the lamp")
group("gm omens", "Signs")
from attic.deep import later

@slash("breathe", "Catch your breath")
def breathe(request: Request, times: int = 1):
    return Post(f"You breathe {times} times.")
""",
    "deep/__init__": "",
    "deep/later": """
from dreadpost.plugin import *

@slash("gm weather", "Change the weather")
async def weather(request: Request, sky: str):
    return Post(f"The sky is {sky}.")

def simple(name):
    @slash(name, "Made by a function")
    def handle(request: Request):
        return Post(f"Done: {name}.")

simple("lamp light")
simple("gm omens crow")
""",
    "sequel": """
from attic import game
from dreadpost.plugin import *

class Loft(Cog):
    group("ladder", "Up and down")

    @slash("ladder climb", "Go up")
    def climb(self, request: Request, rungs: int):
        return Post(f"{self.qualified_name}: {rungs} rungs.")

Game = game("loft", cog=Loft)
""",
    "crowd": """
from attic import game
from dreadpost.plugin import *

for number in range(25):
    slash(f"gm crowd{number}", "One too many")(lambda request: None)

Game = game("crowd")
""",
}


async def test_functions_in_any_module_and_a_cogs_methods_become_commands(tmp_path):
    for name, source in PACKAGE.items():
        (file := tmp_path / "attic" / f"{name}.py").parent.mkdir(exist_ok=True)
        file.write_text(source)
    install(tmp_path, {"attic": "attic.plugin:Game", "crowd": "attic.crowd:Game", "loft": "attic.sequel:Game"})
    async with Wire() as wire:
        bot = await wire.start(env={"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, EXAMPLE)))})
        guild = wire.guild()
        here, ann = guild.channel(), guild.member("Ann")
        await ann.slash(here, "game new", game="attic")
        assert "You breathe 3 times." in (await ann.slash(here, "breathe", times=3)).text
        assert "The sky is grey." in (await ann.slash(here, "gm weather", sky="grey")).text
        for name in ("lamp light", "gm omens crow"):
            assert f"Done: {name}." in (await ann.slash(here, name)).text
        assert "loft: 2 rungs." in (await ann.slash(here, "ladder climb", rungs=2)).text

        commands = (await ann.slash(here, "help", topic="Commands")).text
        assert "`/breathe`" in commands and "`/ladder`" not in commands
        assert "does not use that" in (await ann.slash(here, "help", topic="/ladder climb")).text

        assert "The game crowd " in bot.log
        assert "crowd" not in repr(wire.commands)
