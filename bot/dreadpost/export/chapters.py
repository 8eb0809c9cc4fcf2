"""Cuts a reading into chapters and passages. A game says where chapters begin, in `Post.chapter`, or gets one a day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from dreadpost.export.markup import date_of
from dreadpost.export.reading import Reading, ToldEvent, picture_of
from dreadpost.messages.post import Picture, Post
from dreadpost.messages.telling import Told
from dreadpost_rules.game import Writing
from dreadpost_rules.model import DAY, Instant
from dreadpost_rules.table.asides import Posted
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


def chapters_of(reading: Reading) -> list[Chapter]:
    entries = _headings_first(list(_worth_reading(reading.entries)))
    chapters = [Chapter("Prologue", entries[0].at if entries else 0)]
    epilogues = Chapter("Epilogues", 0)
    cast = {
        *(name for _, name, _ in reading.cast),
        *(e.stored.get("name") for e in entries if isinstance(e.event, Writing)),
    }
    before = None
    by_date = not any(_begins_chapter(entry) for entry in entries[1:]) and len({e.at // DAY for e in entries}) > 1
    for entry in entries:
        words, to = _for_readers(entry.words), entry.event.to
        if by_date and entry.at // DAY > chapters[-1].at // DAY:
            chapters.append(Chapter(date_of(entry.at), entry.at))
        if key := _begins_chapter(entry):
            heading, _, words = words.partition("\n")
            # The game's own title is on the cover.
            if entry is not entries[0]:
                chapters.append(Chapter(heading.lstrip("# "), entry.at, key))
        passages = chapters[-1].passages
        if isinstance(entry.event, EpilogueWritten):
            passages, words = epilogues.passages, words.replace("Epilogue: ", "", 1)
        elif entry.revealed:
            passages = chapters[-1].secrets if entry.stored.get("name") in cast else chapters[-1].desk
        goes_on = before == (entry.move, to) and not isinstance(entry.told, Post)
        if not (goes_on and passages):
            passages.append(Passage("", _style(entry), _note(entry)))
        passages[-1].words += f"\n{words}"
        passages[-1].picture = picture_of(entry.told) or passages[-1].picture
        if not entry.revealed:
            before = entry.move, to
    if reading.portrayal:
        chapters[-1].passages.append(Passage("", "report", "", reading.portrayal))
    for chapter in (*chapters, epilogues):
        chapter.passages = [passage for passage in chapter.passages if passage.words.strip() or passage.picture]
    # A GM's closing words begin a round that is never played.
    last = chapters[-1] if reading.table.phase == "closed" else None
    return [
        chapter
        for chapter in (*chapters, epilogues)
        if chapter.passages or chapter.secrets or chapter.desk or (chapter.key and chapter is not last)
    ]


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
    """A bare line that only asks for somebody's next move."""
    if not isinstance(told, Post) or told.colour is not None:
        return False
    return bool(told.pings) or any(button.prompt for button in told.buttons)


def _for_readers(words: str) -> str:
    """What is quoted is a player's, and stays whole."""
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
