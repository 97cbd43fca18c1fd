"""A study's findings as they are stored: one Parquet file, whose footer explains each metric."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec

FOOTER_KEY = "evenhand"
FRESH = "fresh"
MOST_STEPS = 3
AT_PRICE = "_at_price"
STALLED_GAME = "A game that stalled"
STALLED_MEANING = "The game was not going to end, and was stopped as it stood."


def is_dead(taken: float, at_most: float) -> bool:
    """Whether a component is hardly ever taken, by that share and the top of its interval."""
    return taken < 0.05 and at_most < 0.1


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
    base: str = ""
    """The metric of an SQL file that it follows from."""
    from_events: bool = False
    side_study: str = ""
    """The kind of side study whose games it measures, if any."""

    def as_difference(self) -> MetricNote:
        return msgspec.structs.replace(self, is_difference=True)


class Example(msgspec.Struct, frozen=True):
    """A game worth replaying."""

    label: str
    cell: str
    game_id: int
    variant: str = ""
    """For a typical win or loss: the variant whose answers it illustrates."""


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


class Said(msgspec.Struct, frozen=True):
    """An answer in words, as the table `answers` holds it."""

    question: str
    answer: str
    grade: str
    advice: str | None
    yaml: str | None
    detail: str
    opens: bool


class Footer(msgspec.Struct, frozen=True):
    metrics: dict[str, MetricNote]
    examples: list[Example] = []
    changes: Changes | None = None
    empty: list[str] = []
    """The designer's own metrics that gave no rows."""
    answers: list[Said] = []
    fresh_logs: list[str] = []
    """The keys of the cells that were played to confirm the answers."""


def read_footer(text: str) -> Footer:
    return msgspec.json.decode(text, type=Footer)


def next_steps(answers: Sequence[Said]) -> list[tuple[str, str]]:
    """The first few pieces of advice, each with its YAML. Changes to the game come first."""
    steps = [(one.advice, one.yaml or "") for one in answers if one.advice]
    return sorted(steps, key=lambda step: not step[0].lower().endswith("tested."))[:MOST_STEPS]
