"""Reads a component table into checked rows, and says what it read."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from evenhand.engine.cells import Merged, slug, whole
from evenhand.engine.components import COUNT, MOST_ROWS, NAME, SOURCE, Cell, Row, Table
from evenhand.errors import Problems, quoted
from evenhand.tables.asides import Asides
from evenhand.tables.headings import MOST_LISTED, HeadedSheet, Synonyms, headings_among, rows_named
from evenhand.tables.opening import open_sheet
from evenhand.tables.sheets import Sheet, Source
from evenhand.words import counted

MOST_UNEQUAL_COUNTS = 7
AROUND_A_COUNT = re.compile(r"^[x\u00d7]|[x\u00d7]$|\(.*")


class Reading(NamedTuple):
    rows: list[Row]
    summary: str
    """What was read and what was passed over, to follow the file's name."""


def _are_counts(cells: list[str]) -> bool:
    """`Number` may as well head the cards' own numbers, which go up by one and seldom repeat."""
    numbers = [number for cell in cells if (number := whole(cell)) is not None]
    if not numbers or len(numbers) < len(cells) or any(re.match(r"0\d", cell) for cell in cells):
        return False
    steps = [after - before for before, after in pairwise(numbers)]
    if max(numbers) > COUNT.high or (2 * steps.count(1) > len(steps) and steps.count(1) > 1):
        return False
    if len(set(numbers)) < len(numbers):
        return True
    in_sequence = numbers == sorted(numbers) or max(numbers) - min(numbers) < len(numbers)
    return not in_sequence and len(numbers) <= MOST_UNEQUAL_COUNTS and min(numbers) <= 2


def _synonyms(table: Table) -> list[tuple[str, Synonyms]]:
    things = dict.fromkeys(["card", table.name.removesuffix("s"), "tile", "piece"])
    names = [f"{thing}_{word}" for word in ("name", "title") for thing in things]
    names += ["title", "names", *things, "titel", "titre", "nom", "nombre", "nome", "naam", "nazwa"]
    counts = [
        *(f"{what}_{word}" for word in ("count", "qty", "quantity") for what in ("deck", *things)),
        *(
            f"{how}{what}"
            for what in ("copies", *(f"{thing}s" for thing in things), "in_deck")
            for how in ("number_of_", "num_of_", "no_of_", "of_", "num_", "no_", "n_", "number_")
        ),
        "copy_count", "copies_in_deck", "count_in_deck", "qty_in_deck", "in_deck", "how_many",
        "counts", "qnty", "quant", "anzahl", "aantal", "antal", "cantidad", "quantité", "quantità",
        "quantidade", "exemplaires", "copias", "ilość", "duplication", "multiplicity",
        "print_count", "print_qty", "stück", "stückzahl", "kopien", "exemplare", "cópias", "copie",
    ]  # fmt: skip
    perhaps = ["num", "number", "amount", "no", "nr", "nb", "n", "#", "frequency", "freq", "menge"]
    perhaps += ["copy", "duplicates", "repeat", "repeats"]
    found = [
        (NAME.name, Synonyms(names)),
        (COUNT.name, Synonyms(counts, lambda cells: any(whole(c) is not None for c in cells))),
        (COUNT.name, Synonyms(perhaps, _are_counts)),
    ]
    return [(name, other) for name, other in found if any(c.name == name for c in table.columns)]


def _fit(table: Table, source: Source) -> Callable[[list[str]], float]:
    names = [column.name for column in table.columns]
    return partial(
        headings_among, columns=names, synonyms=dict(_synonyms(table)[::-1]), source=source
    )


