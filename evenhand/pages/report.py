"""Writes a study's report."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType

from evenhand.pages import (
    changes,
    designers,
    playtests,
    provenance,
    robustness,
    strategies,
    wording,
    worth,
)
from evenhand.pages.answers import stalls, usual_answers
from evenhand.pages.charts import Charts
from evenhand.pages.evidence import Evidence
from evenhand.pages.rendering import render
from evenhand.pages.sections import USUAL_SECTIONS
from evenhand.record import Record


def write_report(
    record: Record, findings: Path, replays: Mapping[int, str], target: Path, own: ModuleType | None
) -> None:
    """`replays` gives the link to each example game that has a page.

    A game's `own` module chooses the `answers`, and its `SECTIONS` come first. Its `REPLACES` lists
    the usual sections that its own make needless, and its `featured` the variants to chart.
    """
    evidence = Evidence(record, findings)
    if own and hasattr(own, "featured"):
        evidence = evidence.featuring(own.featured(evidence))
    charts = Charts(evidence)
    given = [stalls(evidence), *getattr(own, "answers", usual_answers)(evidence)]
    more = (playtests.answer, worth.answer, strategies.exploit_answer)
    answers = [answer for answer in (*given, *(make(evidence) for make in more)) if answer]
    answers.sort(key=lambda answer: not answer.leads)
    first = (*getattr(own, "SECTIONS", ()), playtests.section, worth.section)
    usual = (*USUAL_SECTIONS, strategies.adaptation, strategies.exploits)
    sections = [
        *designers.sections(evidence, charts),
        *(make(evidence, charts) for make in first),
        *(make(evidence, charts) for make in usual if make not in getattr(own, "REPLACES", ())),
        robustness.section(evidence, charts, answers),
    ]
    remarks = [robustness.remark(evidence, answer.finding) for answer in answers]
    render(
        "report.html",
        target,
        record=record,
        evidence=evidence,
        answers=list(zip(answers, remarks, strict=True)),
        summary=json.dumps([
            (one.question, one.verdict, f"{one.detail} {remark}".strip())
            for one, remark in zip(answers, remarks, strict=True)
        ] + provenance.cautions(record) + changes.summary(evidence)),
        sections=[section for section in sections if any(section.charts)],
        replays=replays,
        moves=changes.moves(evidence),
        looks=charts.variant_looks,
        provenance=provenance,
        wording=wording,
    )  # fmt: skip
