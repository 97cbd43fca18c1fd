"""The sections that a designer's own SQL files ask for."""

from __future__ import annotations

from evenhand.pages import wording
from evenhand.pages.charts import Charts, by_lineup, by_players, by_subject, by_variant
from evenhand.pages.evidence import Evidence
from evenhand.pages.parts import Chart, Section
from evenhand.pages.sections import DOTS


def _chart(evidence: Evidence, charts: Charts, metric: str) -> Chart | None:
    note = evidence.footer.metrics[metric]
    found = evidence.main(metric) or evidence.select(metric)
    title, unit = wording.capital(wording.plain(metric)), wording.capital(note.unit or "value")
    if note.is_difference and note.unit == "share":
        unit = "Percentage points"
    has_subjects = any(row.series is not None for row in found)
    panels = (by_players, by_lineup)
    if any(row.step is not None for row in found):
        return charts.curves(
            found,
            title,
            f"{note.meaning} The shading is the 95% interval.",
            x_axis=wording.capital(note.step),
            y_axis=unit,
            colour=by_subject if has_subjects else by_variant,
            panels=(*panels, by_variant) if has_subjects else panels,
        )
    rows = by_subject if has_subjects else by_variant
    return charts.dots(found, title, f"{note.meaning} {DOTS}", axis=unit, rows=rows, panels=panels)


def sections(evidence: Evidence, charts: Charts) -> list[Section]:
    """A chart for each metric, under the heading that it names."""
    headed: dict[str, list[Chart | None]] = {}
    for metric, note in evidence.footer.metrics.items():
        if note.section:
            headed.setdefault(note.section, []).append(_chart(evidence, charts, metric))
    lead = f"From {wording.listed(evidence.record.sql)}."
    return [Section(title, lead, drawn) for title, drawn in headed.items()]
