"""Finding one person's words in a stored game by their marks, and taking them out.

No number changes and no list moves, so the dice still check and the seal stays as it was.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from dreadpost_rules.audience import Audience
from dreadpost_rules.game import State
from dreadpost_rules.model import KINDS, Seat
from dreadpost_rules.names import fold
from dreadpost_rules.personal import Mark, Renaming, rewrite, texts
from dreadpost_rules.table.admission import AnswerGiven
from dreadpost_rules.table.asides import FreeRolled, Posted
from dreadpost_rules.table.events import SeatGiven
from dreadpost_rules.table.removal import SeatEmptied
from dreadpost_rules.table.withdrawal import alias

ERASED = "(erased)"
# A number follows, which keeps the names on one sheet apart.
ERASED_LABEL = "erased\xa0"
_LABELS = ("label", "table label")
# In place of a sheet's name, for a label that is on no open one.
_THE_TABLE = ""
Stored = dict[str, Any]


class Turn(NamedTuple):
    """A move of the journal, as it is stored."""

    move: int
    at: int
    actor: Seat | None
    command: Stored
    events: list[Stored]


def seats_held(turns: Sequence[Turn], seat: Seat) -> list[Seat]:
    """Where whoever now sits in `seat` sat for each turn. A substitute changes places with the player."""
    held = []
    for turn in reversed(turns):
        for event in reversed(turn.events):
            if event["kind"] in (SeatGiven.kind, SeatEmptied.kind):
                seat = {event["seat"]: event["guest"], event["guest"]: event["seat"]}.get(seat, seat)
        held.append(seat)
    return held[::-1]


def _maker(turn: Turn) -> Seat | None:
    """The move that lets somebody in is made by the GM, but what it brings is the newcomer's."""
    return next((each["made_for"] for each in turn.events if each["kind"] == AnswerGiven.kind), None) or turn.actor


def told(event: Stored, seat: Seat) -> bool:
    return list(event["to"]) == ["seat", seat]


