"""Alt text within Discord's limit."""

from collections.abc import Iterable

LIMIT = 1024


def fitting(versions: Iterable[str]) -> str:
    """The first version that fits, from fullest to tersest, or else the start of the last."""
    text = ""
    for version in versions:
        text = " ".join(version.split())
        if len(text.encode("utf-16-le", "replace")) <= 2 * LIMIT:
            return text
    return text.encode("utf-16-le", "replace")[: 2 * (LIMIT - 1)].decode("utf-16-le", "ignore") + "…"


def noted(name: str, notes: Iterable[str]) -> str:
    listed = ", ".join(note for note in notes if note)
    return f"{name} ({listed})" if listed else name
