"""`learned`: a small network rates the actions, and the bot draws one by its rating."""

import math
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.bots.observation import Observer
from evenhand.bots.rewards import Rewards
from evenhand.engine.actions import Actions, item_of, kind_of
from evenhand.engine.bot import Bot, HeuristicBot
from evenhand.engine.pile import zero_floats, zeros
from evenhand.engine.state import State
from evenhand.engine.streams import Stream

ONE: Final = 1024
"""A rating of 1, at which an action is e times as likely."""
MOST_CANDIDATES: Final = 512
# Learning keeps a little chance for every action, so that it goes on trying them. In play, one
# that is rated so far below the best, and so is a twentieth as likely, is never taken.
RULED_OUT: Final = 3 * ONE
# Of the actions that a game's own bot has rated, the network weighs only the best few.
MOST_ADVISED: Final = 10
MOST_OF_A_KIND: Final = 6
MOST_FOR_A_THING: Final = 2
WIDEST_GAP: Final = 8.0
STEPS_IN_A_POINT: Final = 64.0
# Tables of whole numbers, since machines differ in the last digit of a logarithm.
DRAWS: Final = vec[i64]([round(-ONE * math.log(-math.log((n + 0.5) / 4096))) for n in range(4096)])
HANDICAPS: Final = vec[i64]([round(2 * ONE * math.log(1 + n / 8)) for n in range(8 * 64 + 1)])


@final
class Judge:
    """A network, made ready for one ruleset."""

    def __init__(
        self, observer: Observer, forward: Any, layers: bytes, rows: list[Any], is_seat_blind: bool
    ) -> None:
        self.is_seat_blind = is_seat_blind
        self.observer, self.forward, self.layers = observer, forward, layers
        self.folded = rows
        self.position_rows, self.move_rows = rows[0].rows, rows[1].rows
        self.features: i64 = 0

    def judge(self, ends: vec[i64], count: i64, seats: i64) -> list[int]:
        """Of the position and the moves that were last looked at."""
        position, moves = self.observer.position, self.observer.moves
        if self.features != len(position.names) + len(moves.names):
            self.features = len(position.names) + len(moves.names)
            for layer in self.folded:
                layer.catch_up()
        forward = self.forward
        results: list[int] = forward(
            self.layers, self.position_rows, self.move_rows, position.entries, moves.entries, ends,
            position.count, count, seats,
        )  # fmt: skip
        return results


