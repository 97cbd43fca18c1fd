"""What tuning tried and found, as its journal keeps it and its page shows it."""

from __future__ import annotations

import msgspec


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
    dead: list[str] = []
    """The components that the changes leave hardly ever taken."""

    @property
    def worst(self) -> float:
        """The furthest that a figure lies from its goal, in tolerances."""
        return max((abs(r.estimate - r.goal) / r.within for r in self.readings), default=0.0)

    @property
    def meets_targets(self) -> bool:
        return bool(self.readings) and self.worst <= 1 and not self.dead

    @property
    def described(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.changes.items()) or "no change"

    def __str__(self) -> str:
        outcome = f"off by {self.worst:.1f} tolerances" if self.readings else "cannot be played"
        return f"{self.described}; {outcome}" + "".join(f"; {name} is dead" for name in self.dead)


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
