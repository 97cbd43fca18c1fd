"""Writes rows as an Excel workbook, in which text stays text."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from evenhand.errors import InputError

MOST_ROWS, LONGEST_TEXT, LONGEST_TITLE = 1_048_575, 32_767, 31
# A spreadsheet keeps 15 digits, so a longer number, such as a seed, is written as text.
LARGEST = 10**15


def _value(value: object) -> Any:
    if isinstance(value, int | float | Decimal):
        is_exact = abs(value) < LARGEST if isinstance(value, int) else math.isfinite(value)
        return value if is_exact else str(value)
    if value is None or (isinstance(value, date | time) and not getattr(value, "tzinfo", None)):
        return value
    if (
        len(text := ILLEGAL_CHARACTERS_RE.sub("\N{REPLACEMENT CHARACTER}", str(value)))
        > LONGEST_TEXT
    ):
        raise InputError(
            f"A cell of a workbook holds {LONGEST_TEXT:,} characters at most. Use .csv."
        )
    return text


def write_workbook(
    sheets: Mapping[str, tuple[Sequence[str], Iterable[Sequence[object]]]], file: Path | IO[bytes]
) -> None:
    """Each sheet has its headings and its rows."""
    book = Workbook(write_only=True)
    for title, (headings, rows) in sheets.items():
        sheet = book.create_sheet(re.sub(r"[^\w -]", " ", title)[:LONGEST_TITLE])
        sheet.freeze_panes = "A2"
        for row in chain([headings], rows):
            cells = [WriteOnlyCell(sheet, _value(value)) for value in row]
            for cell in cells:
                if cell.data_type in ("f", "e"):  # It would be taken for a formula, or an error.
                    cell.data_type = "s"
            sheet.append(cells)
    book.save(file)
