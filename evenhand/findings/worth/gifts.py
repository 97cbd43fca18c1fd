"""What one more of a ledger is worth, from games in which sides were given several more."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import special

from evenhand.findings.worth.contrasts import Games

ROUNDS = 25
# Beforehand, each term is taken to be under about 5. That keeps a gift that always wins finite.
TIGHTNESS = 1 / 5**2


def _probit(x: np.ndarray, wins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The terms and their errors, by Fisher's scoring."""
    terms, prior = np.zeros(x.shape[1]), TIGHTNESS * np.eye(x.shape[1])
    for _ in range(ROUNDS):
        z = (x @ terms).clip(-6, 6)
        chance, slope = special.ndtr(z), np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
        weights = slope / (chance * special.ndtr(-z))
        inverse = np.linalg.inv(x.T * (weights * slope) @ x + prior)
        step = inverse @ (x.T @ (weights * (wins - chance)) - prior @ terms)
        terms += step.clip(-1, 1)
        if np.abs(step).max() < 1e-6:
            break
    return terms, np.sqrt(np.diag(inverse))


def for_one_more(rows: pl.DataFrame, games: Sequence[Games]) -> pl.DataFrame:
    """`rows` have each gift's average effect on the win, over its size. That is too small, since
    a chance levels off, and other gifts blur the game. So a curve is fitted to all the gifts, and
    read where nobody has one."""
    names, sides = rows["series"].to_list(), games[0].sides
    parts = []
    for some in games:
        place = some.rows["item"].cast(pl.String).replace_strict(names, range(len(names)))
        parts.append(np.zeros((len(some.outcomes), len(names))))
        parts[-1][some.unit, place.to_numpy()] = some.rows["taken"].to_numpy()
    amounts = np.concatenate(parts).reshape(-1, sides, len(names))
    sizes = amounts.max((0, 1)).clip(1)
    seats = np.tile(np.eye(sides), (len(amounts), 1, 1))
    gifts = [np.roll(amounts / sizes, -ahead, axis=1) for ahead in range(sides)]
    x = np.concatenate([seats, *gifts], axis=2).reshape(len(amounts) * sides, -1)
    terms, errors = _probit(x, np.concatenate([some.outcomes[:, 0] for some in games]))
    usual, own = terms[:sides, None], slice(sides, sides + len(names))

    def gain(term: np.ndarray) -> np.ndarray:
        return np.asarray((special.ndtr(usual + term / sizes) - special.ndtr(usual)).mean(0))

    doubt = (gain(terms[own] + errors[own]) - gain(terms[own] - errors[own])) / 2
    return rows.with_columns(
        win=pl.when(pl.col("win").is_not_null()).then(pl.Series(gain(terms[own]))),
        win_error=pl.max_horizontal("win_error", pl.Series(doubt)),
    )
