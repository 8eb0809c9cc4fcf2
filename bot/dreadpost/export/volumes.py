"""Splits an export into files that fit Discord's upload limit."""

from collections.abc import Callable
from typing import TypeVar

from dreadpost_rules.model import OverLimit

T = TypeVar("T")


def split(items: list[T], bind: Callable[[list[T], int, int], bytes], limit: int) -> list[bytes]:
    """Files of at most `limit` bytes. `bind` makes one from some of the items, its number, and how many there are."""
    runs = [items]
    while True:
        files = [bind(run, number, len(runs)) for number, run in enumerate(runs, 1)]
        if all(len(file) <= limit for file in files):
            return files
        shorter = []
        for run, file in zip(runs, files, strict=True):
            if len(file) > limit and len(run) <= 1:
                raise OverLimit("Discord's upload limit here is too small for this story, even in parts.")
            pieces = min(-(-len(file) // limit), len(run))
            shorter += [run[n * len(run) // pieces : (n + 1) * len(run) // pieces] for n in range(pieces)]
        runs = shorter
