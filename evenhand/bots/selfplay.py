"""Plays the games that a network learns from, and keeps each decision with what came of it."""

import math
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from evenhand.bots.learned import Policy
from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.state import State

LEAD_WEIGHT: Final = 0.25
MOST_IMAGINED: Final = 500_000


def lead_of(end: State, seat: i64) -> float:
    """That of the seat's side over the mean of its rivals' scores. Together, the sum of all."""
    own, others, allies, team = i64(0), i64(0), i64(0), end.side_of(seat)
    for other in range(end.players):
        if end.cooperative or end.side_of(other) == team:
            own, allies = own + end.merit(other), allies + 1
        else:
            others += end.merit(other)
    if allies == end.players:
        return float(own)
    return float(own) / float(allies) - float(others) / float(end.players - allies)


@final
class Rewards:
    """What a finished game is worth. Beside the win, the lead tells more in the same games."""

    def __init__(
        self, usual: float, score_spread: float, lead_spread: float, coaching: float
    ) -> None:
        """`coaching` rewards a good score for its own sake. It soon falls from 1 to 0."""
        self.usual, self.score_spread, self.lead_spread = usual, score_spread, lead_spread
        self.coaching = coaching

    def of(self, end: State) -> list[float]:
        wins, rewards = end.wins(), list[float]()
        for seat in range(end.players):
            lead = lead_of(end, seat)
            if end.cooperative:  # Any win beats any loss.
                score = squashed((lead - self.usual) / self.score_spread)
                rewards.append(
                    0.5 if end.won else LEAD_WEIGHT * (1.0 + self.coaching) * score - 0.5
                )
                continue
            score = squashed((float(end.merit(seat)) - self.usual) / self.score_spread)
            lead = (LEAD_WEIGHT + 0.5 * self.coaching) * squashed(lead / self.lead_spread)
            rewards.append(
                wins[seat] - end.ruleset.fair_share() + lead + 0.5 * self.coaching * score
            )
        return rewards


def squashed(amount: float) -> float:
    return amount / math.sqrt(1.0 + amount * amount)


@final
class Diary:
    """The decisions of the seats that are learning, in columns."""

    def __init__(self, foresight: float) -> None:
        """`foresight` is λ: how far a decision is judged by the game's end, not by estimates."""
        self.foresight = foresight
        self.position: vec[i64] = vec[i64]()
        self.moves: vec[i64] = vec[i64]()
        # One entry for each candidate.
        self.move_ends: vec[i64] = vec[i64]()
        self.handicaps: vec[i64] = vec[i64]()
        self.ratings: vec[i64] = vec[i64]()
        # One entry for each decision.
        self.position_ends: vec[i64] = vec[i64]()
        self.counts: vec[i64] = vec[i64]()
        self.chosen: vec[i64] = vec[i64]()
        self.seats: vec[i64] = vec[i64]()
        self.values: vec[float] = vec[float]()
        # For each decision, what each seat went on to get, from the decider on.
        self.returns: vec[float] = vec[float]()
        self.scores: list[float] = []
        self.leads: list[float] = []

    def write(self, policy: Policy, seat: i64, chosen: i64) -> None:
        position, moves = policy.observer.position, policy.observer.moves
        for index in range(policy.count):
            self.move_ends = append(self.move_ends, len(self.moves) + policy.ends[index])
            self.handicaps = append(self.handicaps, policy.handicaps[index])
            self.ratings = append(self.ratings, policy.ratings[index])
        self.position = extend(self.position, position.entries[: position.count])
        self.moves = extend(self.moves, moves.entries[: moves.count])
        self.position_ends = append(self.position_ends, len(self.position))
        self.counts = append(self.counts, policy.count)
        self.chosen = append(self.chosen, chosen)
        self.seats = append(self.seats, seat)
        self.values = append(self.values, policy.value(0))

    def close(self, end: State, rewards: list[float]) -> None:
        """Works back from the end. A seat's own estimates soften the luck of its later play."""
        players = end.players
        first: i64 = len(self.returns) // players
        count: i64 = len(self.seats)
        self.returns = extend(self.returns, vec[float]([0.0] * ((count - first) * players)))
        ahead = vec[float](rewards)
        for step in range(count - first):
            row = count - 1 - step
            seat = self.seats[row]
            for place in range(players):
                self.returns[row * players + place] = ahead[(seat + place) % players]
            softened = self.foresight * ahead[seat] + (1.0 - self.foresight) * self.values[row]
            for other in range(players):
                if end.cooperative or end.side_of(other) == end.side_of(seat):
                    ahead[other] = softened
        for seat in range(players):
            self.leads.append(lead_of(end, seat))
            self.scores.append(self.leads[-1] if end.cooperative else float(end.merit(seat)))


@final
class Pupil(Bot):
    """Plays as the network would, or as a `teacher` does, and writes down each decision."""

    def __init__(self, policy: Policy, diary: Diary, teacher: Bot | None) -> None:
        super().__init__()
        self.policy, self.diary, self.teacher = policy, diary, teacher

    def choose(self, state: State, actions: Actions) -> i64:
        policy, teacher = self.policy, self.teacher
        policy.shortlist(state, actions, self.banned, self.stream)
        if policy.count == 1:
            return policy.actions[0]
        chosen: i64 = 0
        if teacher is not None:
            actions.count = 0
            for index in range(policy.count):
                actions.add(policy.actions[index])
            wanted = teacher.choose(state, actions)
            while policy.actions[chosen] != wanted:
                chosen += 1
        policy.weigh(state, 1)
        if teacher is None:
            chosen = policy.draw(1, 0.0, self.stream)
        self.diary.write(policy, state.seat, chosen)
        return policy.actions[chosen]


def play_briefly(state: State, bots: list[Bot], seed: i64, most_moves: i64) -> i64:
    """A game counts as it stands after so many moves, or too much thought. Gives the moves made."""
    seat_bots(bots, seed)
    actions, moves = Actions(), i64(0)
    while not state.over:
        bot = bots[state.seat]
        state.carry_out(decide(state, bot, actions))
        moves += 1
        if (moves == most_moves or bot.imagined > MOST_IMAGINED) and not state.over:
            state.stall()
    return moves
