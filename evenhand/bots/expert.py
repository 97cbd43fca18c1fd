"""`expert` for a game that has a bot of its own: it checks that bot's close calls by playing on.

The guide rates the actions. Its favourite and a few challengers are each played on, with `standard`
in every seat, from the same guesses at what is hidden and with the same luck. A future runs for a
few rounds if the guide can judge an unfinished game, and otherwise to the end.
The ratings are the prior belief, so the favourite is dropped only on evidence that outweighs them.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from evenhand.engine.actions import Actions, item_of, kind_of
from evenhand.engine.bot import Bot, HeuristicBot
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.state import State
from evenhand.engine.streams import Stream
from evenhand.engine.umpire import MOST_DECISIONS

MOST_CHALLENGERS: Final = 4
WIDEST_GAP: Final = 6.0
# What a point of rating turns out to be worth, and the variance of the guide's errors, in points.
TRUST: Final = 0.6
DOUBT_WITHIN_A_KIND: Final = 3.0
DOUBT_BETWEEN_KINDS: Final = 8.0
# Each move of a future adds about this much to the variance of its outcome.
SCATTER: Final = 1.0
# What a challenger must gain, in points, even on an equal rating.
LOYALTY: Final = 0.2
# A search that cannot afford so many futures for each action would learn too little.
FEWEST_FUTURES: Final = 4
MOST_FUTURES: Final = 400
# In standard deviations: how far behind a challenger is dropped, and how far ahead it is taken.
HOPELESS: Final = 1.0
PROVEN: Final = 2.0
# A win in points, and the lead that gives three chances in four of one.
WIN: Final = 6.0
CLEAR_LEAD: Final = 10.0
TEAM_WIN: Final = 25.0


def play_until(state: State, last_round: i64, bots: list[Bot], scratch: Actions) -> i64:
    """Play to the end of that round or of the game, and return the number of moves made."""
    moves: i64 = 0
    while not state.over and state.round <= last_round and moves < MOST_DECISIONS:
        state.carry_out(decide(state, bots[state.seat], scratch))
        moves += 1
    return moves


def squashed(amount: float, half: float) -> float:
    """Between -1 and 1, and one half at `half`."""
    return amount / (abs(amount) + half)


def outcome(end: State, seat: i64) -> float:
    """What a finished game is worth, in points. For a team, any win beats any loss."""
    if end.cooperative and end.won:
        return TEAM_WIN * (2.0 - squashed(float(end.round), TEAM_WIN))
    if end.cooperative:
        return TEAM_WIN * squashed(end.lead(seat), TEAM_WIN)
    return end.lead(seat) + WIN * end.wins()[seat]


@final
class Challenger:
    """An action, and what is believed about its gain on the favourite."""

    def __init__(self, action: i64, gap: float, doubt: float) -> None:
        self.action = action
        self.prior, self.doubt = -LOYALTY - TRUST * gap, doubt
        self.futures = self.total = self.squares = 0.0
        self.gain, self.error = self.prior, math.sqrt(doubt)

    def observe(self, gain: float, scatter: float) -> None:
        """`scatter` is a first guess at the variance of the gain from one future to the next."""
        self.futures += 1.0
        self.total += gain
        self.squares += gain * gain
        spread = self.squares - self.total * self.total / self.futures
        variance = (scatter + spread) / self.futures
        precision = 1.0 / self.doubt + self.futures / variance
        self.gain = (self.prior / self.doubt + self.total / variance) / precision
        self.error = 1.0 / math.sqrt(precision)

    def makes_no_difference(self) -> bool:
        return self.futures >= FEWEST_FUTURES and self.squares == 0.0


@final
class ExpertBot(Bot):
    """`budget` is the number of moves that it may imagine for one decision."""

    def __init__(self, guide: HeuristicBot, others: list[Bot], budget: i64) -> None:
        """`others` has a bot for each seat, which stands in for whoever really sits there."""
        super().__init__()
        self.guide, self.others, self.budget = guide, others, budget
        self.scratch = Actions()
        self.moves: i64 = 0
        # The length of a future, and the round in which it was last measured.
        self.length: i64 = 0
        self.measured: i64 = -1

    def sit_down(self, stream: Stream) -> None:
        super().sit_down(stream)
        self.measured = -1

    def imagine(self, guess: State, action: i64, seed: i64) -> float:
        seat, future, bots = guess.seat, guess.clone(), self.others.copy()
        bots[seat] = self.guide
        seat_bots(bots, seed)
        future.carry_out(action)
        rounds = self.guide.rounds_to_judge or i64(MOST_DECISIONS)
        self.moves += 1 + play_until(future, guess.round + rounds, bots, self.scratch)
        if future.over:
            return outcome(future, seat)
        standings = [self.guide.standing(future, other) for other in range(future.players)]
        ahead = standings.pop(seat) - max(standings, default=0.0)
        return ahead + WIN * (0.5 + 0.5 * squashed(ahead, CLEAR_LEAD))

    def challengers(self, favourite: i64, actions: Actions) -> list[Challenger]:
        """The other actions with most hope of being better. The guide has surveyed the state."""
        top = self.guide.rate(favourite)
        seen = {(kind_of(favourite), item_of(favourite), top)}
        found: list[tuple[float, int, Challenger]] = []
        for index in range(actions.count):
            action = actions.at(index)
            rating = self.guide.rate(action)
            gap, likeness = top - rating, (kind_of(action), item_of(action), rating)
            if gap < WIDEST_GAP and likeness not in seen:
                seen.add(likeness)
                alike = kind_of(action) == kind_of(favourite)
                doubt = DOUBT_WITHIN_A_KIND if alike else DOUBT_BETWEEN_KINDS
                one = Challenger(action, gap, doubt)
                # Equal hopes go by chance, or the order of a table's rows would favour some.
                found.append((-one.gain - one.error + 1e-9 * self.stream.uniform(), index, one))
        return [one for _, _, one in sorted(found)[:MOST_CHALLENGERS]]

    def choose(self, state: State, actions: Actions) -> i64:
        self.guide.banned = self.banned
        self.guide.sit_down(self.stream)
        favourite = self.guide.choose(state, actions)
        running = self.challengers(favourite, actions)
        self.moves = 0
        if running and self.measured != state.round:
            self.imagine(state.sample(state.seat, self.stream), favourite, 0)
            self.length, self.measured, self.moves = self.moves, state.round, 0
        affordable = self.budget // (FEWEST_FUTURES * max(self.length, i64(1)))
        running = running[: max(affordable - 1, i64(0))]

        best, best_gain = favourite, 0.0
        for _ in range(MOST_FUTURES):
            if not running or self.moves >= self.budget:
                break
            guess, seed = state.sample(state.seat, self.stream), self.stream.new_seed()
            usual = self.imagine(guess, favourite, seed)
            best, best_gain = favourite, 0.0
            for one in running:
                one.observe(
                    self.imagine(guess, one.action, seed) - usual, SCATTER * float(self.length)
                )
                if one.gain > best_gain:
                    best, best_gain = one.action, one.gain
            running = [
                one
                for one in running
                if one.gain + HOPELESS * one.error > best_gain and not one.makes_no_difference()
            ]
            if len(running) == 1 and best_gain > PROVEN * running[0].error:
                break
        return best
