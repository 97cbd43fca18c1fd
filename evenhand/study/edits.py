"""Changes to single cells and rows of a component table, by a study's `edit` and `add`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from evenhand.engine.components import COUNT, Cell, Row, Table, heading
from evenhand.errors import Problems, quoted, unknown
from evenhand.games import LoadedGame
from evenhand.tables.document import Entry

DROP = "drop"


@dataclass(frozen=True)
class Edit:
    """A new value for one cell. With no column, the row is dropped."""

    table: str
    row: str
    entry: Entry
    column: str | None = None
    value: Cell = ""

    @property
    def cell(self) -> tuple[str, str, str | None]:
        return self.table, self.row.casefold(), self.column

    def __str__(self) -> str:
        return f"{self.row}: {self.column} {self.value}" if self.column else f"without {self.row}"


def cell_edit(table: Table, row: str, name: str, entry: Entry) -> Edit:
    column, text = table.column(name), entry.value or ""
    if isinstance(text, list) and column.kind in ("choices", "effects"):
        text = "; ".join(item.text(column.name) for item in text)
    if not isinstance(text, str):
        raise entry.error(
            f"{row}, {column.name}: takes one value. To try several, put them under 'sweep:', "
            "and put quotation marks around text that holds ': '."
        )
    with entry.blamed(f"{row}, {column.name}"):
        return Edit(table.name, row, entry, column.name, column.read(text.strip()))


def named_cells(table: Table, row: str, entry: Entry, problems: Problems) -> dict[str, Entry]:
    """What a study says of each column of one row."""
    columns = {heading(column.name): column for column in table.columns}
    cells = entry.mapping(f"the change to {quoted(row)}", f"{{column: value}}, or be '{DROP}'")
    if not cells:
        raise entry.error(f"nothing is said of {quoted(row)}. Give {{column: value}} or '{DROP}'.")
    found: dict[str, Entry] = {}
    for name, cell in cells.items():
        if (column := columns.get(heading(name))) is None:
            problems.add(cell.place, str(unknown(f"{table.name} column", name, columns)))
        elif found.setdefault(column.name, cell) is not cell:
            problems.add(cell.place, f"the column {column.name} is given twice. Remove one.")
    return found


def named_rows(loaded: LoadedGame, name: str, entry: Entry) -> Iterator[tuple[Table, str, Entry]]:
    with entry.blamed():
        table = loaded.table(name)
    for row, change in entry.mapping(name, "{Some Card: {cost: 3}}").items():
        yield table, row, change


def read_edits(loaded: LoadedGame, name: str, entry: Entry, problems: Problems) -> list[Edit]:
    """The edits to one table."""
    edits = []
    for table, row, change in named_rows(loaded, name, entry):
        if isinstance(change.value, str) and change.value.strip().lower() == DROP:
            edits.append(Edit(name, row, change))
            continue
        with problems.at():
            for column, cell in named_cells(table, row, change, problems).items():
                with problems.at():
                    edits.append(cell_edit(table, row, column, cell))
    return edits


def new_rows(loaded: LoadedGame, name: str, entry: Entry, problems: Problems) -> list[Row]:
    """A row that gives no count has one copy. Any other cell that it leaves out is empty."""
    with entry.blamed():
        table, rows = loaded.table(name), []
    for item in entry.entries(f"the rows to add to {name}"):
        item.mapping("a new row", "[{name: Some Card, cost: 3}]")
        given, before = named_cells(table, "the new row", item, problems), len(problems.found)
        label, cells = given["name"].text("name") if "name" in given else "the new row", {}
        for column in table.columns:
            blank = Entry("1" * (column.name == COUNT.name), item.place)
            with problems.at():
                cell = cell_edit(table, label, column.name, given.get(column.name, blank))
                cells[column.name] = cell.value
        rows += [Row(table, cells, item.place)] * (len(problems.found) == before)
    return rows


def _place_of(row: str, names: list[str]) -> int | None:
    """A name may be typed in any case, as long as it fits just one row."""
    if row in names:
        return names.index(row)
    alike = [n for n, name in enumerate(names) if name.casefold() == row.casefold()]
    return alike[0] if len(alike) == 1 else None


def cell_named(rows: Sequence[Row], row: str, column: str) -> Cell:
    """The cell that an edit with these names would change. Empty if there is none."""
    place = _place_of(row, [one.key for one in rows])
    cells = {} if place is None else rows[place].cells
    return next((cell for name, cell in cells.items() if heading(name) == heading(column)), "")


def edited(rows: list[Row], edits: Sequence[Edit], problems: Problems) -> list[Row]:
    """The rows after the edits, which name each row as the table had it before any of them."""
    if not edits:
        return rows
    names = [row.key or str(number) for number, row in enumerate(rows, 1)]
    kept = dict(enumerate(rows))
    for edit in edits:
        with problems.at():
            if (place := _place_of(edit.row, names)) is None:
                raise edit.entry.error(str(unknown(f"{edit.table} row", edit.row, names)))
            if edit.column is None:
                kept.pop(place, None)
            elif place not in kept:
                raise edit.entry.error(f"{quoted(edit.row)} is dropped, so it cannot be changed.")
            else:
                kept[place] = replace(
                    rows[place],
                    cells={**kept[place].cells, edit.column: edit.value},
                    place=replace(rows[place].place, edited_in=edit.entry.place),
                )
    if not kept:
        problems.add(edits[-1].entry.place, "every row of the table is dropped. Keep some.")
    rows[0].table.check_together(list(kept.values()), edits[-1].entry.place, problems)
    return list(kept.values())
