"""What a study's tables say of a piece: its row, its kind and its cost."""

from __future__ import annotations

from evenhand.engine.components import Cell
from evenhand.hashing import fingerprint
from evenhand.record import Record
from evenhand.study.sweeps import Setting
from evenhand.tables.differences import TableRows

# For a game that does not say which column is the cost.
COSTS, KINDS = ("cost", "price"), ("kind", "type")
Cells = dict[str, Cell]


def rows_by_name(record: Record, variant: str, table: str) -> dict[str, Cells]:
    rows = record.components(variant).get(table, [])
    return {str(row["name"]): row for row in rows if "name" in row and row.get("count", 1)}


def measured_tables(record: Record, variant: str) -> list[str]:
    tables, declared = record.components(variant), record.game.costs
    named = [table for table in tables if rows_by_name(record, variant, table)]
    return [table for table in declared if table in named] or named


def kind_of(row: Cells) -> str:
    return next((str(row[column]) for column in KINDS if row.get(column)), "")


def cost_column(record: Record, table: str, row: Cells) -> str:
    """Empty if the row has no cost."""
    columns = [record.game.costs[table]] if table in record.game.costs else COSTS
    return next((name for name in columns if type(row.get(name)) in (int, float)), "")


def cost_of(record: Record, table: str, row: Cells) -> float | None:
    cost = row.get(cost_column(record, table, row))
    return cost if isinstance(cost, int | float) else None


def set_cell(
    tables: dict[str, TableRows], keys: dict[str, str], setting: Setting, value: Cell
) -> None:
    """`tables` are a record's and `keys` a variant's. Both are changed."""
    old = tables[keys[setting.table]]
    rows = [row | {setting.name: value} if row.get("name") == setting.row else row for row in old]
    keys[setting.table] = fingerprint(rows)
    tables[keys[setting.table]] = rows
