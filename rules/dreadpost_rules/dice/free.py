"""A free roll: text and a source of randomness in, the result as it is shown out."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from dreadpost_rules.dice.notation import read_as
from dreadpost_rules.dice.roller import Below, Roller
from dreadpost_rules.dice.spelling import spelt
from dreadpost_rules.dice.terms import Handful, Roll, Term, Verdict
from dreadpost_rules.model import OverLimit

_GAP = "\0"
Escape = Callable[[str], str]


class Rolled(NamedTuple):
    totals: list[int]
    # Markdown, with a line for each total.
    shown: str
    # For each total. None where its roll has no target.
    verdicts: list[Verdict | None]


class _Prepared(NamedTuple):
    roll: Roll
    comment: str
    # The spelling, cut where faces go.
    pieces: list[str]
    # The target, with the sum that gave it.
    against: str


_Result = tuple[_Prepared, list[list[str]], int, Verdict | None]


class _Grading(Roller):
    """Also notes how one part of a roll fell."""

    watched: Term | None = None
    natural = tops = 0

    def total(self, term: Term) -> int:
        total = super().total(term)
        if term is self.watched:
            top = str(term.faces[-1]) if isinstance(term, Handful) else ""
            self.natural, self.tops = total, [face.strip("~!✓") for face in self.shown[-1]].count(top)
        return total

    def judge(self, roll: Roll) -> tuple[int, Verdict | None]:
        self.watched = roll.natural
        total = self.total(roll.term)
        return total, roll.verdict(total, self.natural, self.tops)


def roll(text: str, below: Below, escape: Escape = str, room: int = 2000) -> Rolled:
    """`escape` makes comments and labels safe to show. `room` is in UTF-16 units. Raises `Refused` or `Mistake`."""
    text, rolls = _read(text, escape)
    return _thrown(Roller(text, below), rolls, room)


def throw(text: str, rolls: Sequence[Roll], below: Below, escape: Escape = str, room: int = 2000) -> Rolled:
    """The same, for rolls that have been read from `text` already."""
    return _thrown(_Grading(text, below), [_prepared(each, escape) for each in rolls], room)


def _thrown(roller: Roller, rolls: list[_Prepared], room: int) -> Rolled:
    results: list[_Result] = []
    totals, verdicts = [], []
    for prepared in rolls:
        for _ in range(prepared.roll.repeats):
            faces = roller.shown = []
            total, verdict = roller.judge(prepared.roll)
            totals.append(total)
            verdicts.append(verdict)
            results.append((prepared, faces, total, verdict))
    shown = _lines(results, _whole)
    return Rolled(totals, shown if _fits(shown, room) else _shortened(results, room), verdicts)


@lru_cache(maxsize=1024)
def _read(text: str, escape: Escape) -> tuple[str, list[_Prepared]]:
    text, rolls = read_as(text)
    return text, [_prepared(each, escape) for each in rolls]


def _prepared(roll: Roll, escape: Escape) -> _Prepared:
    working = f" ({spelt(roll.target_term, escape)})" if not isinstance(roll.target_term, int | None) else ""
    comment, pieces = roll.comment and f"“{escape(roll.comment)}”", spelt(roll.term, escape, _GAP).split(_GAP)
    target = roll.target
    against = f"{target.partial}/{target.number}" if target and target.partial and roll.usual else f"{target}{working}"
    return _Prepared(roll, comment, pieces, against)


def _whole(pieces: list[str], faces: list[list[str]]) -> str:
    text = pieces[0]
    for place, some in enumerate(faces, 1):
        text += f" ({', '.join(some) or 'none'}){pieces[place]}"
    return text


def _lines(results: list[_Result], working: Callable[[list[str], list[list[str]]], str]) -> str:
    lines, last = [], None
    for prepared, faces, total, verdict in results:
        line = f"{working(prepared.pieces, faces)} = **{total}**"
        if verdict and not prepared.roll.quiet:
            line += f" vs {prepared.against}: **{verdict}**" if prepared.roll.target else f": **{verdict}**"
        if prepared.comment and prepared is not last:
            line = prepared.comment + (" " if prepared.roll.repeats == 1 else "\n") + line
        lines.append(line)
        last = prepared
    return "\n".join(lines)


def _fits(text: str, room: int) -> bool:
    return len(text) * 2 <= room or len(text.encode("utf-16-le", "replace")) <= room * 2


def _shortened(results: list[_Result], room: int) -> str:
    """Gives up the later faces, then the working, then the comments, and never a total."""
    for most in (100, 30, 10, 3):
        cut = [
            (prepared, [_first(most, some) for some in faces], total, verdict)
            for prepared, faces, total, verdict in results
        ]
        if _fits(shown := _lines(cut, _whole), room):
            return shown
    bare: list[_Result] = [
        (prepared._replace(comment="", against=str(prepared.roll.target)), faces, total, verdict)
        for prepared, faces, total, verdict in results
    ]
    for shown in (
        _lines(results, lambda pieces, _: "".join(pieces)),
        _lines(results, lambda *_: "…"),
        _lines(bare, lambda *_: "…"),
    ):
        if _fits(shown, room):
            return shown
    raise OverLimit("Those totals have too many digits for one message. Use smaller numbers or fewer repeats.")


def _first(most: int, faces: list[str]) -> list[str]:
    return faces if len(faces) <= most + 1 else [*faces[:most], f"and {len(faces) - most} more"]
