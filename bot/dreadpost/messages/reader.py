"""Reads what a player wrote into story, moves, asides, commands and what is in doubt.

The parts of a reading, joined, are the text itself, so nothing can be dropped without being called something.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from dreadpost.messages.markdown import parse
from dreadpost_rules.dice.cursor import one_line


class Kind(Enum):
    STORY = auto()
    MOVE = auto()
    ASIDE = auto()
    # For this bot or another.
    COMMAND = auto()
    DOUBTFUL = auto()


class Doubt(Enum):
    """Why a part has two readings."""

    # Brackets that may be a move.
    IN_ASIDE = auto()
    IN_COMMAND = auto()
    IN_QUOTE = auto()
    IN_CODE = auto()
    UNPAIRED = auto()
    NEGATED = auto()
    # Words that may be story, with any brackets among them.
    AFTER_SLASHES = auto()
    LIKE_A_COMMAND = auto()

    @property
    def is_of_words(self) -> bool:
        return self in (Doubt.AFTER_SLASHES, Doubt.LIKE_A_COMMAND)


class Part(NamedTuple):
    kind: Kind
    text: str
    # What stands in its brackets.
    move: str = ""
    doubt: Doubt | None = None

    @property
    def is_kept(self) -> bool:
        """What is in doubt stays in the story until its writer answers, unless it stands in what is never kept."""
        return self.kind is Kind.STORY or self.doubt not in (None, Doubt.IN_ASIDE, Doubt.IN_COMMAND)


class Reading(NamedTuple):
    parts: tuple[Part, ...]
    # One of this bot's slash commands that was sent as text, and what followed it.
    command: str = ""
    options: str = ""

    @property
    def story(self) -> str:
        return _joined(self.parts, lambda part: part.is_kept)

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(part.move for part in self.parts if part.kind is Kind.MOVE)

    @property
    def doubtful_moves(self) -> tuple[str, ...]:
        return tuple(part.move for part in self.parts if part.doubt and part.move)

    @property
    def doubt(self) -> Doubt | None:
        """The one to ask about. Words come first, since an answer about them may take them out of the story."""
        doubts = (part.doubt for part in self.parts if part.doubt)
        return max(doubts, key=lambda doubt: doubt.is_of_words, default=None)

    @property
    def left_out(self) -> str:
        return " ".join("".join(p.text for p in self.parts if not (p.is_kept or p.kind is Kind.MOVE)).split())

    @property
    def has_spoiler(self) -> bool:
        """Whether a move stands under one."""
        moves = [part.move for part in self.parts if part.move]
        covered = _SPOILER.findall("".join(part.text for part in self.parts)) if moves else []
        return any("[[" in each or tidied(each) in moves for each in covered)

    def settled(self, *, meant: bool) -> str:
        """A post's story, less the brackets that were meant as moves, or else less the words that were no story."""
        if meant:
            return _joined(self.parts, lambda part: not part.move)
        return _joined(self.parts, lambda part: part.is_kept and not (part.doubt and part.doubt.is_of_words))


