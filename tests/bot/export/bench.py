"""Times the export of games with many ordinary posts: python -m tests.bot.export.bench"""

import time
import tracemalloc
from random import Random

import dreadpost.app  # noqa: F401  This loads every game.
from dreadpost.export.files import export
from dreadpost.store import journal
from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.table.asides import Posted
from tests.bot.export.saga import LINES, saga

LIMIT = 10 * 2**20


def with_posts(record, rows, number):
    random, cast = Random(1), list(record.rules.players(record.state).items())
    posts = []
    for message in range(number):
        seat, name = random.choice(cast)
        post = Posted(to=EVERYONE, author=seat, name=name, text=f"{random.choice(LINES)} {message}", message=message)
        posts.append(random.choice(rows)._replace(events=journal.pack([post]), throws="[]", undone=False))
    return sorted([*rows, *posts], key=lambda row: row.move)


def peak(record, rows):
    tracemalloc.start()
    try:
        export(record, rows, record.viewer(2), LIMIT)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


if __name__ == "__main__":
    record, played = saga(60)
    export(record, played, record.viewer(2), LIMIT)
    for number in (0, 2000, 20_000):
        rows = with_posts(record, played, number)
        start = time.process_time()
        export(record, rows, record.viewer(2), LIMIT)
        print(f"{number:,} posts: {time.process_time() - start:.1f} s of CPU, {peak(record, rows) / 1e6:.0f} MB")
