"""Plays a course's games: rounds to learn from, and matches. Each process has one worker."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from evenhand.bots.afterstates import UNTRIED, Afterstates
from evenhand.bots.greedy import GreedyBot
from evenhand.bots.learned import ONE, LearnedBot
from evenhand.bots.network import MOVE, POSITION, SEATS, WINS, Network
from evenhand.bots.perception import Perception, rewards_for
from evenhand.bots.roster import GREEDY, BotSpec, make_bot
from evenhand.bots.selfplay import Actor, RolloutBuffer, play_briefly
from evenhand.bots.uniform import RandomBot
from evenhand.engine.actions import NONE
from evenhand.engine.bot import Bot
from evenhand.engine.state import State
from evenhand.engine.streams import Stream, deal_seed
from evenhand.errors import InputError, RunError, where_it_failed
from evenhand.games import open_game
from evenhand.history import History
from evenhand.learning.config import TRIED_WITHIN, Method
from evenhand.learning.experience import Experience, Sightings
from evenhand.learning.tables import Table
from evenhand.loading.watchdog import watched

PAST_SELVES_APART, STRANGERS_APART = 4, 14
MOST_NUMBERED = 200_000
CRASH = (
    "A game crashed while the bot 'learned' was learning.\n{}\nThe results were left as they were. "
    "With 'learn: false' in the study, a game that crashes comes with a command to replay it."
)

Player = Network | BotSpec


@dataclass(frozen=True)
class Rollout:
    """Games in which the network learns."""

    table: int
    seed: int
    deals: range
    network: Network
    method: Method
    reward_shaping: float
    comparable: Mapping[str, int]
    past_self: Network | None = None
    teacher: BotSpec | None = None
    opponent: Player | None = None
    """If given, it plays all seats but one."""
    wanders: bool = False
    """Whether most games open with some moves at random."""
    meets_random: bool = False
    """Whether some are against `random`, lest it take all its cues from a good rival."""


@dataclass(frozen=True)
class Evaluation:
    """Games of a match."""

    table: int
    seed: int
    deals: range
    challenger: Player
    field: Player


class Gain(NamedTuple):
    """What the challenger gains on a deal."""

    wins: float
    rewards: float
    above: float = 0.0
    """As `wins`, but a team gains a half if it does better than the other."""
    moves: int = 0
    imagined: int = 0


@contextmanager
def crashes_explained() -> Iterator[None]:
    try:
        with watched():
            yield
    except InputError:
        raise
    except Exception as error:
        raise RunError(CRASH.format(where_it_failed(error))) from None


def _gae_lambda(history: History, players: int) -> float:
    """The network's estimates are steady but crude, so a long game leans less on each."""
    return min(max(1 - 3 * players / history.moves_in_a_game, 0.9), 0.98)


def _wander(state: State, seed: int, most_moves: int) -> None:
    """With no luck in a game, self-play would keep to a few lines, and be lost outside them."""
    stream = Stream(seed, "opening")
    for _ in range(stream.below(most_moves + 1)):
        actions, trial = state.legal_actions(), state.clone()
        trial.carry_out(action := actions[stream.below(len(actions))])
        if trial.over:
            return
        state.carry_out(action)


def _sightings(perception: Perception, layer: str, entries: Any, ends: Any) -> Sightings:
    entries, names = np.frombuffer(entries, np.int64), perception.names[layer]
    numbers = entries & 0xFFFFFFFF
    is_used = np.bincount(numbers, minlength=len(names)) > 0
    return Sightings(
        [perception.traits.parts(names[number]) for number in np.flatnonzero(is_used)],
        (is_used.cumsum(dtype=np.int32) - 1)[numbers],
        (entries >> 32).astype(np.float32),
        np.diff(np.frombuffer(ends, np.int64), prepend=0),
    )


def _column(values: Any, kind: Any) -> Any:
    return np.frombuffer(values, kind).astype(np.float32 if kind is np.float64 else kind)


