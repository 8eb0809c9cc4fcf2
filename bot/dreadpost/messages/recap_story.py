"""The text of a recap, as one viewer may see it: a summary, and then the story in blocks."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection

from dreadpost.messages.retelling import headlines, is_receipt, place_for, retell
from dreadpost.messages.telling import story
from dreadpost.messages.text import excerpt, lines, pieces, small
from dreadpost.store import journal, outbox, schema
from dreadpost.store.games import Record
from dreadpost.store.journal import JournalEntry
from dreadpost_rules.audience import ALL_ROOMS, EVERYONE, Audience, Viewer
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.names import true_keys
from dreadpost_rules.table.asides import Posted
from dreadpost_rules.table.events import Afterword
from dreadpost_rules.table.superseding import OldNarration, Superseded
from dreadpost_rules.table.undo import words_left

# A page is one message, with room for its heading and for mentions to be filled in.
POST_LIMIT, PAGE_LIMIT = 700, 3500
# The summary has the latest headlines, of this many public moves at most: for everyone, and for the reader alone.
MOST_SUMMED, MOST_NEWS, MOST_OWN, HEADLINE_LIMIT = 300, 7, 3, 200

# A move, and one of its blocks. The summary is block 0 of the first move.
Position = tuple[int, int]


class Block(NamedTuple):
    place: Position
    text: str
    # How many public moves there have been. An estimate from the moves' own numbers would count secret ones.
    shown: int
    # The address of its message in the channel.
    link: str = ""


def message_link(record: Record, channel: int, message: int) -> str:
    return f"https://discord.com/channels/{record.guild_id}/{channel}/{message}"


class RecapStory:
    """The story from the viewer's `last` act, or from its start. `wanted` ends the summary."""

    def __init__(
        self, connection: Connection, record: Record, viewer: Viewer, last: JournalEntry | None, wanted: str
    ) -> None:
        self._connection, self._record, self._viewer = connection, record, viewer
        self._last, self._wanted = last, wanted
        self._players = record.rules.players(record.state)
        self.beginning = (last.move if last else 0, 0)
        filed = [entry for entry in journal.filed(connection, record.id) if not entry.undone]
        authors = {e.move: e.seat for entry in filed for e in entry.events if isinstance(e, Superseded)}
        vetoed = journal.entries(connection, record.id, schema.journal.c.move.in_(authors)) if authors else []
        self._old = OldNarration.among(authors, (event for entry in vetoed for event in entry.events))
        # The lines that were written afterwards, each with its own move, by the move that they belong to.
        self._afterwords: dict[int, list[tuple[Afterword, JournalEntry]]] = defaultdict(list)
        for entry in filed:
            for event in entry.events:
                if isinstance(event, Afterword) and self.beginning[0] <= event.move < entry.move:
                    self._afterwords[event.move].append((event, entry))
        self._moved = {entry.move for later in self._afterwords.values() for _, entry in later}

    def onward(self, start: Position) -> Iterator[Block]:
        if start == self.beginning:
            yield from self._summary
        yield from (block for block in self._blocks(start[0], self._record.moves) if block.place >= start)

    def back(self, end: Position) -> Iterator[Block]:
        if end > self.beginning:
            yield from (block for block in self._blocks(self.beginning[0], end[0], backwards=True) if block.place < end)
            yield from self._summary

    def _within(self, first: int, last: int) -> list[ColumnElement[bool]]:
        row = schema.journal.c
        return [row.move.between(first, last), row.events != "[]", journal.possibly_visible_to(self._viewer)]

    @cached_property
    def _summary(self) -> list[Block]:
        seat = self._viewer.seat
        news, own = dict[str, None](), dict[str, None]()
        for entry in self._latest():
            for event in reversed([event for event in entry.events if self._viewer.sees(event.to)]):
                for text, about in reversed(headlines(event)):
                    # What they chose themselves is no news to them.
                    mine = self._players.get(seat or 0) in about and not (entry.seat == seat and event.gist())
                    if text and (mine or not about):
                        (own if about else news).setdefault(f"- {excerpt(text, HEADLINE_LIMIT)}")
        text = lines(*[*news][:MOST_NEWS][::-1], *[*own][:MOST_OWN][::-1], self._wanted)
        return [Block(self.beginning, text, self._last.shown if self._last else 0)] if text else []

    def _latest(self) -> Iterator[JournalEntry]:
        wanted = self._within(self.beginning[0], self._record.moves)
        entries = journal.newest_first(self._connection, self._record.id, *wanted, ~schema.journal.c.undone)
        if newest := next(entries, None):
            yield newest
            yield from takewhile(lambda entry: entry.shown > newest.shown - MOST_SUMMED, entries)

    def _blocks(self, first: int, last: int, *, backwards: bool = False) -> Iterator[Block]:
        connection, record = self._connection, self._record
        for entries in journal.read_pages(connection, record.id, *self._within(first, last), backwards=backwards):
            posts = outbox.posts(connection, record.id, [each.move for each in entries]) | {
                (entry.move, event.to): (entry.channel, event.message)
                for entry in entries
                for event in entry.events
                if isinstance(event, Posted) and (event.text or event.images) and entry.channel
            }
            for entry in entries:
                blocks: list[Block] = []
                for to, events in self._by_audience(entry).items():
                    link = message_link(record, *posts[entry.move, to]) if (entry.move, to) in posts else ""
                    remarks = {"In private": to.secret, "Its move was taken back": entry.undone}
                    # A picture's own address expires.
                    remarks[f"[Go to the post]({link})"] = bool(link) and any(getattr(e, "images", ()) for e in events)
                    for text in _told(events, link, true_keys(remarks)):
                        blocks.append(Block((entry.move, len(blocks) + 1), text, entry.shown, link))
                yield from reversed(blocks) if backwards else blocks

    def _by_audience(self, entry: JournalEntry) -> dict[Audience, list[Event]]:
        seen: dict[Audience, list[Event]] = defaultdict(list)
        for event in self._events(entry):
            own_receipt = entry.seat == self._viewer.seat and event.to.secret and is_receipt(event, retell(event))
            if self._viewer.sees(event.to) and not own_receipt:
                seen[EVERYONE if event.to == ALL_ROOMS else event.to].append(event)
        return seen

    def _events(self, entry: JournalEntry) -> list[Event]:
        """A move as the story has it. Of the viewer's last act, that is only what it set off."""
        left = words_left(entry.events, self._players) if entry.undone else entry.events
        events = [self._old.without(entry.move, event) for event in left]
        if entry.move in self._moved or (self._last and entry.move == self._last.move):
            events = [event for event in events if not _is_by(event, entry)]
        for line, later in self._afterwords.get(entry.move, ()):
            at = place_for(line, events)
            events[at:at] = [event for event in later.events if _is_by(event, later)]
        return events


def _is_by(event: Event, entry: JournalEntry) -> bool:
    return isinstance(event, Writing) and event.author == entry.seat


def _told(events: list[Event], link: str, remarks: list[str]) -> Iterator[str]:
    # Only talk is cut short, and only if it can be read elsewhere. The end of a roll or a dusk is what matters in it.
    can_cut = link and all(event.family == "table" for event in events)
    texts = [post.text.strip() for post in story(events, retell) if post.text.strip()]
    for number, text in enumerate(texts, 1):
        first, *rest = pieces(text, POST_LIMIT if can_cut else PAGE_LIMIT - 100)
        *parts, final = [lines(f"{first} …", small(f"[Read the rest]({link})"))] if can_cut and rest else [first, *rest]
        yield from parts
        yield lines(final, small(" · ".join(remarks)) if number == len(texts) else "")
