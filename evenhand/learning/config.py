"""Every setting of learning."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from evenhand.bots.roster import BotSpec
from evenhand.engine.streams import Stream
from evenhand.history import History
from evenhand.learning.tables import Table

NETWORKS = 2
"""Each learns from deals of its own, so that their difference shows the luck of learning."""

GAMES_IN_A_LESSON, MOVES_IN_A_LESSON, SECONDS_IN_A_LESSON = 2000, 200_000, 6
FEWEST_LESSONS, MOST_LESSONS, LENGTHENING = 4, 16, 1.5
FEWEST_ROUNDS, FEWEST_GAMES = 8, 8
TABLES_IN_A_ROUND = 4
MOVES_FOR_A_GAME = 33
"""The default budget allows so many moves for each of its games, so longer games get fewer."""
FEATURES_IN_A_MOVE = 200
"""So many features take as long as a move does, and count as one."""
TIME_FOR_LESSONS = 0.85
"""The share of `minutes`. The rest is for the closing matches."""
LAST_RATE = 0.1
"""The rate of learning falls to this share, as the budget is spent or lessons gain nothing."""
MOVES_WITH_RANDOM = 1_000_000
"""Later it beats `random` whatever it does, and such games would teach it to idle when ahead."""
TESTED_SHARE = 0.15
MOST_AVERAGED = 32
READING_SHARE, READING_RATE = 0.06, 0.5
"""Of the course's games and rate: those of the rival that tests whether a network must bluff."""
MIXES_FROM, MIXES_A_BLUFF = 1.0, -2.0
"""The z-score of mixing against that rival. A short game with secrets has the benefit of doubt."""
KL_COEF, MOST_DAMPED = 2.0, 20
"""Bluffs chase each other round. That matters most where a game has few choices."""


class Method(NamedTuple):
    rate: float
    barrier: float
    """The pull towards trying every action. Unlike entropy's, it lasts when one is all but lost."""
    epochs: int
    rows: int
    entropy: float = 0.0
    kl_coef: float = 0.0
    """The pull towards how it played as the lesson began. It damps play that goes in circles."""
    moves_in_a_round: int = 16_000
    gae_lambda: float | None = None
    """None suits it to the length of the game."""
    slope: float = 0.0
    """As `Rewards` has it."""
    tries: int = 0
    """The actions that are tried on a copy at each decision."""
    rating_of_a_value: float = 0.0
    """What a copy that is worth a whole win adds to the rating of its action."""
    most_kept: int = 512
    """The candidates of a decision that are learnt from."""


BY_OUTCOMES = Method(rate=2.5e-3, barrier=0.03, epochs=2, rows=512)
BY_ESTIMATES = Method(
    rate=2e-3, barrier=0.005, epochs=2, rows=256, moves_in_a_round=4000, gae_lambda=0.8,
    slope=0.5, most_kept=12,
)  # fmt: skip
BY_AFTERSTATES = BY_ESTIMATES._replace(rate=3e-3, barrier=0.01, tries=6, rating_of_a_value=40.0)
"""It finds a plan soonest, but is only as good as the estimates, so a course just begins so."""
SECOND_METHOD_FROM = 0.3
"""As a share of the budget. It begins sooner if half the course's patience is used up."""
BY_IMITATION = BY_AFTERSTATES._replace(epochs=4, gae_lambda=0.92, tries=0)
AFTER_A_TEACHER = BY_ESTIMATES._replace(rate=6e-4, barrier=0.002, gae_lambda=0.97)
"""Long steps, or estimates that see only the short run, would soon undo what was imitated."""
IMITATING = 0.25
"""The share of the lessons. Since the first are short, it is an eighth of the budget."""
IN_A_GAME_OF_BLUFFS = Method(
    rate=2.5e-3, barrier=0.01, epochs=2, rows=512, moves_in_a_round=8000, slope=0.5, most_kept=12
)
"""In a short game with secrets, a copy would urge the best reply where play should be mixed."""
# A game with a bot of its own is quick to play, and its network starts from good play.
BY_ADVICE = Method(rate=1.5e-3, barrier=0.0, epochs=1, rows=2048, entropy=0.002)
GENTLY = 0.3
"""A network that has learnt already would lose more by long steps than it gained."""
TRIED_WITHIN = 6.0

Tell = Callable[[int, int, bool], None]
"""Hears the games played, the most that there will be, and whether they are those of matches."""


@dataclass(frozen=True)
class TrainConfig:
    tables: Sequence[Table]
    history: History
    """What each network's history begins with."""
    games: float
    moves: float = math.inf
    """Long games spend the budget sooner."""
    seconds: float = math.inf
    networks: int = NETWORKS
    start: Path | None = None
    teacher: BotSpec | None = None
    """The first lessons imitate it."""
    opponent: BotSpec | None = None
    """If given, the networks learn to beat it, in place of themselves."""
    rival: BotSpec | None = None
    """Each finished network plays a match against it."""
    is_to_guide: bool = False
    """Whether `expert` may want it. It then plays a second match, as the guide of a search."""
    is_cooperative: bool = False
    fair_share: float = 0.5
    has_secrets: bool = True
    """Whether a seat knows something that a rival does not."""
    meets_random: bool = False
    wanders: bool = False
    """Whether most games of practice open with some moves at random."""
    methods: Sequence[Method] = (BY_OUTCOMES,)
    """It begins with the first, and ends with the last."""
    comparable: Mapping[str, int] = field(default_factory=dict)
    """The kinds of action that can be tried on a copy, each with its group."""
    is_patient: bool = False
    is_refining: bool = False
    """Whether the networks that it starts from had finished learning."""

    @property
    def patience(self) -> int:
        """So many lessons that gain nothing end the course."""
        return 8 if self.is_patient else 2 if self.is_refining else 4

    @property
    def lessons(self) -> int:
        lessons = min(
            self.games / GAMES_IN_A_LESSON,
            self.moves / MOVES_IN_A_LESSON,
            self.seconds / SECONDS_IN_A_LESSON,
        )
        return min(max(round(lessons), FEWEST_LESSONS), MOST_LESSONS)

    def end_of(self, lesson: int) -> float:
        """As a share of the budget. The first are short, so that an easy game is soon done."""
        return math.pow(lesson / self.lessons, LENGTHENING)

    def spent(self, games: int, moves: int, seconds: float) -> float:
        return max(
            games / self.games, moves / self.moves, seconds / self.seconds / TIME_FOR_LESSONS
        )

    def imitates(self, history: History) -> bool:
        """In the next lesson."""
        return bool(self.teacher) and len(history.lessons) < round(IMITATING * self.lessons)

    def is_a_bluff(self, history: History) -> bool:
        return self.has_secrets and history.moves_in_a_game < MOST_DAMPED

    def method(self, history: History) -> Method:
        method = self.methods[history.method]
        if history.teacher and method.slope:
            return BY_IMITATION if self.imitates(history) else AFTER_A_TEACHER
        return IN_A_GAME_OF_BLUFFS if self.is_a_bluff(history) and method.slope else method

    def seed_of(self, network: int, purpose: str) -> int:
        """No study's deals come from it, so none of these games is ever reported on."""
        return Stream(self.history.seed, f"learning: {purpose}", network).new_seed()
