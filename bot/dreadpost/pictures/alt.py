"""Writes alt text within Discord's limit."""

from collections.abc import Iterable

from dreadpost.messages.text import clip, length

LIMIT = 1024


def fitting(versions: Iterable[str]) -> str:
    """The first version that fits, from fullest to tersest, or else the start of the last."""
    text = ""
    for version in versions:
        text = " ".join(version.split())
        if length(text) <= LIMIT:
            break
    return clip(text, LIMIT)


def noted(name: str, notes: Iterable[str]) -> str:
    """A name with its notes in brackets, as in "Ann (Wounded)"."""
    listed = ", ".join(note for note in notes if note)
    return f"{name} ({listed})" if listed else name
