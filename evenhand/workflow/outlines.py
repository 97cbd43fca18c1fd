"""Checks a designer's questions against their metrics, before any game is played."""

from __future__ import annotations

import re

from evenhand.answers.outline import outline_for
from evenhand.database.definitions import definitions_for
from evenhand.errors import Place, Problems, unknown
from evenhand.findings.analyse import source_of
from evenhand.record import Record

OF_SIDE_STUDIES = ("component_", "action_worth", "edited_", "exploit_", "playtest_")
ENDINGS = r"(_(p10|p25|median|p75|p90|gap|vs_baseline|contrast|by_\w+))?"


def check_outlines(record: Record) -> None:
    outline, metrics, problems = outline_for(record), definitions_for(record).metrics, Problems()
    plots = [
        *(q.chart for q in outline.questions if q.chart),
        *(c for s in outline.sections for c in s.charts),
    ]
    for name in sorted({*outline.metrics, *(name for plot in plots for name in plot.metric)}):
        source = source_of(name, metrics)
        is_known = source and re.fullmatch(ENDINGS, name.removeprefix(source.name))
        for file, text in (
            () if is_known or name.startswith(OF_SIDE_STUDIES) else record.outlines.items()
        ):
            for number, line in enumerate(text.splitlines(), 1):
                if re.search(
                    rf"\bmetric\b.*(?<!\w){re.escape(name)}(?!\w)|^\s*- {re.escape(name)}$", line
                ):
                    fault = unknown("metric", name, [metric.name for metric in metrics])
                    problems.add(Place(file, line=number), str(fault))
    problems.raise_any()
