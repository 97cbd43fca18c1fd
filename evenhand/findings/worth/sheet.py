"""The card sheet: a row for every piece, wherever its worth was measured."""

from __future__ import annotations

from collections.abc import Iterator

from evenhand.engine.components import COUNT, NAME, SOURCE
from evenhand.engine.switches import show
from evenhand.findings.evidence import Evidence, Finding
from evenhand.findings.scorecard.rows import Verdict
from evenhand.findings.worth import pieces
from evenhand.footer import WorthRow
from evenhand.util.lists import grouped

COMPULSORY, NEVER_OFFERED = "compulsory", "never offered"
STRENGTHS = {1: "too strong", 0: Verdict.FINE, -1: "too weak"}
# The share of those who are to go without a piece but must take it, for it to be compulsory.
FORCED = 0.9
FIGURES = (
    "effect", "lead", "offered", "take_rate", "round", "fair_cost", "formula_cost", "taken_anyway"
)  # fmt: skip


def _verdict(own: dict[str, Finding]) -> str:
    if (forced := own.get("taken_anyway")) and forced.estimate >= FORCED:
        return COMPULSORY
    if effect := own.get("effect"):
        return Verdict.TOO_FEW if effect.side is None else STRENGTHS[effect.side]
    is_met = own.keys() & {"take_rate", "taken_anyway"}
    return Verdict.TOO_FEW if is_met else NEVER_OFFERED


def _text(row: pieces.Cells, cost_column: str) -> str:
    shown = row.keys() - {NAME.name, COUNT.name, SOURCE.name, cost_column, *pieces.KINDS}
    cells = ((name.replace("_", " "), row[name]) for name in row if name in shown and row[name])
    return " · ".join(name if x is True else f"{name}: {show(x)}" for name, x in cells)


def _rows(evidence: Evidence, variant: str, players: int) -> Iterator[WorthRow]:
    record, figures = evidence.record, dict[tuple[str, str], dict[str, Finding]]()
    tables = {
        table: pieces.rows_by_name(record, variant, table)
        for table in pieces.measured_tables(record, variant)
    }
    for name in FIGURES:
        for one in evidence.select(f"component_{name}", variant=variant, players=players):
            piece = one.series or ""
            homes = [one.against or "", *tables]  # Format 1 gave no table in a game of one file.
            table = next((x for x in homes if piece in tables.get(x, {})), homes[0])
            figures.setdefault((table, piece), {})[name] = one
    met = {table for (table, _), own in figures.items() if own.keys() - {"formula_cost"}}
    every = [(table, name) for table in tables if table in met for name in tables[table]]
    for table, name in dict.fromkeys([*every, *figures]):
        row, own = tables.get(table, {}).get(name, {}), figures.get((table, name), {})
        value, effect = {key: one.estimate for key, one in own.items()}, own.get("effect")
        yield WorthRow(
            variant, players, table, name, value.get("offered"), value.get("take_rate"),
            value.get("lead"), value.get("effect"), effect.low if effect else None,
            effect.high if effect else None, value.get("fair_cost"), _verdict(own),
            pieces.kind_of(row), pieces.cost_of(record, table, row), value.get("round"),
            effect.reference if effect else None, value.get("formula_cost"),
            _text(row, pieces.cost_column(record, table, row)), str(row.get(SOURCE.name, "")),
        )  # fmt: skip


def card_sheet(evidence: Evidence) -> list[WorthRow]:
    """Within each kind of piece, the most valuable comes first."""
    found = (*evidence.rows("component_effect"), *evidence.rows("component_take_rate"))
    cells = dict.fromkeys((one.variant, one.players or 0) for one in found)
    rows = (row for cell in cells for row in _rows(evidence, *cell))
    kinds = grouped(rows, lambda row: (row.variant, row.players, row.component_table, row.kind))
    return [
        row
        for own in sorted(kinds.values(), key=lambda own: all(x.worth is None for x in own))
        for row in sorted(own, key=lambda row: (row.worth is None, -(row.worth or 0)))
    ]
