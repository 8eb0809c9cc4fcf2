"""The pages of /help: one for each command in the tree, and how typed words find a page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from discord import app_commands

from dreadpost.messages.text import lines, plain
from dreadpost_rules.names import fold

AnyCommand = app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu

_FILLER = re.compile("an?|and|are|can|do|does|happens|how|i|if|in|is|me|my|of|the|to|what|when|work|works")
_ENDING = re.compile(r"(?<=\w\w)(?:(?:ing|ion)?(?<!s)s|ing|ion|ed)$")
_IRREGULAR = {"dead": "die", "death": "die", "lost": "lose", "won": "win"}
# What people call the things that every game has, where the pages say it otherwise.
_ALSO_CALLED = {
    "/away": "afk vacation holiday absent busy travel",
    "/notify": "timezone notification mute stop ping quiet reminder",
    "/game leave": "quit exit",
    "/game skip": "kick remove player inactive",
    "/game join": "create creation character invite",
    "/game export": "download save book log archive",
    "/game settings": "pace speed",
    "/privacy": "delete data forget gdpr",
    "/portrait": "avatar picture",
    "/sheet": "inventory stats character",
    "/give": "trade swap",
    "/xcard": "x card",
    "/say": "spoiler markdown format",
}


class Page(NamedTuple):
    heading: str
    text: str
    # The title of its game, where that is not the one being played here.
    game: str = ""
    is_command: bool = False

    @property
    def name(self) -> str:
        return f"{self.game}: {self.heading}" if self.game and not self.is_command else self.heading


def command_pages(commands: Iterable[AnyCommand]) -> Iterator[Page]:
    for command in commands:
        if isinstance(command, app_commands.ContextMenu):
            how = f"Hold or right-click a message, and choose **Apps**, then **{command.name}**."
            yield Page(command.name, how, is_command=True)
        elif isinstance(command, app_commands.Group):
            inside = [each for each in command.walk_commands() if isinstance(each, app_commands.Command)]
            listed = (f"- `/{each.qualified_name}`: {plain(each.description)}" for each in inside)
            yield Page(f"/{command.qualified_name}", lines(f"{plain(command.description)}.", *listed), is_command=True)
            yield from command_pages(command.commands)
        else:
            options = (
                f"- `{option.display_name}`{' (needed)' * option.required}: {plain(option.description)}"
                for option in command.parameters
            )
            yield Page(f"/{command.qualified_name}", lines(f"{plain(command.description)}.", *options), is_command=True)


class _Score(NamedTuple):
    """How well a page answers a query. Each field only breaks ties in those before it."""

    exact_name: bool
    same_words: bool
    words_found: int
    ends_shared_command: bool
    all_in_heading: bool
    all_in_heading_or_synonyms: bool
    words_in_heading: int
    is_guide: bool
    # A group's page only repeats what its commands' pages say.
    not_only_listed: bool
    is_shared: bool
    brevity: int
    mentions: int


class _Query:
    def __init__(self, typed: str, *, unfinished: bool) -> None:
        self.typed, self.words, self.unfinished = typed, _words(typed), unfinished
        self.keywords = [word for word in self.words if not _FILLER.fullmatch(word)] or self.words
        self.stems = list(map(_stem, self.keywords))

    def counts(self, text: str) -> list[int]:
        """How often each keyword comes in a text."""
        found = _stems(text)
        return [
            sum(number for each, number in found.items() if each.startswith(stem))
            if self.unfinished and stem == self.stems[-1]
            else found[stem]
            for stem in self.stems
        ]

    def found(self, *texts: str) -> int:
        """How many of the keywords come in any of these texts."""
        return sum(map(any, zip(*map(self.counts, texts), strict=True)))

    def score(self, page: Page) -> _Score:
        # "Dying (rule 21)" is called "Dying".
        title, synonyms = _words(page.heading.partition(" (")[0]), _ALSO_CALLED.get(page.heading, "")
        stressed = " ".join(re.findall(r"\*\*(.+?)\*\*", page.text))
        in_heading, is_shared = self.found(page.name), not page.game
        ends_with_keywords = title[-len(self.keywords) :] == self.keywords
        return _Score(
            exact_name=self.typed == page.name or (page.is_command and fold(self.typed) == page.heading),
            same_words=self.words in (title, _words(page.name), _words(page.heading)),
            words_found=self.found(page.name, page.text, synonyms),
            ends_shared_command=page.heading.startswith("/") and is_shared and ends_with_keywords,
            all_in_heading=in_heading == len(self.stems),
            all_in_heading_or_synonyms=self.found(page.name, synonyms) == len(self.stems),
            words_in_heading=in_heading,
            is_guide=not page.is_command,
            not_only_listed=bool(in_heading) or "\n- `/" not in page.text,
            is_shared=is_shared,
            brevity=-len(title) if in_heading else 0,
            mentions=3 * sum(self.counts(stressed)) + sum(self.counts(page.text)) + sum(self.counts(synonyms)),
        )


def ranked(typed: str, pages: Iterable[Page], *, unfinished: bool = False) -> list[Page]:
    """The pages that have its words, the best first. With `unfinished`, the last may be the beginning of one."""
    query = _Query(typed, unfinished=unfinished)
    scored = sorted(((query.score(page), page) for page in pages), key=lambda pair: pair[0], reverse=True)
    # One word in a question of several is no answer.
    return [page for score, page in scored if score.exact_name or 2 * score.words_found > len(query.stems)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


@lru_cache(maxsize=1024)
def _stems(text: str) -> Counter[str]:
    # "Rules 15 to 20" has rule 17.
    spans = re.findall(r"\(rules (\d\d?) to (\d\d?)\)", text)
    between = [str(number) for first, last in spans for number in range(int(first), int(last))]
    return Counter(map(_stem, [*_words(text), *between]))


def _stem(word: str) -> str:
    """The same for tie, ties, tied and tying."""
    if word.isdigit():
        return word
    stem = re.sub(r"(?<=\w\w)e$", "", _ENDING.sub("", _IRREGULAR.get(word, word)))
    return re.sub(r"(?<=\w)y$", "i", re.sub(r"(\w)\1$", r"\1", stem))
