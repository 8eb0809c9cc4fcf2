"""Writes the story as JSON. docs/export.md describes it."""

from importlib.metadata import version
from typing import Any

from pydantic_core import to_json

from dreadpost.export import signatures, volumes
from dreadpost.export.reading import Reading, ToldEvent, picture_of
from dreadpost.messages.post import Post
from dreadpost.signing import sign
from dreadpost_rules.dice.ledger import Recorded, seal
from dreadpost_rules.table import asides, events, prepared

FORMAT, VERSION = "dreadpost-export", 2
# A message's id and its edits are Discord's business, and the number of a move would count the secret ones.
_UNTOLD = {"message", "channel", "edited", "checksum", "prepared", "move"}


def data(reading: Reading, limit: int) -> list[bytes]:
    table, proof = reading.table, reading.proof
    dice: dict[str, Any] = {"hash": reading.seed_hash}
    items: list[tuple[str, Any]] = [("story", _entry(entry, numbered=bool(proof))) for entry in reading.entries]
    if proof:
        # The salt is past what JavaScript's numbers can hold.
        dice |= {"seed": proof.seed.hex(), "salt": str(proof.salt), "seal": seal(proof.ledger)}
        if proof.retired:
            dice["retired"] = [{"until": move, "seed": seed} for move, seed in proof.retired]
        items += [("throws", _throw(recorded)) for recorded in proof.throws]
        items += [("ledger", line) for line in proof.ledger]
    head = {
        "format": FORMAT,
        "version": VERSION,
        "release": version("dreadpost"),
        "game": reading.kind,
        "title": reading.title,
        "phase": table.phase,
        "cast": [{"seat": seat, "name": name, "note": note} for seat, name, note in reading.cast],
        "luck": [{"name": name, **row._asdict()} for name, row in reading.luck],
        "dice": dice,
    }
    if proof and proof.key:
        head["signature"] = sign(proof.key, signatures.data_digest(head, items))

    def part(some: list[tuple[str, Any]], number: int, of: int) -> bytes:
        # An item to a line, which people can read and compare.
        lists = (
            b',\n"%s":[\n%s\n]' % (name.encode(), b",\n".join(to_json(item) for key, item in some if key == name))
            for name in signatures.LISTS
        )
        return to_json(head | {"part": number, "parts": of})[:-1] + b"".join(lists) + b"}\n"

    return volumes.split(items, part, limit)


def _entry(entry: ToldEvent, *, numbered: bool) -> dict[str, Any]:
    untold = _UNTOLD if isinstance(entry.event, asides.Posted | prepared.Narrated | events.Afterword) else ()
    fields = {name: value for name, value in entry.stored.items() if name not in untold}
    made = {"at": entry.at, "kind": fields.pop("kind"), "to": fields.pop("to"), "words": entry.words, "data": fields}
    if isinstance(entry.told, Post) and entry.told.details:
        made["details"] = entry.told.details
    if entry.channel and entry.channel.use == "story":
        made["scene"] = entry.channel.name
    if picture := picture_of(entry.told):
        made["picture"] = picture.alt()
    return {"move": entry.move} | made if numbered else made


def _throw(recorded: Recorded) -> dict[str, Any]:
    return {"move": recorded.move, "undone": recorded.undone, **recorded.throw._asdict()}
