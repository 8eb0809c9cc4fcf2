"""The spreadsheet itself: its columns, and the cells of a saved file."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from dreadpost_rules.model import Refused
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

Rows = Iterator[tuple[int, list[str]]]


class Sheet(NamedTuple):
    header_row: int
    # As typed.
    header: list[str]
    # Those below the header, numbered as a spreadsheet shows them.
    rows: Rows


def require_small(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refused(f"That file has {size:,} bytes and the limit is 1 MB. Save just the threats, as CSV.")


def open_sheet(data: bytes) -> Sheet:
    text = _text(data)
    nearest: tuple[int, str] | None = None
    for delimiter in DELIMITERS:
        for number, cells in islice(_rows(text, delimiter, strict=False), HEADER_WITHIN):
            missing = [column for column in REQUIRED if column not in map(heading, cells)]
            if not missing:
                return Sheet(number, cells, _rows(text, delimiter, strict=True, below=number))
            if len(missing) == 1 and len(cells) > 1:
                nearest = nearest or (number, missing[0])
    if nearest:
        raise Refused("Row {}: the header has no column called “{}”. Add it, or rename yours.".format(*nearest))
    raise Refused("That file has no header. Above the threats, put a row that names the columns: stack, name, level.")


def heading(cell: str) -> str:
    return fold(cell.replace("_", " ").replace("-", " ")).strip(":?*. ")


def guarded(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def _text(data: bytes) -> str:
    import chardet

    require_small(len(data))
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=LARGEST_FILE)
    try:
        if found["encoding"]:
            return data.decode(found["encoding"])
    except UnicodeDecodeError:
        pass
    raise Refused("That file is not CSV text. In your spreadsheet, choose Save as or Download, and then CSV (UTF-8).")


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
    except csv.Error as error:
        if strict:
            cause = "is far too long, or " if "limit" in str(error) else ""
            raise Refused(
                f"Row {number + 1}: a cell {cause}opens a quotation mark that does not close at its end. "
                'Put the whole cell in quotation marks, and double any inside it: """Run,"" she said."'
            ) from None


def _bare(cell: str) -> str:
    cell = within(cell, "cell", LARGEST_FILE)
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
