"""How a network was trained, and what its tests showed. It is stored with the network."""

from __future__ import annotations

import math
import zipfile
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

NOTES = "history"
SHIPPED_NETWORK = "shipped"
OWN_SEARCH, HALF_WAY = "own search", "half-way"
# The gains in a share of the wins that show poor play: a probe's, and that of the last lessons.
MUCH_STRONGER, STILL_IMPROVING = 0.2, 0.1


class Match(Struct, frozen=True):
    """One bot at a table of another, in every seat. In a co-operative game, a team of each."""

    games: int = 0
    gain: float = 0.0
    """Its share of the wins, less the fair share or less that of the other's team."""
    error: float = 1.0
    """The standard error of the gain."""
    fair: float = 0.0

    @classmethod
    def pooled(cls, matches: Sequence[Match]) -> Match:
        games = sum(one.games for one in matches)
        gain = sum(one.games * one.gain for one in matches) / games
        error = math.hypot(*(one.games * one.error for one in matches)) / games
        return cls(games, gain, error, matches[0].fair)

    @property
    def ends(self) -> tuple[float, float]:
        """Of the gain's 95% interval. A clean sweep of a few games still leaves room for doubt."""
        reach = max(1.96 * self.error, 2 / (self.games + 1))
        return max(self.gain - reach, -self.fair or -1), min(self.gain + reach, 1 - self.fair)

    @property
    def side(self) -> int:
        """1 if it is clearly the stronger, -1 if clearly the weaker, and otherwise 0."""
        low, high = self.ends
        return (low > 0) - (high < 0)


class Lesson(Struct, frozen=True):
    """A stretch of learning, and a match against the network as it was before."""

    games: int
    moves: int
    match: Match
    gained: bool
    seconds: float = 0.0
    """Kept only if the budget is in minutes."""


class History(Struct, frozen=True, kw_only=True):
    game: str = ""
    tables: list[str] = []
    """A fingerprint of each table that it learnt at: its code, rules, components and players."""
    parts: list[str] = []
    """One of each switch, row and word there, by which the nearest network is found."""
    codes: list[str] = []
    budget: int = 0
    """The most games that it, or a network before it, was allowed."""
    seed: int = -1
    teacher: str = ""
    """A fingerprint of the bot that the study had it imitate."""
    name: str = ""
    """In a study's record: what its bots call the network."""
    is_advised: bool = False
    """Whether it is told how the game's own bot rates each action."""
    earlier_games: int = 0
    """Those that the networks before it had played."""
    lessons: list[Lesson] = []
    unpractised: int = 0
    """The tables that its budget did not reach."""
    levelled_off: bool = False
    sharpness: int = 1
    """Its ratings are multiplied by this before it draws an action."""
    rounds: int = 0
    moves_in_a_game: float = 500.0
    usual_score: float = 0.0
    score_spread: float = 1.0
    lead_spread: float = 1.0
    slope: float = 0.0
    """As `Rewards` has it."""
    method: int = 0
    """The place of the one that it learns by, among those of its course."""
    is_seat_blind: bool = False
    matches: dict[str, Match] = {}
    """Against `search`, or the game's own `standard`."""
    guiding: Match | None = None
    """Of a `search` that it guides, against one that knows only the rules."""
    probes: dict[str, Match] = {}
    """Of `greedy` and its OWN_SEARCH against it, and of it against itself at HALF_WAY."""
    others: list[History] = []
    """Those of the other networks in its file."""

    @property
    def all(self) -> list[History]:
        return [self, *self.others]

    @property
    def idle_lessons(self) -> int:
        """Each test is noisy, so a lesson that gains makes up for an earlier one that did not."""
        idle = 0
        for lesson in self.lessons:
            idle = max(idle - 1, 0) if lesson.gained else idle + 1
        return idle

    @property
    def seconds(self) -> float:
        return sum(lesson.seconds for lesson in self.lessons)

    @property
    def is_shipped(self) -> bool:
        return self.name.startswith(SHIPPED_NETWORK)

    @property
    def games(self) -> int:
        return sum(lesson.games for lesson in self.lessons)

    @property
    def moves(self) -> int:
        return sum(lesson.moves for lesson in self.lessons)

    @property
    def most_moves(self) -> int:
        """A game in learning that lasts longer is stopped as it stands."""
        return min(max(round(3 * self.moves_in_a_game), 1000), 10_000)

    def carried_into(self, new: History) -> History:
        """For a network that goes on to learn something else."""
        return msgspec.structs.replace(
            self, game=new.game, tables=new.tables, parts=new.parts, codes=new.codes,
            budget=max(self.budget, new.budget), seed=new.seed, is_seat_blind=new.is_seat_blind,
            teacher=new.teacher, lessons=[], matches={}, guiding=None, probes={}, others=[],
            earlier_games=self.earlier_games + self.games, levelled_off=False, sharpness=1,
        )  # fmt: skip

    @property
    def all_matches(self) -> dict[str, Match]:
        return _pooled([one.matches for one in self.all])

    @property
    def all_probes(self) -> dict[str, Match]:
        return _pooled([one.probes for one in self.all])

    @property
    def all_guiding(self) -> Match | None:
        matches = [one.guiding for one in self.all if one.guiding]
        return Match.pooled(matches) if matches else None

    @property
    def is_the_stronger(self) -> bool:
        """It is by far the quicker, so it gives way only to a bot that clearly beats it."""
        return all(match.side >= 0 for match in self.all_matches.values())

    @property
    def is_the_better_guide(self) -> bool:
        """A search trusts its estimates, so it must have won clearly."""
        matches = filter(None, (*self.all_matches.values(), self.all_guiding))
        return all(match.side > 0 for match in matches)

    @property
    def is_finished(self) -> bool:
        """Whether its course came to an end, and it was no longer gaining much by then."""
        return bool(self.matches) and HALF_WAY not in self.weaknesses

    @property
    def weaknesses(self) -> dict[str, Match]:
        """The probes that show it to play poorly."""
        return {
            name: match
            for name, match in self.all_probes.items()
            if match.side > 0
            and match.gain >= (STILL_IMPROVING if name == HALF_WAY else MUCH_STRONGER)
        }


def _pooled(each: Sequence[dict[str, Match]]) -> dict[str, Match]:
    names = dict.fromkeys(name for own in each for name in own)
    return {name: Match.pooled([own[name] for own in each if name in own]) for name in names}


def read_history(file: Path) -> History | None:
    """None if the network is missing or damaged."""
    try:
        with zipfile.ZipFile(file) as archive:
            return msgspec.json.decode(archive.read(NOTES), type=History)
    except (OSError, KeyError, ValueError, zipfile.BadZipFile):
        return None