class Eraser:
    def __init__(self, turns: Sequence[Turn], seat: Seat, others: Collection[str], mechanics: Iterable[str]) -> None:
        """`others` are the names of the characters that other people play now, and `mechanics` are the rules'."""
        turns = [turn._replace(actor=_maker(turn)) for turn in turns]
        self._turns, self._others = turns, set(others)
        self._held = seats_held(turns, seat)
        self._given_away: set[str] = set()
        by_turn = list(self._names_by_turn())
        self._names = [[name for name in names if name not in self._given_away] for names in by_turn]
        # Each name keeps an alias of its own, and the last has the one that the table was told.
        newest_first = dict.fromkeys(name for names in reversed(self._names) for name in reversed(names))
        self._aliases = {name: alias(seat) + (f".{age}" if age else "") for age, name in enumerate(newest_first)}
        self._labels: dict[str, str] = {}
        # What they typed, and what others did. The first move brings only what is bundled with the game.
        self._typed: set[str] = set()
        self._typed_by_others: set[str] = set()
        prose = set()
        for turn, held in zip(turns, self._held, strict=True):
            theirs = turn.actor == held and turn.move > 1
            for text, mark, _ in texts(turn.command, KINDS[turn.command["kind"]]):
                (self._typed if theirs else self._typed_by_others).add(fold(text))
                if theirs and mark and mark.kind == "prose":
                    prose.add(fold(text))
        self._prose = _any_of(prose - self._typed_by_others)
        needed = set(mechanics)
        self._coined = {(sheet, text) for sheet, text in self._labels_on_other_sheets() if text not in needed}

    def turns(self) -> Iterator[Turn]:
        for turn, held, names in zip(self._turns, self._held, self._names, strict=True):
            events = [self._event(event, held, names, turn.actor == held) for event in turn.events]
            yield turn._replace(command=self._command(turn, held, names), events=events)

    def state(self, state: State) -> Stored:
        names = [name for names in self._names[-1:] for name in names if name not in self._others]
        stored = state.model_dump(mode="json")
        erased: Stored = rewrite(stored, type(state), partial(self._edit, names))
        table, motions = erased["table"], stored["table"]["motions"]
        # An undo would bring the words back, and a vote that has lost its question cannot go on.
        table["steps"], table["motions"] = [], [motion for motion in table["motions"] if motion in motions]
        return erased

    def _names_by_turn(self) -> Iterator[list[str]]:
        """The names that are theirs in each move. A name that somebody else takes later is not."""
        names: list[str] = []
        for turn, held in zip(self._turns, self._held, strict=True):
            for event in turn.events:
                kind = KINDS[event["kind"]]
                given = {text: turn.actor == held for text, mark, _ in texts(event, kind) if mark == Mark("own name")}
                if issubclass(kind, Renaming) and (renamed := kind.unpack(event).renamed()):
                    given[renamed[1]] = renamed[0] in names
                if issubclass(kind, SeatGiven) and event["guest"] == held:
                    given[event["name"]] = True
                # A character that they gave away, and that is still played, is no longer theirs to erase.
                elif issubclass(kind, SeatGiven) and event["seat"] == held and event["name"] in self._others:
                    self._given_away.add(event["name"])
                if given:
                    names = [name for name in names if name not in given] + [name for name in given if given[name]]
            yield names

    def _labels_on_other_sheets(self) -> Iterator[tuple[str, str]]:
        """What they were the first to type anywhere but on another player's open sheet, with where that was."""
        seen: set[tuple[str, str]] = set()
        for turn, held in zip(self._turns, self._held, strict=True):
            found = [
                (text, self._sheets(mark, named, secret=Audience(*event["to"]).secret))
                for event in turn.events
                for text, mark, named in texts(event, KINDS[event["kind"]])
                if mark and mark.kind in _LABELS
            ]
            labels = {(sheet, text) for text, sheets in found for sheet in sheets}
            if turn.actor != held or turn.move == 1:
                seen |= {(_THE_TABLE, text) for text, _ in found}
            elif new := labels - seen:
                typed = _words(" ".join(text for text, _, _ in texts(turn.command | {"kind": ""}, Any)))
                yield from ((sheet, text) for sheet, text in new if _words(text) & typed)
            seen |= labels

    def _sheets(self, mark: Mark, named: str | None, *, secret: bool) -> list[str]:
        """Where a label may stand. A secret event does not say whether an entry or its whole sheet is hidden."""
        if named is None or mark.kind == "table label":
            return [_THE_TABLE]
        return [_kind(named)] * (named not in self._others) + [_THE_TABLE] * secret

    def _command(self, turn: Turn, held: Seat, names: list[str]) -> Stored:
        """Nothing reads a command back, so one of theirs keeps only its kind, and one about them only its prose."""
        kind = KINDS[turn.command["kind"]]
        if turn.move == 1:
            return turn.command
        if turn.actor == held:
            return {"kind": kind.kind}
        if not any(self._quotes(text, names) for text, mark, _ in texts(turn.command, kind) if not mark):
            return turn.command
        erased: Stored = rewrite(turn.command, kind, lambda text, mark, _: text if mark else ERASED)
        return erased

    def _event(self, event: Stored, held: Seat, names: list[str], own_move: bool) -> Stored:
        kind, author = KINDS[event["kind"]], event.get("author")
        wrote = own_move if kind is FreeRolled else None if author is None else author == held
        edit = partial(
            self._edit,
            names,
            wrote=wrote,
            voice=event.get("name") if wrote else None,
            private=told(event, held),
            secret=Audience(*event["to"]).secret,
            own_move=own_move,
        )
        erased: Stored = rewrite(event, kind, edit)
        if wrote and issubclass(kind, Posted):
            erased |= {"message": 0, "images": [], "checksum": None}
        return erased

    def _edit(
        self,
        names: list[str],
        text: str,
        mark: Mark | None,
        named: str | None,
        *,
        wrote: bool | None = None,
        voice: str | None = None,
        private: bool = False,
        secret: bool = False,
        own_move: bool = False,
    ) -> str:
        if not text or not mark or mark.kind == "impersonal":
            return text
        theirs = private if named is None else named in names
        if mark.kind in _LABELS:
            coined = any((sheet, text) in self._coined for sheet in self._sheets(mark, named, secret=secret))
            theirs = theirs or coined or bool(names and voice and named == voice)
            return self._labels.setdefault(text, f"{ERASED_LABEL}{len(self._labels) + 1}") if theirs else text
        if mark.kind == "quoting":
            return ERASED if private or self._quotes(text, names) else text
        if mark.kind == "prose":
            if wrote is None:
                typed, by_others = fold(text) in self._typed, fold(text) in self._typed_by_others
                wrote = (typed and own_move) if by_others else typed or theirs
            return ERASED if wrote else text
        for form in mark.forms:
            if found := re.fullmatch(re.escape(form).replace(r"\{\}", "(.+)"), text):
                return form.format(*(self._aliases[name] if name in names else name for name in found.groups()))
        return text

    def _quotes(self, sentence: str, names: list[str]) -> bool:
        # The longest name that fits is the one meant: Bob Junior is not Bob.
        theirs = set(map(fold, names))
        named = _any_of(theirs | set(map(fold, self._others))).findall(sentence := fold(sentence))
        return bool(theirs.intersection(named) or self._prose.search(sentence))


def _kind(name: str) -> str:
    """Goblin 1 and Goblin 2 have the sheet that was typed for Goblin."""
    return re.sub(r" \d+$", "", name)


def _words(text: str) -> set[str]:
    return {word for word in re.findall(r"\w+", fold(text)) if not word.isdigit()}


def _any_of(phrases: set[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(filter(None, phrases), key=lambda phrase: (-len(phrase), phrase))))
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")
