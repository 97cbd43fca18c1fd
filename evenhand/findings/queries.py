"""The SQL that a report shows for a metric. It gives the same estimates as the findings."""

from __future__ import annotations

import textwrap

from evenhand.findings.aggregate import Tally
from evenhand.record import Record
from evenhand.sqltext import literal


def query_for(tally: Tally, record: Record, quantile: float | None = None) -> str:
    metric = tally.metric
    pooled = {"players": "players" in metric.pool, "lineup": "lineups" in metric.pool}
    keys = ", ".join(["variant", *(name for name in pooled if not pooled[name])])
    shown = ", ".join([keys, *(f"observed.{name}" for name in tally.columns)])
    where = [f"study = {literal(record.name)}"]
    where += [f"deal < {metric.deals}"] if metric.deals else []
    where += ["logged"] if "logged" in metric.per else []
    cells = [cell for cells in tally.grouping.cells.values() for cell in cells]
    if len(cells) < len(record.cells):
        tables = dict.fromkeys(f"({cell.players}, {literal(cell.lineup)})" for cell in cells)
        where.append(f"(players, lineup) IN ({', '.join(tables)})")
    estimate, games, total = "avg(value::DOUBLE)", "count(DISTINCT game_id)", ""
    if quantile is not None:
        estimate = f"quantile_disc(value, {quantile})"
    elif metric.per:
        count = "sum(players)" if "seat" in metric.per else "count(*)"
        total = f",\n    {count} OVER cell AS total, count(*) OVER cell AS games"
        estimate, games = "sum(value::DOUBLE) / any_value(total)", "any_value(games)"
    window = f"\n  WINDOW cell AS (PARTITION BY {keys})" if total else ""
    return (
        f"WITH observed AS (\n{textwrap.indent(metric.sql, '  ')}\n"
        f"), played AS (\n  SELECT game_id, {keys}{total}\n"
        f"  FROM games WHERE {' AND '.join(where)}{window}\n)\n"
        f"SELECT {shown},\n  {estimate} AS estimate, {games} AS n\n"
        "FROM observed JOIN played USING (game_id) WHERE value IS NOT NULL\n"
        "GROUP BY ALL ORDER BY ALL"
    )
