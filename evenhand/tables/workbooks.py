"""Reads a sheet of an Excel workbook into a grid of text, and writes grids as a workbook."""

from __future__ import annotations

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from evenhand.engine.cells import Continued, Dated, Merged, Numeric, Unreadable, slug
from evenhand.errors import InputError, Place, quoted, suggestion
from evenhand.tables.sheets import HEADER_SEARCH_ROWS, Fit, Grid, Sheet
from evenhand.tables.text import read_bytes

LARGEST_WORKBOOK = 100_000_000
LARGEST_UNPACKED = 20_000_000
"""Pictures aside."""
MOST_CELLS = 2_000_000
WIDEST_COLUMN = 60
# In a number's format: what is shown as it stands, or only takes up room, and so scales nothing.
LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
# By name, so that compiling the engine needs no type stubs for it.
openpyxl = import_module("openpyxl")


def _text(cell: Any, formula: Any, calculated: bool) -> str:
    """A cell as text. A formula gives the result that the spreadsheet saved with it."""
    value = cell.value
    if formula.data_type == "f" and (
        (value is None and cell.data_type != "str") or (value == 0 and not calculated)
    ):
        return Unreadable(
            "the cell holds a formula whose result was not saved. Open the workbook in a "
            "spreadsheet and save it again, or type the value."
        )
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Dated(str(value).removesuffix(" 00:00:00"))
    if cell.data_type == "e":
        return Unreadable(f"the cell holds the spreadsheet's error {value}. Mend its formula.")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        is_percentage = "%" in LITERAL.sub("", cell.number_format)
        return Numeric(f"{value * 100:.15g}%" if is_percentage else f"{value:.15g}")
    return (value or "").replace("_x000D_", "").replace("\r\n", "\n")


class _Workbook:
    def __init__(self, path: Path) -> None:
        self.path = path
        data = read_bytes(path, LARGEST_WORKBOOK)
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        sizes = {part.filename: part.file_size for part in self.archive.infolist()}
        text = sum(size for name, size in sizes.items() if not name.startswith("xl/media/"))
        if text > LARGEST_UNPACKED or sum(sizes.values()) > LARGEST_WORKBOOK + LARGEST_UNPACKED:
            raise InputError(
                f"unpacks to over the limit of {LARGEST_UNPACKED:,} bytes. "
                "Copy the table to a workbook of its own.",
                at=path,
            )
        settings = self.archive.read("xl/workbook.xml")
        # A program that cannot calculate saves 0 for each formula, and asks the next one to.
        self.calculated = not re.search(rb'fullCalcOnLoad="(1|true)"', settings)
        self.values, self.formulas = (
            openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=results, keep_links=False
            )
            for results in (True, False)
        )
        self.names: list[str] = [sheet.title for sheet in self.values.worksheets]
        self.hidden = [name for name in self.names if self.values[name].sheet_state != "visible"]

    def grid(self, name: str, last_row: int | None = None) -> Grid:
        sheets = self.values[name], self.formulas[name]
        for sheet in sheets:
            sheet.reset_dimensions()  # The size that a sheet claims is often wrong.
        grid: Grid = []
        blank: list[str] = []  # One for all: a stray format can leave a million blank rows.
        size = 0
        for cells, formulas in zip(*(s.iter_rows(max_row=last_row) for s in sheets), strict=True):
            if (size := size + (len(cells) or 1)) > MOST_CELLS:
                raise InputError(
                    f"is over the limit of {MOST_CELLS:,} cells. Copy the table to a new sheet.",
                    at=Place(str(self.path), sheet=name),
                )
            if not cells:
                grid.append(blank)
                continue
            pairs = zip(cells, formulas, strict=True)
            grid.append([_text(cell, formula, self.calculated) for cell, formula in pairs])
        return grid

    def fill_merged(self, name: str, grid: Grid) -> None:
        """A merged cell holds for each of its rows and columns."""
        source = self.archive.read(self.values[name]._worksheet_path).decode(errors="replace")
        budget = MOST_CELLS
        for span in re.findall(r'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source):
            left, first, right, last = openpyxl.utils.range_boundaries(span)
            top, *below = grid[first - 1 : last] or [[]]
            if (budget := budget - (1 + len(below)) * right) < 0:
                raise InputError("has too many merged cells. Unmerge them.", at=self.path)
            value = top[left - 1] if left <= len(top) else ""
            is_plain = not isinstance(value, Unreadable | Dated)
            across, down = (kind(value) if is_plain else value for kind in (Merged, Continued))
            for line in [top, *filter(any, below)] if value else []:
                line += [""] * (right - len(line))
                line[left - 1 : right] = [value if line is top else down] + [across] * (
                    right - left
                )

    def choose(self, sheet: str | None, table: str, fit: Fit) -> str:
        """The sheet named, or else the one named after the table, or the one with its headings.

        A hidden sheet is taken unasked only if no visible one would do.
        """
        if sheet in self.names:
            return str(sheet)
        found = [name for name in self.names if slug(name) == slug(sheet or table)]
        if sheet is not None and len(found) != 1:
            hint = suggestion(sheet, self.names)
            raise InputError(f"has no sheet {quoted(sheet)}. {hint}", at=self.path)
        if sheet is None and all(name in self.hidden for name in found):
            fits = {
                name: max(map(fit, self.grid(name, HEADER_SEARCH_ROWS)), default=0)
                for name in self.names
            }
            likely = [name for name in self.names if 4 * fits[name] >= 3 * max(fits.values())]
            found = [name for name in likely if name not in self.hidden] or found or likely
        found = [name for name in found if name not in self.hidden] or found
        if len(found) > 1:
            raise InputError(
                f"any of the sheets {', '.join(map(quoted, found))} could hold the "
                f"{table}. Name one, as in {{file: {self.path.name}, sheet: {found[0]}}}.",
                at=self.path,
            )
        return found[0]


def read_sheet(path: Path, sheet: str | None, table: str, fit: Fit) -> Sheet:
    """The sheet that holds the table."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
            book = _Workbook(path)
            name = book.choose(sheet, table, fit)
            grid = book.grid(name)
            book.fill_merged(name, grid)
    except InputError:
        raise
    except Exception:  # A damaged file can fail anywhere in the zip, XML or workbook readers.
        raise InputError(
            "is damaged, or is not an Excel workbook. Save it again as .xlsx or CSV.", at=path
        ) from None
    # Cells cannot slip sideways here, so a note to the right of the headings does no harm.
    width = max(map(len, grid), default=0)
    head = [line + [""] * (width - len(line)) for line in grid[:HEADER_SEARCH_ROWS]]
    remarks = ["That sheet is hidden."] * (name in book.hidden)
    if sheet is None:
        passed = (other for other in book.hidden if other != name)
        remarks += [f"Passed over the hidden sheet {quoted(other)}." for other in passed]
    return Sheet(head + grid[HEADER_SEARCH_ROWS:], name, remarks)


def workbook_of(sheets: Mapping[str, Sequence[Sequence[str | int]]]) -> bytes:
    """A workbook with these sheets. The first row of each is its headings."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if value == "" else value for value in row])
        for column in sheet.columns:
            column[0].font = openpyxl.styles.Font(bold=True)
            widest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(widest + 3, WIDEST_COLUMN)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # Text that starts with = is still text.
        sheet.freeze_panes = "B2"
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()
