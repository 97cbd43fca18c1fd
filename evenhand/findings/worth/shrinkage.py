"""Pulls noisy estimates towards what their like are worth, so that the best is not the luckiest.

This is the model of Fay and Herriot. True values scatter about a regression by Student's t, whose
long tails leave a real outlier nearly where it is. Its scale and its tails are averaged over.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import special

# Degrees of freedom, each with its chance beforehand.
FREEDOMS = {1.5: 0.05, 5: 0.25, 30: 0.7}
# With fewer values than this to spare, nothing can be learnt of how they scatter.
FEWEST_SPARE = 6
SCALES = np.geomspace(0.012, 1.5, 40)
# Student's t is a mixture of normals. These are their variances, and the logs of their shares.
VARIANCES = np.geomspace(0.1, 100_000, 24)
SHARES = [special.log_softmax(-x / 2 * (np.log(VARIANCES) + 1 / VARIANCES)) for x in FREEDOMS]
ROUNDS, VAGUE = 8, 1e-4


class Pulled(NamedTuple):
    values: np.ndarray
    errors: np.ndarray
    by_last: np.ndarray
    """How each value moves with its own last bend."""


def _at_each_scale(
    values: np.ndarray, noise: np.ndarray, traits: np.ndarray, prior: np.ndarray, tails: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """By scale: the log of its likelihood, and each value's mean, mean square and `by_last`."""
    variances = noise[:, None] + SCALES[:, None, None] ** 2 * VARIANCES
    weights, base = 1 / (noise + SCALES[:, None] ** 2), tails - np.log(variances) / 2
    for _ in range(ROUNDS):
        weighed = traits.T * weights[:, None]
        information = weighed @ traits + np.diag(prior)
        inverse = np.linalg.inv(information)
        slopes = np.einsum("sij,sj->si", inverse, weighed @ values)
        gaps = (values - slopes @ traits.T)[..., None]
        likelihoods = base - gaps**2 / variances / 2
        shares = special.softmax(likelihoods, axis=-1)
        weights = (shares / variances).sum(-1)
    pulls, doubt = noise[:, None] / variances, (traits @ inverse * traits).sum(-1)
    means = values[:, None] - pulls * gaps
    squares = means**2 + noise[:, None] * (1 - pulls) + pulls**2 * doubt[..., None]
    penalty = np.linalg.slogdet(information)[1] + slopes**2 @ prior
    likelihood = special.logsumexp(likelihoods, axis=-1).sum(-1) - penalty / 2
    moments = np.stack([means, squares, pulls * slopes[:, -1, None, None]], axis=1)
    return likelihood, (shares[:, None] * moments).sum(-1)


def pulled(
    values: np.ndarray, errors: np.ndarray, traits: np.ndarray, bends: np.ndarray | None = None
) -> Pulled:
    """`traits` has a row for each value, and needs no column of ones.

    `bends` are more traits, whose slopes are known beforehand to be about 1 in size at most.
    """
    size = max(float(values.std()), float(np.median(errors)))
    traits = (traits - traits.mean(0)) / np.where(traits.std(0) > 0, traits.std(0), 1)
    traits = np.column_stack([np.ones(len(values)), traits])
    if len(values) - np.linalg.matrix_rank(traits) < FEWEST_SPARE or size < 1e-6:
        return Pulled(values, errors, np.zeros(len(values)))
    power = 2 if bends is None else 0.5
    bends = np.zeros((len(values), 1)) if bends is None else bends - bends.mean(0)
    prior = np.r_[np.full(traits.shape[1], VAGUE), np.full(bends.shape[1], size**2)]
    model = (values - values.mean()) / size, (errors / size).clip(1e-4) ** 2
    traits = np.column_stack([traits, bends])
    found = (_at_each_scale(*model, traits, prior, tails) for tails in SHARES)
    likelihoods, moments = map(np.concatenate, zip(*found, strict=True))
    # Beforehand, a scale is as likely as it is large (Chung and others, 2013). With even chances,
    # noise often passes for no scatter at all, and the intervals cover only 90%. What is left
    # beside a curve often has no scatter, so for that the small scales are the likelier.
    priors = np.log(np.outer([*FREEDOMS.values()], SCALES**power)).ravel()
    chances = special.softmax(likelihoods + priors)
    mean, square, by_last = np.tensordot(chances, moments, 1)
    errors = np.sqrt((square - mean**2).clip(0))
    return Pulled(values.mean() + size * mean, size * errors, size * by_last)
