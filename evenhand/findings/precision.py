"""How many games a cell needs, for its headline rates to be known to a given precision.

A cell is looked at three times at most. Each look sizes the next by the rates' variance, taken on
the high side. No look asks whether a rate is near its reference, so stopping favours no verdict.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
import polars as pl

from evenhand.database.logs import Stretch, read_table
from evenhand.record import Cell, Record

Z = NormalDist().inv_cdf(0.975)
FEWEST_PILOT_DEALS = 100
# How many standard errors the variance is raised by, for the second look and for the last.
CAUTION = 1.0
LAST_CAUTION = 3.5


def first_look(cell: Cell, precision: float) -> int:
    """Enough deals for a rate that turns out to be 0, and an eighth of what one of 50% needs."""
    deals = max(FEWEST_PILOT_DEALS, 5.2 / precision, Z**2 / 4 / precision**2 / 8)
    return min(math.ceil(deals) * cell.rotations, cell.games)


def _shares_by_deal(record: Record, cell: Cell, stretches: Sequence[Stretch]) -> list[np.ndarray]:
    """For each seat and bot, or for the team, its share of the wins in each deal."""
    seats = read_table(stretches, "seats", cell.games)
    seats = seats.with_columns(deal=pl.col("number") // cell.rotations)
    subjects = ["seat", "bot"] if len(set(cell.bots)) > 1 else ["seat"]
    return [
        shares["win"].to_numpy()
        for subject in subjects[: 1 if record.game.cooperative else None]
        for shares in seats.group_by(subject, "deal")
        .agg(pl.mean("win"))
        .sort("deal")
        .partition_by(subject)
    ]


def deals_needed(shares: np.ndarray, precision: float, last: bool) -> int:
    """As many as there are, if the interval is narrow enough already."""
    deals = len(shares)
    # The interval adds about two wins and two losses, so the variance here does too.
    padded = np.concatenate([shares, [0, 0, 1, 1]])
    squares = (padded - padded.mean()) ** 2
    variance = squares.mean()
    if (Z + 2.5 / deals) * math.sqrt(variance / deals) <= precision:
        return deals
    variance += (LAST_CAUTION if last else CAUTION) * squares.std() / math.sqrt(deals)
    return max(math.ceil(Z**2 * min(variance, 0.25) / precision**2) + 4, deals + 1)


def next_look(
    record: Record, cell: Cell, stretches: Sequence[Stretch], precision: float, last: bool
) -> int:
    shares = _shares_by_deal(record, cell, stretches)
    return max(deals_needed(one, precision, last) for one in shares) * cell.rotations
