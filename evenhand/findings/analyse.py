"""Works out all of a study's findings, and stores them."""

from __future__ import annotations

from pathlib import Path

import msgspec
import polars as pl

from evenhand.database.definitions import definitions_for
from evenhand.database.logs import Locate
from evenhand.database.schema import TABLES
from evenhand.findings.changes import changes_since
from evenhand.findings.examples import examples
from evenhand.findings.experiments.measuring import experiment_estimates
from evenhand.findings.experiments.robustness import robustness_estimates
from evenhand.findings.playtests import playtest_estimates
from evenhand.findings.slices import Workbench
from evenhand.findings.verdicts import with_verdicts
from evenhand.footer import FOOTER_KEY, Footer, MetricNote
from evenhand.record import EXPLOIT, IMPACT, Record

DIGITS = 10


def all_findings(record: Record, bench: Workbench) -> tuple[pl.DataFrame, dict[str, MetricNote]]:
    metrics = definitions_for(record).metrics
    found = bench.estimates(record, metrics)
    found += list(robustness_estimates(bench, record, metrics, found))
    for experiment in record.experiments:
        found += (
            experiment_estimates(bench, experiment) if experiment.kind in (IMPACT, EXPLOIT) else []
        )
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
