"""A file that a spreadsheet saved, as a grid of text."""

from __future__ import annotations

import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from evenhand.engine.cells import Marked
from evenhand.errors import InputError, Place
from evenhand.tables.text import read_text

DELIMITERS = ",;\t|"
HEADER_SEARCH_ROWS = 50
INVISIBLE = str.maketrans("\u00a0\u2007\u202f", "   ", "\u00ad\u200b\u2060\ufeff")

Grid = list[list[str]]
Fit = Callable[[list[str]], float]
"""How many of the wanted headings a row holds."""


@dataclass(frozen=True)
class Source:
    """A table's file, and what a study says of it that no reader could know."""

    path: Path
    sheet: str | None = None
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """For each column named: a heading, a letter, or a sum of those. Nothing, if it has none."""


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    name: str = ""
    """The sheet's, in a workbook."""
    remarks: list[str] = field(default_factory=list)
    """Sentences on what was assumed or passed over."""
    is_export: bool = False
    """Whether we made its headings, which the designer has therefore never seen."""


def tidy(cell: str) -> str:
    if not cell:
        return cell
    text = unicodedata.normalize("NFC", cell.translate(INVISIBLE)).strip()
    return type(cell)(text) if isinstance(cell, Marked) else text


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _with_dittos_quoted(text: str, delimiter: str, fit: Fit) -> str:
    """A quotation mark that was typed alone in a cell would swallow all up to the next.

    It is a ditto mark if that leaves no more rows that differ in width from the headings.
    """

    def misfits(own: str) -> float:
        try:
            rows = list(filter(None, _split(own, delimiter, strict=True)))
        except csv.Error:
            return math.inf
        top = rows.index(max(rows[:HEADER_SEARCH_ROWS], key=fit))
        if any('"' in row for row in rows[: top + 2]):
            return math.inf  # Nothing stands above it.
        return sum(len(row) != len(rows[top]) for row in rows)

    edge = re.escape(delimiter)
    quoted = re.sub(rf'(?m)(^|{edge}) *" *(?={edge}|$)', r'\1""""', text)
    is_better = quoted != text and misfits(text) >= misfits(quoted) < math.inf
    return quoted if is_better else text


def read_csv(source: Source, fit: Fit) -> Sheet:
    """The file's cells, split by the delimiter under which a row fits best."""
    text, remark = read_text(source.path, encoding=source.encoding)
    head = text.split("\n", HEADER_SEARCH_ROWS)[:HEADER_SEARCH_ROWS]

    def headings_under(delimiter: str) -> float:
        lines = (line[:10_000] for line in head)
        rows = (row for line in lines for row in _split(line, delimiter, strict=False))
        return max(map(fit, rows), default=0)

    grid: Grid = []
    delimiter = max(DELIMITERS, key=headings_under)
    try:
        grid.extend(_split(_with_dittos_quoted(text, delimiter, fit), delimiter, strict=True))
    except csv.Error as error:
        raise InputError(
            f"cannot be split into cells ({error}). Look for a quotation mark that is not closed.",
            at=Place(str(source.path), row=len(grid) + 1),
        ) from None
    stated = f"{{file: {source.path.name}, encoding: mac_roman}}"
    return Sheet(grid, remarks=[f"{remark}, or state its encoding, as in {stated}."] * bool(remark))
