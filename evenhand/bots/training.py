"""Tunes a game's `standard` bot by self-play.

CMA-ES searches the weights. Each candidate plays the current best guess, on the same deals as the
other candidates, at every player count and in each of the box's `rule_sets`. In a co-operative
game the candidate fills every seat. The change is then scaled back until no table is the worse for
it, and its gain is confirmed on deals that the search never saw.
"""

from __future__ import annotations

import json
import statistics
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from evenhand.bots.roster import STANDARD, BotSpec, make_bot
from evenhand.engine.play import Batch
from evenhand.engine.state import Ruleset, State
from evenhand.engine.streams import deal_seed
from evenhand.errors import InputError
from evenhand.games import LoadedGame

SEARCH_SEED = 1_000_001
CONFIRMATION_SEED = 1_000_002
CLOSE_MARGIN = 8.0
# The shares of a change to try, the deals for each, and the fall in fitness put down to luck.
SHARES = (1.0, 0.75, 0.5, 0.25)
TRIAL_DEALS = range(10_000_000, 10_000_300)
BAD_LUCK = 0.04


@dataclass(frozen=True)
class Arena:
    """The tables at which two bots are compared."""

    loaded: LoadedGame
    games: Sequence[Ruleset]

    def outcomes(
        self, challenger: BotSpec, field: BotSpec, seed: int, deals: range
    ) -> Iterator[tuple[State, int]]:
        """Each finished game and the challenger's seat. Tables and seats take turns."""
        for number, game in enumerate(self.games):
            others = challenger if game.cooperative else field
            bot = make_bot(self.loaded, game, challenger)
            rivals = [make_bot(self.loaded, game, others) for _ in range(game.players - 1)]
            batch = Batch(game)
            for turn, deal in enumerate(deals[number :: len(self.games)]):
                seat = turn % game.players
                bots = [*rivals[:seat], bot, *rivals[seat:]]
                yield batch.play(deal_seed(seed, deal), bots, logged=False), seat

    def fitness(self, challenger: BotSpec, field: BotSpec, deals: range) -> float:
        """Wins, softened by the margin, which tells more about a bot in the same games."""
        total = 0.0
        for state, seat in self.outcomes(challenger, field, SEARCH_SEED, deals):
            total += state.wins()[seat]
            if not state.cooperative:
                margin = state.lead(seat)
                total += margin / (abs(margin) + CLOSE_MARGIN)
        return total / len(deals)

    def gain(self, challenger: BotSpec, field: BotSpec, games: int) -> tuple[float, float]:
        """The win share that the challenger adds on fresh deals, and its 95% margin of error."""
        shares = [
            [end.wins()[seat] for end, seat in self.outcomes(bot, field, CONFIRMATION_SEED, deals)]
            for bot, deals in ((challenger, range(games)), (field, range(games)))
        ]
        gains = [new - old for new, old in zip(*shares, strict=True)]
        return statistics.fmean(gains), 1.96 * statistics.stdev(gains) / len(gains) ** 0.5


def standard(weights: Mapping[str, float]) -> BotSpec:
    return BotSpec(STANDARD, weights=weights)


def search(
    arena: Arena, start: Mapping[str, float], generations: int, games: int, step: float
) -> Iterator[dict[str, float]]:
    """The best guess at the weights after each generation."""
    import cma
    import numpy as np

    free = [weight for weight in arena.loaded.weights if weight.high > weight.low]

    def weights_at(point: Sequence[float]) -> dict[str, float]:
        scaled = zip(free, point, strict=True)
        return {**start, **{w.name: round(w.low + x * (w.high - w.low), 3) for w, x in scaled}}

    origin = [min(max((start[w.name] - w.low) / (w.high - w.low), 0.001), 0.999) for w in free]
    normal = np.random.default_rng(SEARCH_SEED).standard_normal
    options = {"bounds": [0, 1], "verbose": -9, "randn": lambda *shape: normal(shape)}
    strategy = cma.CMAEvolutionStrategy(origin, step, {**options, "seed": np.nan})
    best = dict(start)
    for generation in range(generations):
        deals = range(generation * games, (generation + 1) * games)
        points = strategy.ask()
        scores = [arena.fitness(standard(weights_at(x)), standard(best), deals) for x in points]
        strategy.tell(points, [-score for score in scores])
        best = weights_at([float(x) for x in strategy.result.xfavorite])
        yield best


def settled(guesses: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """The mean of the last few guesses, each of which owes something to the luck of its deals."""
    last = guesses[-max(len(guesses) // 4, 1) :]
    return {name: round(statistics.fmean(guess[name] for guess in last), 3) for name in last[0]}


def even_handed(
    arena: Arena, start: Mapping[str, float], tuned: Mapping[str, float]
) -> dict[str, float]:
    """As much of the change as harms no table. An average can hide a loss at two players."""
    tables, field = [Arena(arena.loaded, [game]) for game in arena.games], standard(start)
    floors = [table.fitness(field, field, TRIAL_DEALS) - BAD_LUCK for table in tables]
    for share in SHARES:
        blend = {name: round(x + share * (tuned[name] - x), 3) for name, x in start.items()}
        fitness = (table.fitness(standard(blend), field, TRIAL_DEALS) for table in tables)
        if all(found >= floor for found, floor in zip(fitness, floors, strict=True)):
            print(f"No table is the worse for {share:.0%} of the change.", file=sys.stderr)
            return blend
    return dict(start)


def full_arena(loaded: LoadedGame) -> Arena:
    games = []
    for rules in loaded.rule_sets:
        for players in loaded.players:
            try:
                games.append(loaded.ruleset(loaded.setup(players, rules)))
            except InputError:
                continue  # These rules are not for this many players.
    return Arena(loaded, games)


def tuned_weights(
    loaded: LoadedGame,
    generations: int,
    games: int,
    step: float,
    confirm: int,
    say: Callable[[str], None],
) -> tuple[dict[str, float], float, float]:
    """With their gain on the starting weights, over `confirm` fresh deals, and its error."""
    arena = full_arena(loaded)
    start = {weight.name: weight.default for weight in loaded.weights}
    # Half the search is at two players, or the larger tables would outvote them.
    duels = [game for game in arena.games if game.players == 2] * max(len(loaded.players) - 2, 0)
    guesses = []
    for guess in search(Arena(loaded, [*arena.games, *duels]), start, generations, games, step):
        guesses.append(guess)
        say(f"{len(guesses)} {json.dumps(guess)}")
    best = even_handed(arena, start, settled(guesses))
    return best, *arena.gain(standard(best), standard(start), confirm)
