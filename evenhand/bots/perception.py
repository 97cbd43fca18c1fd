"""Makes the bots that see a game by its features: `learned`, `expert` and `search`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from evenhand.bots import kernel
from evenhand.bots.guides import CLEAR_LEAD, LONGEST_FUTURE, Guide, HeuristicGuide, NetworkGuide
from evenhand.bots.learned import Judge, LearnedBot, Policy
from evenhand.bots.network import MOVE, POSITION, Network
from evenhand.bots.observation import Observer
from evenhand.bots.planning import PlanningBot
from evenhand.bots.playouts import Habits
from evenhand.bots.rewards import Rewards
from evenhand.bots.search import SearchBot
from evenhand.bots.traits import Folded, Traits
from evenhand.engine import Ruleset
from evenhand.engine.bot import Bot
from evenhand.games import LoadedGame
from evenhand.history import History
from evenhand.positions.scenario import usual_start

# In a game with no bot of its own, a future costs this much of the budget however long it is.
COST_OF_A_FUTURE = 1.5
MOVES_PLAYED_ON = 8
# Where there is no luck, each further future gains more, so `expert` takes more of them.
DEEPER = 3
SHARP = 4
OPENING_SHARE, LONGEST_OPENING = 0.15, 3
# An error of one point in a rating, as the network rates.
RATING_OF_A_POINT = 4.0

Stored = tuple[Path, int]
"""A file of networks, and the number of one."""

_read = lru_cache(8)(Network.read)


def rewards_for(history: History, shaping: float = 0.0) -> Rewards:
    spreads = history.score_spread, history.lead_spread
    return Rewards(history.usual_score, *spreads, shaping, history.slope)


class Perception:
    """How any network sees one ruleset. The bots at a table share it."""

    def __init__(self, loaded: LoadedGame, ruleset: Ruleset) -> None:
        with usual_start(ruleset):
            self.loaded, self.ruleset, self.observer = loaded, ruleset, Observer(ruleset)
        self.traits = Traits(ruleset.setup, loaded.code)
        self.names = {POSITION: self.observer.position.names, MOVE: self.observer.moves.names}
        self.judges: dict[Stored, Judge] = {}

    @classmethod
    def of(cls, loaded: LoadedGame, ruleset: Ruleset) -> Perception:
        own: Perception = ruleset.perception or cls(loaded, ruleset)
        ruleset.perception = own
        return own

    def size(self) -> int:
        """The features and the actions that it has met."""
        return sum(map(len, self.names.values())) + len(self.observer.known_moves)

    def judge(self, network: Network) -> Judge:
        rows = [Folded(self.traits, names, network, layer) for layer, names in self.names.items()]
        is_blind = network.history.is_seat_blind
        return Judge(self.observer, kernel.forward, network.layers, rows, is_blind)

    def policy(
        self, judge: Judge | None, history: History, weights: Mapping[str, float] | None = None
    ) -> Policy:
        adviser = None
        if history.is_advised and self.loaded.bot:
            adviser = self.loaded.own_bot(self.ruleset, weights or self.loaded.standard_weights())
        return Policy(self.observer, judge, adviser, rewards_for(history))

    def _stored(self, file: Stored, weights: Mapping[str, float]) -> tuple[Policy, History]:
        network = _read(*file)
        if file not in self.judges:
            self.judges[file] = self.judge(network)
        return self.policy(self.judges[file], network.history, weights), network.history

    def learned(self, file: Stored, weights: Mapping[str, float], noise: float) -> Bot:
        policy, history = self._stored(file, weights)
        if self.loaded.learned_plans:
            guide = NetworkGuide(policy, rewards_for(history), 0, LONGEST_FUTURE, SHARP)
            return PlanningBot(guide, history.sharpness, RATING_OF_A_POINT * noise)
        own_moves = history.moves_in_a_game / int(self.ruleset.players)
        opening = min(int(OPENING_SHARE * own_moves), LONGEST_OPENING)
        return LearnedBot(policy, history.sharpness, RATING_OF_A_POINT * noise, opening)

    def _guide(self, file: Stored | None, weights: Mapping[str, float]) -> tuple[Guide, Policy]:
        own, ruleset = self.loaded.bot, self.ruleset
        # Beyond two players, a game's own bot guides better than a network that is deaf to it.
        if file and (not own or ruleset.players <= 2 or _read(*file).history.is_advised):
            policy, history = self._stored(file, weights if own else {})
            bot = self.loaded.own_bot(ruleset, weights) if own else None
            fewest = 0 if self.loaded.cooperative else 1
            rounds = max(bot.rounds_to_judge, fewest) if bot else LONGEST_FUTURE
            moves = LONGEST_FUTURE if own else MOVES_PLAYED_ON
            return NetworkGuide(policy, rewards_for(history), rounds, moves, SHARP), policy
        if own:
            usual = self.loaded.standard_weights()
            bots = [self.loaded.own_bot(ruleset, usual) for _ in range(ruleset.players)]
            rewards = Rewards(0.0, 2 * CLEAR_LEAD, CLEAR_LEAD, 0.0, 0.0)
            policy = self.policy(None, History(is_advised=True), weights)
            return HeuristicGuide(rewards, bots), policy
        habits = Habits(ruleset, weights["horizon"])
        rewards = Rewards(0.0, habits.margin, habits.margin, 0.0, 0.0)
        return Guide(rewards, habits.horizon), self.policy(None, History())

    def searcher(
        self,
        file: Stored | None,
        weights: Mapping[str, float],
        noise: float,
        budget: int,
        is_deep: bool,
    ) -> SearchBot:
        counts_moves = self.loaded.bot is not None
        budget = budget if counts_moves else round(budget / COST_OF_A_FUTURE)
        guide, policy = self._guide(file, weights)
        bot = SearchBot(guide, policy, budget, counts_moves, RATING_OF_A_POINT * noise)
        bot.budget_without_luck *= DEEPER if is_deep else 1
        return bot
