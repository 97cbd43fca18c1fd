"""Turns a metric's sums into rows of findings: its own, and those of the metrics that follow."""

from __future__ import annotations

from collections.abc import Iterator

import polars as pl

from evenhand.database.definitions import EQUAL_SHARE, FAIR_SHARE, RUNAWAY_SHARE, SHARE
from evenhand.findings import intervals
from evenhand.findings.aggregate import KEYS, PAIR_KEYS, Tally
from evenhand.findings.queries import query_for
from evenhand.footer import MetricNote
from evenhand.record import Record

# A difference in shares is in the same unit, but can be negative.
SHARE_DIFFERENCE = "share difference"
SHARE_UNITS = (SHARE, SHARE_DIFFERENCE)
# At the usual margin of 0.03, a fifth of its spread between games matters in what is no share.
SPREADS_PER_MARGIN = 20 / 3
# These may hardly vary, and still nobody would notice a change of under 3% in them.
OF_LENGTH = ("rounds", "turns", "options")
COMPARISONS = {
    "vs_baseline": "Shown as the change from the baseline, on the same deals.",
    "vs_rival": "Shown as the change from the variant in the column against, on the same deals.",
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
REFERENCES: dict[object, pl.Expr] = {
    FAIR_SHARE: col("fair"),
    EQUAL_SHARE: 1 / pl.len().over("grp", "step"),
    RUNAWAY_SHARE: (2 + col("fair")) / 3,
}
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
    spread = (col("variance") * col("n")).sqrt()
    usual = pl.when(spread > 0).then(spread * SPREADS_PER_MARGIN).otherwise(1.0)
    return pl.max_horizontal(usual, col("estimate").abs()) if unit in OF_LENGTH else usual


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
            margin=pl.lit(metric.matters)
            if metric.matters
            else record.margin * _yardstick(metric.unit)
        )

    def all(self) -> Iterator[Estimates]:
        metric = self.metric
        reference = REFERENCES.get(metric.reference, pl.lit(metric.reference))
        yield self._named("", "", self.own, reference=reference)
        wanted = intervals.QUANTILES if "quantiles" in metric.also else {}
        if wanted := wanted | ({"p99": 0.99} if "p99" in metric.also else {}):
            counts = self.tally.counts()
            for name, q in wanted.items():
                rows = intervals.quantiles(counts, self.moments, KEYS, q)
                yield self._named(
                    name, f"The value that {q:.0%} are at or below.", rows, quantile=q
                )
        if "gap" in metric.also:
            rows = intervals.gaps(self.moments, metric.unit == SHARE)
            yield self._named("gap", "The highest less the lowest.", rows, is_difference=True)
        if not self.tally.grouping.pairs:
            return
        for end in ["", *["best", "worst"] * ("extremes" in metric.also)]:
            for (suffix,), rows in self._differences(end).group_by("suffix", maintain_order=True):
                switch = str(suffix).removeprefix("by_")
                meaning = f"Of the {end} in each variant. " * bool(end) + COMPARISONS.get(
                    str(suffix), f"Shown as the change from the {switch} before."
                )
                name = f"{end}_{suffix}".lstrip("_")
                yield self._named(name, meaning, rows, pl.lit(0.0), is_difference=True)

    def _differences(self, end: str) -> pl.DataFrame:
        """Of each subject, or with an `end`, of whichever is at that end in each group."""
        names = ("suffix", "against", "grp", "grp_b", "series_b")
        types = (pl.String, pl.String, pl.Int32, pl.Int32, pl.String)
        schema = dict(zip(names, types, strict=True))
        pairs = pl.DataFrame(self.tally.grouping.pairs, schema=schema, orient="row")
        pairs, own = pairs.with_columns(pair=pl.int_range(pl.len(), dtype=pl.Int32)), self.own
        if end:
            own = own.with_columns(among=pl.len().over("grp", "step"))
            own = own.sort("estimate", descending=end == "best", maintain_order=True)
            own = own.unique(["grp", "step"], keep="first")
        others = own.rename(lambda name: name if name == "step" else f"{name}_b")
        both = pairs.join(own, on="grp")
        is_contrast, is_same = (
            col("suffix") == "contrast",
            col("series").eq_missing(col("series_b")),
        )
        if end:
            both = both.filter(~is_contrast).drop("series_b")
        else:
            both = both.with_columns(series_b=pl.coalesce("series_b", "series"))
            both = both.filter(~is_contrast | ~is_same)
        both = (
            both.join(others, on=["grp_b", "step", *["series_b"] * (not end)], nulls_equal=True)
            .join(self.tally.pair_moments(), on=PAIR_KEYS, how="left", nulls_equal=True)
            .with_columns(ya_yb=pl.when(is_contrast | is_same).then("ya_yb"))
        )
        found = intervals.differences(both, self.metric.unit == SHARE).sort(PAIR_KEYS)
        return (intervals.picked(found) if end else found).with_columns(
            n=pl.min_horizontal("n", "n_b"), margin=pl.max_horizontal("margin", "margin_b")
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
            is_own=metric.is_own,
            from_events=self.tally.reads_events,
            section=metric.section if suffix in ("", "vs_baseline") else "",
        )
        return name, note, rows
