"""Turns a metric's sums into rows of findings: its own, and those of the metrics that follow."""

from __future__ import annotations

from collections.abc import Iterator

import polars as pl

from evenhand.database.definitions import FAIR_SHARE, SHARE
from evenhand.findings import intervals
from evenhand.findings.aggregate import KEYS, PAIR_KEYS, Tally
from evenhand.findings.queries import query_for
from evenhand.footer import MetricNote
from evenhand.record import Record

# A difference in shares is in the same unit, but can be negative.
SHARE_DIFFERENCE = "share difference"
SHARE_UNITS = (SHARE, SHARE_DIFFERENCE)
# What is not a share is even within this many times the study's margin, in its own spread.
SPREADS_PER_MARGIN = 10 / 3
COMPARISONS = {
    "vs_baseline": "Shown as the change from the baseline, on the same deals.",
    "by_players": "Shown as the change from the next smaller table.",
    "contrast": "Shown as the gap from the subject named in the column against.",
}

ROWS = pl.Schema({
    "study": pl.String, "metric": pl.String, "variant": pl.String, "players": pl.Int32,
    "lineup": pl.String, "subject": pl.String, "estimate": pl.Float64, "low": pl.Float64,
    "high": pl.Float64, "n": pl.Int64, "series": pl.String, "step": pl.Int32, "against": pl.String,
    "reference": pl.Float64, "margin": pl.Float64, "deals": pl.Float64, "headline": pl.Boolean,
    "chance": pl.Float64,
})  # fmt: skip
"""Findings before their verdicts. `chance` is a p-value, where the interval gives a poor one."""

col = pl.col
Estimates = tuple[str, MetricNote, pl.DataFrame]


def _estimated(moments: pl.DataFrame, unit: str) -> pl.DataFrame:
    rows = intervals.with_intervals(moments, unit == SHARE)
    if unit == SHARE_DIFFERENCE:
        return intervals.padded(rows)
    return rows if unit == SHARE else intervals.with_rule_of_three(rows)


def _yardstick(unit: str) -> pl.Expr:
    """What the study's margin is multiplied by. With no spread, it counts in the metric's unit."""
    if unit in SHARE_UNITS:
        return pl.lit(1.0)
    spread = (col("variance") * col("w")).sqrt()
    return pl.when(spread > 0).then(spread * SPREADS_PER_MARGIN).otherwise(1.0)


class Estimator:
    def __init__(self, tally: Tally, record: Record) -> None:
        self.tally = tally
        self.record = record
        self.metric = metric = tally.metric
        self.groups = pl.DataFrame(
            [
                (
                    n,
                    *group,
                    group.players and record.game_of(group.variant).fair_share(group.players),
                )
                for n, group in enumerate(tally.grouping.groups)
            ],
            schema={
                "grp": pl.Int32,
                "variant": pl.String,
                "players": pl.Int32,
                "lineup": pl.String,
                "fair": pl.Float64,
            },
            orient="row",
        )
        self.moments = tally.moments()
        self.own = _estimated(self.moments, metric.unit).with_columns(
            margin=record.margin * _yardstick(metric.unit)
        )

    def all(self) -> Iterator[Estimates]:
        metric = self.metric
        reference = col("fair") if metric.reference == FAIR_SHARE else pl.lit(metric.reference)
        yield self._named("", "", self.own, reference=reference)
        if "quantiles" in metric.also:
            counts = self.tally.counts()
            for name, q in intervals.QUANTILES.items():
                rows = intervals.quantiles(counts, self.moments, KEYS, q)
                yield self._named(
                    name, f"The value that {q:.0%} are at or below.", rows, quantile=q
                )
        if "gap" in metric.also:
            rows = intervals.gaps(self.moments, metric.unit == SHARE)
            yield self._named("gap", "The highest less the lowest.", rows, is_difference=True)
        if self.tally.grouping.pairs:
            for (suffix,), rows in self._differences().group_by("suffix", maintain_order=True):
                switch = str(suffix).removeprefix("by_")
                meaning = COMPARISONS.get(
                    str(suffix), f"Shown as the change from the {switch} before."
                )
                yield self._named(str(suffix), meaning, rows, pl.lit(0.0), is_difference=True)

    def _differences(self) -> pl.DataFrame:
        names = ("suffix", "against", "grp", "grp_b", "series_b")
        types = (pl.String, pl.String, pl.Int32, pl.Int32, pl.String)
        schema = dict(zip(names, types, strict=True))
        pairs = pl.DataFrame(self.tally.grouping.pairs, schema=schema, orient="row")
        is_contrast = col("suffix") == "contrast"
        both = (
            pairs.with_columns(pair=pl.int_range(pl.len(), dtype=pl.Int32))
            .join(self.own, on="grp")
            .with_columns(series_b=pl.coalesce("series_b", "series"))
            .filter(~is_contrast | col("series").ne_missing(col("series_b")))
            .join(
                self.own.rename(lambda name: name if name == "step" else f"{name}_b"),
                on=["grp_b", "series_b", "step"],
                nulls_equal=True,
            )
            .join(self.tally.pair_moments(), on=PAIR_KEYS, how="left", nulls_equal=True)
        )
        return (
            intervals.differences(both, self.metric.unit == SHARE)
            .sort(PAIR_KEYS)
            .with_columns(
                n=pl.min_horizontal("n", "n_b"),
                margin=pl.max_horizontal("margin", "margin_b"),
            )
        )

    def _named(
        self,
        suffix: str,
        meaning: str,
        rows: pl.DataFrame,
        reference: pl.Expr | None = None,
        quantile: float | None = None,
        is_difference: bool = False,
    ) -> Estimates:
        metric = self.metric
        name = f"{metric.name}_{suffix}" if suffix else metric.name
        step = pl.concat_str(pl.lit(f"{metric.step} "), col("step"))
        subject = pl.concat_str("series", step, separator=", ", ignore_nulls=True)
        tested = (pl.lit(None) if reference is None else reference).cast(pl.Float64)
        major = [variant.name for variant in self.record.variants if not variant.minor]
        optional = {"against": pl.String, "margin": pl.Float64, "chance": pl.Float64}
        rows = rows.with_columns(
            pl.lit(None, kind).alias(name) for name, kind in optional.items() if name not in rows
        )
        rows = rows.join(self.groups, on="grp", maintain_order="left")
        if metric.unit == SHARE and metric.reference is not None and not suffix:
            rows = rows.with_columns(intervals.binomial_chance(rows.with_columns(reference=tested)))
        rows = rows.select(
            pl.lit(self.record.name).alias("study"),
            pl.lit(name).alias("metric"),
            "variant", "players", "lineup",
            pl.when(subject != "").then(subject).alias("subject"),
            "estimate", "low", "high", col("n").cast(pl.Int64), "series", "step", "against",
            tested.alias("reference"),
            pl.when(tested.is_not_null()).then("margin"),
            "deals",
            (col("variant").is_in(major) & ("headline" in metric.also)).alias("headline"),
            "chance",
        )  # fmt: skip
        note = MetricNote(
            meaning=f"{metric.meaning} {meaning}".strip(),
            unit=SHARE if metric.unit in SHARE_UNITS else metric.unit,
            step=metric.step,
            query=query_for(self.tally, self.record, quantile),
            is_difference=is_difference or metric.unit == SHARE_DIFFERENCE,
            deals=metric.deals,
            base=metric.name,
            from_events=self.tally.reads_events,
            section=metric.section if suffix in ("", "vs_baseline") else "",
        )
        return name, note, rows
