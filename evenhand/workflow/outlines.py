"""Checks a designer's questions against their metrics, before any game is played."""

from __future__ import annotations

import re
from pathlib import Path

from evenhand.database.definitions import definitions_for
from evenhand.errors import Place, Problems, unknown
from evenhand.findings.analyse import source_of
from evenhand.findings.worth.rows import METRICS
from evenhand.record import Record
from evenhand.study.outline import outline_for
from evenhand.tables.text import read_text

OF_SIDE_STUDIES = ("component_", "edited_", "exploit_", "playtest_", "ladder_", *METRICS)
INFERRED = ("side_win_share", "opening_", "game_minutes")
ENDINGS = r"(_(p10|p25|median|p75|p90|p99|gap|(best_|worst_)?vs_(baseline|rival)|contrast|by_\w+))?"


def check_outlines(record: Record, study: Path) -> None:
    outline, metrics, problems = outline_for(record), definitions_for(record).metrics, Problems()
    plots = [
        *(q.chart for q in outline.questions if q.chart),
        *(c for s in outline.sections for c in s.charts),
    ]
    asked = {*outline.metrics, *record.case.measures}
    texts = record.outlines | ({str(study): read_text(study).text} if record.case.measures else {})
    for name in sorted({*asked, *(name for plot in plots for name in plot.metric)}):
        source = source_of(name, metrics)
        is_known = source and re.fullmatch(ENDINGS, name.removeprefix(source.name))
        for file, text in (
            () if is_known or name.startswith(OF_SIDE_STUDIES + INFERRED) else texts.items()
        ):
            word = re.escape(name)
            for number, line in enumerate(text.splitlines(), 1):
                if re.search(rf"\b(metric|measures)\b.*(?<!\w){word}(?!\w)|^\s*- {word}$", line):
                    fault = unknown("metric", name, [metric.name for metric in metrics])
                    problems.add(Place(file, line=number), str(fault))
    problems.raise_any()
