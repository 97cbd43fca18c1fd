"""Tells a table's pieces from the rows that people put among them: titles, comments and totals."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from itertools import pairwise

from evenhand.engine.cells import SPREADSHEET_ERROR, Continued, Merged, decimal, slug
from evenhand.errors import quoted
from evenhand.tables.ditto import COMMENT
from evenhand.tables.headings import HeadedSheet, rows_named

DECORATED = re.compile(r".*:|([-=*~_\N{EN DASH}\N{EM DASH}])\1.*|([-=*]) .* \2")
TOTAL = (
    "(grand_|sub_?)?(totals?|sum|summe|gesamt|insgesamt|totaal|totale|totalt|suma|razem|итого|"
    "average|avg|deck_size)"
)
FEWEST_SUMMED = 6  # In cells. Fewer often add up to the last row by chance.

TITLE, NOTE, SUM, REST = "a section title", "a comment", "a total", "part of the row above"


def _own_cells(line: list[str]) -> dict[int, str]:
    return {n: x for n, x in enumerate(line) if x and not isinstance(x, Merged | Continued)}


class Asides:
    """`can_be_read` says whether a row would pass for a piece. If it is in doubt, it is one."""

    def __init__(self, sheet: HeadedSheet, can_be_read: Callable[[int], bool]) -> None:
        self.sheet, self.can_be_read, self.lines = sheet, can_be_read, sheet.lines
        self.own = {row: _own_cells(line) for row, line in sheet.lines.items()}
        self.read = {row: own.keys() & sheet.places.values() for row, own in self.own.items()}
        # In a table of names alone, it is the columns passed over that fill a piece's row.
        filled = self.read if len(set(sheet.places.values())) > 1 else self.own
        self.full = {row for row in self.lines if len(filled[row]) > 1}
        self.bare = {
            row
            for row in self.lines.keys() - self.full
            if self.full
            and decimal(self.label(row)) is None
            and (self.name(row) or len(self.own[row]) == 1)
        }
        """The rows that hold one piece of text, in a table whose rows may hold more."""
        self.heads = [
            r for r, below in pairwise(self.lines) if r in self.bare and below in self.full
        ]
        self.all_counted = all(sheet.cell(self.lines[row], "count") for row in self.full)
        self.capitals = [row for row in self.lines if self.label(row).isupper()]
        if 2 * len(self.full.intersection(self.capitals)) > len(self.full):
            self.capitals = []
        self.found: dict[int, str] = {}
        self.doubts: dict[int, str] = {}
        self.pieces: list[int] = []
        for row in self.lines:
            if kind := self.kind_of(row):
                self.found[row] = kind
            else:
                self.pieces.append(row)

    def name(self, row: int) -> str:
        return self.sheet.cell(self.lines[row], "name")

    def label(self, row: int) -> str:
        return self.name(row) or next(iter(self.own[row].values()), "")

    def has_gaps(self, row: int) -> bool:
        return any(len(self.read[other]) > len(self.read[row]) for other in self.pieces[-3:])

    def kind_of(self, row: int) -> str:
        label, first = self.label(row), self.lines[row][0]
        if SPREADSHEET_ERROR.fullmatch(label):
            return ""
        if isinstance(self.name(row), Continued) and not self.read[row]:
            return REST
        if COMMENT.match(label) or (row in self.bare and label.startswith("#")):
            return NOTE
        if COMMENT.match(first) and not self.can_be_read(row):
            return NOTE
        if self.is_total(row):
            return SUM
        if row in self.bare and self.is_title(row):
            return TITLE
        if not self.read[row] and (not self.can_be_read(row) or decimal(label) is not None):
            return NOTE
        is_set_off = row in self.capitals or DECORATED.fullmatch(label)
        if row in self.bare or not self.read[row]:
            self.doubts[row] = f"holds only a name. Is it {TITLE}?"
        elif is_set_off and len(self.read[row]) < max(map(len, self.read.values())):
            self.doubts[row] = f"stands out, and has empty cells. Is it {TITLE}?"
        elif self.found.get(max(self.found, default=0)) == SUM and self.has_gaps(row):
            self.doubts[row] = f"follows {SUM}, and has empty cells. Is it one too?"
        elif re.match(r"#+\D", self.name(row)) or COMMENT.match(first):
            self.doubts[row] = f"starts as {NOTE} does. Is it one?"
        return ""

    def is_title(self, row: int) -> bool:
        if any(isinstance(cell, Merged) for cell in self.lines[row]):
            return True
        if DECORATED.fullmatch(self.label(row)):
            return True
        first, are_several = next(iter(self.lines)), len(self.heads) > 1
        stands_apart = row != first and row - 1 not in self.lines
        # Sections begin at the top, come in twos at least, and do not all hold a single row.
        in_sections = are_several and self.heads[0] == first and len(self.full) > len(self.heads)
        is_placed = row in self.heads and (stands_apart or in_sections)
        is_capital = row in self.heads and row in self.capitals
        if not self.can_be_read(row):  # It may still be a piece whose values were forgotten.
            return not self.name(row) or row == first or stands_apart or is_placed or is_capital
        if self.all_counted:
            return is_placed or is_capital
        return is_capital and (
            is_placed or row == first or {*self.heads} <= {*self.capitals} != {row}
        )

    def sums(self, row: int) -> dict[int, bool]:
        """For each of its numbers, whether it adds up those above: all, or those of its section."""

        def number(row: int, index: int | None, otherwise: float) -> float:
            value = None if index is None else decimal(self.lines[row][index])
            return otherwise if value is None else value

        count, start = self.sheet.places.get("count"), max(self.found, default=0)
        spans = [self.pieces, [n for n in self.pieces if n > start]]
        return {
            index: (index == count and value == len(self.pieces))
            or any(
                math.isclose(value, sum(number(n, index, 0) * number(n, by, 1) for n in span))
                for span in filter(None, spans)
                for by in (None, count)
            )
            for index in self.read[row]
            if (value := decimal(self.own[row][index])) is not None
        }

    def is_total(self, row: int) -> bool:
        """A card may be called Total War, so the numbers or the place must bear the name out."""
        words, is_last = slug(self.label(row)), row == next(reversed(self.lines))
        is_named = bool(re.search(rf"(^|_){TOTAL}(_|$)", words))
        is_unnamed = "name" in self.sheet.places and not self.name(row)
        if not (self.pieces and self.full and (is_named or is_unnamed or is_last)):
            return False
        sums = self.sums(row)
        adds_up = bool(sums) and all(sums.values())
        counts_add_up = sums.get(self.sheet.places.get("count", -1), False)
        ends_a_group = is_last or row + 1 not in self.full or self.has_gaps(row)
        is_long = len(self.pieces) * len(sums) >= FEWEST_SUMMED
        if (
            (is_named and (ends_a_group or adds_up))
            or (adds_up and is_long)
            or (counts_add_up and self.has_gaps(row))
        ):
            self.doubts[row] = f"looks like {SUM}. Is it one?"
        if re.fullmatch(TOTAL, words) and (ends_a_group or not self.can_be_read(row)):
            return True
        if is_unnamed:
            return adds_up and len(self.pieces) > 1
        return is_named and adds_up and (counts_add_up or (is_last and len(self.pieces) > 1))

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
                f"Took {named(rows)} for {'pieces, but each' if rows[1:] else 'a piece, but it'} "
                f"{doubt} To leave a row out, start it with '# '."
            )
        return said