# Double brackets within a move, as in [[2d6+[[1d4]]]].
_INNER = r"\[\[(?:[^\[\]\n]|\[\[[^\[\]\n]{1,60}\]\]){1,60}\]\]"
# One pair of single brackets may stand inside, for a die's label. `[[1]](https://…)` is a link.
# Some keyboards put a space after every bracket.
_MOVE = (
    r"\[ ?\[(?!\[(?!\[)|\s*\])(?P<move>(?:[^\[\]\n]|\n(?!\n)|\[[^\[\]\n]{0,60}\]"
    rf"|{_INNER}){{1,300}})\] ?\](?!\(<?http)"
)
_BRACKETED_ASIDE = r"\[\[ ?ooc\b[^\[\]]*\]\]"
# What most bots answer to, for the prefixes that prose may begin with too.
_BOT_VERB = r"(?:r|rr|roll|gmroll|dice|i|init|initiative|check|save|cast|attack|help|play|skip|queue|rank|remind)\b"
# Whatever is set apart has one of these.
_MARKS = ("[", "(", "//", "ooc", "!")
_SET_APART = re.compile(
    rf"{_BRACKETED_ASIDE}|{_MOVE}"
    # A sad face opens no aside, and a happy one on a later line closes none.
    r"|(?<!\s[:;])\(\((?:(?:(?!\(\().)*?|(?s:(?!\(\(|\)\)).)*+(?<![:;=^'-])(?<!\bx))\)\)+"
    r"|(?<![:;])\(\([^()\n]+(?<![:;=^'\dx-])\)"
    r"|\(ooc\b[^()]+\)|\[ooc\b[^\[\]]+\]"
    r"|^(?:>{1,3} )?(?:-# )?[ \t*_|]{0,20}(?://|[(\[]?ooc\b|\(\((?!.*\)\))).*\n?"
    rf"|(?P<command>^!{_BOT_VERB}(?!!).*\n?)"
    r"|[(\[]ooc[)\]]|(?<=\s)[*_|]{0,4}(?:(?P<slashes>//)|\(?ooc:|\(\((?!.*\)\))).*",
    re.MULTILINE | re.IGNORECASE,
)
# Every way to write two brackets together. With neither group it is an escape, a link or an aside, and so only text.
_BRACKETS = re.compile(
    rf"\\\[[\\\[]{{0,2}}[^\[\]\n]*\]*|\[\[[^\[\]\n]*\]\]\(<?http|{_BRACKETED_ASIDE}|{_MOVE}"
    r"|(?:\[ ?\[\s{0,9}|\[(?=[^\[\]\n]{1,80}\]\]))(?P<unpaired>[^\[\]\s\\][^\[\]\n]{0,299})\]{0,2}",
    re.IGNORECASE,
)
_OWN_COMMAND = re.compile(r"/(\w+)(?![^\s:]):?")
# Such as `pk;edit`, which repeats a whole post, brackets and all.
_PROXY_COMMAND = re.compile(r"pk[;!]|tul!", re.IGNORECASE)
# Its quoted argument may run over several lines. `!Hola!` is an exclamation.
_OTHER_COMMAND = re.compile(
    rf"""(?: !(?![A-Z][^!\n]*!)[^\W_] | [?$%&=;][a-z]{{2,}}$ | [a-z]{{1,3}}![a-z]+(?!\S) | sage!
      | [-+.,>~/\\?$%&=;](?i: (?:[a-z]+\ )?\d*d\d | (?!i\b){_BOT_VERB}(?=(?:\ \S+){{0,2}}(?<![-~.])\ *$) )
    )(?:"[^"]*"|.)*\n?""",
    re.VERBOSE | re.MULTILINE,
)
_LIKE_A_COMMAND = re.compile(r"[/?$%&=;][a-z]{2,}(?!\S)[^/\n]*$", re.MULTILINE)
_MENTION = re.compile(r"<@!?(\d+)>.*\n?")
# What can stand beside an aside without being story: whom it is for, a face, or a label such as `Ann:`.
_NO_STORY = re.compile(r"<a?:\w+:\d+>|<[@#][!&]?\d+>|@[\w.]+|:\w+:|[:;x]-?[DPp3]\b|^[\W_]*\w{1,20}:|[\W_]")
_ONLY_MARKS_OR_MENTIONS = re.compile(r"(?:[-*_~|#>\s]|<@[!&]?\d+>)*")
_SHOWS_HOW = re.compile(r"\b(?:type|write|post|put|use|try|like|as in)\W{0,9}`(?:[^`\n]*`\W{0,3}\w{0,3} ?`)*$", re.I)
_SENTENCE_END = re.compile(r"[.!?…\"”*_\])~|][ \t]*$")
_GOES_ON = re.compile(r"\.(?!\S)|[!?] +\S|//|\[\[")
# What stands before a move that is a verb of its sentence, as in `I [[rest]] by the fire`, or one that is denied.
_BEFORE_A_VERB = re.compile(r"(?:\b(?:I|we|s?he|they|to|will|am)|['’](?:ll|m)) $", re.IGNORECASE)
_DENIAL = re.compile(r"(?:\b(?:not|never|cannot|[cw][ao]nt|dont)|n['’]t)(?: (?:\w+ )?to| gonna| be)? $", re.IGNORECASE)
_OPENING_MARKS = re.compile(r"[*_~|]{1,9}$")
_EMPHASIS = re.compile(r"(?<![\w)*])(\*{1,3}|_{1,2})(?=\w)([^*_]+)\1(?![\w(])")
# As Chinese and Japanese keyboards type them.
_WIDE_BRACKETS = str.maketrans("\uff3b\uff3d\u3010\u3011\uff08\uff09", "[][]()")
_SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
_BLANK_LINES = re.compile(r"\n{3,}")
_CAUSES = {
    Doubt.IN_ASIDE: "You wrote {} in an aside.",
    Doubt.IN_COMMAND: "You wrote {} in another bot's command.",
    Doubt.IN_QUOTE: "You wrote {} in a quote.",
    Doubt.IN_CODE: "You wrote {} as code.",
    Doubt.UNPAIRED: "A move takes double brackets: {}.",
    Doubt.NEGATED: "Your words seem to say no to {}.",
    Doubt.AFTER_SLASHES: "You wrote {} after //, which usually means out of character.",
    Doubt.LIKE_A_COMMAND: "You wrote {} in what looks like another bot's command.",
}


