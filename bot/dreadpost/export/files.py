"""An export's files, and the messages that carry them."""

import re
from collections.abc import Mapping, Sequence

from dreadpost.export.book import book
from dreadpost.export.data import data
from dreadpost.export.reading import Reading, read
from dreadpost.messages.post import Post, Upload
from dreadpost.messages.text import bold, lines, small
from dreadpost.store.games import Record
from dreadpost.store.journal import Row
from dreadpost_rules.audience import Viewer

# Discord takes 25 MiB in a request, whatever it takes in a file.
_MOST_BYTES = 24 * 2**20
_MOST_FILES = 10


def export(
    record: Record, rows: Sequence[Row], viewer: Viewer, limit: int, names: Mapping[int, str] = {}
) -> list[Post]:
    """`names` are those of the channels and roles that this reader can see, by their ids, such as "#cellar"."""
    reading, limit = read(record, rows, viewer, names), min(limit, _MOST_BYTES)
    stem = "-".join(re.findall(r"[a-z0-9]+", reading.title.lower()))[:60] or "story"
    batches: list[list[Upload]] = [[]]
    for ending, files in (("html", book(reading, limit)), ("json", data(reading, limit))):
        for number, file in enumerate(files, 1):
            last = batches[-1]
            if len(last) == _MOST_FILES or sum(len(upload.content) for upload in last) + len(file) > limit:
                batches.append([])
            part = f"-{number}-of-{len(files)}" if len(files) > 1 else ""
            batches[-1].append(Upload(f"{stem}{part}.{ending}", file))
    return [Post("" if number else _cover_note(reading), uploads=batch) for number, batch in enumerate(batches)]


def _cover_note(reading: Reading) -> str:
    audiences = {entry.event.to for entry in reading.entries if not entry.revealed}
    # The end opens the teams' channels to everyone.
    private = any(to.secret if reading.table.phase == "closed" else not (to.public or to.added) for to in audiences)
    private |= any(entry.channel.private and not entry.channel.revealed for entry in reading.entries if entry.channel)
    return lines(
        f"{bold(reading.title)}: open the HTML file in a browser to read it as a book. The JSON file is for programs.",
        "**It holds things that not everyone has seen,** so think before you share it." if private else "",
        small(
            "`dreadpost verify` checks the files against the dice's seed and seal."
            if reading.proof
            else "What really happened, and the seed of the dice, are added once the game is closed with `/game end`."
        ),
    )
