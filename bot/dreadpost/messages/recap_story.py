"""The text of a recap, as one viewer may see it: a summary, and then the story in blocks."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection

from dreadpost.messages.channel_words import in_scene
from dreadpost.messages.retelling import headlines, is_receipt, place_for, retell
from dreadpost.messages.telling import story
from dreadpost.messages.text import excerpt, lines, pieces, plain, small
from dreadpost.store import journal, outbox, schema
from dreadpost.store.games import Record
from dreadpost.store.journal import JournalEntry
from dreadpost_rules.audience import ALL_ROOMS, EVERYONE, Audience, Viewer, in_room
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import Room
from dreadpost_rules.names import true_keys
from dreadpost_rules.table.asides import Posted, PostKept
from dreadpost_rules.table.events import Afterword
from dreadpost_rules.table.scenes import room_made_in
from dreadpost_rules.table.superseding import OldNarration, Superseded
from dreadpost_rules.table.undo import words_left

# A page is one message, with room for its heading and for mentions to be filled in.
POST_LIMIT, PAGE_LIMIT = 700, 3500
# The summary has the latest headlines, of this many public moves at most: for everyone, and for the reader alone.
MOST_SUMMED, MOST_NEWS, MOST_OWN, HEADLINE_LIMIT = 300, 7, 3, 200

# A move, and one of its blocks. The summary is block 0 of the first move.
Position = tuple[int, int]
# The channel and message of what each move posted to each room.
Posts = dict[tuple[int, Audience], tuple[int, int]]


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
        self._channels = record.state.table.channels
        begun = journal.first_moves(connection, record.id, self.beginning[0]) if self._channels else {}
        # Each scene that the viewer may read, with the move at which it is told.
        self._scenes = {
            room: move for room, move in begun.items() if self._channels[room].is_scene and viewer.sees(in_room(room))
        }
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
            posts = self._posts(entries)
            for entry in entries:
                room = room_made_in(entry.events)
                told = list(self._scene(room)) if room and self._scenes.get(room) == entry.move else []
                told += self._texts(entry, self._parts(entry)[1], posts)
                blocks = [Block((entry.move, at), text, entry.shown, link) for at, (text, link) in enumerate(told, 1)]
                yield from reversed(blocks) if backwards else blocks

    def _scene(self, room: Room) -> Iterator[tuple[str, str]]:
        """A scene in one piece, under its name, as texts with their links."""
        row = schema.journal.c
        entries = journal.entries(self._connection, self._record.id, row.room == room, row.move >= self.beginning[0])
        posts = self._posts(entries)
        entries.sort(key=_written_at)
        told = [each for entry in entries for each in self._texts(entry, self._parts(entry)[0], posts)]
        for number, (text, link) in enumerate(told, 1):
            name = plain(self._channels[room].name)
            yield lines(f"### {name}" * (number == 1), text, small(f"End of {name}") * (number == len(told))), link

    def _posts(self, entries: list[JournalEntry]) -> Posts:
        return outbox.posts(self._connection, self._record.id, [each.move for each in entries]) | {
            (entry.move, event.to): (entry.channel, event.message)
            for entry in entries
            for event in entry.events
            if isinstance(event, Posted) and (event.text or event.images) and entry.channel
        }

    def _parts(self, entry: JournalEntry) -> tuple[list[Event], list[Event]]:
        """A move's events that are told in its scene, and the rest."""
        events, room = self._events(entry), room_made_in(entry.events)
        inside = in_scene(events, room) if room and room in self._scenes else set()
        return [e for at, e in enumerate(events) if at in inside], [
            e for at, e in enumerate(events) if at not in inside
        ]

    def _texts(self, entry: JournalEntry, events: list[Event], posts: Posts) -> Iterator[tuple[str, str]]:
        seen: dict[Audience, list[Event]] = defaultdict(list)
        for event in events:
            own_receipt = entry.seat == self._viewer.seat and event.to.secret and is_receipt(event, retell(event))
            if self._viewer.sees(event.to) and not own_receipt:
                seen[EVERYONE if event.to == ALL_ROOMS else event.to].append(event)
        for to, told in seen.items():
            link = message_link(self._record, *posts[entry.move, to]) if (entry.move, to) in posts else ""
            private = to.secret or (to.added and self._channels[to.number].private)
            remarks = {"In private": private, "Its move was taken back": entry.undone}
            # A picture's own address expires.
            remarks[f"[Go to the post]({link})"] = bool(link) and any(getattr(e, "images", ()) for e in told)
            yield from ((text, link) for text in _told(told, link, true_keys(remarks)))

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


def _written_at(entry: JournalEntry) -> tuple[int, int]:
    """A post that a scene took in goes where it was written."""
    return next(
        ((e.posted, e.message) for e in entry.events if isinstance(e, PostKept)), (entry.at, entry.message or 2**63)
    )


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
