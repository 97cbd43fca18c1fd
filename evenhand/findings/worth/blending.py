"""Works out each piece's worth from its effects on the win and on the lead, which is less noisy."""

from __future__ import annotations

import numpy as np
import polars as pl

from evenhand.findings.worth.shrinkage import pulled

# A chance levels off near 0 and 1, and a lead does not. So the worth is a cubic in the chance that
# the lead would bring. Its terms are taken to be about this large, and the data say the rest.
POWERS, SIZES = np.array([3, 2, 1]), np.array([2, 1, 0.5])
FLATTEST, LEAST_ERROR = 1 / 3, 0.005


def _bends(chances: np.ndarray) -> np.ndarray:
    return np.asarray(SIZES * chances.clip(-1, 1)[:, None] ** POWERS)


def _beyond_the_curve(
    chances: np.ndarray, rest: np.ndarray, errors: np.ndarray
) -> tuple[np.ndarray, float]:
    """What each is worth beyond others with its lead, and how steep the curve is at the middle."""
    x = np.column_stack([_bends(chances), np.ones(len(rest))])
    weighted = x.T / errors.clip(LEAST_ERROR) ** 2
    terms = np.linalg.solve(weighted @ x + np.diag([1, 1, 1, 0]), weighted @ rest)
    middle = np.median(chances).clip(-1, 1)
    return rest - x @ terms, max(
        1 + terms[:3] @ (SIZES * POWERS * middle ** (POWERS - 1)), FLATTEST
    )


def blended(rows: pl.DataFrame, traits: np.ndarray, is_edited: np.ndarray) -> pl.DataFrame:
    """For the pieces of one table. The win is a multiple of the lead, and a remainder.

    An edited piece is measured closely, and is meant to differ from its like.
    """
    win, win_error, lead, lead_error, both = (
        rows[name].to_numpy() for name in ("win", "win_error", "lead", "lead_error", "both")
    )
    leads, errors = np.where(is_edited, [lead, lead_error], pulled(lead, lead_error, traits)[:2])
    by_lead = both.sum() / max((lead_error**2).sum(), 1e-18)
    noise = (win_error**2 - 2 * by_lead * both + (by_lead * lead_error) ** 2).clip(0)
    rest = pulled(win - by_lead * lead, np.sqrt(noise), traits, _bends(by_lead * leads))
    worth, slope = by_lead * leads + rest.values, by_lead * (1 + SIZES[-1] * rest.by_last)
    extra, steepness = _beyond_the_curve(by_lead * leads, rest.values, rest.errors)
    in_points = 1 / (by_lead * steepness) if by_lead > 1e-9 else 0
    extra, doubt = in_points * extra, in_points * rest.errors
    return rows.with_columns(
        lead=leads, lead_error=errors,
        worth=worth, worth_error=np.hypot(slope * errors, rest.errors),
        raw=worth + slope * (lead - leads), raw_error=np.hypot(slope * lead_error, rest.errors),
        points=leads + extra, points_error=np.hypot(errors, doubt),
        raw_points=lead + extra, raw_points_error=np.hypot(lead_error, doubt),
    )  # fmt: skip
