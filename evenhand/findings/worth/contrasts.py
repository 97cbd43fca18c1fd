"""Sets the sides that were nudged against the rest. docs/methods.md explains the method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from evenhand.database.logs import Stretch, read_table
from evenhand.engine.allocation import TAKERS_WANTED
from evenhand.engine.nudges import BANNED, BROKEN, FREE, GROUPS, PUSHED, SPARED

# Always the same games together, so that no sum depends on how they were stored.
GAMES_AT_ONCE = 5000
# KEPT has the controls who took a thing, and so would have been banned from it.
KEPT, ARMS = SPARED + 1, SPARED + 2
FEWEST_TAKERS, FEWEST_IN_ARM = 0.05, 5
# Each arm has so many more sides, as scattered as all are, so that a few that agree are not sure.
PADDING = 8
# Two pieces go together if so large a share of those who want one take the other.
TOGETHER = 0.9
MOST_PAIRED = 500


@dataclass(frozen=True)
class Games:
    """Some games. `outcomes` has the win and the lead of each side of each."""

    rows: pl.DataFrame
    outcomes: np.ndarray
    sides: int
    unit: np.ndarray
    """For each row, its place in `outcomes`."""


def games_of(stretches: Sequence[Stretch], count: int, sides: int, nudging: str) -> Iterator[Games]:
    for start in range(0, count, GAMES_AT_ONCE):
        stop = min(start + GAMES_AT_ONCE, count)
        seats = read_table(stretches, "seats", stop, start).filter(pl.col("seat") < sides)
        rows = read_table(stretches, "trials", stop, start)
        if nudging.startswith(GROUPS):  # To be left with no choice but one of them is no failure.
            taken = pl.col("taken") * (pl.col("arm") != BANNED)
            rows = rows.filter(category=nudging).with_columns(taken)
        unit = (rows["number"].cast(pl.Int64) - start) * sides + rows["side"]
        yield Games(rows, seats["win", "lead"].to_numpy().astype(float), sides, unit.to_numpy())


def _sums(places: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.stack([np.bincount(places, column, size) for column in values.T], axis=1)


def _grown(table: np.ndarray, *shape: int) -> np.ndarray:
    more = [(0, wanted - had) for wanted, had in zip(shape, table.shape, strict=False)]
    return np.pad(table, more + [(0, 0)] * (table.ndim - len(shape)))


class Contrasts:
    """Sums by thing and arm, of 1, the win, the lead and what was taken, and of their products."""

    def __init__(self, games: Iterator[Games], with_pairs: bool = False) -> None:
        self.things: dict[tuple[str, str], int] = {}
        self.moments, self.games = np.zeros((0, ARMS, 4, 4)), 0
        self.pair_sums = np.zeros((0, 0, 2, 2)) if with_pairs else None
        """By a thing and another that was taken, for KEPT and BANNED: the sums of 1 and outcome."""
        for some in games:
            self._add(some)

    def _numbers(self, rows: pl.DataFrame) -> np.ndarray:
        keys = rows.select("category", "item")
        names = keys.unique().sort("category", "item")
        numbers = [self.things.setdefault(key, len(self.things)) for key in names.iter_rows()]
        known = names.with_columns(thing=pl.Series(numbers, dtype=pl.Int64))
        return keys.join(known, on=keys.columns, maintain_order="left")["thing"].to_numpy()

    def _add(self, some: Games) -> None:
        by_seat = some.outcomes.reshape(-1, some.sides, 2)
        if not self.games:
            self.by_seat = by_seat.mean(0)
        outcomes = (by_seat - self.by_seat).reshape(-1, 2)
        if not self.games:
            self.spread = outcomes.T @ outcomes / len(outcomes)
            self.finer = int(self.spread[1, 1] > 0)  # The lead, unless the game has none.
        thing, arm, taken = self._numbers(some.rows), *some.rows["arm", "taken"].to_numpy().T
        count, self.games = len(self.things), self.games + len(by_seat)
        is_kept = (arm == FREE) & (taken > 0)
        values = np.column_stack([np.ones(len(arm)), outcomes[some.unit], taken])
        places = np.r_[thing * ARMS + arm, thing[is_kept] * ARMS + KEPT]
        values = np.r_[values, values[is_kept]]
        sums = [_sums(places, values * column[:, None], count * ARMS) for column in values.T]
        self.moments = _grown(self.moments, count) + np.stack(sums, 1).reshape(-1, ARMS, 4, 4)
        if self.pair_sums is not None and count <= MOST_PAIRED:
            shape, self.pair_sums = (len(outcomes), count), _grown(self.pair_sums, count, count)
            has, *arms = (
                sparse.csr_array((np.ones(x.sum()), (some.unit[x], thing[x])), shape=shape)
                for x in (taken > 0, is_kept, arm == BANNED)
            )
            for place, own in enumerate(arms):
                for power in range(2):
                    by = has.multiply(outcomes[:, [self.finer]] ** power)
                    self.pair_sums[:, :, place, power] += (own.T @ by).toarray()

    def effects_of_taking(self) -> pl.DataFrame:
        """The gap in the outcome between the arms, over the gap in what they took (Wald's ratio).

        Its `win` and `lead` are null where the nudges changed too little to tell.
        """
        n = self.moments[:, :, 0, 0]
        counts = n.clip(1)[..., None]
        means = self.moments[:, :, 0, 1:] / counts
        squares = self.moments[:, :, 1:, 1:] - counts[..., None] * (
            means[..., :, None] * means[..., None, :]
        )
        squares += PADDING * _grown(self.spread, 3, 3)
        is_enough, wanting = n >= FEWEST_IN_ARM, n[:, KEPT] / n[:, FREE].clip(1)
        banned = wanting * is_enough[:, BANNED] * is_enough[:, KEPT]
        by_ban = banned * (means[:, KEPT, 2] - means[:, BANNED, 2]).clip(0)
        by_push = (means[:, PUSHED, 2] - means[:, FREE, 2]) * is_enough[:, [PUSHED, FREE]].all(1)
        pushed = ((TAKERS_WANTED - by_ban) / by_push.clip(TAKERS_WANTED)).clip(0) * (by_push > 0)
        weights = np.zeros_like(n)
        weights[:, [KEPT, BANNED, PUSHED, FREE]] = np.c_[banned, -banned, pushed, -pushed]
        gaps = np.einsum("ta,tav->tv", weights, means)
        # A piece that is seldom wanted needs its pushes, and one that is forced tells nothing.
        is_known = (gaps[:, 2] >= FEWEST_TAKERS) & (n[:, BROKEN] == 0)
        takers = np.where(is_known, gaps[:, 2], np.nan)
        effects = gaps[:, :2] / takers[:, None]
        spread = np.einsum("ta,tavw->tvw", weights**2 / (n + PADDING - 1) / n.clip(1), squares)
        turn = np.concatenate([np.tile(np.eye(2), (len(n), 1, 1)), -effects[..., None]], axis=2)
        errors = turn @ spread @ turn.transpose(0, 2, 1) / takers[:, None, None] ** 2
        return pl.DataFrame({
            "against": pl.Series([table for table, _ in self.things], dtype=pl.String),
            "series": pl.Series([name for _, name in self.things], dtype=pl.String),
            "n": n[:, :SPARED].sum(1).clip(max=self.games).astype(np.int64),
            "win": effects[:, 0], "lead": effects[:, 1], "both": errors[:, 0, 1],
            "win_error": np.sqrt(errors[:, 0, 0].clip(0)),
            "lead_error": np.sqrt(errors[:, 1, 1].clip(0)),
            "banned": n[:, BANNED], "anyway": wanting * means[:, BANNED, 2],
        }).fill_nan(None).sort("against", "series")  # fmt: skip

    def pair_hints(self) -> Iterator[tuple[str, str, float, float]]:
        """Two names, how much more a ban on one costs those who have the other, and its error.

        Two that go together give no such gap. The hint is then the lesser of their worths.
        """
        if self.pair_sums is None or len(self.pair_sums) < max(len(self.things), 1):
            return
        whole = self.moments[:, [KEPT, BANNED], 0][:, None, :, [0, 1 + self.finer]]

        def cost_of_a_ban(sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            n, means = sums[..., 0], sums[..., 1] / sums[..., 0].clip(1)
            noise = (self.spread[self.finer, self.finer] / n.clip(1)).sum(-1)
            return means @ [1, -1], np.where(n.min(-1) >= FEWEST_IN_ARM, noise + 1e-12, np.inf)

        (own, noise), (beside, near), (apart, far) = map(
            cost_of_a_ban, (whole, self.pair_sums, whole - self.pair_sums)
        )
        weights = 1 / (near + far)
        gaps = weights * (beside - apart)
        gaps, weights = gaps + gaps.T, weights + weights.T
        goes_with = self.pair_sums[..., 0, 0] >= TOGETHER * whole[..., 0, 0]
        is_bound, surest = goes_with & goes_with.T, 1 / np.maximum(noise, noise.T)
        gaps = np.where(is_bound, surest * np.minimum(own, own.T), gaps)
        weights, names = np.where(is_bound, surest, weights), [name for _, name in self.things]
        for a, b in zip(*np.nonzero(np.triu(gaps > 0, 1)), strict=True):
            yield names[a], names[b], gaps[a, b] / weights[a, b], weights[a, b] ** -0.5
