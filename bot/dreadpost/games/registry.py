"""Finds the installed games, through the entry-point group `dreadpost.games`."""

import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import click
from discord import app_commands

from dreadpost.plugin.cog import DECLARED, Slash
from dreadpost.plugin.interface import PLUGINS, GamePlugin
from dreadpost_rules.names import fold, listed

# Why each game that is installed, and is not in PLUGINS, could not be loaded.
FAILED: dict[str, str] = {}
# The installed games that the host does not offer. They are never imported.
_WITHHELD: set[str] = set()


def offer_only(typed: Iterable[str]) -> None:
    """Leaves out every other game, unless none is named. It has to come before the games are loaded."""
    installed, wanted = entry_points(group="dreadpost.games").names, {fold(name).strip("\"'") for name in typed}
    if unknown := wanted.difference(map(fold, installed)):
        raise click.ClickException(f"GAMES: {min(unknown)} is not installed. Choose from {listed(sorted(installed))}.")
    _WITHHELD.update(name for name in installed if wanted and fold(name) not in wanted)


@cache
def load_games() -> dict[str, GamePlugin[Any]]:
    """Imports them. Our own go first, so that of two with one name it is the newcomer that fails."""
    found = [entry for entry in entry_points(group="dreadpost.games") if entry.name not in _WITHHELD]
    for entry in sorted(found, key=lambda entry: (not entry.module.startswith("dreadpost."), entry.name)):
        try:
            PLUGINS[entry.name] = _load(entry)
        except Exception as error:
            reject(f"{entry.name} ({entry.module})", error)
    for name in sorted(PLUGINS, key=lambda name: PLUGINS[name].rank):
        PLUGINS[name] = PLUGINS.pop(name)
    return PLUGINS


def reject(name: str, error: Exception) -> None:
    """Leaves a game out, and records why."""
    plugin = PLUGINS.pop(name, None)
    FAILED[f"{name} ({plugin.__module__})" if plugin else name] = f"{type(error).__name__}: {error}"


def _load(entry: EntryPoint) -> GamePlugin[Any]:
    if entry.name in (*PLUGINS, "table"):
        raise ValueError("another game has that name")
    try:
        plugin: GamePlugin[Any] = entry.load()()
    finally:
        declared = _take_declarations(entry.module.partition(".")[0])
    if plugin.rules.name != entry.name:
        raise ValueError(f"its rules are called {plugin.rules.name}, and its entry point must be too")
    # The Cog takes the game's name, and the commands that the game declared outside any class.
    plugin.cog = type(entry.name, (plugin.cog,), {DECLARED: declared})
    return plugin


def _take_declarations(package: str) -> list[Slash]:
    """Removes and returns those of a package's modules, groups first. A package may hold several games."""
    modules = [module for name, module in list(sys.modules.items()) if module and name.partition(".")[0] == package]
    declared: list[Slash] = [each for module in modules for each in vars(module).pop(DECLARED, ())]
    return sorted(declared, key=lambda each: (not isinstance(each.command, app_commands.Group), each.parent))
