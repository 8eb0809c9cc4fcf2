"""Tupperbox and PluralKit send a post again through a webhook, less its tags, and delete the original.

The copy names no user, and may come before or after the deletion, so it is known by its words and its time.
"""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from discord.utils import snowflake_time

from dreadpost.posts.words import Words
from dreadpost.wallclock import now

# As a difference between message ids. A proxy that has a picture to upload again can take this long.
WINDOW = 30_000 << 22
# In seconds, by when any such copy has been heard.
PATIENCE = 40
# Tupperbox heads the copy of a reply with a quotation of what it answers.
_REPLY_HEADER = re.compile(r"\A(?:> .*\n)+")
# It also fills in its own `{{ }}` blocks.
_BLOCK = re.compile(r"\{\{.*?\}\}")


@dataclass(slots=True)
class Original:
    channel_id: int
    message_id: int
    user_id: int
    words: Words
    deleted: bool = False
    # The id and words of each copy that has come before the deletion.
    copies: list[tuple[int, Words]] = field(default_factory=list)

    @property
    def may_be_copied(self) -> bool:
        return now() < snowflake_time(self.message_id).timestamp() + PATIENCE


def original_of(channel_id: int, copy_id: int, copy: Words, among: Iterable[Original]) -> Original | None:
    """The latest that fits. `among` is in the order of posting."""
    fitting = [
        each
        for each in among
        if each.channel_id == channel_id and 0 < copy_id - each.message_id < WINDOW and _copies(copy, each.words)
    ]
    return fitting[-1] if fitting else None


def _copies(copy: Words, original: Words) -> bool:
    text, whole = (" ".join(each.split()) for each in (_REPLY_HEADER.sub("", copy.text), original.text))
    if not text:
        return bool(copy.moves and (copy.moves[0] in original.moves or not original.moves)) or bool(
            copy.images and original.images
        )
    if _BLOCK.search(whole):
        longest = max(_BLOCK.split(whole), key=len)
        return longest[len(longest) // 2 : -1] in text
    return text in whole


class Recent(deque[Original]):
    """The players' posts that could yet be copied."""

    def add(self, post: Original) -> None:
        while self and post.message_id - self[0].message_id > WINDOW:
            self.popleft()
        self.append(post)
