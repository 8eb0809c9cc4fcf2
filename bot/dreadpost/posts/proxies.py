"""Tupperbox and PluralKit send a post again through a webhook, less its tag, and delete the original.

The copy names no user, and may come before or after the deletion, so it is known by its words and its time.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import discord

from dreadpost.posts.words import Words
from dreadpost.store.proxy_names import Tag

# In seconds. A proxy that has a picture to upload again can take this long.
WINDOW = 30
LONGEST_TAG = 32
# A proxy may move or add a mention, put a link in angle brackets, and trim spaces.
_REWRITTEN = re.compile(r"\(<@!?\d+>\)|<@!?\d+>|[<>\s]")
_LEADING_MENTION = re.compile(r"\A<@!?\d+> ")
# Tupperbox fills in its own `{{ }}` blocks.
_BLOCK = re.compile(r"\{\{.*?\}\}")
# What a proxy adds to a name, to tell it from the last speaker's or to mark a birthday.
_NAME_MARKS = dict.fromkeys(map(ord, "\u200a\u17b5\U0001f370"))
_LIKELY_PREFIX = re.compile(r"[\w' ]{1,24}[:;>=~|-]|\w{1,2}[.,!]|[^\w\s][^\w\s!(/]{0,3}")
_LIKELY_TAG = re.compile(rf"(?:{_LIKELY_PREFIX.pattern}|\w)?\s*(?:[^\w\s]{{1,4}}\w{{0,24}})?")
# Before a move, more than this is likelier to be a label, and its dice should not wait.
_SHORTEST_TAG = re.compile(r"[^\W\d][:;>]|-[^\W\d]")


class Copy(NamedTuple):
    message: discord.Message
    words: Words

    @property
    def name(self) -> str:
        return name_of(self.message)


@dataclass(eq=False)
class Original:
    """A message as it was posted or last edited."""

    message: discord.Message
    deleted: bool = False
    # The copies that have taken its place. Tupperbox can split one message among several characters.
    copies: int = 0
    # Its brackets have made their move, so no copy's may.
    spent: bool = False

    @property
    def at(self) -> float:
        return (self.message.edited_at or self.message.created_at).timestamp()

    @cached_property
    def uncopied(self) -> str:
        return _bare(self.message.content)

    def left_by(self, copy: discord.Message) -> str | None:
        """What of its words this copy lacks, or None if it is no copy of them."""
        if copy.channel.id != self.message.channel.id or not 0 <= copy.created_at.timestamp() - self.at < WINDOW:
            return None
        if not (body := _bare(copy.content)):
            return self.uncopied if copy.attachments and self.message.attachments and not self.copies else None
        if body in self.uncopied:
            return self.uncopied.replace(body, "", 1)
        longest = max(_BLOCK.split(self.uncopied), key=len)
        return "" if longest != self.uncopied and longest[len(longest) // 2 : -1] in body else None


class Recent:
    """The messages that could yet be copied, and the copies that have taken nobody's place."""

    def __init__(self) -> None:
        self.originals, self.copies = deque[Original](), deque[Copy]()

    def add(self, new: Original | Copy) -> None:
        at = new.at if isinstance(new, Original) else new.message.created_at.timestamp()
        while self.originals and at - self.originals[0].at > WINDOW:
            self.originals.popleft()
        while self.copies and at - self.copies[0].message.created_at.timestamp() > WINDOW:
            self.copies.popleft()
        if isinstance(new, Original):
            self.originals.append(new)
        else:
            self.copies.append(new)

    def pairs(self, channel_id: int) -> list[tuple[Original, Copy]]:
        """Takes out the copies of deleted messages, in order. Until a deletion, a chance likeness changes nothing."""
        found = []
        while best := min(self._fits(channel_id), key=lambda fit: (fit[1].copies, len(fit[0])), default=None):
            left, original, copy = best
            original.uncopied, original.copies = left, original.copies + 1
            self.copies.remove(copy)
            found.append((original, copy))
        return sorted(found, key=lambda pair: pair[1].message.id)

    def _fits(self, channel_id: int) -> Iterator[tuple[str, Original, Copy]]:
        for copy in (each for each in self.copies if each.message.channel.id == channel_id):
            for original in reversed(self.originals):
                if original.deleted and (left := original.left_by(copy.message)) is not None:
                    yield left, original, copy


def _bare(text: str) -> str:
    return _REWRITTEN.sub("", text)


def name_of(copy: discord.Message) -> str:
    return copy.author.name.translate(_NAME_MARKS).strip()


def differ_by_a_tag(one: str, other: str) -> bool:
    """Or not at all."""
    shorter, longer = sorted(map(_bare, (one, other)), key=len)
    return shorter in longer and len(longer) - len(shorter) <= LONGEST_TAG


def tag_between(original: str, copy: str) -> Tag | None:
    """None where the copy is more than the original less a tag."""
    body = _LEADING_MENTION.sub("", copy).strip()
    prefix, found, suffix = _LEADING_MENTION.sub("", original).partition(body) if body else ("", "", "")
    is_tag = found and len(prefix + suffix) <= LONGEST_TAG and "\n" not in prefix + suffix
    return Tag(prefix.strip(), suffix.strip()) if is_tag else None


def bears(content: str, tag: Tag) -> bool:
    """An empty tag is of somebody whose every message is copied, unless it begins with a backslash."""
    text = _LEADING_MENTION.sub("", content).casefold()
    return text.startswith(tag.prefix.casefold()) and text.endswith(tag.suffix.casefold()) and text[:1] != "\\"


def may_be_only_a_tag(content: str, words: Words) -> bool:
    """Whether what reads as its story would be none once a likely tag is gone, as in `m: ((back tonight))`."""
    story, content = (_LEADING_MENTION.sub("", each).strip() for each in (words.text, content))
    if words.moves or not story:
        return bool(_SHORTEST_TAG.fullmatch(story))
    if story != content and _LIKELY_TAG.fullmatch(story):
        return True
    prefix = _LIKELY_PREFIX.match(content)
    return bool(prefix and any(map(str.isalpha, rest := content[prefix.end() :])) and not Words.read(rest.strip()).text)
