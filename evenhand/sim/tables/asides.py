"""Tells a table's pieces from the rows that people put among them: titles, comments and totals."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from itertools import pairwise

from evenhand.sim.core.cells import SPREADSHEET_ERROR, Merged, decimal, slug
from evenhand.sim.core.errors import quoted
from evenhand.sim.tables.headings import HeadedSheet, rows_named

COMMENT = re.compile(r"//|#+\s+[^\d\s]")
DRESSED_AS_A_TITLE = re.compile(r".*:|([-=*~_\N{EN DASH}\N{EM DASH}])\1.*|[-=*\[<].*[-=*\]>]")
TOTAL = "(grand_|sub_?)?(totals?|sum|summe|gesamt|insgesamt|totaal|totale|totalt|suma|razem|итого)"
FEWEST_SUMMED = 6  # In cells. Fewer often add up to the last row by chance.

TITLE, NOTE, SUM = "a section title", "a comment", "a total"


def _own_cells(line: list[str]) -> dict[int, str]:
    return {n: cell for n, cell in enumerate(line) if cell and not isinstance(cell, Merged)}


def is_comment(line: list[str]) -> bool:
    first = next(iter(_own_cells(line).items()))
    return bool(COMMENT.match(first[1])) and (first[0] == 0 or len(_own_cells(line)) == 1)


class Asides:
    """`can_be_read` says whether a row would pass for a piece. If it is in doubt, it is one."""

    def __init__(self, sheet: HeadedSheet, can_be_read: Callable[[int], bool]) -> None:
        self.sheet, self.can_be_read = sheet, can_be_read
        self.own = {row: _own_cells(line) for row, line in sheet.lines.items()}
        self.full = {row for row, cells in self.own.items() if len(cells) > 1}
        self.lone = [
            row
            for row, cells in self.own.items()
            if self.full and len(cells) == 1 and decimal(self.label(row)) is None
        ]
        """The rows that hold one piece of text, in a table whose rows may hold more."""
        self.all_counted = all(sheet.cell(sheet.lines[row], "count") for row in self.full)
        self.has_capitals = any(self.label(row).isupper() for row in self.full)
        above_full = {row for row, below in pairwise(sheet.lines) if below in self.full}
        self.heads = [row for row in self.lone if row in above_full]
        self.found: dict[int, str] = {}
        self.doubts: dict[int, str] = {}
        self.pieces: list[int] = []
        for row in sheet.lines:
            if kind := self.kind_of(row):
                self.found[row] = kind
            else:
                self.pieces.append(row)

    def label(self, row: int) -> str:
        return self.sheet.cell(self.sheet.lines[row], "name") or next(iter(self.own[row].values()))

    def kind_of(self, row: int) -> str:
        line, label = self.sheet.lines[row], self.label(row)
        if SPREADSHEET_ERROR.fullmatch(label):
            return ""
        if is_comment(line) or COMMENT.match(self.sheet.cell(line, "name")):
            return NOTE
        if self.is_total(row):
            return SUM
        if row in self.lone:
            if label.startswith("#") or self.is_title(row):
                return NOTE if label.startswith("#") else TITLE
            self.doubts[row] = f"holds only a name. Is it {TITLE}?"
        elif self.own[row].keys().isdisjoint(self.sheet.places.values()):
            return "" if self.can_be_read(row) else NOTE
        elif re.match(r"#+\D", label) and label == self.sheet.cell(line, "name"):
            self.doubts[row] = f"starts with #. Is it {NOTE}?"
        return ""

    def is_title(self, row: int) -> bool:
        lines, label = self.sheet.lines, self.label(row)
        if any(isinstance(cell, Merged) for cell in lines[row]) or not self.can_be_read(row):
            return True
        if DRESSED_AS_A_TITLE.fullmatch(label):
            return True
        if row not in self.heads:
            return False
        # Sections begin at the top, and come in twos at least.
        first, are_several = next(iter(lines)), len(self.heads) > 1
        in_sections = are_several and self.heads[0] == first and self.heads == self.lone
        stands_apart = row - 1 not in lines and (row != first or are_several)
        stands_out = label.isupper() and not self.has_capitals
        return stands_out or (self.all_counted and (in_sections or stands_apart))

    def sums(self, row: int) -> list[bool]:
        """For each of its numbers, whether it adds up those above: all, or those of its section."""

        def number(row: int, index: int | None, otherwise: float) -> float:
            value = None if index is None else decimal(self.own[row].get(index, ""))
            return otherwise if value is None else value

        count, start = self.sheet.places.get("count"), max(self.found, default=0)
        spans = [self.pieces, [n for n in self.pieces if n > start]]
        return [
            any(
                math.isclose(value, sum(number(n, index, 0) * number(n, by, 1) for n in span))
                for span in spans
                for by in (None, count)
                if span
            )
            or (index == count and value == len(self.pieces))
            for index, cell in self.own[row].items()
            if index in self.sheet.places.values() and (value := decimal(cell)) is not None
        ]

    def is_total(self, row: int) -> bool:
        """A card may be called Total Eclipse, so the numbers have to bear the name out."""
        words, is_last = slug(self.label(row)), row == next(reversed(self.sheet.lines))
        has_no_name = not self.sheet.cell(self.sheet.lines[row], "name")
        is_labelled = re.search(rf"(^|_){TOTAL}(_|$)", words) or (
            has_no_name and "name" in self.sheet.places
        )
        if not self.pieces or not (is_labelled or is_last):
            return False
        sums = self.sums(row)
        adds_up = bool(sums) and all(sums) and len(self.pieces) > 1
        if re.fullmatch(TOTAL, words):
            self.doubts[row] = f"looks like {SUM}. Is it one?"
            return any(sums) or (is_last and bool(self.full)) or not self.can_be_read(row)
        if adds_up and len(self.pieces) * len(sums) >= FEWEST_SUMMED:
            self.doubts[row] = f"looks like {SUM}. Is it one?"
        return adds_up and bool(is_labelled)

    def remarks(self) -> list[str]:
        def named(rows: list[int]) -> str:
            return rows_named([f"{row} ({quoted(self.label(row))})" for row in rows])

        said = [
            f"Left out {named([row for row in self.found if self.found[row] == kind])} as {kind}."
            for kind in dict.fromkeys(self.found.values())
        ]
        doubts = {row: doubt for row, doubt in self.doubts.items() if row not in self.found}
        for doubt in dict.fromkeys(doubts.values()):
            rows = [row for row in doubts if doubts[row] == doubt]
            said.append(
                f"Dealt {named(rows)}, though {'each' if rows[1:] else 'it'} {doubt} "
                "To leave a row out, start it with '# '."
            )
        return said
