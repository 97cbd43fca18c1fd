"""Estimates and 95% intervals, from sums over deals. docs/methods.md explains each method."""

from __future__ import annotations

import numpy as np
import polars as pl
from scipy import special

LEVEL = 0.95
Z = float(special.ndtri((1 + LEVEL) / 2))
QUANTILES = {"p10": 0.1, "p25": 0.25, "median": 0.5, "p75": 0.75, "p90": 0.9}
# Below this share of the sum of squares, a variance is only rounding error.
ROUNDING = 1e-12
HANDFUL = 5
# Deals that all went one way show no variance, and count for less (as Agresti and Coull have it).
UNANIMOUS = 0.83

col = pl.col


def critical_values(deals: pl.Series, level: float | np.ndarray = LEVEL) -> pl.Series:
    """Student's t, which is null for a single deal."""
    freedom = deals.to_numpy() - 1.0
    return pl.Series("t", special.stdtrit(freedom, (1 + level) / 2), dtype=pl.Float64).fill_nan(
        None
    )


def with_intervals(
    moments: pl.DataFrame, share: bool, level: float | np.ndarray = LEVEL
) -> pl.DataFrame:
    """Adds `estimate`, `low`, `high`, and the estimate's `variance` clustered by deal."""
    mean, deals, t = col("estimate"), col("deals"), col("t")
    squares = col("yy") - 2 * mean * col("yw") + mean**2 * col("ww")
    squares = pl.when(squares > ROUNDING * col("yy")).then(squares).otherwise(0.0)
    frame = moments.with_columns(
        critical_values(moments["deals"], level), estimate=col("y") / col("w")
    )
    frame = frame.with_columns(variance=squares / col("w") ** 2 * deals / (deals - 1).clip(1))
    if not share:
        reach = t * col("variance").sqrt()
        return frame.with_columns(low=mean - reach, high=mean + reach)
    # Wilson's interval, for as many coin tosses as would vary so (Korn and Graubard). The variance
    # is padded, since a short run of like values must not pass for certainty.
    z = pl.lit(pl.Series(np.broadcast_to(special.ndtri((1 + level) / 2), len(frame))))
    share_of = mean.clip(0, 1)
    most = share_of * (1 - share_of)
    tosses = pl.when(most > ROUNDING).then(most / (col("variance") + 2 * most / deals**2))
    frame = frame.with_columns(
        tosses=tosses.otherwise(UNANIMOUS * deals) * (z / t.fill_null(z)) ** 2
    )
    added = z**2 / col("tosses")
    centre = (share_of + added / 2) / (1 + added)
    reach = (most * added + added**2 / 4).sqrt() / (1 + added)
    return frame.with_columns(
        low=pl.min_horizontal(mean, centre - reach).clip(0, 1),
        high=pl.max_horizontal(mean, centre + reach).clip(0, 1),
    )


