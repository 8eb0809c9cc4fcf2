"""Scenarios as spreadsheets: the bundled ones, and a GM's own."""

from functools import cache
from importlib.resources import files

from dreadpost.games.zombie.scenarios.reader import read
from dreadpost_rules.zombie.scenario import Scenario

# The first is the default.
BUNDLED = {"low-water": "Low Water", "sleeper": "The Delayed Sleeper", "dry-year": "The Dry Year"}


@cache
def bundled(key: str) -> Scenario:
    """Shared by every game, so nothing may change it: dealing copies the threats."""
    return read(files(__name__).joinpath(f"{key}.csv").read_bytes()).scenario
