"""Works out all of a study's findings, and stores them."""

from __future__ import annotations

from pathlib import Path

import msgspec
import polars as pl

from evenhand.analysis.changes import changes_since
from evenhand.analysis.definitions import definitions_for
from evenhand.analysis.examples import examples
from evenhand.analysis.logs import Locate
from evenhand.analysis.playtests import playtest_estimates
from evenhand.analysis.schema import TABLES
from evenhand.analysis.sides.measuring import side_estimates
from evenhand.analysis.sides.robustness import robustness_estimates
from evenhand.analysis.slices import Workbench
from evenhand.analysis.verdicts import with_verdicts
from evenhand.findings import FOOTER_KEY, Footer, MetricNote
from evenhand.record import EXPLOIT, IMPACT, Record

DIGITS = 10


def all_findings(record: Record, bench: Workbench) -> tuple[pl.DataFrame, dict[str, MetricNote]]:
    metrics = definitions_for(record).metrics
    found = bench.estimates(record, metrics)
    found += list(robustness_estimates(bench, record, metrics, found))
    for side in record.sides:
        found += side_estimates(bench, side) if side.kind in (IMPACT, EXPLOIT) else []
    found += playtest_estimates(record, bench.locate)
    rows = with_verdicts(pl.concat([rows for _, _, rows in found]))
    rows = rows.select(*TABLES["findings"].columns).with_columns(
        pl.col(pl.Float64).round(DIGITS) + 0.0
    )
    return rows, {name: note for name, note, own in found if len(own)}


def write_findings(
    record: Record,
    locate: Locate,
    path: Path,
    threads: int,
    previous: tuple[Record, Path] | None = None,
) -> Footer:
    """`previous` is the study's record and findings from the run before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    rows, notes = all_findings(record, Workbench(locate, threads, path.with_suffix(".tmp")))
    changes = changes_since(*previous, record, rows) if previous else None
    own = (metric.name for metric in definitions_for(record).metrics if metric.section)
    footer = Footer(notes, examples(record, locate), changes, [n for n in own if n not in notes])
    rows.write_parquet(path, metadata={FOOTER_KEY: msgspec.json.encode(footer).decode()})
    return footer