def read(content: str, commands: Callable[[str], object] = lambda _: False, bots: Collection[int] = ()) -> Reading:
    """Says what each character is. `commands` knows the names of this bot's, and `bots` are others that it mentions."""
    text = _Text(content)
    if _PROXY_COMMAND.match(content):
        return Reading((Part(Kind.COMMAND, content),))
    if typed := _OWN_COMMAND.match(content):
        name = "roll" if typed[1].lower() == "r" else typed[1].lower()
        if commands(name):
            rest = Reading(_without_residue(list(text.parts(typed.end()))))
            if name == "roll" and rest.moves:
                return Reading((Part(Kind.COMMAND, typed[0]), *rest.parts))
            return Reading((Part(Kind.COMMAND, content),), name, content[typed.end() :].strip().removeprefix("dice:"))
    mention = _MENTION.match(content) if bots else None
    if first := (mention if mention and int(mention[1]) in bots else _OTHER_COMMAND.match(content)):
        head = text.around_brackets(0, first.end(), Kind.COMMAND, Doubt.IN_COMMAND)
    elif first := _LIKE_A_COMMAND.match(content):
        next_part = _SET_APART.search(text.visible, 0, first.end())
        end = next_part.start() if next_part else first.end()
        head = text.around_brackets(0, end, Kind.DOUBTFUL, Doubt.LIKE_A_COMMAND)
    else:
        head = iter(())
    parts = list(head)
    return Reading(_without_residue([*parts, *text.parts(sum(len(part.text) for part in parts))]))


def cause_of(doubt: Doubt, moves: Iterable[str]) -> str:
    """One plain sentence that says what is unclear."""
    return _CAUSES[doubt].format(" ".join(f"[[{move}]]" for move in moves) or "some words")


def tidied(move: str) -> str:
    return _EMPHASIS.sub(r"\2", " ".join(one_line(move).split())).strip("|")


