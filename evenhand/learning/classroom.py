"""Plays a course's games: rounds to learn from, and matches. Each process has one classroom."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from evenhand.bots.learned import ONE, LearnedBot
from evenhand.bots.network import MOVE, POSITION, SEATS, Network
from evenhand.bots.perception import Perception, rewards_for
from evenhand.bots.roster import BotSpec, make_bot
from evenhand.bots.selfplay import Diary, Pupil, play_briefly
from evenhand.bots.uniform import RandomBot
from evenhand.engine.bot import Bot
from evenhand.engine.state import State
from evenhand.engine.streams import Stream, deal_seed
from evenhand.games import open_game
from evenhand.learning.experience import Experience, Sightings
from evenhand.learning.tables import Table
from evenhand.lessons import History
from evenhand.loading.watchdog import watched

# No study's seed is negative, so none of these deals is ever reported on.
LEARNING_SEED, MATCH_SEED = -1, -2
PAST_SELVES_APART, STRANGERS_APART = 4, 14
MOST_NUMBERED = 200_000

Player = Network | BotSpec


@dataclass(frozen=True)
class Practice:
    """Games in which the network learns."""

    table: int
    deals: range
    network: Network
    coaching: float
    past_self: Network | None = None
    teacher: BotSpec | None = None
    field: BotSpec | None = None
    """If given, it plays all seats but one."""
    wanders: bool = False
    """Whether most games open with some moves at random."""
    meets_random: bool = False
    """Whether some are against `random`, lest it take all its cues from a good rival."""


@dataclass(frozen=True)
class Bout:
    """Games of a match."""

    table: int
    deals: range
    challenger: Player
    field: Player


class Gain(NamedTuple):
    """What the challenger gains on a deal, and the moves that the bots imagined in it."""

    wins: float
    rewards: float
    imagined: int


def _foresight(history: History, players: int) -> float:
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


class Classroom:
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
        if isinstance(player, BotSpec):
            return [make_bot(own.loaded, own.ruleset, player, table.rules) for _ in seats]
        judge, history = own.judge(player), player.history
        policies = (own.policy(judge, history.is_advised) for _ in seats)
        return [LearnedBot(policy, history.sharpness, 0.0) for policy in policies]

    def practise(self, job: Practice) -> Experience:
        own, players = self.perception(job.table), self.tables[job.table].players
        diary = Diary(_foresight(job.network.history, players))
        judge, history = own.judge(job.network), job.network.history
        teachers = self.bots(job.table, job.teacher) if job.teacher else [None] * players
        pupils = [Pupil(own.policy(judge, history.is_advised), diary, one) for one in teachers]
        other = None if own.ruleset.cooperative else job.field or job.past_self
        others = self.bots(job.table, other) if other else []
        rewards, moves = rewards_for(history, job.coaching), 0
        for deal in job.deals:
            bots: list[Bot] = list(pupils)
            if others and job.field:
                bots = [*others[: deal % players], pupils[0], *others[deal % players + 1 :]]
            elif others and deal % PAST_SELVES_APART == 0:
                bots[deal // PAST_SELVES_APART % players] = others[0]
            elif job.meets_random and deal % STRANGERS_APART == 1:
                bots = [RandomBot() for _ in pupils]
                bots[deal // STRANGERS_APART % players] = pupils[0]
            state = own.ruleset.start(seed := deal_seed(LEARNING_SEED, deal))
            if job.wanders and deal % 4 > 0:
                _wander(state, seed, round(history.moves_in_a_game))
            moves += play_briefly(state, bots, seed, history.most_moves)
            diary.close(state, rewards.of(state))
            state.free_memory()
        returns = np.full((len(diary.counts), SEATS), np.nan, np.float32)
        returns[:, :players] = _column(diary.returns, np.float64).reshape(-1, players)
        return Experience(
            sightings={
                POSITION: _sightings(own, POSITION, diary.position, diary.position_ends),
                MOVE: _sightings(own, MOVE, diary.moves, diary.move_ends),
            },
            counts=_column(diary.counts, np.int64),
            chosen=_column(diary.chosen, np.int64),
            handicaps=(_column(diary.handicaps, np.int64) / ONE).astype(np.float32),
            ratings=(_column(diary.ratings, np.int64) / ONE).astype(np.float32),
            values=_column(diary.values, np.float64),
            returns=returns,
            scores=diary.scores,
            leads=diary.leads,
            moves=moves,
        )

    def contest(self, job: Bout) -> list[Gain]:
        """One for each deal."""
        ruleset, players = self.perception(job.table).ruleset, self.tables[job.table].players
        ours, theirs = self.bots(job.table, job.challenger), self.bots(job.table, job.field)
        history = job.challenger.history if isinstance(job.challenger, Network) else History()
        rewards, results, imagined = rewards_for(history), [], list[int]()

        def play(deal: int, bots: list[Bot], seat: int) -> Any:
            state = ruleset.start(seed := deal_seed(MATCH_SEED, deal))
            play_briefly(state, bots, seed, history.most_moves)
            imagined.append(sum(bot.imagined for bot in bots))
            return np.array([state.wins()[seat], rewards.of(state)[seat]])

        for deal in job.deals:
            if ruleset.cooperative:
                gain = play(deal, ours, 0) - play(deal, theirs, 0)
            else:
                tables = ([*theirs[:n], ours[0], *theirs[n + 1 :]] for n in range(players))
                total = sum(play(deal, bots, seat) for seat, bots in enumerate(tables))
                gain = total / players - np.array([ruleset.fair_share(), 0])
            results.append(Gain(float(gain[0]), float(gain[1]), sum(imagined)))
            imagined.clear()
        return results

    def do(self, job: Practice | Bout) -> Any:
        self.make_room()
        with watched():
            return self.practise(job) if isinstance(job, Practice) else self.contest(job)
