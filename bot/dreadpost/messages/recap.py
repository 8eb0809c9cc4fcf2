"""A recap in pages. A page reads only the moves that it shows, and the first also those that it sums up."""

from collections.abc import Iterator
from itertools import chain
from math import ceil
from typing import NamedTuple

from sqlalchemy import Connection, select

from dreadpost.messages.recap_story import PAGE_LIMIT, Block, RecapStory
from dreadpost.messages.text import length, paragraphs
from dreadpost.store import journal, schema
from dreadpost.store.bookmarks import bookmark, position_of
from dreadpost.store.games import Record
from dreadpost.store.journal import JournalEntry
from dreadpost_rules.audience import Viewer
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Instant, Seat
from dreadpost_rules.table import events as e
from dreadpost_rules.table.asides import Posted, PostKept
from dreadpost_rules.table.undo import words_left

# A page is named by one of these and a bookmark: it begins there, or it ends just before. Its number follows a dot.
FROM, UP_TO = ">", "<"
# Counting pages means wording them, so more than this many still to come are estimated instead.
MOST_COUNTED = 8


class Recap(NamedTuple):
    # When they last acted. None for the whole story.
    since: Instant | None
    text: str
    # The names of the pages on either side, where there are any.
    earlier: str
    later: str
    # Such as "Page 2 of 5". Empty where there is only one.
    position: str
    # Where in the channel this page begins.
    link: str


def recap(connection: Connection, record: Record, viewer: Viewer, page: str, wanted: str, *, whole: bool) -> Recap:
    """One page of the story: since this viewer last acted, or the `whole` of it. `page` comes from a button."""
    last = None if whole or viewer.seat is None else _last_act(connection, record.id, viewer.seat)
    story, (mark, stated_number) = RecapStory(connection, record, viewer, last, wanted), _parse_page(page)
    place = max(position_of(record, mark) or story.beginning, story.beginning)
    if page.startswith(UP_TO):
        place = min((block.place for block in _pageful(story.back(place))[0]), default=story.beginning)
    blocks = story.onward(place)
    shown, following = _pageful(blocks)
    earlier = next(story.back(place), None)
    nothing = not (earlier or following or any(block.place > story.beginning for block in shown))
    number = max(2, stated_number) if earlier else 1
    left, exact = _pages_left(connection, record, shown[0], following, blocks) if following else (0, True)
    return Recap(
        last.at if last else None,
        paragraphs(*(block.text for block in shown), "Nothing has happened in the open." * nothing),
        f"{UP_TO}{bookmark(record, *place)}.{number - 1}" if earlier else "",
        f"{FROM}{bookmark(record, *following.place)}.{number + 1}" if following else "",
        f"Page {number} of {number + left}{'' if exact else ' or so'}" if number + left > 1 else "",
        next((block.link for block in shown if block.link), ""),
    )


def _parse_page(page: str) -> tuple[str, int]:
    """The bookmark and the page number in a button's id, which follow a letter for the direction."""
    mark, _, number = page[1:].partition(".")
    return mark, int(number) if number.isdecimal() else 0


def _pages_left(
    connection: Connection, record: Record, first: Block, following: Block, rest: Iterator[Block]
) -> tuple[int, bool]:
    """How many pages come after the one from `first` up to `following`, and whether that is exact."""
    row = schema.journal.c
    latest = select(row.shown).where(row.game_id == record.id).order_by(row.move.desc()).limit(1)
    moves_left = connection.execute(latest).scalar_one() - following.shown + 1
    estimate = ceil(moves_left / max(1, following.shown - first.shown))
    # A scene's pages all stand at the move that began it.
    if estimate > MOST_COUNTED and following.shown > first.shown:
        return estimate, False
    ahead: Block | None = following
    pages = 0
    while ahead and pages < MOST_COUNTED:
        pages, (_, ahead) = pages + 1, _pageful(chain([ahead], rest))
    return pages + bool(ahead), not ahead


def _pageful(blocks: Iterator[Block]) -> tuple[list[Block], Block | None]:
    """As many as fit, and the first that does not."""
    shown, room = list[Block](), PAGE_LIMIT
    for block in blocks:
        room -= length(block.text) + len("\n\n")
        if shown and room < 0:
            return shown, block
        shown.append(block)
    return shown, None


def _last_act(connection: Connection, game_id: int, seat: Seat) -> JournalEntry | None:
    """Sitting down, voting and saying "I'm back" are not acts: whoever has done only that has caught up on nothing."""
    row, last = schema.journal.c, None
    for entry in journal.newest_first(connection, game_id, (row.seat == seat) | row.filed):
        if any(isinstance(event, e.SeatGiven) and seat in (event.seat, event.guest) for event in entry.events):
            return last
        if entry.seat == seat and any(map(_is_play, words_left(entry.events, {}) if entry.undone else entry.events)):
            if last:
                return last
            last = entry
    # Their only one was to join.
    return None


def _is_play(event: Event) -> bool:
    """A message counts only for what it adds to the story: an aside is often written before catching up."""
    if isinstance(event, Posted):
        return bool(event.text or event.images or event.plays) and not isinstance(event, PostKept)
    return not event.to.secret and (event.family != "table" or isinstance(event, Writing))
