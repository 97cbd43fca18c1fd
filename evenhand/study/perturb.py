"""Makes shaken copies of component tables. Only the numbers in placeholder rows move."""

from __future__ import annotations

import math
import re

from evenhand.engine.components import COUNT, PLACEHOLDER, Cell, Column, Table
from evenhand.engine.matching import LARGEST_NUMBER
from evenhand.engine.streams import Stream
from evenhand.games import LoadedGame
from evenhand.hashing import fingerprint
from evenhand.tables.differences import TableRows

SPREAD = 0.2
"""The standard deviation of each change, as a share of the value."""


def _shake_number(value: int, stream: Stream, low: int, high: int) -> int:
    """Rounded by chance, so that the average stays the same. It never reaches or leaves zero."""
    size = math.floor(abs(value) * (1 + SPREAD * stream.bell()) + stream.uniform())
    return min(max(int(math.copysign(max(size, 1), value)), low), high) if value else 0


def _shake_cell(column: Column, cell: Cell, stream: Stream) -> Cell:
    if column.kind == "number":
        return _shake_number(int(cell), stream, math.ceil(column.low), math.floor(column.high))
    if column.kind == "decimal":
        moved = round(float(cell) * (1 + SPREAD * stream.bell()), 6)
        return float(min(max(moved, column.low), column.high))
    # A number before 'card' is left, since a cost of one card cannot become two.
    return re.sub(
        r"\b\d+\b(?! card$)",
        lambda match: str(_shake_number(int(match[0]), stream, 0, LARGEST_NUMBER)),
        str(cell),
    )


def _loose_columns(loaded: LoadedGame, table: Table) -> list[Column]:
    fixed = {COUNT.name, *table.key, *loaded.fixed_columns.get(table.name, ())}
    kinds = ("number", "decimal", "effects")
    return [c for c in table.columns if c.kind in kinds and c.name not in fixed]


def perturb(loaded: LoadedGame, name: str, rows: TableRows, seed: int) -> TableRows:
    """A row moves alike in every variant that has it, so variants still differ only by design."""
    table, shaken = loaded.table(name), [dict(row) for row in rows]
    columns = _loose_columns(loaded, table)
    for number, row in enumerate(shaken):
        if str(row["source"]).lower() == PLACEHOLDER:
            # Rows that share the first part of their key, such as a price ladder, move together.
            label = fingerprint(name, row[table.key[0]] if table.key else number)
            for place, column in enumerate(columns):
                row[column.name] = _shake_cell(column, row[column.name], Stream(seed, label, place))
    return shaken