@final
class Policy:
    """Weighs one decision. `actions` then holds the candidates, and `ratings` their ratings."""

    def __init__(
        self,
        observer: Observer,
        judge: Judge | None,
        adviser: HeuristicBot | None,
        rewards: Rewards,
    ) -> None:
        """With no network the ratings follow the adviser's, and with neither they are all alike."""
        self.observer, self.judge, self.adviser = observer, judge, adviser
        self.rewards = rewards
        self.count: i64 = 0
        self.draws: vec[i64] = zeros(MOST_CANDIDATES)  # The ratings with the luck of the last draw.
        self.actions: vec[i64] = zeros(MOST_CANDIDATES)
        self.handicaps: vec[i64] = zeros(MOST_CANDIDATES)
        self.ratings: vec[i64] = zeros(MOST_CANDIDATES)
        self.ends: vec[i64] = zeros(MOST_CANDIDATES)
        self.things: vec[i64] = zeros(MOST_ADVISED)
        self.advice: vec[float] = zero_floats(MOST_ADVISED)
        self.ranked: vec[i64] = vec[i64]()
        self.ranked_advice: vec[float] = vec[float]()
        self.results: list[int] = []

    def shortlist(self, state: State, actions: Actions, banned: i64, stream: Stream) -> None:
        adviser = self.adviser
        if adviser is not None:
            adviser.banned, adviser.stream = banned, stream
            self.take_advice(state, self.rank(adviser, state, actions, stream))
            return
        self.count = min(actions.count, i64(MOST_CANDIDATES))
        for index in range(actions.count):
            place = index if index < MOST_CANDIDATES else stream.below(index + 1)
            if place < MOST_CANDIDATES:
                self.actions[place] = actions.at(index)

    def rank(self, adviser: HeuristicBot, state: State, actions: Actions, stream: Stream) -> i64:
        """Sorts the actions that are near the best. Ties go by where in the list it starts."""
        adviser.survey(state)
        while len(self.ranked) < actions.count:
            self.ranked = append(self.ranked, 0)
            self.ranked_advice = append(self.ranked_advice, 0.0)
        ranked, advice, count = self.ranked, self.ranked_advice, i64(0)
        index = stream.below(actions.count)
        for _ in range(actions.count):
            index = index + 1 if index + 1 < actions.count else i64(0)
            rating = adviser.rate(actions.at(index))
            if count and rating < advice[0] - WIDEST_GAP:
                continue
            place = count
            while place and advice[place - 1] < rating:
                ranked[place], advice[place] = ranked[place - 1], advice[place - 1]
                place -= 1
            ranked[place], advice[place] = actions.at(index), rating
            count += 1
        return count

    def take_advice(self, state: State, ranked: i64) -> None:
        count: i64 = 0
        for place in range(ranked):
            action, rating = self.ranked[place], self.ranked_advice[place]
            gap = self.ranked_advice[0] - rating if place else 0.0
            if count == MOST_ADVISED or not gap <= WIDEST_GAP:
                break
            thing, of_kind, for_thing = state.thing_of(action), i64(0), i64(0)
            for other in range(count):
                if kind_of(self.actions[other]) == kind_of(action):
                    of_kind += 1
                    if self.things[other] == thing:
                        is_same = item_of(self.actions[other]) == item_of(action)
                        for_thing += 2 if is_same and self.advice[other] == rating else 1
            if of_kind < MOST_OF_A_KIND and for_thing < MOST_FOR_A_THING:
                self.actions[count], self.things[count], self.advice[count] = action, thing, rating
                self.handicaps[count] = HANDICAPS[i64(int(gap * STEPS_IN_A_POINT))]
                count += 1
        self.count = count

    def weigh(self, state: State, seats: i64) -> None:
        """Rates the shortlist, and values so many seats from the decider on."""
        observer, judge = self.observer, self.judge
        if judge is None:
            for index in range(self.count):
                self.ratings[index] = -self.handicaps[index]
            return
        observer.look(state, state.seat, judge.is_seat_blind)
        covered = observer.begin_actions(state)
        for index in range(self.count):
            kind = observer.look_at_action(state, self.actions[index])
            if self.adviser is not None:
                advice = min(max(self.advice[index], -32.0), 32.0)
                kind.at(0).add(self.handicaps[index] >> 8)
                kind.at(1).add(i64(int(4.0 * advice)))
                kind.at(2).add(i64(index == 0))
            self.ends[index] = observer.moves.count
        observer.end_actions(covered)
        self.results = judge.judge(self.ends, self.count, seats)
        for place in range(min(seats, state.players)):
            so_far = self.rewards.so_far(state, (state.seat + place) % state.players)
            self.results[self.count + place] += int(ONE * so_far)
        for index in range(self.count):
            self.ratings[index] = i64(self.results[index]) - self.handicaps[index]

    def value(self, place: i64) -> float:
        """That of the seat so many places after the decider."""
        return float(self.results[self.count + place]) / ONE

    def drop_the_unlikely(self) -> None:
        best, kept = self.ratings[0], i64(0)
        for index in range(1, self.count):
            best = max(best, self.ratings[index])
        for index in range(self.count):
            if self.ratings[index] > best - RULED_OUT:
                self.actions[kept], self.ratings[kept] = self.actions[index], self.ratings[index]
                kept += 1
        self.count = kept

    def draw(self, sharpness: i64, noise: float, stream: Stream) -> i64:
        """The place of a candidate."""
        best, highest = i64(0), i64(0)
        for index in range(self.count):
            rating = self.ratings[index]
            if noise > 0.0:
                rating += i64(int(ONE * noise * stream.bell()))
            rating = rating * sharpness + DRAWS[stream.below(4096)]
            self.draws[index] = rating
            if not index or rating > highest:
                best, highest = index, rating
        return best

    def value_to(self, seat: i64, state: State) -> float:
        """As that seat sees the position, whoever is to move."""
        if state.over or self.judge is None:
            return self.rewards.of(state)[seat]
        self.observer.look(state, seat, self.judge.is_seat_blind)
        return float(self.judge.judge(self.ends, 0, 1)[0]) / ONE + self.rewards.so_far(state, seat)


@final
class LearnedBot(Bot):
    """However sharp it is, it mixes its first `opening` choices, so that its games differ."""

    def __init__(self, policy: Policy, sharpness: i64, noise: float, opening: i64 = 0) -> None:
        super().__init__()
        self.policy, self.sharpness, self.noise, self.opening = policy, sharpness, noise, opening
        self.choices: i64 = 0

    def sit_down(self, stream: Stream) -> None:
        super().sit_down(stream)
        self.choices = 0

    def choose(self, state: State, actions: Actions) -> i64:
        policy = self.policy
        policy.shortlist(state, actions, self.banned, self.stream)
        if policy.count == 1:
            return policy.actions[0]
        policy.weigh(state, 0)
        if not self.noise:
            policy.drop_the_unlikely()
        self.choices += 1
        sharpness = self.sharpness if self.choices > self.opening else i64(1)
        return policy.actions[policy.draw(sharpness, self.noise, self.stream)]
