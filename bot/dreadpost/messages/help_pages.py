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


def ranked(typed: str, pages: Iterable[Page], *, unfinished: bool = False) -> list[Page]:
    """The pages that have its words, the best first. With `unfinished`, the last may be the beginning of one."""
    words = _words(typed)
    telling = [word for word in words if not _FILLER.fullmatch(word)] or words
    wanted = list(map(_stem, telling))

    def count(stems: Counter[str], stem: str) -> int:
        if unfinished and stem == wanted[-1]:
            return sum(number for each, number in stems.items() if each.startswith(stem))
        return stems[stem]

    def score(page: Page) -> tuple[float, ...]:
        # "Dying (rule 21)" is called "Dying".
        title = _words(page.heading.partition(" (")[0])
        heading, text = _stems(page.name), _stems(page.text)
        stressed = _stems(" ".join(re.findall(r"\*\*(.+?)\*\*", page.text)))
        other_name = _stems(_ALSO_CALLED.get(page.heading, ""))
        is_called_so = bool(wanted) and all(count(other_name, stem) or count(heading, stem) for stem in wanted)
        text = text + other_name
        in_heading = sum(bool(count(heading, stem)) for stem in wanted)
        return (
            typed == page.name or (page.is_command and fold(typed) == page.heading),
            words in (title, _words(page.name), _words(page.heading)),
            sum(bool(count(heading, stem) or count(text, stem)) for stem in wanted),
            page.heading.startswith("/") and not page.game and title[-len(telling) :] == telling,
            in_heading == len(wanted),
            is_called_so,
            in_heading,
            not page.is_command,
            # A group's page only repeats what its commands' pages say.
            bool(in_heading) or "\n- `/" not in page.text,
            not page.game,
            -len(title) if in_heading else 0,
            sum(3 * count(stressed, stem) + count(text, stem) for stem in wanted),
        )

    scored = sorted(((score(page), page) for page in pages), key=lambda pair: pair[0], reverse=True)
    # One word in a question of several is no answer.
    return [page for (exact, _, found, *_), page in scored if exact or 2 * found > len(wanted)]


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
