"""Discord's markdown as HTML. CommonMark would misread its line breaks, underlining, spoilers and small print."""

import re
from html import escape
from itertools import groupby
from operator import itemgetter

_ESCAPED = re.compile(r"\\(&lt;|&gt;|&amp;|[!-/:-@\[-`{-~])")
_TAGS = {
    "***": ("<b><i>", "</i></b>"),
    "**": ("<b>", "</b>"),
    "__": ("<u>", "</u>"),
    "~~": ("<s>", "</s>"),
    "||": ('<span class="spoiler" tabindex="0">', "</span>"),
    "*": ("<i>", "</i>"),
    "_": ("<i>", "</i>"),
    "`": ("<code>", "</code>"),
}
_SPAN = re.compile(
    r"(?=[*_~|`])(?:(\*\*\*|\*\*|__)(.+?)\1(?![*_])|(~~|\|\||`)(.+?)\3"
    r"|(\*)(?=\S)((?:\*\*|[^*])+?)(?<=\S)\*(?!\*)|\b(_)([^_]+)_\b)"
)
_BLOCK = re.compile(r"(#{1,3}|-#|>|-)(?: |$)")
_BLOCKS = {
    "": ("<p>", "<br>", "</p>"),
    "-#": ('<p class="small">', "<br>", "</p>"),
    "-": ("<ul><li>", "</li><li>", "</li></ul>"),
}
_HEADING = ("<h3>", "</h3><h3>", "</h3>")


def inline(text: str) -> str:
    text = escape(text, quote=False)
    if "\\" in text:
        text = _ESCAPED.sub(lambda found: found[1] if found[1][1:] else f"&#{ord(found[1])};", text)
    return _SPAN.sub(_span, text)


def _span(found: re.Match[str]) -> str:
    assert found.lastindex
    mark, inside = found[found.lastindex - 1], found[found.lastindex]
    opening, closing = _TAGS[mark]
    return opening + (inside if mark == "`" else _SPAN.sub(_span, inside)) + closing


def html(text: str) -> str:
    """Every tag in the result is from this file: the text can only choose among them."""
    parts = []
    for mark, marked in groupby(map(_marked, text.split("\n")), key=itemgetter(0)):
        if mark is None:
            continue
        rest = [line for _, line in marked]
        if mark == ">":
            parts.append(f"<blockquote>{html(chr(10).join(rest))}</blockquote>")
        else:
            opening, between, closing = _BLOCKS.get(mark, _HEADING)
            parts.append(opening + between.join(map(inline, rest)) + closing)
    return "".join(parts)


def _marked(line: str) -> tuple[str | None, str]:
    if found := _BLOCK.match(line):
        return found[1], line[found.end() :]
    return "" if line.strip() else None, line
