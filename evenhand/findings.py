"""A study's findings as they are stored: one Parquet file, whose footer explains each metric."""

from __future__ import annotations

import msgspec

FOOTER_KEY = "evenhand"


class MetricNote(msgspec.Struct, frozen=True, kw_only=True):
    meaning: str
    unit: str
    step: str
    query: str
    section: str = ""
    """The heading of the section that draws it, for a designer's own metric."""
    is_difference: bool = False
    deals: int | None = None
    """The metric is taken from only this many deals of each cell."""


class Example(msgspec.Struct, frozen=True):
    """A game worth replaying."""

    label: str
    cell: str
    game_id: int


class Move(msgspec.Struct, frozen=True):
    """A finding that has moved by more than noise, as it stood before."""

    metric: str
    variant: str
    players: int | None
    lineup: str | None
    subject: str | None
    estimate: float
    low: float
    high: float
    n: int


class Changes(msgspec.Struct, frozen=True):
    edits: list[str]
    moves: list[Move]
    """The chief ones."""
    moved: int


class Footer(msgspec.Struct, frozen=True):
    metrics: dict[str, MetricNote]
    examples: list[Example] = []
    changes: Changes | None = None
    empty: list[str] = []
    """The designer's own metrics that gave no rows."""


def read_footer(text: str) -> Footer:
    return msgspec.json.decode(text, type=Footer)


class Reading(msgspec.Struct, frozen=True):
    """A figure that tuning aims to bring `within` its `goal`."""

    label: str
    goal: float
    within: float
    estimate: float
    low: float
    high: float
    n: int

    @property
    def is_sure(self) -> bool:
        """Whether the whole interval lies in the target."""
        return self.goal - self.within <= self.low and self.high <= self.goal + self.within


class Attempt(msgspec.Struct, frozen=True):
    """One setting that tuning tried. It has no readings if it cannot be played."""

    changes: dict[str, str]
    size: float
    """The average change, as a share of each range."""
    readings: list[Reading]

    @property
    def worst(self) -> float:
        """The furthest that a figure lies from its goal, in tolerances."""
        return max((abs(r.estimate - r.goal) / r.within for r in self.readings), default=0.0)

    @property
    def meets_targets(self) -> bool:
        return bool(self.readings) and self.worst <= 1

    @property
    def described(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.changes.items()) or "no change"

    def __str__(self) -> str:
        outcome = f"off by {self.worst:.1f} tolerances" if self.readings else "cannot be played"
        return f"{self.described}; {outcome}"


class Tuning(msgspec.Struct, frozen=True):
    """The search for one group of variants."""

    variants: list[str]
    before: dict[str, str]
    settings: int
    """How many there are in range."""
    tried: list[Attempt]
    confirmed: list[Attempt]

    @property
    def winner(self) -> Attempt | None:
        return next((attempt for attempt in self.confirmed if attempt.meets_targets), None)
