"""What a Discord message holds for a game: its reading, its pictures and whether it names the bot."""

import re
import zlib
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import discord

from dreadpost.messages import reader
from dreadpost.messages.reader import Doubt, Reading, tidied
from dreadpost.messages.text import unquoted

_SINGLE_BRACKETS = re.compile(r"(?<![\\\[])\[([^\[\]\n]{1,80})(?:\](?!\()|$)", re.MULTILINE)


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
    # What its writer must be asked about, and the moves that wait on their answer.
    doubt: Doubt | None = None
    doubtful: tuple[str, ...] = ()

    @classmethod
    def of(cls, reading: Reading) -> "Words":
        return cls(
            reading.story,
            reading.moves,
            spoiler=reading.has_spoiler,
            doubt=reading.doubt,
            doubtful=reading.doubtful_moves,
            command=reading.command,
            options=reading.options,
        )

    @classmethod
    def read(cls, content: str) -> "Words":
        return cls.of(reader.read(content))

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
    def in_question(self) -> str:
        """Its doubtful moves, as they are kept until their writer answers. The brackets tell them from refused ones."""
        return f"[{self._replace(moves=self.doubtful).written}]"

    @property
    def checksum(self) -> int:
        """Of its brackets, whose words the journal does not keep."""
        return zlib.crc32("\n".join((*self.moves, *self.doubtful)).encode(errors="replace"))

    @property
    def nearly_a_move(self) -> str:
        """What stands in single brackets, in a post with no others. Only the game can tell a move from `[sighs]`."""
        if self.moves or self.doubt or "[" not in self.text:
            return tidied(self.options)[:300].strip("[]") if self.command == "roll" else ""
        singles = map(tidied, reversed(_SINGLE_BRACKETS.findall(unquoted(self.text).replace("\\ [", "\\  "))))
        return next((words for words in singles if any(map(str.isalpha, words))), "")


def without_single_brackets(text: str, moves: Collection[str]) -> str:
    """The story, less the single brackets that turned out to hold these moves."""
    doubled = _SINGLE_BRACKETS.sub(lambda found: f"[[{found[1]}]]" if tidied(found[1]) in moves else found[0], text)
    return reader.read(doubled).settled(meant=True)


def words_of(message: discord.Message, bot_id: int, tree: discord.app_commands.CommandTree[Any]) -> Words:
    content, mentions = re.subn(rf"<@!?{bot_id}> ?", "", message.content) if message.mentions else (message.content, 0)
    if role := own_role_in(message, bot_id):
        content, mentions = re.subn(rf"<@&{role}> ?", "", content)
    reading = reader.read(content, tree.get_command, [user.id for user in message.mentions if user.bot])
    words = Words.of(reading)
    # A picture under nothing but an aside or a command belongs to that.
    in_character = words.text or words.moves or not content.strip()
    # An attachment's signature expires, and Discord renews a link that has none.
    images = [
        file.url.partition("?")[0]
        for file in message.attachments
        if in_character and (file.content_type or "").startswith("image/")
    ]
    return words._replace(images=tuple(images), addressed=bool(mentions))


def own_role_in(message: discord.Message, bot_id: int) -> int:
    """Discord gives a bot a role of the same name, and offers both to whoever types that."""
    return next((role.id for role in message.role_mentions if role.tags and role.tags.bot_id == bot_id), 0)


def edited(message: discord.Message) -> float:
    return message.edited_at.timestamp() if message.edited_at else 0
