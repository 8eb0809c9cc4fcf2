"""Splits a message into its story, its moves and what is out of character."""

import re
from typing import NamedTuple

import discord

from dreadpost.messages.text import unquoted

_SET_APART = re.compile(
    # One pair of single brackets may stand inside, for a die's label. `[[1]](https://…)` is a link.
    r"\[\[(?!\[)(?P<move>(?:[^\[\]\n]|\[[^\[\]\n]{0,60}\]){1,300})\]\](?!\(<?http)"
    r"|\(\((?s:(?!\(\().)*?\)\)+"
    r"|^[ \t]*(?://|ooc:|\(\().*\n?",
    re.MULTILINE | re.IGNORECASE,
)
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


def split(content: str) -> tuple[str, tuple[str, ...]]:
    """The story in a message, and its moves."""
    if content[:4].lower().startswith(_PROXY_COMMANDS):
        return "", ()
    text, moves, at = "", [], 0
    for found in _SET_APART.finditer(unquoted(content)):
        text = _joined(text, content[at : found.start()])
        at = found.end()
        if found["move"] and found["move"].strip():
            moves.append(" ".join(content[slice(*found.span("move"))].split()))
    if not at:
        return content.strip(), ()
    text = _BLANK_LINES.sub("\n\n", _joined(text, content[at:])).strip()
    # Such as the asterisks around an aside in italics.
    return text if text.strip(_MARKS) else "", tuple(moves)


def _joined(before: str, after: str) -> str:
    """Closes the gap that a cut has left."""
    if not before:
        return after
    if after[:1] in " \n.,;:!?)]}":
        before = before.rstrip(" ")
    return before + (after.lstrip(" ") if before.endswith("\n") else after)


def words_of(message: discord.Message, bot_id: int) -> Words:
    content, mentions = re.subn(rf"<@!?{bot_id}> ?", "", message.content) if message.mentions else (message.content, 0)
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


def edited(message: discord.Message) -> float:
    return message.edited_at.timestamp() if message.edited_at else 0
