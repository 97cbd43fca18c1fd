"""Searches for a way to play one variant: `standard` tuned for it, or whatever beats that."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from evenhand.bots.roster import STANDARD, BotSpec, all_weights
from evenhand.bots.training import Arena, search, standard

GENERATIONS = 16
CANDIDATES = 14
"""About as many as the optimiser tries in a generation."""
SEARCH_STEP = 0.12
# These shares of the games confirm a tuning, and choose where a hunt starts.
CONFIRMING = 0.25
SCOUTING = 0.3


def _search(arena: Arena, start: Mapping[str, float], games: float) -> dict[str, float]:
    if sum(weight.high > weight.low for weight in arena.loaded.weights) < 2:
        return dict(start)
    each = max(round(games / GENERATIONS / CANDIDATES), len(arena.games))
    *_, best = search(arena, start, GENERATIONS, each, SEARCH_STEP)
    return best


def adapt(arena: Arena, start: Mapping[str, float], games: int) -> BotSpec:
    """The weights change only if they clearly gain, on deals that the search never saw."""
    best = _search(arena, start, games * (1 - CONFIRMING))
    if best == start:
        return standard(start)
    gain, error = arena.gain(standard(best), standard(start), max(round(games * CONFIRMING / 2), 2))
    return standard(best if gain > error else start)


@dataclass(frozen=True)
class _Hunt(Arena):
    """An arena in which the other seats never change their play."""

    field: BotSpec
    never: Sequence[str]

    def fitness(self, challenger: BotSpec, field: BotSpec, deals: range) -> float:
        return super().fitness(replace(challenger, never=self.never), self.field, deals)


def exploit(arena: Arena, usual: Mapping[str, float], games: int) -> BotSpec:
    """Starts from the best of `standard`, each archetype and each single ban, and tunes that."""
    loaded, field = arena.loaded, standard(usual)
    starts = [field, *(replace(field, never=[kind]) for kind in loaded.words.actions)]
    starts += [
        standard(all_weights(loaded, BotSpec(name))) for name in loaded.styles if name != "novice"
    ]
    played = 0
    stages = (len(starts) - 1).bit_length()
    while len(starts) > 1:
        deals = range(
            played, played + max(round(games * SCOUTING / stages / len(starts)), len(arena.games))
        )
        ranked = sorted(starts, key=lambda start: -arena.fitness(start, field, deals))
        starts, played = ranked[: (len(starts) + 1) // 2], deals.stop
    hunt = _Hunt(loaded, arena.games, field, starts[0].never)
    weights = _search(hunt, starts[0].weights, games * (1 - SCOUTING))
    return BotSpec(STANDARD, never=starts[0].never, weights=weights)
