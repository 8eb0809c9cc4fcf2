"""Holds an export's story to its throws, and its words to its data."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_json

from dreadpost.export.reading import words_of
from dreadpost.messages.markdown import parse
from dreadpost.messages.telling import tell
from dreadpost_rules.dice.keyed import Throw
from dreadpost_rules.dice.ledger import Recorded, ShowsDice
from dreadpost_rules.dice.luck import Luck, luck
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import KINDS, Seat
from dreadpost_rules.personal import Mark, texts
from dreadpost_rules.table.asides import Posted


class Shown(NamedTuple):
    """An entry of the story."""

    move: int
    stored: dict[str, Any]
    words: str
    # None if its data is not that of its kind.
    event: Event | None = None
    # This release's words for it.
    retold: str = ""


def shown(move: int, stored: dict[str, Any], words: str) -> Shown:
    fields, unread = dict(stored), Shown(move, stored, words)
    try:
        kind = KINDS[fields.pop("kind")]
        if issubclass(kind, Posted):
            fields.setdefault("message", 0)
        # Strictly, or a face written as "6" would be shown without being one of the numbers that the ledger pins.
        event = kind.model_validate_json(to_json(fields), strict=True)
        return Shown(move, stored, words, event, words_of(tell(event))) if isinstance(event, Event) else unread
    except (LookupError, ValueError, TypeError):
        return unread


def dice_faults(story: Sequence[Shown], throws: Sequence[Recorded]) -> Iterator[str]:
    """Not even the bot's host can show a face that was not thrown, or show one twice."""
    for entry, dice in _aligned(story, throws):
        if dice is None:
            yield f"Altered in the story: move {entry.move} shows dice that it did not throw."


def _aligned(
    story: Sequence[Shown], throws: Sequence[Recorded]
) -> Iterator[tuple[Shown, list[tuple[str, Throw]] | None]]:
    """Each entry that shows dice, with the name on each die and the throw that it came from."""
    unshown: dict[int, list[tuple[int, Throw]]] = {}
    for move, undone, throw in throws:
        if not undone:
            unshown.setdefault(move, []).extend((face, throw) for face in throw.faces)
    for entry in story:
        if not isinstance(entry.event, ShowsDice):
            continue
        dice, left = list(entry.event.dice_shown()), unshown.get(entry.move, [])
        faces, thrown = [face for _, face in dice], [face for face, _ in left]
        start = next((at for at in range(len(left) + 1) if thrown[at : at + len(faces)] == faces), None)
        if start is None:
            yield entry, None
        else:
            yield entry, [(name, throw) for (name, _), (_, throw) in zip(dice, left[start:], strict=False)]
            del left[start : start + len(dice)]


def seat_faults(story: Sequence[Shown], throws: Sequence[Recorded], cast: Mapping[str, Seat]) -> Iterator[str]:
    """A roll is shown under the name of a character who had its seat."""
    taken = Counter[str]()
    for entry in story:
        if entry.event and not isinstance(entry.event, Writing):
            for text, mark, _ in texts(entry.stored, type(entry.event)):
                taken[text] += mark == Mark("own name")
    for entry, dice in _aligned(story, throws):
        for name, seat in {(name, throw.seat) for name, throw in dice or () if throw.seat and not throw.secret}:
            # A name can be given up, and then taken by somebody else.
            if cast.get(name) != seat and (taken[name] < 2 if name in cast else name not in taken):
                yield f"Altered in the story: move {entry.move} gives the dice of seat {seat} to {name}."


def luck_faults(
    rows: Sequence[tuple[str, Luck]], throws: Sequence[Recorded], cast: Mapping[str, Seat]
) -> Iterator[str]:
    # Release 0.1.0 counted undone dice too, each once.
    every = {
        throw._replace(first=index, faces=(face,))
        for _, _, throw in throws
        for index, face in enumerate(throw.faces, throw.first)
    }
    stated = Counter((cast.get(name), row) for name, row in rows)
    for table in (luck(every), luck(throw for _, undone, throw in throws if not undone)):
        if stated == Counter((seat, row) for seat, row in table.items() if seat in cast.values()):
            return
    yield "Altered: the luck table does not follow from the throws."


def word_faults(entry: Shown) -> Iterator[str]:
    """Only what holds in every release's wording: a player's text, and a roll's names and numbers."""
    event = entry.event
    ours, theirs = _parted(entry.words)
    retold, quoted = _parted(entry.retold)
    if isinstance(event, Writing) and _letters(theirs) not in (_letters(event.text), _letters(quoted)):
        yield f"Altered in the story: the words for move {entry.move} are not what their author wrote."
    if isinstance(event, ShowsDice | Writing):
        dice = list(event.dice_shown()) if isinstance(event, ShowsDice) else []
        numbers = _numbers(ours)
        if not (_within(numbers, _numbers(retold)) and _within((str(face) for _, face in dice), numbers)):
            yield f"Altered in the story: the words for move {entry.move} show other numbers."
        if any(_letters(name) not in _letters(ours) for name, _ in dice):
            yield f"Altered in the story: the words for move {entry.move} name somebody else."


def is_doubtful(entry: Shown) -> bool:
    """Its words have a number that neither its data nor this release's words have."""
    return not {*_numbers(entry.words)} <= {*_numbers(f"{to_json(entry.stored).decode()} {entry.retold}")}


def _parted(words: str) -> tuple[str, str]:
    """The bot's own words, and those that it quotes. Mentions and times are neither."""
    spans = [span for span in parse(words) if span.kind not in ("line", "link")]
    ours = " ".join(span.text for span in spans if not span.quote and span.kind != "tag")
    return ours, "".join(span.text for span in spans if span.quote)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _numbers(text: str) -> list[str]:
    """A run of dice that is written as "1 ×13" counts as thirteen ones."""
    return [number for number, times in re.findall(r"(\d+)(?:[ `]×(\d{1,3}))?", text) for _ in range(int(times or 1))]


def _within(some: Iterable[str], others: Iterable[str]) -> bool:
    """They are all there, and in this order."""
    left = iter(others)
    return all(item in left for item in some)
