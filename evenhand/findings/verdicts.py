"""Turns intervals into verdicts, allowing for how many a report tests at once."""

from __future__ import annotations

import numpy as np
import polars as pl
from scipy import special

from evenhand.findings.intervals import critical_values
from evenhand.record import Case

FALSE_ALARMS = 0.05
# How they are shared: by the headline findings at the focus, by the others, and by all the rest.
ALLOWANCES = (0.02, 0.015, 0.015)
POWER = 0.93
FEWEST_DEALS = 10


def holm(p_values: np.ndarray, alpha: float) -> np.ndarray:
    """Which are rejected by Holm's method, which errs at all with a chance of at most alpha."""
    order = np.argsort(p_values, kind="stable")
    passed = p_values[order] <= alpha / np.arange(len(order), 0, -1)
    rejected = np.zeros(len(order), dtype=bool)
    rejected[order] = np.logical_and.accumulate(passed)
    return rejected


def _judge(rows: pl.DataFrame, alpha: float) -> pl.DataFrame:
    estimate, low, high, reference, margin, deals, games = (
        rows[name].cast(pl.Float64).to_numpy()
        for name in ("estimate", "low", "high", "reference", "margin", "deals", "n")
    )
    t = critical_values(rows["deals"]).to_numpy()
    down, up, off = (estimate - low) / t, (high - estimate) / t, estimate - reference

    def chance_beyond(distance: np.ndarray, error: np.ndarray) -> np.ndarray:
        chance = special.stdtr(deals - 1, -distance / np.maximum(error, 1e-9))
        return np.where((deals >= FEWEST_DEALS) & np.isfinite(chance), chance, 1.0)

    is_exact = np.isin(estimate, (0, 1)) & (reference > 0)
    given = np.where((deals >= FEWEST_DEALS) | is_exact, rows["chance"].to_numpy(), 1.0)
    chance = 2 * chance_beyond(np.abs(off), np.where(off > 0, down, up))
    chance = np.where(np.isnan(given), np.minimum(chance, 1.0), given)
    differs = holm(chance, alpha)
    even = (deals >= FEWEST_DEALS) & (low >= reference - margin) & (high <= reference + margin)
    verdict = np.select([differs & (off > 0), differs, even], ["high", "low", "even"], "unclear")

    # Enough games to show the gap if it is as large as it looks, or the margin, or else to rule
    # the margin out. The first errs on the small side of the gap, since what stands out is lucky.
    error = np.maximum(down, up)
    to_differ = (special.ndtri(1 - alpha / len(rows) / 2) + special.ndtri(POWER)) / np.maximum(
        np.abs(off) - error, np.maximum(margin, 1e-9)
    )
    needed = games * (error * to_differ) ** 2
    more = np.maximum(np.nan_to_num(needed, nan=0.0, posinf=0.0) - games, np.maximum(games / 4, 50))
    more = np.minimum(more, 1e12)
    unit = 10.0 ** np.floor(np.log10(more) - 1)
    return rows.with_columns(
        chance=pl.Series(chance),
        verdict=pl.Series(verdict),
        more_games=pl.Series(np.where(verdict == "unclear", np.ceil(more / unit) * unit, np.nan))
        .fill_nan(None)
        .cast(pl.Int64),
    )


def with_verdicts(findings: pl.DataFrame, case: Case) -> pl.DataFrame:
    is_focus = pl.all_horizontal(
        (pl.col("players") == case.players).fill_null(True),
        pl.col("variant").is_in([case.variant, case.against]) | (not case.variant),
        pl.col("metric") != "component_effect",  # They are so many that they would drown the rest.
    )
    family = pl.when(~pl.col("headline")).then(2).when(is_focus).then(0).otherwise(1)
    findings = findings.with_row_index("place")
    tested = findings.filter(pl.col("reference").is_not_null())
    judged = [
        _judge(rows, alpha)
        for number, alpha in enumerate(ALLOWANCES)
        if len(rows := tested.filter(family == number))
    ]
    untested = findings.filter(pl.col("reference").is_null()).with_columns(
        verdict=pl.lit(None, pl.String), more_games=pl.lit(None, pl.Int64)
    )
    return pl.concat([untested, *judged]).sort("place").drop("place")
