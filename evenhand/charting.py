"""`evenhand.chart`: from a query's rows to a picture."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

import duckdb
import polars as pl

from evenhand.errors import InputError
from evenhand.findings.rows import queried, with_intervals
from evenhand.pages.queries import write_chart

ENDINGS = (".png", ".svg", ".html")
MOST_ROWS = 200_000


def check_ending(file: Path) -> None:
    if file.suffix.lower() not in ENDINGS:
        raise InputError(f"its ending names no kind of chart. Use {', '.join(ENDINGS)}.", at=file)


def _source(rows: duckdb.DuckDBPyRelation) -> str:
    """Names the games, and says whether any of their components are placeholders."""
    column = next((name for name in ("game_id", "study", "variant") if name in rows.columns), "")
    named = (
        f"{column}::VARCHAR IN (SELECT {column}::VARCHAR FROM evenhand_rows)" if column else "true"
    )
    found = queried(
        rows,
        f"""WITH played AS (SELECT DISTINCT study, game, ({named}) IS TRUE AS named FROM games),
        made_up AS (SELECT study FROM components WHERE source ILIKE 'placeholder')
        SELECT game, bool_or(study IN (FROM made_up))
        FROM played WHERE named = (SELECT max(named) FROM played) GROUP BY ALL ORDER BY ALL""",
    ).fetchall()
    games = ", ".join(game for game, _ in found)
    return (
        f"From {'a database of ' * bool(found[1:])}{games or 'the results'}, played by bots."
        + " Components include placeholders." * any(m for _, m in found)
    )


def chart(
    rows: duckdb.DuckDBPyRelation,
    file: str | os.PathLike[str],
    title: str = "",
    replace: bool = False,
) -> None:
    """Draws the rows of `connect().sql(...)` in a PNG, SVG or HTML file.

    Rows with the columns `game_id` and `value` are averaged, with 95% intervals.
    """
    check_ending(target := Path(file))
    if target.exists() and not replace:
        raise InputError("is already there. Name another file, or pass replace=True.", at=target)
    names = [name.lower() for name in rows.columns]
    if len(set(names)) < len(names):
        raise InputError("Two columns have the same name. Rename one with AS.")
    if {"game_id", "value"} <= set(names):
        frame, is_share = with_intervals(rows)
    else:
        frame, is_share = rows.limit(MOST_ROWS + 1).pl(), False
    if len(frame) > MOST_ROWS:
        raise InputError(f"The query gives over {MOST_ROWS:,} rows. Sum them up with GROUP BY.")
    what = "estimate" if "estimate" in names else "average value"
    if {"metric", "estimate"} <= set(frame.columns) and frame["metric"].n_unique() == 1:
        what = str(frame["metric"][0]).replace("_", " ")  # They are rows of findings.
        is_share = what.endswith((" share", " rate"))
        if what.startswith("seat win share") and "subject" in frame and "seat" not in frame:
            frame = frame.with_columns(pl.col("subject").cast(pl.Int32, strict=False)).rename(
                {"subject": "seat"}
            )
    with tempfile.TemporaryDirectory(dir=target.resolve().parent) as scratch:
        draft = Path(scratch) / f"chart{target.suffix.lower()}"
        write_chart(frame, is_share, what, title, _source(rows), draft)
        draft.replace(target.resolve())