class _Text:
    def __init__(self, content: str) -> None:
        self.content = content
        self.narrow = content if content.isascii() else content.translate(_WIDE_BRACKETS)
        # With letters in place of its code and escapes, so that no mark is found in them.
        self.visible = self.narrow
        self.code: set[int] = set()
        self.quoted: set[int] = set()
        if "`" in content or ">" in content or "\\" in content:
            shown = list(self.narrow)
            for span in parse(content, typed=True):
                places = range(span.at, span.at + len(span.text))
                self.code.update(places if span.is_code else ())
                self.quoted.update(places if span.quote else ())
                if span.is_code or span.kind == "escape":
                    shown[places.start : places.stop] = "x" * len(places)
            self.visible = "".join(shown)

    def parts(self, at: int) -> Iterator[Part]:
        # Most prose has none of these, and is spared the search.
        has_marks = any(map(self.visible.lower().__contains__, _MARKS))
        for found in _SET_APART.finditer(self.visible, at) if has_marks else ():
            start, end = found.span()
            # Marks around nothing but what is set apart, as in ||[[rest]]||, go with it.
            marks = _OPENING_MARKS.search(self.content, max(at, start - 9), start)
            if marks and self.content.startswith(marks[0][::-1], end):
                start, end = marks.start(), end + len(marks[0])
            start = max(start, at)
            yield from self.around_brackets(at, start, Kind.STORY)
            yield from self._set_apart(found, start, end)
            at = end
        yield from self.around_brackets(at, len(self.content), Kind.STORY)

    def _set_apart(self, found: re.Match[str], start: int, end: int) -> Iterable[Part]:
        if found["move"]:
            typed, move = self.content[start:end], tidied(self.content[slice(*found.span("move"))])
            if not move:
                return [Part(Kind.STORY, typed)]
            if self._may_be_anothers(found.start()):
                return [Part(Kind.DOUBTFUL, typed, move, Doubt.IN_QUOTE)]
            denied = move.isalpha() and _DENIAL.search(self.content, max(0, start - 40), start)
            return [Part(Kind.DOUBTFUL, typed, move, Doubt.NEGATED) if denied else Part(Kind.MOVE, typed, move)]
        if found["command"]:
            return self.around_brackets(start, end, Kind.COMMAND, Doubt.IN_COMMAND)
        if found["slashes"] and self._divides_a_line(found):
            return self.around_brackets(start, end, Kind.DOUBTFUL, Doubt.AFTER_SLASHES)
        return self.around_brackets(start, end, Kind.ASIDE, Doubt.IN_ASIDE)

    def _may_be_anothers(self, at: int) -> bool:
        """Whoever quotes a post goes on to answer it. A quote with words of its own that ends the post is narration."""
        if at not in self.quoted:
            return False
        if self.content[max(self.quoted) + 1 :].strip():
            return True
        return not any(map(str.isalpha, _BRACKETS.sub("", self.narrow[min(self.quoted) :])))

    def _divides_a_line(self, found: re.Match[str]) -> bool:
        """As in `Dock 9 // midnight.` A remark follows a finished sentence, or trails off at the end of the post."""
        if _SENTENCE_END.search(self.narrow, max(0, found.start() - 9), found.start()):
            return False
        goes_on = _GOES_ON.search(self.narrow, found.end("slashes"), found.end())
        return bool(goes_on or self.narrow[found.end() :].strip())

    def around_brackets(self, at: int, end: int, kind: Kind, doubt: Doubt | None = None) -> Iterator[Part]:
        """A stretch of one kind. Double brackets in it make no move, so they are in doubt."""
        of_words = doubt if kind is Kind.DOUBTFUL else None
        for found in _BRACKETS.finditer(self.narrow, at, end) if "[" in self.narrow[at:end] else ():
            start, move = found.start(), tidied(found["move"] or found["unpaired"] or "")
            in_code = start in self.code
            if move and not (in_code and _SHOWS_HOW.search(self.content, max(0, start - 80), start)):
                if start > at:
                    yield Part(kind, self.content[at:start], doubt=of_words)
                why = doubt or (Doubt.IN_CODE if in_code else Doubt.UNPAIRED)
                yield Part(Kind.DOUBTFUL, self.content[start : (at := found.end())], move, why)
        if end > at:
            yield Part(kind, self.content[at:end], doubt=of_words)


def _without_residue(parts: list[Part]) -> tuple[Part, ...]:
    """Calls an aside what is left over but tells nothing, such as the mention in `@GM ((a question))`."""
    kinds, kept = {part.kind for part in parts}, "".join(part.text for part in parts if part.is_kept)
    only_aside = Kind.MOVE not in kinds and kinds & {Kind.ASIDE, Kind.COMMAND}
    if (only_aside and not _NO_STORY.sub("", kept)) or _ONLY_MARKS_OR_MENTIONS.fullmatch(kept):
        return tuple(Part(Kind.ASIDE, part.text) if part.kind is Kind.STORY else part for part in parts)
    return tuple(parts)


def _joined(parts: Iterable[Part], keeps: Callable[[Part], bool]) -> str:
    """The parts that are kept, with the gaps closed that the others leave."""
    text, gap, cut = "", False, False
    for part in parts:
        if not keeps(part):
            if part.move.isalpha() and part.text[0] == "[" and not gap and _BEFORE_A_VERB.search(text[-9:]):
                text += part.move
                continue
            gap = cut = True
            continue
        after = part.text
        if gap and after[:1] in " \n.,;:!?)]}":
            text = text.rstrip(" ")
        text, gap = text + (after.lstrip(" ") if gap and text.endswith("\n") else after), False
    return (_BLANK_LINES.sub("\n\n", text) if cut else text).strip()
