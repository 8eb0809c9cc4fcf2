"""Discord's markdown: keeping users' text as text, and fitting it into messages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, tee

from dreadpost.messages.markdown import INNER_QUOTE, QUOTE, Span, parse, write, writing
from dreadpost_rules.model import Instant, Room, Seat
from dreadpost_rules.names import listed

# discord.py's own escaper lets masked links and mentions through.
_CONTROLS = re.compile(r"[\x00-\x08]")
_BREAKS = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_MARKUP = re.compile(r"[\\*_~`|\[<]|@(?=everyone|here)|:(?=//)")
_LINE_START = re.compile(r"^([ \t]*)([#>-])|^([ \t]*\d+)(\.)(?= )", re.MULTILINE)
# All that `prose` changes has one of these, and most narration has none.
_ANY_TO_DISARM = re.compile(r"[\x00-\x08\r\x0b\x0c\x85\u2028\u2029\\`\[<@#>*_~|▎]")
# Stand-ins for mentions, made of characters that never survive in users' text.
PLACEHOLDER = re.compile(r"\x01([@#])(\d+)\x02")
# Discord fails on a card of much over 10,000 bytes, however few characters they make.
MOST_BYTES = 9500


def plain(text: str) -> str:
    """Escapes users' text that must show exactly as typed: a name, or a refusal that quotes one."""
    if text.replace(" ", "").isalnum():
        return text
    text = _MARKUP.sub(r"\\\g<0>", _BREAKS.sub("\n", _CONTROLS.sub("", text)))
    return _LINE_START.sub(lambda found: f"{found[1] or found[3] or ''}\\{found[2] or found[4]}", text)


def bold(name: str) -> str:
    return f"**{plain(name)}**"


def names(people: Iterable[str]) -> str:
    return listed(map(plain, people))


def subject(people: Sequence[str], one: str, several: str) -> str:
    """Names in bold, with the words that agree with their number. With no names it is empty."""
    return f"{listed(map(bold, people))} {one if len(people) == 1 else several}" if people else ""


def tallied(things: Iterable[str]) -> list[str]:
    """Each name once, as in "Rope ×2"."""
    return [plain(name) if number == 1 else f"{plain(name)} ×{number}" for name, number in Counter(things).items()]


def prose(text: str) -> str:
    """Narration as Discord would show it, but with no headings or masked links, and no mark left open."""
    return write(_typed(text)) if _ANY_TO_DISARM.search(text) else text


def quote(text: str) -> str:
    """Narration set off as a quotation, so that no line of it can pass for the bot's."""
    if not _ANY_TO_DISARM.search(text):
        return QUOTE + text.replace("\n", f"\n{QUOTE}") if text else ""
    return write(span._replace(quote=INNER_QUOTE if span.quote else QUOTE) for span in _typed(text))


def _typed(text: str) -> list[Span]:
    return parse(_BREAKS.sub("\n", _CONTROLS.sub("", text)), typed=True)


def unquoted(text: str) -> str:
    """A message with spaces in place of its code, quotations and escapes. All else is where it was."""
    if not any(mark in text for mark in "`>\\"):
        return text
    shown = list(text)
    for span in parse(text, typed=True):
        if span.quote or span.is_code or span.kind == "escape":
            shown[span.at : span.at + len(span.text)] = " " * len(span.text)
    return "".join(shown)


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(part for part in parts if part)


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def mention(seat: Seat) -> str:
    return f"\x01@{seat}\x02"


def room_link(room: Room) -> str:
    return f"\x01#{room}\x02"


def when(instant: Instant) -> str:
    """A time that shows in each reader's own zone, with a countdown that needs no edits."""
    return f"<t:{instant}:f> (<t:{instant}:R>)"


def percent(chance: float) -> str:
    """Formats a chance, never rounding a long shot to 0% nor a near certainty to 100%."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def length(text: str) -> int:
    """Counts UTF-16 units, the stricter of the two ways in which Discord may count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def head(text: str, limit: int) -> str:
    return text.encode("utf-16-le", "surrogatepass")[: 2 * limit].decode("utf-16-le", "ignore")


def clip(text: str, limit: int) -> str:
    return text if length(text) <= limit else head(text, limit - 1) + "…"


def excerpt(markdown: str, limit: int) -> str:
    """Like `clip`, for markdown, where a plain cut could leave a spoiler open."""
    return markdown if length(markdown) <= limit else next(pieces(markdown, limit - 1), "") + "…"


def pieces(text: str, limit: int, most_bytes: int = MOST_BYTES) -> Iterator[str]:
    """Cuts markdown to fit, between lines if it can and between words if it must. Each part has its own marks."""
    units = length(text)
    if units <= limit and (3 * units <= most_bytes or _bytes(text) <= most_bytes):
        if text.strip():
            yield text
        return
    spans, start = list(_words(parse(text), min(limit, most_bytes // 3))), 0
    line = spans[0]
    while start < len(spans):
        if spans[start].kind == "line":
            line = spans[start]
        if _is_blank(spans[start]):
            start += 1
            continue
        first = line._replace(marks=(), quote=spans[start].quote)
        end = start + _fitting(chain([first], (spans[at] for at in range(start, len(spans)))), limit, most_bytes)
        part, start = spans[start:end], end
        # The rest of an item is no new item, but small print stays small.
        line = next((span for span in reversed(part) if span.kind == "line"), line)
        line = line._replace(text="-# " if line.text.endswith("-# ") else "")
        while _is_blank(part[-1]):
            part.pop()
        yield write([first, *part])


def _words(spans: Iterable[Span], room: int) -> Iterator[Span]:
    """Spans small enough to cut between. Only an address that would fill most of a part is cut inside."""
    word = re.compile(rf"[0-9]{{1,9}}\.|\s{{1,{room // 50 + 1}}}|\S{{1,{room // 50 + 1}}}")
    for span in spans:
        if span.kind == "text" or (span.kind in ("url", "link") and length(span.text) > room * 0.8):
            yield from (Span("text", text, span.marks, span.quote) for text in word.findall(span.text))
        else:
            yield span


def _fitting(spans: Iterator[Span], limit: int, most_bytes: int) -> int:
    """How many of the spans after the first go in one part: never none."""
    ahead, written = tee(spans)
    units = size = at_line = at_space = 0
    for taken, (span, (step, closing)) in enumerate(zip(ahead, writing(written), strict=True)):
        if units > limit // 4 or size > most_bytes // 4:
            at_line = taken - 1 if span.kind == "line" else at_line
            at_space = taken - 1 if span.text.isspace() else at_space
        units, size = units + length(step), size + _bytes(step)
        if units + len(closing) > limit or size + len(closing) > most_bytes:
            return max(at_line or at_space or taken - 1, 1)
    return taken


def _is_blank(span: Span) -> bool:
    return span.kind == "line" or span.text.isspace()


def _bytes(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def handed_back(text: str) -> str:
    """Quotes somebody's writing under a refusal, so that it is not lost."""
    return f"{small('Your text, so that it is not lost:')}\n{plain(text)}" if text else ""
