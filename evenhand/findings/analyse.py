"""Works out a study's findings, and stores them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import msgspec
import polars as pl

from evenhand.database.definitions import Metric, definitions_for
from evenhand.database.schema import TABLES
from evenhand.findings.estimates import Estimates
from evenhand.findings.experiments.measuring import experiment_estimates
from evenhand.findings.experiments.robustness import robustness_estimates
from evenhand.findings.playtests import playtest_estimates
from evenhand.findings.slices import Workbench
from evenhand.findings.verdicts import with_verdicts
from evenhand.footer import FOOTER_KEY, Footer, MetricNote
from evenhand.record import EDITED, EXPLOIT, IMPACT, LADDER, Record

DIGITS = 10
OUT_OF_ORDER = "out_of_order"


def judged(found: Sequence[Estimates]) -> tuple[pl.DataFrame, dict[str, MetricNote]]:
    rows = with_verdicts(pl.concat([rows for _, _, rows in found]))
    figures = (pl.col(pl.Float64).exclude("chance").round(DIGITS) + 0.0,)
    rows = rows.select(*TABLES["findings"].columns, "chance").with_columns(*figures)
    return rows, {name: note for name, note, own in found if len(own)}


def source_of(name: str, metrics: Iterable[Metric]) -> Metric | None:
    """The metric of an SQL file that a name such as `score_median` follows from."""
    own = (metric for metric in metrics if f"{name}_".startswith(f"{metric.name}_"))
    return max(own, key=lambda metric: len(metric.name), default=None)


def _without_a_fixed_order(found: list[Estimates]) -> list[Estimates]:
    """Where the seats always begin in their own order, its figures would repeat the seats'."""
    own = (rows for name, note, rows in found if name == OUT_OF_ORDER and not note.section)
    if any(rows["estimate"].sum() for rows in own):
        return found
    bases = (OUT_OF_ORDER, "order_win_share")
    return [one for one in found if one[1].section or one[1].base not in bases]


def all_findings(
    record: Record, bench: Workbench, asked_about: Collection[str] = ()
) -> tuple[pl.DataFrame, dict[str, MetricNote]]:
    """The headline metrics, and those `asked_about`, are repeated in the checks of robustness."""
    metrics = definitions_for(record).metrics
    found = _without_a_fixed_order(bench.estimates(record, metrics))
    measured, asked = (
        {note.base for _, note, _ in found},
        [source_of(n, metrics) for n in asked_about],
    )
    repeated = [m for m in metrics if m.name in measured and ("headline" in m.also or m in asked)]
    found += list(robustness_estimates(bench, record, repeated, found))
    for experiment in record.experiments:
        if experiment.kind in (IMPACT, EDITED, EXPLOIT, LADDER):
            found += experiment_estimates(bench, experiment)
    return judged([*found, *playtest_estimates(record, bench.locate)])


def write_findings(rows: pl.DataFrame, footer: Footer, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    rows.write_parquet(path, metadata={FOOTER_KEY: msgspec.json.encode(footer).decode()})