def widened(moments: pl.DataFrame, sections: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """Raises the squares to what the sections' own estimates imply (the method of batch means)."""
    mean = col("y") / col("w")
    spread = sections.group_by(keys).agg(count=pl.len(), per_deal=mean.var() * col("deals").mean())
    spread = spread.with_columns(critical_values(spread["count"]))
    squares = col("per_deal") * (col("t") / Z) ** 2 / col("deals") * col("w") ** 2
    implied = squares + 2 * mean * col("yw") - mean**2 * col("ww")
    both = moments.join(spread, on=keys, how="left", nulls_equal=True, maintain_order="left")
    return both.with_columns(yy=pl.max_horizontal("yy", implied)).select(moments.columns)


def binomial_chance(frame: pl.DataFrame) -> pl.Series:
    """The chance of a share as far from its reference, either way, by luck alone."""
    # Every deal going one way is no likelier than so many tosses doing so.
    count = pl.when(col("estimate").is_in([0.0, 1.0])).then("deals").otherwise("tosses")
    columns = frame.select(col("estimate").clip(0, 1), count.alias("tosses"), "reference")
    share, tosses, fair = (column.to_numpy() for column in columns)
    wins, losses = share * tosses, (1 - share) * tosses
    at_least = np.where(wins > 0, special.betainc(wins, losses + 1, fair), 1.0)
    at_most = np.where(losses > 0, special.betainc(losses, wins + 1, 1 - fair), 1.0)
    chance = np.where(np.isnan(fair), np.nan, np.minimum(2 * np.minimum(at_least, at_most), 1.0))
    return pl.Series("chance", chance, dtype=pl.Float64).fill_nan(None)


def padded(frame: pl.DataFrame) -> pl.DataFrame:
    """Widens the intervals of values from -1 to 1, as if two more deals had gone one way each.

    Most such values are 0, and a short run of zeros must not pass for certainty.
    """
    variance = col("variance") + 2 / col("deals") ** 2
    reach = col("t") * variance.sqrt()
    return frame.with_columns(
        variance=variance,
        low=(col("estimate") - reach).clip(-1, 1),
        high=(col("estimate") + reach).clip(-1, 1),
    )


def with_rule_of_three(frame: pl.DataFrame) -> pl.DataFrame:
    """What never happened may yet happen up to three times in so many."""
    return frame.with_columns(high=pl.when(col("yy") == 0).then(3 / col("w")).otherwise("high"))


def differences(both: pl.DataFrame, share: bool) -> pl.DataFrame:
    """One estimate less another, whose columns end in `_b`, with their sums on common deals.

    The interval joins the two intervals by their correlation (Newcombe's method), which for plain
    means is the usual paired interval. Two shares that rest on a handful of wins, or of losses, can
    seem to move together exactly, so their correlation is trusted less, and their gap not at all.
    """
    a, b = col("estimate"), col("estimate_b")
    products = col("ya_yb") - b * col("ya_wb") - a * col("wa_yb") + a * b * col("wa_wb")
    deals = pl.min_horizontal("deals", "deals_b")
    covariance = products.fill_null(0) / col("w") / col("w_b") * deals / (deals - 1).clip(1)
    spread = (col("variance") * col("variance_b")).sqrt()
    correlation = pl.when(spread > 0).then(covariance / spread).otherwise(0.0).clip(-1, 1)
    chance = pl.lit(None, pl.Float64)
    if share:
        rarer = pl.min_horizontal(
            pl.max_horizontal(a * col("tosses"), b * col("tosses_b")),
            pl.max_horizontal((1 - a) * col("tosses"), (1 - b) * col("tosses_b")),
        )
        correlation = pl.min_horizontal(correlation, correlation * rarer / (rarer + 2))
        chance = pl.when(rarer < HANDFUL).then(1.0)

    def reach(one: pl.Expr, other: pl.Expr) -> pl.Expr:
        return (one**2 + other**2 - 2 * correlation * one * other).clip(0).sqrt()

    return both.with_columns(
        estimate=a - b,
        low=a - b - reach(a - col("low"), col("high_b") - b),
        high=a - b + reach(col("high") - a, b - col("low_b")),
        deals=deals,
        chance=chance,
    )


def picked(differences: pl.DataFrame) -> pl.DataFrame:
    """A gap between two extremes had as many chances to be lucky as it is `among`."""
    reach = pl.max_horizontal(col("estimate") - col("low"), col("high") - col("estimate"))
    z = differences.select(Z * col("estimate").abs() / reach.clip(ROUNDING)).to_series()
    alone = pl.Series(2 * special.ndtr(-z.to_numpy()))
    return differences.with_columns(chance=pl.coalesce("chance", (alone * col("among")).clip(0, 1)))


def quantiles(
    counts: pl.DataFrame, moments: pl.DataFrame, keys: list[str], q: float
) -> pl.DataFrame:
    """A quantile, bounded by the order statistics of as many draws as there are deals."""
    frame = counts.join(moments.select(*keys, "deals", "n"), on=keys, nulls_equal=True)
    frame = frame.sort(*keys, "value").with_columns(
        reached=col("times").cum_sum().over(keys) / col("times").sum().over(keys)
    )
    reach = Z * (q * (1 - q) / col("deals")).sqrt()

    def value_at(share: pl.Expr) -> pl.Expr:
        return col("value").filter(col("reached") >= share.clip(0, 1) - ROUNDING).first()

    return frame.group_by(keys, maintain_order=True).agg(
        col("deals", "n").first(),
        estimate=value_at(pl.lit(q)),
        low=value_at(q - reach),
        high=value_at(q + reach),
    )


def gaps(moments: pl.DataFrame, share: bool) -> pl.DataFrame:
    """From each group's highest series to its lowest, by intervals that hold all at once."""
    series = moments.select(pl.len().over("grp", "step")).to_series().to_numpy()
    wide = with_intervals(moments, share, 1 - (1 - LEVEL) / series)
    return (
        wide.group_by("grp", "step", maintain_order=True)
        .agg(
            col("deals").min(),
            col("n").max(),
            estimate=col("estimate").max() - col("estimate").min(),
            low=(col("low").max() - col("high").min()).clip(0),
            high=col("high").max() - col("low").min(),
        )
        .with_columns(series=pl.lit(None, pl.String))
    )