class _TableReader:
    def __init__(self, table: Table, sheet: Sheet, source: Source) -> None:
        self.table, self.problems = table, Problems()
        needed = ", ".join(column.name for column in table.columns if not column.optional)
        needs = f"The {table.name} need a row of headings: {needed or NAME.name}."
        self.sheet = HeadedSheet(sheet, source, _fit(table, source), needs)

    def find_columns(self) -> None:
        sheet, problems = self.sheet, self.problems
        columns = sorted(self.table.columns, key=lambda column: column.optional)
        sheet.claim_stated([column.name for column in columns], problems)
        sheet.claim_named([c.name for c in columns if not c.optional], problems)
        sheet.claim_named([c.name for c in columns], problems)
        if (
            COUNT.name in sheet.places.keys() - sheet.stated
            and self.table.column(COUNT.name).optional
        ):
            found = list(filter(None, sheet.cells(place := sheet.places[COUNT.name])))
            is_exact = sheet.header[place].lower() == COUNT.name
            if found and not is_exact and not any(re.search(r"\d", cell) for cell in found):
                del sheet.places[COUNT.name]  # Such as `Count?`, over a column of ticks.
        for name, other in _synonyms(self.table):
            # A game may read `title` as a column of its own too.
            among = range(len(sheet.header)) if name == NAME.name else sheet.spare()
            if sheet.claim_synonym(name, other, among) and other.fit is _are_counts:
                sheet.remarks.append(f"If it is not, write {sheet.how_to_state(name, 'none')}.")
        for column in (column for column in columns if column.name not in sheet.places):
            if not column.optional:
                near = sheet.lookalike(column, 0.6)
                problems.add(
                    sheet.place(sheet.top),
                    f"there is no column '{column.name}'.{f' Is it {quoted(near)}?' * bool(near)} "
                    f"It holds {column.meaning} Add it, or give its heading in the study, as in "
                    f"{sheet.how_to_state(column.name, near or 'Heading')}.",
                )
            elif column.name not in sheet.stated:
                self.remark_on_missing(column.name, sheet.lookalike(column, 0.75))

    def remark_on_missing(self, name: str, near: str) -> None:
        sheet = self.sheet
        for other in (other for column, other in _synonyms(self.table) if column == name):
            near = next((sheet.header[n] for n in sheet.candidates(other, sheet.spare())), near)
        if name == NAME.name:
            sheet.remarks.append("No column holds names, so each piece goes by its row.")
        if near:
            how = sheet.how_to_state(name, near)
            sheet.remarks.append(f"If {quoted(near)} is the {name}, write {how} in the study.")

    def ask_about_counts(self, pieces: list[int]) -> None:
        """Where no column is the count, one that was passed over may be."""
        sheet, names = self.sheet, [column.name for column in self.table.columns]
        if COUNT.name not in names or COUNT.name in sheet.places.keys() | sheet.stated:
            return
        likely = []
        for index in sheet.spare():
            cells = (cell for row in pieces if (cell := sheet.lines[row][index]))
            numbers = [whole(AROUND_A_COUNT.sub("", cell)) for cell in cells]
            is_serial = numbers[2:] and numbers == list(range(1, len(numbers) + 1))
            is_asked = f"If {quoted(sheet.header[index])} is the count" in " ".join(sheet.remarks)
            is_small = all(n is not None and 0 <= n <= COUNT.high for n in numbers)
            if is_small and not set(numbers) <= {0, 1} and not is_serial and not is_asked:
                likely.append(sheet.label(index))
        if likely:
            sheet.remarks.append(
                "No column is the count, so each row is one piece. Does "
                f"{' or '.join(map(quoted, likely[:MOST_LISTED]))} hold it? Then write "
                f"{sheet.how_to_state(COUNT.name, likely[0])} in the study, or else count: none."
            )

    def is_meant(self, heading: str, mark: str) -> bool:
        """Whether what looks like a ditto mark is a choice, or a piece's name."""
        names = {NAME.name, *dict(_synonyms(self.table)).get(NAME.name, Synonyms([])).words}
        is_a_choice = any(mark in column.choices for column in self.table.columns)
        return is_a_choice or (mark.isalpha() and slug(heading) in names)

    def row(self, number: int, problems: Problems) -> Row:
        """The row, less any cell that has a problem."""
        cells: dict[str, Cell] = {}
        sheet, place = self.sheet, self.sheet.place(number)
        for column in [] if sheet.is_too_wide(number, problems) else self.table.columns:
            if column.name == NAME.name and column.optional and NAME.name not in sheet.places:
                cells[NAME.name] = f"{self.table.name} row {number}"
            elif column.name in sheet.places or column.optional:
                with problems.at(place.in_column(column.name)):
                    cells[column.name] = column.read(sheet.cell(sheet.lines[number], column.name))
        return Row(self.table, cells, place)

    def can_be_read(self, number: int) -> bool:
        self.row(number, problems := Problems())
        return not problems.found

    def with_copies_joined(self, rows: dict[int, Row]) -> list[Row]:
        """Rows that are the same in every column that is read are copies of one piece."""
        alike: dict[object, list[int]] = {}
        for number, row in rows.items():
            can_join = COUNT.name in row.cells and len(row.cells) == len(self.table.columns)
            key = tuple(row.cells.items()) if can_join and self.table.key else number
            alike.setdefault(key, []).append(number)
        if repeats := sorted(number for numbers in alike.values() for number in numbers[1:]):
            self.sheet.remarks.append(f"Counted {rows_named(repeats)} as copies of earlier rows.")
        return [
            replace(row, cells={**row.cells, COUNT.name: row.copies * len(same)})
            if same[1:]
            else row
            for same in alike.values()
            for row in [rows[same[0]]]
        ]

    def require_rows(self, count: int) -> None:
        if not 0 < count <= MOST_ROWS:
            self.problems.add(self.sheet.file, f"has {count:,} rows. It needs 1 to {MOST_ROWS:,}.")
            self.problems.raise_any()

    def read(self) -> Reading:
        sheet = self.sheet
        if len(sheet.lines) > 2 * MOST_ROWS:
            self.require_rows(len(sheet.lines))
        sheet.tidy_lines(self.is_meant)
        self.find_columns()
        asides = Asides(sheet, self.can_be_read)
        self.require_rows(len(asides.pieces))
        sheet.remarks += asides.remarks()
        self.ask_about_counts(asides.pieces)
        read = [n for name, n in sheet.places.items() if name != SOURCE.name]
        lines = {row: sheet.lines[row] for row in asides.pieces}
        if merged := [r for r in lines if any(isinstance(lines[r][n], Merged) for n in read)]:
            sheet.remarks.append(f"In {rows_named(merged)}, a merged cell holds for each column.")
        rows = self.with_copies_joined({n: self.row(n, self.problems) for n in asides.pieces})
        self.table.check_together(rows, sheet.file, self.problems)
        if self.problems.found and sheet.remarks:
            self.problems.add(sheet.file, " ".join(sheet.remarks))
        self.problems.raise_any()
        pieces = counted(sum(row.copies for row in rows), "piece")
        return Reading(rows, sheet.summary(f"{counted(len(asides.pieces), 'row')}, {pieces}"))


def rows_in(table: Table, sheet: Sheet, source: Source) -> Reading:
    """Raises InputError with all that is wrong with the sheet."""
    return _TableReader(table, sheet, source).read()


def read_table(table: Table, source: Source) -> Reading:
    return rows_in(table, open_sheet(source, table.name, _fit(table, source)), source)
