"""A course of learning: lessons of self-play, until the budget is spent or they no longer gain.

Each lesson starts from the file that the last one wrote, so a course that is killed and taken up
again ends just as one that never stopped.
"""

from __future__ import annotations

import math
import shutil
import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from evenhand.bots.network import Network
from evenhand.bots.perception import SHARP
from evenhand.bots.roster import SEARCH, STANDARD, BotSpec
from evenhand.learning.classroom import Bout, Gain, Player, Practice
from evenhand.learning.experience import Experience
from evenhand.learning.ppo import FROM_NOTHING, Method, Optimiser
from evenhand.learning.tables import Table
from evenhand.lessons import History, Lesson, Match, read_history

GAMES_IN_A_LESSON, MOVES_IN_A_LESSON = 2000, 135_000
FEWEST_LESSONS, MOST_LESSONS = 4, 16
MOVES_IN_A_ROUND = 16_000
MOVES_FOR_A_GAME = 11
"""The default budget allows so many moves for each of its games, so longer games get fewer."""
CHOICES_IN_A_MOVE = 12
"""Moves that offer more than this count for more, since they take longer."""
FEWEST_ROUNDS, FEWEST_GAMES = 8, 8
TABLES_IN_A_ROUND = 4
# The rate of learning falls to this share, as the budget is spent or lessons gain nothing.
LAST_RATE = 0.1
TESTED_SHARE = 0.15
MOST_AVERAGED = 32
# In a game with secrets, the share of the wins that is worth being predictable for.
WORTH_A_HABIT = 0.02
# Bluffs chase each other round. That matters most where a seat makes few choices in a game.
MAGNET, MOST_DAMPED = 2.0, 20
MATCH_STAGES = (2, 4, 10, 16, 32)
IMAGINED_IN_A_MATCH = 5_000_000
"""The budget of a match against search, in the moves that it imagines."""
QUICK_MATCH = 20
"""A match against a game's own bot can be so many times as long as one against search."""

Tell = Callable[[int, int, bool], None]
"""Hears the games played, the most that there will be, and whether they are the closing match's."""


@dataclass(frozen=True)
class Syllabus:
    tables: Sequence[Table]
    history: History
    """What the network's history begins with."""
    games: int
    moves: float = math.inf
    """Long games spend the budget sooner."""
    start: Path | None = None
    teacher: BotSpec | None = None
    """The first lesson imitates it."""
    field: BotSpec | None = None
    """If given, the network learns to beat it, in place of itself."""
    rival: BotSpec | None = None
    """The finished network plays a match against it."""
    is_to_guide: bool = False
    """Whether `expert` may want it. It then plays a second match, as the guide of a search."""
    is_cooperative: bool = False
    fair_share: float = 0.5
    has_secrets: bool = True
    """Whether a seat knows something that a rival does not."""
    meets_random: bool = False
    wanders: bool = False
    """Whether most games of practice open with some moves at random."""
    method: Method = FROM_NOTHING
    patience: int = 4
    """So many lessons that gain nothing end the course."""

    @property
    def lessons(self) -> int:
        lessons = min(self.games / GAMES_IN_A_LESSON, self.moves / MOVES_IN_A_LESSON)
        return min(max(round(lessons), FEWEST_LESSONS), MOST_LESSONS)


