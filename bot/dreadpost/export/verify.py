"""Checks an exported game from its files alone."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dreadpost.export.shown_dice import faces_shown, unthrown
from dreadpost.export.signatures import LISTS, data_digest, is_signed_book
from dreadpost.games.registry import load_games
from dreadpost.signing import is_signed
from dreadpost_rules.dice.keyed import Throw, seed_hash
from dreadpost_rules.dice.ledger import Recorded, faults, seal, signer
from dreadpost_rules.model import Malformed, Unavailable, Untimely
from dreadpost_rules.names import counted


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


class _StoryEvent(_Strict):
    move: int = 0
    kind: str
    to: tuple[str, int]
    data: dict[str, Any]

    def stored(self) -> dict[str, Any]:
        return self.data | {"kind": self.kind, "to": self.to}


class _Part(_Strict):
    format: Literal["dreadpost-export"]
    version: Literal[1, 2]
    game: str
    dice: _Dice
    signature: str = ""
    part: int
    parts: int
    story: list[_StoryEvent]
    throws: list[_Throw]
    ledger: list[str]


@dataclass
class Verdict:
    # Every word was checked, and not only the dice.
    signed: bool
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def compare(self, name: str, source: str, true: str, posted: str | None, where: str) -> None:
        """Checks a value against the one that the bot posted, or else asks the user to."""
        if posted is None:
            self.notes.append(f"Compare the {name} that the bot posted {where} with {true}")
        elif true != posted.strip("` ").lower():
            self.faults.append(f"Altered: the {source} does not give the {name} that was posted {where}.")


def verify(
    files: Sequence[bytes],
    posted_hash: str | None = None,
    posted_seal: str | None = None,
    posted_salt: str | None = None,
) -> Verdict:
    """`files` are the parts of one export, and any volumes of its book. Raises `Refused` if they cannot be checked."""
    books = [file for file in files if file.lstrip().startswith(b"<")]
    export, digest = _joined([file for file in files if file not in books] or books)
    dice = export.dice
    if dice.seed is None:
        raise Untimely("This export has no seed yet. Export the game again once it has been closed with /game end.")
    _, key = signer(export.ledger) or (0, "")
    if export.game not in load_games() and not key:
        raise Unavailable(f"This export can be checked only where its game is installed. Install “{export.game[:40]}”.")
    if books and not key:
        raise Unavailable("That game was closed by release 0.1.0, which signed no books. Give only its .json file.")
    if not key:
        # Only a signature stops a forger from retiring the true seed at once, in favour of their own.
        dice.retired = []

    verdict, seed = Verdict(is_signed(key, digest, export.signature)), bytes.fromhex(dice.seed)
    _check_throws(verdict, export, seed)
    _check_signatures(verdict, key, books)
    _check_seeds(verdict, dice, seed, posted_hash)
    if seal(export.ledger) != dice.seal:
        verdict.faults.append("Altered: the ledger does not give the file's own seal.")
    verdict.compare("seal", "ledger", seal(export.ledger), posted_seal, "at the end")
    # A signed game's ledger holds its salt.
    if posted_salt is not None or not key:
        verdict.compare("salt", "file", dice.salt, posted_salt, "at the end")
    return verdict


def _check_throws(verdict: Verdict, export: _Part, seed: bytes) -> None:
    """Every throw is the seed's and in the ledger, and the story shows no other."""
    throws = [throw.recorded() for throw in export.throws]
    by_move: dict[int, list[dict[str, Any]]] = {}
    for event in export.story:
        by_move.setdefault(event.move, []).append(event.stored())
    retired = [(old.until, bytes.fromhex(old.seed)) for old in export.dice.retired]
    verdict.faults += faults(seed, int(export.dice.salt), throws, by_move, export.ledger, retired)
    secret, undone = sum(one.throw.secret for one in throws), sum(one.undone for one in throws)
    verdict.notes.append(f"Checked {counted(len(throws), 'roll')}, of which {secret} secret and {undone} undone.")

    shown = [(event.move, faces_shown(event.stored())) for event in export.story]
    for move in unthrown(((move, faces) for move, faces in shown if faces), throws):
        verdict.faults.append(f"Altered in the story: move {move} shows dice that it did not throw.")
    unread = [move for move, faces in shown if faces is None]
    if unread and signer(export.ledger):
        verdict.notes.append(
            "Some entries are of a game or a release that is not installed, so their dice were not compared."
        )
    elif unread:
        verdict.faults.append(f"Altered in the story: move {unread[0]} has an entry that cannot be read.")


def _check_signatures(verdict: Verdict, key: str, books: Sequence[bytes]) -> None:
    if not key:
        verdict.notes.append(
            "This game was closed by release 0.1.0, which signed nothing, so only the dice in its data are checked. "
            "Its words, names, dates and luck table cannot be proved."
        )
    elif not verdict.signed:
        verdict.faults.append("Altered: the file is not as the bot signed it.")
    for book in books:
        if not is_signed_book(book, key):
            verdict.faults.append("Altered: the book is not as the bot signed it.")


def _check_seeds(verdict: Verdict, dice: _Dice, seed: bytes, posted_hash: str | None) -> None:
    """The lobby has the hash of the first seed, and each restore posted that of the next."""
    first, *later = (*(seed_hash(bytes.fromhex(old.seed)) for old in dice.retired), seed_hash(seed))
    verdict.notes += (f"Compare the hash that the bot posted after a restore with {each}" for each in later)
    if seed_hash(seed) != dice.hash:
        verdict.faults.append("Altered: the seed does not give the file's own hash.")
    verdict.compare("hash", "seed", first, posted_hash, "in the lobby")


def _joined(files: Sequence[bytes]) -> tuple[_Part, bytes]:
    """The parts as one, with the digest that their signature should sign."""
    try:
        read = [(_Part.model_validate_json(file), json.loads(file, object_pairs_hook=_once_each)) for file in files]
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise Malformed(
            f"Give me the .json file from /game export. This is not one ({place}: {first['msg']})."
        ) from None
    parts, raw = zip(*sorted(read, key=lambda pair: pair[0].part), strict=True)
    heads = [{name: value for name, value in each.items() if name not in LISTS} for each in raw]
    if heads != [heads[0] | {"part": number, "parts": len(parts)} for number in range(1, len(parts) + 1)]:
        raise Malformed(f"That export has {counted(parts[0].parts, 'part')}. Name each once, and no other file.")
    lists = {name: [item for part in parts for item in getattr(part, name)] for name in LISTS}
    digest = data_digest(heads[0], ((name, item) for name in LISTS for each in raw for item in each[name]))
    return parts[0].model_copy(update=lists), digest


def _once_each(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a repeated key: a reader might see the first of two values, and the check the second."""
    if len(found := dict(fields)) < len(fields):
        raise Malformed("This file gives one field twice, which no export does. Export the game again.")
    return found
