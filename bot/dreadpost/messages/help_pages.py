"""The pages of /help: one for each command in the tree, and how typed words find a page."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import mul
from typing import Any, NamedTuple

from discord import app_commands

from dreadpost.messages.text import lines, plain
from dreadpost_rules.names import fold

AnyCommand = app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu

_FILLER = frozenset(
    """a about again all am an and any anything are as at be been bot but by can could did do does for from get got
    had happens has have here how i if in into is it its just me mean means my need of on or our play playing should
    so some someone something supposed than that the their them there these they this to us use want was we what
    when where which who why will with work works would you your""".split()  # noqa: SIM905
)
_CONTRACTION = re.compile(r"\b\w+n['’]t\b|['’](?:s|m|d|ll|re|ve)\b")
_ENDING = re.compile(r"(?<=\w\w)(?:(?:ing|ion)?(?<!s)s|ing|ion|ed)$")
_IRREGULAR = {
    "dead": "die",
    "death": "die",
    "died": "die",
    "dying": "die",
    "lost": "lose",
    "won": "win",
    "gave": "give",
    "took": "take",
    "taken": "take",
    "made": "make",
    "found": "find",
    "fled": "flee",
    "beaten": "beat",
}
# A word counts for this much in a page's heading or keywords, where one in its text counts for up to 1.
_NAMED = 2.0


class Page(NamedTuple):
    heading: str
    text: str
    # The title of its game, where that is not the one being played here.
    game: str = ""
    is_command: bool = False
    # What else people call its subject: words and phrases, with commas between.
    keywords: str = ""

    @property
    def title(self) -> str:
        """Its heading, less any rule numbers."""
        return self.heading.partition(" (")[0]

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


class _Indexed(NamedTuple):
    """A page's stems."""

    # Its heading and each of its keywords.
    names: frozenset[tuple[str, ...]]
    # What it defines, in bold.
    terms: frozenset[tuple[str, ...]]
    # How much each stem counts for.
    weights: dict[str, float]


class _Score(NamedTuple):
    """How well a page answers a query. Each field only breaks ties in those before it."""

    exact_name: bool
    is_keyword: bool
    same_words: bool
    ends_shared_command: bool
    is_named: bool
    relevance: float
    is_guide: bool


def ranked(typed: str, pages: Iterable[Page], *, unfinished: bool = False) -> list[Page]:
    """The pages that answer it, the best first. With `unfinished`, the last word may be the beginning of one.

    As in BM25, a word counts for more the fewer pages have it.
    """
    indexed, words = {page: _index(page) for page in pages}, _words(typed)
    known = Counter(stem for index in indexed.values() for stem in index.weights)
    phrase = _phrase(typed)
    # For each word, the stems that it may stand for.
    forms = [
        [each for each in known if each.startswith(stem)] if unfinished and stem == phrase[-1] else [stem]
        for stem in dict.fromkeys(phrase)
    ]
    rarity = [math.log(1 + len(indexed) / max([1, *(known[each] for each in stems)])) for stems in forms]
    scores = {}
    for page, index in indexed.items():
        found = [max((index.weights.get(each, 0) for each in stems), default=0) for stems in forms]
        # A name that is in the question whole, as "take damage" is in "how do I take fire damage".
        inside = max((len(name) for name in index.names | index.terms if set(name) <= set(phrase)), default=1)
        score = _Score(
            exact_name=typed == page.name or (page.is_command and fold(typed) == page.heading),
            is_keyword="/" not in typed and words in map(_words, page.keywords.split(",")) and bool(words),
            same_words=words in (_words(page.title), _words(page.name), _words(page.heading)),
            ends_shared_command=page.heading.startswith(("/game ", "/gm ")) and _words(page.title)[1:] == words,
            is_named=phrase in index.names,
            relevance=sum(map(mul, found, rarity)) * (1 + inside) * (0.8 if page.is_command else 1),
            is_guide=not page.is_command,
        )
        # One passing word in a question of several is no answer.
        if score.exact_name or max(found, default=0) >= _NAMED or 2 * sum(map(bool, found)) > len(found):
            scores[page] = score
    return sorted(scores, key=scores.__getitem__, reverse=True)


@lru_cache(maxsize=1024)
def _index(page: Page) -> _Indexed:
    names = {_phrase(name) for name in (page.title, *page.keywords.split(","))} - {()}
    terms = {_phrase(term) for term in re.findall(r"\*\*(.+?)\*\*", page.text)} - {()}
    counts = _stems(f"{page.name} {page.text}")
    # A group's page only repeats what its commands' pages say.
    if page.is_command and "\n- `/" in page.text:
        return _Indexed(frozenset(names), frozenset(), dict.fromkeys(_phrase(page.title), 0.1))
    weights = {stem: count / (count + 0.5 + counts.total() / 200) for stem, count in counts.items()}
    for phrases, weight in ((terms, 1.0), (names, _NAMED)):
        # A word of a longer name is only a share of it.
        for stem, share in {stem: 1 / len(each) for each in sorted(phrases, key=len)[::-1] for stem in each}.items():
            weights[stem] = weights.get(stem, 0) + weight * share
    return _Indexed(frozenset(names), frozenset(terms), weights)


def _phrase(text: str) -> tuple[str, ...]:
    """The stems of the words that carry its meaning."""
    words = _words(text)
    return tuple(map(_stem, [word for word in words if word not in _FILLER] or words))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _CONTRACTION.sub("", fold(text)))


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
