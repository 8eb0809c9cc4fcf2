"""The list of a game's throws. The seed proves a throw's faces; only this proves which throws were made."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from dreadpost_rules.audience import Audience
from dreadpost_rules.dice.keyed import Throw, face
from dreadpost_rules.personal import in_order

_TELLING = re.compile(r"move ([0-9]{1,18}) tells [0-9a-f]{16}")
_SIGNER = re.compile(r"salt ([0-9]{1,20}) and key ([0-9a-f]{64})")


@runtime_checkable
class ShowsDice(Protocol):
    """An event that shows dice of its own move, which `dreadpost verify` then holds to the throws."""

    def dice_shown(self) -> Iterable[tuple[str, int]]:
        """For each die, in the order thrown: the name of the character who threw it, and its face as it fell."""


class Recorded(NamedTuple):
    move: int
    undone: bool
    throw: Throw

    @property
    def name(self) -> str:
        throw = self.throw
        notes = (", secret" if throw.secret else "") + (", undone" if self.undone else "")
        return f"{throw.occasion} ({len(throw.faces)}d{throw.sides} in move {self.move}{notes})"

    @property
    def line(self) -> str:
        """All but the faces."""
        return f"{self.name} from die {self.throw.first} for seat {self.throw.seat or 0}"


class Played(NamedTuple):
    """A move of the journal, with its events as they are stored."""

    move: int
    undone: bool
    events: list[dict[str, Any]]
    throws: list[Throw]


def ledger_of(moves: Iterable[Played]) -> list[str]:
    ledger = []
    for played in moves:
        ledger += [Recorded(played.move, played.undone, throw).line for throw in played.throws]
        if not played.undone and _pinned(played.events):
            ledger.append(_telling(played.move, played.events))
    return ledger


def signer_line(salt: int, key: str) -> str:
    """A ledger's last line, which names the public key that signs the game's exports."""
    return f"salt {salt} and key {key}"


def signer(ledger: Sequence[str]) -> tuple[int, str] | None:
    """The salt and the key. A game that was closed by release 0.1.0 has no such line."""
    found = _SIGNER.fullmatch(ledger[-1]) if ledger else None
    return (int(found[1]), found[2]) if found else None


def seal(ledger: Iterable[str]) -> str:
    return hashlib.sha256("".join(f"{line}\n" for line in ledger).encode()).hexdigest()


def _pinned(events: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """The game's own events, of those that every reader gets after the end."""
    own = (event for event in events if not event["kind"].startswith("table."))
    return [event for event in own if event["to"][0] != "seat" and not Audience(*event["to"]).added]


def _telling(move: int, events: Iterable[dict[str, Any]]) -> str:
    """Pins the numbers that a move showed. Words stay out, because their authors may correct or erase them."""
    numbers: list[int] = []
    for event in _pinned(events):
        _gather([event[name] for name in sorted(event) if name != "to"], numbers)
    return f"move {move} tells {hashlib.sha256(','.join(map(str, numbers)).encode()).hexdigest()[:16]}"


def _gather(values: Iterable[Any], numbers: list[int]) -> None:
    for value in values:
        if isinstance(value, int):
            numbers.append(int(value))
        elif isinstance(value, list | dict):
            _gather([value[key] for key in in_order(value)] if isinstance(value, dict) else value, numbers)


def faults(
    seed: bytes,
    salt: int,
    throws: Sequence[Recorded],
    story: Mapping[int, list[dict[str, Any]]],
    ledger: Sequence[str],
    retired: Sequence[tuple[int, bytes]] = (),
) -> Iterator[str]:
    """Names each throw that was altered, added or left out. `story` has each move's events, as they are stored."""
    if signed := signer(ledger):
        ledger = ledger[:-1]
        if signed[0] != salt:
            yield f"Altered: the salt is {salt}, and the ledger has {signed[0]}."
    unmatched = Counter(ledger)
    live: dict[int, list[str]] = {}
    used: set[tuple[str, int, int]] = set()
    for recorded in throws:
        throw = recorded.throw
        if not unmatched[recorded.line]:
            yield f"Added: {recorded.name} is not in the ledger."
            continue
        unmatched[recorded.line] -= 1
        dice = [(throw.occasion, throw.sides, index) for index, _ in enumerate(throw.faces, throw.first)]
        in_use = next((old for until, old in retired if recorded.move < until), seed)
        true = tuple(face(in_use, salt, *die) for die in dice)
        if true != throw.faces:
            yield f"Altered: {recorded.name} shows {list(throw.faces)}, and the seed gives {list(true)}."
        if not recorded.undone:
            if not used.isdisjoint(dice):
                yield f"Used twice: {recorded.name} repeats dice that had been thrown already."
            used.update(dice)
            live.setdefault(recorded.move, []).append(recorded.name)
    listed = {line.partition(" tells ")[0] for line in ledger}
    for move, events in story.items():
        if f"move {move}" not in listed:
            yield from (f"Added to the story: a {event['kind']} in move {move}." for event in _pinned(events))
    for line in unmatched.elements():
        if not (telling := _TELLING.fullmatch(line)):
            yield f"Left out: {line}."
        elif line != _telling(move := int(telling[1]), story.get(move, [])):
            rolls = "; ".join(live.get(move, [f"move {move}"]))
            yield f"{'Altered in' if move in story else 'Left out of'} the story: {rolls}."
