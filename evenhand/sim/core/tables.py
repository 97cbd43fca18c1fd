"""Component tables: what a game declares, and the checked rows that it is given."""

from __future__ import annotations

import difflib
import re
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Literal

from evenhand.sim.core.effects import Effect
from evenhand.sim.core.errors import InputError, Problems, quoted, suggestion
from evenhand.sim.core.sheets import (
    HEADER_SEARCH_ROWS,
    Grid,
    Unreadable,
    is_workbook,
    read_grid,
    slug,
)
from evenhand.sim.core.switches import whole_number
from evenhand.sim.core.vocabulary import Vocabulary

MOST_ROWS = 2000
MOST_PIECES = 5000
LONGEST_CELL = 500
SHORTEST_NUMBERING = 12
PLACEHOLDER = "placeholder"
OTHER_HEADINGS = {"qty": "count", "quantity": "count", "copies": "count", "color": "colour"}
YES = ("yes", "y", "x", "true", "1", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}")
NO = ("no", "n", "false", "0", "-")
NUMBER = re.compile(r"([+-]?)[£$€]? ?([+-]?\d{1,12})(?:[.,]0{1,2})? ?[£$€]?")
SCIENTIFIC = re.compile(r"-?\d(\.\d{1,15})?[eE]\+0?\d")
SPREADSHEET_ERROR = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|NULL!|SPILL!|ERROR!)")
INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")

Cell = bool | int | str


def heading(text: str) -> str:
    """The column that a heading means."""
    return OTHER_HEADINGS.get(slug(text), slug(text))


def _tidy(cell: str) -> str:
    if isinstance(cell, Unreadable) or not cell:
        return cell
    return unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).strip()


