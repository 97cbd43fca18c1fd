"""Findings from the side studies of `impact` and `exploit`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import polars as pl
from msgspec.structs import replace

from evenhand.database.definitions import Definitions
from evenhand.findings.estimates import Estimates
from evenhand.findings.slices import Workbench
from evenhand.record import IMPACT, Side

SEPARATOR = "\x1f"

col = pl.col


def side_estimates(bench: Workbench, side: Side) -> Iterator[Estimates]:
    """A subject in two parts is split: the first goes to `against` and the second to `series`."""
    found = Definitions()
    found.read((Path(__file__).parent / f"{side.kind}.sql").read_text("utf-8"), side.kind)
    for name, note, rows in bench.estimates(side.record, found.metrics):
        rows = rows.with_columns(lineup=pl.lit(None, pl.String))
        if rows["series"].str.contains(SEPARATOR).any():
            parts = col("series").str.splitn(SEPARATOR, 2).struct
            rows = rows.with_columns(against=parts[0], series=parts[1], subject=parts[1])
            if side.kind != IMPACT:
                rows = rows.with_columns(subject=pl.concat_str("series", "against", separator=", "))
        if name == "component_effect":
            # Nearly everything is worth having, so the yardstick is the others of its kind.
            kind = ("variant", "players", "against")
            average = (col("estimate") * col("n")).sum().over(kind) / col("n").sum().over(kind)
            rows = rows.with_columns(reference=average, margin=pl.lit(side.record.margin))
        yield (
            name,
            replace(note, query="", is_difference=note.is_difference or name == "component_lead"),
            rows,
        )
