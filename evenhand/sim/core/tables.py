"""Component tables: what a game declares, and the checked rows that it is given."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Literal

from evenhand.sim.core.effects import Effect
from evenhand.sim.core.errors import InputError, Problems, quoted, suggestion
from evenhand.sim.core.sheets import HEADER_SEARCH_ROWS, Grid, read_grid
from evenhand.sim.core.switches import whole_number
from evenhand.sim.core.vocabulary import Vocabulary

MOST_ROWS = 2000
MOST_PIECES = 5000
LONGEST_CELL = 500
PLACEHOLDER = "placeholder"
OTHER_HEADINGS = {"qty": "count", "quantity": "count", "copies": "count", "color": "colour"}
YES = ("yes", "y", "x", "true", "1", "\N{CHECK MARK}")
NO = ("no", "n", "false", "0", "-")

Cell = bool | int | str


def _heading(text: str) -> str:
    name = re.sub(r"[\W_]+", "_", text.lower()).strip("_")
    return OTHER_HEADINGS.get(name, name)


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
        if len(text) > LONGEST_CELL:
            raise InputError(f"the cell is longer than {LONGEST_CELL} characters. Shorten it.")
        if not text:
            if self.default is None:
                raise InputError(f"the cell is empty. Fill it in: {self.meaning}")
            return self.default
        if self.kind == "number":
            match = re.fullmatch(r"[£$€]? ?([+-]?[0-9]{1,12})(?:[.,]0{1,2})? ?[£$€]?", text)
            return whole_number(int(match[1]) if match else text, self.low, self.high)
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
        return " ".join(text.split())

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

    def read(self, path: Path) -> list[Row]:
        """The rows of a file. Raises InputError with all that is wrong with it."""
        return self.rows_of(read_grid(path, self.headings_in), str(path))

    def headings_in(self, cells: list[str]) -> int:
        return len({_heading(cell) for cell in cells} & {column.name for column in self.columns})

    def rows_of(self, grid: Grid, file: str) -> list[Row]:
        grid = [[unicodedata.normalize("NFC", cell).strip() for cell in line] for line in grid]
        if not any(map(any, grid)):
            raise InputError(f"{file}: is empty. It needs a row of headings and the {self.name}.")
        top = max(range(len(grid[:HEADER_SEARCH_ROWS])), key=lambda n: self.headings_in(grid[n]))
        places = self._find_columns(grid[top], f"{file}, row {top + 1}")
        lines = {
            f"{file}, row {number}": line
            for number, line in enumerate(grid[top + 1 :], top + 2)
            if any(line)
        }
        if not 0 < len(lines) <= MOST_ROWS:
            raise InputError(f"{file}: has {len(lines):,} rows. It needs 1 to {MOST_ROWS:,}.")
        problems = Problems()
        rows = []
        for place, line in lines.items():
            with problems.at():
                rows.append(self._read_row(line, places, len(grid[top]), place))
        self._check_together(rows, file, problems)
        problems.raise_any()
        return rows

    def _find_columns(self, header: list[str], place: str) -> dict[str, int]:
        headings = [_heading(cell) for cell in header]
        known = [column.name for column in self.columns]
        strangers = [cell for cell in header if cell and _heading(cell) not in known]
        problems = Problems()
        for column in self.columns:
            if headings.count(column.name) > 1:
                problems.add(place, f"two columns both mean '{column.name}'. Rename one of them.")
            elif column.name not in headings and not column.optional:
                hint = suggestion(column.name, strangers)
                near = hint.replace("Did you mean", " Is it") if hint.endswith("?") else ""
                problems.add(
                    place, f"there is no column '{column.name}'.{near} It holds {column.meaning}"
                )
        problems.raise_any()
        return {name: headings.index(name) for name in known if name in headings}

    def _read_row(self, line: list[str], places: dict[str, int], width: int, place: str) -> Row:
        if any(line[width:]):
            raise InputError(
                f"{place}: has more cells than there are headings. "
                "Put quotation marks around a cell that holds a comma or semicolon."
            )
        problems = Problems()
        cells: dict[str, Cell] = {}
        for column in self.columns:
            index = places.get(column.name, len(line))
            with problems.at(f"{place}, column {column.name}"):
                cells[column.name] = column.read(line[index] if index < len(line) else "")
        problems.raise_any()
        return Row(self, cells, place)

    def _check_together(self, rows: list[Row], file: str, problems: Problems) -> None:
        first: dict[tuple[Cell, ...], Row] = {}
        for row in rows if self.key else []:
            key = tuple(row.cells[name] for name in self.key)
            if (earlier := first.setdefault(key, row)) is not row:
                problems.add(
                    row.place,
                    f"has the same {' and '.join(self.key)} as {earlier.place.split(', ')[-1]} "
                    f"({quoted(', '.join(map(str, key)))}). Change one of them.",
                )
        if (pieces := sum(row.copies for row in rows)) > MOST_PIECES:
            problems.add(
                file,
                f"the counts add up to {pieces:,}, over the limit of {MOST_PIECES:,}. "
                "Does the count column hold card numbers?",
            )
