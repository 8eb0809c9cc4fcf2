"""The commands that every game shares. Each module registers its own when it is imported."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from dreadpost.games.registry import load_games


@cache
def load_commands() -> None:
    """The shared ones first, so that a game which takes one of their names is the one that fails."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    load_games()
    import_module(f"{__name__}.lobby").add_game_commands()
