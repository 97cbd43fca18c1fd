"""Component tables: what a game declares, and the checked rows that it is given."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from evenhand.engine import cells
from evenhand.engine.cells import slug
from evenhand.engine.effects import Effect
from evenhand.engine.vocabulary import Vocabulary
from evenhand.errors import InputError, Place, Problems, quoted, suggestion

MOST_ROWS = 2000
MOST_PIECES = 5000
LONGEST_CELL = 500
SHORTEST_NUMBERING = 12
PLACEHOLDER = "placeholder"
OTHER_HEADINGS = {"qty": "count", "quantity": "count", "copies": "count", "color": "colour"}

Cell = bool | int | float | str


def heading(text: str) -> str:
    """The column that a heading means."""
    return OTHER_HEADINGS.get(slug(text), slug(text))


@dataclass(frozen=True)
class Column:
    """One column. An empty cell takes the default, and is an error if there is none.

    A `number` is whole, and a `decimal` need not be. A `choice` cell holds one of `choices`, and
    a `choices` cell any number of them. Only an `optional` column may be missing from a file.
    """

    name: str
    kind: Literal["text", "number", "decimal", "flag", "choice", "choices", "effects"]
    meaning: str
    _: KW_ONLY
    default: Cell | None = None
    low: float = 0
    high: float = 1000
    choices: Sequence[str] = ()
    vocabulary: Vocabulary | None = None
    optional: bool = False
    _in_own_game: bool = field(default=False, repr=False)
    """A designer declared it, and so can mend the column as well as the cell."""

    def read(self, text: str) -> Cell:
        """The cell in its one proper spelling. Raises InputError if it cannot be read."""
        if isinstance(text, cells.Unreadable):
            raise InputError(str(text))
        if isinstance(text, cells.Dated):
            raise InputError(
                f"the spreadsheet took this cell for a date or time ({text}). Format it as text or "
                "as a number, and type it again."
            )
        if cells.SPREADSHEET_ERROR.fullmatch(text):
            raise InputError(f"the cell holds the spreadsheet's error {text}. Mend its formula.")
        if len(text) > LONGEST_CELL:
            raise InputError(f"the cell is longer than {LONGEST_CELL} characters. Shorten it.")
        if not text:
            if self.default is None:
                example = {"text": '""', "flag": "False", "choice": '""'}.get(self.kind, "0")
                raise self._error(
                    f"the cell is empty. Fill it in: {self.meaning}", f"default={example}"
                )
            return self.default
        if self.kind in ("number", "decimal"):
            return self._number(text)
        if self.kind == "flag":
            if text.lower() not in cells.YES | cells.NO:
                raise InputError(f"{quoted(text)} is neither yes nor no. Write one of the two.")
            return text.lower() in cells.YES
        if self.kind == "choice":
            return self._choice(text)
        if self.kind == "choices":
            words = (word.strip() for word in re.split(r"[,;/+\n]", text))
            return ", ".join(self._choice(word) for word in words if word)
        if self.vocabulary is not None:
            self.vocabulary.parse(text)
            return text.replace("\n", "; ")
        return self._text(text)

    def _error(self, message: str, declaration: str) -> InputError:
        other_way = f" Or give its Column {declaration} in the game's file."
        return InputError(message + other_way * self._in_own_game)

    def _text(self, text: str) -> str:
        lines = text.splitlines() if self._in_own_game and self.name != "name" else [text]
        lines = [" ".join(line.split()) for line in lines]
        if any(unicodedata.category(x) == "Cc" or x == "\ufffd" for x in "".join(lines)):
            raise InputError(f"{text!a} holds a garbled or control character. Type it again.")
        marks_a_placeholder = slug(unicodedata.normalize("NFKC", text)) == PLACEHOLDER
        return PLACEHOLDER if self is SOURCE and marks_a_placeholder else "\n".join(lines)

    def _number(self, text: str) -> int | float:
        is_whole, span = self.kind == "number", f"from {self.low:,} to {self.high:,}"
        if cells.is_dash(text) and self.default == 0:
            return 0 if is_whole else 0.0
        value = cells.whole(text) if is_whole else cells.decimal(text, self.low, self.high)
        if value is None:
            kind = 'the kind "text"' if cells.decimal(text) is None else 'the kind "decimal"'
            if cells.THOUSANDS.fullmatch(text):
                span, kind = f"{span}, with no mark between the thousands", "a higher high="
            raise self._error(
                f"{quoted(text)} is not a {'whole ' * is_whole}number. Write one {span}.",
                "default=0, for which a dash may stand," if cells.is_dash(text) else kind,
            )
        if not self.low <= value <= self.high:
            raise self._error(
                f"{value} is out of range. Write a number {span}.",
                f"{'low' if value < self.low else 'high'}={value}",
            )
        return value

    def _choice(self, text: str) -> str:
        for choice in self.choices:
            if " ".join(text.lower().split()).replace("gray", "grey") == " ".join(
                choice.lower().split()
            ):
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
    place: Place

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
        return InputError(message, at=self.place.in_column(column))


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

    def check_together(self, rows: list[Row], file: Place, problems: Problems) -> None:
        """The checks that no row can fail by itself."""
        first: dict[str, Row] = {}
        if_copies = ", or make them alike if they are copies"
        for row in rows if self.key else []:
            known = all(name in row.cells for name in self.key)
            if known and (earlier := first.setdefault(row.key, row)) is not row:
                problems.add(
                    row.place,
                    f"has the same {' and '.join(self.key)} as "
                    f"{f'row {earlier.place.row}' if earlier.place.row else 'a new row'} "
                    f"({quoted(row.key)}). "
                    f"Change one of them{if_copies * (COUNT.name in row.cells)}.",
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
