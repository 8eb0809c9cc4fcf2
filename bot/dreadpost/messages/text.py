"""Discord's markdown: keeping users' text as text, and fitting it into messages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from dreadpost_rules.model import Instant, Room, Seat
from dreadpost_rules.names import listed

# discord.py's own escaper lets masked links and mentions through.
_CONTROLS = re.compile(r"[\x00-\x08]")
_BREAKS = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_MARKUP = re.compile(r"[\\*_~`|\[<]|@(?=everyone|here)|:(?=//)")
_MARKUP_BUT_EMPHASIS = re.compile(r"\\(?![*_~|])|[`\[<]|@(?=everyone|here)")
_LINE_START = re.compile(r"^([ \t]*)([#>-])|^([ \t]*\d+)(\.)(?= )", re.MULTILINE)
_HEADING_OR_QUOTE = re.compile(r"^([ \t]*(?:(?:[-*]|\d+\.)[ \t]+)*)(#|>|-(?=#))", re.MULTILINE)
# All that `prose` changes has one of these, and most narration has none.
_ANY_TO_DISARM = re.compile(r"[\x00-\x08\r\x0b\x0c\x85\u2028\u2029\\`\[<@#>]")
# Stand-ins for mentions, made of characters that never survive in users' text.
PLACEHOLDER = re.compile(r"\x01([@#])(\d+)\x02")


def plain(text: str) -> str:
    """Users' text that must show exactly as typed: a name, or a refusal that quotes one."""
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
    """Narration, with its italics and bold, but no headings, masked links or mentions."""
    if not _ANY_TO_DISARM.search(text):
        return text
    text = _MARKUP_BUT_EMPHASIS.sub(r"\\\g<0>", _BREAKS.sub("\n", _CONTROLS.sub("", text)))
    return _HEADING_OR_QUOTE.sub(r"\1\\\2", text)


def quote(text: str) -> str:
    """Narration set off as a quotation, so that no line of it can pass for the bot's."""
    return "\n".join(f"> {line}" for line in prose(text).split("\n")) if text else ""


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
    """In each reader's own time zone, with a countdown that needs no edits."""
    return f"<t:{instant}:f> (<t:{instant}:R>)"


def percent(chance: float) -> str:
    """Never rounds a long shot to nothing, nor a near certainty to all."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways in which Discord may count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def head(text: str, limit: int) -> str:
    return text.encode("utf-16-le", "surrogatepass")[: 2 * limit].decode("utf-16-le", "ignore")


def clip(text: str, limit: int) -> str:
    return text if length(text) <= limit else head(text, limit - 1) + "…"


def pieces(text: str, limit: int) -> Iterator[str]:
    """Cuts text to fit, between lines if it can and between words if it must. A cut quotation stays quoted."""
    while length(text) > limit:
        fits = head(text, limit)
        cut = next((at for at in (fits.rfind("\n"), fits.rfind(" ")) if at > limit // 4), len(fits))
        # A backslash must stay with the character that it disarms.
        cut -= (len(text[:cut]) - len(text[:cut].rstrip("\\"))) % 2
        piece, rest = text[:cut], text[cut:]
        if rest.startswith("\n"):
            text = rest[1:]
        else:
            quoted = piece[piece.rfind("\n") + 1 :].startswith("> ")
            rest = rest.lstrip(" ")
            rest = f"\\{rest}" if rest.startswith(("#", ">", "-")) else rest
            text = f"> {rest}" if quoted else rest
        if piece.strip():
            yield piece
    if text.strip():
        yield text


def handed_back(text: str) -> str:
    """Somebody's writing, under a refusal."""
    return f"{small('Your text, so that it is not lost:')}\n{plain(text)}" if text else ""
