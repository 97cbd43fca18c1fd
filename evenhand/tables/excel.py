"""Reads the sheets of an Excel workbook."""

from __future__ import annotations

import datetime
import io
import re
import zipfile
from pathlib import Path
from typing import Any

from evenhand.engine.cells import Dated
from evenhand.tables.sheets import Grid
from evenhand.tables.workbooks import UNSAVED, Workbook, error_cell, number_cell, openpyxl

# In a number's format: what is shown as it stands, or only takes up room, and so scales nothing.
LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')


def _text(cell: Any, formula: Any, calculated: bool) -> str:
    """A cell as text. A formula gives the result that the spreadsheet saved with it."""
    value = cell.value
    if formula.data_type == "f" and (
        (value is None and cell.data_type != "str") or (value == 0 and not calculated)
    ):
        return UNSAVED
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Dated(str(value).removesuffix(" 00:00:00"))
    if cell.data_type == "e":
        return error_cell(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return number_cell(value, "%" in LITERAL.sub("", cell.number_format))
    return (value or "").replace("_x000D_", "").replace("\r\n", "\n")


class Excel(Workbook):
    def __init__(self, path: Path, data: bytes, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        settings = archive.read("xl/workbook.xml")
        # A program that cannot calculate saves 0 for each formula, and asks the next one to.
        self.calculated = not re.search(rb'fullCalcOnLoad="(1|true)"', settings)
        self.values, self.formulas = (
            openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=results, keep_links=False
            )
            for results in (True, False)
        )
        names = [sheet.title for sheet in self.values.worksheets]
        hidden = [name for name in names if self.values[name].sheet_state != "visible"]
        super().__init__(path, names, hidden)

    def _read_layout(self, name: str) -> None:
        source = self.archive.read(self.values[name]._worksheet_path).decode(errors="replace")
        spans = re.findall(r'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source)
        self.merged = list(map(openpyxl.utils.range_boundaries, spans))
        rows = re.findall(r'<row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"', source)
        self.hidden_rows, self.struck_rows = set(map(int, rows)), set()

    def grid(self, name: str, last_row: int | None = None) -> Grid:
        if not last_row:
            self._read_layout(name)
        sheets = self.values[name], self.formulas[name]
        for sheet in sheets:
            sheet.reset_dimensions()  # The size that a sheet claims is often wrong.
        grid: Grid = []
        blank: list[str] = []  # One for all: a stray format can leave a million blank rows.
        size = 0
        for cells, formulas in zip(*(s.iter_rows(max_row=last_row) for s in sheets), strict=True):
            self.require_room(name, size := size + (len(cells) or 1))
            if not cells:
                grid.append(blank)
                continue
            pairs = zip(cells, formulas, strict=True)
            grid.append([_text(cell, formula, self.calculated) for cell, formula in pairs])
            if (
                first := next((c for c in cells if c.value is not None), None)
            ) and first.font.strike:
                self.struck_rows.add(len(grid))
        return grid
