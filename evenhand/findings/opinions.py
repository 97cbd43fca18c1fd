"""Allows for the luck of learning, by how far the study's networks differ. See docs/methods.md."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl
from msgspec.structs import replace

from evenhand.database.definitions import SHARE
from evenhand.findings.estimates import Estimates
from evenhand.findings.intervals import Z
from evenhand.footer import BY_NETWORK

PLACE = ["variant", "players", "lineup", "step", "against"]
# Two networks say little of how far a third might lie. So the part of their difference that is
# surely more than the luck of the deals is given the reach of Student's t for three.
FAR = 4.3
CLEAR = 2.576
"""In standard errors: a difference that is worth showing."""

col = pl.col


def _reach(luck: pl.Expr, spread: pl.Expr) -> pl.Expr:
    """Squared, for one network. `luck` is the variance that the deals alone would give it."""
    return Z**2 * (spread - luck).clip(0) + (FAR**2 - Z**2) * (spread - Z**2 * luck).clip(0)


def with_opinions(pooled: Estimates, each: Sequence[pl.DataFrame]) -> tuple[Estimates, Estimates]:
    """The findings with wider intervals, and each network's own wherever they clearly differ."""
    name, note, rows = pooled
    # The best seat of one network may not be that of another.
    keys = (
        PLACE
        if name.removeprefix(note.base).startswith(("_best_", "_worst_"))
        else [*PLACE, "series"]
    )
    own = pl.concat(one.with_columns(network=pl.lit(n)) for n, one in enumerate(each, 1))
    own = own.filter(col("low").is_not_null())
    errors = (col("high") - col("low")) / (2 * Z)
    apart = own.group_by(keys).agg(
        count=pl.len(), luck=(errors**2).mean(), spread=col("estimate").var()
    )
    more = (_reach(col("luck"), col("spread")) / col("count")).fill_null(0)
    both = rows.join(apart, on=keys, how="left", nulls_equal=True, maintain_order="left")
    low, high = (
        col("estimate") + way * ((col(end) - col("estimate")) ** 2 + more).sqrt()
        for way, end in ((-1, "low"), (1, "high"))
    )
    if note.unit == SHARE:
        low, high = (end.clip(-1 if note.is_difference else 0, 1) for end in (low, high))
    elif not note.is_difference:  # Nor does what is never negative become so.
        low = pl.when(col("low") >= 0).then(low.clip(0)).otherwise(low)
    wider = both.with_columns(
        low=pl.when(more > 0).then(low).otherwise("low"),
        high=pl.when(more > 0).then(high).otherwise("high"),
        chance=pl.when(more == 0).then("chance"),
    )
    split = both.filter(col("spread") > CLEAR**2 * col("luck"))
    named = ["series", "subject"] if "series" not in keys else ["subject"]
    shown = own.drop(named).join(
        split.select(*keys, *named), on=keys, nulls_equal=True, maintain_order="left"
    )
    shown = shown.with_columns(
        metric=pl.lit(name + BY_NETWORK),
        subject=pl.concat_str(
            "subject", pl.format("network {}", "network"), separator=", ", ignore_nulls=True
        ),
        reference=None, margin=None, headline=False,
    )  # fmt: skip
    meaning = f"{note.meaning} With each network alone, where they clearly differ."
    its_note = replace(note, meaning=meaning, query="", section="")
    return (
        (name, note, wider.select(rows.columns)),
        (name + BY_NETWORK, its_note, shown.select(rows.columns).cast(rows.schema)),
    )
