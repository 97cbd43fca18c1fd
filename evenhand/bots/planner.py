"""`expert` for a game that has no bot of its own: it plans the rest of its turn.

The bot keeps a map of the situations that its turn can reach, each known by the ledgers and by what
has been played. A situation is worth what its best actions are, so the bot counts on choosing well
later in the turn. From the end of the turn, futures are played at random as `standard` plays them.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from evenhand.bots.lookahead import LONGEST_PLAYOUT, Habits, play_at_random, shortlist
from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.state import Ruleset, State
from evenhand.engine.streams import Stream, scramble

# How far an action that has seldom been tried is given the benefit of the doubt, in wins.
CURIOSITY: Final = 0.1
# A future costs this much of the budget however long it is, or long games would get too few.
MOVES_A_FUTURE: Final = 4


def mix(key: i64, fact: i64) -> i64:
    """A 60-bit digest of the facts so far and one more."""
    low = scramble(key + scramble(fact) + (fact >> 32))
    return (((key >> 32) + scramble(low + 1)) & 0xFFFFFFF) << 32 | low


@final
class Choice:
    """An action in a situation, and where it has led."""

    def __init__(self) -> None:
        self.tries = 0.0
        self.settled = 0.0  # The sum of the futures that left the map straight after it.
        self.leads_to: dict[int, int] = {}  # How often it reached each situation.
        self.worth = 0.0

    def reckon(self, situations: dict[int, "Situation"]) -> None:
        total = self.settled
        for key, times in self.leads_to.items():
            total += float(times) * situations[key].worth
        self.worth = total / self.tries


@final
class Situation:
    def __init__(self) -> None:
        self.choices: dict[int, Choice] = {}
        self.visits = 0.0
        self.worth = 0.0

    def reckon(self) -> None:
        """The best of several rough estimates flatters, so the most tried ones count instead."""
        total = weight = 0.0
        for choice in self.choices.values():
            total += choice.tries * choice.tries * choice.worth
            weight += choice.tries * choice.tries
        self.worth = total / weight

    def next_to_try(self, actions: Actions, stream: Stream) -> i64:
        best, best_hope = actions.at(0), -1e18
        start, doubt = stream.below(actions.count), math.log(self.visits + 1.0)
        for index in range(actions.count):
            action = actions.at((start + index) % actions.count)
            choice = self.choices.get(action)
            if choice is None:
                return action
            hope = choice.worth + CURIOSITY * math.sqrt(doubt / choice.tries)
            if hope > best_hope:
                best, best_hope = action, hope
        return best


@final
class PlanningBot(Bot):
    def __init__(
        self, ruleset: Ruleset, weights: dict[str, float], noise: float, budget: i64
    ) -> None:
        super().__init__()
        habits = Habits(ruleset)
        self.horizon: i64 = int(weights["horizon"]) if weights["horizon"] >= 1 else habits.horizon
        self.margin = habits.margin
        self.noise = noise / (4.0 * habits.margin)
        self.futures: i64 = budget // MOVES_A_FUTURE
        self.scratch = Actions()
        self.situations: dict[int, Situation] = {}

    def prospects(self, future: State, seat: i64) -> float:
        """A rough chance of winning, so that it takes risks when behind and few when ahead."""
        ahead = future.lead(seat) / self.margin
        chance = 0.5 + 0.5 * ahead / math.sqrt(4.0 + ahead * ahead)
        return 0.9 * future.wins()[seat] + 0.1 * chance if future.over else chance

    def imagine(self, future: State, first: Choice, action: i64, seed: i64) -> None:
        """Follow the map until the turn ends or the map does, play on, and mark what came of it."""
        seat, round_, actions = future.seat, future.round, self.scratch
        choices, passed = [first], list[Situation]()
        played: set[int] = set()
        story: i64 = 0
        ledgers: i64 = 0
        for _ in range(LONGEST_PLAYOUT):
            future.carry_out(action)
            if future.over or future.seat != seat or future.round != round_:
                break
            before, ledgers = ledgers, 0
            for total in future.totals:
                ledgers = mix(ledgers, total)
            if action not in played or ledgers == before:
                played.add(action)
                story = mix(story, action)
            future.fill(actions)
            actions.drop_kinds(self.banned)
            key = mix(ledgers, story)
            situation = self.situations.get(key)
            if situation is None:
                self.situations[key] = Situation()
                break
            if not actions.count or situation in passed:
                break
            choices[-1].leads_to[key] = choices[-1].leads_to.get(key, 0) + 1
            action = situation.next_to_try(actions, self.stream)
            if action not in situation.choices:
                situation.choices[action] = Choice()
            passed.append(situation)
            choices.append(situation.choices[action])
        luck = [Stream(seed, "", other) for other in range(future.players)]
        play_at_random(future, seat, self.horizon, luck, actions)
        choices[-1].settled += self.prospects(future, seat)
        for choice in choices:
            choice.tries += 1.0
        while passed:
            choices.pop().reckon(self.situations)
            situation = passed.pop()
            situation.visits += 1.0
            situation.reckon()

    def choose(self, state: State, actions: Actions) -> i64:
        running = shortlist(state, actions, self.stream)
        choices = {action: Choice() for action in running}
        errors = {action: (self.noise + 1e-9) * self.stream.bell() for action in running}
        self.situations = {}
        while len(running) > 1:
            for _ in range(max(int(self.futures) // len(running), 1)):
                guess, seed = state.sample(state.seat, self.stream), self.stream.new_seed()
                for action in running:
                    self.imagine(guess.clone(), choices[action], action, seed)
            for action in running:
                choices[action].reckon(self.situations)
            ranked = sorted([(choices[a].worth + errors[a], a) for a in running], reverse=True)
            running = [action for _, action in ranked[: (len(running) + 1) // 2]]
        return running[0]
