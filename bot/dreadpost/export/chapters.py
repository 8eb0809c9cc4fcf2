"""Cuts a reading into chapters and passages. A game says where chapters begin, in `Post.chapter`, or gets one a day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from dreadpost.export.markup import date_of
from dreadpost.export.reading import Reading, ToldEvent, picture_of, with_names
from dreadpost.messages.post import Picture, Post
from dreadpost.messages.retelling import is_receipt, place_for, retell
from dreadpost.messages.telling import words_of
from dreadpost.messages.text import paragraphs, plain
from dreadpost_rules.audience import Audience
from dreadpost_rules.dice.ledger import ShowsDice
from dreadpost_rules.game import Writing
from dreadpost_rules.model import DAY, Instant, Seat
from dreadpost_rules.table.asides import EpiloguePosted, Posted
from dreadpost_rules.table.events import Afterword, EpilogueWritten
from dreadpost_rules.table.state import Channel

# Small print or a sentence that names a command is advice for players, not for readers.
_ADVICE = re.compile(r"^-# .*[ `]/[a-z]+.*$|(?<=\.) [^.\n`]*(?<!\\)`/[a-z][^.\n]*\.", re.MULTILINE)
PRIVATE = "In private"
_COUNTDOWN = re.compile(r"(?<=:f>) \(<t:\d+:R>\)")


@dataclass(slots=True)
class Passage:
    words: str
    # The class that styles it: writing, report, aside or scene.
    style: str
    # Who saw it, where that was not everyone.
    note: str
    picture: Picture | None = None
    # Markdown, which is folded away.
    dice: str = ""


@dataclass(slots=True)
class Chapter:
    # Markdown.
    title: str
    at: Instant
    # Such as "Day 3".
    key: str = ""
    passages: list[Passage] = field(default_factory=list)
    # What the GM knew of the characters, and whatever else went on behind the screen.
    secrets: list[Passage] = field(default_factory=list)
    desk: list[Passage] = field(default_factory=list)

    @property
    def empty(self) -> bool:
        return not (self.passages or self.secrets or self.desk)


def chapters_of(reading: Reading) -> list[Chapter]:
    entries = _scenes_whole(_afterwords_in_place(_without_refused(list(_worth_reading(reading)))))
    outline = _Outline(entries, {name for _, name, _ in reading.cast})
    for entry in entries:
        outline.add(entry)
    last = outline.chapters[-1]
    if reading.portrayal:
        last.passages.append(Passage("", "report", "", reading.portrayal))
    chapters = [*outline.chapters, outline.epilogues]
    for chapter in chapters:
        chapter.passages = [passage for passage in chapter.passages if passage.words.strip() or passage.picture]
    # A GM's closing words begin a round that is never played.
    unplayed = last if reading.table.phase == "closed" else None
    return [chapter for chapter in chapters if not chapter.empty or (chapter.key and chapter is not unplayed)]


class _Outline:
    """Sorts a story's events into chapters and passages, as they are added in order."""

    def __init__(self, entries: list[ToldEvent], cast: set[str]) -> None:
        self.chapters = [Chapter("Prologue", entries[0].at if entries else 0)]
        self.epilogues = Chapter("Epilogues", 0)
        self._opening = entries[0] if entries else None
        self._characters = {*cast, *(e.stored.get("name") for e in entries if isinstance(e.event, Writing))}
        self._by_date = not any(map(_begins_chapter, entries[1:]))
        # The move and audience of the last passage. More of the same continues it.
        self._previous: tuple[int, Audience] | None = None
        self._scene: Channel | None = None

    def add(self, entry: ToldEvent) -> None:
        words = self._open_chapter(entry, _for_readers(entry.words))
        chapter, source = self.chapters[-1], (entry.move, entry.event.to)
        passages = chapter.passages
        if isinstance(entry.event, EpilogueWritten | EpiloguePosted):
            passages, words = self.epilogues.passages, words.replace("Epilogue: ", "", 1)
        elif entry.revealed:
            passages = chapter.secrets if entry.stored.get("name") in self._characters else chapter.desk
        elif (scene := _scene_of(entry)) is not self._scene:
            self._scene, self._previous = scene, None
            if scene or passages:
                note = PRIVATE if scene and scene.private else ""
                passages.append(Passage(f"### {plain(scene.name)}" if scene else "⁂", "scene", note))
        if source != self._previous or isinstance(entry.told, Post) or not passages:
            passages.append(Passage("", _style(entry), _note(entry)))
        passages[-1].words += f"\n{words}"
        passages[-1].picture = picture_of(entry.told) or passages[-1].picture
        if isinstance(entry.told, Post) and entry.told.details and isinstance(entry.event, ShowsDice):
            passages[-1].dice = paragraphs(passages[-1].dice, entry.told.details)
        if not entry.revealed:
            self._previous = source

    def _open_chapter(self, entry: ToldEvent, words: str) -> str:
        """Begins a chapter if this event does, and returns its words without the heading."""
        mid_scene = self._scene and _scene_of(entry) is self._scene
        if self._by_date and not mid_scene and entry.at // DAY > self.chapters[-1].at // DAY:
            self.chapters.append(Chapter(date_of(entry.at), entry.at))
        if key := _begins_chapter(entry):
            heading, _, words = words.partition("\n")
            # The game's own title is on the cover.
            if entry is not self._opening:
                self.chapters.append(Chapter(heading.lstrip("# "), entry.at, key))
        return words


