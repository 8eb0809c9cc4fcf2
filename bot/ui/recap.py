"""What has happened, as one viewer may see it."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from bot.store import journal, outbox, schema
from bot.store.games import Record
from bot.store.journal import Entry
from bot.ui.telling import story
from bot.ui.text import length, lines, pieces, small
from rules.audience import ALL_ROOMS, EVERYONE, Audience, Viewer
from rules.game import Event, Writing
from rules.model import Instant, Seat
from rules.names import those
from rules.table import events as e

# Housekeeping that meant something only at the time.
LEFT_OUT = (e.Reminded, e.Extended, e.Undone, e.Voted, e.Moved, e.Briefed, e.DiceSealed, e.RoomLost, e.WentDormant)
# A page is one message, with room for its heading and for mentions to be filled in.
POST_LIMIT, PAGE_LIMIT = 700, 3200


class Recap(NamedTuple):
    # When they last acted. None for the whole story.
    since: Instant | None
    pages: list[str]


def recap(connection: Connection, record: Record, seat: Seat | None, *, whole: bool) -> Recap:
    entries = [entry for entry in journal.entries(connection, record.id) if not entry.undone]
    last = None if whole or seat is None else _last_act(entries, seat)
    after, row = last.move if last else 0, schema.outbox.c
    links = {
        (parcel.move, parcel.to): "https://discord.com/channels/{}/{}/{}".format(record.guild_id, *parcel.messages[0])
        for parcel in outbox.latest(connection, record.id, row.move > after, row.scope == "room")
        if parcel.messages and parcel.messages[0][1]
    }
    viewer, pages = record.viewer(seat), list[str]()
    for entry in entries:
        for block in _blocks(entry, viewer, links) if entry.move > after else ():
            if pages and length(pages[-1]) + length(block) < PAGE_LIMIT:
                pages[-1] += f"\n\n{block}"
            else:
                pages.append(block)
    return Recap(last.at if last else None, pages)


def _last_act(entries: list[Entry], seat: Seat) -> Entry | None:
    """Sitting down, voting and saying "I'm back" are not acts: whoever has done only that has caught up on nothing."""
    seated, last = False, None
    for entry in entries:
        if any(isinstance(event, e.SeatGiven) and seat in (event.seat, event.guest) for event in entry.events):
            seated, last = True, None
        elif entry.seat == seat and any(_is_play(event) for event in entry.events):
            seated, last = True, entry if seated else None
    return last


def _is_play(event: Event) -> bool:
    return not event.to.secret and (event.family != "table" or isinstance(event, Writing))


def _blocks(entry: Entry, viewer: Viewer, links: dict[tuple[int, Audience], str]) -> Iterator[str]:
    seen: dict[Audience, list[Event]] = {}
    for event in entry.events:
        if viewer.sees(event.to) and not isinstance(event, LEFT_OUT):
            seen.setdefault(EVERYONE if event.to == ALL_ROOMS else event.to, []).append(event)
    for to, events in seen.items():
        link = links.get((entry.move, to))
        notes = [f"<t:{entry.at}:R>", *those({"in private": to.secret, f"[Go to the post]({link})": link})]
        texts = [post.text for post in story(events) if post.text.strip()]
        for number, text in enumerate(texts, 1):
            # What has no link cannot be read anywhere else, so it is given whole.
            first, *rest = pieces(text, POST_LIMIT if link and _is_long(events) else PAGE_LIMIT)
            *parts, final = [first + " …" * bool(rest)] if link else [first, *rest]
            yield from parts
            yield lines(final, small(" · ".join(notes)) if number == len(texts) else "")


def _is_long(events: list[Event]) -> bool:
    """Only talk is cut short. The end of a roll or a dusk is what matters in it."""
    return all(event.family == "table" for event in events)
