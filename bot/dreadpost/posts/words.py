"""Splits a message into its story, its moves and what is out of character."""

import re
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import discord

from dreadpost.messages.text import unquoted
from dreadpost_rules.dice.cursor import one_line

# Double brackets within a move, as in [[2d6+[[1d4]]]].
_INNER = r"\[\[(?:[^\[\]\n]|\[\[[^\[\]\n]{1,60}\]\]){1,60}\]\]"
_SET_APART = re.compile(
    r"\[\[ ?ooc\b[^\[\]]*\]\]"
    # One pair of single brackets may stand inside, for a die's label. `[[1]](https://…)` is a link.
    # Some keyboards put a space after every bracket.
    r"|\[ ?\[(?!\[(?!\[))(?P<move>(?:[^\[\]\n]|\n(?!\n)|\[[^\[\]\n]{0,60}\]"
    rf"|{_INNER}){{1,300}})\] ?\](?!\(<?http)"
    # A sad face opens no aside, which a happy one would close.
    r"|(?<!\s[:;])\(\((?s:(?!\(\().)*?\)\)+"
    r"|^(?:-# )?[ \t*_|]{0,20}(?://|ooc\b|[(\[]ooc[)\]]|\(\((?!.*\)\))).*\n?"
    r"|\(ooc\b[^()]*\)|\[ooc\b[^\[\]]*\]"
    r"|(?<=\s)[*_|]{0,4}(?://|ooc:|\(\((?!.*\)\))).*",
    re.MULTILINE | re.IGNORECASE,
)
# A bracket too few.
_NEARLY_A_MOVE = re.compile(r"(?<![\\\[])\[ ?\[?([^\[\]\n]{1,80})(?:\](?!\()|$)", re.MULTILINE)
_ONLY_BRACKETS = re.compile(r"([^\[]*)(?<!\\)\[\[([^\[\]\n]{1,300})\]\](?!\()([^\[]*)")
_SHOWS_HOW = re.compile(r"\b(?:type|write|post|put|use|try|like|as in)\W{0,9}`$", re.IGNORECASE)
_COMMAND = re.compile(r"/(\w+)(?![^\s:])")
_OPENING_MARKS = re.compile(r"[*_~|]{1,9}$")
_EMPHASIS = re.compile(r"(?<![\w)*])(\*{1,3}|_{1,2})(?=\w)([^*_]+)\1(?![\w(])")
# As Chinese and Japanese keyboards type them.
_WIDE_BRACKETS = str.maketrans("\uff3b\uff3d", "[]")
_SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
_BLANK_LINES = re.compile(r"\n{3,}")
# Such as `pk;edit`, which repeats a whole post, brackets and all.
_PROXY_COMMANDS = ("pk;", "pk!", "tul!")
_MARKS = "*_~|-# \t\n"


class Words(NamedTuple):
    text: str = ""
    # What stood in each pair of double brackets.
    moves: tuple[str, ...] = ()
    images: tuple[str, ...] = ()
    # It names the bot in its text, which a reply to the bot does not.
    addressed: bool = False
    # A slash command that was sent as text, and what followed it. It is no part of the story.
    command: str = ""
    options: str = ""
    # A move stood under a spoiler, so its dice do too.
    spoiler: bool = False

    @classmethod
    def from_written(cls, text: str, written: Iterable[str]) -> "Words":
        """The reverse of `written`, for its lines."""
        written = list(written)
        return cls(text, tuple(line.strip("|") for line in written), spoiler=any("||" in line for line in written))

    @property
    def written(self) -> str:
        """Its moves, one to a line, as they are kept until they are put right."""
        return "\n".join(f"||{move}||" if self.spoiler else move for move in self.moves)

    @property
    def checksum(self) -> int:
        """Of its brackets, whose words the journal does not keep."""
        return zlib.crc32("\n".join(self.moves).encode(errors="replace"))

    @property
    def nearly_a_move(self) -> str:
        """What may have been meant as one, in a post that has none. Only the game can tell."""
        if self.moves or "[" not in self.text:
            return _tidied(self.options)[:300].strip("[]") if self.command == "roll" else ""
        for found in reversed([*_NEARLY_A_MOVE.finditer(unquoted(self.text))]):
            words = _tidied(found[1])
            if any(map(str.isalpha, words)) and not self.text[: found.start()].endswith("\\["):
                return words
        return ""

    @property
    def quoted_move(self) -> str:
        """A post's only brackets, in a quote or in code, unless it answers what it quotes or gives an example."""
        if self.moves or not (found := _ONLY_BRACKETS.fullmatch(self.text)):
            return ""
        in_a_quote = found[1].rpartition("\n")[2].startswith("> ")
        answers = in_a_quote and any(map(str.isalpha, unquoted(self.text)[found.start(3) :]))
        return "" if answers or _SHOWS_HOW.search(found[1][-20:]) else _tidied(found[2])


