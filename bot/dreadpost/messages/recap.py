"""What has happened, as one viewer may see it. A page reads only the moves that it shows."""

from collections.abc import Iterator
from itertools import chain
from math import ceil
from typing import NamedTuple

from sqlalchemy import Connection, select

from dreadpost.messages.telling import story
from dreadpost.messages.text import length, lines, paragraphs, pieces, small
from dreadpost.store import journal, outbox, schema
from dreadpost.store.bookmarks import bookmark, position_of
from dreadpost.store.games import Record
from dreadpost.store.journal import JournalEntry
from dreadpost_rules.audience import ALL_ROOMS, EVERYONE, Audience, Viewer
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Instant, Seat
from dreadpost_rules.table import events as e
from dreadpost_rules.table.asides import Posted, PostKept
from dreadpost_rules.table.desk import GmCalled
from dreadpost_rules.table.ending import EpilogueTaken
from dreadpost_rules.table.superseding import OldNarration, Superseded
from dreadpost_rules.table.undo import words_left
from dreadpost_rules.table.whispers import WhisperRead

# Housekeeping that meant something only at the time.
LEFT_OUT = (
    e.Reminded,
    e.Extended,
    e.Undone,
    e.Voted,
    e.Moved,
    e.Briefed,
    e.DiceSealed,
    e.RoomLost,
    e.WentDormant,
    EpilogueTaken,
    GmCalled,
    WhisperRead,
)
# A page is one message, with room for its heading and for mentions to be filled in.
POST_LIMIT, PAGE_LIMIT = 700, 3200
# A page is named by one of these and a bookmark: it begins there, or it ends just before. Its number follows a dot.
FROM, UP_TO = ">", "<"
# Counting pages means wording them, so more than this many still to come are estimated instead.
MOST_COUNTED = 8

# A move, and one of its blocks.
Position = tuple[int, int]
Links = dict[tuple[int, Audience], str]


class Block(NamedTuple):
    place: Position
    text: str
    # How many public moves there have been. An estimate from the moves' own numbers would count secret ones.
    shown: int


class Recap(NamedTuple):
    # When they last acted. None for the whole story.
    since: Instant | None
    text: str
    # The names of the pages on either side, where there are any.
    earlier: str
    later: str
    # Such as "Page 2 of 5". Empty where there is only one.
    position: str


def recap(connection: Connection, record: Record, viewer: Viewer, page: str, *, whole: bool) -> Recap:
    """One page of the story: since this viewer last acted, or the `whole` of it. `page` comes from a button."""
    last = None if whole or viewer.seat is None else _last_act(connection, record.id, viewer.seat)
    beginning = (last.move + 1 if last else 0, 0)
    mark, stated_number = _parse_page(page)
    place = max(position_of(record, mark) or beginning, beginning)
    old = _old_narration(connection, record.id)

    def onward(start: Position) -> Iterator[Block]:
        blocks = _blocks(connection, record, viewer, old, start[0], record.moves, backwards=False)
        return (block for block in blocks if block.place >= start)

    def back(end: Position) -> Iterator[Block]:
        blocks = _blocks(connection, record, viewer, old, beginning[0], end[0], backwards=True)
        return (block for block in blocks if block.place < end) if end > beginning else iter(())

    if page.startswith(UP_TO):
        place = min((block.place for block in _pageful(back(place))[0]), default=beginning)
    blocks = onward(place)
    shown, following = _pageful(blocks)
    earlier = next(back(place), None)
    number = max(2, stated_number) if earlier else 1
    left, exact = _pages_left(connection, record, shown[0], following, blocks) if following else (0, True)
    return Recap(
        last.at if last else None,
        paragraphs(*(block.text for block in shown)),
        f"{UP_TO}{bookmark(record, *place)}.{number - 1}" if earlier else "",
        f"{FROM}{bookmark(record, *following.place)}.{number + 1}" if following else "",
        f"Page {number} of {number + left}{'' if exact else ' or so'}" if number + left > 1 else "",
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
    if estimate > MOST_COUNTED:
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


def _old_narration(connection: Connection, game_id: int) -> OldNarration:
    standing = (event for entry in journal.filed(connection, game_id) if not entry.undone for event in entry.events)
    authors = {event.move: event.seat for event in standing if isinstance(event, Superseded)}
    entries = journal.entries(connection, game_id, schema.journal.c.move.in_(authors)) if authors else []
    return OldNarration.among(authors, (event for entry in entries for event in entry.events))


def _blocks(
    connection: Connection, record: Record, viewer: Viewer, old: OldNarration, first: int, last: int, *, backwards: bool
) -> Iterator[Block]:
    row = schema.journal.c
    wanted = row.move.between(first, last), row.events != "[]", journal.possibly_visible_to(viewer)
    for entries in journal.read_pages(connection, record.id, *wanted, backwards=backwards):
        posts = outbox.posts(connection, record.id, [each.move for each in entries]) | {
            (entry.move, event.to): (entry.channel, event.message)
            for entry in entries
            for event in entry.events
            if isinstance(event, Posted) and (event.text or event.images) and entry.channel
        }
        links = {to: message_link(record, *where) for to, where in posts.items()}
        for entry in entries:
            events = words_left(entry.events, record.rules.players(record.state)) if entry.undone else entry.events
            told = _told(entry._replace(events=[old.without(entry.move, event) for event in events]), viewer, links)
            blocks = [Block((entry.move, part), text, entry.shown) for part, text in enumerate(told)]
            yield from reversed(blocks) if backwards else blocks


def message_link(record: Record, channel: int, message: int) -> str:
    return f"https://discord.com/channels/{record.guild_id}/{channel}/{message}"


def _told(entry: JournalEntry, viewer: Viewer, links: Links) -> Iterator[str]:
    seen: dict[Audience, list[Event]] = {}
    for event in entry.events:
        if viewer.sees(event.to) and not isinstance(event, LEFT_OUT):
            seen.setdefault(EVERYONE if event.to == ALL_ROOMS else event.to, []).append(event)
    for to, events in seen.items():
        link = links.get((entry.move, to))
        remarks = {"in private": to.secret, "its move was taken back": entry.undone, f"[Go to the post]({link})": link}
        notes = [f"<t:{entry.at}:R>", *(remark for remark, holds in remarks.items() if holds)]
        texts = [post.text for post in story(events) if post.text.strip()]
        for number, text in enumerate(texts, 1):
            # What has no link cannot be read anywhere else, so it is given whole.
            first, *rest = pieces(text, POST_LIMIT if link and _is_long(events) else PAGE_LIMIT)
            *parts, final = [f"{first} …"] if link and rest else [first, *rest]
            yield from parts
            yield lines(final, small(" · ".join(notes)) if number == len(texts) else "")


def _is_long(events: list[Event]) -> bool:
    """Only talk is cut short. The end of a roll or a dusk is what matters in it."""
    return all(event.family == "table" for event in events)
