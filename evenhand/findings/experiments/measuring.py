"""Findings from the side studies that have metrics of their own."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import polars as pl
from msgspec.structs import replace

from evenhand.database.definitions import Definitions
from evenhand.findings.estimates import Estimates
from evenhand.findings.slices import Workbench
from evenhand.findings.verdicts import FEWEST_DEALS
from evenhand.record import IMPACT, Experiment

SEPARATOR = "\x1f"
MOST_HINTS = 20
DIFFERENCES = ("component_lead", "pair_hint", "pair_lead")

col = pl.col


def experiment_estimates(bench: Workbench, experiment: Experiment) -> Iterator[Estimates]:
    """A subject in two parts is split: the first goes to `against` and the second to `series`."""
    found = Definitions()
    found.read(
        (Path(__file__).parent / f"{experiment.kind}.sql").read_text("utf-8"), experiment.kind
    )
    idle = "ladder_team_wins" if experiment.record.game.for_score else "ladder_team_score"
    metrics = [metric for metric in found.metrics if metric.name != idle]
    for name, note, rows in bench.estimates(experiment.record, metrics):
        note = replace(note, side_study=experiment.kind)
        rows = rows.with_columns(lineup=pl.lit(None, pl.String))
        if rows["series"].str.contains(SEPARATOR).any():
            parts = col("series").str.splitn(SEPARATOR, 2).struct
            rows = rows.with_columns(against=parts[0], series=parts[1], subject=parts[1])
            if experiment.kind != IMPACT:
                rows = rows.with_columns(subject=pl.concat_str("series", "against", separator=", "))
        if name == "component_effect":
            # Nearly everything is worth having, so the yardstick is the others of its kind.
            kind = ("variant", "players", "against")
            average = (col("estimate") * col("n")).sum().over(kind) / col("n").sum().over(kind)
            rows = rows.with_columns(reference=average, margin=pl.lit(experiment.record.margin))
        if name == "pair_hint":
            sureness = (col("estimate") / (col("high") - col("low"))).fill_nan(None)
            rows = rows.filter(col("n") >= FEWEST_DEALS, col("estimate") > 0)
            rows = rows.sort(sureness, descending=True, nulls_last=True, maintain_order=True)
            rows = rows.head(MOST_HINTS)
        yield (
            name,
            replace(note, query="", is_difference=note.is_difference or name in DIFFERENCES),
            rows,
        )
