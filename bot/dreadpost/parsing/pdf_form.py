"""Reads what has been typed into a PDF's form, or else its text."""

import io
import sys
from typing import Any

from dreadpost.parsing import confined
from dreadpost.parsing.confined import MOST_TEXT, Unreadable

MOST_PAGES, MOST_DEPTH, TIMEOUT = 20, 20, 10
_TOO_LARGE = "That PDF takes too much memory or time to read."


def read(data: bytes) -> dict[str, str] | str:
    """Each text box and menu that is filled in, by its name, in the order of the pages. With none, the pages' text."""
    found = confined.run(__name__, data, _TOO_LARGE, TIMEOUT)
    return found if isinstance(found, str) else dict(found)


def _read(data: bytes) -> dict[str, str] | str:
    from pypdf import PdfReader
    from pypdf.errors import LimitReachedError

    found: dict[str, str] = {}
    try:
        pages = PdfReader(io.BytesIO(data)).pages
        if len(pages) > MOST_PAGES:
            raise Unreadable(f"That PDF has {len(pages):,} pages and the limit is {MOST_PAGES}.")
        # Some exports list their fields only on their pages, and not in the document's form.
        for box in (box.get_object() for page in pages for box in page.annotations or ()):
            name, value = (_inherited(box, key) for key in ("/T", "/V"))
            if _inherited(box, "/FT") != "/Btn" and isinstance(name, str) and isinstance(value, str) and value.strip():
                found.setdefault(" ".join(name.split()), value.strip())
        text = "" if found else "\n".join(page.extract_text() for page in pages)
    except (Unreadable, MemoryError):
        raise
    except LimitReachedError:
        raise Unreadable(_TOO_LARGE) from None
    # A damaged file can make the library raise anything.
    except Exception:
        raise Unreadable("That PDF is damaged or locked.") from None
    if sum(map(len, [text, *found, *found.values()])) > MOST_TEXT:
        raise Unreadable(_TOO_LARGE)
    return found or text


def _inherited(box: Any, key: str) -> object:
    for _ in range(MOST_DEPTH):
        if key in box or "/Parent" not in box:
            return box[key] if key in box else None  # noqa: SIM401  Only indexing follows a reference.
        box = box["/Parent"]
    raise Unreadable(f"That PDF's fields are nested more than {MOST_DEPTH} deep.")


if __name__ == "__main__":
    sys.exit(confined.serve(_read))
