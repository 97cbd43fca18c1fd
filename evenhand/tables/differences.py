"""Says how one version of a component table differs from another."""

from __future__ import annotations

from evenhand.engine.components import SOURCE, Cell

TableRows = list[dict[str, Cell]]

MOST_CHANGES_LISTED = 8


def _by_name(shared: list[str], *tables: TableRows) -> list[dict[str, dict[str, Cell]]]:
    """Each table's rows, under the fewest leading cells that tell them apart."""
    columns = sorted(shared, key=lambda column: column != "name")
    for width in range(1, len(columns) + 1):
        named = [
            {", ".join(_cell_name(row, column) for column in columns[:width]): row for row in rows}
            for rows in tables
        ]
        if list(map(len, named)) == list(map(len, tables)):
            return named
    return [{f"row {n}": row for n, row in enumerate(rows, 1)} for rows in tables]


def _cell_name(row: dict[str, Cell], column: str) -> str:
    return str(row[column]) if column == "name" else f"{column} {row[column]}"


def _cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"“{' / '.join(cell.splitlines())}”" if cell else "empty"
    return ("yes" if cell else "no") if isinstance(cell, bool) else str(cell)


def changed_rows(before: TableRows, after: TableRows) -> list[str]:
    """The names of the rows that are changed, added or dropped."""
    old, new = (
        {row["name"]: row | {SOURCE.name: ""} for row in rows if "name" in row}
        for rows in (before, after)
    )
    return [str(name) for name in old | new if old.get(name) != new.get(name)]


def changed_cells(before: TableRows, after: TableRows) -> dict[tuple[str, str], tuple[Cell, Cell]]:
    """By row and column, each cell's two values, in the rows that both tables have."""
    shared = [column for column in after[0] if column in before[0] and column != SOURCE.name]
    old, new = _by_name(shared, before, after)
    return {
        (name, column): (old[name][column], row[column])
        for name, row in new.items()
        for column in shared
        if name in old and row[column] != old[name][column]
    }


def table_changes(table: str, before: TableRows, after: TableRows) -> list[str]:
    """How one version of a table differs from another, cell by cell."""
    if before == after:
        return []
    had, has = before[0], after[0]
    shared = [column for column in has if column in had]
    old, new = _by_name(shared, before, after)
    changes = [
        f"{name}: {column} {_cell_text(was)} → {_cell_text(now)}"
        for (name, column), (was, now) in changed_cells(before, after).items()
    ]
    changes += [f"{table} without the column {column}" for column in had if column not in has]
    changes += [f"{table} with the column {column} added" for column in has if column not in had]
    changes += [f"without {name}" for name in old if name not in new]
    changes += [f"with {name} added" for name in new if name not in old]
    if len(changes) > MOST_CHANGES_LISTED:
        shown = MOST_CHANGES_LISTED - 1
        changes[shown:] = [f"{len(changes) - shown:,} more changes to {table}"]
    if [name for name in old if name in new] != [name for name in new if name in old]:
        changes.append(f"{table} in another order")
    return changes or [f"{table} with other sources named"]