class Worker:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = tables
        self.open_game = cache(open_game)
        self.perceptions: dict[int, Perception] = {}

    def perception(self, number: int) -> Perception:
        if number not in self.perceptions:
            table = self.tables[number]
            loaded = self.open_game(table.game)
            setup = loaded.restore(table.players, table.rules, table.components)
            self.perceptions[number] = Perception.of(loaded, loaded.ruleset(setup))
        return self.perceptions[number]

    def make_room(self) -> None:
        """A ruleset numbers each action and feature that it meets, and some games never repeat."""
        if sum(own.size() for own in self.perceptions.values()) > MOST_NUMBERED:
            self.perceptions.clear()
            gc.collect()

    def bots(self, number: int, player: Player) -> list[Bot]:
        """One for each seat."""
        own, table = self.perception(number), self.tables[number]
        seats = range(table.players)
        if player == BotSpec(GREEDY):
            return [GreedyBot() for _ in seats]
        if isinstance(player, BotSpec):
            return [make_bot(own.loaded, own.ruleset, player, table.rules) for _ in seats]
        judge, history = own.judge(player), player.history
        policies = (own.policy(judge, history) for _ in seats)
        return [LearnedBot(policy, history.sharpness, 0.0) for policy in policies]

    def roll_out(self, job: Rollout) -> Experience:
        own, players = self.perception(job.table), self.tables[job.table].players
        judge, history, method = own.judge(job.network), job.network.history, job.method
        rewards = rewards_for(history, job.reward_shaping)
        gae_lambda = method.gae_lambda or _gae_lambda(history, players)
        buffer = RolloutBuffer(rewards, gae_lambda, method.most_kept)
        teachers = self.bots(job.table, job.teacher) if job.teacher else [None] * players
        groups = [job.comparable.get(kind, NONE) for kind in own.ruleset.words.actions]
        tries = 0 if job.teacher or not job.comparable else method.tries
        afterstates = Afterstates(groups, tries, TRIED_WITHIN, method.rating_of_a_value)
        actors = [Actor(own.policy(judge, history), buffer, afterstates, one) for one in teachers]
        for actor in actors:
            actor.policy.rewards = rewards
        other = None if own.ruleset.cooperative else job.opponent or job.past_self
        others = self.bots(job.table, other) if other else []
        moves = 0
        for deal in job.deals:
            bots: list[Bot] = list(actors)
            if others and job.opponent:
                bots = [*others[: deal % players], actors[0], *others[deal % players + 1 :]]
            elif others and deal % PAST_SELVES_APART == 0:
                bots[deal // PAST_SELVES_APART % players] = others[0]
            elif job.meets_random and deal % STRANGERS_APART == 1:
                bots = [RandomBot() for _ in actors]
                bots[deal // STRANGERS_APART % players] = actors[0]
            state = own.ruleset.start(seed := deal_seed(job.seed, deal))
            if job.wanders and deal % 4 > 0:
                _wander(state, seed, round(history.moves_in_a_game))
            moves += play_briefly(state, bots, seed, history.most_moves)
            buffer.close(state)
            state.free_memory()
        returns = np.full((len(buffer.counts), SEATS), np.nan, np.float32)
        so_far = _column(buffer.so_far, np.float64).reshape(-1, players)
        returns[:, :players] = _column(buffer.returns, np.float64).reshape(-1, players) - so_far
        if rewards.slope:
            returns[:, WINS:][:, :players] = _column(buffer.wins, np.float64).reshape(-1, players)
        gains = _column(buffer.gains, np.int64)
        return Experience(
            sightings={
                POSITION: _sightings(own, POSITION, buffer.position, buffer.position_ends),
                MOVE: _sightings(own, MOVE, buffer.moves, buffer.move_ends),
            },
            counts=_column(buffer.counts, np.int64),
            chosen=_column(buffer.chosen, np.int64),
            handicaps=(_column(buffer.handicaps, np.int64) / ONE).astype(np.float32),
            ratings=(_column(buffer.ratings, np.int64) / ONE).astype(np.float32),
            gains=np.where(gains == UNTRIED, np.nan, gains / ONE).astype(np.float32),
            advantages=_column(buffer.advantages, np.float64),
            returns=returns,
            scores=buffer.scores,
            leads=buffer.leads,
            moves=moves,
            copies=afterstates.copies,
        )

    def evaluate(self, job: Evaluation) -> list[Gain]:
        """One for each deal. Whatever a network learnt by, winning counts for most here."""
        ruleset, players = self.perception(job.table).ruleset, self.tables[job.table].players
        ours, theirs = self.bots(job.table, job.challenger), self.bots(job.table, job.field)
        networks = (one for one in (job.challenger, job.field) if isinstance(one, Network))
        history = next((one.history for one in networks), History())
        rewards, results = rewards_for(replace(history, slope=0.0)), []

        def play(deal: int, bots: list[Bot], seat: int) -> Any:
            state = ruleset.start(seed := deal_seed(job.seed, deal))
            moves = play_briefly(state, bots, seed, history.most_moves)
            imagined = sum(bot.imagined for bot in bots)
            return np.array([state.wins()[seat], rewards.of(state)[seat], moves, imagined])

        for deal in job.deals:
            if ruleset.cooperative:
                one, other = play(deal, ours, 0), play(deal, theirs, 0)
                (wins, reward), costs = (one - other)[:2].tolist(), (one + other)[2:]
                above = float(np.sign(reward)) / 2
            else:
                tables = ([*theirs[:n], ours[0], *theirs[n + 1 :]] for n in range(players))
                total = np.sum([play(deal, bots, seat) for seat, bots in enumerate(tables)], 0)
                (wins, reward), costs = (total[:2] / players).tolist(), total[2:]
                above = wins = wins - ruleset.fair_share()
            results.append(Gain(wins, reward, above, *map(int, costs)))
        return results

    def do(self, job: Rollout | Evaluation) -> Any:
        self.make_room()
        with crashes_explained():
            return self.roll_out(job) if isinstance(job, Rollout) else self.evaluate(job)
