"""The matches that tell whether a network has gained, and how well it plays."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from evenhand.bots.network import Network
from evenhand.history import Match
from evenhand.learning.config import TABLES_IN_A_ROUND, Tell, TrainConfig
from evenhand.learning.rollouts import Evaluation, Gain, Player

STAGES = (1, 2, 5, 8, 16)
"""In pairs of games, for each network."""
LONGEST_MATCH = 4000
"""In the moves of its games."""

Play = Callable[[list[Any]], Iterable[Any]]
"""Has workers do jobs."""


def _shares(deals: range, count: int) -> list[range]:
    edges = [deals.start + len(deals) * n // count for n in range(count + 1)]
    return [range(edges[n], edges[n + 1]) for n in range(count) if edges[n] < edges[n + 1]]


def shared_out(tables: Sequence[int], deals: range, cores: int) -> list[tuple[int, range]]:
    """Which table a deal is played at never depends on the number of cores."""
    return [
        (table, part)
        for table, own in zip(tables, _shares(deals, len(tables)), strict=False)
        for part in _shares(own, math.ceil(cores / len(tables)))
    ]


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    error = statistics.stdev(values) / math.sqrt(len(values)) if values[1:] else 1.0
    return statistics.fmean(values), error


class Referee:
    def __init__(self, config: TrainConfig, seed: int, play: Play, cores: int, tell: Tell) -> None:
        self.config, self.seed, self.play, self.cores, self.tell = config, seed, play, cores, tell
        self.deadline = time.monotonic() + config.seconds
        self.games = 0  # Those of its closing matches.

    def gains(self, one: Player, other: Player, tables: Sequence[int], deals: range) -> list[Gain]:
        shares = shared_out(tables, deals, self.cores)
        jobs = [Evaluation(table, self.seed, own, one, other) for table, own in shares]
        return [gain for gains in self.play(jobs) for gain in gains]

    def games_in_a_deal(self, table: int) -> int:
        return 2 if self.config.is_cooperative else self.config.tables[table].players

    def test(
        self, new: Network, old: Network, games: int, first: int, opponent: Player | None
    ) -> tuple[Match, float]:
        """With the standard errors by which the new one is the better, against any `opponent`."""
        tables = [n % len(self.config.tables) for n in range(first, first + TABLES_IN_A_ROUND)]
        each = statistics.fmean(map(self.games_in_a_deal, tables))
        deals = range(start := (first + 1) << 20, start + max(round(games / each), len(tables)))
        if opponent and not self.config.is_cooperative:
            pairs = zip(*(self.gains(n, opponent, tables, deals) for n in (new, old)), strict=True)
            gains = [Gain(a.wins - b.wins, a.rewards - b.rewards) for a, b in pairs]
        else:
            gains = self.gains(new, old, tables, deals)
        gain, error = _mean_and_error([one.rewards for one in gains])
        wins = _mean_and_error([one.wins for one in gains])
        return Match(round(len(deals) * each), *wins), gain / max(error, 1e-9)

    def match(
        self, one: Player, other: Player, scale: int, most_imagined: int, by_results: bool = False
    ) -> Match:
        """At the first table. A bot may be slow, so it stops as soon as the result is plain.

        `by_results` counts the deals on which a team does better, in place of those that it wins.
        """
        gains, each, match = list[Gain](), self.games_in_a_deal(0), Match()
        stages = [max(2 * scale * stage // each, 1) for stage in STAGES]
        fair = 0.5 * by_results if self.config.is_cooperative else self.config.fair_share
        figure = attrgetter("above" if by_results else "wins")
        for number, stage in enumerate(stages):
            self.tell(self.games + match.games, self.games + sum(stages) * each, True)
            gains += self.gains(one, other, [0], range(len(gains), len(gains) + stage))
            (gain, error), games = _mean_and_error(list(map(figure, gains))), len(gains) * each
            # A few deals may agree by luck, and each stage is another chance of that.
            match = Match(games, gain, max(error, math.sqrt(fair * (1 - fair) / games)), fair)
            whole = Match.pooled([match] * self.config.networks)
            is_plain = whole.side and abs(whole.gain) > 3 * whole.error
            is_long = sum(x.moves for x in gains) > scale * LONGEST_MATCH
            cost = sum(x.imagined for x in gains) / len(gains) * sum(stages[: number + 2])
            is_dear = cost > most_imagined or time.monotonic() > self.deadline
            if is_dear or (number and (is_long or is_plain)):
                break
        self.games += match.games
        return match
