"""Finds the installed games, through the entry-point group `dreadpost.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from dreadpost.interactions import tree
from dreadpost.plugin.interface import PLUGINS, GamePlugin
from dreadpost.plugin.options import merged

# Why each game that is installed, and is not in PLUGINS, could not be loaded.
FAILED: dict[str, str] = {}


@cache
def load_games() -> dict[str, GamePlugin[Any]]:
    """Our own games go first, so that in a clash it is the newcomer that fails."""
    found = entry_points(group="dreadpost.games")
    for entry in sorted(found, key=lambda entry: (not entry.module.startswith("dreadpost."), entry.name)):
        try:
            with tree.all_or_nothing():
                PLUGINS[entry.name] = _load(entry)
        except Exception as error:
            FAILED[f"{entry.name} ({entry.module})"] = f"{type(error).__name__}: {error}"
    for name in sorted(PLUGINS, key=lambda name: PLUGINS[name].rank):
        PLUGINS[name] = PLUGINS.pop(name)
    return PLUGINS


def _load(entry: EntryPoint) -> GamePlugin[Any]:
    if entry.name in (*PLUGINS, "table"):
        raise ValueError("another game has that name")
    before = tree.full_names()
    plugin: GamePlugin[Any] = entry.load()()
    plugin.commands = tree.full_names() - before
    if plugin.rules.name != entry.name:
        raise ValueError(f"its rules are called {plugin.rules.name}, and its entry point must be too")
    if taken := plugin.verbs.keys() & tree.VERBS.keys():
        raise ValueError(f"every game has the verb {min(taken)!r} already")
    together = [*PLUGINS.values(), plugin]
    merged({each.rules.name: each.new_options for each in together}, taken=("game", "title", "pace"))
    merged({each.rules.name: each.join_options for each in together})
    return plugin
