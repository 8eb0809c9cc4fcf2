"""Splits a message into its story, its moves and what is out of character."""

import re
from typing import NamedTuple

import discord

from dreadpost.messages.text import unquoted

_SET_APART = re.compile(
    r"\[\[ ?ooc\b[^\[\]]*\]\]"
    # One pair of single brackets may stand inside, for a die's label. `[[1]](https://…)` is a link.
    r"|\[\[(?!\[)(?P<move>(?:[^\[\]\n]|\n(?!\n)|\[[^\[\]\n]{0,60}\]){1,300})\]\](?!\(<?http)"
    r"|\(\((?s:(?!\(\().)*?\)\)+"
    r"|^(?:-# )?[ \t*_|]{0,20}(?://|ooc\b|[(\[]ooc[)\]]|\(\((?!.*\)\))).*\n?"
    r"|\(ooc\b[^()]*\)|\[ooc\b[^\[\]]*\]"
    r"|(?<=\s)[*_|]{0,4}(?://|ooc:|\(\((?!.*\)\))).*",
    re.MULTILINE | re.IGNORECASE,
)
# A bracket too few, or a command that was sent as text.
_NEARLY_A_MOVE = re.compile(
    r"(?<![\\\[])\[ ?\[?(?P<single>[^\[\]\n]{1,80})(?:\](?!\()|$)|\A/r(?:oll)? (?P<command>.{1,80})$", re.MULTILINE
)
_EMPHASIS = re.compile(r"(?<![\w)*])(\*{1,3}|_{1,2})(?=\w)([^*_]+)\1(?![\w(])")
# As Chinese and Japanese keyboards type them.
_WIDE_BRACKETS = str.maketrans("\uff3b\uff3d", "[]")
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

    @property
    def nearly_a_move(self) -> str:
        """What may have been meant as one, in a post that has none. Only the game can tell."""
        if self.moves or not ("[" in self.text or self.text.startswith("/r")):
            return ""
        for found in reversed([*_NEARLY_A_MOVE.finditer(unquoted(self.text))]):
            words = _tidied(found["single"] or found["command"])
            if any(map(str.isalpha, words)) and not self.text[: found.start()].endswith("\\["):
                return words
        return ""


def split(content: str) -> tuple[str, tuple[str, ...]]:
    """The story in a message, and its moves."""
    if content[:4].lower().startswith(_PROXY_COMMANDS):
        return "", ()
    text, moves, at = "", [], 0
    for found in _SET_APART.finditer(unquoted(content.translate(_WIDE_BRACKETS) if "\uff3b" in content else content)):
        text = _joined(text, content[at : found.start()])
        at = found.end()
        if found["move"] and found["move"].strip():
            moves.append(_tidied(content[slice(*found.span("move"))]))
    if not at:
        return content.strip(), ()
    text = _BLANK_LINES.sub("\n\n", _joined(text, content[at:])).strip()
    # Such as the asterisks around an aside in italics.
    return text if text.strip(_MARKS) else "", tuple(moves)


def _tidied(move: str) -> str:
    return _EMPHASIS.sub(r"\2", " ".join(move.split()))


def _joined(before: str, after: str) -> str:
    """Closes the gap that a cut has left."""
    if not before:
        return after
    if after[:1] in " \n.,;:!?)]}":
        before = before.rstrip(" ")
    return before + (after.lstrip(" ") if before.endswith("\n") else after)


def words_of(message: discord.Message, bot_id: int) -> Words:
    content, mentions = re.subn(rf"<@!?{bot_id}> ?", "", message.content) if message.mentions else (message.content, 0)
    if role := own_role_in(message, bot_id):
        content, mentions = re.subn(rf"<@&{role}> ?", "", content)
    text, moves = split(content)
    # A picture under nothing but an aside belongs to the aside.
    in_character = text or moves or not content.strip()
    # An attachment's signature expires, and Discord renews a link that has none.
    images = [
        file.url.partition("?")[0]
        for file in message.attachments
        if in_character and (file.content_type or "").startswith("image/")
    ]
    return Words(text, moves, tuple(images), bool(mentions))


def own_role_in(message: discord.Message, bot_id: int) -> int:
    """Discord gives a bot a role of the same name, and offers both to whoever types that."""
    return next((role.id for role in message.role_mentions if role.tags and role.tags.bot_id == bot_id), 0)


def edited(message: discord.Message) -> float:
    return message.edited_at.timestamp() if message.edited_at else 0
