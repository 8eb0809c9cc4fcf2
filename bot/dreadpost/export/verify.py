"""Checks an exported game from its files alone."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dreadpost.commands import load_commands
from dreadpost.export import story_checks
from dreadpost.export.signatures import LISTS, data_digest, is_signed_book
from dreadpost.export.story_checks import Shown
from dreadpost.plugin.interface import PLUGINS
from dreadpost.signing import is_signed
from dreadpost_rules.dice.keyed import Throw, seed_hash
from dreadpost_rules.dice.ledger import Recorded, faults, seal, signer
from dreadpost_rules.dice.luck import Luck
from dreadpost_rules.model import Refused
from dreadpost_rules.names import capped, counted, listed


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Retired(_Strict):
    until: int
    seed: str = Field(pattern="^[0-9a-f]{64}$")


class _Dice(_Strict):
    hash: str
    seed: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None
    salt: str = Field("0", pattern="^[0-9]{1,20}$")
    seal: str = ""
    retired: list[_Retired] = []


class _Throw(_Strict):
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


class _Entry(_Strict):
    move: int = 0
    kind: str
    to: tuple[str, int]
    words: str
    data: dict[str, Any]

    def shown(self) -> Shown:
        return story_checks.shown(self.move, self.data | {"kind": self.kind, "to": self.to}, self.words)


class _Role(_Strict):
    seat: int
    name: str


class _Luck(_Strict):
    name: str
    dice: int
    rolled: int
    expected: float
    variance: float


class _Part(_Strict):
    format: Literal["dreadpost-export"]
    version: Literal[1, 2]
    game: str
    cast: list[_Role]
    luck: list[_Luck]
    dice: _Dice
    signature: str = ""
    part: int
    parts: int
    story: list[_Entry]
    throws: list[_Throw]
    ledger: list[str]


class Verdict(NamedTuple):
    faults: list[str]
    notes: list[str]
    # Every word was checked, and not only the dice.
    signed: bool


def verify(
    files: Sequence[bytes],
    posted_hash: str | None = None,
    posted_seal: str | None = None,
    posted_salt: str | None = None,
) -> Verdict:
    """`files` are the parts of one export, and any volumes of its book. Raises `Refused` if they cannot be checked."""
    books = [file for file in files if file.lstrip().startswith(b"<")]
    parts, digest = _parts([file for file in files if file not in books] or books)
    head, dice = parts[0], parts[0].dice
    if dice.seed is None:
        raise Refused("This export has no seed yet. Export the game again once it has been closed with /game end.")
    # This registers the words for every event.
    load_commands()
    installed = head.game in PLUGINS
    seed, ledger = bytes.fromhex(dice.seed), [line for part in parts for line in part.ledger]
    throws = [throw.recorded() for part in parts for throw in part.throws]
    story = [entry.shown() for part in parts for entry in part.story]
    _, key = signer(ledger) or (0, "")
    signed = is_signed(key, digest, head.signature)
    if not (key or installed):
        raise Refused(f"This export can be checked only where its game is installed. Install “{head.game[:40]}”.")
    if books and not key:
        raise Refused("That game was closed by release 0.1.0, which signed no books. Give only its .json file.")

    by_move: dict[int, list[dict[str, Any]]] = {}
    for entry in story:
        by_move.setdefault(entry.move, []).append(entry.stored)
    # Only a signature stops a forger from retiring the true seed at once, in favour of their own.
    retired = [(old.until, bytes.fromhex(old.seed)) for old in dice.retired] if key else []
    found = [*faults(seed, int(dice.salt), throws, by_move, ledger, retired), *story_checks.dice_faults(story, throws)]
    secret, undone = sum(one.throw.secret for one in throws), sum(one.undone for one in throws)
    notes = [f"Checked {counted(len(throws), 'roll')}, of which {secret} secret and {undone} undone."]
    if not signed and installed:
        # Where a signature fails, this says where to look.
        found += _unsigned_faults(head, story, throws, whole=not key)
    if key and not signed:
        found.append("Altered: the file is not as the bot signed it.")
    found += ("Altered: the book is not as the bot signed it." for book in books if not is_signed_book(book, key))
    if not key:
        notes += _unsigned_notes(story)
    elif not installed or any(entry.event is None for entry in story):
        notes.append("Some entries are of a game or a release that is not installed, so their dice were not compared.")

    # The lobby has the hash of the first seed, and each restore posted that of the next.
    first, *later = hashes = [*(seed_hash(old) for _, old in retired), seed_hash(seed)]
    notes += (f"Compare the hash that the bot posted after a restore with {each}" for each in later)
    if hashes[-1] != dice.hash:
        found.append("Altered: the seed does not give the file's own hash.")
    for name, source, true, stated, posted, where in (
        ("hash", "seed", first, first, posted_hash, "in the lobby"),
        ("seal", "ledger", seal(ledger), dice.seal, posted_seal, "at the end"),
        ("salt", "file", dice.salt, dice.salt, posted_salt, "at the end"),
    ):
        if true != stated:
            found.append(f"Altered: the {source} does not give the file's own {name}.")
        if posted is not None and true != posted.strip("` ").lower():
            found.append(f"Altered: the {source} does not give the {name} that was posted {where}.")
        elif posted is None and not (name == "salt" and key):
            notes.append(f"Compare the {name} that the bot posted {where} with {true}")
    return Verdict(found, notes, signed)


def _unsigned_faults(head: _Part, story: list[Shown], throws: list[Recorded], *, whole: bool) -> Iterator[str]:
    for entry in story:
        if entry.event is None or entry.event.family not in ("table", head.game):
            yield f"Altered in the story: move {entry.move} has an entry that cannot be read."
        yield from story_checks.word_faults(entry)
    cast = {role.name: role.seat for role in head.cast}
    yield from story_checks.seat_faults(story, throws, cast)
    if whole:
        rows = [(row.name, Luck(row.dice, row.rolled, row.expected, row.variance)) for row in head.luck]
        yield from story_checks.luck_faults(rows, throws, cast)


def _unsigned_notes(story: list[Shown]) -> Iterator[str]:
    yield "This game was closed by release 0.1.0, which signed nothing, so its names, prose and dates cannot be proved."
    if moves := list(dict.fromkeys(str(entry.move) for entry in story if story_checks.is_doubtful(entry))):
        yield f"Do not rely on the words for move {listed(capped(moves, 10))}: they have numbers that the data has not."


def _parts(files: Sequence[bytes]) -> tuple[list[_Part], bytes]:
    """In order, with the digest that their signature should sign."""
    try:
        read = [(_Part.model_validate_json(file), json.loads(file, object_pairs_hook=_once_each)) for file in files]
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise Refused(f"Give me the .json file from /game export. This is not one ({place}: {first['msg']}).") from None
    parts, raw = zip(*sorted(read, key=lambda pair: pair[0].part), strict=True)
    heads = [{name: value for name, value in each.items() if name not in LISTS} for each in raw]
    if heads != [heads[0] | {"part": number, "parts": len(parts)} for number in range(1, len(parts) + 1)]:
        raise Refused(f"That export has {counted(parts[0].parts, 'part')}. Name each once, and no other file.")
    return list(parts), data_digest(heads[0], ((name, item) for name in LISTS for each in raw for item in each[name]))


def _once_each(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader might see the first of two values, and the check the second."""
    if len(found := dict(fields)) < len(fields):
        raise Refused("This file gives one field twice, which no export does. Export the game again.")
    return found
