"""The parts of a page. All text is plain, and is escaped when the page is written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from evenhand.findings.evidence import Finding, Selection
from evenhand.pages import wording
from evenhand.pages.palette import Look
from evenhand.words import counted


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

    @property
    def named_figures(self) -> list[tuple[str, Finding]]:
        """Each under whatever tells it from the others, in one column that a phone can wrap."""
        labels = [
            (
                wording.full_subject(f),
                f.label,
                counted(f.players, "player") if f.players else "",
                f.lineup_label,
                wording.plain(f.metric),
            )
            for f in self.figures
        ]
        kept = [
            n for n, column in enumerate(zip(*labels, strict=True)) if len(set(column)) > 1
        ] or [0, 1, 2]
        names = (", ".join(label[n] for n in kept if label[n]) for label in labels)
        return list(zip(names, self.figures, strict=True))


@dataclass(frozen=True)
class Section:
    """A section with no chart is left out."""

    title: str
    lead: str
    charts: Sequence[Chart | None]
