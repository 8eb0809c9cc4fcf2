"""Discord's markdown as a tree, and back. Escaping, splitting and the book all read text through `parse`.

markdown-it pairs the marks, in linear time. The rule that finds them is ours, since Discord's are not CommonMark's.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

# A tag is an emoji, a time or a mention. A link is an address with a label.
Kind = Literal["line", "text", "escape", "tag", "url", "link"]
Style = Literal["bold", "italic", "underline", "strike", "spoiler", "code", "block"]
STYLES: dict[str, Style] = {
    "**": "bold", "*": "italic", "_": "italic", "__": "underline", "~~": "strike", "||": "spoiler",
}  # fmt: skip
_MARKERS = {mark: number for number, mark in enumerate(STYLES)}
# Discord cannot nest quotations, so a bar stands for the inner one.
QUOTE, INNER_QUOTE = "> ", "> ▎"

_ADDRESS = r"https?://(?:[^\s<>|*`\\()\[\]]|\([^\s<>|*`\\()\[\]]*\))+"
_TOKEN = re.compile(
    rf"""(?=[\n\\`*_~|<\[h¯\x01])(?:
      (?P<line>\n)
    | (?P<text>¯\\_\(ツ\)_/¯ | \*{{4,}} | _{{4,}})
    | (?P<escape>\\[^\w\s] | \\_)
    | (?P<block>```(?:(?P<language>[\w+.\#-]{{1,20}})?\n)?(?P<listing>[^`].*?)```)
    | (?P<code>``(?!`).+?`` | `[^`]+`)
    | (?P<mark>\*+ | __+ | (?<![^\W_])_ | _(?![^\W_]) | ~~ | \|\|)
    | (?P<tag><(?:a?:\w{{1,32}}: | @[!&]? | \# | /[\w -]{{1,98}}:)[0-9]{{1,20}}>
        | <t:-?[0-9]{{1,11}}(?::[tTdDfFsSR])?> | \x01[@\#][0-9]+\x02)
    | (?P<url><{_ADDRESS}> | {_ADDRESS}(?<![.,:;!?"'~]))
    | (?P<link>\[[^\[\]\n]+\]\(<?{_ADDRESS}>?\))
    )""",
    re.VERBOSE | re.DOTALL,
)
_PREFIX = re.compile(r"(?P<quote>>>> |> ▎?|>$)?(?P<item> {0,8}(?:[-*]|[0-9]{1,9}\.) )?(?P<title>#{1,3} |-# )?", re.M)
_NEXT_RUN = {mark: re.compile(rf"(?:\\.|[^{mark}\\])*+([{mark}]+)", re.DOTALL) for mark in "*_"}
_SPECIAL = re.compile(r"[\\*~|`\[<]|(?<![^\W_])_|_(?![^\W_])|@(?=everyone|here)")
_BEGINS_BLOCK = re.compile(r"^\s*(?:(?=[#>▎]|-(?:[# ]|$))|[0-9]+(?=\.(?: |$)))")


class Mark(NamedTuple):
    style: Style
    opening: str
    closing: str
    # The number of the token that closes it, which tells it from a neighbour of the same style.
    closer: int


class Span(NamedTuple):
    """A leaf of the tree. A line begins with one of kind `line`, whose text is its bullet or its heading's mark."""

    kind: Kind
    text: str
    # Its ancestors, outermost first. A mark inside itself shows as typed, so there are at most seven.
    marks: tuple[Mark, ...] = ()
    # Its line's: nothing, QUOTE or INNER_QUOTE.
    quote: str = ""
    at: int = 0

    @property
    def is_code(self) -> bool:
        return bool(self.marks) and self.marks[-1].style in ("code", "block")


def parse(text: str, *, typed: bool = False) -> list[Span]:
    """In what a player `typed`, headings, small print and labelled links are only text: they could pass for ours."""
    parser, spans = _parser(), list[Span]()
    env: dict[str, Any] = {"spans": [], "typed": typed, "quote": "", "rest quoted": False, "open": []}
    parser.inline.parse(f"\n{text}", parser, env, [])
    pairs: dict[int, int] = env["pairs"]
    marks: tuple[Mark, ...] = ()
    for place, (kind, words, own, quote, at) in enumerate(env["spans"]):
        if marks and marks[-1].closer == place:
            marks = marks[:-1]
        elif place in pairs and all(mark.opening != words for mark in marks):
            marks += (Mark(STYLES[words], words, words, pairs[place]),)
        else:
            spans.append(Span(kind, words, marks + own, quote, at - 1))
    return spans


def write(spans: Iterable[Span]) -> str:
    """Markdown in which every mark is closed, and whatever else could be taken for one is escaped."""
    steps = list(writing(spans))
    return "".join(step for step, _ in steps) + steps[-1][1] if steps else ""


def writing(spans: Iterable[Span]) -> Iterator[tuple[str, str]]:
    """For each span, what it adds to the text, and what would close the text after it."""
    marks: tuple[Mark, ...] = ()
    newline, last, closing, fresh = "", "", "", True
    for span in spans:
        step = ""
        if span.marks != marks:
            kept = shared(marks, span.marks)
            opening = "".join(mark.opening for mark in span.marks[kept:]).replace("\n", f"\n{span.quote}")
            step = _closing(marks[kept:], last) + opening
            marks, fresh = span.marks, fresh or bool(opening)
        if span.kind == "line":
            last, newline = newline + span.quote + span.text, "\n"
        elif span.kind == "escape":
            last = f"\\{span.text}"
        elif span.kind == "url" and any("_" in mark.closing for mark in marks):
            # Or the underscores that close it would be taken for part of it.
            last = f"<{span.text.strip('<>')}>"
        elif span.kind != "text":
            last = span.text
        elif span.is_code:
            last = f" {span.text}" if step.endswith("`") and span.text.startswith("`") else span.text
        else:
            last = _SPECIAL.sub(r"\\\g<0>", span.text)
            last = _BEGINS_BLOCK.sub(r"\g<0>\\", last) if fresh else last
        fresh = span.kind == "line" or (fresh and last.isspace())
        closing = _closing(marks, last) if marks else ""
        yield step + last, closing


def shared(one: tuple[Mark, ...], other: tuple[Mark, ...]) -> int:
    """How many ancestors two spans have in common."""
    return sum(mine == theirs for mine, theirs in zip(one, other, strict=False))


def _closing(marks: tuple[Mark, ...], after: str) -> str:
    closing = "".join(mark.closing for mark in reversed(marks))
    return f" {closing}" if closing.startswith("`") and after.endswith("`") else closing


@cache
def _parser() -> "MarkdownIt":
    # Imported here, so that a bot which meets no markup never loads it.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero")
    parser.inline.ruler.push("discord", _read)
    parser.inline.ruler.enableOnly(["discord"])
    parser.inline.ruler2.push("discord", _keep_pairs)
    parser.inline.ruler2.enableOnly(["balance_pairs", "discord"])
    return parser


def _read(state: "StateInline", silent: bool) -> bool:
    """Takes the text up to the next token, and that token. Their spans go to `env`."""
    source, start, env = state.src, state.pos, state.env
    found = _TOKEN.search(source, start)
    if not found or found.start() > start:
        state.pos = found.start() if found else len(source)
        _push(state, "text", source[start : state.pos], start)
    if not found:
        return True
    (start, state.pos), text = found.span(), found[0]
    match found.lastgroup:
        case "line":
            _read_prefix(state)
        case "mark":
            _read_mark(state, text, start)
        case "escape":
            _push(state, "escape", text[1], start + 1)
        case "block":
            mark = Mark("block", f"```{found['language'] or ''}\n", "```", len(env["spans"]))
            _read_code(state, mark, *found.span("listing"))
        case "code":
            ticks = "``" if text.startswith("``") else "`"
            mark = Mark("code", ticks, ticks, len(env["spans"]))
            _read_code(state, mark, start + len(ticks), found.end() - len(ticks))
        case "link" if env["typed"]:
            state.pos = start + 1
            _push(state, "text", "[", start)
        case "url":
            # The underscores that end an address are its own, unless there are some to close.
            address = text.rstrip("_") if "_" in "".join(env["open"]) else text
            state.pos = start + len(address)
            _push(state, "url", address, start)
        case kind:
            _push(state, cast(Kind, kind), text, start)
    return True


def _push(state: "StateInline", kind: Kind, text: str, at: int, *marks: Mark) -> None:
    # Pairing needs only a delimiter's place, so no tokens of markdown-it's are made.
    env = state.env
    env["spans"].append((kind, text, marks, env["quote"], at))


def _read_prefix(state: "StateInline") -> None:
    env, start = state.env, state.pos
    prefix = _PREFIX.match(state.src, start)
    assert prefix
    quote, title = prefix["quote"] or "", prefix["title"] or ""
    env["rest quoted"] |= quote == ">>> "
    if quote == INNER_QUOTE and not env["typed"]:
        env["quote"] = INNER_QUOTE
    else:
        env["quote"] = QUOTE if quote or env["rest quoted"] else ""
    state.pos = prefix.end() - (len(title) if env["typed"] else 0)
    _push(state, "line", state.src[start + len(quote) : state.pos], start + len(quote))


def _read_mark(state: "StateInline", run: str, start: int) -> None:
    from markdown_it.rules_inline.state_inline import Delimiter

    before, after = state.src[start - 1], state.src[state.pos : state.pos + 1] or " "
    opened, marks = state.env["open"], [run]
    if len(run) == 3:
        # Two marks. One that is open closes first, and of two that open, the inner is the next to close.
        following = _NEXT_RUN[run[0]].match(state.src, state.pos)
        marks = [run[0], run[1:]] if following and len(following[1]) > 1 else [run[1:], run[0]]
        marks.sort(key=lambda mark: -opened.index(mark) if mark in opened else 1)
    for mark in marks:
        # A doubled mark may stand next to a space or inside a word.
        opens = closes = True
        if mark == "*":
            opens, closes = not after.isspace(), not before.isspace()
        elif run == "_":
            opens, closes = not before.isalnum(), not after.isalnum()
        if mark in opened and closes:
            del opened[opened.index(mark) :]
        elif mark not in opened and opens:
            opened.append(mark)
        state.delimiters.append(Delimiter(_MARKERS[mark], 0, len(state.env["spans"]), -1, opens, closes))
        _push(state, "text", mark, start)
        start += len(mark)


def _read_code(state: "StateInline", mark: Mark, start: int, end: int) -> None:
    """Code that begins in a quotation goes on in it. Elsewhere, its lines have no prefixes."""
    env = state.env
    for number, line in enumerate(state.src[start:end].split("\n")):
        words = line
        if env["quote"] and state.src[start - 1] == "\n":
            words = line.removeprefix(env["quote"])
        if number:
            _push(state, "line", "", start, mark)
        if words:
            _push(state, "text", words, start + len(line) - len(words), mark)
        start += len(line) + 1


def _keep_pairs(state: "StateInline") -> None:
    state.env["pairs"] = {one.token: state.delimiters[one.end].token for one in state.delimiters if one.end >= 0}
