"""What the players wrote, and what should have become of it. It knows texts only by the unique word in each."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum

WORD = re.compile(r"Zq\d+x", re.IGNORECASE)
# The first name in bold on the line, or an epilogue's heading, over a quotation.
_BYLINE = re.compile(r"<(?:b|h3)>([^<]*)(?:</b>(?:(?!</p>|<br).)*</p>|</h3>)(?=<blockquote>)")


class Fate(Enum):
    TOLD = "in the book once"
    OPEN = "in the book at most once"
    STRUCK = "out of the book"
    GONE = "stored nowhere"


@dataclass(eq=False)
class Game:
    title: str
    # By seat, every name that its character has had.
    names: dict = field(default_factory=lambda: defaultdict(set))
    vetoed: list = field(default_factory=list)
    written_after_the_end: set = field(default_factory=set)


@dataclass(eq=False)
class Post:
    """A message in the channel: a player's own, a proxy's copy of it, or the bot's for a /say."""

    writer: object
    game: Game
    seat: int | None
    # The fate of any prose in it.
    fate: Fate
    # What else it may go under, such as the narrator's name.
    voices: set = field(default_factory=set)
    # Each message that it has been. The last is in the channel.
    ids: list = field(default_factory=list)
    sender: str = "player"
    text: str = ""
    words: list = field(default_factory=list)
    # Those of its words that are story, and those that its writer may be asked about.
    prose: list = field(default_factory=list)
    doubted: list = field(default_factory=list)
    needs_reply: bool = False

    @property
    def is_unchanged(self):
        """Whether the story's copy is the message's, and has not been changed by itself."""
        return {*WORD.findall(self.text)} == {*self.words}


class Model:
    def __init__(self):
        self.games, self.standing, self.fates, self.posts = [], [], {}, {}
        # The ids of the messages that the bot has ever replied to.
        self.answered = set()

    def word(self, post, fate):
        word = f"Zq{len(self.fates)}x"
        self.fates[word], self.posts[word] = fate, post
        post.words.append(word)
        return word

    def drop(self, post):
        """Its words have been deleted or replaced."""
        self.fates |= dict.fromkeys(post.words, Fate.GONE)
        post.words, post.prose, post.doubted = [], [], []

    def told(self, post):
        return [word for word in post.words if self.fates[word] is Fate.TOLD]

    def change(self, post, old, new):
        self.fates |= {word: new for word in post.words if self.fates[word] in old}

    def erase(self, person):
        for post in {post for post in self.posts.values() if post.writer is person}:
            self.drop(post)
            post.fate, post.seat, post.needs_reply = Fate.GONE, None, False

    def check_book(self, game, book):
        told = defaultdict(list)
        for passage in book.split("<div")[1:]:
            parts = ["", *_BYLINE.split(passage)]
            for name, words in zip(parts[::2], parts[1::2], strict=True):
                for word in WORD.findall(words):
                    told[word].append(html.unescape(name))
        for word, fate in self.fates.items():
            post, names = self.posts[word], told[word]
            allowed = {Fate.TOLD: [1], Fate.OPEN: [0, 1]}.get(fate, [0]) if post.game is game else [0]
            assert len(names) in allowed, f"{word} should be {fate.value}, and {game.title} has it under {names}"
            right = game.names[post.seat] | post.voices
            assert fate is not Fate.TOLD or not names or {*names[0].split(", from ")} <= right, (
                f"{word} is under {names[0]!r}, and not {right}"
            )

    def check_database(self, contents):
        stored = {word.capitalize() for word in WORD.findall(contents)}
        kept = sorted(word for word in stored if self.fates[word] is Fate.GONE)
        assert not kept, f"{kept} should be {Fate.GONE.value}"

    def check_replies(self):
        for post in self.standing:
            assert not post.needs_reply or self.answered & {*post.ids}, f"{post.words} had neither dice nor a reply"
