"""Discord's markdown as HTML. Every tag in the result is from this file: the text can only choose among them."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from html import escape
from itertools import groupby
from typing import NamedTuple

from dreadpost.messages.markdown import INNER_QUOTE, QUOTE, Mark, Span, parse, shared

_TAGS = {
    "bold": ("<b>", "</b>"),
    "italic": ("<i>", "</i>"),
    "underline": ("<u>", "</u>"),
    "strike": ("<s>", "</s>"),
    "spoiler": ('<span class="spoiler" tabindex="0">', "</span>"),
    "code": ("<code>", "</code>"),
    "block": ('<code class="block">', "</code>"),
}
_BLOCKS = {
    "paragraph": ("<p>", "<br>", "</p>"),
    "small": ('<p class="small">', "<br>", "</p>"),
    "bullets": ("<ul><li>", "</li><li>", "</li></ul>"),
    "heading": ("<h3>", "</h3><h3>", "</h3>"),
}
_TAG = re.compile(r"<a?(?P<emoji>:\w+:)\d+>|<t:(?P<time>-?\d+):?(?P<style>\w?)>|<(?P<command>/.+):\d+>|\D+(?P<id>\d+).")
_UNKNOWN = {"<@&": "@role", "<#": "#channel"}


class _Line(NamedTuple):
    quote: str
    prefix: str
    spans: list[Span]


def date_of(instant: int) -> str:
    day = _moment(instant)
    return f"{day.day} {day:%B} {day.year}"


def _moment(instant: int) -> datetime:
    # Not `fromtimestamp`, which on Windows refuses the times before 1970 that players can type.
    seconds = max(instant, -62_000_000_000)
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def inline(text: str) -> str:
    """For a title, which is a link already."""
    return _inline((span if span.kind == "tag" else span._replace(kind="text") for span in parse(text)), {})


def html(text: str, names: Mapping[int, str] = {}) -> str:
    """`names` are those of the members, roles and channels that it may mention, by their ids."""
    lines: list[_Line] = []
    for span in parse(text):
        if span.kind == "line":
            lines.append(_Line(span.quote, span.text, []))
        else:
            lines[-1].spans.append(span)
    return _blocks(lines, names)


def _blocks(lines: Iterable[_Line], names: Mapping[int, str]) -> str:
    parts = []
    for block, run in groupby(lines, _block):
        if block == "quote":
            inside = (line._replace(quote=QUOTE if line.quote == INNER_QUOTE else "") for line in run)
            parts.append(f"<blockquote>{_blocks(inside, names)}</blockquote>")
        elif block:
            opening, between, closing = _BLOCKS[block]
            shown = (_number(line.prefix) + _inline(line.spans, names) for line in run)
            parts.append(opening + between.join(shown) + closing)
    return "".join(parts)


def _block(line: _Line) -> str:
    if line.quote:
        return "quote"
    if line.prefix.lstrip().startswith(("- ", "* ")):
        return "bullets"
    if line.prefix.endswith("# "):
        return "small" if line.prefix.endswith("-# ") else "heading"
    return "paragraph" if line.prefix or any(span.text.strip() for span in line.spans) else ""


def _number(prefix: str) -> str:
    number, dot, _ = prefix.partition(". ")
    return number + dot if dot else ""


def _inline(spans: Iterable[Span], names: Mapping[int, str]) -> str:
    parts: list[str] = []
    marks: tuple[Mark, ...] = ()
    for span in (*spans, Span("text", "")):
        if span.marks != marks:
            kept = shared(marks, span.marks)
            parts += (_TAGS[mark.style][1] for mark in reversed(marks[kept:]))
            parts += (_TAGS[mark.style][0] for mark in span.marks[kept:])
            marks = span.marks
        if span.kind in ("url", "link"):
            label, _, address = span.text[1:-1].partition("](") if span.kind == "link" else ("", "", span.text)
            address = address.strip("<>")
            shown = inline(label) if label else escape(address)
            parts.append(f'<a href="{escape(address)}" rel="noreferrer">{shown}</a>')
        else:
            parts.append(escape(_tag(span.text, names) if span.kind == "tag" else span.text, quote=False))
    return "".join(parts)


def _tag(tag: str, names: Mapping[int, str]) -> str:
    found = _TAG.fullmatch(tag)
    assert found
    if found["time"]:
        date, clock = date_of(int(found["time"])), f"{_moment(int(found['time'])):%H:%M} UTC"
        return (
            clock if found["style"] in ("t", "T") else date if found["style"] in ("d", "D", "R") else f"{date}, {clock}"
        )
    if found["id"]:
        return names.get(int(found["id"])) or _UNKNOWN.get(tag[: found.start("id")], "someone")
    return found["emoji"] or found["command"]
