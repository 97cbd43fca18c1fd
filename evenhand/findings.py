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


class Footer(msgspec.Struct, frozen=True):
    metrics: dict[str, MetricNote]


def read_footer(text: str) -> Footer:
    return msgspec.json.decode(text, type=Footer)
