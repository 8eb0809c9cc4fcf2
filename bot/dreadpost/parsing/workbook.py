"""Reads the cells of an .xlsx, .ods or .xls file.

They are read in a process of their own, with a cap on its memory: a sheet is laid out whole, so a tiny file with
two cells far apart would take gigabytes, and running out of memory there ends the process.
"""

import io
import json
import subprocess
import sys
import zipfile

MEGABYTE = 1024 * 1024
LARGEST_UNPACKED, MOST_MEMORY, MOST_TEXT = 20 * MEGABYTE, 256 * MEGABYTE, MEGABYTE
TIMEOUT = 20
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

# For each sheet that is not hidden, its rows that are not empty, by their numbers.
Sheets = dict[str, list[tuple[int, list[str]]]]


class Unreadable(Exception):
    """A file that cannot be read as a spreadsheet. The message says why."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheets(data: bytes) -> Sheets:
    damaged = Unreadable("That file is no spreadsheet that I can open: it is damaged, locked or of another kind.")
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(_ZIP) else []
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise damaged from None
    unpacked = sum(part.file_size for part in parts)
    if unpacked > LARGEST_UNPACKED:
        raise Unreadable(f"That file unpacks to {unpacked:,} bytes and the limit is {LARGEST_UNPACKED // MEGABYTE} MB.")
    too_large = Unreadable("That spreadsheet has too many cells, or cells too far apart.")
    try:
        done = subprocess.run([sys.executable, "-P", __file__], input=data, capture_output=True, timeout=TIMEOUT)
    except subprocess.TimeoutExpired:
        raise too_large from None
    if done.returncode:
        raise damaged if done.returncode == 2 else too_large
    return {name: [(number, cells) for number, cells in rows] for name, rows in json.loads(done.stdout).items()}


def _main() -> int:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    found: Sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                rows = enumerate(book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False), 1)
                found[sheet.name] = [(n, list(map(_text, row))) for n, row in rows if row.count("") < len(row)]
    except CalamineError:
        return 2
    if sum(len(cell) + 1 for rows in found.values() for _, cells in rows for cell in cells) > MOST_TEXT:
        return 1
    print(json.dumps(found))
    return 0


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


if __name__ == "__main__":
    sys.exit(_main())
