"""Reading CSV files as learning-management systems write them and spreadsheets save them."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from wvlib.errors import InputError
from wvlib.files import naming_errors

MAX_BYTES = 50_000_000
MAX_TITLE_ROWS = 10  # above the header
BOM = "\ufeff"
Cells = list[str]


def plain(text: str) -> str:
    """Only the letters and digits, in one case, so that titles and names can be compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text).casefold()))


def cell(row: Cells, column: int | None) -> str:
    """A cell's text, which is empty if the row or the table has no such column."""
    return row[column].strip() if column is not None and column < len(row) else ""


def id_cell(row: Cells, column: int | None) -> str:
    """An id, less the # that Brightspace puts before it and the .0 that spreadsheets add."""
    return unicodedata.normalize("NFC", cell(row, column)).lstrip("#").removesuffix(".0")


def read_text(path: Path) -> str:
    """The file's text, with its byte-order mark if it has one."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES:,} bytes, which is too large for a class.")
    if (content := path.read_bytes()).startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise InputError(f"{path} is an Excel workbook. Save it as CSV UTF-8.")
    with naming_errors(path):
        return content.decode()


def readings(text: str) -> Iterator[tuple[str, list[Cells], int]]:
    """Each way to read the text as a table: a separator, its rows, and the header's place."""
    for separator in ",;\t|":
        try:
            lines = io.StringIO(text.removeprefix(BOM), newline="")
            rows = list(csv.reader(lines, delimiter=separator))
        except csv.Error:
            continue
        for header in range(min(MAX_TITLE_ROWS, len(rows))):
            yield separator, rows, header
