"""Checks the dice of an exported game, from its JSON alone."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from dreadpost.export.data import release
from dreadpost.export.reading import words_of
from dreadpost.games.registry import load_games
from dreadpost.messages.telling import tell
from dreadpost.messages.text import PLACEHOLDER
from dreadpost_rules.dice.keyed import Throw, seed_hash
from dreadpost_rules.dice.ledger import Recorded, faults, seal
from dreadpost_rules.game import Event
from dreadpost_rules.model import Refused
from dreadpost_rules.names import counted


class _Dice(BaseModel):
    hash: str
    seed: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None
    salt: int = 0
    seal: str = ""


class _Throw(BaseModel):
    move: int
    undone: bool
    occasion: str
    sides: int = Field(ge=1, lt=2**63)
    first: int
    faces: tuple[int, ...]
    seat: int | None
    secret: bool

    def recorded(self) -> Recorded:
        throw = Throw(self.occasion, self.sides, self.first, self.faces, self.seat, self.secret)
        return Recorded(self.move, self.undone, throw)


class _Entry(BaseModel):
    move: int = 0
    kind: str
    to: tuple[str, int]
    words: str
    data: dict[str, Any]

    @property
    def stored(self) -> dict[str, Any]:
        return self.data | {"kind": self.kind, "to": self.to}


class _Part(BaseModel):
    format: Literal["dreadpost-export"]
    version: Literal[1]
    release: str
    dice: _Dice
    part: int
    parts: int
    story: list[_Entry]
    throws: list[_Throw]
    ledger: list[str]


class Verdict(NamedTuple):
    faults: list[str]
    notes: list[str]


def verify(files: Sequence[bytes], posted_hash: str | None = None, posted_seal: str | None = None) -> Verdict:
    """`files` are the parts of one export. Raises `Refused` if they cannot be checked at all."""
    load_games()
    parts = _parts(files)
    dice = parts[0].dice
    if dice.seed is None:
        raise Refused("This export has no seed yet. Export the game again once it has been closed with /game end.")
    seed, ledger = bytes.fromhex(dice.seed), [line for part in parts for line in part.ledger]
    throws = [throw.recorded() for part in parts for throw in part.throws]
    entries = [entry for part in parts for entry in part.story]
    story: dict[int, list[dict[str, Any]]] = {}
    for entry in entries:
        story.setdefault(entry.move, []).append(entry.stored)
    found = list(faults(seed, dice.salt, throws, story, ledger))
    secret, undone = sum(one.throw.secret for one in throws), sum(one.undone for one in throws)
    notes = [f"Checked {counted(len(throws), 'roll')}, of which {secret} secret and {undone} undone."]
    if parts[0].release == release():
        found += _retold(entries, throws)
    else:
        notes.append("Another release wrote this file, so the story's data was checked but not its words.")
    for name, true, stated, posted, where in (
        ("hash", seed_hash(seed), dice.hash, posted_hash, "in the lobby"),
        ("seal", seal(ledger), dice.seal, posted_seal, "at the end"),
    ):
        source = "seed" if name == "hash" else "ledger"
        if true != stated:
            found.append(f"Altered: the {source} does not give the file's own {name}.")
        if posted is None:
            notes.append(f"Compare the {name} that the bot posted {where} with {true}")
        elif true != posted.strip("` ").lower():
            found.append(f"Altered: the {source} does not give the {name} that was posted {where}.")
    notes.append(f"The salt, posted at the end, should be {dice.salt}")
    return Verdict(found, notes)


def _parts(files: Sequence[bytes]) -> list[_Part]:
    try:
        parts = sorted((_Part.model_validate_json(file) for file in files), key=lambda part: part.part)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise Refused(f"Give me the .json file from /game export. This is not one ({place}: {first['msg']}).") from None
    whole = [(part.part, part.parts, part.dice) for part in parts]
    if whole != [(number, len(parts), parts[0].dice) for number in range(1, len(parts) + 1)]:
        raise Refused(f"That export has {counted(parts[0].parts, 'part')}. Name each once, and no other file.")
    return parts


def _retold(entries: list[_Entry], throws: list[Recorded]) -> Iterator[str]:
    """The ledger pins each entry's data, and this pins the numbers in its words to that data."""
    thrown = {recorded.move: recorded.name for recorded in throws if not recorded.undone}
    for entry in entries:
        if entry.move not in thrown or entry.kind.startswith("table."):
            continue
        try:
            words = words_of(tell(Event.unpack(entry.stored)))
        except (LookupError, ValueError, TypeError):
            yield f"Altered in the story: {thrown[entry.move]} has an entry that cannot be read."
            continue
        # Names stand in for mentions, and may hold digits of their own.
        if not PLACEHOLDER.search(words.partition("\n-# ")[0]) and _numbers(words) != _numbers(entry.words):
            yield f"Altered in the story: the words for {thrown[entry.move]} show other numbers."


def _numbers(words: str) -> list[str]:
    return re.findall(r"[0-9]+", PLACEHOLDER.sub("", words))
