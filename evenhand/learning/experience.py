"""The decisions of a round of games, in the matrices that learning works on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from evenhand.bots.network import SPARSE, Floats, Network
from evenhand.bots.traits import Parts

MOST_FEATURES = 8000
ROWS_FOR_SPREAD = 1000


@dataclass
class Sightings:
    """A row of entries for each decision, or for each of their candidates."""

    features: list[Parts]
    places: Any
    """Each entry's place in `features`."""
    amounts: Floats
    lengths: Any


@dataclass
class Experience:
    """What one job saw."""

    sightings: dict[str, Sightings]
    counts: Any
    chosen: Any
    handicaps: Floats
    ratings: Floats
    gains: Floats
    """What each candidate was worth when it was tried on a copy, or NaN."""
    advantages: Floats
    returns: Floats
    """NaN where there is no such seat."""
    scores: list[float]
    leads: list[float]
    moves: int
    copies: int
    """Those on which an action was tried."""

    @property
    def decisions(self) -> int:
        return int((self.counts > 1).sum())

    @property
    def features(self) -> int:
        return sum(len(own.places) for own in self.sightings.values())


def log_chances(ratings: Floats, starts: Any, counts: Any) -> Floats:
    shifted = ratings - np.repeat(np.maximum.reduceat(ratings, starts), counts)
    logs: Floats = shifted - np.repeat(np.log(np.add.reduceat(np.exp(shifted), starts)), counts)
    return logs


def _matrix(amounts: Any, columns: Any, lengths: Any, width: int) -> Any:
    starts = np.append(0, np.cumsum(lengths)).astype(np.int32)
    entries = (np.asarray(amounts, np.float32), np.asarray(columns, np.int32), starts)
    return sparse.csr_array(entries, shape=(len(lengths), width))


class Inputs:
    """Those of one sparse layer. `seen @ made_of` has a column for each of the layer's rows.

    All is put in the order of the names, so nothing depends on which process played which game.
    """

    def __init__(self, network: Network, layer: str, jobs: Sequence[Sightings]) -> None:
        features = sorted({parts for job in jobs for parts in job.features})
        places = {parts: place for place, parts in enumerate(features)}
        moved = (np.array([places[x] for x in job.features], np.int32)[job.places] for job in jobs)
        self.seen = _matrix(
            np.concatenate([job.amounts for job in jobs]),
            np.concatenate(list(moved)),
            np.concatenate([job.lengths for job in jobs]),
            len(features),
        )
        rows = self._admit(network, layer, features)
        known = [[(rows[name], x) for name, x in parts if name in rows] for parts in features]
        columns, amounts = zip(*(part for parts in known for part in parts), strict=True)
        self.made_of = _matrix(amounts, columns, list(map(len, known)), len(rows))
        self.parts_of = self.made_of.T.tocsr()

        drawn = np.random.default_rng(0).integers(self.seen.shape[0], size=ROWS_FOR_SPREAD)
        sample = self.seen[drawn] @ self.made_of
        total, squares, times = (
            np.bincount(sample.indices, sample.data**power, len(rows)) for power in (1, 2, 0)
        )
        self.means = (total / sample.shape[0]).astype(np.float32)
        # Neither a rare feature nor a constant one may take long steps.
        largest = np.maximum(
            squares / np.maximum(times, 1), abs(self.made_of).max(0).toarray() ** 2
        )
        variance = squares / sample.shape[0] - (total / sample.shape[0]) ** 2
        self.varies = variance > 1e-6
        variance = np.maximum(variance, largest / 16)
        self.scales = (np.maximum(variance, 0.25) ** -0.5).astype(np.float32)[:, None]

    @staticmethod
    def _admit(network: Network, layer: str, features: list[Parts]) -> dict[str, int]:
        """A new name gets a row of zeros, so that nothing changes until it is learnt."""
        names, weights = network.names[layer], network.weights[layer]
        new = {name for parts in features for name, _ in parts} - set(names)
        names += sorted(new, key=lambda name: (len(name), name))[: MOST_FEATURES - len(names)]
        network.weights[layer] = np.pad(weights, ((0, len(names) - len(weights)), (0, 0)))
        return {name: row for row, name in enumerate(names)}


class Round:
    def __init__(self, network: Network, jobs: Sequence[Experience]) -> None:
        self.inputs = {
            layer: Inputs(network, layer, [job.sightings[layer] for job in jobs])
            for layer in SPARSE
        }
        self.counts, self.chosen, self.handicaps, ratings, gains, advantages, self.returns = (
            np.concatenate([getattr(job, column) for job in jobs])
            for column in (
                "counts",
                "chosen",
                "handicaps",
                "ratings",
                "gains",
                "advantages",
                "returns",
            )
        )
        self.starts = np.cumsum(self.counts) - self.counts
        self.lifts = self._lifts(ratings, gains)
        logs = log_chances(ratings + self.lifts, self.starts, self.counts)
        self.old, self.chances = logs[self.starts + self.chosen], np.exp(logs)
        self.is_improved = np.logical_or.reduceat(~np.isnan(gains), self.starts)
        self.anchors = np.zeros_like(self.handicaps)
        """The log of each candidate's chance, under the weights that the lesson began with."""
        real = advantages[self.counts > 1]
        self.advantages = (advantages - real.mean()) / max(float(real.std()), 0.02)

    def _lifts(self, ratings: Floats, gains: Floats) -> Floats:
        """What trying them added to the ratings. It shares out the chance of those that were."""
        is_tried = ~np.isnan(gains)
        before, after = (np.where(is_tried, x, -1e4) for x in (ratings, ratings + gains))
        old, new = (log_chances(x, self.starts, self.counts) for x in (before, after))
        return np.where(is_tried, new - old, 0).astype(np.float32)
