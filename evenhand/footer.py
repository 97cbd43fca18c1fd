"""A study's findings as they are stored: one Parquet file, whose footer explains each metric."""

from __future__ import annotations

import msgspec

FOOTER_KEY = "evenhand"
STALLED_GAME = "A game that stalled"
STALLED_MEANING = "The game was not going to end, and was stopped as it stood."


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
