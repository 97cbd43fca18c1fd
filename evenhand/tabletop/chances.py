"""Each seat's chance of winning as a game goes on, by the learned bot's judgement."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from evenhand.bots.network import WINS, Network
from evenhand.bots.perception import Perception
from evenhand.engine import Ruleset, State
from evenhand.games import LoadedGame

# A network with no slope values the win and a little the lead. This takes the lead back out.
WIN_IN_A_VALUE = 0.8
UNCERTAIN = 0.01
STRETCHES = 25
MOST_TURNING_POINTS = 3
LEAST_SWING = 0.08


class Forecast:
    def __init__(self, game: LoadedGame, ruleset: Ruleset, network: Path) -> None:
        perception, own = Perception(game, ruleset), Network.read(network)
        self.policy = perception.policy(
            perception.judge(own), replace(own.history, is_advised=False)
        )
        self.estimates: dict[int, dict[int, np.ndarray]] = {}
        """By the seat that judged, and then by move."""

    def look(self, move: int, state: State) -> None:
        """The network has learnt only where there is a choice, and sees what the decider sees."""
        if state.over or len(state.legal_actions()) < 2:
            return
        players = int(state.players)
        self.policy.count = 0
        first = WINS if self.policy.rewards.slope else 0
        self.policy.weigh(state, first + players)
        values = np.roll([self.policy.value(first + n) for n in range(players)], state.seat)
        if first:
            chances = np.full(players, values[state.seat]) if state.cooperative else values
        elif state.cooperative:
            chances = np.full(players, 0.5 + values[state.seat])
        else:
            chances = state.ruleset.fair_share() + WIN_IN_A_VALUE * (values - values.mean())
        chances = chances.clip(UNCERTAIN, 1 - UNCERTAIN)
        whole = 1 if state.cooperative else players * state.ruleset.fair_share() / chances.sum()
        self.estimates.setdefault(state.seat, {})[move] = chances * whole

    def line(self, moves: int, end: State) -> list[list[float]]:
        """Each seat knows different things, so it is the average of their judgements, smoothed."""
        if not self.estimates:
            return []
        judgements = [
            [np.interp(range(moves), list(own), chances) for chances in np.array([*own.values()]).T]
            for own in self.estimates.values()
        ]
        raw, reach = np.mean(judgements, axis=0).T, moves // (4 * STRETCHES)
        line = [raw[max(n - reach, 0) : n + reach + 1].mean(axis=0) for n in range(moves)]
        last = [end.wins()] if end.over and not end.stopped else []
        return [*(own.round(3).tolist() for own in line[: moves - len(last)]), *last]


def turning_points(line: Sequence[Sequence[float]], is_shared: bool) -> list[tuple[int, int, int]]:
    """The stretches in which a chance rose most, or if all share one, moved most.

    Each is its first move, its last and its seat. The result itself is not one.
    """
    width, found = max(len(line) // STRETCHES, 1), list[tuple[int, int, int]]()
    swings = [
        (abs(rise) if is_shared else rise, start, seat)
        for start in range(len(line) - width - 1)
        for seat, rise in enumerate(np.subtract(line[start + width], line[start]))
    ]
    for swing, start, seat in sorted(swings, key=lambda swing: -swing[0]):
        if swing < LEAST_SWING or len(found) == MOST_TURNING_POINTS:
            break
        if all(abs(start - other) > 2 * width for other, _, _ in found):
            found.append((start, start + width, seat))
    return sorted(found)
