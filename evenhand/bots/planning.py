"""`learned` in a co-operative game with a bot of its own: it imagines the round before it moves.

No rival can spoil a team's plan for a round, so one future for each kind of action gains most of
what a whole search does.
"""

from __future__ import annotations

from evenhand.bots.guides import NetworkGuide
from evenhand.bots.learned import ONE
from evenhand.engine.actions import Actions, kind_of
from evenhand.engine.bot import Bot
from evenhand.engine.state import State

MOST_TRIED = 5
WORTH_OF_A_RATING = 0.002


class PlanningBot(Bot):
    def __init__(self, guide: NetworkGuide, sharpness: int, noise: float) -> None:
        super().__init__()
        self.guide, self.sharpness, self.noise = guide, sharpness, noise

    def best_of_each_kind(self, state: State, actions: Actions) -> list[tuple[float, int]]:
        """With their ratings, the highest first."""
        policy = self.guide.policy
        policy.shortlist(state, actions, self.banned, self.stream)
        policy.weigh(state, 0)
        policy.draw(self.sharpness, self.noise, self.stream)
        unit = ONE * self.sharpness
        rated = sorted((policy.draws[n] / unit, policy.actions[n]) for n in range(policy.count))
        return sorted({kind_of(one[1]): one for one in rated}.values(), reverse=True)

    def choose(self, state: State, actions: Actions) -> int:
        candidates = self.best_of_each_kind(state, actions)[:MOST_TRIED]
        if len(candidates) == 1:
            return candidates[0][1]
        guide = self.guide
        guide.seat, guide.round, guide.banned = state.seat, state.round, self.banned
        guess, seed = state.sample(state.seat, self.stream), self.stream.new_seed()

        def worth(candidate: tuple[float, int]) -> float:
            (future := guess.clone()).carry_out(candidate[1])
            return guide.judge(future, seed)[state.seat] + WORTH_OF_A_RATING * candidate[0]

        return max(candidates, key=worth)[1]
