"""`make bench`, or `python -m tests.bench crowd alone` for some of it. docs/performance.md has the method."""

import asyncio
import sys

from tests.bench.commands import commands
from tests.bench.drawing import pictures
from tests.bench.growth import disk, dusks, long_game, many_games, memory, start
from tests.bench.pages import pages
from tests.bench.races import alone, crowd, free_crowd

PARTS = {
    part.__name__: part
    for part in (
        crowd,
        free_crowd,
        alone,
        pages,
        commands,
        long_game,
        many_games,
        dusks,
        pictures,
        start,
        memory,
        disk,
    )
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"No such benchmark: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    asyncio.run(PARTS[name]())
