"""Turns a network's judgements into chances that come true, for the bots that really play.

A logistic regression is fitted to games of those bots. It is kept only if it holds in games that it
has not seen.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from evenhand.tabletop.chances import Calibration, Judged, Regression, bent

RIDGE, FOLDS, BANDS = 1.0, 3, 5
LARGEST_MISS = 0.05


def _regression(signs: np.ndarray, wins: np.ndarray, games: int, model: Regression) -> Regression:
    """The search starts from `model`. All the moments of a game together count as one."""
    from scipy.optimize import minimize

    if model.is_shared:
        signs, wins = signs.mean(axis=1, keepdims=True), wins[:, :1]
    flat = signs.reshape(-1, signs.shape[-1])
    scale, each = np.sqrt((flat**2).mean(axis=0)) + 1e-9, len(signs) / games

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = model._replace(weights=weights / scale).chances(signs).clip(1e-9, 1 - 1e-9)
        fit = wins * np.log(chances)
        fit += 0 if model.has_one_winner else (1 - wins) * np.log(1 - chances)
        slope = (chances - wins).ravel() @ flat / scale
        return RIDGE * weights @ weights / 2 - fit.sum() / each, RIDGE * weights + slope / each

    found = minimize(loss, model.weights * scale, jac=True, method="L-BFGS-B", tol=1e-5)
    return model._replace(weights=found.x / scale)


def _fitted(games: Sequence[Judged], start: Regression) -> Calibration:
    wins = np.repeat([game.wins for game in games], [len(game.signs) for game in games], axis=0)
    signs = np.concatenate([game.signs for game in games])
    first = _regression(signs, wins, len(games), start)
    signs = bent(first.chances(signs))
    unbent = start._replace(weights=np.eye(signs.shape[-1])[1])
    return Calibration(first, _regression(signs, wins, len(games), unbent), len(games))


def misses(chances: Sequence[np.ndarray], wins: Sequence[Sequence[float]]) -> np.ndarray:
    """For each fifth of the range: the seats' wins less their chances, and its standard error."""
    sums = np.zeros((2, len(chances), BANDS))
    for game, (own, won) in enumerate(zip(chances, wins, strict=True)):
        bands = np.minimum(own * BANDS, BANDS - 1).astype(int).ravel()
        sums[0, game] = np.bincount(bands, (won - own).ravel(), BANDS)
        sums[1, game] = np.bincount(bands, minlength=BANDS)
    counts = np.maximum(sums[1].sum(axis=0), 1)
    miss = sums[0].sum(axis=0) / counts
    return np.array([miss, np.sqrt(((sums[0] - miss * sums[1]) ** 2).sum(axis=0)) / counts])


def calibrated(games: Sequence[Judged], is_shared: bool) -> Calibration | None:
    """None unless each fifth of its range holds, with room for noise, in unseen games."""
    games = [game for game in games if len(game.signs)]
    if len(games) < FOLDS:
        return None
    has_one_winner = not is_shared and all(abs(sum(game.wins) - 1) < 1e-6 for game in games)
    whole = _fitted(
        games, Regression(np.zeros(games[0].signs.shape[-1]), is_shared, has_one_winner)
    )
    parts = np.arange(len(games)) * FOLDS // len(games)  # The games of one deal stay together.
    others = ([x for x, part in zip(games, parts, strict=True) if part != n] for n in range(FOLDS))
    models = [_fitted(own, whole.first) for own in others]
    unseen = [models[part].chances(game.signs) for game, part in zip(games, parts, strict=True)]
    miss, error = misses(unseen, [game.wins for game in games])
    return None if any(abs(miss) + error > LARGEST_MISS) else whole
