"""Sets the sides that were nudged against the rest. docs/methods.md explains the method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from evenhand.database.logs import Stretch, read_table
from evenhand.engine.nudges import BANNED, BROKEN, FREE, GROUPS, PUSHED
from evenhand.findings.worth.pieces import TAKERS_WANTED

# Always the same games together, so that no sum depends on how they were stored.
GAMES_AT_ONCE = 5000
ARMS = BROKEN + 1
FEWEST_TAKERS, FEWEST_IN_ARM = 0.05, 5
# In standard errors: an effect so clear that taking it out of the others' noise adds none.
CLEAR = 3.5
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
            taken = pl.col("taken") * (pl.col("arm") == FREE)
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
        self.pair_sums = np.zeros((0, 0, 3)) if with_pairs else None
        for some in games:
            self._add(some)

    def _places(self, rows: pl.DataFrame) -> np.ndarray:
        keys = rows.select("category", "item")
        names = keys.unique().sort("category", "item")
        numbers = [self.things.setdefault(key, len(self.things)) for key in names.iter_rows()]
        known = names.with_columns(thing=pl.Series(numbers, dtype=pl.Int64))
        thing = keys.join(known, on=keys.columns, maintain_order="left")["thing"]
        return np.asarray((thing * ARMS + rows["arm"]).to_numpy())

    def _first_look(self, some: Games, places: np.ndarray, taken: np.ndarray) -> None:
        """Each seat's usual outcome, the clearest effects, and what each arm does to the taking."""
        by_seat, size = some.outcomes.reshape(-1, some.sides, 2), len(self.things) * ARMS
        self.by_seat = by_seat.mean(0)
        outcomes = (by_seat - self.by_seat).reshape(-1, 2)
        self.spread = np.atleast_2d(outcomes.T @ outcomes / len(outcomes))
        values = np.column_stack([np.ones(len(places)), outcomes[some.unit], taken])
        sums = _sums(places, values, size).reshape(-1, ARMS, 4)
        counts = sums[..., :1].clip(1)
        gaps = (sums / counts - sums.sum(1, keepdims=True) / counts.sum(1, keepdims=True))[..., 1:]
        errors = np.sqrt(np.diag(self.spread) / counts)
        is_clear = (np.abs(gaps[..., :2]) > CLEAR * errors) & (counts >= 4 * FEWEST_IN_ARM)
        # What is dealt is not drawn apart from the rest of its deck, as a nudge is.
        dealt = {name for name, n in self.things.items() if sums[n, PUSHED, 0]}
        nudged = {table for table, _ in dealt} or {table for table, _ in self.things}
        is_nudged = np.array([table in nudged for table, _ in self.things], dtype=bool)
        has_effect = is_clear.any(1, keepdims=True) & (sums[..., :1] > 0)
        self.effects = gaps[..., :2] * has_effect * is_nudged[:, None, None]
        self.shifts = gaps[..., 2] * (sums[..., 0] > 0) * is_nudged[:, None]
        own, rivals = self._foreseen(some, places)
        self.by_rivals = ((outcomes - own) * rivals).sum(0) / (rivals**2).sum(0).clip(1e-12)

    def _foreseen(self, some: Games, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each side: the clear effects of its own nudges, and those of the others' on them."""
        own = _sums(some.unit, self.effects.reshape(-1, 2)[places], len(some.outcomes))
        in_game = own.reshape(-1, some.sides, 2).sum(1).repeat(some.sides, 0)
        return own, in_game - own

    def _add(self, some: Games) -> None:
        places, taken = self._places(some.rows), some.rows["taken"].to_numpy().astype(float)
        if not self.games:
            self._first_look(some, places, taken)
        count, self.games = len(self.things), self.games + len(some.outcomes) // some.sides
        self.effects, self.shifts = _grown(self.effects, count), _grown(self.shifts, count)
        own, rivals = self._foreseen(some, places)
        usual = np.tile(self.by_seat, (len(own) // some.sides, 1))
        rest = some.outcomes - usual - own - self.by_rivals * rivals
        outcomes = rest[some.unit] + self.effects.reshape(-1, 2)[places]
        values = np.column_stack([np.ones(len(places)), outcomes, taken])
        sums = [_sums(places, values * column[:, None], count * ARMS) for column in values.T]
        self.moments = _grown(self.moments, count) + np.stack(sums, 1).reshape(-1, ARMS, 4, 4)
        if self.pair_sums is not None and count <= MOST_PAIRED:
            left = rest[:, int(self.spread[1, 1] > 0)]
            entries = (self.shifts.ravel()[places], (some.unit, places // ARMS))
            x = sparse.csr_array(entries, shape=(len(own), count))
            products = (
                (x, left), (x.power(2), left**2), (x.power(2), np.ones(len(left)))
            )  # fmt: skip
            new = [(one.T @ one.multiply(by[:, None])).toarray() for one, by in products]
            self.pair_sums = _grown(self.pair_sums, count, count) + np.stack(new, 2)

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
        # Two more sides, as scattered as all are, so that a few that agree do not pass for certain.
        squares += 2 * _grown(self.spread, 3, 3)
        is_enough = n >= FEWEST_IN_ARM
        by_ban = (means[:, FREE, 2] - means[:, BANNED, 2]).clip(0) * is_enough[:, BANNED]
        by_push = (means[:, PUSHED, 2] - means[:, FREE, 2]) * is_enough[:, PUSHED]
        pushed = ((TAKERS_WANTED - by_ban) / by_push.clip(TAKERS_WANTED)).clip(0) * (by_push > 0)
        weights = np.zeros_like(n)
        weights[:, BANNED], weights[:, PUSHED] = -1.0 * is_enough[:, BANNED], pushed
        weights[:, FREE] = -weights.sum(1)
        gaps = np.einsum("ta,tav->tv", weights, means)
        is_known = (gaps[:, 2] >= FEWEST_TAKERS) & is_enough[:, FREE] & (n[:, BROKEN] == 0)
        takers = np.where(is_known, gaps[:, 2], np.nan)
        effects = gaps[:, :2] / takers[:, None]
        spread = np.einsum("ta,tavw->tvw", weights**2 / (n + 1) / n.clip(1), squares)
        turn = np.concatenate([np.tile(np.eye(2), (len(n), 1, 1)), -effects[..., None]], axis=2)
        errors = turn @ spread @ turn.transpose(0, 2, 1) / takers[:, None, None] ** 2
        return pl.DataFrame({
            "against": pl.Series([table for table, _ in self.things], dtype=pl.String),
            "series": pl.Series([name for _, name in self.things], dtype=pl.String),
            "n": n.sum(1).clip(max=self.games).astype(np.int64),
            "win": effects[:, 0], "lead": effects[:, 1], "both": errors[:, 0, 1],
            "win_error": np.sqrt(errors[:, 0, 0].clip(0)),
            "lead_error": np.sqrt(errors[:, 1, 1].clip(0)),
            "banned": n[:, BANNED], "anyway": means[:, BANNED, 2],
        }).fill_nan(None).sort("against", "series")  # fmt: skip

    def pair_hints(self) -> Iterator[tuple[str, str, float, float]]:
        """Two names, what they seem to add together beyond apart, and the error of that."""
        names = [name for _, name in self.things]
        sums = np.zeros((0, 0, 3)) if self.pair_sums is None else self.pair_sums
        for one, other in zip(*np.nonzero(np.triu(sums[..., 0] > 0, 1)), strict=True):
            product, square, weight = sums[one, other]
            yield names[one], names[other], product / weight, square**0.5 / weight