def _begins_chapter(entry: ToldEvent) -> str:
    return entry.told.chapter if entry.event.to.public and isinstance(entry.told, Post) else ""


def _scene_of(entry: ToldEvent) -> Channel | None:
    return entry.channel if entry.channel and entry.channel.is_scene else None


def _scenes_whole(entries: list[ToldEvent]) -> list[ToldEvent]:
    """Each scene is told in one piece, where it began."""
    begun: dict[int, int] = {}
    places = [begun.setdefault(scene.id, at) if (scene := _scene_of(e)) else at for at, e in enumerate(entries)]
    return [entries[at] for at in sorted(range(len(entries)), key=places.__getitem__)]


def _headings_first(entries: list[ToldEvent]) -> list[ToldEvent]:
    """A post whose move opens a chapter, as one that frames a scene does, belongs in that chapter."""
    ordered = list(entries)
    # A post that only ends a round, and so begins the next, is the narration of no move.
    moves = (entry for entry in entries if entry.event.family != "table")
    narrating = {(entry.move, entry.event.author) for entry in moves if isinstance(entry.event, Writing)}
    for place, (post, entry) in enumerate(pairwise(entries)):
        narrates = isinstance(post.event, Posted) and (post.move, post.event.author) in narrating
        if narrates and post.move == entry.move and _begins_chapter(entry):
            ordered[place : place + 2] = entry, post
    return ordered


def _worth_reading(reading: Reading) -> Iterator[ToldEvent]:
    heard: dict[tuple[int, str], object] = {}
    for entry in _headings_first(reading.entries):
        event, to = entry.event, entry.event.to
        told = entry.told if isinstance(event, Posted) else retell(event)
        words = entry.words if told is entry.told else with_names(words_of(told), reading.table)
        # Each team's channel gets its own copy of some news.
        copy = not to.secret and heard.setdefault((entry.move, words.partition("\n")[0]), to) != to
        # A line that a post carried is blank, and still says where that post belongs.
        if isinstance(event, Afterword) or (told and not (copy or is_receipt(event, told))):
            yield entry._replace(told=told, words=words)


def _without_refused(entries: list[ToldEvent]) -> list[ToldEvent]:
    """A post that made no move gives way to its writer's next words, if those are the same and do make one.

    Any post gives way to a copy that was held to open the next chapter.
    """
    posts: dict[tuple[Seat, str], int] = {}
    refused: set[int] = set()
    latest: dict[Seat, tuple[Writing, int]] = {}
    for above, entry in zip([None, *entries], entries, strict=False):
        if isinstance(event := entry.event, Writing) and event.text:
            if isinstance(event, Posted):
                posts[event.author, event.text] = 0 if event.images else entry.move
            elif above and above.move == entry.move and _begins_chapter(above):
                refused.add(posts.get((event.author, event.text), 0))
            before, move = latest.get(event.author, (None, 0))
            moves = event.plays if isinstance(event, Posted) else event.family != "table"
            if moves and isinstance(before, Posted) and not (before.plays or before.images):
                refused |= {move} if (before.text, before.to) == (event.text, event.to) else set()
            latest[event.author] = event, entry.move
    return [entry for entry in entries if not (entry.move in refused and isinstance(entry.event, Posted))]


def _afterwords_in_place(entries: list[ToldEvent]) -> list[ToldEvent]:
    """A line that was written afterwards, or the post that carried it, goes where it happened."""
    for line, move in [(entry.event, entry.move) for entry in entries if isinstance(entry.event, Afterword)]:
        carried = [e for e in entries if e.move == move and isinstance(e.event, Writing)]
        rest = [e for e in entries if e.move != move or e not in carried]
        if there := [at for at, entry in enumerate(rest) if entry.move == line.move]:
            at = [*there, there[-1] + 1][place_for(line, [rest[at].event for at in there])]
            entries = [*rest[:at], *carried, *rest[at:]]
    return entries


def _for_readers(words: str) -> str:
    """Takes out advice and countdowns. What is quoted is a player's, and stays whole."""
    if "/" not in words and "<t:" not in words:
        return words
    lines = words.split("\n")
    return "\n".join(line if line.startswith(">") else _COUNTDOWN.sub("", _ADVICE.sub("", line)) for line in lines)


def _style(entry: ToldEvent) -> str:
    if isinstance(entry.event, Writing):
        return "writing"
    return "aside" if isinstance(entry.told, Post) and entry.told.colour is None else "report"


def _note(entry: ToldEvent) -> str:
    to = entry.event.to
    if to.public or entry.revealed:
        return ""
    if to.added:
        # A scene's heading says it once.
        return PRIVATE if entry.channel and entry.channel.private and not _scene_of(entry) else ""
    return {"seat": "For your eyes only", "gm": "For the GM only"}.get(to.scope, "In a team's channel")
