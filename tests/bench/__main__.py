"""`make bench`, or `python -m tests.bench crowd alone` for some of it. docs/performance.md has the method."""

import asyncio
import sys
import time

from tests.bench.budgets import budgets
from tests.bench.commands import commands
from tests.bench.costs import costs
from tests.bench.day import day
from tests.bench.directory import directory, one_game
from tests.bench.drawing import pictures
from tests.bench.fights import attacks
from tests.bench.growth import disk, dusks, long_game, many_games, many_posts, memory, start
from tests.bench.messages import messages
from tests.bench.pages import pages
from tests.bench.posts import posts
from tests.bench.races import alone, crowd, free_crowd
from tests.bench.sheets import sheets
from tests.bench.wordiness import wordiness

PARTS = {
    part.__name__: part
    for part in (
        crowd,
        free_crowd,
        alone,
        posts,
        costs,
        attacks,
        sheets,
        budgets,
        messages,
        pages,
        commands,
        long_game,
        many_posts,
        many_games,
        directory,
        dusks,
        day,
        pictures,
        start,
        one_game,
        memory,
        disk,
        wordiness,
    )
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"No such benchmark: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    began = time.monotonic()
    asyncio.run(PARTS[name]())
    print(f"     ({name} took {time.monotonic() - began:.0f} s)")
