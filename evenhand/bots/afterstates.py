"""Improves a choice by trying its rivals on a copy of the game, and valuing what each leaves.

Only learning does so. The policy learns to make the same choices with no copy, and so stays quick.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.bots.learned import MOST_CANDIDATES, ONE, Policy
from evenhand.engine.actions import NONE, kind_of
from evenhand.engine.pile import zeros
from evenhand.engine.state import State
from evenhand.engine.streams import Stream

UNTRIED: Final = -1_000_000_000


@final
class Afterstates:
    def __init__(self, groups: list[int], tries: i64, margin: float, weight: float) -> None:
        """`groups` has for each kind of action the group that it can be compared with, or NONE.

        It makes so many `tries`, of those within `margin` of the best rating. A value of 1 then
        adds `weight` to a rating.
        """
        self.groups, self.tries = vec[i64](groups), tries
        self.margin, self.weight = i64(int(margin * ONE)), weight * ONE
        self.gains: vec[i64] = zeros(MOST_CANDIDATES)  # For each candidate of the last decision.
        self.copies: i64 = 0

    def rivals_of(self, policy: Policy, drawn: i64) -> list[int]:
        """Those of its group that came nearest to being drawn. It is the first."""
        group, least = (
            self.groups[kind_of(policy.actions[drawn])],
            policy.draws[drawn] - self.margin,
        )
        near = [
            (-int(policy.draws[n]), int(n))
            for n in range(policy.count if group != NONE else i64(0))
            if policy.draws[n] >= least and self.groups[kind_of(policy.actions[n])] == group
        ]
        return [n for _, n in sorted(near)[: self.tries]]

    def improve(self, policy: Policy, state: State, drawn: i64, stream: Stream) -> i64:
        """Gives the place of a candidate, as `Policy.draw` does. All meet the same guess."""
        for place in range(policy.count):
            self.gains[place] = UNTRIED
        tried, best = self.rivals_of(policy, drawn) if self.tries else [drawn], drawn
        if len(tried) < 2:
            return drawn
        guess = state.sample(state.seat, stream)
        for one in tried:
            future = guess if one == tried[-1] else guess.clone()
            future.carry_out(policy.actions[one])
            self.gains[one] = int(self.weight * policy.value_to(state.seat, future))
            future.free_memory()
            if policy.draws[one] + self.gains[one] > policy.draws[best] + self.gains[best]:
                best = one
        self.copies += len(tried)
        return best
