"""Repeats the headline findings at other levels of skill, and on shaken components."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import polars as pl
from msgspec.structs import replace

from evenhand.database.definitions import DERIVED, Metric
from evenhand.findings import intervals
from evenhand.findings.estimates import Estimates
from evenhand.findings.slices import Workbench
from evenhand.footer import MetricNote
from evenhand.record import SHAKEN, SKILL, Record

KEYS = ["variant", "players", "lineup", "series", "step", "against"]

col = pl.col


def _repeats(
    bench: Workbench, record: Record, kind: str, metrics: Sequence[Metric]
) -> dict[str, pl.DataFrame]:
    found: dict[str, list[pl.DataFrame]] = {}
    for experiment in (experiment for experiment in record.experiments if experiment.kind == kind):
        for name, _, rows in bench.estimates(experiment.record, metrics):
            found.setdefault(name, []).append(rows.with_columns(label=pl.lit(experiment.label)))
    return {name: pl.concat(frames) for name, frames in found.items()}


def _across_decks(
    decks: pl.DataFrame, main: pl.DataFrame, note: MetricNote
) -> Iterator[tuple[str, MetricNote, pl.DataFrame]]:
    decks = decks.join(
        main.select(*KEYS, main="estimate"), on=KEYS, nulls_equal=True, maintain_order="left"
    )
    experiment = (col("estimate") - col("reference")).sign()
    each = decks.group_by(KEYS, maintain_order=True).agg(
        col("study", "subject", "reference", "margin", "headline").first(),
        col("n").sum(),
        chance=pl.lit(None, pl.Float64),
        deals=pl.len().cast(pl.Float64),
        y=col("estimate").sum(),
        yy=(col("estimate") ** 2).sum(),
        down=((col("estimate") - col("low")) ** 2).sum().sqrt() / pl.len(),
        up=((col("high") - col("estimate")) ** 2).sum().sqrt() / pl.len(),
        agreeing=(experiment == (col("main") - col("reference")).sign()).sum().cast(pl.Float64),
    )
    # Each deck counts as one draw, so the interval covers the choice of values as well as luck.
    each = each.with_columns(w="deals", ww="deals", yw="y")
    meaning = f"{note.meaning} Averaged over shaken copies of the placeholder values."
    # Decks that happen to agree closely must not make it narrower than luck alone does.
    bounds = (0, 1) if note.unit == "share" and not note.is_difference else (None, None)
    means = intervals.with_intervals(each, False).with_columns(
        low=pl.min_horizontal("low", col("estimate") - col("down")).clip(*bounds),
        high=pl.max_horizontal("high", col("estimate") + col("up")).clip(*bounds),
    )
    yield "shaken", replace(note, meaning=meaning), means

    tested = each.filter(col("reference").is_not_null())
    counts = tested.with_columns(
        y="agreeing", yy="agreeing", yw="agreeing", reference=None, margin=None
    )
    meaning = (
        "The share of shaken copies in which the figure lies on the same side of its reference."
    )
    agreeing = replace(note, meaning=meaning, unit="share", is_difference=False)
    yield "shaken_agreeing", agreeing, intervals.with_intervals(counts, True)

    for end, descending in (("lowest", False), ("highest", True)):
        rows = decks.with_columns(reference=None, margin=None).sort(
            "estimate", descending=descending, maintain_order=True
        )
        meaning = f"{note.meaning} In the shaken copy where it is {end}."
        yield (
            f"shaken_{end}",
            replace(note, meaning=meaning),
            rows.unique(KEYS, keep="first", maintain_order=True),
        )


def robustness_estimates(
    bench: Workbench, record: Record, metrics: Sequence[Metric], main: Sequence[Estimates]
) -> Iterator[Estimates]:
    """`metrics` are those to repeat."""
    headline = [metric.without(*DERIVED) for metric in metrics]
    skills, decks = (_repeats(bench, record, kind, headline) for kind in (SKILL, SHAKEN))
    for name, own_note, rows in main:
        note = replace(own_note, query="", section="")
        found = list(_across_decks(decks[name], rows, note)) if name in decks else []
        if name in skills:
            subject = pl.concat_str("subject", "label", separator=", ", ignore_nulls=True)
            meaning = f"{note.meaning} With the bot named last in the subject in place of standard."
            found.append(
                (
                    "at_skill",
                    replace(note, meaning=meaning),
                    skills[name].with_columns(subject=subject),
                )
            )
        for suffix, new_note, new_rows in found:
            new_rows = new_rows.with_columns(metric=pl.lit(f"{name}_{suffix}"), headline=False)
            yield f"{name}_{suffix}", new_note, new_rows.select(rows.columns).cast(rows.schema)
