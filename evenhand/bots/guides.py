"""What guides a tree search: who plays a future on from the tree's edge, and what it is worth."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.bots.learned import LearnedBot, Policy
from evenhand.bots.playouts import Habits, play_at_random
from evenhand.bots.rewards import Rewards, squashed
from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot, HeuristicBot
from evenhand.engine.pile import zero_floats
from evenhand.engine.play import decide
from evenhand.engine.state import State
from evenhand.engine.streams import Stream

LONGEST_FUTURE: Final = 2000
# What a lead that cannot be caught is worth, as `Rewards` counts a win.
SURE_WIN: Final = 0.75
CLEAR_LEAD: Final = 15.0
CONVICTION: Final = 0.01


class Guide:
    """This one knows only the rules: a future is played at random, for `horizon` turns."""

    def __init__(self, rewards: Rewards, horizon: i64) -> None:
        self.rewards, self.horizon = rewards, horizon
        self.scratch = Actions()
        self.moves: i64 = 0  # Those that it has played.
        # The seat that is searching, the round that it is in, and the kinds that it avoids.
        self.seat: i64 = 0
        self.round: i64 = 0
        self.banned: i64 = 0
        self.conviction = 0.0  # What a rating of 1 is worth, however many futures say otherwise.

    def judge(self, future: State, seed: i64) -> vec[float]:
        """What the future is worth to each seat. It is spoilt."""
        if not future.over:
            self.play_on(future, seed)
        values = self.result(future) if future.over else self.estimate(future)
        future.free_memory()
        return values

    def play_on(self, future: State, seed: i64) -> None:
        luck = [Stream(seed, "", seat) for seat in range(future.players)]
        self.moves += play_at_random(future, self.seat, self.horizon, luck, self.scratch)

    def result(self, future: State) -> vec[float]:
        return vec[float](self.rewards.of(future))

    def estimate(self, future: State) -> vec[float]:
        leads = [future.lead(seat) / self.rewards.lead_spread for seat in range(future.players)]
        return vec[float]([0.5 * squashed(lead / 2.0) for lead in leads])

    def play_with(self, bots: list[Bot], future: State, seed: i64, most_moves: i64) -> None:
        """To the end of the round that is `horizon` after the search's own."""
        for seat in range(future.players):
            bots[seat].sit_down(Stream(seed, "", seat))
            bots[seat].banned = self.banned if seat == self.seat else i64(0)
        for _ in range(most_moves):
            if future.over or future.round > self.round + self.horizon:
                return
            future.carry_out(decide(future, bots[future.seat], self.scratch))
            self.moves += 1


@final
class PointsGuide(Guide):
    """For a search with no tree: only the searcher's lead counts, and a win is so many points."""

    def __init__(self, habits: Habits, win: float) -> None:
        super().__init__(Rewards(0.0, 1.0, 1.0, 0.0, 0.0), habits.horizon)
        self.win = win * habits.margin

    def result(self, future: State) -> vec[float]:
        values = self.estimate(future)
        values[self.seat] += self.win * (2.0 * future.wins()[self.seat] - 1.0)
        return values

    def estimate(self, future: State) -> vec[float]:
        values = zero_floats(future.players)
        values[self.seat] = future.lead(self.seat)
        return values


@final
class HeuristicGuide(Guide):
    """The game's own bot plays every seat, and says how each stands as a round begins."""

    def __init__(self, rewards: Rewards, bots: list[HeuristicBot]) -> None:
        super().__init__(rewards, bots[0].rounds_to_judge or i64(LONGEST_FUTURE))
        self.bot, self.bots = bots[0], list[Bot](bots)

    def play_on(self, future: State, seed: i64) -> None:
        self.play_with(self.bots, future, seed, LONGEST_FUTURE)

    def estimate(self, future: State) -> vec[float]:
        standings = [self.bot.standing(future, seat) for seat in range(future.players)]
        values = zero_floats(future.players)
        for seat in range(future.players):
            ahead = standings[seat] - max(standings[:seat] + standings[seat + 1 :], default=0.0)
            values[seat] = SURE_WIN * squashed(ahead / CLEAR_LEAD)
        return values


@final
class NetworkGuide(Guide):
    """The learned bot plays every seat for a while, and its network then values them all."""

    def __init__(
        self, policy: Policy, rewards: Rewards, rounds: i64, most_moves: i64, sharpness: i64
    ) -> None:
        super().__init__(rewards, rounds)
        self.policy, self.most_moves = policy, most_moves
        # A future that stops short rests on an estimate, whose errors no number of them cancels.
        self.conviction = CONVICTION if most_moves < LONGEST_FUTURE else 0.0
        seats = range(policy.observer.players)
        self.bots: list[Bot] = [LearnedBot(policy, sharpness, 0.0) for _ in seats]

    def play_on(self, future: State, seed: i64) -> None:
        self.play_with(self.bots, future, seed, self.most_moves)
        for _ in range(LONGEST_FUTURE):  # The network has learnt only where there is a choice.
            if future.over:
                return
            future.fill(self.scratch)
            if self.scratch.count != 1:
                return
            future.carry_out(self.scratch.at(0))

    def estimate(self, future: State) -> vec[float]:
        policy, players = self.policy, future.players
        policy.count = 0
        policy.weigh(future, players)
        if future.cooperative:
            return vec[float]([policy.value(0)] * players)
        # What one seat gains the others lose, so each estimate corrects the rest.
        values = zero_floats(players)
        mean = sum([policy.value(place) for place in range(players)]) / float(players)
        for place in range(players):
            values[(future.seat + place) % players] = policy.value(place) - mean
        return values
