"""How a network was trained, and what its tests showed. It is stored with the network."""

from __future__ import annotations

import zipfile
from pathlib import Path

import msgspec
from msgspec import Struct

NOTES = "history"
SHIPPED_NETWORK = "shipped"


class Match(Struct, frozen=True):
    """One bot at a table of another, in every seat. In a co-operative game, a team of each."""

    games: int = 0
    gain: float = 0.0
    """Its share of the wins, less the fair share or less that of the other's team."""
    error: float = 1.0
    """The standard error of the gain."""
    fair: float = 0.0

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


class History(Struct, frozen=True, kw_only=True):
    game: str = ""
    tables: list[str] = []
    """A fingerprint of each table that it learnt at: its code, rules, components and players."""
    parts: list[str] = []
    """One of each switch, row and word there, by which the nearest network is found."""
    codes: list[str] = []
    budget: int = 0
    """The most games that it, or a network before it, was allowed."""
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
    matches: dict[str, Match] = {}
    """Against `search`, or the game's own `standard`."""
    guiding: Match | None = None
    """Of a `search` that it guides, against one that knows only the rules."""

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
            budget=max(self.budget, new.budget), lessons=[], matches={}, guiding=None,
            earlier_games=self.earlier_games + self.games, levelled_off=False, sharpness=1,
        )  # fmt: skip

    @property
    def is_the_stronger(self) -> bool:
        """It is by far the quicker, so it gives way only to a bot that clearly beats it."""
        return all(match.side >= 0 for match in self.matches.values())

    @property
    def is_the_better_guide(self) -> bool:
        """A search trusts its estimates, so it must have won clearly."""
        return all(match.side > 0 for match in filter(None, (*self.matches.values(), self.guiding)))


def read_history(file: Path) -> History | None:
    """None if the network is missing or damaged."""
    try:
        with zipfile.ZipFile(file) as archive:
            return msgspec.json.decode(archive.read(NOTES), type=History)
    except (OSError, KeyError, ValueError, zipfile.BadZipFile):
        return None
