"""Collects all that one reader may know of a game. The book and the JSON are made from this alone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import merge
from typing import Any, NamedTuple

from dreadpost.dice.luck import luck_seen
from dreadpost.messages.channel_words import in_scene
from dreadpost.messages.post import Picture, Post
from dreadpost.messages.recap_story import message_link
from dreadpost.messages.telling import Told, tell, words_of
from dreadpost.messages.text import PLACEHOLDER, plain
from dreadpost.plugin.interface import PLUGINS
from dreadpost.signing import public_key
from dreadpost.store.games import Record
from dreadpost.store.journal import Row
from dreadpost_rules.audience import GM, Audience, Viewer, in_room
from dreadpost_rules.dice.keyed import seed_hash
from dreadpost_rules.dice.ledger import Played, Recorded, ledger_of, signer_line
from dreadpost_rules.dice.luck import Luck
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import KINDS, Instant, Seat
from dreadpost_rules.table.asides import FreeRolled, Posted, PostKept
from dreadpost_rules.table.events import Left, SeedPublished, SeedRetired
from dreadpost_rules.table.scenes import MadeHere
from dreadpost_rules.table.state import Channel
from dreadpost_rules.table.superseding import OldNarration, Superseded
from dreadpost_rules.table.undo import words_left
from dreadpost_rules.table.view import TableView
from dreadpost_rules.table.viewing import table_view

_ATTACHMENT = re.compile(r"https://[^/]+/attachments/(\d+)/[^?]*")


class ToldEvent(NamedTuple):
    # This counts secret moves too, so it is written out only with the proof.
    move: int
    at: Instant
    event: Event
    stored: dict[str, Any]
    told: Told
    words: str
    # It was the GM's secret until the end.
    revealed: bool
    # The added channel in which it is told.
    channel: Channel | None = None


class Proof(NamedTuple):
    seed: bytes
    salt: int
    throws: list[Recorded]
    ledger: list[str]
    # The secret that signs the files. Empty for a game that was closed by release 0.1.0.
    key: str
    # The seeds from before each restore, the oldest first, each with the move that ended its use.
    retired: list[tuple[int, str]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    kind: str
    table: TableView
    # Each character's seat, name and note.
    cast: list[tuple[Seat, str, str]]
    # What to call the members, roles and channels that a post may mention, by their ids.
    names: Mapping[int, str]
    entries: list[ToldEvent]
    luck: list[tuple[str, Luck]]
    seed_hash: str
    # None until the game has ended for good.
    proof: Proof | None
    portrayal: Picture | None

    @property
    def title(self) -> str:
        return self.table.title or self.table.game


def read(record: Record, rows: Sequence[Row], viewer: Viewer, names: Mapping[int, str]) -> Reading:
    table = table_view(record.rules, record.state, viewer)
    moves = [row.played() for row in rows]
    told = zip(rows, _with_their_moves(_without_old_narration(moves)), strict=True)
    entries = [entry for row, move in told for entry in _entries(row.at, move, table, record)]
    proof = None
    if end := next((move.move for move in moves if any(e["kind"] == SeedPublished.kind for e in move.events)), None):
        proof = _proof(record, [move for move in moves if move.move <= end])
        entries = [entry for entry in entries if entry.move <= end or entry.event.family == "table"]
    plugin, public = PLUGINS[record.rules.name], record.view(None)
    cast = plugin.cast(public)
    called = dict.fromkeys(record.state.table.gms, "The GM") | table.players
    return Reading(
        kind=record.rules.name,
        table=table,
        cast=cast,
        names={**names, **{user: called[held] for held, user in record.seats.items() if held in called}},
        entries=_in_order(_without_retold(entries, {move.move for move in moves if move.undone})),
        luck=luck_seen(moves, table, record.state.table.luck, cast),
        seed_hash=seed_hash(record.seed),
        proof=proof,
        portrayal=plugin.portrayal(public),
    )


def _without_old_narration(moves: list[Played]) -> list[Played]:
    standing = (event for move in moves if not move.undone for event in move.events)
    if not (authors := {event["move"]: event["seat"] for event in standing if event["kind"] == Superseded.kind}):
        return moves
    old = OldNarration.among(authors, (Event.unpack(e) for move in moves if move.move in authors for e in move.events))
    return [
        move._replace(events=[old.without(move.move, Event.unpack(e)).packed() for e in move.events])
        if move.move in authors or any(e.get("message") in old.messages for e in move.events)
        else move
        for move in moves
    ]


def _with_their_moves(moves: list[Played]) -> list[Played]:
    """A post whose move was made afterwards is told with it, if it opens a chapter or nobody has written between."""
    moves, last, unplayed = list(moves), None, dict[int, tuple[int, dict[str, Any]]]()
    for at, move in enumerate(moves):
        for place, stored in enumerate(() if move.undone else move.events):
            is_post = stored["kind"] == Posted.kind
            if stored.get("text"):
                last = stored
                if is_post and not stored.get("plays"):
                    unplayed[stored["message"]] = at, stored
            elif is_post and stored.get("plays") and stored["message"] in unplayed:
                was, post = unplayed.pop(stored["message"])
                if was < at and (post is last or _opens_chapter(move)):
                    moves[was] = moves[was]._replace(events=[each for each in moves[was].events if each is not post])
                    whole = post | {"name": stored["name"], "plays": True}
                    moves[at] = move._replace(events=[*move.events[:place], whole, *move.events[place + 1 :]])
    return moves


def _opens_chapter(move: Played) -> bool:
    """By its own words: a post that only ends a round, and so begins the next, does not."""
    events = list(map(Event.unpack, move.events))
    narrates = any(isinstance(event, Writing) and event.family != "table" for event in events)
    return narrates and any(isinstance(told := tell(event), Post) and told.chapter for event in events)


def _proof(record: Record, sealed: list[Played]) -> Proof:
    throws = [Recorded(move.move, move.undone, throw) for move in sealed for throw in move.throws]
    key = record.state.table.export_key
    ledger = ledger_of(sealed) + ([signer_line(record.salt, public_key(key))] if key else [])
    retired = [(move.move, e["seed"]) for move in sealed for e in move.events if e["kind"] == SeedRetired.kind]
    return Proof(record.seed, record.salt, throws, ledger, key, retired)


def picture_of(told: Told) -> Picture | None:
    return told.picture if isinstance(told, Post) else None if isinstance(told, str) else told


def _entries(at: Instant, move: Played, table: TableView, record: Record) -> Iterator[ToldEvent]:
    closed = table.phase == "closed"
    events, channels = _left_of(move, table) if move.undone else move.events, record.state.table.channels
    room = next((stored["to"][1] for stored in move.events if stored["kind"] == MadeHere.kind), 0)
    unread = bool(room) and not table.viewer.sees(in_room(room))
    inside = in_scene(list(map(Event.unpack, events)), room) if room and not unread else ()
    for at_event, stored in enumerate(events):
        kind, to = KINDS[stored["kind"]], Audience(*stored["to"])
        # Votes, reminders and the like are no part of the story.
        if kind.family == "table" and not issubclass(kind, Writing | Left | FreeRolled):
            continue
        # The end opens the teams' channels and the GM's desk, but no whisper and no private scene.
        revealed = closed and to == GM and kind.family != "table"
        if revealed and unread and stored.get("text") and not table.viewer.gm:
            stored = stored | {"text": ""}
        if table.shows(to) or revealed:
            stored = _with_permalinks(stored, record) if issubclass(kind, Posted) else stored
            event = Event.unpack(stored)
            told = tell.dispatch(Posted)(event) if isinstance(event, Posted) else tell(event)
            # A post that was deleted has nothing to tell.
            if told or not isinstance(event, Posted):
                channel = channels.get(room if at_event in inside else to.number if to.added else 0)
                yield ToldEvent(
                    move.move, at, event, stored, told, with_names(words_of(told), table), revealed, channel
                )


def _left_of(move: Played, table: TableView) -> list[dict[str, Any]]:
    writings = (Event.unpack(stored) for stored in move.events if issubclass(KINDS[stored["kind"]], Writing))
    return [event.packed() for event in words_left(writings, table.players)]


def _without_retold(entries: list[ToldEvent], undone: set[int]) -> list[ToldEvent]:
    """An undone move's narration gives way to a later move that tells it again. A message is never told again."""
    last = {(e.event.author, e.event.text, e.event.to): e.move for e in entries if isinstance(e.event, Writing)}
    return [
        entry
        for entry in entries
        if entry.move not in undone
        or isinstance(entry.event, Posted)
        or last[entry.stored["author"], entry.stored["text"], entry.event.to] == entry.move
    ]


