"""Turns a character sheet's file into the text that its owner could have pasted."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import PurePath

from dreadpost.parsing import pdf_form, text_file, workbook
from dreadpost.parsing.confined import MEGABYTE, Unreadable
from dreadpost.parsing.sheet_files import forms, pathbuilder
from dreadpost_rules.any.paste_layout import PAGE_BREAK
from dreadpost_rules.model import Malformed, OverLimit

LARGEST_FILE, LARGEST_TEXT = 10 * MEGABYTE, MEGABYTE // 4
SHEET_FILES = "a Pathbuilder 2e export, other JSON, a PDF, a spreadsheet or a text file"
_OTHERS = {
    "a picture": ".png .jpg .jpeg .gif .webp .heic .svg",
    "a word processor's document": ".doc .docx .odt .rtf .pages",
    "an archive": ".zip .rar .7z .gz",
    "a web page or XML": ".html .htm .xml",
}


def require_small(size: int, limit: int = LARGEST_FILE) -> None:
    if size > limit:
        raise OverLimit(f"That file has {size:,} bytes and the limit is {limit // 1024:,} KB. Send just the sheet.")


def text_of(name: str, data: bytes) -> str:
    require_small(len(data))
    try:
        text = _text_of(PurePath(name).suffix.lower(), data)
        if not text.strip():
            raise Unreadable("That file is empty.")
    except Unreadable as cause:
        raise Malformed(f"{cause} Paste the sheet's text, or attach {SHEET_FILES}.") from None
    return text


def _text_of(suffix: str, data: bytes) -> str:
    if kind := next((kind for kind, suffixes in _OTHERS.items() if suffix in suffixes.split()), None):
        raise Unreadable(f"That file is {kind}.")
    if b"%PDF-" in data[:1024]:
        if isinstance(found := pdf_form.read(data), dict):
            return forms.text_of(found)
        if not found.strip():
            raise Unreadable("That PDF has no text: it is blank or was scanned.")
        # The rule after it keeps the break from being trimmed away.
        return f"{found}\n{PAGE_BREAK}---"
    if workbook.is_workbook(data):
        tabs = workbook.sheets(data).values()
        return "\n\n".join(_table(cells for _, cells in rows) for rows in tabs)
    require_small(len(data), LARGEST_TEXT)
    text, _ = text_file.decoded(data) or ("\0", True)
    if "\0" in text:
        raise Unreadable(f"That {suffix[:10] or 'kind of'} file is not text.")
    if suffix == ".json" or re.match(r'\s*\{\s*"', text):
        return pathbuilder.text_of(text)
    return _table(_rows(text)) if suffix in (".csv", ".tsv") else text


def _rows(text: str) -> list[list[str]]:
    # Excel may name its delimiter in a first line.
    text = re.sub(r"\Asep=.\s+", "", text)
    try:
        ways = [
            list(csv.reader(io.StringIO(text, newline=None), delimiter=each, skipinitialspace=True)) for each in "\t;,"
        ]
    except csv.Error:
        raise Unreadable("That spreadsheet has a cell that is far too long.") from None
    return max(ways, key=lambda rows: sum(len(row) > 1 for row in rows))


def _table(rows: Iterable[list[str]]) -> str:
    cells = [[" ".join(cell.replace("|", "/").split()) for cell in row] for row in rows if any(row)]
    used = sorted({at for row in cells for at, cell in enumerate(row) if cell})
    return "\n".join(f"|{'|'.join(row[at] if at < len(row) else '' for at in used)}|" for row in cells)
