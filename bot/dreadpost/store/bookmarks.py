"""Opaque names for positions in a journal. A move's own number would reveal how many moves were secret."""

import hashlib

from dreadpost.store.games import Record

_SIZE = 6


def bookmark(record: Record, move: int, part: int) -> str:
    plain = move << 16 | part
    tag = _hash(record, b"tag", plain)
    return f"{tag:012x}{plain ^ _hash(record, b'mask', tag):012x}"


def position_of(record: Record, mark: str) -> tuple[int, int] | None:
    """The move and the part that this names, or None if it is no bookmark of this game."""
    try:
        raw = bytes.fromhex(mark)
    except ValueError:
        return None
    place = divmod(int.from_bytes(raw[_SIZE:][:_SIZE]) ^ _hash(record, b"mask", int.from_bytes(raw[:_SIZE])), 1 << 16)
    return place if bookmark(record, *place) == mark else None


def _hash(record: Record, purpose: bytes, number: int) -> int:
    digest = hashlib.blake2b(number.to_bytes(_SIZE), key=record.seed, person=purpose, digest_size=_SIZE)
    return int.from_bytes(digest.digest())
