"""Improves a network from the decisions of a round of games, by proximal policy optimisation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from evenhand.bots.network import MOVE, NARROW, POSITION, SPARSE, WIDE, Floats, Network
from evenhand.learning.config import Method
from evenhand.learning.experience import Experience, Round, log_chances

CLIP = 0.2
VALUE_WEIGHT, RIVALS_WEIGHT = 2.0, 0.25
WARM_UP = 20
FIRST_SPREAD = 0.7


class Pass:
    """What each layer makes of some decisions."""

    def __init__(self, w: dict[str, Floats], batch: Round, rows: Any) -> None:
        self.counts = counts = batch.counts[rows]
        self.starts = starts = np.cumsum(counts) - counts
        self.candidates = np.repeat(batch.starts[rows] - starts, counts) + np.arange(counts.sum())
        self.position = batch.inputs[POSITION].seen[rows]
        self.moves = batch.inputs[MOVE].seen[self.candidates]
        folded = {layer: inputs.made_of @ w[layer] for layer, inputs in batch.inputs.items()}
        first = np.maximum(self.position @ folded[POSITION] + w["first_bias"], 0)
        self.hidden = np.hstack([first, np.maximum(first @ w["second"] + w["second_bias"], 0)])
        self.outputs = self.hidden @ w["third"] + w["third_bias"]
        self.offers = np.maximum(self.moves @ folded[MOVE] + w["move_bias"], 0)
        self.wants = np.repeat(self.outputs[:, :NARROW], counts, axis=0)
        ratings = np.einsum("ij,ij->i", self.offers, self.wants) - batch.handicaps[self.candidates]
        self.own_chances = np.exp(log_chances(ratings, starts, counts))
        self.logs = log_chances(ratings + batch.lifts[self.candidates], starts, counts)


def gradients(
    w: dict[str, Floats], batch: Round, rows: Any, method: Method, imitating: bool
) -> dict[str, Floats]:
    """Of the loss: the clipped objective or the teacher's choice, the pulls, and the values.

    Where actions were tried on a copy, it also learns to choose unaided as it then did.
    """
    on = Pass(w, batch, rows)
    counts, starts, logs, hidden, offers = on.counts, on.starts, on.logs, on.hidden, on.offers
    first, chosen = hidden[:, :WIDE], starts + batch.chosen[rows]

    ratio, advantages = np.exp(logs[chosen] - batch.old[rows]), batch.advantages[rows]
    is_free = np.where(advantages > 0, ratio < 1 + CLIP, (ratio > 1 - CLIP) & (ratio < 3))
    pull = np.ones_like(ratio) if imitating else ratio * advantages * is_free
    chances = np.exp(logs)
    costs = method.entropy * logs + method.kl_coef * (logs - batch.anchors[on.candidates])
    by_rating = chances * (
        np.repeat(pull - np.add.reduceat(chances * costs, starts), counts) + costs
    )
    is_improved = np.repeat(batch.is_improved[rows], counts)
    by_rating += is_improved * (on.own_chances - batch.chances[on.candidates])
    by_rating += method.barrier * (
        on.own_chances - np.repeat(1 / counts.astype(np.float32), counts)
    )
    by_rating[chosen] -= pull
    by_rating /= len(rows)
    by_value = np.nan_to_num(on.outputs[:, NARROW:] - batch.returns[rows]) * (
        VALUE_WEIGHT / len(rows)
    )
    by_value[:, 1:] *= RIVALS_WEIGHT

    by_offer = on.wants * by_rating[:, None] * (offers > 0)
    owners = sparse.csr_array((by_rating, np.arange(len(logs)), np.append(starts, len(logs))))
    by_output = np.hstack([owners @ offers, by_value])
    by_hidden = by_output @ w["third"].T
    by_second = by_hidden[:, WIDE:] * (hidden[:, WIDE:] > 0)
    by_first = (by_hidden[:, :WIDE] + by_second @ w["second"].T) * (first > 0)
    return {
        POSITION: batch.inputs[POSITION].parts_of @ (on.position.T @ by_first),
        "first_bias": by_first.sum(0),
        "second": first.T @ by_second, "second_bias": by_second.sum(0),
        "third": hidden.T @ by_output, "third_bias": by_output.sum(0),
        MOVE: batch.inputs[MOVE].parts_of @ (on.moves.T @ by_offer), "move_bias": by_offer.sum(0),
    }  # fmt: skip


class Optimiser:
    """Adam, as if each feature were measured from its mean and in units of its spread."""

    def __init__(self, network: Network, seed: int) -> None:
        self.network, self.random = network, np.random.default_rng(seed)
        self.moments: dict[str, Floats] = {}
        self.steps = self.rounds = 0
        self.first_weights: dict[str, Floats] = {}

    def learn(self, parts: Sequence[Experience], method: Method, imitating: bool) -> None:
        self.rounds += 1
        if not (parts := [part for part in parts if len(part.counts)]):
            return  # No seat ever had a choice.
        is_new = not self.network.names[POSITION]
        batch, weights = Round(self.network, parts), self.network.weights
        if is_new:
            self._scatter(batch)
        self.first_weights = self.first_weights or {n: own.copy() for n, own in weights.items()}
        if method.kl_coef:
            self._anchor(batch)
        for name, own in weights.items():
            old = self.moments.get(name, np.zeros((2, 0), np.float32)).reshape(2, -1)
            grown = np.pad(old, ((0, 0), (0, own.size - old.shape[1])))
            self.moments[name] = grown.reshape(2, *own.shape)
        for _ in range(method.epochs):
            order = self.random.permutation(len(batch.counts))
            for rows in np.array_split(order, max(round(len(order) / method.rows), 1)):
                slopes = gradients(weights, batch, rows, method, imitating)
                self._step(batch, slopes, method.rate)

    def _anchor(self, batch: Round) -> None:
        first = self.first_weights
        for layer in SPARSE:
            new = len(self.network.weights[layer]) - len(first[layer])
            first[layer] = np.pad(first[layer], ((0, new), (0, 0)))
        batch.anchors = Pass(first, batch, np.arange(len(batch.counts))).logs

    def _scatter(self, batch: Round) -> None:
        """First weights at random, of a size that leaves about half of the units active."""
        weights = self.network.weights
        for layer, (_, bias) in SPARSE.items():
            drawn = self.random.standard_normal(weights[layer].shape, np.float32)
            drawn *= batch.inputs[layer].scales * batch.inputs[layer].varies[:, None]
            spread = float(
                (batch.inputs[layer].seen @ (batch.inputs[layer].made_of @ drawn)).std(0).mean()
            )
            weights[layer] = drawn * (FIRST_SPREAD / max(spread, 1.0))
            weights[bias] -= batch.inputs[layer].means @ weights[layer]

    def _step(self, batch: Round, slopes: dict[str, Floats], rate: float) -> None:
        self.steps += 1
        weights, n = self.network.weights, self.steps
        size = rate * min(n / WARM_UP, 1) * (1 - 0.99**n) ** 0.5 / (1 - 0.9**n)
        for layer, (_, bias) in SPARSE.items():
            slopes[layer] -= np.outer(batch.inputs[layer].means, slopes[bias])
            slopes[layer] *= batch.inputs[layer].scales
        for name, slope in slopes.items():
            mean, square = self.moments[name]  # Kept from zero, near which floats are very slow.
            mean *= 0.9
            mean += 0.1 * slope + 1e-20
            slope *= slope
            square *= 0.99
            square += 0.01 * slope + 1e-20
            step = np.sqrt(square, out=slope)
            step += 1e-5
            np.divide(mean, step, out=step)
            if name in SPARSE:
                step *= batch.inputs[name].scales * size
                weights[SPARSE[name][1]] += batch.inputs[name].means @ step
            else:
                step *= size
            weights[name] -= step
