"""Reads the sheets of an OpenDocument file, which is LibreOffice's own format."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from evenhand.engine.cells import Dated
from evenhand.tables.sheets import Grid
from evenhand.tables.workbooks import MOST_CELLS, UNSAVED, Workbook, error_cell, number_cell

OFFICE, TABLE, TEXT, STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "table", "text", "style")
)
CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
SPACING = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}
CELLS = (f"{TABLE}table-cell", f"{TABLE}covered-table-cell")
LONGEST_GAP = 1000


def _words(part: Element) -> Iterator[str]:
    yield SPACING.get(part.tag, "") * min(int(part.get(f"{TEXT}c", 1)), LONGEST_GAP)
    yield part.text or ""
    for inner in part:
        yield from _words(inner)
        yield inner.tail or ""


def _text(cell: Element) -> str:
    """A comment lies in the cell too, but not among its own paragraphs."""
    shown = "\n".join("".join(_words(line)) for line in cell.findall(f"{TEXT}p"))
    kind = cell.get(f"{OFFICE}value-type")
    if cell.tag != CELLS[0]:
        return ""
    if cell.get(CALC_TYPE) == "error":
        return error_cell(shown)
    if kind in ("float", "currency", "percentage"):
        return number_cell(float(cell.attrib[f"{OFFICE}value"]), kind == "percentage")
    if kind in ("date", "time"):
        return Dated(cell.attrib[f"{OFFICE}{kind}-value"].replace("T00:00:00", ""))
    if kind == "boolean":
        return cell.attrib[f"{OFFICE}boolean-value"].upper()
    if cell.get(f"{TABLE}formula") and not kind and cell.find(f"{TEXT}p") is None:
        return UNSAVED
    return cell.get(f"{OFFICE}string-value") or shown


def _times(part: Element, what: str) -> int:
    return int(part.get(f"{TABLE}number-{what}", 1))


class OpenDocument(Workbook):
    def __init__(self, path: Path, content: bytes) -> None:
        root = fromstring(content)
        self.sheets = {
            sheet.attrib[f"{TABLE}name"]: sheet
            for sheet in root.iterfind(f"{OFFICE}body/{OFFICE}spreadsheet/{TABLE}table")
        }
        settings = {
            (style.get(f"{STYLE}name"), name, value)
            for style in root.iter(f"{STYLE}style")
            for part in style
            for name, value in part.items()
        }
        unseen = {style for style, *rest in settings if rest == [f"{TABLE}display", "false"]}
        self.struck_styles = {
            style
            for style, name, value in settings
            if name == f"{STYLE}text-line-through-style" and value != "none"
        }
        hidden = [
            n for n, sheet in self.sheets.items() if sheet.get(f"{TABLE}style-name") in unseen
        ]
        super().__init__(path, list(self.sheets), hidden)

    def _line(self, name: str, row: Element, number: int) -> list[str]:
        """Empty cells are repeated to the sheet's edge, so only those before a value are made."""
        line, place = list[str](), 0
        for cell in (cell for cell in row if cell.tag in CELLS):
            times = _times(cell, "columns-repeated")
            if text := _text(cell):
                self.require_room(name, place + times)
                if not line and cell.get(f"{TABLE}style-name") in self.struck_styles:
                    self.struck_rows.add(number)
                line += [""] * (place - len(line)) + [text] * times
                across, down = _times(cell, "columns-spanned"), _times(cell, "rows-spanned")
                if across > 1 or down > 1:
                    self.merged.append((place + 1, number, place + across, number + down - 1))
            place += times
        return line

    def grid(self, name: str, last_row: int | None = None) -> Grid:
        self.merged, self.hidden_rows, self.struck_rows = [], set(), set()
        grid: Grid = []
        above = size = 0
        for row in self.sheets[name].iter(f"{TABLE}table-row"):
            if above >= (last_row or MOST_CELLS):
                break
            times = _times(row, "rows-repeated")
            if line := self._line(name, row, above + 1):
                self.require_room(name, size := size + above - len(grid) + times * len(line))
                grid += [[]] * (above - len(grid)) + [list(line) for _ in range(times)]
                if row.get(f"{TABLE}visibility", "visible") != "visible":
                    self.hidden_rows.update(range(above + 1, above + times + 1))
            above += times
        return grid[:last_row]
