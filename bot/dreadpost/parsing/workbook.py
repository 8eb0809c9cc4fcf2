"""Reads the cells of an .xlsx, .ods or .xls file.

That is confined, since a sheet is laid out whole: a tiny file with two cells far apart would take gigabytes.
"""

import io
import sys
import zipfile

from dreadpost.parsing import confined
from dreadpost.parsing.confined import MEGABYTE, MOST_TEXT
from dreadpost.parsing.confined import Unreadable as Unreadable

LARGEST_UNPACKED = 20 * MEGABYTE
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = "That file is no spreadsheet that I can open: it is damaged, locked or of another kind."
_TOO_LARGE = "That spreadsheet has too many cells, or cells too far apart."

# For each sheet that is not hidden, its rows that are not empty, by their numbers.
Sheets = dict[str, list[tuple[int, list[str]]]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheets(data: bytes) -> Sheets:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(_ZIP) else []
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Unreadable(_DAMAGED) from None
    unpacked = sum(part.file_size for part in parts)
    if unpacked > LARGEST_UNPACKED:
        raise Unreadable(f"That file unpacks to {unpacked:,} bytes and the limit is {LARGEST_UNPACKED // MEGABYTE} MB.")
    found = confined.run(__name__, data, _TOO_LARGE)
    return {name: [(number, cells) for number, cells in rows] for name, rows in found.items()}


def _read(data: bytes) -> Sheets:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    found: Sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                rows = enumerate(book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False), 1)
                found[sheet.name] = [(n, list(map(_text, row))) for n, row in rows if row.count("") < len(row)]
    except CalamineError:
        raise Unreadable(_DAMAGED) from None
    if sum(len(cell) + 1 for rows in found.values() for _, cells in rows for cell in cells) > MOST_TEXT:
        raise Unreadable(_TOO_LARGE)
    return found


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


if __name__ == "__main__":
    sys.exit(confined.serve(_read))
