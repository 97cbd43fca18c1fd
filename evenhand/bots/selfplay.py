"""Plays the games that a network learns from, and keeps each decision with what came of it."""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from evenhand.bots.afterstates import UNTRIED, Afterstates
from evenhand.bots.learned import Policy
from evenhand.bots.rewards import Rewards, lead_of
from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.play import choose, list_actions, seat_bots
from evenhand.engine.state import State

MOST_IMAGINED: Final = 500_000


@final
class RolloutBuffer:
    """The decisions of the seats that are learning, in columns.

    An afterstate is a position just after a seat's move, as that seat sees it. It has a row too,
    with one blank candidate, since only its value is learnt.
    """

    def __init__(self, rewards: Rewards, gae_lambda: float, most_kept: i64) -> None:
        """Of a decision's candidates it keeps the `most_kept` that came nearest to being drawn."""
        self.rewards, self.most_kept = rewards, most_kept
        self.gae_lambda = gae_lambda
        self.position: vec[i64] = vec[i64]()
        self.moves: vec[i64] = vec[i64]()
        # One entry for each candidate.
        self.move_ends: vec[i64] = vec[i64]()
        self.handicaps: vec[i64] = vec[i64]()
        self.ratings: vec[i64] = vec[i64]()
        self.gains: vec[i64] = vec[i64]()
        # One entry for each row.
        self.position_ends: vec[i64] = vec[i64]()
        self.counts: vec[i64] = vec[i64]()
        self.chosen: vec[i64] = vec[i64]()
        self.seats: vec[i64] = vec[i64]()
        self.values: vec[float] = vec[float]()
        self.advantages: vec[float] = vec[float]()
        # For each row, what each seat had so far and went on to get and to win, from its own on.
        self.so_far: vec[float] = vec[float]()
        self.returns: vec[float] = vec[float]()
        self.wins: vec[float] = vec[float]()
        self.scores: list[float] = []
        self.leads: list[float] = []

    def write_position(self, policy: Policy, state: State, seat: i64, value: float) -> None:
        position = policy.observer.position
        self.position = extend(self.position, position.entries[: position.count])
        self.position_ends = append(self.position_ends, len(self.position))
        self.seats, self.values = append(self.seats, seat), append(self.values, value)
        for place in range(state.players):
            own = self.rewards.so_far(state, (seat + place) % state.players)
            self.so_far = append(self.so_far, own)

    def write_candidate(self, handicap: i64, rating: i64, gain: i64) -> None:
        self.move_ends = append(self.move_ends, len(self.moves))
        self.handicaps = append(self.handicaps, handicap)
        self.ratings, self.gains = append(self.ratings, rating), append(self.gains, gain)

    def write_choice(self, policy: Policy, chosen: i64, gains: vec[i64]) -> None:
        entries, count, least = policy.observer.moves.entries, i64(0), policy.draws[chosen]
        if policy.count > self.most_kept:
            draws = sorted([int(policy.draws[n]) for n in range(policy.count)])
            least = min(least, i64(draws[-self.most_kept]))
        for n in range(policy.count):
            if policy.count <= self.most_kept or policy.draws[n] >= least:
                if n == chosen:
                    self.chosen = append(self.chosen, count)
                start = policy.ends[n - 1] if n else i64(0)
                self.moves, count = extend(self.moves, entries[start : policy.ends[n]]), count + 1
                self.write_candidate(policy.handicaps[n], policy.ratings[n], gains[n])
        self.counts = append(self.counts, count)

    def write_afterstate(self, policy: Policy, state: State, seat: i64) -> None:
        self.write_position(policy, state, seat, policy.value_to(seat, state))
        self.write_candidate(0, 0, UNTRIED)
        self.counts, self.chosen = append(self.counts, 1), append(self.chosen, 0)

    def close(self, end: State) -> None:
        """Works back from the end. A seat's own estimates soften the luck of its later play."""
        players = end.players
        first: i64 = len(self.returns) // players
        count: i64 = len(self.seats)
        self.returns = extend(self.returns, vec[float]([0.0] * ((count - first) * players)))
        self.advantages = extend(self.advantages, vec[float]([0.0] * (count - first)))
        wins = end.wins()
        for row in range(first, count):
            for place in range(players):
                self.wins = append(self.wins, wins[(self.seats[row] + place) % players])
        ahead = vec[float](self.rewards.of(end))
        for step in range(count - first):
            row = count - 1 - step
            seat = self.seats[row]
            for place in range(players):
                self.returns[row * players + place] = ahead[(seat + place) % players]
            value = self.values[row]
            self.advantages[row] = ahead[seat] - value
            for other in range(players):
                if end.cooperative or end.side_of(other) == end.side_of(seat):
                    ahead[other] = value + self.gae_lambda * self.advantages[row]
        for seat in range(players):
            self.leads.append(lead_of(end, seat))
            self.scores.append(self.leads[-1] if end.cooperative else float(end.merit(seat)))


@final
class Actor(Bot):
    """Plays as the network would, or as a `teacher` does, and writes down each decision."""

    def __init__(
        self, policy: Policy, buffer: RolloutBuffer, afterstates: Afterstates, teacher: Bot | None
    ) -> None:
        super().__init__()
        self.policy, self.buffer, self.teacher = policy, buffer, teacher
        self.afterstates = afterstates

    def choose(self, state: State, actions: Actions) -> i64:
        policy, teacher = self.policy, self.teacher
        policy.shortlist(state, actions, self.banned, self.stream)
        if policy.count == 1:
            return policy.actions[0]
        wanted: i64 = 0
        if teacher is not None:
            actions.count = 0
            for index in range(policy.count):
                actions.add(policy.actions[index])
            wanted = teacher.choose(state, actions)
        policy.weigh(state, 1)
        self.buffer.write_position(policy, state, state.seat, policy.value(0))
        drawn = policy.draw(1, 0.0, self.stream)
        chosen = self.afterstates.improve(policy, state, drawn, self.stream)
        if teacher is not None:
            chosen = [policy.actions[n] for n in range(policy.count)].index(wanted)
        self.buffer.write_choice(policy, chosen, self.afterstates.gains)
        return policy.actions[chosen]


def play_briefly(state: State, bots: list[Bot], seed: i64, most_moves: i64) -> i64:
    """A game counts as it stands after so many moves, or too much thought. Gives the moves made."""
    seat_bots(bots, seed)
    actions, moves, mover = Actions(), i64(0), i64(0)
    actor: Actor | None = None  # That of the last move, if it was a choice.
    while not state.over:
        list_actions(state, actions)
        if actor is not None and (state.seat != mover or actions.count == 1):
            actor.buffer.write_afterstate(actor.policy, state, mover)
        mover, bot, actor = state.seat, bots[state.seat], None
        if isinstance(bot, Actor) and actions.count > 1 and bot.afterstates.tries:
            actor = bot
        state.carry_out(choose(state, bot, actions))
        moves += 1
        if (moves == most_moves or bot.imagined > MOST_IMAGINED) and not state.over:
            state.stall()
    return moves
