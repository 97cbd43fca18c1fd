"""Writes rows for a spreadsheet to open."""

import csv
import io
from collections.abc import Iterable


def csv_for_excel(rows: Iterable[Iterable[object]]) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark."""
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
