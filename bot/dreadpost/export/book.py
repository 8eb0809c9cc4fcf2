"""Writes the story as one HTML file that needs nothing else, or as several volumes if one would be too large."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from dreadpost.dice.luck import better_than
from dreadpost.export import markup, signatures, volumes
from dreadpost.export.chapters import Chapter, Passage, chapters_of
from dreadpost.export.reading import Reading
from dreadpost_rules.dice.ledger import seal

# Drawing is most of the work, and pictures most of the size, so a long game keeps an even spread of them.
MOST_PICTURES = 12


class Section(NamedTuple):
    """The smallest part of the book: volumes are cut between these."""

    # Its place in the contents, if it begins a chapter.
    anchor: str
    title: Markup
    html: Markup


@cache
def _template(name: str) -> Template:
    loader = PackageLoader("dreadpost.export")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters |= {"date": markup.date_of, "better_than": better_than, "seal": seal}
    return environment.get_template(name)


def book(reading: Reading, limit: int) -> list[bytes]:
    chapters = chapters_of(reading)
    _thin_pictures(chapters)
    span = dict.fromkeys(markup.date_of(entry.at) for entry in (*reading.entries[:1], *reading.entries[-1:]))

    def volume(sections: list[Section], number: int, of: int) -> bytes:
        page = _template("book.html").render(reading=reading, span=span, sections=sections, number=number, of=of)
        file = page.encode(errors="replace")
        return signatures.signed_book(file, reading.proof.key) if reading.proof and reading.proof.key else file

    return volumes.split(_sections(reading, chapters), volume, limit)


def _thin_pictures(chapters: list[Chapter]) -> None:
    pictured = [passage for chapter in chapters for passage in chapter.passages if passage.picture]
    kept = {step * (len(pictured) - 1) // (MOST_PICTURES - 1) for step in range(MOST_PICTURES)}
    for place, passage in enumerate(pictured):
        if place not in kept:
            passage.picture = None


def _sections(reading: Reading, chapters: list[Chapter]) -> list[Section]:
    parts = _template("parts.html").module
    sections = []

    def add(macro: str, *args: object, anchor: str = "", title: str = "") -> None:
        sections.append(Section(anchor, Markup(title), getattr(parts, macro)(*args)))

    def begin(anchor: str, title: str, date: str = "") -> None:
        add("heading", anchor, Markup(title), date, anchor=anchor, title=title)

    def tell(passage: Passage) -> None:
        png = b64encode(passage.picture.png()).decode() if passage.picture else ""
        words, dice = (Markup(text and markup.html(text, reading.names)) for text in (passage.words, passage.dice))
        add("passage", passage, words, dice, png)

    for number, chapter in enumerate(chapters, 1):
        begin(f"chapter-{number}", markup.inline(chapter.title), markup.date_of(chapter.at) if chapter.at else "")
        for passage in chapter.passages:
            tell(passage)
    hidden = [one for one in reading.proof.throws if one.throw.secret] if reading.proof else []
    secrets = _by_chapter(chapters, lambda chapter: chapter.secrets, reading.names)
    desk = _by_chapter(chapters, lambda chapter: chapter.desk, reading.names)
    if hidden or secrets or desk:
        begin("truth", "What really happened")
        for title, html in secrets:
            add("secrets", title, html)
        # In runs, so that even these can be cut between volumes.
        for start in range(0, len(desk), 50):
            add("desk", desk[start : start + 50], len(desk) > 50)
        for start in range(0, len(hidden), 200):
            add("secret_dice", hidden[start : start + 200], start, len(hidden))
    begin("dice", "The dice")
    add("dice", reading)
    return sections


def _by_chapter(
    chapters: list[Chapter], part: Callable[[Chapter], list[Passage]], names: Mapping[int, str]
) -> list[tuple[Markup, Markup]]:
    """A title and HTML for that part of each chapter, unless it is empty or only small print."""
    gathered = (_gathered(chapter, part(chapter), names) for chapter in chapters if part(chapter))
    return [(title, html) for title, html in gathered if html]


def _gathered(chapter: Chapter, passages: list[Passage], names: Mapping[int, str]) -> tuple[Markup, Markup]:
    title = chapter.key or chapter.title
    lines = (line.removeprefix(f"{title}, ") for passage in passages for line in passage.words.split("\n"))
    # A paragraph to a line, but for quotations, whose marks may run over several.
    words = "".join(
        f"{line}\n" if line.startswith(">") else f"\n{line[:1].upper()}{line[1:]}\n"
        for line in lines
        if not line.startswith("-# ")
    )
    return Markup(markup.inline(title)), Markup(markup.html(words, names))
