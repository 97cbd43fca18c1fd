"""What a report's answer rests on: its bots, its rules and its components."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby

from evenhand.record import Record, TableRows
from evenhand.reports.wording import counted, listed
from evenhand.sim.core.switches import show
from evenhand.sim.core.tables import PLACEHOLDER, SOURCE

MOST_CHANGES_LISTED = 8


@dataclass(frozen=True)
class TableShare:
    """One version of a component table."""

    name: str
    variants: list[str]
    pieces: int
    placeholders: int


def table_shares(record: Record) -> list[TableShare]:
    users: dict[tuple[str, str], list[str]] = {}
    for variant in record.variants:
        for table in variant.tables.items():
            users.setdefault(table, []).append(variant.name)
    shares = []
    for (name, key), variants in users.items():
        pieces = [(int(row.get("count", 1)), str(row["source"])) for row in record.tables[key]]
        made_up = sum(count for count, source in pieces if source.lower() == PLACEHOLDER)
        only = variants if len(variants) < len(record.variants) else []
        shares.append(TableShare(name, only, sum(count for count, _ in pieces), made_up))
    return shares


def placeholder_share(record: Record) -> float:
    """Of all the pieces in the baseline."""
    baseline = record.variants[0].name
    own = [t for t in table_shares(record) if not t.variants or baseline in t.variants]
    return sum(t.placeholders for t in own) / max(sum(t.pieces for t in own), 1)


def lineups(record: Record) -> dict[str, str]:
    """Each line-up's bots at its largest table, and the player counts that it played."""
    described = {}
    for name in dict.fromkeys(cell.lineup for cell in record.cells):
        cells = [cell for cell in record.cells if cell.lineup == name]
        runs = [(bot, len(list(run))) for bot, run in groupby(cells[-1].bots)]
        seats = [bot for bot, count in runs[:-1] for _ in range(count)]
        last = runs[-1][0] + (" in every other seat" if runs[-1][1] > 1 else "")
        who = listed([*seats, last]) if seats else f"{runs[-1][0]} in every seat"
        *fewer, most = sorted({cell.players for cell in cells})
        described[name] = f"{who}; {listed([*map(str, fewer), counted(most, 'player')])}"
    return described


def _by_name(*tables: TableRows) -> list[dict[str, dict[str, bool | int | str]]]:
    """Each table's rows, under the fewest leading cells that tell them apart."""
    columns = sorted(tables[0][0], key=lambda column: column != "name")
    for width in range(1, len(columns) + 1):
        named = [
            {", ".join(_cell_name(row, column) for column in columns[:width]): row for row in rows}
            for rows in tables
        ]
        if list(map(len, named)) == list(map(len, tables)):
            return named
    return [{f"row {n}": row for n, row in enumerate(rows, 1)} for rows in tables]


def _cell_name(row: dict[str, bool | int | str], column: str) -> str:
    return str(row[column]) if column == "name" else f"{column} {row[column]}"


def _cell_text(cell: bool | int | str) -> str:
    if isinstance(cell, str):
        return f"“{cell}”" if cell else "empty"
    return ("yes" if cell else "no") if isinstance(cell, bool) else str(cell)


def table_changes(table: str, before: TableRows, after: TableRows) -> list[str]:
    """How one version of a table differs from another, cell by cell."""
    if before == after:
        return []
    old, new = _by_name(before, after)
    changes = [
        f"{name}: {column} {_cell_text(old[name][column])} → {_cell_text(cell)}"
        for name, row in new.items()
        for column, cell in row.items()
        if name in old and column != SOURCE.name and cell != old[name][column]
    ]
    changes += [f"without {name}" for name in old if name not in new]
    changes += [f"with {name} added" for name in new if name not in old]
    if len(changes) > MOST_CHANGES_LISTED:
        shown = MOST_CHANGES_LISTED - 1
        changes[shown:] = [f"{len(changes) - shown:,} more changes to {table}"]
    if [name for name in old if name in new] != [name for name in new if name in old]:
        changes.append(f"{table} in another order")
    return changes or [f"{table} with other sources named"]


def variant_changes(record: Record) -> dict[str, list[str]]:
    """The switches that each variant sets, and how its tables differ from the baseline's."""
    baseline = record.components(record.variants[0].name)
    return {
        variant.name: [f"{name}: {show(value)}" for name, value in variant.rules.items()]
        + [
            change
            for name, rows in record.components(variant.name).items()
            for change in table_changes(name, baseline[name], rows)
        ]
        for variant in record.variants
    }


def switch_values(record: Record) -> dict[str, str]:
    """The values that each switch took, across the study."""
    return {
        name: " / ".join(dict.fromkeys(show(cell.rules[name]) for cell in record.cells))
        for name in record.game.switches
    }
