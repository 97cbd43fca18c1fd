"""Gives a query's rows of `game_id` and `value` their averages, with 95% intervals."""

from __future__ import annotations

import duckdb
import polars as pl

from evenhand.errors import InputError
from evenhand.findings import intervals
from evenhand.sqltext import identifier

CELL = ("study", "variant", "players", "lineup")


def queried(rows: duckdb.DuckDBPyRelation, query: str) -> duckdb.DuckDBPyRelation:
    """The query calls the rows `evenhand_rows`, and may read the rest of their database."""
    found = rows.query("evenhand_rows", query)
    assert found is not None
    return found


def with_intervals(rows: duckdb.DuckDBPyRelation) -> tuple[pl.DataFrame, bool]:
    """One row for each set of the other columns, in each cell. Also whether the values are shares.

    Cells are never pooled, and the games of one deal count as one draw, as they do in `findings`.
    """
    labels = [name for name in rows.columns if name.lower() not in ("game_id", "value")]
    cells = [name for name in CELL if name not in map(str.lower, labels)]
    keys = [*(f"r.{identifier(name)}" for name in labels), *(f"g.{name}" for name in cells)]
    names = [f"k{n}" for n in range(len(keys))]
    named = ", ".join(f"{key} AS {name}" for key, name in zip(keys, names, strict=True))
    frame = queried(
        rows,
        f"""SELECT {", ".join(names)}, count(*)::DOUBLE AS deals, sum(n)::BIGINT AS n,
          sum(y) AS y, sum(w) AS w, sum(y * y) AS yy, sum(y * w) AS yw, sum(w * w) AS ww,
          min(least) AS least, max(most) AS most, bool_or(unknown) AS unknown
        FROM (
          SELECT {named}, g.deal, count(DISTINCT game_id) AS n, sum(r.value::DOUBLE) AS y,
            count(*)::DOUBLE AS w, min(r.value::DOUBLE) AS least, max(r.value::DOUBLE) AS most,
            bool_or(g.deal IS NULL) AS unknown
          FROM evenhand_rows r LEFT JOIN games g USING (game_id)
          WHERE isfinite(r.value::DOUBLE) GROUP BY ALL
        ) GROUP BY ALL ORDER BY ALL""",
    ).pl()
    if frame["unknown"].any():
        raise InputError(
            "Some values of game_id are not in the table games. Select a real game_id."
        )
    is_share = frame.select((pl.col("least") >= 0).all() & (pl.col("most") <= 1).all()).item()
    frame = intervals.with_intervals(frame, is_share).rename(
        dict(zip(names, [*labels, *cells], strict=True))
    )
    varying = [name for name in cells if frame[name].n_unique() > 1]
    return frame.select(*labels, *varying, "estimate", "low", "high", "n"), is_share
