"""The parts of a page. All text is plain, and is escaped when the page is written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from evenhand.pages.evidence import Finding, Selection
from evenhand.pages.palette import Look


@dataclass(frozen=True)
class Answer:
    """One line of the opening: a question, its verdict in a few words, and the figures for it."""

    question: str
    verdict: str
    detail: str
    finding: Finding | None = None
    """The finding that the verdict chiefly rests on. Checks of robustness are given for it."""
    leads: bool = False
    """Whether it answers what the designer most likely asked, and so goes first."""


@dataclass(frozen=True)
class Panel:
    title: str
    svg: Markup


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    panels: Sequence[Panel]
    legend: Sequence[tuple[str, Look]]
    figures: Selection


@dataclass(frozen=True)
class Section:
    """A section with no chart is left out."""

    title: str
    lead: str
    charts: Sequence[Chart | None]
