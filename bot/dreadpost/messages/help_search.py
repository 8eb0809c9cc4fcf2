"""Ranks the pages of /help against a question, by BM25 over their names and their text."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from dreadpost.messages.help_pages import Page
from dreadpost.messages.help_words import FILLER, PLEA, SYNONYMS, WEAK
from dreadpost_rules.names import fold

SAFETY_PAGE = "Safety and privacy"
_NEGATION = re.compile(r"\b(?:\w+n't|(?:ca|wo|do|did|does|is|are|was|has|have)nt|cannot)\b")
_CONTRACTION = re.compile(r"'(?:s|m|d|ll|re|ve)\b")
_MOST_WORDS = 30
# How much a term counts for in a page's title or keywords, or in bold, where one in its text counts for up to 1.
_NAMED, _BOLD = 1.5, 0.3
# How much a word counts for as a synonym or a misspelling, and a pair of words on top of each alone.
_SYNONYM, _TYPO, _PAIR = 0.7, 0.6, 0.6
# A rule says more than its command. Outside a game, what all games share is likelier to be meant.
_COMMAND, _OTHER_GAME = 0.85, 0.6
# A page is clearly the best if it is this far ahead of the next, and has this share of the question.
_CLEAR_LEAD, _CLEAR_SHARE = 1.5, 0.5


class Found(NamedTuple):
    # The best first.
    pages: list[Page]
    is_clear: bool


class _Index(NamedTuple):
    # For each stem and pair of stems, what it scores for each page that has it.
    scores: dict[str, dict[int, float]]
    # The pages that a whole question may be the name of, the likeliest first.
    named: dict[str, list[int]]
    # Every word as it is spelt.
    words: list[str]


def search(question: str, pages: Iterable[Page], *, unfinished: bool = False) -> Found:
    """With `unfinished`, the last word may be the beginning of one."""
    pages = tuple(pages)
    index, words = _index(pages), _words(question)[:_MOST_WORDS]
    begun = words[-1] if unfinished and words else ""
    meanings = [_meanings(word, index, word == begun) for word in words]
    singles = [each for word, each in zip(words, meanings, strict=True) if word not in WEAK or word == begun]
    pairs = [
        {f"{a} {b}": _PAIR * first[a] * second[b] for a in first for b in second}
        for first, second in pairwise(meanings)
    ]
    matches = [_matches(each, index) for each in (*singles, *pairs)]
    totals: defaultdict[int, float] = defaultdict(float)
    for match in matches:
        for number, score in match.items():
            totals[number] += score
    named = index.named.get(fold(question)) or index.named.get(_name(question), [])
    if not named and PLEA.search(_NEGATION.sub("not", fold(question))):
        named = index.named.get(fold(SAFETY_PAGE), [])
    if not named and question.startswith("!"):
        named = index.named.get("!", [])
    order = list(dict.fromkeys([*named, *sorted(totals, key=lambda number: (-totals[number], number))]))
    best, second, *_ = *(totals[number] for number in order[:2]), 0, 0
    answered = sum(order[0] in match for match in matches[: len(singles)]) if order else 0
    is_ahead = best > _CLEAR_LEAD * second and answered >= _CLEAR_SHARE * len(singles)
    # Outside a game, one name may be that of a page in each.
    is_clear = len({pages[number].game for number in named}) == 1 if named else is_ahead
    return Found([pages[number] for number in order], is_clear)


def _meanings(word: str, index: _Index, unfinished: bool) -> dict[str, float]:
    """The stems that a typed word may stand for, and how likely each is."""
    stem = _stem(word)
    found = dict.fromkeys(_synonyms().get(stem, ()), _SYNONYM)
    if unfinished:
        found |= {_stem(each): _SYNONYM for each in index.words if each.startswith(word)}
    if not (found or stem in index.scores or word in WEAK or len(word) < 4):
        # People seldom miss the first letter, and this is far quicker.
        alike = [each for each in index.words if each[0] == word[0]]
        found = {_stem(each): _TYPO for each in get_close_matches(word, alike, 1, 0.8)}
    return found | {stem: 1}


def _matches(terms: dict[str, float], index: _Index) -> dict[int, float]:
    """Each page's score for the best of these terms that it has."""
    best: dict[int, float] = {}
    for term, weight in terms.items():
        for number, score in index.scores.get(term, {}).items():
            best[number] = max(best.get(number, 0), weight * score)
    return best


@lru_cache(maxsize=8)
def _index(pages: tuple[Page, ...]) -> _Index:
    scores: dict[str, dict[int, float]] = {}
    for number, page in enumerate(pages):
        prior = (_COMMAND if page.is_command else 1) * (_OTHER_GAME if page.game else 1)
        for term, weight in _weights(page).items():
            scores.setdefault(term, {})[number] = prior * weight
    for term, having in scores.items():
        rarity = math.log(1 + len(pages) / (len(having) + 1))
        scores[term] = {number: rarity * weight for number, weight in having.items()}
    named: dict[str, list[int]] = {}
    for names in zip(*map(_names, pages), strict=True):
        for number, each in enumerate(names):
            for name in filter(None, each):
                named.setdefault(name, []).append(number)
    words = {word for page in pages for word in _words(f"{page.name} {page.text} {page.keywords}")}
    return _Index(scores, named, sorted(words))


def _names(page: Page) -> tuple[list[str], ...]:
    """What opens this page outright, from the surest kind of name to the least."""
    keywords, short = page.keywords.split(","), re.sub("^/(game |gm )?", "", page.title)
    return [fold(page.name)], [*map(fold, keywords)], [fold(page.title.lstrip("/"))], [*map(_name, (short, *keywords))]


def _weights(page: Page) -> dict[str, float]:
    # A group's page only repeats what its commands' pages say.
    if page.is_command and "\n- `/" in page.text:
        return {}
    # "Rules 15 to 20" has rule 17.
    spans = re.findall(r"\(rules (\d\d?) to (\d\d?)\)", page.heading)
    between = " ".join(f"rule {number}" for first, last in spans for number in range(int(first), int(last) + 1))
    counts = Counter(_terms(f"{page.name} {between} {page.text}"))
    damping = 0.6 + counts.total() / 250
    weights = {term: count / (count + damping) for term, count in counts.items()}
    for phrases, weight in (
        (re.findall(r"\*\*(.+?)\*\*", page.text), _BOLD),
        ([page.title, *page.keywords.split(",")], _NAMED),
    ):
        # A word of a longer name is only a share of it.
        sizes = sorted(((len(phrase.split()), phrase) for phrase in phrases), reverse=True)
        shares = {term: 1 if " " in term else size**-0.6 for size, phrase in sizes for term in _terms(phrase)}
        weights |= {term: weights.get(term, 0) + weight * share for term, share in shares.items()}
    return weights


def _terms(text: str) -> list[str]:
    """Its stems, and each pair of neighbours."""
    words = _words(text)
    return [*(_stem(word) for word in words if word not in WEAK), *map(" ".join, pairwise(map(_stem, words)))]


def _name(text: str) -> str:
    return " ".join(_words(text))


def _words(text: str) -> list[str]:
    text = _CONTRACTION.sub("", _NEGATION.sub("not", fold(text)))
    return [word for word in re.findall(r"[^\W_]+", text) if word not in FILLER]


@cache
def _synonyms() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for group in SYNONYMS.split(","):
        stems = set(map(_stem, group.split()))
        for stem in stems:
            found.setdefault(stem, set()).update(stems)
    return found


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    from Stemmer import Stemmer

    return str(Stemmer("english", 0).stemWord(word))