def split(content: str) -> tuple[str, tuple[str, ...]]:
    """The story in a message, and its moves."""
    if content[:4].lower().startswith(_PROXY_COMMANDS):
        return "", ()
    text, moves, at = "", [], 0
    for found in _SET_APART.finditer(unquoted(content.translate(_WIDE_BRACKETS) if "\uff3b" in content else content)):
        before, at = content[at : found.start()], found.end()
        # Marks around nothing but what is cut, as in ||[[rest]]||, go with it.
        marks = _OPENING_MARKS.search(before[-9:])
        if marks and content.startswith(marks[0][::-1], at):
            before, at = before.removesuffix(marks[0]), at + len(marks[0])
        text = _joined(text, before)
        if found["move"] and found["move"].strip():
            moves.append(_tidied(content[slice(*found.span("move"))]))
    if not at:
        return content.strip(), ()
    text = _BLANK_LINES.sub("\n\n", _joined(text, content[at:])).strip()
    # Such as the asterisks around an aside in italics.
    return text if text.strip(_MARKS) else "", tuple(moves)


def _tidied(move: str) -> str:
    return _EMPHASIS.sub(r"\2", " ".join(one_line(move).split())).strip("|")


def _joined(before: str, after: str) -> str:
    """Closes the gap that a cut has left."""
    if not before:
        return after
    if after[:1] in " \n.,;:!?)]}":
        before = before.rstrip(" ")
    return before + (after.lstrip(" ") if before.endswith("\n") else after)


def words_of(message: discord.Message, bot_id: int, tree: discord.app_commands.CommandTree[Any]) -> Words:
    content, mentions = re.subn(rf"<@!?{bot_id}> ?", "", message.content) if message.mentions else (message.content, 0)
    if role := own_role_in(message, bot_id):
        content, mentions = re.subn(rf"<@&{role}> ?", "", content)
    text, moves = split(content)
    if typed := _COMMAND.match(content):
        name = "roll" if typed[1].lower() == "r" else typed[1].lower()
        if tree.get_command(name) and not (moves and name == "roll"):
            options = content[typed.end() :].removeprefix(":").strip().removeprefix("dice:")
            return Words(addressed=bool(mentions), command=name, options=options)
    # A picture under nothing but an aside belongs to the aside.
    in_character = text or moves or not content.strip()
    # An attachment's signature expires, and Discord renews a link that has none.
    images = [
        file.url.partition("?")[0]
        for file in message.attachments
        if in_character and (file.content_type or "").startswith("image/")
    ]
    covered = _SPOILER.findall(content) if moves else []
    spoiler = any("[[" in each or _tidied(each) in moves for each in covered)
    return Words(text, moves, tuple(images), bool(mentions), spoiler=spoiler)


def own_role_in(message: discord.Message, bot_id: int) -> int:
    """Discord gives a bot a role of the same name, and offers both to whoever types that."""
    return next((role.id for role in message.role_mentions if role.tags and role.tags.bot_id == bot_id), 0)


def edited(message: discord.Message) -> float:
    return message.edited_at.timestamp() if message.edited_at else 0
