"""Trains one network: lessons of self-play, until the budget is spent or they no longer gain.

Each lesson starts from the file that the last one wrote, so a course that is killed and taken up
again ends just as one that never stopped.
"""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Sequence
from dataclasses import replace as changed
from pathlib import Path

from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from evenhand.bots.network import Network
from evenhand.bots.perception import SHARP
from evenhand.bots.roster import GREEDY, SEARCH, STANDARD, BotSpec
from evenhand.history import HALF_WAY, OWN_SEARCH, History, Lesson, Match, read_history
from evenhand.learning import config as c
from evenhand.learning.checkpoints import FINISHED, starting_point
from evenhand.learning.experience import Experience
from evenhand.learning.matches import Play, Referee, shared_out
from evenhand.learning.ppo import Optimiser
from evenhand.learning.rollouts import Player, Rollout

# The budgets of matches, in the moves that bots imagine. Those of a network's search cost most.
AGAINST_SEARCH, AGAINST_ITS_OWN = 1_200_000, 150_000
OWN_SEARCH_BUDGET = 60
QUICK_MATCH = 20
"""A match between quick bots can be so many times as long as one against search."""


class Trainer:
    def __init__(
        self, config: c.TrainConfig, number: int, folder: Path, play: Play, cores: int, tell: c.Tell
    ) -> None:
        """`number` tells this network from the others, and `folder` takes its lessons."""
        opponent = config.opponent and changed(config.opponent, opinion=number)
        self.config = config = changed(config, opponent=opponent)
        self.number, self.folder = number, folder
        self.play, self.cores, self.tell = play, cores, tell
        self.referee = Referee(config, config.seed_of(number, "matches"), play, cores, tell)
        # A lesson gets round all the tables, if its budget allows a game at each.
        spread = math.ceil(len(config.tables) / c.FEWEST_ROUNDS)
        self.tables_in_a_round = max(min(len(config.tables), c.TABLES_IN_A_ROUND), spread)

    def file(self, lesson: int | str) -> Path:
        return self.folder / f"{lesson}.npz"

    def play_a_round(
        self, network: Network, method: c.Method, games: int, shaping: float, rival: Player | None
    ) -> tuple[list[Experience], int]:
        """After so many games of the course. Gives the number of its own too."""
        config, history, count = self.config, network.history, self.tables_in_a_round
        tables = [(history.rounds * count + n) % len(config.tables) for n in range(count)]
        most = config.games / config.lessons / c.FEWEST_ROUNDS
        size = round(min(method.moves_in_a_round / history.moves_in_a_game, most))
        size = max(size, c.FEWEST_GAMES, count)
        deals = range(first := history.earlier_games + games, first + size - size % count)
        done = len(history.lessons)
        job = Rollout(
            0, config.seed_of(self.number, "deals"), deals, network.copy(), method, shaping,
            comparable=config.comparable,
            past_self=Network.read(self.file(1 + history.rounds % done)) if done else None,
            teacher=config.teacher if config.imitates(history) else None,
            opponent=rival, wanders=config.wanders,
            meets_random=config.meets_random and history.moves < c.MOVES_WITH_RANDOM,
        )  # fmt: skip
        shares = shared_out(tables, deals, self.cores)
        return list(self.play([changed(job, table=n, deals=own) for n, own in shares])), len(deals)

    def practised(self, number: int, place: int) -> tuple[list[Network], Lesson]:
        """The last steps of the lesson of this number, by the method in this place."""
        config, network = self.config, Network.read(self.file(number - 1))
        before, began = replace(network.history, method=place), time.monotonic()
        method = config.method(before)
        network.history = replace(before, slope=method.slope)
        optimiser = Optimiser(network, config.seed_of(self.number, f"lesson {number}"))
        games, moves, seconds = before.games, before.moves, before.seconds
        imitates, is_new = config.imitates(before), not before.earlier_games
        cooling = c.LAST_RATE ** (before.idle_lessons / config.patience)
        rate, steps = method.rate * (c.GENTLY if config.is_refining else 1), list[Network]()
        while (spent := config.spent(games, moves, seconds)) < config.end_of(number) or not steps:
            self.tell(games, round(games / spent) if spent else 0, False)
            shaping = (is_new and method is not c.BY_ADVICE) * max(1 - 4 * spent, 0)
            parts, played = self.play_a_round(network, method, games, shaping, config.opponent)
            choices = sum(part.decisions for part in parts) / sum(len(p.scores) for p in parts)
            is_damped = config.has_secrets and not imitates and choices < c.MOST_DAMPED
            now = method._replace(
                rate=rate * min(1 - (1 - c.LAST_RATE) * min(spent, 1), cooling),
                kl_coef=is_damped * c.KL_COEF / max(choices, 1) ** 1.5,
            )
            optimiser.learn(parts, now, imitates)
            features = sum(part.features for part in parts) // c.FEATURES_IN_A_MOVE
            games, moves = games + played, moves + features + sum(x.moves + x.copies for x in parts)
            if config.seconds < math.inf:  # Otherwise the same run gives the same file.
                seconds = before.seconds + (time.monotonic() - began) * (1 + c.TESTED_SHARE / 2)
            network.history = _with_averages(network.history, parts, played)
            steps = [*steps[1 - c.MOST_AVERAGED :], network.copy()]
        unpractised = before.unpractised if before.lessons else len(config.tables)
        unpractised = max(unpractised - optimiser.rounds * self.tables_in_a_round, 0)
        steps[-1].history = replace(network.history, unpractised=unpractised)
        own = games - before.games, moves - before.moves
        return steps, Lesson(*own, Match(), imitates, seconds - before.seconds)

    def lesson(self, number: int) -> None:
        config, before = self.config, Network.read(self.file(number - 1)).history
        is_due = config.end_of(number - 1) >= c.SECOND_METHOD_FROM
        is_idle = 2 * before.idle_lessons >= config.patience
        place = len(config.methods) - 1 if is_due or is_idle else before.method
        steps, lesson = self.practised(number, place)
        games, is_late = round(lesson.games * c.TESTED_SHARE), 4 * number > 3 * config.lessons
        # Once it gains little, most of each step is luck, which their mean cancels.
        network = _mean_of(steps if before.idle_lessons or is_late else steps[-1:]).copy()
        earlier = Network.read(self.file(max(number - 2, 0)))
        match, z_score = self.referee.test(network, earlier, games, number, config.opponent)
        lesson = replace(lesson, match=match, gained=lesson.gained or z_score > 1)
        history = replace(network.history, lessons=[*before.lessons, lesson])
        network.history = replace(history, levelled_off=history.idle_lessons >= config.patience)
        network.write(self.file(number))

    def begin(self) -> None:
        config = self.config
        if start := starting_point(config.start, self.number):
            network, history = start, start.history.carried_into(config.history)
            network.history = replace(history, method=min(history.method, len(config.methods) - 1))
        else:
            network = Network.untrained(config.history, config.seed_of(self.number, "weights"))
            # Rewards are in units of how games end, which it must know before it learns.
            parts, played = self.play_a_round(network, config.methods[-1], 0, 0.0, config.opponent)
            network.history = replace(_with_averages(config.history, parts, played), rounds=0)
        network.write(self.file(0))

    def reader_of(self, sharp: Network) -> Network:
        """A copy that has practised against it for a short while, and so knows its habits."""
        config, reader, history = self.config, sharp.copy(), sharp.history
        method, games = config.method(history), history.games
        method = method._replace(rate=method.rate * c.READING_RATE, tries=0)
        optimiser = Optimiser(reader, config.seed_of(self.number, "reader"))
        while games < (1 + c.READING_SHARE) * history.games:
            self.tell(history.games, history.games, False)
            parts, played = self.play_a_round(reader, method, games, 0.0, sharp)
            optimiser.learn(parts, method, False)
            reader.history = replace(reader.history, rounds=reader.history.rounds + 1)
            games += played
        return reader.copy()

    def sharpened(self, network: Network) -> Network:
        """It goes on mixing its moves only if that pays against a rival who knows its habits."""
        config, history, sharp = self.config, network.history, network.copy()
        sharp.history = replace(history, sharpness=SHARP)
        if config.opponent or not config.has_secrets:
            return sharp
        games = round(2 * c.TESTED_SHARE * history.games / len(history.lessons))
        reader, games = self.reader_of(sharp), max(games, c.FEWEST_GAMES)
        _, z_score = self.referee.test(network, sharp, games, 0, reader)
        least = c.MIXES_A_BLUFF if config.is_a_bluff(history) else c.MIXES_FROM
        return network if z_score > least else sharp

    def tested(self, network: Network, rival: BotSpec) -> History:
        history, play = network.history, self.referee.match
        if rival.bot == STANDARD:
            return replace(history, matches={rival.name: play(network, rival, QUICK_MATCH, 0)})
        network.write(file := self.file("guide"))
        own_search = BotSpec(SEARCH, budget=OWN_SEARCH_BUDGET, network=file)
        probes = {GREEDY: play(BotSpec(GREEDY), network, 2, AGAINST_ITS_OWN, True)}
        if not history.levelled_off:
            earlier = Network.read(
                self.file(round(0.5 ** (1 / c.LENGTHENING) * len(history.lessons)))
            )
            earlier.history = replace(earlier.history, sharpness=history.sharpness)
            probes[HALF_WAY] = play(network, earlier, QUICK_MATCH // 2, 0, True)
        probes[OWN_SEARCH] = play(own_search, network, 1, AGAINST_ITS_OWN, True)
        match, guiding = play(network, rival, 1, AGAINST_SEARCH), None
        if self.config.is_to_guide and match.gain > 0:
            guiding = play(BotSpec(SEARCH, network=file), rival, 1, AGAINST_SEARCH)
        return replace(history, matches={rival.name: match}, guiding=guiding, probes=probes)

    def finish(self, network: Network) -> None:
        last = network.history
        if self.config.is_refining and last.idle_lessons == len(last.lessons):
            network = Network.read(self.file(0))
            network.history = replace(
                network.history, lessons=last.lessons, levelled_off=last.levelled_off,
                unpractised=last.unpractised,
            )  # fmt: skip
        network = self.sharpened(network)
        if self.config.rival:
            network.history = self.tested(network, self.config.rival)
        network.write(self.file(FINISHED))

    def run(self) -> None:
        if read_history(self.file(FINISHED)):
            return
        if not read_history(self.file(0)):
            self.begin()
        # With several threads, the sums of a product would depend on how many.
        with threadpool_limits(1):
            for number in range(1, self.config.lessons + 1):
                if not read_history(self.file(number)):
                    self.lesson(number)
                network = Network.read(self.file(number))
                own = network.history
                if own.levelled_off or self.config.spent(own.games, own.moves, own.seconds) >= 1:
                    break
        self.finish(network)


def _mean_of(networks: Sequence[Network]) -> Network:
    last = networks[-1].copy()
    for name, weights in last.weights.items():
        weights[:] = 0
        for network in networks:
            weights[: len(network.weights[name])] += network.weights[name] / len(networks)
    return last


def _with_averages(history: History, parts: Sequence[Experience], games: int) -> History:
    """Running means of how long the games are, and of how they end."""
    scores = [score for part in parts for score in part.scores]
    leads = [lead for part in parts for lead in part.leads]
    share = max(1 / (history.rounds + 1), 0.1)

    def moved(old: float, new: float) -> float:
        return old + share * (new - old)

    # A team may come to score much the same every time.
    least = max(abs(statistics.fmean(leads)) / 10, 0.5)
    return replace(
        history,
        rounds=history.rounds + 1,
        moves_in_a_game=moved(history.moves_in_a_game, max(sum(p.moves for p in parts) / games, 1)),
        usual_score=moved(history.usual_score, statistics.fmean(scores)),
        score_spread=moved(history.score_spread, max(statistics.pstdev(scores), 0.5)),
        lead_spread=moved(history.lead_spread, max(statistics.pstdev(leads), least)),
    )
