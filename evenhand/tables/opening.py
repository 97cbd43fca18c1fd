"""Opens a table's file as the kind that it is. It goes by the content, since an ending may lie."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from evenhand.errors import InputError
from evenhand.tables.bg_stats import LARGEST_EXPORT, read_export
from evenhand.tables.sheets import Fit, Sheet, Source, read_csv
from evenhand.tables.text import read_bytes, read_text

if TYPE_CHECKING:
    from evenhand.tables.workbooks import Workbook

LARGEST_WORKBOOK = 100_000_000
LARGEST_UNPACKED = 20_000_000
"""Pictures aside."""
PICTURES = ("xl/media/", "Pictures/")
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
FLAT_DOCUMENT = re.compile(rb"<\?xml[^>]*>\s*<office:document\b")
JSON = re.compile(rb'[\xef\xbb\xbf\xfe\xff\s]*(\[\s*)?\{\s*"[^"]*"\s*:')
TELLING_BYTES = 400


def _start(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(TELLING_BYTES)
    return b""


def _workbook(path: Path) -> Workbook:
    from evenhand.tables.excel import Excel  # Their library is slow to import.
    from evenhand.tables.open_document import OpenDocument

    if not _start(path).startswith(ZIP):
        return OpenDocument(path, read_bytes(path, LARGEST_UNPACKED))
    archive = zipfile.ZipFile(io.BytesIO(data := read_bytes(path, LARGEST_WORKBOOK)))
    sizes = {part.filename: part.file_size for part in archive.infolist()}
    text = sum(size for name, size in sizes.items() if not name.startswith(PICTURES))
    if text > LARGEST_UNPACKED or sum(sizes.values()) > LARGEST_WORKBOOK + LARGEST_UNPACKED:
        raise InputError(
            f"unpacks to over the limit of {LARGEST_UNPACKED:,} bytes. "
            "Copy the table to a workbook of its own.",
            at=path,
        )
    if "content.xml" in sizes:
        return OpenDocument(path, archive.read("content.xml"))
    return Excel(path, data, archive)


def _read_workbook(source: Source, table: str, fit: Fit) -> Sheet:
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
            return _workbook(source.path).read(source.sheet, table, fit)
    except InputError:
        raise
    except Exception:  # A damaged file can fail anywhere in the zip, XML or workbook readers.
        raise InputError(
            "is damaged, has a password, or is not a workbook of Excel or LibreOffice. Save it "
            "again as .xlsx, .ods or CSV.",
            at=source.path,
        ) from None


def open_sheet(source: Source, table: str, fit: Fit, titles: Collection[str] = ()) -> Sheet:
    """`titles` are those of the game, for a log of plays."""
    start = _start(path := source.path)
    if start.startswith(OLD_OFFICE):
        raise InputError(
            "is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV.", at=path
        )
    if start.startswith(ZIP) or FLAT_DOCUMENT.match(start):
        return _read_workbook(source, table, fit)
    if source.sheet is not None:
        raise InputError("is not a workbook, so it has no sheets. Name only the file.", at=path)
    if path.suffix.lower() != ".json" and not JSON.match(start.replace(b"\0", b"")):
        return read_csv(source, fit)
    if not titles:
        raise InputError(f"is JSON. Save the {table} as CSV, .xlsx or .ods.", at=path)
    text, remark = read_text(path, LARGEST_EXPORT, source.encoding)
    sheet = read_export(path, text, titles)
    sheet.remarks.extend([f"{remark}."] if remark else [])
    return sheet
