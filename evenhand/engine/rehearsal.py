"""Plays a few games to see how card text usually turns out, so that a bot can value it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean

from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.counting import amount_of, holds
from evenhand.engine.effects import Effect, Usual
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.state import Ruleset
from evenhand.engine.streams import Stream

GAMES = 8
MOST_MOVES = 3000
MOST_ROUNDS = 100


def rehearse(ruleset: Ruleset, make_bot: Callable[[], Bot]) -> None:
    """Each clause is tried for every seat in every round, whether or not the seat has the card."""
    texts, seats, actions = ruleset.texts, range(ruleset.players), Actions()
    seen: dict[Effect, list[tuple[int, bool, int]]] = defaultdict(list)
    bots, last = [make_bot() for _ in seats], 1
    firings = texts.tally = {trigger: [] for trigger in texts.triggers}
    for game in range(GAMES):
        seed = Stream(game, "rehearsal").new_seed()
        seat_bots(bots, seed)
        state, looked = ruleset.start(seed), 0
        for _ in range(MOST_MOVES):
            if state.over or looked < state.round <= MOST_ROUNDS:
                looked = min(state.round, MOST_ROUNDS)
                for clause in texts.clauses:
                    seen[clause] += [
                        (looked, holds(state, clause, n), amount_of(state, clause, n))
                        for n in seats
                    ]
            if state.over:
                break
            state.carry_out(decide(state, bots[state.seat], actions))
        last = max(last, looked)
    texts.tally = None
    for clause in texts.clauses:
        rows = seen[clause] or [(last, True, clause.amount)]
        later = [[row for row in rows if row[0] >= n] or rows for n in range(last + 1)]
        rounds = firings.get(clause, [])
        texts.usual[clause] = Usual(
            [fmean(held for _, held, _ in own) for own in later],
            [fmean(float(amount) for _, _, amount in own) for own in later],
            # The present round is half over.
            [
                (sum(r > n for r in rounds) + rounds.count(n) / 2) / GAMES / len(seats)
                for n in range(last + 1)
            ],
        )
