"""Cuts a reading into chapters and passages. A game says where chapters begin, in `Post.chapter`, or gets one a day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from dreadpost.export.markup import date_of
from dreadpost.export.reading import Reading, ToldEvent, picture_of
from dreadpost.messages.post import Picture, Post
from dreadpost.messages.telling import Told
from dreadpost_rules.audience import Audience
from dreadpost_rules.game import Writing
from dreadpost_rules.model import DAY, Instant
from dreadpost_rules.table.asides import EpiloguePosted, Posted
from dreadpost_rules.table.events import EpilogueWritten

# Small print or a sentence that names a command is advice for players, not for readers.
_ADVICE = re.compile(r"^-# .*[ `]/[a-z]+.*$|(?<=\.) [^.\n`]*(?<!\\)`/[a-z][^.\n]*\.", re.MULTILINE)
_COUNTDOWN = re.compile(r"(?<=:f>) \(<t:\d+:R>\)")


@dataclass(slots=True)
class Passage:
    words: str
    # The class that styles it: writing, report or aside.
    style: str
    # Who saw it, where that was not everyone.
    note: str
    picture: Picture | None = None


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
    entries = _headings_first(list(_worth_reading(reading.entries)))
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

    def add(self, entry: ToldEvent) -> None:
        words = self._open_chapter(entry, _for_readers(entry.words))
        chapter, source = self.chapters[-1], (entry.move, entry.event.to)
        passages = chapter.passages
        if isinstance(entry.event, EpilogueWritten | EpiloguePosted):
            passages, words = self.epilogues.passages, words.replace("Epilogue: ", "", 1)
        elif entry.revealed:
            passages = chapter.secrets if entry.stored.get("name") in self._characters else chapter.desk
        if source != self._previous or isinstance(entry.told, Post) or not passages:
            passages.append(Passage("", _style(entry), _note(entry)))
        passages[-1].words += f"\n{words}"
        passages[-1].picture = picture_of(entry.told) or passages[-1].picture
        if not entry.revealed:
            self._previous = source

    def _open_chapter(self, entry: ToldEvent, words: str) -> str:
        """Begins a chapter if this event does, and returns its words without the heading."""
        if self._by_date and entry.at // DAY > self.chapters[-1].at // DAY:
            self.chapters.append(Chapter(date_of(entry.at), entry.at))
        if key := _begins_chapter(entry):
            heading, _, words = words.partition("\n")
            # The game's own title is on the cover.
            if entry is not self._opening:
                self.chapters.append(Chapter(heading.lstrip("# "), entry.at, key))
        return words


def _begins_chapter(entry: ToldEvent) -> str:
    return entry.told.chapter if entry.event.to.public and isinstance(entry.told, Post) else ""


def _headings_first(entries: list[ToldEvent]) -> list[ToldEvent]:
    """A post whose move opens a chapter, as one that frames a scene does, belongs in that chapter."""
    ordered = list(entries)
    for place, (post, entry) in enumerate(pairwise(entries)):
        if isinstance(post.event, Posted) and post.event.plays and post.move == entry.move and _begins_chapter(entry):
            ordered[place : place + 2] = entry, post
    return ordered


def _worth_reading(entries: list[ToldEvent]) -> Iterator[ToldEvent]:
    heard: dict[tuple[int, str], object] = {}
    for entry in entries:
        told, to = entry.told, entry.event.to
        only_small_print = entry.words.startswith("-# ") and "\n" not in entry.words
        # Each team's channel gets its own copy of some news.
        copy = not to.secret and heard.setdefault((entry.move, entry.words.partition("\n")[0]), to) != to
        if told and not (_calls_someone(told) or only_small_print or copy):
            yield entry


def _calls_someone(told: Told) -> bool:
    """Whether it is a bare line that only asks for somebody's next move."""
    if not isinstance(told, Post) or told.colour is not None:
        return False
    return bool(told.pings) or any(button.prompt for button in told.buttons)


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
    return {"seat": "For your eyes only", "gm": "For the GM only"}.get(to.scope, "In a team's channel")