def _with_permalinks(post: dict[str, Any], record: Record) -> dict[str, Any]:
    """An attachment opens outside Discord only with a signature, which expires. A link to its message lasts."""
    links = [
        message_link(record, int(found[1]), post["message"]) if (found := _ATTACHMENT.fullmatch(url)) else url
        for url in post.get("images", ())
    ]
    return post | {"images": links} if links else post


def with_names(words: str, table: TableView) -> str:
    """Mentions become characters' names. Small print that only points at a channel goes."""
    if "\x01" not in words:
        return words

    def name(kind: str, number: int) -> str:
        if kind == "#":
            return "the channel"
        return plain(table.players.get(number) or ("The GM" if table.has_gm else "The host"))

    kept = "\n".join(line for line in words.split("\n") if not (line.startswith("-# ") and "\x01#" in line))
    return PLACEHOLDER.sub(lambda found: name(found[1], int(found[2])), kept)


def _in_order(entries: list[ToldEvent]) -> list[ToldEvent]:
    """An ordinary post goes where it was written, not where it was added. Adding it again replaces it."""
    posts: dict[int, ToldEvent] = {}
    ordered = []
    for entry in entries:
        if isinstance(entry.event, PostKept):
            posts[entry.event.message] = entry._replace(at=entry.event.posted)
        else:
            ordered.append(entry)
    added = sorted(posts.values(), key=lambda post: post.stored["message"])
    return list(merge(ordered, added, key=lambda entry: entry.at))
