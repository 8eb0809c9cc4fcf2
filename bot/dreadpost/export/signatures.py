"""Signs and checks an export's files. docs/export.md describes it for other checkers."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from dreadpost.signing import is_signed, sign

LISTS = ("story", "throws", "ledger")
_OF_THE_PART = {*LISTS, "part", "parts", "signature"}
_BOOK = re.compile(rb"(.*)<!-- signature ([0-9a-f]{128}) -->\n?", re.DOTALL)


def data_digest(head: Mapping[str, Any], items: Iterable[tuple[str, Any]]) -> bytes:
    """The digest to sign, which does not depend on spacing, the order of keys or the cut into parts."""
    digest, encode = hashlib.sha256(), json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode
    digest.update(f"{encode({name: value for name, value in head.items() if name not in _OF_THE_PART})}\n".encode())
    for item in items:
        digest.update(f"{encode(item)}\n".encode())
    return digest.digest()


def signed_book(page: bytes, secret: str) -> bytes:
    return page + f"<!-- signature {sign(secret, hashlib.sha256(page).digest())} -->\n".encode()


def is_signed_book(file: bytes, key: str) -> bool:
    found = _BOOK.fullmatch(file)
    return found is not None and is_signed(key, hashlib.sha256(found[1]).digest(), found[2].decode())
