"""Reads a file that a spreadsheet saved into a grid of text."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from evenhand.sim.core.errors import InputError

LARGEST_FILE = 10_000_000
DELIMITERS = ",;\t|"
HEADER_SEARCH_ROWS = 50

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"

Grid = list[list[str]]


class Unreadable(str):
    """Stands for a cell that has no value to trust, and says why."""


def slug(text: str) -> str:
    """A heading or a sheet's name, whatever its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "_", text.lower()).strip("_")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    if len(data) > limit:
        raise InputError(f"{path}: is over the limit of {limit:,} bytes. Is it the right file?")
    return data


def is_workbook(path: Path) -> bool:
    """It goes by the content, since a file's ending may be wrong."""
    try:
        with path.open("rb") as file:
            start = file.read(len(ZIP))
    except OSError:
        return False
    if start == OLD_OFFICE:
        raise InputError(
            f"{path}: is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV."
        )
    return start == ZIP


def _check_windows_text(path: Path, data: bytes) -> None:
    """Almost any bytes pass for Windows-1252, so look for the signs of another encoding."""
    signs = (
        rb"[\xc2\xc3][\xa1-\xbf]|\xe2\x80[\x90-\xa6]",  # UTF-8, in part of the file
        rb"[a-z][\x83\x86-\x8c\x8e\x9f\xd5]|[A-Za-z][\x87-\x89\x98][a-z]",  # Mac or DOS
        rb"[\xc0-\xff]{4}",  # another alphabet
    )
    if found := re.search(b"|".join(signs), data):
        line = len(data[: found.end()].splitlines())
        raise InputError(
            f"{path}, line {line}: its accents are not all in UTF-8, nor all in Windows-1252. "
            "Save it as UTF-8 (in Excel, 'CSV UTF-8')."
        )


def _encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in data[:2]:
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return ["utf-8-sig"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line endings."""
    data = read_bytes(path, limit)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            if encoding == "cp1252":
                _check_windows_text(path, data)
            text = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")
            return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise InputError(f"{path}: is not a text file. Save it as UTF-8 text, or a table as CSV.")


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def read_grid(path: Path, headings_in: Callable[[list[str]], int]) -> Grid:
    """The file's cells, split by the delimiter under which `headings_in` knows most of a row."""
    text = read_text(path)
    head = text.split("\n", HEADER_SEARCH_ROWS)[:HEADER_SEARCH_ROWS]

    def headings_under(delimiter: str) -> int:
        lines = (line[:10_000] for line in head)
        rows = (row for line in lines for row in _split(line, delimiter, strict=False))
        return max(map(headings_in, rows), default=0)

    grid: Grid = []
    try:
        grid.extend(_split(text, max(DELIMITERS, key=headings_under), strict=True))
    except csv.Error as error:
        raise InputError(
            f"{path}, row {len(grid) + 1}: cannot be split into cells ({error}). "
            "Look for a quotation mark that is not closed."
        ) from None
    return grid