def _shares(deals: range, count: int) -> list[range]:
    edges = [deals.start + len(deals) * n // count for n in range(count + 1)]
    return [range(edges[n], edges[n + 1]) for n in range(count) if edges[n] < edges[n + 1]]


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    return statistics.fmean(values), statistics.stdev(values) / math.sqrt(len(values))


class Course:
    def __init__(
        self,
        syllabus: Syllabus,
        target: Path,
        play: Callable[[list[Any]], Iterable[Any]],
        cores: int,
        tell: Tell,
    ) -> None:
        """`play` has classrooms do jobs."""
        self.syllabus, self.target, self.play, self.cores = syllabus, target, play, cores
        self.tell, self.folder = tell, target.with_suffix(".lessons")
        self.tables = tables = range(len(syllabus.tables))
        # A lesson gets round them all, if its budget allows a game at each.
        spread = math.ceil(len(tables) / FEWEST_ROUNDS)
        self.tables_in_a_round = max(min(len(tables), TABLES_IN_A_ROUND), spread)

    def file(self, lesson: int) -> Path:
        return self.folder / f"{lesson}.npz"

    def spent(self, games: int, moves: int) -> float:
        return max(games / self.syllabus.games, moves / self.syllabus.moves)

    def jobs(self, tables: Sequence[int], deals: range) -> list[tuple[int, range]]:
        """Which table a deal is played at never depends on the number of cores."""
        return [
            (table, part)
            for table, own in zip(tables, _shares(deals, len(tables)), strict=False)
            for part in _shares(own, math.ceil(self.cores / len(tables)))
        ]

    def gains(self, one: Player, other: Player, tables: Sequence[int], deals: range) -> list[Gain]:
        bouts = [Bout(table, own, one, other) for table, own in self.jobs(tables, deals)]
        return [gain for gains in self.play(bouts) for gain in gains]

    def games_in_a_deal(self, table: int) -> int:
        return 2 if self.syllabus.is_cooperative else self.syllabus.tables[table].players

    def test(self, new: Network, old: Network, games: int, first: int) -> tuple[Match, bool]:
        """Whether the new one is the better, by more than a standard error."""
        tables = [n % len(self.tables) for n in range(first, first + TABLES_IN_A_ROUND)]
        each = statistics.fmean(map(self.games_in_a_deal, tables))
        deals = range(start := (first + 1) << 20, start + max(round(games / each), len(tables)))
        if (field := self.syllabus.field) and not self.syllabus.is_cooperative:
            pairs = zip(*(self.gains(n, field, tables, deals) for n in (new, old)), strict=True)
            gains = [Gain(a.wins - b.wins, a.rewards - b.rewards, 0) for a, b in pairs]
        else:
            gains = self.gains(new, old, tables, deals)
        gain, error = _mean_and_error([one.rewards for one in gains])
        wins = _mean_and_error([one.wins for one in gains])
        return Match(round(len(deals) * each), *wins), gain > error

    def rival_match(self, player: Player, rival: BotSpec, moves_in_a_game: float) -> Match:
        """At the first table. The rival may be slow, so it stops as soon as the result is plain."""
        gains, each, match = list[Gain](), self.games_in_a_deal(0), Match()
        scale = QUICK_MATCH if rival.bot == STANDARD else 1
        stages = [max(2 * scale * stage // each, 2) for stage in MATCH_STAGES]
        for number, stage in enumerate(stages):
            self.tell(match.games, sum(stages) * each, True)
            gains += self.gains(player, rival, [0], range(len(gains), len(gains) + stage))
            fair = 0.0 if self.syllabus.is_cooperative else self.syllabus.fair_share
            (gain, error), games = _mean_and_error([x.wins for x in gains]), len(gains) * each
            # A few deals may agree by luck, and each stage is another chance of that.
            match = Match(games, gain, max(error, math.sqrt(fair * (1 - fair) / games)), fair)
            is_long = match.games * moves_in_a_game > scale * MOVES_IN_A_ROUND / 2
            cost = sum(one.imagined for one in gains) / len(gains) * sum(stages[: number + 2])
            is_plain = match.side and abs(match.gain) > 3 * match.error
            if cost > IMAGINED_IN_A_MATCH or (number and (is_long or is_plain)):
                break
        return match

    def practise(
        self, network: Network, lesson: int, games: int, coaching: float
    ) -> tuple[list[Experience], int]:
        """One round, after so many games of the course. Gives the number of its own too."""
        syllabus, history = self.syllabus, network.history
        count = self.tables_in_a_round
        tables = [(history.rounds * count + n) % len(self.tables) for n in range(count)]
        most = syllabus.games / syllabus.lessons / FEWEST_ROUNDS
        size = max(
            round(min(MOVES_IN_A_ROUND / history.moves_in_a_game, most)), FEWEST_GAMES, count
        )
        deals = range(first := history.earlier_games + games, first + size - size % count)
        pupil, teacher = network.copy(), syllabus.teacher if lesson == 1 else None
        past = Network.read(self.file(1 + history.rounds % (lesson - 1))) if lesson > 1 else None
        company = syllabus.field, syllabus.wanders, syllabus.meets_random
        jobs = [
            Practice(table, own, pupil, coaching, past, teacher, *company)
            for table, own in self.jobs(tables, deals)
        ]
        return list(self.play(jobs)), len(deals)

    def lesson(self, number: int) -> None:
        syllabus, network = self.syllabus, Network.read(self.file(number - 1))
        before, optimiser = network.history, Optimiser(network, number)
        games, moves, imitates = before.games, before.moves, number == 1 and bool(syllabus.teacher)
        idle = sum(not lesson.gained for lesson in before.lessons)
        cooling = LAST_RATE ** (idle / syllabus.patience)
        steps: list[Network] = []
        while (
            spent := self.spent(games, moves)
        ) < number / syllabus.lessons or not optimiser.rounds:
            self.tell(games, round(games / spent) if spent else syllabus.games, False)
            is_new = syllabus.method is FROM_NOTHING
            parts, played = self.practise(network, number, games, is_new * max(1 - 4 * spent, 0))
            rate = syllabus.method.rate * min(1 - (1 - LAST_RATE) * spent, cooling)
            choices = sum(len(part.counts) for part in parts) / sum(len(p.scores) for p in parts)
            is_damped = syllabus.has_secrets and not imitates and choices < MOST_DAMPED
            magnet = is_damped * MAGNET / max(choices, 1) ** 1.5
            optimiser.learn(parts, syllabus.method._replace(rate=rate, magnet=magnet), imitates)
            made, weighed = sum(p.moves for p in parts), sum(p.choices for p in parts)
            games, moves = games + played, moves + max(made, weighed // CHOICES_IN_A_MOVE)
            network.history = _with_averages(network.history, parts, played)
            steps = [*steps[1 - MOST_AVERAGED :], network.copy()]
        # Once it gains little, most of each step is luck, which their mean cancels.
        if idle or 4 * number > 3 * syllabus.lessons:
            network = _mean_of(steps)
        games, moves = games - before.games, moves - before.moves
        earlier = Network.read(self.file(max(number - 2, 0)))
        match, gained = self.test(network.copy(), earlier, round(games * TESTED_SHARE), number)
        unpractised = before.unpractised if before.lessons else len(self.tables)
        network.history = replace(
            network.history,
            lessons=[*before.lessons, Lesson(games, moves, match, gained or imitates)],
            unpractised=max(unpractised - optimiser.rounds * self.tables_in_a_round, 0),
            levelled_off=idle + (not (gained or imitates)) >= syllabus.patience,
        )
        network.write(self.file(number))

    def enrol(self) -> None:
        history = self.syllabus.history
        if self.syllabus.start:
            network = Network.read(self.syllabus.start)
            network.history = network.history.carried_into(history)
        else:
            network = Network.untrained(history)
        network.write(self.file(0))

    def graduate(self, network: Network) -> None:
        if self.syllabus.start and not any(one.gained for one in network.history.lessons):
            history, network = network.history, Network.read(self.file(0))
            network.history = history
        history, sharp = network.history, network.copy()
        sharp.history = replace(history, sharpness=SHARP)
        games = max(round(2 * TESTED_SHARE * history.games / len(history.lessons)), FEWEST_GAMES)
        # Mixing pays only to hide a secret, and a bot that stops doing so then gains nothing.
        match = (
            self.test(sharp, network, games, MOST_LESSONS + 1)[0]
            if self.syllabus.has_secrets
            else None
        )
        if not match or (match.side > 0 and match.gain > WORTH_A_HABIT):
            network = sharp
        if rival := self.syllabus.rival:
            match, guiding = self.rival_match(network, rival, history.moves_in_a_game), None
            if self.syllabus.is_to_guide and rival.bot == SEARCH and match.side > 0:
                # Processes keep a network by its file's name, so this one has a name of its own.
                network.write(file := self.file(MOST_LESSONS + 1))
                guided = BotSpec(SEARCH, network=file)
                guiding = self.rival_match(guided, rival, history.moves_in_a_game)
            network.history = replace(network.history, matches={rival.name: match}, guiding=guiding)
        network.write(self.target)
        shutil.rmtree(self.folder)

    def run(self) -> None:
        if not read_history(self.file(0)):
            self.enrol()
        # With several threads, the sums of a product would depend on how many.
        with threadpool_limits(1):
            for number in range(1, self.syllabus.lessons + 1):
                if not read_history(self.file(number)):
                    self.lesson(number)
                network = Network.read(self.file(number))
                history = network.history
                if history.levelled_off or self.spent(history.games, history.moves) >= 1:
                    break
        self.graduate(network)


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

    return replace(
        history,
        rounds=history.rounds + 1,
        moves_in_a_game=moved(history.moves_in_a_game, max(sum(p.moves for p in parts) / games, 1)),
        usual_score=moved(history.usual_score, statistics.fmean(scores)),
        score_spread=moved(history.score_spread, max(statistics.pstdev(scores), 0.5)),
        lead_spread=moved(history.lead_spread, max(statistics.pstdev(leads), 0.5)),
    )
