"""Takes a table's sheet from a workbook as a grid of text, and writes grids as a workbook."""

from __future__ import annotations

import io
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from evenhand.engine.cells import Continued, Dated, Merged, Numeric, Unreadable, slug
from evenhand.errors import InputError, Place, quoted, suggestion
from evenhand.tables.headings import rows_named
from evenhand.tables.sheets import HEADER_SEARCH_ROWS, Fit, Grid, Sheet

MOST_CELLS = 2_000_000
WIDEST_COLUMN = 60
UNSAVED = Unreadable(
    "the cell holds a formula whose result was not saved. Open the workbook in a spreadsheet and "
    "save it again, or type the value."
)
# By name, so that compiling the engine needs no type stubs for it.
openpyxl = import_module("openpyxl")


def error_cell(error: str) -> str:
    return Unreadable(f"the cell holds the spreadsheet's error {error}. Mend its formula.")


def number_cell(value: float, is_percentage: bool) -> str:
    return Numeric(f"{value * 100:.15g}%" if is_percentage else f"{value:.15g}")


class Workbook(ABC):
    def __init__(self, path: Path, names: list[str], hidden: list[str]) -> None:
        self.path, self.names, self.hidden = path, names, hidden
        # Of the last whole grid, counting from 1. A span is its left, top, right and bottom.
        self.merged: list[tuple[int, int, int, int]] = []
        self.hidden_rows: set[int] = set()
        self.struck_rows: set[int] = set()

    @abstractmethod
    def grid(self, name: str, last_row: int | None = None) -> Grid: ...

    def require_room(self, name: str, cells: int) -> None:
        if cells > MOST_CELLS:
            raise InputError(
                f"is over the limit of {MOST_CELLS:,} cells. Copy the table to a new sheet.",
                at=Place(str(self.path), sheet=name),
            )

    def fill_merged(self, grid: Grid) -> None:
        """A merged cell holds for each of its rows and columns."""
        budget = MOST_CELLS
        for left, first, right, last in self.merged:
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

    def read(self, sheet: str | None, table: str, fit: Fit) -> Sheet:
        """The sheet that holds the table."""
        self.fill_merged(grid := self.grid(name := self.choose(sheet, table, fit)))
        # Cells cannot slip sideways here, so a note to the right of the headings does no harm.
        width = max(map(len, grid), default=0)
        head = [line + [""] * (width - len(line)) for line in grid[:HEADER_SEARCH_ROWS]]
        remarks = ["That sheet is hidden."] * (name in self.hidden)
        if sheet is None:
            passed = (other for other in self.hidden if other != name)
            remarks += [f"Passed over the hidden sheet {quoted(other)}." for other in passed]
        for how, own in (("hidden", self.hidden_rows), ("struck-out", self.struck_rows)):
            if rows := [row for row in sorted(own) if row <= len(grid) and any(grid[row - 1])]:
                remarks.append(
                    f"Read the {how} {rows_named(rows)} like any other. To leave a row out, start "
                    "it with '# '."
                )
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