@dataclass(frozen=True)
class Column:
    """One column. An empty cell takes the default, and is an error if there is none.

    A `choice` cell holds one of `choices`, and a `choices` cell any number of them. Only an
    `optional` column may be missing from a file, so that a misspelt heading is never passed over.
    """

    name: str
    kind: Literal["text", "number", "flag", "choice", "choices", "effects"]
    meaning: str
    _: KW_ONLY
    default: Cell | None = None
    low: int = 0
    high: int = 1000
    choices: Sequence[str] = ()
    vocabulary: Vocabulary | None = None
    optional: bool = False

    def read(self, text: str) -> Cell:
        """The cell in its one proper spelling. Raises InputError if it cannot be read."""
        if isinstance(text, Unreadable):
            raise InputError(str(text))
        if SPREADSHEET_ERROR.fullmatch(text):
            raise InputError(f"the cell holds the spreadsheet's error {text}. Mend its formula.")
        if len(text) > LONGEST_CELL:
            raise InputError(f"the cell is longer than {LONGEST_CELL} characters. Shorten it.")
        if not text:
            if self.default is None:
                raise InputError(f"the cell is empty. Fill it in: {self.meaning}")
            return self.default
        if self.kind == "number":
            return self._number(text)
        if self.kind == "flag":
            if text.lower() not in YES + NO:
                raise InputError(f"{quoted(text)} is neither yes nor no. Write one of the two.")
            return text.lower() in YES
        if self.kind == "choice":
            return self._choice(text)
        if self.kind == "choices":
            words = (word.strip() for word in re.split(r"[,;/+\n]", text))
            return ", ".join(self._choice(word) for word in words if word)
        if self.vocabulary is not None:
            self.vocabulary.parse(text)
            return text.replace("\n", "; ")
        text = " ".join(text.split())
        if any(unicodedata.category(letter) == "Cc" or letter == "\ufffd" for letter in text):
            raise InputError(f"{text!a} holds a garbled or control character. Type it again.")
        marks_a_placeholder = slug(unicodedata.normalize("NFKC", text)) == PLACEHOLDER
        return PLACEHOLDER if self is SOURCE and marks_a_placeholder else text

    def _number(self, text: str) -> int:
        spelt = " ".join(re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", text).split())
        match = NUMBER.fullmatch(spelt)
        if match and not (match[1] and match[2][0] in "+-"):
            return whole_number(int(match[1] + match[2]), self.low, self.high)
        if SCIENTIFIC.fullmatch(spelt):
            return whole_number(round(float(spelt), 9), self.low, self.high)
        if re.fullmatch(r"[£$€]? ?- ?[£$€]?", spelt) and self.default == 0:
            return 0  # The accounting format shows zero as a dash.
        return whole_number(text, self.low, self.high)

    def _choice(self, text: str) -> str:
        for choice in self.choices:
            if text.lower().replace("gray", "grey") == choice.lower():
                return choice
        raise InputError(f"{quoted(text)} is not a choice here. {suggestion(text, self.choices)}")


NAME = Column("name", "text", "the name, which no other row has.")
COUNT = Column("count", "number", "how many copies there are.", high=100)
SOURCE = Column(
    "source",
    "text",
    "where the values come from: rulebook, placeholder (made up), or your own word.",
    default="designer",
    optional=True,
)


@dataclass(frozen=True)
class Row:
    """One checked row, and where it came from."""

    table: Table
    cells: Mapping[str, Cell]
    place: str

    def number(self, column: str) -> int:
        return int(self.cells[column])

    def flag(self, column: str) -> bool:
        return bool(self.cells[column])

    def text(self, column: str) -> str:
        return str(self.cells[column])

    def choices(self, column: str) -> list[int]:
        """The places of the cell's words in the column's `choices`."""
        options = self.table.column(column).choices
        return [options.index(word) for word in self.text(column).split(", ") if word]

    def choice(self, column: str) -> int:
        """The place of the cell's word in the column's `choices`, or -1 if the cell is empty."""
        return next(iter(self.choices(column)), -1)

    def effects(self, column: str) -> list[Effect]:
        vocabulary = self.table.column(column).vocabulary
        return vocabulary.parse(self.text(column)) if vocabulary else []

    @property
    def key(self) -> str:
        """What an edit calls the row."""
        return ", ".join(self.text(column) for column in self.table.key)

    @property
    def copies(self) -> int:
        return int(self.cells.get(COUNT.name, 1))

    @property
    def is_placeholder(self) -> bool:
        return self.text(SOURCE.name).lower() == PLACEHOLDER

    def error(self, column: str, message: str) -> InputError:
        return InputError(f"{self.place}, column {column}: {message}")


@dataclass(frozen=True)
class Table:
    """A kind of component. No two rows share a `key`. Every table also has a `source` column."""

    name: str
    meaning: str
    own_columns: Sequence[Column]
    key: Sequence[str] = ("name",)

    @property
    def columns(self) -> list[Column]:
        return [*self.own_columns, SOURCE]

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)

    def read(self, path: Path, sheet: str | None = None) -> list[Row]:
        """The rows of a file. Raises InputError with all that is wrong with it."""
        if is_workbook(path):
            from evenhand.sim.workbooks import read_sheet

            sheet, grid = read_sheet(path, sheet, self.name, self.headings_in)
            return self.rows_of(grid, f"{path}, sheet {quoted(sheet)}")
        if sheet is not None:
            raise InputError(f"{path}: is not a workbook, so it has no sheets. Name only the file.")
        return self.rows_of(read_grid(path, self.headings_in), str(path))

    def headings_in(self, cells: list[str]) -> int:
        known = {heading(column.name) for column in self.columns}
        return len({heading(cell) for cell in cells if cell} & known)

    def rows_of(self, grid: Grid, file: str) -> list[Row]:
        filled = {n: line for n, line in enumerate(grid, 1) if line and "".join(line).strip()}
        if not filled:
            raise InputError(f"{file}: is empty. It needs a row of headings and the {self.name}.")
        top = max(list(filled)[:HEADER_SEARCH_ROWS], key=lambda n: self.headings_in(filled[n]))
        if not self.headings_in(filled[top]):
            names = ", ".join(column.name for column in self.columns if not column.optional)
            raise InputError(f"{file}: has no row of headings. The {self.name} need: {names}.")
        header = list(map(_tidy, filled[top]))
        problems = Problems()
        places = self._find_columns(header, f"{file}, row {top}", problems)
        lines = {n: line for n, line in filled.items() if n > top and line != filled[top]}
        if not 0 < len(lines) <= MOST_ROWS:
            problems.add(file, f"has {len(lines):,} rows. It needs 1 to {MOST_ROWS:,}.")
            problems.raise_any()
        rows = [
            self._read_row(line, places, len(header), f"{file}, row {number}", problems)
            for number, line in lines.items()
        ]
        self.check_together(rows, file, problems)
        problems.raise_any()
        return rows

    def _find_columns(self, header: list[str], place: str, problems: Problems) -> dict[str, int]:
        """Where each column is. One that may be missing, and is, lies past the end of any row."""
        headings = [heading(cell) for cell in header]
        known = {heading(column.name): column for column in self.columns}
        strangers = {heading(cell): cell for cell in header if heading(cell) not in known}
        places = {}
        for name, column in known.items():
            near = difflib.get_close_matches(name, strangers, 1, 0.85 if column.optional else 0.6)
            if headings.count(name) > 1:
                problems.add(place, f"two columns both mean '{column.name}'. Rename one of them.")
            elif name in headings:
                places[column.name] = headings.index(name)
            elif column.optional and not near:
                places[column.name] = sys.maxsize
            else:
                hint = f" Is it {quoted(strangers[near[0]])}?" if near else ""
                problems.add(
                    place, f"there is no column '{column.name}'.{hint} It holds {column.meaning}"
                )
        return places

    def _read_row(
        self, line: list[str], places: dict[str, int], width: int, place: str, problems: Problems
    ) -> Row:
        """The row, less any cell that has a problem."""
        cells: dict[str, Cell] = {}
        if any(map(str.strip, line[width:])):
            problems.add(
                place,
                "has more cells than there are headings. "
                "Put quotation marks around a cell that holds a comma or semicolon.",
            )
            return Row(self, cells, place)
        for name, index in places.items():
            with problems.at(f"{place}, column {name}"):
                text = _tidy(line[index]) if index < len(line) else ""
                cells[name] = self.column(name).read(text)
        return Row(self, cells, place)

    def check_together(self, rows: list[Row], file: str, problems: Problems) -> None:
        """The checks that no row can fail by itself."""
        first: dict[str, Row] = {}
        for row in rows if self.key else []:
            known = all(name in row.cells for name in self.key)
            if known and (earlier := first.setdefault(row.key, row)) is not row:
                problems.add(
                    row.place,
                    f"has the same {' and '.join(self.key)} as row "
                    f"{earlier.place.rpartition(', row ')[2]} ({quoted(row.key)}). "
                    "Change one of them.",
                )
        counts = [row.copies for row in rows]
        question = "Does the count column hold card numbers?"
        if sum(counts) > MOST_PIECES:
            limit = f"over the limit of {MOST_PIECES:,}"
            problems.add(file, f"the counts add up to {sum(counts):,}, {limit}. {question}")
        elif len(counts) >= SHORTEST_NUMBERING and counts == list(range(1, len(counts) + 1)):
            problems.add(
                file,
                f"the counts run 1, 2, 3 and on to {len(counts)}. {question} "
                "If they are true counts, swap two rows.",
            )
