"""A free roll: text and a source of randomness in, the result as it is shown out."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from dreadpost_rules.dice.notation import read_as
from dreadpost_rules.dice.roller import Below, Roller
from dreadpost_rules.dice.spelling import spelt
from dreadpost_rules.dice.terms import Target, Term
from dreadpost_rules.model import Refused

_GAP = "\0"
Escape = Callable[[str], str]


class Rolled(NamedTuple):
    totals: list[int]
    # Markdown, with a line for each total.
    shown: str
    # Whether each total meets its roll's target. None where there is no target.
    verdicts: list[bool | None]


class _Prepared(NamedTuple):
    term: Term
    repeats: int
    comment: str
    # The spelling, cut where faces go.
    pieces: list[str]
    target: Target | None


_Result = tuple[_Prepared, list[list[str]], int]


def roll(text: str, below: Below, escape: Escape = str, room: int = 2000) -> Rolled:
    """`escape` makes comments and labels safe to show. `room` is in UTF-16 units. Raises `Refused` or `Mistake`."""
    text, rolls = _prepare(text, escape)
    roller = Roller(text, below)
    results: list[_Result] = []
    totals, verdicts = [], []
    for prepared in rolls:
        for _ in range(prepared.repeats):
            faces = roller.shown = []
            totals.append(total := roller.total(prepared.term))
            verdicts.append(prepared.target.met_by(total) if prepared.target else None)
            results.append((prepared, faces, total))
    shown = _lines(results, _whole)
    return Rolled(totals, shown if _fits(shown, room) else _shortened(results, room), verdicts)


@lru_cache(maxsize=1024)
def _prepare(text: str, escape: Escape) -> tuple[str, list[_Prepared]]:
    text, rolls = read_as(text)
    return text, [
        _Prepared(term, repeats, comment and f"“{escape(comment)}”", spelt(term, escape, _GAP).split(_GAP), target)
        for term, repeats, comment, target, _ in rolls
    ]


def _whole(pieces: list[str], faces: list[list[str]]) -> str:
    text = pieces[0]
    for place, some in enumerate(faces, 1):
        text += f" ({', '.join(some) or 'none'}){pieces[place]}"
    return text


def _lines(results: list[_Result], working: Callable[[list[str], list[list[str]]], str]) -> str:
    lines, last = [], None
    for prepared, faces, total in results:
        line = f"{working(prepared.pieces, faces)} = **{total}**"
        if target := prepared.target:
            line += f" vs {target}: **{'success' if target.met_by(total) else 'failure'}**"
        if prepared.comment and prepared is not last:
            line = prepared.comment + (" " if prepared.repeats == 1 else "\n") + line
        lines.append(line)
        last = prepared
    return "\n".join(lines)


def _fits(text: str, room: int) -> bool:
    return len(text) * 2 <= room or len(text.encode("utf-16-le", "replace")) <= room * 2


def _shortened(results: list[_Result], room: int) -> str:
    """Gives up the later faces, then the working, then the comments, and never a total."""
    for most in (100, 30, 10, 3):
        cut = [(prepared, [_first(most, some) for some in faces], total) for prepared, faces, total in results]
        if _fits(shown := _lines(cut, _whole), room):
            return shown
    bare: list[_Result] = [(prepared._replace(comment=""), faces, total) for prepared, faces, total in results]
    for shown in (
        _lines(results, lambda pieces, _: "".join(pieces)),
        _lines(results, lambda *_: "…"),
        _lines(bare, lambda *_: "…"),
    ):
        if _fits(shown, room):
            return shown
    raise Refused("Those totals have too many digits for one message. Use smaller numbers or fewer repeats.")


def _first(most: int, faces: list[str]) -> list[str]:
    return faces if len(faces) <= most + 1 else [*faces[:most], f"and {len(faces) - most} more"]
