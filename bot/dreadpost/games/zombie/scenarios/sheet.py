"""The spreadsheet itself: its columns, and the cells of a saved file."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from dreadpost.plugin import text_file, workbook
from dreadpost_rules.model import Malformed, OverLimit
from dreadpost_rules.names import fold, within

LARGEST_FILE = 1024 * 1024
COLUMNS = ("stack", "name", "level", "place", "milestone", "zombie", "description", "beaten", "failed")
REQUIRED = COLUMNS[:2]
# What the stack column says on a row that is no threat, and the part of a scenario that the row holds.
STORY = {"title": "title", "opening": "opening", "safe ending": "safe_ending", "lost ending": "lost_ending"}
DELIMITERS = ",;\t|"
HEADER_WITHIN = 100
# A spreadsheet would run this as a formula, so it is saved behind an apostrophe. Those already there are counted
# in, or reading could not tell which one to take off.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
UNKNOWN_KIND = "That file is no spreadsheet that I can open. Save it as .xlsx, .ods or CSV (UTF-8)."

Rows = Iterator[tuple[int, list[str]]]


class Sheet(NamedTuple):
    header_row: int
    # As typed.
    header: list[str]
    # Those below the header, numbered as a spreadsheet shows them.
    rows: Rows
    # A workbook's other sheets that look like scenarios.
    passed_over: tuple[str, ...] = ()
    # Words that may be garbled, since the file's encoding had to be guessed.
    guessed: tuple[str, ...] = ()


def require_small(size: int) -> None:
    if size > LARGEST_FILE:
        raise OverLimit(f"That file has {size:,} bytes and the limit is 1 MB. Save just the threats.")


def open_sheet(data: bytes) -> Sheet:
    require_small(len(data))
    tabs = _tabs(data) if workbook.is_workbook(data) else {}
    text, guessed = ("", ()) if workbook.is_workbook(data) else _text(data)
    if re.match(r"\s*<(?:\?xml|!doctype|html)", text, re.IGNORECASE):
        raise Malformed(UNKNOWN_KIND)
    ways = {name: iter(rows) for name, rows in tabs.items()} or {d: _rows(text, d, strict=False) for d in DELIMITERS}
    nearest: tuple[int, str] | None = None
    for way, rows in ways.items():
        for number, cells in islice(rows, HEADER_WITHIN):
            missing = _missing(cells)
            if not missing and tabs:
                others = (name for name in tabs if name != way and any(not _missing(row) for _, row in tabs[name]))
                return Sheet(number, cells, rows, tuple(others))
            if not missing:
                return Sheet(number, cells, _rows(text, way, strict=True, below=number), guessed=guessed)
            if len(missing) == 1 and len(cells) > 1:
                nearest = nearest or (number, missing[0])
    if nearest:
        raise Malformed("Row {}: the header has no column called “{}”. Add it, or rename yours.".format(*nearest))
    raise Malformed("That file has no header. Above the threats, put a row that names the columns: stack, name, level.")


def heading(cell: str) -> str:
    return fold(cell.replace("_", " ").replace("-", " ")).strip(":?*. ")


def guarded(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def _missing(cells: list[str]) -> list[str]:
    return [column for column in REQUIRED if column not in map(heading, cells)]


def _tabs(data: bytes) -> workbook.Sheets:
    try:
        tabs = workbook.sheets(data)
    except workbook.Unreadable as cause:
        raise Malformed(f"{cause} Save just the threats, as .xlsx, .ods or CSV.") from None
    # Its cells need no apostrophes, but one that was made from our CSV has kept them.
    return {name: [(number, list(map(_bare, cells))) for number, cells in rows] for name, rows in tabs.items()}


def _text(data: bytes) -> tuple[str, tuple[str, ...]]:
    if (found := text_file.decoded(data)) is None:
        raise Malformed(UNKNOWN_KIND)
    text, guessed = found
    words = re.split(r'[\s,;|"]+', text) if guessed else []
    return text, tuple(dict.fromkeys(word[:30] for word in words if not word.isascii()))


def _rows(text: str, delimiter: str, *, strict: bool, below: int = 0) -> Rows:
    """Without `strict`, a quotation mark that is never closed swallows the rest of the file."""
    lines, number = io.StringIO(text, newline=None), below
    for _ in islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), below):
        pass
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            number += 1
            if any(cells) and any(cells := [_bare(cell) for cell in cells]):
                yield number, cells
    except csv.Error:
        if strict:
            cause = "is far too long, or " if len(text) > csv.field_size_limit() else ""
            raise Malformed(
                f"Row {number + 1}: a cell {cause}opens a quotation mark that does not close at its end. "
                'Put the whole cell in quotation marks, and double any inside it: """Run,"" she said."'
            ) from None


def _bare(cell: str) -> str:
    cell = within(cell, "cell", LARGEST_FILE)
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
