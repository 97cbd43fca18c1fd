"""Each seat's chance of winning as a game goes on.

At regular moments the learned bot's network judges the position. It has learnt how it would fare
itself, so `findings/calibration.py` fits what its judgement means for the bots at the table.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from evenhand.bots.network import WINS, Network
from evenhand.bots.perception import Perception
from evenhand.engine import Ruleset, State
from evenhand.games import LoadedGame

MOMENTS = 25
UNCERTAIN = 0.01
MEMORY = 0.6  # Of earlier judgements, which other seats made from what they knew.
BENDS = np.array([-1.5, 0.0, 1.5])  # In log odds.
MOST_TURNING_POINTS = 3
LEAST_SWING = 0.08


class Judged(NamedTuple):
    """One game. `signs` is by moment, seat and feature."""

    signs: np.ndarray
    wins: list[float]


class Appraiser:
    """Looks at a game once in every `stride` moves, of the `length` that it usually has."""

    def __init__(self, game: LoadedGame, ruleset: Ruleset, network: Path, length: float) -> None:
        perception, own = Perception(game, ruleset), Network.read(network)
        history = replace(own.history, is_advised=False)
        self.policy = perception.policy(perception.judge(own), history)
        self.length, self.stride = length, max(round(length / MOMENTS), 1)
        self.network, self.players = network, int(ruleset.players)
        self.begin([])

    def begin(self, bots: Sequence[str]) -> None:
        self.bots, self.due = bots, 0
        self.moves: list[int] = []
        self.rows: list[list[float]] = []

    def look(self, move: int, state: State) -> None:
        """The network has learnt only where there is a choice, and sees what the decider sees."""
        if move < self.due or state.over or len(state.legal_actions()) < 2:
            return
        policy, seats = self.policy, range(self.players)
        policy.count, first = 0, WINS if policy.rewards.slope else 0
        policy.weigh(state, first + self.players)
        values = [policy.value(first + (seat - state.seat) % self.players) for seat in seats]
        leads = [state.lead(seat) for seat in seats]
        self.rows.append([*values, *leads, *(seat == state.seat for seat in seats)])
        self.moves.append(move)
        self.due = (move // self.stride + 1) * self.stride

    def signs(self, is_shared: bool) -> np.ndarray:
        """Each depends on the moves so far, and on none to come."""
        value, lead, decides = np.reshape(self.rows, (-1, 3, self.players)).transpose(1, 0, 2)
        if is_shared:
            value = (value * decides).sum(axis=1, keepdims=True) + 0 * value
        if self.policy.rewards.slope:
            value = _log_odds(value)
        ago = np.subtract.outer(*[np.arange(len(value))] * 2)
        fading = np.tril(MEMORY ** abs(ago))
        earlier = fading @ value / fading.sum(axis=1, keepdims=True)
        time = np.minimum(np.array(self.moves) / self.length, 1.2)[:, None, None]
        judged = np.stack([value, earlier, lead, value * decides], axis=-1)
        names = sorted(set(self.bots))
        own = np.hstack([np.eye(self.players), [[x == y for y in names] for x in self.bots]])
        own = own + 0 * judged[..., :1]
        return np.concatenate([judged, judged * time, judged * time**2, own, own * time], axis=-1)


def _log_odds(chances: np.ndarray) -> np.ndarray:
    chances = chances.clip(UNCERTAIN, 1 - UNCERTAIN)
    return np.asarray(np.log(chances / (1 - chances)))


class Regression(NamedTuple):
    weights: np.ndarray
    is_shared: bool
    has_one_winner: bool

    def chances(self, signs: np.ndarray) -> np.ndarray:
        odds = (signs.reshape(-1, len(self.weights)) @ self.weights).reshape(signs.shape[:-1])
        if self.is_shared:
            odds = odds.mean(axis=-1, keepdims=True) + 0 * odds
        if not self.has_one_winner:
            return np.asarray((1 + np.tanh(odds / 2)) / 2)
        odds = odds.T.copy()  # NumPy is slow to sum along a short last axis.
        odds = np.exp(odds - odds.max(axis=0))
        return np.asarray(odds / odds.sum(axis=0)).T


def bent(chances: np.ndarray) -> np.ndarray:
    """As signs for a second regression, which may tame either end of the range."""
    odds = _log_odds(chances)[..., None]
    return np.concatenate([np.ones_like(odds), odds, np.maximum(odds - BENDS, 0)], axis=-1)


class Calibration(NamedTuple):
    first: Regression
    second: Regression
    games: int

    def chances(self, signs: np.ndarray) -> np.ndarray:
        return self.second.chances(bent(self.first.chances(signs)))


class Forecast(NamedTuple):
    judge: Appraiser
    calibration: Calibration

    def line(self, moves: int, end: State) -> list[list[float]]:
        """By move. Each chance stands until the next is given, and the last is the result."""
        judge, calibration = self
        if not judge.moves:
            return []
        chances = calibration.chances(judge.signs(calibration.first.is_shared)).round(3)
        latest = np.maximum(np.searchsorted(judge.moves, range(moves), side="right") - 1, 0)
        last = [end.wins()] if end.over and not end.stopped else []
        return [*chances[latest[: moves - len(last)]].tolist(), *last]


def turning_points(line: Sequence[Sequence[float]], is_shared: bool) -> list[tuple[int, int, int]]:
    """The steps at which a chance rose most, or if all share one, moved most.

    Each is the move before it, its last move and its seat. The result itself is not one.
    """
    steps = [n for n in range(len(line) - 1) if n == 0 or line[n] != line[n - 1]]
    swings = [
        (abs(rise) if is_shared else rise, first, last, seat)
        for first, last in pairwise(steps)
        for seat, rise in enumerate(np.subtract(line[last], line[first]))
    ]
    found: dict[int, tuple[int, int, int]] = {}
    for swing, first, last, seat in sorted(swings, key=lambda swing: -swing[0]):
        if swing >= LEAST_SWING and len(found) < MOST_TURNING_POINTS:
            found.setdefault(first, (first, last, seat))
    return sorted(found.values())
