"""Works out a study's findings, and stores them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import polars as pl

from evenhand.database.definitions import Metric
from evenhand.database.schema import TABLES
from evenhand.findings.estimates import Estimates
from evenhand.findings.evidence import Evidence
from evenhand.findings.experiments.measuring import experiment_estimates
from evenhand.findings.experiments.robustness import robustness_estimates
from evenhand.findings.inferred import metrics_for
from evenhand.findings.playtests import playtest_estimates
from evenhand.findings.slices import Workbench
from evenhand.findings.verdicts import with_verdicts
from evenhand.findings.worth.measuring import worth_estimates
from evenhand.footer import FOOTER_KEY, Footer
from evenhand.record import EDITED, EXPLOIT, IMPACT, LADDER, Record
from evenhand.study.outline import outline_for

DIGITS = 10
OUT_OF_ORDER, LOSSES = "out_of_order", "loss_rate"
# A team's losses are near enough to the designer's aim within this.
AIM_MARGIN = 0.1
COMPARED = ("winning_margin", "game_length", "score")


def judged(record: Record, found: Sequence[Estimates]) -> Evidence:
    rows = with_verdicts(pl.concat([rows for _, _, rows in found]), record.case)
    figures = pl.col(pl.Float64).round(DIGITS) + 0.0
    rows = rows.select(*TABLES["findings"].columns).with_columns(figures)
    return Evidence(record, rows, Footer({name: note for name, note, own in found if len(own)}))


def source_of(name: str, metrics: Iterable[Metric]) -> Metric | None:
    """The metric of an SQL file that a name such as `score_median` follows from."""
    own = (metric for metric in metrics if f"{name}_".startswith(f"{metric.name}_"))
    return max(own, key=lambda metric: len(metric.name), default=None)


def study_metrics(record: Record, bench: Workbench) -> list[Metric]:
    """What a question asks about is compared between variants, and losses with their aim."""
    outline = outline_for(record)

    def fitted(metric: Metric) -> Metric:
        if metric.name in outline.metrics and "baseline" not in metric.compare:
            metric = replace(metric, compare=(*metric.compare, "baseline"))
        return replace(metric, reference=outline.loss_aim) if metric.name == LOSSES else metric

    return list(map(fitted, metrics_for(record, bench.locate)))


def estimates_of(record: Record, bench: Workbench, metrics: Sequence[Metric]) -> list[Estimates]:
    """Where the seats always begin in their own order, its figures would repeat the seats'."""
    amends: dict[str, Callable[[pl.DataFrame], pl.DataFrame]] = {
        LOSSES: lambda rows: rows.with_columns(margin=AIM_MARGIN),
        "action_use": lambda rows: rows.filter(pl.col("series").ne_missing(record.game.choosing)),
    }
    found = [
        (name, note, amends[name](rows) if name in amends else rows)
        for name, note, rows in bench.estimates(record, metrics, by_network=True)
    ]
    own = (rows for name, note, rows in found if name == OUT_OF_ORDER and not note.section)
    idle = () if any(rows["estimate"].sum() for rows in own) else (OUT_OF_ORDER, "order_win_share")
    return [one for one in found if one[1].section or one[1].base not in idle]


def all_findings(record: Record, bench: Workbench) -> Evidence:
    """The headline metrics, and those that are asked about, are repeated in the checks."""
    metrics = study_metrics(record, bench)
    found = estimates_of(record, bench, metrics)
    names = [*outline_for(record).metrics, *record.case.measures, *COMPARED]
    measured, asked = {note.base for _, note, _ in found}, [source_of(n, metrics) for n in names]
    repeated = [m for m in metrics if m.name in measured and ("headline" in m.also or m in asked)]
    found += list(robustness_estimates(bench, record, repeated, found))
    for experiment in record.experiments:
        if experiment.kind in (IMPACT, EDITED, EXPLOIT, LADDER) and not experiment.record.nudging:
            found += experiment_estimates(bench, experiment)
    found += worth_estimates(bench, record)
    return judged(record, [*found, *playtest_estimates(record, bench.locate, found)])


def write_findings(rows: pl.DataFrame, footer: Footer, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    rows.write_parquet(path, metadata={FOOTER_KEY: msgspec.json.encode(footer).decode()})
