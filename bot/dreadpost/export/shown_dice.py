"""Checks the dice that an export's story shows against those that were thrown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pydantic_core import to_json

from dreadpost_rules.dice.ledger import Recorded, ShowsDice
from dreadpost_rules.model import KINDS


def faces_shown(stored: Mapping[str, Any]) -> list[int] | None:
    """The faces in a stored event, or None if this release cannot read it."""
    fields = dict(stored)
    try:
        kind = KINDS[fields.pop("kind")]
        if not issubclass(kind, ShowsDice):
            return []
        # Strictly, or a face written as "6" would be shown without being one of the numbers that the ledger pins.
        event = kind.model_validate_json(to_json(fields), strict=True)
    except (LookupError, ValueError, TypeError):
        return None
    return [face for _, face in event.dice_shown()]


def unthrown(shown: Iterable[tuple[int, list[int]]], throws: Sequence[Recorded]) -> Iterator[int]:
    """The moves that show faces which they did not throw, or show them twice. Not even the bot's host can hide that."""
    unshown: dict[int, list[int]] = {}
    for move, undone, throw in throws:
        if not undone:
            unshown.setdefault(move, []).extend(throw.faces)
    for move, faces in shown:
        left = unshown.get(move, [])
        start = next((at for at in range(len(left) + 1) if left[at : at + len(faces)] == faces), None)
        if start is None:
            yield move
        else:
            del left[start : start + len(faces)]
